//! What a sentence can name.

use tinyfauna_core::world::{Mention, Scene, Setting, Species, Value};

use super::plan::{Name, Patch, Sort};

/// The sorts that a scene has lists of. Places are among the game's settings.
const LISTED: [Sort; 5] = [Sort::Species, Sort::Item, Sort::Terrain, Sort::Call, Sort::State];

/// One of a scene's names.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub(super) name: Name,
    pub(super) text: &'a str,
    /// Empty unless it is a place.
    pub(super) patch: Patch,
}

impl Known<'_> {
    pub(super) fn starts<'t>(&self, text: &'t str) -> Option<Mention<'t>> {
        Mention::of_sort(self.name.0.word(), self.text, text)
    }
}

/// Each name that a scene has of a set of sorts, places first. `owner` is the species whose states are meant.
pub(super) fn names<'a>(scene: &Scene<'a>, sorts: u8, owner: Option<u8>) -> impl Iterator<Item = Known<'a>> {
    Names { places: places(scene), scene, sorts, owner, next: (0, 0) }
}

struct Names<'s, 'a, P> {
    places: P,
    scene: &'s Scene<'a>,
    sorts: u8,
    owner: Option<u8>,
    /// The place of a sort among the [`LISTED`], and of a name among that sort's.
    next: (usize, u8),
}

impl<'a, P: Iterator<Item = Place<'a>>> Iterator for Names<'_, 'a, P> {
    type Item = Known<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        let is_wanted = |sort: Sort| self.sorts >> sort as u8 & 1 != 0;
        if is_wanted(Sort::Place)
            && let Some(place) = self.places.next()
        {
            return Some(Known { name: (Sort::Place, 0), text: place.name, patch: place.patch });
        }
        loop {
            let (sort, number) = (*LISTED.get(self.next.0)?, self.next.1);
            let (scene, index) = (self.scene, usize::from(number));
            let text = match sort {
                _ if !is_wanted(sort) || number == u8::MAX => None,
                Sort::Species => species(scene, number).map(|species| species.name()),
                Sort::Item => scene.items().nth(index).map(|item| item.name()),
                Sort::Terrain => scene.terrains().nth(index).map(|terrain| terrain.name()),
                Sort::Call => scene.calls().nth(index).map(|call| call.1),
                _ => species(scene, self.owner?)?.states().nth(index).map(|state| state.name()),
            };
            self.next = if text.is_some() { (self.next.0, number + 1) } else { (self.next.0 + 1, 0) };
            // No sentence is about the players' own species.
            if let Some(text) = text.filter(|_| (sort, number) != (Sort::Species, 0)) {
                return Some(Known { name: (sort, number), text, patch: Patch::EMPTY });
            }
        }
    }
}

#[inline(never)]
pub(super) fn species<'a>(scene: &Scene<'a>, number: u8) -> Option<Species<'a>> {
    scene.species().nth(number.into())
}

/// An entry of `[game.places]`.
pub(super) struct Place<'a> {
    pub(super) name: &'a str,
    pub(super) line: u32,
    /// Empty unless it is two or four whole numbers that give a part of the map.
    pub(super) patch: Patch,
}

pub(super) fn places<'a>(scene: &Scene<'a>) -> impl Iterator<Item = Place<'a>> + use<'a> {
    Places { settings: scene.settings().peekable(), size: scene.size() }
}

struct Places<S: Iterator> {
    settings: core::iter::Peekable<S>,
    size: (u16, u16),
}

impl<'a, S: Iterator<Item = Setting<'a>>> Iterator for Places<S> {
    type Item = Place<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Place<'a>> {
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
        Some(Place { name, line: first.line(), patch: if fits { patch } else { Patch::EMPTY } })
    }
}
