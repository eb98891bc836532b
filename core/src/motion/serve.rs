//! Sharing a budget of search among the travellers who want a path.

use super::Body;
use super::atlas::{Atlas, MAIN, SIDE};
use super::request::{Attempt, Request};
use super::way::{FURTHEST, Paved, Way, centre, spot_at};
use crate::map::{Direction, FLAT, Progress, SearchMode, Spot, is_free, price, step_time};
use crate::math::Vector;

/// What taking up a search, or reading its result, counts as.
const OVERHEAD: u32 = 24;
/// The work after which a first attempt gives way to others, and short searches pass a long one.
const PATIENCE: u32 = 6000;
/// The work that a probe may take.
const PROBE: u32 = 2500;
/// The longest trip that is tried in the side lane.
const SHORT: u32 = 24 * FLAT;

type Trip<G> = (Body, Vector, G);

impl Atlas<&mut [u32]> {
    /// Whether a search is left over from the last call to [`Self::serve`].
    pub(crate) fn is_busy(&self) -> bool {
        self.read().header().seekers != [0; 2]
    }

    /// Serves those who want a path, in turn, takes what it spent off `budget`, and gives how many
    /// searches found their goal. `trip` gives a traveller's body, goal and grid, if it has a goal.
    pub(crate) fn serve<G: Paved>(
        &mut self,
        ways: &mut [Way],
        budget: &mut u32,
        trip: impl Fn(usize) -> Option<(Body, Vector, G)>,
    ) -> u32 {
        let seekers = self.read().header().seekers;
        if !self.is_busy() && ways.iter().all(|way| way.request == Request::NONE) {
            return 0;
        }
        for lane in [MAIN, SIDE] {
            if seekers[lane] != 0
                && !self
                    .seeker(lane)
                    .and_then(|index| ways.get(index))
                    .is_some_and(|way| way.request.is_served())
            {
                self.vacate(lane, budget);
            }
        }
        let is_held_up = self.seeker(MAIN).is_some() && self.read().lane(MAIN).work() > PATIENCE;
        let has_side = self.seeker(SIDE).is_some() || is_held_up && !self.lane(SIDE).0.is_empty();
        let mut found = 0;
        for lane in [SIDE, MAIN].into_iter().skip(usize::from(!has_side)) {
            let kept = if lane == SIDE { *budget / 2 } else { 0 };
            *budget -= kept;
            while *budget > 0
                && let Some(has_found) = self.advance(lane, ways, budget, &trip)
            {
                found += u32::from(has_found);
            }
            *budget += kept;
        }
        found
    }

    fn seeker(&self, lane: usize) -> Option<usize> {
        (self.read().header().seekers[lane] as usize).checked_sub(1)
    }

    fn vacate(&mut self, lane: usize, budget: &mut u32) {
        *budget = budget.saturating_sub(OVERHEAD + self.lane(lane).wipe());
        self.update(|header| header.seekers[lane] = 0);
    }

    /// Those who wait for a lane, in the order of their turns.
    fn queue<'a>(&self, ways: &'a [Way]) -> impl Iterator<Item = (usize, Attempt)> + use<'a> {
        let (turn, busy) =
            ((self.read().header().turn as usize).min(ways.len()), [self.seeker(MAIN), self.seeker(SIDE)]);
        (turn..ways.len())
            .chain(0..turn)
            .filter_map(|index| Some((index, ways[index].request.attempt()?)))
            .filter(move |&(index, _)| !busy.contains(&Some(index)))
    }

    /// Gives an empty lane to the next traveller who can use it.
    fn admit<G: Paved>(
        &mut self,
        lane: usize,
        ways: &mut [Way],
        trip: &impl Fn(usize) -> Option<Trip<G>>,
    ) -> Option<usize> {
        let is_short = |(body, goal, _): Trip<G>| spot_at(body.position()).flat_time(spot_at(goal)) <= SHORT;
        let (index, attempt) = self.queue(ways).find(|&(index, attempt)| {
            lane == MAIN || attempt == Attempt::First && trip(index).is_some_and(is_short)
        })?;
        if let Some((body, goal, grid)) = trip(index) {
            let (here, there) = (spot_at(body.position()).into(), spot_at(goal).into());
            let (from, to) = if attempt == Attempt::Probe { (there, here) } else { (here, there) };
            self.lay_out(grid.size());
            self.lane(lane).start(from, to);
            ways[index].begin_search();
        }
        self.update(|header| {
            header.seekers[lane] = index as u32 + 1;
            header.turn = if lane == MAIN { index as u32 + 1 } else { header.turn };
        });
        Some(index)
    }

    /// Works on one search. Gives whether it found its goal, or `None` if nobody wants the lane.
    #[inline(never)]
    fn advance<G: Paved>(
        &mut self,
        lane: usize,
        ways: &mut [Way],
        budget: &mut u32,
        trip: &impl Fn(usize) -> Option<Trip<G>>,
    ) -> Option<bool> {
        let index = self.seeker(lane).or_else(|| self.admit(lane, ways, trip))?;
        let (Some(attempt), Some(trip)) =
            (ways.get(index).and_then(|way| way.request.attempt()), trip(index))
        else {
            if let Some(way) = ways.get_mut(index) {
                *way = Way::default();
            }
            self.vacate(lane, budget);
            return Some(false);
        };
        let work = self.read().lane(lane).work();
        // Going through the queue is dear in a crowd, and matters only to a search that may run out of patience.
        let must_give_way = || {
            work.saturating_add(*budget) >= PATIENCE
                && self.queue(ways).any(|(_, other)| other == Attempt::First)
        };
        let limit = match attempt {
            Attempt::Probe => PROBE,
            Attempt::First if lane == SIDE || must_give_way() => PATIENCE,
            _ => u32::MAX,
        };
        let allowed = limit.saturating_sub(work).min(*budget);
        let mut left = allowed;
        let progress = self.lane(lane).run(&trip.2, SearchMode::Hasty, &mut left);
        *budget -= allowed - left;
        if progress == Progress::Searching && self.read().lane(lane).work() < limit {
            return Some(false);
        }

        let way = &mut ways[index];
        let is_stale = way.request.is_stale();
        let again = if is_stale { Request::new(Attempt::First) } else { Request::NONE };
        let mut has_found = false;
        match (attempt, progress) {
            (_, Progress::NoPath) if !is_stale => way.give_up(),
            (_, Progress::NoPath) => way.request = again,
            (Attempt::Probe, _) => way.request = Request::new(Attempt::Long),
            (_, Progress::Searching) => way.request = Request::new(Attempt::Probe),
            (_, Progress::OutOfRoom) if lane == SIDE => way.request = Request::new(Attempt::Probe),
            (_, Progress::OutOfRoom) if self.read().lane(lane).path().nth(1).is_none() => way.give_up(),
            _ => {
                way.request = again;
                has_found = progress == Progress::Found;
                *budget = budget.saturating_sub(self.deliver(lane, way, &trip));
            }
        }
        self.vacate(lane, budget);
        Some(has_found)
    }

    /// Hands a finished path to a traveller, who may have walked on meanwhile, and gives the work done.
    #[inline(never)]
    fn deliver<G: Paved>(&mut self, lane: usize, way: &mut Way, (body, _, grid): &Trip<G>) -> u32 {
        let (here, path) = (spot_at(body.position()), self.read().lane(lane).path());
        let (mut skip, mut join, mut end, mut work) = (0, here, here, OVERHEAD);
        for (index, (spot, _)) in path.clone().enumerate() {
            if index == 0 || here.flat_time(spot) <= here.flat_time(join) {
                (skip, join) = (index, spot);
            }
            (end, work) = (spot, work.saturating_add(4));
        }
        // Hasty searches from two places may disagree, so a sound path gives way only to a quicker one.
        if let Some((corner, legs)) = way.remainder(self.read(), body.position()) {
            work = work.saturating_mul(3);
            let steps = legs.flat_map(|leg| (0..leg.steps()).map(move |_| leg.direction()));
            let new = walk(grid, join, path.skip(skip).map_while(|(_, onward)| onward));
            let is_kept = match (walk(grid, corner, steps), new) {
                (Some((old_end, old)), Some((_, new))) => {
                    let (old, new) = (
                        old.saturating_add(here.flat_time(corner)),
                        new.saturating_add(here.flat_time(join)),
                    );
                    old_end == end && old <= new.saturating_add(FLAT)
                }
                (old, _) => old.is_some_and(|(old_end, _)| old_end == end),
            };
            if is_kept {
                return work;
            }
        }
        if body.position().is_within(centre(join), FURTHEST) {
            let cursor = self.store(lane, skip);
            way.adopt(grid, &self.read(), body, join, cursor);
        } else {
            way.wait();
        }
        work
    }
}

/// Where some steps end and how long they take, unless a wall is in their way.
fn walk(grid: &impl Paved, start: Spot, mut steps: impl Iterator<Item = Direction>) -> Option<(Spot, u32)> {
    steps.try_fold((start, 0_u32), |(from, time), direction| {
        let to = from.moved(direction, 1);
        let is_open = |x: u32, y: u32| is_free(grid.walls(), Spot::new(x, y).into());
        (is_open(to.x(), to.y()) && is_open(from.x(), to.y()) && is_open(to.x(), from.y())).then(|| {
            let price = price(grid.pace(to.into()));
            (to, time.saturating_add(step_time(price, price, direction >= 4)))
        })
    })
}
