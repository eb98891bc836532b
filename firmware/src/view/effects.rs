//! Footprints, shots and sparks.

use tinyfauna_core::math::{Angle, Length, Score, Vector};
use tinyfauna_core::world::{ItemId, SpeciesId};

use super::{Sight, items, pixel};
use crate::draw::art::icons;
use crate::draw::notes::Topic;
use crate::draw::text::text;
use crate::draw::{Area, Canvas, theme};
use crate::game::Memory;
use crate::game::effects::{Effect, Spark};

/// How far from its position a print may reach.
const PRINT_REACH: i32 = 10;

/// A print as it is drawn: a left foot and a right, which shrink and pale with age.
#[derive(Clone, Copy)]
struct Mark {
    /// From the corner of the area that is searched, so less than 512 across and down.
    place: (i32, i32),
    /// From there to one foot. The other is opposite.
    stride: (i32, i32),
    size: i32,
    /// How many times it is shaded, or if it is bold, whose it is.
    tone: u8,
}

impl Mark {
    fn to_word(self) -> u32 {
        let Self { place: (x, y), stride: (dx, dy), size, tone } = self;
        (y << 23 | x << 14 | (dx + 4) << 11 | (dy + 4) << 8 | (size - 1) << 7 | i32::from(tone)) as u32
    }

    fn from_word(word: u32) -> Self {
        let field = |shift: u32, mask: u32| (word >> shift & mask) as i32;
        Self {
            place: (field(14, 511), field(23, 511)),
            stride: (field(11, 7) - 4, field(8, 7) - 4),
            size: field(7, 1) + 1,
            tone: field(0, 127) as u8,
        }
    }
}

/// The footprints in `view`, which is no larger than a screen. `bold` is for teaching.
pub(super) fn prints<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, view: Area, bold: bool) {
    let near = view.grown(PRINT_REACH);
    let list = |note: &mut dyn FnMut(u32)| {
        sight.world.prints().for_each(|print| {
            let (x, y) = pixel(print.position());
            if !near.contains(x, y) {
                return;
            }
            let (freshness, is_player) = (print.freshness(), print.species() == SpeciesId::PLAYER);
            let depth = 1
                + u8::from(is_player && freshness > Score::percent(40))
                + u8::from(freshness > Score::percent(70));
            let mark = Mark {
                place: (x - near.left, y - near.top),
                stride: pixel(Vector::polar(
                    print.heading() + Angle::from_degrees(40),
                    Length::from_pixels(3),
                )),
                size: if freshness > Score::percent(20) { 2 } else { 1 },
                tone: if bold { print.species().index() as u8 } else { depth },
            };
            note(mark.to_word());
        })
    };
    canvas.noted((Topic::Prints, view), &list, &mut |canvas, words| {
        // A mark's row is the top of its word, so those off the canvas are passed over without unpacking them.
        let word_of = |row: i32| ((row - near.top).max(0) as u32) << 23;
        let rows = word_of(canvas.clip().top - 7)..word_of(canvas.clip().bottom + 2);
        for &word in words.iter().filter(|&word| rows.contains(word)) {
            let Mark { place: (x, y), stride: (dx, dy), size, tone } = Mark::from_word(word);
            let middle = Area::new(near.left + x - 1, near.top + y + 2, size, size);
            for foot in [middle.moved(dx, dy), middle.moved(-dx, -dy)] {
                if bold {
                    canvas.blot(foot, sight.setup.looks.species(SpeciesId::new(tone)).coat.color());
                } else {
                    canvas.shade(foot, tone);
                }
            }
        }
    });
}

/// The number that rises from a place, if the spark is one.
#[inline(never)]
pub(super) fn points(canvas: &mut Canvas<'_>, spark: &Spark, (x, y): (i32, i32)) {
    let top = y - canvas.font().line - 2 - i32::from(spark.age) / 2;
    if let Effect::Points(points) = spark.effect
        && canvas.shows_line(top)
    {
        let points = text!("{points}");
        canvas.text_centred(&points, x + 1, top + 1, theme::INK);
        canvas.text_centred(&points, x, top, theme::PAPER);
    }
}

pub(super) fn in_the_air<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>) {
    for shot in sight.world.shots() {
        let is_dart = shot.species() == SpeciesId::PLAYER && shot.heading() == -Angle::QUARTER;
        let picture =
            if is_dart { icons::SHOT.frame(0) } else { icons::BOLT.frame((sight.now() >> 1 & 1) as usize) };
        canvas.centred(picture, pixel(shot.position()));
    }
    for spark in &sight.effects.sparks {
        let ((x, y), age) = (pixel(spark.position), i32::from(spark.age));
        let sheet = match spark.effect {
            Effect::Wound(_) => &icons::BITE,
            Effect::Death => &icons::PUFF,
            Effect::Explosion => &icons::BURST,
            Effect::Twinkle => &icons::TWINKLE,
            Effect::Call => {
                // It thins as it spreads.
                let dashes = [0xFF, 0x77, 0x33, 0x11][usize::from(spark.age / 3) & 3];
                canvas.ring((x, y - 4), 8 + 3 * age, dashes, theme::PAPER);
                continue;
            }
            Effect::Glad | Effect::Ashamed | Effect::Puzzled => {
                let (sign, rise) = match spark.effect {
                    Effect::Glad => (icons::HEART.frame(0), age / 3),
                    Effect::Ashamed => (icons::AFRAID.frame(usize::from((spark.age / 4) & 1)), -5),
                    _ => (icons::SEARCHING.frame(0), (age / 6) & 1),
                };
                canvas.centred(sign, (x, y - 17 - rise));
                continue;
            }
            Effect::Points(_) => {
                points(canvas, spark, (x, y));
                continue;
            }
            Effect::Throw(from) => {
                let (from, ticks) = (pixel(from), i32::from(spark.effect.ticks()));
                let along = |from: i32, to: i32| from + (to - from) * age / ticks;
                let at = (along(from.0, x), along(from.1, y) - age * (ticks - age));
                items::draw(canvas, sight, ItemId::BAIT, false, at);
                continue;
            }
        };
        canvas.centred(sheet.frame(usize::from(spark.age / 3)), (x, y - 2));
    }
}
