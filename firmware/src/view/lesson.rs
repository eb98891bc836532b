//! A lesson's screen: the world, and a hint under it.

use tinyfauna_core::math::Score;

use super::world::{Subject, camera, close_up, focus};
use super::{pixel, widgets};
use crate::Session;
use crate::draw::text::{self, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::Memory;
use crate::game::lesson::VIEW;

const WORLD: Area = Area::new(0, 0, VIEW.0, VIEW.1);

pub(super) fn draw<M: Memory>(canvas: &mut Canvas<'_>, session: &Session<M>) {
    let on = focus(session);
    close_up(canvas, session, WORLD, Subject::Place(on));
    canvas.window(WORLD, camera(session, WORLD, on), |canvas| {
        let is_hurt = |health| health > Score::ZERO && health < Score::percent(98);
        for player in session.world().players().filter(|player| is_hurt(player.health())) {
            let (x, y) = pixel(player.position());
            let bar = Area::new(x - 7, y - 18, 15, 2);
            canvas.fill(bar.grown(1), theme::INK);
            canvas.gauge(bar, player.health(), theme::RED);
        }
    });

    canvas.fill(Area { top: WORLD.bottom, ..Area::SCREEN }, theme::INK);
    if session.setup.hint.is_empty() {
        let name = text::fitted(&session.setup.name, 18);
        let count = session.world().creatures().count();
        canvas.text(&name, 4, 211, theme::GOLD);
        canvas.text_right(&text!("{count} alive"), 236, 211, theme::PAPER);
        let controls = session.controls();
        widgets::controls(canvas, &controls[controls.len().saturating_sub(4)..], 226);
    } else {
        canvas.paragraph(&session.setup.hint, Area::new(5, 210, 231, 30), theme::PAPER);
    }
}
