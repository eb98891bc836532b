//! What an animal is in the middle of, and what it senses and remembers, for `explain` and the inspector.

use serde_json::{Value, json};
use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::math::Vector;
use tinyfauna_core::world::{Creature, CreatureId};

use crate::decision::reason;
use crate::lessons;
use crate::scene::{Game, SceneFile};
use crate::units::{fraction, pixels};

/// Each one whom it senses and heeds, and whether it is afraid of them.
fn sensed(game: &Game, creature: Creature<'_>) -> Vec<(CreatureId, bool)> {
    let mut sensed: Vec<(CreatureId, bool)> = Vec::new();
    game.world().sensed_by(creature.id(), |id, is_feared| {
        if sensed.iter().all(|&(other, _)| other != id) {
            sensed.push((id, is_feared));
        }
    });
    sensed
}

/// A place as a scene file gives it.
fn tile(at: Vector) -> String {
    format!("[{}, {}]", at.x.pixels() / TILE_SIZE, at.y.pixels() / TILE_SIZE)
}

/// A title and a line for each thing that there is to say. `name` says what to call the living.
pub(crate) fn lines(
    scene: &SceneFile,
    game: &Game,
    creature: Creature<'_>,
    name: impl Fn(Creature<'_>) -> String,
) -> Vec<(&'static str, String)> {
    let (words, own) = (scene.words(), scene.words().species(creature.species()));
    let name = |id| game.world().creature(id).map_or("one who is dead".into(), &name);
    let list = |items: Vec<String>| Some(items.join(", ")).filter(|text| !text.is_empty());
    let step = creature.reaction().zip(creature.step());
    let senses = sensed(game, creature)
        .into_iter()
        .map(|(id, is_feared)| name(id) + if is_feared { " (feared)" } else { "" });
    let known =
        creature.acquaintances().map(|(id, trust)| format!("{} (trust {:.2})", name(id), fraction(trust)));
    let places =
        creature.places().map(|(landmark, at)| format!("{} at {}", words.landmark(landmark), tile(at)));
    let lines = [
        ("state", words.state_of(creature).map(String::from)),
        (
            "step",
            step.map(|(reaction, (place, verb))| {
                format!("{verb}, step {} of {}", place + 1, own.reaction(reaction))
            }),
        ),
        (
            "last failed",
            creature
                .last_failure()
                .map(|(reaction, why)| format!("{}: {}", own.reaction(reaction), reason(why))),
        ),
        (
            "means to",
            creature.prompted().map(|trick| {
                format!(
                    "{}, but it must be free, know of the trick's target, and meet its `when`",
                    own.reaction(trick)
                )
            }),
        ),
        ("carries", creature.cargo().map(|item| words.item(item).into())),
        ("senses", list(senses.collect()).or(Some("nobody that it heeds".into()))),
        ("heard", creature.heard().map(|(call, at)| format!("{}, about {}", words.call(call), tile(at)))),
        ("knows", list(known.collect())),
        ("remembers", list(places.collect())),
    ];
    let mut learnt = lessons::sentences(words, creature);
    if learnt.is_empty() && creature.learns() {
        learnt.push("nothing yet".into());
    }
    let learnt = learnt.into_iter().map(|line| ("has learnt", line));
    lines.into_iter().filter_map(|(title, line)| Some((title, line?))).chain(learnt).collect()
}

/// The same as fields of JSON, apart from the state and the cargo, which a trace gives.
pub(crate) fn fields(scene: &SceneFile, game: &Game, creature: Creature<'_>) -> Value {
    let (words, own) = (scene.words(), scene.words().species(creature.species()));
    let place =
        |key: &str, name: &str, at: Vector| json!({ key: name, "x": pixels(at.x), "y": pixels(at.y) });
    let senses = sensed(game, creature)
        .into_iter()
        .map(|(id, is_feared)| json!({ "id": id.get(), "feared": is_feared }));
    let known =
        creature.acquaintances().map(|(id, trust)| json!({ "id": id.get(), "trust": fraction(trust) }));
    json!({
        "step": creature.step().map(|(index, verb)| json!({ "index": index, "verb": verb })),
        "last_failure": creature.last_failure().map(|(reaction, why)| {
            json!({ "reaction": own.reaction(reaction), "why": why.name() })
        }),
        "senses": senses.collect::<Value>(),
        "heard": creature.heard().map(|(call, at)| place("call", words.call(call), at)),
        "acquaintances": known.collect::<Value>(),
        "places": creature.places().map(|(landmark, at)| place("landmark", words.landmark(landmark), at)).collect::<Value>(),
    })
}
