//! Frames cut from a PNG file. Cells are numbered along each row in turn, and on through an animation's frames.

use std::borrow::Cow;
use std::collections::btree_map::{BTreeMap, Entry};
use std::format;
use std::path::PathBuf;
use std::string::String;
use std::vec::Vec;

use super::cells::{Cells, Layout};
use super::doubts::{self, Doubt, Usage};
use super::drawing::Frame;
use super::image::{Image, MAX_PIXELS, Png};
use super::{Frames, MAX_SCALE, MAX_SIDE, check_count, hex, poses, sizes};
use crate::authoring::fields::{Field, Section};
use crate::authoring::scene::values::tint;
use crate::authoring::{Error, Files};
use crate::world::{Ink, Pose};

/// The files that have been read.
#[derive(Default)]
pub(super) struct Sheets(BTreeMap<PathBuf, Png>);

/// A file as one sprite's keys describe it.
struct Sheet<'s, 'a> {
    sprite: &'s Section<'a>,
    file: &'s Field<'a>,
    name: &'a str,
    /// Shrunk by `scale`, and with the `transparent` colour clear.
    images: Cow<'s, [Image]>,
}

/// A cell that is to be a frame, and the field that asks for it.
struct Choice<'a> {
    pose: Pose,
    cell: usize,
    field: Field<'a>,
}

impl Sheets {
    pub(super) fn files(self) -> Vec<PathBuf> {
        self.0.into_keys().collect()
    }

    pub(super) fn frames<'a>(
        &mut self,
        sprite: &Section<'a>,
        file: &Field<'a>,
        files: &dyn Files,
        is_terrain: bool,
    ) -> Result<Frames, Error> {
        let name = file.text()?.trim();
        let png = self.open(file, files, file.path()?)?;
        let mut sheet = Sheet { sprite, file, name, images: Cow::Borrowed(&png.images) };
        sprite.read("scale", |scale| sheet.shrink(scale))?;
        sprite.read("transparent", |color| sheet.clear(color))?;

        let layout = sheet.layout()?;
        let choices = sheet.choices(layout)?;
        let warning = match sheet.doubt(layout, &choices, is_terrain) {
            Some(Doubt { message, help, is_sure }) => {
                let doubt = file.error(format!("{name} {message}")).with_help(help);
                if is_sure {
                    return Err(doubt);
                }
                Some(doubt)
            }
            None => None,
        };
        Ok(Frames {
            frames: sheet.cut(layout, &choices)?,
            // Cells that are picked, or that share a frame of the file, keep none of its timing.
            rate: png.rate.filter(|_| poses(sprite).next().is_none() && sheet.cells(layout).count() == 1),
            advice: sheet.advice(),
            warning,
        })
    }

    fn open(&mut self, field: &Field<'_>, files: &dyn Files, path: PathBuf) -> Result<&Png, Error> {
        let pixels: usize = self.0.values().map(Png::pixel_count).sum();
        match self.0.entry(path) {
            Entry::Occupied(known) => Ok(known.into_mut()),
            Entry::Vacant(new) => {
                let shown = new.key().display();
                if !files.has(new.key()) {
                    return Err(field.error(format!("there is no picture {shown}")));
                }
                if pixels >= MAX_PIXELS {
                    return Err(
                        field.error("the scene's sheets have more than the limit of 16 million pixels")
                    );
                }
                let png = Png::load(files, new.key()).map_err(|why| field.error(format!("{shown} {why}")))?;
                Ok(new.insert(png))
            }
        }
    }
}

impl<'a> Sheet<'_, 'a> {
    fn shrink(&mut self, field: &Field<'_>) -> Result<(), Error> {
        let scale = field.whole(1..=MAX_SCALE as u32, "times")? as usize;
        if !self.images.iter().all(|image| image.is_enlarged(scale)) {
            let help = match doubts::enlargement(&self.images[0]) {
                Some(found) => format!("it is enlarged {found} times"),
                None => "export it at its own size, or enlarge it by a whole number with no smoothing".into(),
            };
            let message = format!("{} is not made of squares of {scale} by {scale} pixels", self.name);
            return Err(field.error(message).with_help(help));
        }
        let shrunk = |image: &Image| {
            Image::from_fn(image.width / scale, image.height / scale, |x, y| image.at(x * scale, y * scale))
        };
        self.images = self.images.iter().map(shrunk).collect();
        Ok(())
    }

    fn clear(&mut self, field: &Field<'_>) -> Result<(), Error> {
        if field.flag() == Ok(false) {
            return Ok(());
        }
        field.text().map_err(|_| field.mismatch("a colour such as \"#ff00ff\", or false"))?;
        let color = Some(tint(field)?);
        if !self.images.iter().any(|image| image.pixels.contains(&color)) {
            let corner = self.images[0].pixels[0].map_or("clear".into(), hex);
            return Err(field
                .error(format!("{} has no pixel of this colour", self.name))
                .with_help(format!("its top left pixel is {corner}")));
        }
        let pixels = self.images.to_mut().iter_mut().flat_map(|image| &mut image.pixels);
        pixels.filter(|pixel| **pixel == color).for_each(|pixel| *pixel = None);
        Ok(())
    }

    /// What to do about frames that are too big or that miss the drawing, if the picture is enlarged.
    fn advice(&self) -> Option<String> {
        let scale = doubts::enlargement(&self.images[0]).filter(|_| self.sprite.get("scale").is_none())?;
        Some(format!(
            "{} is enlarged {scale} times: add `scale = {scale}`, and give `size` as it was drawn",
            self.name
        ))
    }

    /// An error with the advice as its help, if there is any.
    fn advised(&self, error: Error) -> Error {
        self.advice().into_iter().fold(error, Error::with_help)
    }

    fn cells(&self, layout: Layout) -> Cells<'_> {
        Cells::new(&self.images[0], layout)
    }

    fn layout(&self) -> Result<Layout, Error> {
        let Self { sprite, name, .. } = self;
        let image = &self.images[0];
        let shrunk = if sprite.get("scale").is_some() { " after `scale`" } else { "" };
        let found = format!("{name} is {} by {} pixels{shrunk}", image.width, image.height);
        let Some(size) = sprite.get("size") else {
            if let Some(stray) = sprite.get("margin").or(sprite.get("spacing")) {
                return Err(stray.key_error(format!("`{}` needs the `size` of a cell", stray.name)));
            }
            if image.width.max(image.height) > MAX_SIDE {
                let help = format!("if it has several, add a cell's `size = [16, 16]`; {}", sizes());
                let error = self.file.error(format!("{found}, which is too big for one frame"));
                return Err(self.advised(error.with_help(help)));
            }
            return Ok(Layout { size: (image.width, image.height), margin: 0, spacing: 0 });
        };
        let sides = if size.is_list() {
            size.tuple("[width, height], in pixels")?
        } else {
            [size.clone(), size.clone()]
        };
        let [width, height] =
            sides.map(|side| side.whole(1..=MAX_SIDE as u32, "pixels").map_err(|error| self.advised(error)));
        let (width, height) = (width? as usize, height? as usize);
        let gap = |key| {
            let pixels = sprite.read(key, |gap| gap.whole(0..=MAX_SIDE as u32, "pixels"))?;
            Ok::<_, Error>(pixels.unwrap_or(0) as usize)
        };
        let layout = Layout { size: (width, height), margin: gap("margin")?, spacing: gap("spacing")? };
        if self.cells(layout).fit() {
            return Ok(layout);
        }
        let error = size.error(format!("{found}, which is no whole number of cells of {width} by {height}"));
        Err(match doubts::gap_keys(image, layout.size) {
            Some(keys) => error.with_help(format!("it fits them with {keys}")),
            None => self.advised(error.with_help(
                "give the pixels round the sheet as `margin`, and those between cells as `spacing`",
            )),
        })
    }

    /// The image that holds a cell, and the cell's number in it.
    fn find(&self, layout: Layout, cell: usize) -> (Cells<'_>, usize) {
        let count = self.cells(layout).count();
        (Cells::new(&self.images[cell / count], layout), cell % count)
    }

    fn is_blank(&self, layout: Layout, cell: usize) -> bool {
        let (cells, cell) = self.find(layout, cell);
        cells.is_blank(cell)
    }

    /// The cells that the poses name, or else those that are not blank.
    fn choices(&self, layout: Layout) -> Result<Vec<Choice<'a>>, Error> {
        let Cells { columns, rows, .. } = self.cells(layout);
        let count = columns * rows * self.images.len();
        let unit = match self.images.len() {
            1 => format!("in {}, which has {columns} by {rows} cells", self.name),
            frames => format!("in {}, which has {frames} frames of {columns} by {rows} cells", self.name),
        };
        let mut choices = Vec::new();
        for (pose, field) in poses(self.sprite) {
            if field.items().is_empty() {
                return Err(field.error(format!("`{}` is empty", field.name)));
            }
            for item in field.items() {
                if item.text().is_ok() {
                    return Err(item.mismatch("the numbers of cells, as the sprite has a `file`"));
                }
                check_count(choices.len(), field)?;
                let cell = item.whole(0..=count as u32 - 1, &unit)? as usize;
                choices.push(Choice { pose, cell, field: item });
            }
        }
        if choices.is_empty() {
            for cell in (0..count).filter(|&cell| !self.is_blank(layout, cell)) {
                check_count(choices.len(), self.file)
                    .map_err(|error| self.advised(error.with_help("pick cells, as in `frames = [0, 1]`")))?;
                choices.push(Choice { pose: Pose::Frames, cell, field: self.file.clone() });
            }
        }
        if choices.is_empty() {
            return Err(self.file.error(format!("every pixel of {} is clear", self.name)));
        }
        Ok(choices)
    }

    /// The gravest sign that a key is missing. A key that is stated is not questioned.
    fn doubt(&self, layout: Layout, choices: &[Choice<'_>], is_terrain: bool) -> Option<Doubt> {
        let cells = self.find(layout, choices[0].cell).0;
        let chosen = choices.iter().map(|choice| choice.cell % cells.count()).collect();
        let usage = Usage { cells, chosen, is_terrain };
        if usage.is_too_small_to_judge() {
            return None;
        }
        let lacks = |keys: &[&str]| keys.iter().all(|key| self.sprite.get(key).is_none());
        let doubts = [
            lacks(&["transparent"]).then(|| usage.background()),
            lacks(&["scale", "margin", "spacing"]).then(|| usage.enlargement()),
            lacks(&["margin", "spacing"]).then(|| usage.gaps()),
            lacks(&["scale", "margin", "spacing"]).then(|| usage.pieces()),
            lacks(&["size"]).then(|| usage.strip()),
        ];
        doubts.into_iter().flatten().flatten().min_by_key(|doubt| !doubt.is_sure)
    }

    fn cut(&self, layout: Layout, choices: &[Choice<'_>]) -> Result<Vec<Frame>, Error> {
        let frame = |&Choice { pose, cell, ref field }: &Choice<'_>| {
            let (cells, place) = self.find(layout, cell);
            let (xs, ys) = cells.bounds(place);
            let label = format!("cell {cell} of {}, at {},{},", self.name, xs.start, ys.start);
            // A plant may leave nothing behind.
            if cells.is_blank(place) && pose != Pose::Spent {
                let help = "cells are numbered from 0, along each row in turn";
                let help = self.advice().map_or(help.into(), |advice| format!("{help}; {advice}"));
                return Err(field.error(format!("{label} is blank")).with_help(help));
            }
            let rows =
                cells.rows_of(place).map(|row| row.iter().map(|pixel| pixel.map(Ink::Color)).collect());
            Ok(Frame { pose, rows: rows.collect(), label, span: field.span.clone() })
        };
        choices.iter().map(frame).collect()
    }
}
