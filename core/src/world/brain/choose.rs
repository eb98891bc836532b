//! Picking the best row of a table.

use heapless::Vec;

use super::factors::{Inputs, Witness};
use super::facts::Facts;
use super::shortlist::Shortlist;
use crate::math::Score;
use crate::work::{self, Task};
use crate::world::built_in;
use crate::world::engine::SystemId;
use crate::world::limits::MAX_ROWS;
use crate::world::scene::FactorId;
use crate::world::scene::rule::{Commitment, Fact, Rank, Tags};
use crate::world::sense::Percepts;
use crate::world::store::{
    CreatureView, Features, MaybeSpot, Pools, ReactionView, Row, SpeciesData, Stage, Target,
};

/// A creature takes there to be a way out until it wants one, as finding it costs a search.
const LEFT_FOR_LAST: u32 = Fact::Trapped.bit();

/// A row's score plus its bonus, its place, and the score that it would keep. The greater is the better, and the earlier
/// row wins a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bid(u32);

impl Bid {
    const LAST_ROW: usize = 63;
    const CEILING: u32 = 1 << 8;

    #[inline]
    pub(super) fn new(row: usize, worth: Worth) -> Self {
        let total = worth.score.bits() + worth.bonus.bits();
        Self(total << 15 | ((Self::LAST_ROW - row) as u32) << 9 | u32::from(worth.kept.to_byte()))
    }

    /// One that stands in for a row's own until that is needed, and is no less than it.
    pub(super) fn ceiling(row: usize, score: Score, bonus: Score) -> Self {
        Self(Self::new(row, Worth { score, bonus, kept: Score::ZERO }).0 | Self::CEILING)
    }

    const fn is_a_ceiling(self) -> bool {
        self.0 & Self::CEILING != 0
    }

    #[inline]
    pub(crate) const fn row(self) -> usize {
        Self::LAST_ROW - ((self.0 >> 9) as usize & Self::LAST_ROW)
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
pub(super) fn choose<'a>(
    pools: &Pools<'a>,
    slot: usize,
    species: &'a SpeciesData,
    percepts: &mut Percepts,
) -> Bid {
    let creature = &pools.creature_of(slot, species);
    percepts.reconsider(creature);
    best(creature, percepts)
}

#[inline]
pub(crate) fn best(creature: &CreatureView<'_>, percepts: &Percepts) -> Bid {
    let mut shortlist = Shortlist::first(creature, percepts);
    loop {
        if shortlist.is_only_the_next_step() {
            return Bid::new(creature.me.mind.intent.reaction.row(), Worth::default());
        }
        match best_of(creature, percepts, &shortlist) {
            Some(winner) => return winner,
            None if shortlist.widen(creature) => {}
            None => return Bid::new(creature.species.idle_row.into(), Worth::default()),
        }
    }
}

/// The best possible row on a shortlist.
#[inline]
fn best_of(creature: &CreatureView<'_>, percepts: &Percepts, shortlist: &Shortlist) -> Option<Bid> {
    let (mut judge, mut bids) = (Judge::new(creature, percepts), Vec::<Bid, MAX_ROWS>::new());
    let triggers =
        if creature.species.is(Features::HAS_CONDITIONS) { u32::MAX } else { judge.facts.triggers() };
    let is_triggered = |row: &Row| triggers == u32::MAX || triggers & built_in::triggers(row.reaction) != 0;
    let chosen = creature.me.mind.intent.reaction.row();
    let factors =
        creature.species.is(Features::READS_TARGETS).then(|| creature.engine().factors(creature.species));
    let ceiling = factors.flatten().map(|factors| factors.ceiling);
    for (row, data) in creature.rows().iter().enumerate() {
        if (is_triggered(data) || row == chosen)
            && shortlist.has(creature, percepts, row)
            && let Some(bid) = ceiling
                .filter(|_| row != chosen)
                .and_then(|ceiling| ceiling(creature, row))
                .or_else(|| judge.consider(row))
        {
            bids.push(bid).ok();
        }
    }
    while let Some((place, &best)) = bids.iter().enumerate().max_by_key(|&(_, &bid)| bid) {
        if !best.is_a_ceiling() && judge.can_begin(best.row()) {
            return Some(best);
        }
        judge.go_back_to(best.row());
        match best.is_a_ceiling().then(|| judge.consider(best.row())).flatten() {
            Some(bid) => bids[place] = bid,
            None => _ = bids.swap_remove(place),
        }
    }
    None
}

/// Weighs the rows of one creature's table, in order.
pub(super) struct Judge<'a> {
    facts: Facts<'a>,
    /// Whether rows are being considered with a fact left open.
    has_doubts: bool,
    /// The first row that engages and is possible.
    engaging_row: Option<usize>,
}

impl<'a> Judge<'a> {
    #[inline]
    pub(super) fn new(creature: &'a CreatureView<'a>, percepts: &'a Percepts) -> Self {
        let facts = Facts::new(creature, percepts);
        Self { has_doubts: !facts.are_known(LEFT_FOR_LAST), engaging_row: None, facts }
    }

    /// Has the facts stand as they did when a row was considered.
    #[inline]
    fn go_back_to(&mut self, row: usize) {
        self.facts.set_engaged(self.engaging_row.is_some_and(|engaging| engaging < row));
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
    fn condition_holds(&mut self, reaction: &ReactionView<'_>, is_running: bool, left_open: u32) -> bool {
        reaction.when().iter().any(|clause| self.facts.hold(clause, is_running, left_open))
    }

    /// A row's bid, unless it is plainly impossible.
    #[inline(never)]
    pub(super) fn consider(&mut self, row: usize) -> Option<Bid> {
        let (creature, reaction) = (self.facts.creature, &self.facts.creature.row(row)?);
        work::note(Task::Reaction, 1);
        let (is_running, tags) = (self.is_running(row, reaction), reaction.tags());
        let is_cooling_down =
            || creature.cooldown(reaction).is_some_and(|cooldown| cooldown.near == MaybeSpot::NONE);
        if !self.condition_holds(reaction, is_running, LEFT_FOR_LAST)
            || reaction.has_stated_steps() && !self.is_under_way(row) && is_cooling_down()
        {
            return None;
        }
        let worth = self.worth(row, reaction, is_running, None);
        let is_its_own_doing = || {
            let sequences = creature.engine().sequences(creature.species).filter(|_| is_running);
            sequences.is_some_and(|sequences| (sequences.has_moved_a_factor)(creature))
        };
        // A trick that a cue has prompted has its least score, whatever its own.
        let score = if reaction.is_trick() { worth.kept } else { worth.score };
        if score == Score::ZERO && !tags.contains(Tags::REPEATS) && !is_its_own_doing() {
            return None;
        }
        if tags.contains(Tags::ENGAGES) {
            self.is_possible(row).then(|| self.facts.set_engaged(true))?;
            self.engaging_row.get_or_insert(row);
        }
        Some(Bid::new(row, worth))
    }

    /// Whether a row that has been considered is possible.
    #[inline]
    pub(super) fn can_begin(&mut self, row: usize) -> bool {
        let needs_checking = self.has_doubts || self.facts.creature.species.uses(SystemId::Sequences);
        !needs_checking || self.engaging_row == Some(row) || self.is_possible(row)
    }

    #[inline(never)]
    fn is_possible(&mut self, row: usize) -> bool {
        let Facts { creature, percepts, .. } = self.facts;
        let Some(reaction) = &creature.row(row) else { return false };
        self.go_back_to(row);
        let knows_targets = || {
            let sequences = creature.engine().sequences(creature.species);
            sequences.is_some_and(|sequences| (sequences.can_begin)(creature, percepts, reaction))
        };
        let needs_targets = reaction.has_stated_steps() && !self.is_under_way(row);
        (!self.has_doubts || self.condition_holds(reaction, self.is_running(row, reaction), 0))
            && (!needs_targets || knows_targets())
    }

    /// A row's score and bonus, whether or not it is possible.
    #[inline(never)]
    pub(super) fn weigh(&mut self, row: usize, reaction: &ReactionView<'_>, witness: Witness<'_>) -> Worth {
        self.go_back_to(row);
        self.worth(row, reaction, self.is_running(row, reaction), witness)
    }

    #[inline(always)]
    fn worth(
        &mut self,
        row: usize,
        reaction: &ReactionView<'_>,
        is_running: bool,
        witness: Witness<'_>,
    ) -> Worth {
        let creature = self.facts.creature;
        let score = match reaction.row.factors.is_empty() {
            true => reaction.row.scale,
            false => self.inputs(row, reaction).score(reaction.factors(), reaction.row.scale, witness),
        };
        let rank = reaction.rank().iter().find(|rank| self.facts.hold(&rank.when, is_running, 0));
        let rank = rank.unwrap_or(&Rank::USUAL);
        let learning = if reaction.is_trick() { creature.learning() } else { None };
        let prompted =
            learning.map_or(Score::ZERO, |learning| (learning.least_score)(creature, reaction.id()));
        let commitment = match rank.commitment() {
            Some(Commitment::Lasting) if is_running && self.facts.is_calm() => {
                creature.species.commitment()
                    + (Score::from_byte(creature.me.mind.intent.score) - score.max(prompted))
            }
            Some(Commitment::Running | Commitment::Lasting) if is_running => creature.species.commitment(),
            Some(Commitment::Always) => creature.species.commitment(),
            _ => Score::ZERO,
        };
        let least = Score::from_bits(rank.least).max(prompted);
        Worth {
            score,
            bonus: (least - score) + Score::from_bits(rank.add) + commitment,
            kept: score.max(least),
        }
    }

    /// What a row's factors read.
    #[inline]
    fn inputs(&self, row: usize, reaction: &ReactionView<'_>) -> Inputs<'a> {
        let Facts { creature, percepts, .. } = self.facts;
        let target =
            if creature.species.is(Features::READS_TARGETS) { self.target(row, *reaction) } else { None };
        Inputs { creature, percepts: Some(percepts), target }
    }

    /// Finding a row's target can be dear, so that is only done if its factors are about it.
    #[inline(never)]
    fn target(&self, row: usize, reaction: ReactionView<'_>) -> Option<Target> {
        let Facts { creature, percepts, .. } = self.facts;
        reaction.factors().iter().find(|factor| FactorId::is_about_target(factor.input()))?;
        match creature.engine().sequences(creature.species).filter(|_| reaction.has_stated_steps()) {
            Some(sequences) => (sequences.target)(creature, percepts, &reaction, self.is_under_way(row)),
            None => creature.focus_target(),
        }
    }
}
