//! The state hash.

use super::World;
use super::state::{Animal, Kind, NOBODY, Pool, Projectile, Spot, Tally, flight_words, pair};
use crate::Hasher;
use crate::senses::Slot;

impl<M: AsRef<[u32]>> World<M> {
    /// A hash of the whole state, which is the same on every machine under the same [`RULES`](super::RULES).
    ///
    /// It is worked out when asked for, at about a quarter of the cost of a tick.
    pub fn hash(&self) -> u32 {
        let (mut hasher, clock) = (Hasher::new(), &self.clock);
        let mut write = |words: &[u32]| words.iter().for_each(|&word| hasher.write(word));
        write(&[
            clock.now,
            pair(clock.light.to_bits(), clock.fired),
            pair(clock.shots, clock.baits),
            clock.paths_found,
        ]);

        for (kind, tally) in self.pool::<Kind>(Pool::Kinds).iter().zip(self.pool::<Tally>(Pool::Tallies)) {
            write(&[
                kind.random.state(),
                tally.spawned,
                tally.vacancy,
                tally.turn,
                tally.seeker,
                tally.ring.len() as u32,
            ]);
            if tally.seeker != NOBODY {
                write(&[pair(tally.from[0], tally.from[1]), pair(tally.to[0], tally.to[1]), tally.work]);
            }
            for (print, age) in tally.ring.slots(&self.pool::<Slot>(Pool::Prints)[kind.prints.range()]) {
                write(&[
                    print.owner,
                    pair(print.x, print.y),
                    pair(age, u16::from_le_bytes([print.sequence, print.heading])),
                ]);
            }
        }
        for animal in self.pool::<Animal>(Pool::Animals) {
            write(&[animal.id]);
            if animal.state != 0 || animal.is_player() {
                write(&body(animal));
                write(&animal.thoughts());
            }
        }
        self.pool(Pool::Flights).iter().for_each(|flight| write(&flight_words(flight)));
        for shot in &self.pool::<Projectile>(Pool::Shots)[..clock.shots.into()] {
            let ((x, y), flight) = (shot.position.bits(), pair(shot.heading.to_bits(), shot.ticks_left));
            write(&[x as u32, y as u32, shot.owner, flight, pair(shot.species, shot.serial)]);
        }
        self.pool::<Spot>(Pool::Baits)[..clock.baits.into()].iter().for_each(|bait| write(&[bait.0]));
        let (quads, rest) = self.pool::<u8>(Pool::Tiles).as_chunks();
        quads.iter().for_each(|&quad| write(&[u32::from_le_bytes(quad)]));
        rest.iter().for_each(|&tile| write(&[tile.into()]));
        hasher.finish()
    }
}

#[inline]
fn body(animal: &Animal) -> [u32; 12] {
    let ((x, y), feels) = (animal.position.bits(), animal.stimuli.0.map(|stimulus| stimulus.to_bits()));
    let [a, b, c, d, e, f, g, h] = animal.personality.0;
    [
        x as u32,
        y as u32,
        pair(animal.heading.to_bits(), animal.age),
        animal.node.into(),
        animal.home.0,
        animal.random.state(),
        pair(feels[0], feels[1]),
        pair(feels[2], feels[3]),
        pair(feels[4], feels[5]),
        pair(feels[6], feels[7]),
        u32::from_le_bytes([a, b, c, d]),
        u32::from_le_bytes([e, f, g, h]),
    ]
}
