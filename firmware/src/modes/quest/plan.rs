//! What a scene asks of a quest: its stages, and the sentences that give their goals, deeds and buttons.

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::math::Vector;
use tinyfauna_core::world::{ItemId, SpeciesId, TerrainId, World};

use super::BUTTONS;
use crate::game::Memory;

pub(super) const MAX_STAGES: usize = 12;
pub(super) const MAX_CLAUSES: usize = 40;
/// Bytes for all the captions, with their ends.
pub(super) const MAX_WORDS: usize = 700;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verb {
    // Goals to reach.
    Survive,
    Gather,
    Reach,
    Herd,
    Hunt,
    Tame,
    // Goals to keep to.
    Protect,
    Unseen,
    // What a finished stage does.
    Change,
    Spawn,
    Make,
    // What a button does.
    Sprint,
    Sneak,
    Attack,
    Bait,
    Stone,
    Call,
    Send,
    Nothing,
}

/// Where a sentence stands in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Goal,
    Bonus,
    Then,
    A,
    B,
    X,
}

/// The sort of thing that a name means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Place,
    Species,
    Item,
    Terrain,
    Call,
    State,
}

impl Sort {
    /// The word that may come before a name, to tell it from one of another sort.
    pub(super) const fn word(self) -> &'static str {
        ["place", "species", "item", "terrain", "call", "state"][self as usize]
    }
}

/// A rectangle of tiles. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Patch {
    pub(super) left: u16,
    pub(super) top: u16,
    pub(super) right: u16,
    pub(super) bottom: u16,
}

impl Patch {
    pub(super) const EMPTY: Self = Self { left: u16::MAX, top: u16::MAX, right: 0, bottom: 0 };

    /// Grows to take in another.
    #[inline(never)]
    pub(super) fn include(&mut self, other: Self) {
        self.left = self.left.min(other.left);
        self.top = self.top.min(other.top);
        self.right = self.right.max(other.right);
        self.bottom = self.bottom.max(other.bottom);
    }

    pub(super) fn area(self) -> u32 {
        u32::from(self.right.saturating_sub(self.left)) * u32::from(self.bottom.saturating_sub(self.top))
    }

    pub(super) fn tiles(self) -> impl Iterator<Item = Tile> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| Tile::new(x, y)))
    }

    pub(super) fn contains(self, tile: Tile) -> bool {
        (self.left..self.right).contains(&tile.x) && (self.top..self.bottom).contains(&tile.y)
    }
}

/// Where some words start among a plan's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Caption(pub(super) u16);

impl Caption {
    pub(super) const NONE: Self = Self(u16::MAX);
    /// What follows each.
    pub(super) const END: char = '\0';
}

/// Something that a sentence names, with its number among those of its sort. All places have 0.
pub(super) type Name = (Sort, u8);

/// One sentence, and how far it has got.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clause {
    pub(super) verb: Verb,
    pub(super) role: Role,
    /// Counted from 1. With 0 it holds in every stage.
    pub(super) stage: u8,
    pub(super) count: u16,
    /// What it names, in the order that its verb takes them.
    pub(super) names: [Option<Name>; 2],
    /// The named place, or the bounds of the terrain that stands for one.
    pub(super) patch: Patch,
    pub(super) words: Caption,
    /// How many there are so far. For `unseen` it is suspicion, and for a deed how many are still to be done.
    pub(super) progress: u32,
}

impl Clause {
    /// The number of the first thing of a sort that it names.
    #[inline(never)]
    pub(super) fn named(&self, sort: Sort) -> Option<u8> {
        self.names.iter().flatten().find(|name| name.0 == sort).map(|name| name.1)
    }

    pub(super) fn species(&self) -> Option<SpeciesId> {
        self.named(Sort::Species).map(SpeciesId::new)
    }

    pub(super) fn item(&self) -> Option<ItemId> {
        self.named(Sort::Item).map(ItemId::new)
    }

    pub(super) fn is_about(&self, verb: Verb, name: Name) -> bool {
        self.verb == verb && self.names[0] == Some(name)
    }

    /// Whether it turns tiles into others.
    pub(super) fn changes_tiles(&self) -> bool {
        self.verb == Verb::Change || self.verb == Verb::Gather && self.ground().is_some()
    }

    /// The terrain that its place is made of, unless that is a named place.
    pub(super) fn ground(&self) -> Option<TerrainId> {
        self.named(Sort::Terrain).filter(|_| self.named(Sort::Place).is_none()).map(TerrainId::new)
    }

    /// The terrain that `change` or `gather` leaves.
    pub(super) fn leaves(&self) -> Option<TerrainId> {
        self.names[1]
            .filter(|_| matches!(self.verb, Verb::Change | Verb::Gather))
            .map(|name| TerrainId::new(name.1))
    }

    /// Whether a stage waits for it.
    pub(super) fn is_task(&self) -> bool {
        self.role == Role::Goal && self.verb <= Verb::Tame
    }

    /// Calls `each` with every tile of its place.
    #[inline(never)]
    pub(super) fn tiles<M: Memory>(&self, world: &World<M>, each: &mut dyn FnMut(Tile)) {
        let (Patch { left, top, right, bottom }, ground) = (self.patch, self.ground());
        for y in top..bottom {
            for tile in (left..right).map(|x| Tile::new(x, y)) {
                if ground.is_none() || world.terrain(tile) == ground {
                    each(tile);
                }
            }
        }
    }

    /// How many tiles its place has, or how many of them a species can enter.
    #[inline(never)]
    pub(super) fn count_tiles<M: Memory>(&self, world: &World<M>, entrant: Option<SpeciesId>) -> u32 {
        let (grid, mut count) = (entrant.map(|species| world.grid(species)), 0);
        self.tiles(world, &mut |tile| {
            count += u32::from(grid.as_ref().is_none_or(|grid| grid.is_open(tile)))
        });
        count
    }

    #[inline(never)]
    pub(super) fn is_at<M: Memory>(&self, world: &World<M>, position: Vector) -> bool {
        let ground = self.ground();
        Tile::at(position).is_some_and(|tile| {
            self.patch.contains(tile) && (ground.is_none() || world.terrain(tile) == ground)
        })
    }

    pub(super) fn is_met(&self) -> bool {
        self.remaining() == 0
    }

    pub(super) fn remaining(&self) -> u32 {
        u32::from(self.count).saturating_sub(self.progress)
    }

    pub(super) fn holds_in(&self, stage: u8) -> bool {
        self.stage == 0 || self.stage == stage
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
    pub(super) clauses: heapless::Vec<Clause, MAX_CLAUSES>,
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

    /// What a stage, or else the game, says that a button does.
    #[inline(never)]
    pub(super) fn button(&self, stage: u8, role: Role) -> Option<&Clause> {
        let holding = self.clauses.iter().filter(|clause| clause.role == role && clause.holds_in(stage));
        holding.max_by_key(|clause| clause.stage)
    }

    /// What each of the buttons does in a stage.
    pub(super) fn verbs(&self, stage: u8) -> [Verb; 3] {
        BUTTONS.map(|(_, role, _, usual, _)| self.button(stage, role).map_or(usual, |clause| clause.verb))
    }
}

/// The nearest to a place of those that it is offered.
pub(super) struct Nearest {
    to: Vector,
    pub(super) found: Option<Vector>,
}

impl Nearest {
    pub(super) const fn to(to: Vector) -> Self {
        Self { to, found: None }
    }

    #[inline(never)]
    pub(super) fn offer(&mut self, place: Vector) {
        let gap = |place: Vector| {
            let (x, y) = ((place.x - self.to.x).pixels(), (place.y - self.to.y).pixels());
            x.saturating_mul(x).saturating_add(y.saturating_mul(y))
        };
        if self.found.is_none_or(|found| gap(place) < gap(found)) {
            self.found = Some(place);
        }
    }
}
