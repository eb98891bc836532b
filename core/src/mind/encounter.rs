use bytemuck::{Pod, Zeroable};
use rand_core::RngCore;

use crate::math::Score;
use crate::senses::Zone;

/// What a creature has resolved to do about a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Stance {
    /// The target has not come near enough to roll.
    #[default]
    Undecided,
    /// It attacks.
    Attacking,
    /// It keeps its distance or flees.
    Declined,
}

/// A throw of the dice against the probability of attacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Roll {
    pub(crate) chance: Score,
    pub(crate) rolled: Score,
    pub(crate) attacks: bool,
}

impl Roll {
    pub(crate) fn new(chance: Score, random: &mut (impl RngCore + ?Sized)) -> Self {
        let rolled = Score::random(random);
        Self { chance, rolled, attacks: rolled < chance }
    }

    /// The probability of attacking.
    pub const fn chance(self) -> Score {
        self.chance
    }

    /// What was thrown. Below the chance means attack.
    pub const fn rolled(self) -> Score {
        self.rolled
    }

    /// Whether the creature attacks.
    pub const fn attacks(self) -> bool {
        self.attacks
    }
}

/// Rolls once for each meeting with a target, so that a 5% chance means one meeting in twenty.
///
/// ```
/// use tinyfauna_core::math::{Random, Score};
/// use tinyfauna_core::mind::{Encounter, Stance};
/// use tinyfauna_core::senses::Zone;
///
/// let (mut encounter, mut random) = (Encounter::new(), Random::new(1));
/// assert_eq!(encounter.update(Zone::Green, || Score::ONE, &mut random), Stance::Undecided);
/// assert_eq!(encounter.update(Zone::Yellow, || Score::ZERO, &mut random), Stance::Declined);
/// assert_eq!(encounter.update(Zone::Red, || Score::ONE, &mut random), Stance::Declined);
/// encounter.reset();
/// assert_eq!(encounter.update(Zone::Red, || Score::ONE, &mut random), Stance::Attacking);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Encounter(Option<Roll>);

impl Encounter {
    /// No meeting yet.
    pub const fn new() -> Self {
        Self(None)
    }

    /// Rolls against `chance` the first time that the target is in the yellow zone or nearer.
    pub fn update(
        &mut self,
        zone: Zone,
        chance: impl FnOnce() -> Score,
        random: &mut (impl RngCore + ?Sized),
    ) -> Stance {
        if self.0.is_none() && zone >= Zone::Yellow {
            self.0 = Some(Roll::new(chance(), random));
        }
        self.stance()
    }

    pub(crate) const fn stance(&self) -> Stance {
        match self.0 {
            None => Stance::Undecided,
            Some(roll) if roll.attacks => Stance::Attacking,
            Some(_) => Stance::Declined,
        }
    }

    /// The roll, once it is made.
    pub const fn roll(&self) -> Option<Roll> {
        self.0
    }

    /// Makes it roll again. Call it when the target is forgotten, and after a wound.
    pub const fn reset(&mut self) {
        self.0 = None;
    }
}

/// An [`Encounter`] in two bytes, which keep its outcome, and its numbers to about 1/255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedEncounter {
    pub(crate) chance: u8,
    /// From 1, and no more than the chance if it attacks. Zero before the roll.
    pub(crate) rolled: u8,
}

impl PackedEncounter {
    pub(crate) fn of(encounter: Encounter) -> Self {
        let Some(roll) = encounter.0 else { return Self::default() };
        let (chance, rolled) = (roll.chance.to_byte(), roll.rolled.to_byte().max(1));
        if roll.attacks {
            Self { chance: chance.max(rolled), rolled }
        } else {
            let chance = chance.min(u8::MAX - 1);
            Self { chance, rolled: rolled.max(chance + 1) }
        }
    }

    #[inline]
    pub(crate) const fn get(self) -> Encounter {
        if self.rolled == 0 {
            return Encounter(None);
        }
        Encounter(Some(Roll {
            chance: Score::from_byte(self.chance),
            rolled: Score::from_byte(self.rolled),
            attacks: self.rolled <= self.chance,
        }))
    }
}
