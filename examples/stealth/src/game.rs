//! The rules: steal every gem, and get back to the stairs.

use std::fs;

use macroquad::math::Vec2;
use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Angle, Length, Vector};
use tinyfauna_core::world::*;

use crate::hero::{Hero, tiles_under};
use crate::keys::{Doors, KEYS};

pub type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub const HERO: CreatureId = CreatureId::new(0);

pub struct Game<'a> {
    pub scene: Scene<'a>,
    pub world: World<Vec<u32>>,
    pub hero: Hero,
    pub dog: CreatureId,
    pub steps: u32,
    pub news: String,
    gem: ItemId,
    doors: Doors,
}

impl<'a> Game<'a> {
    pub fn new(scene: Scene<'a>) -> Fallible<Self> {
        let mut world = World::with(scene, Engine::WHOLE.with_game(&KEYS), 1, vec![0; scene.memory_words()])?;
        let dog = world.creatures().find(|one| Some(one.species()) == scene.find_species("dog"));
        let (dog, gem) = dog.map(Creature::id).zip(scene.find_item("gem")).ok_or("no dog, or no gems")?;
        world.order(dog, Order::Follow(HERO))?;
        let (hero, news) = (hero_in(&world)?, "Steal every gem, and get back to the stairs.".into());
        let doors = Doors { open: scene.find_terrain("doorway").ok_or("no doors")? };
        Ok(Self { scene, world, hero, dog, steps: 0, news, gem, doors })
    }

    /// A sixtieth of a second. The world ticks in every second one.
    pub fn step(&mut self, wish: Vec2, gait: Gait) -> Fallible {
        self.hero.step(wish, gait, &self.world.grid(SpeciesId::PLAYER));
        self.world.drive(HERO, self.here(), Angle::from_radians(self.hero.heading), gait)?;
        self.steps += 1;
        if self.steps.is_multiple_of(2) {
            self.world.tick_game(&mut self.doors, &[], |event| match event {
                Event::Called { .. } => self.news = "\"Stop, thief!\"".into(),
                Event::OrderEnded { ending: Ending::Failed(_), .. } => self.news = "The dog gives up.".into(),
                _ => {}
            });
            self.gather()?;
        }
        Ok(())
    }

    /// The hero takes a gem from the floor or from the dog, which brings any that it finds.
    fn gather(&mut self) -> Fallible {
        let (here, reach) = (self.here(), Length::from_pixels(10));
        self.world.remove_item(self.gem, here, reach);
        let Some(dog) = self.world.creature(self.dog) else { return Ok(()) };
        let (there, is_laden) = (dog.position(), dog.cargo().is_some());
        if !is_laden && self.world.remove_item(self.gem, there, reach).is_some() {
            self.world.give_item(self.dog, self.gem)?;
            self.world.order(self.dog, Order::Follow(HERO))?;
        } else if there.is_within(here, reach * 3) {
            self.world.take_item(self.dog)?;
        }
        Ok(())
    }

    pub fn gems_left(&self) -> usize {
        self.world.items().count() + self.world.creatures().filter_map(Creature::cargo).count()
    }

    pub fn ending(&self) -> Option<&'static str> {
        let is_out = Tile::at(self.here()).and_then(|tile| self.world.terrain(tile))
            == self.scene.find_terrain("exit");
        match self.world.population(SpeciesId::PLAYER) {
            0 => Some("Caught!"),
            _ => (is_out && self.gems_left() == 0).then_some("You got away!"),
        }
    }

    /// Sends the dog at a guard, or else to a place.
    pub fn send_dog(&mut self, to: Vector) -> Fallible {
        let is_there = |one: &Creature| one.id() != self.dog && one.position().is_within(to, 12.into());
        let guard = self.world.creatures().find(is_there).map(Creature::id);
        Ok(self.world.order(self.dog, guard.map_or(Order::Go(to, Gait::Sprint), Order::Attack))?)
    }

    pub fn bark(&mut self) -> Fallible {
        let dog = self.world.creature(self.dog).ok_or("The dog is gone.")?;
        self.world.make_noise(dog.position(), Length::from_pixels(110));
        self.news = "Woof!".into();
        Ok(())
    }

    /// Opens or shuts a door within reach. The world refuses to shut one on an animal.
    pub fn use_door(&mut self) -> Fallible {
        let (shut, open) =
            self.scene.find_terrain("door").zip(self.scene.find_terrain("doorway")).ok_or("no doors")?;
        for (tile, _) in self.scene.tiles().filter(|&(_, terrain)| terrain == shut || terrain == open) {
            let is_near = tile.centre().is_within(self.here(), 24.into());
            if is_near && tiles_under(self.hero.position).all(|under| under != tile) {
                self.world
                    .set_terrain(tile, if self.world.terrain(tile) == Some(shut) { open } else { shut })?;
            }
        }
        Ok(())
    }

    /// The file has the dog's id, and then the world, which knows where the hero is.
    pub fn save(&mut self) -> Fallible {
        let mut world = vec![0; self.world.save_len(self.scene)];
        self.world.save(self.scene, &mut world)?;
        fs::write("stealth.save.new", [&self.dog.get().to_le_bytes(), &world[..]].concat())?;
        fs::rename("stealth.save.new", "stealth.save")?;
        self.news = "Saved.".into();
        Ok(())
    }

    /// It still works after `museum.toml` has been edited.
    pub fn load(&mut self) -> Fallible {
        let file = fs::read("stealth.save").map_err(|error| format!("stealth.save: {error}"))?;
        let (&dog, world) = file.split_first_chunk().ok_or(FormatError::Damaged)?;
        let mut dog = CreatureId::new(u32::from_le_bytes(dog));
        self.world.load(self.scene, world, |change| match change {
            Change::Renumbered { from, to } if from == dog => dog = to,
            _ => println!("{change}"),
        })?;
        (self.dog, self.hero, self.news) = (dog, hero_in(&self.world)?, "Loaded.".into());
        Ok(())
    }

    fn here(&self) -> Vector {
        self.hero.position.to_array().into()
    }
}

fn hero_in(world: &World<Vec<u32>>) -> Fallible<Hero> {
    let body = world.creature(HERO).ok_or("the map has no @")?;
    Ok(Hero {
        position: body.position().to_f32().into(),
        heading: body.heading().to_radians(),
        ..Hero::default()
    })
}
