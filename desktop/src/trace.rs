//! The state of a game as one line of JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Map, Value};
use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Outcome;
use tinyfauna_core::world::Creature;

use crate::lessons;
use crate::scene::{Game, SceneFile};
use crate::text::json_line;
use crate::units::{fraction, hex, pixels};

#[derive(Serialize)]
struct Line<'a> {
    tick: u32,
    hash: String,
    light: f64,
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
    action: &'a str,
    health: f64,
    target: Option<u32>,
    state: Option<&'a str>,
    needs: Map<String, Value>,
    traits: Map<String, Value>,
    cargo: Option<&'a str>,
    expects: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lessons: Option<Vec<Value>>,
}

impl<'a> Body<'a> {
    pub(crate) fn new(scene: &'a SceneFile, creature: Creature<'_>) -> Self {
        let words = scene.words();
        Self {
            id: creature.id().get(),
            species: scene.species_name(creature.species()),
            x: pixels(creature.position().x),
            y: pixels(creature.position().y),
            heading: creature.heading().degrees(),
            action: words.doing(scene.doing(creature)),
            health: fraction(creature.health()),
            target: creature.target().map(|target| target.get()),
            state: words.state_of(creature),
            needs: by_name(words.needs_of(creature)),
            traits: by_name(words.traits_of(creature)),
            cargo: creature.cargo().map(|item| words.item(item)),
            expects: by_name(Outcome::ALL.map(|outcome| (outcome.name(), creature.expects(outcome)))),
            lessons: creature.learns().then(|| lessons::list(words, creature)),
        }
    }
}

/// Some scores as a JSON object.
pub(crate) fn by_name<'a>(scores: impl IntoIterator<Item = (&'a str, Score)>) -> Map<String, Value> {
    scores.into_iter().map(|(name, score)| (name.into(), fraction(score).into())).collect()
}

/// Writes the line for the game's present tick.
pub(crate) fn write_line(out: &mut impl Write, scene: &SceneFile, game: &Game) -> Result<()> {
    let line = Line {
        tick: game.now(),
        hash: hex(game.hash()),
        light: fraction(game.world().light()),
        players: game.world().players().map(|player| Body::new(scene, player)).collect(),
        creatures: game.world().creatures().map(|creature| Body::new(scene, creature)).collect(),
    };
    Ok(out.write_all(json_line(&line)?.as_bytes())?)
}
