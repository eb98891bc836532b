//! How a companion moves: it keeps up with its leader, gets out of their way, and waits where it cannot follow.

use super::follow::waits_its_turn;
use super::{Answer, Context, Motion, Status};
use crate::math::{Angle, Length, Score, Vector};
use crate::motion::{Course, Going};
use crate::world::event::Failure;
use crate::world::input::Gait;
use crate::world::sense::waiting_place;
use crate::world::store::{CreatureData, CreatureView, Target};

/// The air that it leaves between its body and its leader's.
const CLEARANCE: Length = Length::from_pixels(4);
/// It is in its leader's way if they would run into it within this many ticks.
const FORESIGHT: i32 = 16;
/// While it waits, it works out where to once in this many ticks.
const RETHINK: u32 = 32;
/// This near that place, it is there.
const THERE: Length = Length::from_pixels(4);

/// Whether it has just found no way to its leader.
pub(super) fn is_shut_out(creature: &CreatureView<'_>) -> bool {
    creature.me.is_walled_in()
        && creature.leader().is_some_and(|leader| !creature.can_walk_to(leader.position))
}

pub(super) fn plan(context: &mut Context<'_>) -> Status {
    let Some(leader) = context.creature.leader() else { return Status::Failed(Failure::Gone) };
    if waits_its_turn(context.creature, Target::sighting(leader)) {
        context.drop_destination();
    } else {
        context.head_for(leader.position);
    }
    Status::Running
}

pub(super) fn run(context: &mut Context<'_>) -> Answer {
    let Some(leader) = context.creature.leader() else { return Answer::failed(Failure::Gone) };
    if let Some(answer) = give_way(context, leader) {
        return answer;
    }
    if context.destination().is_none() {
        return context.face(leader.position);
    }
    let speed = pace(context, leader);
    match context.go_to(leader.position, speed, spacing(context.creature, leader)) {
        Going::On(course) => Answer::on(course),
        Going::Arrived | Going::Waiting => context.face(leader.position),
        Going::NoWay => Answer::failed(Failure::NoWay),
    }
}

/// The distance between their middles at which they do not touch.
fn clearance(creature: &CreatureView<'_>, leader: &CreatureData) -> Length {
    creature.species.radius()
        + creature.world.tables.species[usize::from(leader.species)].radius()
        + CLEARANCE
}

fn spacing(creature: &CreatureView<'_>, leader: &CreatureData) -> Length {
    creature.species.herd_spacing().max(clearance(creature, leader))
}

/// It goes at its leader's speed when it is close, and once it has had to run it does so until it has caught up. However
/// tired it is, it can trot.
fn pace(context: &mut Context<'_>, leader: &CreatureData) -> Length {
    let (me, species, spacing) =
        (context.creature.me, context.creature.species, spacing(context.creature, leader));
    let far = match me.mind.look.gait() {
        Gait::Sprint => spacing + spacing * Score::percent(25),
        _ if context.is_straight() => spacing * 3,
        _ => spacing * 2,
    };
    if !me.position.is_within(leader.position, far) {
        context.pace(Gait::Sprint).max(species.trot())
    } else if me.position.is_within(leader.position, spacing + spacing * Score::HALF) && context.is_straight()
    {
        leader.speed().clamp(species.walk(), species.trot())
    } else {
        species.trot()
    }
}

/// If its leader is coming its way, it steps aside and lets them by. With no room for that, it keeps ahead of them.
fn give_way(context: &mut Context<'_>, leader: &CreatureData) -> Option<Answer> {
    let (creature, me) = (context.creature, context.creature.me);
    let (way, clear) = (leader.mind.last_step().angle(), clearance(creature, leader));
    let Vector { x: ahead, y: aside } = (me.position - leader.position).rotated(-way);
    let is_ahead =
        leader.mind.speed > 0 && ahead > Length::ZERO && ahead < clear + leader.speed() * FORESIGHT;
    if !is_ahead || aside.abs() >= clear + CLEARANCE || !creature.can_walk_to(leader.position) {
        return None;
    }
    if aside.abs() >= clear {
        return Some(context.face(leader.position));
    }
    let side = if aside < Length::ZERO { -Angle::QUARTER } else { Angle::QUARTER };
    let ways = [(way + side, clear - aside.abs()), (way - side, clear + aside.abs()), (way, CLEARANCE)];
    let has_room = |&(direction, distance): &(Angle, Length)| {
        let place = me.position + Vector::polar(direction, distance);
        creature.walls().fits(place) && creature.can_walk_to(place)
    };
    let (direction, _) = ways.into_iter().find(has_room)?;
    let quick = creature.species.trot().max(leader.speed().min(creature.species.run()));
    let speed = if direction == way { leader.speed().min(quick) } else { quick };
    let heading = me.heading.turned_towards(direction, creature.species.turn());
    Some(Answer::moving(Motion::stride(Course::new(direction, speed), heading)))
}

/// Plans to wait, which is done when it is worth looking for a way again.
pub(super) fn plan_to_wait(context: &mut Context<'_>) -> Status {
    let creature = context.creature;
    let Some(leader) = creature.leader().filter(|_| is_shut_out(creature)) else { return Status::Done };
    if context.is_new || creature.phase().is_multiple_of(RETHINK) {
        let place = waiting_place(creature, leader.position);
        // One that is on its way to a door goes right up to it.
        if !place.is_within(creature.me.position, THERE) {
            context.head_for(place);
        }
    }
    Status::Running
}

pub(super) fn wait(context: &mut Context<'_>) -> Answer {
    let Some(leader) = context.creature.leader() else { return Answer::DONE };
    let answer = context.travel(context.creature.species.trot(), THERE);
    if answer.status == Status::Running {
        return answer;
    }
    context.drop_destination();
    context.face(leader.position)
}
