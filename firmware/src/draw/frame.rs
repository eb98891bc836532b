use core::fmt;

use bytemuck::Zeroable;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::{DrawTarget, Point, Size};
use embedded_graphics::primitives::Rectangle;

/// The screen's width in pixels.
pub const WIDTH: usize = 240;
/// The screen's height in pixels.
pub const HEIGHT: usize = 240;

/// Rows drawn at a time for a `DrawTarget`. They are on the stack.
const STRIP_ROWS: usize = 8;

/// A whole screen of RGB565 pixels, row by row.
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

/// Sends a screen to any target a few rows at a time. `render` gets the first row's number and the rows.
pub(crate) fn draw_in_strips<D: DrawTarget<Color = Rgb565>>(
    target: &mut D,
    render: impl Fn(usize, &mut [u16]),
) -> Result<(), D::Error> {
    let mut strip = [0; WIDTH * STRIP_ROWS];
    for top in (0..HEIGHT).step_by(STRIP_ROWS) {
        render(top, &mut strip);
        let area = Rectangle::new(Point::new(0, top as i32), Size::new(WIDTH as u32, STRIP_ROWS as u32));
        target.fill_contiguous(&area, strip.iter().map(|&pixel| RawU16::new(pixel).into()))?;
    }
    Ok(())
}
