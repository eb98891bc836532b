//! Placing, giving and taking items.

use bytemuck::Zeroable;

use super::Whom;
use crate::map::fits;
use crate::math::{Length, Score, Vector};
use crate::world::container::World;
use crate::world::effects;
use crate::world::ids::{CreatureId, ItemId};
use crate::world::refused::Refused;
use crate::world::store::{Cargo, Who, squared_distance};

/// Bait that lands this near a player is taken to be from that player.
const THROW: Length = Length::from_pixels(96);

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Leaves bait, which draws creatures that smell it away from their prey. When the scene's limit is
    /// reached, the oldest bait goes. One that remembers who feeds it thanks the nearest player within 96 pixels.
    ///
    /// # Errors
    ///
    /// If the place is solid or off the map, or the scene allows no bait.
    pub fn drop_bait(&mut self, at: Vector) -> Result<(), Refused> {
        let near = self
            .players()
            .filter(|player| player.health() > Score::ZERO && player.position().is_within(at, THROW));
        let giver =
            near.min_by_key(|player| squared_distance(player.position(), at)).map(|player| player.id());
        self.place_item(ItemId::BAIT, at, giver)
    }

    /// Leaves an item, which is from `giver` as far as whoever eats it is concerned. When the scene's limit is
    /// reached, a carcass or an item that was fetched from a source goes. With none of those, the oldest item that
    /// would rot goes, or else the oldest of the same kind. Items that are being carried count towards the limit.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, the place is solid or off the map, or there is no room to be made.
    pub fn place_item(&mut self, kind: ItemId, at: Vector, giver: Option<CreatureId>) -> Result<(), Refused> {
        let pools = &mut self.pools();
        let item = effects::fresh(&pools.tables, kind, Who::of(giver)).ok_or(Refused::Unknown)?;
        if !fits(&pools.view().solids(), at, Length::ZERO) {
            return Err(Refused::Blocked);
        }
        effects::place(pools, at, item)
    }

    /// Leaves an item only if that costs no other, unless creatures have made that one, as they do a carcass.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, the place is solid or off the map, or the scene's limit is reached.
    pub fn add_item(&mut self, kind: ItemId, at: Vector) -> Result<(), Refused> {
        let pools = &mut self.pools();
        let item = effects::fresh(&pools.tables, kind, Who::NOBODY).ok_or(Refused::Unknown)?;
        let world = pools.view();
        let displaces_bait = kind == ItemId::BAIT && effects::displaced(&world, &item)?.is_some();
        if displaces_bait || !effects::has_room(&world, &item, false) {
            return Err(Refused::Full);
        }
        self.place_item(kind, at, None)
    }

    /// Takes the nearest item of a kind within `reach` of a place off the ground, and says where that was.
    pub fn remove_item(&mut self, kind: ItemId, near: Vector, reach: Length) -> Option<Vector> {
        let pools = &mut self.pools();
        let items = pools.view().items().enumerate();
        let within = items.filter(|(_, (at, item))| item.kind() == kind && at.is_within(near, reach));
        let (place, (at, _)) = within.min_by_key(|&(_, (at, _))| at.distance(near))?;
        effects::remove(pools, place);
        Some(at)
    }

    /// Gives a creature a new item to carry. Players can carry one in any scene that has items of its own, and so
    /// can a species that `obeys` or has a step that names an item.
    ///
    /// # Errors
    ///
    /// If it is not alive, the kind is unknown, it cannot carry, it already carries something, or the scene's limit
    /// of items leaves no room to put this one down.
    pub fn give_item(&mut self, id: CreatureId, kind: ItemId) -> Result<(), Refused> {
        self.command(id, Whom::Living, |pools, slot| {
            let item = effects::fresh(&pools.tables, kind, Who::NOBODY).ok_or(Refused::Unknown)?;
            effects::hand_over(pools, slot, item)
        })
    }

    /// Takes away what a creature carries, and says what that was.
    ///
    /// # Errors
    ///
    /// If it is not alive.
    pub fn take_item(&mut self, id: CreatureId) -> Result<Option<ItemId>, Refused> {
        self.command(id, Whom::Living, |pools, slot| {
            let cargo = pools.cell::<Cargo>(slot).map(|cargo| core::mem::replace(cargo, Cargo::zeroed()));
            Ok(cargo.and_then(Cargo::get).map(|item| item.kind()))
        })
    }
}
