//! `[player]`, `[species.NAME]` and its states.

use core::iter;
use std::format;
use std::string::String;
use std::vec::Vec;

use toml_edit::Key;

use super::learning::{self, Learning};
use super::numbers::Numbers;
use super::patterns::Scripts;
use super::reactions;
use super::script::Script;
use super::states;
use super::steps::StepReader;
use super::terrain::set_of;
use super::values::{Records, Spread, check_name, seconds, spread, sprite, tint};
use super::words::{Lexicon, OwnNames};
use crate::authoring::fields::{Field, Section};
use crate::authoring::{Error, Tunable};
use crate::map::MAX_RADIUS;
use crate::math::TICKS_PER_SECOND;
use crate::mind::Stimulus;
use crate::motion::Move;
use crate::world::MAX_SPECIES;
use crate::world::scene::extension::FormRecord;
use crate::world::scene::lives::ConditionRecord;
use crate::world::scene::params::{Param, Values};
use crate::world::scene::units::Roam;
use crate::world::skills::SkillId;

/// The range of a personality weight that a species does not state.
pub(in crate::authoring) const DEFAULT_WEIGHTS: [f64; 2] = [0.5, 1.0];

const PLAYER_KEYS: &[&str] = &["sprite", "tint", "eats", "stimuli", "needs", "revivable", "tagged"];
/// The keys that a species and its states both have, besides numbers.
const FORM_KEYS: [&str; 10] =
    ["sprite", "tint", "eats", "attacks", "fears", "herds", "reactions", "reflexes", "needs", "windup"];
const SPECIES_KEYS: &[&str] = &[
    "stimuli",
    "personality",
    "patterns.use",
    "traits",
    "states",
    "obeys",
    "revivable",
    "tagged",
    "learning",
];
const STATE_KEYS: &[&str] = &["when", "lasts"];
/// The numbers that are the same in every state.
const FIXED: [Param; 3] = [Param::Flies, Param::PrintLifetime, Param::PrintsKept];

/// How a species behaves as its usual self, or in one of its states.
#[derive(Clone)]
pub(super) struct Form<'a> {
    pub(super) values: Values,
    pub(super) sprite: Option<(String, u32)>,
    pub(super) tint: Option<[u8; 3]>,
    /// Sets of species, of terrains and of kinds of item.
    pub(super) eats: u32,
    pub(super) attacks: u32,
    pub(super) fears: u32,
    pub(super) herds: u32,
    pub(super) food: u16,
    pub(super) menu: u32,
    pub(super) tables: Records,
    pub(super) scripts: Vec<Script<'a>>,
    pub(super) rates: Vec<(u16, u16)>,
    /// In ticks.
    pub(super) windup: u16,
    /// Whether its tables read more than stimuli, or are of more than the basic reactions.
    pub(super) has_own_tables: bool,
}

pub(super) struct State<'a> {
    pub(super) conditions: Vec<ConditionRecord>,
    pub(super) lasts: u16,
    pub(super) form: Form<'a>,
}

pub(super) struct Species<'a> {
    pub(super) name: String,
    pub(super) own: OwnNames,
    pub(super) usual: Form<'a>,
    pub(super) states: Vec<State<'a>>,
    /// Whether the file says how many prints to keep.
    pub(super) keeps_prints: bool,
    pub(super) obeys: bool,
    pub(super) is_revivable: bool,
    pub(super) is_tagged: bool,
    pub(super) learning: Option<Learning<'a>>,
    pub(super) limit: u32,
    pub(super) closed: u16,
    /// The first two are of its stimuli and then its needs.
    pub(super) personality: Spread,
    pub(super) stimuli: Spread,
    pub(super) traits: Spread,
    pub(super) need_fields: Vec<Field<'a>>,
    /// The patterns that it draws from, and those that its steps name.
    pub(super) patterns: [Vec<Vec<Move>>; 2],
}

impl<'a> Species<'a> {
    pub(super) fn forms(&self) -> impl Iterator<Item = &Form<'a>> {
        iter::once(&self.usual).chain(self.states.iter().map(|state| &state.form))
    }

    pub(super) fn has_step(&self, skill: SkillId, subject: usize) -> bool {
        let mut steps = self.forms().flat_map(|form| &form.scripts).flat_map(|script| &script.steps);
        steps.any(|step| step.skill == skill && usize::from(step.record.subject) == subject)
    }
}

pub(super) fn names(scene: &Section<'_>) -> Result<Vec<String>, Error> {
    let mut names = std::vec![String::from("player")];
    for field in scene.entries("species")?.fields {
        check_name(&field.name).map_err(|why| field.key_error(why))?;
        if field.name == names[0] {
            return Err(field
                .key_error("players are not a species of the scene's own")
                .with_help("use `[player]`"));
        }
        if names.len() == MAX_SPECIES {
            return Err(
                field.key_error(format!("there are more than the limit of {} species", MAX_SPECIES - 1))
            );
        }
        names.push(field.name);
    }
    Ok(names)
}

pub(super) fn read<'a>(
    root: &Field<'a>,
    scene: &Section<'a>,
    lexicon: Lexicon<'_>,
    scripts: &Scripts,
    tunables: &mut Vec<Tunable>,
) -> Result<Vec<Species<'a>>, Error> {
    let tables = scene.entries("species")?;
    let tables = [scene.get("player")].into_iter().chain(tables.fields.iter().map(Some));
    let mut all = Vec::new();
    for (index, table) in tables.enumerate() {
        let own = table
            .map(|table| states::own_names(&table.entries()?, lexicon.stand_ins.factor_names()))
            .transpose()?
            .unwrap_or_default();
        let steps = StepReader { lexicon, own: &own, scripts, patterns: Vec::new() };
        all.push(Reader { root, index, steps, tunables }.species(table)?);
    }
    // Everyone fears what eats them.
    let diets: Vec<u32> =
        all.iter().map(|species| species.forms().fold(0, |set, form| set | form.eats)).collect();
    for (prey, species) in all.iter_mut().enumerate().skip(1) {
        let hunters =
            diets.iter().enumerate().filter(|&(hunter, eats)| hunter != prey && eats >> prey & 1 != 0);
        let hunters: u32 = hunters.map(|(hunter, _)| 1 << hunter).sum();
        species.usual.fears |= hunters;
        species.states.iter_mut().for_each(|state| state.form.fears |= hunters);
    }
    Ok(all)
}

/// Reads one species.
struct Reader<'r, 'a> {
    root: &'r Field<'a>,
    index: usize,
    steps: StepReader<'r>,
    tunables: &'r mut Vec<Tunable>,
}

impl<'r, 'a> Reader<'r, 'a> {
    fn name(&self) -> &'r str {
        &self.steps.lexicon.species[self.index]
    }

    fn species(mut self, table: Option<&Field<'a>>) -> Result<Species<'a>, Error> {
        let (name, own, is_player) = (self.name(), self.steps.own, self.index == 0);
        let key = if is_player { name.into() } else { format!("species.{}", Key::new(name).display_repr()) };
        let mut numbers = Numbers::new(is_player);
        let section = numbers.read(
            table,
            &if is_player { PLAYER_KEYS.to_vec() } else { [&FORM_KEYS, SPECIES_KEYS].concat() },
        )?;
        let first_tunable = self.tunables.len();
        let usual = self.form(&key, &mut numbers, &section, None)?;
        let values = usual.values;

        let flies_patterns = section.get("patterns").is_some() || values.roam() == Roam::Patterns;
        let obeys = section.read("obeys", Field::flag)?.unwrap_or(false);
        let has_steps = obeys || !usual.scripts.is_empty();
        let unused = [
            ("shots.", values.has(Param::ShotSpeed)),
            ("patterns.", flies_patterns),
            ("formation.", values.roam() == Roam::Formation),
            ("prints.", values.has(Param::PrintSpacing)),
            ("herd.", usual.herds != 0 || has_steps),
            ("memory.", section.get("memory").is_some()),
            ("life.carcass", values.has(Param::Carcass)),
            ("sneak", is_player || has_steps),
            ("stealth", is_player || has_steps),
        ];
        let unused: Vec<&str> =
            unused.into_iter().filter_map(|(group, is_used)| (!is_used).then_some(group)).collect();
        self.tunables.splice(first_tunable..first_tunable, numbers.tunables(&key, name, &unused));

        let feelings = own.feelings();
        let mut personality = std::vec![DEFAULT_WEIGHTS; feelings.len()];
        personality[Stimulus::STANDARD.len()..Stimulus::COUNT].fill([1.0; 2]);
        let personality = spread(&section, "personality", &feelings, personality)?;
        let traits = spread(&section, "traits", &own.traits, std::vec![[0.0, 1.0]; own.traits.len()])?;
        if !is_player {
            let is_tuned =
                |&(place, _): &(usize, _)| !(Stimulus::STANDARD.len()..Stimulus::COUNT).contains(&place);
            let weights = feelings
                .iter()
                .copied()
                .zip(&personality)
                .enumerate()
                .filter(is_tuned)
                .map(|(_, pair)| ("personality", pair));
            for (group, (name, range)) in
                weights.chain(own.traits.iter().map(String::as_str).zip(&traits).map(|pair| ("traits", pair)))
            {
                for (end, &value) in range.iter().enumerate() {
                    self.tune(
                        format!("{key}.{group}.{}.{end}", Key::new(name).display_repr()),
                        value,
                        0.0..=1.0,
                        "",
                    );
                }
            }
        }
        let states = section.entries("states")?.fields;
        let states = states
            .iter()
            .map(|field| self.state(&key, field, &numbers, &section, &usual))
            .collect::<Result<Vec<_>, _>>()?;
        let flies_patterns =
            flies_patterns || states.iter().any(|state| state.form.values.roam() == Roam::Patterns);
        let drawn = if flies_patterns {
            self.steps.scripts.choose(section.entries("patterns")?.get("use"))?
        } else {
            Vec::new()
        };
        let named = self.steps.patterns.iter().map(|&place| self.steps.scripts.moves(place)).collect();

        let mut tuned = Vec::new();
        let mut tune = |path: String, value, range| tuned.push((format!("{key}.{path}"), value, range));
        let learning =
            section.read("learning", |field| learning::read(field, self.steps.lexicon, own, &mut tune))?;
        tuned.into_iter().for_each(|(key, value, range)| self.tune(key, value, range, ""));

        Ok(Species {
            name: name.into(),
            learning,
            own: own.clone(),
            keeps_prints: numbers.field(Param::PrintsKept).is_some(),
            obeys,
            is_revivable: section.read("revivable", Field::flag)?.unwrap_or(false),
            is_tagged: section.read("tagged", Field::flag)?.unwrap_or(false),
            limit: 0,
            closed: self.steps.lexicon.terrains.closed_to(self.index, values.flies()),
            stimuli: spread(
                &section,
                "stimuli",
                &feelings,
                starting_stimuli(&values, is_player, feelings.len()),
            )?,
            personality,
            traits,
            need_fields: section.entries("needs")?.fields,
            patterns: [drawn, named].map(|patterns| patterns.into_iter().map(<[Move]>::to_vec).collect()),
            usual,
            states,
        })
    }

    fn state(
        &mut self,
        key: &str,
        field: &Field<'a>,
        numbers: &Numbers<'a>,
        species: &Section<'a>,
        usual: &Form<'a>,
    ) -> Result<State<'a>, Error> {
        let (key, mut numbers) =
            (format!("{key}.states.{}", Key::new(&field.name).display_repr()), numbers.inherited());
        let section = numbers.read(Some(field), &[&FORM_KEYS, STATE_KEYS, SPECIES_KEYS].concat())?;
        let patterns = section.entries("patterns")?;
        let own = values_of(&section);
        let is_own = |given: &&Field<'_>| own.iter().any(|own| own.is(given));
        let lifelong = SPECIES_KEYS.iter().filter_map(|key| section.get(key)).chain(patterns.get("use"));
        if let Some(fixed) =
            lifelong.chain(FIXED.iter().filter_map(|&param| numbers.field(param)).filter(is_own)).next()
        {
            return Err(fixed
                .key_error(format!("a state cannot change `{}`", fixed.name))
                .with_help("it is the same for the whole species"));
        }
        let given: Vec<_> = numbers.given(is_own).collect();
        let form = self.form(&key, &mut numbers, &section, Some((species, usual)))?;
        let is_given = |tunable: &Tunable| {
            given.iter().any(|given| {
                tunable.key.strip_prefix(&key).and_then(|key| key.strip_prefix('.')) == Some(given)
            })
        };
        self.tunables.extend(numbers.tunables(&key, self.name(), &[]).filter(is_given));
        Ok(State {
            conditions: section
                .read("when", |when| states::conditions(when, self.steps.own))?
                .unwrap_or_default(),
            lasts: section.read("lasts", |lasts| seconds(lasts, 0.0))?.unwrap_or(0),
            form,
        })
    }

    /// Reads a species' own table, or a state's over its species' table and `usual` form.
    fn form(
        &mut self,
        key: &str,
        numbers: &mut Numbers<'a>,
        section: &Section<'a>,
        usual: Option<(&Section<'a>, &Form<'a>)>,
    ) -> Result<Form<'a>, Error> {
        let (is_player, species, base) =
            (self.index == 0, usual.map_or(section, |(species, _)| species), usual.map(|(_, form)| form));
        let get = |key: &str| section.get(key).or(species.get(key));
        let relation =
            |key| get(key).map_or(Ok(0), |names| set_of(names, "species", self.steps.lexicon.species));
        let (eats, food, menu) = get("eats").map_or(Ok((0, 0, 0)), |menu| self.menu(menu))?;
        let (attacks, fears, herds) = (relation("attacks")?, relation("fears")?, relation("herds")?);

        let mut tuned = Vec::new();
        let mut tune = |path: String, value, range| tuned.push((format!("{key}.{path}"), value, range));
        let reactions = match is_player {
            true => reactions::Reactions::default(),
            false => reactions::read(self.root, species, usual.map(|_| section), &mut self.steps, &mut tune)?,
        };
        tuned.into_iter().for_each(|(key, value, range)| self.tune(key, value, range, ""));
        let rates = base.map_or(std::vec![(0, 0); self.steps.own.needs.len()], |base| base.rates.clone());
        let rates = states::rates(section, &self.steps.own.needs, rates)?;
        for (name, &(rises, kills)) in self.steps.own.needs.iter().zip(&rates).filter(|_| base.is_none()) {
            for (part, ticks) in [("rises", rises), ("kills", kills)] {
                let seconds = f64::from(ticks) / f64::from(TICKS_PER_SECOND);
                self.tune(
                    format!("{key}.needs.{}.{part}", Key::new(name).display_repr()),
                    seconds,
                    0.0..=2000.0,
                    "seconds",
                );
            }
        }

        let mut steps = reactions.scripts.iter().flat_map(|script| &script.steps);
        let is_armed = base.is_some_and(|base| base.values.is_armed());
        let hunts = eats | attacks != 0;
        assume(numbers, section, is_player, (hunts || steps.any(|step| step.record.attacks())) && !is_armed);
        if !is_player
            && (eats | menu != 0 || food != 0)
            && base.is_none_or(|base| !base.values.has(Param::Hunger))
        {
            numbers.assume(Param::Hunger, if hunts { 120.0 } else { 60.0 });
        } else if is_player && menu != 0 {
            numbers.assume(Param::Hunger, 240.0);
        }
        numbers.assume(Param::Bait, (numbers.get(Param::Hunger) > 0.0).into());
        numbers.settle()?;
        let longest = f64::from(FormRecord::LONGEST_WINDUP / TICKS_PER_SECOND);
        let stated = get("windup");
        let (time, windup) = match stated {
            Some(field) => (field.number(0.0..=longest, "seconds")?, seconds(field, 0.0)?),
            None => (0.0, 0),
        };
        if let Some(field) = stated
            .filter(|_| !numbers.values().is_armed() && base.is_none() && species.get("states").is_none())
        {
            return Err(field
                .key_error("it has no blow to wind up for")
                .with_help("give it `damage` or `shots`"));
        }
        if !is_player && numbers.values().is_armed() && (base.is_none() || section.get("windup").is_some()) {
            self.tune(format!("{key}.windup"), time, 0.0..=longest, "seconds");
        }
        Ok(Form {
            windup,
            values: numbers.values(),
            sprite: sprite(section)?.or(base.and_then(|base| base.sprite.clone())),
            tint: get("tint").map(tint).transpose()?,
            eats,
            attacks,
            fears,
            herds,
            food,
            menu,
            tables: reactions.tables,
            scripts: reactions.scripts,
            rates,
            has_own_tables: reactions.needs_lives,
        })
    }

    fn tune(&mut self, key: String, value: f64, range: core::ops::RangeInclusive<f64>, unit: &'static str) {
        self.tunables.push(Tunable { key, species: self.name().into(), value, range, unit, is_whole: false });
    }

    /// The species, the terrains and the kinds of item that it eats. A name means the first of those that has it.
    fn menu(&self, menu: &Field<'_>) -> Result<(u32, u16, u32), Error> {
        let Lexicon { species, terrains, things, .. } = self.steps.lexicon;
        let mut names: Vec<&str> = species.iter().map(String::as_str).collect();
        // A player does not graze.
        let plants = if self.index > 0 { terrains.names() } else { Vec::new() };
        names.extend(plants.iter().copied().chain(things.item_names()));
        menu.items().iter().try_fold((0, 0, 0), |(eats, food, items), item| {
            let index =
                item.one_of(if self.index == 0 { "species or item" } else { "species or terrain" }, &names)?;
            match index.checked_sub(species.len()) {
                None => Ok((eats | 1 << index, food, items)),
                Some(place) if place >= plants.len() => Ok((eats, food, items | 1 << (place - plants.len()))),
                Some(terrain) if terrains.0[terrain].regrowth > 0.0 => Ok((eats, food | 1 << terrain, items)),
                Some(_) => Err(item
                    .error(format!("no food grows on `{}`", names[index]))
                    .with_help("give that terrain `food`, the seconds that it takes to grow back")),
            }
        })
    }
}

/// The values of a table, and of the tables in it.
fn values_of<'a>(section: &Section<'a>) -> Vec<Field<'a>> {
    let inner = section.fields.iter().flat_map(|field| field.entries().unwrap_or_default().fields);
    section.fields.iter().cloned().chain(inner).collect()
}

/// The defaults that follow from what a species is.
fn assume(numbers: &mut Numbers<'_>, section: &Section<'_>, is_player: bool, hunts: bool) {
    if is_player {
        let pace = [(Param::Walk, 42.0), (Param::Run, 78.0), (Param::Turn, 5400.0)];
        let life = [(Param::Stamina, 5.0), (Param::Rest, 6.0), (Param::Heal, 0.0)];
        pace.into_iter().chain(life).for_each(|(param, number)| numbers.assume(param, number));
    }
    if is_player || section.get("prints").is_some() {
        numbers.assume(Param::PrintSpacing, 12.0);
    }
    if section.get("shots").is_some() {
        numbers.assume(Param::ShotSpeed, 150.0);
    } else if hunts {
        numbers.assume(Param::Damage, 0.35);
    }
    if section.get("memory").is_some() {
        numbers.assume(Param::Individuals, 4.0);
        numbers.assume(Param::Places, 4.0);
    }
    if numbers.get(Param::Radius) > f64::from(MAX_RADIUS.pixels()) {
        // A wide body must be able to bite one that stands in a corner.
        numbers.assume(Param::Red, 26.0_f64.min(numbers.get(Param::Yellow)));
    }
    if numbers.get(Param::Guards) > 0.0 {
        numbers.assume(Param::Nose, 0.0);
    }
}

fn starting_stimuli(values: &Values, is_player: bool, feelings: usize) -> Spread {
    let mut stimuli = std::vec![[0.0; 2]; feelings];
    stimuli[Stimulus::Health.index()] = [1.0; 2];
    if !is_player {
        // A spread keeps a herd from all eating and sleeping at the same moment.
        stimuli[Stimulus::Hunger.index()][1] = if values.has(Param::Hunger) { 0.5 } else { 0.0 };
        stimuli[Stimulus::Fatigue.index()][1] = if values.has(Param::Awake) { 0.5 } else { 0.0 };
        (stimuli[Stimulus::Aggression.index()], stimuli[Stimulus::Caution.index()]) = ([0.5; 2], [0.3; 2]);
    }
    stimuli
}
