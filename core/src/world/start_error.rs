//! Why a world cannot be made.

use core::fmt;

/// The memory given to a [`World`](super::World) cannot hold the scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TooSmall<M> {
    pub(super) needed: usize,
    pub(super) memory: M,
}

impl<M> TooSmall<M> {
    /// How many words the scene needs.
    pub const fn needed(&self) -> usize {
        self.needed
    }

    /// Gives the memory back.
    pub fn into_memory(self) -> M {
        self.memory
    }
}

impl<M> fmt::Debug for TooSmall<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("TooSmall").field("needed", &self.needed).finish_non_exhaustive()
    }
}

impl<M> fmt::Display for TooSmall<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the scene needs {} words of memory", self.needed)
    }
}

impl<M> core::error::Error for TooSmall<M> {}

/// What keeps a scene from starting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem<'a> {
    /// It needs this many words of memory.
    TooSmall(usize),
    /// It uses the step, the factor or the [part](super::Part) with this name, which the [engine](super::Engine) lacks.
    Lacks(&'a str),
}

impl fmt::Display for Problem<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooSmall(needed) => TooSmall { needed, memory: () }.fmt(out),
            Self::Lacks(name) => write!(out, "the scene uses `{name}`, which this program lacks"),
        }
    }
}

/// A [`Problem`], with the memory that was given to [`World::with`](super::World::with).
#[derive(Clone, PartialEq, Eq)]
pub struct StartError<M> {
    needed: Option<usize>,
    /// The start of a name, which outlives its scene so that the error can be passed up.
    lacks: heapless::String<64>,
    memory: M,
}

impl<M> StartError<M> {
    pub(super) fn new(problem: Problem<'_>, memory: M) -> Self {
        let mut error = Self { needed: None, lacks: heapless::String::new(), memory };
        match problem {
            Problem::TooSmall(needed) => error.needed = Some(needed),
            Problem::Lacks(name) => {
                _ = error.lacks.push_str(&name[..name.floor_char_boundary(error.lacks.capacity())])
            }
        }
        error
    }

    /// What it was.
    pub fn problem(&self) -> Problem<'_> {
        self.needed.map_or(Problem::Lacks(&self.lacks), Problem::TooSmall)
    }

    /// Gives the memory back.
    pub fn into_memory(self) -> M {
        self.memory
    }
}

impl<M> fmt::Debug for StartError<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("StartError").field(&self.problem()).finish()
    }
}

impl<M> fmt::Display for StartError<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem().fmt(out)
    }
}

impl<M> core::error::Error for StartError<M> {}
