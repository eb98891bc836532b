//! What factors and the conditions of states read.

use super::choose::Bid;
use crate::math::Score;
use crate::mind::{Factor, Reaction, Stimulus, Term};
use crate::work::{self, Task};
use crate::world::scene::FactorId;
use crate::world::scene::rule::{Commitment, Rank, Tags};
use crate::world::sense::Percepts;
use crate::world::store::{Cargo, CreatureView, GameAnswer, GameFactorData, Need, SLOW_TICK, Target, Trait};

/// What each ally or threat adds to its factor.
pub(super) const EACH: u32 = Score::percent(20).bits();

/// Reads the factors other than the stimuli.
pub(crate) struct Factors {
    read: fn(&Inputs<'_>, usize) -> (Score, Score),
    /// The most that a row which is not running can bid, if it would take a search for its target to know more.
    pub(super) ceiling: fn(&CreatureView<'_>, usize) -> Option<Bid>,
}

impl Factors {
    pub(crate) const SYSTEM: Self = Self { read: |inputs, index| inputs.beyond_stimuli(index), ceiling };
}

fn ceiling(creature: &CreatureView<'_>, row: usize) -> Option<Bid> {
    let reaction = creature
        .row(row)
        .filter(|row| row.has_stated_steps() && !row.is_trick() && !row.tags().contains(Tags::ENGAGES))?;
    reaction.factors().iter().find(|factor| FactorId::is_about_target(factor.input()))?;
    let bonus = |rank: &Rank| {
        let commitment = if rank.commitment() == Some(Commitment::Always) {
            creature.species.commitment()
        } else {
            Score::ZERO
        };
        Score::from_bits(rank.least) + Score::from_bits(rank.add) + commitment
    };
    Some(Bid::ceiling(
        row,
        reaction.row.scale,
        reaction.rank().iter().map(bonus).max().unwrap_or(Score::ZERO),
    ))
}

/// Who is told each factor's part in a score, when a decision is being explained.
pub(super) type Witness<'w> = Option<&'w mut dyn FnMut(Term<'_>)>;

/// All that a factor may read. Before its first look, a creature has no percepts.
pub(super) struct Inputs<'a> {
    pub(super) creature: &'a CreatureView<'a>,
    pub(super) percepts: Option<&'a Percepts>,
    pub(super) target: Option<Target>,
}

impl Inputs<'_> {
    #[inline(never)]
    pub(super) fn score(&self, factors: &[Factor], scale: Score, mut witness: Witness<'_>) -> Score {
        work::note(Task::Factor, factors.len());
        let on_term = |term| witness.iter_mut().for_each(|witness| witness(term));
        Reaction::new(factors).with_scale(scale).weigh(|index| self.read(index), on_term)
    }

    /// The value of the input in a place, and how much it counts with the creature.
    #[inline]
    pub(super) fn read(&self, index: usize) -> (Score, Score) {
        let me = self.creature.me;
        if index < Stimulus::COUNT {
            return (me.stimuli.0[index], Score::from_byte(me.personality.0[index]));
        }
        let factors = self.creature.engine().factors(self.creature.species);
        factors.map_or((Score::ZERO, Score::ONE), |factors| (factors.read)(self, index))
    }

    fn beyond_stimuli(&self, index: usize) -> (Score, Score) {
        let creature = self.creature;
        let count = |count: usize| Score::clamped(EACH * count as u32);
        let value = match FactorId::from_index(index) {
            Some(FactorId::Need(place)) => match creature.column::<Need>().get(usize::from(place)) {
                Some(need) => return (need.level, need.weight),
                None => None,
            },
            Some(FactorId::Trait(place)) => {
                creature.column::<Trait>().get(usize::from(place)).map(|own| Score::from_byte(own.value))
            }
            Some(FactorId::Light) => Some(creature.world.light()),
            Some(FactorId::Age) => Some(share_of_life(creature)),
            Some(FactorId::Allies) => self.percepts.map(|percepts| count(percepts.survey.allies.into())),
            Some(FactorId::Threats) => self.percepts.map(|percepts| count(percepts.threats(creature))),
            Some(FactorId::Cargo) => creature.cell::<Cargo>().and_then(Cargo::get).map(|_| Score::ONE),
            Some(FactorId::Distance) => Some(self.distance()),
            Some(FactorId::TargetHealth) => Some(self.target_health()),
            Some(FactorId::Trust) => Some(self.trust()),
            Some(FactorId::Game(place)) => Some(game_answer(creature, place.into())),
            Some(factor @ (FactorId::Expects(_) | FactorId::Doubt | FactorId::Training(_))) => {
                creature.learning().map(|learning| (learning.read)(creature, factor))
            }
            Some(FactorId::Stimulus(_)) | None => None,
        };
        (value.unwrap_or(Score::ZERO), Score::ONE)
    }

    /// With no target, that is as far off as can be.
    fn distance(&self) -> Score {
        let Some(target) = self.target else { return Score::ONE };
        let distance = (target.at - self.creature.me.position).length().pixels().unsigned_abs();
        Score::ratio(distance, self.creature.species.green().pixels().unsigned_abs())
    }

    /// One that it does not sense is taken to be whole.
    fn target_health(&self) -> Score {
        let world = &self.creature.world;
        let sensed = self.target.filter(|target| target.is_sensed).and_then(|target| world.find(target.who?));
        sensed.map_or(Score::ONE, |slot| world.creatures[slot].stimuli[Stimulus::Health])
    }

    /// With no target, it is the most that the creature has in anyone.
    fn trust(&self) -> Score {
        let known = self.creature.acquaintances();
        match self.target.and_then(|target| target.who) {
            Some(who) => known.trust(who.get()),
            None => known.iter().map(|(_, trust)| trust).max().unwrap_or(Score::HALF),
        }
    }
}

/// In ticks.
pub(super) fn age(creature: &CreatureView<'_>) -> u32 {
    u32::from(creature.me.age) * u32::from(SLOW_TICK)
}

fn share_of_life(creature: &CreatureView<'_>) -> Score {
    let span = match creature.species.lifespan().get() {
        0 => 2 * u32::from(creature.species.mature().get()),
        lifespan => lifespan.into(),
    };
    Score::ratio(age(creature), span)
}

/// What the game answered when the creature last thought, or else the stand-in.
fn game_answer(creature: &CreatureView<'_>, place: usize) -> Score {
    let answer = creature.column::<GameAnswer>().get(place).and_then(|answer| answer.value.get());
    answer.map_or_else(|| creature.world.tables.get::<GameFactorData>(place).stand_in, Score::from_bits)
}
