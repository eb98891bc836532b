use bytemuck::Zeroable;

use super::schema::{Bullet, ENVELOPE, Extra, Header, Life, PopulationRecord, SlotRecord, Track};
use super::{extras, scratch};
use crate::math::{Angle, Random, Score, Vector};
use crate::mind::{Personality, Stimuli, Stimulus};
use crate::senses::{Call, Ring, Slot};
use crate::world::action::Action;
use crate::world::container::World;
use crate::world::effects::{self, lifecycle};
use crate::world::ids::{CreatureId, StateId};
use crate::world::limits::RULES;
use crate::world::store::{
    Clock, CreatureData, Flags, ItemDetails, Pool, Pools, Projectile, Route, SLOW_TICK, SpeciesData, Spot,
    StatusFlags, Stop, Stride, Tally, Walls,
};
use crate::world::stored::{FormatError, require, take};
use crate::world::tick;

type Done = Result<(), FormatError>;

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Goes back to a [`snapshot`](Self::snapshot) of a world of the same scene, whatever its seed.
    ///
    /// Under the same [`RULES`], the run goes on exactly as it did. Under others, or if the scene has been
    /// edited but has the same names, size and populations, everyone is where and how they were, and makes
    /// up their mind afresh. One that no longer fits where it was is moved clear of the walls, and shots, items,
    /// prints and routes that the scene no longer allows are dropped. For any other edit, see [`load`](Self::load).
    ///
    /// ```
    /// use tinyfauna_core::{authoring::Source, world::World};
    ///
    /// let compiled = Source::new("pen.toml", r#"
    ///     map.tiles = "...."
    ///     species.hen = {}
    ///     spawn = [{ species = "hen" }]
    /// "#).compile()?;
    /// let mut world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()])?;
    /// let (mut saved, hash) = (vec![0; world.snapshot_len()], world.hash());
    /// world.snapshot(&mut saved)?;
    /// world.tick(&[]);
    /// world.restore(&saved)?;
    /// assert_eq!(world.hash(), hash);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bytes are not a sound snapshot of this scene. The world is then unchanged.
    #[inline(never)]
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        let opened = ENVELOPE.read(bytes)?;
        let pools = &mut self.pools();
        // The first pass only checks.
        for writes in [false, true] {
            let has_extras = opened.version > 1;
            Reader { pools, rest: opened.body, tiles: &[], has_extras, is_edited: false, writes }.read()?;
        }
        tick::index(pools);
        self.is_index_stale = false;
        Ok(())
    }
}

struct Reader<'p, 'a, 'b> {
    pools: &'p mut Pools<'a>,
    rest: &'b [u8],
    tiles: &'b [u8],
    has_extras: bool,
    /// The scene is not quite the one that the snapshot was taken of.
    is_edited: bool,
    writes: bool,
}

impl Reader<'_, '_, '_> {
    fn read(&mut self) -> Done {
        let (header, layout): (Header, _) = (take(&mut self.rest)?, self.pools.tables.layout);
        if header.fingerprint != layout.fingerprint {
            return Err(FormatError::OtherScene);
        }
        self.is_edited = header.scene != layout.scene;
        let Header { now, fired, paths_found, .. } = header;
        require(header.light <= Score::ONE.to_bits(), "the light")?;
        let has_room = usize::from(header.shots) <= layout.count(Pool::Shots)
            && usize::from(header.items) <= layout.count(Pool::ItemSpots);
        require(has_room || self.is_edited, "a count")?;
        if self.writes {
            *self.pools.clock =
                Clock { now, paths_found, light: Score::from_bits(header.light), shots: 0, items: 0, fired };
            self.pools.region.words_mut(Pool::Atlases).fill(0);
            self.pools.region.pool_mut().fill(Call::SILENCE);
        }
        self.tiles()?;
        (0..self.pools.tables.populations.len()).try_for_each(|species| self.population(species))?;
        (0..header.shots).try_for_each(|_| self.shot())?;
        (0..header.items).try_for_each(|_| self.item())?;
        if header.rules != RULES || self.is_edited || !self.has_extras {
            return Ok(());
        }
        scratch::Reader { pools: self.pools, rest: self.rest, writes: self.writes }.read(header.shots)
    }

    fn tiles(&mut self) -> Done {
        (self.tiles, self.rest) =
            self.rest.split_at_checked(self.pools.tiles.len()).ok_or(FormatError::Nonsense("the tiles"))?;
        let (terrains, grows_food) = (self.pools.tables.grounds.len(), self.pools.tables.layout.grows_food);
        let grows = |tile: u8| grows_food >> (tile & 0x0F) & 1 != 0;
        let is_sound =
            |&tile: &u8| usize::from(tile & 0x0F) < terrains && (tile < 16 || grows(tile) || self.is_edited);
        require(self.tiles.iter().all(is_sound), "a tile")?;
        for (own, &stored) in self.pools.tiles.iter_mut().zip(self.tiles).filter(|_| self.writes) {
            *own = if grows(stored) { stored } else { stored & 0x0F };
        }
        Ok(())
    }

    fn population(&mut self, species: usize) -> Done {
        let (tables, population): (_, PopulationRecord) = (self.pools.tables, take(&mut self.rest)?);
        let ring = Ring::new(tables.species[species].print_lifetime());
        let mut tally = Tally {
            spawned: population.spawned,
            random: Random::new(population.random),
            ring,
            ..Tally::zeroed()
        };
        require(species > 0 || population.spawned <= tables.layout.players, "the number of players")?;

        for slot in tables.populations[species].slots.range() {
            let SlotRecord { id, life } = take(&mut self.rest)?;
            let is_its_own = match CreatureId::new(id) {
                _ if species == 0 => id as usize == slot && life.is_some() == (id < population.spawned),
                CreatureId::NOBODY => life.is_none(),
                id => tables.layout.slot(id) == slot,
            };
            require(is_its_own, "an id")?;
            let vacant = CreatureData::vacant(species as u8, id);
            if self.writes {
                self.pools.creatures[slot] = vacant;
                self.pools.clear_columns(slot);
            }
            if let Some(life) = life {
                tally.alive += u32::from(self.life(slot, vacant, &life)?);
            }
        }

        if self.writes {
            *self.pools.tally(species) = tally;
        }

        // Prints that an edited scene has no room or no lifetime for are not laid.
        let mut oldest = u16::MAX;
        for _ in 0..population.prints {
            let Track { owner, position: (x, y), heading, sequence, age } = take(&mut self.rest)?;
            let position = Vector::from_pixels(x.into(), y.into());
            require(age <= oldest && self.is_on_map(position), "a print")?;
            oldest = age;
            if self.writes {
                let print = Slot::new(owner, sequence, position, Angle::from_bits(u16::from(heading) << 8));
                self.pools.lay(species, print, age);
            }
        }
        Ok(())
    }

    /// Reads a creature's extras, and gives the state and the status that they put it in.
    fn extras(&mut self, slot: usize, random: Random) -> Result<(Option<StateId>, StatusFlags), FormatError> {
        if self.writes {
            // Needs and traits that the snapshot does not have are drawn as at a birth.
            self.pools.creatures[slot].random = random;
            lifecycle::endow(self.pools, slot);
        }
        let (mut state, mut status) = (None, StatusFlags::empty());
        while self.has_extras {
            let extra = take(&mut self.rest)?;
            extras::restore(self.pools, slot, &extra, self.writes)?;
            match extra {
                Extra::End => break,
                Extra::State { now, .. } => {
                    state = extras::state_named(&self.pools.tables, self.pools.creatures[slot].species, now)
                }
                _ => status = extras::status_after(status, &extra),
            }
        }
        Ok((state, status))
    }

    /// Reads a creature, which gets a fresh mind, and says whether it is alive.
    fn life(&mut self, slot: usize, vacant: CreatureData, life: &Life) -> Result<bool, FormatError> {
        let (tables, random) = (self.pools.tables, Random::new(life.random));
        let (state, status) = self.extras(slot, random)?;
        let (data, is_driven) =
            (&tables.species[tables.place_of(vacant.species, state)], status.contains(StatusFlags::OWNED));
        let [position, home] = [life.position, life.home].map(|(x, y)| Vector::from_bits(x, y));
        let (is_alive, is_player) = (life.stimuli[Stimulus::Health.index()] > 0, vacant.is_player());
        let land = tables.layout.land(
            self.tiles,
            if is_alive || is_player || status == StatusFlags::STEERED { data.closed } else { 0 },
        );
        let walls = Walls::new(land, data.radius());
        let position = match walls.fits(position) || is_driven && self.is_on_map(position) {
            true => Some(position),
            false => (self.is_edited && self.is_on_map(position)).then(|| walls.nudge(position)).flatten(),
        };
        let position = position.ok_or(FormatError::Nonsense("someone in a wall"))?;
        let node = life.node.filter(|&node| usize::from(node) < tables.region.pool::<Stop>().len());
        require(self.is_on_map(home), "a home off the map")?;
        require(life.stimuli.iter().all(|&bits| bits <= Score::ONE.to_bits()), "a stimulus")?;
        require(node == life.node || self.is_edited, "a node")?;
        if self.writes {
            embody(self.pools, slot, data, life, position, status);
            self.pools.put(slot, Route::to(node));
        }
        Ok(is_alive)
    }

    fn shot(&mut self) -> Done {
        let Bullet { position: (x, y), heading, owner, species, ticks_left, serial } = take(&mut self.rest)?;
        let (position, heading) = (Vector::from_bits(x, y), Angle::from_bits(heading));
        require(
            usize::from(species) < self.pools.tables.populations.len() && self.is_on_map(position),
            "a shot",
        )?;
        let room = self.pools.region.pool_mut().get_mut(usize::from(self.pools.clock.shots));
        if let Some(shot) = room.filter(|_| self.writes) {
            *shot = Projectile { position, owner, heading, ticks_left, species, state: None.into(), serial };
            self.pools.clock.shots += 1;
        }
        Ok(())
    }

    fn item(&mut self) -> Done {
        let (x, y) = take(&mut self.rest)?;
        require(self.is_on_map(Vector::from_bits(x, y)), "a bait")?;
        let item = if self.has_extras {
            extras::item(&self.pools.tables, &take(&mut self.rest)?)?
        } else {
            Some(ItemDetails::BAIT)
        };
        if let Some(item) = item.filter(|_| self.writes) {
            effects::put_down(self.pools, Vector::from_bits(x, y), item).ok();
        }
        Ok(())
    }

    fn is_on_map(&self, position: Vector) -> bool {
        self.pools.tables.layout.reaches(position)
    }
}

/// Puts a saved creature in a free slot, with a fresh mind. It has a `status` if the game drives it or it is downed.
pub(super) fn embody(
    pools: &mut Pools<'_>,
    slot: usize,
    data: &SpeciesData,
    life: &Life,
    position: Vector,
    status: StatusFlags,
) {
    let CreatureData { species, id, .. } = pools.creatures[slot];
    let (is_alive, is_player) = (life.stimuli[Stimulus::Health.index()] > 0, species == 0);
    let (is_played, is_down) = (
        is_player || status.contains(StatusFlags::OWNED),
        !is_alive && status.contains(StatusFlags::STEERED),
    );
    let heading = Angle::from_bits(life.heading);
    let mut creature = CreatureData {
        mind: lifecycle::fresh_mind(data, is_played || !is_alive),
        status,
        heading,
        age: u16::try_from(life.age / u32::from(SLOW_TICK)).unwrap_or(u16::MAX),
        stimuli: Stimuli(life.stimuli.map(Score::from_bits)),
        personality: Personality(life.personality),
        home: Spot::of(Vector::from_bits(life.home.0, life.home.1)),
        position,
        random: Random::new(life.random),
        ..CreatureData::vacant(species, id)
    };
    creature.mind.flags.insert(Flags::DUE);
    if is_down {
        creature.mind.look.set_action(Action::Downed);
    }
    creature.status.set(StatusFlags::STEERED, is_player || is_down);
    creature.status.set(StatusFlags::ALIVE, is_alive);
    creature.status.set(
        StatusFlags::DYING,
        if is_down { status.contains(StatusFlags::DYING) } else { !is_alive && !is_player },
    );
    creature.status.set(StatusFlags::HAS_GOAL, is_alive && life.has_goal);
    creature.status.set(StatusFlags::HURRIES, is_alive && life.hurries);
    pools.creatures[slot] = creature;
    pools.note_state(slot);
    pools.put(slot, Stride { walked: 0, sequence: life.sequence });
}
