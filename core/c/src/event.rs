//! Events, flattened into one struct.

use tinyfauna_core::mind::Strength;
use tinyfauna_core::senses::Landmark;
use tinyfauna_core::world::{Cause, Ending, Event, Failure, Food};

use crate::learning::{TfFeedback, TfLesson};
use crate::units::{TF_NO_TAG, TF_NOBODY, TF_NONE, TfId, TfScore, TfVector, id_or_nobody};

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
    /// `creature` ate. `detail` is a `TfFood`.
    Ate = 6,
    /// `creature` was born to `other`.
    Born = 7,
    /// `creature`, of the species `which`, died at `position`. `detail` is a `TfCause`, `other` any killer, and `tag` its tag.
    Died = 8,
    /// `creature` began to follow the footprints of `other`.
    FoundTrail = 9,
    /// `creature` came to a print with no next one.
    LostTrail = 10,
    /// `creature` took up the reaction `which`, whose steps the scene gives.
    Began = 11,
    /// `creature` came to the end of the reaction `which`.
    Finished = 12,
    /// The step `number` of the reaction `which` failed for `creature`. `detail` is a `TfFailure`.
    Failed = 13,
    /// `creature` changed to the state `which`, or to `TF_NONE` if it is back to its usual self.
    Became = 14,
    /// The need `which` of `creature` reached `TF_ONE`.
    Craved = 15,
    /// `creature` made the call `which`.
    Called = 16,
    /// `creature` heard the call `which` from `other`, which may be `TF_NOBODY`.
    Heard = 17,
    /// `creature` picked up an item of the kind `which`.
    Took = 18,
    /// `creature` put down an item of the kind `which` at `position`.
    Dropped = 19,
    /// The trust of `creature` in `other` moved to `score`.
    Trusted = 20,
    /// `creature` learnt of the place `position`. `detail` is a `TfLandmark`.
    Remembered = 21,
    /// An item of the kind `which` rotted away at `position`.
    Rotted = 22,
    /// A day began, after `number` whole days.
    Dawn = 23,
    /// A night began, after `number` whole days.
    Dusk = 24,
    /// The order of `creature` ended. `detail` is a `TfEnding`.
    OrderEnded = 25,
    /// `creature` broke off the reaction `which` at the step `number`. `detail` is the reaction that took over, or `TF_NONE`.
    Interrupted = 26,
    /// `creature` stopped to give warning of a blow at `other`.
    Windup = 27,
    /// The blow of `creature` after a wind-up found `other` out of reach.
    Missed = 28,
    /// `creature`, which is `revivable`, lost all its health. The other fields are as for a death, but for `which`, `position` and `tag`.
    Downed = 29,
    /// `creature` heard its cue `number`, and means to do the trick `which`, or `TF_NONE`. `score` is its doubt.
    Cued = 30,
    /// `creature` got the `TfFeedback` `detail` for the trick `which`, or for `TF_NONE`.
    Trained = 31,
    /// A lesson of `creature` became strong enough to count as learnt. `detail`, `number` and `which` are the `kind`, `cue` and `trick` of a `TfLesson`.
    Learnt = 32,
    /// A lesson no longer counts as learnt. The fields are the same.
    Unlearnt = 33,
}

/// How an order ended.
#[repr(u8)]
pub enum TfEnding {
    /// In a way that this header has no name for.
    Other = 0,
    /// It was carried out.
    Done = 1,
    /// The game cancelled it, gave another, or took the creature away.
    Cancelled = 2,
    /// It could not be carried out. `number` is a `TfFailure`.
    Failed = 3,
    /// The creature died.
    Died = 4,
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
    /// Of its species' own need `number`.
    Need = 4,
}

/// What a creature ate.
#[repr(u8)]
pub enum TfFood {
    /// Something that this header has no name for.
    Other = 0,
    /// What grows on the terrain `which`.
    Plant = 1,
    /// A portion of an item of the kind `which`.
    Item = 2,
    /// One of the species `which` that it had killed.
    Kill = 3,
}

/// What is at a place that a creature remembers.
#[repr(u8)]
pub enum TfLandmark {
    /// Something of the scene's own, which `number` tells apart.
    Other = 0,
    /// Food.
    Food = 1,
    /// Danger.
    Danger = 2,
    /// Its friend, when it last sensed that one.
    Friend = 3,
}

pub(crate) fn landmark_parts(landmark: Landmark) -> (TfLandmark, u8) {
    match landmark {
        Landmark::Food => (TfLandmark::Food, 0),
        Landmark::Danger => (TfLandmark::Danger, 0),
        Landmark::Friend => (TfLandmark::Friend, 0),
        Landmark::Other(number) => (TfLandmark::Other, number),
        _ => (TfLandmark::Other, TF_NONE),
    }
}

/// Why a step failed.
#[repr(u8)]
pub enum TfFailure {
    /// For a reason that this header has no name for.
    Other = 0,
    /// It knows of no target for the step.
    NoTarget = 1,
    /// There is no way to the target.
    NoWay = 2,
    /// The target was not where it was last sensed.
    Lost = 3,
    /// The target had been eaten, taken or killed.
    Gone = 4,
    /// There is nowhere to run.
    Cornered = 5,
    /// It is too tired to go on.
    Spent = 6,
    /// It carries something else or nothing to drop, or there would be no room to put the item down.
    Cargo = 7,
    /// The game would not have it.
    Refused = 8,
    /// It had long stopped getting any nearer to its target.
    Stalled = 9,
    /// Someone hurt it while it stood.
    Hurt = 10,
}

/// The failure that a `TfFailure` names.
pub(crate) fn failure(number: u8) -> Option<Failure> {
    use Failure::*;
    [NoTarget, NoWay, Lost, Gone, Cornered, Spent, Cargo, Refused, Stalled, Hurt]
        .into_iter()
        .find(|&why| TfFailure::from(why) as u8 == number)
}

impl From<Failure> for TfFailure {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NoTarget => Self::NoTarget,
            Failure::NoWay => Self::NoWay,
            Failure::Lost => Self::Lost,
            Failure::Gone => Self::Gone,
            Failure::Cornered => Self::Cornered,
            Failure::Spent => Self::Spent,
            Failure::Cargo => Self::Cargo,
            Failure::Refused => Self::Refused,
            Failure::Stalled => Self::Stalled,
            Failure::Hurt => Self::Hurt,
            _ => Self::Other,
        }
    }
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
    /// A step, a day or the like.
    pub number: u32,
    /// The tag of one who has died, or `TF_NO_TAG`.
    pub tag: u32,
}

impl From<Event> for TfEvent {
    fn from(event: Event) -> Self {
        let mut out = Self {
            kind: TfEventKind::Other,
            which: TF_NONE,
            detail: 0,
            score: 0,
            creature: id_or_nobody(event.subject()),
            other: TF_NOBODY,
            position: TfVector::default(),
            number: 0,
            tag: TF_NO_TAG,
        };
        out.kind = out.fill(&event);
        out
    }
}

impl TfEvent {
    /// Sets the fields that an event uses, and gives its kind. Inlined, each arm would set them all.
    #[inline(never)]
    fn fill(&mut self, event: &Event) -> TfEventKind {
        use TfEventKind as Kind;

        match *event {
            Event::Noticed { target, .. } => {
                self.other = target.get();
                Kind::Noticed
            }
            Event::Rolled { target, chance, attacks, .. } => {
                (self.other, self.score, self.detail) = (target.get(), chance.to_bits(), attacks.into());
                Kind::Rolled
            }
            Event::Bit { target, damage, .. } => {
                (self.other, self.score) = (target.get(), damage.to_bits());
                Kind::Bit
            }
            Event::Fired { .. } => Kind::Fired,
            Event::Windup { target, .. } => {
                self.other = target.get();
                Kind::Windup
            }
            Event::Missed { target, .. } => {
                self.other = target.get();
                Kind::Missed
            }
            Event::Hit { target, damage, .. } => {
                (self.other, self.score) = (target.get(), damage.to_bits());
                Kind::Hit
            }
            Event::Ate { food, .. } => {
                (self.detail, self.which) = match food {
                    Food::Plant(terrain) => (TfFood::Plant as u8, terrain.index() as u8),
                    Food::Item(item) => (TfFood::Item as u8, item.index() as u8),
                    Food::Kill(species) => (TfFood::Kill as u8, species.index() as u8),
                    _ => (0, TF_NONE),
                };
                Kind::Ate
            }
            Event::Born { parent, .. } => {
                self.other = parent.get();
                Kind::Born
            }
            Event::Died { cause, species, position, tag, .. } => {
                (self.which, self.position, self.tag) =
                    (species.index() as u8, position.into(), tag.unwrap_or(TF_NO_TAG));
                self.set_cause(cause);
                Kind::Died
            }
            Event::Downed { cause, .. } => {
                self.set_cause(cause);
                Kind::Downed
            }
            Event::FoundTrail { owner, .. } => {
                self.other = owner.get();
                Kind::FoundTrail
            }
            Event::LostTrail { .. } => Kind::LostTrail,
            Event::Began { reaction, .. } => {
                self.which = reaction.index() as u8;
                Kind::Began
            }
            Event::Finished { reaction, .. } => {
                self.which = reaction.index() as u8;
                Kind::Finished
            }
            Event::Failed { reaction, step, why, .. } => {
                (self.which, self.number, self.detail) =
                    (reaction.index() as u8, step.into(), TfFailure::from(why) as u8);
                Kind::Failed
            }
            Event::Interrupted { reaction, step, by, .. } => {
                (self.which, self.number) = (reaction.index() as u8, step.into());
                self.detail = by.map_or(TF_NONE, |by| by.index() as u8);
                Kind::Interrupted
            }
            Event::Became { state, .. } => {
                self.which = state.map_or(TF_NONE, |state| state.index() as u8);
                Kind::Became
            }
            Event::Craved { need, .. } => {
                self.which = need;
                Kind::Craved
            }
            Event::Called { call, .. } => {
                self.which = call.index() as u8;
                Kind::Called
            }
            Event::Heard { call, caller, .. } => {
                (self.which, self.other) = (call.index() as u8, caller.get());
                Kind::Heard
            }
            Event::Took { item, .. } => {
                self.which = item.index() as u8;
                Kind::Took
            }
            Event::Dropped { item, position, .. } => {
                (self.which, self.position) = (item.index() as u8, position.into());
                Kind::Dropped
            }
            Event::Trusted { target, trust, .. } => {
                (self.other, self.score) = (target.get(), trust.to_bits());
                Kind::Trusted
            }
            Event::Remembered { landmark, position, .. } => {
                let (landmark, number) = landmark_parts(landmark);
                (self.position, self.detail, self.number) = (position.into(), landmark as u8, number.into());
                Kind::Remembered
            }
            Event::Rotted { item, position, .. } => {
                (self.which, self.position) = (item.index() as u8, position.into());
                Kind::Rotted
            }
            Event::Dawn { day, .. } => {
                self.number = day;
                Kind::Dawn
            }
            Event::Dusk { day, .. } => {
                self.number = day;
                Kind::Dusk
            }
            Event::OrderEnded { ending, .. } => {
                let (ending, why) = match ending {
                    Ending::Done => (TfEnding::Done, TfFailure::Other),
                    Ending::Cancelled => (TfEnding::Cancelled, TfFailure::Other),
                    Ending::Failed(why) => (TfEnding::Failed, why.into()),
                    Ending::Died => (TfEnding::Died, TfFailure::Other),
                    _ => (TfEnding::Other, TfFailure::Other),
                };
                (self.detail, self.number) = (ending as u8, why as u32);
                Kind::OrderEnded
            }
            Event::Cued { cue, trick, doubt, .. } => {
                (self.number, self.score) = (cue.index() as u32, doubt.to_bits());
                self.which = trick.map_or(TF_NONE, |trick| trick.index() as u8);
                Kind::Cued
            }
            Event::Trained { feedback, trick, .. } => {
                self.detail = TfFeedback::from(feedback) as u8;
                self.which = trick.map_or(TF_NONE, |trick| trick.index() as u8);
                Kind::Trained
            }
            Event::Learnt { lesson, .. } | Event::Unlearnt { lesson, .. } => {
                let TfLesson { kind, cue, trick, .. } = TfLesson::new(lesson, Strength::ZERO);
                (self.detail, self.number, self.which) = (kind, cue.into(), trick);
                if matches!(event, Event::Learnt { .. }) { Kind::Learnt } else { Kind::Unlearnt }
            }
            _ => Kind::Other,
        }
    }

    #[inline(never)]
    fn set_cause(&mut self, cause: Cause) {
        match cause {
            Cause::Killed(by) => (self.detail, self.other) = (TfCause::Killed as u8, id_or_nobody(by)),
            Cause::Starved => self.detail = TfCause::Starved as u8,
            Cause::OldAge => self.detail = TfCause::OldAge as u8,
            Cause::Need(need) => (self.detail, self.number) = (TfCause::Need as u8, need.into()),
            _ => {}
        }
    }
}
