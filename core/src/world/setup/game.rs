//! Ties the steps and factors that a scene leaves to a game to that game's code, by name.

use super::tables::Writer;
use crate::math::Score;
use crate::world::scene::extension::GameStepRecord;
use crate::world::scene::step::Step;
use crate::world::scene::{Scene, same_name};
use crate::world::skills::{GameCode, SkillId};
use crate::world::store::{GameFactorData, Letter, MaybeByte, ShortSpan, Span, StepName};

/// The place of a name in one of a game's tables.
fn find<'g>(name: &str, names: impl Fn(u8) -> Option<&'g str>) -> Option<u8> {
    (0..u8::MAX).map_while(names).position(|own| same_name(own, name)).map(|place| place as u8)
}

/// The name of a step or a factor that a game lacks.
pub(super) fn lacking<'a>(scene: &Scene<'a>, game: &dyn GameCode) -> Option<&'a str> {
    let step = scene.extension.steps.iter().find(|name| find(name, |place| game.step_name(place)).is_none());
    let mut factors = scene.extension.factors.iter().map(|factor| factor.name);
    step.or_else(|| factors.find(|name| find(name, |place| game.factor_name(place)).is_none()))
}

/// Writes the factors, and the names of the steps.
#[inline(never)]
pub(super) fn lay_out(writer: &mut Writer<'_, '_, '_>) {
    let (extension, game) = (&writer.scene.extension, writer.game);
    writer.plan.extend(extension.steps.iter().flat_map(str::bytes).map(Letter));
    writer.plan.extend(extension.factors.iter().map(|factor| GameFactorData {
        stand_in: Score::from_bits(factor.stand_in),
        code: MaybeByte::of(game.and_then(|game| find(factor.name, |place| game.factor_name(place)))),
        padding: 0,
    }));
}

/// Names one of some steps as the game's. If there is a game, its step takes the place of the stand-in.
pub(super) fn put_step(writer: &mut Writer<'_, '_, '_>, steps: ShortSpan, record: GameStepRecord) {
    let names = writer.scene.extension.steps;
    let Some((place, name)) =
        steps.range().nth(record.number.into()).zip(names.iter().nth(record.step.into()))
    else {
        return;
    };
    let start = names.iter().take(record.step.into()).map(str::len).sum::<usize>() as u32;
    writer.plan.set(place as u32, &StepName(Span { start, end: start + name.len() as u32 }));
    writer.plan.parts.add_skill(SkillId::Game as u8);
    if let Some(subject) = writer.game.and_then(|game| find(name, |place| game.step_name(place))) {
        let GameStepRecord { target, amount, .. } = record;
        writer.plan.set(place as u32, &Step { skill: SkillId::Game as u8, subject, target, amount });
    }
}
