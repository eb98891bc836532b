//! Counts what happens in one run. It draws nothing and hashes nothing.

use std::collections::BTreeMap;

use anyhow::Result;
use tinyfauna_core::math::Score;
use tinyfauna_core::world::{Action, Cause, Creature, Event, SpeciesId};
use tinyfauna_firmware::Outcome;

use super::detail::Detail;
use super::heritage::Heritage;
use crate::population::Ceilings;
use crate::roster::Roster;
use crate::scene::{Game, SceneFile};
use crate::script::Script;
use crate::vocabulary::SpeciesWords;

/// What one run came to.
#[derive(Debug)]
pub(crate) struct Run {
    pub(super) seed: u32,
    pub(super) outcome: Option<Outcome>,
    pub(super) score: u32,
    /// In the order of the species' ids.
    pub(super) species: Vec<Tally>,
    /// How many of each kind of item rotted away.
    pub(super) rotted: Vec<u64>,
    pub(super) ceilings: Ceilings,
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
    details: BTreeMap<Detail, u64>,
    /// Creature-ticks spent in each action, in each reaction of its own, and in each state.
    actions: [u64; Action::ALL.len()],
    reactions: Vec<(String, u64)>,
    states: Vec<u64>,
    /// Of those alive at the start and at the end.
    pub(super) heritage: [Heritage; 2],
}

impl Tally {
    pub(super) fn new(words: &SpeciesWords) -> Self {
        Self {
            counts: [0; _],
            details: BTreeMap::new(),
            actions: [0; _],
            reactions: words.own_reactions.iter().map(|&id| (words.reaction(id).into(), 0)).collect(),
            states: vec![0; words.states.len()],
            heritage: Default::default(),
        }
    }

    pub(super) fn detail(&self, detail: Detail) -> u64 {
        self.details.get(&detail).copied().unwrap_or(0)
    }

    pub(super) fn get(&self, count: Count) -> u64 {
        self.counts[count as usize]
    }

    fn set(&mut self, count: Count, value: u64) {
        self.counts[count as usize] = value;
    }

    fn times(&self) -> impl Iterator<Item = (&str, u64)> {
        let actions = Action::ALL.iter().map(|action| action.name()).zip(self.actions);
        actions.chain(self.reactions.iter().map(|(name, ticks)| (name.as_str(), *ticks)))
    }

    fn share_of_time(&self, ticks: u64) -> f64 {
        ticks as f64 / self.times().map(|(_, ticks)| ticks).sum::<u64>().max(1) as f64
    }

    /// The share of the species' time that went on the action or the reaction of this name.
    pub(super) fn share(&self, name: &str) -> f64 {
        self.share_of_time(self.times().filter(|(other, _)| *other == name).map(|(_, ticks)| ticks).sum())
    }

    /// The share of its time in each state.
    pub(super) fn state_shares(&self) -> impl Iterator<Item = f64> {
        self.states.iter().map(|&ticks| self.share_of_time(ticks))
    }

    pub(super) fn add(&mut self, other: &Self) {
        let ours = self.counts.iter_mut().chain(&mut self.actions).chain(&mut self.states);
        let theirs = other.counts.iter().chain(&other.actions).chain(&other.states);
        ours.zip(theirs).for_each(|(sum, more)| *sum += more);
        self.reactions.iter_mut().zip(&other.reactions).for_each(|(sum, more)| sum.1 += more.1);
        other.details.iter().for_each(|(&detail, more)| *self.details.entry(detail).or_default() += more);
        self.heritage.iter_mut().zip(&other.heritage).for_each(|(sum, more)| sum.add(more));
    }
}

fn living(game: &Game) -> impl Iterator<Item = Creature<'_>> {
    game.world().players().chain(game.world().creatures()).filter(|one| one.health() > Score::ZERO)
}

impl Run {
    /// A run in which nothing has been counted.
    pub(super) fn empty(scene: &SceneFile, seed: u32) -> Self {
        let species = scene.species().map(|(id, _)| Tally::new(scene.words().species(id))).collect();
        let (rotted, ceilings) = (vec![0; scene.words().items.len()], Ceilings::new(scene));
        Self { seed, outcome: None, score: 0, species, rotted, ceilings }
    }

    pub(super) fn play(scene: &SceneFile, seed: u32, ticks: u32, script: &Script) -> Result<Self> {
        let mut game = scene.start(Some(seed))?;
        let mut run = Self::empty(scene, seed);
        let mut founders: Vec<_> = living(&game).map(|creature| creature.id()).collect();
        founders.sort_unstable();
        for creature in living(&game) {
            for count in [Count::Start, Count::End, Count::Least, Count::Most] {
                run.count(creature.species(), count);
            }
            run.species[creature.species().index()].heritage[0].count(creature);
        }
        let (mut events, mut roster) = (Vec::new(), Roster::default());
        for buttons in script.buttons().take(ticks as usize) {
            events.clear();
            game.tick_with(script.press(&game, buttons), |event| events.push(event));
            roster.note(&events);
            run.count_events(&game, &roster, &events);
            run.count_details(&game, &roster, &events);
            run.count_living(scene, &game);
            run.ceilings.count(&game);
        }
        living(&game)
            .for_each(|creature| run.species[creature.species().index()].heritage[1].count(creature));
        for creature in living(&game).filter(|creature| founders.binary_search(&creature.id()).is_ok()) {
            run.count(creature.species(), Count::Survivors);
        }
        Ok(Self { outcome: game.outcome(), score: game.score(), ..run })
    }

    fn count(&mut self, species: SpeciesId, count: Count) {
        self.species[species.index()].counts[count as usize] += 1;
    }

    fn count_living(&mut self, scene: &SceneFile, game: &Game) {
        self.species.iter_mut().for_each(|tally| tally.set(Count::End, 0));
        for creature in living(game) {
            self.count(creature.species(), Count::End);
            let (tally, words) =
                (&mut self.species[creature.species().index()], scene.words().species(creature.species()));
            match words.own_reactions.iter().position(|&own| creature.reaction() == Some(own)) {
                Some(place) => tally.reactions[place].1 += 1,
                None => tally.actions[creature.action().index()] += 1,
            }
            creature.state().into_iter().for_each(|state| tally.states[state.index()] += 1);
        }
        for tally in &mut self.species {
            tally.set(Count::Least, tally.get(Count::Least).min(tally.get(Count::End)));
            tally.set(Count::Most, tally.get(Count::Most).max(tally.get(Count::End)));
        }
    }

    fn count_details(&mut self, game: &Game, roster: &Roster, events: &[Event]) {
        for event in events {
            if let Event::Rotted { item, .. } = event {
                self.rotted[item.index()] += 1;
            } else if let Some(detail) = Detail::of(event)
                && let Some(species) = roster.species(game, event.creature())
            {
                *self.species[species.index()].details.entry(detail).or_default() += 1;
            }
        }
    }

    fn count_events(&mut self, game: &Game, roster: &Roster, events: &[Event]) {
        let mut count =
            |id, count| roster.species(game, id).into_iter().for_each(|species| self.count(species, count));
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
