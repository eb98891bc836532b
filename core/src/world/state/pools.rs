use bytemuck::{Pod, Zeroable};

use super::{Animal, Ground, Kind, Land, Layout, Pool, Span, Spot, State, Tally};
use crate::math::{Angle, Score, Vector};
use crate::mind::Factor;
use crate::motion::{Flight, Move, Node};
use crate::senses::{Neighbours, Slot};

/// The state that is in no pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub(crate) now: u32,
    pub(crate) light: Score,
    /// How much of their pools is in use. Both are kept oldest first.
    pub(crate) shots: u16,
    pub(crate) baits: u16,
    pub(crate) fired: u16,
    pub(crate) paths_found: u32,
}

/// A node of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Stop {
    pub(crate) node: Node,
    pub(crate) next: u32,
}

/// A shot in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Projectile {
    pub(crate) position: Vector,
    pub(crate) owner: u32,
    pub(crate) heading: Angle,
    pub(crate) ticks_left: u16,
    pub(crate) species: u16,
    pub(crate) serial: u16,
}

/// A whole world, opened for change.
pub(crate) struct Pools<'a> {
    pub(crate) animals: &'a mut [Animal],
    pub(crate) tiles: &'a mut [u8],
    pub(crate) layout: &'a Layout,
    pub(crate) clock: &'a mut Clock,
    pub(crate) kinds: &'a [Kind],
    pub(crate) grounds: &'a [Ground],
    pub(crate) index: Neighbours<'a>,
    pub(crate) factors: &'a [Factor],
    pub(crate) tallies: &'a mut [Tally],
    pub(crate) prints: &'a mut [Slot],
    pub(crate) patterns: &'a [Span],
    pub(crate) moves: &'a [Move],
    pub(crate) stops: &'a [Stop],
    pub(crate) flights: &'a mut [Flight],
    pub(crate) shots: &'a mut [Projectile],
    pub(crate) baits: &'a mut [Spot],
    pub(crate) searches: &'a mut [u32],
}

impl<'a> Pools<'a> {
    pub(crate) fn open(layout: &'a Layout, clock: &'a mut Clock, mut block: &'a mut [u32]) -> Self {
        let rest = &mut block;
        Self {
            layout,
            clock,
            kinds: layout.cut(rest, Pool::Kinds),
            grounds: layout.cut(rest, Pool::Grounds),
            factors: layout.cut(rest, Pool::Factors),
            patterns: layout.cut(rest, Pool::Patterns),
            moves: layout.cut(rest, Pool::Moves),
            stops: layout.cut(rest, Pool::Stops),
            tallies: layout.cut(rest, Pool::Tallies),
            animals: layout.cut(rest, Pool::Animals),
            flights: layout.cut(rest, Pool::Flights),
            prints: layout.cut(rest, Pool::Prints),
            shots: layout.cut(rest, Pool::Shots),
            baits: layout.cut(rest, Pool::Baits),
            tiles: layout.cut(rest, Pool::Tiles),
            searches: layout.cut(rest, Pool::Searches),
            index: Neighbours::over(
                layout.cut(rest, Pool::Cells),
                layout.cut(rest, Pool::Links),
                (layout.width, layout.height),
            ),
        }
    }

    #[inline]
    pub(crate) fn land(&self, kind: &Kind) -> Land<'_> {
        self.layout.land(self.tiles, kind.closed)
    }

    /// The map as bites and shots meet it.
    pub(crate) fn solids(&self) -> Land<'_> {
        Land { opaque: self.layout.solid, ..self.layout.land(self.tiles, self.layout.solid) }
    }

    #[inline]
    pub(crate) fn kind_of(&self, animal: &Animal) -> &'a Kind {
        &self.kinds[usize::from(animal.species)]
    }

    /// The living creature with an id.
    #[inline]
    pub(crate) fn find(&self, id: u32) -> Option<&Animal> {
        self.animals.get(self.layout.slot(id)).filter(|animal| animal.id == id && animal.has(State::Alive))
    }

    pub(crate) fn baits(&self) -> &[Spot] {
        &self.baits[..self.clock.baits.into()]
    }

    pub(crate) fn remove_bait(&mut self, index: usize) {
        self.baits.copy_within(index + 1..self.clock.baits.into(), index);
        self.clock.baits -= 1;
    }
}
