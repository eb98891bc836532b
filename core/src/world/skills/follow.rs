//! `follow TARGET [SECONDS]`: keeps close to someone for a while, running if it falls behind.
//!
//! Several who follow one do not make a heap. A herd fans out round a stranger, and others stop behind each other.

use super::state::{parts, variant};
use super::{Answer, Context, Deadline, Pack, Skill, Status, Words};
use crate::math::{Angle, Score, Ticks, Vector};
use crate::motion::Going;
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::input::Gait;
use crate::world::scene::step::TargetKind;
use crate::world::sense::{Clue, glimpse, is_behind_another};
use crate::world::store::{CreatureData, CreatureView, Target};

/// A herd's stations lie as a sunflower's seeds do: each is this far round from the last,
const GOLDEN_ANGLE: u16 = 25_033;
/// and these hundredths of three times `herd.spacing` from the middle. That leaves about one spacing between any two.
const STATIONS: [u8; 16] = [30, 35, 40, 45, 49, 53, 56, 60, 63, 66, 69, 72, 75, 77, 80, 82];

pub(super) struct Follow;

#[derive(Clone, Copy)]
pub(super) struct Following {
    end: Deadline,
    /// It makes for its own station, this many quarters of a turn round its target.
    station: Option<u8>,
}

impl Pack for Following {
    fn pack(&self) -> Words {
        variant(self.station.map_or(0, |quarters| quarters + 1), self.end.0)
    }

    fn unpack(words: Words) -> Self {
        let (station, end) = parts(words);
        Self { end: Deadline(end), station: station.checked_sub(1) }
    }
}

impl Skill for Follow {
    type State = Following;

    fn start(context: &mut Context<'_>) -> Following {
        Following { end: context.after_its_time(), station: None }
    }

    fn plan(following: &mut Following, context: &mut Context<'_>) -> Status {
        following.station = free_station(context);
        match following.station.zip(context.target()) {
            Some((quarters, target)) => context.head_for(station(context.creature, target.at, quarters)),
            None => return plan_to_close_up(context),
        }
        Status::Running
    }

    fn run(following: &mut Following, context: &mut Context<'_>) -> Answer {
        keep_up(&mut following.end, following.station, context)
    }
}

/// Heads for the target itself, unless it must wait its turn. Then it has no destination.
fn plan_to_close_up(context: &mut Context<'_>) -> Status {
    if context.target().is_some_and(|target| waits_its_turn(context.creature, target)) {
        context.drop_destination();
        return Status::Running;
    }
    context.head_for_target()
}

/// Goes after the target, or a station that is some `quarters` round it, until the `end`.
#[inline(never)]
fn keep_up(end: &mut Deadline, quarters: Option<u8>, context: &mut Context<'_>) -> Answer {
    let (creature, species) = (context.creature, context.creature.species);
    let Some(target) = context.target() else { return Answer::failed(Failure::Gone) };
    let sighting = glimpse(creature, target);
    if let Some((place, _)) = sighting {
        context.find_out(Clue::Glimpse(place));
    }
    let (place, spacing) = (sighting.map_or(target.at, |(place, _)| place), species.herd_spacing());
    if context.destination().is_none() {
        return context.until(*end, context.face(place));
    }
    let (goal, reach) = match quarters {
        Some(quarters) => (station(creature, place, quarters), species.radius()),
        None => (place, if target.is_sensed { spacing } else { species.radius() }),
    };
    let close = spacing + if quarters.is_some() { reach } else { spacing };
    let is_within = |distance| creature.me.position.is_within(goal, distance);
    let speed = match is_within(close + spacing) {
        false => context.pace(Gait::Sprint),
        true if is_within(close) => sighting
            .map_or(species.walk(), |(_, moving)| moving.speed().clamp(species.walk(), context.trot())),
        true => context.trot(),
    };
    let answer = match context.go_to(goal, speed, reach) {
        Going::NoWay => return Answer::failed(Failure::NoWay),
        Going::Arrived if is_lost(target) => return Answer::failed(Failure::Lost),
        Going::Arrived | Going::Waiting => context.face(place),
        Going::On(course) => {
            // It does not give up on one that it has lost sight of until it has been to look.
            if !target.is_sensed {
                *end = context.after(Ticks::new(context.time_left(*end).get() + 1));
            }
            // With some way to go, it only glances at its target in every other tick.
            Answer::on(course)
                .holding((target.is_sensed && course.distance() > reach + species.run() * 4).into())
        }
    };
    context.until(*end, answer)
}

/// Whether a target is someone whom it does not sense. One that is only a place cannot be lost.
const fn is_lost(target: Target) -> bool {
    target.who.is_some() && !target.is_sensed
}

/// Its own place among those of its herd who are round someone.
fn station(creature: &CreatureView<'_>, middle: Vector, quarters: u8) -> Vector {
    let (number, spacing) = (creature.slot % STATIONS.len(), creature.species.herd_spacing());
    let distance = (spacing + spacing + spacing) * Score::percent(STATIONS[number]);
    let bearing = GOLDEN_ANGLE.wrapping_mul(number as u16).wrapping_add(u16::from(quarters % 4) << 14);
    middle + Vector::polar(Angle::from_bits(bearing), distance)
}

/// How far round its station must be for no wall to be in the way. Only a herd that follows one who is no kin has them.
#[inline(never)]
fn free_station(context: &Context<'_>) -> Option<u8> {
    let creature = context.creature;
    let fans_out = creature.me.is_among(creature.species.herds)
        && matches!(context.step.target(), TargetKind::Species(_) | TargetKind::Call(_));
    let target = fans_out.then(|| context.target()).flatten().filter(|&target| !is_lost(target))?;
    let (walls, toward_it) =
        (creature.walls(), (creature.me.position - target.at).limited(creature.species.herd_spacing()));
    // The one that it follows may stand where it could not.
    let middle = if walls.fits(target.at) { target.at } else { target.at + toward_it };
    [0, 2, 1, 3].into_iter().find(|&quarters| {
        let station = station(creature, target.at, quarters);
        walls.fits(station) && walls.can_walk(station, middle)
    })
}

/// Whether another follower has stopped just in front of it.
pub(super) fn waits_its_turn(creature: &CreatureView<'_>, target: Target) -> bool {
    let spacing = creature.species.herd_spacing();
    let has_stopped = |other: &CreatureData| {
        other.mind.speed == 0 && other.is(Action::Own) && Some(other.id()) != target.who
    };
    creature.me.position.is_within(target.at, spacing + spacing + spacing)
        && is_behind_another(creature, target.at, &has_stopped)
}
