//! A law: what a creature cannot reach never hides what it can.
//!
//! A creature takes there to be a way to whatever it senses, until it finds none. Until that reaction next finishes, it
//! wants only what it can walk straight to, and now and then it works out what else it can get to.

use super::ground::{FURTHEST, is_in_plain_reach};
use crate::map::{Grid, TILE_SIZE, Tile};
use crate::math::Vector;
use crate::work::{self, Task};
use crate::world::event::Failure;
use crate::world::store::{CreatureView, Sequence, squared_distance};

/// It works that out for a square of this many tiles a side, once in this many looks.
const SIDE: usize = 31;
const EVERY: u32 = 4;
/// Once in this many, it tries for what it could only get to from outside that square.
const RETRY: u32 = 256;
/// A way that turns up and down more often than this is not found.
const SWEEPS: usize = 4;
const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Whether it has found no way somewhere, and has not got over that.
pub(super) fn is_choosy(creature: &CreatureView<'_>) -> bool {
    let failure = creature.cell::<Sequence>().and_then(|sequence| sequence.last_failure());
    creature.me.is_walled_in() || matches!(failure, Some((_, Failure::NoWay)))
}

/// Where to wait for someone to whom it has found no way: at a door or a fence that is between them, or else as near to
/// them as it can get. If there is a way after all, that is on their own tile.
#[inline(never)]
pub(crate) fn waiting_place(creature: &CreatureView<'_>, goal: Vector) -> Vector {
    let reach = &mut Reach { creature, is_choosy: true, rows: [0; SIDE] };
    reach.flood();
    let (here, land) = (creature.me.position, creature.land());
    let is_open = |place: Vector| Tile::at(place).is_some_and(|tile| land.is_open(tile));
    let is_barrier = |(across, down): (i32, i32)| {
        let step = Vector::from_pixels(across * TILE_SIZE, down * TILE_SIZE);
        let beyond = here + step + step;
        !is_open(here + step)
            && is_open(beyond)
            && !reach.includes(beyond)
            && squared_distance(beyond, goal) < squared_distance(here, goal)
    };
    if !reach.includes(goal) && SIDES.into_iter().any(is_barrier) {
        return here;
    }
    let (left, top) = reach.corner();
    let tiles = (top..).zip(reach.rows).flat_map(|(y, row)| {
        (0..SIDE as i32)
            .filter(move |x| row >> x & 1 != 0)
            .map(move |x| Tile::new((left + x) as u16, y as u16))
    });
    tiles.map(Tile::centre).min_by_key(|&centre| squared_distance(centre, goal)).unwrap_or(here)
}

pub(super) struct Reach<'c, 'a> {
    creature: &'c CreatureView<'a>,
    is_choosy: bool,
    /// In a thorough look, a bit for each tile that it can get to.
    rows: [u32; SIDE],
}

impl<'c, 'a> Reach<'c, 'a> {
    /// Lends one to a look. It is too large for a small stack to have a copy.
    #[inline(never)]
    pub(super) fn with(
        creature: &'c CreatureView<'a>,
        look: &dyn Fn(&Self) -> Option<Vector>,
    ) -> Option<Vector> {
        let reach = &mut Self { creature, is_choosy: is_choosy(creature), rows: [0; SIDE] };
        if reach.is_thorough() {
            reach.flood();
        }
        look(reach)
    }

    fn is_thorough(&self) -> bool {
        self.is_choosy && self.creature.turn().is_multiple_of(EVERY)
    }

    /// Whether this look takes what it cannot go straight to.
    pub(super) fn goes_round(&self) -> bool {
        !self.is_choosy || self.is_thorough()
    }

    /// Whether a place is worth considering in this look.
    pub(super) fn allows(&self, place: Vector) -> bool {
        !self.is_thorough()
            || self.includes(place)
            || self.creature.turn().is_multiple_of(RETRY) && self.leads_beyond()
    }

    /// The same, for a place that it only remembers.
    pub(super) fn allows_remembered(&self, place: Vector) -> bool {
        let is_far = !self.creature.me.position.is_within(place, FURTHEST);
        match self.goes_round() {
            true => self.allows(place) || is_far && self.leads_beyond(),
            false => is_in_plain_reach(self.creature, place),
        }
    }

    /// Whether it can get onto a place's tile, or beside one that it cannot enter.
    #[inline(never)]
    fn includes(&self, place: Vector) -> bool {
        let (rows, land) = (&self.rows, self.creature.land());
        let (Some(tile), (left, top)) = (Tile::at(place), self.corner()) else { return false };
        let is_reached = |(across, down): (i32, i32)| {
            let (x, y) = (i32::from(tile.x) + across - left, i32::from(tile.y) + down - top);
            rows.get(y as usize).is_some_and(|row| row.checked_shr(x as u32).unwrap_or(0) & 1 != 0)
        };
        if land.is_open(tile) { is_reached((0, 0)) } else { SIDES.into_iter().any(is_reached) }
    }

    /// Whether it can get to the edge of the square, and so perhaps to anywhere. Just after a failure, it does not think so.
    fn leads_beyond(&self) -> bool {
        let (rows, sides) = (&self.rows, 1 | 1 << (SIDE - 1));
        !self.creature.me.is_walled_in()
            && (rows[0] | rows[SIDE - 1] != 0 || rows.iter().any(|row| row & sides != 0))
    }

    /// The column and the row of the square's first tile.
    fn corner(&self) -> (i32, i32) {
        let here = Tile::at(self.creature.me.position).unwrap_or_default();
        (i32::from(here.x) - SIDE as i32 / 2, i32::from(here.y) - SIDE as i32 / 2)
    }

    #[inline(never)]
    fn flood(&mut self) {
        let (land, (left, top)) = (self.creature.land(), self.corner());
        let walls = self.creature.walls();
        let has_room =
            |tile: Tile| land.is_open(tile) && (!walls.is_wide() || walls.fitted(tile.centre()).is_some());
        let open_row = |row: usize| {
            let is_open = |column: usize| {
                let tile = u16::try_from(left + column as i32).ok().zip(u16::try_from(top + row as i32).ok());
                tile.is_some_and(|(x, y)| x < land.width && has_room(Tile::new(x, y)))
            };
            (0..SIDE).fold(0, |bits, column| bits | u32::from(is_open(column)) << column)
        };
        let (mut open, reached) = ([0_u32; SIDE], &mut self.rows);
        reached[SIDE / 2] = 1 << (SIDE / 2);
        for row in (0..SWEEPS).flat_map(|_| (0..SIDE).chain((0..SIDE).rev())) {
            let beside =
                reached[row.saturating_sub(1)..SIDE.min(row + 2)].iter().fold(0, |bits, row| bits | row);
            if beside == 0 {
                continue;
            }
            // A row is only read once the flood has come to it.
            if open[row] == 0 {
                open[row] = open_row(row);
                work::note(Task::Ground, 2 * SIDE);
            }
            let open = open[row];
            let mut spread = beside & open;
            while spread & !reached[row] != 0 || (spread << 1 | spread >> 1) & open & !spread != 0 {
                reached[row] |= spread;
                spread |= (spread << 1 | spread >> 1) & open;
            }
        }
    }
}
