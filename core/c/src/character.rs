//! Tags, and spawning a creature of a given character.

use tinyfauna_core::world::{Character, CreatureId, SpeciesId};

use crate::creature::to_stimulus;
use crate::handle::{TfWorld, change, read};
use crate::pointer::{self, give, offer};
use crate::status::{Outcome, TfStatus};
use crate::units::{TF_NO_TAG, TfId, TfScore, TfVector, score};

/// One of a creature's weights or traits.
#[repr(C)]
pub struct TfChoice {
    /// A `TfStimulus`, or the place of a trait among its species'.
    pub which: u8,
    /// Its value.
    pub value: TfScore,
}

/// What a game chooses about a creature. The rest is drawn from its species' ranges, so zeros choose nothing.
#[repr(C)]
pub struct TfCharacter {
    /// How much some stimuli count with it. It may be null if there are none.
    pub personality: *const TfChoice,
    /// How many those are.
    pub personality_count: usize,
    /// Some of its traits. It may be null if there are none.
    pub traits: *const TfChoice,
    /// How many those are.
    pub trait_count: usize,
    /// Whether `tag` counts.
    pub has_tag: bool,
    /// Its tag.
    pub tag: u32,
}

impl TfCharacter {
    unsafe fn to_core(&self) -> Outcome<Character> {
        let choices = |list, count| {
            if count == 0 { Ok(&[][..]) } else { unsafe { pointer::items::<TfChoice>(list, count) } }
        };
        let mut character = if self.has_tag { Character::new().with_tag(self.tag) } else { Character::new() };
        for choice in choices(self.personality, self.personality_count)? {
            character = character.with_personality(to_stimulus(choice.which)?, score(choice.value)?);
        }
        for choice in choices(self.traits, self.trait_count)? {
            character = character.with_trait(choice.which, score(choice.value)?);
        }
        Ok(character)
    }
}

/// The same as `tf_world_spawn`, for a creature of a given character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_spawn_as(
    world: *mut TfWorld,
    species: u8,
    at: TfVector,
    character: *const TfCharacter,
    id: *mut TfId,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            let character = character.as_ref().ok_or(TfStatus::Null)?.to_core()?;
            offer(id, world.spawn_as(SpeciesId::new(species), at.into(), &character)?.get())
        })
    }
}

/// Gives a creature a number of the game's choosing, which is saved and goes with it to other worlds. `TF_NO_TAG` takes
/// it away. Its species must be `tagged`, or have a spawn with a tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_set_tag(world: *mut TfWorld, id: TfId, tag: u32) -> TfStatus {
    unsafe {
        change(world, |world| Ok(world.set_tag(CreatureId::new(id), (tag != TF_NO_TAG).then_some(tag))?))
    }
}

/// The first player or creature that has a tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_tagged(world: *const TfWorld, tag: u32, id: *mut TfId) -> TfStatus {
    unsafe { read(world, |world| give(id, world.tagged(tag).ok_or(TfStatus::Unknown)?.id().get())) }
}
