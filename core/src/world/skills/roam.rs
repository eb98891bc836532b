//! `roam`: what a creature does when nothing presses. That is its route, its post, its patterns or wandering, with no end.

use super::common::flying::{self, Sortie};
use super::common::rambling;
use super::state::{parts, variant};
use super::{Answer, Context, Deadline, Effects, Pack, Skill, Status, Words};
use crate::math::{Length, Score, Ticks};
use crate::motion::whole_glance;
use crate::world::action::Action;
use crate::world::movement::ELBOWED;
use crate::world::scene::params::Param;
use crate::world::scene::units;
use crate::world::store::{CreatureData, CreatureView, Flags, Setback, Spot, StatusFlags};

/// It goes back to its post if it is further off than this.
const POST: Length = Length::from_pixels(8);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Roaming {
    /// With no sortie under way, it is at its post, or between one thing and the next.
    Patterns(Sortie),
    Wandering(Deadline),
    LookingAround(Deadline),
    Patrolling,
    GoingHome,
}

impl Roaming {
    pub(super) const IDLE: Self = Self::Patterns(Sortie::None);
    const WANDERING: u8 = Sortie::VARIANTS;
    const LOOKING_AROUND: u8 = Self::WANDERING + 1;
    const PATROLLING: u8 = Self::WANDERING + 2;
    const GOING_HOME: u8 = Self::WANDERING + 3;

    /// Turns to something else, and drops the destination of what it was doing.
    pub(super) fn turn_to(&mut self, next: Self, context: &mut Context<'_>) {
        if *self != next {
            context.drop_destination();
        }
        *self = next;
    }
}

impl Pack for Roaming {
    fn pack(&self) -> Words {
        match *self {
            Self::Patterns(sortie) => sortie.pack(),
            Self::Wandering(until) => variant(Self::WANDERING, until.0),
            Self::LookingAround(until) => variant(Self::LOOKING_AROUND, until.0),
            Self::Patrolling => variant(Self::PATROLLING, 0),
            Self::GoingHome => variant(Self::GOING_HOME, 0),
        }
    }

    fn unpack(words: Words) -> Self {
        match parts(words) {
            (Self::WANDERING, until) => Self::Wandering(Deadline(until)),
            (Self::LOOKING_AROUND, until) => Self::LookingAround(Deadline(until)),
            (Self::PATROLLING, _) => Self::Patrolling,
            (Self::GOING_HOME, _) => Self::GoingHome,
            _ => Self::Patterns(Sortie::unpack(words)),
        }
    }
}

pub(super) struct Roam;

impl Skill for Roam {
    type State = Roaming;

    fn start(_: &mut Context<'_>) -> Roaming {
        Roaming::IDLE
    }

    fn plan(state: &mut Roaming, context: &mut Context<'_>) -> Status {
        let (creature, species, me) = (context.creature, context.creature.species, context.creature.me);
        let is_on = |until: Deadline| context.time_left(until) > Ticks::ZERO;
        let is_idle = match *state {
            Roaming::LookingAround(until) if is_on(until) && !is_sent(me) => {
                context.put_at_ease();
                return Status::Running;
            }
            idle => idle == Roaming::IDLE && !context.is_new,
        };
        if species.roam() == units::Roam::Patterns && !has_goal(me) {
            if matches!(state, Roaming::Patterns(sortie) if *sortie != Sortie::None) {
                return Status::Running;
            } else if flying::take_off(context) {
                *state = Roaming::Patterns(Sortie::Flying);
                return Status::Running;
            }
        }
        context.put_at_ease();
        if creature.engine().routes(species).is_some_and(|routes| (routes.plan)(state, context)) {
            // It may leave its route for a goal at any look.
            context.notes.is_at_ease = !has_goal(me);
            return Status::Running;
        }
        if is_astray(creature, *state == Roaming::GoingHome) {
            state.turn_to(Roaming::GoingHome, context);
            context.head_for(me.home.position());
        } else if !wanders(creature) {
            state.turn_to(Roaming::IDLE, context);
        } else if !(matches!(state, Roaming::Wandering(_)) || is_idle && pauses(state, context)) {
            context.drop_destination();
            let (until, answer) = rambling::wander(context, species.hold(), None);
            *state = Roaming::Wandering(until);
            context.foretell(answer);
        }
        Status::Running
    }

    fn run(state: &mut Roaming, context: &mut Context<'_>) -> Answer {
        let (creature, species, me) = (context.creature, context.creature.species, context.creature.me);
        match state {
            Roaming::Wandering(_) if is_astray(creature, false) => Answer::DONE.then_rethink(),
            &mut Roaming::Wandering(until) => {
                if context.time_left(until) == Ticks::ZERO && pauses(state, context) {
                    return Answer::STAND;
                }
                let (until, answer) = rambling::wander(context, species.hold(), Some(until));
                *state = Roaming::Wandering(until);
                answer
            }
            Roaming::LookingAround(until) => {
                // It turns its head in some spells of eight ticks, and keeps it still in the others.
                let left = context.time_left(*until).get();
                let direction =
                    if left % 8 == 7 { me.heading + whole_glance(left) } else { context.direction() };
                let answer = Answer::steer(direction, Length::ZERO).holding(left as u8 % 8);
                context.until(*until, answer).then_rethink()
            }
            Roaming::Patrolling => {
                creature.engine().routes(species).map_or(Answer::WAIT, |routes| (routes.run)(state, context))
            }
            Roaming::GoingHome => {
                let is_crowded_out = context.is_elbowed_out(me.home.position());
                let answer =
                    if is_crowded_out { Answer::DONE } else { context.travel(species.walk(), Length::ZERO) };
                if !answer.is_done() {
                    return answer;
                }
                state.turn_to(Roaming::IDLE, context);
                Answer::STAND
            }
            Roaming::Patterns(Sortie::None) if wanders(creature) => {
                Answer::steer(me.heading, species.walk()).held()
            }
            Roaming::Patterns(Sortie::None) => {
                let facing = species.facing().filter(|_| species.roam() == units::Roam::Still);
                Answer::steer(facing.unwrap_or(me.heading), Length::ZERO).held()
            }
            Roaming::Patterns(sortie) => {
                flying::keep_flying(sortie, context, creature.focus_target(), true).then_rethink()
            }
        }
    }

    /// It fires in a pattern, or makes the end of its route its post.
    fn act(state: &mut Roaming, effects: &mut Effects<'_>) -> Status {
        if let Roaming::Patterns(sortie @ Sortie::Firing(_)) = state {
            return sortie.fire(effects);
        }
        let me = &mut effects.pools.creatures[effects.slot];
        me.home = Spot::of(me.position);
        me.status.insert(StatusFlags::HAS_GOAL);
        Status::Running
    }

    fn action(state: &Roaming) -> Action {
        match state {
            Roaming::Patterns(sortie) => sortie.action_or(Action::Roam),
            Roaming::Wandering(_) => Action::Roam,
            Roaming::LookingAround(_) => Action::LookAround,
            Roaming::Patrolling => Action::Patrol,
            Roaming::GoingHome => Action::GoHome,
        }
    }
}

/// Has it stop to look about, if it chances to.
fn pauses(state: &mut Roaming, context: &mut Context<'_>) -> bool {
    let species = context.creature.species;
    let does = species.look() > Ticks::ZERO && species.pause().happens(&mut context.notes.random);
    if does {
        state.turn_to(Roaming::LookingAround(context.after(species.look())), context);
    }
    does
}

#[inline]
pub(super) const fn has_goal(me: &CreatureData) -> bool {
    me.status.contains(StatusFlags::HAS_GOAL)
}

/// Whether it has a goal, and is not there.
fn is_sent(me: &CreatureData) -> bool {
    has_goal(me) && !me.position.is_within(me.home.position(), POST)
}

#[inline]
fn wanders(creature: &CreatureView<'_>) -> bool {
    creature.species.get(Param::Roam) != units::Roam::Still as u16 && !has_goal(creature.me)
}

/// Whether it is too far from its post or out of its range, and is free to go back.
fn is_astray(creature: &CreatureView<'_>, is_going: bool) -> bool {
    let (me, range) = (creature.me, creature.species.range());
    let leash = match (wanders(creature), is_going) {
        (true, _) if range == Length::ZERO => return false,
        (true, true) => range * Score::HALF,
        (true, false) => range,
        (false, true) => Length::ZERO,
        // Where several share a post they stand round it, and a wide body may not fit on it.
        (false, false) if me.has(Flags::JOSTLED) || creature.walls().is_wide() => ELBOWED + POST,
        (false, false) => POST,
    };
    let is_held_off = || {
        matches!(me.mind.intent.setback(), Some(Setback::NoWay | Setback::NoScent | Setback::Wounded))
            || creature.shuns(creature.hazard(), me.home.position())
    };
    !me.position.is_within(me.home.position(), leash) && !is_held_off()
}
