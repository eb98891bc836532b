//! Compiles the text pictures in the `art` folder. `docs/reference/sprites.md` describes their format.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use tinyfauna_core::authoring::{Source, read_text};

use crate::atlas::Atlas;
use crate::{Result, files};

/// Each subfolder, and the numbers of frames that its sheets may have. Icons may have any.
const GROUPS: [(&str, &[usize]); 5] =
    [("animals", &[16]), ("ships", &[2]), ("terrain", &[1, 2, 4, 8]), ("items", &[1, 2]), ("icons", &[])];

/// The frames of an animal's sheet that make up each pose.
const ANIMAL_POSES: [(&str, &[usize]); 8] = [
    ("frames", &[0]),
    ("walk", &[1, 0, 2, 0]),
    ("run", &[3, 4]),
    ("look", &[5]),
    ("eat", &[6]),
    ("sleep", &[7]),
    ("front", &[8, 9, 10, 11]),
    ("back", &[12, 13, 14, 15]),
];

/// Rows of symbols.
type Frame = Vec<String>;
type Palette = BTreeMap<char, u32>;

struct Sheet {
    name: String,
    /// `file:line` of its heading.
    place: String,
    color: u32,
    /// The sheet that a plant has once it is eaten.
    eaten: Option<String>,
    frames: Vec<Frame>,
}

/// Rust source for a module of sheets for each group.
pub(crate) fn compile(folder: &Path) -> Result<String> {
    let palette = palette(&folder.join("palette.txt"))?;
    let (mut source, mut atlas) = (String::new(), Atlas::new());
    for (group, counts) in GROUPS {
        let mut sheets = Vec::new();
        for path in files(&folder.join(group), "txt")? {
            read_sheets(&path, &palette, &mut sheets)?;
        }
        writeln!(source, "pub(crate) mod {group} {{ use crate::draw::Sheet;")?;
        for sheet in &sheets {
            let Sheet { name, place, frames, .. } = sheet;
            if !counts.is_empty() && !counts.contains(&frames.len()) {
                return Err(
                    format!("{place}: `{name}` must have {counts:?} frames, not {}", frames.len()).into()
                );
            }
            let compiled = Source::new(name, scene(sheet, group, &sheets, &palette)?).compile();
            let compiled = compiled.map_err(|error| format!("{place}: {}", error.message()))?;
            let start = atlas.add(compiled.scene().find_sprite(name).ok_or("the sprite was lost")?)?;
            let constant = name.to_uppercase();
            writeln!(
                source,
                "pub(crate) static {constant}: Sheet = Sheet {{ name: {name:?}, bytes: super::ATLAS.split_at({start}).1 }};"
            )?;
        }
        if !counts.is_empty() {
            let all: Vec<_> = sheets.iter().map(|sheet| format!("&{}", sheet.name.to_uppercase())).collect();
            writeln!(source, "pub(crate) static ALL: [&Sheet; {}] = [{}];", all.len(), all.join(","))?;
        }
        source += "}\n";
    }
    Ok(source + &atlas.finish()?)
}

/// A scene that has the sheet as a sprite of its own, so that built-in art is checked and packed as any other is.
fn scene(sheet: &Sheet, group: &str, others: &[Sheet], palette: &Palette) -> Result<String> {
    let Sheet { name, frames, color, .. } = sheet;
    let (user, keys) = match group {
        "animals" => ("player.sprite", ""),
        "ships" => ("player.sprite", "turns = true"),
        "terrain" => ("terrain.ground.sprite", if name == "water" { "rate = 3.75" } else { "" }),
        "items" => ("items.bait.sprite", ""),
        _ => ("about", ""),
    };
    let mut text = format!("map.tiles = '.'\n{user} = '{name}'\n[palette]\n");
    palette.iter().try_for_each(|(symbol, color)| writeln!(text, "'{symbol}' = '#{color:06x}'"))?;
    writeln!(text, "[sprites.{name}]\ncolor = '#{color:06x}'\n{keys}")?;

    let picked = |places: &[usize]| places.iter().map(|&place| &frames[place]).collect::<Vec<_>>();
    let mut poses = match (group, frames.len()) {
        ("animals", _) => ANIMAL_POSES.map(|(pose, places)| (pose, picked(places))).into(),
        ("terrain", 8) => vec![("frames", picked(&[0, 1, 2, 3])), ("edges", picked(&[4, 5, 6, 7]))],
        ("items", 2) => vec![("frames", picked(&[0])), ("spent", picked(&[1]))],
        _ => vec![("frames", frames.iter().collect())],
    };
    if let Some(eaten) = &sheet.eaten {
        let stubble = others.iter().find(|other| other.name == *eaten);
        let stubble = stubble.ok_or(format!("{}: there is no sheet `{eaten}`", sheet.place))?;
        poses.push(("spent", stubble.frames.iter().collect()));
    }
    for (pose, frames) in poses {
        let frames: Vec<_> = frames.iter().map(|rows| rows.join("\n")).collect();
        writeln!(text, "{pose} = '''\n{}'''", frames.join("\n\n"))?;
    }
    Ok(text)
}

fn palette(path: &Path) -> Result<Palette> {
    let mut palette = Palette::new();
    for (place, line) in lines(path)?.iter().filter(|(_, line)| !line.is_empty()) {
        let mut words = line.split_whitespace();
        let symbol = words.next().and_then(|word| word.parse().ok()).filter(|&new| !is_known(new, &palette));
        let symbol = symbol.ok_or(format!("{place}: expected one character that is not yet in use"))?;
        palette.insert(symbol, color(words.next().unwrap_or(""), place)?);
    }
    Ok(palette)
}

/// Clear, the coat's three shades and shadow are always known.
fn is_known(symbol: char, palette: &Palette) -> bool {
    ".123_".contains(symbol) || palette.contains_key(&symbol)
}

fn read_sheets(path: &Path, palette: &Palette, sheets: &mut Vec<Sheet>) -> Result<()> {
    // The first frame of the block of rows that is being read.
    let mut block = None;
    for (place, line) in lines(path)? {
        if line.is_empty() {
            block = None;
        } else if let Some(heading) = line.strip_prefix('[') {
            sheets.push(read_heading(heading, place)?);
            block = None;
        } else {
            let sheet = sheets.last_mut().ok_or(format!("{place}: expected a [name] first"))?;
            let first = *block.get_or_insert(sheet.frames.len());
            for (frame, row) in (first..).zip(line.split_whitespace()) {
                if let Some(symbol) = row.chars().find(|&symbol| !is_known(symbol, palette)) {
                    return Err(format!("{place}: `{symbol}` is not in the palette").into());
                }
                if sheet.frames.first().is_some_and(|frame| frame[0].len() != row.len()) {
                    return Err(format!("{place}: the rows of `{}` differ in width", sheet.name).into());
                }
                sheet.frames.resize(sheet.frames.len().max(frame + 1), Vec::new());
                sheet.frames[frame].push(row.into());
            }
        }
    }
    Ok(())
}

/// Reads the rest of `[name] #rrggbb eaten other`, where all but the name is optional.
fn read_heading(heading: &str, place: String) -> Result<Sheet> {
    let (name, rest) = heading.split_once(']').ok_or(format!("{place}: expected `]`"))?;
    let (rest, eaten) =
        rest.split_once(" eaten ").map_or((rest, None), |(rest, other)| (rest, Some(other.trim())));
    let color = if rest.trim().is_empty() { 0 } else { color(rest.trim(), &place)? };
    if !name.starts_with(|first: char| first.is_ascii_lowercase())
        || !name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '_'))
    {
        return Err(
            format!("{place}: a name is a letter from a to z, then any of those, digits or `_`").into()
        );
    }
    Ok(Sheet { name: name.into(), place, color, eaten: eaten.map(Into::into), frames: Vec::new() })
}

fn color(word: &str, place: &str) -> Result<u32> {
    let digits = word.strip_prefix('#').filter(|digits| digits.len() == 6);
    let color = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    Ok(color.ok_or(format!("{place}: expected a colour such as #80c040, not `{word}`"))?)
}

/// Each trimmed line that is not a comment, with its `file:line`.
fn lines(path: &Path) -> Result<Vec<(String, String)>> {
    let text = read_text(path)?;
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.starts_with('#'));
    Ok(lines.map(|(number, line)| (format!("{}:{number}", path.display()), line.into())).collect())
}
