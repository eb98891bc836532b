//! What a scene asks of a quest: its stages and rules, and the sentences that give their conditions, deeds and buttons.

use tinyfauna_core::world::{ItemId, MAX_TERRAINS, TerrainId};

use super::buttons::{ARROWS, BUTTONS};
use super::clause::{Caption, Clause, Role, Sort, Verb};
use super::place::{Patch, Place};
pub(super) use crate::game::looks::MAX_ITEM_KINDS;

pub(super) const MAX_STAGES: usize = 12;
/// The whole game is rule 0, and each stage has its own number. The scene's `[[game.rule]]`s come after them.
pub(super) const FIRST_OWN_RULE: u8 = MAX_STAGES as u8 + 1;
pub(super) const MAX_OWN_RULES: usize = 50;
pub(super) const MAX_CLAUSES: usize = 160;
/// Those that sentences name. A scene may have more.
pub(super) const MAX_PLACES: usize = 40;
pub(super) const MAX_COUNTERS: usize = 16;

pub(super) const MAX_METERS: usize = 6;
/// Bytes for all the captions, with their ends.
pub(super) const MAX_WORDS: usize = 700;

/// A set of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct RuleSet(pub(super) u64);

impl RuleSet {
    #[inline(never)]
    pub(super) const fn has(self, rule: u8) -> bool {
        self.0 >> rule & 1 != 0
    }

    #[inline(never)]
    pub(super) const fn set(&mut self, rule: u8, is_in: bool) {
        self.0 = self.0 & !(1 << rule) | (is_in as u64) << rule;
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    /// The first of the lines that are shown in turn as it begins, and how many there are.
    pub(super) say: Caption,
    pub(super) lines: u16,
    /// The most seconds that it may take, or 0.
    pub(super) time: u16,
    /// In percent. With none, the light stays as it is.
    pub(super) light: Option<u8>,
}

/// What things are worth.
#[derive(Clone, Copy, Debug)]
pub(super) enum Prize {
    Stage,
    Each,
    Second,
    Life,
    Kept,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// The whole game, and then each of its stages.
    pub(super) stages: [Stage; MAX_STAGES + 1],
    /// The number of the last stage. It is 0 for a game that is not in stages.
    pub(super) last: u8,
    /// How many rules of its own the scene has, and those that fire only once.
    pub(super) own_rules: u8,
    pub(super) once: RuleSet,
    /// In the order of the scene.
    pub(super) clauses: heapless::Vec<Clause, MAX_CLAUSES, u8>,
    /// The named places that sentences use.
    pub(super) places: heapless::Vec<Patch, MAX_PLACES, u8>,
    /// For each terrain that a sentence uses as a place, the bounds of wherever it is or can be put.
    pub(super) bounds: [Patch; MAX_TERRAINS],
    pub(super) words: heapless::String<MAX_WORDS>,
    /// Shown when the game is won.
    pub(super) won: Caption,
    /// By [`Prize`].
    pub(super) points: [u16; 5],
    pub(super) lives: u32,
    pub(super) throws: u32,
    /// Ticks for a throw to come back, or 0.
    pub(super) reload: u32,
    /// The set of species that breed.
    pub(super) breeders: u32,
    /// The set of kinds of item that animals make more of, by dying or by taking them from a terrain.
    pub(super) renewed: u32,
    /// The set of kinds of item that the player picks up and carries.
    pub(super) carried: u32,
    /// For each kind of item, the hunger in percent that it takes from the player, or 0 if it is no food.
    pub(super) meals: [u8; MAX_ITEM_KINDS],
    /// Whether the player gets hungry.
    pub(super) has_hunger: bool,
    /// The ticks of the first dawn, which is no night though it is dark.
    pub(super) dawn: u32,
    /// What a gathered tile becomes if nothing else will do.
    pub(super) floor: TerrainId,
}

impl Plan {
    pub(super) fn words(&self, caption: Caption) -> &str {
        self.nth_words(caption, 0)
    }

    /// A caption, or one of those that were kept after it.
    #[inline(never)]
    pub(super) fn nth_words(&self, first: Caption, place: usize) -> &str {
        let rest = self.words.get(first.0.into()..).unwrap_or("");
        rest.split(Caption::END).nth(place).unwrap_or("")
    }

    /// The place that a clause names. With none, it has no tiles.
    #[inline(never)]
    pub(super) fn place(&self, clause: &Clause) -> Place {
        let (named, ground) = (clause.named(Sort::Place), clause.ground());
        let patch = named.and_then(|number| self.places.get(usize::from(number)));
        let patch = patch.or(ground.and_then(|ground| self.bounds.get(ground.index())));
        Place { patch: patch.copied().unwrap_or(Patch::EMPTY), ground }
    }

    pub(super) fn carries(&self, kind: ItemId) -> bool {
        self.carried >> kind.index() & 1 != 0
    }

    /// What a stage, or else the game, says that a button does. If that is several things, the arrows choose among them.
    #[inline(never)]
    pub(super) fn button(&self, stage: u8, role: Role) -> &[Clause] {
        let is_it = |clause: &Clause| clause.role == role && clause.holds_in(stage);
        let rule = self.clauses.iter().filter(|clause| is_it(clause)).map(|clause| clause.rule).max();
        let is_it = |clause: &Clause| clause.role == role && Some(clause.rule) == rule;
        let rest = &self.clauses[self.clauses.iter().take_while(|clause| !is_it(clause)).count()..];
        let all = &rest[..rest.iter().take_while(|clause| is_it(clause)).count()];
        // A stored scene may have a list that is no menu. Its last sentence counts.
        if all.len() <= ARROWS.len() && all.iter().all(Clause::is_one_press) {
            all
        } else {
            &all[all.len() - 1..]
        }
    }

    /// The place among the buttons of one that does something in a stage.
    #[inline(never)]
    pub(super) fn button_for(&self, stage: u8, verb: Verb) -> Option<usize> {
        BUTTONS.iter().position(|&(_, role, _, usual, _)| match self.button(stage, role) {
            [] => usual == verb,
            choices => choices.iter().any(|clause| clause.verb == verb),
        })
    }

    pub(super) fn has_button(&self, stage: u8, verb: Verb) -> bool {
        self.button_for(stage, verb).is_some()
    }
}
