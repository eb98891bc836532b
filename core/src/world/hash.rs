//! The state hash.

use super::container::World;
use super::store::{Column, ColumnVisitor, Pool, Record, Spot, Tally, WorldView, each_column};
use crate::Hasher;
use crate::senses::{Call, RecentCalls, Slot};

impl<M: AsRef<[u32]>> World<M> {
    /// A hash of the whole state, which is the same on every machine under the same [`RULES`](super::RULES).
    ///
    /// It is worked out when asked for, at about a sixth of the cost of a tick on an RP2040, and half on a desktop.
    pub fn hash(&self) -> u32 {
        self.read(hash)
    }
}

/// Creatures, columns and tiles are hashed as a little-endian machine holds them, so that takes them as they lie.
const IS_LITTLE: bool = cfg!(target_endian = "little");

#[inline(never)]
fn hash(world: WorldView<'_>) -> u32 {
    let mixer = &mut Mixer(Hasher::new().finish());
    mix_the_ground(world, mixer);
    for creature in world.creatures {
        if creature.status.is_empty() {
            mixer.mix(creature.id);
        } else if IS_LITTLE {
            mixer.mix_record(bytemuck::must_cast_ref(creature));
        } else {
            mixer.mix_bytes(core::slice::from_ref(creature));
        }
    }
    // A free slot's part of a column is all zeros, so each column is taken whole.
    if IS_LITTLE {
        mixer.mix_words(world.region.columns());
    } else {
        each_column(&mut Columns { world, mixer });
    }
    let mut hasher = Hasher::new();
    hasher.write(mixer.0);
    hasher.finish()
}

/// All but the creatures.
#[inline(never)]
fn mix_the_ground(world: WorldView<'_>, mixer: &mut Mixer) {
    let (tallies, prints) = (world.region.pool::<Tally>(), world.region.pool::<Slot>());
    mixer.mix_numbers(world.clock);
    for (species, (population, tally)) in world.tables.populations.iter().zip(tallies).enumerate() {
        mixer.mix_words(&[
            tally.random.state(),
            tally.spawned,
            tally.vacancy,
            tally.savings,
            tally.ring.len() as u32,
        ]);
        world.atlas(species).summary().for_each(|word| mixer.mix(word));
        for run in tally.ring.runs(&prints[population.prints.range()]) {
            mixer.mix_prints(run, tally.ring.now());
        }
    }
    world.shots().iter().for_each(|shot| mixer.mix_numbers(shot));
    for (at, item) in world.items() {
        mixer.mix_numbers(&Spot::of(at));
        mixer.mix_numbers(&item);
    }
    RecentCalls(world.region.pool::<Call>()).sounding().for_each(|call| mixer.mix_numbers(&call));
    let tiles = world.region.words_under(Pool::Tiles);
    if IS_LITTLE {
        mixer.mix_words(tiles);
    } else {
        tiles.iter().for_each(|&word| mixer.mix(u32::from_le(word)));
    }
}

/// Takes three instructions a word. Changing any one word always changes what it holds.
struct Mixer(u32);

impl Mixer {
    #[inline(always)]
    const fn mix(&mut self, word: u32) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9E37_79B1).rotate_right(15);
    }

    #[inline(never)]
    fn mix_words(&mut self, words: &[u32]) {
        let (records, rest) = words.as_chunks::<20>();
        records.iter().for_each(|record| self.mix_record(bytemuck::must_cast_ref(record)));
        rest.iter().for_each(|&word| self.mix(word));
    }

    /// Written out, as a loop would take half as long again on a small chip.
    #[inline(always)]
    fn mix_record(&mut self, [first, second, third, fourth, fifth]: &[[u32; 4]; 5]) {
        self.mix_four(first);
        self.mix_four(second);
        self.mix_four(third);
        self.mix_four(fourth);
        self.mix_four(fifth);
    }

    #[inline(always)]
    fn mix_four(&mut self, &[first, second, third, fourth]: &[u32; 4]) {
        self.mix(first);
        self.mix(second);
        self.mix(third);
        self.mix(fourth);
    }

    /// Where prints lie in their ring and how they are linked is no part of the state, and nor is its clock.
    #[inline(never)]
    fn mix_prints(&mut self, prints: &[Slot], now: u16) {
        for print in prints {
            self.mix(print.owner());
            self.mix(u32::from(print.x) << 16 | u32::from(print.y));
            self.mix(
                u32::from(print.age(now)) << 16 | u32::from(print.heading) << 8 | u32::from(print.sequence),
            );
        }
    }

    fn mix_numbers(&mut self, record: &impl Record) {
        record.put(&mut |number| self.mix(number));
    }

    /// Some records, filled out with zeros to whole words.
    fn mix_bytes<T: Record>(&mut self, records: &[T]) {
        let (mut word, mut filled) = (0, 0);
        for record in records {
            record.put_bytes(&mut |byte| {
                (word, filled) = (word | u32::from(byte) << (8 * filled), (filled + 1) % 4);
                if filled == 0 {
                    self.mix(core::mem::take(&mut word));
                }
            });
        }
        if filled > 0 {
            self.mix(word);
        }
    }
}

struct Columns<'a, 'm> {
    world: WorldView<'a>,
    mixer: &'m mut Mixer,
}

impl ColumnVisitor for Columns<'_, '_> {
    fn visit<T: Column>(&mut self) {
        self.mixer.mix_bytes(self.world.region.pool::<T>());
    }
}

#[cfg(all(test, target_endian = "little"))]
mod tests {
    use bytemuck::Pod;

    use super::*;
    use crate::world::store::CreatureData;

    fn assert_bytes_are_its_own<T: Record + Pod>() {
        let mut record = T::zeroed();
        for (byte, number) in bytemuck::bytes_of_mut(&mut record).iter_mut().zip(1..) {
            *byte = number;
        }
        let mut bytes = std::vec::Vec::new();
        record.put_bytes(&mut |byte| bytes.push(byte));
        assert_eq!(bytes, bytemuck::bytes_of(&record), "{}", core::any::type_name::<T>());
    }

    #[test]
    fn a_big_endian_machine_hashes_the_bytes_that_a_little_endian_one_holds() {
        struct Each;

        impl ColumnVisitor for Each {
            fn visit<T: Column>(&mut self) {
                assert_bytes_are_its_own::<T>();
            }
        }

        assert_bytes_are_its_own::<CreatureData>();
        each_column(&mut Each);
    }
}
