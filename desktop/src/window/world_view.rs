//! The whole world, to pan, zoom and pick animals in.

use eframe::egui::emath::TSTransform;
use eframe::egui::{
    Align2, Button, Color32, Painter, PointerButton, Pos2, Rect, Response, Role, Sense, TextureFilter,
    TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, vec2,
};
use embedded_graphics::pixelcolor::IntoStorage;
use tinyfauna_core::map::{TILE_SIZE, Tile};
use tinyfauna_core::world::{Creature, CreatureId};

use super::overlays::{Canvas, Overlay, point};
use super::pokes::{self, Hand};
use super::request::Request;
use super::stage::Stage;
use super::story::Teller;
use super::{theme, things};
use crate::decision::words;
use crate::scene::Game;
use crate::units::fraction;

pub(super) const TILE: f32 = TILE_SIZE as f32;
/// What the dark does to colours. It is light enough to work by.
const NIGHT: Color32 = Color32::from_rgb(150, 160, 225);
const MOST_ZOOM: f32 = 8.0;

/// Below this zoom a sprite is too small to find, so each animal gets a dot.
const DOT_ZOOM: f32 = 0.7;

/// A view of more of the world's pixels than this, or wider than a small texture, is drawn a pixel a tile.
const MOST_PIXELS: f32 = 1_700_000.0;
const LONGEST_SIDE: f32 = 2048.0;

#[derive(Clone, Copy, Debug)]
struct Camera {
    centre: Pos2,
    zoom: f32,
}

/// What a view is to show.
pub(super) struct Picture<'a> {
    pub(super) game: &'a Game,
    /// Differs whenever the game does: a count of changes, and the tick unless it is the editor's draft.
    pub(super) stamp: (u64, Option<u32>),
    pub(super) tint: Color32,
    pub(super) followed: Option<Pos2>,
    /// Whether the left button pans. The others always do.
    pub(super) pans: bool,
}

pub(super) struct WorldView {
    /// With none, the whole world is fitted to the view.
    camera: Option<Camera>,
    pub(super) follows: bool,
    pub(super) hand: Hand,
    overlays: Vec<Overlay>,
    texture: Option<TextureHandle>,
    /// The part of the world that the texture shows, and its picture's stamp.
    drawn: Option<(Rect, (u64, Option<u32>))>,
    /// From the world's pixels to the window's points, as last shown.
    pub(super) to_screen: TSTransform,
}

impl WorldView {
    pub(super) fn new() -> Self {
        let overlays = vec![Overlay::Prints, Overlay::Targets, Overlay::Before];
        Self {
            camera: None,
            follows: false,
            hand: Hand::Look,
            overlays,
            texture: None,
            drawn: None,
            to_screen: TSTransform::IDENTITY,
        }
    }

    pub(super) fn fit(&mut self) {
        (self.camera, self.follows) = (None, false);
    }

    pub(super) fn toggle(&mut self, index: usize) {
        let (overlay, ..) = Overlay::ALL[index];
        match self.overlays.iter().position(|&shown| shown == overlay) {
            Some(place) => drop(self.overlays.remove(place)),
            None => self.overlays.push(overlay),
        }
    }

    /// The row of switches above the view.
    pub(super) fn show_switches(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (index, (overlay, name, hint)) in Overlay::ALL.into_iter().enumerate() {
                let switch = Button::new(name).selected(self.overlays.contains(&overlay));
                if ui.add(switch).on_hover_text(format!("{hint} ({})", index + 1)).clicked() {
                    requests.push(Request::ToggleOverlay(index));
                }
            }
            ui.add_space(8.0);
            if ui.button("Fit").on_hover_text("Show the whole world (F)").clicked() {
                requests.push(Request::FitWorld);
            }
        });
    }

    /// Shows the run at its playhead in the room that is left, and says where that is.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &Stage,
        selected: Option<CreatureId>,
        requests: &mut Vec<Request>,
    ) -> Rect {
        let game = stage.timeline().game();
        let chosen = selected.and_then(|id| game.world().creature(id));
        // Thin lines are lost on bright grass.
        let has_lines =
            [Overlay::Zones, Overlay::Cones, Overlay::Paths].iter().any(|one| self.overlays.contains(one));
        let brightness = if has_lines {
            150
        } else if selected.is_some() {
            195
        } else {
            235
        };
        let picture = Picture {
            game,
            stamp: (stage.jumps(), Some(game.now())),
            tint: Color32::from_gray(brightness)
                * NIGHT.lerp_to_gamma(Color32::WHITE, fraction(game.world().light()) as f32),
            followed: chosen.map(|creature| point(creature.position())),
            pans: !matches!(self.hand, Hand::Carry(_)),
        };
        let (response, painter) = self.show_ground(ui, &picture);
        let canvas = Canvas { painter: &painter, to_screen: self.to_screen };
        canvas.draw(stage, &self.overlays, selected);
        things::draw(&canvas, stage.timeline().scene(), game, chosen, response.hover_pos());
        pokes::draw_ripples(&canvas, stage);

        let reach = (10.0 * self.to_screen.scaling).max(12.0);
        let takes_players = matches!(self.hand, Hand::Carry(_));
        let at = |pointer: Pos2| {
            let all = game.world().creatures().chain(game.world().players().filter(|_| takes_players));
            let distances = all.map(|one| (canvas.at(one.position()).distance(pointer), one));
            distances
                .filter(|(distance, _)| *distance <= reach)
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, one)| one)
        };
        for creature in chosen.into_iter().chain(response.hover_pos().and_then(at)) {
            draw_name(&canvas, stage, creature);
        }
        self.hand.act(&response, &canvas, stage, |pointer| at(pointer).map(Creature::id), requests);
        response.rect
    }

    /// Moves the camera, and fills the room that is left with a game's terrain and inhabitants.
    pub(super) fn show_ground(&mut self, ui: &mut Ui, picture: &Picture<'_>) -> (Response, Painter) {
        let game = picture.game;
        let (response, painter) =
            ui.allocate_painter(ui.available_size().max(Vec2::splat(16.0)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "World"));
        let (width, height) = game.world().size();
        let world = Rect::from_min_size(Pos2::ZERO, vec2(width.into(), height.into()) * TILE);
        self.move_camera(ui, &response, world, picture);

        painter.rect_filled(response.rect, 0.0, theme::WELL);
        let seen = (self.to_screen.inverse() * response.rect).intersect(world);
        let seen = Rect::from_min_max((seen.min / TILE).floor() * TILE, (seen.max / TILE).ceil() * TILE);
        let is_far = seen.area() > MOST_PIXELS || seen.size().max_elem() > LONGEST_SIDE;
        if seen.is_positive() {
            if self.drawn.replace((seen, picture.stamp)) != self.drawn {
                self.draw_ground(ui, game, seen, is_far);
            }
            if let Some(texture) = &self.texture {
                painter.image(texture.id(), self.to_screen * seen, theme::WHOLE_TEXTURE, picture.tint);
            }
        }
        if is_far || self.to_screen.scaling < DOT_ZOOM {
            draw_dots(&Canvas { painter: &painter, to_screen: self.to_screen }, game);
        }
        (response, painter)
    }

    /// Puts a place in the middle of the view, unless the whole world is in view.
    pub(super) fn reveal(&mut self, place: Pos2) {
        self.camera.iter_mut().for_each(|camera| camera.centre = place);
    }

    fn move_camera(&mut self, ui: &Ui, view: &Response, world: Rect, picture: &Picture<'_>) {
        let fitted = Camera {
            centre: world.center(),
            zoom: (view.rect.size() / world.size()).min_elem().min(MOST_ZOOM),
        };
        let mut camera = self.camera.unwrap_or(fitted);
        if view.dragged() && (picture.pans || !view.dragged_by(PointerButton::Primary)) {
            camera.centre -= view.drag_delta() / camera.zoom;
            (self.camera, self.follows) = (Some(camera), false);
        }
        let change = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp());
        if let Some(pointer) = view.hover_pos().filter(|_| change != 1.0) {
            // The place under the pointer stays under it.
            let zoom = (camera.zoom * change).clamp(fitted.zoom / 2.0, MOST_ZOOM);
            camera.centre += (pointer - view.rect.center()) * (1.0 / camera.zoom - 1.0 / zoom);
            camera.zoom = zoom;
            self.camera = Some(camera);
        }
        if let Some(centre) = picture.followed.filter(|_| self.follows) {
            camera = Camera { centre, zoom: self.camera.map_or(fitted.zoom.max(2.0), |camera| camera.zoom) };
            self.camera = Some(camera);
        }
        camera.centre = world.clamp(camera.centre);
        self.camera = self.camera.and(Some(camera));
        self.to_screen = TSTransform::new(view.rect.center() - camera.centre * camera.zoom, camera.zoom);
    }

    fn draw_ground(&mut self, ui: &Ui, game: &Game, seen: Rect, is_far: bool) {
        let area = if is_far { seen / TILE } else { seen };
        let (corner, size) = (area.min, [area.width() as usize, area.height() as usize]);
        let mut pixels = vec![0; size[0] * size[1]];
        if is_far {
            for (at, pixel) in pixels.iter_mut().enumerate() {
                let tile = Tile::new(
                    corner.x as u16 + (at % size[0]) as u16,
                    corner.y as u16 + (at / size[0]) as u16,
                );
                *pixel = game
                    .world()
                    .terrain(tile)
                    .map_or(0, |terrain| game.terrain_color(terrain).into_storage());
            }
        } else {
            game.render_world((corner.x as i32, corner.y as i32), size[0], &mut pixels);
        }
        let options = TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
        theme::upload(ui.ctx(), &mut self.texture, theme::image(size, &pixels), options);
    }
}

fn draw_dots(canvas: &Canvas<'_>, game: &Game) {
    for creature in game.world().creatures().chain(game.world().players()) {
        let (at, colour) = (canvas.at(creature.position()), theme::species_colour(game, creature.species()));
        if creature.is_player() {
            canvas.painter.circle(at, 4.5, colour, (1.0, Color32::WHITE));
        } else if canvas.to_screen.scaling > 0.2 {
            canvas.painter.circle(at, 3.0, colour, (1.0, theme::WELL));
        } else {
            canvas.painter.rect_filled(Rect::from_center_size(at, Vec2::splat(2.5)), 0.0, colour);
        }
    }
}

fn draw_name(canvas: &Canvas<'_>, stage: &Stage, creature: Creature<'_>) {
    let (at, radius) = (canvas.at(creature.position()), (10.0 * canvas.to_screen.scaling).max(7.0));
    if !canvas.painter.clip_rect().contains(at) {
        return;
    }
    canvas.painter.circle_stroke(at, radius, (1.5, Color32::WHITE));
    let scene = stage.timeline().scene();
    let name = Teller::new(stage.timeline()).full_name(Some(creature.into()));
    let name = format!("{name}: {}", words(scene.words().doing(scene.doing(creature))));
    theme::tag(canvas.painter, at - vec2(0.0, radius + 6.0), Align2::CENTER_BOTTOM, name);
}
