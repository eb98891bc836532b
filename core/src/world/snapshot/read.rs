use bytemuck::Zeroable;

use super::schema::{Bullet, ENVELOPE, Header, Herd, Life, Place, Queue, Track};
use crate::map::{Search, TILE_SIZE, Tile, fits};
use crate::math::{Angle, Length, Random, Score, Ticks, Vector};
use crate::mind::{Personality, Stimuli, Stimulus};
use crate::senses::{Ring, Slot};
use crate::world::scene::params::Param;
use crate::world::state::{
    Animal, Clock, Kind, NO_NODE, NOBODY, Pool, Pools, Projectile, Spot, State, Tally, flight_from,
};
use crate::world::stored::{require, take};
use crate::world::{Action, Drive, FormatError, MAX_SPECIES, RULES, World};

type Done = Result<(), FormatError>;

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Goes back to a [`snapshot`](Self::snapshot) of a world of the same scene, whatever its seed.
    ///
    /// Under the same [`RULES`], the run goes on exactly as it did. Under others, or if the scene has been
    /// edited but has the same names, size and populations, everyone is where and how they were, and makes
    /// up their mind afresh.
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
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        let (body, _) = ENVELOPE.open(bytes)?;
        let mut streams = [Random::new(0); MAX_SPECIES];
        let mut reader =
            Reader { pools: self.pools(), rest: body, tiles: &[], writes: false, streams: &mut streams };
        // The first pass only checks.
        for writes in [false, true] {
            (reader.rest, reader.writes) = (body, writes);
            reader.read()?;
        }
        let kinds: &mut [Kind] = self.layout.cut(&mut self.memory.as_mut(), Pool::Kinds);
        kinds.iter_mut().zip(streams).for_each(|(kind, stream)| kind.random = stream);
        Ok(())
    }
}

struct Reader<'a> {
    pools: Pools<'a>,
    rest: &'a [u8],
    tiles: &'a [u8],
    writes: bool,
    streams: &'a mut [Random; MAX_SPECIES],
}

impl<'a> Reader<'a> {
    fn read(&mut self) -> Done {
        let header: Header = take(&mut self.rest)?;
        if header.outline != self.pools.layout.outline {
            return Err(FormatError::OtherScene);
        }
        let Header { now, shots, baits, fired, paths_found, .. } = header;
        require(header.light <= Score::ONE.to_bits(), "the light")?;
        require(
            usize::from(shots) <= self.pools.shots.len() && usize::from(baits) <= self.pools.baits.len(),
            "a count",
        )?;
        if self.writes {
            *self.pools.clock =
                Clock { now, light: Score::from_bits(header.light), shots, baits, fired, paths_found };
        }
        self.tiles()?;
        let lives = self.rest;
        (0..self.pools.kinds.len()).try_for_each(|species| self.herd(species))?;
        (0..shots.into()).try_for_each(|index| self.shot(index))?;
        for index in 0..baits.into() {
            let (x, y) = take(&mut self.rest)?;
            require(self.is_on_map(Vector::from_bits(x, y)), "a bait")?;
            if self.writes {
                self.pools.baits[index] = Spot::of(Vector::from_bits(x, y));
            }
        }
        if (header.rules, header.scene) == (RULES, self.pools.layout.scene) {
            self.scratch(lives)
        } else {
            Ok(())
        }
    }

    fn tiles(&mut self) -> Done {
        (self.tiles, self.rest) =
            self.rest.split_at_checked(self.pools.tiles.len()).ok_or(FormatError::Nonsense("the tiles"))?;
        let layout = self.pools.layout;
        let is_sound = |&tile: &u8| {
            tile & 0x0F < layout.terrains && (tile < 16 || layout.grows_food >> (tile & 0x0F) & 1 != 0)
        };
        require(self.tiles.iter().all(is_sound), "a tile")?;
        if self.writes {
            self.pools.tiles.copy_from_slice(self.tiles);
        }
        Ok(())
    }

    fn herd(&mut self, species: usize) -> Done {
        let (kind, herd): (_, Herd) = (&self.pools.kinds[species], take(&mut self.rest)?);
        self.streams[species] = Random::new(herd.random);
        let ring = Ring::new(Ticks::new(kind.get(Param::PrintLifetime)));
        let mut tally = Tally { spawned: herd.spawned, seeker: NOBODY, ring, ..Tally::zeroed() };
        require(species > 0 || herd.spawned <= self.pools.layout.players, "the number of players")?;

        for slot in kind.slots.range() {
            let Place { id, life } = take(&mut self.rest)?;
            let is_its_own = if species == 0 {
                id as usize == slot && life.is_some() == (id < herd.spawned)
            } else if id == NOBODY {
                life.is_none()
            } else {
                self.pools.layout.slot(id) == slot
            };
            require(is_its_own, "an id")?;
            let vacant = Animal { species: species as u8, id, ..Animal::zeroed() };
            let animal = life.map_or(Ok(vacant), |life| self.animal(kind, vacant, &life))?;
            tally.alive += u32::from(animal.has(State::Alive));
            if self.writes {
                self.pools.animals[slot] = animal;
            }
        }

        // Prints that an edited scene has no room or no lifetime for are not laid.
        let mut oldest = u16::MAX;
        for _ in 0..herd.prints {
            let Track { owner, position: (x, y), heading, sequence, age } = take(&mut self.rest)?;
            let position = Vector::from_pixels(x.into(), y.into());
            require(age <= oldest && self.is_on_map(position), "a print")?;
            oldest = age;
            if self.writes {
                let print = Slot::new(owner, sequence, position, Angle::from_bits(u16::from(heading) << 8));
                tally.ring.lay(&mut self.pools.prints[kind.prints.range()], print, age);
            }
        }
        if self.writes {
            self.pools.tallies[species] = tally;
            self.pools.flights[kind.flights.range()].fill(Zeroable::zeroed());
        }
        Ok(())
    }

    /// A creature with a fresh mind.
    fn animal(&self, kind: &Kind, vacant: Animal, life: &Life) -> Result<Animal, FormatError> {
        let [position, home] = [life.position, life.home].map(|(x, y)| Vector::from_bits(x, y));
        let is_alive = life.stimuli[Stimulus::Health.index()] > 0;
        let land =
            self.pools.layout.land(self.tiles, if is_alive || vacant.is_player() { kind.closed } else { 0 });
        require(fits(&land, position, kind.pixels(Param::Radius)), "someone in a wall")?;
        require(self.is_on_map(home), "a home off the map")?;
        require(life.stimuli.iter().all(|&bits| bits <= Score::ONE.to_bits()), "a stimulus")?;
        require(life.node.is_none_or(|node| usize::from(node) < self.pools.stops.len()), "a node")?;

        let heading = Angle::from_bits(life.heading);
        let mut animal = Animal {
            action: if vacant.is_player() { Action::Play } else { Action::Roam } as u8,
            drive: Drive::Roam as u8,
            sequence: life.sequence,
            personality: Personality(life.personality),
            heading,
            course: heading,
            age: u16::try_from(life.age / 8).unwrap_or(u16::MAX),
            node: life.node.unwrap_or(NO_NODE),
            stimuli: Stimuli(life.stimuli.map(Score::from_bits)),
            position,
            goal: Spot::NONE,
            home: Spot::of(home),
            target: NOBODY,
            random: Random::new(life.random),
            ..vacant
        };
        animal.set(State::Thinks, is_alive || !animal.is_player());
        animal.set(State::Alive, is_alive);
        animal.set(State::Errand, is_alive && life.has_goal);
        animal.set(State::Hurries, is_alive && life.hurries);
        Ok(animal)
    }

    fn shot(&mut self, index: usize) -> Done {
        let Bullet { position: (x, y), heading, owner, species, ticks_left, serial } = take(&mut self.rest)?;
        let (position, heading) = (Vector::from_bits(x, y), Angle::from_bits(heading));
        let is_fired =
            self.pools.kinds.get(usize::from(species)).is_some_and(|kind| kind.has(Param::ShotSpeed));
        require(is_fired && self.is_on_map(position), "a shot")?;
        if self.writes {
            self.pools.shots[index] =
                Projectile { position, owner, heading, ticks_left, species: species.into(), serial };
        }
        Ok(())
    }

    /// Reads the scratch part, going over the lasting part's `lives` again beside it.
    fn scratch(&mut self, mut lives: &'a [u8]) -> Done {
        for (kind, tally) in self.pools.kinds.iter().zip(&mut *self.pools.tallies) {
            let Queue { vacancy, turn, search } = take(&mut self.rest)?;
            require(search.is_none() || !kind.search.is_empty(), "a search")?;
            if self.writes {
                (tally.vacancy, tally.turn) = (vacancy, turn);
            }
            if let Some((seeker, from, to, mut work)) = search.filter(|_| self.writes) {
                (tally.seeker, tally.from, tally.to, tally.work) = (seeker, from, to, work);
                let [from, to] = [from, to].map(|[x, y]| Tile::new(x, y));
                let land = self.pools.layout.land(self.pools.tiles, kind.closed);
                Search::start(&mut self.pools.searches[kind.search.range()], from, to).run(&land, &mut work);
            }
        }
        for kind in self.pools.kinds {
            let herd: Herd = take(&mut lives)?;
            for slot in kind.slots.range() {
                let Some(life) = take::<Place>(&mut lives)?.life else { continue };
                let mut animal = self.pools.animals[slot];
                animal.set_thoughts(take(&mut self.rest)?);
                require(
                    is_sane(&animal, life.stimuli[Stimulus::Health.index()] > 0),
                    "a creature's thoughts",
                )?;
                if self.writes {
                    self.pools.animals[slot] = animal;
                }
            }
            (0..herd.prints).try_for_each(|_| take::<Track>(&mut lives).map(drop))?;
        }
        for index in 0..self.pools.flights.len() {
            let flight = flight_from(take(&mut self.rest)?);
            if self.writes {
                self.pools.flights[index] = flight;
            }
        }
        require(self.rest.is_empty(), "bytes after the end")
    }

    /// The far edges count, since a remembered position may be rounded onto them.
    fn is_on_map(&self, position: Vector) -> bool {
        let within = |at: Length, tiles: u16| {
            (Length::ZERO..=Length::from_pixels(i32::from(tiles) * TILE_SIZE)).contains(&at)
        };
        within(position.x, self.pools.layout.width) && within(position.y, self.pools.layout.height)
    }
}

fn is_sane(animal: &Animal, is_alive: bool) -> bool {
    let is_dead = animal.state == State::Thinks as u8 || animal.state == 0 && animal.is_player();
    (if is_alive { animal.has(State::Alive) } else { is_dead })
        && animal.is(Action::Play) == animal.is_player()
        && usize::from(animal.action) < Action::ALL.len()
        && usize::from(animal.corners) <= animal.way.len()
        && (animal.knows == 0 || !animal.is_player())
}
