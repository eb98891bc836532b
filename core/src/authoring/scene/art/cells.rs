//! Where the cells of a sheet are.

use core::ops::Range;

use super::image::{Image, Pixel};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) size: (usize, usize),
    /// The pixels round the edge of the sheet, and between two cells.
    pub(super) margin: usize,
    pub(super) spacing: usize,
}

/// The cells of one image, numbered from 0 along each row in turn.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub(super) image: &'a Image,
    pub(super) layout: Layout,
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl<'a> Cells<'a> {
    /// As many as there is room for.
    pub(super) fn new(image: &'a Image, layout: Layout) -> Self {
        let Layout { size, margin, spacing } = layout;
        let count = |side: usize, cell: usize| (side + spacing).saturating_sub(margin) / (cell + spacing);
        Self { image, layout, columns: count(image.width, size.0), rows: count(image.height, size.1) }
    }

    pub(super) fn count(&self) -> usize {
        self.columns * self.rows
    }

    /// The columns and the rows of pixels that a cell has.
    pub(super) fn bounds(&self, cell: usize) -> (Range<usize>, Range<usize>) {
        let Layout { size, margin, spacing } = self.layout;
        let x = margin + cell % self.columns * (size.0 + spacing);
        let y = margin + cell / self.columns * (size.1 + spacing);
        (x..x + size.0, y..y + size.1)
    }

    pub(super) fn rows_of(&self, cell: usize) -> impl Iterator<Item = &'a [Pixel]> + use<'a> {
        let (image, (xs, ys)) = (self.image, self.bounds(cell));
        ys.map(move |y| &image.pixels[y * image.width..][xs.clone()])
    }

    pub(super) fn is_blank(&self, cell: usize) -> bool {
        self.rows_of(cell).flatten().all(Option::is_none)
    }

    /// The pixels to the right of the last cell and below it. There must be a cell.
    pub(super) fn remainder(&self) -> (usize, usize) {
        let (xs, ys) = self.bounds(self.count() - 1);
        (self.image.width - xs.end, self.image.height - ys.end)
    }

    /// Whether they account for the whole image. A sheet with gaps may be padded out with clear pixels.
    pub(super) fn fit(&self) -> bool {
        if self.count() == 0 {
            return false;
        }
        let (Self { image, layout, .. }, (right, below)) = (self, self.remainder());
        let gap = layout.margin + layout.spacing;
        let is_column_clear = |x| (0..image.height).all(|y| image.at(x, y).is_none());
        let is_row_clear = |y| (0..image.width).all(|x| image.at(x, y).is_none());
        right.max(below) <= gap
            || gap > 0
                && (image.width - right..image.width).all(is_column_clear)
                && (image.height - below..image.height).all(is_row_clear)
    }

    /// The pixels along one side of a cell, each with the pixel beyond it if there is one.
    pub(super) fn side(&self, cell: usize, side: Side) -> impl Iterator<Item = (Pixel, Option<Pixel>)> {
        let (image, (xs, ys)) = (self.image, self.bounds(cell));
        let (line, beyond, along) = match side {
            Side::Left => (xs.start, xs.start.checked_sub(1), ys),
            Side::Right => (xs.end - 1, Some(xs.end).filter(|&x| x < image.width), ys),
            Side::Top => (ys.start, ys.start.checked_sub(1), xs),
            Side::Bottom => (ys.end - 1, Some(ys.end).filter(|&y| y < image.height), xs),
        };
        let at =
            move |line, place| if side.is_upright() { image.at(line, place) } else { image.at(place, line) };
        along.map(move |place| (at(line, place), beyond.map(|line| at(line, place))))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    pub(super) const fn is_upright(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}
