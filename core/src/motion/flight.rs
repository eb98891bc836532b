use bytemuck::{Pod, Zeroable};
use rand_core::RngCore;

use super::{Manoeuvre, Move, Pattern};
use crate::math::{Angle, Length, Score, Vector, below};

/// A pattern that ends nearer its start than this was meant to close.
const CLOSED: Length = Length::from_pixels(1);

/// One pass through a pattern's moves.
///
/// A pattern that ends within a pixel of its start takes one more tick to settle exactly on it, so laps
/// never drift.
///
/// ```
/// use tinyfauna_core::math::{Angle, Length, Vector};
/// use tinyfauna_core::motion::{Flight, Pattern};
///
/// let circle = Pattern::BUILT_IN[0];
/// let (mut flight, mut position) = (Flight::new(Angle::ZERO), Vector::ZERO);
/// while let Some(stroke) = flight.advance(circle.moves(), Length::from_pixels(2), None) {
///     position += stroke.step();
/// }
/// assert_eq!(position, Vector::ZERO);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Flight {
    /// From where it began.
    pub(crate) offset: Vector,
    /// The heading at the start or the last aim. Turns are counted from it in whole degrees, so they add
    /// up exactly.
    pub(crate) base: Angle,
    pub(crate) degrees: i16,
    pub(crate) line: u16,
    pub(crate) elapsed: u16,
    /// Which of its pilot's patterns this is.
    pub(crate) pattern: u16,
    pub(crate) mirror: u16,
}

/// One tick of a [`Flight`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stroke {
    step: Vector,
    heading: Angle,
    shot: Option<Angle>,
}

impl Stroke {
    /// How to move.
    pub const fn step(self) -> Vector {
        self.step
    }

    /// Which way to face.
    pub const fn heading(self) -> Angle {
        self.heading
    }

    /// The direction of the shot to fire, if any.
    pub const fn shot(self) -> Option<Angle> {
        self.shot
    }
}

impl Flight {
    /// The start of a flight on a heading.
    pub const fn new(heading: Angle) -> Self {
        Self { offset: Vector::ZERO, base: heading, degrees: 0, line: 0, elapsed: 0, pattern: 0, mirror: 0 }
    }

    /// The same flight with left and right swapped.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self { mirror: (self.mirror == 0) as u16, ..self }
    }

    /// Any of `patterns` patterns, mirrored half the time.
    pub(crate) fn draw(heading: Angle, patterns: usize, random: &mut (impl RngCore + ?Sized)) -> Self {
        let pattern = below(random, u16::try_from(patterns).unwrap_or(u16::MAX));
        Self { pattern, mirror: below(random, 2), ..Self::new(heading) }
    }

    /// The next tick, or `None` when the moves are done. `aim` is the bearing of the target.
    pub fn advance(&mut self, moves: &[Move], speed: Length, aim: Option<Angle>) -> Option<Stroke> {
        let mut shot = None;
        while let Some(&line) = moves.get(usize::from(self.line)).filter(|_| self.line < u16::MAX) {
            match (line.manoeuvre(), aim) {
                (Manoeuvre::Aim, Some(aim)) => (self.base, self.degrees) = (aim, 0),
                (Manoeuvre::Fire, _) => shot = Some(self.heading(Angle::ZERO)),
                _ => {}
            }
            if self.elapsed < line.ticks {
                self.elapsed += 1;
                let heading = self.heading(turned(line, self.elapsed));
                let flies = line.manoeuvre() == Manoeuvre::Fly;
                // It goes along the chord of this tick's turn, so a symmetric arc ends level with its start.
                let before = self.heading(turned(line, self.elapsed - 1));
                let chord = before + Angle::from_bits((before.turn_to(heading) / 2) as u16);
                let step = if flies { Vector::polar(chord, speed) } else { Vector::ZERO };
                self.offset += step;
                return Some(Stroke { step, heading, shot });
            }
            self.degrees = (self.degrees % 360 + line.degrees % 360) % 360;
            (self.line, self.elapsed) = (self.line + 1, 0);
        }
        let closes = self.offset.is_within(Vector::ZERO, CLOSED.min(speed));
        let step = if closes { -self.offset } else { Vector::ZERO };
        self.offset += step;
        (step != Vector::ZERO || shot.is_some()).then(|| Stroke { step, heading: self.facing(), shot })
    }

    /// The heading after the moves that are done.
    pub fn facing(&self) -> Angle {
        self.heading(Angle::ZERO)
    }

    fn heading(&self, turning: Angle) -> Angle {
        let turn = Angle::from_degrees(self.degrees.into()) + turning;
        if self.mirror == 0 { self.base + turn } else { self.base - turn }
    }
}

/// How far a move has turned after some of its ticks.
fn turned(line: Move, elapsed: u16) -> Angle {
    if line.degrees == 0 {
        return Angle::ZERO;
    }
    let whole = (u32::from(line.degrees.unsigned_abs()) * 65536 + 180) / 360;
    let (ticks, elapsed) = (u32::from(line.ticks), u32::from(elapsed));
    let part = Angle::from_bits((whole / ticks * elapsed + whole % ticks * elapsed / ticks) as u16);
    if line.degrees < 0 { -part } else { part }
}

/// Flies patterns one after another, each drawn at random and mirrored half the time.
///
/// ```
/// use tinyfauna_core::math::{Angle, Length, Random, Vector};
/// use tinyfauna_core::motion::{Pattern, Pilot};
///
/// let mut random = Random::new(1);
/// let (mut pilot, mut position) = (Pilot::new(Pattern::BUILT_IN, Angle::ZERO, &mut random), Vector::ZERO);
/// for _ in 0..300 {
///     position += pilot.fly(Length::from_pixels(2), None, &mut random).step();
/// }
/// assert_ne!(position, Vector::ZERO);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pilot<'a> {
    patterns: &'a [Pattern<'a>],
    flight: Flight,
}

impl<'a> Pilot<'a> {
    /// A pilot at the start of one of its patterns. With none, it hovers.
    pub fn new(patterns: &'a [Pattern<'a>], heading: Angle, random: &mut (impl RngCore + ?Sized)) -> Self {
        Self { patterns, flight: Flight::draw(heading, patterns.len(), random) }
    }

    /// The pilot that had this [`flight`](Self::flight), given the same patterns.
    pub const fn resume(patterns: &'a [Pattern<'a>], flight: Flight) -> Self {
        Self { patterns, flight }
    }

    /// All of its state but the patterns that it borrows, for saving.
    pub const fn flight(&self) -> Flight {
        self.flight
    }

    /// The pattern being flown.
    pub fn pattern(&self) -> Option<Pattern<'a>> {
        self.patterns.get(usize::from(self.flight.pattern)).copied()
    }

    /// The next tick. `aim` is the bearing of the target.
    pub fn fly(&mut self, speed: Length, aim: Option<Angle>, random: &mut (impl RngCore + ?Sized)) -> Stroke {
        let advance = |pilot: &mut Self| pilot.flight.advance(pilot.pattern()?.moves(), speed, aim);
        advance(self).unwrap_or_else(|| {
            let heading = self.flight.facing();
            *self = Self::new(self.patterns, heading, random);
            advance(self).unwrap_or(Stroke { heading, ..Stroke::default() })
        })
    }
}

/// Chase, then pattern: says whether to fly patterns round a target or to chase it.
///
/// Patterns begin at the radius, and one that has begun is only broken off at one and a half times it.
///
/// ```
/// use tinyfauna_core::math::Vector;
/// use tinyfauna_core::motion::Standoff;
///
/// let (standoff, bee) = (Standoff::default(), Vector::from_pixels(55, 0));
/// assert!(!standoff.flies_pattern(bee, Vector::ZERO, false));
/// assert!(standoff.flies_pattern(bee, Vector::ZERO, true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Standoff(Length);

impl Standoff {
    /// Patterns within this radius. The default is 50 pixels.
    pub const fn new(radius: Length) -> Self {
        Self(radius)
    }

    /// Whether to fly a pattern now, given whether one is under way.
    pub fn flies_pattern(self, position: Vector, target: Vector, under_way: bool) -> bool {
        position.is_within(target, if under_way { self.0 + self.0 * Score::HALF } else { self.0 })
    }
}

impl Default for Standoff {
    fn default() -> Self {
        Self::new(Length::from_pixels(50))
    }
}
