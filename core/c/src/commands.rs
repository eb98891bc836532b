//! What a game can do to a world between ticks.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Angle, Length};
use tinyfauna_core::world::{CallId, CreatureId, ItemId, SpeciesId, StateId, TerrainId};

use crate::creature::to_stimulus;
use crate::handle::{TfWorld, change};
use crate::input;
use crate::pointer::offer;
use crate::status::TfStatus;
use crate::units::{TF_NONE, TfAngle, TfId, TfLength, TfScore, TfVector, score, somebody};

/// Adds a creature or the next player, with its home at `at`. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_spawn(
    world: *mut TfWorld,
    species: u8,
    at: TfVector,
    id: *mut TfId,
) -> TfStatus {
    unsafe { change(world, |world| offer(id, world.spawn(SpeciesId::new(species), at.into())?.get())) }
}

/// Takes a creature away, with no event but the end of any order. What it carried is left on the ground. A player stays, as if dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_remove(world: *mut TfWorld, id: TfId) -> TfStatus {
    unsafe { change(world, |world| Ok(world.remove(CreatureId::new(id))?)) }
}

/// Wounds a creature, which reacts as to a bite. `by` may be `TF_NOBODY`, as for poison, which frightens nobody.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_damage(
    world: *mut TfWorld,
    id: TfId,
    amount: TfScore,
    by: TfId,
) -> TfStatus {
    unsafe { change(world, |world| Ok(world.damage(CreatureId::new(id), score(amount)?, somebody(by))?)) }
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

/// Sets a `TfStimulus`. No health kills a creature, and some revives it.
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
    unsafe { change(world, |world| Ok(world.place_item(ItemId::new(kind), at.into(), somebody(giver))?)) }
}

/// Puts an item on the ground only if that costs no other, unless creatures have made that one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_add_item(world: *mut TfWorld, kind: u8, at: TfVector) -> TfStatus {
    unsafe { change(world, |world| Ok(world.add_item(ItemId::new(kind), at.into())?)) }
}

/// Puts a creature in one of its species' states, or with `TF_NONE` back to its usual self.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_set_state(world: *mut TfWorld, id: TfId, state: u8) -> TfStatus {
    let state = (state != TF_NONE).then_some(StateId::new(state));
    unsafe { change(world, |world| Ok(world.set_state(CreatureId::new(id), state)?)) }
}

/// Moves a body by the game's own physics, at a `TfGait`. Others see it, hear it and find its prints.
///
/// Until `tf_world_release` the world never moves it, and a creature stops thinking. Several calls between two
/// ticks add up to one step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_drive(
    world: *mut TfWorld,
    id: TfId,
    to: TfVector,
    heading: TfAngle,
    gait: u8,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            Ok(world.drive(CreatureId::new(id), to.into(), Angle::from_bits(heading), input::gait(gait)?)?)
        })
    }
}

/// Gives a driven body back to its brain or its input, and moves it clear of any wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_release(world: *mut TfWorld, id: TfId) -> TfStatus {
    unsafe { change(world, |world| Ok(world.release(CreatureId::new(id))?)) }
}

/// Moves a creature's post, its den and the middle of its range. It gives up any goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_set_home(world: *mut TfWorld, id: TfId, home: TfVector) -> TfStatus {
    unsafe { change(world, |world| Ok(world.set_home(CreatureId::new(id), home.into())?)) }
}

/// Sets one of the needs of a creature's species.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_set_need(
    world: *mut TfWorld,
    id: TfId,
    need: u8,
    level: TfScore,
) -> TfStatus {
    unsafe { change(world, |world| Ok(world.set_need(CreatureId::new(id), need, score(level)?)?)) }
}

/// Sets a creature's trust in another. A stranger's is half of `TF_ONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_set_trust(
    world: *mut TfWorld,
    id: TfId,
    other: TfId,
    trust: TfScore,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            Ok(world.set_trust(CreatureId::new(id), CreatureId::new(other), score(trust)?)?)
        })
    }
}

/// Makes one of the scene's calls, for the species that heed it. `caller` may be `TF_NOBODY`, and `about` null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_make_call(
    world: *mut TfWorld,
    call: u8,
    from: TfVector,
    caller: TfId,
    about: *const TfVector,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            let about = about.as_ref().map(|&place| place.into());
            Ok(world.make_call(CallId::new(call), from.into(), somebody(caller), about)?)
        })
    }
}

/// Takes the nearest item of a kind within `reach` off the ground, or answers `TF_STATUS_UNKNOWN`.
/// `at`, for where it was, may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_remove_item(
    world: *mut TfWorld,
    kind: u8,
    near: TfVector,
    reach: TfLength,
    at: *mut TfVector,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            let found = world.remove_item(ItemId::new(kind), near.into(), Length::from_bits(reach));
            offer(at, found.ok_or(TfStatus::Unknown)?.into())
        })
    }
}

/// Gives a creature a new item to carry. It is `TF_STATUS_FULL` if it has one, or the limit of items is reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_give_item(world: *mut TfWorld, id: TfId, kind: u8) -> TfStatus {
    unsafe { change(world, |world| Ok(world.give_item(CreatureId::new(id), ItemId::new(kind))?)) }
}

/// Takes away what a creature carries. `kind`, which is `TF_NONE` if that was nothing, may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_take_item(world: *mut TfWorld, id: TfId, kind: *mut u8) -> TfStatus {
    unsafe {
        change(world, |world| {
            offer(kind, world.take_item(CreatureId::new(id))?.map_or(TF_NONE, |item| item.index() as u8))
        })
    }
}
