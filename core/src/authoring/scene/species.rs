//! `[player]` and `[species.NAME]`.

use std::format;
use std::string::String;
use std::vec::Vec;

use toml_edit::Key;

use super::numbers::Numbers;
use super::patterns::Scripts;
use super::terrain::{Terrains, set_of};
use super::{Records, check_name, reactions, sprite};
use crate::authoring::fields::{Field, Section};
use crate::authoring::{Error, Tunable};
use crate::mind::Stimulus;
use crate::world::MAX_SPECIES;
use crate::world::scene::params::{FORMATION, PATTERNS, Param, SPECS, Values};
use crate::world::scene::schema::{MoveRecord, Ranges, SpeciesRecord};

/// The range of a personality weight that a species does not state.
pub(in crate::authoring) const DEFAULT_WEIGHTS: [f64; 2] = [0.5, 1.0];

const PLAYER_KEYS: [&str; 4] = ["sprite", "tint", "eats", "stimuli"];
const KEYS: [&str; 10] = [
    "sprite",
    "tint",
    "eats",
    "stimuli",
    "attacks",
    "fears",
    "herds",
    "personality",
    "reactions",
    "patterns.use",
];

/// The least and the most of each stimulus or weight.
pub(super) type Spread = [[f64; 2]; Stimulus::COUNT];

pub(super) struct Species {
    pub(super) name: String,
    pub(super) values: Values,
    /// Whether the file says how many prints to keep.
    pub(super) keeps_prints: bool,
    pub(super) limit: u32,
    pub(super) closed: u16,
    pub(super) personality: Spread,
    pub(super) stimuli: Spread,
    sprite: Option<(String, u32)>,
    tint: Option<[u8; 3]>,
    eats: u32,
    attacks: u32,
    fears: u32,
    herds: u32,
    food: u16,
    reactions: Records,
    patterns: Records,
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

pub(super) fn read(
    root: &Field<'_>,
    scene: &Section<'_>,
    names: &[String],
    terrains: &Terrains,
    scripts: &Scripts,
    tunables: &mut Vec<Tunable>,
) -> Result<Vec<Species>, Error> {
    let tables = scene.entries("species")?;
    let tables = [scene.get("player")].into_iter().chain(tables.fields.iter().map(Some));
    let mut reader = Reader { root, names, terrains, scripts, tunables };
    let mut all = tables
        .enumerate()
        .map(|(index, table)| reader.species(index, table))
        .collect::<Result<Vec<_>, _>>()?;
    // Everyone fears what eats them.
    for prey in 1..all.len() {
        let hunters = all
            .iter()
            .enumerate()
            .filter(|&(hunter, species)| hunter != prey && species.eats >> prey & 1 != 0);
        all[prey].fears |= hunters.map(|(hunter, _)| 1 << hunter).sum::<u32>();
    }
    Ok(all)
}

struct Reader<'r, 'a> {
    root: &'r Field<'a>,
    names: &'r [String],
    terrains: &'r Terrains,
    scripts: &'r Scripts,
    tunables: &'r mut Vec<Tunable>,
}

impl Reader<'_, '_> {
    fn species(&mut self, index: usize, table: Option<&Field<'_>>) -> Result<Species, Error> {
        let (name, is_player) = (&self.names[index], index == 0);
        let (mut numbers, section) =
            Numbers::read(table, is_player, if is_player { &PLAYER_KEYS } else { &KEYS })?;
        let relation =
            |key| section.read(key, |names| set_of(names, self.names)).map(Option::unwrap_or_default);
        let (eats, food) = section.read("eats", |menu| self.menu(menu, is_player))?.unwrap_or_default();
        let (attacks, fears, herds) = (relation("attacks")?, relation("fears")?, relation("herds")?);
        assume(&mut numbers, &section, is_player, eats | attacks != 0, eats != 0 || food != 0);
        numbers.settle()?;
        let values = numbers.values();

        let flies_patterns = section.get("patterns").is_some() || values.get(Param::Roam) == PATTERNS;
        let patterns = if flies_patterns {
            self.scripts.choose(section.entries("patterns")?.get("use"))?
        } else {
            Vec::new()
        };
        let patterns: Vec<Records> =
            patterns.iter().map(|moves| Records::of(moves.iter().copied().map(MoveRecord::from))).collect();

        let mut personality = [DEFAULT_WEIGHTS; Stimulus::COUNT];
        personality[Stimulus::STANDARD.len()..].fill([1.0; 2]);
        let personality = spread(&section, "personality", personality)?;
        let stimuli = spread(&section, "stimuli", starting_stimuli(&values, is_player))?;

        let key = if is_player { name.clone() } else { format!("species.{}", Key::new(name).display_repr()) };
        let unused = [
            ("shots.", values.has(Param::ShotSpeed)),
            ("patterns.", flies_patterns),
            ("formation.", values.get(Param::Roam) == FORMATION),
            ("prints.", values.has(Param::PrintSpacing)),
            ("herd.", herds != 0),
        ];
        let unused: Vec<&str> =
            unused.into_iter().filter_map(|(group, is_used)| (!is_used).then_some(group)).collect();
        self.tunables.extend(numbers.tunables(&key, name, &unused));
        let mut tune = |path: String, value, range| {
            let key = format!("{key}.{path}");
            self.tunables.push(Tunable {
                key,
                species: name.clone(),
                value,
                range,
                unit: "",
                is_whole: false,
            });
        };
        let mut reactions = Records::default();
        if !is_player {
            reactions = reactions::read(self.root, &section, &mut tune)?;
            for stimulus in Stimulus::STANDARD {
                for (end, weight) in personality[stimulus.index()].into_iter().enumerate() {
                    tune(format!("personality.{}.{end}", stimulus.name()), weight, 0.0..=1.0);
                }
            }
        }

        Ok(Species {
            name: name.clone(),
            values,
            keeps_prints: numbers.field(Param::PrintsKept).is_some(),
            limit: 0,
            closed: self.terrains.closed_to(index, values.has(Param::Flies)),
            personality,
            stimuli,
            sprite: sprite(&section)?,
            tint: section.read("tint", tint)?,
            eats,
            attacks,
            fears,
            herds,
            food,
            reactions,
            patterns: Records::of(patterns.iter().map(Records::list::<MoveRecord>)),
        })
    }

    /// The species and the terrains that it eats.
    fn menu(&self, menu: &Field<'_>, is_player: bool) -> Result<(u32, u16), Error> {
        let terrains = if is_player { Vec::new() } else { self.terrains.names() };
        let names: Vec<&str> = self.names.iter().map(String::as_str).chain(terrains).collect();
        menu.items().iter().try_fold((0, 0), |(eats, food), item| {
            let index = item.one_of(if is_player { "species" } else { "species or terrain" }, &names)?;
            match index.checked_sub(self.names.len()) {
                None => Ok((eats | 1 << index, food)),
                Some(terrain) if self.terrains.0[terrain].regrowth > 0.0 => Ok((eats, food | 1 << terrain)),
                Some(_) => Err(item
                    .error(format!("no food grows on `{}`", names[index]))
                    .with_help("give that terrain `food`, the seconds that it takes to grow back")),
            }
        })
    }
}

/// The defaults that follow from what a species is.
fn assume(numbers: &mut Numbers<'_>, section: &Section<'_>, is_player: bool, hunts: bool, eats: bool) {
    if is_player {
        let pace = [(Param::Walk, 42.0), (Param::Run, 78.0), (Param::Turn, 5400.0)];
        let life = [(Param::Stamina, 5.0), (Param::Rest, 6.0), (Param::Heal, 0.0)];
        pace.into_iter().chain(life).for_each(|(param, number)| numbers.assume(param, number));
    } else if eats {
        numbers.assume(Param::Hunger, if hunts { 120.0 } else { 60.0 });
    }
    if is_player || section.get("prints").is_some() {
        numbers.assume(Param::PrintSpacing, 12.0);
    }
    if section.get("shots").is_some() {
        numbers.assume(Param::ShotSpeed, 150.0);
    } else if hunts {
        numbers.assume(Param::Damage, 0.35);
    }
    if numbers.get(Param::Guards) > 0.0 {
        numbers.assume(Param::Nose, 0.0);
    }
    numbers.assume(Param::Bait, (numbers.get(Param::Hunger) > 0.0).into());
}

fn starting_stimuli(values: &Values, is_player: bool) -> Spread {
    let mut stimuli = [[0.0; 2]; Stimulus::COUNT];
    stimuli[Stimulus::Health.index()] = [1.0; 2];
    if !is_player {
        // A spread keeps a herd from all eating and sleeping at the same moment.
        stimuli[Stimulus::Hunger.index()][1] = if values.has(Param::Hunger) { 0.5 } else { 0.0 };
        stimuli[Stimulus::Fatigue.index()][1] = if values.has(Param::Awake) { 0.5 } else { 0.0 };
        (stimuli[Stimulus::Aggression.index()], stimuli[Stimulus::Caution.index()]) = ([0.5; 2], [0.3; 2]);
    }
    stimuli
}

/// A table with a number or a `[least, most]` for any of the stimuli.
pub(super) fn spread(section: &Section<'_>, key: &str, mut spread: Spread) -> Result<Spread, Error> {
    let table = section.read(key, |table| table.table(&Stimulus::NAMES))?.unwrap_or_default();
    for (index, name) in Stimulus::NAMES.into_iter().enumerate() {
        let Some(field) = table.get(name) else { continue };
        let ends = if field.is_list() {
            field.tuple("a number or [least, most]")?
        } else {
            [field.clone(), field.clone()]
        };
        let floor = if key == "stimuli" && index == Stimulus::Health.index() { 0.01 } else { 0.0 };
        let least = ends[0].number(floor..=1.0, "")?;
        spread[index] = [least, ends[1].number(least..=1.0, "")?];
    }
    Ok(spread)
}

pub(super) fn ranges(spread: &Spread) -> Ranges {
    spread.map(|ends| ends.map(|end| (end * 255.0).round() as u8))
}

fn tint(field: &Field<'_>) -> Result<[u8; 3], Error> {
    let text = field.text()?.trim();
    let digits = text
        .strip_prefix('#')
        .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
    let [_, red, green, blue] = digits
        .and_then(|digits| u32::from_str_radix(digits, 16).ok())
        .ok_or_else(|| {
            field.error(format!("`{text:.24}` is not a colour")).with_help("write one as \"#c08040\"")
        })?
        .to_be_bytes();
    Ok([red, green, blue])
}

pub(super) fn records(all: &[Species]) -> Records {
    let mut records = Records::default();
    for species in all {
        let values = Records::of(SPECS.iter().map(|spec| (spec.param as u8, species.values.get(spec.param))));
        records.push(&SpeciesRecord {
            name: &species.name,
            sprite: species.sprite.as_ref().map(|(name, line)| (name.as_str(), *line)),
            tint: species.tint,
            limit: species.limit,
            eats: species.eats,
            attacks: species.attacks,
            fears: species.fears,
            herds: species.herds,
            food: species.food,
            closed: species.closed,
            personality: ranges(&species.personality),
            stimuli: ranges(&species.stimuli),
            values: values.list(),
            reactions: species.reactions.list(),
            patterns: species.patterns.list(),
        });
    }
    records
}
