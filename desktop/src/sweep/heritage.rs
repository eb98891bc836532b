//! The traits and personality of a population, to see them evolve.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::Creature;

/// Sums over some animals of one species: each trait, and then each weight of the personality.
#[derive(Clone, Debug, Default)]
pub(super) struct Heritage {
    animals: u64,
    /// Of the scores' bits and of their squares, so that they are exact in any order.
    sums: Vec<(u128, u128)>,
}

impl Heritage {
    pub(super) fn count(&mut self, creature: Creature<'_>) {
        let scores =
            creature.traits().chain(Stimulus::STANDARD.map(|stimulus| creature.personality(stimulus)));
        let sums = scores.map(|score| u128::from(score.to_bits())).map(|bits| (bits, bits * bits));
        self.add(&Self { animals: 1, sums: sums.collect() });
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.animals += other.animals;
        self.sums.resize(self.sums.len().max(other.sums.len()), (0, 0));
        for (ours, theirs) in self.sums.iter_mut().zip(&other.sums) {
            *ours = (ours.0 + theirs.0, ours.1 + theirs.1);
        }
    }

    /// The mean and the standard deviation of one number, if there are any animals.
    pub(super) fn spread(&self, index: usize) -> Option<(f64, f64)> {
        let (&(sum, squares), one) = (self.sums.get(index)?, f64::from(Score::ONE.to_bits()));
        let (mean, square) = (sum as f64 / self.animals as f64, squares as f64 / self.animals as f64);
        Some((mean / one, (square - mean * mean).max(0.0).sqrt() / one))
    }
}
