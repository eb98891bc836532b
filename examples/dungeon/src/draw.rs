//! The picture, made of plain shapes.

use macroquad::prelude::*;
use tinyfauna_core::map::Tile;
use tinyfauna_core::math::Score;
use tinyfauna_core::world::{Action, Creature, Species};

use crate::armour::KING;
use crate::game::Dungeon;

const STEEL: Color = Color::from_hex(0xc9d3e0);

/// Draws the game when this `share` of the time between two ticks has passed.
pub fn frame(game: &Dungeon, share: f32) {
    let (columns, rows) = game.world.size();
    let (size, window) =
        (vec2(columns.into(), f32::from(rows) + 2.0) * 16.0, vec2(screen_width(), screen_height()));
    clear_background(Color::from_hex(0x151114));
    set_camera(&Camera2D {
        target: size / 2.0,
        zoom: 2.0 * (window / size).min_element() / window,
        ..Camera2D::default()
    });

    let terrains: Vec<_> = game.scene.terrains().map(|terrain| terrain.name()).collect();
    for (tile, _) in game.scene.tiles() {
        ground(tile, game.world.terrain(tile).map_or("", |terrain| terrains[terrain.index()]));
    }
    for item in game.world.items() {
        let kind = game.scene.items().nth(item.kind().index());
        thing(item.position().to_f32().into(), kind.map_or("", |kind| kind.name()));
    }
    let species: Vec<_> = game.scene.species().collect();
    for one in game.world.creatures().chain(game.world.players()) {
        let at = one.position_between(Score::from_f32(share)).to_f32().into();
        figure(one, &species[one.species().index()], at, game.armour.pieces);
    }
    let text = |words: &str, x, y, font_size, color| {
        draw_text_ex(
            words,
            x,
            size.y - y,
            TextParams { font_size, font_scale: 0.5, color, ..TextParams::default() },
        )
    };
    text(game.news, 8.0, 18.0, 32, WHITE);
    text(&format!("{}  Armour {}", game.scene.name(), game.armour.pieces), 270.0, 18.0, 32, GOLD);
    text("WASD move   Space strike   R restart", 8.0, 5.0, 16, LIGHTGRAY);
}

fn ground(tile: Tile, terrain: &str) {
    let middle = Vec2::from(tile.centre().to_f32());
    let block = |x, y, width, height, hex| {
        draw_rectangle(middle.x + x, middle.y + y, width, height, Color::from_hex(hex))
    };
    block(-8.0, -8.0, 16.0, 16.0, if (tile.x + tile.y).is_multiple_of(2) { 0x2e2629 } else { 0x332a2d });
    match terrain {
        "wall" => [-7.5, 0.5].into_iter().for_each(|y| block(-7.5, y, 15.0, 7.0, 0x6b5b57)),
        "door" => (0..4).for_each(|bar| block(-7.0 + 4.0 * bar as f32, -8.0, 2.0, 16.0, 0xd8b04a)),
        "stairs" => (0..4).for_each(|step| block(-7.0, -7.0 + 4.0 * step as f32, 14.0, 2.5, 0x74c776)),
        "water" => block(-8.0, -8.0, 16.0, 16.0, 0x28486b),
        "rock" => draw_poly(middle.x, middle.y, 8, 7.5, 22.5, Color::from_hex(0x7d6c66)),
        _ => {}
    }
}

fn thing(at: Vec2, kind: &str) {
    match kind {
        "key" => {
            draw_circle_lines(at.x - 3.0, at.y, 1.8, 1.2, GOLD);
            draw_line(at.x - 1.0, at.y, at.x + 5.0, at.y, 1.4, GOLD);
            draw_line(at.x + 4.0, at.y, at.x + 4.0, at.y + 2.8, 1.4, GOLD);
        }
        "meat" => {
            draw_line(at.x, at.y, at.x + 6.0, at.y - 3.0, 1.5, BEIGE);
            draw_ellipse(at.x, at.y, 4.0, 3.0, -25.0, Color::from_hex(0xc4524a));
        }
        _ => draw_poly(at.x, at.y, 5, 5.0, 90.0, STEEL),
    }
}

fn figure(one: Creature, species: &Species, at: Vec2, armour: u8) {
    let (ahead, radius) = (Vec2::from_angle(one.heading().to_radians()), species.radius().to_f32());
    let disc = |place: Vec2, radius: f32, colour: Color| draw_circle(place.x, place.y, radius, colour);
    let stick = |from: Vec2, to: Vec2, width: f32, colour: Color| {
        draw_line(from.x, from.y, to.x, to.y, width, colour)
    };
    // The ring is the blow's reach. It fills as the blow comes, and the club goes back.
    let drawn_back = one.windup_left().map_or(0.0, |left| {
        let (reach, share) =
            (species.zones().red().to_f32(), 1.0 - f32::from(left.get()) / f32::from(species.windup().get()));
        draw_poly(at.x, at.y, 48, reach * share, 0.0, RED.with_alpha(0.3));
        draw_poly_lines(at.x, at.y, 48, reach, 0.0, 0.8, RED);
        share
    });
    let coat = |hex| match one.action() {
        Action::Stunned => WHITE,
        Action::Downed => GRAY,
        _ => Color::from_hex(hex),
    };
    let (degrees, hand) = (ahead.to_angle().to_degrees(), at + ahead.perp() * radius);
    match species.name() {
        "player" => {
            let swing = if is_key_down(KeyCode::Space) { (get_time() as f32 * 12.6).sin() } else { 0.4 };
            stick(hand, hand + Vec2::from_angle(swing).rotate(ahead) * 13.0, 1.4, STEEL);
            draw_ellipse(at.x, at.y, 4.0, 6.0, degrees, coat(if armour > 1 { 0x8fa3c0 } else { 0x4f7bd9 }));
            disc(at + ahead, 3.0, if armour > 0 { STEEL } else { BEIGE });
        }
        "ogre" => {
            stick(hand, hand + Vec2::from_angle(2.4 * drawn_back).rotate(ahead) * 15.0, 3.5, BROWN);
            draw_ellipse(at.x, at.y, 6.5, 9.0, degrees, coat(0x5f8f4a));
            disc(at + ahead * 2.0, 4.0, if one.tag() == Some(KING) { GOLD } else { coat(0x86b56a) });
        }
        name => {
            let (fur, wag) =
                (coat(if name == "dog" { 0xd9a05b } else { 0x9a8f98 }), (one.age() as f32 * 0.5).sin());
            stick(at, at - ahead * radius * 2.2 + ahead.perp() * wag, 1.0, fur);
            draw_ellipse(at.x, at.y, radius * 1.3, radius * 0.7, degrees, fur);
            disc(at + ahead * radius * 1.3, radius * 0.6, fur);
            [0.6, -0.6]
                .into_iter()
                .for_each(|side| disc(at + (ahead + ahead.perp() * side) * radius, 1.1, BROWN));
        }
    }
    if one.health() < Score::ONE {
        draw_rectangle(at.x - 7.0, at.y - radius - 6.0, 14.0, 1.5, BLACK);
        draw_rectangle(at.x - 7.0, at.y - radius - 6.0, 14.0 * one.health().to_f32(), 1.5, GREEN);
    }
}
