//! The state of a game as one line of JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use tinyfauna_core::world::Creature;

use crate::scene::{Game, SceneFile};
use crate::units::{fraction, hex, pixels};

#[derive(Serialize)]
struct Line<'a> {
    tick: u32,
    hash: String,
    players: Vec<Body<'a>>,
    creatures: Vec<Body<'a>>,
}

/// A player or an animal, as every JSON output gives it.
#[derive(Serialize)]
pub(crate) struct Body<'a> {
    id: u32,
    species: &'a str,
    x: f64,
    y: f64,
    heading: u16,
    action: &'static str,
    health: f64,
    target: Option<u32>,
}

impl<'a> Body<'a> {
    pub(crate) fn new(scene: &'a SceneFile, creature: Creature<'_>) -> Self {
        Self {
            id: creature.id().get(),
            species: scene.species_name(creature.species()),
            x: pixels(creature.position().x),
            y: pixels(creature.position().y),
            heading: creature.heading().degrees(),
            action: creature.action().name(),
            health: fraction(creature.health()),
            target: creature.target().map(|target| target.get()),
        }
    }
}

/// Writes the line for the game's present tick.
pub(crate) fn write_line(out: &mut impl Write, scene: &SceneFile, game: &Game) -> Result<()> {
    let line = Line {
        tick: game.now(),
        hash: hex(game.hash()),
        players: game.world().players().map(|player| Body::new(scene, player)).collect(),
        creatures: game.world().creatures().map(|creature| Body::new(scene, creature)).collect(),
    };
    let mut bytes = serde_json::to_vec(&line)?;
    bytes.push(b'\n');
    Ok(out.write_all(&bytes)?)
}
