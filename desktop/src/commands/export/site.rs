//! The workbench as a folder of static files, with the player and the firmware that it offers.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::device::{self, Board, Image, browser, bundle};
use crate::output::{Output, Written, is_stdout};
use crate::report::note;

const INDEX: &str = "index.html";
/// In the index of every site that has been written.
const MARK: &str = r#"<meta name="generator" content="tinyfauna export --workbench">"#;
/// The files that are the same in every build.
const FIXED: [(&str, &str); 4] = [
    (INDEX, include_str!("../../../site/index.html")),
    ("site.js", include_str!("../../../site/site.js")),
    ("browser.js", include_str!("../../../site/browser.js")),
    ("storage.js", include_str!("../../../site/storage.js")),
];
const BUILT: [&str; 4] = ["workbench_bg.wasm", "workbench.js", "player.wasm", bundle::FILE];

/// Writes the site's files, and leaves any others in the folder alone.
pub(super) fn write(folder: &Path, player: Option<&Path>) -> Result<()> {
    let names: Vec<&str> = FIXED.iter().map(|file| file.0).chain(BUILT).collect();
    check_folder(folder, &names)?;

    let (wasm, loader) = browser::workbench()?;
    let mut contents: Vec<Vec<u8>> = FIXED.iter().map(|file| file.1.into()).collect();
    contents.extend([wasm, loader.into(), browser::player(player)?]);
    let source = device::default_source()?;
    let firmware =
        Board::ALL.iter().map(|&board| Ok(Image::read(&device::build(&source, board)?, board)?.to_uf2()));
    contents.push(bundle::pack(&firmware.collect::<Result<Vec<_>>>()?)?);

    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let files = names
        .iter()
        .zip(&contents)
        .map(|(name, bytes)| Output::replace(&folder.join(name))?.close_with(bytes));
    files.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Written::put_in_place)?;
    note(format_args!(
        "Wrote the workbench to {}. Any web server can serve that folder, under any path.",
        folder.display()
    ));
    Ok(())
}

/// Refuses a folder in which the site would replace somebody's files.
fn check_folder(folder: &Path, names: &[&str]) -> Result<()> {
    ensure!(!is_stdout(folder), "the workbench is several files, so --out must be a folder");
    ensure!(folder.is_dir() || !folder.exists(), "{} is not a folder", folder.display());
    let is_ours = fs::read_to_string(folder.join(INDEX)).is_ok_and(|index| index.contains(MARK));
    match names.iter().map(|name| folder.join(name)).find(|file| file.exists()) {
        Some(file) if !is_ours => bail!(
            "--out would replace {}, which is not part of an exported workbench: choose another folder",
            file.display()
        ),
        _ => Ok(()),
    }
}
