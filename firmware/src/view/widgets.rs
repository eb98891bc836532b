//! Small pieces that gauges and menus share.

use core::fmt::Write;

use crate::draw::art::icons;
use crate::draw::text::Text;
use crate::draw::{Area, Canvas, Coat, Sheet, theme};

const KEY: Coat = Coat::new(0xE8_E4_D8);

/// Draws an icon that is centred on a line of text, and returns where the text after it starts.
#[inline(never)]
pub(crate) fn icon(canvas: &mut Canvas<'_>, sheet: &Sheet, frame: usize, x: i32, y: i32) -> i32 {
    let picture = sheet.frame(frame);
    canvas.picture(picture, x, y + canvas.font().line / 2 - (picture.height() + 1) / 2);
    x + picture.width() + 2
}

/// The letters of a control such as `A` or `A+B`. The direction pad has none.
fn letters(key: &str) -> impl Iterator<Item = &str> {
    key.split('+').filter(|letter| letter.len() == 1)
}

/// From one key to the next of those that are pressed together.
fn chord_step(canvas: &Canvas<'_>) -> i32 {
    canvas.pick(13, 10)
}

/// The width of a control's keys and the gap after them.
fn keys_width(canvas: &Canvas<'_>, key: &str) -> i32 {
    canvas.pick(3, 1) + chord_step(canvas) * letters(key).count().max(1) as i32
}

#[inline(never)]
pub(crate) fn control_width(canvas: &Canvas<'_>, (key, action): (&str, &str)) -> i32 {
    keys_width(canvas, key) + canvas.font().width(action)
}

/// A button, or several together, and what it does. Returns where it ends.
#[inline(never)]
pub(crate) fn control(canvas: &mut Canvas<'_>, (key, action): (&str, &str), x: i32, y: i32) -> i32 {
    if !canvas.shows_line(y) {
        return x + control_width(canvas, (key, action));
    }
    canvas.wear(KEY);
    for (letter, x) in letters(key).zip((x..).step_by(chord_step(canvas) as usize)) {
        if canvas.is_small() {
            canvas.rounded(Area::new(x, y, 9, 9), KEY.color());
        } else {
            canvas.picture(icons::KEY.frame(0), x, y);
        }
        canvas.text(letter, x + canvas.pick(3, 2), y, theme::INK);
    }
    match letters(key).next() {
        None if canvas.is_small() => {
            canvas.fill(Area::new(x + 3, y, 3, 9), KEY.color());
            canvas.fill(Area::new(x, y + 3, 9, 3), KEY.color());
        }
        None => canvas.picture(icons::PAD.frame(0), x, y),
        Some(_) => {}
    }
    canvas.text(action, x + keys_width(canvas, key), y, theme::MUTED)
}

/// A row of controls, spread evenly across the screen. If a small one cannot hold them all, they take turns.
#[inline(never)]
pub(crate) fn controls(canvas: &mut Canvas<'_>, all: &[(&str, &str)], y: i32) {
    if !canvas.shows_line(y) {
        return;
    }
    let (room, mut shown) = (canvas.screen().width(), all);
    let used = |some: &[(&str, &str)]| some.iter().map(|&one| control_width(canvas, one)).sum::<i32>();
    if canvas.is_small() {
        let fits = |some: &[(&str, &str)]| used(some) + 3 * some.len() as i32 <= room;
        let mut shares = (1..all.len()).map(|turns| all.len().div_ceil(turns));
        let share = shares.find(|&share| all.chunks(share).all(fits)).unwrap_or(1);
        shown = all.chunks(share).nth(canvas.page(all.len().div_ceil(share), 1)).unwrap_or(all);
    }
    let (spare, count) = (room - used(shown), shown.len() as i32);
    let gap = (spare / (count + canvas.pick(1, 0)).max(1)).min(canvas.pick(20, 12));
    shown.iter().fold((spare - gap * (count - 1)) / 2, |x, &one| control(canvas, one, x, y) + gap);
}

/// The top of the [`footer`].
pub(crate) fn footer_top(screen: Area) -> i32 {
    screen.bottom - if screen.is_small() { 11 } else { 16 }
}

/// The strip of controls along the bottom of the screen.
#[inline(never)]
pub(crate) fn footer(canvas: &mut Canvas<'_>, list: &[(&str, &str)]) {
    let top = footer_top(canvas.screen());
    canvas.fill(Area { top, ..canvas.screen() }, theme::INK);
    controls(canvas, list, top + canvas.pick(2, 1));
}

/// Text at each end of the top line of an area. That on the left has the room that is left.
#[inline(never)]
pub(crate) fn pair(canvas: &mut Canvas<'_>, line: Area, left: (&str, u16), right: (&str, u16)) {
    let end = canvas.text_right(right.0, line.right, line.top, right.1);
    let room = canvas.font().columns(end - line.left).saturating_sub(usize::from(!right.0.is_empty()));
    canvas.text(&canvas.fit(left.0, room.max(1)), line.left, line.top, left.1);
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
    let Some(first) = letters.next().map(|first| first.to_ascii_uppercase()) else { return Text::default() };
    Text::new(format_args!("{first}{}", &*spoken(letters.as_str())))
}

/// A time in minutes and seconds.
pub(crate) fn clock(seconds: u32) -> Text {
    Text::new(format_args!("{}:{:02}", seconds / 60, seconds % 60))
}
