//! Walking a route, which is a part of roaming.

use crate::math::{Length, TICKS_PER_SECOND, Ticks};
use crate::motion::{Leg, Node};
use crate::world::movement::ELBOWED;
use crate::world::skills::roam::{Roaming, has_goal};
use crate::world::skills::{Answer, Context, Status};
use crate::world::store::{CreatureView, Flags, Route, StatusFlags, Stop};

pub(crate) struct Routes {
    pub(in crate::world::skills) plan: fn(&mut Roaming, &mut Context<'_>) -> bool,
    pub(in crate::world::skills) run: fn(&mut Roaming, &mut Context<'_>) -> Answer,
}

impl Routes {
    pub(crate) const SYSTEM: Self = Self { plan, run };
}

/// The node that it goes to, and the one after that.
fn stops(creature: &CreatureView<'_>) -> Option<(Stop, Option<Stop>)> {
    let stops = creature.world.tables.region.pool::<Stop>();
    let stop = *stops.get(usize::from(creature.cell::<Route>()?.next()?))?;
    Some((stop, stop.next.get().and_then(|next| stops.get(usize::from(next))).copied()))
}

/// Heads for the next node of its route, and says whether it has one to keep to.
fn plan(state: &mut Roaming, context: &mut Context<'_>) -> bool {
    let (creature, home) = (context.creature, context.creature.me.home.position());
    let Some((stop, _)) = stops(creature) else { return false };
    let node = stop.node.position();
    let is_nearer = || creature.me.position.is_within(home, (node - creature.me.position).length());
    if has_goal(creature.me) && is_nearer() && creature.can_walk_to(home) {
        context.rarer_notes().route = Some(Route::to(None));
        return false;
    }
    state.turn_to(Roaming::Patrolling, context);
    context.head_for(node);
    true
}

fn run(state: &mut Roaming, context: &mut Context<'_>) -> Answer {
    let (creature, species, me) = (context.creature, context.creature.species, context.creature.me);
    let Some((stop, after)) = stops(creature) else { return Answer::DONE.then_rethink() };
    let walls = creature.walls();
    let is_kept_off = me.has(Flags::BUMPED) || me.has(Flags::WALLED) && !walls.fits(stop.node.position());
    let node = if is_kept_off { stop.node.with_radius(stop.node.radius().max(ELBOWED)) } else { stop.node };
    let on_grid = |node: Node| {
        let (position, _) = walls.approach(me.position, node.position(), Length::ZERO);
        Node::new(position).with_radius(node.radius())
    };
    let ahead = Some((on_grid(node), after.map(|after| on_grid(after.node))));
    let pauses = !me.status.intersects(StatusFlags::HURRIES | StatusFlags::HAS_GOAL);
    let (look, mut looking) = (if pauses { species.look() } else { Ticks::ZERO }, 0);
    let leg = Leg::next(&walls.grid, &creature.body(&walls), ahead, look, &mut looking);
    // A pause starts in the next tick.
    let mut pause = |context: &mut Context<'_>, ticks: u16| {
        state.turn_to(Roaming::LookingAround(context.after(Ticks::new(ticks + 1))), context);
    };
    if leg.has_reached {
        context.rarer_notes().route = Some(Route::to(stop.next.get()));
        context.drop_destination();
        match after {
            _ if leg.glance.is_some() => pause(context, looking + 1),
            Some(after) => context.head_for(after.node.position()),
            None => {}
        }
        if after.is_none() {
            let answer = if leg.glance.is_some() { Answer::STAND } else { Answer::DONE.then_rethink() };
            return if has_goal(me) { answer } else { answer.acting() };
        }
    }
    // It may come within a node's radius in any tick.
    let answer = context.travel(species.walk(), Length::ZERO).holding(0);
    if let Status::Failed(_) = answer.status {
        // It cannot reach that node, and after a pause tries the next, or the last one again.
        context.rarer_notes().route = after.map(|_| Route::to(stop.next.get()));
        pause(context, species.look().get().max(TICKS_PER_SECOND));
    }
    answer.with_status(Status::Running)
}
