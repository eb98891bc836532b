use postcard::ser_flavors::{Flavor, Size, Slice};

use super::schema::{Bullet, ENVELOPE, Header, Life, PopulationRecord, SlotRecord, Track};
use super::stream::{Pieces, Writer};
use super::{extras, scratch};
use crate::senses::Slot;
use crate::world::container::World;
use crate::world::limits::RULES;
use crate::world::store::{
    CreatureView, Projectile, Route, SLOW_TICK, StatusFlags, Stride, Tally, WorldView,
};
use crate::world::stored::{Envelope, FormatError};

impl<M: AsRef<[u32]>> World<M> {
    /// How many bytes a [`snapshot`](Self::snapshot) takes now.
    pub fn snapshot_len(&self) -> usize {
        // Counting cannot fail.
        Envelope::HEAD + self.write(Size::default()).unwrap_or_default() + Envelope::TAIL
    }

    /// Writes the whole state, and gives its length. [`restore`](Self::restore) has an example.
    ///
    /// # Errors
    ///
    /// If `out` is shorter than [`snapshot_len`](Self::snapshot_len).
    pub fn snapshot(&self, out: &mut [u8]) -> Result<usize, FormatError> {
        let body = out.get_mut(Envelope::HEAD..).ok_or(FormatError::BufferTooSmall)?;
        let body = self.write(Slice::new(body)).map_err(|_| FormatError::BufferTooSmall)?;
        let len = Envelope::HEAD + body.len() + Envelope::TAIL;
        ENVELOPE.seal(out.get_mut(..len).ok_or(FormatError::BufferTooSmall)?);
        Ok(len)
    }

    /// Gives `out` the bytes of a [`snapshot`](Self::snapshot) piece by piece, so that they can go straight to flash.
    pub fn stream_snapshot(&self, out: &mut dyn FnMut(&[u8])) {
        // Passing bytes on cannot fail.
        ENVELOPE.stream(None, out, &|out| self.write(Pieces::new(out)).unwrap_or_default());
    }

    fn write<F: Flavor>(&self, output: F) -> postcard::Result<F::Output> {
        let mut writer = Writer::new(output);
        self.read(|world| {
            lasting(world, &mut writer);
            scratch::write(world, &mut writer);
        });
        writer.finish()
    }
}

fn lasting(world: WorldView<'_>, writer: &mut Writer<impl Flavor>) {
    let (layout, clock) = (world.tables.layout, world.clock);
    writer.put(&Header {
        fingerprint: layout.fingerprint,
        rules: RULES,
        scene: layout.scene,
        now: clock.now,
        light: clock.light.to_bits(),
        shots: clock.shots,
        items: clock.items,
        fired: clock.fired,
        paths_found: clock.paths_found,
    });
    writer.bytes(world.tiles);
    for (population, tally) in world.tables.populations.iter().zip(world.region.pool::<Tally>()) {
        writer.put(&PopulationRecord {
            random: tally.random.state(),
            spawned: tally.spawned,
            prints: tally.ring.len() as u16,
        });
        for creature in population.slots.range().map(|slot| world.creature(slot)) {
            let has_life = !creature.me.status.is_empty();
            writer.put(&SlotRecord { id: creature.me.id, life: has_life.then(|| life(&creature)) });
            if has_life {
                extras::tell(&creature, &mut |extra| writer.put(&extra));
            }
        }
        for (print, age) in tally.ring.slots(&world.region.pool()[population.prints.range()]) {
            let Slot { x, y, heading, sequence, .. } = *print;
            writer.put(&Track { owner: print.owner(), position: (x, y), heading, sequence, age });
        }
    }
    for &Projectile { position, owner, heading, ticks_left, species, serial, .. } in world.shots() {
        writer.put(&Bullet {
            position: position.bits(),
            heading: heading.to_bits(),
            owner,
            species,
            ticks_left,
            serial,
        });
    }
    for (at, item) in world.items() {
        writer.put(&(at.bits(), extras::thing(world.tables, item)));
    }
}

fn life(creature: &CreatureView<'_>) -> Life {
    let me = creature.me;
    Life {
        position: me.position.bits(),
        heading: me.heading.to_bits(),
        home: me.home.position().bits(),
        stimuli: me.stimuli.0.map(|stimulus| stimulus.to_bits()),
        personality: me.personality.0,
        age: u32::from(me.age) * u32::from(SLOW_TICK),
        random: me.random.state(),
        node: creature.cell::<Route>().and_then(Route::next),
        sequence: creature.cell::<Stride>().map_or(0, |stride| stride.sequence),
        has_goal: me.status.contains(StatusFlags::HAS_GOAL),
        hurries: me.status.contains(StatusFlags::HURRIES),
    }
}
