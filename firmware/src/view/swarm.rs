//! The shooter's screen.

use super::terrain::scatter;
use super::widgets;
use super::world::{Subject, close_up, focus};
use crate::Session;
use crate::draw::art::icons;
use crate::draw::text::text;
use crate::draw::{Area, Canvas, theme};
use crate::game::Memory;
use crate::game::swarm::Swarm;

pub(super) fn draw<M: Memory>(canvas: &mut Canvas<'_>, session: &Session<M>, swarm: &Swarm) {
    close_up(canvas, session, Area::SCREEN, Subject::Place(focus(session)));
    canvas.text(&text!("{:06}", session.score()), 4, 2, theme::PAPER);
    canvas.text_centred(&text!("Wave {}/{}", swarm.wave + 1, swarm.waves()), 114, 2, theme::MUTED);
    for life in 0..swarm.lives as i32 {
        widgets::icon(canvas, &icons::LIFE, 0, 228 - 9 * life, 1);
    }
    if swarm.is_between_waves() && session.outcome().is_none() {
        canvas.heading(&text!("Wave {}", swarm.wave + 1), 120, 84, theme::GOLD);
        if swarm.wave == 0 {
            widgets::controls(canvas, session.controls(), 124);
        }
    }
}

/// Three layers of stars that drift down at their own speeds.
pub(super) fn stars(canvas: &mut Canvas<'_>, now: u32) {
    const LAYERS: [u16; 3] = [theme::EDGE, theme::rgb(0x70_80_B8), theme::MUTED];
    for (layer, color) in (1..).zip(LAYERS) {
        for star in 0..14 {
            let place = scatter(star, layer);
            let y = (place >> 8).wrapping_add(now.wrapping_mul(layer as u32) >> 1) & 0xFF;
            canvas.fill(Area::new((place & 0xFF) as i32, y as i32 - 8, 1, (layer + 1) / 2), color);
        }
    }
}
