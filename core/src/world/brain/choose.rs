//! Picking the best row of a table.

use heapless::Vec;

use super::factors::{Inputs, Witness};
use super::facts::Facts;
use crate::math::Score;
use crate::world::engine::SystemId;
use crate::world::limits::MAX_ROWS;
use crate::world::scene::FactorId;
use crate::world::scene::rule::{Commitment, Fact, Rank, Tags};
use crate::world::sense::Percepts;
use crate::world::store::{CreatureView, MaybeSpot, ReactionView, Stage};

/// A creature takes there to be a way out until it wants one, as finding it costs a search.
const LEFT_FOR_LAST: u32 = Fact::Trapped.bit();

/// A row's score plus its bonus, its place, and the score that it would keep. The greater is the better, and the earlier
/// row wins a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bid(u32);

impl Bid {
    const LAST_ROW: usize = 63;

    #[inline]
    pub(super) fn new(row: usize, worth: Worth) -> Self {
        let total = worth.score.bits() + worth.bonus.bits();
        Self(total << 14 | ((Self::LAST_ROW - row) as u32) << 8 | u32::from(worth.kept.to_byte()))
    }

    #[inline]
    pub(crate) const fn row(self) -> usize {
        Self::LAST_ROW - ((self.0 >> 8) as usize & Self::LAST_ROW)
    }

    /// With 255 as one.
    pub(super) const fn kept_score(self) -> u8 {
        self.0 as u8
    }
}

/// What a row is worth now.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Worth {
    pub(super) score: Score,
    pub(super) bonus: Score,
    /// The score that it keeps if it is taken up and is lasting.
    kept: Score,
}

/// The row that wins. With none possible, that is the idle one.
///
/// What is dear to find out is only asked of the best row so far: whether there is a way out, and where its targets are.
#[inline(never)]
pub(crate) fn choose(creature: &CreatureView<'_>, percepts: &Percepts) -> Bid {
    let (mut judge, mut bids) = (Judge::new(creature, percepts), Vec::<Bid, MAX_ROWS>::new());
    for (row, reaction) in creature.reactions().enumerate() {
        if let Some(worth) = judge.consider(row, &reaction) {
            bids.push(Bid::new(row, worth)).ok();
        }
    }
    while let Some((place, &best)) = bids.iter().enumerate().max_by_key(|&(_, &bid)| bid) {
        if creature.row(best.row()).is_some_and(|reaction| judge.can_begin(best.row(), &reaction)) {
            return best;
        }
        bids.swap_remove(place);
    }
    Bid::new(creature.species.idle_row.into(), Worth::default())
}

/// Weighs the rows of one creature's table, in order.
pub(super) struct Judge<'a> {
    facts: Facts<'a>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(creature: &'a CreatureView<'a>, percepts: &'a Percepts) -> Self {
        Self { facts: Facts::new(creature, percepts) }
    }

    /// Whether a row is the chosen one and has steps left.
    #[inline]
    fn is_under_way(&self, row: usize) -> bool {
        let chosen = self.facts.creature.me.mind.intent.reaction;
        chosen.row() == row && !chosen.is(Stage::Over)
    }

    #[inline]
    fn is_running(&self, row: usize, reaction: &ReactionView<'_>) -> bool {
        let chosen = self.facts.creature.me.mind.intent.reaction;
        chosen.row() == row && (!chosen.is(Stage::Over) || reaction.tags().contains(Tags::REPEATS))
    }

    #[inline]
    fn may_be_possible(&mut self, row: usize, reaction: &ReactionView<'_>, left_open: u32) -> bool {
        let is_running = self.is_running(row, reaction);
        reaction.when().iter().any(|clause| self.facts.hold(clause, is_running, left_open))
    }

    /// What a row is worth, unless it is plainly impossible.
    #[inline]
    pub(super) fn consider(&mut self, row: usize, reaction: &ReactionView<'_>) -> Option<Worth> {
        if self.may_be_possible(row, reaction, LEFT_FOR_LAST) {
            self.consider_further(row, reaction)
        } else {
            None
        }
    }

    fn consider_further(&mut self, row: usize, reaction: &ReactionView<'_>) -> Option<Worth> {
        let (creature, tags) = (self.facts.creature, reaction.tags());
        if !self.is_under_way(row)
            && creature.cooldown(reaction).is_some_and(|cooldown| cooldown.near == MaybeSpot::NONE)
        {
            return None;
        }
        let worth = self.weigh(row, reaction, None);
        if worth.score == Score::ZERO && !tags.contains(Tags::REPEATS) {
            return None;
        }
        if tags.contains(Tags::ENGAGES) {
            self.is_possible(row, reaction).then(|| self.facts.engage())?;
        }
        Some(worth)
    }

    /// Whether a row that has been considered is possible.
    pub(super) fn can_begin(&mut self, row: usize, reaction: &ReactionView<'_>) -> bool {
        // One that engages has been found to be, as the rows after it depend on that.
        reaction.tags().contains(Tags::ENGAGES) || self.is_possible(row, reaction)
    }

    fn is_possible(&mut self, row: usize, reaction: &ReactionView<'_>) -> bool {
        let Facts { creature, percepts, .. } = self.facts;
        let knows_targets = || {
            let sequences = creature.engine().sequences(creature.species);
            sequences.is_some_and(|sequences| (sequences.knows_targets)(creature, percepts, reaction))
        };
        let needs_targets = reaction.has_stated_steps() && !self.is_under_way(row);
        self.may_be_possible(row, reaction, 0) && (!needs_targets || knows_targets())
    }

    /// A row's score and bonus, whether or not it is possible.
    pub(super) fn weigh(&mut self, row: usize, reaction: &ReactionView<'_>, witness: Witness<'_>) -> Worth {
        let (creature, is_running) = (self.facts.creature, self.is_running(row, reaction));
        let score = match reaction.row.factors.is_empty() {
            true => reaction.row.scale,
            false => self.inputs(row, reaction).score(reaction, witness),
        };
        let rank = reaction.rank().iter().find(|rank| self.facts.hold(&rank.when, is_running, 0));
        let rank = rank.unwrap_or(&Rank::USUAL);
        let commitment = match rank.commitment() {
            Some(Commitment::Lasting) if is_running && self.facts.is_calm() => {
                creature.species.commitment() + (Score::from_byte(creature.me.mind.intent.score) - score)
            }
            Some(Commitment::Running | Commitment::Lasting) if is_running => creature.species.commitment(),
            Some(Commitment::Always) => creature.species.commitment(),
            _ => Score::ZERO,
        };
        let least = Score::from_bits(rank.least);
        Worth {
            score,
            bonus: (least - score) + Score::from_bits(rank.add) + commitment,
            kept: score.max(least),
        }
    }

    /// What a row's factors read. Finding its target can be dear, so that is only done if they are about it.
    #[inline]
    fn inputs(&self, row: usize, reaction: &ReactionView<'_>) -> Inputs<'a> {
        let Facts { creature, percepts, .. } = self.facts;
        let is_aimed = || reaction.factors().iter().any(|factor| FactorId::is_about_target(factor.input()));
        let target = match creature.engine().sequences(creature.species) {
            _ if !creature.species.uses(SystemId::Factors) || !is_aimed() => None,
            Some(sequences) if reaction.has_stated_steps() => {
                (sequences.target)(creature, percepts, reaction, self.is_under_way(row))
            }
            _ => creature.focus_target(),
        };
        Inputs { creature, percepts: Some(percepts), target }
    }
}
