use core::fmt;
use core::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// The standard screen's width in pixels.
pub const WIDTH: usize = 240;
/// The standard screen's height in pixels.
pub const HEIGHT: usize = 240;

/// Room for a whole standard screen of RGB565 pixels, row by row. A smaller screen takes the start of it.
///
/// It takes 115,200 bytes, so on a board it belongs in a static.
#[derive(Clone, PartialEq, Eq, Zeroable)]
#[repr(C, align(4))]
pub struct Frame([[u16; WIDTH]; HEIGHT]);

impl Frame {
    /// A black frame.
    pub const fn new() -> Self {
        Self([[0; WIDTH]; HEIGHT])
    }

    /// The pixels, from the top left.
    pub const fn pixels(&self) -> &[u16] {
        self.0.as_flattened()
    }

    /// The pixels, from the top left.
    pub const fn pixels_mut(&mut self) -> &mut [u16] {
        self.0.as_flattened_mut()
    }
}

impl Deref for Frame {
    type Target = [u16];

    fn deref(&self) -> &[u16] {
        self.pixels()
    }
}

impl DerefMut for Frame {
    fn deref_mut(&mut self) -> &mut [u16] {
        self.pixels_mut()
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Frame").finish_non_exhaustive()
    }
}
