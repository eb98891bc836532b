//! `[palette]` and `[sprites.NAME]`: a scene's own pictures.

#[cfg(feature = "png")]
mod cells;
#[cfg(feature = "png")]
mod doubts;
mod drawing;
#[cfg(feature = "png")]
mod image;
mod packing;
#[cfg(feature = "png")]
mod sheet;
mod text;

use core::ops::RangeInclusive;
use std::format;
use std::path::PathBuf;
use std::string::String;
use std::vec::Vec;

use strum::VariantArray;

use self::drawing::{Drawing, Frame};
use self::text::Palette;
use super::values::{Records, check_name, tint};
use crate::authoring::fields::{Field, Section};
use crate::authoring::{Error, Files};
use crate::math::TICKS_PER_SECOND;
use crate::world::Pose;
use crate::world::scene::schema::SpriteRecord;
use crate::world::scene::sprite::{HIDES, TURNS, WADES};

const MAX_SPRITES: usize = 128;
/// The most frames of a sprite, in all of its poses.
const MAX_FRAMES: usize = 64;
/// The most pixels along a side of any frame, of an animal's or an item's, and of a terrain's.
const MAX_SIDE: usize = 64;
const MAX_THING_SIDE: usize = 32;
const MAX_TERRAIN_SIDE: usize = 48;
const TILE: usize = crate::map::TILE_SIZE as usize;
/// The most times that a sheet may be enlarged.
#[cfg(feature = "png")]
const MAX_SCALE: usize = 32;
/// In frames a second.
const RATES: RangeInclusive<f64> = 0.2..=30.0;

/// The keys of any sprite, besides its poses.
const KEYS: [&str; 7] = ["file", "palette", "color", "rate", "turns", "wades", "hides"];
/// The keys that say how to cut up a `file`.
const SHEET_KEYS: [&str; 5] = ["size", "margin", "spacing", "scale", "transparent"];

/// What may show a sprite.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum User {
    Species,
    Item,
    Terrain,
}

#[derive(Default)]
pub(super) struct Art {
    pub(super) sprites: Records,
    /// The PNG files that were read.
    pub(super) files: Vec<PathBuf>,
    pub(super) warnings: Vec<Error>,
}

/// A sprite's frames, and what was learnt from their file.
#[derive(Default)]
struct Frames {
    frames: Vec<Frame>,
    /// An animation's frames a second.
    rate: Option<f64>,
    /// What to do if they are too big.
    advice: Option<String>,
    warning: Option<Error>,
}

/// `uses` has the name of the sprite of each species, state, item and terrain.
pub(super) fn read(scene: &Section<'_>, files: &dyn Files, uses: &[(User, &str)]) -> Result<Art, Error> {
    let palette = Palette::fixed().with(scene.get("palette"))?;
    let keys: Vec<&str> = Pose::VARIANTS.iter().map(Into::into).chain(KEYS).chain(SHEET_KEYS).collect();
    let (mut art, mut sheets) = (Art::default(), sheet::Sheets::default());
    for (count, field) in scene.entries("sprites")?.fields.iter().enumerate() {
        check_name(&field.name).map_err(|why| field.key_error(why))?;
        if count == MAX_SPRITES {
            return Err(field.key_error(format!("there are more than the limit of {MAX_SPRITES} sprites")));
        }
        let section = field.table(&keys)?;
        check_keys(&section)?;
        let is_for = |user| uses.contains(&(user, field.name.as_str()));
        let Frames { frames, rate, advice, warning } = match section.get("file") {
            Some(file) => sheets.frames(&section, file, files, is_for(User::Terrain))?,
            None => {
                let frames = palette.with(section.get("palette"))?.frames(&section)?;
                Frames { frames, ..Frames::default() }
            }
        };
        art.warnings.extend(warning);
        let mut drawing = drawing(field, &section, frames, rate)?;
        if is_for(User::Species) && !is_for(User::Item) && !is_for(User::Terrain) {
            drawing.trim();
        }
        let users = [User::Species, User::Item, User::Terrain].map(|user| is_for(user).then_some(user));
        users.iter().flatten().try_for_each(|&user| check_sizes(field, &drawing, user, advice.as_deref()))?;
        if users == [None; 3] {
            let help = format!("give a species, state, item or terrain `sprite = \"{}\"`", field.name);
            art.warnings.push(field.key_error(format!("nothing shows `{}`", field.name)).with_help(help));
        }
        art.sprites.push(&SpriteRecord { name: &field.name, bytes: &packing::pack(field, &drawing)? });
    }
    art.files = sheets.files();
    Ok(art)
}

/// Refuses a key that is for the other way of giving frames.
fn check_keys(section: &Section<'_>) -> Result<(), Error> {
    let (strays, why) = match section.get("file") {
        Some(_) => (&["palette"][..], "does not go with `file`, which has its own colours"),
        None => (&SHEET_KEYS[..], "describes a PNG sheet, so it needs `file`"),
    };
    let stray = strays.iter().find_map(|key| section.get(key));
    stray.map_or(Ok(()), |stray| Err(stray.key_error(format!("`{}` {why}", stray.name))))
}

fn drawing(
    field: &Field<'_>,
    section: &Section<'_>,
    frames: Vec<Frame>,
    file_rate: Option<f64>,
) -> Result<Drawing, Error> {
    let name = field.name.as_str();
    let count = |pose| frames.iter().filter(|frame| frame.pose == pose).count();
    if count(Pose::Frames) == 0 {
        return Err(field
            .key_error(format!("the sprite `{name}` has no `frames`"))
            .with_help("draw one as `frames = '''…'''`, or add `file = \"sheet.png\"`"));
    }
    if let Some(edges) = section.get("edges").filter(|_| count(Pose::Edges) != 4) {
        return Err(edges
            .key_error(format!("`edges` must have 4 frames, not {}", count(Pose::Edges)))
            .with_help("they are a tile alone, a strip across, a strip down and a crossing"));
    }
    for pose in [Pose::Front, Pose::Back] {
        if let Some(view) = section.get(pose.into()).filter(|_| count(pose) > 4) {
            return Err(view
                .key_error(format!("`{}` may have up to 4 frames, not {}", view.name, count(pose)))
                .with_help("they are standing, walking, running and looking around"));
        }
    }
    let flag = |key, bit: u8, usual| {
        Ok::<_, Error>(if section.read(key, Field::flag)?.unwrap_or(usual) { bit } else { 0 })
    };
    let rate = section.read("rate", |rate| rate.number(RATES, "frames a second"))?;
    let rate = rate.or(file_rate.map(|rate| rate.clamp(*RATES.start(), *RATES.end())));
    Ok(Drawing {
        flags: flag("turns", TURNS, false)?
            | flag("wades", WADES, name == "water")?
            | flag("hides", HIDES, matches!(name, "bush" | "reeds"))?,
        frame_ticks: rate.map_or(0, |rate| (f64::from(TICKS_PER_SECOND) / rate).round() as u8),
        color: section.read("color", tint)?,
        frames,
    })
}

fn check_sizes(field: &Field<'_>, drawing: &Drawing, user: User, advice: Option<&str>) -> Result<(), Error> {
    let is_joined = drawing.frames.iter().any(|frame| frame.pose == Pose::Edges);
    let (whose, least, most) = match user {
        User::Species => ("an animal", 1, MAX_THING_SIDE),
        User::Item => ("an item", 1, MAX_THING_SIDE),
        User::Terrain if is_joined => ("a terrain with `edges`", TILE, TILE),
        User::Terrain => ("a terrain", TILE, MAX_TERRAIN_SIDE),
    };
    for frame in &drawing.frames {
        let (width, height) = frame.size();
        let fault = match (width.min(height) < least, width.max(height) > most) {
            (_, true) => "too big",
            (true, _) => "too small",
            _ => continue,
        };
        let sides = if least == most { format!("{most}") } else { format!("{least} to {most}") };
        let message = format!("{} is {width} by {height} pixels, which is {fault} for {whose}", frame.label);
        let mut help = format!("the frames of `{}` must be {sides} pixels a side", field.name);
        help.extend(advice.filter(|_| width.max(height) > most).map(|advice| format!("; {advice}")));
        return Err(field.error_at(frame.span.clone(), message).with_help(help));
    }
    Ok(())
}

/// The sizes that frames may have, for a message.
fn sizes() -> String {
    format!("an animal or item may be up to {MAX_THING_SIDE} pixels a side, and a terrain {MAX_TERRAIN_SIDE}")
}

/// A colour as a scene writes it.
fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Checks that there is room for one more frame.
fn check_count(frames: usize, pose: &Field<'_>) -> Result<(), Error> {
    if frames < MAX_FRAMES {
        return Ok(());
    }
    Err(pose.key_error(format!("the sprite has more than the limit of {MAX_FRAMES} frames")))
}

/// The poses that a sprite states, in order.
fn poses<'s, 'a>(section: &'s Section<'a>) -> impl Iterator<Item = (Pose, &'s Field<'a>)> {
    Pose::VARIANTS.iter().filter_map(|&pose| Some((pose, section.get(pose.into())?)))
}

#[cfg(not(feature = "png"))]
mod sheet {
    use super::{Error, Field, Files, Frames, PathBuf, Section, Vec};

    #[derive(Default)]
    pub(super) struct Sheets(());

    impl Sheets {
        pub(super) fn frames(
            &mut self,
            _: &Section<'_>,
            file: &Field<'_>,

            _: &dyn Files,
            _: bool,
        ) -> Result<Frames, Error> {
            Err(file
                .error("this build cannot read PNG files")
                .with_help("turn on tinyfauna-core's `png` feature"))
        }

        pub(super) fn files(self) -> Vec<PathBuf> {
            Vec::new()
        }
    }
}
