//! The pixels of a PNG file.

use std::io::Cursor;
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use png::{BlendOp, Decoder, DecodingError, DisposeOp, FrameControl, Transformations};

use crate::authoring::Files;

/// The most pixels along a side of a sheet.
const MAX_SHEET_SIDE: u32 = 2048;
/// The most pixels in all the frames of all a scene's files.
pub(super) const MAX_PIXELS: usize = 16 << 20;
/// Above what so many pixels take with 16 bits to a channel, and no compression.
const MAX_BYTES: usize = 10 * MAX_PIXELS;

/// A colour, or `None` if it is clear.
pub(super) type Pixel = Option<[u8; 3]>;

#[derive(Clone)]
pub(super) struct Image {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<Pixel>,
}

pub(super) struct Png {
    /// One, or each frame of an animation as a viewer shows it.
    pub(super) images: Vec<Image>,
    /// An animation's frames a second, if it says.
    pub(super) rate: Option<f64>,
}

impl Png {
    pub(super) fn load(files: &dyn Files, path: &Path) -> Result<Self, String> {
        let file = files.read(path, MAX_BYTES).map_err(|error| format!("cannot be read: {error}"))?;
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
        if width.max(height) > MAX_SHEET_SIDE {
            return Err(format!("is {width} by {height} pixels, and the limit is {MAX_SHEET_SIDE} a side"));
        }
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let animation = reader.info().animation_control;
        let count = animation.map_or(1, |animation| animation.num_frames.max(1));
        if u64::from(count) * u64::from(width * height).max(256) > MAX_PIXELS as u64 {
            return Err(format!("has {count} frames, which is more than the limit of 16 million pixels"));
        }
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        // A still picture may come first, for viewers that cannot animate.
        if animation.is_some() && reader.info().frame_control.is_none() {
            reader.next_frame(&mut bytes).map_err(unreadable)?;
        }

        let whole = FrameControl { width, height, delay_num: 0, ..FrameControl::default() };
        let mut canvas = Image::from_fn(width as usize, height as usize, |_, _| None);
        let (mut images, mut seconds) = (Vec::new(), 0.0);
        for _ in 0..count {
            let info = reader.next_frame(&mut bytes).map_err(unreadable)?;
            let frame = reader.info().frame_control.filter(|_| animation.is_some()).unwrap_or(whole);
            let samples = info.color_type.samples();
            // The decoder spreads an interlaced frame over rows of the whole picture's width.
            let stride = if reader.info().interlaced { canvas.width * samples } else { info.line_size };
            let mut shown = canvas.clone();
            shown.paint(&frame, |x, y, under| {
                let over = pixel(&bytes[y * stride + x * samples..][..samples]);
                if frame.blend_op == BlendOp::Over { over.or(under) } else { over }
            });
            if frame.dispose_op != DisposeOp::Previous {
                canvas.clone_from(&shown);
            }
            if frame.dispose_op == DisposeOp::Background {
                canvas.paint(&frame, |_, _, _| None);
            }
            images.push(shown);
            let parts_of_a_second = if frame.delay_den == 0 { 100 } else { frame.delay_den };
            seconds += f64::from(frame.delay_num) / f64::from(parts_of_a_second);
        }
        Ok(Self { images, rate: (count > 1 && seconds > 0.0).then(|| f64::from(count) / seconds) })
    }

    pub(super) fn pixel_count(&self) -> usize {
        self.images.iter().map(|image| image.pixels.len()).sum()
    }
}

fn unreadable(error: DecodingError) -> String {
    format!("is damaged, or is not a PNG file: {}", error.to_string().trim_end_matches('.'))
}

/// A pixel that is less than half opaque is clear.
fn pixel(samples: &[u8]) -> Pixel {
    match *samples {
        [grey] | [grey, 128..=255] => Some([grey; 3]),
        [red, green, blue] | [red, green, blue, 128..=255] => Some([red, green, blue]),
        _ => None,
    }
}

impl Image {
    pub(super) fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Pixel) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|(x, y)| pixel(x, y)).collect() }
    }

    pub(super) fn at(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }

    /// Repaints the part that a frame covers, from the place in that frame and the pixel that is there.
    fn paint(&mut self, frame: &FrameControl, pixel: impl Fn(usize, usize, Pixel) -> Pixel) {
        let rows = self.pixels.chunks_mut(self.width).skip(frame.y_offset as usize);
        for (y, row) in rows.take(frame.height as usize).enumerate() {
            let part = row.iter_mut().skip(frame.x_offset as usize).take(frame.width as usize);
            part.enumerate().for_each(|(x, old)| *old = pixel(x, y, *old));
        }
    }

    /// Whether it is made of squares of one colour with this many pixels a side.
    pub(super) fn is_enlarged(&self, scale: usize) -> bool {
        let is_like_corner = |x: usize, y: usize| self.at(x, y) == self.at(x - x % scale, y - y % scale);
        self.width.is_multiple_of(scale)
            && self.height.is_multiple_of(scale)
            && (0..self.height).all(|y| (0..self.width).all(|x| is_like_corner(x, y)))
    }
}
