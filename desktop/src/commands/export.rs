//! `export`: a game or the workbench, for a browser.

mod site;

use std::path::PathBuf;

use anyhow::Result;
use tinyfauna_core::authoring::Compiled;
use tinyfauna_firmware::ScreenSize;

use super::pack::ensure_names_differ;
use crate::device::browser;
use crate::output::{Kind, Output, is_stdout};
use crate::page::Page;
use crate::report::{Outcome, note};
use crate::scene;
use crate::warnings::Warnings;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// TOML files or built-in names, in the order of the game's menu
    #[arg(required_unless_present = "workbench", value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Write the workbench as a static site, and no game
    #[arg(long, conflicts_with_all = ["scenes", "title", "screen"])]
    workbench: bool,
    /// The game's page, or the site's folder
    #[arg(short, long, value_name = "FILE.html|DIR")]
    out: PathBuf,
    /// The page's title, under which a browser keeps its scores [default: the first scene's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The size of the game's screen, from 128x128 to 320x240
    #[arg(long, value_name = "WxH", default_value_t)]
    screen: ScreenSize,
    /// A built player (.wasm), or the firmware's source [default: the source that came with this program]
    #[arg(long, value_name = "PATH")]
    player: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    if args.workbench {
        site::write(&args.out, args.player.as_deref())?;
    } else {
        write_game(args)?;
    }
    Ok(Outcome::Success)
}

fn write_game(args: &Args) -> Result<()> {
    let sources = args.scenes.iter().map(|path| scene::source(path)).collect::<Result<Vec<_>>>()?;
    let compiled = sources.iter().map(scene::compile).collect::<Result<Vec<_>, _>>()?;
    let scenes: Vec<_> = compiled.iter().map(Compiled::scene).collect();
    ensure_names_differ(&scenes, &args.scenes)?;
    let page = Page::new(&scenes, args.title.as_deref(), args.screen)?;
    // A wrong name is refused before a long build is spent on it.
    Output::create("--out", Kind::Page, &args.out)?;
    for (source, compiled) in sources.iter().zip(&compiled) {
        Warnings::report(source, compiled, &[])?;
    }
    let html = page.html(&browser::player(args.player.as_deref())?)?;
    Output::create("--out", Kind::Page, &args.out)?.finish_with(html.as_bytes())?;
    if !is_stdout(&args.out) {
        let size = html.len().div_ceil(1024);
        note(format_args!(
            "Wrote {}, of {size} KiB. Open it in a browser, or send it to a friend.",
            args.out.display()
        ));
    }
    Ok(())
}
