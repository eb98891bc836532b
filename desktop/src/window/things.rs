//! Items on the ground and in the mouth, and the places that the selected animal remembers.

use eframe::egui::{Align2, Color32, Pos2, Shape, vec2};
use tinyfauna_core::senses::Landmark;
use tinyfauna_core::world::{Creature, ItemId};

use super::overlays::Canvas;
use super::theme;
use crate::scene::{Game, SceneFile};

/// `pointer` names the item that it is over.
pub(super) fn draw(
    canvas: &Canvas<'_>,
    scene: &SceneFile,
    game: &Game,
    chosen: Option<Creature<'_>>,
    pointer: Option<Pos2>,
) {
    let size = (3.0 * canvas.to_screen.scaling).clamp(3.5, 7.0);
    let tints: Vec<_> = scene.scene().items().map(|kind| kind.tint()).collect();
    let diamond = |at: Pos2, kind: ItemId| {
        let colour = match (tints.get(kind.index()).copied().flatten(), kind) {
            (Some([r, g, b]), _) => Color32::from_rgb(r, g, b),
            (None, ItemId::BAIT | ItemId::CARCASS) => theme::DANGER,
            (None, _) => theme::WARNING,
        };
        let corners = [vec2(0.0, -size), vec2(size, 0.0), vec2(0.0, size), vec2(-size, 0.0)];
        canvas.painter.add(Shape::convex_polygon(
            corners.map(|corner| at + corner).into(),
            colour,
            (1.0, Color32::WHITE),
        ));
    };
    game.world().items().for_each(|item| diamond(canvas.at(item.position()), item.kind()));
    for carrier in game.world().creatures() {
        carrier
            .cargo()
            .inspect(|&kind| diamond(canvas.at(carrier.position()) + vec2(size, -size) * 1.5, kind));
    }
    for (landmark, at) in chosen.into_iter().flat_map(Creature::places) {
        let colour = if landmark == Landmark::Danger { theme::DANGER } else { theme::LINK };
        canvas.painter.circle_stroke(canvas.at(at), 6.0, (2.0, colour));
        if canvas.painter.clip_rect().contains(canvas.at(at)) {
            theme::tag(
                canvas.painter,
                canvas.at(at) + vec2(0.0, 10.0),
                Align2::CENTER_TOP,
                scene.words().landmark(landmark).into(),
            );
        }
    }
    let is_pointed = |at: Pos2| pointer.is_some_and(|pointer| pointer.distance(at) < size + 4.0);
    if let Some(item) = game.world().items().find(|item| is_pointed(canvas.at(item.position()))) {
        let name = format!("{}, {} left", scene.words().item(item.kind()), item.portions());
        theme::tag(
            canvas.painter,
            canvas.at(item.position()) + vec2(0.0, size + 6.0),
            Align2::CENTER_TOP,
            name,
        );
    }
}
