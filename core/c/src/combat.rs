//! A game's say in blows, and stunning, pushing, reviving and killing.

use core::ffi::c_void;

use tinyfauna_core::math::{Length, Score, Ticks};
use tinyfauna_core::world::CreatureId;
use tinyfauna_core::world::skill::{Blow, Weapon};

use crate::creature::TfCreature;
use crate::game::GameData;
use crate::handle::{TfWorld, change};
use crate::status::TfStatus;
use crate::units::{TF_ONE, TfId, TfLength, TfScore, TfVector, score, somebody};

/// What a blow is struck with.
#[repr(u8)]
pub enum TfWeapon {
    /// Something that this header has no name for.
    Other = 0,
    /// A bite, or a player's attack at close quarters.
    Bite = 1,
    /// A shot.
    Shot = 2,
    /// A game's own step, with `tf_step_hurt`.
    Step = 3,
}

/// A blow that has found its mark, and has yet to do any harm. The judge may set the last four fields.
#[repr(C)]
pub struct TfBlow {
    /// Who is struck.
    pub victim: *const TfCreature,
    /// Who struck. It is null for an archer who has died since it fired.
    pub attacker: *const TfCreature,
    /// With what.
    pub weapon: TfWeapon,
    /// The health that it is to take. At first that is the attacker's `damage`, less the victim's `toughness`.
    pub damage: TfScore,
    /// The ticks for which it stuns the victim, up to a minute's.
    pub stun: u16,
    /// How far it pushes the victim away, up to 255 pixels.
    pub knock_back: TfLength,
    /// Has it do no harm. The victim does not notice it, and there is no event.
    pub is_cancelled: bool,
}

/// Puts a blow to the game's judge.
pub(crate) fn ask(judge: unsafe extern "C" fn(*mut TfBlow, *mut c_void), blow: &mut Blow<'_>) {
    let (victim, attacker) = (TfCreature::from(blow.victim()), blow.attacker().map(TfCreature::from));
    let mut ruling = TfBlow {
        victim: &raw const victim,
        attacker: attacker.as_ref().map_or(core::ptr::null(), core::ptr::from_ref),
        weapon: match blow.weapon() {
            Weapon::Bite => TfWeapon::Bite,
            Weapon::Shot => TfWeapon::Shot,
            Weapon::Step => TfWeapon::Step,
            _ => TfWeapon::Other,
        },
        damage: blow.damage().to_bits(),
        stun: 0,
        knock_back: 0,
        is_cancelled: false,
    };
    unsafe { judge(&raw mut ruling, GameData::pointer(blow.game())) };
    blow.set_damage(Score::from_bits(ruling.damage.min(TF_ONE)));
    blow.stun(Ticks::new(ruling.stun));
    blow.knock_back(Length::from_bits(ruling.knock_back));
    if ruling.is_cancelled {
        blow.cancel();
    }
}

/// Has a creature or a player do nothing for up to a minute's ticks. It keeps its order and its state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_stun(world: *mut TfWorld, id: TfId, ticks: u16) -> TfStatus {
    unsafe { change(world, |world| Ok(world.stun(CreatureId::new(id), Ticks::new(ticks))?)) }
}

/// Knocks a creature or a player back by up to 255 pixels, over a few ticks in which it is stunned. Walls stop it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_push(world: *mut TfWorld, id: TfId, offset: TfVector) -> TfStatus {
    unsafe { change(world, |world| Ok(world.push(CreatureId::new(id), offset.into())?)) }
}

/// Gets one that is downed, or a dead player, back on its feet with some health.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_revive(world: *mut TfWorld, id: TfId, health: TfScore) -> TfStatus {
    unsafe { change(world, |world| Ok(world.revive(CreatureId::new(id), score(health)?)?)) }
}

/// Ends the life of one that is alive or downed, even if it is `revivable`. `by` may be `TF_NOBODY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_kill(world: *mut TfWorld, id: TfId, by: TfId) -> TfStatus {
    unsafe { change(world, |world| Ok(world.kill(CreatureId::new(id), somebody(by))?)) }
}
