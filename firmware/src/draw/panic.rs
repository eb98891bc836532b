use core::fmt::Display;

use super::text::Text;
use super::{Area, Canvas, Frame, theme};

/// Draws the screen that tells the owner of a panic. Pass the `PanicInfo` as the message.
pub fn draw_panic(frame: &mut Frame, message: &dyn Display) {
    let canvas = &mut Canvas::rows(0, frame.pixels_mut());
    canvas.fill(Area::SCREEN, theme::INK);
    canvas.fill(Area::new(0, 0, 240, 36), theme::rgb(0xB0_28_38));
    canvas.heading("Crashed", 120, 5, theme::PAPER);
    canvas.paragraph(&Text::<384>::new(message), Area::new(8, 44, 224, 154), theme::PAPER);
    let advice = "Please report this with a photo.\nSwitch off and on to restart.";
    canvas.paragraph(advice, Area::new(8, 204, 224, 28), theme::GOLD);
}
