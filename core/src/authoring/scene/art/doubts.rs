//! Signs that a sheet is not what its sprite's keys say: a painted background, gaps, or enlarged pixels.

use std::collections::BTreeMap;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::cells::{Cells, Layout, Side};
use super::image::{Image, Pixel};
use super::{MAX_SCALE, hex};

/// The widest margin and spacing that are looked for.
const MAX_GAP: usize = 8;
/// Smaller cells have too few pixels to judge by.
const MIN_SIDE: usize = 6;

pub(super) struct Doubt {
    /// What follows the file's name.
    pub(super) message: String,
    pub(super) help: String,
    /// Whether the frames can hardly be what was meant, so that the sprite is refused.
    pub(super) is_sure: bool,
}

/// A sheet as a sprite uses it.
pub(super) struct Usage<'a> {
    pub(super) cells: Cells<'a>,
    pub(super) chosen: Vec<usize>,
    /// A terrain is expected to fill its cells.
    pub(super) is_terrain: bool,
}

impl Usage<'_> {
    pub(super) fn is_too_small_to_judge(&self) -> bool {
        let (width, height) = self.cells.layout.size;
        width.min(height) < MIN_SIDE
    }

    fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.chosen.iter().flat_map(|&cell| self.cells.rows_of(cell))
    }

    fn has_clear_pixels(&self) -> bool {
        self.rows().flatten().any(Option::is_none)
    }

    /// A figure stands on a colour that has most of the frames' edges.
    pub(super) fn background(&self) -> Option<Doubt> {
        let mut edges = BTreeMap::<Pixel, usize>::new();
        for (&cell, side) in self.chosen.iter().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            self.cells.side(cell, side).for_each(|(pixel, _)| *edges.entry(pixel).or_default() += 1);
        }
        let all: usize = edges.values().sum();
        let color = edges.into_iter().find(|&(_, count)| count * 2 > all)?.0?;
        let is_magenta = matches!(color, [0xF0..=0xFF, 0..=0x0F, 0xF0..=0xFF]);
        let has_figure = self.chosen.iter().any(|&cell| has_figure(self.cells.rows_of(cell), color));
        let is_doubtful = match is_magenta {
            true => self.rows().flatten().flatten().any(|&other| other != color),
            false => has_figure && !self.is_terrain && !self.has_clear_pixels(),
        };
        is_doubtful.then(|| Doubt {
            message: format!("has a background of {}, which would be drawn as a box", hex(color)),
            help: format!(
                "add `transparent = \"{}\"` to make it clear, or `transparent = false` to keep it",
                hex(color)
            ),
            is_sure: is_magenta && has_figure,
        })
    }

    /// The cells run through the drawing, and others with gaps between them would not.
    pub(super) fn gaps(&self) -> Option<Doubt> {
        let cells = &self.cells;
        if !(0..cells.count()).any(|cell| crosses_drawing(cells, cell)) {
            return None;
        }
        let keys = gap_keys(cells.image, cells.layout.size)?;
        Some(Doubt {
            message: "has gaps between its cells, so its frames would drift".into(),
            help: format!("add {keys}; or `spacing = 0` if it has no gaps"),
            is_sure: self.chosen.iter().any(|&cell| crosses_drawing(cells, cell)),
        })
    }

    /// The cells are pieces of figures whose pixels are enlarged.
    pub(super) fn enlargement(&self) -> Option<Doubt> {
        let (image, (width, height)) = (self.cells.image, self.cells.layout.size);
        let holds_cells = |scale: usize| {
            image.width.is_multiple_of(width * scale) && image.height.is_multiple_of(height * scale)
        };
        let largest = enlargement(image)?;
        let scale = (2..=largest).rfind(|&scale| largest.is_multiple_of(scale) && holds_cells(scale))?;
        let is_sure = self.splits_figures();
        // Art may well be drawn in double pixels or in flat tiles, but hardly in larger pixels or in broken ones.
        let is_coarse = scale > 2 && largest < width.min(height)
            || !width.is_multiple_of(scale)
            || !height.is_multiple_of(scale);
        (is_sure || is_coarse).then(|| Doubt {
            message: format!(
                "is enlarged {scale} times, so cells of {width} by {height} are pieces of its frames"
            ),
            help: format!("add `scale = {scale}` to shrink it first, or `scale = 1` to keep it as it is"),
            is_sure,
        })
    }

    /// The cells are pieces of figures, for no cause that can be told.
    pub(super) fn pieces(&self) -> Option<Doubt> {
        let (width, height) = self.cells.layout.size;
        (!self.is_terrain && self.splits_figures()).then(|| Doubt {
            message: format!("has figures that cells of {width} by {height} cut in pieces"),
            help:
                "check `size`, and give any gaps as `margin` and `spacing`; `spacing = 0` keeps these cells"
                    .into(),
            is_sure: false,
        })
    }

    /// What is taken as one frame is a row or a column of squares, with a figure of its own in each.
    pub(super) fn strip(&self) -> Option<Doubt> {
        let Image { width, height, .. } = *self.cells.image;
        let side = width.min(height);
        let squares = Cells::new(self.cells.image, Layout { size: (side, side), margin: 0, spacing: 0 });
        let is_frame = |cell| !squares.is_blank(cell) && !crosses_drawing(&squares, cell);
        (squares.count() > 1 && squares.fit() && (0..squares.count()).all(is_frame)).then(|| Doubt {
            message: format!("looks like {} frames, but is taken as one", squares.count()),
            help: format!("add `size = {side}`, or `size = [{width}, {height}]` if it is one"),
            is_sure: false,
        })
    }

    /// Whether a figure carries on across the side of a chosen cell. Figures that merely fill their cells
    /// touch the sheet's own edge as much as they touch each other.
    fn splits_figures(&self) -> bool {
        let cells = &self.cells;
        let at_edge = |side| {
            let drawn = |cell| cells.side(cell, side).filter(|pair| matches!(pair, (Some(_), None))).count();
            (0..cells.count()).map(drawn).max().unwrap_or(0)
        };
        [[Side::Left, Side::Right], [Side::Top, Side::Bottom]].into_iter().any(|sides| {
            let usual = at_edge(sides[0]).max(at_edge(sides[1]));
            let is_cut = |cell, side| {
                let joined = cells.side(cell, side).filter(is_joined).count();
                let touched =
                    cells.side(cell, side).filter(|&(own, other)| own.or(other.flatten()).is_some());
                joined >= 4 && joined > 2 * usual && joined * 2 > touched.count()
            };
            self.chosen.iter().any(|&cell| sides.iter().any(|&side| is_cut(cell, side)))
        })
    }
}

fn is_joined(pair: &(Pixel, Option<Pixel>)) -> bool {
    matches!(pair, (Some(_), Some(Some(_))))
}

fn crosses_drawing(cells: &Cells<'_>, cell: usize) -> bool {
    Side::ALL.into_iter().any(|side| cells.side(cell, side).any(|pair| is_joined(&pair)))
}

/// Whether what is not of this colour has a shape of its own, unlike the inside of an outlined box.
fn has_figure<'a>(rows: impl Iterator<Item = &'a [Pixel]>, background: [u8; 3]) -> bool {
    let is_drawn = |pixel: &Pixel| pixel.is_some_and(|color| color != background);
    let spans =
        rows.filter_map(|row| Some(row.iter().position(is_drawn)?..row.iter().rposition(is_drawn)? + 1));
    let spans: Vec<_> = spans.collect();
    let left = spans.iter().map(|span| span.start).min().unwrap_or(0);
    let right = spans.iter().map(|span| span.end).max().unwrap_or(0);
    let full_rows = spans.iter().filter(|&span| *span == (left..right)).count();
    full_rows * 4 < spans.len() * 3
}

/// How many times each pixel is repeated across and down, if it is.
pub(super) fn enlargement(image: &Image) -> Option<usize> {
    let is_flat = image.pixels.iter().all(|&pixel| pixel == image.pixels[0]);
    (2..=MAX_SCALE).rfind(|&scale| !is_flat && image.is_enlarged(scale))
}

/// The `margin` and `spacing` with which all that is between cells of this size is clear, or a grid's lines.
pub(super) fn gap_keys(image: &Image, size: (usize, usize)) -> Option<String> {
    let columns: Vec<_> =
        (0..image.width).map(|x| plain((0..image.height).map(|y| image.at(x, y)))).collect();
    let rows: Vec<_> = image.pixels.chunks(image.width).map(|row| plain(row.iter().copied())).collect();
    let layouts =
        (0..=MAX_GAP).flat_map(|margin| (0..=MAX_GAP).map(move |spacing| Layout { size, margin, spacing }));
    let is_possible = |cells: &Cells<'_>| {
        let Layout { margin, spacing, .. } = cells.layout;
        let is_even = |rest| [margin, spacing, margin + spacing, 0].contains(&rest);
        cells.count() > 0
            && margin + spacing > 0
            && <[usize; 2]>::from(cells.remainder()).into_iter().all(is_even)
            && has_plain_gaps(cells, &columns, &rows)
            && (spacing > 0 || !(0..cells.count()).any(|cell| touches_next(cells, cell)))
    };
    let is_lopsided = |cells: &Cells<'_>| cells.remainder() != (cells.layout.margin, cells.layout.margin);
    let possible = layouts.map(|layout| Cells::new(image, layout)).filter(is_possible);
    let Layout { margin, spacing, .. } =
        possible.min_by_key(|cells| (is_lopsided(cells), drift(cells)))?.layout;
    Some(format!("`margin = {margin}` and `spacing = {spacing}`"))
}

/// Whether all that is outside the cells is clear, or of one colour that no cell has. `columns` and `rows`
/// have the colour of each line of the image that has only one.
fn has_plain_gaps(cells: &Cells<'_>, columns: &[Option<Pixel>], rows: &[Option<Pixel>]) -> bool {
    let Layout { size, margin, spacing } = cells.layout;
    let gaps = |lines: &[Option<Pixel>], side: usize, count: usize| -> Vec<Option<Pixel>> {
        let is_in_cell = |at: usize| at / (side + spacing) < count && at % (side + spacing) < side;
        (0..lines.len()).filter(|&at| at < margin || !is_in_cell(at - margin)).map(|at| lines[at]).collect()
    };
    let gaps = [gaps(columns, size.0, cells.columns), gaps(rows, size.1, cells.rows)].concat();
    let mut cell_rows = (0..cells.count()).flat_map(|cell| cells.rows_of(cell));
    plain(gaps.into_iter())
        .flatten()
        .is_some_and(|gap| gap.is_none() || cell_rows.all(|row| !row.contains(&gap)))
}

/// How many pixels apart the figures' left edges are, each in its own cell.
fn drift(cells: &Cells<'_>) -> usize {
    let left = |cell| cells.rows_of(cell).filter_map(|row| row.iter().position(Option::is_some)).min();
    let edges: Vec<usize> = (0..cells.count()).filter_map(left).collect();
    edges.iter().max().unwrap_or(&0) - edges.iter().min().unwrap_or(&0)
}

/// Whether a cell's drawing joins that of the cell after it or below it.
fn touches_next(cells: &Cells<'_>, cell: usize) -> bool {
    let joins = |side| cells.side(cell, side).any(|pair| is_joined(&pair));
    cell % cells.columns + 1 < cells.columns && joins(Side::Right)
        || cell / cells.columns + 1 < cells.rows && joins(Side::Bottom)
}

/// The one value that they all have, if they do.
fn plain<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}
