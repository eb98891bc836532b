//! What animals sense and intend, drawn over the world.

use tinyfauna_core::math::{Angle, Length, Vector};
use tinyfauna_core::senses::Zone;
use tinyfauna_core::world::{Action, Creature, CreatureId};

use super::{Sight, creatures, pixel, widgets};
use crate::draw::notes::Topic;
use crate::draw::{Area, Canvas, theme};
use crate::game::Memory;
use crate::game::setup::{Overlay, Overlays};

const SOLID: u8 = 0xFF;
const DASHED: u8 = 0x0F;
const DOTTED: u8 = 0x11;
/// How far from the player a threat is marked: as far as the standard screen shows.
const THREAT_RANGE: i32 = 120;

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
        cone(canvas, animal, look.view, Length::from_pixels(look.zones[0].into()));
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

/// A fan with a solid rim, which is red while the animal has a target. One that is wider than half a circle has only its sides.
fn cone(canvas: &mut Canvas<'_>, animal: &Creature<'_>, view: Angle, range: Length) {
    const SLICES: u16 = 6;
    let (at, slice) = (pixel(animal.position()), view.to_bits() / (SLICES / 2));
    let color = if animal.target().is_some() { theme::RED } else { theme::GOLD };
    let mut last = None;
    for rib in 0..=SLICES {
        let is_side = rib == 0 || rib == SLICES;
        if !is_side && view > Angle::QUARTER {
            continue;
        }
        let end = pixel(
            animal.position() + Vector::polar(animal.heading() - view + Angle::from_bits(rib * slice), range),
        );
        canvas.line(at, end, if is_side { SOLID } else { DOTTED }, color);
        if let Some(last) = last.replace(end).filter(|_| view <= Angle::QUARTER) {
            canvas.line(last, end, SOLID, color);
        }
    }
}

/// What each animal is doing, under its feet and inside `view`. One that would cover another is left out.
pub(super) fn labels<M: Memory>(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, M>,
    view: Area,
    animals: &[CreatureId],
) {
    let font = canvas.font();
    let room = canvas.pick(64, font.columns(view.width() - 6));
    let top = |animal: &Creature<'_>| (pixel(animal.position()).1 + 8).min(view.bottom - font.line);
    let plate = |animal: &Creature<'_>| {
        let words = widgets::spoken(&sight.doing(animal));
        let half = font.width(&words).min(room as i32 * font.advance) / 2 + 3;
        let middle = pixel(animal.position()).0.min(view.right - half).max(view.left + half);
        (Area::new(middle - half, top(animal), 2 * half, font.line), words)
    };
    let list = |note: &mut dyn FnMut(u32)| {
        let mut taken = heapless::Vec::<Area, 16>::new();
        for animal in animals.iter().filter_map(|&id| sight.world.creature(id)) {
            let (x, y) = pixel(animal.position());
            if view.contains(x, y)
                && let (plate, _) = plate(&animal)
                && taken.iter().all(|other| other.within(plate).is_empty())
                && taken.push(plate).is_ok()
            {
                note(animal.id().get());
            }
        }
    };
    canvas.noted((Topic::Labels, view), &list, &mut |canvas, ids| {
        for animal in ids.iter().filter_map(|&id| sight.world.creature(CreatureId::new(id))) {
            if canvas.shows_line(top(&animal)) {
                let (plate, words) = plate(&animal);
                canvas.label(&canvas.fit(&words, room), plate.centre().0, plate.top, theme::PAPER);
            }
        }
    });
}

/// An animal that is after the player just outside a small view has its sign at the nearest edge.
#[inline(never)]
pub(super) fn threats<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, view: Area) {
    let Some(player) = sight.world.player(0).filter(|_| sight.outcome.is_none()) else { return };
    let (at, inner) = (pixel(player.position()), view.grown(-6));
    let list = |note: &mut dyn FnMut(u32)| {
        let near = Area::new(at.0, at.1, 1, 1).grown(THREAT_RANGE);
        for animal in sight.world.creatures() {
            let (x, y) = pixel(animal.position());
            if near.contains(x, y)
                && !view.contains(x, y)
                && matches!(
                    animal.action(),
                    Action::Notice | Action::Approach | Action::Attack | Action::Track
                )
                && animal.target() == Some(player.id())
            {
                note(animal.id().get());
            }
        }
    };
    canvas.noted((Topic::Threats, view), &list, &mut |canvas, ids| {
        for animal in ids.iter().filter_map(|&id| sight.world.creature(CreatureId::new(id))) {
            let (x, y) = pixel(animal.position());
            let edge = (x.min(inner.right).max(inner.left), y.min(inner.bottom).max(inner.top));
            creatures::sign(&animal).into_iter().for_each(|sign| canvas.centred(sign.frame(0), edge));
        }
    });
}
