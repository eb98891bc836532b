//! What a creature comes to remember, and forgets.

use super::ground::Hunt;
use crate::map::Tile;
use crate::math::{Length, Score, Ticks, Vector};
use crate::mind::Stimulus;
use crate::senses::{Acquaintance, Air, Call, Circle, Haunts, Landmark, Memory, Place, Print, Zone};
use crate::world::action::Action;
use crate::world::event::{Event, Events};
use crate::world::ids::CreatureId;
use crate::world::scene::script::Target;
use crate::world::store::{
    Animal, Attention, Being, CallKind, Features, Heard, Kind, MaybeSpot, Pools, Quest, Regard, SLOW_TICK,
    Setback, Spot, Who, share_of_slow_tick,
};

/// It looks round for the terrains that its steps name once in this many looks.
const SURVEY_EVERY: u32 = 8;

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

#[inline(never)]
pub(crate) fn learn(pools: &mut Pools<'_>, slot: usize, clue: Clue, events: &mut Events<'_>) {
    let (span, creature) = (pools.kind_of(slot).memory_span(), pools.animals[slot].id());
    match clue {
        Clue::Glimpse(_) if pools.being(slot).is_obeying() => {}
        Clue::Glimpse(place) => match step_target(pools, slot).filter(|target| !target.is_focus()) {
            Some(_) => {
                pools.cell::<Quest>(slot).into_iter().for_each(|quest| quest.at = MaybeSpot::some(place))
            }
            None => pools.animals[slot].mind.focus.seen = Spot::of(place),
        },
        Clue::Trail(print) | Clue::Print(print) => {
            let (focus, owner) = (&mut pools.animals[slot].mind.focus, CreatureId::new(print.owner()));
            focus.target = Who::some(owner);
            focus.regard.insert(Regard::FOE | Regard::LOST);
            focus.set_zone(Zone::Grey);
            focus.remember(print.position(), span);
            if matches!(clue, Clue::Trail(_)) {
                events(Event::FoundTrail { creature, owner });
            }
        }
        Clue::TrailEnd => {
            pools.animals[slot].mind.focus.memory = span;
            events(Event::LostTrail { creature });
        }
        Clue::Barren(place) => Haunts(pools.column::<Place>(slot)).forget(Landmark::Food, place),
    }
}

fn step_target(pools: &Pools<'_>, slot: usize) -> Option<Target> {
    Target::of(pools.being(slot).scripted_step()?.target)
}

/// Notes a place, if it has a memory for places of that sort.
#[inline(never)]
pub(crate) fn remember(
    pools: &mut Pools<'_>,
    slot: usize,
    landmark: Landmark,
    position: Vector,
    events: &mut Events<'_>,
) {
    let kind = pools.kind_of(slot);
    let has_room = kind.places() > 0 || matches!(landmark, Landmark::Other(_));
    if has_room && Haunts(pools.column::<Place>(slot)).remember(landmark, position, kind.lasts()) {
        events(Event::Remembered { creature: pools.animals[slot].id(), landmark, position });
    }
}

/// For one with a life of its own: listens for calls, and now and then looks for landmarks.
#[inline(never)]
pub(crate) fn take_in(pools: &mut Pools<'_>, slot: usize, events: &mut Events<'_>) {
    let being = pools.being(slot);
    let Some(&nature) = being.nature() else { return };
    let is_due = being.turn().is_multiple_of(SURVEY_EVERY);
    if nature.heeds != 0 {
        listen(pools, slot, nature.heeds, events);
    }
    for terrain in (0..16).filter(|terrain| is_due && nature.landmarks >> terrain & 1 != 0) {
        let being = pools.being(slot);
        let hunt =
            Hunt { terrains: 1 << terrain, needs_food: false, looks: true, within: None, suits: &|_| true };
        let found = hunt.run(&being);
        let is_changed = |&(landmark, at): &(Landmark, Vector)| {
            landmark == Landmark::Other(terrain)
                && at.is_within(being.me.position, Length::from_pixels(32))
                && Tile::at(at)
                    .and_then(|tile| being.land().get(tile))
                    .is_none_or(|byte| byte & 0x0F != terrain)
        };
        let changed = being.haunts().iter().find(is_changed);
        if let Some((landmark, at)) = changed {
            Haunts(pools.column::<Place>(slot)).forget(landmark, at);
        }
        if let Some(place) = found {
            remember(pools, slot, Landmark::Other(terrain), place, events);
        }
    }
}

/// Takes in a call that the game has made, or else one from the air, unless it still has the game's in mind.
fn listen(pools: &mut Pools<'_>, slot: usize, heeds: u32, events: &mut Events<'_>) {
    let being = pools.being(slot);
    let Some(mut heard) = being.cell::<Heard>() else { return };
    if heard.attention.contains(Attention::UNNOTICED) {
        heard.attention.remove(Attention::UNNOTICED);
    } else if heard.attention.contains(Attention::FROM_GAME) && heard.ticks_left > 0 {
        return;
    } else {
        let Some(call) = news(&being, &heard, heeds) else { return };
        heard.keep(call, Attention::empty());
        heard.air_until = being.world.clock.now.wrapping_add(call.ticks_left.into());
    }
    let Some(kind) = being.world.tables.region.pool::<CallKind>().get(heard.name().index()) else { return };
    heard.ticks_left = kind.lasts.get();

    let creature = being.me.id();
    pools.put(slot, heard);
    events(Event::Heard { creature, call: heard.name(), caller: CreatureId::new(heard.caller) });
    // One that is answering this call goes by the newest word.
    if step_target(pools, slot) == Some(Target::Call(heard.name()))
        && let Some(quest) = pools.cell::<Quest>(slot).filter(|quest| !quest.is_sensed())
    {
        quest.who = heard.subject;
        quest.at = MaybeSpot::some(heard.place);
    }
}

/// The newest call in the air that it heeds, of those made since it last took one from there. More of the call that
/// it last heard comes after any other, so that a din does not hide an alarm.
fn news(being: &Being<'_>, heard: &Heard, heeds: u32) -> Option<Call> {
    let is_for_it = |call: &Call| {
        heeds.wrapping_shr(call.name().into()) & 1 != 0
            && call.caller() != being.me.id
            && call.reaches(being.me.position)
    };
    let air = Air(being.world.region.pool::<Call>());
    let news = air.sounding().take_while(|call| heard.is_news(call, being.world.clock.now));
    news.filter(is_for_it).min_by_key(|call| call.name() == u16::from(heard.name))
}

/// A slow tick of forgetting, and of getting used to things.
#[inline]
pub(crate) fn fade(pools: &mut Pools<'_>, slot: usize, kind: &Kind, dither: u32) {
    let me = &mut pools.animals[slot];
    habituate(me, pools.clock.now);
    let focus = &mut me.mind.focus;
    // Memory of a target that it does not sense fades, except while it is on its way to look.
    let is_on_its_way =
        [Action::Approach, Action::Attack, Action::Track].iter().any(|&action| me.mind.pose.is(action));
    if focus.is_held() && !focus.is(Regard::SENSED) && !(is_on_its_way && focus.is(Regard::FOE)) {
        let mut memory = Memory::resumed(kind.memory(), focus.memory.into(), focus.seen.position());
        memory.update(None);
        focus.memory = memory.ticks_left() as u8;
        if focus.memory == 0 {
            focus.forget();
            if me.mind.pose.is(Action::Search) {
                me.mind.intent.suffer(Setback::NoScent);
            }
        }
    }
    if kind.uses(Features::OWN_LIFE) {
        fade_own(pools, slot, kind, dither);
    }
}

/// A threat that does no harm is got used to in about half a minute, and sooner in great need. With none in
/// sight, that wears off in about two minutes.
fn habituate(me: &mut Animal, now: u32) {
    let focus = &me.mind.focus;
    if focus.is(Regard::THREAT) && focus.is(Regard::SENSED) && !focus.is(Regard::WRONGED) {
        let hunger = me.stimuli[Stimulus::Hunger];
        me.mind.habit = me.mind.habit.saturating_add(2 + (((hunger * hunger).bits() * 6) >> 15) as u8);
    } else if (now / u32::from(SLOW_TICK)).is_multiple_of(2) {
        me.mind.habit = me.mind.habit.saturating_sub(1);
    }
}

#[inline(never)]
fn fade_own(pools: &mut Pools<'_>, slot: usize, kind: &Kind, dither: u32) {
    let loss = share_of_slow_tick(kind.lasts().get().into(), dither) * Score::HALF;
    Circle(pools.column::<Acquaintance>(slot)).fade(loss);
    Haunts(pools.column::<Place>(slot)).pass(Ticks::new(SLOW_TICK));
    if let Some(heard) = pools.cell::<Heard>(slot) {
        heard.ticks_left = heard.ticks_left.saturating_sub(SLOW_TICK);
    }
}
