//! Standing to give warning of a blow.

use super::flying::Sortie;
use super::pursuit;
use crate::map::line_of_sight;
use crate::math::{Length, Score, Ticks};
use crate::world::action::Action;
use crate::world::effects::{has_shot, would_land};
use crate::world::event::Event;
use crate::world::ids::CreatureId;
use crate::world::scene::params::Param;
use crate::world::sense::{Clue, glimpse};
use crate::world::skills::{Answer, Context, Effects, Pack, SkillId};
use crate::world::store::{CreatureView, Stage, Target};

/// On the heels of one who runs, it gets no nearer than this and that one's step.
const HEELS: Length = Length::from_pixels(2);

pub(crate) struct Windups {
    /// A tick of an attack, unless the creature gives no warning in its present state.
    pub(in crate::world::skills) run: fn(&mut Sortie, &mut Context<'_>, Target) -> Option<Answer>,
    /// The same for its effect. It says whether the creature has struck.
    pub(in crate::world::skills) act: fn(&mut Sortie, &mut Effects<'_>) -> Option<bool>,
}

impl Windups {
    pub(crate) const SYSTEM: Self = Self { run, act };
}

/// The ticks until its blow, if it is winding up.
pub(crate) fn ticks_to_blow(creature: &CreatureView<'_>) -> Option<u16> {
    let (mind, step) = (&creature.me.mind, creature.step()?);
    let is_attacking = creature.me.is(Action::Attack)
        && mind.intent.reaction.is(Stage::InStep)
        && (step.attacks() || step.is(SkillId::Obey));
    match Sortie::unpack([mind.progress.step.state(), 0, 0, 0]) {
        Sortie::WindingUp(left) if is_attacking => Some(left),
        _ => None,
    }
}

fn run(sortie: &mut Sortie, context: &mut Context<'_>, mut target: Target) -> Option<Answer> {
    let (creature, windup) = (context.creature, context.creature.windup().get());
    if let Some((place, _)) = glimpse(creature, target) {
        target.at = place;
        context.find_out(Clue::Glimpse(place));
    }
    let stand = context.face(target.at).patient();
    if let Sortie::WindingUp(left) = sortie {
        *left = left.saturating_sub(1);
        return Some(if *left == 0 { stand.acting() } else { stand });
    }
    if windup == 0 {
        return None;
    }
    if creature.me.mind.reload == 0
        && (has_shot(creature, target) || is_close_enough(creature, target, windup))
    {
        *sortie = Sortie::WindingUp(windup);
        return Some(stand.acting());
    }
    Some(pursuit::run(sortie, context, target, Some(windup + 1)))
}

/// Whether its target is in reach, and it is as sure as it can be that the target will still be so for the blow.
fn is_close_enough(creature: &CreatureView<'_>, target: Target, windup: u16) -> bool {
    let (me, species, world) = (creature.me, creature.species, &creature.world);
    let Some(other) = target.who.and_then(|who| world.find(who)).map(|slot| &world.creatures[slot]) else {
        return false;
    };
    let gap = me.position.distance(other.position);
    let getting_away =
        (me.position.distance(other.position + other.mind.last_step()) - gap).max(Length::ZERO);
    let sure = species.red() * Score::percent(75) - getting_away * i32::from(windup);
    let can_get_nearer = me.mind.speed > 0 && !me.is_winded() && species.run() > getting_away;
    species.has(Param::Damage)
        && me.position.is_within(other.position, species.red())
        && (gap <= sure.max(HEELS + other.speed()) || !can_get_nearer)
        && line_of_sight(&world.solids(), me.position, other.position)
}

fn act(sortie: &mut Sortie, effects: &mut Effects<'_>) -> Option<bool> {
    let (view, species) = (effects.pools.creature(effects.slot), effects.pools.species_of(effects.slot));
    let (creature, target) =
        (view.me.id(), view.target().and_then(|target| target.who).unwrap_or(CreatureId::NOBODY));
    match *sortie {
        Sortie::WindingUp(0) => {}
        Sortie::WindingUp(_) => {
            effects.pools.report(Event::Windup { creature, target });
            return Some(false);
        }
        _ if view.windup() == Ticks::ZERO => return None,
        // It is firing as it flies a pattern.
        _ => {
            sortie.fire(effects);
            return Some(false);
        }
    }
    *sortie = Sortie::None;
    if would_land(&view) {
        effects.strike();
    } else {
        let pause = if species.has(Param::Damage) { species.bite_every() } else { species.shot_every() };
        effects.pools.creatures[effects.slot].mind.start_to_reload(pause);
        effects.pools.report(Event::Missed { creature, target });
    }
    Some(true)
}
