//! The row with which a species that has its own steps of attack fights under orders.
//!
//! It is a second row for `obey`, with those steps aimed at whom the order names. It comes first, and so wins whenever
//! there is such a one.

use bytemuck::Zeroable;

use super::game;
use super::tables::{Writer, scored};
use crate::math::{Score, Ticks};
use crate::world::scene::extension::{GameStepRecord, RuleRecord};
use crate::world::scene::lives::{BehaviourRecord, ScriptRecord};
use crate::world::scene::role::Role;
use crate::world::scene::schema::SpeciesRecord;
use crate::world::scene::step::{PackedTarget, Step, TargetKind};
use crate::world::store::{Pool, Row, ShortSpan, Stated};
use crate::world::stored::List;

/// A species' `attack`, if the scene gives its steps.
pub(super) fn steps_of<'a>(behaviour: &BehaviourRecord<'a>) -> Option<ScriptRecord<'a>> {
    let mut scripts = behaviour.scripts.iter();
    scripts.find(|script| script.reaction == Role::Attack as u8 && !script.steps.bytes().is_empty())
}

/// Adds that row. Its other parts are those of the species' `obey`.
#[inline(never)]
pub(super) fn add_row<'a>(
    writer: &mut Writer<'_, '_, 'a>,
    record: &SpeciesRecord<'a>,
    attack: &ScriptRecord<'a>,
    rules: List<'a, RuleRecord<'a>>,
    obey: Stated,
) {
    let rule = rules.iter().find(|rule| rule.reaction == attack.reaction);
    let game_steps = rule.map_or(List::EMPTY, |rule| rule.game_steps);
    let victim = attack
        .steps
        .iter()
        .find(Step::fights)
        .map(|step| step.target)
        .filter(|&target| target.get() != TargetKind::None);
    let aimed = |target: PackedTarget| match target.get().is_focus() || Some(target) == victim {
        true => TargetKind::Opponent.packed(),
        false => target,
    };
    let steps = writer
        .plan
        .extend(attack.steps.iter().map(|step| Step { target: aimed(step.target), ..step }))
        .into();
    for step in game_steps.iter() {
        game::put_step(writer, steps, GameStepRecord { target: aimed(step.target), ..step });
    }
    let (reaction, place) = (Role::Obey as u8, writer.plan.used(Pool::Rows));
    let row = match scored(record, reaction) {
        Some(score) => {
            Row { reaction, factors: writer.factors(reaction, &score), scale: Score::from_bits(score.scale) }
        }
        None => Row { reaction, factors: ShortSpan::zeroed(), scale: Score::ONE },
    };
    writer.plan.add(&row);
    let (target, every) = (TargetKind::Opponent.packed(), Ticks::new(attack.every));
    writer.plan.set(place, &Stated { steps, target, every, ..obey });
}
