//! Compiles the built-in scenes.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use tinyfauna_core::authoring::Source;

use crate::{Result, files};

/// The order of the menu: the games, then the lessons from the simplest, and the largest last. Any others follow by name.
const ORDER: [&str; 21] = [
    "meadow",
    "swarm",
    "life",
    "keep",
    "shepherd",
    "village",
    "pup",
    "savanna",
    "chase",
    "evade",
    "patterns",
    "wander",
    "waypoints",
    "trail",
    "zones",
    "temperament",
    "pack",
    "friend",
    "alarm",
    "crowd",
    "throng",
];

/// Writes each scene's bytes, and a slice of all their texts, to `out`, and returns Rust source for a slice of `BuiltIn`.
pub(crate) fn compile(folder: &Path, out: &Path) -> Result<String> {
    let mut paths = files(folder, "toml")?;
    paths.sort_by_key(|path| {
        ORDER
            .iter()
            .position(|name| path.file_stem().is_some_and(|stem| stem == *name))
            .unwrap_or(ORDER.len())
    });
    let mut list = String::from("&[");
    let mut sources = Vec::new();
    for (place, path) in paths.into_iter().enumerate() {
        let source = Source::load(&path)?;
        let compiled = source.compile()?;
        let (name, about) = (compiled.scene().name(), compiled.scene().about());
        if path.file_stem().is_none_or(|stem| stem != name) {
            return Err(
                format!("{}: a built-in scene's file must be named `{name}.toml`", path.display()).into()
            );
        }
        let bytes = out.join(format!("{name}.scene"));
        fs::write(&bytes, compiled.bytes())?;
        sources.push(source.text().to_owned());
        // The description is not kept twice: it is read from where the bytes have it.
        let (length, start) =
            (compiled.bytes().len(), about.as_ptr().addr() - compiled.bytes().as_ptr().addr());
        let about = format!("str::from_utf8(BYTES.split_at({start}).1.split_at({}).0)", about.len());
        writeln!(list, "{{ static BYTES: [u8; {length}] = *include_bytes!({bytes:?});")?;
        writeln!(list, "    let Ok(about) = {about} else {{ panic!(\"the description was lost\") }};")?;
        writeln!(list, "    BuiltIn {{ name: {name:?}, about, bytes: &BYTES,")?;
        writeln!(list, "    words: {},", compiled.scene().memory_words())?;
        writeln!(list, "    #[cfg(not(target_os = \"none\"))] place: {place} }} }},")?;
    }
    fs::write(out.join("sources.rs"), format!("&{sources:?}"))?;
    Ok(list + "]")
}
