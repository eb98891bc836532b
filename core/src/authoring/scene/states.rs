//! A species' `needs`, `traits`, and what brings on its `states`.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::steps::USUAL_SELF;
use super::things::check_room;
use super::values::{score, seconds};
use super::words::OwnNames;
use super::{learning, reactions};
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section};
use crate::world::limits::{MAX_CONDITIONS, MAX_NEEDS, MAX_REACTIONS, MAX_STATES, MAX_TRAITS};
use crate::world::scene::FactorId;
use crate::world::scene::lives::ConditionRecord;

/// The names of all that a species has of its own.
pub(super) fn own_names(species: &Section<'_>, game_factors: Vec<String>) -> Result<OwnNames, Error> {
    let learning = learning::table(species)?;
    let mut own = OwnNames { game_factors, learns: learning.is_some(), ..OwnNames::default() };
    for (key, most) in [("needs", MAX_NEEDS), ("traits", MAX_TRAITS)] {
        for (place, field) in species.entries(key)?.fields.iter().enumerate() {
            check_room(field, place, most, key)?;
            let is_taken = own.has_factor(&field.name) || reactions::KEYS.contains(&field.name.as_str());
            if is_taken {
                let message = format!("`{}` already means something in a reaction", field.name);
                let is_built_in = matches!(field.name.as_str(), "hunger" | "fatigue");
                return Err(field.key_error(message).with_help(if is_built_in {
                    "its times are under `life`"
                } else {
                    "choose another name"
                }));
            }
            if key == "needs" { &mut own.needs } else { &mut own.traits }.push(field.name.clone());
        }
    }
    let states = species.entries("states")?;
    let mut forms = std::vec![species.clone()];
    for (place, field) in states.fields.iter().enumerate() {
        check_room(field, place, MAX_STATES, "states")?;
        if field.name == USUAL_SELF {
            return Err(field
                .key_error(format!("`{USUAL_SELF}` is the species' usual self"))
                .with_help("put these keys in the species"));
        }
        own.states.push(field.name.clone());
        forms.push(field.entries()?);
    }
    own.tricks =
        learning.map(|learning| learning::trick_names(&learning, &forms)).transpose()?.unwrap_or_default();
    for form in forms {
        for field in form.entries("reactions")?.fields.iter().filter(|field| field.is_table()) {
            let is_new = !reactions::is_built_in(&field.name) && !own.reactions.contains(&field.name);
            if is_new && field.entries()?.get("do").is_some() {
                check_room(field, own.reactions.len(), MAX_REACTIONS, "reactions of its own")?;
                own.reactions.push(field.name.clone());
            }
        }
    }
    Ok(own)
}

/// The ticks in which each need rises and then kills, after a table of `needs` has changed them.
pub(super) fn rates(
    section: &Section<'_>,
    names: &[String],
    mut rates: Vec<(u16, u16)>,
) -> Result<Vec<(u16, u16)>, Error> {
    let needs = section.read("needs", |needs| needs.table(names))?.unwrap_or_default();
    for (name, (rises, kills)) in names.iter().zip(&mut rates) {
        let need = needs.read(name, |need| need.table(&["rises", "kills"]))?.unwrap_or_default();
        *rises = need.read("rises", |field| seconds(field, 0.0))?.unwrap_or(*rises);
        *kills = need.read("kills", |field| seconds(field, 0.0))?.unwrap_or(*kills);
    }
    Ok(rates)
}

/// A state's `when`.
pub(super) fn conditions(when: &Field<'_>, own: &OwnNames) -> Result<Vec<ConditionRecord>, Error> {
    let inputs: Vec<_> = own
        .factors()
        .into_iter()
        .filter(|(input, _)| !matches!(input, FactorId::Distance | FactorId::TargetHealth))
        .collect();
    own.refuse_learnt_factors(when)?;
    let table = when.table(&inputs.iter().map(|&(_, name)| name).collect::<Vec<_>>())?;
    let mut conditions = Vec::new();
    for (input, field) in inputs.iter().filter_map(|&(input, name)| Some((input, table.get(name)?))) {
        let bounds = field
            .table(&["below", "above"])
            .map_err(|error| error.with_help("write `{ below = 0.4 }` or `{ above = 0.4 }`"))?;
        let read = |bound: &Field<'_>| {
            if input == FactorId::Age { seconds(bound, 0.0) } else { Ok(score(bound.share()?).to_bits()) }
        };
        let (below, above) = (bounds.read("below", read)?, bounds.read("above", read)?);
        match (above, below) {
            (None, None) => return Err(field.error(format!("`{}` needs `below` or `above`", field.name))),
            (_, Some(below)) if below <= above.unwrap_or(0) => {
                return Err(field.error("no value is within these bounds"));
            }
            _ => {}
        }
        let record =
            |is_below, threshold| ConditionRecord { factor: input.index() as u8, is_below, threshold };
        conditions.extend(
            below.map(|below| record(true, below)).into_iter().chain(above.map(|above| record(false, above))),
        );
    }
    if !(1..=MAX_CONDITIONS).contains(&conditions.len()) {
        return Err(when.error(format!("`when` must have 1 to {MAX_CONDITIONS} bounds")));
    }
    Ok(conditions)
}
