//! The steps of a priced search.

use super::marks::{END, LINKED, QUEUED, UNSEEN};
use super::queue::Queue;
use super::state::{SearchMode, Stage, State, Walker};
use crate::map::Grid;
use crate::map::pace::{price, step_time};
use crate::map::search::compass::{Direction, Spot, opposite, quadrant};

/// A key is a time, above three bits of direction. The greatest key means none.
const LONGEST: u32 = (u32::MAX >> 3) - 1;

pub(super) struct Run<'a, G: ?Sized> {
    grid: &'a G,
    mode: SearchMode,
    state: &'a mut State,
    marks: &'a mut [u32],
    queue: Queue<'a>,
    /// The low bits of the work before this step, plus what the step has done.
    work: u32,
}

impl<'a, G: Grid + ?Sized> Run<'a, G> {
    pub(super) fn new(grid: &'a G, mode: SearchMode, state: &'a mut State, words: &'a mut [u32]) -> Self {
        let (marks, queue) = words.split_at_mut(state.window.words().min(words.len()));
        Self { grid, mode, queue: Queue::new(queue, state.queued), marks, state, work: 0 }
    }

    /// Takes steps until it is done or has spent the budget, and gives what it spent.
    pub(super) fn spend(mut self, budget: u32) -> u32 {
        let mut spent = 0_u32;
        while spent < budget {
            // Counting from the total makes each step the same however the calls are split.
            let before = self.state.work & 0xFFFF;
            self.work = before + 1;
            match self.state.stage() {
                Stage::Started => self.begin(),
                Stage::Settling => self.settle(),
                Stage::Touring => self.tour(),
                Stage::Turning => self.turn(),
                _ => break,
            }
            spent = spent.saturating_add(self.work - before);
            self.state.work = self.state.work.saturating_add(self.work - before);
        }
        self.state.queued = self.queue.len();
        spent
    }

    fn enter(&mut self, stage: Stage) {
        self.state.stage = stage as u32;
    }

    #[inline]
    fn mark(&self, spot: Spot) -> Option<u32> {
        Some(self.state.window.place(spot)?.get(self.marks))
    }

    #[inline]
    fn set_mark(&mut self, spot: Spot, mark: u32) {
        if let Some(place) = self.state.window.place(spot) {
            place.set(self.marks, mark);
        }
    }

    #[inline]
    fn price(&self, spot: Spot) -> u32 {
        price(self.grid.pace(spot.into()))
    }

    /// The time from a tile to the goal that the queue reckons with.
    #[inline]
    fn guess(&self, spot: Spot) -> u32 {
        let least = spot.flat_time(self.state.goal);
        if self.mode == SearchMode::Hasty { least + least / 8 + least / 16 } else { least }
    }

    fn begin(&mut self) {
        self.work += 16;
        self.enter(Stage::Settling);
        self.take(self.state.from, END, 0);
    }

    /// Settles the most promising tile.
    fn settle(&mut self) {
        let dropped = self.state.dropped;
        let slack = if self.mode == SearchMode::Hasty { dropped / 4 } else { 0 };
        if self.queue.least().unwrap_or(u32::MAX) > dropped.saturating_add(slack).min(u32::MAX - 1) {
            return if dropped == u32::MAX { self.give_up() } else { self.begin_tour() };
        }
        let Some([key, spot]) = self.queue.pop(&mut self.work) else { return };
        if self.mark(Spot(spot)).is_some_and(|mark| mark < END) {
            self.take(Spot(spot), LINKED + (key & 7), (key >> 3).saturating_sub(self.guess(Spot(spot))));
        }
    }

    fn take(&mut self, spot: Spot, mark: u32, time: u32) {
        while let Some(words) = self.state.window.clear_towards(self.marks, spot) {
            self.work += 1 + (words as u32 / 16).min(8);
        }
        self.set_mark(spot, mark);
        let (goal, left) = (self.state.goal, spot.flat_time(self.state.goal));
        let is_nearest = left < self.state.nearest.flat_time(goal);
        if is_nearest {
            self.state.nearest = spot;
        }
        if left <= self.state.near_enough || is_nearest && self.state.window.is_exit(spot, goal) {
            self.begin_turning();
        } else {
            self.offer_neighbours(spot, time);
        }
    }

    /// Queues the tiles that are one step on from a settled one.
    fn offer_neighbours(&mut self, spot: Spot, time: u32) {
        let (own, mut open) = (self.price(spot), 0_u32);
        self.work += 8;
        for direction in 0..8 {
            if direction >= 4 && quadrant(direction) & 15 & !open != 0 {
                continue;
            }
            let next = spot.moved(direction, 1);
            let Some(mark) = self.mark(next) else {
                let (width, height) = self.grid.size();
                self.state.is_hemmed |=
                    u32::from(next.x() < u32::from(width) && next.y() < u32::from(height));
                continue;
            };
            if mark == UNSEEN {
                self.work += 1;
                if !self.grid.is_open(next.into()) {
                    continue;
                }
                let time = time.saturating_add(step_time(own, self.price(next), direction >= 4));
                self.offer(next, direction, time);
            } else if mark == END && !self.grid.is_open(next.into()) {
                continue;
            }
            open |= 1 << direction;
        }
    }

    fn offer(&mut self, spot: Spot, direction: Direction, time: u32) {
        self.work += 3;
        // In haste the first way to a tile stands, so that each is in the queue only once.
        if self.mode == SearchMode::Hasty {
            self.set_mark(spot, QUEUED);
        }
        let key = time.saturating_add(self.guess(spot)).min(LONGEST) << 3 | direction;
        if let Some([key, lost]) = self.queue.push([key, spot.0], &mut self.work)
            && self.mark(Spot(lost)).is_some_and(|mark| mark < END)
        {
            self.set_mark(Spot(lost), UNSEEN);
            self.state.dropped = self.state.dropped.min(key);
        }
    }

    fn begin_tour(&mut self) {
        if self.mode == SearchMode::Exact {
            self.queue.forget();
        }
        self.state.dropped = u32::MAX;
        self.state.walker = Walker { at: self.state.from, time: 0, next: 0, steps: 0 };
        self.enter(Stage::Touring);
    }

    /// One step of a depth-first tour, which needs no stack because each tile links to its parent.
    fn tour(&mut self) {
        let Walker { at, time, next, steps } = self.state.walker;
        let Some(mark) = self.mark(at).filter(|_| steps / 2 <= self.state.window.tiles()) else {
            return self.enter(Stage::NoPath);
        };
        if next == 0 {
            self.offer_neighbours(at, time);
        }
        self.work += 3;
        let steps = steps.saturating_add(1);
        let step = |to: Spot, way: Direction| step_time(self.price(at), self.price(to), way >= 4);
        if let Some(way) = (next..8).find(|&way| self.mark(at.moved(way, 1)) == Some(LINKED + way)) {
            let child = at.moved(way, 1);
            self.state.walker =
                Walker { at: child, time: time.saturating_add(step(child, way)), next: 0, steps };
        } else if let Some(way) = mark.checked_sub(LINKED)
            && let parent = at.moved(opposite(way), 1)
            && self.mark(parent).is_some()
        {
            self.state.walker =
                Walker { at: parent, time: time.saturating_sub(step(parent, way)), next: way + 1, steps };
        } else if let Some(least) = self.queue.least() {
            self.state.dropped = self.state.dropped.max(least);
            self.enter(Stage::Settling);
        } else {
            self.give_up();
        }
    }

    fn give_up(&mut self) {
        if self.state.is_hemmed != 0 { self.begin_turning() } else { self.enter(Stage::NoPath) }
    }

    fn begin_turning(&mut self) {
        self.state.walker = Walker { at: self.state.nearest, time: 0, next: END, steps: 0 };
        self.enter(Stage::Turning);
    }

    fn turn(&mut self) {
        let Walker { at, next, steps, .. } = self.state.walker;
        let Some(mark) = self.mark(at).filter(|_| steps < self.state.window.tiles()) else {
            return self.enter(Stage::NoPath);
        };
        self.work += 1;
        self.set_mark(at, next);
        if let Some(way) = mark.checked_sub(LINKED) {
            self.state.walker =
                Walker { at: at.moved(opposite(way), 1), time: 0, next: mark, steps: steps + 1 };
        } else if self.state.nearest.flat_time(self.state.goal) <= self.state.near_enough {
            self.enter(Stage::Found);
        } else {
            self.enter(Stage::Short);
        }
    }
}
