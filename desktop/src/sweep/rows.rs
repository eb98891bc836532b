//! A sweep's CSV file: one row for each run.

use std::io;

use anyhow::Result;
use tinyfauna_core::world::SpeciesId;

use super::Variant;
use super::detail::{Detail, action_names, inherited, own_names};
use super::tally::{Count, Run, Tally};
use crate::output::{Output, Written};
use crate::scene::SceneFile;
use crate::text::printable_cell;

/// The file being written.
#[derive(Debug)]
pub(crate) struct Rows(csv::Writer<Output>);

impl Rows {
    /// Writes the heading, which is the same for every variant.
    pub(crate) fn new(out: Output, variant: &Variant) -> Result<Self> {
        // Spreadsheets also split cells at semicolons. As the comment mark, one has its cell put in quotes.
        let mut rows = Self(csv::WriterBuilder::new().comment(Some(b';')).from_writer(out));
        rows.write(
            cells(variant, &Run::empty(&variant.scene, 0)).into_iter().map(|(name, _)| name).collect(),
        )?;
        Ok(rows)
    }

    pub(crate) fn add(&mut self, variant: &Variant, run: &Run) -> Result<()> {
        self.write(cells(variant, run).into_iter().map(|(_, value)| value).collect())
    }

    fn write(&mut self, cells: Vec<String>) -> Result<()> {
        self.0.write_record(cells.into_iter().map(inert)).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            other => io::Error::other(format!("{other:?}")).into(),
        })
    }

    pub(crate) fn close(self) -> Result<Written> {
        self.0.into_inner().map_err(csv::IntoInnerError::into_error)?.close()
    }
}

fn rounded(share: f64) -> String {
    ((share * 1e4).round() / 1e4).to_string()
}

/// Each column's name and value. Those that every scene has come first, so that they keep their places.
fn cells(Variant { settings, scene }: &Variant, run: &Run) -> Vec<(String, String)> {
    let mut cells = vec![("seed".into(), run.seed.to_string())];
    cells.extend(settings.iter().cloned());
    cells.push(("outcome".into(), run.outcome.map_or("", |outcome| outcome.name()).into()));
    cells.push(("score".into(), run.score.to_string()));
    for ((_, species), tally) in scene.species().zip(&run.species) {
        cells.extend(
            Count::ALL.map(|(count, name)| (format!("{species}.{name}"), tally.get(count).to_string())),
        );
        cells.extend(
            action_names().map(|name| (format!("{species}.time.{name}"), rounded(tally.share(name)))),
        );
    }
    for (id, species) in scene.animals() {
        let own = own_cells(scene, id, &run.species[id.index()]);
        cells.extend(own.into_iter().map(|(name, value)| (format!("{species}.{name}"), value)));
    }
    let rotted = scene.words().items.iter().zip(&run.rotted);
    cells.extend(rotted.map(|(item, count)| (format!("rotted.{item}"), count.to_string())));
    cells.extend(
        scene.animals().map(|(id, name)| (format!("{name}.at_limit"), rounded(run.ceilings.share(id)))),
    );
    cells
}

fn own_cells(scene: &SceneFile, species: SpeciesId, tally: &Tally) -> Vec<(String, String)> {
    let mut cells: Vec<_> =
        own_names(scene, species).map(|name| (format!("time.{name}"), rounded(tally.share(name)))).collect();
    let states = scene.words().species(species).states.iter().zip(tally.state_shares());
    cells.extend(states.map(|(state, share)| (format!("state.{state}"), rounded(share))));
    cells.extend(
        Detail::all(scene, species)
            .into_iter()
            .map(|(detail, name)| (name, tally.detail(detail).to_string())),
    );
    for (index, name) in inherited(scene, species).into_iter().enumerate() {
        let [start, end] = tally.heritage.each_ref().map(|heritage| heritage.spread(index));
        let figures =
            [("start", start.map(|of| of.0)), ("end", end.map(|of| of.0)), ("spread", end.map(|of| of.1))];
        cells.extend(
            figures.map(|(when, figure)| (format!("{name}.{when}"), figure.map(rounded).unwrap_or_default())),
        );
    }
    cells
}

/// Keeps a spreadsheet from taking a name or a value for a formula.
fn inert(cell: String) -> String {
    let cell = printable_cell(cell);
    let is_number = cell.parse().is_ok_and(f64::is_finite);
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    if is_formula { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_never_becomes_a_formula_and_numbers_stay_numbers() {
        let cells = ["=1+1", "@fox.start", "-0.5", "fox"].map(|cell| super::inert(cell.into()));
        assert_eq!(cells, ["'=1+1", "'@fox.start", "-0.5", "fox"]);
    }
}
