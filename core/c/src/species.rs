//! A species' numbers, and its walls.

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::world::{MAX_TERRAINS, Species, SpeciesId, TerrainId};

use crate::handle::{TfWorld, read};
use crate::parts::TfScene;
use crate::pointer::give;
use crate::status::{TfStatus, status};
use crate::units::{TF_NONE, TfAngle, TfLength, TfScore};

/// What a scene says of a species.
#[repr(C)]
pub struct TfSpecies {
    /// The most that can be alive at once.
    pub limit: u32,
    /// The size of its body.
    pub radius: TfLength,
    /// Its usual speed.
    pub walk: TfLength,
    /// Its top speed.
    pub run: TfLength,
    /// How far it sees.
    pub green: TfLength,
    /// From how near it means to attack.
    pub yellow: TfLength,
    /// The reach of its bite.
    pub red: TfLength,
    /// How far it sees to each side of its heading. 32,768 is all round.
    pub view: TfAngle,
    /// The health that its bite takes.
    pub damage: TfScore,
    /// The share of a wound that it shrugs off.
    pub toughness: TfScore,
    /// The ticks for which it gives warning of a blow.
    pub windup: u16,
    /// The ticks from one look round to the next.
    pub think: u16,
    /// A bit for each terrain that is a wall to it, with the first terrain's lowest.
    pub walls: u16,
    /// How many needs of its own it has.
    pub needs: u8,
    /// How many traits.
    pub traits: u8,
    /// How many states.
    pub states: u8,
    /// Whether it can bite or shoot.
    pub is_armed: bool,
    /// Whether it flies over what others must walk round.
    pub flies: bool,
    /// Whether it takes orders.
    pub obeys: bool,
    /// Whether it has young, as its usual self or in any state.
    pub breeds: bool,
    /// Whether it is downed where another would die.
    pub is_revivable: bool,
    /// Whether it can have a tag.
    pub is_tagged: bool,
}

impl TfSpecies {
    /// Those of a species' `usual` self, or of its `form` in a state.
    fn of(usual: &Species<'_>, form: &Species<'_>) -> Self {
        let zones = form.zones();
        let closed = (0..MAX_TERRAINS as u8).filter(|&terrain| !usual.can_enter(TerrainId::new(terrain)));
        Self {
            limit: usual.limit(),
            radius: form.radius().to_bits(),
            walk: form.walk_speed().to_bits(),
            run: form.run_speed().to_bits(),
            green: zones.green().to_bits(),
            yellow: zones.yellow().to_bits(),
            red: zones.red().to_bits(),
            view: form.view().to_bits(),
            damage: form.damage().to_bits(),
            toughness: form.toughness().to_bits(),
            windup: form.windup().get(),
            think: form.think_interval().get(),
            walls: closed.fold(0, |set, terrain| set | 1 << terrain),
            needs: usual.needs().count() as u8,
            traits: usual.traits().count() as u8,
            states: usual.states().count() as u8,
            is_armed: form.is_armed(),
            flies: usual.flies(),
            obeys: usual.obeys(),
            breeds: usual.breeds(),
            is_revivable: usual.is_revivable(),
            is_tagged: usual.is_tagged(),
        }
    }
}

/// A species' numbers in one of its states, or with `TF_NONE` as its usual self.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_scene_species(
    scene: *const TfScene,
    species: u8,
    state: u8,
    numbers: *mut TfSpecies,
) -> TfStatus {
    status(|| unsafe {
        let usual = TfScene::open(scene)?.species().nth(species.into()).ok_or(TfStatus::Unknown)?;
        let form = match state {
            TF_NONE => usual,
            _ => usual.states().nth(state.into()).ok_or(TfStatus::Unknown)?.species(),
        };
        give(numbers, TfSpecies::of(&usual, &form))
    })
}

/// Whether a species may stand on a tile as that is now. Any tile off the map is closed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_is_open(
    world: *const TfWorld,
    species: u8,
    column: u16,
    row: u16,
    is_open: *mut bool,
) -> TfStatus {
    unsafe {
        read(world, |world| {
            let species = SpeciesId::new(species);
            if !world.has_species(species) {
                return Err(TfStatus::Unknown);
            }
            let tile = Tile::new(column, row);
            give(is_open, world.terrain(tile).is_some() && world.grid(species).is_open(tile))
        })
    }
}
