//! Quickest paths by A*, in half a byte a tile and a queue of any size.
//!
//! A tile keeps only the direction that it was reached in; times are in the queue. When the queue has
//! dropped an entry whose turn has come, a tour of the tree of settled tiles works the times out again.
//! Nothing in the words is trusted: any state leads to an end.

mod marks;
mod queue;
mod run;
mod state;

use bytemuck::Zeroable;

use self::marks::{LINKED, Window};
use self::queue::Queue;
use self::run::Run;
pub(crate) use self::state::SearchMode;
use self::state::{STATE_WORDS, Stage, State};
use super::Progress;
use super::compass::{Direction, Spot};
use crate::map::{Grid, Tile};

/// A search in borrowed words.
pub(crate) struct Priced<W>(pub(crate) W);

/// The words for a search of a whole map, with a queue of this many entries.
pub(crate) const fn priced_words((width, height): (u16, u16), entries: usize) -> usize {
    STATE_WORDS + (width as usize).div_ceil(8) * height as usize + 2 * entries
}

impl<'a> Priced<&'a [u32]> {
    fn state(&self) -> State {
        let state = self.0.first_chunk::<STATE_WORDS>();
        state.map_or(State { stage: Stage::TooSmall as u32, ..State::zeroed() }, |words| {
            bytemuck::cast(*words)
        })
    }

    pub(crate) fn progress(&self) -> Progress {
        self.state().stage().progress()
    }

    pub(crate) fn work(&self) -> u32 {
        self.state().work
    }

    pub(crate) fn path(&self) -> Path<'a> {
        let (state, marks) = (self.state(), self.0.get(STATE_WORDS..).unwrap_or_default());
        let left = if matches!(state.stage(), Stage::Found | Stage::Short) {
            marks.len().saturating_mul(8)
        } else {
            0
        };
        Path { window: state.window, marks, next: state.from, left }
    }
}

/// Every tile of a path, with the direction of the step out of it, which the last lacks.
#[derive(Clone)]
pub(crate) struct Path<'a> {
    window: Window,
    marks: &'a [u32],
    next: Spot,
    /// The most tiles that there can still be, which ends a circle of damaged links.
    left: usize,
}

impl Iterator for Path<'_> {
    type Item = (Spot, Option<Direction>);

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let spot = self.next;
        let onward = self.window.place(spot)?.get(self.marks).checked_sub(LINKED);
        match onward {
            Some(direction) => self.next = spot.moved(direction, 1),
            None => self.left = 0,
        }
        Some((spot, onward))
    }
}

impl Priced<&mut [u32]> {
    pub(crate) fn read(&self) -> Priced<&[u32]> {
        Priced(self.0)
    }

    pub(crate) fn start(&mut self, from: Tile, to: Tile) {
        if let Some(words) = self.0.first_chunk_mut::<STATE_WORDS>() {
            *words = bytemuck::cast(State::new(from.into(), to.into()));
        }
    }

    /// Searches until it is done or `budget` is spent.
    pub(crate) fn run(
        &mut self,
        grid: &(impl Grid + ?Sized),
        mode: SearchMode,
        budget: &mut u32,
    ) -> Progress {
        if let Some((state, words)) = self.0.split_first_chunk_mut::<STATE_WORDS>()
            && *budget > 0
        {
            let state: &mut State = bytemuck::cast_mut(state);
            if state.stage().progress() == Progress::Searching {
                state.prepare(grid, mode, words.len());
                *budget = budget.saturating_sub(Run::new(grid, mode, state, words).spend(*budget));
            }
        }
        self.read().progress()
    }

    /// Zeroes all that a hasty search has written, and gives the work that took.
    pub(crate) fn wipe(&mut self) -> u32 {
        let state = self.read().state();
        let Some((head, words)) = self.0.split_first_chunk_mut::<STATE_WORDS>() else { return 0 };
        let (marks, queue) = words.split_at_mut(state.window.words().min(words.len()));
        let mut queue = Queue::new(queue, state.queued);
        head.fill(0);
        queue.wipe();
        (state.window.wipe(marks) as u32 + 2 * queue.len()) / 16
    }
}
