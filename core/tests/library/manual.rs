//! The code of `docs/saving.md`, which quotes it from here.

use serde::{Deserialize, Serialize};
use tinyfauna_core::map::TextMap;
use tinyfauna_core::math::{Length, Random};
use tinyfauna_core::motion::{Body, Follower, Going};

use crate::library::tile;

#[derive(Serialize, Deserialize)]
struct Guard {
    body: Body,
    follower: Follower<[u32; Follower::words((5, 3))]>,
    random: Random,
}

fn walk(guard: &mut Guard, ticks: u32) {
    let map = TextMap::new(&["..#..", "..#..", "....."]);
    for _ in 0..ticks {
        if let Going::On(course) = guard.follower.steer(&map, &guard.body, tile(4, 0), Length::per_second(60))
        {
            guard.body.follow(&map, course);
        }
    }
}

#[test]
fn a_guard_that_is_saved_on_its_way_walks_on_as_it_would_have() -> Result<(), postcard::Error> {
    let follower = Follower::new([0; Follower::words((5, 3))]);
    let mut guard = Guard { body: Body::new(tile(0, 0)), follower, random: Random::new(7) };
    walk(&mut guard, 10);
    let saved_at = guard.body.position();

    let mut buffer = [0; 4096];
    let bytes = postcard::to_slice(&guard, &mut buffer)?;
    let mut loaded: Guard = postcard::from_bytes(bytes)?;

    walk(&mut guard, 20);
    walk(&mut loaded, 20);
    assert_ne!(loaded.body.position(), saved_at);
    assert_eq!((loaded.body, loaded.follower, loaded.random), (guard.body, guard.follower, guard.random));
    Ok(())
}
