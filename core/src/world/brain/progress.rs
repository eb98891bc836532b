//! A law: every step watches its own progress. One that gains nothing, or is being hurt for it, moves on or ends.

use crate::math::{Length, TICKS_PER_SECOND};
use crate::motion::Way;
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::scene::step::Step;
use crate::world::skills::{SkillId, Status};
use crate::world::store::{CreatureView, Sequence, Target};

const SECOND: u32 = TICKS_PER_SECOND as u32;
/// How long it goes on with no gain: towards a target, away from one, and away from one that it means to fight.
const CLOSING_IN: u32 = 10 * SECOND;
const GETTING_AWAY: u32 = 6 * SECOND;
const BACKING_OFF: u32 = 2 * SECOND;
/// A pause of up to this long before a fight is a part of that fight.
const WIND_UP: u16 = 2 * TICKS_PER_SECOND;

fn gap(creature: &CreatureView<'_>, target: Option<Target>) -> u32 {
    let distance = target.map_or(Length::ZERO, |target| creature.me.position.distance(target.at));
    (distance.pixels().unsigned_abs() / Sequence::GAP_UNIT).min(Sequence::WIDEST_GAP)
}

pub(super) fn start(creature: &CreatureView<'_>, target: Option<Target>, sequence: &mut Sequence) {
    sequence.note_gain(creature.world.clock.now, gap(creature, target));
}

/// How the first of some steps is getting on.
#[inline]
pub(super) fn take_stock(
    creature: &CreatureView<'_>,
    steps: &[Step],
    target: Option<Target>,
    sequence: &mut Sequence,
) -> Status {
    use SkillId::{Attack, Avoid, Flee, Go, Hide, Run, Sneak, Stalk, Strike, Take};

    let [step, later @ ..] = steps else { return Status::Running };
    if sequence.is_hurt() {
        sequence.set_hurt(false);
        if let Some(status) = answer_wound(creature, step, later) {
            return status;
        }
    }
    let is_closing_in = match step.skill() {
        Some(Go | Run | Sneak | Take | Stalk | Hide | Attack | Strike) => true,
        // With nothing else to do, it runs on.
        Some(Flee | Avoid) if !later.is_empty() => false,
        _ => return Status::Running,
    };
    let (me, now, gap) = (creature.me, creature.world.clock.now, gap(creature, target));
    let is_going_round =
        || gap == Sequence::WIDEST_GAP || creature.cell::<Way>().is_some_and(|way| !way.is_straight());
    let has_gained = match is_closing_in {
        true => {
            gap < sequence.best_gap()
                || me.mind.reload > 0
                || me.mind.is_busy()
                || me.is(Action::LookAround)
                || me.mind.speed > 0 && is_going_round()
        }
        false => gap > sequence.best_gap(),
    };
    if has_gained {
        sequence.note_gain(now, gap);
        return Status::Running;
    }
    let (idle, fights_later) = (sequence.ticks_since_gain(now), later.iter().any(Step::fights));
    match is_closing_in {
        true if idle < CLOSING_IN => Status::Running,
        true if !fights_later || step.attacks() => Status::Failed(Failure::Stalled),
        false if idle < if fights_later { BACKING_OFF } else { GETTING_AWAY } => Status::Running,
        _ => Status::Done,
    }
}

/// What a wound does to a step. One that leads up to a fight gives way to that, and any other ends if it stands.
#[inline(never)]
fn answer_wound(creature: &CreatureView<'_>, step: &Step, later: &[Step]) -> Option<Status> {
    use SkillId::{
        Attack, Avoid, Escape, Face, Flee, Fly, Game, Go, KeepAway, Obey, Run, Strike, Take, Wait,
    };

    let (is_moving, fights_later) = (creature.me.mind.speed > 0, later.iter().any(Step::fights));
    match step.skill()? {
        Attack | Strike | Fly | Escape | KeepAway | Obey | Game => None,
        Go | Run | Take if is_moving => None,
        Wait | Face if fights_later && step.amount <= WIND_UP => None,
        _ if fights_later => Some(Status::Done),
        Flee | Avoid => None,
        _ => (!is_moving).then_some(Status::Failed(Failure::Hurt)),
    }
}
