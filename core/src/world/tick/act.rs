//! Phase 6: bites and shots land, needs grow, creatures breed and die, prints fade and food grows back.

use super::{Events, combat, feeding, needs, shots};
use crate::world::state::{Pools, State};
use crate::world::{Action, Input};

#[inline(never)]
pub(super) fn run(pools: &mut Pools<'_>, inputs: &[Input], events: &mut Events<'_>) {
    for (species, kind) in pools.kinds.iter().enumerate() {
        let phase = pools.clock.now.wrapping_sub(kind.slots.start);
        for slot in kind.slots.range() {
            let me = &mut pools.animals[slot];
            if !me.has(State::Alive) {
                continue;
            }
            me.cooldown = me.cooldown.saturating_sub(1);
            if me.cooldown == 0 {
                if me.is(Action::Attack) || me.is(Action::Pattern) {
                    combat::strike(pools, kind, slot, events);
                } else if species == 0 && inputs.get(slot).is_some_and(|input| input.attacks) {
                    combat::lash_out(pools, kind, slot, events);
                }
            }
            if phase.wrapping_add(slot as u32).is_multiple_of(needs::INTERVAL) {
                needs::update(pools, kind, slot, events);
            }
        }
        pools.tallies[species].ring.tick(&pools.prints[kind.prints.range()]);
    }
    shots::fly(pools, events);
    feeding::regrow(pools);
}
