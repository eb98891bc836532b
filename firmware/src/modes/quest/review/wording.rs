//! Keys and sentences that say something other than what a quest does with them.

use std::collections::BTreeSet;
use std::format;
use std::vec::Vec;

use tinyfauna_core::world::{Mention, TerrainId};

use super::Sentence;
use crate::game::{Problem, Review, Table, same_name};
use crate::modes::quest::SECOND;
use crate::modes::quest::buttons::ARROWS;
use crate::modes::quest::clause::{Clause, Role, Sort, Verb};
use crate::modes::quest::names::{self, Known};
use crate::modes::quest::plan::{MAX_STAGES, Plan};
use crate::modes::quest::screen::NOTICE_TICKS;
use crate::modes::quest::sentence::words;

/// The keys of the game or a stage that take one value.
const SINGLE: [&str; 2] = ["time", "light"];

pub(super) fn check_keys(review: &mut Review<'_>) -> Result<(), Problem> {
    let settings: Vec<_> = review.scene.settings().collect();
    let (mut stage, mut seen) = (0, BTreeSet::new());
    for (index, setting) in settings.iter().enumerate() {
        let (key, line) = (setting.key(), Some(setting.line()));
        stage += usize::from(key == "stage");
        let (owner, own_key) = key.strip_prefix("stage.").map_or((0, key), |key| (stage, key));
        if SINGLE.contains(&own_key) && !seen.insert((owner, own_key)) {
            return Err(Problem::new(line, format_args!("`{own_key}` takes one value")));
        }
        let is_filled =
            settings.get(index + 1).is_some_and(|next| next.key().starts_with(&format!("{key}.")));
        if matches!(key, "score" | "places") && !is_filled {
            let help = format_args!("it is a table, whose keys are written `{key}.NAME = ...`");
            review.warn(line, format_args!("`{key}` has nothing in it"), help);
        }
    }
    let mut counters = BTreeSet::new();
    for setting in settings.iter().filter(|setting| setting.key() == "counters") {
        let name = Table::text_of(*setting)?.trim();
        if !counters.insert(name.to_lowercase()) {
            return Err(Problem::new(Some(setting.line()), format_args!("`{name}` is given twice")));
        }
    }
    let mut seen = BTreeSet::new();
    match names::places(&review.scene).find(|place| !seen.insert(place.name)) {
        Some(place) => Err(Problem::new(Some(place.line), format_args!("`{}` is given twice", place.name))),
        None => Ok(()),
    }
}

/// Refuses a sentence that cannot be one more choice of its button.
pub(super) fn check_menu(sentence: &Sentence<'_>, earlier: &[Clause]) -> Result<(), Problem> {
    let Sentence { clause, text, line, .. } = sentence;
    let is_button = matches!(clause.role, Role::A | Role::B | Role::X);
    let others =
        || earlier.iter().filter(|other| is_button && (other.role, other.rule) == (clause.role, clause.rule));
    if others().count() == ARROWS.len() {
        let message = format_args!("`{text}`: a button has room for {} choices", ARROWS.len());
        Err(Problem::new(*line, message).with_help("move this one to another button"))
    } else if others().any(|other| !(other.is_one_press() && clause.is_one_press())) {
        let help = "only `call`, `send`, `throw` and `eat` can be in a button's list";
        Err(Problem::new(*line, format_args!("`{text}`: these cannot share a button")).with_help(help))
    } else {
        Ok(())
    }
}

/// Warns of a stage that is sure to end before it has said all its lines.
pub(super) fn check_lines(plan: &Plan, review: &mut Review<'_>) {
    let mut stage = 0;
    let mut said = [0; MAX_STAGES + 1];
    for setting in review.scene.settings() {
        stage += u8::from(setting.key() == "stage");
        let (owner, shown_in) = match setting.key() {
            "say" => (0, plan.last.min(1)),
            "stage.say" => (stage, stage),
            _ => continue,
        };
        let tasks = || plan.clauses.iter().filter(|goal| goal.is_task() && goal.rule == shown_in);
        let is_timed = tasks().all(|goal| goal.verb == Verb::Survive);
        let length = tasks().map(|goal| goal.count).max().filter(|_| is_timed);
        let time = Some(plan.stages[usize::from(shown_in)].time).filter(|&time| time > 0);
        let start = said[usize::from(owner)] * NOTICE_TICKS / SECOND;
        if length.or(time).is_some_and(|seconds| u32::from(seconds) <= start) {
            let message = format_args!("this line is never shown: the stage is over within {start} seconds");
            review.warn(Some(setting.line()), message, "say less, or make the stage longer");
        }
        said[usize::from(owner)] += 1;
    }
}

pub(super) fn check_number(sentence: &Sentence<'_>, review: &mut Review<'_>) -> Result<(), Problem> {
    let Sentence { clause, text, wording, line, .. } = sentence;
    let Some(after) = wording.after_number else { return Ok(()) };
    let is_before_name = wording.names[0].0 == after && !after.is_empty();
    let is_time = Mention::of("second", after).is_some() && !is_before_name;
    if is_time && !matches!(clause.verb, Verb::Survive | Verb::Unseen) {
        return Err(Problem::new(*line, format_args!("`{text}`: its number is how many, and not a time"))
            .with_help("give the stage a `time`, or add a goal such as \"survive 30 seconds\""));
    }
    if clause.verb == Verb::Use && is_before_name {
        return Err(Problem::new(*line, format_args!("`{text}`: its number is presses, and not things"))
            .with_help("write \"use PLACE 2 times\", or give each thing a name of its own"));
    }
    if clause.verb == Verb::Unseen && is_before_name {
        let message = format_args!("`{text}`: its number is seconds, and not animals");
        review.warn(*line, message, "write \"stay unseen by SPECIES for N seconds\"");
    } else if clause.role == Role::Bonus {
        review.warn(*line, format_args!("`{text}`: a bonus has no limit"), "leave the number out");
    }
    Ok(())
}

pub(super) fn check_caption(sentence: &Sentence<'_>, review: &mut Review<'_>) {
    let Sentence { clause, caption, .. } = sentence;
    let is_hidden = matches!(clause.role, Role::Bonus | Role::Then | Role::When | Role::If);
    if caption.is_some() && is_hidden && !matches!(clause.verb, Verb::Win | Verb::Lose) {
        let message = format_args!("`{}`: the words after the colon are never shown", sentence.text);
        review.warn(
            sentence.line,
            message,
            "only goals, buttons, `win` and `lose` are shown; a deed can `say` things",
        );
    }
}

/// A problem for each name in a sentence that could as well mean something else.
pub(super) fn double_meanings(plan: &Plan, sentence: &Sentence<'_>, review: &Review<'_>) -> Vec<Problem> {
    let clause = &sentence.clause;
    let mut problems = Vec::new();
    for (text, sorts) in sentence.wording.names {
        let mut meanings = Vec::new();
        names::each(&review.scene, sorts, clause.named(Sort::Species).unwrap_or(0), &mut |known| {
            meanings.extend(known.starts(text).map(|mention| (known, mention)));
        });
        meanings.sort_by_key(|(_, mention)| mention.rank());
        let Some(((taken, mention), others)) = meanings.split_first() else { continue };
        let rival = others.iter().find(|(other, its_mention)| {
            its_mention.rest == mention.rest
                && other.name.0 != taken.name.0
                && differs(plan, review, clause.verb, taken, other)
        });
        if let Some((rival, _)) = rival {
            let written = text[..text.len() - mention.rest.len()].trim_end();
            let [first, second] =
                [taken, rival].map(|known| format!("`{} {}`", known.name.0.word(), known.text));
            let message = format_args!("`{written}` means two things: {first} and {second}");
            let help = format_args!("write {first}, which is how it is read, or {second}; or rename one");
            problems.push(Problem::new(sentence.line, message).with_help(help));
        }
    }
    problems
}

/// Whether a second meaning would make another game. A terrain that there never is would make none, and so would
/// one that has just the tiles of a place, unless it is to be reached and cannot be entered.
fn differs(plan: &Plan, review: &Review<'_>, verb: Verb, taken: &Known<'_>, other: &Known<'_>) -> bool {
    let (Sort::Terrain, number) = other.name else { return true };
    let terrain = TerrainId::new(number);
    if plan
        .clauses
        .iter()
        .any(|clause| clause.leaves() == Some(terrain) && plan.place(clause).patch != taken.patch)
    {
        return true;
    }
    let tiles: Vec<_> = review.scene.tiles().filter(|tile| tile.1 == terrain).map(|tile| tile.0).collect();
    let is_open = review.scene.species().next().is_some_and(|player| player.can_enter(terrain));
    let is_the_place = taken.patch.tiles().eq(tiles.iter().copied())
        && (is_open || !matches!(verb, Verb::Reach | Verb::Visit));
    !tiles.is_empty() && !is_the_place
}

/// Refuses a sentence that could be read in two ways, and warns of a plural that is read as one.
pub(super) fn check_sense(sentence: &Sentence<'_>, review: &mut Review<'_>) -> Result<(), Problem> {
    let Sentence { clause, text, wording, line, .. } = sentence;
    let refuse =
        |why: &str, help: &str| Err(Problem::new(*line, format_args!("`{text}` {why}")).with_help(help));
    let has = |text: &str, word: &str| words(text).any(|one| same_name(one, word));
    if matches!(clause.verb, Verb::Raise | Verb::Lower) && has(text, "to") {
        return refuse(
            "can move it only by a share, and not to one",
            "write `by`, or no share to go all the way",
        );
    }
    let species = clause.named(Sort::Species).and_then(|species| names::species(&review.scene, species));
    let Some(species) = species.filter(|species| species.limit() > 1) else { return Ok(()) };
    let from_name = wording.names[0].0;
    if clause.is_negated
        && matches!(clause.verb, Verb::Be | Verb::Herd | Verb::Above | Verb::Below)
        && has(from_name, "not")
    {
        let why = "could mean that some are not, or that none is";
        return refuse(why, "start with `no`, or with `not` and a number for fewer than that");
    }
    let is_plural = Mention::of(species.name(), from_name).is_some_and(|mention| mention.is_plural);
    let counts = matches!(clause.verb, Verb::Be | Verb::Herd | Verb::Tame) && !clause.is_negated;
    if is_plural && counts && wording.after_number.is_none() {
        review.warn(*line, format_args!("`{text}` is met by any one of them"), "say how many");
    }
    Ok(())
}
