//! Reads a sentence such as "herd 8 sheep into the pen".

use tinyfauna_core::world::{Mention, Scene};

use super::clause::{Clause, Feeling, Role, Sort, Verb};
use super::names::{self, Known, Sorts};
use super::place::Patch;
use super::syntax::{SENTENCES, Syntax};
use crate::game::{Problem, Suggestion, same_name};

/// Words that only make a sentence read well.
const FILLERS: &str = "a an the stay throw to into in at by for from leaving second seconds is are it with time \
                       times point points game player player's me how";
const NEGATIONS: &str = "not no";
const MAX_COUNT: u16 = 3600;

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_whitespace()
}

/// The lists are ASCII. Splitting one with [`words`] would deepen a board's stack.
#[inline(never)]
fn is_among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|other| same_name(other, word))
}

/// What a sentence says that its clause does not keep.
#[cfg_attr(not(feature = "authoring"), allow(dead_code, reason = "only a review reads it all"))]
pub(super) struct Wording<'t> {
    /// The text from each of its names on, and the set of sorts that it may be of.
    pub(super) names: [(&'t str, Sorts); 2],
    /// The text after its number, if it has one.
    pub(super) after_number: Option<&'t str>,
    /// The named place, if it has one.
    pub(super) patch: Patch,
}

/// A sentence that is being read.
struct Reader<'r, 't> {
    scene: &'r Scene<'r>,
    text: &'t str,
    rest: &'t str,
    line: Option<u32>,
    clause: &'r mut Clause,
    syntax: &'static Syntax,
    /// How many of its names have been passed.
    named: usize,
    has_key: bool,
    wording: Wording<'t>,
}

/// Fills in a clause whose role is set. A place that it names has no number yet.
#[inline(never)]
pub(super) fn read<'t>(
    scene: &Scene<'_>,
    text: &'t str,
    line: Option<u32>,
    clause: &mut Clause,
) -> Result<Wording<'t>, Problem> {
    let wording = Wording { names: [("", 0); 2], after_number: None, patch: Patch::EMPTY };
    let (text, syntax) = (text.trim(), &SENTENCES[0]);
    let mut reader =
        Reader { scene, text, rest: text, line, clause, syntax, named: 0, has_key: false, wording };
    reader.read_verb()?;
    while !reader.rest.is_empty() {
        if !reader.read_name() {
            reader.read_word()?;
        }
    }
    reader.finish().map(|()| reader.wording)
}

impl<'r, 't> Reader<'r, 't> {
    fn allowed(&self) -> impl Iterator<Item = &'static Syntax> + use<> {
        let role = self.clause.role;
        SENTENCES.iter().filter(move |syntax| syntax.roles >> role as u8 & 1 != 0)
    }

    /// Takes a word that turns a condition round, if it is one.
    fn negates(&mut self, word: &str) -> bool {
        let is_condition = matches!(self.clause.role, Role::Goal | Role::When | Role::If);
        let negates = is_condition && is_among(NEGATIONS, word);
        self.clause.is_negated ^= negates;
        negates
    }

    #[inline(never)]
    fn read_verb(&mut self) -> Result<(), Problem> {
        loop {
            let (word, rest) = first_word(self.rest);
            if let Some(syntax) =
                self.allowed().find(|syntax| !word.is_empty() && same_name(syntax.word(), word))
            {
                (self.syntax, self.rest) = (syntax, rest);
                return Ok(());
            }
            if let Some(syntax) = self.allowed().find(|syntax| syntax.word().is_empty()) {
                self.syntax = syntax;
                if is_number(word) || self.meant().is_some() {
                    return Ok(());
                }
            }
            if rest.is_empty() || !(self.negates(word) || is_among(FILLERS, word)) {
                return Err(self.unknown_verb(word));
            }
            self.rest = rest;
        }
    }

    #[inline(never)]
    fn unknown_verb(&self, word: &str) -> Problem {
        if let Some(sort) = self.sort_of(word) {
            return Problem::new(self.line, format_args!("a sentence cannot start with the {sort} `{word}`"))
                .with_help(match self.clause.role {
                    Role::A | Role::B | Role::X | Role::Then => "start with a verb, as in \"call CALL\"",
                    _ => "start with a verb, as in \"reach PLACE\" or \"have 3 COUNTER\"",
                });
        }
        let (mut suggestion, mut last) = (Suggestion::new(word), "");
        for verb in self.allowed().map(Syntax::word).filter(|verb| !verb.is_empty()) {
            if core::mem::replace(&mut last, verb) != verb {
                suggestion.offer(verb);
            }
        }
        if self.syntax.word().is_empty() {
            names::each(self.scene, self.sorts(), 0, &mut |known| suggestion.compare(known.text));
        }
        suggestion.into_problem(self.line, "verb")
    }

    /// What a word names, if it is any of the scene's names.
    #[inline(never)]
    fn sort_of(&self, word: &str) -> Option<&'static str> {
        let mut found = None;
        names::each(self.scene, Sorts::MAX, self.owner(), &mut |known| {
            found = found.or(known.starts(word).map(|_| known.name.0.word()));
        });
        found
    }

    /// The sorts that its next name may be of.
    fn sorts(&self) -> Sorts {
        self.syntax.takes.get(self.named).copied().unwrap_or(0)
    }

    /// Whose states and needs it can name.
    fn owner(&self) -> u8 {
        self.clause.named(Sort::Species).unwrap_or(0)
    }

    /// The name with which the rest starts. Of several that fit as well, it is the first.
    #[inline(never)]
    fn meant(&self) -> Option<(Known<'r>, Mention<'t>)> {
        let mut best: Option<(Known<'r>, Mention<'t>)> = None;
        names::each(self.scene, self.sorts(), self.owner(), &mut |known| {
            let is_better = |mention: &Mention<'_>| best.is_none_or(|(_, best)| mention.rank() < best.rank());
            best = known.starts(self.rest).filter(is_better).map(|mention| (known, mention)).or(best);
        });
        best
    }

    #[inline(never)]
    fn read_name(&mut self) -> bool {
        let Some((known, mention)) = self.meant() else { return false };
        self.clause.names[self.named] = Some(known.name);
        self.wording.names[self.named] = (self.rest, self.sorts());
        self.wording.patch.include(known.patch);
        // An item leaves no terrain behind, and a need is the last thing that is named.
        let is_last =
            matches!((self.syntax.verb, known.name.0), (Verb::Gather, Sort::Item) | (_, Sort::Feeling));
        self.named += 1 + usize::from(is_last);
        self.rest = mention.rest;
        true
    }

    /// Reads a word that is no name: one that tells which sentence it is, a number, or a filler.
    #[inline(never)]
    fn read_word(&mut self) -> Result<(), Problem> {
        let (word, verb);
        ((word, self.rest), verb) = (first_word(self.rest), self.syntax.word());
        let is_told = |other: &&Syntax| other.word() == verb && same_name(other.key, word);
        if let Some(syntax) = self.allowed().find(is_told).filter(|_| !self.has_key) {
            (self.syntax, self.has_key) = (syntax, true);
        } else if is_number(word) && self.wording.after_number.is_none() && self.syntax.has("SHARE") {
            self.clause.count = percent(word).ok_or_else(|| {
                Problem::new(
                    self.line,
                    format_args!("`{word}` must be a share from 0 to 1, such as 0.75 or 75%"),
                )
            })?;
            self.wording.after_number = Some(self.rest);
        } else if is_number(word) && self.wording.after_number.is_none() && self.syntax.has("N") {
            self.clause.count =
                word.parse().ok().filter(|count| (1..=MAX_COUNT).contains(count)).ok_or_else(|| {
                    Problem::new(
                        self.line,
                        format_args!("`{word}` must be a whole number from 1 to {MAX_COUNT}"),
                    )
                })?;
            self.wording.after_number = Some(self.rest);
        } else if !self.negates(word) && !is_among(FILLERS, word) {
            return Err(self.unknown_word(word));
        }
        Ok(())
    }

    #[inline(never)]
    fn unknown_word(&self, word: &str) -> Problem {
        if self.syntax.verb == Verb::Say {
            return self.misread(format_args!("speech needs a colon before its words"));
        } else if word.ends_with(',') {
            return Problem::new(self.line, format_args!("`{word}` has a comma in it"))
                .with_help("for several sentences, write a list, each in its own quotes");
        } else if self.syntax.verb == Verb::Teach && self.named == 1 {
            return Problem::new(
                self.line,
                format_args!("`{word}` is not in that species' `learning.tricks`"),
            )
            .with_help("check the spelling, or add it to that list");
        } else if is_number(word) {
            return self.misread(format_args!("the number `{word}` means nothing here"));
        } else if let Some(sort) = self.sort_of(word) {
            return self.misread(format_args!("the {sort} `{word}` does not go here"));
        }
        let mut suggestion = Suggestion::new(word);
        names::each(self.scene, self.sorts(), self.owner(), &mut |known| suggestion.offer(known.text));
        let siblings =
            self.allowed().filter(|other| other.word() == self.syntax.word() && !other.key.is_empty());
        siblings.filter(|_| !self.has_key).for_each(|other| suggestion.offer(other.key));
        if suggestion.is_empty() {
            return self.misread(format_args!("`{word}` means nothing here"));
        }
        suggestion.into_problem(self.line, "name")
    }

    #[inline(never)]
    fn misread(&self, message: core::fmt::Arguments<'_>) -> Problem {
        Problem::new(self.line, message).with_help(format_args!("write \"{}\"", self.syntax.usage))
    }

    #[inline(never)]
    fn finish(&mut self) -> Result<(), Problem> {
        let (clause, has_number) = (&mut *self.clause, self.wording.after_number.is_some());
        let is_placed = matches!(clause.names[1], Some((Sort::Place | Sort::Terrain, _)));
        clause.verb = match self.syntax.verb {
            Verb::Be if is_placed && !self.has_key => Verb::Herd,
            verb => verb,
        };
        let has_need =
            clause.feeling().is_some_and(|need| need != Feeling::Trust || clause.species().is_some());
        let is_whole = match clause.verb {
            Verb::Survive | Verb::Stage | Verb::Score => has_number,
            Verb::Be => clause.feeling().is_none() && clause.names[1].is_some() != self.has_key,
            Verb::Above | Verb::Below => has_need && has_number && clause.count <= 100,
            Verb::Raise | Verb::Lower => has_need,
            Verb::Say => false,
            Verb::Teach => !has_number && clause.species().is_some() && clause.named(Sort::Trick).is_some(),
            _ => self.has_key || self.syntax.key.is_empty(),
        };
        if matches!(clause.verb, Verb::Raise | Verb::Lower) && !has_number {
            clause.count = 100;
        }
        if self.named < usize::from(self.syntax.needs) || !is_whole {
            return Err(self.misread(format_args!("`{}` is not complete", self.text)));
        }
        Ok(())
    }
}

/// The first word of some text, and the text from the next on.
#[inline(never)]
pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn is_number(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-' || letter == '.')
}

/// A share such as `0.75` or `75%`, in percent. A chip has no room for the code that reads any fraction.
#[inline(never)]
fn percent(word: &str) -> Option<u16> {
    if let Some(number) = word.strip_suffix('%') {
        return number.parse().ok().filter(|&percent| percent <= 100);
    }
    let (whole, fraction) = word.split_once(['.', ',']).unwrap_or((word, ""));
    let whole: u16 = if whole.is_empty() { 0 } else { whole.parse().ok().filter(|&whole| whole <= 1)? };
    let hundredths = match fraction.trim_end_matches('0') {
        "" => 0,
        digits => digits.parse::<u16>().ok()?.checked_mul(*[10, 1].get(digits.len() - 1)?)?,
    };
    Some(100 * whole + hundredths).filter(|&percent| percent <= 100)
}
