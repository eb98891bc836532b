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
    /// In the order of their numbers in hashes and snapshots.
    const NUMBERED: [Option<Self>; 3] = [None, Some(Self::Won), Some(Self::Lost)];

    pub(crate) fn number(outcome: Option<Self>) -> u32 {
        Self::NUMBERED.iter().take_while(|&&other| other != outcome).count() as u32
    }

    pub(crate) fn numbered(number: u32) -> Option<Option<Self>> {
        Self::NUMBERED.get(number as usize).copied()
    }

    /// `won` or `lost`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}
