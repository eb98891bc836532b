//! What a world copies from its scene about a species that learns.

use bytemuck::{Pod, Zeroable};

use super::tables::ShortSpan;
use crate::math::Score;
use crate::mind::Rates;
use crate::world::ids::ReactionId;
use crate::world::scene::step::PackedTarget;

/// How a species learns. It is the same in every state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Learner {
    /// Sets of calls.
    pub(crate) praise: u32,
    pub(crate) scolding: u32,
    pub(crate) rates: Rates,
    /// The chance that it tries some trick, when a call prompts none that it knows.
    pub(crate) guess: Score,
    /// Its [`Topic`]s.
    pub(crate) cues: ShortSpan,
    pub(crate) tricks: ShortSpan,
    /// The slow ticks in a step of a trial.
    pub(crate) pace: u8,
    /// How many tiles away a terrain is still a cue.
    pub(crate) near: u8,
    pub(crate) ambush_is_harm: u8,
    /// Whether any of its cues is a call.
    pub(crate) hears_cues: u8,
}

impl Learner {
    pub(super) const NONE: &Self = &bytemuck::must_cast([0_u8; size_of::<Self>()]);
}

/// One of its cues or tricks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Topic {
    /// A hash of its name.
    pub(crate) name: u32,
    /// What a cue is of.
    pub(crate) target: PackedTarget,
    /// The number of a trick's reaction.
    pub(crate) reaction: u8,
    pub(crate) padding: u8,
}

impl Topic {
    pub(crate) const fn reaction(&self) -> ReactionId {
        ReactionId::new(self.reaction)
    }
}
