//! `[species.NAME.learning]`.

use core::ops::RangeInclusive;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::factors::Tune;
use super::reactions;
use super::terrain::set_of;
use super::values::{Records, score};
use super::words::{Lexicon, OwnNames};
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section, suggestion};
use crate::map::TILE_SIZE;
use crate::math::TICKS_PER_SECOND;
use crate::mind::{MAX_CUES, TRIAL_STEPS};
use crate::world::limits::MAX_TRICKS;
use crate::world::scene::extension::LearningRecord;
use crate::world::scene::step::TargetKind;
use crate::world::store::SLOW_TICK;
use crate::world::stored::List;

const KEYS: [&str; 10] =
    ["cues", "tricks", "praise", "scold", "rate", "extinction", "guess", "window", "near", "ambush"];
/// Below this rate, rounding would take a strength more than 0.02 from the rule's.
const SLOWEST: f64 = 0.02;

pub(super) struct Learning<'a> {
    /// Each with where it is stated.
    pub(super) cues: Vec<(TargetKind, Field<'a>)>,
    /// The numbers of reactions.
    tricks: Vec<u8>,
    /// All but those two.
    record: LearningRecord<'static>,
}

/// The table of a species, if it has one.
pub(super) fn table<'a>(species: &Section<'a>) -> Result<Option<Section<'a>>, Error> {
    species.read("learning", |learning| learning.table(&KEYS))
}

/// The names of its tricks, each of which must be a reaction with steps in one of its `forms`.
pub(super) fn trick_names(learning: &Section<'_>, forms: &[Section<'_>]) -> Result<Vec<String>, Error> {
    let mut with_steps = Vec::new();
    for form in forms {
        for field in form.entries("reactions")?.fields.iter().filter(|field| field.is_table()) {
            with_steps.extend(field.entries()?.get("do").map(|_| field.name.clone()));
        }
    }
    if let Some(table) =
        ["cues", "tricks"].iter().filter_map(|key| learning.get(key)).find(|field| field.is_table())
    {
        return Err(table
            .mismatch("a list of names")
            .with_help("which cue means which trick is for the animal to learn"));
    }
    let mut names = Vec::new();
    for field in learning.get("tricks").map(Field::items).unwrap_or_default() {
        let name = field.word()?;
        if !with_steps.contains(&name) {
            let help = match reactions::is_built_in(&name) || with_steps.is_empty() {
                true => format!("give it steps, as in `reactions.{name}.do = [\"wait 2\"]`"),
                false => suggestion(&name, &with_steps),
            };
            return Err(field
                .error(format!("the trick `{name:.64}` is not a reaction with `do`"))
                .with_help(help));
        }
        check_list(&field, &name, &names, (MAX_TRICKS, "tricks"))?;
        names.push(name);
    }
    Ok(names)
}

fn check_list(
    field: &Field<'_>,
    name: &String,
    earlier: &[String],
    (most, what): (usize, &str),
) -> Result<(), Error> {
    if earlier.contains(name) {
        return Err(field.error(format!("two {what} have the name `{name}`")));
    } else if earlier.len() == most {
        return Err(field.error(format!("there are more than the limit of {most} {what}")));
    }
    Ok(())
}

pub(super) fn read<'a>(
    field: &Field<'a>,
    lexicon: Lexicon<'_>,
    own: &OwnNames,
    tune: &mut Tune<'_>,
) -> Result<Learning<'a>, Error> {
    let table = field.table(&KEYS)?;
    let (mut cues, mut names) = (Vec::new(), Vec::new());
    for field in table.get("cues").map(Field::items).unwrap_or_default() {
        let (cue, name) = lexicon.cue(&field)?;
        check_list(&field, &name, &names, (MAX_CUES, "cues"))?;
        names.push(name);
        cues.push((cue, field));
    }
    let tricks: Vec<u8> = own.tricks.iter().filter_map(|name| reactions::number(own, name)).collect();
    if cues.is_empty() && tricks.is_empty() {
        return Err(field.key_error("it has nothing to learn").with_help("add `cues`, `tricks` or both"));
    }
    if let Some(stray) =
        ["praise", "scold", "guess"].iter().find_map(|key| table.get(key)).filter(|_| tricks.is_empty())
    {
        return Err(stray.key_error(format!("`{}` is for a species with `tricks`", stray.name)));
    }
    let calls = |key: &str| {
        Ok::<u32, Error>(
            table.read(key, |names| set_of(names, "call", &lexicon.things.call_names()))?.unwrap_or(0),
        )
    };
    let (praise, scolding) = (calls("praise")?, calls("scold")?);
    if let Some(scold) = table.get("scold").filter(|_| praise & scolding != 0) {
        return Err(scold.error("one call cannot both praise and scold"));
    }

    let is_feedback = |cue: TargetKind| matches!(cue, TargetKind::Call(call) if (praise | scolding) >> call.index() & 1 != 0);
    if let Some((_, cue)) = cues.iter().find(|(cue, _)| is_feedback(*cue)) {
        return Err(cue
            .error("a call that praises or scolds cannot be a cue too")
            .with_help("give it a call of its own"));
    }

    let mut number = |key: &str, range: RangeInclusive<f64>, default: f64, is_used: bool| {
        let value = table.read(key, |field| field.number(range.clone(), ""))?.unwrap_or(default);
        if is_used {
            tune(format!("learning.{key}"), value, range);
        }
        Ok::<f64, Error>(value)
    };
    let rate = number("rate", SLOWEST..=1.0, 0.25, true)?;
    let extinction = number("extinction", 0.0..=1.0, rate, true)?;
    let guess = number("guess", 0.0..=1.0, 0.5, !tricks.is_empty())?;
    let window = table.read("window", |window| window.number(2.0..=60.0, "seconds"))?.unwrap_or(5.0);
    let farthest = i32::from(LearningRecord::MOST_NEAR) * TILE_SIZE;
    let near = table.read("near", |near| near.number(0.0..=farthest.into(), "pixels"))?.unwrap_or(32.0);
    // A trial lasts between six and seven steps, by where in the first one its cue comes.
    let step = window * f64::from(TICKS_PER_SECOND) / (f64::from(TRIAL_STEPS) - 0.5);
    let record = LearningRecord {
        cues: List::EMPTY,
        tricks: &[],
        rate: score(rate).to_bits(),
        extinction: score(extinction).to_bits(),
        guess: score(guess).to_bits(),
        pace: (step / f64::from(SLOW_TICK)).round() as u8,
        near: (near / f64::from(TILE_SIZE)).round() as u8,
        praise,
        scolding,
        ambush_is_harm: table.read("ambush", Field::flag)?.unwrap_or(false),
    };
    Ok(Learning { cues, tricks, record })
}

impl Learning<'_> {
    /// The set of calls that it learns from, and so must hear.
    pub(super) fn calls(&self) -> u32 {
        let bit = |cue: TargetKind| if let TargetKind::Call(call) = cue { 1 << call.index() } else { 0 };
        self.cues.iter().fold(self.record.praise | self.record.scolding, |set, (cue, _)| set | bit(*cue))
    }

    pub(super) fn write(&self, records: &mut Records) {
        let cues = Records::of(self.cues.iter().map(|(cue, _)| cue.packed()));

        records.push(&LearningRecord { cues: cues.list(), tricks: &self.tricks, ..self.record });
    }
}
