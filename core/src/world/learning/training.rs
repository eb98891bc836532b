//! Tricks: what a cue prompts, and what praise and scolding are for.

use super::cues;
use super::lessons::change_habits;
use crate::math::Score;
use crate::mind::{Association, Feedback, Habits, Occasion, PackedHabit, Phase, TRIAL_STEPS};
use crate::world::event::Event;
use crate::world::ids::{CreatureId, CueId, ReactionId};
use crate::world::scene::step::TargetKind;
use crate::world::store::{Attention, Cooldown, CreatureView, Flags, Heard, Pools, Sequence};

/// What a trick scores when a cue has prompted it. That beats all but danger, bait and urgent reactions.
const PROMPTED: Score = Score::percent(90);

fn place_of(creature: &CreatureView<'_>, reaction: ReactionId) -> Option<usize> {
    let tricks = creature.world.tables.tricks(creature.me.species);
    tricks.iter().position(|trick| trick.reaction() == reaction)
}

fn is_present(creature: &CreatureView<'_>, cue: u8) -> bool {
    creature.column::<Association>().get(usize::from(cue)).is_some_and(|cue| cue.is_present())
}

fn is_call(creature: &CreatureView<'_>, cue: u8) -> bool {
    let cues = creature.world.tables.cues(creature.me.species);
    cues.get(usize::from(cue)).is_some_and(|cue| matches!(cue.target.get(), TargetKind::Call(_)))
}

/// The call that it has in mind, if that is one of its cues.
fn call_in_mind(creature: &CreatureView<'_>) -> Occasion {
    cues::of_call(creature, creature.heard()?.get()?.name())
}

/// The cue that goes with a trick that it does of its own accord: a call if there is one, or else the first that is present.
fn occasion(creature: &CreatureView<'_>) -> Occasion {
    let present = (0..creature.column::<Association>().len() as u8).filter(|&cue| is_present(creature, cue));
    call_in_mind(creature).or_else(|| present.min_by_key(|&cue| !is_call(creature, cue)))
}

fn is_in(creature: &CreatureView<'_>, suits: fn(Phase) -> bool) -> bool {
    creature.column::<PackedHabit>().iter().any(|habit| suits(habit.phase()))
}

pub(super) fn hear(pools: &mut Pools<'_>, slot: usize) {
    let creature = &pools.creature(slot);
    let Some(heard) = creature.heard() else { return };
    let (call, is_asked) = (heard.name(), is_from_a_trainer(creature, &heard));
    let learner = pools.tables.learner(creature.me.species);
    let tricks = pools.tables.tricks(creature.me.species);
    let (id, cue) = (creature.me.id(), cues::of_call(creature, call));
    for (calls, feedback) in [(learner.praise, Feedback::Praise), (learner.scolding, Feedback::Scolding)] {
        if calls.unbounded_shr(call.index() as u32) & 1 != 0 {
            take_feedback(pools, slot, feedback);
        }
    }
    let Some(cue) = cue else { return };
    cues::notice(pools, slot, cue);
    if !tricks.is_empty() {
        let doubt = Habits(pools.view().column::<PackedHabit>(slot)).doubt(Some(cue));
        if is_asked || doubt < Score::ONE {
            let trick = prompt(pools, slot, Some(cue), if is_asked { learner.guess } else { Score::ZERO });
            pools.report(Event::Cued { creature: id, cue: CueId::new(cue), trick, doubt });
        }
    }
}

/// It guesses what a game, a player, a friend or one of its own kind wants. Anyone else's call asks nothing of it.
fn is_from_a_trainer(creature: &CreatureView<'_>, heard: &Heard) -> bool {
    let caller = CreatureId::new(heard.caller);
    let is_kin = |slot: usize| {
        creature.world.creatures[slot].is_among(creature.species.herds | 1 << creature.me.species)
    };
    heard.attention.contains(Attention::FROM_GAME)
        || creature.is_friend(caller)
        || creature.world.find(caller).is_some_and(is_kin)
}

/// It learns from each of a game's calls, even from one that it has had no time to think about, and takes in the next at once.
pub(super) fn make_way(pools: &mut Pools<'_>, slot: usize) {
    if pools.cell::<Heard>(slot).is_some_and(|heard| heard.attention.contains(Attention::UNNOTICED)) {
        hear(pools, slot);
    }
    pools.creatures[slot].mind.flags.insert(Flags::DUE);
}

/// Lets something that it senses, or nothing in particular, prompt a trick that it knows. That waits while it is busy with one.
pub(super) fn consider(pools: &mut Pools<'_>, slot: usize, cue: Occasion) {
    let creature = &pools.creature(slot);
    let knows_one = creature.column::<PackedHabit>().iter().any(|habit| habit.get().level(cue) > 0);
    if knows_one && !is_in(creature, |phase| matches!(phase, Phase::Prompted | Phase::Doing { .. })) {
        prompt(pools, slot, cue, Score::ZERO);
    }
}

/// Draws a trick for a cue. That one need not wait for its cooldown.
fn prompt(pools: &mut Pools<'_>, slot: usize, cue: Occasion, guess: Score) -> Option<ReactionId> {
    let learner = pools.tables.learner(pools.creatures[slot].species);
    let tricks = pools.tables.tricks(pools.creatures[slot].species);
    let mut random = pools.creatures[slot].random;
    let chosen = Habits(pools.view().column::<PackedHabit>(slot)).choose(cue, guess, &mut random);
    pools.creatures[slot].random = random;
    change_habits(pools, slot, &mut |mut habits| habits.prompt(chosen, cue, learner.rates));

    let reaction = tricks.get(chosen?)?.reaction();
    let row = pools.creature(slot).reactions().find(|row| row.id() == reaction && row.is_trick());
    if let Some(place) = row.map(|row| usize::from(row.stated().cooldown))
        && let Some(cooldown) = pools.column::<Cooldown>(slot).get_mut(place)
    {
        cooldown.ticks_left = 0;
    }
    pools.creatures[slot].mind.flags.insert(Flags::DUE);
    Some(reaction)
}

pub(super) fn begin(pools: &mut Pools<'_>, slot: usize) {
    let creature = &pools.creature(slot);
    let Some(trick) = creature.reaction().and_then(|reaction| place_of(creature, reaction.id())) else {
        return;
    };
    let (cue, rates) = (occasion(creature), pools.tables.learner(creature.me.species).rates);
    change_habits(pools, slot, &mut |mut habits| habits.begin(trick, cue, rates));
}

/// A call is answered by the trick that it prompted, unless it has been made again meanwhile.
pub(super) fn finish(pools: &mut Pools<'_>, slot: usize) {
    let creature = &pools.creature(slot);
    let mut habits = creature.column::<PackedHabit>().iter();
    let asked = habits
        .find(|habit| habit.phase() == Phase::Doing { is_asked: true })
        .and_then(|habit| habit.get().cue);
    let is_answered = asked.is_some()
        && asked == call_in_mind(creature)
        && !is_in(creature, |phase| phase == Phase::Prompted);
    Habits(pools.column::<PackedHabit>(slot)).finish();
    if is_answered
        && let Some(heard) = pools.cell::<Heard>(slot)
        && !heard.attention.contains(Attention::UNNOTICED)
    {
        heard.ticks_left = 0;
    }
}

/// Credits what it has just done, and gives the latest such trick.
pub(crate) fn take_feedback(pools: &mut Pools<'_>, slot: usize, feedback: Feedback) -> Option<ReactionId> {
    let me = &pools.creatures[slot];
    let (creature, personality) = (me.id(), me.personality);
    let learner = pools.tables.learner(me.species);
    let tricks = pools.tables.tricks(me.species);
    let mut done = None;
    if !tricks.is_empty() {
        change_habits(pools, slot, &mut |mut habits| {
            done = habits.take(feedback, learner.rates, personality)
        });
    }
    let trick = done.and_then(|trick| tricks.get(trick)).map(|trick| trick.reaction());
    if trick.is_some() || feedback != Feedback::Treat {
        pools.report(Event::Trained { creature, feedback, trick });
    }
    trick
}

/// The step with this `number`. A prompt lapses with its cue, and once in a trial's time the cues that last may prompt again.
pub(super) fn step(pools: &mut Pools<'_>, slot: usize, number: u32) {
    let creature = &pools.creature(slot);
    let rates = creature.world.tables.learner(creature.me.species).rates;
    let is_due = number.is_multiple_of(TRIAL_STEPS.into());
    if is_in(creature, |phase| phase != Phase::Idle) {
        let has_lapsed = creature.column::<PackedHabit>().iter().map(|habit| habit.get()).any(|habit| {
            habit.phase == Phase::Prompted && habit.cue.map_or(is_due, |cue| !is_present(creature, cue))
        });
        // A snapshot of an edited scene keeps its habits, but not the reaction that it was in.
        let has_stopped = !creature.cell::<Sequence>().is_some_and(|sequence| sequence.has_begun());
        change_habits(pools, slot, &mut |mut habits| {
            habits.step(rates);
            if has_stopped {
                habits.finish();
            }
            if has_lapsed {
                habits.prompt(None, None, rates);
            }
        });
    }
    let creature = &pools.creature(slot);
    if is_due && call_in_mind(creature).is_none() {
        let links = creature.column::<PackedHabit>().iter().flat_map(|habit| habit.get().links);
        let lasting = links
            .filter(|link| link.cue.is_none_or(|cue| is_present(creature, cue) && !is_call(creature, cue)));
        if let Some(link) = lasting.max_by_key(|link| link.level) {
            consider(pools, slot, link.cue);
        }
    }
}

pub(super) fn least_score(creature: &CreatureView<'_>, reaction: ReactionId) -> Score {
    let habit = place_of(creature, reaction).and_then(|trick| creature.column::<PackedHabit>().get(trick));
    match habit.map(|habit| habit.phase()) {
        Some(Phase::Prompted | Phase::Doing { is_asked: true }) => PROMPTED,
        _ => Score::ZERO,
    }
}

/// It has none once it has begun to answer.
pub(super) fn doubt(creature: &CreatureView<'_>) -> Score {
    let cue =
        call_in_mind(creature).filter(|_| !is_in(creature, |phase| phase == Phase::Doing { is_asked: true }));
    cue.map_or(Score::ZERO, |cue| Habits(creature.column::<PackedHabit>()).doubt(Some(cue)))
}

pub(super) fn inclination(creature: &CreatureView<'_>, trick: usize) -> Score {
    Habits(creature.column::<PackedHabit>()).inclination(trick, &|cue| is_present(creature, cue))
}
