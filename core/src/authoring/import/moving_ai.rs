//! The text format of the Moving AI Lab's benchmarks: a short header, then a letter for each tile.

use std::path::Path;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::{Error, Imported, side};

const TERRAINS: [&str; 4] = ["ground", "wall", "tree", "water"];

/// Swamp can be waded, like our water. The format's own water cannot be entered from the ground.
fn terrain(letter: char) -> Option<u8> {
    match letter.to_ascii_uppercase() {
        '.' | 'G' => Some(0),
        '@' | 'O' | 'W' => Some(1),
        'T' => Some(2),
        'S' => Some(3),
        _ => None,
    }
}

pub(super) fn parse(path: &Path, text: &str) -> Result<Imported, Error> {
    let fault = |line: u32, message: String| Error::new(path, message).at_line(line);
    let is_skipped = |line: &str| line.is_empty() || line.starts_with('#');
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());

    let (mut width, mut height) = (None, None);
    let mut last = loop {
        let Some((number, line)) = lines.find(|(_, line)| !is_skipped(line)) else {
            return Err(Error::new(path, "the header has no `map` line after it"));
        };
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let size = |name| side(name, value.trim()).map(Some).map_err(|message| fault(number, message));
        match (key.to_ascii_lowercase().as_str(), value.trim()) {
            ("type", kind) if kind.eq_ignore_ascii_case("octile") => {}
            ("type", kind) => {
                return Err(fault(number, format!("maps of type `{kind:.20}` are not supported"))
                    .with_help("the supported type is `octile`"));
            }
            ("width", _) if width.is_none() => width = size("width")?,
            ("height", _) if height.is_none() => height = size("height")?,
            (key @ ("width" | "height"), _) => return Err(fault(number, format!("`{key}` is given twice"))),
            ("map", "") => break number,
            ("voxel", _) => return Err(fault(number, "voxel maps are not supported".into())),
            _ => {
                return Err(fault(number, format!("`{line:.40}` is not part of a map's header")).with_help(
                    "a Moving AI map starts with the lines `type octile`, `height N`, `width N` and `map`",
                ));
            }
        }
    };
    let missing = |key| fault(last, format!("the header gives no `{key}`"));
    let (width, height) = (width.ok_or_else(|| missing("width"))?, height.ok_or_else(|| missing("height"))?);

    let mut tiles = Vec::with_capacity(usize::from(width) * usize::from(height));
    for row in 0..height {
        let short = || fault(last, format!("the map ends after {row} rows, but its height is {height}"));
        let (number, line) = lines.next().ok_or_else(short)?;
        let length = line.chars().count();
        if length != usize::from(width) {
            return Err(fault(number, format!("this row has {length} tiles, but the width is {width}")));
        }
        for (column, letter) in (1..).zip(line.chars()) {
            tiles.push(terrain(letter).ok_or_else(|| {
                fault(number, format!("{letter:?} in column {column} is not a tile"))
                    .with_help("`.`, `G` and `S` are open; `@`, `O`, `T` and `W` are closed")
            })?);
        }
        last = number;
    }
    if let Some((number, _)) = lines.next() {
        return Err(fault(number, format!("the map has more rows than its height of {height}")));
    }
    let (terrains, files) = (TERRAINS.map(String::from).into(), vec![path.into()]);
    Ok(Imported { width, height, terrains, tiles, files, ..Imported::default() })
}
