use crate::map::{Grid, line_of_sight};
use crate::math::{Angle, Length, Score, Vector};
use crate::motion::Body;

/// How a target was sensed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Sense {
    /// In range, in the view cone and not behind a wall.
    Seen,
    /// Within earshot, whatever is between.
    Heard,
}

/// A target as others sense it: where it is, and how conspicuous.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Presence {
    position: Vector,
    visibility: Score,
    loudness: Score,
}

impl Presence {
    /// A silent target in plain view.
    pub const fn new(position: Vector) -> Self {
        Self { position, visibility: Score::ONE, loudness: Score::ZERO }
    }

    /// Sets the share of a watcher's range at which it is seen. Lower it for sneaking, cover and night.
    #[must_use]
    pub const fn with_visibility(self, visibility: Score) -> Self {
        Self { visibility, ..self }
    }

    /// Sets the share of a listener's range at which it is heard.
    #[must_use]
    pub const fn with_loudness(self, loudness: Score) -> Self {
        Self { loudness, ..self }
    }
}

/// A creature's eyes and ears.
///
/// ```
/// use tinyfauna_core::map::{TextMap, Tile};
/// use tinyfauna_core::math::{Angle, Length, Score};
/// use tinyfauna_core::motion::Body;
/// use tinyfauna_core::senses::{Presence, Sense, Senses};
///
/// let senses = Senses::new(Length::from_pixels(96))
///     .with_view(Angle::from_degrees(60))
///     .with_hearing(Length::from_pixels(40));
/// let (map, deer) = (TextMap::new(&["....."]), Body::new(Tile::new(2, 0).centre()));
/// let behind = Presence::new(Tile::new(0, 0).centre());
/// assert_eq!(senses.perceive(&map, &deer, behind), None);
/// assert_eq!(senses.perceive(&map, &deer, behind.with_loudness(Score::ONE)), Some(Sense::Heard));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Senses {
    sight: Length,
    view: Angle,
    hearing: Length,
}

impl Senses {
    /// Sight all round to this distance, and no hearing.
    pub const fn new(sight: Length) -> Self {
        Self { sight, view: Angle::HALF, hearing: Length::ZERO }
    }

    /// Narrows sight to this angle on each side of the heading.
    #[must_use]
    pub const fn with_view(self, view: Angle) -> Self {
        Self { view, ..self }
    }

    /// Sets the distance at which the loudest target is heard.
    #[must_use]
    pub const fn with_hearing(self, hearing: Length) -> Self {
        Self { hearing, ..self }
    }

    /// Whether, and how, a body with these senses notices a target.
    pub fn perceive(self, grid: &(impl Grid + ?Sized), body: &Body, target: Presence) -> Option<Sense> {
        let (from, to) = (body.position(), target.position);
        if from.is_within(to, self.sight * target.visibility)
            && (self.view >= Angle::HALF
                || from == to
                || (to - from).angle().between(body.heading()) <= self.view)
            && line_of_sight(grid, from, to)
        {
            return Some(Sense::Seen);
        }
        let earshot = self.hearing * target.loudness;
        (earshot > Length::ZERO && from.is_within(to, earshot)).then_some(Sense::Heard)
    }
}
