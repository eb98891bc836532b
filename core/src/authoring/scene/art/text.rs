//! Frames drawn in letters. They stand side by side with spaces between, or below with a blank line between.

use core::ops::Range;
use std::collections::BTreeMap;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::drawing::Frame;
use super::{MAX_SIDE, check_count, poses};
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section};
use crate::authoring::scene::values::tint;
use crate::world::{Ink, Pose};

const FIXED: [(char, Option<Ink>); 5] = [
    ('.', None),
    ('1', Some(Ink::Coat(0))),
    ('2', Some(Ink::Coat(1))),
    ('3', Some(Ink::Coat(2))),
    ('_', Some(Ink::Shadow)),
];

/// What each letter paints.
#[derive(Clone)]
pub(super) struct Palette(BTreeMap<char, Option<Ink>>);

impl Palette {
    pub(super) fn fixed() -> Self {
        Self(FIXED.into())
    }

    /// With the letters of a `palette` table as well.
    pub(super) fn with(&self, table: Option<&Field<'_>>) -> Result<Self, Error> {
        let mut palette = self.clone();
        for field in table.map(Field::exact_entries).transpose()?.unwrap_or_default().fields {
            let Some(letter) = field.name.parse().ok().filter(|letter: &char| !letter.is_control()) else {
                return Err(field.key_error("a key of a palette must be one character, and not a space"));
            };
            if FIXED.iter().any(|&(fixed, _)| fixed == letter) {
                return Err(field
                    .key_error(format!("`{letter}` cannot be given a colour"))
                    .with_help("`.` is clear, `1`, `2` and `3` are the coat, and `_` is shadow"));
            }
            palette.0.insert(letter, Some(Ink::Color(tint(&field)?)));
        }
        Ok(palette)
    }

    pub(super) fn frames(&self, sprite: &Section<'_>) -> Result<Vec<Frame>, Error> {
        let mut frames = Vec::new();
        for (pose, field) in poses(sprite) {
            if field.text().is_err() {
                let help = "draw the frames between `'''`, or add `file` to take them from a sheet";
                return Err(field.mismatch("a picture in letters").with_help(help));
            }
            let before = frames.len();
            for block in words(field)?.split(Vec::is_empty).filter(|block| !block.is_empty()) {
                if let Some(row) = block.iter().find(|row| row.len() != block[0].len()) {
                    let (found, first) = (row.len(), block[0].len());
                    let message =
                        format!("frames side by side: this row has {found}, but the first has {first}");
                    return Err(field
                        .error_at(row[0].1.clone(), message)
                        .with_help("a space parts two frames, and `.` is a clear pixel"));
                }
                for column in 0..block[0].len() {
                    check_count(frames.len(), field)?;
                    let label = format!("frame {} of `{}`", frames.len() - before + 1, field.name);
                    let rows: Vec<_> = block.iter().map(|row| &row[column]).collect();
                    frames.push(self.frame(field, pose, label, &rows)?);
                }
            }
            if frames.len() == before {
                return Err(field.error(format!("`{}` is empty", field.name)));
            }
        }
        Ok(frames)
    }

    fn frame(
        &self,
        field: &Field<'_>,
        pose: Pose,
        label: String,
        words: &[&Word<'_>],
    ) -> Result<Frame, Error> {
        let (width, height, span) = (words[0].0.chars().count(), words.len(), words[0].1.clone());
        if width.max(height) > MAX_SIDE {
            return Err(field
                .error_at(span, format!("{label} is {width} by {height} pixels, which is too big"))
                .with_help(super::sizes()));
        }
        let mut rows = Vec::new();
        for (word, span) in words {
            let found = word.chars().count();
            if found != width {
                let message = format!("this row has {found} pixels, but the first has {width}");
                return Err(field.error_at(span.clone(), message));
            }
            let ink = |(at, letter): (usize, char)| {
                self.0.get(&letter).copied().ok_or_else(|| {
                    let is_exact = span.len() == word.len();
                    let one = span.start + at..span.start + at + letter.len_utf8();
                    let help = format!("add a line such as `\"{letter}\" = \"#c08040\"` to `[palette]`");
                    let span = if is_exact { one } else { span.clone() };
                    field.error_at(span, format!("`{letter}` is not in the palette")).with_help(help)
                })
            };
            rows.push(word.char_indices().map(ink).collect::<Result<_, _>>()?);
        }
        Ok(Frame { pose, rows, label, span })
    }
}

/// One row of one frame, and where it is written.
type Word<'a> = (&'a str, Range<usize>);

/// The words of each line. Once one is not found as it is written, having escapes, the place is the whole text.
fn words<'a>(field: &Field<'a>) -> Result<Vec<Vec<Word<'a>>>, Error> {
    let mut cursor = Some(0);
    let mut place = |word: &'a str| {
        let found = cursor.and_then(|from| Some(from + field.written().get(from..)?.find(word)?));
        cursor = found.map(|at| at + word.len());
        let start = found.map(|at| field.span.start + at);
        (word, start.map_or(field.span.clone(), |start| start..start + word.len()))
    };
    Ok(field.text()?.lines().map(|line| line.split_whitespace().map(&mut place).collect()).collect())
}
