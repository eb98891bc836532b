//! Finding a scene's names in what a designer has written.

/// The endings of a name for one, and for several.
const ENDINGS: [(&str, &str); 9] = [
    ("", ""),
    ("", "s"),
    ("", "es"),
    ("f", "ves"),
    ("fe", "ves"),
    ("y", "ies"),
    ("oose", "eese"),
    ("ouse", "ice"),
    ("man", "men"),
];

/// Runs of capitals: the first, the last, the step between them, and how far on their small letters are.
/// The standard library's tables would take kilobytes of a board's flash.
const CAPITALS: [(u16, u16, u16, i16); 29] = [
    (0x00C0, 0x00D6, 1, 32),
    (0x00D8, 0x00DE, 1, 32),
    (0x0100, 0x012E, 2, 1),
    (0x0130, 0x0130, 1, -199),
    (0x0132, 0x0136, 2, 1),
    (0x0139, 0x0147, 2, 1),
    (0x014A, 0x0176, 2, 1),
    (0x0178, 0x0178, 1, -121),
    (0x0179, 0x017D, 2, 1),
    (0x01A0, 0x01A4, 2, 1),
    (0x01AF, 0x01AF, 1, 1),
    (0x01F8, 0x021E, 2, 1),
    (0x0386, 0x0386, 1, 38),
    (0x0388, 0x038A, 1, 37),
    (0x038C, 0x038C, 1, 64),
    (0x038E, 0x038F, 1, 63),
    (0x0391, 0x03A1, 1, 32),
    (0x03A3, 0x03AB, 1, 32),
    // The sigma that ends a word is the same letter as any other.
    (0x03C2, 0x03C2, 1, 1),
    (0x0400, 0x040F, 1, 80),
    (0x0410, 0x042F, 1, 32),
    (0x0460, 0x0480, 2, 1),
    (0x048A, 0x04BE, 2, 1),
    (0x04C0, 0x04C0, 1, 15),
    (0x04C1, 0x04CD, 2, 1),
    (0x04D0, 0x052E, 2, 1),
    (0x0531, 0x0556, 1, 48),
    (0x1E00, 0x1E94, 2, 1),
    (0x1EA0, 0x1EFE, 2, 1),
];

/// The mark that follows the `i` in the lower case of `İ`.
const DOT_ABOVE: char = '\u{307}';

/// Whether two names are the same but for letter case and spacing.
#[inline(never)]
pub fn same_name(a: &str, b: &str) -> bool {
    after(a.trim(), b.trim()) == Some("")
}

/// A name at the start of some text, in any letter case, and perhaps in the plural.
///
/// ```
/// use tinyfauna_core::world::Mention;
///
/// let mention = Mention::of("grey wolf", "Grey wolves at the den");
/// assert_eq!(mention.map(|mention| (mention.rest, mention.is_plural)), Some(("at the den", true)));
/// assert_eq!(Mention::of("ant", "antelope"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mention<'t> {
    /// The text from the next word on.
    pub rest: &'t str,
    /// Whether it is as `gems`, `foxes`, `wolves`, `berries` or `geese` is to its name.
    pub is_plural: bool,
}

impl<'t> Mention<'t> {
    /// The mention of `name` with which `text` starts, in whole words.
    #[inline(never)]
    pub fn of(name: &str, text: &'t str) -> Option<Self> {
        ENDINGS.iter().find_map(|&(one, several)| {
            let rest = after(after(text, name.strip_suffix(one)?)?, several)?;
            let is_whole = rest.chars().next().is_none_or(char::is_whitespace);
            is_whole.then(|| Self { rest: rest.trim_start(), is_plural: !several.is_empty() })
        })
    }

    /// The same, where a word such as `species` may come first to say what `sort` of name it is.
    #[inline(never)]
    pub fn of_sort(sort: &str, name: &str, text: &'t str) -> Option<Self> {
        Self::of(sort, text).and_then(|sort| Self::of(name, sort.rest)).or_else(|| Self::of(name, text))
    }

    /// Of several mentions in one place, the least by this is meant: the longest, and then one that is not plural.
    pub const fn rank(self) -> (usize, bool) {
        (self.rest.len(), self.is_plural)
    }
}

/// What follows `start` in some text that begins with it. Any run of spaces is as good as another.
#[inline(never)]
fn after<'t>(mut text: &'t str, mut start: &str) -> Option<&'t str> {
    while let Some(wanted) = take_letter(&mut start) {
        take_letter(&mut text).filter(|&found| found == wanted)?;
    }
    Some(text)
}

/// Takes the first letter off some text, and gives it in lower case.
#[inline(never)]
fn take_letter(text: &mut &str) -> Option<u32> {
    let mut rest = text.chars();
    let letter = rest.next()?;
    if letter.is_whitespace() {
        *text = text.trim_start();
        return Some(' '.into());
    }
    *text = rest.as_str().strip_prefix(DOT_ABOVE).unwrap_or(rest.as_str());
    if letter.is_ascii() {
        return Some(letter.to_ascii_lowercase().into());
    }
    let code = u32::from(letter);
    let run = CAPITALS.iter().find(|&&(first, last, step, _)| {
        (u32::from(first)..=u32::from(last)).contains(&code)
            && (code - u32::from(first)).is_multiple_of(step.into())
    });
    Some(code.wrapping_add_signed(run.map_or(0, |run| run.3.into())))
}

#[cfg(test)]
mod tests {
    use std::string::String;

    use super::*;

    #[test]
    fn a_letter_is_the_same_name_as_its_lower_case_and_not_as_the_next_letter() {
        let alphabets = ['A'..='ž', 'Ơ'..='ơ', 'Ș'..='ț', 'Ά'..='ώ', 'Ѐ'..='Ֆ', 'Ạ'..='ỹ'];
        for letter in alphabets.into_iter().flatten().filter(|letter| letter.is_uppercase()) {
            let (capital, small) = (String::from(letter), String::from(letter).to_lowercase());
            assert!(same_name(&capital, &small), "{letter}");
        }
        assert!(same_name("ΛΥΚΟΣ", "λυκος") && same_name(" Snow  Hare", "snow hare"));
        assert!(!same_name("é", "e") && !same_name("ā", "ă") && !same_name("hare", "hares"));
    }
}
