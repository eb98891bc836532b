//! What one row of the table is worth now.

use super::built_in::{Roles, Situation};
use super::gauges::Gauges;
use super::intent::is_under_way;
use crate::math::Score;
use crate::mind::{Curve, Factor, Reaction};
use crate::world::action::Action;
use crate::world::ids::ReactionId;
use crate::world::scene::Gauge;
use crate::world::scene::role::Role;
use crate::world::scene::script::{Aim, Target};
use crate::world::sense::{Percepts, locate};
use crate::world::skills::Verb;
use crate::world::store::{Animal, Being, Features, Mark, Rest, Row, Script, ScriptFlags};

/// A line of an explanation. Each option comes after its factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// One factor's part in an option.
    #[non_exhaustive]
    Factor {
        /// The option.
        action: Action,
        /// What it reads.
        gauge: Gauge,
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
    /// Something that the creature might do. The available one with the most score and bonus wins. The score
    /// of [`Action::Attack`] is a probability that is rolled once an encounter, and it is available if that
    /// came off.
    #[non_exhaustive]
    Option {
        /// The option, which is [`Action::Own`] for all of a species' own.
        action: Action,
        /// The most that it can score.
        scale: Score,
        /// The scale, times the vetoes, times the weighted mean of the other factors.
        score: Score,
        /// What commitment, danger, bait and urgency add.
        bonus: Score,
        /// Whether it is possible now.
        available: bool,
        /// Which reaction it is.
        reaction: ReactionId,
    },
}

/// Who is told each factor, when a decision is being explained.
pub(super) type Witness<'a> = Option<&'a mut dyn FnMut(Step)>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bid {
    pub(super) score: Score,
    pub(super) bonus: Score,
    pub(super) is_possible: bool,
}

impl Bid {
    pub(super) const fn total(self) -> u32 {
        self.score.bits() + self.bonus.bits()
    }
}

/// A score with only stimuli to go by, and no witness.
#[inline(never)]
fn plain_score(factors: &[Factor], scale: Score, me: &Animal) -> Score {
    let weight = |input: usize| me.personality.0.get(input).copied().map(Score::from_byte);
    Reaction::new(factors).with_scale(scale).weigh(me.stimuli.inputs(), weight, |_| {})
}

/// Weighs the rows of one creature's table.
pub(super) struct Bidder<'a> {
    pub(super) now: Situation<'a>,
    possible: Roles,
    /// Only for one with a life of its own.
    gauges: Option<&'a mut Gauges>,
}

impl<'a> Bidder<'a> {
    /// Calls `weigh` with a bidder.
    #[inline(always)]
    pub(super) fn with<T>(
        being: &Being<'_>,
        percepts: &Percepts,
        weigh: impl FnOnce(&mut Bidder<'_>) -> T,
    ) -> T {
        let mut own;
        let gauges = if being.kind.uses(Features::OWN_LIFE) {
            own = Gauges::of(being, Some(percepts));
            Some(&mut own)
        } else {
            None
        };
        let now = Situation { being, percepts };
        weigh(&mut Bidder { possible: now.possible(), now, gauges })
    }

    #[inline(always)]
    fn factors(&self, row: &Row) -> &'a [Factor] {
        &self.now.being.world.tables.factors[row.first_factor.into()..][..row.factors.into()]
    }

    /// A row's score for a target.
    #[inline(never)]
    pub(super) fn score(&mut self, row: &Row, mark: Option<Mark>, witness: &mut Witness<'_>) -> Score {
        let (being, factors) = (self.now.being, self.factors(row));
        let weights;
        let (inputs, weights): (&[Score], &[Score]) = match &mut self.gauges {
            Some(gauges) => {
                if factors.iter().any(|factor| Gauges::is_about_target(factor.input())) {
                    gauges.aim(being, mark);
                }
                (&gauges.inputs, &gauges.weights)
            }
            None => {
                weights = being.me.personality.0.map(Score::from_byte);
                (being.me.stimuli.inputs(), &weights)
            }
        };
        Reaction::new(factors).with_scale(row.scale).explain(inputs, weights, |term| {
            let Some(witness) = witness else { return };
            let (action, curve, veto) = (row.id().action(), term.factor.curve(), term.factor.is_veto());
            let (input, output, weight) = (term.input, term.output, term.weight);
            if let Some(gauge) = Gauge::from_index(term.factor.input()) {
                witness(Step::Factor { action, gauge, input, curve, output, weight, veto });
            }
        })
    }

    /// A row's bid. Unless there is a witness, it gives none for a row that is impossible, or cannot reach the
    /// total `to_beat`.
    #[inline(always)]
    pub(super) fn bid(
        &mut self,
        row: &Row,
        script: Option<&Script>,
        to_beat: u32,
        witness: &mut Witness<'_>,
    ) -> Option<Bid> {
        let is_possible = self.possible.allows(row.id());
        if !is_possible && witness.is_none() {
            return None;
        }
        let role = row.role();
        let bid = match (role, script.filter(|script| !script.steps.is_empty() || !script.flags.is_empty())) {
            (Some(role), None) => {
                let score = if row.factors == 0 {
                    row.scale
                } else if self.gauges.is_none() && witness.is_none() {
                    plain_score(self.factors(row), row.scale, self.now.being.me)
                } else {
                    self.score(row, self.now.being.focus_mark(), witness)
                };
                Bid { score, bonus: self.now.bonus(role, score), is_possible }
            }
            (_, Some(script)) => self.scripted_bid(row, script, is_possible, to_beat, witness),
            (None, None) => Bid { score: Score::ZERO, bonus: Score::ZERO, is_possible: false },
        };
        if bid.is_possible && matches!(role, Some(Role::Attack | Role::Approach)) {
            self.possible = self.possible.engaged();
        }
        (bid.is_possible || witness.is_some()).then_some(bid)
    }

    #[inline(never)]
    fn scripted_bid(
        &mut self,
        row: &Row,
        script: &Script,
        is_possible: bool,
        to_beat: u32,
        witness: &mut Witness<'_>,
    ) -> Bid {
        let being = self.now.being;
        let is_running = being.me.mind.intent.reaction() == row.id() && is_under_way(being);
        let rest = being.column::<Rest>().get(usize::from(script.rest)).filter(|rest| rest.ticks_left > 0);
        let is_resting = !is_running && rest.is_some_and(|rest| rest.near.get().is_none());
        let mut is_possible = is_possible && !is_resting && !script.flags.contains(ScriptFlags::OFF);

        // Finding a target can be dear, so that is left for last unless the score depends on it.
        let find =
            |target| locate(being, &self.now.percepts.survey, target, rest.and_then(|rest| rest.near.get()));
        let target = Target::of(script.target).unwrap_or(Target::None);
        let first = being.steps(script).first().filter(|step| {
            Verb::from_repr(step.verb.into())
                .is_some_and(|verb| !matches!(verb.syntax().aim, Aim::None | Aim::Optional))
        });
        let first = first.and_then(|step| Target::of(step.target)).filter(|&first| first != target);
        let is_aimed = self.factors(row).iter().any(|factor| Gauges::is_about_target(factor.input()));
        let mark = match is_aimed && (is_possible || witness.is_some()) {
            true if is_running && being.scripted_step().is_some_and(|step| step.target == script.target) => {
                being.mark()
            }
            true => find(target),
            false => None,
        };
        let percepts = self.now.percepts;
        let score = self.score(row, mark, witness);
        let bonus = match row.role() {
            _ if script.flags.contains(ScriptFlags::URGENT) => Score::ONE,
            Some(role) => self.now.bonus(role, score),
            None if is_running => self.now.commitment(score, true),
            None => Score::ZERO,
        };
        is_possible &= score > Score::ZERO || row.role().is_some();
        if is_possible && !is_running {
            let is_known = |target| {
                locate(being, &percepts.survey, target, rest.and_then(|rest| rest.near.get())).is_some()
            };
            is_possible = (witness.is_some() || score.bits() + bonus.bits() > to_beat || to_beat == 0)
                && (target == Target::None || mark.is_some() || !is_aimed && is_known(target))
                && first.is_none_or(is_known);
        }
        Bid { score, bonus, is_possible }
    }
}
