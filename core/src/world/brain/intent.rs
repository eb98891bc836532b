//! Taking up a reaction, and going from one of its steps to the next.

use super::choose::Bid;
use super::facts::has_lost_target;
use crate::math::Score;
use crate::world::event::Failure;
use crate::world::scene::rule::Tags;
use crate::world::scene::step::TargetKind;
use crate::world::sense::Percepts;
use crate::world::skills::Status;
use crate::world::store::{
    Attitude, Chosen, CreatureData, Destination, HeldCourse, Pools, Setback, SpeciesData, Stage, StepState,
};

/// Takes up the winner or goes on with it. It says whether the creature is on a new step, or else how its step has
/// ended.
pub(super) fn take_up(
    pools: &mut Pools<'_>,
    slot: usize,
    species: &SpeciesData,
    winner: Bid,
    percepts: &Percepts,
) -> Result<bool, Status> {
    let reaction = pools.tables.reaction(species, winner.row()).ok_or(Status::Failed(Failure::NoTarget))?;
    let (id, tags, has_stated_steps) = (reaction.id(), reaction.tags(), reaction.has_stated_steps());
    let (chosen, sequences) = (pools.creatures[slot].mind.intent.reaction, pools.engine().sequences(species));
    let is_same = chosen.row() == winner.row();
    let is_new = !is_same || chosen.is(Stage::Over);
    if is_new && let Some(sequences) = sequences {
        (sequences.interrupt)(pools, slot, Some(id));
    }

    let me = &mut pools.creatures[slot];
    if !is_same || is_new && !tags.contains(Tags::REPEATS) {
        me.mind.intent.score = winner.kept_score();
    }
    if tags.contains(Tags::RETREATS) {
        let was_hurt =
            me.mind.focus.is(Attitude::WRONGED) || me.mind.intent.setback() == Some(Setback::Wounded);
        me.mind.intent.suffer(if was_hurt { Setback::Wounded } else { Setback::Scared });
    }
    if tags.contains(Tags::GIVES_UP) && has_lost_target(&me.mind.focus) {
        me.mind.focus.forget();
    }
    let is_next_step = is_new || chosen.is(Stage::BetweenSteps);
    if is_next_step {
        let progress = &mut me.mind.progress;
        progress.step = StepState::numbered(if is_new { 0 } else { progress.step.number() });
        progress.destination = Destination::along(me.heading);
        progress.course = HeldCourse::NONE;
        me.mind.intent.reaction = Chosen::new(winner.row(), Stage::InStep);
    }
    match sequences
        .filter(|_| has_stated_steps)
        .map(|sequences| (sequences.go_on)(pools, slot, is_next_step, percepts))
    {
        None | Some(Status::Running) => Ok(is_next_step),
        Some(ended) => Err(ended),
    }
}

/// Acts on a step's answer. One that has ended makes the creature think again.
#[inline]
pub(crate) fn conclude(pools: &mut Pools<'_>, slot: usize, status: Status) {
    match status {
        Status::Running => {}
        Status::Done => end_step(pools, slot, Ok(())),
        Status::Failed(why) => end_step(pools, slot, Err(why)),
    }
}

#[inline(never)]
fn end_step(pools: &mut Pools<'_>, slot: usize, ending: Result<(), Failure>) {
    let (creature, species) = (pools.creature(slot), pools.species_of(slot));
    let target = creature.step().map_or(TargetKind::None, |step| step.target());
    let has_stated_steps = creature.reaction().is_some_and(|reaction| reaction.has_stated_steps());
    if let Some(sequences) = pools.engine().sequences(species).filter(|_| has_stated_steps)
        && (sequences.end_step)(pools, slot, ending)
    {
        return;
    }

    let me = &mut pools.creatures[slot];
    me.mind.break_off();
    if let Err(why) = ending {
        take_failure(me, species, why, target.is_focus());
    }
    if target.is_of_an_order()
        && let Some(orders) = pools.engine().orders(species)
    {
        (orders.conclude)(pools, slot, ending);
    }
}

/// What a creature makes of a step that has failed, which may have been about whom it heeds.
fn take_failure(me: &mut CreatureData, species: &SpeciesData, why: Failure, is_about_focus: bool) {
    let focus = &mut me.mind.focus;
    match why {
        Failure::NoWay => {
            me.mind.intent.suffer(Setback::NoWay);
            if is_about_focus && focus.is(Attitude::WRONGED | Attitude::THREAT) {
                // What it cannot get at, it gets away from.
                focus.attitude = (focus.attitude - Attitude::FOE - Attitude::LOST) | Attitude::THREAT;
                me.stimuli.frighten(if focus.is(Attitude::WRONGED) { Score::ONE } else { Score::ZERO });
            } else if is_about_focus {
                focus.forget();
            }
        }
        Failure::Lost if is_about_focus => {
            focus.attitude.insert(Attitude::LOST);
            focus.memory = species.memory_span();
        }
        _ => {}
    }
}

/// A slow tick off its setback, its cooldowns and its state.
#[inline]
pub(crate) fn pass_time(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData) {
    pools.creatures[slot].mind.intent.pass_time();
    if let Some(sequences) = pools.engine().sequences(species) {
        (sequences.pass_time)(pools, slot);
    }
    if let Some(states) = pools.engine().states(species) {
        (states.pass_time)(pools, slot);
    }
}
