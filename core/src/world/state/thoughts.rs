//! The working state of a mind, as words in a defined order, for the hash and the snapshot's scratch part.

use super::{Animal, Spot};
use crate::math::{Angle, Vector};
use crate::motion::Flight;

pub(crate) const fn pair(low: u16, high: u16) -> u32 {
    low as u32 | (high as u32) << 16
}

const fn unpair(word: u32) -> (u16, u16) {
    (word as u16, (word >> 16) as u16)
}

impl Animal {
    #[inline]
    pub(crate) fn thoughts(&self) -> [u32; 11] {
        let [[a, b], [c, d], [e, f]] = self.way;
        [
            u32::from_le_bytes([self.state, self.knows, self.action, self.drive]),
            u32::from_le_bytes([self.held, self.zone, self.resolve, self.chance]),
            u32::from_le_bytes([self.rolled, self.memory, self.sulk, self.cooldown]),
            u32::from_le_bytes([self.stuck, self.stride, self.sequence, self.followed]),
            u32::from_le_bytes([self.corners, 0, a, b]),
            u32::from_le_bytes([c, d, e, f]),
            pair(self.course.to_bits(), self.speed),
            self.timer.into(),
            self.goal.0,
            self.seen.0,
            self.target,
        ]
    }

    pub(crate) fn set_thoughts(&mut self, words: [u32; 11]) {
        [self.state, self.knows, self.action, self.drive] = words[0].to_le_bytes();
        [self.held, self.zone, self.resolve, self.chance] = words[1].to_le_bytes();
        [self.rolled, self.memory, self.sulk, self.cooldown] = words[2].to_le_bytes();
        [self.stuck, self.stride, self.sequence, self.followed] = words[3].to_le_bytes();
        let ([corners, _, a, b], [c, d, e, f]) = (words[4].to_le_bytes(), words[5].to_le_bytes());
        (self.corners, self.way) = (corners, [[a, b], [c, d], [e, f]]);
        let (course, speed) = unpair(words[6]);
        (self.course, self.speed, self.timer) = (Angle::from_bits(course), speed, words[7] as u16);
        (self.goal, self.seen, self.target) = (Spot(words[8]), Spot(words[9]), words[10]);
    }
}

pub(crate) fn flight_words(flight: &Flight) -> [u32; 5] {
    let (x, y) = flight.offset.bits();
    [
        x as u32,
        y as u32,
        pair(flight.base.to_bits(), flight.degrees as u16),
        pair(flight.line, flight.elapsed),
        pair(flight.pattern, flight.mirror),
    ]
}

pub(crate) fn flight_from([x, y, turn, progress, which]: [u32; 5]) -> Flight {
    let ((base, degrees), (line, elapsed), (pattern, mirror)) =
        (unpair(turn), unpair(progress), unpair(which));
    let offset = Vector::from_bits(x as i32, y as i32);
    Flight { offset, base: Angle::from_bits(base), degrees: degrees as i16, line, elapsed, pattern, mirror }
}
