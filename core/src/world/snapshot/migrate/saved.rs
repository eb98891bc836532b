//! The lasting part of a snapshot, read by the scene that it is of and with no world.

use super::super::extras::status_after;
use super::super::schema::{
    Bullet, ENVELOPE, Extra, Header, Life, PopulationRecord, SlotRecord, Thing, Track,
};
use crate::math::{Score, Vector};
use crate::world::ids::CreatureId;
use crate::world::limits::MAX_PLAYERS;
use crate::world::scene::Scene;
use crate::world::store::{Outline, StatusFlags};
use crate::world::stored::{FormatError, require, take};

/// A snapshot that has been checked from end to end.
pub(super) struct Saved<'a, 'b> {
    pub(super) scene: &'b Scene<'a>,
    pub(super) layout: Outline,
    pub(super) header: Header,
    pub(super) tiles: &'b [u8],
    /// The highest id that anyone has had, or that was to be given next.
    pub(super) last_id: u32,
    records: &'b [u8],
    has_extras: bool,
}

/// Species are by their places in the old scene.
pub(super) enum Entry<'b> {
    Population(u8, PopulationRecord),
    Vacancy(u32),
    Someone(Someone<'b>),
    Print(u8, Track),
    Shot(Bullet),
    Item(Vector, Thing),
}

pub(super) struct Someone<'b> {
    pub(super) species: u8,
    pub(super) id: u32,
    pub(super) life: Life,
    extras: &'b [u8],
}

impl Someone<'_> {
    pub(super) const fn position(&self) -> Vector {
        Vector::from_bits(self.life.position.0, self.life.position.1)
    }

    /// Its status if the game drives it or it is downed, and otherwise none.
    pub(super) fn status(&self) -> StatusFlags {
        self.extras().fold(StatusFlags::empty(), |status, extra| status_after(status, &extra))
    }

    pub(super) fn extras(&self) -> impl Iterator<Item = Extra> {
        let mut rest = self.extras;
        core::iter::from_fn(move || take(&mut rest).ok())
    }
}

type Done = Result<(), FormatError>;

const BAIT: Thing = Thing { kind: None, portions: 1, ticks_left: 0, giver: None, species: 0 };

impl<'a, 'b> Saved<'a, 'b> {
    #[inline(never)]
    pub(super) fn open(scene: &'b Scene<'a>, snapshot: &'b [u8]) -> Result<Self, FormatError> {
        let (opened, layout) = (ENVELOPE.read(snapshot)?, Outline::of(scene));
        let mut rest = opened.body;
        let header: Header = take(&mut rest)?;
        if header.fingerprint != layout.fingerprint {
            return Err(FormatError::OtherScene);
        }
        require(is_score(header.light), "the light")?;
        let (tiles, records) =
            rest.split_at_checked(scene.contents.tile_count()).ok_or(FormatError::Nonsense("the tiles"))?;
        let terrains = scene.contents.terrains.count();
        require(tiles.iter().all(|tile| usize::from(tile & 0x0F) < terrains), "a tile")?;

        let saved =
            Self { scene, layout, header, tiles, last_id: 0, records, has_extras: opened.version > 1 };
        let mut last_id = 0;
        saved.read(&mut |entry| match entry {
            Entry::Vacancy(id) | Entry::Someone(Someone { id, .. }) if id != CreatureId::NOBODY.get() => {
                last_id = last_id.max(id);
            }
            _ => {}
        })?;
        Ok(Self { last_id, ..saved })
    }

    /// Goes over the records in order.
    pub(super) fn each(&self, mut visit: impl FnMut(Entry<'b>)) {
        let read = self.read(&mut visit);
        debug_assert_eq!(read, Ok(()), "`open` read the same bytes");
    }

    fn read(&self, visit: &mut dyn FnMut(Entry<'b>)) -> Done {
        let (rest, mut slot, mut species) = (&mut { self.records }, 0, 0);
        for record in self.scene.contents.species.iter() {
            let population: PopulationRecord = take(rest)?;
            let PopulationRecord { spawned, prints, .. } = population;
            require(species > 0 || spawned <= self.layout.players, "the number of players")?;
            visit(Entry::Population(species, population));
            for _ in 0..if species == 0 { MAX_PLAYERS } else { record.limit as usize } {
                let SlotRecord { id, life } = take(rest)?;
                let is_its_own = match CreatureId::new(id) {
                    _ if species == 0 => id as usize == slot && life.is_some() == (id < spawned),
                    CreatureId::NOBODY => life.is_none(),
                    id => self.layout.slot(id) == slot,
                };
                require(is_its_own, "an id")?;
                visit(match life {
                    Some(life) => {
                        self.check_life(&life)?;
                        Entry::Someone(Someone { species, id, life, extras: self.extras(rest)? })
                    }
                    None => Entry::Vacancy(id),
                });
                slot += 1;
            }
            let mut oldest = u16::MAX;
            for _ in 0..prints {
                let track: Track = take(rest)?;
                require(track.age <= core::mem::replace(&mut oldest, track.age), "a print")?;
                visit(Entry::Print(species, track));
            }
            species += 1;
        }
        for _ in 0..self.header.shots {
            let shot: Bullet = take(rest)?;
            require(shot.species < species && self.is_on_map(shot.position), "a shot")?;
            visit(Entry::Shot(shot));
        }
        for _ in 0..self.header.items {
            let (x, y) = take(rest)?;
            let thing = if self.has_extras { take(rest)? } else { BAIT };
            require(self.is_on_map((x, y)) && self.is_sound(&thing), "an item")?;
            visit(Entry::Item(Vector::from_bits(x, y), thing));
        }
        Ok(())
    }

    fn check_life(&self, life: &Life) -> Done {
        require(self.is_on_map(life.position), "someone off the map")?;
        require(self.is_on_map(life.home), "a home off the map")?;
        require(life.stimuli.into_iter().all(is_score), "a stimulus")
    }

    /// Checks a creature's extras, and gives their bytes.
    fn extras(&self, rest: &mut &'b [u8]) -> Result<&'b [u8], FormatError> {
        let all = *rest;
        if !self.has_extras {
            return Ok(&[]);
        }
        loop {
            match take(rest)? {
                Extra::End => break,
                Extra::Need { level, weight, .. } => require(is_score(level) && is_score(weight), "a need")?,
                Extra::Acquaintance { trust, .. } => require(is_score(trust), "a trust")?,
                Extra::Cargo(thing) => require(self.is_sound(&thing), "an item")?,
                _ => {}
            }
        }
        Ok(&all[..all.len() - rest.len()])
    }

    fn is_sound(&self, thing: &Thing) -> bool {
        thing.portions > 0 && usize::from(thing.species) < self.scene.contents.species.count()
    }

    fn is_on_map(&self, (x, y): (i32, i32)) -> bool {
        self.layout.reaches(Vector::from_bits(x, y))
    }
}

fn is_score(bits: u16) -> bool {
    bits <= Score::ONE.to_bits()
}
