//! Making calls.
//!
//! A creature's call sounds in the air until everyone has had a turn to listen. A game's call, which may be a player's,
//! goes straight into the minds of those who hear it, so it needs no room and nothing can drown it.

use core::cmp::Reverse;

use crate::math::{Length, Ticks, Vector};
use crate::senses::{Call, RecentCalls};
use crate::world::event::Event;
use crate::world::ids::{CallId, CreatureId};
use crate::world::learning::{self, Note};
use crate::world::limits::MAX_CALLS;
use crate::world::scene::step::{Kin, Step, TargetKind};
use crate::world::skills::SkillId;
use crate::world::store::{
    Attention, CallKind, CreatureView, Driver, Heard, Interests, Pools, ReactionView, SLOW_TICK, Tables,
    Target,
};

/// One of the scene's calls, with as many ticks left as a listener keeps it in mind.
pub(crate) fn compose(
    pools: &Pools<'_>,
    name: CallId,
    caller: CreatureId,
    from: Vector,
    about: Option<Target>,
) -> Option<Call> {
    let kind = pools.tables.region.pool::<CallKind>().get(name.index())?;
    let mut call = Call::new(name.index() as u16, caller.get(), from, Length::from_pixels(kind.range.into()));
    if let Some(target) = about {
        call = target.who.map_or(call, |who| call.with_subject(who.get())).with_place(target.at);
    }
    Some(Call { ticks_left: kind.lasts.get(), ..call })
}

/// Puts a creature's call in the air. With no room, it replaces the oldest of the commonest call there.
pub(crate) fn make(pools: &mut Pools<'_>, slot: usize, name: CallId, kind: TargetKind) {
    let creature = pools.creature(slot);
    let (me, about) = (creature.me, creature.target_of(kind));
    let age = age(&creature, name, kind, about);
    let call = compose(pools, name, me.id(), me.position, about).filter(|call| age.get() < call.ticks_left);
    let Some(call) = call.map(|call| call.with_age(age)) else { return };
    pools.report(Event::Called { creature: me.id(), call: name });
    let calls = pools.region.pool_mut::<Call>();
    let Some(last) = calls.len().checked_sub(1) else { return };
    let place = if calls[last].ticks_left == 0 { last } else { oldest_of_commonest(calls) };
    RecentCalls(&mut calls[..=place]).make(call, Heard::SOUNDING);
}

/// A law: news has an age, which passing it on does not renew. What a creature senses for itself is fresh, and so is
/// an answer that nobody would pass on.
fn age(creature: &CreatureView<'_>, name: CallId, kind: TargetKind, about: Option<Target>) -> Ticks {
    let is_hearsay = creature.reaction().is_some_and(|reaction| answers(&reaction, &|_| true))
        && !about.is_some_and(|target| target.is_sensed && kind != TargetKind::Kin(Kin::Caller));
    if !is_hearsay || !is_passed_on(creature.world.tables, name) {
        return Ticks::ZERO;
    }
    // It may have grown too old to keep in mind, during the steps before this one.
    let Some(heard) = creature.heard() else { return Ticks::new(u16::MAX) };
    let lasts = creature.world.tables.get::<CallKind>(heard.name().index()).lasts.get();
    // Minds age in slow ticks, so without the last term a quick relay would not age at all.
    Ticks::new(lasts.saturating_sub(heard.ticks_left).saturating_add(SLOW_TICK))
}

/// Whether a reaction is about a call that `suits`, or about whoever has called.
fn answers(reaction: &ReactionView<'_>, suits: &dyn Fn(CallId) -> bool) -> bool {
    let own = reaction.has_stated_steps().then(|| reaction.stated().target.get());
    own.into_iter().chain(reaction.steps().iter().map(Step::target)).any(|target| match target {
        TargetKind::Call(name) => suits(name),
        _ => target == TargetKind::Kin(Kin::Caller),
    })
}

/// Whether anyone answers a call with a call.
fn is_passed_on(tables: &Tables<'_>, name: CallId) -> bool {
    let rows = |species| (0..).map_while(move |row| tables.reaction(species, row));
    tables.species.iter().flat_map(rows).any(|reaction| {
        reaction.steps().iter().any(|step| step.is(SkillId::Call))
            && answers(&reaction, &|heard| heard == name)
    })
}

fn oldest_of_commonest(calls: &[Call]) -> usize {
    let name = |call: &Call| usize::from(call.name()) % MAX_CALLS;
    let mut counts = [0_u16; MAX_CALLS];
    calls.iter().for_each(|call| counts[name(call)] += 1);
    (0..calls.len()).rev().min_by_key(|&place| Reverse(counts[name(&calls[place])])).unwrap_or(0)
}

/// Gives a game's call to all who heed it within its range. Each takes it in when it next thinks.
pub(crate) fn announce(pools: &mut Pools<'_>, call: Call) {
    for (species, population) in pools.tables.populations.iter().enumerate() {
        if pools.tables.get::<Interests>(species).calls >> call.name() & 1 == 0 {
            continue;
        }
        for slot in population.slots.range() {
            let me = &pools.creatures[slot];
            let listens = me.is_alive() && me.driver() == Driver::Brain && me.id != call.caller();
            if !listens || !call.reaches(me.position) {
                continue;
            }
            learning::note(pools, slot, Note::CallComing);
            if let Some(heard) = pools.cell::<Heard>(slot) {
                heard.keep(call, Attention::FROM_GAME | Attention::UNNOTICED | Attention::UNANSWERED);
            }
        }
    }
}
