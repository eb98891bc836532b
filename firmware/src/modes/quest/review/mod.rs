//! Looks for mistakes in a quest that has been read without error.

mod forecast;
mod obstacles;
mod wording;

use std::string::String;

use super::plan::{Clause, Plan, Sort};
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

pub(super) fn review(plan: &Plan, review: &mut Review<'_>) -> Result<(), Problem> {
    let scene = review.scene;
    wording::check_keys(review)?;
    wording::check_lines(plan, review);
    let obstacles = obstacles::find(plan, review);
    let settings = reading::sentences(&scene);
    for ((&clause, setting), obstacle) in plan.clauses.iter().zip(settings).zip(obstacles) {
        let (text, caption) = reading::split_caption(Table::text_of(setting)?);
        let line = Some(setting.line());
        let wording = sentence::read(&scene, text, line, &mut sentence::bare(clause.verb, clause.role, 0))?;
        let sentence = Sentence { clause, text, caption, wording, line };
        wording::check_number(&sentence, review)?;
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
fn place_name<'a>(review: &Review<'a>, clause: &Clause) -> &'a str {
    let name = clause.ground().map_or((Sort::Place, 0), |ground| (Sort::Terrain, ground.index() as u8));
    let is_it = |known: &names::Known<'_>| {
        known.name == name && (name.0 != Sort::Place || known.patch == clause.patch)
    };
    names::names(&review.scene, 1 << name.0 as u8, None).find(is_it).map_or("", |known| known.text)
}
