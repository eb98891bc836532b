//! Picking the best row, and saying why.

use heapless::Vec;

use super::bids::{Bid, Bidder, Step, Witness};
use crate::math::Score;
use crate::mind::Choice;
use crate::world::ids::ReactionId;
use crate::world::limits::MAX_REACTIONS;
use crate::world::scene::role::Role;
use crate::world::sense::Percepts;
use crate::world::store::{Being, Row, Script};

/// The reaction that wins, and its score. With nothing possible, it roams.
#[inline]
pub(crate) fn choose(being: &Being<'_>, percepts: &Percepts) -> (ReactionId, Score) {
    let winner = best(being, percepts);
    // It takes there to be a way out until it wants one. If there is none, that rules some rows out.
    let is_leaving = matches!(Role::of(winner.0), Some(Role::Flee | Role::KeepAway));
    if is_leaving && percepts.escape(being).is_none() { best(being, percepts) } else { winner }
}

#[inline(never)]
fn best(being: &Being<'_>, percepts: &Percepts) -> (ReactionId, Score) {
    let (mut choice, mut to_beat, scripts) = (Choice::new(), 0, being.scripts());
    Bidder::with(being, percepts, |bidder| {
        for (place, row) in being.rows().iter().enumerate() {
            if let Some(bid) = bidder.bid(row, scripts.get(place), to_beat, &mut None) {
                choice.offer(row.id(), bid.score, bid.bonus);
                to_beat = to_beat.max(bid.total());
            }
        }
    });
    (choice.winner().unwrap_or(Role::Roam.id()), choice.score())
}

/// Reports every row as it stands now, and gives the runner-up.
///
/// A creature only changes its mind when it thinks. Until then what it is doing stays available, and a row
/// that would beat it is not available yet.
pub(crate) fn explain(
    being: &Being<'_>,
    percepts: &Percepts,
    on_step: &mut dyn FnMut(Step),
) -> Option<ReactionId> {
    let (rows, scripts, doing) = (being.rows(), being.scripts(), being.me.mind.intent.reaction());
    let mut bids = Vec::<Bid, { Role::FIRST_OWN as usize + MAX_REACTIONS }>::new();
    Bidder::with(being, percepts, |bidder| {
        let silent: &mut dyn FnMut(Step) = &mut |_| {};
        let mut witness = Some(silent);
        bids.extend(
            (0..).zip(rows).filter_map(|(place, row)| weigh(bidder, row, scripts.get(place), &mut witness)),
        );
    });
    let held =
        rows.iter().position(|row| row.id() == doing).map(|place| (bids[place].total(), usize::MAX - place));

    let mut others = Choice::new();
    Bidder::with(being, percepts, |bidder| {
        for (place, (row, bid)) in rows.iter().zip(&bids).enumerate() {
            let is_doing = row.id() == doing;
            let available = is_doing
                || bid.is_possible && held.is_none_or(|held| (bid.total(), usize::MAX - place) < held);
            // What it does by reflex is only worth a line when it is possible.
            let is_reflex = row.role().is_some_and(|role| role as u8 >= Role::Approach as u8);
            if is_reflex && !available {
                weigh(bidder, row, scripts.get(place), &mut None);
                continue;
            }
            weigh(bidder, row, scripts.get(place), &mut Some(on_step));
            let (score, bonus) = (bid.score, if available { bid.bonus } else { Score::ZERO });
            on_step(Step::Option {
                action: row.id().action(),
                scale: row.scale,
                score,
                bonus,
                available,
                reaction: row.id(),
            });
            if available && !is_doing {
                others.offer(row.id(), score, bonus);
            }
        }
    });
    others.winner()
}

/// Keeps the explanation's copies of the bidding code down to one.
#[inline(never)]
fn weigh(
    bidder: &mut Bidder<'_>,
    row: &Row,
    script: Option<&Script>,
    witness: &mut Witness<'_>,
) -> Option<Bid> {
    bidder.bid(row, script, 0, witness)
}
