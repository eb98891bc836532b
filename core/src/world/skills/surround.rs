//! `surround TARGET [PIXELS]`: closes to that distance, and then moves away from its allies round the ring.
//!
//! These are the two rules of Muro and others, "Wolf-pack (Canis lupus) hunting strategies emerge from simple
//! rules in computational simulations" (2011).

use heapless::Vec;

use super::{Answer, Context, Deadline, Skill, Status};
use crate::math::{Angle, Length, Score, Ticks, Vector};
use crate::motion::Going;
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::sense::each_ally;
use crate::world::store::Target;

/// It waits no longer than this for the ring to close.
const PATIENCE: Ticks = Ticks::seconds(20);
/// The most allies that it spaces itself from.
const PACK: usize = 7;
/// How far round the ring it aims at a time, so that it does not cut across.
const ARC: Angle = Angle::from_degrees(25);
/// A ring is closed when no gap is this much wider than an even one.
const SLACK: Angle = Angle::from_degrees(25);
/// How far off the ring still counts as on it.
const MARGIN: Length = Length::from_pixels(14);

pub(super) struct Surround;

fn radius(context: &Context<'_>) -> Length {
    context.distance_or(context.creature.species.yellow())
}

impl Skill for Surround {
    type State = Deadline;

    fn start(context: &mut Context<'_>) -> Deadline {
        context.after(PATIENCE)
    }

    fn plan(_: &mut Deadline, context: &mut Context<'_>) -> Status {
        let (creature, radius) = (context.creature, radius(context));
        let Some(Target { who, at: prey, is_sensed }) = context.target() else {
            return Status::Failed(Failure::Gone);
        };
        if !is_sensed {
            context.head_for(prey);
            return Status::Running;
        }

        // How far clockwise from it each ally that has the same quarry is.
        let own = (creature.me.position - prey).angle();
        let mut bearings = Vec::<u16, PACK>::new();
        let (mut is_sprung, mut are_in_place) =
            (false, creature.me.position.is_within(prey, radius + MARGIN));
        let range = creature.species.green().max(radius + radius + MARGIN);
        each_ally(
            creature,
            creature.species.herds | 1 << creature.me.species,
            range,
            PACK as u32,
            &mut |slot| {
                let ally = creature.world.creature(slot);
                if ally.target().is_some_and(|theirs| theirs.who == who) {
                    is_sprung |= ally.me.is(Action::Attack);
                    are_in_place &= ally.me.position.is_within(prey, radius + MARGIN);
                    let turn = ((ally.me.position - prey).angle() - own).to_bits();
                    // Two on one bearing part by who is the elder.
                    let turn = if turn == 0 && ally.me.id > creature.me.id { u16::MAX } else { turn };
                    let place = bearings.iter().position(|&other| other > turn).unwrap_or(bearings.len());
                    bearings.insert(place, turn).ok();
                }
            },
        );
        let (ahead, behind) = match (bearings.first(), bearings.last()) {
            (Some(&first), Some(&last)) => (u32::from(first), 65536 - u32::from(last)),
            _ => (65536, 65536),
        };
        let widest =
            bearings.windows(2).map(|pair| u32::from(pair[1] - pair[0])).fold(ahead.max(behind), u32::max);
        let is_closed = widest <= 65536 / (bearings.len() as u32 + 1) + u32::from(SLACK.to_bits());
        if is_sprung
            || is_closed && are_in_place
            || creature.me.position.is_within(prey, radius * Score::HALF)
        {
            return Status::Done;
        }
        let arc = i32::from(ARC.to_bits());
        let shift = ((ahead as i32 - behind as i32) / 2).clamp(-arc, arc);
        let place = prey + Vector::polar(own + Angle::from_bits(shift as u16), radius);
        if creature.walls().fits(place) {
            context.head_for(place);
        } else if creature.me.position.is_within(prey, radius + MARGIN) {
            context.drop_destination();
        } else {
            context.head_for(prey);
        }
        Status::Running
    }

    fn run(end: &mut Deadline, context: &mut Context<'_>) -> Answer {
        let Some(target) = context.target() else { return Answer::failed(Failure::Gone) };
        let goal = context.destination().unwrap_or(context.creature.me.position);
        let answer = match context.go_to(goal, context.trot(), Length::from_pixels(2)) {
            Going::NoWay => Answer::failed(Failure::NoWay),
            Going::Arrived if !target.is_sensed => Answer::failed(Failure::Lost),
            Going::Arrived | Going::Waiting => context.face(target.at),
            Going::On(course) => Answer::on(course),
        };
        context.until(*end, answer)
    }
}
