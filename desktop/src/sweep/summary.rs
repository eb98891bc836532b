//! A sweep's tables: what each species came to, on average over the seeds.

use tinyfauna_core::world::{Action, SpeciesId};
use tinyfauna_firmware::Outcome;

use super::Variant;
use super::tally::{Count, Run, Tally};
use crate::table::Table;

/// The totals of one variant's runs.
#[derive(Debug)]
pub(crate) struct Summary<'a> {
    variant: &'a Variant,
    runs: u64,
    won: u64,
    lost: u64,
    score: u64,
    species: Vec<Totals>,
}

#[derive(Clone, Debug)]
struct Totals {
    sum: Tally,
    /// Runs that ended with at least one alive.
    lasted: u64,
    /// The sum of the squares of the populations at the end, for their spread.
    squares: u128,
}

/// The counts that are shown as a mean over the runs.
const MEANS: [(Count, &str); 6] = [
    (Count::Born, "born"),
    (Count::Killed, "killed"),
    (Count::Starved, "starved"),
    (Count::Encounters, "encounters"),
    (Count::Attacks, "attacks"),
    (Count::Kills, "kills"),
];

fn percent(part: u64, whole: u64) -> String {
    if whole == 0 { "-".into() } else { format!("{:.0}%", 100.0 * part as f64 / whole as f64) }
}

impl<'a> Summary<'a> {
    pub(crate) fn new(variant: &'a Variant) -> Self {
        let species = variant.scene.species().map(|_| Totals { sum: Tally::ZERO, lasted: 0, squares: 0 });
        Self { variant, runs: 0, won: 0, lost: 0, score: 0, species: species.collect() }
    }

    pub(crate) fn add(&mut self, run: &Run) {
        self.runs += 1;
        self.score += u64::from(run.score);
        self.won += u64::from(run.outcome == Some(Outcome::Won));
        self.lost += u64::from(run.outcome == Some(Outcome::Lost));
        for (totals, tally) in self.species.iter_mut().zip(&run.species) {
            totals.sum.add(tally);
            totals.lasted += u64::from(tally.get(Count::End) > 0);
            totals.squares += u128::from(tally.get(Count::End)).pow(2);
        }
    }

    fn values(&self) -> impl Iterator<Item = String> {
        self.variant.settings.iter().map(|(_, value)| value.clone())
    }

    fn figures(&self, totals: &Totals) -> Vec<String> {
        let mean = |count| totals.sum.get(count) as f64 / self.runs as f64;
        let spread = (totals.squares as f64 / self.runs as f64 - mean(Count::End).powi(2)).max(0.0).sqrt();
        let mut cells = vec![
            percent(totals.sum.get(Count::Survivors), totals.sum.get(Count::Start)),
            percent(self.runs - totals.lasted, self.runs),
            format!("{:.1}", mean(Count::Start)),
            format!("{:.1} ± {spread:.1}", mean(Count::End)),
        ];
        cells.extend(MEANS.map(|(count, _)| format!("{:.1}", mean(count))));
        cells
    }

    /// The tables for all variants. A species' rows stand together, so that its values compare.
    pub(crate) fn tables(all: &[Self], player: &str) -> String {
        let Variant { settings, scene } = all[0].variant;
        let keys = || settings.iter().map(|(key, _)| key.strip_prefix("species.").unwrap_or(key));
        let rows: Vec<_> = scene
            .species()
            .filter(|(id, _)| all.iter().any(|one| one.species[id.index()].sum.get(Count::Most) > 0))
            .flat_map(|(id, name)| all.iter().map(move |one| (id, name, one, &one.species[id.index()])))
            .collect();
        let animals = || rows.iter().filter(|(id, ..)| *id != SpeciesId::PLAYER);
        let was_done = |action: &&Action| animals().any(|row| row.3.sum.share(**action) > Some(0.0));
        let actions: Vec<_> = Action::ALL.iter().filter(was_done).collect();

        let heading = || ["species"].into_iter().chain(keys());
        let counted = ["survival", "died out", "start", "end"].into_iter().chain(MEANS.map(|(_, name)| name));
        let mut counts = Table::with_heading(heading().chain(counted));
        for (_, name, summary, totals) in &rows {
            counts.row([name.to_string()].into_iter().chain(summary.values()).chain(summary.figures(totals)));
        }
        let mut times = Table::with_heading(heading().chain(actions.iter().map(|action| action.name())));
        for (_, name, summary, totals) in animals() {
            let shares = actions.iter().map(|&&action| match totals.sum.share(action) {
                Some(share) if share > 0.0 => format!("{:.1}", share * 100.0),
                _ => "-".into(),
            });
            times.row([name.to_string()].into_iter().chain(summary.values()).chain(shares));
        }
        let mut text = format!("Mean of a run\n{counts}\nPercent of time in each action\n{times}");
        if all.iter().any(|one| one.won + one.lost + one.score > 0) {
            let mut games = Table::with_heading(keys().chain(["won", "lost", "score"]));
            for one in all {
                games.row(one.values().chain([
                    percent(one.won, one.runs),
                    percent(one.lost, one.runs),
                    format!("{:.1}", one.score as f64 / one.runs as f64),
                ]));
            }
            text += &format!("\nGames, with a player who {player}\n{games}");
        }
        text
    }
}
