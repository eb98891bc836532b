//! The warning for a scene that is too slow: who costs most, and the key that would save most.

use std::ops::Range;

use tinyfauna_core::authoring::{Pin, Source};
use tinyfauna_core::work::{Task, Tasks};
use tinyfauna_core::world::{Scene, Species, SpeciesId};
use toml_edit::Document;

use super::Timing;
use super::costs::{cycles_of, sprite_cycles};
use super::work::Work;
use crate::device::Board;
use crate::report::Diagnostic;

/// The longest think interval, in ticks.
const SLOWEST_THINK: f64 = 8.0;
/// Sight of no more pixels than this, the default, is not worth shortening.
const USUAL_SIGHT: i32 = 96;

const SEEING: [Task; 4] = [Task::Square, Task::Neighbour, Task::Sighting, Task::Line];
const DECIDING: [Task; 7] =
    [Task::Look, Task::Thought, Task::Reaction, Task::Factor, Task::Target, Task::Ground, Task::Item];

/// Something that a designer can change about a species.
#[derive(Clone, Copy)]
enum Remedy {
    Think,
    Sight,
    Spread,
    Items,
    Shots,
    Numbers,
}

impl Remedy {
    const ALL: [Self; 6] = [Self::Think, Self::Sight, Self::Spread, Self::Items, Self::Shots, Self::Numbers];

    /// The cycles of a frame that it would save. Numbers are taken to be halved.
    fn saving(self, species: Species<'_>, tasks: &Tasks, work: &Work) -> f64 {
        match self {
            Self::Think => {
                let kept = f64::from(species.think_interval().get()) / SLOWEST_THINK;
                (cycles_of(tasks, &SEEING) + cycles_of(tasks, &DECIDING)) * (1.0 - kept)
            }
            Self::Sight if species.zones().green().pixels() > USUAL_SIGHT => cycles_of(tasks, &SEEING),
            Self::Sight => 0.0,
            Self::Spread => cycles_of(tasks, &[Task::Push, Task::Neighbour]),
            Self::Items => cycles_of(tasks, &[Task::Item]) + sprite_cycles(work.items),
            Self::Shots => cycles_of(tasks, &[Task::Hop]),
            Self::Numbers => cycles_of(tasks, Task::ALL) / 2.0,
        }
    }

    /// The parts of its key, and what to do with it.
    fn change(self, culprit: &Culprit<'_>) -> (Vec<String>, &'static str) {
        let Culprit { source, scene, species, tasks } = *culprit;
        let key = |parts: &[&str]| parts.iter().map(|&part| part.into()).collect::<Vec<String>>();
        let own = |parts: &[&str]| match species.id() {
            SpeciesId::PLAYER => key(&[&["player"], parts].concat()),
            _ => key(&[&["species", species.name()], parts].concat()),
        };
        let pins = source.pins();
        let spawns = || pins.iter().filter(|pin| pin.node().is_none() && pin.key().is_some());
        let herds = || spawns().filter(|pin| pin.name() == species.name());
        let in_spawn = |pin: Option<&Pin>, name: &str| {
            Some(pin?.key()?.split('.').chain([name]).map(String::from).collect::<Vec<_>>())
        };
        let largest = herds().max_by_key(|pin| pin.count());
        let limit = || key(&["limits", "population", species.name()]);
        match self {
            Self::Think => (own(&["think"]), "raise it towards 8, so that each looks round less often"),
            Self::Sight => (own(&["zones", "green"]), "lower it, so that each has less to look over"),
            Self::Spread if largest.is_some_and(|pin| pin.tile().is_some() && pin.size() == (1, 1)) => (
                in_spawn(largest, "spread").unwrap_or_else(limit),
                "raise it, so that they do not start in a heap",
            ),
            Self::Items => {
                let placed = spawns().filter(|pin| scene.find_item(pin.name()).is_some());
                let placed = in_spawn(placed.max_by_key(|pin| pin.count()), "count");
                (
                    placed.unwrap_or(key(&["limits", "items"])),
                    "lower it, so that there are fewer to look over and to draw",
                )
            }
            Self::Shots => (own(&["shots", "every"]), "raise it, so that fewer shots are in flight"),
            Self::Spread | Self::Numbers => {
                let has_bred = tasks[Task::Body] > herds().map(Pin::count).sum::<u32>();
                let count = in_spawn(largest.filter(|_| !has_bred), "count");
                (count.unwrap_or_else(limit), "lower it, so that there are fewer")
            }
        }
    }
}

/// The species that costs most.
#[derive(Clone, Copy)]
struct Culprit<'a> {
    source: &'a Source,
    scene: Scene<'a>,
    species: Species<'a>,
    tasks: &'a Tasks,
}

/// Why a scene cannot hold 30 frames a second.
#[derive(Debug)]
pub(crate) struct Slowness {
    pub(crate) species: String,
    pub(crate) key: String,
    pub(crate) warning: Diagnostic,
}

impl Timing {
    /// What holds back those of `boards` that are too slow for the scene, if any are.
    pub(super) fn slowness(&self, source: &Source, scene: Scene<'_>, boards: &[Board]) -> Option<Slowness> {
        let slow: Vec<_> = boards.iter().copied().filter(|&board| !self.keeps_pace(board)).collect();
        let slowest = *slow.iter().max_by(|&&a, &&b| self.frame_ms(a).total_cmp(&self.frame_ms(b)))?;
        let work = self.worst(slowest);
        let cost = |tasks| cycles_of(tasks, Task::ALL);
        let (species, tasks) =
            scene.species().zip(&work.species).max_by(|a, b| cost(a.1).total_cmp(&cost(b.1)))?;
        let saving = |remedy: &Remedy| remedy.saving(species, tasks, work);
        let remedy = Remedy::ALL.into_iter().max_by(|a, b| saving(a).total_cmp(&saving(b)))?;
        let (parts, advice) = remedy.change(&Culprit { source, scene, species, tasks });

        let (name, key) = (species.name(), parts.join("."));
        let boards = slow.iter().map(|board| board.name()).collect::<Vec<_>>().join(", ");
        let message = format!(
            "the scene cannot hold 30 frames a second on {boards}: a frame takes up to about {:.0} ms",
            self.frame_ms(slowest)
        );
        let help = format!("`{name}` costs most, and `{key}` would save most: {advice}");
        let source = source.file_of(&key);
        let file = source.path().display().to_string();
        let warning =
            Diagnostic::new(&file, source.text(), locate(source.text(), &parts), message).help(help);
        Some(Slowness { species: name.into(), key, warning })
    }
}

/// Where a key is in a scene's text, or else the nearest table on the way to it.
fn locate(text: &str, parts: &[String]) -> Option<Range<usize>> {
    let document = Document::parse(text).ok()?;
    let (mut item, mut span) = (document.as_item(), None);
    for part in parts {
        let next = match item.as_table_like() {
            Some(table) => (table.iter().find(|(name, _)| name.to_lowercase() == *part))
                .and_then(|(name, _)| table.get_key_value(name))
                .map(|(key, inner)| (key.span(), inner)),
            None => part.parse::<usize>().ok().and_then(|index| item.get(index)).map(|one| (one.span(), one)),
        };
        let Some((place, inner)) = next else { break };
        item = inner;
        span = place.or(span);
    }
    // A table's span may run over many lines.
    span.map(|span| span.start..span.start + text[span].lines().next().map_or(0, str::len))
}
