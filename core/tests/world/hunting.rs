use tinyfauna_core::senses::Zone;

use crate::world::sim::*;

const WOLF: &str = "[species.wolf]\nattacks = ['player']\nsenses.view = 360\nroam = 'still'\nTIRELESS\n";

#[test]
fn each_zone_has_its_reaction() {
    let rest = format!("{WOLF}think = 1\nzones = {{ green = 96, yellow = 48, red = 14 }}");
    let mut sim = Sim::new("w......@", &rest);
    assert_eq!(sim.story(60), [Action::Roam], "at 112 pixels it is in the grey");
    sim.world.place(PLAYER, Vector::from_pixels(8 + 95, 8)).unwrap();
    let log = sim
        .sample(120, |sim| (sim.first().action(), sim.gap(), pixels(sim.first().speed()), sim.count("bit")));

    assert_eq!(log.iter().filter(|entry| entry.0 == Action::Notice && entry.2 == 0.0).count(), 12);
    for pair in log[13..].windows(2) {
        let ((_, gap, _, bites), (action, now, speed, later)) = (pair[0], pair[1]);
        match gap {
            48.1.. => assert!(action == Action::Approach && (speed - 0.8).abs() < 0.01, "{pair:?}"),
            14.0..47.9 => assert!(action == Action::Attack && (speed - 2.0).abs() < 0.01, "{pair:?}"),
            _ => {}
        }
        assert!(later == bites || now <= 14.0);
    }
    assert!(sim.count("bit") > 0);
    assert_eq!((sim.count("noticed"), sim.count("rolled")), (1, 1));
}

#[test]
fn a_target_that_hovers_on_an_edge_causes_no_flicker() {
    let mut sim = Sim::new("w........@", &format!("{WOLF}walk = 0\nrun = 0\nthink = 1"));
    for (edge, zone) in [(96, Zone::Green), (48, Zone::Yellow)] {
        for tick in 0..100 {
            sim.world.place(PLAYER, Vector::from_pixels(8 + edge + [-2, 2][tick % 2], 8)).unwrap();
            sim.run(1);
            assert_eq!(sim.first().zone(), zone);
        }
    }
    assert_eq!(sim.count("noticed"), 1);
}

#[test]
fn an_attacker_stops_at_reach_and_bites_a_player_who_stands_still() {
    let mut sim =
        Sim::new(&field(7, 7, &[('w', 1, 1), ('@', 4, 3)]), &format!("{WOLF}damage = 0.01\nturn = 90"));
    sim.until(300, |sim| sim.count("bit") == 2).unwrap();
    let poses = sim.sample(240, |sim| (sim.first().position(), sim.first().heading()));
    assert!(poses.iter().all(|pose| *pose == poses[0]));
    assert_eq!(sim.count("bit"), 12);
}

#[test]
fn a_classic_chaser_takes_as_long_as_the_longer_axis() {
    let rest = format!(
        "{WOLF}chase = 'classic'\nrun = 60\nzones = {{ green = 300, yellow = 300, red = 0 }}\nsenses.notice = 0"
    );
    let mut sim = Sim::new(&field(12, 6, &[('w', 0, 0), ('@', 10, 4)]), &rest);
    assert_eq!(sim.until(200, |sim| sim.gap() < 0.5), Some(160 / 2));
}

fn capture_time(chase: &str, hunter: (usize, usize), (x, y): (i8, i8)) -> u32 {
    let rest = format!(
        "player.walk = 30\n{WOLF}chase = '{chase}'\nrun = 60\nturn = 5400\nthink = 1\nzones = {{ green = 300, yellow = 300, red = 2 }}\nsenses.notice = 0"
    );
    let mut sim = Sim::new(&field(21, 21, &[('@', 10, 10), ('w', hunter.0, hunter.1)]), &rest);
    sim.input = Input::new().towards(x, y);
    sim.until(200, |sim| sim.count("bit") > 0).unwrap()
}

#[test]
fn the_same_chase_rotated_and_mirrored_takes_the_same_time_and_leading_is_faster() {
    let cases = [((4, 10), (0, 1)), ((4, 10), (0, -1)), ((16, 10), (0, 1)), ((16, 10), (0, -1))];
    let turned = cases.map(|((a, b), (x, y))| ((b, a), (y, x)));
    let times = |chase| {
        cases.iter().chain(&turned).map(|&(at, way)| capture_time(chase, at, way)).collect::<Vec<_>>()
    };
    let (smooth, lead) = (times("smooth"), times("lead"));
    assert_eq!((&smooth, &lead), (&vec![smooth[0]; 8], &vec![lead[0]; 8]));
    // 96 x 2 / (4 - 1) = 64 ticks, and 96 / sqrt(3) = 55.4.
    assert!(smooth[0].abs_diff(64) <= 3 && lead[0].abs_diff(55) <= 3, "{smooth:?} {lead:?}");
}

#[test]
fn a_hunter_goes_round_a_fence_to_what_it_sees() {
    let mut sim = Sim::new(
        ".......\n.+++++.\n...w.+@\n.+++++.\n.......",
        &format!("{WOLF}zones = {{ green = 200, yellow = 200 }}"),
    );
    assert!(sim.until(300, |sim| sim.count("bit") > 0).is_some());
    assert!(sim.world.paths_found() > 0);
}

#[test]
fn the_view_cone_hides_a_sneak_from_behind_but_not_a_sprinter() {
    let rest = "[species.wolf]\nattacks = ['player']\nroam = 'still'\nfacing = 180\nsenses = { view = 120, hearing = 60 }";
    let notice_gap = |gait| {
        let mut sim = Sim::new("..w.......@", rest);
        sim.input = Input::new().towards(-1, 0).with_gait(gait);
        sim.until(400, |sim| sim.count("noticed") > 0).map(|_| sim.gap()).unwrap()
    };
    assert!((49.0..=60.0).contains(&notice_gap(Gait::Sprint)));
    assert!((17.0..=24.0).contains(&notice_gap(Gait::Walk)));
    assert!(notice_gap(Gait::Sneak) <= 14.0);
}

#[test]
fn sneaking_cover_and_night_each_shorten_sight() {
    let is_seen = |floor: &str, gait, light| {
        let mut sim = Sim::new("w....@....", &format!("map.floor = '{floor}'\n{WOLF}"));
        sim.input = Input::new().with_gait(gait);
        sim.world.set_light(light);
        // The first tick, in which the player takes up its gait, is spent out of sight.
        sim.world.place(PLAYER, Tile::new(9, 0).centre()).unwrap();
        sim.run(1);
        sim.world.place(PLAYER, Tile::new(5, 0).centre()).unwrap();
        sim.run(20);
        sim.count("noticed") > 0
    };
    assert!(is_seen("ground", Gait::Walk, Score::ONE));
    assert!(!is_seen("ground", Gait::Sneak, Score::ONE));
    assert!(!is_seen("bush", Gait::Walk, Score::ONE));
    assert!(!is_seen("ground", Gait::Walk, Score::ZERO));
}

const CORNERS: &str = "
    w..@..#....
    #####.#.##.
    #####...##.
    ##########.";

fn run_round_corners(sim: &mut Sim) {
    for (x, y, tiles) in [(1, 0, 2), (0, 1, 2), (1, 0, 2), (0, -1, 2), (1, 0, 3), (0, 1, 3)] {
        sim.walk(x, y, tiles * 8);
    }
}

#[test]
fn a_hunter_goes_to_the_last_seen_point_and_then_takes_the_trail() {
    let mut sim =
        Sim::new(CORNERS, &format!("player.walk = 60\n{WOLF}walk = 10\nrun = 20\nsenses.hearing = 0"));
    let mut ahead = sim.clone();
    run_round_corners(&mut ahead);
    assert_eq!(ahead.first().action(), Action::Attack);
    let corner = ahead.first().last_seen().unwrap();
    assert!(distance(corner, Tile::new(5, 0).centre()) < 16.0, "it knows no more than it saw");

    run_round_corners(&mut sim);
    sim.until(200, |sim| sim.first().action() == Action::Track).unwrap();
    assert!(distance(sim.first().position(), corner) < 8.0);
    assert!(sim.until(600, |sim| sim.count("bit") > 0).is_some());
    assert_eq!(sim.count("rolled"), 1, "it is all one encounter");
}

#[test]
fn a_hunter_with_no_nose_searches_the_last_seen_point_and_gives_up() {
    let mut sim = Sim::new(
        CORNERS,
        &format!("player.walk = 60\n{WOLF}walk = 10\nrun = 20\nsenses.hearing = 0\nsenses.nose = 0"),
    );
    run_round_corners(&mut sim);
    assert_eq!(sim.story(900)[..3], [Action::Attack, Action::Search, Action::Roam]);
    assert_eq!((sim.count("bit"), sim.first().target()), (0, None));
}

const BLIND: &str = "player.walk = 60\n[species.wolf]\nattacks = ['player']\nroam = 'still'\nzones = { green = 20, yellow = 20 }\nsenses.hearing = 0\nTIRELESS";

fn release_wolf(sim: &mut Sim, at: Tile) {
    sim.world.spawn(SpeciesId::new(1), at.centre()).unwrap();
}

#[test]
fn a_hidden_player_is_found_round_corners_from_prints_alone() {
    let compiled = compile(&CORNERS.replace('w', "."), BLIND);
    for seed in SEEDS {
        let mut sim = Sim::of(&compiled, seed);
        run_round_corners(&mut sim);
        release_wolf(&mut sim, Tile::new(4, 0));
        assert!(sim.until(300, |sim| sim.count("bit") > 0).is_some());
        assert_eq!((sim.count("found_trail"), sim.count("lost_trail")), (1, 0));
    }
}

#[test]
fn a_tracker_keeps_to_its_owner_where_a_fresher_trail_crosses() {
    let mut sim = Sim::new(&field(15, 9, &[('@', 0, 4), ('@', 7, 8)]), BLIND);
    sim.walk(1, 0, 110);
    (0..60).for_each(|_| sim.world.tick(&[Input::new(), Input::new().towards(0, -1)]));
    release_wolf(&mut sim, Tile::new(1, 4));
    sim.until(300, |sim| sim.count("bit") > 0).unwrap();
    assert!(sim.player().health() < Score::ONE);
}

#[test]
fn wading_breaks_a_trail_and_the_hunter_searches_and_gives_up() {
    let compiled = compile("@.....~~~~~.....", BLIND);
    for seed in SEEDS {
        let mut sim = Sim::of(&compiled, seed);
        sim.walk(1, 0, 170);
        assert!(sim.world.prints().all(|print| !(96..176).contains(&print.position().x.pixels())));
        release_wolf(&mut sim, Tile::new(1, 0));
        assert!(sim.story(300).ends_with(&[Action::Track, Action::Search, Action::Roam]));
        assert_eq!((sim.count("lost_trail"), sim.count("bit")), (1, 0));
    }
}

#[test]
fn a_trail_that_fades_ahead_of_a_slow_hunter_is_lost() {
    let rest = format!("player.prints.lifetime = 4\n{BLIND}\nwalk = 10\nrun = 10");
    let mut sim = Sim::new("@...............", &rest);
    sim.walk(1, 0, 110);
    release_wolf(&mut sim, Tile::new(1, 0));
    sim.run(600);
    assert_eq!((sim.count("found_trail"), sim.count("lost_trail"), sim.count("bit")), (1, 1, 0));
}

#[test]
fn prints_expire_on_time_with_nobody_near_and_across_the_wrap() {
    for start in [0, u32::MAX - 40, u32::from(u16::MAX) - 40] {
        let mut sim = Sim::new("@....", "player.prints.lifetime = 2");
        sim.world.set_now(start);
        sim.input = Input::new().towards(1, 0);
        sim.until(30, |sim| sim.world.prints().count() == 1).unwrap();
        sim.input = Input::new();
        assert_eq!(sim.until(100, |sim| sim.world.prints().count() == 0), Some(59));
    }
}

#[test]
fn a_crowd_of_rabbits_cannot_push_out_the_players_prints() {
    let rabbits =
        "[species.rabbit]\nprints = { spacing = 2, keep = 16 }\n[[spawn]]\nspecies = 'rabbit'\ncount = 50";
    let mut sim = Sim::new(&field(60, 5, &[('@', 0, 2)]), &format!("player.life.stamina = 0\n{rabbits}"));
    sim.input = Input::new().with_gait(Gait::Sprint);
    (0..2).for_each(|lap| sim.walk([1, -1][lap], 0, 300));
    let (own, others): (Vec<_>, Vec<_>) = sim.world.prints().partition(|print| print.owner() == PLAYER);
    assert_eq!(others.len(), 16);
    assert!(share(own[0].freshness()) < 0.02, "the oldest is at the very end of its life");
}

#[test]
fn bait_draws_a_hunter_off_its_prey() {
    let rest = "[species.wolf]\nattacks = ['player']\nbait = true\nsenses.view = 360\nroam = 'still'";
    let mut sim = Sim::new("....w....@", rest);
    sim.until(60, |sim| sim.first().action() == Action::Approach).unwrap();
    sim.world.drop_bait(Tile::new(1, 0).centre()).unwrap();
    sim.until(200, |sim| sim.count("ate") == 1).unwrap();
    assert_eq!((sim.world.baits().count(), sim.count("bit")), (0, 0));
}

#[test]
fn a_boar_defends_its_ground_and_no_more() {
    let rest = "player.walk = 70\n[species.boar]\nattacks = ['player']\nroam = 'still'\nsenses.view = 360\nhome = { range = 60, guards = true }";
    let mut sim = Sim::new("b....@..........", rest);
    assert_eq!(sim.story(60), [Action::Roam]);
    sim.walk(-1, 0, 14);
    sim.until(60, |sim| sim.first().action() == Action::Attack).unwrap();
    sim.run(6);
    sim.walk(1, 0, 20);
    sim.run(200);
    assert_eq!((sim.count("bit"), sim.first().position()), (0, Tile::new(0, 0).centre()));
}

#[test]
fn creatures_in_opposite_corners_of_the_largest_map_are_far_apart() {
    let map = field(1024, 1024, &[('w', 0, 0), ('@', 1023, 1023)]);
    let mut sim = Sim::new(&map, &format!("{WOLF}zones = {{ green = 1024, yellow = 1024, red = 1024 }}"));
    sim.world.damage(sim.first().id(), Score::percent(1), Some(PLAYER)).unwrap();
    sim.run(20);
    assert_eq!((sim.count("noticed"), sim.count("bit")), (0, 0));
}
