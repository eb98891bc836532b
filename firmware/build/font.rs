//! Merges embedded-graphics' 7x13 bold character sets into one table of row masks, which is quick to draw.

use std::collections::BTreeMap;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self, MonoFont};
use embedded_graphics::prelude::{OriginDimensions, Point};

const SETS: [MonoFont<'_>; 7] = [
    mono_font::iso_8859_1::FONT_7X13_BOLD,
    mono_font::iso_8859_2::FONT_7X13_BOLD,
    mono_font::iso_8859_5::FONT_7X13_BOLD,
    mono_font::iso_8859_7::FONT_7X13_BOLD,
    mono_font::iso_8859_9::FONT_7X13_BOLD,
    mono_font::iso_8859_13::FONT_7X13_BOLD,
    mono_font::iso_8859_15::FONT_7X13_BOLD,
];

/// Rust source for `CODES`, in order from the space, and the `GLYPHS` that go with them.
pub(crate) fn compile() -> String {
    let mut glyphs = BTreeMap::new();
    for font in &SETS {
        let unknown = rows(font, '?');
        for character in (' '..='~').chain('¡'..='™') {
            let glyph = rows(font, character);
            if glyph != unknown || character == '?' {
                glyphs.entry(character as u16).or_insert(glyph);
            }
        }
    }
    let (count, codes, glyphs) =
        (glyphs.len(), Vec::from_iter(glyphs.keys()), Vec::from_iter(glyphs.values()));
    format!("static CODES: [u16; {count}] = {codes:?};\nstatic GLYPHS: [[u8; 13]; {count}] = {glyphs:?};\n")
}

/// A glyph's rows, with the leftmost pixel in the top bit.
fn rows(font: &MonoFont<'_>, character: char) -> [u8; 13] {
    let (index, across) = (font.glyph_mapping.index(character) as i32, font.image.size().width as i32 / 7);
    let corner = Point::new(index % across * 7, index / across * 13);
    std::array::from_fn(|y| {
        let is_on =
            |&x: &i32| font.image.pixel(corner + Point::new(x, y as i32)).is_some_and(|on| on.is_on());
        (0..7).filter(is_on).map(|x| 0x80 >> x).sum()
    })
}
