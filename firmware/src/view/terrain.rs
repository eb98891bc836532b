//! Tiles: their variants, their edges, and the parts that stand up over their neighbours.

use crate::draw::art::terrain::{BRIDGE, HOME, PATH, WATER};
use crate::draw::{Area, Canvas, Picture, Sheet, theme};

/// The sheet at a tile, or `None` off the map.
pub(crate) type Map<'a> = &'a dyn Fn(i32, i32) -> Option<&'static Sheet>;

/// A sheet with this many frames joins up with its neighbours. The first half are fills.
const JOINED_FRAMES: usize = 8;

/// A number that looks random and depends only on the arguments.
pub(crate) fn scatter(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 16
}

/// The frame that a tile has when no edge runs through it.
pub(super) fn variant(sheet: &Sheet, x: i32, y: i32, now: u32) -> Picture {
    let step = if *sheet == WATER { now >> 3 } else { 0 };
    sheet.frame((scatter(x, y) + step) as usize & (sheet.frames.len().min(4) - 1))
}

/// Fills the canvas, whose coordinates are the map's pixels.
pub(crate) fn draw(canvas: &mut Canvas<'_>, map: Map<'_>, now: u32) {
    let clip = canvas.clip();
    for y in clip.top >> 4..=(clip.bottom + 31) >> 4 {
        // A wide picture covers some of the next tile, so it is drawn after that.
        let mut wide = None;
        for x in (clip.left >> 4) - 1..=(clip.right + 31) >> 4 {
            let behind = wide.take();
            match map(x, y) {
                None => canvas.fill(Area::new(x << 4, y << 4, 16, 16), theme::INK),
                Some(sheet) if y << 4 >= clip.bottom + i32::from(sheet.height) - 16 => {}
                Some(sheet) if sheet.frames.len() == JOINED_FRAMES => joined(canvas, map, sheet, (x, y), now),
                Some(sheet) => {
                    let picture = variant(sheet, x, y, now);
                    canvas.tile::<16>(
                        picture,
                        ((picture.width - 16) >> 1, picture.height - 16),
                        x << 4,
                        y << 4,
                    );
                    if picture.width > 16 {
                        wide = Some(picture);
                    } else if picture.height > 16 {
                        top(canvas, picture, x, y);
                    }
                }
            }
            if let Some(picture) = behind {
                canvas.picture(picture, (x << 4) - 8 - (picture.width >> 1), (y << 4) + 16 - picture.height);
            }
        }
    }
}

/// Draws what rises above a tile.
pub(super) fn top(canvas: &mut Canvas<'_>, picture: Picture, x: i32, y: i32) {
    let rise = picture.height - 16;
    canvas.picture(picture.rows(0, rise), (x << 4) + 8 - (picture.width >> 1), (y << 4) - rise);
}

/// Each quarter of the tile takes its picture from the three neighbours that touch it.
pub(super) fn joined(
    canvas: &mut Canvas<'_>,
    map: Map<'_>,
    sheet: &'static Sheet,
    (x, y): (i32, i32),
    now: u32,
) {
    let joins = |dx, dy| {
        map(x + dx, y + dy).is_none_or(|other| {
            other == sheet
                || (*other == BRIDGE && (*sheet == WATER || *sheet == PATH))
                || (*other == HOME && *sheet == PATH)
        })
    };
    let (across, down) = ([joins(-1, 0), joins(1, 0)], [joins(0, -1), joins(0, 1)]);
    let edges = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, low)| {
        let edge = match (across[right as usize], down[low as usize]) {
            (false, false) => Some(4),
            (true, false) => Some(5),
            (false, true) => Some(6),
            (true, true) => (!joins(2 * right - 1, 2 * low - 1)).then_some(7),
        };
        (edge, (8 * right, 8 * low))
    });
    let fill = variant(sheet, x, y, now);
    if edges.iter().all(|(edge, _)| edge.is_none()) {
        return canvas.tile::<16>(fill, (0, 0), x << 4, y << 4);
    }
    for (edge, corner) in edges {
        let picture = edge.map_or(fill, |frame| sheet.frame(frame));
        canvas.tile::<8>(picture, corner, (x << 4) + corner.0, (y << 4) + corner.1);
    }
}
