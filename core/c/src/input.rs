//! The players' input, and the tick.

use core::ffi::c_void;

use tinyfauna_core::math::Angle;
use tinyfauna_core::world::{Gait, Input, MAX_PLAYERS};

use crate::event::TfEvent;
use crate::game::GameData;
use crate::handle::{TfWorld, change};
use crate::pointer;
use crate::status::{Outcome, TfStatus};
use crate::units::TfAngle;

/// How a creature moves.
#[repr(u8)]
pub enum TfGait {
    /// At the usual pace.
    Walk = 0,
    /// Slow, silent and harder to see.
    Sneak = 1,
    /// Fast, loud and tiring.
    Sprint = 2,
}

pub(crate) fn gait(number: u8) -> Outcome<Gait> {
    [Gait::Walk, Gait::Sneak, Gait::Sprint].get(usize::from(number)).copied().ok_or(TfStatus::Invalid)
}

impl From<Gait> for TfGait {
    fn from(gait: Gait) -> Self {
        match gait {
            Gait::Sneak => Self::Sneak,
            Gait::Sprint => Self::Sprint,
            _ => Self::Walk,
        }
    }
}

/// What one player does in one tick. All zeros stand still.
#[repr(C)]
pub struct TfInput {
    /// With `y`, the direction to move in, at the gait's speed whatever their size.
    pub x: i8,
    /// Downwards.
    pub y: i8,
    /// A `TfGait`.
    pub gait: u8,
    /// Fires if the players' species has shots, and otherwise bites.
    pub attacks: bool,
    /// Whether `facing` counts.
    pub has_facing: bool,
    /// The way to face and fire, whichever way the player moves.
    pub facing: TfAngle,
    /// Has a bite spare all but those within 60 degrees of the way that the player faces.
    pub is_aimed: bool,
}

impl TfInput {
    fn to_core(&self) -> Outcome<Input> {
        let input =
            Input::new().towards(self.x, self.y).with_gait(gait(self.gait)?).with_attack(self.attacks);
        let input = if self.is_aimed { input.aimed() } else { input };
        Ok(if self.has_facing { input.with_facing(Angle::from_bits(self.facing)) } else { input })
    }
}

/// Told of each event, which lasts only for the call. Meanwhile the world answers `TF_STATUS_BUSY`.
pub type TfListener = Option<unsafe extern "C" fn(event: *const TfEvent, context: *mut c_void)>;

/// Passes one thirtieth of a second. Each input drives a player; one with none stands still.
///
/// `context` is passed to the listener, and to the game's own steps and factors. It and `listener` may be null, and so may `inputs` if `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_tick(
    world: *mut TfWorld,
    inputs: *const TfInput,
    count: usize,
    listener: TfListener,
    context: *mut c_void,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            let mut all = [Input::new(); MAX_PLAYERS];
            let used = all.get_mut(..count).ok_or(TfStatus::Invalid)?;
            if count > 0 {
                for (input, given) in used.iter_mut().zip(pointer::items(inputs, count)?) {
                    *input = given.to_core()?;
                }
            }
            world.tick_game(&mut GameData(context), used, |event| {
                if let Some(listener) = listener {
                    listener(&TfEvent::from(event), context);
                }
            });
            Ok(())
        })
    }
}
