//! In the scenes of `fixtures/v1`, animals neither dither nor get stuck.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use tinyfauna_core::math::{Length, Vector};
use tinyfauna_core::world::{Action, Scene, World};

use crate::release::recompiled;

const SEEDS: u32 = 12;
const MINUTE: u32 = 1800;
/// Going back to an action within this many ticks of leaving it is dithering.
const BRIEF: u32 = 10;
/// One that has been on its way for this many ticks, and is within this distance of where it was, is stuck.
const STUCK: (u32, Length) = (15 * 30, Length::from_pixels(8));

struct Watched {
    before: Option<Action>,
    action: Action,
    since: u32,
    /// Where it was when it last stopped on purpose or got anywhere, and when.
    anchor: (Vector, u32),
}

#[derive(Default)]
struct Findings {
    creature_ticks: u64,
    dithers: Vec<String>,
    stuck: Vec<String>,
}

fn watch(scene: Scene<'_>, seed: u32, ticks: u32) -> Findings {
    use Action::{Approach, Eat, Flee, Forage, GoHome, KeepAway, Patrol, Track};
    let mut world = World::new(scene, seed, vec![0; scene.memory_words()]).unwrap();
    let (mut all, mut findings) = (HashMap::new(), Findings::default());
    for now in 0..ticks {
        world.tick(&[]);
        for one in world.creatures() {
            let (action, position) = (one.action(), one.position());
            let seen = all.entry(one.id()).or_insert(Watched {
                before: None,
                action,
                since: now,
                anchor: (position, now),
            });
            findings.creature_ticks += 1;
            if action != seen.action {
                let is_next_plant = matches!((action, seen.action), (Eat, Forage));
                if seen.before == Some(action) && now - seen.since <= BRIEF && !is_next_plant {
                    findings.dithers.push(format!("{action:?} {:?}", seen.action));
                }
                (seen.before, seen.action, seen.since) = (Some(seen.action), action, now);
            }
            let is_on_its_way =
                matches!(action, Approach | Flee | Forage | GoHome | KeepAway | Patrol | Track);
            if !is_on_its_way || !position.is_within(seen.anchor.0, STUCK.1) {
                seen.anchor = (position, now);
            } else if now - seen.anchor.1 == STUCK.0 {
                findings
                    .stuck
                    .push(format!("seed {seed}, tick {now}: {} in {action:?} at {position:?}", one.id()));
            }
        }
    }
    findings
}

#[test]
fn animals_seldom_go_straight_back_to_what_they_were_doing_and_none_is_stuck() {
    let results = ["meadow", "life"].map(|name| {
        let compiled = recompiled(&format!("v1/{name}"));
        let runs: Vec<_> =
            (0..SEEDS).into_par_iter().map(|seed| watch(compiled.scene(), seed, 4 * MINUTE)).collect();
        let minutes = runs.iter().map(|run| run.creature_ticks).sum::<u64>() as f64 / f64::from(MINUTE);
        let mut kinds = BTreeMap::<_, u32>::new();
        runs.iter().flat_map(|run| &run.dithers).for_each(|kind| *kinds.entry(kind).or_default() += 1);
        let rate = f64::from(kinds.values().sum::<u32>()) / minutes;
        println!("{name}: {rate:.3} for each of {minutes:.0} creature-minutes: {kinds:?}");
        (rate, runs.iter().flat_map(|run| run.stuck.clone()).collect::<Vec<_>>())
    });
    assert!(results.iter().all(|(rate, stuck)| *rate <= 0.05 && stuck.is_empty()), "{results:#?}");
}
