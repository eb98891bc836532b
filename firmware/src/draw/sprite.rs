//! Pictures: one byte a pixel, through a palette that dusk and a species' tint both change.

use tinyfauna_core::math::{Angle, Length, Vector};

use super::art::PALETTE;
use super::theme::rgb;
use super::{Area, Canvas, WIDTH};

const TILE: usize = tinyfauna_core::map::TILE_SIZE as usize;

/// The palette index of no colour. The three after it are the coat.
const CLEAR: u8 = 0;

/// The frames of one sprite.
pub(crate) struct Sheet {
    pub(crate) name: &'static str,
    /// The height of its tallest frame.
    pub(crate) height: u8,
    /// Where each frame starts in `pixels`, and its width and height.
    pub(crate) frames: &'static [(u16, u8, u8)],
    /// `0xRRGGBB`: an animal's coat when it has no tint, or a terrain's colour from afar.
    pub(crate) color: u32,
    pub(crate) pixels: &'static [u8],
}

impl Sheet {
    /// A frame, or the first if there is no such frame.
    pub(crate) fn frame(&self, frame: usize) -> Picture {
        let &(start, width, height) = self.frames.get(frame).unwrap_or_else(|| &self.frames[0]);
        Picture {
            pixels: &self.pixels[start.into()..],
            width: width.into(),
            height: height.into(),
            mirrored: false,
        }
    }
}

/// Sheets are statics, so each is equal only to itself.
impl PartialEq for Sheet {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other)
    }
}

impl core::fmt::Debug for Sheet {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.write_str(self.name)
    }
}

/// One frame of a sheet.
#[derive(Clone, Copy)]
pub(crate) struct Picture {
    /// It may go on past the picture's end.
    pixels: &'static [u8],
    pub(crate) width: i32,
    pub(crate) height: i32,
    mirrored: bool,
}

impl Picture {
    pub(crate) fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    /// Only the rows from `top` up to `bottom`.
    pub(crate) fn rows(self, top: i32, bottom: i32) -> Self {
        let (top, bottom) = (top.clamp(0, self.height), bottom.clamp(0, self.height));
        Self { pixels: &self.pixels[(top * self.width) as usize..], height: (bottom - top).max(0), ..self }
    }
}

/// The dark, middle and light colours of an animal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coat([u16; 3]);

impl Coat {
    /// For the moment of being hit.
    pub(crate) const FLASH: Self = Self([0xFFFF; 3]);

    /// Shadows lean to blue and highlights to yellow, as in the rest of the art.
    pub(crate) const fn new(color: u32) -> Self {
        let (r, g, b) = (color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF);
        let dark = (r * 160 / 256) << 16 | (g * 156 / 256) << 8 | (b * 168 / 256 + 12);
        let light = (r / 2 + 127) << 16 | (g / 2 + 122) << 8 | (b / 2 + 108);
        Self([rgb(dark), rgb(color), rgb(light)])
    }

    pub(crate) const fn color(self) -> u16 {
        self.0[1]
    }
}

/// How much of each of red, green and blue is left, out of 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Light(pub(crate) [u16; 3]);

impl Light {
    pub(crate) const DAY: Self = Self([256; 3]);

    /// The light that is `part` 256ths of the way to another.
    pub(crate) fn towards(self, other: Self, part: u32) -> Self {
        let mix = |from: u16, to: u16| (u32::from(from) * (256 - part) + u32::from(to) * part) >> 8;
        Self(core::array::from_fn(|channel| mix(self.0[channel], other.0[channel]) as u16))
    }

    pub(crate) fn on(self, color: u16) -> u16 {
        let [r, g, b] = self.0;
        (((color >> 11) * r) >> 8) << 11 | (((color >> 5 & 63) * g) >> 8) << 5 | ((color & 31) * b) >> 8
    }
}

/// It has 256 entries so that looking up a byte needs no bounds check.
pub(super) struct Palette {
    colors: [u16; 256],
    light: Light,
}

impl Palette {
    pub(super) fn new() -> Self {
        let mut colors = [0; 256];
        colors[..PALETTE.len()].copy_from_slice(&PALETTE);
        Self { colors, light: Light::DAY }
    }

    pub(super) fn light(&self) -> Light {
        self.light
    }

    pub(super) fn set_light(&mut self, light: Light) {
        if light != self.light {
            self.light = light;
            self.colors.iter_mut().zip(PALETTE).for_each(|(lit, color)| *lit = light.on(color));
        }
    }
}

impl Canvas<'_> {
    /// Sets the colours of the coat in the pictures that follow.
    pub(crate) fn wear(&mut self, coat: Coat) {
        for (lit, color) in self.palette.colors[1..].iter_mut().zip(coat.0) {
            *lit = self.palette.light.on(color);
        }
    }

    /// Draws a picture by its top left corner.
    pub(crate) fn picture(&mut self, picture: Picture, x: i32, y: i32) {
        let area = Area::new(x, y, picture.width, picture.height).within(self.clip());
        if area.is_empty() {
            return;
        }
        let skipped = if picture.mirrored { x + picture.width - area.right } else { area.left - x };
        let mut from = ((area.top - y) * picture.width + skipped) as usize;
        let mut to = self.index(area.left, area.top);
        let (width, colors) = (area.width() as usize, &self.palette.colors);
        if (width, self.stride, picture.width, picture.mirrored) == (TILE, WIDTH, TILE as i32, false) {
            let height = area.height() as usize;
            return copy_rows::<TILE, true>(&mut self.pixels[to..], &picture.pixels[from..], colors, height);
        }
        let paint = |(pixel, &index): (&mut u16, &u8)| {
            if index != CLEAR {
                *pixel = colors[usize::from(index)];
            }
        };
        for _ in area.top..area.bottom {
            let (row, source) = (&mut self.pixels[to..to + width], &picture.pixels[from..from + width]);
            if picture.mirrored {
                row.iter_mut().zip(source.iter().rev()).for_each(paint);
            } else {
                row.iter_mut().zip(source).for_each(paint);
            }
            from += picture.width as usize;
            to += self.stride;
        }
    }

    /// Draws a picture by its centre.
    pub(crate) fn centred(&mut self, picture: Picture, (x, y): (i32, i32)) {
        self.picture(picture, x - (picture.width >> 1), y - (picture.height >> 1));
    }

    /// Draws a picture with each pixel as a square of `scale`.
    pub(crate) fn enlarged(&mut self, picture: Picture, x: i32, y: i32, scale: i32) {
        for (row, source) in (0..picture.height).zip(picture.pixels.chunks(picture.width as usize)) {
            let mut left = x;
            for run in source.chunk_by(|a, b| a == b) {
                let width = run.len() as i32 * scale;
                if run[0] != CLEAR {
                    let color = self.palette.colors[usize::from(run[0])];
                    self.fill(Area::new(left, y + row * scale, width, scale), color);
                }
                left += width;
            }
        }
    }

    /// Draws a square picture by its centre, turned clockwise.
    pub(crate) fn turned(&mut self, picture: Picture, (cx, cy): (i32, i32), angle: Angle) {
        if angle == Angle::ZERO {
            return self.centred(picture, (cx, cy));
        }
        let (size, half) = (picture.width, picture.width >> 1);
        let area = Area::new(cx - half, cy - half, size, size).grown(1).within(self.clip());
        if area.is_empty() {
            return;
        }
        let unit = Vector::polar(angle, Length::from_pixels(1));
        let (cos, sin) = (unit.x.to_bits(), unit.y.to_bits());
        for y in area.top..area.bottom {
            let (dx, dy) = (area.left - cx, y - cy);
            let mut u = dx * cos + dy * sin + (half << 8) + 128;
            let mut v = dy * cos - dx * sin + (half << 8) + 128;
            let start = self.index(area.left, y);
            for pixel in &mut self.pixels[start..start + area.width() as usize] {
                if ((u >> 8) as u32).max((v >> 8) as u32) < size as u32
                    && let Some(&index) = picture.pixels.get(((v >> 8) * size + (u >> 8)) as usize)
                    && index != CLEAR
                {
                    *pixel = self.palette.colors[usize::from(index)];
                }
                (u, v) = (u + cos, v - sin);
            }
        }
    }

    /// Copies an `N` by `N` square from a picture with no clear pixels: the fast path, for terrain.
    pub(crate) fn tile<const N: usize>(&mut self, picture: Picture, corner: (i32, i32), x: i32, y: i32) {
        let area = Area::new(x, y, N as i32, N as i32).within(self.clip());
        if area.is_empty() {
            return;
        }
        let from = ((corner.1 + area.top - y) * picture.width + corner.0 + area.left - x) as usize;
        let to = self.index(area.left, area.top);
        let (pixels, source, colors) =
            (&mut self.pixels[to..], &picture.pixels[from..], &self.palette.colors);
        let (width, height) = (area.width() as usize, area.height() as usize);
        if (width, self.stride, picture.width) == (N, WIDTH, TILE as i32) {
            return copy_rows::<N, false>(pixels, source, colors, height);
        }
        for (row, source) in
            pixels.chunks_mut(self.stride).zip(source.chunks(picture.width as usize)).take(height)
        {
            row[..width]
                .iter_mut()
                .zip(source)
                .for_each(|(pixel, &index)| *pixel = colors[usize::from(index)]);
        }
    }
}

/// Most of a frame is drawn here. With every stride a constant, the loop fits a Cortex-M0's registers.
#[inline(never)]
fn copy_rows<const N: usize, const HAS_CLEAR: bool>(
    pixels: &mut [u16],
    source: &[u8],
    colors: &[u16; 256],
    height: usize,
) {
    let copy = |row: &mut [u16], source: &[u8]| {
        for x in 0..N {
            if !HAS_CLEAR || source[x] != CLEAR {
                row[x] = colors[usize::from(source[x])];
            }
        }
    };
    // The last row may be the end of its slice, and so shorter than a stride.
    let (rows, last_row) = pixels.split_at_mut((height - 1) * WIDTH);
    let (sources, last_source) = source.split_at((height - 1) * TILE);
    for (row, source) in rows.as_chunks_mut::<WIDTH>().0.iter_mut().zip(sources.as_chunks::<TILE>().0) {
        copy(row, source);
    }
    copy(&mut last_row[..N], &last_source[..N]);
}
