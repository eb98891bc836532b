//! All that a game needs for rollback: it answers ggrs's three requests.

use std::error::Error;
use std::net::SocketAddr;

use ggrs::{Config, Frame, GgrsRequest, PredictRepeatLast};
use tinyfauna_core::map::Tile;
use tinyfauna_core::world::{Input, Scene, SpeciesId, World};

pub const PLAYERS: usize = 2;
/// The most frames that a session runs ahead of what it knows.
pub const WINDOW: usize = 8;
const SLOTS: usize = WINDOW + 2;

pub struct Rules;

impl Config for Rules {
    type Input = [u8; Input::BYTES];
    type InputPredictor = PredictRepeatLast;
    /// The game keeps its own copies, so that saving allocates nothing.
    type State = ();
    type Address = SocketAddr;
}

pub struct Game {
    world: World<Vec<u32>>,
    saved: [World<Vec<u32>>; SLOTS],
    /// The hash after each tick, which a rollback writes again.
    pub hashes: Vec<u32>,
    pub rollbacks: u32,
}

impl Game {
    pub fn new(scene: Scene<'_>) -> Result<Self, Box<dyn Error>> {
        let mut world = World::new(scene, 7, vec![0; scene.memory_words()])?;
        world.spawn(SpeciesId::PLAYER, Tile::new(9, 4).centre())?;
        Ok(Self { saved: std::array::from_fn(|_| world.clone()), world, hashes: Vec::new(), rollbacks: 0 })
    }

    pub fn tick(&mut self, inputs: [Input; PLAYERS]) {
        self.hashes.truncate(self.world.now() as usize);
        self.world.tick(&inputs);
        self.hashes.push(self.world.hash());
    }

    pub fn answer(&mut self, requests: Vec<GgrsRequest<Rules>>) -> Result<(), Box<dyn Error>> {
        let slot = |frame: Frame| frame as usize % SLOTS;
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    self.saved[slot(frame)].copy_from(&self.world)?;
                    cell.save(frame, None, Some(self.world.hash().into()));
                }
                GgrsRequest::LoadGameState { frame, .. } => {
                    self.world.copy_from(&self.saved[slot(frame)])?;
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.tick(std::array::from_fn(|player| {
                        Input::from_bytes(inputs[player].0).unwrap_or_default()
                    }));
                }
            }
        }
        Ok(())
    }
}
