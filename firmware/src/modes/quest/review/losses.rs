//! Finds the things that are eaten, or rot or die, before the player could have done anything about it.

use std::format;
use std::string::String;
use std::vec::Vec;

use tinyfauna_core::math::{Length, Vector};
use tinyfauna_core::world::{Cause, CreatureId, Event, Food, ItemId, World};

use super::name_of;
use super::obstacles::{Verdict, Walk, require};
use crate::game::Review;
use crate::modes::quest::SECOND;
use crate::modes::quest::clause::{Clause, Name, Role, Sort, Verb};
use crate::modes::quest::plan::Plan;

/// The world is watched for no more than so many ticks, and so many ticks of all its creatures together.
const MOST_TICKS: u32 = 120 * SECOND;
const MOST_WORK: u32 = 300_000;
/// From this far, a player may frighten an animal off, or draw it away with bait.
const INFLUENCE: Length = Length::from_pixels(96);

/// An animal or an item that is gone.
struct Loss {
    name: Name,
    tick: u32,
    /// Whether the player could not have come near by then.
    is_out_of_reach: bool,
    /// The species that ate it.
    eater: Option<u8>,
}

/// What a scene loses in its first seconds, when the player does nothing.
pub(super) struct Losses(Vec<Loss>);

impl Losses {
    fn watch(plan: &Plan, review: &Review<'_>) -> Self {
        let (mut world, mut losses) = (review.world.clone(), Vec::new());
        let Some((start, pace)) =
            world.player(0).map(|player| player.position()).zip(review.scene.species().next())
        else {
            return Self(losses);
        };
        // In sixteenths of a pixel a tick.
        let pace = (pace.run_speed() * 16).pixels().max(1) as u32;
        let soonest = |at: Vector| 16 * (at.distance(start) - INFLUENCE).pixels().max(0) as u32 / pace;
        let places =
            world.creatures().map(|one| one.position()).chain(world.items().map(|item| item.position()));
        let waits = plan
            .clauses
            .iter()
            .filter(|goal| goal.is_task() && goal.verb == Verb::Survive && goal.rule < plan.last);
        let ticks = places
            .map(soonest)
            .max()
            .unwrap_or(0)
            .max(waits.map(|goal| u32::from(goal.count) * SECOND).sum());
        for tick in 0..ticks.min(MOST_TICKS).min(MOST_WORK / (world.creatures().count() as u32 + 1)) {
            let (mut events, mut items) =
                (Vec::new(), world.items().map(|item| item.kind()).collect::<Vec<_>>());
            world.tick_with(&[], |event| events.push(event));
            for (name, at, eater) in events.into_iter().filter_map(|event| loss(&world, &mut items, event)) {
                let eater =
                    eater.and_then(|id| world.creature(id)).map(|eater| eater.species().index() as u8);
                losses.push(Loss { name, tick, is_out_of_reach: tick < soonest(at), eater });
            }
        }
        Self(losses)
    }
}

/// What an event has taken away, where, and who ate it. `items` are the kinds of those that lay about before it.
fn loss(
    world: &World<Vec<u32>>,
    items: &mut Vec<ItemId>,
    event: Event,
) -> Option<(Name, Vector, Option<CreatureId>)> {
    let (kind, at, eater) = match event {
        Event::Died { species, position, cause, .. } => {
            let killer = if let Cause::Killed(killer) = cause { killer } else { None };
            return Some(((Sort::Species, species.index() as u8), position, killer));
        }
        Event::Rotted { item, position, .. } => (item, position, None),
        Event::Ate { creature, food: Food::Item(item), .. } => {
            (item, world.creature(creature)?.position(), Some(creature))
        }
        _ => return None,
    };
    // A mouthful may have left some of it.
    let left = world.items().filter(|item| item.kind() == kind).count();
    items.swap_remove(items.iter().enumerate().filter(|(_, other)| **other == kind).nth(left)?.0);
    Some(((Sort::Item, kind.index() as u8), at, eater))
}

impl Walk<'_, '_> {
    /// Passes a goal unless too many of the `count` things that it has to choose from are sure to be gone first.
    pub(super) fn outlast(&self, goal: &Clause, count: u32) -> Verdict {
        let Some(name) = goal.names[0].filter(|_| goal.role == Role::Goal) else { return Ok(()) };
        // An item may have to lie there until the stages before this one have run their time.
        let is_taken_early =
            |other: &Clause| other.picks_up() && other.names[0] == Some(name) && other.rule != self.stage;
        let must_lie = goal.item().is_some_and(|kind| !self.plan.carries(kind))
            && !self.plan.clauses.iter().any(is_taken_early);
        let is_open =
            |tick: u32| !must_lie || tick >= SECOND * self.total_before(self.stage, Verb::Survive, None);
        let is_guarded = |loss: &Loss| loss.eater.is_some() && self.plan.has_button(self.stage, Verb::Attack);
        let losses = &self.losses.get_or_init(|| Losses::watch(self.plan, self.review)).0;
        let mut lost = losses.iter().filter(|loss| {
            loss.name == name && (loss.is_out_of_reach || !is_open(loss.tick) && !is_guarded(loss))
        });
        let wanted = goal.things_needed();
        let Some(last) = lost.nth(count.saturating_sub(wanted) as usize) else { return Ok(()) };
        let how = match last.eater {
            Some(eater) => format!("are eaten by `{}`", name_of(self.review, (Sort::Species, eater))),
            None if name.0 == Sort::Item => String::from("rot"),
            None => String::from("die"),
        };
        let why = || {
            format!("too many {how} within {} s, before the player can get to them", last.tick / SECOND + 1)
        };
        require(false, why, "put more in the scene, move them nearer, or `spawn` them when they are needed")
    }
}
