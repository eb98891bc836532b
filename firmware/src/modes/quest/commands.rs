//! The deeds that are done to each animal of a species, or to the player.

use tinyfauna_core::math::Score;
use tinyfauna_core::world::{CreatureId, Gait, Order, Refused, SpeciesId, World};

use super::clause::{Clause, Feeling, Verb};
use super::conditions::level;
use super::place::Place;
use crate::game::Memory;

/// The world cannot be changed while it is read, so animals are listed this many at a time.
const BATCH: usize = 32;

/// Carries out a deed on everyone whom it is about. One that refuses it, as the downed may, is left as it is.
#[inline(never)]
pub(super) fn give<M: Memory>(world: &mut World<M>, deed: &Clause, place: Place) {
    let Some(player) = world.player(0).map(|player| player.id()) else { return };
    let Some(species) = deed.species() else {
        return command(world, deed, place, player, player).unwrap_or_default();
    };
    let count = world.creatures().filter(|animal| animal.species() == species).count();
    // The last come first, so that any whom it kills do not move the rest.
    for start in (0..count).step_by(BATCH).rev() {
        let all = world.creatures().filter(|animal| animal.species() == species);
        let batch: heapless::Vec<CreatureId, BATCH> =
            all.skip(start).take(BATCH).map(|one| one.id()).collect();
        batch.into_iter().for_each(|id| command(world, deed, place, id, player).unwrap_or_default());
    }
}

#[inline(never)]
fn command<M: Memory>(
    world: &mut World<M>,
    deed: &Clause,
    place: Place,
    id: CreatureId,
    player: CreatureId,
) -> Result<(), Refused> {
    let creature = world.creature(id).ok_or(Refused::Unknown)?;
    if let Some(feeling) = deed.feeling() {
        let now = level(&creature, feeling, player);
        let moved = if deed.verb == Verb::Raise { now + deed.share() } else { now - deed.share() };
        return set_level(world, id, feeling, moved);
    }
    let (here, species) = (creature.position(), creature.species());
    let order = match deed.verb {
        Verb::Make => return world.set_state(id, deed.state()),
        Verb::Follow => Order::Follow(player),
        Verb::Defend => Order::Defend(player),
        Verb::Stay => Order::Stay,
        Verb::Flee => Order::Flee(player),
        Verb::Go => Order::Go(place.nearest(world, here, Some(species)).ok_or(Refused::Blocked)?, Gait::Walk),
        Verb::Chase => {
            let quarry = deed.names[1].map(|name| SpeciesId::new(name.1));
            let foes = world.creatures().filter(|other| Some(other.species()) == quarry && other.id() != id);
            let nearest = foes.filter(|foe| !foe.is_downed()).min_by_key(|foe| foe.position().distance(here));
            Order::Attack(nearest.ok_or(Refused::Unknown)?.id())
        }
        _ => return world.cancel_order(id),
    };
    world.order(id, order)
}

#[inline(never)]
pub(super) fn set_level<M: Memory>(
    world: &mut World<M>,
    id: CreatureId,
    feeling: Feeling,
    level: Score,
) -> Result<(), Refused> {
    match feeling {
        Feeling::Stimulus(stimulus) => world.set_stimulus(id, stimulus, level),
        Feeling::Need(place) => world.set_need(id, place, level),
        Feeling::Trust => world.set_trust(id, world.player(0).ok_or(Refused::Unknown)?.id(), level),
    }
}
