//! What a game's step can do to the world in its `act`. Anywhere else, these answer `TF_STATUS_BUSY`.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Angle, Length, Score};
use tinyfauna_core::world::skill::Effects;
use tinyfauna_core::world::{CallId, CreatureId, FactorId, Failure, ItemId, StateId, TerrainId};

use crate::creature::to_stimulus;
use crate::event::TfFailure;
use crate::status::{Outcome, TfStatus, status};
use crate::step::{Call, TfStep, call_of};
use crate::units::{TF_NONE, TfAngle, TfId, TfLength, TfScore, TfVector, score};

unsafe fn affect(step: *mut TfStep, body: impl FnOnce(&mut Effects<'_>) -> Outcome) -> TfStatus {
    status(|| match unsafe { call_of(step) }? {
        Call::Acting(effects) => body(effects),
        Call::Moving(..) => Err(TfStatus::Busy),
    })
}

/// Makes a failure the step's.
unsafe fn attempt<T>(step: *mut TfStep, result: Result<T, Failure>) -> Outcome {
    result.map(drop).map_err(|why| {
        unsafe { (*step).failure = TfFailure::from(why) as u8 };
        TfStatus::Unable
    })
}

fn shift(effects: &mut Effects<'_>, factor: FactorId, by: i32) -> Outcome {
    let amount: Score = score(by.unsigned_abs().try_into().map_err(|_| TfStatus::Invalid)?)?;
    if by < 0 {
        effects.lower(factor, amount)
    } else {
        effects.raise(factor, amount)
    }
    Ok(())
}

/// In `act`: bites its target if that is in reach, or else shoots at it, unless it has done so too lately.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_strike(step: *mut TfStep) -> TfStatus {
    unsafe {
        affect(step, |effects| {
            effects.strike();
            Ok(())
        })
    }
}

/// In `act`: fires a shot, if its species has any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_fire(step: *mut TfStep, heading: TfAngle) -> TfStatus {
    unsafe {
        affect(step, |effects| {
            effects.fire(Angle::from_bits(heading));
            Ok(())
        })
    }
}

/// In `act`: takes some of a living creature's health. This and the next three answer `TF_STATUS_UNABLE` if they cannot be
/// done, and set the step's `failure`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_hurt(step: *mut TfStep, victim: TfId, amount: TfScore) -> TfStatus {
    unsafe { affect(step, |effects| attempt(step, effects.hurt(CreatureId::new(victim), score(amount)?))) }
}

/// In `act`: eats a mouthful of what is at a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_eat(step: *mut TfStep, at: TfVector) -> TfStatus {
    unsafe { affect(step, |effects| attempt(step, effects.eat(at.into()))) }
}

/// In `act`: picks up an item of a kind at a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_take(step: *mut TfStep, item: u8, at: TfVector) -> TfStatus {
    unsafe { affect(step, |effects| attempt(step, effects.take(ItemId::new(item), at.into()))) }
}

/// In `act`: puts down what it carries, if anything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_drop(step: *mut TfStep) -> TfStatus {
    unsafe { affect(step, |effects| attempt(step, effects.drop_item())) }
}

/// In `act`: makes one of the scene's calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_call(step: *mut TfStep, call: u8) -> TfStatus {
    unsafe { affect(step, |effects| Ok(effects.call(CallId::new(call))?)) }
}

/// In `act`: adds from `-TF_ONE` to `TF_ONE` to a `TfStimulus`. With no health, it dies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_change_stimulus(step: *mut TfStep, stimulus: u8, by: i32) -> TfStatus {
    unsafe { affect(step, |effects| shift(effects, FactorId::Stimulus(to_stimulus(stimulus)?), by)) }
}

/// In `act`: the same for one of its species' needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_change_need(step: *mut TfStep, need: u8, by: i32) -> TfStatus {
    unsafe {
        affect(step, |effects| {
            effects.read_me(|me| me.needs().nth(need.into())).ok_or(TfStatus::Unknown)?;
            shift(effects, FactorId::Need(need), by)
        })
    }
}

/// In `act`: takes on a state when it next thinks, or with `TF_NONE` gives up the one that it took on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_set_state(step: *mut TfStep, state: u8) -> TfStatus {
    unsafe {
        affect(step, |effects| Ok(effects.set_state((state != TF_NONE).then_some(StateId::new(state)))?))
    }
}

/// In `act`: changes a tile, as `tf_world_set_terrain` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_set_terrain(step: *mut TfStep, x: u16, y: u16, terrain: u8) -> TfStatus {
    unsafe { affect(step, |effects| Ok(effects.set_terrain(Tile::new(x, y), TerrainId::new(terrain))?)) }
}

/// In `act`: makes a noise, as `tf_world_make_noise` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_make_noise(step: *mut TfStep, at: TfVector, radius: TfLength) -> TfStatus {
    unsafe {
        affect(step, |effects| {
            effects.make_noise(at.into(), Length::from_bits(radius));
            Ok(())
        })
    }
}
