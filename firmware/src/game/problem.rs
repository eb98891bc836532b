use core::fmt::{self, Display};

use crate::draw::text::Text;

/// Why the handheld cannot play a scene. It displays as the message alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    line: Option<u32>,
    message: Text<128>,
    help: Text<160>,
}

impl Problem {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(line: Option<u32>, message: impl Display) -> Self {
        Self { line, message: Text::new(message), help: Text::default() }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn with_help(self, help: impl Display) -> Self {
        Self { help: Text::new(help), ..self }
    }

    /// A name that is not among the known ones. The help is the nearest of them, or else the list.
    #[cold]
    #[inline(never)]
    pub(crate) fn unknown<'a>(
        line: Option<u32>,
        kind: &str,
        name: &str,
        mut known: impl Iterator<Item = &'a str>,
    ) -> Self {
        Self::suggesting(line, kind, name, &mut known)
    }

    #[inline(never)]
    fn suggesting(line: Option<u32>, kind: &str, name: &str, known: &mut dyn Iterator<Item = &str>) -> Self {
        let mut problem = Self::new(line, format_args!("unknown {kind} `{name}`")).with_help("use one of:");
        let mut nearest = (name.chars().count().div_ceil(3).min(3) + 1, None);
        for (index, candidate) in known.enumerate() {
            problem.help.add(format_args!("{} {candidate}", if index == 0 { "" } else { "," }));
            let distance = edit_distance(name, candidate);
            if distance < nearest.0 {
                nearest = (distance, Some(candidate));
            }
        }
        match nearest.1 {
            Some(nearest) => problem.with_help(format_args!("did you mean `{nearest}`?")),
            None => problem,
        }
    }

    /// The line of the scene file at fault, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// How to put it right: a suggestion, or what is allowed.
    pub fn help(&self) -> Option<&str> {
        Some(&*self.help).filter(|help| !help.is_empty())
    }
}

impl Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl core::error::Error for Problem {}

/// Levenshtein's distance between the first 31 characters of two names.
fn edit_distance(a: &str, b: &str) -> usize {
    let mut row: [usize; 32] = core::array::from_fn(|column| column);
    for from in a.chars().take(31) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (column, to) in b.chars().take(31).enumerate() {
            let replace = diagonal + usize::from(!from.eq_ignore_ascii_case(&to));
            diagonal = row[column + 1];
            row[column + 1] = replace.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[b.chars().take(31).count()]
}
