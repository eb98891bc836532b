//! What the animals sense and intend, drawn over the world view.

use std::f32::consts::TAU;

use eframe::egui::emath::TSTransform;
use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, Vec2, pos2};
use tinyfauna_core::map::{Grid, TILE_SIZE, Tile};
use tinyfauna_core::math::{Angle, Length, Vector};
use tinyfauna_core::world::{Creature, CreatureId, Species};

use super::stage::Stage;
use super::theme;
use crate::scene::Game;
use crate::units::{fraction, pixels};

/// The most animals whose overlays are drawn at once. More would only be a blur.
const MOST_DRAWN: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlay {
    Zones,
    Cones,
    Prints,
    Paths,
    Targets,
    Before,
}

impl Overlay {
    /// Each with its name and what it shows, in the order of their keys.
    pub(super) const ALL: [(Self, &str, &str); 6] = [
        (Self::Zones, "Zones", "Green, yellow and red zones"),
        (Self::Cones, "Cones", "View cones"),
        (Self::Prints, "Prints", "Footprints, fading with age"),
        (Self::Paths, "Paths", "Where each animal is heading, and the routes"),
        (Self::Targets, "Targets", "Whom each animal has in mind, and where it last saw them"),
        (Self::Before, "Before", "Where each animal was at this tick before your change"),
    ];
}

/// A place in the world, in pixels.
pub(super) fn point(position: Vector) -> Pos2 {
    pos2(pixels(position.x) as f32, pixels(position.y) as f32)
}

fn radians(angle: Angle) -> f32 {
    f32::from(angle.to_bits()) / 65536.0 * TAU
}

/// How far one sees along a way before the map ends or a tile blocks sight. One's own tile never does.
pub(super) fn sight(grid: &impl Grid, from: Pos2, way: Vec2, range: f32) -> f32 {
    let (side, (width, height)) = (TILE_SIZE as f32, grid.size());
    let mut tile = (from / side).floor();
    loop {
        let to_edge = |axis: usize| {
            let edge = (tile[axis] + f32::from(way[axis] > 0.0)) * side;
            if way[axis] == 0.0 { f32::INFINITY } else { (edge - from[axis]) / way[axis] }
        };
        let axis = usize::from(to_edge(1) < to_edge(0));
        let reach = to_edge(axis);
        tile[axis] += way[axis].signum();
        let is_on_map =
            (0.0..f32::from(width)).contains(&tile.x) && (0.0..f32::from(height)).contains(&tile.y);
        if reach >= range || !is_on_map || grid.blocks_sight(Tile::new(tile.x as u16, tile.y as u16)) {
            return reach.min(range);
        }
    }
}

/// Draws in the world's units.
pub(super) struct Canvas<'a> {
    pub(super) painter: &'a Painter,
    pub(super) to_screen: TSTransform,
}

impl Canvas<'_> {
    pub(super) fn at(&self, position: Vector) -> Pos2 {
        self.to_screen * point(position)
    }

    pub(super) fn span(&self, length: Length) -> f32 {
        pixels(length) as f32 * self.to_screen.scaling
    }

    fn is_near(&self, position: Vector, reach: Length) -> bool {
        self.painter.clip_rect().expand(self.span(reach) + 8.0).contains(self.at(position))
    }

    /// Draws the overlays that are on for every animal, and all of them for the selected one.
    pub(super) fn draw(&self, stage: &Stage, shown: &[Overlay], selected: Option<CreatureId>) {
        let (game, world) = (stage.timeline().game(), stage.timeline().game().world());
        let species: Vec<_> = stage.timeline().scene().scene().species().collect();
        if shown.contains(&Overlay::Prints) {
            self.prints(game);
        }
        if shown.contains(&Overlay::Paths) {
            self.routes(game);
        }
        let reach = |creature: &Creature<'_>| species[creature.species().index()].zones().green();
        let others =
            world.creatures().filter(|c| Some(c.id()) != selected && self.is_near(c.position(), reach(c)));
        let chosen = selected.and_then(|id| world.creature(id));
        for creature in others.take(MOST_DRAWN).chain(chosen) {
            let is_selected = Some(creature.id()) == selected;
            let usual = species[creature.species().index()];
            let state = creature.state().and_then(|state| usual.states().nth(state.index()));
            let (kind, strength) =
                (&state.map_or(usual, |state| state.species()), if is_selected { 1.0 } else { 0.55 });
            for (overlay, ..) in
                Overlay::ALL.iter().filter(|(overlay, ..)| is_selected || shown.contains(overlay))
            {
                match overlay {
                    Overlay::Zones => self.zones(creature, kind, strength),
                    Overlay::Cones => self.cone(game, creature, kind, strength),
                    Overlay::Paths => self.path(creature, strength),
                    Overlay::Targets => self.target(stage, creature),
                    Overlay::Before if shown.contains(overlay) => self.ghost(stage, creature, strength),
                    Overlay::Before | Overlay::Prints => {}
                }
            }
        }
    }

    fn zones(&self, creature: Creature<'_>, species: &Species<'_>, strength: f32) {
        let zones = species.zones();
        for (radius, colour) in
            [(zones.green(), theme::ACCENT), (zones.yellow(), theme::WARNING), (zones.red(), theme::DANGER)]
        {
            let stroke = Stroke::new(0.5 + strength, colour.gamma_multiply(strength));
            self.painter.circle_stroke(self.at(creature.position()), self.span(radius), stroke);
        }
    }

    fn cone(&self, game: &Game, creature: Creature<'_>, species: &Species<'_>, strength: f32) {
        let (grid, range) = (game.world().grid(creature.species()), pixels(species.zones().green()) as f32);
        let (heading, half) = (radians(creature.heading()), radians(species.view()));
        let slices = (half * if strength < 1.0 { 12.0 } else { 60.0 }) as u32 + 1;
        let mut fan = Mesh::default();
        fan.colored_vertex(self.at(creature.position()), Color32::WHITE.gamma_multiply(0.3 * strength));
        for slice in 0..=slices {
            let way = Vec2::angled(heading + half * (2.0 * slice as f32 / slices as f32 - 1.0));
            let reach = sight(&grid, point(creature.position()), way, range);
            let colour = Color32::WHITE.gamma_multiply((0.3 - 0.2 * reach / range.max(1.0)) * strength);
            fan.colored_vertex(self.to_screen * (point(creature.position()) + way * reach), colour);
        }
        (1..=slices).for_each(|slice| fan.add_triangle(0, slice, slice + 1));
        self.painter.add(fan);
    }

    fn path(&self, creature: Creature<'_>, strength: f32) {
        let stops = [creature.position()].into_iter().chain(creature.path()).chain(creature.destination());
        let colour = Color32::from_rgb(0x9c, 0xdc, 0xff).gamma_multiply(strength);
        let stops: Vec<_> = stops.map(|stop| self.at(stop)).collect();
        for leg in stops.windows(2) {
            self.painter.line_segment([leg[0], leg[1]], (1.5, colour));
            self.painter.circle_filled(leg[1], 2.0, colour);
        }
    }

    fn target(&self, stage: &Stage, creature: Creature<'_>) {
        let game = stage.timeline().game();
        let stroke = Stroke::new(1.5, theme::action_colour(stage.timeline().scene().doing(creature)));
        let Some(target) = creature.target().and_then(|id| game.world().creature(id)) else { return };
        self.painter.line_segment([self.at(creature.position()), self.at(target.position())], stroke);
        if let Some(seen) = creature.last_seen().map(|seen| self.at(seen)) {
            for arm in [Vec2::new(4.0, 4.0), Vec2::new(4.0, -4.0)] {
                self.painter.line_segment([seen - arm, seen + arm], stroke);
            }
        }
    }

    fn ghost(&self, stage: &Stage, creature: Creature<'_>, strength: f32) {
        let Some(was) = stage.before().and_then(|before| before.game().world().creature(creature.id()))
        else {
            return;
        };
        let ends = [self.at(was.position()), self.at(creature.position())];
        if was.species() == creature.species() && was.position() != creature.position() {
            let stroke = Stroke::new(1.0, Color32::WHITE.gamma_multiply(strength));
            self.painter.circle_stroke(ends[0], (5.0 * self.to_screen.scaling).max(3.0), stroke);
            if ends[0].distance(ends[1]) < 60.0 || strength == 1.0 {
                self.painter.extend(Shape::dashed_line(&ends, stroke, 3.0, 4.0));
            }
        }
    }

    fn prints(&self, game: &Game) {
        for print in game.world().prints().filter(|print| self.is_near(print.position(), Length::ZERO)) {
            let fade = 0.25 + 0.75 * fraction(print.freshness()) as f32;
            let colour = theme::species_colour(game, print.species()).gamma_multiply(fade);
            let (at, size) = (self.at(print.position()), (1.5 * self.to_screen.scaling).max(1.2));
            let toe = Vec2::angled(radians(print.heading())) * size * 1.6;
            self.painter.circle_filled(at, size, colour);
            self.painter.circle_filled(at + toe, size * 0.6, colour);
        }
    }

    fn routes(&self, game: &Game) {
        let stroke = Stroke::new(1.0, Color32::from_white_alpha(110));
        for (node, next) in game.world().nodes() {
            let at = self.at(node.position());
            self.painter.circle_stroke(at, self.span(node.radius()).max(2.0), stroke);
            if let Some(next) = next {
                self.painter.line_segment([at, self.at(next.position())], stroke);
            }
        }
    }
}
