//! Leaving footprints.

use crate::math::Length;
use crate::senses::Slot;
use crate::world::store::{CreatureData, Pools, SpeciesData, Stride};

/// Those whose steps in this tick have taken them far enough leave a print.
#[inline(never)]
pub(crate) fn leave_prints(pools: &mut Pools<'_>) {
    for (species, population) in pools.tables.populations.iter().enumerate() {
        let (share, slots) = (pools.tables.share::<Stride>(species as u8), population.slots.range());
        // Players' steps are counted one by one, and those of the rest by twos.
        let (mut slot, steps) =
            (slots.start, if species == 0 { 1 } else { 2 * ((pools.clock.now ^ species as u32) & 1) });
        while slot < slots.end && share.width() > 0 && steps > 0 {
            // A state has a spacing of its own, so one that is in a state is taken alone.
            let end = if pools.creatures[slot].is_in_a_state() { slot + 1 } else { slots.end };
            let (data, strides) = (pools.species_of(slot), pools.region.run_mut(share, slot..end));
            let (passed, is_due) = tread(&pools.creatures[slot..end], strides, data, steps);
            slot += passed;
            if is_due {
                // Where no print is left its number is still used up, which is what breaks the trail.
                let sequence = strides[passed - 1].sequence.wrapping_add(1);
                strides[passed - 1] = Stride { walked: 0, sequence };
                lay(pools, slot - 1, sequence);
            }
        }
    }
}

/// Adds some `steps` like each one's last to its stride, up to any after the first that is in a state. It stops after one who is due to
/// leave a print. It gives how many it went over, and whether the last is due.
#[inline(never)]
fn tread(
    creatures: &[CreatureData],
    strides: &mut [Stride],
    species: &SpeciesData,
    steps: u32,
) -> (usize, bool) {
    let spacing = species.print_spacing();
    let eighths = spacing.pixels().unsigned_abs() * 8;
    for (place, (me, stride)) in creatures.iter().zip(strides).enumerate() {
        if me.is_in_a_state() && place > 0 {
            return (place, false);
        }
        if me.mind.speed > 0 && me.is_alive() && spacing > Length::ZERO {
            let walked = u32::from(stride.walked) + ((u32::from(me.mind.speed) * steps + 31) >> 5);
            stride.walked = walked as u8;
            if walked >= eighths {
                return (place + 1, true);
            }
        }
    }
    (creatures.len(), false)
}

fn lay(pools: &mut Pools<'_>, slot: usize, sequence: u8) {
    let (me, layout) = (&pools.creatures[slot], pools.tables.layout);
    if layout.takes_prints >> layout.land(pools.tiles, 0).terrain(me.position) & 1 != 0 {
        pools.lay(me.species.into(), Slot::new(me.id, sequence, me.position, me.heading), 0);
    }
}
