//! What a priced search keeps between calls, and how it begins.

use bytemuck::{Pod, Zeroable};

use super::marks::Window;
use crate::map::Grid;
use crate::map::pace::{FLAT, is_free};
use crate::map::search::Progress;
use crate::map::search::compass::{Direction, Spot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SearchMode {
    /// The quickest path between two open tiles.
    Exact,
    /// A nearly quickest path for far less work and queue. It may start on a closed tile, and it ends
    /// beside a closed goal.
    Hasty,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    NoPath,
    Started,
    Settling,
    /// Going round the settled tiles to queue again what was dropped.
    Touring,
    /// Turning the links between the nearest tile and the start, so that they lead forwards.
    Turning,
    Found,
    /// There is a path only to the nearest tile.
    Short,
    TooSmall,
}

impl Stage {
    pub(super) fn progress(self) -> Progress {
        match self {
            Self::NoPath => Progress::NoPath,
            Self::Started | Self::Settling | Self::Touring | Self::Turning => Progress::Searching,
            Self::Found => Progress::Found,
            Self::Short | Self::TooSmall => Progress::OutOfRoom,
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct State {
    pub(super) stage: u32,
    pub(super) work: u32,
    pub(super) from: Spot,
    pub(super) goal: Spot,
    /// A tile whose estimate is no more than this ends the search.
    pub(super) near_enough: u32,
    pub(super) window: Window,
    /// Whether the window's edge has stopped it anywhere that the map goes on.
    pub(super) is_hemmed: u32,
    pub(super) queued: u32,
    /// The least key that was dropped since the last tour.
    pub(super) dropped: u32,
    pub(super) nearest: Spot,
    pub(super) walker: Walker,
}

/// How far a tour, or the turning of links, has got.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Walker {
    pub(super) at: Spot,
    pub(super) time: u32,
    /// The next direction to try, or the mark to leave.
    pub(super) next: Direction,
    pub(super) steps: u32,
}

pub(super) const STATE_WORDS: usize = size_of::<State>() / size_of::<u32>();

impl State {
    pub(super) fn new(from: Spot, goal: Spot) -> Self {
        Self { stage: Stage::Started as u32, from, goal, nearest: from, dropped: u32::MAX, ..Self::zeroed() }
    }

    #[inline]
    pub(super) fn stage(&self) -> Stage {
        use Stage::*;
        [NoPath, Started, Settling, Touring, Turning, Found, Short, TooSmall][self.stage as usize & 7]
    }

    /// Makes sure that the window is on the map and in the words, beginning again if it is not.
    pub(super) fn prepare(&mut self, grid: &(impl Grid + ?Sized), mode: SearchMode, words: usize) {
        let (width, height) = grid.size();
        if self.stage() != Stage::Started
            && self.window.is_inside((width, height))
            && self.window.words() + 2 <= words
        {
            return;
        }
        *self = Self::new(self.from, self.goal);
        let is_open = |spot: Spot| is_free(grid, spot.into());
        let is_on_map = |spot: Spot| spot.x() < u32::from(width) && spot.y() < u32::from(height);
        let is_beside = mode == SearchMode::Hasty && is_on_map(self.goal) && !is_open(self.goal);
        let can_start = if mode == SearchMode::Hasty { is_on_map(self.from) } else { is_open(self.from) };
        let can_end =
            if is_beside { (0..4).any(|side| is_open(self.goal.moved(side, 1))) } else { is_open(self.goal) };
        if !(can_start && can_end) {
            self.stage = Stage::NoPath as u32;
            return;
        }
        self.near_enough = if is_beside { FLAT } else { 0 };
        let least_queue = (words / 8).min(usize::from(width) + usize::from(height)).max(8);
        let marks = words.saturating_sub(least_queue);
        self.window = Window::new((width, height), marks, self.from, self.goal);
        if self.window.place(self.from).is_none() {
            self.stage = Stage::TooSmall as u32;
        }
    }
}
