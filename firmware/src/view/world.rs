//! The world at full size, layer by layer.

use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::math::Vector;
use tinyfauna_core::world::Creature;

use super::{Sight, cast, creatures, effects, items, overlays, pixel, terrain};
use crate::draw::art::icons;
use crate::draw::{Area, Canvas, Light, theme};
use crate::game::Memory;
use crate::game::effects::Effect;
use crate::game::setup::{Overlay, Overlays};

/// What a view is of.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    /// A place, with the scene's own overlays.
    Place((i32, i32)),
    /// One animal, with all of its overlays and no one else's.
    Animal(Creature<'a>),
}

/// The world's pixel at the top left of `area`, when it is centred on `on` as far as the map allows.
pub(crate) fn camera<M: Memory>(sight: &Sight<'_, M>, area: Area, on: (i32, i32)) -> (i32, i32) {
    let (width, height) = sight.world.size();
    let axis = |on: i32, view: i32, tiles: u16| match i32::from(tiles) * TILE_SIZE - view {
        spare if spare <= 0 => spare / 2,
        spare => (on - view / 2).clamp(0, spare),
    };
    (axis(on.0, area.width(), width), axis(on.1, area.height(), height))
}

/// Terrain and what moves on it, and nothing else.
pub(crate) fn plain<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>) {
    let light = if sight.setup.has_days { sight.light() } else { Light::DAY };
    canvas.lit(light, |canvas| terrain::draw(canvas, sight, sight.now()));
    inhabitants(canvas, sight, canvas.clip(), light);
}

/// Fills an area of the screen with the world around a subject.
#[inline(never)]
pub(crate) fn close_up<M: Memory>(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, M>,
    area: Area,
    subject: Subject<'_>,
) {
    let (on, shown) = match subject {
        Subject::Place(place) => (place, sight.setup.overlays),
        Subject::Animal(animal) => (pixel(animal.position() - Vector::from_pixels(0, 8)), Overlays::NONE),
    };
    let (light, top_left) = (sight.light(), camera(sight, area, on));
    let view = Area::new(top_left.0, top_left.1, area.width(), area.height());
    canvas.window(area, top_left, |canvas| {
        canvas.lit(light, |canvas| terrain::draw(canvas, sight, sight.now()));
        (sight.staging.backdrop)(canvas, sight.now());
        effects::prints(canvas, sight, view, shown.has(Overlay::Prints));
        if shown.has(Overlay::Nodes) {
            overlays::nodes(canvas, sight);
        }
        let overlaid = if shown.is_about_animals() {
            cast::overlaid(canvas, sight, view)
        } else {
            cast::Overlaid::new()
        };
        for animal in overlaid.iter().filter_map(|&id| sight.world.creature(id)) {
            overlays::around(canvas, sight, &animal, shown);
        }
        if let Subject::Animal(animal) = subject {
            let all = [Overlay::Zones, Overlay::Cones, Overlay::Paths, Overlay::Targets];
            overlays::around(canvas, sight, &animal, all.into_iter().fold(shown, Overlays::with));
        }
        inhabitants(canvas, sight, view, light);
        if shown.has(Overlay::Labels) {
            overlays::labels(canvas, sight, view, &overlaid);
        }
        if canvas.is_small() && matches!(subject, Subject::Place(_)) {
            overlays::threats(canvas, sight, view);
        }
        let marked = match subject {
            Subject::Animal(animal) => Some(animal),
            Subject::Place(_) => sight.staging.followed.and_then(|id| sight.world.creature(id)),
        };
        if let Some(animal) = marked {
            let gap = if creatures::sign(&animal).is_some() { 15 } else { 4 };
            let over = (animal.position().x.pixels(), creatures::head(sight, &animal) - gap);
            canvas.centred(icons::POINTER.frame(0), over);
        }
    });
}

/// Shows in `area` all that a [`close_up`] of `size` would, made smaller. Returns the part that it takes up.
///
/// `size` is at most that of the standard screen.
#[inline(never)]
pub(crate) fn from_afar<M: Memory>(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, M>,
    area: Area,
    size: (i32, i32),
) -> Area {
    let width = area.width().min(area.height() * size.0 / size.1).min(size.0);
    let (height, (x, y)) = (width * size.1 / size.0, area.centre());
    let (part, full) =
        (Area::new(x - width / 2, y - height / 2, width, height), Area::new(0, 0, size.0, size.1));
    canvas.fill_around(part, area, theme::INK);

    // Points would be too small to read, so they are written afterwards.
    let mut unwritten = sight.effects.clone();
    unwritten.sparks.retain(|spark| !matches!(spark.effect, Effect::Points(_)));
    let wordless = Sight { effects: &unwritten, ..*sight };
    canvas.reduced(part, size, &|canvas| close_up(canvas, &wordless, full, Subject::Place(sight.focus())));
    let corner = camera(sight, full, sight.focus());
    canvas.window(part, (0, 0), |canvas| {
        for spark in &sight.effects.sparks {
            let (x, y) = pixel(spark.position);
            effects::points(
                canvas,
                spark,
                ((x - corner.0) * width / size.0, (y - corner.1) * width / size.0),
            );
        }
    });
    part
}

fn inhabitants<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, view: Area, light: Light) {
    items::on_the_ground(canvas, sight, light);
    cast::for_visible(canvas, sight, view, &|canvas, ids| {
        let batch = || ids.iter().filter_map(|&id| sight.world.creature(id));
        canvas.lit(light, |canvas| batch().for_each(|one| creatures::body(canvas, sight, &one)));
        for animal in batch().filter(|one| !one.is_player()) {
            creatures::sign_over(canvas, sight, &animal);
        }
    });
    effects::in_the_air(canvas, sight);
}
