//! The search itself, as a loop of short steps that can stop between any two.
//!
//! A jump point is swept by scanning its straight directions, then moving a pivot along each of its
//! diagonals and scanning the two straight directions from there. Whatever a scan finds is linked
//! directly to the jump point, so the pivots take no storage.

use bytemuck::{Pod, Zeroable};

use super::Progress;
use super::compass::{
    DIAGONAL, Directions, EVERY_WAY, STRAIGHT, STRAIGHTS, Spot, first_of, left_of, quadrant,
};
use super::frontier::{Frontier, Full, NONE};
use super::scan::Scanner;

/// A pivot that has strayed this far from the best way is queued instead of swept on, so that a short
/// search does not look over all of a wide plain.
const DETOUR: u32 = 8 * STRAIGHT;

/// Above this, another sweep across the largest grid could overflow a cost.
const MAX_COST: u32 = u32::MAX - 4 * u16::MAX as u32 * DIAGONAL;

/// What the queue's operations take, in looks at a tile.
const OFFER_WORK: u32 = 8;
const TAKE_WORK: u32 = 10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sweep {
    goal: Spot,
    /// Of the jump points taken, the one nearest the goal, and its estimate of what is left.
    nearest: u32,
    nearest_estimate: u32,
    /// The jump point being swept, the estimate beyond which its pivots stray, and its other diagonals.
    node: u32,
    bound: u32,
    later: Directions,
    /// Where scans start, the cost of getting there, and what is left to do from there.
    pivot: Spot,
    cost: u32,
    pending: Directions,
    /// The steps that the present scan has gone.
    gone: u32,
}

/// A tile to be queued, with its cost and the directions in which to sweep it.
type Find = Option<(Spot, u32, Directions)>;

impl Sweep {
    pub(super) const fn goal(&self) -> Spot {
        self.goal
    }

    pub(super) fn new(goal: Spot) -> Self {
        Self { goal, nearest: NONE, nearest_estimate: u32::MAX, node: NONE, ..Self::zeroed() }
    }

    pub(super) fn nearest(&self) -> u32 {
        self.nearest
    }

    /// Works until it is done or has spent the budget, and returns what it spent. The first call gives
    /// the tile to start from.
    #[inline]
    pub(super) fn run(
        &mut self,
        map: &impl Scanner,
        frontier: &mut Frontier<'_>,
        from: Option<Spot>,
        budget: u32,
    ) -> (Progress, u32) {
        if from.is_some_and(|from| !(map.is_open(from) && map.is_open(self.goal))) {
            return (Progress::NoPath, 1);
        }
        // Leaves room for the last step's work.
        let budget = budget.min(u32::MAX - 64);
        let mut spent = 0;
        let mut find = from.map(|from| (from, 0, EVERY_WAY));
        loop {
            if let Some((spot, cost, directions)) = find.take() {
                spent += OFFER_WORK;
                if let Err(Full) = frontier.offer(spot, cost, self.goal, self.node, directions) {
                    return (Progress::OutOfRoom, spent);
                }
            }
            if spent >= budget {
                return (Progress::Searching, spent);
            }
            if self.pending & STRAIGHTS != 0 {
                find = self.scan(map, &mut spent);
            } else if self.pending | self.later != 0 {
                spent += 2;
                find = self.move_pivot(map, frontier);
            } else {
                spent += TAKE_WORK;
                if let Some(end) = self.take_next(frontier) {
                    return (end, spent);
                }
            }
        }
    }

    /// Turns to the next jump point, or says how the search ends.
    #[inline]
    fn take_next(&mut self, frontier: &mut Frontier<'_>) -> Option<Progress> {
        let Some(taken) = frontier.take() else { return Some(Progress::NoPath) };
        let estimate = taken.spot.estimate(self.goal);
        if estimate < self.nearest_estimate {
            (self.nearest, self.nearest_estimate) = (taken.node, estimate);
        }
        if estimate == 0 {
            return Some(Progress::Found);
        }
        if taken.cost > MAX_COST {
            return Some(Progress::OutOfRoom);
        }
        (self.node, self.bound) = (taken.node, taken.cost + estimate + DETOUR);
        (self.pivot, self.cost, self.pending) = (taken.spot, taken.cost, taken.directions);
        None
    }

    /// Looks further along the first straight direction that is pending.
    #[inline]
    fn scan<S: Scanner>(&mut self, map: &S, spent: &mut u32) -> Find {
        let direction = first_of(self.pending);
        let from = self.pivot.moved(direction, self.gone);
        let mut limit = S::REACH;
        if from.x() == self.goal.x() || from.y() == self.goal.y() {
            let (towards, steps) = from.first_leg(self.goal);
            if towards == direction {
                limit = steps.clamp(1, limit);
            }
        }
        let scan = map.scan(from, direction, limit);
        *spent += scan.work;
        let (end, gone) = (from.moved(direction, scan.steps), self.gone + scan.steps);
        let (left, right) = (quadrant(left_of(direction)), quadrant(direction));

        let is_find = scan.opens_left | scan.opens_right | (end == self.goal);
        if !(is_find | scan.blocked) {
            self.gone = gone;
            return None;
        }
        // A wall right beside the pivot also rules out the diagonals that would cut its corner.
        let ruled_out = if gone == 0 { (left | right) & !STRAIGHTS } else { 0 };
        self.pending &= !(1 << direction | ruled_out);
        self.gone = 0;
        let onward = if scan.opens_left { left } else { 0 } | if scan.opens_right { right } else { 0 };
        is_find.then_some((end, self.cost + gone * STRAIGHT, onward))
    }

    /// Takes one step along the present diagonal, or along the jump point's next.
    #[inline]
    fn move_pivot(&mut self, map: &impl Scanner, frontier: &mut Frontier<'_>) -> Find {
        if self.pending == 0 {
            (self.pivot, self.cost) = frontier.place(self.node);
            self.pending = core::mem::take(&mut self.later);
        }
        let side = first_of(self.pending >> 4);
        self.later |= self.pending & !quadrant(side);
        self.pending = 0;
        self.pivot = self.pivot.moved(4 + side, 1);
        self.cost += DIAGONAL;
        if !map.is_open(self.pivot) {
            return None;
        }
        if self.pivot == self.goal || self.cost + self.pivot.estimate(self.goal) > self.bound {
            return Some((self.pivot, self.cost, quadrant(side)));
        }
        self.pending = quadrant(side);
        None
    }
}
