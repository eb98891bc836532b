//! The files in `fixtures/v3` open whole. Their animals have learnt tricks, and what to expect.

use crate::release::census;
use crate::release::stored::{COUNTED_TICKS, assert_census, assert_snapshot, recording};

pub(crate) const GAMES: [&str; 2] = ["v3/pup", "v3/meadow"];

#[test]
fn a_recording_opens_with_all_that_was_learnt() {
    for game in GAMES {
        let kept = recording(game);
        let counted = COUNTED_TICKS.map(|tick| census::of_learners(&kept.game_at(tick).unwrap())).concat();
        assert!(counted.iter().any(|line| line.starts_with("lesson")), "{game}");
        assert_census(&counted, &format!("{game}.census"));
    }
}

#[test]
fn a_snapshot_opens_with_all_that_was_learnt() {
    for game in GAMES {
        assert_snapshot(game, census::of_learners);
    }
}
