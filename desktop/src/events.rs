//! The events of a run as lines of JSON.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use tinyfauna_core::math::Vector;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Cause, CreatureId, Event, FactorId, Food, SpeciesId};

use crate::lessons;
use crate::roster::Roster;
use crate::scene::{Game, SceneFile};
use crate::text::json_line;
use crate::trace::by_name;
use crate::units::{fraction, pixels};

/// Writes one run's events, tick by tick.
#[derive(Debug, Default)]
pub(crate) struct EventLog {
    roster: Roster,
}

impl EventLog {
    /// Writes a line for each event of the tick that `game` has just made.
    pub(crate) fn write(
        &mut self,
        out: &mut impl Write,
        scene: &SceneFile,
        game: &Game,
        events: &[Event],
    ) -> Result<()> {
        self.roster.note(events);
        for event in events {
            let species = event.subject().and_then(|id| self.roster.species(game, id));
            let head = json!({
                "tick": game.now(),
                "event": event.name(),
                "creature": event.subject().map(CreatureId::get),
                "species": species.map(|species| scene.species_name(species)),
            });
            let line = joined(head, self.fields(scene, game, species.unwrap_or(SpeciesId::PLAYER), event));
            out.write_all(json_line(&line)?.as_bytes())?;
        }
        Ok(())
    }

    fn fields(&self, scene: &SceneFile, game: &Game, species: SpeciesId, event: &Event) -> Value {
        let (words, own) = (scene.words(), scene.words().species(species));
        let other = |role: &str, id: Option<CreatureId>| {
            let species = id.and_then(|id| self.roster.species(game, id)).map(|id| scene.species_name(id));
            json!({ role: id.map(CreatureId::get), format!("{role}_species"): species })
        };
        let target = |id, rest| joined(other("target", Some(id)), rest);
        let place = |at: Vector, rest| joined(rest, json!({ "x": pixels(at.x), "y": pixels(at.y) }));
        let of = |cause: Cause| match cause {
            Cause::Killed(killer) => joined(json!({ "cause": "killed" }), other("killer", killer)),
            Cause::Starved => json!({ "cause": "starved" }),
            Cause::OldAge => json!({ "cause": "old_age" }),
            Cause::Need(need) => json!({ "cause": "need", "need": own.factor(FactorId::Need(need)) }),
            _ => json!({ "cause": null }),
        };
        match *event {
            Event::Noticed { target: id, .. }
            | Event::Windup { target: id, .. }
            | Event::Missed { target: id, .. } => target(id, json!({})),
            Event::Rolled { target: id, chance, attacks, .. } => {
                target(id, json!({ "chance": fraction(chance), "attacks": attacks }))
            }
            Event::Bit { target: id, damage, .. } | Event::Hit { target: id, damage, .. } => {
                target(id, json!({ "damage": fraction(damage) }))
            }
            Event::Trusted { target: id, trust, .. } => target(id, json!({ "trust": fraction(trust) })),
            Event::Ate { food, .. } => json!({ "food": food_name(scene, food), "kind": food_kind(food) }),
            Event::Born { creature, parent, .. } => {
                let young = game.world().creature(creature);
                let weights = young
                    .map(|young| by_name(Stimulus::STANDARD.map(|one| (one.name(), young.personality(one)))));
                json!({
                    "parent": parent.get(),
                    "traits": young.map(|young| by_name(words.traits_of(young))),
                    "personality": weights,
                })
            }
            Event::Died { position, cause, tag: None, .. } => place(position, of(cause)),
            Event::Died { position, cause, tag, .. } => {
                place(position, joined(of(cause), json!({ "tag": tag })))
            }
            Event::Downed { cause, .. } => of(cause),
            Event::FoundTrail { owner, .. } => other("owner", Some(owner)),
            Event::Began { reaction, .. } | Event::Finished { reaction, .. } => {
                json!({ "reaction": own.reaction(reaction) })
            }
            Event::Failed { reaction, step, why, .. } => {
                json!({ "reaction": own.reaction(reaction), "step": step, "why": why.name() })
            }
            Event::Interrupted { reaction, step, by, .. } => {
                json!({ "reaction": own.reaction(reaction), "step": step, "by": by.map(|by| own.reaction(by)) })
            }
            Event::Became { state, .. } => json!({ "state": state.map(|state| own.state(state)) }),
            Event::Craved { need, .. } => json!({ "need": own.factor(FactorId::Need(need)) }),
            Event::Called { call, .. } => json!({ "call": words.call(call) }),
            Event::Heard { call, caller, .. } => {
                joined(json!({ "call": words.call(call) }), other("caller", Some(caller)))
            }
            Event::Took { item, .. } => json!({ "item": words.item(item) }),
            Event::Dropped { item, position, .. } | Event::Rotted { item, position, .. } => {
                place(position, json!({ "item": words.item(item) }))
            }
            Event::Remembered { landmark, position, .. } => {
                place(position, json!({ "landmark": words.landmark(landmark) }))
            }
            Event::Cued { cue, trick, doubt, .. } => {
                json!({ "cue": own.cue(cue), "trick": trick.map(|trick| own.reaction(trick)), "doubt": fraction(doubt) })
            }
            Event::Trained { feedback, trick, .. } => {
                json!({ "feedback": feedback.name(), "trick": trick.map(|trick| own.reaction(trick)) })
            }
            Event::Learnt { lesson, .. } | Event::Unlearnt { lesson, .. } => lessons::fields(own, lesson),
            Event::OrderEnded { ending, .. } => json!({ "ending": ending.name() }),
            Event::Dawn { day, .. } | Event::Dusk { day, .. } => json!({ "day": day }),
            _ => json!({}),
        }
    }
}

/// The fields of one object, and then those of another.
pub(crate) fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut first, second) {
        fields.extend(more);
    }
    first
}

/// The name of the terrain, the item or the species that was eaten.
pub(crate) fn food_name(scene: &SceneFile, food: Food) -> &str {
    match food {
        Food::Plant(terrain) => scene.words().terrain(terrain),
        Food::Item(item) => scene.words().item(item),
        Food::Kill(species) => scene.species_name(species),
        _ => "food",
    }
}

fn food_kind(food: Food) -> Option<&'static str> {
    match food {
        Food::Plant(_) => Some("plant"),
        Food::Item(_) => Some("item"),
        Food::Kill(_) => Some("kill"),
        _ => None,
    }
}
