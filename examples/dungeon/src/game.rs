//! The rules: find each level's key, and take the stairs down with the dog.

use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Length, Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::*;

use crate::armour::{Armour, COMBAT};

pub type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub const HERO: CreatureId = CreatureId::new(0);
/// The dog's tag. Its id is another in each level.
pub const DOG: u32 = 1;
const REACH: Length = Length::from_pixels(14);

pub fn load_levels() -> Fallible<Vec<Compiled>> {
    let load =
        |name: &str| Source::load(format!("{}/levels/{name}.toml", env!("CARGO_MANIFEST_DIR")))?.compile();
    Ok(["cellar", "crypt", "lair"].map(load).into_iter().collect::<Result<_, _>>()?)
}

pub struct Dungeon<'a> {
    pub scene: Scene<'a>,
    /// The levels that are still to come.
    pub below: &'a [Compiled],
    pub world: World<Vec<u32>>,
    pub armour: Armour,
    pub news: &'static str,
    pub is_over: bool,
}

impl<'a> Dungeon<'a> {
    pub fn new(levels: &'a [Compiled]) -> Fallible<Self> {
        let (first, below) = levels.split_first().ok_or("there are no levels")?;
        let (scene, (mut world, start)) = (first.scene(), open(first.scene())?);
        let species = scene.find_species("dog").ok_or("there is no dog")?;
        let fearless = Character::new().with_personality(Stimulus::Fear, Score::ZERO);
        let dog = world.spawn_as(species, start, &fearless.with_tag(DOG))?;
        world.order(dog, Order::Defend(HERO))?;
        let news = "Find the key, and take the stairs.";
        Ok(Self { scene, below, world, armour: Armour::default(), news, is_over: false })
    }

    pub fn tick(&mut self, input: Input) -> Fallible {
        self.world.tick_game(&mut self.armour, &[input], |event| match event {
            Event::Downed { .. } => self.news = "Your dog is down. Go to it!",
            Event::Died { creature: HERO, .. } => (self.news, self.is_over) = ("You are dead.", true),
            _ => {}
        });
        let here = self.world.creature(HERO).ok_or("there is no hero")?.position();
        let fallen =
            self.world.tagged(DOG).filter(|dog| dog.is_downed() && dog.position().is_within(here, REACH));
        if let Some(dog) = fallen.map(Creature::id) {
            self.world.revive(dog, Score::HALF)?;
            self.news = "Your dog gets up.";
        }
        self.pick_up(here)?;
        if Tile::at(here).and_then(|tile| self.world.terrain(tile)) == self.scene.find_terrain("stairs") {
            self.descend()?;
        }
        Ok(())
    }

    fn pick_up(&mut self, here: Vector) -> Fallible {
        let mut takes = |name| {
            self.scene.find_item(name).and_then(|kind| self.world.remove_item(kind, here, REACH)).is_some()
        };
        if takes("helmet") || takes("shield") {
            self.armour.pieces += 1;
            self.news = "Armour! Blows now hurt less.";
        } else if takes("key") {
            let (door, ground) = (self.scene.find_terrain("door"), TerrainId::new(0));
            for (tile, _) in self.scene.tiles().filter(|&(_, terrain)| Some(terrain) == door) {
                self.world.set_terrain(tile, ground)?;
            }
            self.news = "A door opens.";
        }
        Ok(())
    }

    /// Takes the hero and the dog to the next level, with their wounds, their hunger and the dog's order.
    fn descend(&mut self) -> Fallible {
        let Some((next, below)) = self.below.split_first() else {
            (self.news, self.is_over) = ("You are out, and so is your dog!", true);
            return Ok(());
        };
        let dog = self.world.tagged(DOG).ok_or("there is no dog")?.id();
        let mut party = [0; 256];
        let len = self.world.leave(self.scene, &[HERO, dog], &mut party)?;
        let (mut world, start) = open(next.scene())?;
        world.enter(next.scene(), &party[..len], start, |lost| println!("{lost}"))?;
        (self.scene, self.below, self.world, self.news) = (next.scene(), below, world, "Down you go.");
        Ok(())
    }
}

/// A level's world, and where its `@` is.
fn open(scene: Scene<'_>) -> Fallible<(World<Vec<u32>>, Vector)> {
    let world = World::with(scene, Engine::WHOLE.with_game(&COMBAT), 1, vec![0; scene.memory_words()])?;
    let start = world.creature(HERO).ok_or("the map has no @")?.position();
    Ok((world, start))
}
