//! What animals sense and intend, drawn over the world.

use tinyfauna_core::math::{Angle, Length, Vector};
use tinyfauna_core::senses::Zone;
use tinyfauna_core::world::Creature;

use super::{Sight, pixel, widgets};
use crate::draw::{Area, Canvas, text, theme};
use crate::game::Memory;
use crate::game::setup::{Overlay, Overlays};

const SOLID: u8 = 0xFF;
const DASHED: u8 = 0x0F;
const DOTTED: u8 = 0x11;

/// Each route's nodes with their radii, and the legs between them.
pub(super) fn nodes<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>) {
    for (node, next) in sight.world.nodes() {
        let (x, y) = pixel(node.position());
        if let Some(next) = next {
            canvas.line((x, y), pixel(next.position()), 0x33, theme::PAPER);
        }
        canvas.ring((x, y), node.radius().pixels(), SOLID, theme::GOLD);
        canvas.rounded(Area::new(x - 3, y - 3, 7, 7), theme::INK);
        canvas.rounded(Area::new(x - 2, y - 2, 5, 5), theme::GOLD);
    }
}

/// The overlays that lie on the ground around an animal.
pub(super) fn around<M: Memory>(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, M>,
    animal: &Creature<'_>,
    shown: Overlays,
) {
    let (look, at) = (sight.setup.looks.of(animal), pixel(animal.position()));
    if shown.has(Overlay::Zones) {
        // The zone that the target is in is solid. The others differ in their dashes as well as colour.
        let rings = [
            (Zone::Green, DOTTED | DOTTED << 1, theme::GREEN),
            (Zone::Yellow, 0x3F, theme::GOLD),
            (Zone::Red, SOLID, theme::RED),
        ];
        for ((zone, dashes, color), radius) in rings.into_iter().zip(look.zones.map(i32::from)) {
            let dashes = if animal.zone() == zone { SOLID } else { dashes };
            canvas.ring(at, radius, dashes, color);
        }
    }
    if shown.has(Overlay::Cones) && look.view < Angle::HALF {
        for side in [look.view, -look.view] {
            let edge = Vector::polar(animal.heading() + side, Length::from_pixels(look.zones[0].into()));
            canvas.line(at, pixel(animal.position() + edge), DOTTED | DOTTED << 2, theme::PAPER);
        }
    }
    if shown.has(Overlay::Paths) {
        animal.path().map(pixel).fold(at, |from, to| {
            canvas.line(from, to, DASHED, theme::BLUE);
            to
        });
    }
    if let Some((x, y)) = animal.last_seen().filter(|_| shown.has(Overlay::Targets)).map(pixel) {
        canvas.line(at, (x, y), DASHED, theme::ORANGE);
        canvas.ring((x, y), 4, SOLID, theme::ORANGE);
    }
}

/// What each animal is doing, under its feet and inside `view`. One that would cover another is left out.
pub(super) fn labels<'a, M: Memory>(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, M>,
    view: Area,
    animals: impl Iterator<Item = &'a Creature<'a>>,
) {
    let mut taken = heapless::Vec::<Area, 16>::new();
    for animal in animals {
        let ((x, y), words) = (pixel(animal.position()), widgets::spoken(&sight.doing(animal)));
        let half = text::width(&words) / 2 + 3;
        let (middle, top) =
            (x.min(view.right - half).max(view.left + half), (y + 8).min(view.bottom - text::LINE));
        let plate = Area::new(middle - half, top, 2 * half, text::LINE);
        if view.contains(x, y)
            && taken.iter().all(|other| other.within(plate).is_empty())
            && taken.push(plate).is_ok()
        {
            canvas.label(&words, middle, top, theme::PAPER);
        }
    }
}
