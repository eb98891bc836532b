//! Names from ids.

use core::ffi::c_char;

use tinyfauna_core::world::{Action, FactorId, ReactionId};

use crate::creature::TfAction;
use crate::event::failure;
use crate::parts::TfScene;
use crate::pointer::give;
use crate::status::{TfStatus, status};

/// A name.
#[repr(C)]
pub struct TfName {
    /// UTF-8 with no closing zero, so print it with `%.*s`. It lasts as long as the scene's bytes.
    pub text: *const c_char,
    /// The bytes of `text`.
    pub len: usize,
}

impl From<&str> for TfName {
    fn from(name: &str) -> Self {
        Self { text: name.as_ptr().cast(), len: name.len() }
    }
}

/// What an id is of.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum TfNameKind {
    /// A species.
    Species = 0,
    /// A terrain.
    Terrain = 1,
    /// A kind of item.
    Item = 2,
    /// A call.
    Call = 3,
    /// A `TfAction`.
    Action = 4,
    /// A `TfFailure`.
    Failure = 5,
    /// A state of a species. This and the rest need the species.
    State = 6,
    /// A need.
    Need = 7,
    /// A trait.
    Trait = 8,
    /// A reaction.
    Reaction = 9,
    /// The `factor` of a `TfReason`. That of a stimulus is its `TfStimulus`.
    Factor = 10,
    /// A cue.
    Cue = 11,
}

/// The name of an id of a `TfNameKind`, as the scene file and the command line write it. `species` only counts for the kinds
/// that need it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_scene_name(
    scene: *const TfScene,
    kind: u8,
    species: u8,
    id: u8,
    name: *mut TfName,
) -> TfStatus {
    use TfNameKind as Kind;
    const KINDS: [Kind; 12] = [
        Kind::Species,
        Kind::Terrain,
        Kind::Item,
        Kind::Call,
        Kind::Action,
        Kind::Failure,
        Kind::State,
        Kind::Need,
        Kind::Trait,
        Kind::Reaction,
        Kind::Factor,
        Kind::Cue,
    ];
    status(|| unsafe {
        let (scene, place) = (TfScene::open(scene)?, usize::from(id));
        let own = || scene.species().nth(species.into()).ok_or(TfStatus::Unknown);
        let found = match KINDS.get(usize::from(kind)).ok_or(TfStatus::Invalid)? {
            Kind::Species => scene.species().nth(place).map(|species| species.name()),
            Kind::Terrain => scene.terrains().nth(place).map(|terrain| terrain.name()),
            Kind::Item => scene.items().nth(place).map(|item| item.name()),
            Kind::Call => scene.calls().nth(place).map(|(_, name)| name),
            Kind::Action => Action::ALL
                .iter()
                .find(|&&action| TfAction::from(action) as u8 == id)
                .map(|action| action.name()),
            Kind::Failure => failure(id).map(|why| why.name()),
            Kind::State => own()?.states().nth(place).map(|state| state.name()),
            Kind::Need => own()?.needs().nth(place),
            Kind::Cue => scene.cues(own()?.id()).nth(place).map(|(_, name)| name),
            Kind::Trait => own()?.traits().nth(place),
            Kind::Reaction => own()?.reaction_name(ReactionId::new(id)),
            Kind::Factor => own()?.factor_name(FactorId::from_index(place).ok_or(TfStatus::Unknown)?),
        };
        give(name, found.ok_or(TfStatus::Unknown)?.into())
    })
}
