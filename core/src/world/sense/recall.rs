//! What a creature finds out in the course of a step, and what it forgets.

use crate::math::{Score, Vector};
use crate::mind::Stimulus;
use crate::senses::{Landmark, Memory, Print, Zone};
use crate::world::action::Action;
use crate::world::event::Event;
use crate::world::ids::CreatureId;
use crate::world::scene::step::TargetKind;
use crate::world::store::{
    Attitude, CreatureData, Flags, MaybeSpot, Pools, SLOW_TICK, Sequence, Setback, SpeciesData, Spot,
    USED_TO_IT, Who,
};

/// Something that a creature finds out in the course of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Clue {
    /// Where its step's target is now.
    Glimpse(Vector),
    /// A trail that it has picked up, and the next print of the one that it is on.
    Trail(Print),
    Print(Print),
    TrailEnd,
    /// There is no food at a place where it remembered some.
    Barren(Vector),
}

/// Takes in a clue from a step that is about some target.
#[inline(never)]
pub(crate) fn take_clue(pools: &mut Pools<'_>, slot: usize, clue: Clue, target: TargetKind) {
    let (species, creature) = (pools.species_of(slot), pools.creatures[slot].id());
    let focus = &mut pools.creatures[slot].mind.focus;
    match clue {
        Clue::Glimpse(place) if target.is_focus() || target == TargetKind::None => {
            focus.seen = Spot::of(place)
        }
        Clue::Glimpse(_) if target.is_of_an_order() => {}
        Clue::Glimpse(place) => {
            pools.cell::<Sequence>(slot).into_iter().for_each(|own| own.at = MaybeSpot::some(place))
        }
        Clue::Trail(print) | Clue::Print(print) => {
            let owner = CreatureId::new(print.owner());
            focus.target = Who::some(owner);
            focus.attitude.insert(Attitude::FOE | Attitude::LOST);
            focus.set_zone(Zone::Grey);
            focus.remember(print.position(), species.memory_span());
            if matches!(clue, Clue::Trail(_)) {
                pools.report(Event::FoundTrail { creature, owner });
            }
        }
        Clue::TrailEnd => {
            focus.memory = species.memory_span();
            pools.report(Event::LostTrail { creature });
        }
        Clue::Barren(place) => {
            if let Some(memory) = pools.engine().memory(species) {
                (memory.forget)(pools, slot, Landmark::Food, place);
            }
        }
    }
}

/// A slow tick of forgetting, and of getting used to things.
#[inline]
pub(crate) fn fade(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData, dither: u32) {
    let me = &mut pools.creatures[slot];
    habituate(me, pools.clock.now);
    let focus = &mut me.mind.focus;
    // Memory of a target that it does not sense fades, except while it is on its way to look.
    let is_on_its_way =
        [Action::Approach, Action::Attack, Action::Track].iter().any(|&action| me.mind.look.is(action));
    if !focus.is_held() {
        // For one with no brain, this is how long others take it to be going for its last victim.
        focus.memory = focus.memory.saturating_sub(1);
    } else if !(focus.is(Attitude::SENSED) || is_on_its_way && focus.is(Attitude::FOE)) {
        let mut memory = Memory::resumed(species.memory(), focus.memory.into(), focus.seen.position());
        memory.update(None);
        focus.memory = memory.ticks_left() as u8;
        if focus.memory == 0 {
            focus.forget();
            me.mind.stir();
            if me.mind.look.is(Action::Search) {
                me.mind.intent.suffer(Setback::NoScent);
            }
        }
    }
    if let Some(memory) = pools.engine().memory(species) {
        (memory.fade)(pools, slot, species, dither);
    }
    if let Some(listening) = pools.engine().listening(species) {
        (listening.fade)(pools, slot);
    }
    if let Some(learning) = pools.engine().learning_of(species) {
        (learning.pass_time)(pools, slot);
    }
}

/// A threat that does no harm is got used to in about half a minute, and sooner in great need. With none in
/// sight, that wears off in about two minutes.
fn habituate(me: &mut CreatureData, now: u32) {
    if me.mind.focus.attitude.contains(Attitude::THREAT | Attitude::SENSED)
        || me.has(Flags::PRESSED) && me.was_scared()
    {
        let need = if me.has(Flags::PRESSED) { Score::ONE } else { me.stimuli[Stimulus::Hunger] };
        me.mind.habit = me.mind.habit.saturating_add(2 + (((need * need).bits() * 6) >> 15) as u8);
        if me.mind.habit >= USED_TO_IT && me.mind.focus.fears() {
            me.mind.focus.attitude.remove(Attitude::WRONGED);
        }
    } else if (now / u32::from(SLOW_TICK)).is_multiple_of(2) {
        me.mind.habit = me.mind.habit.saturating_sub(1);
    }
}
