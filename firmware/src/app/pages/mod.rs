//! Draws each of the app's screens.

mod cards;
mod frame_time;
mod journal;
mod lists;
mod mind;
mod self_test;
#[cfg(test)]
mod tests;
mod title;

use tinyfauna_core::math::Score;

use super::play::CURTAIN_FRAMES;
use super::{App, Screen};
use crate::draw::{Area, Canvas, theme};
use crate::game::Memory;

pub(super) fn draw<M: Memory>(canvas: &mut Canvas<'_>, app: &App<'_, M>) {
    match (app.screen, app.stage.session()) {
        (Screen::Lessons, _) => lists::list(canvas, app, "Lessons"),
        (Screen::Pack, _) => lists::list(canvas, app, "Your scenes"),
        (Screen::Options, _) => lists::list(canvas, app, "Options"),
        (Screen::Seed, _) => lists::seed(canvas, app),
        (Screen::Message, _) => lists::message(canvas, &app.message),
        (Screen::SelfTest, _) => self_test::draw(canvas, app),
        (Screen::Title, _) | (_, None) => title::draw(canvas, app),
        (Screen::Intro, Some(session)) => cards::intro(canvas, app, session),
        (Screen::Paused, Some(session)) => cards::paused(canvas, app, session),
        (Screen::Mind, Some(session)) => mind::draw(canvas, &app.mind, session, app.sight(session)),
        (Screen::Ended, Some(session)) if app.shown_for >= CURTAIN_FRAMES => {
            cards::ended(canvas, app, session)
        }
        (Screen::Playing | Screen::Ended, Some(session)) => {
            session.rules.draw(canvas, &app.sight(session), app.speed)
        }
    }
    if app.save.settings.frame_time {
        frame_time::draw(canvas, &app.input, app.shown_for, app.screen == Screen::Playing);
    }
}

/// The battery's level, on machines that have one, by its top right corner.
#[inline(never)]
fn battery<M>(canvas: &mut Canvas<'_>, app: &App<'_, M>, right: i32, top: i32) {
    let Some(battery) = app.input.battery else { return };
    let (width, height) = canvas.pick((25, 13), (19, 11));
    let plate = Area::new(right - width, top, width, height);
    let (case, level) =
        (Area { left: plate.left + 3, right: right - 4, ..plate.grown(-2) }, Score::percent(battery.percent));
    canvas.rounded(plate, theme::INK);
    canvas.outline(case, theme::PAPER);
    canvas.fill(Area::new(case.right, case.centre().1 - 1, 2, 3), theme::PAPER);
    canvas.gauge(case.grown(-2), level, if battery.is_low() { theme::RED } else { theme::GREEN });
    if battery.is_charging {
        canvas.centred(crate::draw::art::icons::BREATH.frame(0), case.centre());
    }
}
