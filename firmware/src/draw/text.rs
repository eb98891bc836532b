//! Text without a heap: formatted, measured, cut and wrapped.

use core::fmt::{self, Write};

/// Text of at most `N` bytes. What does not fit is left off, and an ellipsis says so.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Text<const N: usize = 80> {
    text: heapless::String<N, u16>,
    is_cut: bool,
}

impl<const N: usize> Text<N> {
    pub(crate) fn new(content: impl fmt::Display) -> Self {
        Self::of(&content)
    }

    #[inline(never)]
    fn of(content: &dyn fmt::Display) -> Self {
        let mut text = Self::default();
        Pen { text: text.text.as_mut_view(), is_cut: &mut text.is_cut }.add(content);
        text
    }

    pub(crate) fn add(&mut self, content: impl fmt::Display) {
        Pen { text: self.text.as_mut_view(), is_cut: &mut self.is_cut }.add(&content);
    }
}

impl<const N: usize> Write for Text<N> {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        Pen { text: self.text.as_mut_view(), is_cut: &mut self.is_cut }.write_str(more)
    }
}

/// Writes to a [`Text`] of any size, so that one copy of the code serves them all.
struct Pen<'a> {
    text: &'a mut heapless::string::StringView<u16>,
    is_cut: &'a mut bool,
}

impl Pen<'_> {
    #[inline(never)]
    fn add(mut self, content: &dyn fmt::Display) {
        // The only error is a full buffer, and by then the ellipsis is in place.
        let _ = write!(self, "{content}");
    }
}

impl Write for Pen<'_> {
    #[inline(never)]
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if !*self.is_cut && self.text.push_str(more).is_err() {
            *self.is_cut = true;
            let room = self.text.capacity() - self.text.len();
            let _ = self.text.push_str(more.get(..more.floor_char_boundary(room)).unwrap_or_default());
            while self.text.push('…').is_err() && self.text.pop().is_some() {}
        }
        if *self.is_cut { Err(fmt::Error) } else { Ok(()) }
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
#[inline(always)]
pub(super) fn shown(character: char) -> Option<char> {
    if matches!(character, ' '..='~') { Some(character) } else { stand_in(character) }
}

#[inline(never)]
fn stand_in(character: char) -> Option<char> {
    Some(match character {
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

/// Whether a character is an accent that stands apart from its letter.
#[cfg(feature = "authoring")]
pub(crate) const fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36F}')
}

/// Whether a character would be drawn as a box, or an accent left off.
#[cfg(feature = "authoring")]
pub(crate) fn lacks(character: char) -> bool {
    let font = &super::font::SMALL;
    is_accent(character) || shown(character).is_some_and(|drawn| font.place(drawn) == font.place(char::MAX))
}

/// How many characters wide text is when drawn.
#[inline(never)]
pub(crate) fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().filter_map(shown).count() }
}

/// The text, cut to a number of columns with an ellipsis if it is longer.
#[inline(never)]
pub(crate) fn fitted(text: &str, limit: usize) -> Text<128> {
    let fits = columns(text) <= limit;
    let mut fitted = part(text, 0, if fits { limit } else { limit.saturating_sub(1) });
    if !fits {
        let _ = fitted.write_char('…');
    }
    fitted
}

/// So many columns of the text, after some that are skipped.
#[inline(never)]
pub(super) fn part(text: &str, skipped: usize, columns: usize) -> Text<128> {
    let mut part = Text::default();
    let mut kept = text.chars().filter_map(shown).skip(skipped).take(columns);
    let _ = kept.try_for_each(|character| part.write_char(character));
    part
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
        // Indexing would bring in the message for a bad index, whose tables take kilobytes of flash.
        let (line, after) = rest.split_at_checked(end)?;
        rest = after.trim_start();
        (!line.is_empty()).then_some(line)
    })
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::draw::{Canvas, font};

    fn drawn(text: &str) -> Vec<u16> {
        let mut pixels = std::vec![0; 140 * 13];
        Canvas::new(&mut pixels, 140, (0, 0)).text(text, 0, 0, 1);
        pixels
    }

    #[test]
    fn european_letters_have_glyphs_of_their_own() {
        for font in [&font::LARGE, &font::SMALL] {
            for letter in "éßñłőğøЖяїλΩ€".chars() {
                assert_ne!(font.glyph(letter), font.glyph('狼'), "{letter}");
                assert_ne!(font.glyph(letter), font.glyph('?'), "{letter}");
            }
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
