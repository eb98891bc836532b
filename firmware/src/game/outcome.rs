/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The player got home in time, or beat the last wave.
    Won,
    /// The player died or was too late, or a species died out.
    Lost,
}

impl Outcome {
    /// `won` or `lost`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}
