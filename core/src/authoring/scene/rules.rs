//! A reaction's `when`, `rank` and `tags`: when it is possible, and what is added to its score.

use std::format;
use std::string::String;
use std::vec::Vec;

use strum::{VariantArray, VariantNames};

use super::values::score;
use crate::authoring::Error;
use crate::authoring::fields::{Field, suggestion};
use crate::world::limits::MAX_CLAUSES;
use crate::world::scene::rule::{Clause, Commitment, Fact, Rank, Tags};

/// A species with a need or a trait of one of these names reads it as that factor.
pub(in crate::authoring) const KEYS: [&str; 3] = ["when", "rank", "tags"];

/// The condition that always holds.
const ALWAYS: &str = "always";

/// A condition such as `hungry and not engaged or chewing`, as its alternatives.
pub(super) fn condition(field: &Field<'_>) -> Result<Vec<Clause>, Error> {
    let example = "write it as \"hungry and not threatened or cornered\"";
    let text = field.word().map_err(|error| error.with_help(example))?;
    let words: Vec<&str> = text.split_whitespace().collect();
    if words == [ALWAYS] {
        return Ok(std::vec![Clause::ALWAYS]);
    }
    if text.contains(['(', ')']) {
        return Err(field
            .error("a condition has no brackets")
            .with_help("write `(a or b) and c` as `a and c or b and c`"));
    }
    if text.contains(['<', '>', '=']) {
        let help = "give the reaction that factor, as a veto if need be, or use a state's `when`";
        return Err(field.error("a reaction's `when` reads facts, and not factors").with_help(help));
    }
    let mut clauses = Vec::new();
    for alternative in words.split(|&word| word == "or") {
        let mut clause = Clause::ALWAYS;
        for term in alternative.split(|&word| word == "and") {
            match *term {
                [name] if name != "not" => clause.all |= fact(field, name)?.bit(),
                ["not", name] => clause.none |= fact(field, name)?.bit(),
                _ => {
                    let message = "this is not a list of facts with `and` or `or` between them";
                    return Err(field.error(message).with_help(example));
                }
            }
        }
        if let Some(both) = Fact::NAMES.get((clause.all & clause.none).trailing_zeros() as usize) {
            return Err(field.error(format!("`{both}` and `not {both}` never hold together")));
        }
        clauses.push(clause);
    }
    within_limit(field, clauses, "alternatives")
}

fn fact(field: &Field<'_>, name: &str) -> Result<Fact, Error> {
    let place = Fact::NAMES.iter().position(|&known| known == name);
    let unknown =
        || field.error(format!("unknown fact `{name:.40}`")).with_help(suggestion(name, Fact::NAMES));
    place.map(|place| <Fact as VariantArray>::VARIANTS[place]).ok_or_else(unknown)
}

/// A number to add, or a list of cases of which the first that holds counts.
pub(super) fn rank(field: &Field<'_>) -> Result<Vec<Rank>, Error> {
    if !field.is_list() && !field.is_table() {
        return Ok(std::vec![Rank { add: score(field.share()?).to_bits(), ..Rank::USUAL }]);
    }
    let mut cases = Vec::new();
    for item in field.items() {
        if cases.last().is_some_and(|last: &Rank| last.when == Clause::ALWAYS) {
            return Err(item
                .error("this case is never reached, as the one before it always holds")
                .with_help("put that one last"));
        }
        let case = item.table(&["when", "add", "least", "commitment"])?;
        let share = |key| Ok::<u16, Error>(score(case.read(key, Field::share)?.unwrap_or(0.0)).to_bits());
        let commitment = case.read("commitment", |word| word.one_of("commitment", Commitment::VARIANTS))?;
        let (add, least) = (share("add")?, share("least")?);
        let commitment = commitment.map_or(Rank::USUAL.commitment, |place| place as u32);
        let alternatives = case.read("when", condition)?.unwrap_or(std::vec![Clause::ALWAYS]);
        cases.extend(alternatives.into_iter().map(|when| Rank { when, least, add, commitment }));
    }
    within_limit(field, cases, "cases")
}

pub(super) fn tags(field: &Field<'_>) -> Result<Tags, Error> {
    let (names, tags): (Vec<String>, Vec<Tags>) =
        Tags::all().iter_names().map(|(name, tag)| (name.to_lowercase(), tag)).unzip();
    field.items().iter().map(|item| Ok(tags[item.one_of("tag", &names)?])).collect()
}

fn within_limit<T>(field: &Field<'_>, list: Vec<T>, what: &str) -> Result<Vec<T>, Error> {
    match list.len() {
        1..=MAX_CLAUSES => Ok(list),
        _ => Err(field.error(format!("`{}` must have 1 to {MAX_CLAUSES} {what}", field.name))),
    }
}
