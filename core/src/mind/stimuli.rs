use core::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};
use strum::{EnumCount, FromRepr, VariantNames};

use crate::math::Score;

/// Something that a creature feels, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumCount, FromRepr, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Stimulus {
    /// One is unhurt; zero is dead.
    Health,
    /// Grows with time; meals lower it.
    Hunger,
    /// Grows with running; rest lowers it.
    Fatigue,
    /// Leaps at a threat or a wound, and soon fades.
    Fear,
    /// Grows with wounds and intruders; a meal lowers it.
    Aggression,
    /// Grows with each fright, and fades slowly.
    Caution,
    /// Free for a game's own use.
    Custom1,
    /// Free for a game's own use.
    Custom2,
}

impl Stimulus {
    /// The six that follow from what happens to a creature.
    pub const STANDARD: [Self; 6] =
        [Self::Health, Self::Hunger, Self::Fatigue, Self::Fear, Self::Aggression, Self::Caution];

    pub(crate) const COUNT: usize = <Self as EnumCount>::COUNT;

    /// Its name in scene files.
    pub const fn name(self) -> &'static str {
        Self::VARIANTS[self.index()]
    }

    /// Its place among the inputs, for a [`Factor`](super::Factor).
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The stimulus in a place among the inputs.
    pub const fn from_index(index: usize) -> Option<Self> {
        Self::from_repr(index)
    }
}

/// A creature's stimuli, and how events move them.
///
/// ```
/// use tinyfauna_core::math::Score;
/// use tinyfauna_core::mind::{Stimuli, Stimulus};
///
/// let mut deer = Stimuli::new();
/// deer.wound(Score::percent(30));
/// assert_eq!(deer[Stimulus::Health].to_percent(), 70);
/// assert!(deer[Stimulus::Fear] > Score::HALF);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Stimuli(pub(crate) [Score; Stimulus::COUNT]);

impl Stimuli {
    /// Full health, and nothing else.
    pub const fn new() -> Self {
        let mut values = [Score::ZERO; Stimulus::COUNT];
        values[Stimulus::Health.index()] = Score::ONE;
        Self(values)
    }

    /// The values, as inputs for a [`Reaction`](super::Reaction).
    pub const fn inputs(&self) -> &[Score] {
        &self.0
    }

    /// Raises a stimulus, up to one.
    #[inline]
    pub fn raise(&mut self, stimulus: Stimulus, amount: Score) {
        self[stimulus] += amount;
    }

    /// Lowers a stimulus, down to zero.
    #[inline]
    pub fn lower(&mut self, stimulus: Stimulus, amount: Score) {
        self[stimulus] -= amount;
    }

    /// Takes health. Fear rises by twice as much and aggression by as much.
    pub fn wound(&mut self, damage: Score) {
        self.lower(Stimulus::Health, damage);
        self.frighten(self[Stimulus::Fear] + damage + damage);
        self.raise(Stimulus::Aggression, damage);
    }

    /// Brings fear up to a level. Caution rises by a quarter as much.
    pub fn frighten(&mut self, level: Score) {
        let rise = level - self[Stimulus::Fear];
        self.raise(Stimulus::Fear, rise);
        self.raise(Stimulus::Caution, rise * Score::percent(25));
    }

    /// Lowers hunger, and aggression by half as much.
    pub fn feed(&mut self, meal: Score) {
        self.lower(Stimulus::Hunger, meal);
        self.lower(Stimulus::Aggression, meal * Score::HALF);
    }
}

impl Default for Stimuli {
    fn default() -> Self {
        Self::new()
    }
}

impl Index<Stimulus> for Stimuli {
    type Output = Score;

    #[inline]
    fn index(&self, stimulus: Stimulus) -> &Score {
        &self.0[stimulus.index()]
    }
}

impl IndexMut<Stimulus> for Stimuli {
    #[inline]
    fn index_mut(&mut self, stimulus: Stimulus) -> &mut Score {
        &mut self.0[stimulus.index()]
    }
}
