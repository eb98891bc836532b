//! Items, on the ground and carried.

use tinyfauna_core::math::{Length, Vector};
use tinyfauna_core::world::{Creature, ItemId, Pose};

use super::{Sight, pixel};
use crate::draw::{Canvas, Light, Picture};
use crate::game::Memory;
use crate::game::effects::Effect;

/// A carcass with no more portions than this is drawn as bones.
const SCRAPS: u16 = 2;
/// The ticks for which a frame shows, unless its sprite says.
const FRAME_TICKS: u8 = 8;

/// Bait keeps its colours in the dark, so that the player can find it.
pub(super) fn on_the_ground<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, light: Light) {
    let near = canvas.clip().grown(16);
    let is_in_the_air = |place: Vector| {
        sight
            .effects
            .sparks
            .iter()
            .any(|spark| matches!(spark.effect, Effect::Throw(_)) && spark.position == place)
    };
    for (is_bait, light) in [(false, light), (true, Light::DAY)] {
        canvas.lit(light, |canvas| {
            for item in sight.world.items().filter(|item| (item.kind() == ItemId::BAIT) == is_bait) {
                let (x, y) = pixel(item.position());
                if near.contains(x, y) && !(is_bait && is_in_the_air(item.position())) {
                    let is_scraps = item.species().is_some() && item.portions() <= SCRAPS;
                    draw(canvas, sight, item.kind(), is_scraps, (x, y));
                }
            }
        });
    }
}

/// What a creature carries, out in front of its `body`, whose feet are at `(x, y)`.
pub(super) fn carried<M: Memory>(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, M>,
    creature: &Creature<'_>,
    body: Picture<'_>,
    (x, y): (i32, i32),
) {
    if let Some(kind) = creature.cargo() {
        let (dx, dy) = pixel(Vector::polar(creature.heading(), Length::from_pixels(body.width() / 2)));
        // Seen from behind, it shows over the head.
        let rise = if dy < 0 { dy * body.height() / body.width().max(1) } else { dy / 4 };
        draw(canvas, sight, kind, false, (x + dx, y - body.height() / 2 + rise));
    }
}

#[inline(never)]
pub(crate) fn draw<M: Memory>(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, M>,
    kind: ItemId,
    is_scraps: bool,
    at: (i32, i32),
) {
    let look = sight.setup.looks.item(kind);
    let sprite = look.figure.sprite(sight.art);
    let pose = if is_scraps && sprite.frames(Pose::Spent) > 0 { Pose::Spent } else { Pose::Frames };
    let steps = sight.now() / u32::from(sprite.frame_ticks().unwrap_or(FRAME_TICKS));
    canvas.wear(look.coat);
    canvas.centred(Picture::cycled(sprite, pose, steps).dyed(look.dye), at);
}
