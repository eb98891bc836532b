//! The shapes of objects, as lists of points.

use std::f64::consts::TAU;
use std::string::String;
use std::vec;
use std::vec::Vec;

use tiled::{ObjectData, ObjectShape};

/// No point of an object may be more tiles than this from the map's corner.
const MAX_DISTANCE: f64 = 65536.0;

/// Across and down.
pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A rectangle, an ellipse, a capsule or a point.
    Area,
    /// A tile placed as an object, which stands for the point in its middle.
    Picture,
    Polygon,
    Polyline,
}

/// A shape with at least one point.
#[derive(Clone)]
pub(super) struct Outline {
    pub(super) kind: Kind,
    pub(super) points: Vec<Point>,
}

impl Outline {
    /// An object's shape in pixels from its own position. Text, which is a note to the designer, has none.
    pub(super) fn of(shape: &ObjectShape) -> Option<Self> {
        let widen = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| (x.into(), y.into())).collect();
        let (kind, points) = match *shape {
            ObjectShape::Rect { width, height } => (Kind::Area, corners((width.into(), height.into()))),
            ObjectShape::Ellipse { width, height } => {
                let size = (f64::from(width), f64::from(height));
                (Kind::Area, rounded(size, (size.0 / 2.0, size.1 / 2.0)))
            }
            ObjectShape::Capsule { width, height } => {
                let radius = f64::from(width.min(height)) / 2.0;
                (Kind::Area, rounded((width.into(), height.into()), (radius, radius)))
            }
            ObjectShape::Point(..) => (Kind::Area, vec![(0.0, 0.0)]),
            ObjectShape::Polygon { ref points } => (Kind::Polygon, widen(points)),
            ObjectShape::Polyline { ref points } => (Kind::Polyline, widen(points)),
            ObjectShape::Text { .. } => return None,
        };
        Some(Self { kind, points })
    }

    pub(super) fn map(mut self, change: impl Fn(Point) -> Point) -> Self {
        self.points.iter_mut().for_each(|point| *point = change(*point));
        self
    }

    /// Turned and moved as an object is.
    pub(super) fn placed_as(self, object: &ObjectData) -> Self {
        let (sin, cos) = sin_cos(f64::from(object.rotation) / 360.0);
        self.map(|(x, y)| (f64::from(object.x) + x * cos - y * sin, f64::from(object.y) + x * sin + y * cos))
    }

    /// From pixels to tiles of the size `grid`, in a layer that is `offset` tiles from the map's corner.
    pub(super) fn in_tiles(self, grid: Point, offset: Point) -> Result<Self, String> {
        let outline = self.map(|(x, y)| (offset.0 + x / grid.0, offset.1 + y / grid.1));
        if outline.points.iter().all(|(x, y)| x.abs() < MAX_DISTANCE && y.abs() < MAX_DISTANCE) {
            Ok(outline)
        } else {
            Err("its position or size is far outside the map".into())
        }
    }

    /// Left, top, right and bottom.
    pub(super) fn bounds(&self) -> (f64, f64, f64, f64) {
        let nothing = (f64::MAX, f64::MAX, f64::MIN, f64::MIN);
        self.points.iter().fold(nothing, |(left, top, right, bottom), &(x, y)| {
            (left.min(x), top.min(y), right.max(x), bottom.max(y))
        })
    }
}

pub(super) fn corners((width, height): Point) -> Vec<Point> {
    vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
}

/// A rectangle whose corners are quarters of an ellipse.
fn rounded((width, height): Point, (across, down): Point) -> Vec<Point> {
    const STEPS: u32 = 8;
    let (right, bottom) = (width - across, height - down);
    let centres = [(right, bottom), (across, bottom), (across, down), (right, down)];
    let arc = |(quarter, (x, y)): (u32, Point)| {
        (0..=STEPS).map(move |step| {
            let (sin, cos) = sin_cos(f64::from(quarter * STEPS + step) / f64::from(4 * STEPS));
            (x + across * cos, y + down * sin)
        })
    };
    (0..).zip(centres).flat_map(arc).collect()
}

/// Rounded, so that a quarter turn is exact and a scene compiles the same with any maths library.
fn sin_cos(turns: f64) -> (f64, f64) {
    let (sin, cos) = (turns * TAU).sin_cos();
    ((sin * 1e6).round() / 1e6, (cos * 1e6).round() / 1e6)
}
