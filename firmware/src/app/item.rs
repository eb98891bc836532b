//! The things that a menu can list.

/// A scene's place in the built-in list or the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    BuiltIn(usize),
    Pack(usize),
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
    MindView,
    Restart,
    NewSeed,
    Quit,
}
