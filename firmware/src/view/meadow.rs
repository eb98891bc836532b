//! The meadow's screen: gauges above, controls below, and an arrow to the next goal.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Angle, Length, Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::Creature;

use super::world::{Subject, camera, close_up, focus};
use super::{pixel, widgets};
use crate::Session;
use crate::draw::art::icons;
use crate::draw::text::text;
use crate::draw::{Area, Canvas, Sheet, theme};
use crate::game::Memory;
use crate::game::meadow::Meadow;

const WORLD: Area = Area::new(0, 16, 240, 208);
const HEARTS: i32 = 5;
/// For how many ticks the hint is shown, or the news that it is time to go home.
const NOTICE_TICKS: u32 = 120;

pub(super) fn draw<M: Memory>(canvas: &mut Canvas<'_>, session: &Session<M>, meadow: &Meadow) {
    close_up(canvas, session, WORLD, Subject::Place(focus(session)));
    canvas.fill(Area { bottom: WORLD.top, ..Area::SCREEN }, theme::INK);
    let Some(player) = session.world().player(0) else { return };
    gauges(canvas, &player, meadow);
    widgets::footer(canvas, &session.controls()[1..]);
    if session.outcome().is_some() {
        return;
    }
    let is_laden = meadow.gathered >= meadow.need;
    let distance = |tile: &Tile| (tile.centre() - player.position()).length();
    let (goal, icon) = match meadow.ripe(session.world()).min_by_key(distance) {
        Some(food) if !is_laden => (food, &icons::BERRY),
        _ => (meadow.home, &icons::HOUSE),
    };
    point_to(canvas, session, goal.centre(), icon);
    if meadow.elapsed < NOTICE_TICKS && !is_laden {
        canvas.label(&text!("Gather {}, then get home", meadow.need), 120, 44, theme::PAPER);
    } else if meadow.dusk() > 0 && meadow.elapsed < meadow.day * 2 / 3 + NOTICE_TICKS {
        canvas.label("The sun is setting", 120, 44, theme::ORANGE);
    }
}

fn gauges(canvas: &mut Canvas<'_>, player: &Creature<'_>, meadow: &Meadow) {
    let halves = (i32::from(player.health().to_bits()) * 2 * HEARTS + 0x7000) >> 15;
    let halves = halves.max(i32::from(player.health() > Score::ZERO));
    for heart in 0..HEARTS {
        widgets::icon(
            canvas,
            &icons::HEART,
            (2 - (halves - 2 * heart).clamp(0, 2)) as usize,
            2 + 9 * heart,
            1,
        );
    }
    let (x, breath) =
        (widgets::icon(canvas, &icons::BREATH, 0, 51, 1), player.stimulus(Stimulus::Fatigue).complement());
    canvas.gauge(
        Area::new(x - 1, 6, 28, 4),
        breath,
        if breath < Score::percent(25) { theme::RED } else { theme::BLUE },
    );

    let x = widgets::icon(canvas, &icons::BERRY, 0, 92, 1);
    let color = if meadow.gathered >= meadow.need { theme::GREEN } else { theme::PAPER };
    canvas.text(&text!("{}/{}", meadow.gathered, meadow.need), x, 2, color);
    let x = widgets::icon(canvas, &icons::BAIT, 0, 140, 1);
    canvas.text(&text!("{}", meadow.baits), x, 2, theme::PAPER);

    let track = Area::new(171, 7, 52, 2);
    canvas.fill(track, theme::EDGE);
    let sun = track.left + (track.width() as u32 * meadow.elapsed / meadow.day) as i32;
    canvas.fill(Area { left: sun, ..track }, if meadow.dusk() > 0 { theme::ORANGE } else { theme::GOLD });
    widgets::icon(canvas, &icons::MOON, 0, 228, 1);
    widgets::icon(canvas, &icons::SUN, 0, sun - 4, 1);
}

/// Marks a goal: over it if it is in view, or else at the edge of the screen on the way to it.
fn point_to<M: Memory>(canvas: &mut Canvas<'_>, session: &Session<M>, goal: Vector, icon: &Sheet) {
    let corner = camera(session, WORLD, focus(session));
    let (x, y) = (pixel(goal).0 - corner.0, pixel(goal).1 - corner.1 + WORLD.top);
    let bob = (session.now() >> 3 & 1) as i32;
    if WORLD.contains(x, y) {
        return canvas.clipped(WORLD, |canvas| canvas.centred(icons::POINTER.frame(0), (x, y - 15 + bob)));
    }
    let (inner, (cx, cy)) = (WORLD.grown(-8 - bob), WORLD.centre());
    let (dx, dy) = (x - cx, y - cy);
    let scale = (dx.abs() * 256 / (inner.width() / 2)).max(dy.abs() * 256 / (inner.height() / 2));
    let (tip, heading) =
        ((cx + dx * 256 / scale, cy + dy * 256 / scale), Vector::from_pixels(dx, dy).angle());
    let eighth = Angle::from_bits((heading + Angle::QUARTER).to_bits().wrapping_add(0x1000) & 0xE000);
    canvas.turned(icons::ARROW.frame(0), tip, eighth);
    let back = pixel(Vector::polar(heading, Length::from_pixels(12)));
    canvas.centred(icon.frame(0), (tip.0 - back.0, tip.1 - back.1));
}
