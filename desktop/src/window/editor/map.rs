//! The map under the editor's tools.

use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, PointerButton, Pos2, Rect, Response, StrokeKind, Ui, Vec2, pos2,
    vec2,
};
use tinyfauna_core::authoring::{Edit, Pin};
use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::world::SpeciesId;

use super::{Draft, Editor, Tool, quest, quoted};
use crate::window::overlays::Canvas;
use crate::window::request::Request;
use crate::window::world_view::{Picture, TILE, WorldView};
use crate::window::{theme, things};

pub(super) const PLACE: Color32 = Color32::from_rgb(0xff, 0xd0, 0x48);
const ROUTE: Color32 = Color32::from_rgb(0x9c, 0xdc, 0xff);

/// What the pointer has been doing since its button went down.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Stroke {
    #[default]
    None,
    /// Painting, last at this place of the world.
    Paint(Pos2),
    /// Dragging a pin, which it took hold of at this place.
    Drag(usize, Pos2),
    /// Dragging out a named place from this tile.
    Corner(Tile),
}

/// A block of tiles, in the world's pixels.
fn block(tile: Tile, (width, height): (u16, u16)) -> Rect {
    Rect::from_min_size(pos2(tile.x.into(), tile.y.into()) * TILE, vec2(width.into(), height.into()) * TILE)
}

fn extent(pin: &Pin) -> Option<Rect> {
    Some(block(pin.tile()?, pin.size()))
}

impl Draft {
    fn tile_at(&self, place: Pos2) -> Option<Tile> {
        let tile = Tile::new((place.x / TILE) as u16, (place.y / TILE) as u16);
        (place.x >= 0.0 && place.y >= 0.0 && self.game.world().terrain(tile).is_some()).then_some(tile)
    }

    /// The smallest pin at a place.
    fn pin_at(&self, place: Pos2) -> Option<usize> {
        let under = self
            .pins
            .iter()
            .enumerate()
            .filter(|(_, pin)| extent(pin).is_some_and(|rect| rect.contains(place)));
        under.min_by_key(|(_, pin)| u32::from(pin.size().0) * u32::from(pin.size().1)).map(|(index, _)| index)
    }

    pub(super) fn species(&self, pin: &Pin) -> Option<SpeciesId> {
        self.scene
            .species()
            .find(|(_, name)| pin.node().is_none() && !pin.is_named_place() && *name == pin.name())
            .map(|(id, _)| id)
    }

    /// The tiles under a brush on its way between two places.
    fn swept(&self, from: Pos2, to: Pos2, reach: u16) -> Vec<Tile> {
        let (steps, reach) = ((from.distance(to) / (TILE / 4.0)) as u32 + 1, i32::from(reach));
        let offsets =
            (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| vec2(x as f32, y as f32) * TILE));
        let places = (0..=steps).map(|step| from.lerp(to, step as f32 / steps as f32));
        let places = places.flat_map(|place| offsets.clone().map(move |offset| place + offset));
        let mut tiles: Vec<Tile> = places.filter_map(|place| self.tile_at(place)).collect();
        tiles.sort_unstable_by_key(|tile| (tile.y, tile.x));
        tiles.dedup();
        tiles
    }
}

impl Editor {
    /// Fills the room that is left, and says where that is.
    pub(in crate::window) fn show_map(
        &mut self,
        ui: &mut Ui,
        view: &mut WorldView,
        requests: &mut Vec<Request>,
    ) -> Rect {
        let Some(draft) = self.draft.take() else { return ui.available_rect_before_wrap() };
        ui.horizontal(|ui| {
            requests.extend(
                ui.button("Fit")
                    .on_hover_text("Show the whole map (F)")
                    .clicked()
                    .then_some(Request::FitWorld),
            );
            ui.weak("The scene as it starts. Drag with the right button to pan, and turn the wheel to zoom.");
        });
        ui.add_space(2.0);
        let pans = self.tool == Tool::Move && matches!(self.stroke, Stroke::None);
        let picture = Picture {
            game: &draft.game,
            stamp: (draft.revision, None),
            tint: Color32::from_gray(235),
            followed: None,
            pans,
        };
        let (response, painter) = view.show_ground(ui, &picture);
        let canvas = Canvas { painter: &painter, to_screen: view.to_screen };
        draw_grid(&canvas, &draft);
        things::draw(&canvas, &draft.scene, &draft.game, None, response.hover_pos());
        self.draw_pins(&canvas, &draft);
        if let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) {
            self.act(&response, &canvas, &draft, canvas.to_screen.inverse() * pointer, requests);
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.stroke = Stroke::None;
        }
        self.draft = Some(draft);
        response.rect
    }

    fn act(
        &mut self,
        view: &Response,
        canvas: &Canvas<'_>,
        draft: &Draft,
        place: Pos2,
        requests: &mut Vec<Request>,
    ) {
        let is_down =
            view.is_pointer_button_down_on() && view.ctx.input(|input| input.pointer.primary_down());
        let (tile, pointed) = (draft.tile_at(place), draft.pin_at(place));
        let outline = |rect: Rect| {
            canvas.painter.rect_stroke(
                canvas.to_screen * rect,
                1.0,
                (2.0, Color32::WHITE),
                StrokeKind::Outside,
            )
        };
        let mut edit = |edit| requests.push(Request::Edit(edit));
        if let Some(tile) = tile {
            let corner = canvas.painter.clip_rect().right_top() + vec2(-8.0, 6.0);
            theme::tag(canvas.painter, corner, Align2::RIGHT_TOP, format!("[{}, {}]", tile.x, tile.y));
        }
        match (&self.tool, self.stroke, tile) {
            (&Tool::Paint(symbol), stroke, _) => {
                tile.map(|tile| outline(block(tile, (1, 1)).expand(f32::from(self.brush) * TILE)));
                let from = if let Stroke::Paint(last) = stroke { Some(last) } else { None };
                let has_moved = from.is_none_or(|from| draft.tile_at(from) != tile);
                if (is_down || view.clicked() || view.drag_stopped_by(PointerButton::Primary)) && has_moved {
                    edit(Edit::Paint(draft.swept(from.unwrap_or(place), place, self.brush), symbol));
                    self.stroke = Stroke::Paint(place);
                }
            }
            (Tool::Move, Stroke::Drag(index, from), _) => {
                let Some((pin, rect)) = draft.pins.get(index).and_then(|pin| Some((pin, extent(pin)?)))
                else {
                    return;
                };
                let shift = (place / TILE).floor() - (from / TILE).floor();
                let rect = rect.translate(shift * TILE);
                view.ctx.set_cursor_icon(CursorIcon::Grabbing);
                outline(rect);
                let to =
                    draft.tile_at(rect.min + Vec2::splat(1.0)).filter(|_| !is_down && shift != Vec2::ZERO);
                let grid = draft.game.world().grid(draft.species(pin).unwrap_or(SpeciesId::PLAYER));
                match to {
                    // A marker would take the wall's place, so the scene would not refuse it.
                    Some(to) if pin.size() == (1, 1) && !pin.is_named_place() && !grid.is_open(to) => {
                        requests.push(Request::Tell(format!("Not changed: {pin} would be in a wall")));
                    }
                    Some(to) => edit(Edit::Move(pin.clone(), to)),
                    None => {}
                }
            }
            (Tool::Move, ..) => {
                pointed.inspect(|_| view.ctx.set_cursor_icon(CursorIcon::Grab));
                if view.clicked() || is_down && view.ctx.input(|input| input.pointer.primary_pressed()) {
                    self.chosen = pointed;
                    self.stroke = pointed.map_or(Stroke::None, |index| Stroke::Drag(index, place));
                }
            }
            (Tool::Erase, ..) => {
                let Some(pin) = pointed.map(|index| &draft.pins[index]) else { return };
                extent(pin).map(outline);
                view.clicked().then(|| edit(Edit::Unpin(pin.clone())));
            }
            (tool @ (Tool::Spawn(name) | Tool::Item(name)), _, Some(tile)) => {
                let key = if matches!(tool, Tool::Item(_)) { "item" } else { "species" };
                outline(block(tile, (1, 1)));
                let table = format!("{{ {key} = {}, at = [{}, {}] }}", quoted(name), tile.x, tile.y);
                view.clicked().then(|| edit(Edit::Add("spawn".into(), table)));
            }
            (Tool::Node(route), _, Some(tile)) => {
                outline(block(tile, (1, 1)));
                view.clicked().then(|| edit(Edit::Node(route.clone(), tile)));
            }
            (Tool::Place(name), stroke, Some(tile)) => {
                let from = if let Stroke::Corner(from) = stroke { from } else { tile };
                let corner = Tile::new(from.x.min(tile.x), from.y.min(tile.y));
                let size = (from.x.abs_diff(tile.x) + 1, from.y.abs_diff(tile.y) + 1);
                outline(block(corner, size));
                if is_down {
                    self.stroke = Stroke::Corner(from);
                } else if view.clicked() || view.drag_stopped_by(PointerButton::Primary) {
                    edit(quest::set_place(name, corner, size));
                    self.tool = Tool::Move;
                }
            }
            (Tool::Spawn(_) | Tool::Item(_) | Tool::Node(_) | Tool::Place(_), _, None) => {}
        }
    }

    fn draw_pins(&self, canvas: &Canvas<'_>, draft: &Draft) {
        let on_screen = |pin: &Pin| extent(pin).map(|rect| canvas.to_screen * rect);
        for (node, next) in draft.game.world().nodes() {
            let at = canvas.at(node.position());
            canvas.painter.circle_stroke(at, canvas.span(node.radius()), (1.0, ROUTE));
            next.map(|next| canvas.painter.line_segment([at, canvas.at(next.position())], (2.0, ROUTE)));
        }
        for (index, pin) in draft.pins.iter().enumerate() {
            let Some(rect) = on_screen(pin).filter(|rect| canvas.painter.clip_rect().intersects(*rect))
            else {
                continue;
            };
            let is_chosen = self.chosen == Some(index);
            if let Some(node) = pin.node() {
                let edge = if is_chosen { (2.5, Color32::WHITE) } else { (1.0, theme::WELL) };
                canvas.painter.circle(rect.center(), 8.0, ROUTE, edge);
                canvas.painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    node + 1,
                    FontId::proportional(11.0),
                    Color32::BLACK,
                );
                continue;
            }
            let usual = if pin.is_named_place() { PLACE } else { theme::TEXT };
            let colour = draft.species(pin).map_or(usual, |id| theme::species_colour(&draft.game, id));
            let edge = if is_chosen { (2.5, Color32::WHITE) } else { (1.5, colour) };
            canvas.painter.rect(rect, 2.0, colour.gamma_multiply(0.12), edge, StrokeKind::Outside);
            if pin.is_named_place() {
                theme::tag(
                    canvas.painter,
                    rect.left_bottom() + vec2(3.0, 4.0),
                    Align2::LEFT_TOP,
                    pin.name().into(),
                );
            } else if is_chosen || pin.count() != 1 {
                let name = if is_chosen || pin.size() != (1, 1) {
                    format!("{} ", pin.name())
                } else {
                    String::new()
                };
                theme::tag(
                    canvas.painter,
                    rect.left_top() + vec2(3.0, -4.0),
                    Align2::LEFT_BOTTOM,
                    format!("{name}×{}", pin.count()),
                );
            }
        }
    }
}

/// Lines between the tiles, where they are large enough to count.
fn draw_grid(canvas: &Canvas<'_>, draft: &Draft) {
    let (size, side) = (draft.game.world().size(), TILE * canvas.to_screen.scaling);
    let (map, stroke) =
        (canvas.to_screen * block(Tile::new(0, 0), size), (1.0, Color32::from_black_alpha(28)));
    if side >= 14.0 {
        for x in 1..size.0 {
            canvas.painter.vline(map.left() + f32::from(x) * side, map.y_range(), stroke);
        }
        for y in 1..size.1 {
            canvas.painter.hline(map.x_range(), map.top() + f32::from(y) * side, stroke);
        }
    }
}
