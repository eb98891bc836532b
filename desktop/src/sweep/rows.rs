//! A sweep's CSV file: one row for each run.

use std::io;

use anyhow::Result;
use tinyfauna_core::world::Action;

use super::Variant;
use super::tally::{Count, Run};
use crate::output::Output;

/// The file being written.
#[derive(Debug)]
pub(crate) struct Rows(csv::Writer<Output>);

impl Rows {
    /// Writes the heading, which is the same for every variant.
    pub(crate) fn new(out: Output, variant: &Variant) -> Result<Self> {
        let mut heading = vec!["seed".into()];
        heading.extend(variant.settings.iter().map(|(key, _)| key.clone()));
        heading.extend(["outcome".into(), "score".into()]);
        for (_, species) in variant.scene.species() {
            heading.extend(Count::ALL.map(|(_, count)| format!("{species}.{count}")));
            heading.extend(Action::ALL.iter().map(|action| format!("{species}.time.{}", action.name())));
        }
        let mut rows = Self(csv::Writer::from_writer(out));
        rows.write(heading)?;
        Ok(rows)
    }

    pub(crate) fn add(&mut self, variant: &Variant, run: &Run) -> Result<()> {
        let mut row = vec![run.seed.to_string()];
        row.extend(variant.settings.iter().map(|(_, value)| value.clone()));
        row.extend([run.outcome.map_or("", |outcome| outcome.name()).into(), run.score.to_string()]);
        for tally in &run.species {
            row.extend(Count::ALL.map(|(count, _)| tally.get(count).to_string()));
            let shares = Action::ALL.iter().map(|&action| tally.share(action).unwrap_or(0.0));
            row.extend(shares.map(|share| ((share * 1e4).round() / 1e4).to_string()));
        }
        self.write(row)
    }

    fn write(&mut self, cells: Vec<String>) -> Result<()> {
        self.0.write_record(cells.into_iter().map(inert)).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            other => io::Error::other(format!("{other:?}")).into(),
        })
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.0.into_inner().map_err(csv::IntoInnerError::into_error)?.finish()
    }
}

/// Keeps a spreadsheet from taking a name or a value for a formula.
fn inert(cell: String) -> String {
    let is_formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err();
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
