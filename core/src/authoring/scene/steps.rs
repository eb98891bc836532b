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
use crate::world::scene::extension::GameStepRecord;
use crate::world::scene::step::{self, Aim, Amount, Known, Subject, Syntax, TargetKind};
use crate::world::skills::SkillId;

/// What `become` takes for giving up a state.
pub(super) const USUAL_SELF: &str = "normal";

/// How a game's step is written.
const GAME_SYNTAX: &str = "[TARGET] [NUMBER]";
/// The largest number that can end one.
const GAME_MOST: f64 = 600.0;

/// A step, with its kind and its target at hand. For a game's step, these are the stand-in's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) skill: SkillId,
    pub(super) syntax: Syntax,
    pub(super) target: TargetKind,
    pub(super) record: step::Step,
    pub(super) game: Option<GameStepRecord>,
}

impl Step {
    /// The target that it names or has from the step before, unless it needs no word for its target.
    pub(super) fn own_target(&self) -> Option<TargetKind> {
        match self.game {
            Some(game) => Some(game.target.get()),
            None => (!matches!(self.syntax.aim, Aim::Focus | Aim::Order)).then_some(self.target),
        }
    }
}

pub(super) struct StepReader<'r> {
    pub(super) lexicon: Lexicon<'r>,
    pub(super) own: &'r OwnNames,
    pub(super) scripts: &'r Scripts,
    /// The places among the scene's patterns of those that the species' steps have named so far.
    pub(super) patterns: Vec<usize>,
}

fn skills() -> impl Iterator<Item = (SkillId, Syntax)> {
    (0..).map_while(SkillId::from_repr).filter_map(|skill| Some((skill, skill.syntax()?)))
}

pub(super) fn built_in(name: &str) -> Option<(SkillId, Syntax)> {
    skills().find(|(skill, _)| skill.name() == name)
}

fn unknown_step(field: &Field<'_>, word: &str, others: &[&str]) -> Error {
    let names: Vec<&str> = skills().map(|(skill, _)| skill.name()).chain(others.iter().copied()).collect();
    field.error(format!("unknown step `{word:.40}`")).with_help(suggestion(word, &names))
}

/// What can be checked of a stand-in without the species that takes it.
pub(super) fn check_stand_in(field: &Field<'_>) -> Result<(), Error> {
    let text = field
        .word()
        .map_err(|error| error.with_help("a stand-in is one built-in step, such as \"wait 2\""))?;
    let word = text.split_whitespace().next().unwrap_or_default();
    built_in(word).map(drop).ok_or_else(|| unknown_step(field, word, &[]))
}

/// How a kind of step is written, such as `follow TARGET [SECONDS]`.
fn form(name: &str, syntax: Syntax) -> String {
    let subject = syntax.subject.map(|subject| match subject {
        Subject::Call => "CALL",
        Subject::Feeling => "NEED",
        Subject::State => "STATE",
        Subject::Pattern => "PATTERN",
    });
    let target = match syntax.aim {
        Aim::None | Aim::Focus | Aim::Order => None,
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
    let words: Vec<&str> = [Some(name), subject, target, amount].into_iter().flatten().collect();
    format!("write it as \"{}\"", words.join(" "))
}

impl StepReader<'_> {
    /// The steps of a list. One that names no target has that of the step before, and the first `target`.
    pub(super) fn read(&mut self, list: &Field<'_>, mut target: TargetKind) -> Result<Vec<Step>, Error> {
        let fields = list.items();
        if !(1..=MAX_STEPS).contains(&fields.len()) {
            return Err(list.error(format!("`do` must have 1 to {MAX_STEPS} steps")));
        }
        let mut steps = Vec::new();
        for (number, field) in (0..).zip(&fields) {
            let step = self.step(field, number, target)?;
            // Cover and food are found for the one step.
            let is_passed_on =
                |own: &TargetKind| !matches!(own, TargetKind::Known(Known::Cover | Known::Food));
            target = step.own_target().filter(is_passed_on).unwrap_or(target);
            steps.push(step);
        }
        Ok(steps)
    }

    fn step(&mut self, field: &Field<'_>, number: u8, inherited: TargetKind) -> Result<Step, Error> {
        let text = field.word()?;
        let words: Vec<&str> = text.split_whitespace().collect();
        let (word, mut words) = words.split_first().map_or(("", &[][..]), |(word, rest)| (*word, rest));
        let games = &self.lexicon.stand_ins.steps;
        let Some((step, (_, stand_in))) = (0..).zip(games).find(|(_, (name, _))| name == word) else {
            let names: Vec<&str> = games.iter().map(|(name, _)| name.as_str()).collect();
            let known = built_in(word).ok_or_else(|| unknown_step(field, word, &names))?;
            return self.built_in_step(field, known, words, inherited);
        };

        let miswritten =
            |why: String| field.error(why).with_help(format!("write it as \"{word} {GAME_SYNTAX}\""));
        let amount = self.take_number(&mut words).map(|word| read_number(word, 0.01, GAME_MOST, "number"));
        let amount = (amount.transpose().map_err(miswritten)?.unwrap_or(0.0) * 100.0).round() as u16;
        let target =
            if words.is_empty() { inherited } else { self.lexicon.target(field, &words.join(" "))? };
        let game = Some(GameStepRecord { number, step, target: target.packed(), amount });
        Ok(Step { game, ..self.step(stand_in, number, target)? })
    }

    /// Takes a number off the end of some words, unless it is part of a target's name.
    fn take_number<'w>(&self, words: &mut &[&'w str]) -> Option<&'w str> {
        let is_number =
            |word: &str| word.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
        let (&last, rest) = words.split_last()?;
        (is_number(last) && !self.lexicon.is_target(&words.join(" "))).then(|| {
            *words = rest;
            last
        })
    }

    /// Reads the words after the step's name.
    fn built_in_step(
        &mut self,
        field: &Field<'_>,
        (skill, syntax): (SkillId, Syntax),
        mut words: &[&str],
        inherited: TargetKind,
    ) -> Result<Step, Error> {
        let word = skill.name();
        let miswritten = |why: String| field.error(why).with_help(form(word, syntax));

        let subject = match syntax.subject {
            Some(_) if words.is_empty() => return Err(miswritten(format!("`{word}` needs a name after it"))),
            Some(subject) => self.subject(field, subject, &mut words)?,
            None => 0,
        };
        let amount = match (syntax.amount, self.take_number(&mut words)) {
            (Some(amount), number) => read_amount(amount, number).map_err(miswritten)?,
            (None, Some(_)) => return Err(miswritten(format!("`{word}` takes no number"))),
            (None, None) => 0,
        };
        let target = match (syntax.aim, words) {
            (aim, []) => self.implied(aim, inherited),
            (Aim::None | Aim::Focus | Aim::Order, _) => {
                return Err(miswritten(format!(
                    "`{word}` takes no target, but has `{:.40}`",
                    words.join(" ")
                )));
            }
            _ => self.lexicon.target(field, &words.join(" "))?,
        };
        match self.mismatch(syntax.aim, target) {
            Some(_) if target == TargetKind::None => Err(miswritten(format!("`{word}` needs a target"))),
            Some(wanted) => {
                Err(miswritten(format!("`{word}` needs {wanted}, and {} is not", self.lexicon.name(target))))
            }
            None => Ok(Step {
                skill,
                syntax,
                target,
                record: step::Step { skill: skill as u8, subject, target: target.packed(), amount },
                game: None,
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
    fn implied(&self, aim: Aim, inherited: TargetKind) -> TargetKind {
        match aim {
            Aim::Food if self.mismatch(aim, inherited).is_some() => TargetKind::Known(Known::Food),
            Aim::Cover => TargetKind::Known(Known::Cover),
            Aim::Focus => TargetKind::Focus,
            Aim::Order => TargetKind::Order,
            Aim::None | Aim::Optional | Aim::Anything | Aim::Creature | Aim::Item | Aim::Food => inherited,
        }
    }

    /// What a step needs, if its target is not that.
    fn mismatch(&self, aim: Aim, target: TargetKind) -> Option<&'static str> {
        let (suits, wanted) = match aim {
            Aim::None | Aim::Optional | Aim::Focus | Aim::Order => return None,
            Aim::Anything => (target != TargetKind::None, "a target"),
            Aim::Creature => (
                matches!(
                    target,
                    TargetKind::Focus
                        | TargetKind::Species(_)
                        | TargetKind::Kin(_)
                        | TargetKind::AttackerOf(_)
                        | TargetKind::Call(_)
                        | TargetKind::Known(Known::Prey | Known::Threat | Known::Attacker)
                ),
                "a creature",
            ),
            Aim::Item => (matches!(target, TargetKind::Item(_)), "an item"),
            Aim::Food => (
                matches!(target, TargetKind::Item(_) | TargetKind::Known(Known::Food))
                    || matches!(target, TargetKind::Terrain(terrain) if self.lexicon.terrains.0[terrain.index()].regrowth > 0.0),
                "an item, or a terrain with `food`",
            ),
            Aim::Cover => {
                (matches!(target, TargetKind::Terrain(_) | TargetKind::Known(Known::Cover)), "a terrain")
            }
        };
        (!suits).then_some(wanted)
    }
}

fn read_number(word: &str, least: f64, most: f64, unit: &str) -> Result<f64, String> {
    let fits = word.parse::<f64>().ok().filter(|number| (least..=most).contains(number));
    fits.ok_or_else(|| format!("`{word:.24}` is not a {unit} from {least} to {most}"))
}

fn read_amount(amount: Amount, word: Option<&str>) -> Result<u16, String> {
    Ok(match (amount, word) {
        (Amount::Seconds(usual) | Amount::Pixels(usual), None) => usual,
        (Amount::Share(usual), None) => Score::percent(usual).to_bits(),
        (Amount::Seconds(_), Some(word)) => (read_number(word, 0.02, 2000.0, "number of seconds")?
            * f64::from(TICKS_PER_SECOND))
        .round() as u16,
        (Amount::Pixels(_), Some(word)) => read_number(word, 1.0, 1024.0, "number of pixels")?.round() as u16,
        (Amount::Share(_), Some(word)) => score(read_number(word, 0.0, 1.0, "share")?).to_bits(),
    })
}
