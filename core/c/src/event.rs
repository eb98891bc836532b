//! Events, flattened into one struct.

use tinyfauna_core::world::{Cause, Event};

use crate::units::{TF_NOBODY, TF_NONE, TfId, TfScore, TfVector, id_or_nobody};

/// What happened, and which fields of its `TfEvent` tell more. Later releases add kinds.
#[repr(u8)]
pub enum TfEventKind {
    /// Something that this header has no name for.
    Other = 0,
    /// `creature` became aware of `other`.
    Noticed = 1,
    /// `creature` settled whether to attack `other`, with `score` as the chance. `detail` is 1 if it does.
    Rolled = 2,
    /// `creature` bit `other`, which cost it `score` of its health.
    Bit = 3,
    /// `creature` fired a shot.
    Fired = 4,
    /// A shot from `creature` hit `other`, which cost it `score` of its health.
    Hit = 5,
    /// `creature` ate.
    Ate = 6,
    /// `creature` was born to `other`.
    Born = 7,
    /// `creature`, of the species `which`, died at `position`. `detail` is a `TfCause`, and `other` any killer.
    Died = 8,
    /// `creature` began to follow the footprints of `other`.
    FoundTrail = 9,
    /// `creature` came to a print with no next one.
    LostTrail = 10,
}

/// Why a creature died.
#[repr(u8)]
pub enum TfCause {
    /// Of something that this header has no name for.
    Other = 0,
    /// Of wounds.
    Killed = 1,
    /// Of hunger.
    Starved = 2,
    /// Of old age.
    OldAge = 3,
}

/// Something that happened in a tick. A field that its kind does not use is `TF_NOBODY`, `TF_NONE` or zero.
#[repr(C)]
pub struct TfEvent {
    /// What happened.
    pub kind: TfEventKind,
    /// A species or the like, by its place in the scene.
    pub which: u8,
    /// A value of the enum that the kind names.
    pub detail: u8,
    /// A damage, a chance or the like.
    pub score: TfScore,
    /// Who acted, or whom it happened to.
    pub creature: TfId,
    /// The second creature.
    pub other: TfId,
    /// Where.
    pub position: TfVector,
}

impl From<Event> for TfEvent {
    fn from(event: Event) -> Self {
        use TfEventKind as Kind;

        let plain = |kind| Self {
            kind,
            which: TF_NONE,
            detail: 0,
            score: 0,
            creature: event.creature().get(),
            other: TF_NOBODY,
            position: TfVector::default(),
        };
        match event {
            Event::Noticed { target, .. } => Self { other: target.get(), ..plain(Kind::Noticed) },
            Event::Rolled { target, chance, attacks, .. } => Self {
                other: target.get(),
                score: chance.to_bits(),
                detail: attacks.into(),
                ..plain(Kind::Rolled)
            },
            Event::Bit { target, damage, .. } => {
                Self { other: target.get(), score: damage.to_bits(), ..plain(Kind::Bit) }
            }
            Event::Fired { .. } => plain(Kind::Fired),
            Event::Hit { target, damage, .. } => {
                Self { other: target.get(), score: damage.to_bits(), ..plain(Kind::Hit) }
            }
            Event::Ate { .. } => plain(Kind::Ate),
            Event::Born { parent, .. } => Self { other: parent.get(), ..plain(Kind::Born) },
            Event::Died { species, position, cause, .. } => {
                let died =
                    Self { which: species.index() as u8, position: position.into(), ..plain(Kind::Died) };
                match cause {
                    Cause::Killed(by) => {
                        Self { detail: TfCause::Killed as u8, other: id_or_nobody(by), ..died }
                    }
                    Cause::Starved => Self { detail: TfCause::Starved as u8, ..died },
                    Cause::OldAge => Self { detail: TfCause::OldAge as u8, ..died },
                    _ => died,
                }
            }
            Event::FoundTrail { owner, .. } => Self { other: owner.get(), ..plain(Kind::FoundTrail) },
            Event::LostTrail { .. } => plain(Kind::LostTrail),
            _ => plain(Kind::Other),
        }
    }
}
