//! Compiles the text pictures in the `art` folder. `docs/handheld.md` describes their format.

use std::fmt::Write;
use std::path::Path;

use tinyfauna_core::authoring::read_text;

use crate::{Result, files};

/// Each subfolder, and the numbers of frames that its sheets may have. Icons may have any.
const GROUPS: [(&str, &[usize]); 5] =
    [("animals", &[16]), ("ships", &[2]), ("terrain", &[1, 2, 4, 8]), ("items", &[1, 2]), ("icons", &[])];

/// Rows of palette indices.
type Frame = Vec<Vec<u8>>;

struct Sheet {
    name: String,
    /// `file:line` of its heading.
    place: String,
    color: u32,
    /// The sheet whose first frame shows through clear pixels.
    over: Option<String>,
    frames: Vec<Frame>,
}

/// Rust source for the palette, and a module of sheets for each group.
pub(crate) fn compile(folder: &Path) -> Result<String> {
    let (symbols, colors) = palette(&folder.join("palette.txt"))?;
    let mut source = format!("pub(super) const PALETTE: [u16; {}] = [", colors.len());
    colors.iter().try_for_each(|color| write!(source, "super::theme::rgb({color}),"))?;
    source += "];\n";
    for (group, counts) in GROUPS {
        let mut sheets = Vec::new();
        for path in files(&folder.join(group), "txt")? {
            read_sheets(&path, &symbols, &mut sheets)?;
        }
        writeln!(source, "pub(crate) mod {group} {{ use crate::draw::Sheet;")?;
        for sheet in &sheets {
            let height = measure(sheet, group, counts)?;
            let (mut cuts, mut pixels) = (Vec::new(), Vec::new());
            for mut frame in backed(sheet, &sheets)? {
                if group == "animals" {
                    trim(&mut frame);
                }
                cuts.push((pixels.len(), frame[0].len(), frame.len()));
                pixels.extend(frame.concat());
            }
            let Sheet { name, color, .. } = sheet;
            writeln!(
                source,
                "pub(crate) static {}: Sheet = Sheet {{ name: {name:?}, height: {height}, frames: &{cuts:?}, \
                 color: {color}, pixels: &{pixels:?} }};",
                name.to_uppercase(),
            )?;
        }
        if !counts.is_empty() {
            let all: Vec<_> = sheets.iter().map(|sheet| format!("&{}", sheet.name.to_uppercase())).collect();
            writeln!(source, "pub(crate) static ALL: [&Sheet; {}] = [{}];", all.len(), all.join(","))?;
        }
        source += "}\n";
    }
    Ok(source)
}

/// The symbols and their colours. The first four are "clear" and the coat's three shades.
fn palette(path: &Path) -> Result<(Vec<char>, Vec<u32>)> {
    let (mut symbols, mut colors) = (vec!['.', '1', '2', '3'], vec![0; 4]);
    for (place, line) in lines(path)?.iter().filter(|(_, line)| !line.is_empty()) {
        let mut words = line.split_whitespace();
        let symbol = words.next().and_then(|word| word.parse().ok()).filter(|new| !symbols.contains(new));
        symbols.push(symbol.ok_or(format!("{place}: expected one character that is not yet in use"))?);
        colors.push(color(words.next().unwrap_or(""), place)?);
    }
    Ok((symbols, colors))
}

fn read_sheets(path: &Path, symbols: &[char], sheets: &mut Vec<Sheet>) -> Result<()> {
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
                let index = |symbol| {
                    let found = symbols.iter().position(|&known| known == symbol);
                    found.map(|index| index as u8).ok_or(format!("{place}: `{symbol}` is not in the palette"))
                };
                let row: Vec<_> = row.chars().map(index).collect::<std::result::Result<_, _>>()?;
                if sheet.frames.first().is_some_and(|frame| frame[0].len() != row.len()) {
                    return Err(format!("{place}: the rows of `{}` differ in width", sheet.name).into());
                }
                sheet.frames.resize(sheet.frames.len().max(frame + 1), Vec::new());
                sheet.frames[frame].push(row);
            }
        }
    }
    Ok(())
}

/// Reads the rest of `[name] #rrggbb over other`, where all but the name is optional.
fn read_heading(heading: &str, place: String) -> Result<Sheet> {
    let (name, rest) = heading.split_once(']').ok_or(format!("{place}: expected `]`"))?;
    let (rest, over) =
        rest.split_once(" over ").map_or((rest, None), |(rest, over)| (rest, Some(over.trim())));
    let color = if rest.trim().is_empty() { 0 } else { color(rest.trim(), &place)? };
    if !name.starts_with(|first: char| first.is_ascii_lowercase())
        || !name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '_'))
    {
        return Err(
            format!("{place}: a name is a letter from a to z, then any of those, digits or `_`").into()
        );
    }
    Ok(Sheet { name: name.into(), place, color, over: over.map(Into::into), frames: Vec::new() })
}

/// Checks a sheet's shape, and returns its height.
fn measure(sheet: &Sheet, group: &str, counts: &[usize]) -> Result<usize> {
    let Sheet { name, place, frames, .. } = sheet;
    let first = frames.first().ok_or(format!("{place}: `{name}` has no frames"))?;
    let (width, height) = (first[0].len(), first.len());
    let fault = if frames.iter().any(|frame| frame.len() != height) {
        "frames of one height".into()
    } else if !counts.is_empty() && !counts.contains(&frames.len()) {
        format!("{counts:?} frames, not {}", frames.len())
    } else if group == "terrain" && !((16..=48).contains(&width) && (16..=48).contains(&height)) {
        "frames of 16 to 48 pixels a side".into()
    } else if width > 255 || height > 255 || width * height * frames.len() > 65_535 {
        "smaller or fewer frames".into()
    } else if group == "ships" && width != height {
        "square frames".into()
    } else {
        return Ok(height);
    };
    Err(format!("{place}: `{name}` must have {fault}").into())
}

/// The frames, with what the sheet lies over filled in under the tile at their foot.
fn backed(sheet: &Sheet, group: &[Sheet]) -> Result<Vec<Frame>> {
    let mut frames = sheet.frames.clone();
    if let Some(name) = &sheet.over {
        let under = group.iter().find(|other| other.name == *name).and_then(|other| other.frames.first());
        let under = under.ok_or(format!("{}: there is no sheet `{name}`", sheet.place))?;
        for (row, under) in frames.iter_mut().flat_map(|frame| frame.iter_mut().rev().zip(under.iter().rev()))
        {
            let margin = row.len().saturating_sub(under.len()) / 2;
            row[margin..]
                .iter_mut()
                .zip(under)
                .filter(|(top, _)| **top == 0)
                .for_each(|(top, under)| *top = *under);
        }
    }
    Ok(frames)
}

/// Cuts clear rows from the top, and clear columns from both sides alike, so that the feet stay in place.
fn trim(frame: &mut Frame) {
    while frame.len() > 1 && frame[0].iter().all(|&index| index == 0) {
        frame.remove(0);
    }
    while frame.iter().all(|row| matches!(row[..], [0, _, .., 0])) {
        frame.iter_mut().for_each(|row| *row = row[1..row.len() - 1].to_vec());
    }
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
