//! What a game can do to a world between ticks.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::Length;
use tinyfauna_core::world::{CreatureId, ItemId, SpeciesId, StateId, TerrainId};

use crate::creature::to_stimulus;
use crate::handle::{TfWorld, change};
use crate::status::TfStatus;
use crate::units::{TF_NOBODY, TF_NONE, TfId, TfLength, TfScore, TfVector, score};

/// Adds a creature or the next player, with its home at `at`. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_spawn(
    world: *mut TfWorld,
    species: u8,
    at: TfVector,
    id: *mut TfId,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            let spawned = world.spawn(SpeciesId::new(species), at.into())?;
            if !id.is_null() {
                id.write(spawned.get());
            }
            Ok(())
        })
    }
}

/// Takes a creature away, with no event. A player stays, as if dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_remove(world: *mut TfWorld, id: TfId) -> TfStatus {
    unsafe { change(world, |world| Ok(world.remove(CreatureId::new(id))?)) }
}

/// Wounds a creature, which reacts as to a bite. `by` may be `TF_NOBODY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_damage(
    world: *mut TfWorld,
    id: TfId,
    amount: TfScore,
    by: TfId,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            let by = (by != TF_NOBODY).then_some(CreatureId::new(by));
            Ok(world.damage(CreatureId::new(id), score(amount)?, by)?)
        })
    }
}

/// Puts a creature, or a player alive or dead, somewhere else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_place(world: *mut TfWorld, id: TfId, at: TfVector) -> TfStatus {
    unsafe { change(world, |world| Ok(world.place(CreatureId::new(id), at.into())?)) }
}

/// Gives a creature a goal, which is its home from then on. A null `goal` takes it away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_set_goal(world: *mut TfWorld, id: TfId, goal: *const TfVector) -> TfStatus {
    unsafe {
        change(
            world,
            |world| Ok(world.set_goal(CreatureId::new(id), goal.as_ref().map(|&goal| goal.into()))?),
        )
    }
}

/// Sets a `TfStimulus`. No health kills a creature, and some brings a dead player back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_set_stimulus(
    world: *mut TfWorld,
    id: TfId,
    stimulus: u8,
    value: TfScore,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            Ok(world.set_stimulus(CreatureId::new(id), to_stimulus(stimulus)?, score(value)?)?)
        })
    }
}

/// Changes a tile, unless someone on it could not stand there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_set_terrain(
    world: *mut TfWorld,
    column: u16,
    row: u16,
    terrain: u8,
) -> TfStatus {
    unsafe { change(world, |world| Ok(world.set_terrain(Tile::new(column, row), TerrainId::new(terrain))?)) }
}

/// Sets how light it is: `TF_ONE` is day, and the dark shortens sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_set_light(world: *mut TfWorld, light: TfScore) -> TfStatus {
    unsafe {
        change(world, |world| {
            world.set_light(score(light)?);
            Ok(())
        })
    }
}

/// Makes a noise that is heard within a radius. Hunters come to look, and others run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_make_noise(
    world: *mut TfWorld,
    at: TfVector,
    radius: TfLength,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            world.make_noise(at.into(), Length::from_bits(radius));
            Ok(())
        })
    }
}

/// Leaves bait, which draws creatures that smell it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_drop_bait(world: *mut TfWorld, at: TfVector) -> TfStatus {
    unsafe { change(world, |world| Ok(world.drop_bait(at.into())?)) }
}

/// Puts an item on the ground. `giver`, whom an eater may come to trust, may be `TF_NOBODY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_place_item(
    world: *mut TfWorld,
    kind: u8,
    at: TfVector,
    giver: TfId,
) -> TfStatus {
    let giver = (giver != TF_NOBODY).then_some(CreatureId::new(giver));
    unsafe { change(world, |world| Ok(world.place_item(ItemId::new(kind), at.into(), giver)?)) }
}

/// Puts a creature in one of its species' states, or with `TF_NONE` back to its usual self.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_set_state(world: *mut TfWorld, id: TfId, state: u8) -> TfStatus {
    let state = (state != TF_NONE).then_some(StateId::new(state));
    unsafe { change(world, |world| Ok(world.set_state(CreatureId::new(id), state)?)) }
}
