//! The slow clock of a life: hunger, fatigue, mood, its own needs, and age.

use super::lifecycle;
use crate::math::{Score, Ticks};
use crate::mind::{Stimulus, Temperament, draw_within, inherit_within};
use crate::world::action::Action;
use crate::world::brain::pressing;
use crate::world::event::{Cause, Event};
use crate::world::input::Gait;
use crate::world::scene::FactorId;
use crate::world::store::{
    CreatureData, CreatureView, Flags, Heritable, Need, Pools, Rate, SLOW_TICK, SpeciesData, Trait,
    share_of_slow_tick,
};

/// Once spent, it cannot run until its fatigue is below this.
const SECOND_WIND: Score = Score::percent(65);
/// Aggression and caution take this long to settle from end to end.
const SETTLING: Ticks = Ticks::seconds(60);
/// They do so once in this many slow ticks.
const MOOD_INTERVAL: u16 = 4;

/// A species' own needs and traits.
pub(crate) struct Needs {
    crave: fn(&mut Pools<'_>, usize, u32) -> (Score, Option<u8>),
    /// The level and the rate of the need in a place.
    pub(crate) read: fn(&CreatureView<'_>, usize) -> Option<(Score, Rate)>,
    pub(super) endow: fn(&mut Pools<'_>, usize),
    pub(super) bequeath: fn(&mut Pools<'_>, usize, usize, Score),
}

impl Needs {
    pub(crate) const SYSTEM: Self = Self { crave, read, endow, bequeath };
}

/// A slow tick of a life, which may end it or start another.
#[inline(never)]
pub(crate) fn live(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData, dither: u32) {
    let rate = |time: Ticks| share_of_slow_tick(time.get().into(), dither);
    let own = pools.engine().needs(species).map(|needs| (needs.crave)(pools, slot, dither));
    let (highest, killing_need) = own.unwrap_or_default();
    pressing::review(pools, slot, highest);
    let me = &mut pools.creatures[slot];
    let before = levels(me);
    me.stimuli.raise(Stimulus::Hunger, rate(species.hunger()));
    tire(me, species, rate);
    if me.stimuli[Stimulus::Hunger] == Score::ONE && species.hunger() > Ticks::ZERO {
        me.stimuli.lower(Stimulus::Health, rate(species.starve()));
    } else if (me.is(Action::Rest) || me.is_player()) && killing_need.is_none() {
        me.stimuli.raise(Stimulus::Health, rate(species.heal()));
    }
    if me.stimuli[Stimulus::Fear] > Score::ZERO {
        me.stimuli.lower(Stimulus::Fear, rate(species.calm()));
    }
    if (pools.clock.now as u16 / SLOW_TICK).is_multiple_of(MOOD_INTERVAL) {
        settle_mood(me, &pools.tables.populations[usize::from(me.species)].stimuli);
    }
    me.age = me.age.saturating_add(1);
    if levels(me) != before {
        me.mind.stir();
    }

    let is_aged = |age: Ticks| u32::from(me.age) * u32::from(SLOW_TICK) >= u32::from(age.get());
    if me.stimuli[Stimulus::Health] == Score::ZERO {
        lifecycle::perish(pools, slot, killing_need.map_or(Cause::Starved, Cause::Need));
    } else if species.lifespan() > Ticks::ZERO && is_aged(species.lifespan()) {
        lifecycle::perish(pools, slot, Cause::OldAge);
    } else if species.breed() > Ticks::ZERO
        && is_aged(species.mature())
        && is_thriving(me)
        && killing_need.is_none()
        && rate(species.breed()).happens(&mut me.random)
        && let Some(breeding) = pools.engine().breeding(species)
    {
        (breeding.breed)(pools, slot, species);
    }
}

/// The eighth of its range that a level is in. To move into another is far enough to be worth a thought.
#[inline]
const fn eighth(level: Score) -> u32 {
    level.bits() >> 12
}

/// Those of its hunger and its fatigue. One that sleeps only cares whether it is rested.
#[inline]
fn levels(me: &CreatureData) -> (u32, u32) {
    let fatigue = me.stimuli[Stimulus::Fatigue];
    (
        eighth(me.stimuli[Stimulus::Hunger]),
        if me.is(Action::Rest) { (fatigue == Score::ZERO).into() } else { eighth(fatigue) },
    )
}

/// Moves its aggression and its caution towards the ranges that they started in.
#[inline(never)]
fn settle_mood(me: &mut CreatureData, ranges: &Temperament) {
    const STEP: Score = Score::ratio((MOOD_INTERVAL * SLOW_TICK) as u32, SETTLING.get() as u32);
    for mood in [Stimulus::Aggression, Stimulus::Caution] {
        let ([least, most], now) = (ranges.0[mood.index()].map(Score::from_byte), me.stimuli[mood]);
        me.stimuli[mood] = now.min(most.max(now - STEP)).max(least.min(now + STEP));
    }
}

/// Raises its own needs. It gives the highest level, and the place of one that is full and so takes its health.
fn crave(pools: &mut Pools<'_>, slot: usize, dither: u32) -> (Score, Option<u8>) {
    let rate = |time: Ticks| share_of_slow_tick(time.get().into(), dither);
    let (species, state) = (pools.creatures[slot].species, pools.view().state_of(slot));
    let rates: &[Rate] = pools.tables.rates(species, state);
    let (mut harm, mut killing, mut craved, mut highest) = (Score::ZERO, None, 0_u32, Score::ZERO);
    let mut has_moved_far = false;
    for ((place, need), speeds) in (0..).zip(pools.column::<Need>(slot)).zip(rates) {
        if need.level < Score::ONE {
            let before = eighth(need.level);
            need.level += rate(speeds.rises);
            has_moved_far |= eighth(need.level) != before;
            craved |= u32::from(need.level == Score::ONE) << place;
        } else if speeds.kills > Ticks::ZERO {
            harm += rate(speeds.kills);
            killing = killing.or(Some(place));
        }
        highest = highest.max(need.level);
    }
    if has_moved_far || harm > Score::ZERO {
        let me = &mut pools.creatures[slot];
        me.mind.stir();
        me.stimuli.lower(Stimulus::Health, harm);
        for need in (0..rates.len() as u8).filter(|need| craved >> need & 1 != 0) {
            pools.report(Event::Craved { creature: pools.creatures[slot].id(), need });
        }
    }
    (highest, killing)
}

fn read(creature: &CreatureView<'_>, place: usize) -> Option<(Score, Rate)> {
    let level = creature.column::<Need>().get(place)?.level;
    Some((level, *creature.world.tables.rates(creature.me.species, creature.state()).get(place)?))
}

/// Draws its needs and traits from its species' ranges.
fn endow(pools: &mut Pools<'_>, slot: usize) {
    let (mut random, lists) =
        (pools.creatures[slot].random, pools.tables.lists(pools.creatures[slot].species));
    let [needs, traits]: [&[Heritable]; 2] = [pools.tables.run(lists.needs), pools.tables.run(lists.traits)];
    for (need, ranges) in pools.column::<Need>(slot).iter_mut().zip(needs) {
        need.level = Score::from_byte(draw_within(ranges.value, &mut random));
        need.weight = Score::from_byte(draw_within(ranges.weight, &mut random));
    }
    for (own, ranges) in pools.column::<Trait>(slot).iter_mut().zip(traits) {
        own.value = draw_within(ranges.value, &mut random);
    }
    pools.creatures[slot].random = random;
}

/// Passes on traits and the weights of needs, with mutation.
fn bequeath(pools: &mut Pools<'_>, parent: usize, young: usize, mutation: Score) {
    endow(pools, young);
    let (mut random, lists) =
        (pools.creatures[young].random, pools.tables.lists(pools.creatures[young].species));
    for (place, ranges) in pools.tables.run::<Heritable>(lists.traits).iter().enumerate() {
        let value = pools.column::<Trait>(parent)[place].value;
        pools.column::<Trait>(young)[place].value =
            inherit_within(ranges.value, value, mutation, &mut random);
    }
    for (place, ranges) in pools.tables.run::<Heritable>(lists.needs).iter().enumerate() {
        let weight = pools.column::<Need>(parent)[place].weight.to_byte();
        pools.column::<Need>(young)[place].weight =
            Score::from_byte(inherit_within(ranges.weight, weight, mutation, &mut random));
    }
    pools.creatures[young].random = random;
}

/// Changes one of its stimuli or needs. With no health, it dies.
pub(crate) fn feel(pools: &mut Pools<'_>, slot: usize, factor: FactorId, change: &dyn Fn(Score) -> Score) {
    let me = &mut pools.creatures[slot];
    match factor {
        FactorId::Stimulus(stimulus) if me.is_alive() => {
            me.stimuli[stimulus] = change(me.stimuli[stimulus]);
            if me.stimuli[Stimulus::Health] == Score::ZERO {
                lifecycle::die(pools, slot, None);
            }
        }
        FactorId::Need(place) => {
            if let Some(need) = pools.column::<Need>(slot).get_mut(usize::from(place)) {
                need.level = change(need.level);
            }
        }
        _ => {}
    }
}

fn tire(me: &mut CreatureData, species: &SpeciesData, rate: impl Fn(Ticks) -> Score) {
    if me.mind.look.gait() == Gait::Sprint && me.mind.speed > 0 {
        me.stimuli.raise(Stimulus::Fatigue, rate(species.stamina()));
    } else if me.is(Action::Rest) || me.is_player() || me.has(Flags::PRESSED) {
        // One that a need keeps awake gets its breath back on its feet.
        me.stimuli.lower(Stimulus::Fatigue, rate(species.rest()));
    } else if me.is_winded() && !me.is(Action::Forage) && !me.is(Action::Eat) {
        me.stimuli.lower(Stimulus::Fatigue, rate(species.rest()) * Score::HALF);
    } else {
        me.stimuli.raise(Stimulus::Fatigue, rate(species.awake()));
    }
    let fatigue = me.stimuli[Stimulus::Fatigue];
    if me.is_winded() != (fatigue == Score::ONE || me.is_winded() && fatigue > SECOND_WIND) {
        me.mind.look.set_winded(!me.is_winded());
        me.mind.stir();
        me.mind.progress.course.cancel();
    }
}

fn is_thriving(me: &CreatureData) -> bool {
    me.stimuli[Stimulus::Hunger] < Score::HALF
        && me.stimuli[Stimulus::Health] > Score::HALF
        && !(me.is_player() || me.is(Action::Flee) || me.is(Action::Attack))
}
