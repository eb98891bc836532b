//! `[steps]` and `[factors]`: what a scene leaves to a game, and what stands in for it.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::things::check_room;
use super::values::{Records, score};
use super::words::OwnNames;
use super::{reactions, rules, steps};
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section};
use crate::math::Score;
use crate::world::limits::{MAX_GAME_FACTORS, MAX_GAME_STEPS};
use crate::world::scene::extension::GameFactorRecord;

/// The names of a game's steps and factors, with their stand-ins. That of a step is read wherever the step is used.
pub(super) struct StandIns<'a> {
    pub(super) steps: Vec<(String, Field<'a>)>,
    factors: Vec<(String, Score)>,
}

pub(super) fn read<'a>(scene: &Section<'a>) -> Result<StandIns<'a>, Error> {
    let mut all = StandIns { steps: Vec::new(), factors: Vec::new() };
    for field in &scene.entries("steps")?.fields {
        check_room(field, all.steps.len(), MAX_GAME_STEPS, "steps of the game's")?;
        if field.name.contains(char::is_whitespace) {
            let help = format!("write `{}`", field.name.split_whitespace().collect::<Vec<_>>().join("_"));
            return Err(field.key_error("a step's name is one word").with_help(help));
        }
        if steps::built_in(&field.name).is_some() {
            return Err(field
                .key_error(format!("`{}` is a built-in step", field.name))
                .with_help("choose another name"));
        }
        let stand_in = stand_in(field, "\"wait 2\"", "the step that runs")?;
        steps::check_stand_in(&stand_in)?;
        all.steps.push((field.name.clone(), stand_in));
    }
    for field in &scene.entries("factors")?.fields {
        check_room(field, all.factors.len(), MAX_GAME_FACTORS, "factors of the game's")?;
        let name = field.name.as_str();
        let is_a_key = reactions::KEYS.contains(&name) || rules::KEYS.contains(&name);
        if is_a_key || OwnNames::default().has_factor(name) {
            let message = format!("`{name}` already means something in a reaction");
            return Err(field.key_error(message).with_help("choose another name"));
        }
        all.factors
            .push((field.name.clone(), score(stand_in(field, "0.5", "the value that counts")?.share()?)));
    }
    Ok(all)
}

fn stand_in<'a>(field: &Field<'a>, example: &str, what: &str) -> Result<Field<'a>, Error> {
    let help = format!("write `{}.stand_in = {example}`, {what} where there is no game", field.name);
    let table = if field.is_table() { field.table(&["stand_in"])? } else { Section::default() };
    let missing = || field.key_error(format!("`{}` has no `stand_in`", field.name)).with_help(help);
    table.get("stand_in").cloned().ok_or_else(missing)
}

impl StandIns<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.factors.is_empty()
    }

    pub(super) fn factor_names(&self) -> Vec<String> {
        self.factors.iter().map(|(name, _)| name.clone()).collect()
    }

    pub(super) fn step_records(&self) -> Records {
        Records::of(self.steps.iter().map(|(name, _)| name.as_str()))
    }

    pub(super) fn factor_records(&self) -> Records {
        Records::of(
            self.factors.iter().map(|(name, value)| GameFactorRecord { name, stand_in: value.to_bits() }),
        )
    }
}
