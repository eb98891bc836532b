//! The things that a menu can list.

use crate::BuiltIn;

/// A scene's place in the built-in list or the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    BuiltIn(usize),
    Pack(usize),
}

impl Origin {
    /// Its place among the scenes that have a best score and a saved game. A built-in lesson has neither.
    pub(super) const fn place(self) -> Option<usize> {
        match self {
            Self::BuiltIn(index) if index < BuiltIn::GAMES => Some(index),
            Self::BuiltIn(_) => None,
            Self::Pack(index) => Some(BuiltIn::GAMES + index),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Scene(Origin),
    Lessons,
    Pack,
    Seed,
    Options,
    Sound,
    Brightness,
    FrameTime,
    SelfTest,
    Bootloader,
    Resume,
    Continue,
    MindView,
    Restart,
    NewSeed,
    Quit,
}
