//! A game's table of its own steps and factors.

use core::ffi::{c_char, c_void};

use tinyfauna_core::math::Score;
use tinyfauna_core::world::CreatureId;
use tinyfauna_core::world::skill::{Answer, Blow, Context, Effects, GameCode, Question, Status, Words};

use crate::combat::{self, TfBlow};
use crate::creature::TfCreature;
use crate::event::failure;
use crate::handle::{TfWorld, change};
use crate::pointer;
use crate::status::{Outcome, TfStatus};
use crate::step::{self, TfStep};
use crate::units::{TF_ONE, TfId, TfScore};

/// A step of the game's own. Each function is given the `context` of `tf_world_tick`, and gives a `TfProgress`.
/// Meanwhile the world answers `TF_STATUS_BUSY`, so use the `tf_step_` functions.
#[repr(C)]
pub struct TfSkill {
    /// Its name under `steps` in a scene, in any letter case.
    pub name: *const c_char,
    /// Sets its state as the step begins. It may be null.
    pub start: Option<unsafe extern "C" fn(step: *mut TfStep, context: *mut c_void) -> u8>,
    /// Moves the creature for a tick. With no call to say how, it stands.
    pub run: Option<unsafe extern "C" fn(step: *mut TfStep, context: *mut c_void) -> u8>,
    /// Changes the world, once everyone has moved in a tick in which `run` gave `TF_PROGRESS_ACTING`. It may be null.
    pub act: Option<unsafe extern "C" fn(step: *mut TfStep, context: *mut c_void) -> u8>,
    /// Raise this when the meaning of its state changes. A step that was saved under another version starts again.
    pub version: u8,
}

/// A factor of the game's own.
#[repr(C)]
pub struct TfFactor {
    /// Its name under `factors` in a scene, in any letter case.
    pub name: *const c_char,
    /// Its value for a creature that is thinking, given the `context` of `tf_world_tick`.
    pub answer: Option<unsafe extern "C" fn(creature: *const TfCreature, context: *mut c_void) -> TfScore>,
}

/// A game's code for the steps and factors that its scenes leave to it, and for blows. It must outlive the worlds that use it, unchanged.
#[repr(C)]
pub struct TfGame {
    /// It may be null if there are none.
    pub steps: *const TfSkill,
    /// Up to 255.
    pub step_count: usize,
    /// It may be null if there are none.
    pub factors: *const TfFactor,
    /// Up to 255.
    pub factor_count: usize,
    /// Told of each blow before it does any harm, with the `context` of `tf_world_tick`. It may change what the blow does, and
    /// may be null.
    pub judge: Option<unsafe extern "C" fn(blow: *mut TfBlow, context: *mut c_void)>,
}

// SAFETY: nothing writes to it, and one thread uses a world at a time.
unsafe impl Sync for TfGame {}

/// The `context` of the tick.
#[derive(Clone, Copy)]
pub(crate) struct GameData(pub(crate) *mut c_void);

impl GameData {
    pub(crate) fn pointer(data: Option<&mut Self>) -> *mut c_void {
        data.map_or(core::ptr::null_mut(), |data| data.0)
    }
}

impl TfGame {
    /// Refuses a table with a null where one is not allowed.
    pub(crate) fn check(&self) -> Outcome {
        if self.step_count.max(self.factor_count) > usize::from(u8::MAX) {
            return Err(TfStatus::Invalid);
        }
        let is_whole = self.steps().len() == self.step_count
            && self.factors().len() == self.factor_count
            && self.steps().iter().all(|step| !step.name.is_null() && step.run.is_some())
            && self.factors().iter().all(|factor| !factor.name.is_null() && factor.answer.is_some());
        if is_whole { Ok(()) } else { Err(TfStatus::Null) }
    }

    fn steps(&self) -> &[TfSkill] {
        unsafe { pointer::items(self.steps, self.step_count) }.unwrap_or_default()
    }

    fn factors(&self) -> &[TfFactor] {
        unsafe { pointer::items(self.factors, self.factor_count) }.unwrap_or_default()
    }
}

impl GameCode for TfGame {
    fn step_name(&self, step: u8) -> Option<&str> {
        Some(unsafe { pointer::name(self.steps().get(usize::from(step))?.name) }.unwrap_or_default())
    }

    fn version(&self, step: u8) -> u8 {
        self.steps()[usize::from(step)].version
    }

    fn plan(&self, step: u8, is_new: bool, state: &mut Words, context: &mut Context<'_>) -> Status {
        if let Some(place) = context.destination() {
            context.pace(context.me().gait());
            context.head_for(place);
        }
        let start = self.steps()[usize::from(step)].start.filter(|_| is_new);
        start.map_or(Status::Running, |start| step::run(start, state, context).status())
    }

    fn run(&self, step: u8, state: &mut Words, context: &mut Context<'_>) -> Answer {
        self.steps()[usize::from(step)].run.map_or(Answer::DONE, |run| step::run(run, state, context))
    }

    fn act(&self, step: u8, state: &mut Words, effects: &mut Effects<'_>) -> Status {
        self.steps()[usize::from(step)].act.map_or(Status::Done, |act| step::act(act, state, effects))
    }

    fn factor_name(&self, factor: u8) -> Option<&str> {
        Some(unsafe { pointer::name(self.factors().get(usize::from(factor))?.name) }.unwrap_or_default())
    }

    fn answer(&self, factor: u8, question: &mut Question<'_>) -> Score {
        let (creature, data) = (TfCreature::from(question.me()), GameData::pointer(question.game()));
        let value =
            self.factors()[usize::from(factor)].answer.map_or(0, |answer| unsafe { answer(&creature, data) });
        Score::from_bits(value.min(TF_ONE))
    }

    fn judge(&self, blow: &mut Blow<'_>) {
        self.judge.into_iter().for_each(|judge| combat::ask(judge, blow));
    }
}

/// Ends the step of the game's own that a creature is on, in the next tick. It answers `TF_STATUS_UNABLE` if there is none.
///
/// `why` is the `TfFailure` with which it fails, or 0 if it is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_end_step(world: *mut TfWorld, id: TfId, why: u8) -> TfStatus {
    unsafe {
        change(world, |world| {
            let ending = if why == 0 { Ok(()) } else { Err(failure(why).ok_or(TfStatus::Invalid)?) };
            Ok(world.end_step(CreatureId::new(id), ending)?)
        })
    }
}
