//! The test card.

use tinyfauna_core::math::Score;

use crate::app::self_test::{EXPECTED, TICKS};
use crate::draw::text::text;
use crate::draw::theme::{self, rgb};
use crate::draw::{Area, Canvas};
use crate::{App, Button};

/// Each bar is lettered, so that swapped or inverted channels show.
const BARS: [(&str, u32); 8] = [
    ("R", 0xFF_00_00),
    ("G", 0x00_FF_00),
    ("B", 0x00_00_FF),
    ("C", 0x00_FF_FF),
    ("M", 0xFF_00_FF),
    ("Y", 0xFF_FF_00),
    ("W", 0xFF_FF_FF),
    ("K", 0x00_00_00),
];

/// Each button's label and place, in the order of `Button::ALL`.
const KEYS: [(&str, i32, i32); 8] = [
    ("up", 48, 92),
    ("down", 48, 132),
    ("left", 26, 112),
    ("right", 70, 112),
    ("A", 186, 112),
    ("B", 164, 132),
    ("X", 164, 92),
    ("Y", 142, 112),
];

pub(super) fn draw<M>(canvas: &mut Canvas<'_>, app: &App<'_, M>) {
    let test = &app.self_test;
    canvas.fill(Area::SCREEN, theme::INK);
    canvas.outline(Area::SCREEN, 0xFFFF);
    for ((name, color), x) in BARS.into_iter().zip((8..).step_by(28)) {
        canvas.fill(Area::new(x, 8, 28, 42), rgb(color));
        canvas.label(name, x + 14, 32, theme::PAPER);
    }
    for step in 0..32 {
        canvas.fill(Area::new(8 + 7 * step, 50, 7, 14), rgb(step as u32 * 0x08_08_08));
    }
    let prompt = if test.tried.bits() == u8::MAX { "All eight buttons work" } else { "Press every button" };
    canvas.text_centred(
        prompt,
        120,
        72,
        if test.tried.bits() == u8::MAX { theme::GREEN } else { theme::PAPER },
    );
    for (&button, (name, x, y)) in Button::ALL.iter().zip(KEYS) {
        let (plate, ink) = match (app.keys.held.contains(button), test.tried.contains(button)) {
            (true, _) => (theme::GOLD, theme::INK),
            (false, true) => (theme::GREEN, theme::INK),
            (false, false) => (theme::PANEL, theme::MUTED),
        };
        canvas.rounded(Area::new(x - 6, y, 41, 17), plate);
        canvas.text_centred(name, x + 15, y + 2, ink);
    }

    canvas.text(&text!("Host's hash {EXPECTED:08x}"), 12, 162, theme::MUTED);
    let x = canvas.text("This run's  ", 12, 178, theme::MUTED);
    if let Some(hash) = test.hash {
        let (verdict, color) = if hash == EXPECTED { ("PASS", theme::GREEN) } else { ("FAIL", theme::RED) };
        canvas.text(&text!("{hash:08x}"), x, 178, color);
        canvas.heading(verdict, 198, 164, color);
    } else {
        canvas.gauge(Area::new(x, 182, 56, 6), Score::ratio(test.ticks, TICKS), theme::BLUE);
    }
    canvas.text_centred("A white line should edge all", 120, 196, theme::MUTED);
    canvas.text_centred("four sides. Hold B to leave.", 120, 210, theme::MUTED);
}
