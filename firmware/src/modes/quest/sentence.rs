//! Reads a sentence such as "herd 8 sheep into the pen".

use tinyfauna_core::world::{Mention, Scene};

use super::names::{Known, names};
use super::plan::{Caption, Clause, Patch, Role, Sort, Verb};
use crate::game::{Problem, same_name};

const PLACE: u8 = 1 << Sort::Place as u8 | TERRAIN;
const SPECIES: u8 = 1 << Sort::Species as u8;
const ITEM: u8 = 1 << Sort::Item as u8;
const TERRAIN: u8 = 1 << Sort::Terrain as u8;
const CALL: u8 = 1 << Sort::Call as u8;
const STATE: u8 = 1 << Sort::State as u8;

const GOAL: u8 = 1 << Role::Goal as u8;
const SCORES: u8 = GOAL | 1 << Role::Bonus as u8;
const THEN: u8 = 1 << Role::Then as u8;
const BUTTON: u8 = 1 << Role::A as u8 | 1 << Role::B as u8 | 1 << Role::X as u8;

/// Words that only make a sentence read well.
const FILLERS: &str = "a an the stay throw to into in at by for from leaving second seconds";
const MAX_COUNT: u16 = 3600;

struct Syntax {
    verb: Verb,
    /// How it is written. The first word is the verb, and what is in brackets may be left out.
    usage: &'static str,
    /// The set of roles in which it may stand.
    roles: u8,
    /// The set of sorts that each of its names may be of, and how many of them it must have.
    takes: [u8; 2],
    needs: u8,
}

const fn syntax(verb: Verb, usage: &'static str, roles: u8, takes: [u8; 2], needs: u8) -> Syntax {
    Syntax { verb, usage, roles, takes, needs }
}

static VERBS: [Syntax; 20] = [
    syntax(Verb::Survive, "survive N seconds", GOAL, [0, 0], 0),
    syntax(
        Verb::Gather,
        "gather [N] ITEM or TERRAIN [leaving TERRAIN]",
        SCORES,
        [ITEM | TERRAIN, TERRAIN],
        1,
    ),
    syntax(Verb::Reach, "reach PLACE or SPECIES", GOAL, [PLACE | SPECIES, 0], 1),
    syntax(Verb::Herd, "herd [N] SPECIES into PLACE", GOAL, [SPECIES, PLACE], 2),
    syntax(Verb::Hunt, "hunt [N] SPECIES", SCORES, [SPECIES, 0], 1),
    syntax(Verb::Tame, "tame [N] SPECIES", GOAL, [SPECIES, 0], 1),
    syntax(Verb::Protect, "protect [N] SPECIES", GOAL, [SPECIES, 0], 1),
    syntax(Verb::Unseen, "unseen [by SPECIES] [for N seconds]", GOAL, [SPECIES, 0], 0),
    syntax(Verb::Change, "change PLACE to TERRAIN", THEN, [PLACE, TERRAIN], 2),
    syntax(Verb::Spawn, "spawn [N] SPECIES or ITEM at PLACE", THEN, [SPECIES | ITEM, PLACE], 2),
    syntax(Verb::Make, "make SPECIES [STATE]", THEN, [SPECIES, STATE], 1),
    syntax(Verb::Sprint, "sprint", BUTTON, [0, 0], 0),
    syntax(Verb::Sneak, "sneak", BUTTON, [0, 0], 0),
    syntax(Verb::Attack, "attack", BUTTON, [0, 0], 0),
    syntax(Verb::Attack, "bite", BUTTON, [0, 0], 0),
    syntax(Verb::Bait, "bait", BUTTON, [0, 0], 0),
    syntax(Verb::Stone, "stone", BUTTON, [0, 0], 0),
    syntax(Verb::Call, "call CALL", BUTTON | THEN, [CALL, 0], 1),
    syntax(Verb::Send, "send CALL", BUTTON, [CALL, 0], 1),
    syntax(Verb::Nothing, "nothing", BUTTON, [0, 0], 0),
];

impl Syntax {
    fn word(&self) -> &'static str {
        words(self.usage).next().unwrap_or("")
    }
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_ascii_whitespace()
}

/// A sentence that names nothing and shows no words.
pub(super) const fn bare(verb: Verb, role: Role, stage: u8) -> Clause {
    Clause {
        verb,
        role,
        stage,
        count: 1,
        names: [None; 2],
        patch: Patch::EMPTY,
        words: Caption::NONE,
        progress: 0,
    }
}

/// How a sentence is written, beyond what it means.
#[derive(Default)]
#[cfg_attr(not(feature = "authoring"), allow(dead_code, reason = "only a review reads it"))]
pub(super) struct Wording<'t> {
    /// The text from each of its names on, and the set of sorts that it may be of.
    pub(super) names: [(&'t str, u8); 2],
    /// The text after its number, if it has one.
    pub(super) after_number: Option<&'t str>,
}

/// Fills in a clause whose role is set. A named place gives it its patch.
#[inline(never)]
pub(super) fn read<'t>(
    scene: &Scene<'_>,
    text: &'t str,
    line: Option<u32>,
    clause: &mut Clause,
) -> Result<Wording<'t>, Problem> {
    let is_filler = |word| words(FILLERS).any(|filler| same_name(filler, word));
    let (mut first, mut rest) = first_word(text.trim());
    while is_filler(first) && !rest.is_empty() {
        (first, rest) = first_word(rest);
    }
    let allowed = VERBS.iter().filter(|syntax| syntax.roles >> clause.role as u8 & 1 != 0);
    let Some(syntax) = allowed.clone().find(|syntax| same_name(syntax.word(), first)) else {
        return Err(Problem::unknown(line, "verb", first, allowed.map(Syntax::word)));
    };
    clause.verb = syntax.verb;
    let (mut named, mut takes_number) =
        (0_usize, syntax.usage.as_bytes().windows(2).any(|pair| matches!(pair, b"[N" | b" N")));
    let misread = |problem: Problem| problem.with_help(format_args!("write \"{}\"", syntax.usage));
    let mut wording = Wording::default();
    while !rest.is_empty() {
        let sorts = syntax.takes.get(named).copied().unwrap_or(0);
        let owner = clause.named(Sort::Species);
        if let Some((known, mention)) = meant(scene, sorts, owner, rest) {
            clause.names[named] = Some(known.name);
            clause.patch.include(known.patch);
            wording.names[named] = (rest, sorts);
            // An item leaves no terrain behind.
            named += 1 + usize::from((syntax.verb, known.name.0) == (Verb::Gather, Sort::Item));
            rest = mention.rest;
            continue;
        }
        let word;
        (word, rest) = first_word(rest);
        if takes_number && word.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-') {
            takes_number = false;
            wording.after_number = Some(rest);
            clause.count =
                word.parse().ok().filter(|count| (1..=MAX_COUNT).contains(count)).ok_or_else(|| {
                    Problem::new(line, format_args!("`{word}` must be a whole number from 1 to {MAX_COUNT}"))
                })?;
        } else if !is_filler(word) {
            let mut known = names(scene, sorts, owner).map(|known| known.text).peekable();
            return Err(match known.peek() {
                Some(_) => Problem::unknown(line, "name", word, known),
                None => misread(Problem::new(line, format_args!("`{word}` means nothing here"))),
            });
        }
    }
    if named < usize::from(syntax.needs) || syntax.verb == Verb::Survive && takes_number {
        return Err(misread(Problem::new(line, format_args!("`{}` is not complete", text.trim()))));
    }
    Ok(wording)
}

/// The first word of some text, and the text from the next on.
#[inline(never)]
pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The name with which some text starts. Of several that fit as well, it is the first.
#[inline(never)]
fn meant<'a, 't>(
    scene: &Scene<'a>,
    sorts: u8,
    owner: Option<u8>,
    text: &'t str,
) -> Option<(Known<'a>, Mention<'t>)> {
    let found = names(scene, sorts, owner).filter_map(|known| Some((known, known.starts(text)?)));
    found.min_by_key(|(_, mention)| mention.rank())
}
