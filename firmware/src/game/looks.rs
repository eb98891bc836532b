//! What drawing needs to know of each species, state, item and terrain, copied out of the scene once.

use tinyfauna_core::math::Angle;
use tinyfauna_core::world::{
    Creature, ItemId, ItemKind, MAX_SPECIES, MAX_TERRAINS, Scene, Species, SpeciesId, StateId, Terrain,
    TerrainId,
};

use super::Problem;
use super::problem::same_name;
use crate::draw::art::{animals, items, ships, terrain};
use crate::draw::{Coat, Sheet};

/// Coats for species that name neither a sprite nor a tint, so that they can be told apart.
const SPARE_COATS: [u32; 6] = [0xB0_88_E0, 0xF0_90_40, 0x50_C8_D0, 0xF0_80_B0, 0xE8_D8_50, 0x70_88_F0];

/// The most species, and states that differ from theirs in any part of a [`SpeciesLook`].
const MAX_LOOKS: usize = 56;
const MAX_ITEM_KINDS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpeciesLook {
    pub(crate) sheet: &'static Sheet,
    pub(crate) coat: Coat,
    /// The green, yellow and red radii in pixels.
    pub(crate) zones: [i16; 3],
    /// Half the view cone.
    pub(crate) view: Angle,
    pub(crate) flies: bool,
}

impl SpeciesLook {
    #[inline(never)]
    fn new(species: &Species<'_>) -> Result<Self, Problem> {
        let all = animals::ALL.iter().chain(&ships::ALL).copied();
        let sheet = find("sprite", species.sprite(), species.sprite_line(), all)?;
        let natural =
            sheet.map_or(SPARE_COATS[species.id().index() % SPARE_COATS.len()], |sheet| sheet.color);
        let zones = species.zones();
        Ok(Self {
            sheet: sheet.unwrap_or(&animals::CRITTER),
            coat: coat(species.tint(), natural),
            zones: [zones.green(), zones.yellow(), zones.red()].map(|zone| zone.pixels().min(4096) as i16),
            view: species.view(),
            flies: species.flies(),
        })
    }

    /// A ship has one picture that turns, where an animal has poses.
    pub(crate) fn is_ship(&self) -> bool {
        self.sheet.frames.len() == ships::SHIP.frames.len()
    }
}

#[derive(Clone, Copy, Debug)]
struct ItemLook {
    /// Its place among the items' sheets.
    sheet: u8,
    coat: Coat,
}

impl ItemLook {
    fn new(kind: &ItemKind<'_>) -> Result<Self, Problem> {
        let named = find("item sprite", kind.sprite(), kind.sprite_line(), items::ALL.iter().copied())?;
        let natural = named.map_or(SPARE_COATS[kind.id().index() % SPARE_COATS.len()], |sheet| sheet.color);
        let sheet = items::ALL.iter().take_while(|&&sheet| sheet != named.unwrap_or(&items::BUNDLE)).count();
        Ok(Self { sheet: sheet as u8, coat: coat(kind.tint(), natural) })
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
    /// The species in order, and then the states. Never empty once read: the player is always there.
    creatures: heapless::Vec<SpeciesLook, MAX_LOOKS>,
    /// Whose the last of those are.
    states: heapless::Vec<(SpeciesId, StateId), MAX_LOOKS>,
    items: [ItemLook; MAX_ITEM_KINDS],
    terrains: [TerrainLook; MAX_TERRAINS],
}

impl Looks {
    pub(super) fn empty() -> Self {
        let plain = TerrainLook { sheet: &terrain::GROUND, is_grazed: false };
        Self {
            creatures: heapless::Vec::new(),
            states: heapless::Vec::new(),
            items: [ItemLook { sheet: 0, coat: Coat::FLASH }; MAX_ITEM_KINDS],
            terrains: [plain; MAX_TERRAINS],
        }
    }

    #[inline(never)]
    pub(super) fn read(&mut self, scene: Scene<'_>) -> Result<(), Problem> {
        for species in scene.species().take(MAX_SPECIES) {
            self.creatures.extend([SpeciesLook::new(&species)?]);
        }
        for species in scene.species() {
            self.read_states(&species)?;
        }
        for (look, kind) in self.items.iter_mut().zip(scene.items()) {
            *look = ItemLook::new(&kind)?;
        }
        for (look, kind) in self.terrains.iter_mut().zip(scene.terrains()) {
            *look = TerrainLook::new(&kind)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn read_states(&mut self, species: &Species<'_>) -> Result<(), Problem> {
        for state in species.states() {
            let look = SpeciesLook::new(&state.species())?;
            if look == *self.species(species.id()) {
                continue;
            }
            if self.creatures.push(look).is_err() {
                let message = format_args!("there is no room for the look of state `{}`", state.name());
                return Err(Problem::new(state.species().sprite_line(), message).with_help(format_args!(
                    "species, and states that change a sprite, tint, zones or view, may number {MAX_LOOKS} in all"
                )));
            }
            self.states.extend([(species.id(), state.id())]);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn species(&self, id: SpeciesId) -> &SpeciesLook {
        self.creatures.get(id.index()).unwrap_or_else(|| &self.creatures[0])
    }

    /// How a creature looks in the state that it is in.
    pub(crate) fn of(&self, creature: &Creature<'_>) -> &SpeciesLook {
        let species = creature.species();
        let state = if self.states.is_empty() { None } else { creature.state() };
        match state.and_then(|state| self.states.iter().position(|&owner| owner == (species, state))) {
            Some(place) => &self.creatures[self.creatures.len() - self.states.len() + place],
            None => self.species(species),
        }
    }

    pub(crate) fn item(&self, id: ItemId) -> (&'static Sheet, Coat) {
        let look = self.items[id.index() % MAX_ITEM_KINDS];
        (items::ALL[usize::from(look.sheet)], look.coat)
    }

    #[inline]
    pub(crate) fn terrain(&self, id: TerrainId) -> TerrainLook {
        self.terrains[id.index() % MAX_TERRAINS]
    }
}

fn coat(tint: Option<[u8; 3]>, natural: u32) -> Coat {
    Coat::new(tint.map_or(natural, |[r, g, b]| u32::from_be_bytes([0, r, g, b])))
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
