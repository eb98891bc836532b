//! Finds an animal that fails at the same thing again and again.

use tinyfauna_core::math::{Length, Vector};
use tinyfauna_core::world::{Event, Failure, ReactionId};

use super::finding::Fault;
use super::{is_achievement, seconds};

/// This many failures count, each within this time of the last, with no success between them.
const TIMES: u8 = 5;
const GAP: u32 = seconds(40);
/// A hunt may well fail many times. It is only the same failure if it is in the same place.
const SAME_PLACE: Length = Length::from_pixels(48);
/// A reaction that is broken off this soon after a wound has failed because of that.
const FLINCH: u32 = seconds(1);

#[derive(Debug, Default)]
pub(super) struct Failures(Vec<Streak>);

#[derive(Debug)]
struct Streak {
    reaction: ReactionId,
    step: u8,
    why: Failure,
    place: Vector,
    last: u32,
    times: u8,
}

/// Whether a failure is the same wherever it happens.
const fn is_lasting(why: Failure) -> bool {
    matches!(why, Failure::NoTarget | Failure::NoWay | Failure::Cargo | Failure::Refused)
}

impl Failures {
    pub(super) fn hear(
        &mut self,
        now: u32,
        place: Vector,
        last_wound: Option<u32>,
        event: &Event,
    ) -> Option<Fault> {
        match *event {
            Event::Failed { reaction, step, why, .. } => return self.fail(now, place, reaction, step, why),
            Event::Interrupted { reaction, step, .. }
                if last_wound.is_some_and(|tick| now - tick <= FLINCH) =>
            {
                return self.fail(now, place, reaction, step, Failure::Hurt);
            }
            Event::Finished { reaction, .. } => self.0.retain(|streak| streak.reaction != reaction),
            _ if is_achievement(event) => self.0.retain(|streak| is_lasting(streak.why)),
            _ => {}
        }
        None
    }

    fn fail(
        &mut self,
        now: u32,
        place: Vector,
        reaction: ReactionId,
        step: u8,
        why: Failure,
    ) -> Option<Fault> {
        self.0.retain(|streak| {
            now - streak.last <= GAP && (is_lasting(streak.why) || streak.place.is_within(place, SAME_PLACE))
        });
        let is_same =
            |streak: &&mut Streak| (streak.reaction, streak.step, streak.why) == (reaction, step, why);
        let Some(streak) = self.0.iter_mut().find(is_same) else {
            self.0.push(Streak { reaction, step, why, place, last: now, times: 1 });
            return None;
        };
        streak.last = now;
        streak.times = streak.times.saturating_add(1);
        (streak.times >= TIMES).then_some(Fault::Fails { reaction, step, why })
    }
}
