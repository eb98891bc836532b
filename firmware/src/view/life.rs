//! The whole world in small, over a graph of its populations.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::Vector;
use tinyfauna_core::world::{MAX_TERRAINS, SpeciesId, TerrainId};

use super::{pixel, widgets};
use crate::Session;
use crate::draw::art::{animals, icons, terrain};
use crate::draw::text::text;
use crate::draw::{Area, Canvas, Light, Picture, theme};
use crate::game::Memory;
use crate::game::effects::Effect;
use crate::game::life::{Life, SAMPLES};

const MAP: Area = Area::new(0, 0, 240, 192);
const GRAPH: Area = Area::new(46, 196, 2 * SAMPLES as i32, 41);
/// The controls are shown in the graph until it needs the room.
const CONTROLS_SECONDS: u32 = 28;
/// Terrain is toned down, so that the animals stand out.
const SHADE: Light = Light([170, 190, 190]);

pub(super) fn draw<M: Memory>(canvas: &mut Canvas<'_>, session: &Session<M>, life: &Life, speed: u8) {
    let (width, height) = (i32::from(session.world().size().0), i32::from(session.world().size().1));
    let scale = (MAP.width() / width).min(MAP.height() / height).min(16);
    let map = Area::new(120 - width * scale / 2, 96 - height * scale / 2, width * scale, height * scale);
    for margin in [
        Area { bottom: map.top, ..MAP },
        Area { top: map.bottom, ..Area::SCREEN },
        Area { left: 0, right: map.left, ..map },
        Area { left: map.right, right: MAP.right, ..map },
    ] {
        canvas.fill(margin, theme::INK);
    }
    canvas.window(map, (0, 0), |canvas| {
        land(canvas, session, scale);
        inhabitants(canvas, session, scale);
        let cursor =
            Area::new(i32::from(life.cursor.x) * scale, i32::from(life.cursor.y) * scale, scale, scale);
        canvas.outline(cursor.grown(3), theme::INK);
        canvas.outline(cursor.grown(2), if session.now() & 16 == 0 { theme::GOLD } else { theme::PAPER });
    });
    graph(canvas, session, life);
    let seconds = life.seconds();
    canvas.text_right(&text!("{}:{:02}", (seconds / 60).min(999), seconds % 60), 238, 202, theme::PAPER);
    canvas.text_right(&text!("×{speed}"), 238, 218, if speed > 1 { theme::GOLD } else { theme::MUTED });
}

fn land<M: Memory>(canvas: &mut Canvas<'_>, session: &Session<M>, scale: i32) {
    // Each terrain's colour when bare and when it has food.
    let colors: [[u16; 2]; MAX_TERRAINS] = core::array::from_fn(|index| {
        let look = session.setup.looks.terrain(TerrainId::new(index as u8));
        let bare = if look.is_grazed { &terrain::GRAZED } else { look.sheet };
        [bare, look.sheet].map(|sheet| SHADE.on(theme::rgb(sheet.color)))
    });
    let (world, clip) = (session.world(), canvas.clip());
    let mut line = [0; 240];
    for y in clip.top / scale..=(clip.bottom - 1) / scale {
        for (x, cell) in (0..world.size().0).zip(line.chunks_exact_mut(scale as usize)) {
            let tile = Tile::new(x, y as u16);
            let pair = colors[world.terrain(tile).map_or(0, TerrainId::index) % MAX_TERRAINS];
            cell.fill(pair[usize::from(pair[0] != pair[1] && world.has_food(tile))]);
        }
        canvas.repeat_line(&line, Area::new(0, y * scale, 240, scale));
    }
}

fn inhabitants<M: Memory>(canvas: &mut Canvas<'_>, session: &Session<M>, scale: i32) {
    let place = |position: Vector| ((pixel(position).0 * scale) >> 4, (pixel(position).1 * scale) >> 4);
    for (x, y) in session.world().baits().map(place) {
        canvas.rounded(Area::new(x - 2, y - 2, 5, 5), theme::INK);
        canvas.fill(Area::new(x - 1, y - 1, 3, 3), theme::RED);
    }
    let mut worn = None;
    session.world().creatures().chain(session.world().players()).for_each(|animal| {
        let token = match worn {
            Some((species, token)) if species == animal.species() => token,
            _ => wear_token(canvas, session, animal.species()),
        };
        worn = Some((animal.species(), token));
        canvas.centred(token, place(animal.position()));
    });
    for spark in &session.effects.sparks {
        match spark.effect {
            Effect::Death => {
                canvas.ring(place(spark.position), 2 + i32::from(spark.age / 4), 0xFF, theme::RED)
            }
            Effect::Twinkle => {
                canvas.centred(icons::TWINKLE.frame((spark.age / 3).into()), place(spark.position))
            }
            _ => {}
        }
    }
}

/// A species' picture from afar, with its coat put on. Beasts of prey differ in shape as well as colour.
fn wear_token<M: Memory>(canvas: &mut Canvas<'_>, session: &Session<M>, species: SpeciesId) -> Picture {
    let look = session.setup.looks.species(species);
    canvas.wear(look.coat);
    let is_hunter = [&animals::WOLF, &animals::FOX, &animals::BEAR].contains(&look.sheet);
    if is_hunter { icons::HUNTER.frame(0) } else { icons::GRAZER.frame(0) }
}

/// Each species is scaled to its own peak, so that the hunters' rise and fall shows beside the prey's.
fn graph<M: Memory>(canvas: &mut Canvas<'_>, session: &Session<M>, life: &Life) {
    canvas.fill(GRAPH, theme::PANEL);
    if life.seconds() < CONTROLS_SECONDS && session.outcome().is_none() {
        widgets::control(canvas, ("A", "food"), GRAPH.left + 30, GRAPH.top + 23);
        widgets::control(canvas, ("X", "fast"), GRAPH.left + 92, GRAPH.top + 5);
        widgets::control(canvas, ("B", "slow"), GRAPH.left + 92, GRAPH.top + 23);
    }
    let top = 217 - 7 * life.histories().count() as i32;
    for ((species, history), y) in life.histories().zip((top..).step_by(15)) {
        let (color, now) =
            (session.setup.looks.species(species).coat.color(), session.world().population(species));
        let token = wear_token(canvas, session, species);
        canvas.centred(token, (8, y + 6));
        canvas.text_right(&text!("{now}"), GRAPH.left - 4, y, color);

        let counts = history.iter().map(|&count| u32::from(count)).chain([now]);
        let peak = counts.clone().max().unwrap_or(0).max(1);
        let mut before = None;
        for (count, x) in counts.zip((GRAPH.left..GRAPH.right).step_by(2)) {
            let y = GRAPH.bottom - 2 - (count * (GRAPH.height() as u32 - 4) / peak) as i32;
            let from = before.replace(y).unwrap_or(y);
            canvas.fill(Area { left: x, right: x + 2, top: y.min(from), bottom: y.max(from) + 2 }, color);
        }
    }
}
