//! The title: a strip of meadow with a chase going through it, over the main menu.

use tinyfauna_core::math::Angle;

use super::{battery, lists};
use crate::App;
use crate::app::item::Item;
use crate::draw::art::{animals, icons, terrain};
use crate::draw::{Area, Canvas, Coat, Sheet, theme};
use crate::game::Memory;
use crate::game::looks::TerrainLook;
use crate::view::creatures::{Pose, stand};
use crate::view::terrain::{Land, Map};
use crate::view::{self, widgets};

const SCENERY: [&[u8; 20]; 7] = [
    b"TTTTTTTTTTTTTTTTTTTT",
    b"TTTTTTTTTTTTTTTTTTTT",
    b"TTTTTTTTTTTTTTTTTTTT",
    b"T*,TT.*TT,.TT*T.TT*T",
    b",.f..,..f..,..f.,.f.",
    b"..,.f...,..~~~~~~..,",
    b"...........~~~~~~~..",
];
/// The height of the picture, and the least to which a low screen cuts it.
const HEIGHT: i32 = 98;
const LEAST_HEIGHT: i32 = 55;

/// The letters of the scenery, and what they stand for.
static LEGEND: [(u8, &Sheet); 6] = [
    (b'.', &terrain::GROUND),
    (b'T', &terrain::TREE),
    (b'*', &terrain::BERRIES),
    (b',', &terrain::GRASS),
    (b'f', &terrain::FLOWERS),
    (b'~', &terrain::WATER),
];

/// It ends at the edge of the screen, or of the standard one if that is further.
struct Scenery {
    looks: [TerrainLook; 6],
    width: i32,
}

impl Scenery {
    fn new(width: i32) -> Self {
        Self { looks: LEGEND.map(|(_, sheet)| TerrainLook::plain(sheet)), width: width.max(240) }
    }
}

impl Land for Scenery {
    fn looks(&self) -> &[TerrainLook] {
        &self.looks
    }

    fn art(&self) -> &[u8] {
        &[]
    }

    fn kind(&self, x: i32, y: i32) -> Option<usize> {
        let letter = SCENERY.get(y as usize)?.get(x as usize).filter(|_| 16 * x < self.width)?;
        LEGEND.iter().position(|(known, _)| known == letter)
    }

    fn is_eaten(&self, _: i32, _: i32) -> bool {
        false
    }
}

#[inline(never)]
pub(super) fn draw<M: Memory>(canvas: &mut Canvas<'_>, app: &App<'_, M>) {
    let (screen, bottom) = (canvas.screen(), widgets::footer_top(canvas.screen()));
    let height =
        canvas.pick(HEIGHT, (bottom - 2 - 7 * lists::row_height(canvas)).clamp(LEAST_HEIGHT, HEIGHT));
    let (map, middle) = (Scenery::new(screen.width()), screen.centre().0);
    canvas.window(Area { bottom: height, ..screen }, (0, HEIGHT - height), |canvas| {
        view::terrain::draw(canvas, &map, app.frame);
        parade(canvas, &map, app.frame);
    });
    let (logo, scale) = (icons::LOGO.frame(0), if screen.width() < 200 || height < 80 { 2 } else { 3 });
    let top = ((height - LEAST_HEIGHT) / 4).min(8);
    if canvas.shows_rows(top, top + logo.height() * scale) {
        canvas.enlarged(logo, middle - logo.width() * scale / 2, top, scale);
    }
    battery(canvas, app, screen.right - 2, canvas.pick(2, height - 13));
    canvas.fill(Area { top: height, bottom, ..screen }, theme::INK);
    let half = canvas.pick(96, (middle - 4).min(80));
    let menu = Area { left: middle - half, top: height + canvas.pick(5, 2), right: middle + half, bottom };
    lists::rows(canvas, app, menu);
    if app.shows_only_pack() {
        describe(canvas, app, menu);
    }
    widgets::footer(canvas, &[("Arrows", "move"), ("A", "choose")]);
}

/// Says what the chosen scene is about, if the menu leaves room.
fn describe<M: Memory>(canvas: &mut Canvas<'_>, app: &App<'_, M>, menu: Area) {
    let top = menu.top + app.items().count() as i32 * lists::row_height(canvas) + canvas.pick(8, 2);
    let words = Area { left: menu.left + canvas.pick(7, 3), top, ..menu };
    if let Some(Item::Scene(origin)) = app.item(app.cursor)
        && words.height() >= 2 * canvas.font().line
    {
        canvas.paragraph(app.describe(origin).1, words, theme::MUTED);
    }
}

/// A deer grazes while a wolf chases a rabbit one way, and a boar chases the wolf back.
fn parade(canvas: &mut Canvas<'_>, map: Map<'_>, frame: u32) {
    let right = canvas.screen().right;
    let mut put = |sheet: &Sheet, pose: Pose, heading, at| {
        canvas.wear(Coat::of(sheet.sprite().color()));
        stand(canvas, map, pose.picture(sheet.sprite(), heading, frame), at, false, frame);
    };
    put(&animals::DEER, if frame & 128 == 0 { Pose::Eat } else { Pose::LookAround }, Angle::ZERO, (30, 72));
    put(&animals::FOX, Pose::Sleep, Angle::HALF, (right - 36, 70));
    let run = (frame % 200) as i32 * 2 - 40;
    if frame % 400 < 200 {
        put(&animals::RABBIT, Pose::Run, Angle::ZERO, (run + 20, 86));
        put(&animals::WOLF, Pose::Run, Angle::ZERO, (run - 24, 86));
    } else {
        put(&animals::WOLF, Pose::Run, Angle::HALF, (right - 20 - run, 86));
        put(&animals::BOAR, Pose::Run, Angle::HALF, (right + 20 - run, 86));
    }
}
