//! Why a creature does what it does, and whom it senses.

use core::ffi::c_void;

use tinyfauna_core::world::{CreatureId, ReactionId, Reason};

use crate::creature::{TfAction, find};
use crate::handle::{TfWorld, read};
use crate::pointer::{Filling, offer};
use crate::status::TfStatus;
use crate::units::{TF_NONE, TfId, TfScore};

/// What a line of an explanation is about, and which fields of its `TfReason` count. Later releases add kinds.
#[repr(u8)]
pub enum TfReasonKind {
    /// Something that this header has no name for.
    Other = 0,
    /// `factor` has the value `input`, which its curve makes `output`. That counts by `weight`, unless it `is_veto`. It is
    /// a part of the next option.
    Factor = 1,
    /// `reaction` can score `scale`, and scores `score`. Of those that are available, the most `score` and `bonus` wins.
    Option = 2,
}

/// A line of an explanation. A field that its kind does not use is `TF_NONE` or zero.
#[repr(C)]
pub struct TfReason {
    /// What it is about.
    pub kind: TfReasonKind,
    /// A factor, which `tf_scene_name` names.
    pub factor: u8,
    /// A reaction, likewise.
    pub reaction: u8,
    /// Whether the factor multiplies the score, and has no part in the mean.
    pub is_veto: bool,
    /// Whether the reaction is possible now.
    pub is_available: bool,
    /// The factor's value.
    pub input: TfScore,
    /// Its curve's value there.
    pub output: TfScore,
    /// The table's weight times the creature's own.
    pub weight: TfScore,
    /// The most that the reaction can score.
    pub scale: TfScore,
    /// The scale, times the vetoes, times the weighted mean of the other factors.
    pub score: TfScore,
    /// What its rank and commitment add.
    pub bonus: TfScore,
}

impl From<Reason> for TfReason {
    fn from(reason: Reason) -> Self {
        let blank = Self {
            kind: TfReasonKind::Other,
            factor: TF_NONE,
            reaction: TF_NONE,
            is_veto: false,
            is_available: false,
            input: 0,
            output: 0,
            weight: 0,
            scale: 0,
            score: 0,
            bonus: 0,
        };
        match reason {
            Reason::Factor { factor, input, output, weight, veto, .. } => Self {
                kind: TfReasonKind::Factor,
                factor: factor.index() as u8,
                is_veto: veto,
                input: input.to_bits(),
                output: output.to_bits(),
                weight: weight.to_bits(),
                ..blank
            },
            Reason::Option { reaction, scale, score, bonus, available, .. } => Self {
                kind: TfReasonKind::Option,
                reaction: reaction.index() as u8,
                is_available: available,
                scale: scale.to_bits(),
                score: score.to_bits(),
                bonus: bonus.to_bits(),
                ..blank
            },
            _ => blank,
        }
    }
}

/// The outcome of an explanation.
#[repr(C)]
pub struct TfDecision {
    /// The reaction that it is carrying out.
    pub winner: u8,
    /// What it would do otherwise, or `TF_NONE`.
    pub runner_up: u8,
    /// What it will turn to when it next thinks, or `TF_NONE`.
    pub next: u8,
    /// The action that the winner leads to.
    pub action: TfAction,
    /// Whether it has rolled for the encounter that it is in, so that the next three count.
    pub has_roll: bool,
    /// Whether the roll had it attack.
    pub attacks: bool,
    /// The probability that it would.
    pub chance: TfScore,
    /// What it rolled.
    pub rolled: TfScore,
}

/// Told of each line of an explanation, which lasts only for the call. Meanwhile the world can be read, but not changed.
pub type TfExplainer = Option<unsafe extern "C" fn(reason: *const TfReason, context: *mut c_void)>;

/// Runs the deciding code for a creature, and reports every part of it. The world does not change. `explainer`, `context` and
/// `decision` may be null.
///
/// It answers `TF_STATUS_UNABLE` for a player, and for a creature that is driven, stunned or downed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_explain(
    world: *const TfWorld,
    id: TfId,
    explainer: TfExplainer,
    context: *mut c_void,
    decision: *mut TfDecision,
) -> TfStatus {
    unsafe {
        read(world, |world| {
            let tell = |reason| {
                explainer.into_iter().for_each(|explainer| explainer(&TfReason::from(reason), context))
            };
            let found = world.explain(find(world, id)?.id(), tell).ok_or(TfStatus::Unable)?;
            let (number, roll) = (
                |reaction: Option<ReactionId>| reaction.map_or(TF_NONE, |own| own.index() as u8),
                found.roll(),
            );
            let outcome = TfDecision {
                winner: number(Some(found.winner())),
                runner_up: number(found.runner_up()),
                next: number(found.next_reaction()),
                action: found.action().into(),
                has_roll: roll.is_some(),
                attacks: roll.is_some_and(|roll| roll.attacks()),
                chance: roll.map_or(0, |roll| roll.chance().to_bits()),
                rolled: roll.map_or(0, |roll| roll.rolled().to_bits()),
            };
            offer(decision, outcome)
        })
    }
}

/// Someone whom a creature senses.
#[repr(C)]
pub struct TfSensed {
    /// Who.
    pub id: TfId,
    /// Whether it is afraid of them.
    pub is_feared: bool,
}

/// Lists those whom a creature senses and has reason to heed, its target first. There are at most nine, and none for one
/// that does not think.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_sensed(
    world: *const TfWorld,
    id: TfId,
    sensed: *mut TfSensed,
    capacity: usize,
    count: *mut usize,
) -> TfStatus {
    unsafe {
        read(world, |world| {
            let (id, mut list) = (find(world, id)?.id(), Filling::new(sensed, capacity, count)?);
            world.sensed_by(id, |other: CreatureId, is_feared| {
                list.push(TfSensed { id: other.get(), is_feared })
            });
            list.finish()
        })
    }
}
