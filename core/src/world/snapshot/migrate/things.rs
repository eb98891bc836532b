//! Prints, shots and items.

use super::super::extras;
use super::super::schema::{Bullet, Thing, Track};
use super::change::Change;
use super::ground::nearby;
use super::migration::Migration;
use super::saved::Entry;
use crate::math::{Angle, Length, Vector};
use crate::senses::Slot;
use crate::world::effects;
use crate::world::ids::ItemId;
use crate::world::refused::Refused;
use crate::world::setup::name_hash;
use crate::world::store::{ItemDetails, Projectile, Tally};

impl<'a> Migration<'_, '_, 'a> {
    #[inline(never)]
    pub(super) fn lay_things(&mut self) {
        let (saved, mut prints) = (self.saved, 0);
        saved.each(|entry| match entry {
            Entry::Print(species, track) => {
                prints += 1;
                self.lay_print(species, &track);
            }
            Entry::Shot(shot) => self.loose(&shot),
            Entry::Item(at, thing) => self.lay_item(at, &thing),
            _ => {}
        });
        prints -=
            self.pools.region.read().pool::<Tally>().iter().map(|tally| tally.ring.len() as u32).sum::<u32>();
        let shots = u32::from(saved.header.shots - self.pools.clock.shots);
        if prints + shots > 0 {
            (self.report)(Change::TracesDropped { prints, shots });
        }
    }

    fn lay_print(&mut self, old: u8, track: &Track) {
        let Track { owner, position: (x, y), heading, sequence, age } = *track;
        let (tables, position) = (self.pools.tables, Vector::from_pixels(x.into(), y.into()));
        let Some(species) = self.new_species(old).filter(|_| tables.layout.reaches(position)) else { return };
        let print =
            Slot::new(self.new_id(owner), sequence, position, Angle::from_bits(u16::from(heading) << 8));
        self.pools.lay(species, print, age);
    }

    fn loose(&mut self, shot: &Bullet) {
        let Bullet { position: (x, y), heading, owner, species, ticks_left, serial } = *shot;
        let (position, heading, owner) =
            (Vector::from_bits(x, y), Angle::from_bits(heading), self.new_id(owner));
        if let Some(species) =
            self.new_species(species).filter(|_| self.pools.tables.layout.reaches(position))
            && let Some(room) = self.pools.region.pool_mut().get_mut(usize::from(self.pools.clock.shots))
        {
            *room = Projectile {
                position,
                owner,
                heading,
                ticks_left,
                species: species as u8,
                state: None.into(),
                serial,
            };
            self.pools.clock.shots += 1;
        }
    }

    /// Puts a saved item on the ground, at or near a place.
    pub(super) fn lay_item(&mut self, from: Vector, thing: &Thing) {
        let name = self.old_item_name(thing);
        let laid = self.item(thing).ok_or(Refused::Unknown).and_then(|item| {
            let to = self.resting_place(from).ok_or(Refused::Blocked)?;
            self.put_down(to, item).map(|()| to)
        });
        match laid {
            Ok(to) if to == from => {}
            Ok(to) => (self.report)(Change::ItemMoved { item: name, from, to }),
            Err(why) => (self.report)(Change::ItemDropped { item: name, position: from, why }),
        }
    }

    /// Where an item lies now. One that was left on solid ground, as by something that flies, stays there.
    fn resting_place(&self, at: Vector) -> Option<Vector> {
        let (land, layout) = (self.land(self.pools.tables.layout.solid), &self.saved.layout);
        let was_solid = layout.solid >> layout.land(self.saved.tiles, 0).terrain(at) & 1 != 0;
        if was_solid && self.pools.tables.layout.reaches(at) {
            return Some(at);
        }
        let open = nearby(&land, at, Length::ZERO)?;
        // One that has to move comes well clear of the wall, where it can be seen and reached.
        if open == at { Some(at) } else { nearby(&land, open, Length::from_pixels(4)) }
    }

    /// At the limit, bait, renewable items and what would rot make room, but nothing else does.
    pub(super) fn put_down(&mut self, at: Vector, item: ItemDetails) -> Result<(), Refused> {
        let (world, why) = (self.pools.view(), Refused::Full);
        if let Some(place) = effects::displaced(&world, &item)? {
            let is_fleeting = |(_, other): &(_, ItemDetails)| {
                other.kind() == ItemId::BAIT
                    || other.rots_in().is_some()
                    || effects::is_renewable(world.tables, other)
            };
            let (position, other) = world.items().nth(place).filter(is_fleeting).ok_or(why)?;
            let item = self.scene.item_name(other.kind().index()).unwrap_or_default();
            (self.report)(Change::ItemDropped { item, position, why });
        }
        effects::put_down(self.pools, at, item)
    }

    /// A saved item in the new scene's terms, unless its kind is gone, or the species whose carcass it is.
    pub(super) fn item(&self, thing: &Thing) -> Option<ItemDetails> {
        let species = self.new_species(thing.species)? as u8;
        let thing = Thing { species, giver: thing.giver.map(|id| self.new_id(id)), ..*thing };
        extras::item(&self.pools.tables, &thing).ok()?
    }

    pub(super) fn old_item_name(&self, thing: &Thing) -> &'a str {
        let mut names = (0..).map_while(|kind| self.saved.scene.item_name(kind));
        names.find(|name| thing.kind.is_none_or(|kind| kind == name_hash(name))).unwrap_or("")
    }
}
