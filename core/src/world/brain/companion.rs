//! What a creature does besides following, under `Follow` or `Defend`: whom it fights, and what it may step aside for.

use heapless::Vec;

use super::{aiming, pressing};
use crate::math::{Length, Score, Vector};
use crate::mind::Stimulus;
use crate::world::action::Action;
use crate::world::effects::has_shot;
use crate::world::engine::SystemId;
use crate::world::ids::CreatureId;
use crate::world::input::Gait;
use crate::world::scene::FactorId;
use crate::world::scene::rule::Tags;
use crate::world::scene::step::{Step, TargetKind};
use crate::world::sense::{Percepts, Pressure, Scope, assailant, is_in_plain_reach, would_fight};
use crate::world::skills::SkillId;
use crate::world::store::{
    Attitude, CreatureData, CreatureView, Need, OrderData, OrderKind, Pools, REVIEW, ReactionView, SLOW_TICK,
    Stage, Target, Who, WorldView, share_of_slow_tick,
};

/// It sees to a need from this level on.
const FELT: Score = Score::percent(40);
/// It may go this far from its leader, or as far as it sees if that is further.
const SHORTEST_LEASH: Length = Length::from_pixels(64);
/// A defender learns of a wound to its band from this far, and so many do.
const EARSHOT: Length = Length::from_pixels(160);
const DEFENDERS: usize = 8;
/// A band is traced through this many companions of companions.
const RANKS: usize = 4;

/// The leader of its leaders, or itself if it has none.
pub(super) fn chief(world: &WorldView<'_>, slot: usize) -> CreatureId {
    let own = world.creatures[slot].id();
    let leader = |&id: &CreatureId| {
        world
            .creature(world.find_even_downed(id)?)
            .cell::<OrderData>()?
            .leader()
            .filter(|&leader| leader != own)
    };
    core::iter::successors(Some(own), leader).take(1 + RANKS).last().unwrap_or(own)
}

/// How far from its leader it will set out for something. It goes half as far again once it `has_begun`.
fn leash(creature: &CreatureView<'_>, has_begun: bool) -> Length {
    let leash = creature.species.green().max(SHORTEST_LEASH);
    if has_begun { leash + leash * Score::HALF } else { leash }
}

/// At each thought: picks or drops its foe. It gets its breath back whenever it is not running, as it cannot stop to sleep.
pub(super) fn review(pools: &mut Pools<'_>, slot: usize, percepts: &Percepts) {
    let (creature, species) = (pools.creature(slot), pools.species_of(slot));
    let Some(order) = creature.cell::<OrderData>() else { return };
    let is_slow_tick = creature.phase().is_multiple_of(SLOW_TICK.into());
    let kept =
        order.foe.get().and_then(|foe| creature.world.find(foe)).filter(|&foe| would_take_on(&creature, foe));
    let foe = kept.or_else(|| new_foe(&creature, &order, percepts));
    set_foe(pools, slot, foe);
    let me = &mut pools.creatures[slot];
    if is_slow_tick && me.mind.look.gait() != Gait::Sprint {
        me.stimuli.lower(Stimulus::Fatigue, share_of_slow_tick(species.rest().get().into(), 0) * Score::HALF);
    }
}

fn set_foe(pools: &mut Pools<'_>, slot: usize, foe: Option<usize>) {
    let foe = Who::of(foe.map(|foe| pools.creatures[foe].id()));
    if let Some(order) = pools.cell::<OrderData>(slot).filter(|order| order.foe != foe) {
        order.foe = foe;
        pools.creatures[slot].mind.break_off();
    }
}

/// The nearest whom it senses going for the one that it defends, or else for itself.
fn new_foe(creature: &CreatureView<'_>, order: &OrderData, percepts: &Percepts) -> Option<usize> {
    let ward = order.leader().filter(|_| order.kind() == Some(OrderKind::Defend));
    let victims = ward.into_iter().chain([creature.me.id()]);
    let mut foes =
        victims.filter_map(|victim| creature.world.find(assailant(creature, &percepts.survey, victim)?.who?));
    foes.find(|&foe| would_take_on(creature, foe) && can_get_at(creature, foe))
}

/// Whether it would fight someone who has given it cause. It forgives its own band, and lets one go who has been driven off.
fn would_take_on(creature: &CreatureView<'_>, slot: usize) -> bool {
    let (world, order) = (&creature.world, creature.cell::<OrderData>());
    let foe = &world.creatures[slot];
    let Some(leader) = creature.leader().filter(|leader| leader.id != foe.id) else { return false };
    let reach = match foe.mind.look.action() {
        Action::Flee | Action::KeepAway => creature.species.yellow(),
        // An archer may be shooting from as far as it sees.
        Action::Attack => leash(creature, true).max(EARSHOT) + world.species_of(slot).green(),
        _ => leash(creature, true).max(EARSHOT),
    };
    let defends = order.is_some_and(|order| order.kind() == Some(OrderKind::Defend));
    foe.position.is_within(leader.position, reach)
        && !creature.is_friend(foe.id())
        && world.chief_of(slot) != world.chief_of(creature.slot)
        && (defends && creature.species.is_armed() || would_fight(creature, foe))
}

fn can_get_at(creature: &CreatureView<'_>, foe: usize) -> bool {
    let (me, foe) = (creature.me, &creature.world.creatures[foe]);
    me.position.is_within(foe.position, creature.species.red())
        || has_shot(creature, Target::sighting(foe))
        || !me.is_winded() && (!me.is_walled_in() || creature.can_walk_to(foe.position))
}

/// Sets a wounded companion, and the defenders in the victim's band, on the attacker. They need not have seen it done.
pub(super) fn note_wound(pools: &mut Pools<'_>, victim: usize, attacker: usize) {
    let view = pools.creature(victim);
    let band = chief(&view.world, victim);
    let species = pools.tables.species[..pools.tables.populations.len()].iter().enumerate();
    let obedient =
        species.fold(0, |set, (place, species)| set | u32::from(species.uses(SystemId::Orders)) << place);
    let mut roused = Vec::<usize, DEFENDERS>::new();
    let mut rouse = |slot: usize| {
        let creature = &view.world.creature(slot);
        let is_concerned = creature.cell::<OrderData>().is_some_and(|order| {
            let defends = order.kind() == Some(OrderKind::Defend) && chief(&view.world, slot) == band;
            !order.foe.is_somebody() && (slot == victim || defends)
        });
        if is_concerned
            && slot != attacker
            && would_take_on(creature, attacker)
            && can_get_at(creature, attacker)
        {
            roused.push(slot).ok();
        }
    };
    rouse(victim);
    Scope::of(obedient, EARSHOT.pixels()).each(&view, &mut |slot, _| rouse(slot));
    roused.into_iter().for_each(|slot| set_foe(pools, slot, Some(attacker)));
}

/// Whether a row of its table may come before its order now.
pub(super) fn excuses(creature: &CreatureView<'_>, percepts: &Percepts, row: usize) -> bool {
    let is_free = creature.cell::<OrderData>().is_some_and(|order| !order.foe.is_somebody());
    let Some((leader, reaction)) = creature.leader().zip(creature.row(row)).filter(|_| is_free) else {
        return false;
    };
    let (me, chosen, tags) = (creature.me, creature.me.mind.intent.reaction, reaction.tags());
    let is_running = chosen.row() == row && (!chosen.is(Stage::Over) || tags.contains(Tags::REPEATS));
    let is_all =
        |skills: &[SkillId]| reaction.steps().iter().all(|step| skills.iter().any(|&skill| step.is(skill)));
    if is_all(&[SkillId::Dodge]) {
        true
    } else if percepts.is_in_danger(creature) {
        let is_dire = percepts.pressure == Pressure::Dire && !me.mind.focus.target.is(leader.id());
        is_dire
            && tags.contains(Tags::RETREATS)
            && me.position.is_within(leader.position, leash(creature, is_running))
    } else if reaction.is_trick() {
        creature
            .learning()
            .is_some_and(|learning| (learning.least_score)(creature, reaction.id()) > Score::ZERO)
    } else if is_all(&[SkillId::Rest, SkillId::Sleep]) {
        may_lie_down(creature, leader) && (is_running || creature.phase().is_multiple_of(REVIEW))
    } else {
        me.position.is_within(leader.position, leash(creature, is_running))
            && meets_a_need(creature, percepts, &reaction, is_running)
            && has_it_nearby(creature, percepts, &reaction, leader.position, is_running)
    }
}

/// It sleeps only beside a leader who stands still.
fn may_lie_down(creature: &CreatureView<'_>, leader: &CreatureData) -> bool {
    let (me, spacing) = (creature.me, creature.species.herd_spacing());
    leader.mind.speed == 0
        && me.position.is_within(leader.position, spacing + spacing)
        && !creature.species.den()
        && !me.mind.focus.is(Attitude::WRONGED)
}

/// Whether a reaction feeds it or lowers a need that it feels, by any means but a hunt.
fn meets_a_need(
    creature: &CreatureView<'_>,
    percepts: &Percepts,
    reaction: &ReactionView<'_>,
    is_running: bool,
) -> bool {
    use SkillId::{Approach, Stalk, Surround, Track};
    let hunts =
        |step: &Step| step.fights() || matches!(step.skill(), Some(Approach | Stalk | Surround | Track));
    let hunger =
        if percepts.survey.meal.is_some() { Score::ONE } else { creature.me.stimuli[Stimulus::Hunger] };
    let own = (FactorId::Need(0).index()..).zip(creature.column::<Need>().iter().map(|need| need.level));
    let mut needs = own.chain([(Stimulus::Hunger.index(), hunger)]);
    !reaction.steps().iter().any(hunts)
        && needs
            .any(|(need, level)| (is_running || level >= FELT) && pressing::meets(creature, reaction, need))
}

/// Whether what a reaction goes for is near its leader, with no long way round to it.
fn has_it_nearby(
    creature: &CreatureView<'_>,
    percepts: &Percepts,
    reaction: &ReactionView<'_>,
    leader: Vector,
    is_running: bool,
) -> bool {
    let me = creature.me;
    let is_in_step = is_running && !me.mind.intent.reaction.is(Stage::Over);
    let is_eating = is_in_step && me.is(Action::Eat);
    let place = if !reaction.has_stated_steps() && !is_eating {
        let chosen = me.mind.progress.destination.place().filter(|_| is_in_step);
        percepts.survey.food(creature, TargetKind::None, chosen)
    } else if is_in_step || reaction.stated().target.get() == TargetKind::None {
        return true;
    } else {
        aiming::target(creature, percepts, reaction, false).map(|target| target.at)
    };
    place.is_some_and(|place| {
        place.is_within(leader, leash(creature, is_in_step)) && is_in_plain_reach(creature, place)
    })
}
