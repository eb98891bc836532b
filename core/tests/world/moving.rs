use tinyfauna_core::map::Grid;
use tinyfauna_core::math::Angle;

use crate::world::sim::*;

#[test]
fn a_wanderer_covers_the_room_without_drifting() {
    let compiled = compile(&field(9, 9, &[('m', 4, 4)]), "[species.mouse]\nwalk = 45\nTIRELESS");
    let mut mean = (0.0, 0.0);
    for seed in SEEDS {
        let places = Sim::of(&compiled, seed).sample(6000, |sim| sim.first().position());
        let tiles: std::collections::HashSet<_> = places.iter().map(|&place| Tile::at(place)).collect();
        assert!(tiles.len() >= 73, "seed {seed}: {}", tiles.len());
        places
            .iter()
            .for_each(|place| mean = (mean.0 + pixels(place.x) / 120e3, mean.1 + pixels(place.y) / 120e3));
    }
    assert!((mean.0 - 72.0).abs() < 4.0 && (mean.1 - 72.0).abs() < 4.0, "{mean:?}");
}

#[test]
fn a_wanderer_turns_from_a_wall_the_way_that_its_weights_say() {
    let turning = |weights: &str| {
        let rest = format!("[species.mouse]\nTIRELESS\nwander = {{ hold = 60, pause = 0, {weights} }}");
        let headings = Sim::new(&field(6, 6, &[('m', 2, 2)]), &rest).sample(900, |sim| sim.first().heading());
        headings[20..]
            .windows(2)
            .map(|pair| f64::from((pair[1] - pair[0]).to_bits() as i16) / 65536.0)
            .sum::<f64>()
    };
    assert!(turning("left = 0, right = 1, back = 0") > 1.5);
    assert!(turning("left = 1, right = 0, back = 0") < -1.5);
}

#[test]
fn a_wanderer_is_never_stuck_among_obstacles() {
    let compiled =
        compile("m.#....#\n#.#.##..\n....#..#\n.##...#.", "[species.mouse]\nwander.pause = 0\nTIRELESS");
    for seed in SEEDS {
        let places = Sim::of(&compiled, seed).sample(3000, |sim| sim.first().position());
        assert!(
            places.chunks(90).all(|part| part.iter().any(|&place| distance(place, part[0]) > 2.0)),
            "seed {seed}"
        );
    }
}

#[test]
fn several_creatures_on_one_point_part() {
    let rest = "[species.hen]\nroam = 'still'\nTIRELESS\n[[spawn]]\nspecies = 'hen'\nat = [2, 2]\ncount = 4";
    let mut sim = Sim::new(&field(5, 5, &[]), rest);
    sim.run(30);
    for (one, other) in (0..4).flat_map(|one| (0..one).map(move |other| (one, other))) {
        assert!(distance(sim.nth(one).position(), sim.nth(other).position()) > 6.0);
    }
}

#[test]
fn two_animals_head_on_in_a_one_tile_gap_both_get_through() {
    let mut sim = Sim::new("..####..\nb......b\n..####..", "[species.bear]\nradius = 7\nTIRELESS");
    let goals = [sim.nth(1).position(), sim.nth(0).position()];
    (0..2).for_each(|index| sim.world.set_goal(sim.nth(index).id(), Some(goals[index])).unwrap());
    sim.run(300);
    assert!((0..2).all(|index| distance(sim.nth(index).position(), goals[index]) < 1.0));
}

#[test]
fn arriving_from_sixteen_directions_at_three_speeds_it_then_stays_still() {
    let goal = Tile::new(5, 5).centre();
    for walk in [12, 60, 300] {
        let compiled = compile(
            &field(11, 11, &[('h', 0, 0)]),
            &format!("[species.hen]\nwalk = {walk}\nturn = 200\nTIRELESS"),
        );
        for sixteenth in 0..16 {
            let mut sim = Sim::of(&compiled, sixteenth.into());
            let (hen, start) = (
                sim.first().id(),
                goal + Vector::polar(Angle::from_bits(sixteenth << 12), Length::from_pixels(60)),
            );
            sim.world.place(hen, start).unwrap();
            sim.world.set_goal(hen, Some(goal)).unwrap();
            sim.run(240);
            let poses = sim.sample(100, |sim| (sim.first().position(), sim.first().heading()));
            assert!(
                distance(poses[0].0, goal) < 0.2 && poses.iter().all(|pose| *pose == poses[0]),
                "{walk} {sixteenth}"
            );
        }
    }
}

#[test]
fn a_player_has_the_same_speed_at_every_heading_and_is_no_faster_along_a_wall() {
    for (x, y) in [(1, 0), (1, 1), (0, -1), (-5, 2), (-127, -128), (3, 100)] {
        let mut sim = Sim::new(&field(9, 9, &[('@', 4, 4)]), "");
        sim.input = Input::new().towards(x, y);
        let places = sim.sample(120, |sim| sim.player().position());
        let steps: Vec<f64> = places.windows(2).map(|pair| distance(pair[0], pair[1])).collect();
        assert!((steps[0] / 1.4 - 1.0).abs() < 0.02 && steps.iter().all(|&step| step < 1.4 * 1.005));
    }
}

#[test]
fn terrain_slows_walkers_and_is_open_only_to_those_who_may_cross() {
    let mut sim = Sim::new("@~~~", "");
    sim.walk(1, 0, 20);
    assert!((pixels(sim.player().speed()) - 1.4 * 0.6).abs() < 0.01);

    let rest = "terrain.water.closed_to = ['cat']\nterrain.fence.crossed_by = ['cat']\n[species.cat]\n[species.dog]\n[species.bird]\nflies = true";
    let sim = Sim::new("~+#", rest);
    let open = |species| [0, 1, 2].map(|x| sim.world.grid(SpeciesId::new(species)).is_open(Tile::new(x, 0)));
    assert_eq!([1, 2, 3].map(open), [[false, true, false], [true, false, false], [true; 3]]);
}

#[test]
fn an_animal_finds_its_way_through_a_maze() {
    let maze = "
        m#.....#...#.
        .#.###.#.#.#.
        .#.#...#.#...
        .#.#.###.####
        ...#.........";
    for radius in [1, 4, 7] {
        let mut sim = Sim::new(maze, &format!("[species.mouse]\nwalk = 60\nradius = {radius}\nTIRELESS"));
        let goal = Tile::new(12, 0).centre();
        sim.world.set_goal(sim.first().id(), Some(goal)).unwrap();
        // The way is 40 tiles, or 320 ticks with no turning.
        assert!(
            sim.until(440, |sim| distance(sim.first().position(), goal) < 1.0).is_some(),
            "radius {radius}"
        );
    }
}

#[test]
fn a_herd_keeps_closer_than_loners_do() {
    let spread = |herds: &str, seed| {
        let rest = format!(
            "[species.deer]\nTIRELESS\n{herds}\n[[spawn]]\nspecies = 'deer'\ncount = 6\nat = [20, 20]\nspread = 1"
        );
        let mut sim = Sim::of(&compile(&field(41, 41, &[]), &rest), seed);
        sim.run(900);
        let nearest = |one: Creature<'_>| {
            let others = sim.world.creatures().filter(|other| other.id() != one.id());
            others.map(|other| distance(one.position(), other.position())).fold(f64::MAX, f64::min)
        };
        sim.world.creatures().map(nearest).sum::<f64>()
    };
    let total = |herds| SEEDS.map(|seed| spread(herds, seed)).sum::<f64>();
    assert!(total("herds = ['deer']") < total("") / 2.0);
}

#[test]
fn an_animal_keeps_to_its_home_range() {
    let mut sim = Sim::new(&field(31, 31, &[('b', 15, 15)]), "[species.boar]\nhome.range = 50");
    let furthest = sim
        .sample(6000, |sim| distance(sim.first().position(), sim.first().home()))
        .into_iter()
        .fold(0.0, f64::max);
    assert!((45.0..58.0).contains(&furthest), "{furthest}");
}

const ROUND: &str = "1.......2\n.........\n.........\n.........\n4.......3";

fn guard(map: &str, route: &str, species: &str, spawn: &str) -> Sim {
    let rest = format!(
        "routes.way = {{ {route} }}\n[species.guard]\nTIRELESS\n{species}\n[[spawn]]\nspecies = 'guard'\nroute = 'way'\n{spawn}"
    );
    Sim::new(map, &rest)
}

#[test]
fn nodes_are_visited_in_order_with_a_look_around_only_when_there_is_no_goal() {
    let corners = [(0, 0), (8, 0), (8, 4), (0, 4)].map(|(x, y)| Tile::new(x, y).centre());
    for (spawn, pauses) in [("", true), ("hurry = true", false)] {
        let mut sim = guard(ROUND, "nodes = '1234', closed = true", "walk = 60", spawn);
        let log =
            sim.sample(700, |sim| (sim.first().position(), sim.first().action(), sim.first().heading()));
        let mut visits: Vec<_> = log
            .iter()
            .filter_map(|entry| corners.iter().position(|&node| distance(node, entry.0) < 1.0))
            .collect();
        visits.dedup();
        assert_eq!(visits[..7], [0, 1, 2, 3, 0, 1, 2]);
        let looks: std::collections::HashSet<_> =
            log.iter().filter(|entry| entry.1 == Action::LookAround).map(|entry| entry.2).collect();
        assert_eq!(looks.len() > 8, pauses);
    }
}

#[test]
fn a_walker_with_a_goal_follows_its_route_to_it_without_stopping() {
    let mut sim = guard(ROUND, "nodes = '1234', closed = true", "walk = 60", "");
    let goal = Tile::new(1, 4).centre();
    sim.run(80);
    sim.world.set_goal(sim.first().id(), Some(goal)).unwrap();
    assert_eq!(sim.first().goal(), Some(goal));
    assert_eq!(sim.story(300), [Action::Patrol, Action::GoHome, Action::Roam]);
    assert!(distance(sim.first().position(), goal) < 0.2);
}

/// Ticks to the end of an open route, checking that the walker is never in a wall and then stays put.
fn trip(mut sim: Sim, end: Tile, radius: f64) -> u32 {
    let is_clear =
        |sim: &Sim| sim.world.grid(SpeciesId::new(1)).is_open(Tile::at(sim.first().position()).unwrap());
    let ticks = sim.until(1500, |sim| !is_clear(sim) || sim.first().action() == Action::Roam).unwrap();
    assert!(is_clear(&sim) && distance(sim.first().position(), end.centre()) <= radius + 0.5);
    assert!(sim.sample(60, |sim| sim.first().speed()).iter().all(|&speed| speed == Length::ZERO));
    ticks
}

#[test]
fn wide_nodes_shorten_a_trip_but_never_through_a_wall() {
    let time = |map, radius: u8| {
        trip(
            guard(map, &format!("nodes = '1234', radius = [0, {radius}, {radius}, 0]"), "", "hurry = true"),
            Tile::new(0, 4),
            0.0,
        )
    };
    assert!(time(ROUND, 30) + 40 < time(ROUND, 0));
    let corridor = "1.......2\n########.\n########.\n########.\n4.......3";
    assert!(time(corridor, 100) <= time(corridor, 0));
}

#[test]
fn a_route_ends_despite_a_long_step_or_a_wide_turning_circle() {
    for species in ["walk = 400", "walk = 120\nturn = 30"] {
        trip(guard(ROUND, "nodes = '1234', radius = 2", species, "hurry = true"), Tile::new(0, 4), 2.0);
    }
}

#[test]
fn one_that_grows_against_a_wall_is_moved_no_further_than_it_must_be() {
    let scene = "[species.toad]\nroam = 'still'\nradius = 2\nstates.grown.radius = 6";
    let compiled = compile("#####\n#...#\n#.t.#\n#...#\n#####\n", scene);
    let mut sim = Sim::of(&compiled, 1);
    let (toad, start) = (sim.first().id(), Vector::from_pixels(19, 33));
    sim.world.place(toad, start).unwrap();
    let grown = compiled.scene().species().nth(1).unwrap().states().next().unwrap().id();
    sim.world.set_state(toad, Some(grown)).unwrap();
    sim.run(1);
    let end = sim.first().position();
    assert!(end.y == start.y && (3.0..3.1).contains(&distance(start, end)), "{end:?}");
}
