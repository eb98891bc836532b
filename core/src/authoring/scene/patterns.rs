//! `[patterns.NAME]`: flight paths as scripts.

use std::format;
use std::string::String;
use std::vec::Vec;

use crate::authoring::Error;
use crate::authoring::fields::{Field, Section, suggestion};
use crate::math::{TICKS_PER_SECOND, Ticks};
use crate::motion::{Move, Pattern};
use crate::world::limits::{MAX_MOVES, MAX_PATTERNS};

const FORMS: &str = "steps are \"move SECONDS\", \"turn DEGREES\", \"turn DEGREES in SECONDS\", \"wait SECONDS\", \"aim\" and \"fire\"";

/// The built-in patterns and the scene's own, which replace any of the same name.
pub(super) struct Scripts(Vec<(String, Vec<Move>)>);

pub(super) fn read(scene: &Section<'_>) -> Result<Scripts, Error> {
    let mut scripts: Vec<_> =
        Pattern::BUILT_IN.iter().map(|pattern| (pattern.name().into(), pattern.moves().to_vec())).collect();
    for field in &scene.entries("patterns")?.fields {
        let table = field.table(&["steps"])?;
        let steps =
            table.get("steps").ok_or_else(|| field.error("this pattern has no `steps`").with_help(FORMS))?;
        let moves = steps.items().iter().map(step).collect::<Result<Vec<_>, _>>()?;
        if moves.iter().all(|line| line.ticks == 0) {
            return Err(steps.error("this pattern takes no time").with_help("add a step such as \"move 1\""));
        }
        scripts.retain(|(name, _)| *name != field.name);
        if moves.len() > MAX_MOVES || scripts.len() == MAX_PATTERNS {
            return Err(field.key_error(format!(
                "the limit is {MAX_PATTERNS} patterns, built-in ones included, of {MAX_MOVES} steps"
            )));
        }
        scripts.push((field.name.clone(), moves));
    }
    Ok(Scripts(scripts))
}

fn step(field: &Field<'_>) -> Result<Move, Error> {
    let text = field.word()?;
    let number = |word: &str, least: f64, most: f64, unit: &str| {
        let fits = word.parse::<f64>().ok().filter(|number| (least..=most).contains(number));
        fits.ok_or_else(|| {
            field.error(format!("`{word:.24}` is not a number of {unit} from {least} to {most}"))
        })
    };
    let time = |word| {
        Ok(Ticks::new((number(word, 0.02, 60.0, "seconds")? * f64::from(TICKS_PER_SECOND)).round() as u16))
    };
    let degrees = |word| match number(word, -3600.0, 3600.0, "degrees")? {
        degrees if degrees.fract() == 0.0 => Ok(degrees as i16),
        _ => Err(field.error("a turn must be a whole number of degrees")),
    };
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["move", seconds] => Ok(Move::forward(time(seconds)?)),
        ["turn", turn] => Ok(Move::turn(degrees(turn)?, Ticks::ZERO)),
        ["turn", turn, "in", seconds] => Ok(Move::turn(degrees(turn)?, time(seconds)?)),
        ["wait", seconds] => Ok(Move::wait(time(seconds)?)),
        ["aim"] => Ok(Move::AIM),
        ["fire"] => Ok(Move::FIRE),
        ref words => {
            let (verb, verbs) =
                (words.first().copied().unwrap_or_default(), ["move", "turn", "wait", "aim", "fire"]);
            let help = if verbs.contains(&verb) { FORMS.into() } else { suggestion(verb, &verbs) };
            Err(field.error(format!("cannot read the step `{text:.40}`")).with_help(help))
        }
    }
}

impl Scripts {
    pub(super) fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(name, _)| name.as_str()).collect()
    }

    pub(super) fn moves(&self, place: usize) -> &[Move] {
        &self.0[place].1
    }

    /// The patterns that a species' `use` names. Naming one twice makes it twice as likely.
    pub(super) fn choose(&self, names: Option<&Field<'_>>) -> Result<Vec<&[Move]>, Error> {
        let Some(field) =
            names.filter(|field| field.is_list() || !field.word().is_ok_and(|word| word == "all"))
        else {
            return Ok(self.0.iter().map(|(_, moves)| moves.as_slice()).collect());
        };
        if field.items().len() > MAX_PATTERNS {
            return Err(field.error(format!("a species can use no more than {MAX_PATTERNS} patterns")));
        }
        let known: Vec<&String> = self.0.iter().map(|(name, _)| name).collect();
        field.items().iter().map(|item| Ok(self.0[item.one_of("pattern", &known)?].1.as_slice())).collect()
    }
}
