//! What drawing needs to know of each species and terrain, copied out of the scene once.

use tinyfauna_core::math::Angle;
use tinyfauna_core::world::{MAX_SPECIES, MAX_TERRAINS, Scene, Species, SpeciesId, Terrain, TerrainId};

use super::Problem;
use super::problem::same_name;
use crate::draw::art::{animals, ships, terrain};
use crate::draw::text::Text;
use crate::draw::{Coat, Sheet};

/// Coats for species that name neither a sprite nor a tint, so that they can be told apart.
const SPARE_COATS: [u32; 6] = [0xB0_88_E0, 0xF0_90_40, 0x50_C8_D0, 0xF0_80_B0, 0xE8_D8_50, 0x70_88_F0];

#[derive(Clone, Debug)]
pub(crate) struct SpeciesLook {
    pub(crate) name: Text<27>,
    pub(crate) sheet: &'static Sheet,
    pub(crate) coat: Coat,
    /// The green, yellow and red radii in pixels.
    pub(crate) zones: [i16; 3],
    /// Half the view cone.
    pub(crate) view: Angle,
}

impl SpeciesLook {
    fn new(species: &Species<'_>) -> Result<Self, Problem> {
        let all = animals::ALL.iter().chain(&ships::ALL).copied();
        let sheet = find("sprite", species.sprite(), species.sprite_line(), all)?;
        let natural =
            sheet.map_or(SPARE_COATS[species.id().index() % SPARE_COATS.len()], |sheet| sheet.color);
        let zones = species.zones();
        Ok(Self {
            name: Text::new(species.name()),
            sheet: sheet.unwrap_or(&animals::CRITTER),
            coat: Coat::new(species.tint().map_or(natural, |[r, g, b]| u32::from_be_bytes([0, r, g, b]))),
            zones: [zones.green(), zones.yellow(), zones.red()].map(|zone| zone.pixels().min(4096) as i16),
            view: species.view(),
        })
    }

    /// A ship has one picture that turns, where an animal has poses.
    pub(crate) fn is_ship(&self) -> bool {
        self.sheet.frames.len() == ships::SHIP.frames.len()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TerrainLook {
    pub(crate) sheet: &'static Sheet,
    /// Whether it is a plant that is drawn as stubble once eaten.
    pub(crate) is_grazed: bool,
}

impl TerrainLook {
    fn new(kind: &Terrain<'_>) -> Result<Self, Problem> {
        let named = find("terrain sprite", kind.sprite(), kind.sprite_line(), terrain::ALL.iter().copied())?;
        let sheet = named.unwrap_or(match (kind.is_solid(), kind.blocks_sight()) {
            (true, true) => &terrain::WALL,
            (true, false) => &terrain::FENCE,
            (false, true) => &terrain::BUSH,
            (false, false) if kind.grows_food() => &terrain::FLOWERS,
            (false, false) if !kind.takes_prints() => &terrain::WATER,
            (false, false) => &terrain::SAND,
        });
        let plants = [&terrain::GRASS, &terrain::FLOWERS, &terrain::REEDS, &terrain::BERRIES];
        Ok(Self { sheet, is_grazed: kind.grows_food() && plants.contains(&sheet) })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Looks {
    /// Never empty once read: the player is always there.
    species: heapless::Vec<SpeciesLook, MAX_SPECIES>,
    terrains: [TerrainLook; MAX_TERRAINS],
}

impl Looks {
    pub(super) fn empty() -> Self {
        let plain = TerrainLook { sheet: &terrain::GROUND, is_grazed: false };
        Self { species: heapless::Vec::new(), terrains: [plain; MAX_TERRAINS] }
    }

    #[inline(never)]
    pub(super) fn read(&mut self, scene: Scene<'_>) -> Result<(), Problem> {
        for species in scene.species().take(MAX_SPECIES) {
            self.species.extend([SpeciesLook::new(&species)?]);
        }
        for (look, kind) in self.terrains.iter_mut().zip(scene.terrains()) {
            *look = TerrainLook::new(&kind)?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn species(&self, id: SpeciesId) -> &SpeciesLook {
        self.species.get(id.index()).unwrap_or_else(|| &self.species[0])
    }

    #[inline]
    pub(crate) fn terrain(&self, id: TerrainId) -> TerrainLook {
        self.terrains[id.index() % MAX_TERRAINS]
    }
}

/// A name that was written on a line must be known. One that is only a default need not be.
fn find(
    kind: &str,
    name: &str,
    line: Option<u32>,
    sheets: impl Iterator<Item = &'static Sheet> + Clone,
) -> Result<Option<&'static Sheet>, Problem> {
    match sheets.clone().find(|sheet| same_name(sheet.name, name)) {
        None if line.is_some() => Err(Problem::unknown(line, kind, name, sheets.map(|sheet| sheet.name))),
        found => Ok(found),
    }
}
