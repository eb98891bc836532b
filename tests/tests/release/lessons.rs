//! The files in `fixtures/v3` open whole. Their animals have learnt tricks, and what to expect.

use crate::release::stored::{COUNTED_TICKS, assert_census, recording};
use crate::release::{bytes, census, in_both, start};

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
        let kept = census::of_learners(&recording(game).game_at(900).unwrap());
        in_both(game, |scene| {
            let mut session = start(scene, 0);
            session.restore(&bytes(&format!("{game}.snapshot"))).unwrap();
            assert_eq!(census::of_learners(&session), kept, "{game}");
        });
    }
}
