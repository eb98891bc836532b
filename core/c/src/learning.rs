//! Teaching a creature, and reading what it has learnt.

use tinyfauna_core::mind::{self, Feedback, Strength};
use tinyfauna_core::world::{CreatureId, CueId, Lesson, ReactionId};

use crate::creature::find;
use crate::handle::{TfWorld, change, read};
use crate::pointer::{give, give_list, offer};
use crate::status::{Outcome, TfStatus};
use crate::units::{TF_NONE, TfId, TfScore};

/// The `strength` of a lesson that a creature is sure of.
pub const TF_SURE: i16 = 2048;

/// What a lesson is about. The first two are also what a cue can predict.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum TfLessonKind {
    /// The cue predicts food.
    Food = 0,
    /// The cue predicts harm.
    Harm = 1,
    /// The trick pays on the cue.
    Trick = 2,
}

/// What a trainer does about a trick.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum TfFeedback {
    /// The trick becomes more likely.
    Praise = 0,
    /// The same, with twice the effect.
    Treat = 1,
    /// The trick becomes less likely.
    Scolding = 2,
}

impl From<Feedback> for TfFeedback {
    fn from(feedback: Feedback) -> Self {
        match feedback {
            Feedback::Treat => Self::Treat,
            Feedback::Scolding => Self::Scolding,
            _ => Self::Praise,
        }
    }
}

/// Something that a creature has learnt.
#[repr(C)]
pub struct TfLesson {
    /// A `TfLessonKind`.
    pub kind: u8,
    /// The cue's place among its species' cues, or `TF_NONE` for a trick that pays unasked.
    pub cue: u8,
    /// The reaction of a trick, and otherwise `TF_NONE`.
    pub trick: u8,
    /// From 0 up to `TF_SURE`. It is below 0 if the cue predicts that the outcome will not come, or the trick is scolded.
    pub strength: i16,
}

impl TfLesson {
    pub(crate) fn new(lesson: Lesson, strength: Strength) -> Self {
        let place = |cue: CueId| cue.index() as u8;
        let (kind, cue, trick) = match lesson {
            Lesson::Expects { outcome, cue } => (outcome as u8, place(cue), TF_NONE),
            Lesson::Trick { reaction, cue } => {
                (TfLessonKind::Trick as u8, cue.map_or(TF_NONE, place), reaction.index() as u8)
            }
        };
        Self { kind, cue, trick, strength: strength.to_bits() }
    }

    fn to_core(&self) -> Outcome<Lesson> {
        let cue = CueId::new(self.cue);
        if self.kind == TfLessonKind::Trick as u8 {
            Ok(Lesson::Trick {
                reaction: ReactionId::new(self.trick),
                cue: (self.cue != TF_NONE).then_some(cue),
            })
        } else {
            Ok(Lesson::Expects { outcome: to_outcome(self.kind)?, cue })
        }
    }
}

fn to_outcome(kind: u8) -> Outcome<mind::Outcome> {
    mind::Outcome::ALL.get(usize::from(kind)).copied().ok_or(TfStatus::Invalid)
}

/// Gives a creature a `TfFeedback` for what it has just done. `trick` gets the latest reaction that this counts for, or
/// `TF_NONE`, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_train(
    world: *mut TfWorld,
    id: TfId,
    feedback: u8,
    trick: *mut u8,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            let all = [Feedback::Praise, Feedback::Treat, Feedback::Scolding];
            let feedback = all
                .into_iter()
                .find(|&own| TfFeedback::from(own) as u8 == feedback)
                .ok_or(TfStatus::Invalid)?;
            offer(
                trick,
                world.train(CreatureId::new(id), feedback)?.map_or(TF_NONE, |trick| trick.index() as u8),
            )
        })
    }
}

/// Tells a creature of food or harm that the world knows nothing of. `outcome` is `TF_LESSON_KIND_FOOD` or `TF_LESSON_KIND_HARM`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_experience(world: *mut TfWorld, id: TfId, outcome: u8) -> TfStatus {
    unsafe { change(world, |world| Ok(world.experience(CreatureId::new(id), to_outcome(outcome)?)?)) }
}

/// Sets how strongly a creature holds a lesson, as for a dog that starts a game trained.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_teach(world: *mut TfWorld, id: TfId, lesson: *const TfLesson) -> TfStatus {
    unsafe {
        change(world, |world| {
            let lesson = lesson.as_ref().ok_or(TfStatus::Null)?;
            Ok(world.teach(CreatureId::new(id), lesson.to_core()?, Strength::from_bits(lesson.strength))?)
        })
    }
}

/// How much the cues of the last few seconds lead a creature to expect `TF_LESSON_KIND_FOOD` or `TF_LESSON_KIND_HARM`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_expects(
    world: *const TfWorld,
    id: TfId,
    outcome: u8,
    expects: *mut TfScore,
) -> TfStatus {
    unsafe { read(world, |world| give(expects, find(world, id)?.expects(to_outcome(outcome)?).to_bits())) }
}

/// Lists all that a creature has learnt.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_lessons(
    world: *const TfWorld,
    id: TfId,
    lessons: *mut TfLesson,
    capacity: usize,
    count: *mut usize,
) -> TfStatus {
    unsafe {
        read(world, |world| {
            let list = find(world, id)?.lessons().map(|(lesson, strength)| TfLesson::new(lesson, strength));
            give_list(list, lessons, capacity, count)
        })
    }
}
