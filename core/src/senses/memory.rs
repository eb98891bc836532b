use crate::math::{Ticks, Vector};

/// Where a target was last sensed, until that is forgotten.
///
/// ```
/// use tinyfauna_core::math::{Ticks, Vector};
/// use tinyfauna_core::senses::Memory;
///
/// let (mut memory, corner) = (Memory::new(Ticks::new(2)), Vector::from_pixels(40, 8));
/// assert_eq!(memory.update(Some(corner)), Some(corner));
/// assert_eq!(memory.update(None), Some(corner));
/// assert_eq!(memory.update(None), Some(corner));
/// assert_eq!(memory.update(None), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Memory {
    span: Ticks,
    ticks_left: u16,
    position: Vector,
}

impl Memory {
    /// An empty memory that keeps a position for this long.
    pub const fn new(span: Ticks) -> Self {
        Self { span, ticks_left: 0, position: Vector::ZERO }
    }

    /// A memory that is part of the way to being forgotten.
    pub(crate) const fn resumed(span: Ticks, ticks_left: u16, position: Vector) -> Self {
        Self { span, ticks_left, position }
    }

    pub(crate) const fn ticks_left(&self) -> u16 {
        self.ticks_left
    }

    /// Passes one tick, in which the target was sensed or not, and gives where it is believed to be.
    pub fn update(&mut self, sensed: Option<Vector>) -> Option<Vector> {
        match sensed {
            Some(position) => (self.position, self.ticks_left) = (position, self.span.get()),
            None => self.ticks_left = self.ticks_left.checked_sub(1)?,
        }
        Some(self.position)
    }
}
