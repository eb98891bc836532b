use crate::math::{Length, Vector};

/// How near a target is. Nearer zones compare as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Zone {
    /// Too far to matter: the creature roams.
    #[default]
    Grey,
    /// Seen: the creature walks closer.
    Green,
    /// Near: the creature means to attack, and runs.
    Yellow,
    /// In reach: the creature deals damage.
    Red,
}

/// The radii of the aggression zones.
///
/// A target enters a zone at its radius and leaves it an eighth further out, so nothing flickers on an edge.
///
/// ```
/// use tinyfauna_core::math::Vector;
/// use tinyfauna_core::senses::{Zone, Zones};
///
/// let (zones, player) = (Zones::from_pixels(96, 48, 12), Vector::from_pixels(50, 0));
/// assert_eq!(zones.classify(Zone::Grey, Vector::ZERO, player), Zone::Green);
/// assert_eq!(zones.classify(Zone::Yellow, Vector::ZERO, player), Zone::Yellow);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Zones {
    green: Length,
    yellow: Length,
    red: Length,
}

impl Zones {
    /// Zones from their radii, widest first.
    pub const fn new(green: Length, yellow: Length, red: Length) -> Self {
        Self { green, yellow, red }
    }

    /// Zones from their radii in pixels, widest first.
    pub const fn from_pixels(green: u16, yellow: u16, red: u16) -> Self {
        Self::new(
            Length::from_pixels(green as i32),
            Length::from_pixels(yellow as i32),
            Length::from_pixels(red as i32),
        )
    }

    /// The radius at which a target is seen.
    pub const fn green(self) -> Length {
        self.green
    }

    /// The radius at which the creature means to attack.
    pub const fn yellow(self) -> Length {
        self.yellow
    }

    /// The radius at which it deals damage.
    pub const fn red(self) -> Length {
        self.red
    }

    /// The zone that a target is in, given the one that it was in.
    pub fn classify(self, was: Zone, position: Vector, target: Vector) -> Zone {
        let is_in =
            |zone, radius| position.is_within(target, if was >= zone { Self::exit(radius) } else { radius });
        if is_in(Zone::Red, self.red) {
            Zone::Red
        } else if is_in(Zone::Yellow, self.yellow) {
            Zone::Yellow
        } else if is_in(Zone::Green, self.green) {
            Zone::Green
        } else {
            Zone::Grey
        }
    }

    /// Where a zone of this radius is left.
    pub(crate) fn exit(radius: Length) -> Length {
        radius + Length::from_bits(radius.to_bits() >> 3)
    }
}
