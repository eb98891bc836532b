//! What a game's step is given, and how it reads the world and moves.

use core::ffi::c_void;

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Angle, Length, Vector};
use tinyfauna_core::rand_core::RngCore;
use tinyfauna_core::world::skill::{Answer, Context, Effects, Status, Target, Words};
use tinyfauna_core::world::{Creature, CreatureId, Failure};

use crate::creature::TfCreature;
use crate::event::{TfFailure, failure};
use crate::game::GameData;
use crate::input;
use crate::pointer::give;
use crate::status::{Outcome, TfStatus, status};
use crate::units::{TfAngle, TfId, TfLength, TfVector, id_or_nobody};

/// How a step is getting on.
#[repr(u8)]
pub enum TfProgress {
    /// It goes on, and is asked again in the next tick.
    Running = 0,
    /// It goes on, and need not be asked until the creature has next thought. `tf_world_end_step` can end it.
    Waiting = 1,
    /// Its `act` is to be called once everyone has moved. That says how it is getting on.
    Acting = 2,
    /// The reaction goes on to its next step.
    Done = 3,
    /// The reaction ends, for the step's `failure`.
    Failed = 4,
}

/// A creature on a step of the game's own. It lasts only for the call.
#[repr(C)]
pub struct TfStep {
    /// The step's own, and zeros as it begins. The world keeps, hashes and saves it.
    pub state: [u32; 4],
    /// The creature.
    pub me: TfCreature,
    /// How many ticks have passed.
    pub now: u32,
    /// Who its target is, or `TF_NOBODY`.
    pub target: TfId,
    /// Where its target is, or was last sensed.
    pub target_at: TfVector,
    /// Whether it has a target and knows of it.
    pub has_target: bool,
    /// A `TfFailure`, which counts if it fails. It starts as `TF_FAILURE_REFUSED`.
    pub failure: u8,
    /// The number that the scene has put at the end of the step, in hundredths, or 0.
    pub hundredths: u16,
    /// The library's own.
    pub call: *mut c_void,
}

type Callback = unsafe extern "C" fn(*mut TfStep, *mut c_void) -> u8;

/// What `TfStep::call` points to.
pub(crate) enum Call<'c, 'w> {
    Moving(&'c mut Context<'w>, Answer),
    Acting(&'c mut Effects<'w>),
}

impl TfStep {
    fn new(
        state: Words,
        me: Creature<'_>,
        now: u32,
        target: Option<Target>,
        hundredths: Option<u16>,
    ) -> Self {
        Self {
            state,
            me: me.into(),
            now,
            target: id_or_nobody(target.and_then(|target| target.who())),
            target_at: target.map(|target| target.position().into()).unwrap_or_default(),
            has_target: target.is_some(),
            failure: TfFailure::Refused as u8,
            hundredths: hundredths.unwrap_or(0),
            call: core::ptr::null_mut(),
        }
    }

    /// Calls the game, and gives the `TfProgress` that it answers and the status which that is.
    fn call(
        mut self,
        callback: Callback,
        data: *mut c_void,
        call: &mut Call<'_, '_>,
        state: &mut Words,
    ) -> (u8, Status) {
        self.call = core::ptr::from_mut(call).cast();
        let progress = unsafe { callback(&raw mut self, data) };
        *state = self.state;
        let status = match progress {
            _ if progress < TfProgress::Done as u8 => Status::Running,
            _ if progress == TfProgress::Done as u8 => Status::Done,
            _ => Status::Failed(failure(self.failure).unwrap_or(Failure::Refused)),
        };
        (progress, status)
    }
}

pub(crate) fn run(callback: Callback, state: &mut Words, context: &mut Context<'_>) -> Answer {
    let step = TfStep::new(*state, context.me(), context.now(), context.target(), context.hundredths());
    let data = GameData::pointer(context.game());
    let mut call = Call::Moving(context, Answer::STAND);
    let (progress, status) = step.call(callback, data, &mut call, state);
    let course = if let Call::Moving(_, course) = call { course } else { Answer::STAND };
    match progress {
        _ if progress == TfProgress::Waiting as u8
            && course.with_status(Status::Running) == Answer::STAND =>
        {
            Answer::WAIT
        }
        _ if progress == TfProgress::Acting as u8 => course.acting(),
        _ => course.holding(0).with_status(status),
    }
}

pub(crate) fn act(callback: Callback, state: &mut Words, effects: &mut Effects<'_>) -> Status {
    let (now, target, hundredths) = (effects.now(), effects.target(), effects.hundredths());
    let step = effects.read_me(|me| TfStep::new(*state, me, now, target, hundredths));
    let data = GameData::pointer(effects.game());
    step.call(callback, data, &mut Call::Acting(effects), state).1
}

pub(crate) unsafe fn call_of<'a>(step: *const TfStep) -> Outcome<&'a mut Call<'a, 'a>> {
    unsafe { step.as_ref().and_then(|step| step.call.cast::<Call<'_, '_>>().as_mut()) }.ok_or(TfStatus::Null)
}

unsafe fn read(step: *const TfStep, body: impl FnOnce(&mut Context<'_>) -> Outcome) -> TfStatus {
    status(|| match unsafe { call_of(step) }? {
        Call::Moving(context, _) => body(context),
        Call::Acting(_) => Err(TfStatus::Busy),
    })
}

/// Has the creature take the course that `body` answers, and gives how that is getting on.
unsafe fn take(step: *mut TfStep, body: impl FnOnce(&mut Context<'_>) -> Outcome<Answer>) -> TfProgress {
    let Ok(Call::Moving(context, course)) = (unsafe { call_of(step) }) else { return TfProgress::Failed };
    *course = body(context).unwrap_or(Answer::failed(Failure::Refused));
    match course.status() {
        Status::Running => TfProgress::Running,
        Status::Done => TfProgress::Done,
        Status::Failed(why) => {
            unsafe { (*step).failure = TfFailure::from(why) as u8 };
            TfProgress::Failed
        }
    }
}

/// Makes a place the destination, unless it already is. The world keeps that to the nearest pixel.
fn head_for(context: &mut Context<'_>, place: Vector) {
    if !context.destination().is_some_and(|now| now.is_within(place, Length::from_pixels(1))) {
        context.head_for(place);
    }
}

/// In `run`: goes to the step's target at a `TfGait`, round walls. It is done once there, or beside what it cannot enter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_go_to_target(step: *mut TfStep, gait: u8) -> TfProgress {
    unsafe {
        take(step, |context| {
            let speed = context.pace(input::gait(gait)?);
            context.target().into_iter().for_each(|target| head_for(context, target.position()));
            Ok(context.go_to_target(speed))
        })
    }
}

/// In `run`: goes to a place at a `TfGait`, round walls. It is done within `reach` of that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_go_to(
    step: *mut TfStep,
    place: TfVector,
    gait: u8,
    reach: TfLength,
) -> TfProgress {
    unsafe {
        take(step, |context| {
            let speed = context.pace(input::gait(gait)?);
            head_for(context, place.into());
            Ok(context.travel(speed, Length::from_bits(reach)))
        })
    }
}

/// In `run`: turns towards a direction at its own rate, and goes the way that it faces at a speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_steer(step: *mut TfStep, direction: TfAngle, speed: TfLength) -> TfProgress {
    unsafe { take(step, |_| Ok(Answer::steer(Angle::from_bits(direction), Length::from_bits(speed)))) }
}

/// In `start` or `run`: any living creature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_creature(
    step: *const TfStep,
    id: TfId,
    creature: *mut TfCreature,
) -> TfStatus {
    unsafe {
        read(step, |context| {
            give(creature, context.creature(CreatureId::new(id)).ok_or(TfStatus::Unknown)?.into())
        })
    }
}

/// In `start` or `run`: the terrain of a tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_terrain(step: *const TfStep, x: u16, y: u16, terrain: *mut u8) -> TfStatus {
    unsafe {
        read(step, |context| {
            give(terrain, context.terrain(Tile::new(x, y)).ok_or(TfStatus::Blocked)?.index() as u8)
        })
    }
}

/// In `start` or `run`: the next number of the creature's own random stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step_random(step: *mut TfStep, number: *mut u32) -> TfStatus {
    unsafe { read(step, |context| give(number, context.random().next_u32())) }
}
