/// What a quest is waiting for, as its screen shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal<'a> {
    /// The stage, counted from 1.
    pub stage: u32,
    /// The goal in the scene's words.
    pub words: &'a str,
    /// How many of the things, animals or seconds that it needs there are so far.
    pub done: u32,
    /// How many it needs.
    pub needed: u32,
}

/// A page of a quest's speech.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page<'a> {
    /// Who says it. It is empty for a narrator.
    pub speaker: &'a str,
    /// What is said.
    pub words: &'a str,
}
