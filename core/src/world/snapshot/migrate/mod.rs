//! Carrying a snapshot over into an edited scene.
//!
//! It is a three-way merge of the old scene, the snapshot and the new scene. The snapshot is checked whole before
//! anything is written, and nothing after that can fail.

mod belongings;
mod cast;
mod change;
mod ground;
mod migration;
mod newcomers;
mod saved;
mod things;

pub use change::{Change, Loss};
use migration::Migration;
use saved::Saved;

use crate::world::container::World;
use crate::world::scene::Scene;
use crate::world::store::Pools;
use crate::world::stored::FormatError;
use crate::world::tick;

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Goes back to a [`snapshot`](Self::snapshot), from any release, that was taken of the scene `old`. `scene` is
    /// this world's. [`save`](Self::save) and [`load`](Self::load) keep the old scene for you.
    ///
    /// - Species, terrains, kinds of item, needs, traits and states are matched by name.
    /// - The maps are lined up at their top left corners. A tile that the edit changed is as the new scene has
    ///   it, and any other is as it was saved.
    /// - Whoever and whatever is now in a wall or off the map moves to the nearest open place.
    /// - Where the scene spawns more of a species or an item than it did, that many are added.
    /// - Everyone makes up their mind afresh, unless the scene and the [`RULES`](crate::world::RULES) are the same.
    ///
    /// `on_change` hears of all that is renumbered, moved, dropped or added. Players keep their ids. Any other id
    /// is kept, is [renumbered](Change::Renumbered), or finds nobody: it never finds someone else. Look up the ids
    /// of species, terrains and the like again, by name.
    ///
    /// # Errors
    ///
    /// If the bytes are not a sound snapshot of `old`, or the world is not of `scene`. The world is then
    /// unchanged, and nothing is reported.
    pub fn migrate<'a>(
        &mut self,
        scene: Scene<'a>,
        old: Scene<'a>,
        snapshot: &[u8],
        mut on_change: impl FnMut(Change<'a>),
    ) -> Result<(), FormatError> {
        self.migrate_from(&scene, &old, snapshot, &mut on_change)
    }

    #[inline(never)]
    pub(super) fn migrate_from<'a>(
        &mut self,
        scene: &Scene<'a>,
        old: &Scene<'a>,
        snapshot: &[u8],
        on_change: &mut dyn FnMut(Change<'a>),
    ) -> Result<(), FormatError> {
        if scene.checksum != self.layout.scene {
            return Err(FormatError::OtherScene);
        }
        let opened = Saved::open(old, snapshot);
        let saved = opened.as_ref().map_err(|&why| why)?;
        if saved.header.scene == scene.checksum {
            return self.restore(snapshot);
        }
        carry_over(&mut self.pools(), scene, saved, on_change);
        self.is_index_stale = false;
        Ok(())
    }
}

#[inline(never)]
fn carry_over<'a>(
    pools: &mut Pools<'_>,
    scene: &Scene<'a>,
    saved: &Saved<'a, '_>,
    report: &mut dyn FnMut(Change<'a>),
) {
    let migration = &mut Migration::begin(pools, scene, saved, report);
    migration.merge_tiles();
    migration.seat_everyone();
    migration.lay_things();
    migration.return_belongings();
    migration.add_creatures();
    migration.add_items();
    tick::index(pools);
}
