//! Text in one 7x13 font, which has the Latin, Greek and Cyrillic letters.

use core::fmt::{self, Write};

use super::{Area, Canvas, theme};

include!(concat!(env!("OUT_DIR"), "/font.rs"));

/// The width of a character.
pub(crate) const ADVANCE: i32 = 7;
/// The distance from one line to the next.
pub(crate) const LINE: i32 = 14;

/// Stands for a character that the font lacks.
const MISSING: [u8; 13] = [0, 0, 0xFC, 0x84, 0x84, 0x84, 0x84, 0x84, 0x84, 0x84, 0xFC, 0, 0];

/// Text of at most `N` bytes. What does not fit is left off, and an ellipsis says so.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Text<const N: usize = 80> {
    text: heapless::String<N, u16>,
    is_cut: bool,
}

impl<const N: usize> Text<N> {
    #[inline(never)]
    pub(crate) fn new(content: impl fmt::Display) -> Self {
        let mut text = Self::default();
        text.add(content);
        text
    }

    pub(crate) fn add(&mut self, content: impl fmt::Display) {
        // The only error is a full buffer, and by then the ellipsis is in place.
        let _ = write!(self, "{content}");
    }
}

impl<const N: usize> Write for Text<N> {
    #[inline(never)]
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if !self.is_cut && self.text.push_str(more).is_err() {
            self.is_cut = true;
            let _ = self.text.push_str(&more[..more.floor_char_boundary(N - self.text.len())]);
            while self.text.push('…').is_err() && self.text.pop().is_some() {}
        }
        if self.is_cut { Err(fmt::Error) } else { Ok(()) }
    }
}

impl<const N: usize> core::ops::Deref for Text<N> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

/// Formats a [`Text`] of the usual size.
macro_rules! text {
    ($($format:tt)*) => { $crate::draw::text::Text::<80>::new(format_args!($($format)*)) };
}
pub(crate) use text;

/// What is drawn for a character: a near relative of typographic marks, and nothing for those of no width.
fn shown(character: char) -> Option<char> {
    Some(match character {
        ' '..='~' => character,
        '\u{300}'..='\u{36F}' | '\u{200B}'..='\u{200F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{AD}' => {
            return None;
        }
        '‘' | '’' | '‚' | '′' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '‐'..='―' | '−' => '-',
        '•' => '·',
        '←' => '<',
        '→' => '>',
        _ if character.is_whitespace() || character.is_control() => ' ',
        _ => character,
    })
}

fn glyph(character: char) -> &'static [u8; 13] {
    let index = match character {
        ' '..='~' => Some(character as usize - ' ' as usize),
        '…' => return &[0, 0, 0, 0, 0, 0, 0, 0, 0, 0xA8, 0xA8, 0, 0],
        _ => u16::try_from(character).ok().and_then(|code| CODES.binary_search(&code).ok()),
    };
    index.map_or(&MISSING, |index| &GLYPHS[index])
}

/// How many characters wide text is when drawn.
#[inline(never)]
pub(crate) fn columns(text: &str) -> usize {
    text.chars().filter_map(shown).count()
}

pub(crate) fn width(text: &str) -> i32 {
    columns(text) as i32 * ADVANCE
}

/// The text, cut to a number of columns with an ellipsis if it is longer.
#[inline(never)]
pub(crate) fn fitted(text: &str, limit: usize) -> Text<128> {
    let fits = columns(text) <= limit;
    let mut fitted = Text::default();
    let kept = text.chars().filter_map(shown).take(if fits { limit } else { limit.saturating_sub(1) });
    let _ = kept.chain((!fits).then_some('…')).try_for_each(|character| fitted.write_char(character));
    fitted
}

/// Breaks text into lines at line ends and spaces, or inside a word that is longer than a line.
pub(crate) fn wrap(text: &str, limit: usize) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    core::iter::from_fn(move || {
        let mut visible = rest.char_indices().filter(|&(_, character)| shown(character).is_some());
        let (mut end, mut space) = (rest.len(), None);
        for (column, (at, character)) in visible.by_ref().enumerate() {
            if character == ' ' || character == '\n' {
                space = Some(at);
            }
            if character == '\n' || column >= limit.max(1) {
                end = space.unwrap_or(at);
                break;
            }
        }
        let line = &rest[..end];
        rest = rest[end..].trim_start();
        (!line.is_empty()).then_some(line)
    })
}

impl Canvas<'_> {
    /// Draws a line of text by its top left corner, and returns where it ends.
    #[inline(never)]
    pub(crate) fn text(&mut self, text: &str, mut x: i32, y: i32, color: u16) -> i32 {
        for character in text.chars().filter_map(shown) {
            if character != ' ' {
                self.glyph(glyph(character), x, y, color);
            }
            x += ADVANCE;
        }
        x
    }

    pub(crate) fn text_centred(&mut self, text: &str, x: i32, y: i32, color: u16) {
        self.text(text, x - (width(text) >> 1), y, color);
    }

    pub(crate) fn text_right(&mut self, text: &str, right: i32, y: i32, color: u16) {
        self.text(text, right - width(text), y, color);
    }

    /// Centred text on a dark plate, which reads over any terrain.
    #[inline(never)]
    pub(crate) fn label(&mut self, text: &str, x: i32, y: i32, color: u16) {
        let width = width(text);
        self.rounded(Area::new(x - (width >> 1) - 3, y, width + 5, LINE), theme::INK);
        self.text(text, x - (width >> 1), y, color);
    }

    /// Wrapped text, as many lines as fit. Returns the top of the line after the last.
    #[inline(never)]
    pub(crate) fn paragraph(&mut self, text: &str, area: Area, color: u16) -> i32 {
        let limit = (area.width() / ADVANCE) as usize;
        let (mut lines, mut y) = (wrap(text, limit).peekable(), area.top);
        while let Some(line) = lines.next() {
            let is_cut = y + 2 * LINE > area.bottom && lines.peek().is_some();
            if is_cut {
                self.text(&fitted(&Text::<128>::new(format_args!("{line}…")), limit), area.left, y, color);
                return y + LINE;
            }
            self.text(line, area.left, y, color);
            y += LINE;
        }
        y
    }

    /// Centred text at twice the size.
    #[inline(never)]
    pub(crate) fn heading(&mut self, text: &str, x: i32, y: i32, color: u16) {
        let mut left = x - width(text);
        for character in text.chars().filter_map(shown) {
            for (row, &(mut bits)) in (0..).zip(glyph(character)) {
                let mut column = 0;
                while bits != 0 {
                    let start = column;
                    while bits & 0x80 != 0 {
                        (bits, column) = (bits << 1, column + 1);
                    }
                    if column > start {
                        self.fill(Area::new(left + 2 * start, y + 2 * row, 2 * (column - start), 2), color);
                    }
                    (bits, column) = (bits << 1, column + 1);
                }
            }
            left += 2 * ADVANCE;
        }
    }

    fn glyph(&mut self, rows: &[u8; 13], x: i32, y: i32, color: u16) {
        let area = Area::new(x, y, ADVANCE, 13).within(self.clip());
        if area.is_empty() {
            return;
        }
        let mask = (0xFF00_u32 >> area.width()) as u8;
        let mut start = self.index(area.left, area.top);
        for &row in &rows[(area.top - y) as usize..(area.bottom - y) as usize] {
            let mut bits = u32::from((row << (area.left - x)) & mask) << 24;
            let mut at = start;
            while bits != 0 {
                if (bits as i32) < 0 {
                    self.pixels[at] = color;
                }
                (bits, at) = (bits << 1, at + 1);
            }
            start += self.stride;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    fn drawn(text: &str) -> Vec<u16> {
        let mut pixels = std::vec![0; 140 * 13];
        Canvas::new(&mut pixels, 140, (0, 0)).text(text, 0, 0, 1);
        pixels
    }

    #[test]
    fn european_letters_have_glyphs_of_their_own() {
        for letter in "éßñłőğøЖяїλΩ€".chars() {
            assert_ne!(glyph(letter), &MISSING, "{letter}");
            assert_ne!(glyph(letter), glyph('?'), "{letter}");
        }
    }

    #[test]
    fn typographic_marks_are_drawn_as_their_plain_relatives() {
        assert_eq!(drawn("“it’s”\u{A0}—\te\u{301}"), drawn("\"it's\" - e"));
    }

    #[test]
    fn each_character_that_the_font_lacks_is_one_box() {
        assert_eq!(drawn("狼🦊\u{FE0F}"), drawn("狐狐"));
        assert_ne!(drawn("狼"), drawn(""));
    }

    #[test]
    fn long_text_is_cut_between_characters_and_marked() {
        assert_eq!(&*Text::<8>::new("волчица"), "во…");
        assert_eq!(&*fitted("волчица", 5), "волч…");
        assert_eq!(&*fitted("волк", 4), "волк");
    }

    #[test]
    fn lines_break_at_spaces_and_inside_overlong_words() {
        let lines: Vec<_> = wrap("a wolf is\nat the riverbankside", 9).collect();
        assert_eq!(lines, ["a wolf is", "at the", "riverbank", "side"]);
    }
}
