use bytemuck::{Pod, Zeroable};
use rand_core::RngCore;

use super::Stimulus;
use crate::math::{Score, below};

/// The ranges that a species' personalities are drawn from.
///
/// ```
/// use tinyfauna_core::math::{Random, Score};
/// use tinyfauna_core::mind::{Stimulus, Temperament};
///
/// const BOAR: Temperament = Temperament::new().with(Stimulus::Aggression, Score::percent(60), Score::ONE);
/// let mut random = Random::new(1);
/// let sow = BOAR.draw(&mut random);
/// let piglet = BOAR.inherit(sow, Score::percent(5), &mut random);
/// assert!(piglet.weight(Stimulus::Aggression) >= Score::percent(59));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Temperament(pub(crate) [[u8; 2]; Stimulus::COUNT]);

impl Temperament {
    /// Every weight is one.
    pub const fn new() -> Self {
        Self([[u8::MAX; 2]; Stimulus::COUNT])
    }

    /// Sets the range of one weight.
    #[must_use]
    pub const fn with(mut self, stimulus: Stimulus, least: Score, most: Score) -> Self {
        let (least, most) = (least.to_byte(), most.to_byte());
        self.0[stimulus.index()] = if least <= most { [least, most] } else { [most, least] };
        self
    }

    /// A personality with each weight anywhere in its range.
    pub fn draw(&self, random: &mut (impl RngCore + ?Sized)) -> Personality {
        Personality(self.0.map(|range| draw_within(range, random)))
    }

    /// A child's personality: its parent's, with each weight moved by up to `mutation` within its range.
    pub fn inherit(
        &self,
        parent: Personality,
        mutation: Score,
        random: &mut (impl RngCore + ?Sized),
    ) -> Personality {
        Personality(core::array::from_fn(|index| {
            inherit_within(self.0[index], parent.0[index], mutation, random)
        }))
    }
}

/// A weight or a trait anywhere in a range, with 255 as one.
pub(crate) fn draw_within([least, most]: [u8; 2], random: &mut (impl RngCore + ?Sized)) -> u8 {
    least + below(random, u16::from(most.saturating_sub(least)) + 1) as u8
}

/// A parent's weight or trait, moved by up to `mutation` within its range.
pub(crate) fn inherit_within(
    [least, most]: [u8; 2],
    parents: u8,
    mutation: Score,
    random: &mut (impl RngCore + ?Sized),
) -> u8 {
    let reach = i32::from(mutation.to_byte());
    let moved = i32::from(parents) + i32::from(below(random, 2 * reach as u16 + 1)) - reach;
    // A parent that was given a value outside the range passes it on.
    moved.clamp(least.min(parents).into(), most.max(parents).into()) as u8
}

impl Default for Temperament {
    fn default() -> Self {
        Self::new()
    }
}

/// How much each stimulus counts with one creature, for life. A [`Temperament`] makes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Personality(pub(crate) [u8; Stimulus::COUNT]);

impl Personality {
    /// The weight of a stimulus, in steps of 1/255.
    pub const fn weight(&self, stimulus: Stimulus) -> Score {
        Score::from_byte(self.0[stimulus.index()])
    }

    /// All the weights, as a [`Reaction`](super::Reaction) takes them.
    #[inline]
    pub fn weights(&self) -> impl core::ops::Deref<Target = [Score]> + use<> {
        Weights(self.0.map(Score::from_byte))
    }
}

/// Keeps the number of stimuli out of the public interface.
struct Weights([Score; Stimulus::COUNT]);

impl core::ops::Deref for Weights {
    type Target = [Score];

    #[inline]
    fn deref(&self) -> &[Score] {
        &self.0
    }
}
