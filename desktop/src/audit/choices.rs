//! Finds an animal that flips between two reactions, or between two states, and a carrier that repeats itself.

use std::collections::VecDeque;

use tinyfauna_core::math::{Length, Vector};
use tinyfauna_core::world::{Action, Creature, Event, ReactionId, StateId, World};

use super::finding::Fault;
use super::{is_achievement, seconds};

/// It dithers if it takes up one reaction this often in this time, gets nothing done, and stays within this distance.
const STARTS: usize = 7;
const DITHERING: u32 = seconds(20);
const NOWHERE: Length = Length::from_pixels(40);
/// A carrier repeats itself if it finishes this many reactions in this time.
const REPEATS: usize = 30;
const REPEATING: u32 = seconds(10);
/// It flickers if it goes between two states over this often in this time.
const CHANGES: usize = 10;
const FLICKERING: u32 = seconds(60);
/// A change of state this soon after a deed of its own follows from that.
const SEQUEL: u32 = seconds(2);

#[derive(Debug, Default)]
pub(super) struct Choices {
    reaction: Option<ReactionId>,
    starts: VecDeque<Start>,
    state: Option<StateId>,
    changes: VecDeque<(u32, [Option<StateId>; 2])>,
    last_deed: Option<u32>,
    /// The ticks of the reactions that it has lately finished with an item in hand.
    finishes: VecDeque<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Start {
    tick: u32,
    reaction: ReactionId,
    place: Vector,
}

impl Choices {
    pub(super) fn look(&mut self, now: u32, creature: Creature<'_>, reaction: ReactionId) -> Option<Fault> {
        if self.reaction.replace(reaction) == Some(reaction) {
            return None;
        }
        let place = creature.position();
        let is_stale = |start: &Start| now - start.tick > DITHERING || !start.place.is_within(place, NOWHERE);
        let stale = self.starts.iter().rposition(is_stale).map_or(0, |last| last + 1);
        self.starts.drain(..stale);
        self.starts.push_back(Start { tick: now, reaction, place });

        let times =
            |reaction: ReactionId| self.starts.iter().filter(|start| start.reaction == reaction).count();
        if times(reaction) < STARTS {
            return None;
        }
        // Stopping to look is not the other half of a dither if anything else is.
        let weight = |&other: &ReactionId| (times(other) >= STARTS - 1, !is_a_look(other), times(other));
        let others = self.starts.iter().map(|start| start.reaction).filter(|&other| other != reaction);
        let mut reactions = [reaction, others.max_by_key(weight)?];
        reactions.sort_by_key(|reaction| reaction.index());
        Some(Fault::Dithers { reactions })
    }

    pub(super) fn hear(&mut self, world: &World<Vec<u32>>, event: &Event) -> Option<Fault> {
        let now = world.now();
        match *event {
            Event::Became { creature, state, .. } => {
                return self.change(now, world.creature(creature)?, state);
            }
            // One that does something in its spare time, and finishes it, is not dithering.
            Event::Finished { creature, reaction, .. } => {
                self.starts.retain(|start| start.reaction != reaction && start.reaction != Action::Roam);
                self.finishes.retain(|&tick| now - tick < REPEATING);
                self.finishes.extend(world.creature(creature).and_then(Creature::cargo).map(|_| now));
                if self.finishes.len() >= REPEATS {
                    return Some(Fault::Repeats { reaction });
                }
            }
            _ if is_achievement(event) => self.starts.clear(),
            _ => return None,
        }
        self.last_deed =
            (!matches!(event, Event::Bit { .. } | Event::Missed { .. } | Event::Fired { .. })).then_some(now);
        None
    }

    fn change(&mut self, now: u32, creature: Creature<'_>, state: Option<StateId>) -> Option<Fault> {
        let mut states = [std::mem::replace(&mut self.state, state), state];
        if creature.has_chosen_state() {
            self.changes.clear();
        }
        if self.last_deed.is_some_and(|tick| now - tick <= SEQUEL) {
            return None;
        }
        states.sort_by_key(|state| state.map(StateId::index));
        self.changes.retain(|&(tick, _)| now - tick < FLICKERING);
        self.changes.push_back((now, states));
        let times = self.changes.iter().filter(|&&(_, between)| between == states).count();
        (times > CHANGES).then_some(Fault::Flickers { states })
    }
}

fn is_a_look(reaction: ReactionId) -> bool {
    matches!(reaction.action(), Action::Notice | Action::Watch)
}
