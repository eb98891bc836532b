//! A reaction's `do`: its steps. Each kind of step says how it is written, and this reads them all alike.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::patterns::Scripts;
use super::values::score;
use super::words::{Lexicon, OwnNames};
use crate::authoring::Error;
use crate::authoring::fields::{Field, suggestion};
use crate::math::{Score, TICKS_PER_SECOND};
use crate::world::limits::{MAX_PATTERNS, MAX_STEPS};
use crate::world::scene::lives::StepRecord;
use crate::world::scene::script::{Aim, Amount, Known, Subject, Syntax, Target};
use crate::world::skills::Verb;

/// What `become` takes for giving up a state.
pub(super) const USUAL_SELF: &str = "normal";

/// A step, with its kind and its target at hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) verb: Verb,
    pub(super) target: Target,
    pub(super) record: StepRecord,
}

pub(super) struct StepReader<'r> {
    pub(super) lexicon: Lexicon<'r>,
    pub(super) own: &'r OwnNames,
    pub(super) scripts: &'r Scripts,
    /// The places among the scene's patterns of those that the species' steps have named so far.
    pub(super) patterns: Vec<usize>,
}

fn verbs() -> impl Iterator<Item = (Verb, &'static str)> {
    (0..).map_while(Verb::from_repr).filter_map(|verb| Some((verb, verb.syntax().verb?)))
}

/// How a kind of step is written, such as `follow TARGET [SECONDS]`.
fn form(syntax: Syntax) -> String {
    let subject = syntax.subject.map(|subject| match subject {
        Subject::Call => "CALL",
        Subject::Feeling => "NEED",
        Subject::State => "STATE",
        Subject::Pattern => "PATTERN",
    });
    let target = match syntax.aim {
        Aim::None => None,
        Aim::Optional => Some("[TARGET]"),
        Aim::Anything | Aim::Creature => Some("TARGET"),
        Aim::Item => Some("ITEM"),
        Aim::Food => Some("[FOOD]"),
        Aim::Cover => Some("[TERRAIN]"),
    };
    let amount = syntax.amount.map(|amount| match amount {
        Amount::Seconds(_) => "[SECONDS]",
        Amount::Pixels(_) => "[PIXELS]",
        Amount::Share(_) => "[SHARE]",
    });
    let words: Vec<&str> = [syntax.verb, subject, target, amount].into_iter().flatten().collect();
    format!("write it as \"{}\"", words.join(" "))
}

impl StepReader<'_> {
    /// The steps of a list. One that names no target has that of the step before, and the first `target`.
    pub(super) fn read(&mut self, list: &Field<'_>, mut target: Target) -> Result<Vec<Step>, Error> {
        let fields = list.items();
        if !(1..=MAX_STEPS).contains(&fields.len()) {
            return Err(list.error(format!("`do` must have 1 to {MAX_STEPS} steps")));
        }
        let mut steps = Vec::new();
        for field in &fields {
            let step = self.step(field, target)?;
            // Cover and food are found for the one step.
            if !matches!(step.target, Target::Known(Known::Cover | Known::Food)) {
                target = step.target;
            }
            steps.push(step);
        }
        Ok(steps)
    }

    fn step(&mut self, field: &Field<'_>, inherited: Target) -> Result<Step, Error> {
        let text = field.word()?;
        let words: Vec<&str> = text.split_whitespace().collect();
        let (word, mut words) = words.split_first().map_or(("", &[][..]), |(word, rest)| (*word, rest));
        let (verb, _) = verbs().find(|&(_, name)| name == word).ok_or_else(|| {
            let names: Vec<&str> = verbs().map(|(_, name)| name).collect();
            field.error(format!("unknown step `{word:.40}`")).with_help(suggestion(word, &names))
        })?;
        let syntax = verb.syntax();
        let miswritten = |why: String| field.error(why).with_help(form(syntax));

        let subject = match syntax.subject {
            Some(_) if words.is_empty() => return Err(miswritten(format!("`{word}` needs a name after it"))),
            Some(subject) => self.subject(field, subject, &mut words)?,
            None => 0,
        };
        let is_number =
            |word: &str| word.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
        let number = match words.split_last() {
            Some((&last, rest)) if is_number(last) && !self.lexicon.is_target(&words.join(" ")) => {
                words = rest;
                Some(last)
            }
            _ => None,
        };
        let amount = match (syntax.amount, number) {
            (Some(amount), _) => read_amount(amount, number).map_err(miswritten)?,
            (None, Some(_)) => return Err(miswritten(format!("`{word}` takes no number"))),
            (None, None) => 0,
        };
        let target = match (syntax.aim, words) {
            (aim, []) => self.implied(aim, inherited),
            (Aim::None, _) => {
                return Err(miswritten(format!(
                    "`{word}` takes no target, but has `{:.40}`",
                    words.join(" ")
                )));
            }
            _ => self.lexicon.target(field, &words.join(" "))?,
        };
        match self.mismatch(syntax.aim, target) {
            Some(_) if target == Target::None => Err(miswritten(format!("`{word}` needs a target"))),
            Some(wanted) => {
                Err(miswritten(format!("`{word}` needs {wanted}, and {} is not", self.lexicon.name(target))))
            }
            None => Ok(Step {
                verb,
                target,
                record: StepRecord { verb: verb as u8, subject, target: target.record(), amount },
            }),
        }
    }

    /// Takes the longest name of a sort off the front of some words, and gives its number.
    fn subject(&mut self, field: &Field<'_>, subject: Subject, words: &mut &[&str]) -> Result<u8, Error> {
        let (what, names) = match subject {
            Subject::Call => ("call", self.lexicon.things.call_names()),
            Subject::Feeling => ("stimulus or need", self.own.feelings()),
            Subject::State => (
                "state",
                [USUAL_SELF].into_iter().chain(self.own.states.iter().map(String::as_str)).collect(),
            ),
            Subject::Pattern => ("pattern", self.scripts.names()),
        };
        let named =
            |count: usize| Some((count, names.iter().position(|name| *name == words[..count].join(" "))?));
        let unknown = || {
            field.error(format!("unknown {what} `{:.40}`", words[0])).with_help(suggestion(words[0], &names))
        };
        let (count, mut place) = (1..=words.len()).rev().find_map(named).ok_or_else(unknown)?;
        *words = &words[count..];
        if subject == Subject::Pattern {
            if !self.patterns.contains(&place) && self.patterns.len() < MAX_PATTERNS {
                self.patterns.push(place);
            }
            place = self.patterns.iter().position(|&known| known == place).unwrap_or(0);
        }
        Ok(place as u8)
    }

    /// The target of a step that names none.
    fn implied(&self, aim: Aim, inherited: Target) -> Target {
        match aim {
            Aim::Food if self.mismatch(aim, inherited).is_some() => Target::Known(Known::Food),
            Aim::Cover => Target::Known(Known::Cover),
            Aim::None | Aim::Optional | Aim::Anything | Aim::Creature | Aim::Item | Aim::Food => inherited,
        }
    }

    /// What a step needs, if its target is not that.
    fn mismatch(&self, aim: Aim, target: Target) -> Option<&'static str> {
        let (suits, wanted) = match aim {
            Aim::None | Aim::Optional => return None,
            Aim::Anything => (target != Target::None, "a target"),
            Aim::Creature => (
                matches!(
                    target,
                    Target::Focus
                        | Target::Species(_)
                        | Target::Kin(_)
                        | Target::AttackerOf(_)
                        | Target::Call(_)
                        | Target::Known(Known::Prey | Known::Threat | Known::Attacker)
                ),
                "a creature",
            ),
            Aim::Item => (matches!(target, Target::Item(_)), "an item"),
            Aim::Food => (
                matches!(target, Target::Item(_) | Target::Known(Known::Food))
                    || matches!(target, Target::Terrain(terrain) if self.lexicon.terrains.0[terrain.index()].regrowth > 0.0),
                "an item, or a terrain with `food`",
            ),
            Aim::Cover => (matches!(target, Target::Terrain(_) | Target::Known(Known::Cover)), "a terrain"),
        };
        (!suits).then_some(wanted)
    }
}

fn read_amount(amount: Amount, word: Option<&str>) -> Result<u16, String> {
    let number = |word: &str, least: f64, most: f64, unit: &str| {
        let fits = word.parse::<f64>().ok().filter(|number| (least..=most).contains(number));
        fits.ok_or_else(|| format!("`{word:.24}` is not a {unit} from {least} to {most}"))
    };
    Ok(match (amount, word) {
        (Amount::Seconds(usual) | Amount::Pixels(usual), None) => usual,
        (Amount::Share(usual), None) => Score::percent(usual).to_bits(),
        (Amount::Seconds(_), Some(word)) => {
            (number(word, 0.02, 2000.0, "number of seconds")? * f64::from(TICKS_PER_SECOND)).round() as u16
        }
        (Amount::Pixels(_), Some(word)) => number(word, 1.0, 1024.0, "number of pixels")?.round() as u16,
        (Amount::Share(_), Some(word)) => score(number(word, 0.0, 1.0, "share")?).to_bits(),
    })
}
