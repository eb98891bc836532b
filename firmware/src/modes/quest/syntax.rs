//! The sentences that a quest can have.

use super::clause::{Role, Sort, Verb};
use super::names::{Sorts, only};

const PLACE: Sorts = only(Sort::Place) | TERRAIN;
const SPECIES: Sorts = only(Sort::Species);
const ITEM: Sorts = only(Sort::Item);
const TERRAIN: Sorts = only(Sort::Terrain);
const CALL: Sorts = only(Sort::Call);
const STATE: Sorts = only(Sort::State);
const COUNTER: Sorts = only(Sort::Counter);
const NEED: Sorts = only(Sort::Feeling);
const SOUND: Sorts = only(Sort::Sound);
const TRICK: Sorts = only(Sort::Trick);

const RULE: u8 = 1 << Role::When as u8 | 1 << Role::If as u8;
const GOAL: u8 = 1 << Role::Goal as u8 | RULE;
const SCORES: u8 = GOAL | 1 << Role::Bonus as u8;
const THEN: u8 = 1 << Role::Then as u8;
const BUTTON: u8 = 1 << Role::A as u8 | 1 << Role::B as u8 | 1 << Role::X as u8;

pub(super) struct Syntax {
    pub(super) verb: Verb,
    /// How it is written. What is in brackets may be left out. It starts with its verb, or else with whom it is about.
    pub(super) usage: &'static str,
    /// The word that tells it from the others that start as it does, if it needs one.
    pub(super) key: &'static str,
    /// The set of roles in which it may stand.
    pub(super) roles: u8,
    /// The set of sorts that each of its names may be of, and how many of them it must have.
    pub(super) takes: [Sorts; 2],
    pub(super) needs: u8,
}

impl Syntax {
    const fn with_key(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    /// Its first word, which is empty if it starts with whom it is about.
    #[inline(never)]
    pub(super) fn word(&self) -> &'static str {
        self.usage.split(' ').next().filter(|word| !word.starts_with('[')).unwrap_or("")
    }

    /// Whether its usage has a stand-in such as `N`.
    #[inline(never)]
    pub(super) fn has(&self, stand_in: &str) -> bool {
        self.usage.split([' ', '[', ']']).any(|word| word == stand_in)
    }
}

const fn syntax(verb: Verb, usage: &'static str, roles: u8, takes: [Sorts; 2], needs: u8) -> Syntax {
    Syntax { verb, usage, key: "", roles, takes, needs }
}

/// Those that start with whom they are about all take the same names, as it is not known which is meant until later.
const fn state(verb: Verb, usage: &'static str, needs: u8) -> Syntax {
    syntax(verb, usage, GOAL, [SPECIES | NEED, STATE | NEED | PLACE], needs)
}

const fn order(verb: Verb, usage: &'static str, key: &'static str, target: Sorts) -> Syntax {
    syntax(verb, usage, THEN, [SPECIES, target], 1 + (target != 0) as u8).with_key(key)
}

#[rustfmt::skip]
pub(super) static SENTENCES: &[Syntax] = &[
    syntax(Verb::Survive, "survive N seconds", GOAL, [0, 0], 0),
    syntax(Verb::Gather, "gather [N] ITEM or TERRAIN [leaving TERRAIN]", SCORES, [ITEM | TERRAIN, TERRAIN], 1),
    syntax(Verb::Reach, "reach PLACE or SPECIES", GOAL, [PLACE | SPECIES, 0], 1),
    syntax(Verb::Herd, "herd [N] SPECIES into PLACE", GOAL, [SPECIES, PLACE], 2),
    syntax(Verb::Hunt, "hunt [N] SPECIES", SCORES, [SPECIES, 0], 1),
    syntax(Verb::Tame, "tame [N] SPECIES", GOAL, [SPECIES, 0], 1),
    syntax(Verb::Teach, "teach SPECIES to TRICK", GOAL, [SPECIES, TRICK], 2),
    syntax(Verb::Protect, "protect [N] SPECIES", GOAL, [SPECIES, 0], 1),
    syntax(Verb::Unseen, "unseen [by SPECIES] [for N seconds]", GOAL, [SPECIES, 0], 0),
    syntax(Verb::Visit, "visit PLACE", GOAL, [PLACE, 0], 1),
    syntax(Verb::Use, "use PLACE or SPECIES [N times]", GOAL, [PLACE | SPECIES, 0], 1),
    syntax(Verb::Use, "talk to SPECIES [N times]", GOAL, [SPECIES, 0], 1),
    syntax(Verb::Eat, "eat [N] ITEM", GOAL, [ITEM, 0], 1),
    syntax(Verb::Hear, "hear CALL [N times]", GOAL, [CALL, 0], 1),
    syntax(Verb::Have, "have [N] ITEM or COUNTER or SPECIES", GOAL, [ITEM | COUNTER | SPECIES, 0], 1),
    syntax(Verb::Have, "carry [N] ITEM", GOAL, [ITEM, 0], 1),
    syntax(Verb::Day, "day", GOAL, [0, 0], 0),
    syntax(Verb::Night, "night", GOAL, [0, 0], 0),
    syntax(Verb::Stage, "stage N", RULE, [0, 0], 0),
    syntax(Verb::Won, "won", RULE, [0, 0], 0),
    syntax(Verb::Lost, "lost", RULE, [0, 0], 0),
    state(Verb::Be, "[N] SPECIES is STATE, or is in PLACE", 2),
    state(Verb::Be, "[N] SPECIES is normal", 1).with_key("normal"),
    state(Verb::Above, "[SPECIES] NEED is above SHARE", 1).with_key("above"),
    state(Verb::Below, "[SPECIES] NEED is below SHARE", 1).with_key("below"),
    syntax(Verb::Teach, "[the] SPECIES knows TRICK", GOAL, [SPECIES, TRICK], 2).with_key("knows"),
    syntax(Verb::Teach, "[the] SPECIES know TRICK", GOAL, [SPECIES, TRICK], 2).with_key("know"),
    syntax(Verb::Change, "change PLACE to TERRAIN", THEN, [PLACE, TERRAIN], 2),
    syntax(Verb::Spawn, "spawn [N] SPECIES or ITEM at PLACE", THEN, [SPECIES | ITEM, PLACE], 2),
    syntax(Verb::Make, "make SPECIES [STATE]", THEN, [SPECIES, STATE], 1),
    syntax(Verb::Make, "make SPECIES normal", THEN, [SPECIES, 0], 1).with_key("normal"),
    syntax(Verb::Give, "give [N] ITEM", THEN, [ITEM, 0], 1),
    syntax(Verb::Take, "take [N] ITEM or COUNTER", THEN, [ITEM | COUNTER, 0], 1),
    syntax(Verb::Count, "count [N] COUNTER", THEN, [COUNTER, 0], 1),
    syntax(Verb::Raise, "raise [SPECIES] NEED [by SHARE]", THEN, [SPECIES | NEED, NEED], 1),
    syntax(Verb::Lower, "lower [SPECIES] NEED [by SHARE]", THEN, [SPECIES | NEED, NEED], 1),
    order(Verb::Follow, "order SPECIES to follow", "follow", 0),
    order(Verb::Defend, "order SPECIES to defend", "defend", 0),
    order(Verb::Stay, "order SPECIES to stay", "stay", 0),
    order(Verb::Go, "order SPECIES to go to PLACE", "go", PLACE),
    order(Verb::Chase, "order SPECIES to attack SPECIES", "attack", SPECIES),
    order(Verb::Flee, "order SPECIES to flee", "flee", 0),
    order(Verb::Release, "order SPECIES to roam", "roam", 0),
    syntax(Verb::Play, "play SOUND", THEN, [SOUND, 0], 1),
    syntax(Verb::Score, "score N points", THEN, [0, 0], 0),
    syntax(Verb::Say, "say [SPEAKER]: WORDS", THEN, [0, 0], 0),
    syntax(Verb::Save, "save", THEN, [0, 0], 0),
    syntax(Verb::Win, "win", THEN, [0, 0], 0),
    syntax(Verb::Lose, "lose", THEN, [0, 0], 0),
    syntax(Verb::Sprint, "sprint", BUTTON, [0, 0], 0),
    syntax(Verb::Sneak, "sneak", BUTTON, [0, 0], 0),
    syntax(Verb::Attack, "attack", BUTTON, [0, 0], 0),
    syntax(Verb::Attack, "bite", BUTTON, [0, 0], 0),
    syntax(Verb::Bait, "bait", BUTTON, [0, 0], 0),
    syntax(Verb::Stone, "stone", BUTTON, [0, 0], 0),
    syntax(Verb::Call, "call CALL", BUTTON | THEN, [CALL, 0], 1),
    syntax(Verb::Send, "send CALL", BUTTON, [CALL, 0], 1),
    syntax(Verb::Use, "use", BUTTON, [0, 0], 0),
    syntax(Verb::Use, "talk", BUTTON, [0, 0], 0),
    syntax(Verb::Eat, "eat [ITEM]", BUTTON, [ITEM, 0], 0),
    syntax(Verb::Nothing, "nothing", BUTTON, [0, 0], 0),
];
