//! The map's terrain while layers and shapes are painted on it, lowest first.

use std::ops::Range;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::Imported;
use super::outline::{Kind, Outline};
use super::properties::Marks;

/// How far, in tiles, a shape may stray into a tile without covering it.
const SLACK: f64 = 0.1;

/// Bounds the time that a file of huge shapes can take: tiles painted and edges tested.
const MAX_WORK: usize = 100_000_000;

#[derive(Clone, Copy)]
pub(super) struct Brush {
    terrain: u8,
    solid: Option<bool>,
}

pub(super) struct Canvas {
    width: u16,
    height: u16,
    terrains: Vec<String>,
    /// Each tile's terrain, and whether it was marked solid.
    tiles: Vec<(u8, bool)>,
    work: usize,
}

impl Canvas {
    pub(super) fn new(width: u16, height: u16) -> Self {
        let tiles = vec![(0, false); usize::from(width) * usize::from(height)];
        Self { width, height, terrains: vec!["ground".into()], tiles, work: 0 }
    }

    pub(super) fn brush(&mut self, marks: &Marks) -> Result<Option<Brush>, String> {
        let name = match (marks.terrain.as_deref(), marks.solid) {
            (Some(name), _) => name,
            (None, Some(true)) => "wall",
            (None, _) => return Ok(None),
        };
        let index = self.terrains.iter().position(|known| known == name).unwrap_or_else(|| {
            self.terrains.push(name.into());
            self.terrains.len() - 1
        });
        let terrain = u8::try_from(index).map_err(|_| "the map names too many terrains")?;
        Ok(Some(Brush { terrain, solid: marks.solid }))
    }

    /// Only a terrain that says whether it is solid, such as a bridge, replaces a wall.
    fn paint(&mut self, x: i32, y: i32, brush: Brush) {
        self.work += 1;
        if (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y) {
            let tile = &mut self.tiles[y as usize * usize::from(self.width) + x as usize];
            if brush.solid.is_some() || !tile.1 {
                *tile = (brush.terrain, brush.solid == Some(true));
            }
        }
    }

    /// Paints a block of tiles, as far as it is on the map.
    pub(super) fn block(
        &mut self,
        columns: Range<i32>,
        rows: Range<i32>,
        brush: Brush,
    ) -> Result<(), String> {
        for y in rows.start.max(0)..rows.end.min(self.height.into()) {
            self.charge(1)?;
            for x in columns.start.max(0)..columns.end.min(self.width.into()) {
                self.paint(x, y, brush);
            }
        }
        Ok(())
    }

    /// Paints the tiles that a shape covers, or that it runs through if it is a line or very thin.
    pub(super) fn fill(&mut self, outline: &Outline, brush: Brush) -> Result<(), String> {
        let points = &outline.points;
        let around = points.iter().zip(points.iter().cycle().skip(1));
        self.charge(points.len())?;
        let mut covers = false;
        if outline.kind != Kind::Polyline {
            let (_, top, _, bottom) = outline.bounds();
            for y in (top as i32).max(0)..(bottom.ceil() as i32).min(self.height.into()) {
                for level in [SLACK, 0.37, 0.63, 1.0 - SLACK].map(|part| f64::from(y) + part) {
                    self.charge(points.len())?;
                    let mut crossings: Vec<f64> = (around.clone())
                        .filter(|(a, b)| (a.1 <= level) != (b.1 <= level))
                        .map(|(a, b)| a.0 + (b.0 - a.0) * (level - a.1) / (b.1 - a.1))
                        .collect();
                    crossings.sort_by(f64::total_cmp);
                    for [left, right] in crossings.as_chunks().0 {
                        let end = ((right - SLACK).ceil() as i32).min(self.width.into());
                        for x in ((left + SLACK) as i32).max(0)..end {
                            self.paint(x, y, brush);
                            covers = true;
                        }
                    }
                }
            }
        }
        if !covers {
            let edges = points.len() - usize::from(outline.kind == Kind::Polyline && points.len() > 1);
            for (a, b) in around.take(edges) {
                let steps = ((b.0 - a.0).hypot(b.1 - a.1) * 4.0).ceil().max(1.0);
                self.charge(steps as usize)?;
                for along in (0..=steps as u32).map(|step| f64::from(step) / steps) {
                    let (x, y) = (a.0 + (b.0 - a.0) * along, a.1 + (b.1 - a.1) * along);
                    self.paint(x.floor() as i32, y.floor() as i32, brush);
                }
            }
        }
        Ok(())
    }

    /// Goes up whenever anything is painted.
    pub(super) fn work(&self) -> usize {
        self.work
    }

    fn charge(&mut self, work: usize) -> Result<(), String> {
        self.work += work;
        if self.work > MAX_WORK {
            return Err(format!("the map's shapes go over more than {MAX_WORK} tiles and edges in all"));
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Imported {
        let Self { width, height, terrains, tiles, .. } = self;
        let tiles = tiles.into_iter().map(|(terrain, _)| terrain).collect();
        Imported { width, height, terrains, tiles, ..Imported::default() }
    }
}
