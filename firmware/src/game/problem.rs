use core::fmt::{self, Display};

use crate::draw::text::Text;

/// Why the handheld cannot play a scene. It displays as the message alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    line: Option<u32>,
    message: Text<128>,
    help: Text<160>,
    is_local: bool,
}

impl Problem {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(line: Option<u32>, message: impl Display) -> Self {
        Self { line, message: Text::new(message), help: Text::default(), is_local: false }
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
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut suggestion = Suggestion::new(name);
        known.for_each(|candidate| suggestion.offer(candidate));
        suggestion.into_problem(line, kind)
    }

    /// Marks it as a mistake within one value.
    pub(crate) fn locally(self) -> Self {
        Self { is_local: true, ..self }
    }

    /// Whether it is a mistake within one value, which stays one whatever else is wrong with the scene. Others may
    /// only follow from another problem.
    pub fn is_local(&self) -> bool {
        self.is_local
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

/// Is told of each problem in a setting, and gives it back to stop the reading.
pub(crate) type Objection<'o> = &'o mut dyn FnMut(Problem) -> Result<(), Problem>;

/// The help for a name that is not known: the nearest of those that are, or else a list of them.
pub(crate) struct Suggestion<'a> {
    name: &'a str,
    list: Text<160>,
    /// The edits that a name must be within, and the nearest so far.
    nearest: (usize, Option<&'a str>),
}

impl<'a> Suggestion<'a> {
    #[inline(never)]
    pub(crate) fn new(name: &'a str) -> Self {
        Self { name, list: Text::default(), nearest: (name.chars().count().div_ceil(3).min(3) + 1, None) }
    }

    /// Takes in a name that is known.
    #[inline(never)]
    pub(crate) fn offer(&mut self, known: &'a str) {
        self.list.add(format_args!("{} {known}", if self.is_empty() { "use one of:" } else { "," }));
        self.compare(known);
    }

    /// Takes in one that is not worth listing.
    pub(crate) fn compare(&mut self, known: &'a str) {
        let distance = edit_distance(self.name, known);
        if distance < self.nearest.0 {
            self.nearest = (distance, Some(known));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    #[inline(never)]
    pub(crate) fn into_problem(self, line: Option<u32>, kind: &str) -> Problem {
        let mut problem = Problem::new(line, format_args!("unknown {kind} `{}`", self.name));
        match self.nearest.1 {
            Some(nearest) => problem.help.add(format_args!("did you mean `{nearest}`?")),
            None => problem.help = self.list,
        }
        problem
    }
}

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
