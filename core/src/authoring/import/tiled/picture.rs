//! Where Tiled draws a tile and its collision shapes, in a tile layer or placed as an object.

use std::vec::Vec;

use tiled::{
    FillMode, LayerTile, Object, ObjectAlignment, ObjectData, ObjectShape, Tile, TileRenderSize, Tileset,
};

use super::outline::{Kind, Outline, Point, corners};

pub(super) struct Picture<'a> {
    /// Only a tile that has properties, shapes or an image of its own is sure to be here.
    pub(super) tile: Option<Tile<'a>>,
    /// In the tile's own pixels.
    size: Point,
    scale: Point,
    centre: Point,
    flips: Flips,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Flips {
    diagonal: bool,
    across: bool,
    down: bool,
}

impl Flips {
    pub(super) fn of(tile: &LayerTile<'_>) -> Self {
        Self { diagonal: tile.flip_d, across: tile.flip_h, down: tile.flip_v }
    }
}

impl<'a> Picture<'a> {
    /// A tile of a layer, in pixels from the top left of its cell. It stands on the cell's bottom left.
    pub(super) fn in_cell(placed: &LayerTile<'a>, grid: Point) -> Self {
        let (tileset, tile) = (placed.get_tileset(), placed.get_tile());
        let frame = match tileset.tile_render_size {
            TileRenderSize::Tile => size_of(tileset, tile.as_ref()),
            TileRenderSize::Grid => grid,
        };
        let (width, height) = if placed.flip_d { (frame.1, frame.0) } else { frame };
        Self::new(tileset, tile, frame, (width / 2.0, grid.1 - height / 2.0), Flips::of(placed))
    }

    /// The tile that an object shows, if it does, in pixels from the object's position.
    pub(super) fn of(object: &Object<'a>) -> Option<Self> {
        let (Some(placed), &ObjectShape::Rect { width, height }) = (object.get_tile(), &object.shape) else {
            return None;
        };
        let (tileset, tile) = (placed.get_tileset(), placed.get_tile());
        let own = size_of(tileset, tile.as_ref());
        let or = |given: f32, own| if given == 0.0 { own } else { given.into() };
        let frame = (or(width, own.0), or(height, own.1));
        let anchor = anchor(tileset.object_alignment);
        let centre = ((0.5 - anchor.0) * frame.0, (0.5 - anchor.1) * frame.1);
        let flips = Flips { diagonal: placed.flip_d, across: placed.flip_h, down: placed.flip_v };
        Some(Self::new(tileset, tile, frame, centre, flips))
    }

    /// Fits a tile into a frame of some size round `centre`.
    fn new(tileset: &Tileset, tile: Option<Tile<'a>>, frame: Point, centre: Point, flips: Flips) -> Self {
        let size = size_of(tileset, tile.as_ref());
        let (across, down) = (frame.0 / size.0, frame.1 / size.1);
        let scale = match tileset.fill_mode {
            FillMode::Stretch => (across, down),
            FillMode::PreserveAspectFit => (across.min(down), across.min(down)),
        };
        let offset = (f64::from(tileset.offset_x) * scale.0, f64::from(tileset.offset_y) * scale.1);
        Self { tile, size, scale, centre: (centre.0 + offset.0, centre.1 + offset.1), flips }
    }

    /// Where one of the tile's own pixels is drawn.
    fn place(&self, (x, y): Point) -> Point {
        let (x, y) = ((x - self.size.0 / 2.0) * self.scale.0, (y - self.size.1 / 2.0) * self.scale.1);
        let (x, y) = if self.flips.diagonal { (y, x) } else { (x, y) };
        let mirror = |is_flipped, at: f64| if is_flipped { -at } else { at };
        (self.centre.0 + mirror(self.flips.across, x), self.centre.1 + mirror(self.flips.down, y))
    }

    pub(super) fn outline(&self) -> Outline {
        Outline { kind: Kind::Picture, points: corners(self.size) }.map(|point| self.place(point))
    }

    pub(super) fn has_shapes(&self) -> bool {
        !self.collision().is_empty()
    }

    pub(super) fn shapes(&self) -> Vec<Outline> {
        let shapes = self.collision().iter().filter_map(|one| Some(Outline::of(&one.shape)?.placed_as(one)));
        shapes.map(|shape| shape.map(|point| self.place(point))).collect()
    }

    fn collision(&self) -> &[ObjectData] {
        self.tile.as_ref().and_then(|tile| tile.collision.as_ref()).map_or(&[], |layer| layer.object_data())
    }
}

/// In a collection of images each tile has its own size.
fn size_of(tileset: &Tileset, tile: Option<&Tile<'_>>) -> Point {
    match tile.and_then(|tile| tile.image_rect).filter(|own| own.width > 0 && own.height > 0) {
        Some(own) => (own.width.into(), own.height.into()),
        None => (tileset.tile_width.max(1).into(), tileset.tile_height.max(1).into()),
    }
}

/// The point of a picture that is at its object's position, as shares of its width and height.
fn anchor(alignment: ObjectAlignment) -> Point {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}
