use core::fmt;

/// Why a world would not do what it was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Refused {
    /// The scene's limit is reached.
    Full,
    /// The place is off the map, or someone would be in a wall.
    Blocked,
    /// There is no such creature, species, terrain, state, need, call or kind of item.
    Unknown,
    /// The scene does not give its species what that takes: `obeys` for orders and items, `damage` or `shots` to
    /// fight, `memory` for trust, or `tagged` for a tag. Nor can a body be given orders or stunned while the game drives it.
    Unable,
    /// A time, a distance or a number is beyond what the command takes.
    OutOfRange,
}

impl fmt::Display for Refused {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Full => "the scene's limit is reached",
            Self::Blocked => "the place is off the map, or someone would be in a wall",
            Self::Unknown => "there is no such creature, species or terrain",
            Self::Unable => "it cannot do that: see its species' `obeys`, `damage`, `memory` and `tagged`",
            Self::OutOfRange => "a value is out of its range",
        })
    }
}

impl core::error::Error for Refused {}
