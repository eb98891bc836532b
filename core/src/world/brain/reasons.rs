//! Saying why a row wins, from the code that chooses it.

use heapless::Vec;

use super::choose::{Bid, Judge};
use super::factors::Witness;
use crate::math::Score;
use crate::mind::{Curve, Term};
use crate::world::action::Action;
use crate::world::ids::ReactionId;
use crate::world::limits::MAX_ROWS;
use crate::world::scene::FactorId;
use crate::world::scene::rule::Tags;
use crate::world::sense::Percepts;
use crate::world::store::CreatureView;

/// A line of an explanation. Each option comes after its factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// One factor's part in an option.
    #[non_exhaustive]
    Factor {
        /// The option.
        action: Action,
        /// What it reads.
        factor: FactorId,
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
        /// What its rank and commitment add.
        bonus: Score,
        /// Whether it is possible now.
        available: bool,
        /// Which reaction it is.
        reaction: ReactionId,
    },
}

/// Reports every row as it stands now, and gives the runner-up.
///
/// A creature only changes its mind when it thinks. Until then what it is doing stays available, and a row
/// that would beat it is not available yet.
pub(crate) fn explain(
    creature: &CreatureView<'_>,
    percepts: &Percepts,
    tell: &mut dyn FnMut(Reason),
) -> Option<ReactionId> {
    let (mut judge, doing) = (Judge::new(creature, percepts), creature.me.mind.intent.reaction.row());
    // A species that obeys may have two rows for that.
    let considered: Vec<bool, { MAX_ROWS + 1 }> =
        (0..creature.rows().len()).map(|row| judge.consider(row).is_some()).collect();
    let to_beat = Bid::new(doing, judge.weigh(doing, &creature.reaction()?, None));

    let mut runner_up = None;
    for (row, reaction) in creature.reactions().enumerate() {
        let bid = Bid::new(row, judge.weigh(row, &reaction, None));
        let is_rival = considered[row] && bid < to_beat && judge.can_begin(row);
        let available = row == doing || is_rival;
        if is_rival {
            runner_up = runner_up.max(Some((bid, reaction.id())));
        }
        if !available && reaction.tags().contains(Tags::QUIET) {
            continue;
        }
        let action = reaction.id().action();
        let mut witness = |Term { factor: own, input, output, weight }: Term<'_>| {
            if let Some(factor) = FactorId::from_index(own.input()) {
                tell(Reason::Factor {
                    action,
                    factor,
                    input,
                    curve: own.curve(),
                    output,
                    weight,
                    veto: own.is_veto(),
                });
            }
        };
        // This is the only witness, so a compiler would otherwise call it directly, and link it into programs that explain nothing.
        let witness: Witness<'_> = core::hint::black_box(Some(&mut witness));
        let worth = judge.weigh(row, &reaction, witness);
        let (scale, bonus) = (reaction.row.scale, if available { worth.bonus } else { Score::ZERO });
        tell(Reason::Option { action, scale, score: worth.score, bonus, available, reaction: reaction.id() });
    }
    runner_up.map(|(_, reaction)| reaction)
}
