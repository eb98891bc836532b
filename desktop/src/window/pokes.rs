//! The hand that touches the running world.

use eframe::egui::{Button, Color32, CursorIcon, PointerButton, Popup, Pos2, Response, Shape, Stroke, Ui};
use tinyfauna_core::world::CreatureId;

use super::overlays::{Canvas, point};
use super::request::Request;
use super::stage::Stage;
use super::theme;
use crate::recording::{Poke, Touch};

/// How far a noise carries, in pixels.
const NOISE: u16 = 96;

/// For how many ticks a poke leaves a ring.
const RIPPLE_TICKS: u32 = 20;

/// What a click or a drag in the world does.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Hand {
    #[default]
    Look,
    /// With whom it holds.
    Carry(Option<CreatureId>),
    /// Does this wherever it clicks.
    Touch(Touch),
}

impl Hand {
    pub(super) fn show_tools(&mut self, ui: &mut Ui, stage: &Stage) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (hand, name, hint) in [
                (Self::Look, "Look", "Click to inspect an animal, and drag to pan"),
                (Self::Carry(None), "Carry", "Drag an animal or the player to another place"),
                (Self::Touch(Touch::Noise(NOISE)), "Noise", "Click to make a noise"),
            ] {
                let is_held = *self == hand || matches!((&*self, &hand), (Self::Carry(_), Self::Carry(_)));
                if ui.add(Button::new(name).selected(is_held)).on_hover_text(hint).clicked() {
                    *self = hand;
                }
            }
            let held = match self {
                Self::Touch(Touch::Animal(name) | Touch::Item(name)) => Some(format!("Drop {name}")),
                _ => None,
            };
            let button = Button::new(held.as_deref().unwrap_or("Drop...")).selected(held.is_some());
            let button = ui.add(button).on_hover_text("Choose an animal or an item, and click to drop one");
            Popup::menu(&button).show(|ui| {
                let scene = stage.timeline().scene();
                let animals = scene.animals().map(|(_, name)| (name, Touch::Animal(name.into())));
                for (name, touch) in animals
                    .chain(scene.words().items.iter().map(|name| (name.as_str(), Touch::Item(name.clone()))))
                {
                    if ui.button(format!("one {name}")).clicked() {
                        *self = Self::Touch(touch);
                    }
                }
            });
        });
    }

    /// Follows the pointer in the view. `pointed` finds who is at a point of the window.
    pub(super) fn act(
        &mut self,
        view: &Response,
        canvas: &Canvas<'_>,
        stage: &Stage,
        pointed: impl Fn(Pos2) -> Option<CreatureId>,
        requests: &mut Vec<Request>,
    ) {
        let Some(pointer) = view.hover_pos().or(view.interact_pointer_pos()) else { return };
        let place = canvas.to_screen.inverse() * pointer;
        // A place above or left of the map is as far off it as can be.
        let along = |pixels: f32| if pixels < 0.0 { u16::MAX } else { pixels as u16 };
        let poke = |what| Request::Poke(Poke { at: (along(place.x), along(place.y)), what });
        let stroke = Stroke::new(1.5, Color32::WHITE);
        match self {
            Self::Touch(touch) => {
                view.ctx.set_cursor_icon(CursorIcon::Crosshair);
                let reach = if let Touch::Noise(radius) = *touch { radius.into() } else { 6.0 };
                canvas.painter.circle_stroke(pointer, reach * canvas.to_screen.scaling, stroke);
                requests.extend(view.clicked().then(|| poke(touch.clone())));
                return;
            }
            Self::Carry(held) => {
                if view.drag_started_by(PointerButton::Primary) {
                    *held = view.ctx.input(|input| input.pointer.press_origin()).and_then(&pointed);
                }
                if let Some(creature) = held.and_then(|id| stage.timeline().game().world().creature(id)) {
                    view.ctx.set_cursor_icon(CursorIcon::Grabbing);
                    let colour = theme::species_colour(stage.timeline().game(), creature.species());
                    canvas.painter.extend(Shape::dashed_line(
                        &[canvas.at(creature.position()), pointer],
                        stroke,
                        4.0,
                        4.0,
                    ));
                    canvas.painter.circle(pointer, 6.0, colour, stroke);
                    let (name, from) = (
                        stage.timeline().scene().species_name(creature.species()),
                        point(creature.position()),
                    );
                    let carry = Touch::Carry(name.into(), (from.x as u16, from.y as u16));
                    requests.extend(view.drag_stopped().then(|| poke(carry)));
                } else if pointed(pointer).is_some() {
                    view.ctx.set_cursor_icon(CursorIcon::Grab);
                }
                held.take_if(|_| !view.dragged());
            }
            Self::Look if pointed(pointer).is_some() => view.ctx.set_cursor_icon(CursorIcon::PointingHand),
            Self::Look => {}
        }
        requests.extend(view.clicked().then(|| Request::Select(pointed(pointer))));
    }
}

/// A fading ring round each poke of the last moments, in a replay as well.
pub(super) fn draw_ripples(canvas: &Canvas<'_>, stage: &Stage) {
    let now = stage.timeline().now();
    for (tick, poke) in stage.timeline().recording().pokes().range(now.saturating_sub(RIPPLE_TICKS)..now) {
        let age = (now - tick) as f32 / RIPPLE_TICKS as f32;
        let reach = if let Touch::Noise(radius) = poke.what { radius.into() } else { 16.0 };
        let stroke = Stroke::new(2.0, Color32::WHITE.gamma_multiply(1.0 - age));
        let radius = reach * (0.4 + 0.6 * age.sqrt()) * canvas.to_screen.scaling;
        canvas.painter.circle_stroke(canvas.at(poke.position()), radius, stroke);
    }
}
