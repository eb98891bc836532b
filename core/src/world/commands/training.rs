//! Teaching a creature from a game's own code.

use super::Whom;
use crate::mind::{Feedback, Outcome, Strength};
use crate::world::container::World;
use crate::world::ids::{CreatureId, ReactionId};
use crate::world::learning::{self, lessons};
use crate::world::lesson::Lesson;
use crate::world::refused::Refused;
use crate::world::store::{Features, Pools};

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Praises a creature for what it has just done, and gives the latest trick that this counts for.
    ///
    /// ```
    /// use tinyfauna_core::{authoring::Source, math::Vector, world::World};
    ///
    /// let compiled = Source::new("yard.toml", r#"
    ///     map.tiles = "...."
    ///     calls.whistle = {}
    ///     spawn = [{ species = "dog" }]
    ///
    ///     [species.dog]
    ///     personality.hunger = 1
    ///     learning = { cues = ["whistle"], tricks = ["sit"], guess = 1, rate = 0.5 }
    ///     reactions.sit = { do = ["wait 2"], scale = 0 }
    /// "#).compile()?;
    /// let scene = compiled.scene();
    /// let mut world = World::new(scene, 1, vec![0; scene.memory_words()])?;
    /// let dog = world.creatures().next().unwrap().id();
    /// world.make_call(scene.find_call("whistle").unwrap(), Vector::from_pixels(8, 8), None, None)?;
    /// world.tick(&[]);
    /// world.praise(dog)?;
    ///
    /// let dog = world.creature(dog).unwrap();
    /// let (lesson, strength) = dog.lessons().next().unwrap();
    /// let phrase = lesson.phrase(scene, dog.species(), strength);
    /// assert_eq!(format!("{phrase}: {strength:.1}"), "knows to sit on the whistle: 0.5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such creature, or its species does not learn.
    pub fn praise(&mut self, id: CreatureId) -> Result<Option<ReactionId>, Refused> {
        self.train(id, Feedback::Praise)
    }

    /// Scolds a creature for what it has just done, and gives the latest trick that this counts against.
    ///
    /// # Errors
    ///
    /// As for [`praise`](Self::praise).
    pub fn scold(&mut self, id: CreatureId) -> Result<Option<ReactionId>, Refused> {
        self.train(id, Feedback::Scolding)
    }

    /// Gives a creature any feedback, such as a treat that the game has fed it in its own way.
    ///
    /// # Errors
    ///
    /// As for [`praise`](Self::praise).
    pub fn train(&mut self, id: CreatureId, feedback: Feedback) -> Result<Option<ReactionId>, Refused> {
        self.command(id, Whom::Living, |pools, slot| {
            require_learner(pools, slot).map(|()| learning::take_feedback(pools, slot, feedback))
        })
    }

    /// Tells a creature of food or harm that the world knows nothing of, for its present cues to predict. Its own meals and
    /// wounds count without this.
    ///
    /// # Errors
    ///
    /// As for [`praise`](Self::praise).
    pub fn experience(&mut self, id: CreatureId, outcome: Outcome) -> Result<(), Refused> {
        self.command(id, Whom::Living, |pools, slot| {
            require_learner(pools, slot).map(|()| learning::experience(pools, slot, outcome))
        })
    }

    /// Sets how strongly a creature holds a lesson, as for a dog that starts a game trained. A trick's strength is kept
    /// to a 63rd, from -1 to 1. A third cue for one trick takes the place of the weaker of the other two.
    ///
    /// # Errors
    ///
    /// If there is no such creature, or its species has no such cue or trick.
    pub fn teach(&mut self, id: CreatureId, lesson: Lesson, strength: Strength) -> Result<(), Refused> {
        self.command(id, Whom::LivingOrDowned, |pools, slot| {
            require_learner(pools, slot)?;
            lessons::set(pools, slot, lesson, strength).ok_or(Refused::Unknown)
        })
    }
}

fn require_learner(pools: &Pools<'_>, slot: usize) -> Result<(), Refused> {
    pools.species_of(slot).is(Features::LEARNS).then_some(()).ok_or(Refused::Unable)
}
