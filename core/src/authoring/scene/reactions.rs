//! `[species.NAME.reactions]`: the table of factors, and each reaction's steps.

use std::format;
use std::string::String;
use std::vec::Vec;

use toml_edit::{Key, Value};

use super::factors::{Tune, factor};
use super::steps::{Step, StepReader};
use super::values::{Records, score, seconds};
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section, suggestion};
use crate::math::TICKS_PER_SECOND;
use crate::world::limits::MAX_FACTORS;
use crate::world::scene::Gauge;
use crate::world::scene::lives::ScriptRecord;
use crate::world::scene::role::Role;
use crate::world::scene::schema::{FactorRecord, ReactionRecord};
use crate::world::scene::script::Target;

/// The keys of a reaction that are not factors.
pub(in crate::authoring) const KEYS: [&str; 5] = ["scale", "do", "target", "urgent", "every"];
/// A reaction whose steps take no time rests for this many ticks, unless it says otherwise.
const BREATHER: u16 = 5 * TICKS_PER_SECOND;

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

/// The built-in reactions that a scene can state. The rest are reflexes.
fn roles() -> impl Iterator<Item = Role> {
    (0..=Role::Watch as usize).filter_map(Role::from_repr)
}

pub(super) fn role_named(name: &str) -> Option<Role> {
    roles().find(|role| role.action().name() == name)
}

/// What a reaction has besides its table.
#[derive(Clone)]
pub(super) struct Script<'a> {
    reaction: u8,
    pub(super) is_off: bool,
    is_urgent: bool,
    every: u16,
    pub(super) target: Target,
    pub(super) steps: Vec<Step>,
    /// Where the scene states it, and whether its score there can only be zero.
    pub(super) field: Option<Field<'a>>,
    pub(super) is_worthless: bool,
}

impl Script<'_> {
    fn plain(reaction: u8) -> Self {
        let (target, steps) = (Target::None, Vec::new());
        Self {
            reaction,
            is_off: false,
            is_urgent: false,
            every: 0,
            target,
            steps,
            field: None,
            is_worthless: false,
        }
    }

    pub(super) fn write(&self, records: &mut Records) {
        let Self { reaction, is_off, is_urgent, every, .. } = *self;
        let steps = Records::of(self.steps.iter().map(|step| step.record));
        records.push(&ScriptRecord {
            reaction,
            is_off,
            is_urgent,
            every,
            target: self.target.record(),
            steps: steps.list(),
        });
    }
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
    let own = (Role::FIRST_OWN..).zip(reader.own.reactions.iter().map(String::as_str));
    let known: Vec<(u8, &str)> = roles().map(|role| (role as u8, role.action().name())).chain(own).collect();
    let usual = species.entries("reactions")?;
    let changed = state.map(|state| state.entries("reactions")).transpose()?;
    let newest = changed.as_ref().unwrap_or(&usual);
    if let Some(stray) = newest.fields.iter().find(|field| known.iter().all(|&(_, name)| name != field.name))
    {
        let nearest = suggestion(&stray.name, &known.iter().map(|&(_, name)| name).collect::<Vec<_>>());
        let help = format!(
            "{nearest}{} A reaction of your own needs `do`, its steps",
            if nearest.ends_with('?') { "" } else { "." }
        );
        return Err(stray.key_error(format!("unknown key `{}` in `reactions`", stray.name)).with_help(help));
    }

    let mut reactions = Reactions::default();
    for (reaction, name) in known {
        let (stated, role) = (newest.get(name).or(usual.get(name)), Role::from_repr(reaction.into()));
        let is_off =
            stated.map_or(role.is_none(), |field| field.value().and_then(Value::as_bool) == Some(false));
        let stated = stated.filter(|_| !is_off);
        let gauges = reader.own.gauges();
        let keys: Vec<&str> = gauges.iter().map(|&(_, name)| name).chain(KEYS).collect();
        let section = stated.map(|field| field.table(&keys)).transpose()?.unwrap_or_default();
        // A state that only scores a reaction differently need not repeat its steps.
        let has_steps = |field: &&Field<'a>| field.entries().is_ok_and(|table| table.get("do").is_some());
        let steps_from = stated.filter(has_steps).or(stated.and(usual.get(name).filter(has_steps)));
        let mut script = script(reaction, &section, steps_from, reader)?;
        if let Some(field) = stated.filter(|_| role.is_none() && script.steps.is_empty()) {
            return Err(field.key_error(format!("`{name}` has no steps here")).with_help("add `do`"));
        }

        let is_only_script = !section.fields.is_empty()
            && section.fields.iter().all(|field| KEYS[1..].contains(&field.name.as_str()));
        let default = default_reaction(name).and_then(|text| text.parse::<Value>().ok());
        let table = match stated {
            Some(_)
                if !is_only_script
                    || role.is_none()
                    || (Role::Custom1 as u8..=Role::Custom4 as u8).contains(&reaction) =>
            {
                Some(section)
            }
            _ if role.is_none() => Some(Section::default()),
            _ => default.as_ref().map(|default| root.with_value(name, default).entries()).transpose()?,
        };
        if let Some(table) = table {
            let is_tuned = !is_off && (state.is_none() || newest.get(name).is_some());
            let mut tune = |key: String, value, range| {
                if is_tuned {
                    tune(format!("reactions.{}.{key}", Key::new(name).display_repr()), value, range);
                }
            };
            script.is_worthless = reactions.add_table(reaction, &table, &gauges, &mut tune)?;
        }
        if is_off || script.is_urgent || !script.steps.is_empty() {
            reactions.scripts.push(Script { is_off, field: stated.cloned(), ..script });
        }
    }
    Ok(reactions)
}

/// Reads a reaction's steps and how it is taken up. What `section` lacks is taken from where the steps are.
fn script<'a>(
    reaction: u8,
    section: &Section<'a>,
    steps_from: Option<&Field<'a>>,
    reader: &mut StepReader<'_>,
) -> Result<Script<'a>, Error> {
    let with_steps = steps_from.map(Field::entries).transpose()?.unwrap_or_default();
    let get = |key: &str| section.get(key).or(with_steps.get(key));
    let mut script = Script {
        is_urgent: get("urgent").map(Field::flag).transpose()?.unwrap_or(false),
        ..Script::plain(reaction)
    };
    let Some(steps) = get("do") else {
        let stray = get("target").or(get("every"));
        return stray.map_or(Ok(script), |stray| {
            Err(stray.key_error(format!("`{}` is for a reaction with `do`", stray.name)))
        });
    };
    let heeds = matches!(
        Role::from_repr(reaction.into()),
        Some(Role::Attack | Role::Approach | Role::Flee | Role::KeepAway | Role::Watch)
    );
    let named = get("target")
        .map(|field| {
            reader.lexicon.target(field, &field.word()?.split_whitespace().collect::<Vec<_>>().join(" "))
        })
        .transpose()?;
    script.steps = reader.read(steps, named.unwrap_or(if heeds { Target::Focus } else { Target::None }))?;
    script.target = named.unwrap_or(script.steps[0].target);
    let usual = if script.steps.iter().all(|step| step.verb.syntax().is_instant) { BREATHER } else { 0 };
    script.every = get("every").map(|every| seconds(every, 0.0)).transpose()?.unwrap_or(usual);
    Ok(script)
}

impl Reactions<'_> {
    /// Reads a reaction's scale and factors, and says whether its score can only be zero.
    fn add_table(
        &mut self,
        reaction: u8,
        table: &Section<'_>,
        gauges: &[(Gauge, &str)],
        tune: &mut Tune<'_>,
    ) -> Result<bool, Error> {
        let scale = table.read("scale", Field::share)?.unwrap_or(1.0);
        tune("scale".into(), scale, 0.0..=1.0);
        let (mut factors, mut is_vetoed, mut averaged) = (Records::default(), false, Vec::new());
        let stated = gauges.iter().filter_map(|&(gauge, name)| Some((gauge, name, table.get(name)?)));
        for (count, (gauge, name, field)) in stated.enumerate() {
            if count == MAX_FACTORS {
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
            self.needs_lives |= !matches!(gauge, Gauge::Stimulus(_));
            factors.push(&FactorRecord {
                gauge: gauge.index() as u8,
                weight: weight.map(|weight| score(weight).to_bits()),
                shape: curve.shape() as u8,
                from: curve.from.to_bits(),
                to: curve.to.to_bits(),
                parameters: Records::of(curve.parameters()).list(),
            });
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
