//! The cards that come up from the bottom before, during and after a game.

use tinyfauna_core::math::TICKS_PER_SECOND;

use super::{battery, journal, lists};
use crate::draw::text::{self, Text, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::Memory;
use crate::view::{self, Sight, Subject, widgets};
use crate::{App, Outcome, Session};

/// The height of a card's rule and heading.
fn head_height(canvas: &Canvas<'_>) -> i32 {
    canvas.pick(34, 16)
}

/// The part of the screen that a card's two columns keep to, so that they stay together on a wide one.
fn columns(canvas: &Canvas<'_>) -> Area {
    let screen = canvas.screen();
    let margin = ((screen.width() - canvas.pick(240, 168)) / 2).max(0);
    Area { left: margin, right: screen.right - margin, ..screen }
}

/// Draws the world above `top`, and an empty card with a heading below it. Says whether any of the card shows.
#[inline(never)]
fn card<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, top: i32, title: &str, color: u16) -> bool {
    let screen = canvas.screen();
    view::close_up(canvas, sight, Area { bottom: top, ..screen }, Subject::Place(sight.focus()));
    canvas.fill(Area { top, ..screen }, theme::INK);
    canvas.fill(Area::new(0, top, screen.width(), canvas.pick(2, 1)), color);
    if canvas.shows_rows(top, top + head_height(canvas)) {
        let room = canvas.pick((screen.width() - 16) / 14, screen.width() / 7);
        canvas.heading(&canvas.fit(title, room as usize), screen.centre().0, top + canvas.pick(5, 2), color);
    }
    canvas.shows_rows(top, screen.bottom)
}

fn seed<M: Memory>(session: &Session<M>) -> Text {
    text!("Seed {}", session.seed())
}

#[inline(never)]
pub(super) fn intro<M: Memory>(canvas: &mut Canvas<'_>, app: &App<'_, M>, session: &Session<M>) {
    let (setup, controls, font) = (&session.setup, &session.rules.legend(), canvas.font());
    let words = if session.rules.shows_hint() || setup.hint.is_empty() { &setup.about } else { &setup.hint };
    let (words, inner) = (canvas.flowed(words), canvas.screen().grown(-canvas.pick(8, 1)));

    let widest = controls.iter().map(|&one| widgets::control_width(canvas, one)).max().unwrap_or(0);
    let across = canvas.pick(3, (inner.width() / (widest + 4)).max(1));
    let (pitch, down) = (canvas.pick((inner.width() + 10) / 3, inner.width() / across), canvas.pick(16, 10));
    let seed_top = widgets::footer_top(canvas.screen()) - canvas.pick(16, 10);
    let controls_top = seed_top - canvas.pick(6, 3) - down * controls.len().div_ceil(across as usize) as i32;
    let words_bottom = controls_top - canvas.pick(6, 3);
    let room = canvas.pick(4, (words_bottom - head_height(canvas)) / font.line);
    let lines = (text::wrap(&words, font.columns(inner.width())).count() as i32).min(room);
    let words_top = words_bottom - lines * font.line;

    if !card(
        canvas,
        &app.sight(session),
        words_top - head_height(canvas),
        &widgets::capitalised(&setup.name),
        theme::GOLD,
    ) {
        return;
    }
    canvas.paragraph(&words, Area { top: words_top, bottom: words_bottom, ..inner }, theme::PAPER);
    for (index, &control) in (0..).zip(controls) {
        let (x, y) = (inner.left + index % across * pitch, controls_top + index / across * down);
        widgets::control(canvas, control, x, y);
    }
    canvas.fill(Area::new(inner.left, seed_top - canvas.pick(4, 2), inner.width(), 1), theme::EDGE);
    if canvas.shows_line(seed_top) {
        let best = match app.save.best(setup.key) {
            _ if app.is_saved() => {
                text!("Saved at {}", &*widgets::clock(session.world().now() / u32::from(TICKS_PER_SECOND)))
            }
            0 => Text::default(),
            best => text!("Best {best}"),
        };
        let line = Area { top: seed_top, ..inner };
        widgets::pair(canvas, line, (&seed(session), theme::MUTED), (&best, theme::MUTED));
    }
    if app.is_saved() {
        widgets::footer(canvas, &[("A", "continue"), ("X", canvas.pick("new game", "new")), ("B", "back")]);
    } else {
        widgets::footer(canvas, &[("A", "start"), ("B", "back")]);
    }
}

#[inline(never)]
pub(super) fn paused<M: Memory>(canvas: &mut Canvas<'_>, app: &App<'_, M>, session: &Session<M>) {
    let (inner, controls) = (columns(canvas), &session.rules.legend());
    let height = canvas.pick(0, 10 * controls.len() as i32).max(5 * lists::row_height(canvas));
    let seed_top = inner.bottom - canvas.pick(15, 10);
    let menu_top = seed_top - canvas.pick(5, 2) - height;
    let top = menu_top - head_height(canvas) - 1;
    let sight = app.sight(session);
    let is_shown = card(canvas, &sight, top, "Paused", theme::GOLD);
    journal::draw(canvas, &sight, session, Area { bottom: top, ..canvas.screen() });
    if !is_shown {
        return;
    }
    battery(canvas, app, canvas.screen().right - canvas.pick(4, 1), top + canvas.pick(12, 4));
    let (left, right) = (inner.left + canvas.pick(10, 1), inner.right - canvas.pick(8, 1));
    let (width, gap) = canvas.pick((112, 28), (inner.width() / 2 - 2, inner.width() / 4 - 27));
    lists::rows(canvas, app, Area::new(left, menu_top, width, height));
    let (x, pitch) = (left + width + gap, (height as usize / controls.len().max(5)).max(1));
    for (&(key, action), y) in controls.iter().zip((menu_top + canvas.pick(2, 1)..).step_by(pitch)) {
        if canvas.shows_line(y) {
            let room = canvas.screen().right - x - widgets::control_width(canvas, (key, ""));
            widgets::control(canvas, (key, &canvas.fit(action, canvas.font().columns(room))), x, y);
        }
    }
    if canvas.shows_line(seed_top) {
        let line = Area { left, right, top: seed_top, ..inner };
        let tick = if app.is_saved() { text!("Saved") } else { text!("Tick {}", session.now()) };
        widgets::pair(canvas, line, (&seed(session), theme::MUTED), (&tick, theme::MUTED));
    }
}

#[inline(never)]
pub(super) fn ended<M: Memory>(canvas: &mut Canvas<'_>, app: &App<'_, M>, session: &Session<M>) {
    let (screen, inner, font) = (canvas.screen(), columns(canvas), canvas.font());
    let (title, detail) = session.rules.ending(&session.sight());
    let lines = || text::wrap(&detail, font.columns(screen.width() - 2));
    let (height, seed_top) =
        (app.items().count() as i32 * lists::row_height(canvas), screen.bottom - canvas.pick(15, 10));
    let menu_top = seed_top - canvas.pick(4, 1) - height;
    let detail_top = menu_top - canvas.pick(6, 3) - font.line * lines().count().max(1) as i32;
    let color = if session.outcome() == Some(Outcome::Won) { theme::GREEN } else { theme::RED };
    if !card(canvas, &app.sight(session), detail_top - canvas.pick(33, 16), title, color) {
        return;
    }
    for (line, row) in lines().zip(0..) {
        canvas.text_centred(line, screen.centre().0, detail_top + row * font.line, theme::PAPER);
    }
    let menu =
        Area::new(inner.left + canvas.pick(10, 1), menu_top, canvas.pick(100, inner.width() / 2 - 2), height);
    lists::rows(canvas, app, menu);

    let (x, room) = (canvas.pick(inner.left + 176, (menu.right + inner.right) / 2), inner.right - menu.right);
    let [label, score, best] = canvas.pick([2, 18, 50], [4, 16, 33]).map(|y| menu_top + y);
    if canvas.shows_rows(label, best + font.line) {
        canvas.text_centred("Score", x, label, theme::MUTED);
        canvas.heading(&canvas.fit(&text!("{}", session.score()), 9), x, score, theme::PAPER);
        let (words, color) = match app.is_new_best {
            true => (text!("New best!"), if app.frame & 8 == 0 { theme::GOLD } else { theme::ORANGE }),
            false => (text!("Best {}", app.save.best(session.setup.key)), theme::MUTED),
        };
        canvas.text_centred(&canvas.fit(&words, font.columns(room)), x, best, color);
    }
    if canvas.shows_line(seed_top) {
        canvas.text_centred(&seed(session), screen.centre().0, seed_top, theme::MUTED);
    }
}
