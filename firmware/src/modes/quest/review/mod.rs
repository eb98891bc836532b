//! Looks for mistakes in a quest that has been read without error.

mod animals;
mod causes;
mod forecast;
mod losses;
mod obstacles;
mod places;
mod rules;
mod supplies;
mod wording;

use std::string::String;
use std::vec::Vec;

use super::clause::{Clause, Name, Sort, Verb};
use super::plan::Plan;
use super::sentence::{self, Wording};
use super::{names, reading};
use crate::game::{Problem, Review, Table};

/// A clause, with how and where it is written.
struct Sentence<'a> {
    clause: Clause,
    text: &'a str,
    caption: Option<&'a str>,
    wording: Wording<'a>,
    line: Option<u32>,
}

/// Why a goal can never be met or a deed done, and what to do about it.
struct Obstacle {
    why: String,
    help: &'static str,
}

/// All that keeps a quest from being read. What is wrong with it as a whole is looked for only once each setting is right.
pub(super) fn problems(table: &Table<'_>) -> Vec<Problem> {
    let (mut plan, mut found) = (Plan::EMPTY, Vec::from_iter(table.require_player().err()));
    for step in [Plan::read, Plan::finish] {
        let result = step(&mut plan, table, &mut |problem| {
            found.push(problem);
            Ok(())
        });
        found.extend(result.err());
        if !found.is_empty() {
            break;
        }
    }
    // Each value past a limit, or of a list that should not be one, would say the same.
    found.dedup_by(|later, first| {
        !later.is_local() && std::format!("{later}") == std::format!("{first}") && later.help().is_none()
    });
    found
}

pub(super) fn review(plan: &Plan, review: &mut Review<'_>) -> Result<(), Problem> {
    let scene = review.scene;
    wording::check_keys(review)?;
    wording::check_lines(plan, review);
    rules::check_shadows(plan, review);
    let obstacles = obstacles::find(plan, review);
    let settings = reading::sentences(&scene);
    for (index, ((&clause, setting), obstacle)) in
        plan.clauses.iter().zip(settings).zip(obstacles).enumerate()
    {
        if clause.verb == Verb::Say {
            continue;
        }
        let (text, caption) = reading::split_caption(Table::text_of(setting)?);
        let line = Some(setting.line());
        let wording = sentence::read(&scene, text, line, &mut Clause::bare(clause.role, 0))?;
        let sentence = Sentence { clause, text, caption, wording, line };
        wording::check_menu(&sentence, &plan.clauses[..index])?;
        wording::check_number(&sentence, review)?;
        wording::check_sense(&sentence, review)?;
        wording::check_caption(&sentence, review);
        for doubt in wording::double_meanings(plan, &sentence, review) {
            // A sentence that works as it is read may well be what was meant.
            if obstacle.is_some() {
                return Err(doubt);
            }
            review.warnings.push(doubt);
        }
        if let Some(Obstacle { why, help }) = obstacle {
            review.warn(line, format_args!("`{text}` {why}"), help);
        }
    }
    Ok(())
}

/// What the scene calls the place of a clause.
fn place_name<'a>(plan: &Plan, review: &Review<'a>, clause: &Clause) -> &'a str {
    let patch = plan.place(clause).patch;
    match clause.ground() {
        Some(ground) => name_of(review, (Sort::Terrain, ground.index() as u8)),
        None => {
            names::places(&review.scene).find(|place| place.patch == patch).map_or("", |place| place.name)
        }
    }
}

/// What it calls anything else that no species owns.
fn name_of<'a>(review: &Review<'a>, name: Name) -> &'a str {
    names::text_of(&review.scene, name, 0).unwrap_or("")
}
