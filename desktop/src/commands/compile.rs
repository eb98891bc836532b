//! `compile`: a scene as the bytes that a game loads, or as a C header or Rust source that holds them.

mod header;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use self::header::{header, is_header};
use crate::device::Board;
use crate::output::{Kind, Output};
use crate::report::{Outcome, note};
use crate::scene::{compile_for_any_game, source};
use crate::warnings::Warnings;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A TOML file or a built-in name
    scene: PathBuf,
    /// Where to write it. A name that ends in .h, .hpp or the like gets a C header, and one that ends in .rs gets Rust
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// What a header's names start with, in place of the file's name
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = source(&args.scene)?;
    let compiled = compile_for_any_game(&source)?;
    Warnings::report(&source, &compiled, Board::ALL)?;
    let scene = compiled.scene();
    let out = Output::create("--out", Kind::CompiledScene, &args.out)?;
    if is_header(&args.out) {
        let stem = args.out.file_stem().unwrap_or_default().to_string_lossy();
        let is_library = args.out.file_name().is_some_and(|name| name.eq_ignore_ascii_case("tinyfauna.h"));
        ensure!(
            !is_library,
            "tinyfauna.h is the library's header, which a scene's includes: choose another name"
        );
        out.finish_with(header(scene, args.name.as_deref().unwrap_or(&stem))?.as_bytes())?;
    } else {
        ensure!(args.name.is_none(), "--name is for a C header, so --out must end in .h");
        let is_rust = args.out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rs"));
        out.finish_with(&if is_rust { compiled.to_rust().into_bytes() } else { scene.bytes().to_vec() })?;
    }
    note(format_args!("Compiled {} to {} bytes", scene.name(), scene.bytes().len()));
    Ok(Outcome::Success)
}
