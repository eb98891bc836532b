//! Which of its species' states a creature is in.

use super::factors::{EACH, Inputs, age};
use crate::math::{Score, TICKS_PER_SECOND};
use crate::mind::PackedEncounter;
use crate::world::event::Event;
use crate::world::ids::StateId;
use crate::world::scene::FactorId;
use crate::world::sense::Percepts;
use crate::world::store::{
    Attitude, CreatureView, Driver, Flags, Focus, Pools, SLOW_TICK, StateData, StateRule, Threshold,
};

/// A factor must come this far back over a threshold for a state to end.
const MARGIN: u32 = Score::percent(5).bits();
/// After a change, no count that falls makes another for this many ticks. For the first second of those, nothing does.
const SETTLING: u16 = 12 * TICKS_PER_SECOND;

pub(crate) struct States {
    /// Puts a creature in the first state that it has taken on or whose conditions hold. One that has just come into
    /// the world has no percepts.
    pub(crate) settle: fn(&mut Pools<'_>, usize, Option<&Percepts>),
    pub(super) pass_time: fn(&mut Pools<'_>, usize),
}

impl States {
    pub(crate) const SYSTEM: Self = Self { settle, pass_time };
}

fn settle(pools: &mut Pools<'_>, slot: usize, percepts: Option<&Percepts>) {
    let creature = &pools.creature(slot);
    let Some(now) = creature.cell::<StateData>().filter(|now| now.settling <= SETTLING - TICKS_PER_SECOND)
    else {
        return;
    };
    let state = fitting_state(&Inputs { creature, percepts, target: None }, now);
    if state != now.state() && has_room_for(creature, state) {
        change(pools, slot, StateData { state: state.into(), settling: SETTLING, ..now });
    }
}

/// Whether there is room nearby for its body in a state. One that the game drives needs none.
#[inline(never)]
fn has_room_for(creature: &CreatureView<'_>, state: Option<StateId>) -> bool {
    let (me, tables) = (creature.me, creature.world.tables);
    let species = &tables.species[tables.place_of(me.species, state)];
    me.driver() == Driver::Game || CreatureView { species, ..*creature }.walls().nudge(me.position).is_some()
}

#[inline(never)]
fn change(pools: &mut Pools<'_>, slot: usize, state: StateData) {
    let (tables, before) = (pools.tables, pools.creature(slot));
    let was = relations(&before);
    let chosen = before.me.mind.intent.reaction;
    let doing = tables.reaction(pools.species_of(slot), chosen.row());

    // It goes on with its reaction if that has the same steps in the new state.
    let species = &tables.species[tables.place_of(before.me.species, state.state())];
    let mut rows = (0..).map_while(|row| Some((row, tables.reaction(species, row)?)));
    let same = rows.find(|(_, row)| doing.is_some_and(|doing| row.id() == doing.id()));
    let goes_on = same.zip(doing).is_some_and(|((_, row), doing)| row.steps() == doing.steps());
    let row = same.map_or(species.idle_row.into(), |(row, _)| row);
    if !goes_on && let Some(sequences) = pools.engine().sequences(species) {
        (sequences.interrupt)(pools, slot, None);
    }
    pools.set_state(slot, state);
    let after = pools.creature(slot);
    let (position, now) = (after.walls().nudge(after.me.position), relations(&after));

    let me = &mut pools.creatures[slot];
    me.position = position.unwrap_or(me.position);
    me.mind.intent.reaction = chosen.in_row(row);
    me.mind.progress.course.cancel();
    if let Some(relations) = now.filter(|_| now != was) {
        change_sides(&mut me.mind.focus, relations);
        me.mind.flags.insert(Flags::DUE);
    }
    if !goes_on {
        me.mind.break_off();
    }
    let creature = me.id();
    pools.report(Event::Became { creature, state: state.state() });
}

/// A law: a state's relations hold against anyone. It lets go of whom it heeds, unless that one has hurt it and it now
/// fears or hunts them.
fn change_sides(focus: &mut Focus, [fears, hunts]: [bool; 2]) {
    if !focus.is(Attitude::WRONGED) || !(fears || hunts) {
        return focus.forget();
    }
    if !(hunts && focus.is_attacking()) {
        focus.encounter = PackedEncounter::default();
    }
    focus.attitude.set(Attitude::THREAT, fears);
    focus.attitude.set(Attitude::FOE, hunts);
}

/// Whether it fears whom it heeds, and whether it hunts them.
fn relations(creature: &CreatureView<'_>) -> Option<[bool; 2]> {
    let (focus, species) = (&creature.me.mind.focus, creature.species);
    let slot = creature.world.find(focus.target.get()?)?;
    Some(
        [species.fears, species.attacks | species.eats]
            .map(|set| creature.world.creatures[slot].is_among(set)),
    )
}

/// The state that it should be in.
fn fitting_state(inputs: &Inputs<'_>, now: StateData) -> Option<StateId> {
    let tables = inputs.creature.world.tables;
    let fits = |&(state, rule): &(u8, &StateRule)| {
        let holds = |condition| holds(inputs, condition, now.state.get() == Some(state), now.settling > 0);
        now.chosen.get() == Some(state)
            || !rule.conditions.is_empty() && tables.region.pool()[rule.conditions.range()].iter().all(holds)
    };
    (0..).zip(tables.states(inputs.creature.me.species)).find(fits).map(|(state, _)| StateId::new(state))
}

/// A law: a choice sticks, by a margin that suits its factor's own steps. For a count that is one whole step, unless the
/// condition is that there are none.
#[inline]
fn holds(inputs: &Inputs<'_>, condition: &Threshold, is_in_force: bool, is_settling: bool) -> bool {
    let (factor, has_ceiling) = (condition.factor as usize, condition.most != u32::MAX);
    if factor == FactorId::Age.index() {
        return (condition.least..=condition.most).contains(&age(inputs.creature));
    }
    let is_a_count = factor == FactorId::Allies.index() || factor == FactorId::Threats.index();
    if is_a_count && is_settling && is_in_force != has_ceiling {
        return is_in_force;
    }
    let margin = match is_in_force {
        true if is_a_count && condition.most >= EACH => EACH,
        true => MARGIN,
        false => 0,
    };
    // A factor at an end of its range has always come far enough back.
    let least = condition.least.saturating_sub(margin).max(condition.least.min(1));
    let most = condition.most.saturating_add(margin).min(condition.most.max(Score::ONE.bits() - 1));
    (least..=most).contains(&inputs.read(factor).0.bits())
}

fn pass_time(pools: &mut Pools<'_>, slot: usize) {
    let Some(now) = pools.cell::<StateData>(slot) else { return };
    now.settling = now.settling.saturating_sub(SLOW_TICK);
    let is_over = (1..=SLOW_TICK).contains(&now.chosen_left);
    now.chosen_left = now.chosen_left.saturating_sub(SLOW_TICK);
    if is_over {
        now.chosen = None.into();
        pools.creatures[slot].mind.stir();
    }
}
