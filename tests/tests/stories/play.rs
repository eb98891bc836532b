//! A world in which a test plays the player, with a log of its events.

use std::path::{Path, PathBuf};

use tinyfauna_core::authoring::Compiled;
use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Length, Vector};
use tinyfauna_core::world::{Creature, CreatureId, Event, Input, Scene, World};

pub(crate) const PLAYER: CreatureId = CreatureId::new(0);

pub(crate) fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub(crate) fn tile(column: u16, row: u16) -> Vector {
    Tile::new(column, row).centre()
}

/// In pixels.
pub(crate) fn distance(from: Vector, to: Vector) -> i32 {
    Length::pixels((to - from).length())
}

pub(crate) struct Play<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) seed: u32,
    pub(crate) world: World<Vec<u32>>,
    pub(crate) events: Vec<Event>,
    pub(crate) input: Input,
}

impl<'a> Play<'a> {
    /// A scene at its start, with each of 20 seeds.
    pub(crate) fn each(compiled: &'a Compiled) -> impl Iterator<Item = Self> {
        assert_eq!(compiled.warnings(), []);
        let scene = compiled.scene();
        (0..20).map(move |seed| {
            let world = World::new(scene, seed, vec![0; scene.memory_words()]).unwrap();
            Self { scene, seed, world, events: Vec::new(), input: Input::new() }
        })
    }

    pub(crate) fn tick(&mut self) {
        self.world.tick_with(&[self.input], |event| self.events.push(event));
    }

    pub(crate) fn run(&mut self, seconds: u32) {
        (0..seconds * 30).for_each(|_| self.tick());
    }

    /// What is read after each tick of some seconds.
    pub(crate) fn sample<T>(&mut self, seconds: u32, read: impl Fn(&Self) -> T) -> Vec<T> {
        let next = |_| {
            self.tick();
            read(self)
        };
        (0..seconds * 30).map(next).collect()
    }

    /// Runs until something is so, which must be within some seconds.
    #[track_caller]
    pub(crate) fn until(&mut self, seconds: u32, is_so: impl Fn(&Self) -> bool) {
        let came_true = (0..seconds * 30).any(|_| {
            self.tick();
            is_so(self)
        });
        let latest = &self.events[self.events.len().saturating_sub(12)..];
        assert!(came_true, "seed {}: not within {seconds} s, after {latest:?}", self.seed);
    }

    /// Walks the player straight to a place.
    pub(crate) fn walk_to(&mut self, place: Vector) {
        for _ in 0..600 {
            let way = place - self.at(PLAYER);
            let [x, y] = [way.x, way.y].map(|part| (part.pixels() / 2).signum() as i8);
            self.input = self.input.towards(x, y);
            if (x, y) == (0, 0) {
                return;
            }
            self.tick();
        }
        panic!("seed {}: the player cannot get to {place:?}", self.seed);
    }

    pub(crate) fn all(&self, species: &str) -> Vec<CreatureId> {
        let species = self.scene.find_species(species).unwrap();
        self.world.creatures().filter(|one| one.species() == species).map(Creature::id).collect()
    }

    pub(crate) fn the(&self, species: &str) -> CreatureId {
        self.all(species)[0]
    }

    #[track_caller]
    pub(crate) fn get(&self, id: CreatureId) -> Creature<'_> {
        self.world.creature(id).unwrap()
    }

    pub(crate) fn at(&self, id: CreatureId) -> Vector {
        self.get(id).position()
    }

    pub(crate) fn gap(&self, one: CreatureId, other: CreatureId) -> i32 {
        distance(self.at(one), self.at(other))
    }

    /// The name of its reaction.
    pub(crate) fn doing(&self, id: CreatureId) -> &'a str {
        let species = self.scene.species().nth(self.get(id).species().index()).unwrap();
        species.reaction_name(self.get(id).reaction().unwrap()).unwrap()
    }

    /// The name of the terrain at a place.
    pub(crate) fn ground(&self, place: Vector) -> &'a str {
        let terrain = self.world.terrain(Tile::at(place).unwrap()).unwrap();
        self.scene.terrains().nth(terrain.index()).unwrap().name()
    }

    /// How many events of some name a creature has had.
    pub(crate) fn count(&self, id: CreatureId, name: &str) -> usize {
        self.events.iter().filter(|event| event.creature() == id && event.name() == name).count()
    }

    pub(crate) fn has_bitten(&self, biter: CreatureId, victim: CreatureId) -> bool {
        let is_it = |event: &Event| matches!(*event, Event::Bit { creature, target, .. } if (creature, target) == (biter, victim));
        self.events.iter().any(is_it)
    }

    /// Where items have been put down.
    pub(crate) fn drops(&self) -> Vec<Vector> {
        let place = |event: &Event| match *event {
            Event::Dropped { position, .. } => Some(position),
            _ => None,
        };
        self.events.iter().filter_map(place).collect()
    }

    /// Has the player step up to a creature, and land one blow.
    #[track_caller]
    pub(crate) fn strike(&mut self, id: CreatureId) {
        let before = self.count(PLAYER, "bit");
        self.input = self.input.with_attack(true);
        for _ in 0..60 {
            if self.count(PLAYER, "bit") == before {
                self.world.place(PLAYER, self.at(id)).unwrap();
                self.tick();
            }
        }
        self.input = self.input.with_attack(false);
        assert!(self.has_bitten(PLAYER, id), "seed {}", self.seed);
    }
}
