//! Why a creature does what it does.

use super::state::{Animal, Kind, Pool, Resolve, State};
use super::tick::decide;
use super::{Action, CreatureId, Drive, World};
use crate::math::Score;
use crate::mind::{Curve, Roll, Stimulus};

/// A line of an explanation. Each option comes after its factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// One stimulus's part in an option.
    #[non_exhaustive]
    Factor {
        /// The option.
        action: Action,
        /// The stimulus.
        stimulus: Stimulus,
        /// Its value.
        input: Score,
        /// Its curve.
        curve: Curve,
        /// The curve's value there.
        output: Score,
        /// The table's weight times the creature's own.
        weight: Score,
        /// Whether it multiplies the score, and has no part in the mean.
        veto: bool,
    },
    /// Something that the creature might do. [`Action::Attack`] is a probability that is rolled once an
    /// encounter; of the others, the available one with the most score and bonus wins.
    #[non_exhaustive]
    Option {
        /// The option.
        action: Action,
        /// The most that it can score.
        scale: Score,
        /// The scale, times the vetoes, times the weighted mean of the other factors.
        score: Score,
        /// What commitment and bait add.
        bonus: Score,
        /// Whether it is possible now.
        available: bool,
    },
}

/// The outcome of an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    winner: Action,
    runner_up: Option<Action>,
    action: Action,
    roll: Option<Roll>,
}

impl Decision {
    /// The option that won; or what an encounter, a dodge or a formation has the creature do in its place.
    pub const fn winner(&self) -> Action {
        self.winner
    }

    /// What it would do otherwise.
    pub const fn runner_up(&self) -> Option<Action> {
        self.runner_up
    }

    /// The action that this leads to, such as foraging when eating wins.
    pub const fn action(&self) -> Action {
        self.action
    }

    /// The roll of the encounter that it is in, to the nearest 1/255 if it was made in an earlier tick.
    pub const fn roll(&self) -> Option<Roll> {
        self.roll
    }
}

impl<M: AsRef<[u32]>> World<M> {
    /// Runs the deciding code on a copy of a creature, and reports every step of it. The world does not
    /// change. It gives `None` for a player, and for a creature that is not alive.
    ///
    /// ```
    /// use tinyfauna_core::{authoring::Source, world::{Action, World}};
    ///
    /// let compiled = Source::new("field.toml", r#"
    ///     map.tiles = "r,,"
    ///     species.rabbit = { eats = ["grass"], stimuli.hunger = 0.9 }
    ///     spawn = [{ species = "rabbit", marker = "r" }]
    /// "#).compile()?;
    /// let world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()])?;
    /// let rabbit = world.creatures().next().unwrap().id();
    /// assert_eq!(world.explain(rabbit, |step| println!("{step:?}")).unwrap().winner(), Action::Eat);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, id: CreatureId, mut on_step: impl FnMut(Step)) -> Option<Decision> {
        let mut copy: Animal =
            *self.creature(id).filter(|one| !one.is_player() && one.0.has(State::Alive))?.0;
        let (kinds, animals) = (self.pool::<Kind>(Pool::Kinds), self.pool::<Animal>(Pool::Animals));
        let quarry = animals.get(self.layout.slot(copy.target)).map_or(0, |target| target.species);
        let kind = &kinds[usize::from(copy.species)];
        let thought = decide::think(&mut copy, kind, quarry, self.pool(Pool::Factors), Some(&mut on_step));

        let has_rolled = copy.rolled != 0;
        let earlier = has_rolled.then(|| Roll {
            chance: Score::from_byte(copy.chance),
            rolled: Score::from_byte(copy.rolled),
            attacks: copy.resolved(Resolve::Attacking),
        });
        let (best, second) =
            (thought.choice.winner().map(Drive::action), thought.choice.runner_up().map(Drive::action));
        let (winner, runner_up) = match best {
            Some(best) if !thought.is_overruled => (best, second),
            _ => (copy.action(), best),
        };
        Some(Decision { winner, runner_up, action: copy.action(), roll: thought.roll.or(earlier) })
    }
}
