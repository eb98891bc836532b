//! Numbers as people read them: pixels, degrees and shares.

use core::fmt::{Display, Formatter, Result};

use fixed::types::{I24F8, U1F15};

use super::{Angle, Length, Score, Vector};

impl Display for Length {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        I24F8::from_bits(self.to_bits()).fmt(out)
    }
}

impl Display for Vector {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        self.x.fmt(out)?;
        out.write_str(", ")?;
        self.y.fmt(out)
    }
}

impl Display for Angle {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        write!(out, "{}°", self.degrees())
    }
}

impl Display for Score {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        U1F15::from_bits(self.to_bits()).fmt(out)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Vector {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "{=i32}, {=i32}", self.x.pixels(), self.y.pixels());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_shown_in_their_units() {
        let place = Vector::new(Length::from_bits(640), Length::from_pixels(-3));
        let shown = std::format!("{place} {} {:.2}", Angle::QUARTER, Score::percent(35));
        assert_eq!(shown, "2.5, -3 90° 0.35");
    }
}
