use serde::Serialize;

use super::schema::{Bullet, ENVELOPE, Header, Herd, Life, Place, Queue, Track};
use crate::senses::Slot;
use crate::world::state::{
    Animal, Kind, NO_NODE, NOBODY, Pool, Projectile, Spot, State, Tally, flight_words,
};
use crate::world::stored::Envelope;
use crate::world::{FormatError, RULES, World};

/// Writes as much as fits, and counts all of it.
struct Writer<'a> {
    out: &'a mut [u8],
    len: usize,
}

impl Writer<'_> {
    fn put(&mut self, record: &impl Serialize) {
        // The longest record, a `Place`, takes at most 81 bytes.
        let mut scratch = [0; 96];
        self.bytes(postcard::to_slice(record, &mut scratch).unwrap_or_default());
    }

    fn bytes(&mut self, bytes: &[u8]) {
        if let Some(room) = self.out.get_mut(self.len..self.len + bytes.len()) {
            room.copy_from_slice(bytes);
        }
        self.len += bytes.len();
    }
}

impl<M: AsRef<[u32]>> World<M> {
    /// How many bytes a [`snapshot`](Self::snapshot) takes now.
    pub fn snapshot_len(&self) -> usize {
        self.write(&mut [])
    }

    /// Writes the whole state, and gives its length. [`restore`](Self::restore) has an example.
    ///
    /// # Errors
    ///
    /// If `out` is shorter than [`snapshot_len`](Self::snapshot_len).
    pub fn snapshot(&self, out: &mut [u8]) -> Result<usize, FormatError> {
        let len = self.write(out);
        ENVELOPE.seal(out.get_mut(..len).ok_or(FormatError::BufferTooSmall)?);
        Ok(len)
    }

    fn write(&self, out: &mut [u8]) -> usize {
        let (mut writer, clock) = (Writer { out, len: Envelope::HEAD }, &self.clock);
        let (animals, tallies) = (self.pool::<Animal>(Pool::Animals), self.pool::<Tally>(Pool::Tallies));
        let has_life =
            |animal: &Animal| animal.state != 0 || animal.is_player() && animal.id < tallies[0].spawned;
        writer.put(&Header {
            outline: self.layout.outline,
            rules: RULES,
            scene: self.layout.scene,
            now: clock.now,
            light: clock.light.to_bits(),
            shots: clock.shots,
            baits: clock.baits,
            fired: clock.fired,
            paths_found: clock.paths_found,
        });
        writer.bytes(self.pool(Pool::Tiles));
        for (kind, tally) in self.pool::<Kind>(Pool::Kinds).iter().zip(tallies) {
            writer.put(&Herd {
                random: kind.random.state(),
                spawned: tally.spawned,
                prints: tally.ring.len() as u16,
            });
            for animal in &animals[kind.slots.range()] {
                writer.put(&Place { id: animal.id, life: has_life(animal).then(|| life(animal)) });
            }
            for (print, age) in tally.ring.slots(&self.pool::<Slot>(Pool::Prints)[kind.prints.range()]) {
                let Slot { owner, x, y, heading, sequence, .. } = *print;
                writer.put(&Track { owner, position: (x, y), heading, sequence, age });
            }
        }
        for shot in &self.pool::<Projectile>(Pool::Shots)[..clock.shots.into()] {
            let Projectile { position, owner, heading, ticks_left, species, serial } = *shot;
            let (position, heading, species) = (position.bits(), heading.to_bits(), species as u8);
            writer.put(&Bullet { position, heading, owner, species, ticks_left, serial });
        }
        self.pool::<Spot>(Pool::Baits)[..clock.baits.into()]
            .iter()
            .for_each(|bait| writer.put(&bait.position().bits()));

        for tally in tallies {
            let search = (tally.seeker != NOBODY).then_some((tally.seeker, tally.from, tally.to, tally.work));
            writer.put(&Queue { vacancy: tally.vacancy, turn: tally.turn, search });
        }
        animals.iter().filter(|animal| has_life(animal)).for_each(|animal| writer.put(&animal.thoughts()));
        self.pool(Pool::Flights).iter().for_each(|flight| writer.put(&flight_words(flight)));
        writer.len + Envelope::TAIL
    }
}

fn life(animal: &Animal) -> Life {
    Life {
        position: animal.position.bits(),
        heading: animal.heading.to_bits(),
        home: animal.home.position().bits(),
        stimuli: animal.stimuli.0.map(|stimulus| stimulus.to_bits()),
        personality: animal.personality.0,
        age: u32::from(animal.age) * 8,
        random: animal.random.state(),
        node: (animal.node != NO_NODE).then_some(animal.node),
        sequence: animal.sequence,
        has_goal: animal.has(State::Errand),
        hurries: animal.has(State::Hurries),
    }
}
