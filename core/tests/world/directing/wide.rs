use tinyfauna_core::world::{Ending, Failure, Order, Refused, TerrainId};

use super::*;

/// A gap of one tile at the top, and of two at the bottom.
const WALL: &str =
    "b....#.....\n...........\n.....#....@\n.....#.....\n.....#.....\n...........\n...........\n";

fn is_clear_of_walls(sim: &Sim, map: &str, radius: f64) -> bool {
    let (x, y) = (pixels(sim.first().position().x), pixels(sim.first().position().y));
    let tiles =
        |middle: f64| ((middle - radius) / 16.0).floor() as i64..=((middle + radius) / 16.0).floor() as i64;
    let tile = |x: i64, y: i64| map.lines().nth(y.try_into().ok()?)?.chars().nth(x.try_into().ok()?);
    tiles(y).all(|y| tiles(x).all(|x| tile(x, y).is_some_and(|tile| tile != '#')))
}

#[test]
fn a_wide_body_takes_the_gap_that_it_fits_and_a_small_one_the_nearer() {
    for radius in [4, 8, 11, 15] {
        let mut sim =
            twinned(WALL, &format!("[species.bear]\nobeys = true\nroam = 'still'\nradius = {radius}"));
        sim.world.order(sim.first().id(), Order::Go(at(10, 0), Gait::Walk)).unwrap();
        let mut lowest: f64 = 0.0;
        while sim.count("order_ended") == 0 && sim.world.now() < 600 {
            sim.run(1);
            assert!(is_clear_of_walls(&sim, WALL, radius.into()), "{radius}: {:?}", sim.first().position());
            lowest = lowest.max(pixels(sim.first().position().y));
        }
        assert!(
            matches!(sim.events.last(), Some(Event::OrderEnded { ending: Ending::Done, .. })),
            "{radius}"
        );
        assert!(distance(sim.first().position(), at(10, 0)) < 13.0);
        assert_eq!(lowest > 80.0, radius > 7, "{radius}");
    }
}

#[test]
fn a_wide_body_knows_that_there_is_no_way_through_a_narrow_door() {
    let mut sim =
        twinned("b..#...\n.......\n...#...\n", "[species.bear]\nobeys = true\nroam = 'still'\nradius = 12");
    sim.world.order(sim.first().id(), Order::Go(at(6, 1), Gait::Walk)).unwrap();
    sim.run(60);
    let no_way = Ending::Failed(Failure::NoWay);
    assert!(matches!(sim.events[..], [Event::OrderEnded { ending, .. }] if ending == no_way));
    assert_eq!(sim.world.place(sim.first().id(), at(3, 1)), Err(Refused::Blocked));
    let wall = sim.world.terrain(Tile::new(3, 0)).unwrap_or(TerrainId::new(1));
    assert_eq!(sim.world.set_terrain(Tile::new(1, 1), wall), Err(Refused::Blocked));
}

#[test]
fn a_wide_hunter_finds_and_bites_one_in_a_corner_and_never_touches_a_wall() {
    for seed in 0..8 {
        let rest = "[species.bear]\nradius = 15\nattacks = ['player']\nsenses.view = 360\nzones.green = 200\nTIRELESS";
        let mut sim = Sim::of(&compile(WALL, rest), seed);
        sim.world.place(PLAYER, Vector::from_pixels(171, 107)).unwrap();
        let has_bitten = sim.until(5400, |sim| {
            assert!(is_clear_of_walls(sim, WALL, 15.0));
            sim.count("bit") > 0
        });
        assert!(has_bitten.is_some(), "seed {seed}");
    }
}

#[test]
fn a_wide_grazer_eats_along_a_wall_flees_and_walks_a_route_of_corners() {
    let map = "e.........\n..........\n....##....\n..........\n.........,\n";
    let route = "terrain.clover = { symbol = ',', food = 5 }\nroutes.round = { nodes = [[0, 0], [9, 0], [9, 4], [0, 4]], closed = true }\n\
                 [species.elk]\nradius = 13\nwalk = 40\n[[spawn]]\nspecies = 'elk'\nmarker = \"e\"\nroute = 'round'";
    let mut sim = twinned(map, route);
    for corner in [at(9, 0), at(9, 4), at(0, 4), at(0, 0), at(9, 0)] {
        assert!(
            sim.until(400, |sim| distance(sim.first().position(), corner) < 12.0).is_some(),
            "{corner:?}"
        );
    }
    let grazer = "terrain.clover = { symbol = ',', food = 5 }\n[species.elk]\nradius = 13\neats = ['clover']\nsenses.smell = 200";
    let mut sim = twinned(map, grazer);
    sim.feel(Stimulus::Hunger, 90);
    assert!(sim.until(600, |sim| sim.count("ate") > 0).is_some());
    let before = sim.first().position();
    sim.world.make_noise(before - Vector::from_pixels(0, 20), Length::from_pixels(60));
    sim.run(60);
    assert!(distance(before, sim.first().position()) > 30.0 && is_clear_of_walls(&sim, map, 13.0));
}

#[test]
fn wide_bodies_make_room_for_each_other() {
    let spawn = "[species.ox]\nradius = 14\n[[spawn]]\nspecies = 'ox'\nat = [5, 5]\ncount = 2";
    let compiled = compile(&field(12, 12, &[]), spawn);
    let gaps = (1..=40).flat_map(|seed| {
        let mut sim = Sim::of(&compiled, seed);
        sim.run(90);
        sim.sample(600, |sim| distance(sim.nth(0).position(), sim.nth(1).position()))
    });
    assert!(gaps.filter(|&gap| gap < 22.0).count() < 40 * 15);
}

#[test]
fn a_state_with_a_larger_body_waits_until_there_is_room_for_it() {
    let map = format!("{0}...\nb{1}...\n{0}...\n", "#".repeat(12), ".".repeat(11));
    let mut sim =
        twinned(&map, "[species.bear]\nroam = 'still'\nstates.grown = { radius = 12, when.age.above = 0.1 }");
    sim.run(60);
    assert_eq!(sim.first().state(), None);
    sim.world.place(sim.first().id(), at(13, 1)).unwrap();
    sim.run(10);
    assert_eq!(sim.first().state(), Some(StateId::new(0)));
}
