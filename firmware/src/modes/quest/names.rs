//! What a sentence can name.

use tinyfauna_core::world::{Mention, Scene, Setting, Species, Value};

use super::clause::{Feeling, Name, Sort};
use super::place::Patch;
use crate::game::effects::Cue;

/// The sorts whose names are numbered in the order in which they are given. Places are not.
const LISTED: [Sort; 9] = [
    Sort::Species,
    Sort::Item,
    Sort::State,
    Sort::Feeling,
    Sort::Terrain,
    Sort::Call,
    Sort::Counter,
    Sort::Sound,
    Sort::Trick,
];

/// What `play` can play.
pub(super) const SOUNDS: [(&str, Cue); 8] = [
    ("click", Cue::Choose),
    ("thud", Cue::Burst),
    ("chime", Cue::Gather),
    ("hurt", Cue::Hurt),
    ("alarm", Cue::Hunted),
    ("fanfare", Cue::Herald),
    ("victory", Cue::Won),
    ("defeat", Cue::Lost),
];

/// A set of sorts.
pub(super) type Sorts = u16;

pub(super) const fn only(sort: Sort) -> Sorts {
    1 << sort as u8
}

/// One of a scene's names.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    /// A place has no number yet.
    pub(super) name: Name,
    pub(super) text: &'a str,
    /// Empty unless it is a place.
    pub(super) patch: Patch,
}

impl Known<'_> {
    /// Its mention at the start of some text. That of a species may be a possessive, as in "dog's trust".
    #[inline(never)]
    pub(super) fn starts<'t>(&self, text: &'t str) -> Option<Mention<'t>> {
        Mention::of_sort(self.name.0.word(), self.text, text).or_else(|| {
            let (owner, after) = text.split_once(['\'', '’']).filter(|_| self.name.0 == Sort::Species)?;
            let mut mention = Mention::of(self.text, owner).filter(|mention| mention.rest.is_empty())?;
            mention.rest = after.strip_prefix('s').unwrap_or(after).trim_start();
            Some(mention)
        })
    }
}

/// Calls `each` with every name that a scene has of a set of sorts, places first. `owner` is the species whose states,
/// needs and tricks are meant.
#[inline(never)]
pub(super) fn each<'a>(scene: &Scene<'a>, sorts: Sorts, owner: u8, each: &mut dyn FnMut(Known<'a>)) {
    if sorts & only(Sort::Place) != 0 {
        places(scene)
            .for_each(|place| each(Known { name: (Sort::Place, 0), text: place.name, patch: place.patch }));
    }
    for sort in LISTED.into_iter().filter(|&sort| sorts & only(sort) != 0) {
        // No sentence is about the players' own species.
        for number in u8::from(sort == Sort::Species)..u8::MAX {
            let Some(text) = text_of(scene, (sort, number), owner) else { break };
            each(Known { name: (sort, number), text, patch: Patch::EMPTY });
        }
    }
}

/// What a scene calls something other than a place.
#[inline(never)]
pub(super) fn text_of<'a>(scene: &Scene<'a>, (sort, number): Name, owner: u8) -> Option<&'a str> {
    let index = usize::from(number);
    match sort {
        Sort::Place => None,
        Sort::Species => species(scene, number).map(|species| species.name()),
        Sort::Item => scene.items().nth(index).map(|item| item.name()),
        Sort::Terrain => scene.terrains().nth(index).map(|terrain| terrain.name()),
        Sort::Call => scene.calls().nth(index).map(|call| call.1),
        Sort::State => state_name(scene, owner, index),
        Sort::Trick => species(scene, owner).and_then(|own| own.reaction_name(own.tricks().nth(index)?)),
        Sort::Sound => SOUNDS.get(index).map(|sound| sound.0),
        Sort::Feeling => match Feeling::numbered(number) {
            Feeling::Stimulus(stimulus) => Some(stimulus.name()),
            Feeling::Trust => Some("trust"),
            Feeling::Need(place) => species(scene, owner)?.needs().nth(place.into()),
        },
        Sort::Counter => match scene.settings().filter(|key| key.key() == "counters").nth(index)?.value() {
            Value::Text(name) => Some(name.trim()),
            _ => None,
        },
    }
}

/// Out of line, as a state takes much of a board's stack.
#[inline(never)]
fn state_name<'a>(scene: &Scene<'a>, owner: u8, index: usize) -> Option<&'a str> {
    species(scene, owner)?.states().nth(index).map(|state| state.name())
}

#[inline(never)]
pub(super) fn species<'a>(scene: &Scene<'a>, number: u8) -> Option<Species<'a>> {
    scene.species().nth(number.into())
}

/// An entry of `[game.places]`.
pub(super) struct Entry<'a> {
    pub(super) name: &'a str,
    pub(super) line: u32,
    /// Empty unless it is two or four whole numbers that give a part of the map.
    pub(super) patch: Patch,
}

pub(super) fn places<'a>(scene: &Scene<'a>) -> impl Iterator<Item = Entry<'a>> + use<'a> {
    Places { settings: scene.settings().peekable(), size: scene.size() }
}

struct Places<S: Iterator> {
    settings: core::iter::Peekable<S>,
    size: (u16, u16),
}

impl<'a, S: Iterator<Item = Setting<'a>>> Iterator for Places<S> {
    type Item = Entry<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Entry<'a>> {
        let (first, name) =
            self.settings.find_map(|setting| Some((setting, setting.key().strip_prefix("places.")?)))?;
        let (mut numbers, mut count, mut next) = ([0_u32, 0, 1, 1], 0_usize, Some(first));
        while let Some(setting) = next {
            numbers[count % 4] = match setting.value() {
                Value::Thousandths(number @ 0..) if number % 1000 == 0 => number as u32 / 1000,
                _ => u16::MAX.into(),
            };
            count += 1;
            next = self.settings.next_if(|next| next.key() == first.key());
        }
        let [left, top, width, height] = numbers;
        let (right, bottom) = (left + width, top + height);
        let fits = matches!(count, 2 | 4)
            && width.min(height) > 0
            && right <= u32::from(self.size.0)
            && bottom <= u32::from(self.size.1);
        let patch = Patch { left: left as u16, top: top as u16, right: right as u16, bottom: bottom as u16 };
        Some(Entry { name, line: first.line(), patch: if fits { patch } else { Patch::EMPTY } })
    }
}
