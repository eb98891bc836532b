//! Small pieces that gauges and menus share.

use core::fmt::Write;

use crate::draw::art::icons;
use crate::draw::text::{self, Text};
use crate::draw::{Area, Canvas, Coat, Sheet, theme};

const KEY: Coat = Coat::new(0xE8_E4_D8);
/// The width of a key's picture and the gap after it.
const KEY_WIDTH: i32 = 16;
/// From one key to the next of those that are pressed together.
const CHORD_STEP: i32 = 13;

/// Draws an icon that is centred on a line of text, and returns where the text after it starts.
#[inline(never)]
pub(crate) fn icon(canvas: &mut Canvas<'_>, sheet: &Sheet, frame: usize, x: i32, y: i32) -> i32 {
    let picture = sheet.frame(frame);
    canvas.picture(picture, x, y + 7 - (picture.height + 1) / 2);
    x + picture.width + 2
}

/// The letters of a control such as `A` or `A+B`. The direction pad has none.
fn letters(key: &str) -> impl Iterator<Item = &str> {
    key.split('+').filter(|letter| letter.len() == 1)
}

fn keys_width(key: &str) -> i32 {
    KEY_WIDTH + CHORD_STEP * (letters(key).count().max(1) as i32 - 1)
}

/// A button, or several together, and what it does.
#[inline(never)]
pub(crate) fn control(canvas: &mut Canvas<'_>, (key, action): (&str, &str), x: i32, y: i32) -> i32 {
    canvas.wear(KEY);
    for (letter, x) in letters(key).zip((x..).step_by(CHORD_STEP as usize)) {
        canvas.picture(icons::KEY.frame(0), x, y);
        canvas.text(letter, x + 3, y, theme::INK);
    }
    if letters(key).next().is_none() {
        canvas.picture(icons::PAD.frame(0), x, y);
    }
    canvas.text(action, x + keys_width(key), y, theme::MUTED)
}

/// A row of controls, spread evenly across the screen.
#[inline(never)]
pub(crate) fn controls(canvas: &mut Canvas<'_>, controls: &[(&str, &str)], y: i32) {
    let used: i32 = controls.iter().map(|(key, action)| keys_width(key) + text::width(action)).sum();
    let gap = ((240 - used) / (controls.len() as i32 + 1)).min(20);
    let start = (240 - used - gap * (controls.len() as i32 - 1)) / 2;
    controls.iter().fold(start, |x, &one| control(canvas, one, x, y) + gap);
}

/// The strip of controls along the bottom of the screen.
pub(crate) fn footer(canvas: &mut Canvas<'_>, list: &[(&str, &str)]) {
    canvas.fill(Area::new(0, 224, 240, 16), theme::INK);
    controls(canvas, list, 226);
}

/// Shows which `room` rows of `count` are in view, if not all are.
#[inline(never)]
pub(crate) fn scroll_bar(canvas: &mut Canvas<'_>, track: Area, first: usize, room: usize, count: usize) {
    if count > room {
        let along = |rows| track.height() * rows as i32 / count as i32;
        canvas.fill(track, theme::PANEL);
        canvas
            .fill(Area::new(track.left, track.top + along(first), track.width(), along(room)), theme::MUTED);
    }
}

/// A name such as `look_around`, with spaces for underscores.
#[inline(never)]
pub(crate) fn spoken(name: &str) -> Text<64> {
    let mut text = Text::default();
    let _ = name.chars().try_for_each(|letter| text.write_char(if letter == '_' { ' ' } else { letter }));
    text
}

/// A name as a title.
pub(crate) fn capitalised(name: &str) -> Text<64> {
    let mut letters = name.chars();
    let first = letters.next().unwrap_or(' ').to_ascii_uppercase();
    Text::new(format_args!("{first}{}", &*spoken(letters.as_str())))
}
