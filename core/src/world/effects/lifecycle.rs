//! Births and deaths.

use bytemuck::Zeroable;

use crate::math::{Angle, Random, Score, Ticks, Vector, below};
use crate::mind::{Stimuli, Stimulus, Temperament};
use crate::world::action::Action;
use crate::world::engine::SystemId;
use crate::world::event::{Cause, Ending, Event};
use crate::world::ids::{CreatureId, SpeciesId, StateId};
use crate::world::refused::Refused;
use crate::world::scene::units::Roam;
use crate::world::store::{
    Chosen, CreatureData, Flags, Mind, Pools, SLOW_TICK, SpeciesData, Spot, Stage, StateData, StatusFlags,
    Tag, Who,
};

/// The random stream of the next creature of a species to be spawned.
pub(crate) fn next_stream(pools: &mut Pools<'_>, species: usize) -> Random {
    let tally = pools.tally(species);
    tally.random.stream(tally.spawned)
}

/// Adds a grown creature, of an age that staggers its generation, and gives its slot.
pub(crate) fn spawn(
    pools: &mut Pools<'_>,
    species: usize,
    at: Vector,
    random: Random,
    temperament: &Temperament,
    stimuli: &Temperament,
) -> Result<usize, Refused> {
    let data = &pools.tables.species[species];
    let at = pools.tables.layout.walls(pools.tiles, data).fitted(at).ok_or(Refused::Blocked)?;
    let slot = add(pools, species, at, random, stimuli).ok_or(Refused::Full)?;
    let tally = pools.tally(species);
    tally.spawned = tally.spawned.wrapping_add(1);
    let me = &mut pools.creatures[slot];
    me.personality = temperament.draw(&mut me.random);
    let prime = match data.lifespan().get() {
        0 => data.mature().get().saturating_mul(2),
        lifespan => lifespan / 4 * 3,
    };
    me.age = below(&mut me.random, prime) / SLOW_TICK;
    endow(pools, slot);
    Ok(slot)
}

/// Draws its needs and traits from its species' ranges.
pub(crate) fn endow(pools: &mut Pools<'_>, slot: usize) {
    if let Some(needs) = pools.engine().needs(pools.species_of(slot)) {
        (needs.endow)(pools, slot);
    }
}

/// Puts one that has just come into the world in the state that suits it.
pub(crate) fn take_first_state(pools: &mut Pools<'_>, slot: usize) {
    if let Some(states) = pools.engine().states(pools.species_of(slot)) {
        (states.settle)(pools, slot, None);
    }
}

/// Has it take on a state when it next thinks, or give up the one that it took on.
pub(crate) fn take_on(pools: &mut Pools<'_>, slot: usize, state: Option<StateId>) {
    let states = pools.tables.states(pools.creatures[slot].species);
    let lasts = state.and_then(|state| states.get(state.index())).map_or(0, |rule| rule.lasts as u16);
    pools.cell::<StateData>(slot).into_iter().for_each(|now| now.choose(state, Ticks::new(lasts)));
    pools.creatures[slot].mind.flags.insert(Flags::DUE);
}

/// The mind of one that has yet to think. It first does when its turn comes, so that a scene's first tick is no
/// dearer than the rest. A formation starts at once, as it must sway as one.
pub(crate) fn fresh_mind(species: &SpeciesData, is_played: bool) -> Mind {
    let mut mind = Mind::zeroed();
    mind.intent.reaction = Chosen::new(species.idle_row.into(), Stage::Over);
    mind.look.set_action(match species.roam() {
        _ if is_played => Action::Play,
        Roam::Formation => Action::Formation,
        _ => Action::Roam,
    });
    mind.flags.set(Flags::DUE, species.roam() == Roam::Formation);
    // It may be on top of another.
    mind.flags.set(Flags::BUMPED, !is_played);
    mind
}

/// Fills a free slot, if there is one.
#[inline(never)]
pub(super) fn add(
    pools: &mut Pools<'_>,
    species: usize,
    at: Vector,
    mut random: Random,
    stimuli: &Temperament,
) -> Option<usize> {
    let (data, slots, tally) = (
        &pools.tables.species[species],
        pools.tables.populations[species].slots.range(),
        *pools.tally(species),
    );
    let slot = if species == 0 {
        (tally.spawned < pools.tables.layout.players).then_some(tally.spawned as usize)?
    } else if (tally.alive as usize) < slots.len() {
        // Slots are taken in turn, so that their ids are used up evenly.
        let from = slots.start + (tally.vacancy as usize).min(slots.len());
        let is_free =
            |creature: &CreatureData| creature.status.is_empty() && creature.id() != CreatureId::NOBODY;
        (from..slots.end).chain(slots.start..from).find(|&slot| is_free(&pools.creatures[slot]))?
    } else {
        return None;
    };
    let tally = pools.tally(species);
    tally.alive += 1;
    tally.vacancy = (slot + 1 - slots.start) as u32;

    let faces_down = species == 0 || data.roam() == Roam::Formation;
    let heading =
        data.facing().unwrap_or_else(|| if faces_down { Angle::QUARTER } else { Angle::random(&mut random) });
    let me = &mut pools.creatures[slot];
    *me = CreatureData {
        status: if species == 0 { StatusFlags::ALIVE | StatusFlags::STEERED } else { StatusFlags::ALIVE },
        mind: fresh_mind(data, species == 0),
        heading,
        stimuli: Stimuli(stimuli.draw(&mut random).0.map(Score::from_byte)),
        position: at,
        home: Spot::of(at),
        random,
        ..CreatureData::vacant(me.species, me.id)
    };
    Some(slot)
}

/// Ends a life, or downs one that is revivable. The slot stays taken, with its focus on the killer, until that is reported.
pub(crate) fn die(pools: &mut Pools<'_>, slot: usize, killer: Option<CreatureId>) {
    let (species, me) = (pools.species_of(slot), &mut pools.creatures[slot]);
    if species.uses(SystemId::Revival) {
        me.lie_down();
    }
    me.status = (me.status & (StatusFlags::STEERED | StatusFlags::OWNED | StatusFlags::IN_STATE))
        | StatusFlags::DYING;
    me.mind.focus.target = Who::of(killer);
    me.mind.speed = 0;
    me.mind.progress.course.cancel();
    me.stimuli[Stimulus::Health] = Score::ZERO;
    let species = me.species.into();
    pools.tally(species).alive -= 1;
    pools.has_deaths = true;
}

/// Frees a slot, under a new id. A slot that has used all its ids is never used again. A player stays.
pub(crate) fn bury(pools: &mut Pools<'_>, slot: usize) {
    let me = &mut pools.creatures[slot];
    me.status.remove(StatusFlags::DYING);
    me.mind.focus.forget();
    me.mind.look.set_action(Action::Play);
    if !me.is_player() {
        *me = CreatureData::vacant(me.species, me.id.saturating_add(pools.tables.layout.generation));
        pools.clear_columns(slot);
    }
}

/// Reports what the game has done between ticks to one that does not think.
#[inline(never)]
pub(crate) fn report_commands(pools: &mut Pools<'_>, slot: usize) {
    pools.creatures[slot].mind.flags.remove(Flags::DUE);
    if let Some(orders) = pools.engine().orders(pools.species_of(slot)) {
        (orders.report_cancelled)(pools, slot);
    }
    if pools.creatures[slot].status.contains(StatusFlags::DYING) {
        report_killed(pools, slot);
    }
}

pub(super) fn report_killed(pools: &mut Pools<'_>, slot: usize) {
    report(pools, slot, Cause::Killed(pools.creatures[slot].mind.focus.target.get()));
}

pub(super) fn perish(pools: &mut Pools<'_>, slot: usize, cause: Cause) {
    die(pools, slot, None);
    report(pools, slot, cause);
}

#[inline(never)]
fn report(pools: &mut Pools<'_>, slot: usize, cause: Cause) {
    let revival = pools.engine().revival(pools.species_of(slot));
    if revival.is_some_and(|revival| (revival.fall)(pools, slot, cause)) {
        return;
    }
    let tag = pools.cell::<Tag>(slot).and_then(|tag| tag.number.get());
    let (me, items) = (&pools.creatures[slot], pools.engine().items());
    let died = Event::Died {
        creature: me.id(),
        species: SpeciesId::new(me.species),
        position: me.position,
        cause,
        tag,
    };
    items.into_iter().for_each(|items| _ = (items.let_go)(pools, slot));
    if let Some(sequences) = pools.engine().sequences(pools.species_of(slot)) {
        (sequences.interrupt)(pools, slot, None);
    }
    if let Some(orders) = pools.engine().orders(pools.species_of(slot)) {
        (orders.end)(pools, slot, Ending::Died);
    }
    pools.report(died);
    items.into_iter().for_each(|items| (items.leave_carcass)(pools, slot));
    bury(pools, slot);
}
