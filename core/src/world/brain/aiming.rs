//! Finding the targets of steps that a scene gives.

use super::resuming;
use crate::world::ids::TerrainId;
use crate::world::scene::step::{Aim, Step, TargetKind};
use crate::world::sense::{Percepts, Purpose, Wanted, locate, refresh};
use crate::world::skills::SkillId;
use crate::world::store::{CreatureView, ReactionView, Target};

/// What a reaction wants of a sort of target.
fn wanted(creature: &CreatureView<'_>, reaction: &ReactionView<'_>, kind: TargetKind) -> Wanted {
    let purpose = match kind {
        TargetKind::Item(_) if has_step(reaction, SkillId::Take, kind) => {
            Purpose::Taking(source(reaction, kind))
        }
        TargetKind::Species(_) | TargetKind::Call(_) | TargetKind::AttackerOf(_)
            if has_step(reaction, SkillId::Attack, kind) || has_step(reaction, SkillId::Strike, kind) =>
        {
            Purpose::Fighting
        }
        _ => Purpose::Other,
    };
    Wanted {
        kind,
        purpose,
        passes_over: creature.cooldown(reaction).and_then(|cooldown| cooldown.near.get()),
    }
}

#[inline(never)]
fn has_step(reaction: &ReactionView<'_>, skill: SkillId, kind: TargetKind) -> bool {
    reaction.steps().iter().any(|step| step.is(skill) && step.target() == kind)
}

/// The terrain that a reaction goes to just before it turns to an item.
#[inline(never)]
fn source(reaction: &ReactionView<'_>, item: TargetKind) -> Option<TerrainId> {
    match reaction.steps().iter().map(Step::target).take_while(|&target| target != item).last()? {
        TargetKind::Terrain(terrain) => Some(terrain),
        _ => None,
    }
}

/// Looks for a target for a reaction, if the thought has time to.
fn search(
    creature: &CreatureView<'_>,
    percepts: &Percepts,
    reaction: &ReactionView<'_>,
    kind: TargetKind,
) -> Option<Target> {
    let wanted = &wanted(creature, reaction, kind);
    percepts.searches.search(creature, wanted, &|| locate(creature, &percepts.survey, wanted))
}

/// The target that a reaction's factors read.
pub(super) fn target(
    creature: &CreatureView<'_>,
    percepts: &Percepts,
    reaction: &ReactionView<'_>,
    is_under_way: bool,
) -> Option<Target> {
    let kind = reaction.stated().target.get();
    if is_under_way && creature.step().is_some_and(|step| step.target() == kind) {
        creature.target_of(kind)
    } else {
        search(creature, percepts, reaction, kind)
    }
}

fn aim_of(step: &Step) -> Aim {
    step.skill().and_then(SkillId::syntax).map_or(Aim::Optional, |syntax| syntax.aim)
}

/// Whether a step fails if it begins with no target. Those that eat and take say for themselves.
pub(super) fn must_have_target(step: &Step) -> bool {
    let aim = aim_of(step);
    aim.needs_target() && !matches!(aim, Aim::Food | Aim::Item)
}

/// Whether a reaction has something left to do, and the creature knows of its target and that of the step to start from.
pub(super) fn can_begin(
    creature: &CreatureView<'_>,
    percepts: &Percepts,
    reaction: &ReactionView<'_>,
) -> bool {
    let Some(number) = resuming::first_step(creature, reaction.steps()) else { return false };
    let own = match reaction.stated().target.get() {
        // It has its load, and no longer cares where that came from.
        TargetKind::Terrain(_) | TargetKind::Item(_) if number > 0 => TargetKind::None,
        own => own,
    };
    let first = reaction.steps().get(number).filter(|step| aim_of(step).needs_target()).map(Step::target);
    let is_known = |kind| kind == TargetKind::None || search(creature, percepts, reaction, kind).is_some();
    is_known(own) && first.is_none_or(|first| first == own || is_known(first))
}

/// Whether its focus or its order keeps track of a sort of target.
pub(super) const fn is_kept_elsewhere(kind: TargetKind) -> bool {
    kind.is_focus() || kind.is_of_an_order() || matches!(kind, TargetKind::None)
}

/// Finds a step's target if that `is_new`, and otherwise looks for it again.
#[inline]
pub(super) fn aim(
    creature: &CreatureView<'_>,
    percepts: &Percepts,
    reaction: &ReactionView<'_>,
    kind: TargetKind,
    is_new: bool,
) -> Option<Target> {
    if is_kept_elsewhere(kind) {
        return creature.target_of(kind);
    }
    let wanted = &wanted(creature, reaction, kind);
    if is_new {
        percepts.searches.found(wanted).unwrap_or_else(|| locate(creature, &percepts.survey, wanted))
    } else {
        refresh(creature, &percepts.survey, wanted, creature.target_of(kind)?)
    }
}
