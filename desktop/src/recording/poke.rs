//! What a user can do to a running world, besides pressing buttons.

use serde::{Deserialize, Serialize};
use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::math::{Length, Vector};
use tinyfauna_core::world::{CreatureId, ItemId, Refused};

use crate::scene::{Game, SceneFile};

/// It comes just before a tick, as part of that tick's input. Recordings store it, so its shape is fixed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Poke {
    /// In pixels.
    pub(crate) at: (u16, u16),
    pub(crate) what: Touch,
}

/// Nothing goes by its id, which an edit of the scene may change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Touch {
    Animal(String),
    Item(String),
    /// Brings the one of this species that is nearest to a place.
    Carry(String, (u16, u16)),
    /// Is heard within so many pixels.
    Noise(u16),
    /// Takes a quest on to a stage, counted from 1. It has no place.
    Stage(u8),
}

impl Poke {
    pub(crate) fn position(&self) -> Vector {
        Vector::from_pixels(self.at.0.into(), self.at.1.into())
    }

    /// Does it to a game, and says whom it added or moved.
    pub(crate) fn apply(&self, scene: &SceneFile, game: &mut Game) -> Result<Option<CreatureId>, Refused> {
        let (world, at) = (game.world_mut(), self.position());
        match &self.what {
            Touch::Animal(name) => {
                let (species, _) =
                    scene.animals().find(|(_, other)| other == name).ok_or(Refused::Unknown)?;
                world.spawn(species, at).map(Some)
            }
            Touch::Item(name) => {
                let kind =
                    scene.words().items.iter().position(|other| other == name).ok_or(Refused::Unknown)?;
                world.place_item(ItemId::new(kind as u8), at, None).map(|()| None)
            }
            Touch::Carry(name, (x, y)) => {
                let apart = |at: Length, other: u16| u64::from(at.pixels().abs_diff(other.into())).pow(2);
                let all = world.players().chain(world.creatures());
                let kin = all.filter(|one| scene.species_name(one.species()) == name);
                let nearest = kin.min_by_key(|one| apart(one.position().x, *x) + apart(one.position().y, *y));
                let id = nearest.ok_or(Refused::Unknown)?.id();
                world.place(id, at).map(|()| Some(id))
            }
            &Touch::Stage(stage) => game.go_to_stage(stage.into()).then_some(None).ok_or(Refused::Unknown),
            &Touch::Noise(radius) => {
                let (width, height) = world.size();
                if self.at.0 / TILE_SIZE as u16 >= width || self.at.1 / TILE_SIZE as u16 >= height {
                    return Err(Refused::Blocked);
                }
                world.make_noise(at, Length::from_pixels(radius.min(MAX_NOISE).into()));
                Ok(None)
            }
        }
    }
}

/// The furthest that a noise carries, in pixels.
const MAX_NOISE: u16 = 1024;
