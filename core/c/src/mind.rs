//! Reading what a creature has in mind.

use tinyfauna_core::math::Vector;
use tinyfauna_core::world::Creature;

use crate::creature::{find, to_stimulus};
use crate::event::TfFailure;
use crate::handle::{TfWorld, read};
use crate::order::TfOrder;
use crate::pointer::give;
use crate::status::TfStatus;
use crate::units::{TF_NONE, TfId, TfScore, TfVector};

/// Where a creature is going, and what it has lately sensed and failed at. A place that it lacks is zeros.
#[repr(C)]
pub struct TfMind {
    /// The place that it is making for now.
    pub destination: TfVector,
    /// The goal that the game gave it, or the end of the route that it has walked.
    pub goal: TfVector,
    /// Where it last sensed its target or a noise.
    pub last_seen: TfVector,
    /// The place that `heard` told of, or else came from.
    pub heard_of: TfVector,
    /// Whether `destination` counts.
    pub has_destination: bool,
    /// Whether `goal` counts.
    pub has_goal: bool,
    /// Whether `last_seen` counts.
    pub has_last_seen: bool,
    /// The call that it has in mind, or `TF_NONE`.
    pub heard: u8,
    /// The last reaction of which a step that the scene gives failed, or `TF_NONE`.
    pub failed: u8,
    /// Why that failed.
    pub failure: TfFailure,
    /// The order that it is under.
    pub order: TfOrder,
    /// The factor of a need that is doing it harm or is about to, or `TF_NONE`.
    pub pressing_need: u8,
}

impl From<Creature<'_>> for TfMind {
    fn from(creature: Creature<'_>) -> Self {
        let place = |place: Option<Vector>| place.map(TfVector::from).unwrap_or_default();
        let (destination, goal, last_seen) = (creature.destination(), creature.goal(), creature.last_seen());
        let (heard, failure) = (creature.heard(), creature.last_failure());
        Self {
            destination: place(destination),
            goal: place(goal),
            last_seen: place(last_seen),
            heard_of: place(heard.map(|(_, at)| at)),
            has_destination: destination.is_some(),
            has_goal: goal.is_some(),
            has_last_seen: last_seen.is_some(),
            heard: heard.map_or(TF_NONE, |(call, _)| call.index() as u8),
            failed: failure.map_or(TF_NONE, |(reaction, _)| reaction.index() as u8),
            failure: failure.map_or(TfFailure::Other, |(_, why)| why.into()),
            order: creature.order().into(),
            pressing_need: creature.pressing_need().map_or(TF_NONE, |need| need.index() as u8),
        }
    }
}

/// What a creature has in mind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_mind(world: *const TfWorld, id: TfId, mind: *mut TfMind) -> TfStatus {
    unsafe { read(world, |world| give(mind, find(world, id)?.into())) }
}

/// How much a `TfStimulus` counts in a creature's decisions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_personality(
    world: *const TfWorld,
    id: TfId,
    stimulus: u8,
    weight: *mut TfScore,
) -> TfStatus {
    unsafe {
        read(world, |world| give(weight, find(world, id)?.personality(to_stimulus(stimulus)?).to_bits()))
    }
}
