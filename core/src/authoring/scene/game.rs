//! The `[game]` table. It is passed through, and read only for the room that a quest's deeds need.

use std::format;
use std::string::String;
use std::vec::Vec;

use toml_edit::Value;

use super::things::Things;
use crate::authoring::Error;
use crate::authoring::fields::{Field, Lines, Section};
use crate::world::scene::schema::{SettingRecord, ValueRecord};
use crate::world::{Mention, SpeciesId, same_name};

const MAX_SETTINGS: usize = 1024;
/// The handheld's keys for which a list of nothing makes sense.
const LISTS: [&str; 11] =
    ["hint", "show", "say", "goals", "bonus", "then", "stage", "rule", "if", "carries", "counters"];
/// A rule that can fire again and again has room for this many of its spawns at once.
const REPEATS: u32 = 4;

pub(super) struct Game<'a> {
    /// Each key, line and value. A table within `[game]` is a `true` under its own key, and then its values.
    settings: Vec<(String, u32, ValueRecord<'a>)>,
    pub(super) warnings: Vec<Error>,
}

/// What a quest's deeds bring in.
pub(super) struct Arrivals {
    /// For each species, the most by which its numbers can be above those at the start.
    pub(super) creatures: Vec<u32>,
    /// For each species, the most that one deed spawns.
    pub(super) largest_group: Vec<u32>,
    /// For each kind of item, how many are spawned in all.
    pub(super) items: Vec<u32>,
}

pub(super) fn read<'a>(table: &Section<'a>) -> Result<Game<'a>, Error> {
    let mut game = Game { settings: Vec::new(), warnings: Vec::new() };
    game.add(table, "", &mut Lines::default())?;
    // A table with no mode may be for somebody else's game.
    if table.get("mode").is_none() {
        game.warnings.clear();
    }
    Ok(game)
}

impl<'a> Game<'a> {
    fn add(&mut self, table: &Section<'a>, prefix: &str, lines: &mut Lines<'a>) -> Result<(), Error> {
        for field in &table.fields {
            let items = field.items();
            if items.is_empty() && !LISTS.contains(&field.name.as_str()) {
                self.warnings
                    .push(field.error(format!("`{}` is an empty list, so it does nothing", field.name)));
            }
            for item in items {
                if self.settings.len() == MAX_SETTINGS {
                    return Err(item
                        .error(format!("`game` has more than the limit of {MAX_SETTINGS} values"))
                        .with_help("each item of a list is a value, so a place takes two or four"));
                }
                let is_inner_table = item.is_table() && prefix.is_empty();
                let value = if is_inner_table { ValueRecord::Flag(true) } else { self.value(&item)? };
                let line = lines.of(&item);
                self.settings.push((format!("{prefix}{}", item.name), line, value));
                if is_inner_table {
                    self.add(&item.entries()?, &format!("{}.", item.name), lines)?;
                }
            }
        }
        Ok(())
    }

    fn value(&mut self, item: &Field<'a>) -> Result<ValueRecord<'a>, Error> {
        match item.value() {
            Some(Value::String(text)) => Ok(ValueRecord::Text(text.value())),
            Some(Value::Boolean(flag)) => Ok(ValueRecord::Flag(*flag.value())),
            Some(Value::Integer(_) | Value::Float(_)) => {
                let number = item.number(-2e6..=2e6, "")?;
                let thousandths = (number * 1000.0).round();
                let kept = thousandths / 1000.0;
                if kept != number {
                    let warning = item.error(format!("`{}` counts as {kept}", item.name));
                    self.warnings.push(warning.with_help("`game` keeps three decimal places"));
                }
                Ok(ValueRecord::Number(thousandths as i32))
            }
            _ => Err(item.mismatch("a number, text, true or false")),
        }
    }

    pub(super) fn records(&self) -> impl Iterator<Item = SettingRecord<'_>> {
        self.settings.iter().map(|(key, line, value)| SettingRecord { key, line: *line, value: *value })
    }

    /// Whether any setting but the hint has a name. The game may itself bring in whatever it names.
    pub(super) fn mentions(&self, name: &str) -> bool {
        let settings = self.records().filter(|setting| setting.key != "hint");
        let mut parts = settings.filter_map(text_of).flat_map(|text| text.split([':', ',']));
        parts.any(|part| from_each_word(part).any(|rest| Mention::of(name, rest).is_some()))
    }

    /// Goes through a quest's stages. Those that a stage hunts are dead before its deeds, and leave their room.
    pub(super) fn arrivals(&self, species: &[String], things: &Things) -> Arrivals {
        let none = std::vec![0; species.len()];
        let mut arrivals = Arrivals {
            creatures: none.clone(),
            largest_group: none.clone(),
            items: std::vec![0; things.items.len()],
        };
        let mode = self.records().find(|setting| setting.key == "mode").and_then(text_of);
        if !mode.is_some_and(|mode| same_name(mode, "quest")) {
            return arrivals;
        }
        let names: Vec<_> = (species.iter().map(|name| ("species", name.as_str())))
            .chain(things.item_names().into_iter().map(|name| ("item", name)))
            .collect();
        let settings: Vec<_> = self.records().collect();
        let has_stages = settings.iter().any(|setting| setting.key == "stage");
        let (goals, deeds) = if has_stages { ("stage.goals", "stage.then") } else { ("goals", "then") };
        let mut gains = std::vec![0_i64; species.len()];
        for stage in settings.split(|setting| setting.key == "stage") {
            let sentences = |key: &'static str, verb: &'static str| {
                let texts =
                    stage.iter().copied().filter(move |setting| setting.key == key).filter_map(text_of);
                texts.filter_map(|text| subject(text, verb, &names)).collect::<Vec<_>>()
            };
            let hunts = sentences(goals, "hunt");
            for (index, gain) in gains.iter_mut().enumerate() {
                let counts = hunts.iter().filter(|&&(hunted, _)| hunted == index).map(|&(_, count)| count);
                *gain -= i64::from(counts.max().unwrap_or(0));
            }
            for (index, count) in sentences(deeds, "spawn") {
                if let Some(item) = index.checked_sub(species.len()) {
                    arrivals.items[item] += count;
                } else if index != SpeciesId::PLAYER.index() {
                    gains[index] += i64::from(count);
                    arrivals.creatures[index] = arrivals.creatures[index].max(gains[index].max(0) as u32);
                    arrivals.largest_group[index] = arrivals.largest_group[index].max(count);
                }
            }
        }
        for rule in settings.split(|setting| setting.key == "rule") {
            let is_once =
                rule.iter().any(|key| key.key == "rule.once" && key.value == ValueRecord::Flag(true));
            let deeds = rule.iter().copied().filter(|setting| setting.key == "rule.then").filter_map(text_of);
            for (index, count) in deeds.filter_map(|text| subject(text, "spawn", &names)) {
                let room = if is_once { count } else { REPEATS * count };
                if let Some(item) = index.checked_sub(species.len()) {
                    arrivals.items[item] += room;
                } else if index != SpeciesId::PLAYER.index() {
                    arrivals.creatures[index] += room;
                    arrivals.largest_group[index] = arrivals.largest_group[index].max(count);
                }
            }
        }
        arrivals
    }
}

impl Arrivals {
    /// The least room in which every deed can be done, if it waits for those before it to go.
    pub(super) fn frugal(&self) -> Self {
        let groups = &self.largest_group;
        Self {
            creatures: std::vec![0; groups.len()],
            largest_group: groups.clone(),
            items: std::vec![0; self.items.len()],
        }
    }

    pub(super) fn is_frugal(&self) -> bool {
        self.creatures.iter().chain(&self.items).all(|&count| count == 0)
    }
}

fn text_of(setting: SettingRecord<'_>) -> Option<&str> {
    if let ValueRecord::Text(text) = setting.value { Some(text) } else { None }
}

/// The text from the start of each of its words.
fn from_each_word(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().map(move |word| &text[word.as_ptr().addr() - text.as_ptr().addr()..])
}

/// Of a sentence with some verb, the place among `names` of the first that it has, and its number.
fn subject(sentence: &str, verb: &str, names: &[(&str, &str)]) -> Option<(usize, u32)> {
    let sentence = sentence.split(':').next()?;
    let after_verb = from_each_word(sentence).find_map(|rest| Mention::of(verb, rest))?.rest;
    let (index, before, after) = from_each_word(after_verb).find_map(|rest| {
        let mentions = names.iter().map(|(sort, name)| Mention::of_sort(sort, name, rest));
        let found = mentions.enumerate().filter_map(|(index, mention)| Some((index, mention?)));
        let (index, mention) = found.min_by_key(|(_, mention)| mention.rank())?;
        Some((index, &after_verb[..after_verb.len() - rest.len()], mention.rest))
    })?;
    let mut words = before.split_whitespace().chain(after.split_whitespace());
    Some((index, words.find_map(|word| word.parse::<u16>().ok()).unwrap_or(1).into()))
}
