//! A traveller's place in the queue for a search.

use bytemuck::{Pod, Zeroable};

/// Which search a traveller needs next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attempt {
    /// One that gives way to others if it takes long.
    First = 1,
    /// A short one from the goal backwards, which finds out cheaply if the goal is shut in.
    Probe = 2,
    /// One that runs to its end.
    Long = 3,
}

/// An [`Attempt`] and two flags. Zero asks for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Request(pub(super) u8);

impl Request {
    pub(super) const NONE: Self = Self(0);
    const SERVED: u8 = 4;
    const STALE: u8 = 8;

    pub(super) const fn new(attempt: Attempt) -> Self {
        Self(attempt as u8)
    }

    #[inline]
    pub(super) const fn attempt(self) -> Option<Attempt> {
        match self.0 & 3 {
            0 => None,
            1 => Some(Attempt::First),
            2 => Some(Attempt::Probe),
            _ => Some(Attempt::Long),
        }
    }

    /// Joins the queue, unless it is in it.
    pub(super) fn ask(&mut self) {
        if self.attempt().is_none() {
            *self = Self::new(Attempt::First);
        }
    }

    /// Asks for a search that begins after now. One under way finishes first.
    pub(super) fn ask_afresh(&mut self) {
        self.ask();
        if self.is_served() {
            self.0 |= Self::STALE;
        }
    }

    pub(super) fn begin(&mut self) {
        self.0 = self.0 & 3 | Self::SERVED;
    }

    /// Whether its search is under way.
    pub(super) const fn is_served(self) -> bool {
        self.0 & Self::SERVED != 0 && self.attempt().is_some()
    }

    /// Whether the map or the goal has changed since its search began.
    pub(super) const fn is_stale(self) -> bool {
        self.0 & Self::STALE != 0
    }
}
