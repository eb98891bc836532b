//! `tinyfauna path`: shortest paths on a map file.

use std::f64::consts::SQRT_2;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ArgGroup;
use serde::Serialize;
use tinyfauna_core::authoring::MapFile;
use tinyfauna_core::map::{Grid, PackedGrid, Progress, Search, Tile};

use crate::output::Output;
use crate::queries::{self, Query};
use crate::report::{Outcome, note, unless_closed, warn};
use crate::text::json_line;

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("queries").required(true).args(["from", "scen"]))]
pub(crate) struct Args {
    /// A Moving AI .map or a Tiled .tmx file
    map: PathBuf,
    /// The tile to start from, counted from 0,0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = tile, requires = "to", allow_hyphen_values = true)]
    from: Option<Tile>,
    /// The tile to reach
    #[arg(long, value_name = "X,Y", value_parser = tile, conflicts_with = "scen", allow_hyphen_values = true)]
    to: Option<Tile>,
    /// Answer every query of a Moving AI .scen file, and exit with 1 if a length differs from the file's
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    /// The layer of a Tiled map that holds the walls
    #[arg(long, value_name = "LAYER")]
    walls: Option<String>,
    /// Print one JSON object for each query, with every tile of its path
    #[arg(long)]
    json: bool,
}

fn tile(text: &str) -> Result<Tile, &'static str> {
    let parse = |(x, y): (&str, &str)| Some(Tile::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or("expected a column and a row counted from 0, such as 3,12")
}

#[derive(Serialize)]
struct Answer {
    from: [u16; 2],
    to: [u16; 2],
    length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<f64>,
    path: Vec<[u16; 2]>,
}

impl Answer {
    fn new(query: &Query, search: &Search<'_>) -> Self {
        let pair = |tile: Tile| [tile.x, tile.y];
        let path: Vec<_> = search.tiles().map(pair).collect();
        let diagonals = path.windows(2).filter(|step| step[0][0] != step[1][0] && step[0][1] != step[1][1]);
        let diagonals = diagonals.count();
        let length =
            path.len().checked_sub(1).map(|steps| (steps - diagonals) as f64 + diagonals as f64 * SQRT_2);
        Self { from: pair(query.from), to: pair(query.to), length, expected: query.length, path }
    }

    /// Published lengths can have as few as six digits.
    fn differs(&self) -> bool {
        self.expected.is_some_and(|expected| {
            self.length.is_none_or(|length| (length - expected).abs() > (expected * 1e-5).max(1e-3))
        })
    }
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let map = match &args.walls {
        Some(layer) => MapFile::load_with_walls(&args.map, layer)?,
        None => MapFile::load(&args.map)?,
    };
    map.warnings().iter().for_each(|warning| warn(&warning.clone().into()));
    let (width, height) = map.size();
    let queries = match (&args.scen, args.from.zip(args.to)) {
        (Some(file), _) => queries::read(file, (width, height))?,
        (None, Some((from, to))) => vec![one_query(&map, from, to)?],
        (None, None) => bail!("give --from and --to, or --scen"),
    };
    let mut bytes = vec![0; PackedGrid::bytes(width, height)];
    let packed = PackedGrid::new(&map, &mut bytes).expect("the storage has the size that was asked for");
    let mut storage = vec![0; Search::words(usize::from(width) * usize::from(height))];

    // The exit code is about every query, so all are answered even if nobody reads on.
    let mut out = Some(Output::stdout());
    let mut differences = 0;
    for query in &queries {
        let mut search = Search::start(&mut storage, query.from, query.to);
        if !matches!(search.run_packed(&packed, &mut { u32::MAX }), Progress::Found | Progress::NoPath) {
            bail!("the search ran out of room");
        }
        let answer = Answer::new(query, &search);
        differences += usize::from(answer.differs());
        let Some(open) = &mut out else { continue };
        let mut text = if args.json { json_line(&answer)? } else { summary(&map, &answer) + "\n" };
        if !args.json && args.scen.is_none() && answer.path.len() > 1 {
            let corners = search.corners().map(|tile| format!(" {},{}", tile.x, tile.y));
            text += &format!("by way of{}\n", corners.collect::<String>());
        }
        if unless_closed(open.write_all(text.as_bytes()).map_err(Into::into))?.is_none() {
            out = None;
        }
    }
    unless_closed(out.map_or(Ok(()), Output::finish))?;
    let checked = queries.iter().filter(|query| query.length.is_some()).count();
    if checked > 0 {
        note(format!("{} of {checked} lengths match the file's", checked - differences));
    }
    Ok(if differences == 0 { Outcome::Success } else { Outcome::Differs })
}

fn one_query(map: &MapFile, from: Tile, to: Tile) -> Result<Query> {
    let (width, height) = map.size();
    for (flag, Tile { x, y }) in [("--from", from), ("--to", to)] {
        if x >= width || y >= height {
            bail!("{flag} {x},{y} is outside the map, whose tiles are 0,0 to {},{}", width - 1, height - 1);
        }
    }
    Ok(Query { from, to, length: None })
}

fn summary(map: &MapFile, answer: &Answer) -> String {
    let is_closed = |[x, y]: [u16; 2]| !map.is_open(Tile::new(x, y));
    let result = match answer.length {
        Some(length) => format!("{length:.5} tiles"),
        None if is_closed(answer.from) => "no path, as the start is a wall".into(),
        None if is_closed(answer.to) => "no path, as the goal is a wall".into(),
        None => "no path".into(),
    };
    let expected = answer.expected.filter(|_| answer.differs());
    let difference = expected.map(|length| format!(", but the file says {length}")).unwrap_or_default();
    let ([x0, y0], [x1, y1]) = (answer.from, answer.to);
    format!("{x0},{y0} to {x1},{y1}: {result}{difference}")
}
