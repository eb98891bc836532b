//! Hearing calls.

use crate::senses::Call;
use crate::work::{self, Task};
use crate::world::event::Event;
use crate::world::ids::CreatureId;
use crate::world::learning::{self, Note};
use crate::world::scene::step::TargetKind;
use crate::world::store::{Attention, CallKind, CreatureView, Heard, MaybeSpot, Pools, SLOW_TICK, Sequence};

pub(crate) struct Listening {
    pub(crate) listen: fn(&mut Pools<'_>, usize),
    pub(super) fade: fn(&mut Pools<'_>, usize),
}

impl Listening {
    pub(crate) const SYSTEM: Self = Self { listen, fade };
}

/// Takes in a call that the game has made, or else a creature's, unless it still has the game's in mind.
fn listen(pools: &mut Pools<'_>, slot: usize) {
    let creature = pools.creature(slot);
    let Some(heard) = creature.world.column::<Heard>(slot).first() else { return };
    if heard.attention.contains(Attention::UNNOTICED) || news(&creature, heard).is_some() {
        take_in(pools, slot);
    }
}

#[inline(never)]
fn take_in(pools: &mut Pools<'_>, slot: usize) {
    let creature = pools.creature(slot);
    let Some(mut heard) = creature.cell::<Heard>() else { return };
    let had_in_mind = heard.get().map(|heard| heard.name());
    let lasts = |name: u16| creature.world.tables.get::<CallKind>(name.into()).lasts.get();
    if heard.attention.contains(Attention::UNNOTICED) {
        heard.attention.remove(Attention::UNNOTICED);
        heard.ticks_left = lasts(heard.name.into());
    } else if heard.attention.contains(Attention::FROM_GAME) && heard.ticks_left > 0 {
        return;
    } else {
        let Some(call) = news(&creature, &heard) else { return };
        let ticks_left = lasts(call.name()).saturating_sub(call.age().get());
        heard.air_until = creature.world.clock.now.wrapping_add(call.ticks_left.into());
        // It already has fresher word of that.
        if call.name() == u16::from(heard.name) && ticks_left < heard.ticks_left {
            return pools.put(slot, heard);
        }
        heard.keep(Call { ticks_left, ..call }, Attention::empty());
    }

    let is_answering = creature.step().is_some_and(|step| step.target() == TargetKind::Call(heard.name()));
    pools.report(Event::Heard {
        creature: creature.me.id(),
        call: heard.name(),
        caller: CreatureId::new(heard.caller),
    });
    pools.put(slot, heard);
    learning::note(pools, slot, Note::Heard);
    if is_answering || heard.attention.contains(Attention::FROM_GAME) || had_in_mind != Some(heard.name()) {
        pools.creatures[slot].mind.stir();
    }
    // One that is answering this call goes by the newest word.
    if is_answering
        && let Some(target) =
            pools.cell::<Sequence>(slot).filter(|own| own.target().is_none_or(|target| !target.is_sensed))
    {
        target.who = heard.subject;
        target.at = MaybeSpot::some(heard.place);
    }
}

/// The newest call that it heeds, of those made since it last heard one. More of the call that it last heard comes
/// after any other, so that a din does not hide an alarm.
#[inline(never)]
fn news(creature: &CreatureView<'_>, heard: &Heard) -> Option<Call> {
    let (heeded, me, now) = (creature.interests().calls, creature.me, creature.world.clock.now);
    let calls = creature.world.region.pool::<Call>().iter();
    let news = calls.take_while(|call| call.ticks_left > 0 && heard.is_news(call, now));
    let is_for_it = |call: &&Call| {
        work::note(Task::Brush, 2);
        heeded.wrapping_shr(call.name().into()) & 1 != 0
            && call.caller() != me.id
            && call.reaches(me.position)
    };
    news.filter(is_for_it).min_by_key(|call| call.name() == u16::from(heard.name)).copied()
}

fn fade(pools: &mut Pools<'_>, slot: usize) {
    if let Some(heard) = pools.cell::<Heard>(slot) {
        heard.ticks_left = heard.ticks_left.saturating_sub(SLOW_TICK);
    }
}
