//! The slow clock of a life: hunger, fatigue, mood, its own needs, and age.

use super::lifecycle;
use crate::math::{Score, Ticks};
use crate::mind::Stimulus;
use crate::world::action::Action;
use crate::world::event::{Cause, Event, Events};
use crate::world::input::Gait;
use crate::world::store::{Animal, Features, Flags, Kind, Need, Pools, Rate, SLOW_TICK, share_of_slow_tick};

/// Once spent, it cannot run until its fatigue is below this.
const SECOND_WIND: Score = Score::percent(65);
/// Aggression and caution take this long to settle from end to end.
const SETTLING: Ticks = Ticks::seconds(60);

/// A slow tick of a life, which may end it. It gives the slot of any young.
#[inline(never)]
pub(crate) fn live(
    pools: &mut Pools<'_>,
    slot: usize,
    kind: &Kind,
    dither: u32,
    events: &mut Events<'_>,
) -> Option<usize> {
    let rate = |time: Ticks| share_of_slow_tick(time.get().into(), dither);
    let killing_need = if kind.uses(Features::OWN_LIFE) { crave(pools, slot, &rate, events) } else { None };
    let me = &mut pools.animals[slot];
    me.stimuli.raise(Stimulus::Hunger, rate(kind.hunger()));
    tire(me, kind, rate);
    if me.stimuli[Stimulus::Hunger] == Score::ONE && kind.hunger() > Ticks::ZERO {
        me.stimuli.lower(Stimulus::Health, rate(kind.starve()));
    } else if (me.is(Action::Rest) || me.is_player()) && killing_need.is_none() {
        me.stimuli.raise(Stimulus::Health, rate(kind.heal()));
    }
    if me.stimuli[Stimulus::Fear] > Score::ZERO {
        me.stimuli.lower(Stimulus::Fear, rate(kind.calm()));
    }
    for mood in [Stimulus::Aggression, Stimulus::Caution] {
        let ([least, most], now) =
            (pools.tables.herds[usize::from(me.species)].stimuli.0[mood.index()], me.stimuli[mood]);
        if now > Score::from_byte(most) {
            me.stimuli[mood] = (now - rate(SETTLING)).max(Score::from_byte(most));
        } else if now < Score::from_byte(least) {
            me.stimuli[mood] = (now + rate(SETTLING)).min(Score::from_byte(least));
        }
    }
    me.age = me.age.saturating_add(1);

    let is_aged = |age: Ticks| u32::from(me.age) * u32::from(SLOW_TICK) >= u32::from(age.get());
    if me.stimuli[Stimulus::Health] == Score::ZERO {
        lifecycle::perish(pools, slot, killing_need.map_or(Cause::Starved, Cause::Need), events);
    } else if kind.lifespan() > Ticks::ZERO && is_aged(kind.lifespan()) {
        lifecycle::perish(pools, slot, Cause::OldAge, events);
    } else if kind.breed() > Ticks::ZERO
        && is_aged(kind.mature())
        && is_thriving(me)
        && killing_need.is_none()
        && rate(kind.breed()).happens(&mut me.random)
    {
        return lifecycle::breed(pools, kind, slot, events);
    }
    None
}

/// Raises its own needs. One that is full takes its health, and its place is given.
#[inline(never)]
fn crave(
    pools: &mut Pools<'_>,
    slot: usize,
    rate: &dyn Fn(Ticks) -> Score,
    events: &mut Events<'_>,
) -> Option<u8> {
    let rates: &[Rate] = &pools.tables.region.pool()[pools.being(slot).nature()?.rates.range()];
    let (creature, mut harm, mut killing) = (pools.animals[slot].id(), Score::ZERO, None);
    for ((place, need), speeds) in (0..).zip(pools.column::<Need>(slot)).zip(rates) {
        if need.level < Score::ONE {
            need.level += rate(speeds.rises);
            if need.level == Score::ONE {
                events(Event::Craved { creature, need: place });
            }
        } else if speeds.kills > Ticks::ZERO {
            harm += rate(speeds.kills);
            killing = killing.or(Some(place));
        }
    }
    pools.animals[slot].stimuli.lower(Stimulus::Health, harm);
    killing
}

fn tire(me: &mut Animal, kind: &Kind, rate: impl Fn(Ticks) -> Score) {
    if me.mind.pose.gait() == Gait::Sprint && me.mind.speed > 0 {
        me.stimuli.raise(Stimulus::Fatigue, rate(kind.stamina()));
    } else if me.is(Action::Rest) || me.is_player() {
        me.stimuli.lower(Stimulus::Fatigue, rate(kind.rest()));
    } else if me.has(Flags::WINDED) && !me.is(Action::Forage) && !me.is(Action::Eat) {
        me.stimuli.lower(Stimulus::Fatigue, rate(kind.rest()) * Score::HALF);
    } else {
        me.stimuli.raise(Stimulus::Fatigue, rate(kind.awake()));
    }
    let fatigue = me.stimuli[Stimulus::Fatigue];
    me.mind.flags.set(Flags::WINDED, fatigue == Score::ONE || me.has(Flags::WINDED) && fatigue > SECOND_WIND);
}

fn is_thriving(me: &Animal) -> bool {
    me.stimuli[Stimulus::Hunger] < Score::HALF
        && me.stimuli[Stimulus::Health] > Score::HALF
        && !(me.is_player() || me.has(Flags::PACKED) || me.is(Action::Flee) || me.is(Action::Attack))
}
