//! A reaction's factors: adding one, and shaping its curve by hand.

use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Popup, Pos2, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};
use tinyfauna_core::authoring::Edit;
use tinyfauna_core::math::Score;
use tinyfauna_core::mind::{Curve, Factor};

use super::document::Document;
use super::request::Request;
use super::{plots, theme};
use crate::units::fraction;

const SHAPES: [(&str, &str); 6] = [
    ("rising", "{}"),
    ("falling", "{ falling = true }"),
    ("power", "{ curve = \"power\" }"),
    ("logistic", "{ curve = \"logistic\" }"),
    ("logit", "{ curve = \"logit\" }"),
    ("bell", "{ curve = \"bell\" }"),
];

/// The step that a point moves in, which is also the least gap between two inputs.
const STEP: f32 = 0.01;

/// A reaction of a species.
pub(super) struct Reaction<'a> {
    /// Such as `species.wolf.reactions.flee`.
    pub(super) key: &'a str,
    pub(super) colour: Color32,
    pub(super) factors: Vec<(&'a str, Factor)>,
    /// What a factor could read, and none does.
    pub(super) unused: Vec<&'a str>,
}

#[derive(Debug, Default)]
pub(super) struct Factors {
    /// The key of the factor whose curve is open.
    open: String,
    /// The points while one is being dragged, and which.
    held: Option<(Vec<Pos2>, usize)>,
}

impl Factors {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        reaction: &Reaction<'_>,
        requests: &mut Vec<Request>,
    ) {
        let key = |name: &str| format!("{}.{name}", reaction.key);
        ui.horizontal_wrapped(|ui| {
            for (name, factor) in &reaction.factors {
                let (cell, button) = ui.allocate_exact_size(vec2(60.0, 58.0), Sense::click());
                button.widget_info(|| WidgetInfo::labeled(Role::Button, true, key(name)));
                let rect = Rect::from_min_size(cell.min, vec2(60.0, 44.0));
                plots::draw_curve(ui.painter(), rect, factor.curve(), None, reaction.colour);
                ui.painter().text(
                    rect.center_bottom(),
                    Align2::CENTER_TOP,
                    name,
                    FontId::proportional(10.0),
                    theme::FAINT,
                );
                if self.open == key(name) || button.hovered() {
                    ui.painter().rect_stroke(rect, 2.0, (1.0, theme::TEXT), StrokeKind::Inside);
                }
                if button.on_hover_text("Click to shape this curve").clicked() {
                    self.open = if self.open == key(name) { String::new() } else { key(name) };
                }
            }
            let add = ui.button("Add factor").accessible_name(format!("Add to {}", reaction.key));
            Popup::menu(&add).show(|ui| {
                for name in reaction.unused.iter().filter(|name| ui.button(**name).clicked()) {
                    self.open = key(name);
                    requests.push(Request::Edit(Edit::Set(key(name), "1".into())));
                }
            });
        });
        if let Some((_, factor)) = reaction.factors.iter().find(|(name, _)| self.open == key(name)) {
            ui.horizontal_top(|ui| {
                self.show_points(ui, document, factor.curve(), reaction.colour, requests);
                ui.vertical(|ui| self.show_buttons(ui, factor, requests));
            });
        }
        ui.add_space(4.0);
    }

    fn show_buttons(&self, ui: &mut Ui, factor: &Factor, requests: &mut Vec<Request>) {
        let mut edit = |edit| requests.push(Request::Edit(edit));
        for pair in SHAPES.chunks(2) {
            ui.horizontal(|ui| {
                for (_, shape) in pair.iter().filter(|(name, _)| ui.button(*name).clicked()) {
                    edit(Edit::Curve(self.open.clone(), (*shape).into()));
                }
            });
        }
        let mut is_veto = factor.is_veto();
        if ui
            .checkbox(&mut is_veto, "veto")
            .on_hover_text("It multiplies the score, and has no weight")
            .changed()
        {
            edit(Edit::Veto(self.open.clone(), is_veto));
        }
        if ui.button("Remove factor").clicked() {
            edit(Edit::Remove(self.open.clone()));
        }
    }

    /// The curve's own points, or five along it if it has another shape.
    fn points(&self, document: &Document, curve: Curve) -> Vec<Pos2> {
        let stated = document.source().get(&format!("{}.points", self.open));
        let stated = stated.and_then(|text| serde_json::from_str::<Vec<[f32; 2]>>(&text).ok());
        let inputs =
            stated.map_or(vec![0.0, 0.25, 0.5, 0.75, 1.0], |points| points.iter().map(|[x, _]| *x).collect());
        let output = |x: f32| fraction(curve.at(Score::ratio((x * 1e4) as u32, 10_000))) as f32;
        inputs.into_iter().map(|x| pos2(x, (output(x) / STEP).round() * STEP)).collect()
    }

    fn show_points(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        curve: Curve,
        colour: Color32,
        requests: &mut Vec<Request>,
    ) {
        let (rect, view) = ui.allocate_exact_size(vec2(190.0, 126.0), Sense::CLICK | Sense::DRAG);
        view.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Curve"));
        let inner = rect.shrink(6.0);
        ui.painter().rect_filled(rect, 3.0, theme::WELL);
        plots::draw_curve(ui.painter(), inner.expand(plots::CURVE_MARGIN), curve, None, colour);
        let to_screen = |point: Pos2| inner.lerp_inside(vec2(point.x, 1.0 - point.y));
        let from_screen = |at: Pos2| {
            let share = ((at - inner.left_bottom()) / inner.size() * vec2(1.0, -1.0))
                .clamp(Vec2::ZERO, Vec2::splat(1.0));
            ((share / STEP).round() * STEP).to_pos2()
        };
        let old =
            self.held.as_ref().map_or_else(|| self.points(document, curve), |(points, _)| points.clone());
        let near = |at: Pos2| {
            let distances = old.iter().map(|&point| to_screen(point).distance(at)).enumerate();
            distances
                .filter(|(_, distance)| *distance < 12.0)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(index, _)| index)
        };
        let (mut points, pointer) = (old.clone(), view.hover_pos().or(view.interact_pointer_pos()));
        let held = match view.drag_started() {
            true => ui.input(|input| input.pointer.press_origin()).and_then(near),
            false => self.held.take().map(|(_, index)| index),
        };
        match (pointer, held, pointer.and_then(near)) {
            (Some(pointer), Some(index), _) => {
                let least = index.checked_sub(1).map_or(0.0, |before| points[before].x + STEP);
                let most = points.get(index + 1).map_or(1.0, |after| after.x - STEP);
                let point = from_screen(pointer);
                points[index] = pos2(point.x.min(most).max(least), point.y);
                self.held = view.dragged().then(|| (points.clone(), index));
            }
            (_, _, Some(index)) if view.secondary_clicked() && points.len() > 2 => drop(points.remove(index)),
            (Some(pointer), _, None) if view.clicked() => {
                let point = from_screen(pointer);
                points.insert(points.partition_point(|other| other.x < point.x), point);
            }
            (_, _, Some(_)) => ui.ctx().set_cursor_icon(CursorIcon::Grab),
            _ => {}
        }
        for &point in &points {
            ui.painter().circle(to_screen(point), 4.0, theme::WELL, (1.5, Color32::WHITE));
        }
        view.on_hover_text("Drag a point. Click to add one, and right-click to remove one");
        if points != old {
            let short = |share: f32| (f64::from(share) * 1000.0).round() / 1000.0;
            let pairs: Vec<_> =
                points.iter().map(|point| format!("[{}, {}]", short(point.x), short(point.y))).collect();
            requests.push(Request::Edit(Edit::Curve(
                self.open.clone(),
                format!("{{ points = [{}] }}", pairs.join(", ")),
            )));
        }
    }
}
