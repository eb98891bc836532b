//! `avoid TARGET [PIXELS]` and `flee TARGET [PIXELS]` get that far away, at a trot or at a run. `keep_away TARGET` and
//! `escape TARGET` do the same with no end.

use super::{Answer, Context, Deadline, Skill, Status};
use crate::math::{Angle, Ticks};
use crate::motion::escape_all;
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::input::Gait;

/// Once it has turned to go, it keeps going for this long.
const RESOLVE: Ticks = Ticks::new(14);

/// Gets away, at a run or not, until it is clear or for as long as its reaction wins.
pub(super) struct Retreat<const RUNS: bool, const ENDS: bool>;

pub(super) type Avoid = Retreat<false, true>;
pub(super) type Flee = Retreat<true, true>;
pub(super) type KeepAway = Retreat<false, false>;
pub(super) type Escape = Retreat<true, false>;

impl<const RUNS: bool, const ENDS: bool> Skill for Retreat<RUNS, ENDS> {
    /// The end of its resolve, until that has come.
    type State = Option<Deadline>;

    fn start(context: &mut Context<'_>) -> Self::State {
        Some(context.after(RESOLVE))
    }

    fn plan(resolve: &mut Self::State, context: &mut Context<'_>) -> Status {
        plan_and_foretell(resolve, context, RUNS, ENDS)
    }

    fn run(resolve: &mut Self::State, context: &mut Context<'_>) -> Answer {
        run(resolve, context, RUNS)
    }

    fn action(_: &Self::State) -> Action {
        if RUNS { Action::Flee } else { Action::KeepAway }
    }
}

fn plan_and_foretell(
    resolve: &mut Option<Deadline>,
    context: &mut Context<'_>,
    runs: bool,
    ends: bool,
) -> Status {
    let status = plan(context, !context.is_new && (resolve.is_some() || !ends), ends);
    if resolve.is_none() {
        let answer = run(resolve, context, runs);
        context.foretell(answer);
    }
    status
}

/// Picks the way to go. With none, it fails unless it `keeps_going`.
fn plan(context: &mut Context<'_>, keeps_going: bool, ends: bool) -> Status {
    let creature = context.creature;
    let Some(target) = context.target() else { return Status::Done };
    if ends && !creature.me.position.is_within(target.at, context.distance_or(creature.species.green())) {
        return Status::Done;
    }
    // It finishes turning to the way that it has picked, or it would swing between two.
    let direction = context.direction();
    if creature.me.heading.between(direction) > Angle::EIGHTH
        && context.bearing(target.at).between(direction) > Angle::EIGHTH
    {
        return Status::Running;
    }
    let way =
        match context.percepts.filter(|_| context.step.target().is_focus() && creature.me.mind.focus.fears())
        {
            Some(percepts) => percepts.escape(creature),
            None => {
                let walls = creature.walls();
                let feared = Some(&creature.me.mind.focus)
                    .filter(|focus| focus.fears())
                    .map(|focus| walls.inward(focus.seen.position()));
                escape_all(&walls.grid, &creature.body(&walls), walls.inward(target.at), feared.as_slice())
            }
        };
    match way {
        Some(way) => context.head_along(way),
        None if keeps_going => {}
        None => return Status::Failed(Failure::Cornered),
    }
    Status::Running
}

fn run(resolve: &mut Option<Deadline>, context: &mut Context<'_>, runs: bool) -> Answer {
    let speed = if runs { context.pace(Gait::Sprint) } else { context.trot() };
    let plain = Answer::steer(context.direction(), speed).held();
    let chases = context.creature.engine().chases(context.creature.species);
    let answer = chases.map_or(plain, |chases| (chases.get_away)(context, plain, speed));
    let Some(deadline) = *resolve else { return answer };
    let answer = context.until(deadline, answer);
    if answer.is_done() {
        *resolve = None;
    }
    answer.with_status(Status::Running)
}
