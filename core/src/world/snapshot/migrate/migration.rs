//! What every part of a migration needs: the two scenes, and how their names correspond.

use bytemuck::Zeroable;

use super::super::schema::Header;
use super::change::Change;
use super::saved::Saved;
use crate::math::Score;
use crate::senses::Call;
use crate::world::ids::{SpeciesId, TerrainId};
use crate::world::limits::{MAX_SPECIES, MAX_TERRAINS};
use crate::world::scene::{Scene, same_name};
use crate::world::store::{Clock, Pool, Pools};

pub(super) struct Migration<'m, 'p, 'a> {
    pub(super) pools: &'m mut Pools<'p>,
    pub(super) scene: &'m Scene<'a>,
    pub(super) saved: &'m Saved<'a, 'm>,
    pub(super) report: &'m mut dyn FnMut(Change<'a>),
    /// What each old species and terrain is in the new scene.
    pub(super) species: [Option<SpeciesId>; MAX_SPECIES],
    pub(super) terrains: [Option<TerrainId>; MAX_TERRAINS],
    /// For each new species, how far into its slots those with new ids have been seated.
    pub(super) seated: [u32; MAX_SPECIES],
}

impl<'m, 'p, 'a> Migration<'m, 'p, 'a> {
    /// Matches the names, sets the clock, and clears what the world has in the air.
    #[inline(never)]
    pub(super) fn begin(
        pools: &'m mut Pools<'p>,
        scene: &'m Scene<'a>,
        saved: &'m Saved<'a, 'm>,
        report: &'m mut dyn FnMut(Change<'a>),
    ) -> Self {
        let (mut species, mut terrains) = ([None; MAX_SPECIES], [None; MAX_TERRAINS]);
        for (old, record) in saved.scene.contents.species.iter().enumerate().skip(1) {
            let is_free = |new: &SpeciesId| *new != SpeciesId::PLAYER && !species.contains(&Some(*new));
            species[old] = scene.species_named(record.name.get()).filter(is_free);
        }
        species[0] = Some(SpeciesId::PLAYER);
        for (new, old) in terrains.iter_mut().zip(saved.scene.contents.terrains.iter()) {
            let place = scene
                .contents
                .terrains
                .iter()
                .position(|terrain| same_name(terrain.name.get(), old.name.get()));
            *new = place.map(|place| TerrainId::new(place as u8));
        }

        let Header { now, fired, paths_found, light, .. } = saved.header;
        *pools.clock = Clock { now, paths_found, fired, light: Score::from_bits(light), ..Clock::zeroed() };
        pools.region.words_mut(Pool::Atlases).fill(0);
        pools.region.pool_mut().fill(Call::SILENCE);
        Self { pools, scene, saved, report, species, terrains, seated: [0; MAX_SPECIES] }
    }

    /// The place in the new scene of an old species.
    pub(super) fn new_species(&self, old: u8) -> Option<usize> {
        self.species[usize::from(old)].map(SpeciesId::index)
    }
}
