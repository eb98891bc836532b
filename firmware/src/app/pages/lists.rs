//! Menus, and the plain pages that go with them.

use super::battery;
use crate::App;
use crate::app::Message;
use crate::app::item::Item;
use crate::draw::art::icons;
use crate::draw::text::{self, Text, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::Memory;
use crate::stored::Settings;
use crate::view::widgets;

/// The height of a menu's row.
pub(super) fn row_height(canvas: &Canvas<'_>) -> i32 {
    canvas.pick(17, 12)
}

/// Clears the screen, and puts a heading above and controls below. Returns what is between them.
#[inline(never)]
fn page(canvas: &mut Canvas<'_>, title: &str, controls: &[(&str, &str)]) -> Area {
    let screen = canvas.screen();
    let body = Area { top: canvas.pick(32, 14), bottom: widgets::footer_top(screen), ..screen };
    canvas.fill(Area { bottom: body.top, ..screen }, theme::PANEL);
    canvas.fill(body, theme::INK);
    canvas.heading(title, screen.centre().0, canvas.pick(3, 0), theme::GOLD);
    widgets::footer(canvas, controls);
    body
}

/// The present menu's items, scrolled to keep the cursor in `area`.
#[inline(never)]
pub(super) fn rows<M: Memory>(canvas: &mut Canvas<'_>, app: &App<'_, M>, area: Area) {
    if !canvas.shows_rows(area.top, area.bottom) {
        return;
    }
    let height = row_height(canvas);
    let (count, room) = (app.items().count(), (area.height() / height) as usize);
    let first = app.cursor.saturating_sub(room / 2).min(count.saturating_sub(room));
    for (index, y) in (first..first + room).zip((area.top..).step_by(height as usize)) {
        let Some(item) = app.item(index).filter(|_| canvas.shows_rows(y, y + height)) else { continue };
        let is_chosen = index == app.cursor;
        if is_chosen {
            canvas.rounded(Area::new(area.left, y, area.width(), height - 1), theme::GOLD);
        }
        let (ink, faint) = if is_chosen { (theme::INK, theme::INK) } else { (theme::PAPER, theme::MUTED) };
        let (margin, label, font) = (canvas.pick(7, 3), app.label(item), canvas.font());
        let line =
            Area { left: area.left + margin, right: area.right - margin, top: y + canvas.pick(2, 1), ..area };
        // A long value leaves the label a few letters.
        let columns = font.columns(line.width());
        let value = canvas.fit(&value(app, item), columns - text::columns(label).min(6).min(columns - 1) - 1);
        canvas.text_right(&value, line.right + 1, line.top, faint);
        let room = columns - text::columns(&value) - usize::from(!value.is_empty());
        canvas.text(&canvas.fit(label, room), line.left, line.top, ink);
    }
    let track = Area::new(area.right + canvas.pick(3, 1), area.top, 2, room as i32 * height);
    canvas.scroll_bar(track, first, room, count);
}

/// What is shown at the right of an item.
fn value<M: Memory>(app: &App<'_, M>, item: Item) -> Text {
    let (settings, switch) = (app.save.settings, |is_on| Text::new(if is_on { "on" } else { "off" }));
    match item {
        Item::Scene(origin) if app.has_saved_game(origin) => Text::new("continue"),
        Item::Scene(origin) => match app.best(origin) {
            0 => Text::default(),
            best => text!("best {best}"),
        },
        Item::Pack => match &app.pack {
            Ok(scenes) => Text::new(scenes.len()),
            Err(tinyfauna_core::world::FormatError::NotOurs) => Text::default(),
            Err(tinyfauna_core::world::FormatError::Newer { .. }) => Text::new("too new"),
            Err(_) => Text::new("damaged"),
        },
        Item::Seed => match (app.seeds.chosen, app.seeds.last) {
            (Some(seed), _) => text!("fixed {seed}"),
            (None, Some(seed)) => text!("last {seed}"),
            (None, None) => Text::new("random"),
        },
        Item::Sound => switch(settings.sound),
        Item::FrameTime => switch(settings.frame_time),
        Item::Brightness => text!("{}/{}", settings.brightness, Settings::BRIGHTEST),
        _ => Text::default(),
    }
}

/// A menu with a few lines about the item under the cursor.
pub(super) fn list<M: Memory>(canvas: &mut Canvas<'_>, app: &App<'_, M>, title: &str) {
    let (body, height) = (page(canvas, title, &[("A", "choose"), ("B", "back")]), row_height(canvas));
    battery(canvas, app, body.right - canvas.pick(2, 1), canvas.pick(9, 1));
    let (left, right, top) = canvas.pick((12, body.right - 12, 39), (1, body.right - 4, 17));
    let count = canvas.pick(7, (body.height() * 2 / 3 - 4) / height);
    let rule = top + count * height + canvas.pick(4, 2);
    rows(canvas, app, Area { left, top, right, bottom: top + count * height });
    if !canvas.shows_rows(rule, body.bottom) {
        return;
    }
    let about = match app.item(app.cursor) {
        Some(Item::Scene(origin)) => app.describe(origin).1,
        Some(Item::Sound) => "Beeps and tunes, where there is a speaker.",
        Some(Item::Brightness) => "The backlight. It also dims when no button is pressed for a while.",
        Some(Item::FrameTime) => "Shows how much of its 33.3 ms each frame takes.",
        Some(Item::SelfTest) => "Checks the colours, the edges, the buttons and the arithmetic.",
        Some(Item::Bootloader) => "Restarts as a USB drive, to take new firmware or a pack.",
        _ => "",
    };
    canvas.fill(Area { left, top: rule, right, bottom: rule + 1 }, theme::EDGE);
    let words = Area { left, top: rule + canvas.pick(4, 3), right: right + canvas.pick(1, 3), ..body };
    canvas.paragraph(about, words, theme::MUTED);
}

#[inline(never)]
pub(super) fn message(canvas: &mut Canvas<'_>, message: &Message) {
    let controls: &[_] =
        if message.asks_bootloader { &[("A", "restart"), ("B", "back")] } else { &[("A", "OK")] };
    let (body, words) = (page(canvas, message.title, controls), &*message.body);
    // A command stands out, however many lines it takes.
    let color = |line: &str| {
        // Indexing the text would bring in the message for a bad index, whose tables take kilobytes of flash.
        let before = &words.as_bytes()[..line.as_ptr().addr() - words.as_ptr().addr()];
        let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        if words.get(start..).is_some_and(|part| part.starts_with("tinyfauna ")) {
            theme::GOLD
        } else {
            theme::PAPER
        }
    };
    if canvas.is_small() {
        canvas.prose(words, Area { top: body.top + 3, ..body.grown(-1) }, &color);
    } else {
        let area = Area { bottom: 218, ..body.grown(-8) };
        words.lines().fold(48, |top, part| canvas.prose(part, Area { top, ..area }, &color) + 6);
    }
}

#[inline(never)]
pub(super) fn seed<M: Memory>(canvas: &mut Canvas<'_>, app: &App<'_, M>) {
    let body = page(canvas, "Seed", &[("A", "use"), ("X", "random"), ("Y", "last"), ("B", "back")]);
    let (middle, font) = (body.centre().0, canvas.font());
    let about = "The same seed and the same presses give the same run, here or on a computer.";
    let words = canvas.pick(Area::new(12, 44, body.width() - 23, 42), Area::new(1, 16, body.width() - 2, 40));
    let end = canvas.paragraph(about, words, theme::MUTED);

    let (pitch, height) = canvas.pick((22, 30), (12, 15));
    let (entry, top) = (&app.seed_entry, canvas.pick(112, (end + body.bottom - 35) / 2));
    let first = entry.digits.iter().position(|&digit| digit != 0).unwrap_or(entry.digits.len() - 1);
    let places = (middle - pitch * 9 / 2..).step_by(pitch as usize);
    for ((column, digit), x) in entry.digits.iter().enumerate().zip(places) {
        let is_chosen = column == entry.column;
        if canvas.shows_rows(top, top + height) {
            let plate = Area::new(x + 1 - pitch / 2, top, pitch - 2, height);
            canvas.rounded(plate, if is_chosen { theme::GOLD } else { theme::PANEL });
            let color = if column < first { theme::EDGE } else { theme::PAPER };
            let (x, y) = canvas.pick((x + 1, top + 2), (x, top + 1));
            canvas.heading(&text!("{digit}"), x, y, if is_chosen { theme::INK } else { color });
        }
        if is_chosen {
            let gap = canvas.pick(8, 6);
            canvas.centred(icons::ARROW.frame(0), (x, top - gap));
            canvas.turned(
                icons::ARROW.frame(0),
                (x, top + height + gap - 1),
                tinyfauna_core::math::Angle::HALF,
            );
        }
    }
    let (note, color) = match (entry.seed(), app.seeds.last) {
        (None, _) => (text!("The largest is {}", u32::MAX), theme::RED),
        (_, Some(last)) => (text!("The last run's was {last}"), theme::PAPER),
        (_, None) => return,
    };
    for (line, row) in text::wrap(&note, font.columns(body.width())).zip(0..) {
        canvas.text_centred(line, middle, top + canvas.pick(64, 26) + row * font.line, color);
    }
}
