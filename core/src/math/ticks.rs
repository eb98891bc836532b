use bytemuck::{Pod, Zeroable};

/// How many ticks make a second.
pub const TICKS_PER_SECOND: u16 = 30;

/// A duration of up to 65,535 ticks, a little over 36 minutes.
///
/// ```
/// use tinyfauna_core::math::Ticks;
///
/// assert_eq!(Ticks::seconds(2), Ticks::new(60));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Ticks(u16);

impl Ticks {
    /// No time.
    pub const ZERO: Self = Self(0);

    /// A number of ticks.
    pub const fn new(ticks: u16) -> Self {
        Self(ticks)
    }

    /// A number of seconds, or the longest duration if that is less.
    pub const fn seconds(seconds: u16) -> Self {
        Self(seconds.saturating_mul(TICKS_PER_SECOND))
    }

    /// The number of ticks.
    pub const fn get(self) -> u16 {
        self.0
    }
}
