//! The slow clock of a life: hunger, fatigue, mood, memory and age.

use super::{Events, lifecycle};
use crate::math::Score;
use crate::math::tables::UNIT;
use crate::mind::Stimulus;
use crate::world::scene::params::Param;
use crate::world::state::{Animal, Kind, Knows, Pools, State};
use crate::world::{Action, Cause, Drive, Gait};

/// A creature's needs are brought up to date once in this many ticks.
pub(super) const INTERVAL: u32 = 8;
/// Once spent, it cannot run until its fatigue is below this.
const SECOND_WIND: Score = Score::percent(65);
/// Aggression and caution take this many ticks to settle from end to end.
const SETTLING: u32 = 60 * 30;

#[inline(never)]
pub(super) fn update(pools: &mut Pools<'_>, kind: &Kind, slot: usize, events: &mut Events<'_>) {
    let me = &mut pools.animals[slot];
    // A slow need grows by a fraction of a step, so each update rounds from a different point.
    let dither = (pools.clock.now / INTERVAL).wrapping_mul(40_503) & 0xFFFF;
    let over = |ticks: u32| {
        Score::clamped((INTERVAL * UNIT + ((dither * ticks) >> 16)).checked_div(ticks).unwrap_or(0))
    };
    let rate = |param: Param| over(kind.get(param).into());

    me.stimuli.raise(Stimulus::Hunger, rate(Param::Hunger));
    tire(me, rate);
    if me.stimuli[Stimulus::Hunger] == Score::ONE && kind.has(Param::Hunger) {
        me.stimuli.lower(Stimulus::Health, rate(Param::Starve));
    } else if me.is(Action::Rest) || me.is_player() {
        me.stimuli.raise(Stimulus::Health, rate(Param::Heal));
    }
    if me.stimuli[Stimulus::Fear] > Score::ZERO {
        me.stimuli.lower(Stimulus::Fear, rate(Param::Calm));
    }
    for mood in [Stimulus::Aggression, Stimulus::Caution] {
        let ([least, most], now) = (kind.stimuli.0[mood.index()], me.stimuli[mood]);
        if now > Score::from_byte(most) {
            me.stimuli[mood] = (now - over(SETTLING)).max(Score::from_byte(most));
        } else if now < Score::from_byte(least) {
            me.stimuli[mood] = (now + over(SETTLING)).min(Score::from_byte(least));
        }
    }
    fade(me);
    me.age = me.age.saturating_add(1);

    let is_aged = |param: Param| u32::from(me.age) * INTERVAL >= u32::from(kind.get(param));
    if me.stimuli[Stimulus::Health] == Score::ZERO {
        lifecycle::perish(pools, slot, Cause::Starved, events);
    } else if kind.has(Param::Lifespan) && is_aged(Param::Lifespan) {
        lifecycle::perish(pools, slot, Cause::OldAge, events);
    } else if kind.has(Param::Breed)
        && is_aged(Param::Mature)
        && is_thriving(me)
        && rate(Param::Breed).happens(&mut me.random)
    {
        lifecycle::breed(pools, kind, slot, events);
    }
}

fn tire(me: &mut Animal, rate: impl Fn(Param) -> Score) {
    if me.gait() == Gait::Sprint && me.speed > 0 {
        me.stimuli.raise(Stimulus::Fatigue, rate(Param::Stamina));
    } else if me.is(Action::Rest) || me.is_player() {
        me.stimuli.lower(Stimulus::Fatigue, rate(Param::Rest));
    } else if me.has(State::Winded) && !me.wants(Drive::Eat) {
        me.stimuli.lower(Stimulus::Fatigue, rate(Param::Rest) * Score::HALF);
    } else {
        me.stimuli.raise(Stimulus::Fatigue, rate(Param::Awake));
    }
    let fatigue = me.stimuli[Stimulus::Fatigue];
    me.set(State::Winded, fatigue == Score::ONE || me.has(State::Winded) && fatigue > SECOND_WIND);
}

/// Memory of a target that it does not sense fades, except while it is on its way to look.
fn fade(me: &mut Animal) {
    me.sulk = me.sulk.saturating_sub(1);
    let remembers = (me.knows(Knows::Foe) || me.knows(Knows::Threat)) && !me.knows(Knows::Sensed);
    if remembers && !(me.is(Action::Approach) || me.is(Action::Attack) || me.is(Action::Track)) {
        me.memory = me.memory.saturating_sub(1);
        if me.memory == 0 {
            me.forget();
            if me.is(Action::Search) {
                me.give_up();
            }
        }
    }
}

fn is_thriving(me: &Animal) -> bool {
    me.stimuli[Stimulus::Hunger] < Score::HALF
        && me.stimuli[Stimulus::Health] > Score::HALF
        && !(me.is_player() || me.knows(Knows::Packed) || me.is(Action::Flee) || me.is(Action::Attack))
}
