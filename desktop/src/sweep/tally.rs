//! Counts what happens in one run. It draws nothing and hashes nothing.

use anyhow::Result;
use tinyfauna_core::math::Score;
use tinyfauna_core::world::{Action, Cause, Creature, CreatureId, Event, SpeciesId};
use tinyfauna_firmware::Outcome;

use crate::scene::{Game, SceneFile};
use crate::script::Script;

/// What one run came to.
#[derive(Debug)]
pub(crate) struct Run {
    pub(super) seed: u32,
    pub(super) outcome: Option<Outcome>,
    pub(super) score: u32,
    /// In the order of the species' ids.
    pub(super) species: Vec<Tally>,
}

/// Something that is counted for each species.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    Start,
    End,
    Least,
    Most,
    /// Those alive at the start that are alive at the end.
    Survivors,
    Born,
    Killed,
    Starved,
    Aged,
    /// Times that one noticed a target.
    Noticed,
    /// Attack rolls.
    Encounters,
    /// Attack rolls that came up for attacking.
    Attacks,
    /// Bites, and shots that hit.
    Hits,
    Kills,
    Meals,
}

impl Count {
    pub(super) const ALL: [(Self, &str); 15] = [
        (Self::Start, "start"),
        (Self::End, "end"),
        (Self::Least, "least"),
        (Self::Most, "most"),
        (Self::Survivors, "survivors"),
        (Self::Born, "born"),
        (Self::Killed, "killed"),
        (Self::Starved, "starved"),
        (Self::Aged, "aged"),
        (Self::Noticed, "noticed"),
        (Self::Encounters, "encounters"),
        (Self::Attacks, "attacks"),
        (Self::Hits, "hits"),
        (Self::Kills, "kills"),
        (Self::Meals, "meals"),
    ];
}

/// The counts of one species. They are whole numbers, so their sums are exact in any order.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    counts: [u64; Count::ALL.len()],
    /// Creature-ticks spent in each action.
    actions: [u64; Action::ALL.len()],
}

impl Tally {
    pub(super) const ZERO: Self = Self { counts: [0; _], actions: [0; _] };

    pub(super) fn get(&self, count: Count) -> u64 {
        self.counts[count as usize]
    }

    fn set(&mut self, count: Count, value: u64) {
        self.counts[count as usize] = value;
    }

    /// The share of the species' time that went on an action, if it had any time.
    pub(super) fn share(&self, action: Action) -> Option<f64> {
        let total: u64 = self.actions.iter().sum();
        (total > 0).then(|| self.actions[action.index()] as f64 / total as f64)
    }

    pub(super) fn add(&mut self, other: &Self) {
        let ours = self.counts.iter_mut().chain(&mut self.actions);
        ours.zip(other.counts.iter().chain(&other.actions)).for_each(|(sum, more)| *sum += more);
    }
}

fn living(game: &Game) -> impl Iterator<Item = Creature<'_>> {
    game.world().players().filter(|player| player.health() > Score::ZERO).chain(game.world().creatures())
}

impl Run {
    pub(super) fn play(scene: &SceneFile, seed: u32, ticks: u32, script: &Script) -> Result<Self> {
        let mut game = scene.start(Some(seed))?;
        let species = scene.species().map(|_| Tally::ZERO).collect();
        let mut run = Self { seed, outcome: None, score: 0, species };
        let mut founders: Vec<_> = living(&game).map(|creature| creature.id()).collect();
        founders.sort_unstable();
        for creature in living(&game) {
            for count in [Count::Start, Count::End, Count::Least, Count::Most] {
                run.count(creature.species(), count);
            }
        }
        let mut events = Vec::new();
        for buttons in script.buttons().take(ticks as usize) {
            events.clear();
            game.tick_with(buttons, |event| events.push(event));
            run.count_events(&game, &events);
            run.count_living(&game);
        }
        for creature in living(&game).filter(|creature| founders.binary_search(&creature.id()).is_ok()) {
            run.count(creature.species(), Count::Survivors);
        }
        Ok(Self { outcome: game.outcome(), score: game.score(), ..run })
    }

    fn count(&mut self, species: SpeciesId, count: Count) {
        self.species[species.index()].counts[count as usize] += 1;
    }

    fn count_living(&mut self, game: &Game) {
        self.species.iter_mut().for_each(|tally| tally.set(Count::End, 0));
        for creature in living(game) {
            self.count(creature.species(), Count::End);
            self.species[creature.species().index()].actions[creature.action().index()] += 1;
        }
        for tally in &mut self.species {
            tally.set(Count::Least, tally.get(Count::Least).min(tally.get(Count::End)));
            tally.set(Count::Most, tally.get(Count::Most).max(tally.get(Count::End)));
        }
    }

    fn count_events(&mut self, game: &Game, events: &[Event]) {
        // One that died in this tick has left the world, but its death names its species.
        let species_of = |id: CreatureId| {
            game.world().creature(id).map(|creature| creature.species()).or_else(|| {
                events.iter().find_map(|event| match *event {
                    Event::Died { creature, species, .. } if creature == id => Some(species),
                    _ => None,
                })
            })
        };
        let mut count = |id, count| species_of(id).into_iter().for_each(|species| self.count(species, count));
        for event in events {
            match *event {
                Event::Noticed { creature, .. } => count(creature, Count::Noticed),
                Event::Rolled { creature, attacks, .. } => {
                    count(creature, Count::Encounters);
                    if attacks {
                        count(creature, Count::Attacks);
                    }
                }
                Event::Bit { creature, .. } | Event::Hit { creature, .. } => count(creature, Count::Hits),
                Event::Ate { creature, .. } => count(creature, Count::Meals),
                Event::Born { creature, .. } => count(creature, Count::Born),
                Event::Died { creature, cause: Cause::Killed(killer), .. } => {
                    count(creature, Count::Killed);
                    killer.into_iter().for_each(|killer| count(killer, Count::Kills));
                }
                Event::Died { creature, cause: Cause::Starved, .. } => count(creature, Count::Starved),
                Event::Died { creature, cause: Cause::OldAge, .. } => count(creature, Count::Aged),
                _ => {}
            }
        }
    }
}
