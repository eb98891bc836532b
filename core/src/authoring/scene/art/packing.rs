//! A drawing as the bytes of a [`Sprite`].

use core::cmp::Reverse;
use std::format;
use std::vec::Vec;

use strum::VariantArray;

use super::drawing::{Drawing, Frame};
use super::hex;
use crate::authoring::Error;
use crate::authoring::fields::Field;
use crate::world::scene::sprite::HEAD;
use crate::world::{Ink, Pose, Sprite};

/// The colour of a sprite that states none and is all coat.
const GREY: [u8; 3] = [0xA0; 3];
/// A colour whose red, green and blue add up to less is taken for an outline.
const DARK: u32 = 160;

pub(super) fn pack(field: &Field<'_>, drawing: &Drawing) -> Result<Vec<u8>, Error> {
    let (frames, inks) = (&drawing.frames, inks(field, &drawing.frames)?);
    let mut bytes = std::vec![drawing.flags, drawing.frame_ticks];
    bytes.extend(drawing.color.unwrap_or_else(|| main_color(&inks)));
    bytes.push(inks.len() as u8);
    let before = |pose: Pose| frames.iter().filter(|frame| (frame.pose as u8) < pose as u8).count() as u8;
    bytes.extend(Pose::VARIANTS.iter().copied().map(before).chain([frames.len() as u8]));
    bytes.extend(inks.iter().flat_map(|ink| ink.to_bytes()));

    let first_pixel = HEAD + 4 * (inks.len() + frames.len());
    let (mut pixels, mut stored) = (Vec::<u8>::new(), Vec::<(Vec<u8>, usize)>::new());
    for frame in frames {
        let packed = nibbles(frame, &inks);
        let start = stored.iter().find(|(other, _)| *other == packed).map(|&(_, start)| start);
        let start = start.unwrap_or_else(|| {
            let start = first_pixel + pixels.len();
            pixels.extend(&packed);
            stored.push((packed, start));
            start
        });
        let too_large = |_| {
            field
                .key_error(format!("the sprite `{}` takes more than the limit of 64 KiB", field.name))
                .with_help("use fewer or smaller frames")
        };
        bytes.extend(u16::try_from(start).map_err(too_large)?.to_le_bytes());
        bytes.extend(<[usize; 2]>::from(frame.size()).map(|side| side as u8));
    }
    bytes.extend(pixels);
    Ok(bytes)
}

/// The inks that some frames use, the commonest first.
fn inks(field: &Field<'_>, frames: &[Frame]) -> Result<Vec<Ink>, Error> {
    let mut counts = Vec::<(Ink, usize)>::new();
    for frame in frames {
        for &ink in frame.rows.iter().flatten().flatten() {
            match counts.iter().position(|&(known, _)| known == ink) {
                Some(place) => counts[place].1 += 1,
                None if counts.len() < Sprite::MAX_INKS => counts.push((ink, 1)),
                None => return Err(too_colorful(field, frames, frame, ink)),
            }
        }
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    Ok(counts.into_iter().map(|(ink, _)| ink).collect())
}

fn too_colorful(field: &Field<'_>, frames: &[Frame], frame: &Frame, ink: Ink) -> Error {
    let all = frames.iter().flat_map(|frame| frame.rows.iter().flatten().flatten());
    let count = all.map(|ink| ink.to_bytes()).collect::<std::collections::BTreeSet<_>>().len();
    let (name, most) = (&field.name, Sprite::MAX_INKS);
    let color = match ink {
        Ink::Color(color) => hex(color) + " ",
        _ => "".into(),
    };
    field
        .error_at(
            frame.span.clone(),
            format!("the sprite `{name}` has {count} colours, and the limit is {most}"),
        )
        .with_help(format!("the first one too many is {color}in {}", frame.label.trim_end_matches(',')))
}

fn main_color(inks: &[Ink]) -> [u8; 3] {
    let mut colors = inks.iter().filter_map(|&ink| match ink {
        Ink::Color(color) => Some(color),
        Ink::Coat(_) => Some(GREY),
        Ink::Shadow => None,
    });
    let bright = colors.clone().find(|color| color.iter().copied().map(u32::from).sum::<u32>() >= DARK);
    bright.or(colors.next()).unwrap_or(GREY)
}

fn nibbles(frame: &Frame, inks: &[Ink]) -> Vec<u8> {
    let number =
        |pixel: &Option<Ink>| inks.iter().position(|&ink| Some(ink) == *pixel).map_or(0, |at| at as u8 + 1);
    let pairs = frame.rows.iter().flat_map(|row| row.chunks(2));
    pairs.map(|pair| number(&pair[0]) | pair.get(1).map_or(0, number) << 4).collect()
}
