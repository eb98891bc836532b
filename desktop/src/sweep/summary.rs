//! A sweep's tables: what each species came to, on average over the seeds.

use tinyfauna_core::world::SpeciesId;
use tinyfauna_firmware::Outcome;

use super::Variant;
use super::detail::{Detail, action_names, inherited, own_names};
use super::tally::{Count, Run, Tally};
use super::variant::describe;
use crate::population::Ceilings;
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
    ceilings: Ceilings,
}

#[derive(Clone, Debug)]
struct Totals {
    sum: Tally,
    /// Runs that ended with at least one alive.
    lasted: u64,
    /// The sum of the squares of the populations at the end, for their spread.
    squares: u128,
}

/// A line of a table that has one figure for each of a species' many counts.
struct Line {
    name: String,
    figure: String,
    is_telling: bool,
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
        let Run { species, ceilings, .. } = Run::empty(&variant.scene, 0);
        let species = species.into_iter().map(|sum| Totals { sum, lasted: 0, squares: 0 });
        Self { variant, runs: 0, won: 0, lost: 0, score: 0, species: species.collect(), ceilings }
    }

    pub(crate) fn add(&mut self, run: &Run) {
        self.runs += 1;
        self.ceilings.add(&run.ceilings);
        self.score += u64::from(run.score);
        self.won += u64::from(run.outcome == Some(Outcome::Won));
        self.lost += u64::from(run.outcome == Some(Outcome::Lost));
        for (totals, tally) in self.species.iter_mut().zip(&run.species) {
            totals.sum.add(tally);
            totals.lasted += u64::from(tally.get(Count::End) > 0);
            totals.squares += u128::from(tally.get(Count::End)).pow(2);
        }
    }

    fn keys(&self) -> impl Iterator<Item = &str> {
        self.variant.settings.iter().map(|(key, _)| key.strip_prefix("species.").unwrap_or(key))
    }

    fn values(&self) -> impl Iterator<Item = String> {
        self.variant.settings.iter().map(|(_, value)| value.clone())
    }

    /// A line for each species that its population limit held down.
    fn limits(&self) -> impl Iterator<Item = String> {
        let settings = describe(&self.variant.settings);
        let lead = if settings.is_empty() { settings } else { format!("With {settings}, ") };
        self.ceilings.sentences(&self.variant.scene).map(move |sentence| format!("{lead}{sentence}\n"))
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

    fn details(&self, species: SpeciesId) -> Vec<Line> {
        let (scene, sum) = (&self.variant.scene, &self.species[species.index()].sum);
        let counts = Detail::all(scene, species).into_iter().map(|(detail, name)| Line {
            name,
            figure: format!("{:.1}", sum.detail(detail) as f64 / self.runs as f64),
            // A reaction that is never begun is worth knowing of.
            is_telling: sum.detail(detail) > 0 || matches!(detail, Detail::Began(_)),
        });
        let states = scene.words().species(species).states.iter().zip(sum.state_shares());
        let states = states.map(|(state, share)| Line {
            name: format!("state.{state}"),
            figure: format!("{:.1}%", share * 100.0),
            is_telling: true,
        });
        counts.chain(states).collect()
    }

    fn heritage(&self, species: SpeciesId) -> Vec<Line> {
        let sum = &self.species[species.index()].sum;
        let line = |(index, name)| {
            let shown = |(mean, spread)| format!("{mean:.2} ± {spread:.2}");
            let [start, end] = sum.heritage.each_ref().map(|all| all.spread(index).map_or("-".into(), shown));
            Line { name, figure: format!("{start} to {end}"), is_telling: sum.get(Count::Born) > 0 }
        };
        inherited(&self.variant.scene, species).into_iter().enumerate().map(line).collect()
    }

    /// A table with a line for each figure, unless that says nothing in any variant.
    fn long_table(
        all: &[Self],
        title: &str,
        columns: [&str; 2],
        lines: fn(&Self, SpeciesId) -> Vec<Line>,
    ) -> String {
        let mut table =
            Table::with_heading(["species", columns[0]].into_iter().chain(all[0].keys()).chain([columns[1]]));
        let mut is_empty = true;
        for (id, species) in all[0].variant.scene.animals() {
            let lines: Vec<_> = all.iter().map(|one| lines(one, id)).collect();
            for place in (0..lines[0].len()).filter(|&place| lines.iter().any(|own| own[place].is_telling)) {
                for (one, Line { name, figure, .. }) in all.iter().zip(lines.iter().map(|own| &own[place])) {
                    table.row(
                        [species.into(), name.clone()]
                            .into_iter()
                            .chain(one.values())
                            .chain([figure.clone()]),
                    );
                }
                is_empty = false;
            }
        }
        if is_empty { String::new() } else { format!("\n{title}\n{table}") }
    }

    /// The tables for all variants. A species' rows stand together, so that its values compare.
    pub(crate) fn tables(all: &[Self], player: &str) -> String {
        let (scene, keys) = (&all[0].variant.scene, || all[0].keys());
        let rows: Vec<_> = scene
            .species()
            .filter(|(id, _)| all.iter().any(|one| one.species[id.index()].sum.get(Count::Most) > 0))
            .flat_map(|(id, name)| all.iter().map(move |one| (id, name, one, &one.species[id.index()])))
            .collect();
        let animals = || rows.iter().filter(|(id, ..)| *id != SpeciesId::PLAYER);
        let mut actions: Vec<&str> = action_names().collect();
        for name in scene.animals().flat_map(|(id, _)| own_names(scene, id)) {
            actions.extend((!actions.contains(&name)).then_some(name));
        }
        actions.retain(|name| animals().any(|row| row.3.sum.share(name) > 0.0));

        let heading = || ["species"].into_iter().chain(keys());
        let counted = ["survival", "died out", "start", "end"].into_iter().chain(MEANS.map(|(_, name)| name));
        let mut counts = Table::with_heading(heading().chain(counted));
        for (_, name, summary, totals) in &rows {
            counts.row([name.to_string()].into_iter().chain(summary.values()).chain(summary.figures(totals)));
        }
        let mut times = Table::with_heading(heading().chain(actions.iter().copied()));
        for (_, name, summary, totals) in animals() {
            let shares = actions.iter().map(|name| match totals.sum.share(name) {
                share if share > 0.0 => format!("{:.1}", share * 100.0),
                _ => "-".into(),
            });
            times.row([name.to_string()].into_iter().chain(summary.values()).chain(shares));
        }
        let limits: String = all.iter().flat_map(Self::limits).collect();
        let gap = if limits.is_empty() { "" } else { "\n" };
        let mut text =
            format!("Mean of a run\n{counts}{gap}{limits}\nPercent of time in each action\n{times}");
        let title = "Reactions, needs, states, calls, items and memories";
        text += &Self::long_table(all, title, ["count", "mean of a run"], Self::details);
        text +=
            &Self::long_table(all, "Inherited", ["number", "at the start, and at the end"], Self::heritage);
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
