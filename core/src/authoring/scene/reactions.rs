//! `[species.NAME.reactions]` and `reflexes`: which rows a species has, and their factors.

use std::format;
use std::string::String;
use std::vec::Vec;

use toml_edit::{Key, Value};

use super::factors::{Tune, factor};
use super::rules;
use super::script::Script;
use super::steps::StepReader;
use super::values::{Records, score};
use super::words::OwnNames;
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section, suggestion};
use crate::mind::Curve;
use crate::world::limits::MAX_FACTORS;
use crate::world::scene::FactorId;
use crate::world::scene::role::Role;
use crate::world::scene::schema::{FactorRecord, ReactionRecord};

/// The keys of a reaction that are not factors.
pub(in crate::authoring) const KEYS: [&str; 5] = ["scale", "do", "target", "urgent", "every"];
/// The table of a reaction that a species does not state. With none for `attack`, it always attacks.
pub(in crate::authoring) fn default_reaction(name: &str) -> Option<&'static str> {
    match name {
        "flee" => Some("{ fear = 1, caution = 0.3 }"),
        "eat" => Some("{ hunger = 1 }"),
        "rest" => {
            Some("{ fatigue = { weight = 1, curve = \"power\" }, health = { weight = 0.3, falling = true } }")
        }
        "track" => Some("{ scale = 0.6 }"),
        "roam" => Some("{ scale = 0.3 }"),
        _ => None,
    }
}

/// The built-in reactions that a scene states under `reflexes`, or else those under `reactions`.
fn roles<'n>(reflexes: bool) -> impl Iterator<Item = (u8, &'n str)> {
    let roles = (0..).map_while(Role::from_repr).filter(move |role| role.is_reflex() == reflexes);
    roles.map(|role| (role as u8, role.name()))
}

pub(super) fn is_built_in(name: &str) -> bool {
    roles(false).any(|(_, own)| own == name)
}

/// The number of a built-in reaction, or of one of a species' own.
pub(super) fn number(own: &OwnNames, name: &str) -> Option<u8> {
    let stated = (Role::FIRST_OWN..).zip(own.reactions.iter().map(String::as_str));
    roles(false).chain(stated).find(|&(_, known)| known == name).map(|(number, _)| number)
}

/// The reactions of a species, or of one of its states.
#[derive(Default)]
pub(super) struct Reactions<'a> {
    pub(super) tables: Records,
    pub(super) scripts: Vec<Script<'a>>,
    /// Whether the tables read more than stimuli, or are of more than the basic reactions.
    pub(super) needs_lives: bool,
}

/// Reads the reactions of a species, with those of a `state` in place of any of the same name.
pub(super) fn read<'a>(
    root: &Field<'a>,
    species: &Section<'a>,
    state: Option<&Section<'a>>,
    reader: &mut StepReader<'_>,
    tune: &mut Tune<'_>,
) -> Result<Reactions<'a>, Error> {
    let mut reactions = Reactions::default();
    let own = (Role::FIRST_OWN..).zip(reader.own.reactions.iter().map(String::as_str));
    let groups: [(&str, Vec<(u8, &str)>); 2] =
        [("reactions", roles(false).chain(own).collect()), ("reflexes", roles(true).collect())];
    for (group, known) in groups {
        let usual = species.entries(group)?;
        let changed = state.map(|state| state.entries(group)).transpose()?;
        let newest = changed.as_ref().unwrap_or(&usual);
        refuse_strays(group, newest, &known)?;
        for (reaction, name) in known {
            let is_tuned = state.is_none() || newest.get(name).is_some();
            let mut tune = |key: String, value, range| {
                if is_tuned {
                    tune(format!("{group}.{}.{key}", Key::new(name).display_repr()), value, range);
                }
            };
            let fields = (newest.get(name).or(usual.get(name)), usual.get(name));
            reactions.add(root, (reaction, name), fields, reader, &mut tune)?;
        }
    }
    Ok(reactions)
}

fn refuse_strays(group: &str, stated: &Section<'_>, known: &[(u8, &str)]) -> Result<(), Error> {
    let names: Vec<&str> = known.iter().map(|&(_, name)| name).collect();
    let Some(stray) = stated.fields.iter().find(|field| !names.contains(&field.name.as_str())) else {
        return Ok(());
    };
    let nearest = suggestion(&stray.name, &names);
    let stop = if nearest.ends_with('?') { "" } else { "." };
    let help = match group {
        "reactions" if roles(true).any(|(_, name)| name == stray.name) => "write it under `reflexes`".into(),
        "reactions" => format!("{nearest}{stop} A reaction of your own needs `do`, its steps"),
        _ if is_built_in(&stray.name) => "write it under `reactions`".into(),
        _ => nearest,
    };
    Err(stray.key_error(format!("unknown key `{}` in `{group}`", stray.name)).with_help(help))
}

impl<'a> Reactions<'a> {
    /// Reads one reaction from where it is stated, if it is. The species' `usual` one gives what a state's leaves out.
    fn add(
        &mut self,
        root: &Field<'a>,
        (reaction, name): (u8, &str),
        (stated, usual): (Option<&Field<'a>>, Option<&Field<'a>>),
        reader: &mut StepReader<'_>,
        tune: &mut Tune<'_>,
    ) -> Result<(), Error> {
        let (role, own) = (Role::from_repr(reaction.into()), reader.own);
        let is_off =
            stated.map_or(role.is_none(), |field| field.value().and_then(Value::as_bool) == Some(false));
        let stated = stated.filter(|_| !is_off);
        let inputs = own.factors();
        let keys: Vec<&str> = inputs.iter().map(|&(_, name)| name).chain(KEYS).chain(rules::KEYS).collect();
        stated.into_iter().try_for_each(|field| own.refuse_learnt_factors(field))?;
        let section = stated.map(|field| field.table(&keys)).transpose()?.unwrap_or_default();
        let usual = stated.and(usual).and_then(|field| field.entries().ok()).unwrap_or_default();

        let mut script = Script::read(reaction, &section, &usual, reader)?;
        if let Some(field) = stated.filter(|_| role.is_none() && script.steps.is_empty()) {
            return Err(field.key_error(format!("`{name}` has no steps here")).with_help("add `do`"));
        }

        let is_scored = |field: &Field<'_>| field.name == "scale" || own.has_factor(&field.name);
        let keeps_its_score = !section.fields.is_empty()
            && !section.fields.iter().any(is_scored)
            && !matches!(role, None | Some(Role::Custom1 | Role::Custom2 | Role::Custom3 | Role::Custom4));
        let default = default_reaction(name).and_then(|text| text.parse::<Value>().ok());
        let table = match stated {
            Some(_) if !keeps_its_score => Some(section),
            _ if role.is_none() => Some(Section::default()),
            _ => default.as_ref().map(|default| root.with_value(name, default).entries()).transpose()?,
        };
        if let Some(table) = table {
            let mut tune = |key, value, range| {
                if !is_off {
                    tune(key, value, range);
                }
            };
            let trick =
                own.tricks.iter().position(|trick| trick == name && number(own, name) == Some(reaction));
            script.is_worthless =
                self.add_table((reaction, trick), &table, &inputs, &mut tune)? && trick.is_none();
        }
        script.is_off = is_off;
        script.field = stated.cloned();
        self.scripts.extend(Some(script).filter(Script::says_anything));
        Ok(())
    }

    /// Reads a reaction's scale and factors, and says whether its score can only be zero. A trick, which has a place among
    /// its species', gets one more factor.
    fn add_table(
        &mut self,
        (reaction, trick): (u8, Option<usize>),
        table: &Section<'_>,
        inputs: &[(FactorId, &str)],
        tune: &mut Tune<'_>,
    ) -> Result<bool, Error> {
        let scale = table.read("scale", Field::share)?.unwrap_or(1.0);
        tune("scale".into(), scale, 0.0..=1.0);
        let (mut factors, mut is_vetoed, mut averaged) = (Records::default(), false, Vec::new());
        let stated = inputs.iter().filter_map(|&(input, name)| Some((input, name, table.get(name)?)));
        for (count, (input, name, field)) in stated.enumerate() {
            if count + usize::from(trick.is_some()) == MAX_FACTORS {
                return Err(
                    field.key_error(format!("there are more than the limit of {MAX_FACTORS} factors"))
                );
            }
            let name = Key::new(name);
            let (weight, curve) = factor(field, &mut |key, value, range| {
                tune(format!("{}.{key}", name.display_repr()), value, range)
            })?;
            let is_nothing = curve.from.max(curve.to) == score(0.0);
            is_vetoed |= weight.is_none() && is_nothing;
            averaged.extend(weight.map(|weight| weight == 0.0 || is_nothing));
            self.needs_lives |= !matches!(input, FactorId::Stimulus(_));
            add_factor(&mut factors, input, weight, &curve);
        }
        if let Some(place) = trick {
            add_factor(&mut factors, FactorId::Training(place as u8), None, &Curve::LINEAR);
        }
        self.needs_lives |= reaction > Role::Custom4 as u8;
        self.tables.push(&ReactionRecord {
            reaction,
            scale: score(scale).to_bits(),
            factors: factors.list(),
        });
        Ok(scale == 0.0 || is_vetoed || !averaged.is_empty() && averaged.iter().all(|&is_nothing| is_nothing))
    }
}

/// With no weight, it is a veto.
fn add_factor(factors: &mut Records, input: FactorId, weight: Option<f64>, curve: &Curve) {
    factors.push(&FactorRecord {
        input: input.index() as u8,
        weight: weight.map(|weight| score(weight).to_bits()),
        shape: curve.shape() as u8,
        from: curve.from.to_bits(),
        to: curve.to.to_bits(),
        parameters: Records::of(curve.parameters()).list(),
    });
}
