//! Moving AI `.scen` files: path queries, with the lengths of their shortest paths.

use std::path::Path;

use anyhow::{Result, bail};
use tinyfauna_core::authoring::read_text;
use tinyfauna_core::map::Tile;

use crate::report::Diagnostic;

const COLUMNS: &str =
    "the columns are bucket, map, width, height, start x, start y, goal x, goal y and length";

/// Where a path starts and ends.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub(crate) from: Tile,
    pub(crate) to: Tile,
    /// The length that the file gives, if it gives one.
    pub(crate) length: Option<f64>,
}

/// Reads the queries for a map of a given size.
pub(crate) fn read(path: &Path, size: (u16, u16)) -> Result<Vec<Query>> {
    parse(&path.display().to_string(), &read_text(path)?, size)
}

/// Reads the queries in `text`, the contents of `file`.
pub fn parse(file: &str, text: &str, size: (u16, u16)) -> Result<Vec<Query>> {
    let mut queries = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        let fault = |message| Diagnostic::on_line(file, text, number, message);
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if first.eq_ignore_ascii_case("version") {
            if rest.trim().parse() != Ok(1.0) {
                bail!(fault("only version 1 of the .scen format is supported".into()));
            }
        } else if !(line.is_empty() || line.starts_with('#')) {
            queries.push(query(line, size).map_err(|message| fault(message).help(COLUMNS))?);
        }
    }
    if queries.is_empty() {
        bail!("{file} has no queries");
    }
    Ok(queries)
}

fn query(line: &str, (width, height): (u16, u16)) -> Result<Query, String> {
    // Counted from the end, since a map's name may hold spaces.
    let fields: Vec<&str> = line.split_whitespace().rev().take(9).collect();
    let &[length, to_y, to_x, from_y, from_x, for_height, for_width, _, _] = fields.as_slice() else {
        return Err(format!("a query has 9 columns, but this line has {}", fields.len()));
    };
    let (for_width, for_height) = (whole("width", for_width)?, whole("height", for_height)?);
    if (for_width, for_height) != (width, height) {
        return Err(format!(
            "this query is for a {for_width}x{for_height} map, but the map is {width}x{height}"
        ));
    }
    let tile = |name: &str, x, y| {
        let (x, y) = (whole(&format!("{name} x"), x)?, whole(&format!("{name} y"), y)?);
        if x >= width || y >= height {
            return Err(format!("the {name}, {x},{y}, is outside the {width}x{height} map"));
        }
        Ok(Tile::new(x, y))
    };
    let (from, to) = (tile("start", from_x, from_y)?, tile("goal", to_x, to_y)?);
    let number = length.parse::<f64>().ok().filter(|length| length.is_finite());
    let length = number.ok_or_else(|| format!("the length is `{length:.20}`, which is not a number"))?;
    // Files give 0 or -1 where there is no path, or where nobody has worked it out.
    Ok(Query { from, to, length: (length > 0.0 || length == 0.0 && from == to).then_some(length) })
}

fn whole(name: &str, text: &str) -> Result<u16, String> {
    let number = text.parse::<f64>().ok().filter(|&number| f64::from(number as u16) == number);
    number
        .map(|number| number as u16)
        .ok_or_else(|| format!("the {name} is `{text:.20}`, not a count of tiles"))
}
