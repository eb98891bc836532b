//! Who a creature is: its personality, its traits and its tag.

use super::{Whom, bodies};
use crate::math::{Score, Vector};
use crate::mind::Stimulus;
use crate::world::container::World;
use crate::world::effects::lifecycle;
use crate::world::ids::{CreatureId, SpeciesId};
use crate::world::limits::MAX_TRAITS;
use crate::world::refused::Refused;
use crate::world::store::{Tag, Trait};

/// What a game chooses about a creature that it [spawns](World::spawn_as). The rest is drawn from its species' ranges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Character {
    personality: [Option<u8>; Stimulus::COUNT],
    traits: [Option<u8>; MAX_TRAITS],
    /// How many traits its species must have.
    traits_needed: usize,
    tag: Option<u32>,
}

impl Character {
    /// Nothing is chosen.
    pub const fn new() -> Self {
        Self { personality: [None; _], traits: [None; _], traits_needed: 0, tag: None }
    }

    /// Sets how much a stimulus counts with it. It is kept to a 255th.
    pub const fn with_personality(mut self, stimulus: Stimulus, weight: Score) -> Self {
        self.personality[stimulus.index()] = Some(weight.to_byte());
        self
    }

    /// Sets a trait, by its place among its species' [traits](crate::world::Species::traits). It is kept to a 255th.
    pub const fn with_trait(mut self, place: u8, value: Score) -> Self {
        let place = place as usize;
        if place < MAX_TRAITS {
            self.traits[place] = Some(value.to_byte());
        }
        if place >= self.traits_needed {
            self.traits_needed = place + 1;
        }
        self
    }

    /// Sets its [tag](World::set_tag).
    pub const fn with_tag(self, tag: u32) -> Self {
        Self { tag: Some(tag), ..self }
    }
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// The same as [`spawn`](Self::spawn), for a creature of a given character. It starts in the state that suits that.
    ///
    /// ```
    /// use tinyfauna_core::math::{Score, Vector};
    /// use tinyfauna_core::mind::Stimulus;
    /// use tinyfauna_core::world::{Character, World};
    ///
    /// let compiled = tinyfauna_core::authoring::Source::new("yard.toml", r#"
    ///     map.tiles = "...."
    ///     species.dog = { tagged = true, traits.loyalty = [0, 1] }
    /// "#).compile()?;
    /// let scene = compiled.scene();
    /// let mut world = World::new(scene, 1, vec![0; scene.memory_words()])?;
    /// let rex = Character::new().with_tag(7).with_trait(0, Score::ONE).with_personality(Stimulus::Fear, Score::ZERO);
    /// world.spawn_as(scene.find_species("dog").unwrap(), Vector::from_pixels(8, 8), &rex)?;
    /// assert_eq!(world.tagged(7).unwrap().traits().next(), Some(Score::ONE));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `spawn`, and if its species lacks one of the traits or cannot take the tag.
    pub fn spawn_as(
        &mut self,
        species: SpeciesId,
        at: Vector,
        character: &Character,
    ) -> Result<CreatureId, Refused> {
        self.is_index_stale = true;
        let pools = &mut self.pools();
        let number = species.index() as u8;
        pools.tables.populations.get(species.index()).ok_or(Refused::Unknown)?;
        if character.traits_needed > pools.tables.share::<Trait>(number).width() {
            return Err(Refused::Unknown);
        }
        check_tag(character.tag, pools.tables.share::<Tag>(number).width())?;
        let slot = bodies::add(pools, species.index(), at)?;
        for (weight, chosen) in pools.creatures[slot].personality.0.iter_mut().zip(character.personality) {
            *weight = chosen.unwrap_or(*weight);
        }
        for (own, chosen) in pools.column::<Trait>(slot).iter_mut().zip(character.traits) {
            own.value = chosen.unwrap_or(own.value);
        }
        pools.put(slot, Tag::of(character.tag));
        lifecycle::take_first_state(pools, slot);
        Ok(pools.creatures[slot].id())
    }

    /// Gives a creature a number of the game's choosing, such as that of its own entity, or takes it away. Unlike an id, a
    /// tag stays the same through a patch and from world to world. Several creatures may have the same one.
    ///
    /// # Errors
    ///
    /// If there is no such creature, or the tag is `u32::MAX`. If its species is not `tagged`, and no spawn of it has a tag.
    pub fn set_tag(&mut self, id: CreatureId, tag: Option<u32>) -> Result<(), Refused> {
        self.command(id, Whom::Anyone, |pools, slot| {
            check_tag(tag, pools.column::<Tag>(slot).len())?;
            pools.put(slot, Tag::of(tag));
            Ok(())
        })
    }
}

/// Refuses a tag that a column of some width cannot hold.
const fn check_tag(tag: Option<u32>, width: usize) -> Result<(), Refused> {
    match tag {
        Some(Tag::NONE) => Err(Refused::OutOfRange),
        Some(_) if width == 0 => Err(Refused::Unable),
        _ => Ok(()),
    }
}
