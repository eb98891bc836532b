//! Merges embedded-graphics' character sets into one table of row masks for each font, which is quick to draw.

use std::collections::BTreeMap;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self, MonoFont};
use embedded_graphics::prelude::{OriginDimensions, Point};

/// Each character set in the large font and the small.
macro_rules! sets {
    ($($set:ident)*) => { [$([mono_font::$set::FONT_7X13_BOLD, mono_font::$set::FONT_6X10]),*] };
}

const SETS: [[MonoFont<'_>; 2]; 12] = sets!(
    iso_8859_1 iso_8859_2 iso_8859_3 iso_8859_4 iso_8859_5 iso_8859_7 iso_8859_9 iso_8859_10 iso_8859_13 iso_8859_14
    iso_8859_15 iso_8859_16
);

const ELLIPSIS: [&[u8]; 2] =
    [&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0xA8, 0xA8, 0, 0], &[0, 0, 0, 0, 0, 0, 0, 0xA8, 0, 0]];
/// Stands for a character that the fonts lack.
const BOX: [&[u8]; 2] = [
    &[0, 0, 0xFC, 0x84, 0x84, 0x84, 0x84, 0x84, 0x84, 0x84, 0xFC, 0, 0],
    &[0, 0xF8, 0x88, 0x88, 0x88, 0x88, 0x88, 0xF8, 0, 0],
];

/// Rust source for `CODES`, in order from the space, and each font's glyphs for them, which end with the box.
pub(crate) fn compile() -> String {
    let mut glyphs = BTreeMap::from([('…' as u16, ELLIPSIS.map(Vec::from))]);
    for fonts in &SETS {
        let unknown = rows(&fonts[0], '?');
        for character in (' '..='~').chain('¡'..='™') {
            if rows(&fonts[0], character) != unknown || character == '?' {
                glyphs.entry(character as u16).or_insert(fonts.each_ref().map(|font| rows(font, character)));
            }
        }
    }
    let mut source =
        format!("static CODES: [u16; {}] = {:?};\n", glyphs.len(), Vec::from_iter(glyphs.keys()));
    let mut bytes = Vec::<u8>::new();
    for (font, name) in ["LARGE", "SMALL"].into_iter().enumerate() {
        source += &format!("const {name}_START: usize = {};\n", bytes.len());
        bytes.extend(glyphs.values().flat_map(|pair| &pair[font]).chain(BOX[font]));
    }
    source + &format!("pub(super) static GLYPHS: [u8; {}] = {bytes:?};\n", bytes.len())
}

/// A glyph's rows, with the leftmost pixel in the top bit.
fn rows(font: &MonoFont<'_>, character: char) -> Vec<u8> {
    let (width, height) = (font.character_size.width as i32, font.character_size.height as i32);
    let (index, across) =
        (font.glyph_mapping.index(character) as i32, font.image.size().width as i32 / width);
    let corner = Point::new(index % across * width, index / across * height);
    let is_on = |x, y| font.image.pixel(corner + Point::new(x, y)).is_some_and(|on| on.is_on());
    (0..height).map(|y| (0..width).filter(|&x| is_on(x, y)).map(|x| 0x80 >> x).sum()).collect()
}
