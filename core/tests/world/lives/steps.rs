//! Each kind of step, and each way to fail.

use tinyfauna_core::world::{Failure, ItemId};

use super::*;

#[test]
fn go_walks_and_run_runs_onto_the_target() {
    for (steps, seconds) in [("'go water'", 77.0 / 24.0), ("'run water'", 77.0 / 60.0)] {
        let mut sim = errand("a....~.", steps, "facing = 0");
        assert_near(sim.next("finished"), seconds, 0.5);
        assert!(sim.gap_to(at(5, 0)) <= 4.0);
    }
}

#[test]
fn go_rounds_a_wall_and_ends_beside_what_cannot_be_entered() {
    let mut sim = errand("a.#.o\n..#..\n.....", "'go rock'", "");
    sim.next("finished");
    assert_near(sim.gap_to(at(4, 0)), 14.0, 2.0);
}

#[test]
fn follow_keeps_close_and_runs_when_it_falls_behind() {
    let mut sim = errand(&field(30, 1, &[('a', 0, 0), ('@', 5, 0)]), "'follow player 10'", "");
    assert!(sim.sample(75, |sim| sim.first().gait()).contains(&Gait::Sprint));
    assert_near(sim.gap(), 20.0, 2.0);
    sim.walk(1, 0, 120);
    assert!(sim.gap() < 64.0);
    assert_near(sim.next("finished"), 3.5, 0.3);
    assert_near(sim.gap(), 20.0, 2.0);
}

#[test]
fn avoid_trots_and_flee_runs_until_far_enough() {
    let map = field(24, 9, &[('@', 3, 4), ('a', 4, 4)]);
    for (steps, gap, speed) in [("'avoid player'", 96.0, 42.0), ("'flee player 64'", 64.0, 60.0)] {
        let mut sim = errand(&map, steps, "facing = 0");
        sim.run(15);
        assert_near(pixels(sim.first().speed()) * 30.0, speed, 1.0);
        sim.next("finished");
        assert_near(sim.gap(), gap + 4.0, 5.0);
    }
}

#[test]
fn stalk_sneaks_to_just_inside_yellow_unseen_by_one_that_would_see_a_walker() {
    for (steps, is_noticed) in [("'stalk buck'", false), ("'go buck'", true)] {
        let buck = "[species.buck]\nIDLE\nfears = ['ant']\nzones = { green = 70, yellow = 20 }";
        let mut sim = errand("a.....b..", steps, &format!("sneak = 12\n{buck}"));
        sim.until(900, |sim| sim.gap_to(at(6, 0)) < 45.0).unwrap();
        assert_eq!(sim.nth(1).target().is_some(), is_noticed);
        if !is_noticed {
            assert_near(pixels(sim.first().speed()) * 30.0, 12.0, 0.5);
            sim.next("finished");
            assert_near(sim.gap_to(at(6, 0)), 43.0, 1.5);
        }
    }
}

#[test]
fn stalk_ends_when_the_target_bolts() {
    let buck = "[species.buck]\nIDLE\nfears = ['ant']\nzones = { green = 200, yellow = 70 }";
    let mut sim = errand(&field(20, 5, &[('a', 0, 2), ('b', 5, 2)]), "'stalk buck 10'", buck);
    sim.next("finished");
    assert!(sim.nth(1).action() == Action::Flee && sim.gap_to(sim.nth(1).position()) > 48.0);
}

#[test]
fn surround_spreads_allies_evenly_round_a_ring() {
    let map = field(13, 11, &[('a', 2, 4), ('a', 2, 5), ('a', 2, 6), ('@', 7, 5)]);
    let mut sim = errand(&map, "'surround player 40', 'wait 60'", "");
    sim.run(300);
    for one in 0..3 {
        let (here, next) = (sim.nth(one).position(), sim.nth((one + 1) % 3).position());
        assert_eq!(sim.nth(one).step(), Some((1, "wait")));
        assert_near(distance(here, at(7, 5)), 40.0, 5.0);
        assert_near(distance(here, next), 40.0 * 3f64.sqrt(), 14.0);
    }
}

#[test]
fn attack_gives_a_bite_needs_no_roll_and_ends_with_the_target_dead() {
    let mut sim = errand("a...b", "'attack bug'", "[species.bug]\nIDLE\nwalk = 0\nrun = 0");
    sim.next("finished");
    assert_eq!(["bit", "died", "rolled"].map(|name| sim.count(name)), [3, 1, 0]);
}

#[test]
fn eat_takes_one_mouthful_of_a_terrain_an_item_or_anything_that_it_eats() {
    let nut = "[items.nut]\n[[spawn]]\nitem = 'nut'\nmarker = 'n'";
    for (steps, diet, column) in
        [("'eat grass'", "", 0), ("'eat nut'", "", 6), ("'eat'", "eats = ['grass']", 0)]
    {
        let keys = "stimuli.hunger = 0.5\nlife.hunger = 0\nreactions.eat = false";
        let mut sim = errand(",..a..n", steps, &format!("{keys}\n{diet}\n{nut}"));
        sim.next("finished");
        assert!(sim.count("ate") == 1 && sim.gap_to(at(column, 0)) < 10.0, "{steps}");
        assert_near(share(sim.first().stimulus(Stimulus::Hunger)), 0.2, 0.01);
    }
}

#[test]
fn take_and_drop_move_an_item() {
    let gem = "[items.gem]\n[[spawn]]\nitem = 'gem'\nmarker = 'g'";
    let mut sim = errand("a...g", "'take gem', 'take gem', 'go home', 'drop'", gem);
    sim.next("took");
    assert_eq!((sim.first().cargo(), sim.world.items().count()), (Some(ItemId::new(2)), 0));
    sim.next("finished");
    assert_eq!((sim.first().cargo(), sim.count("took")), (None, 1));
    assert!(distance(sim.world.items().next().unwrap().position(), at(0, 0)) <= 4.0);
}

#[test]
fn hide_goes_to_the_nearest_cover_or_the_terrain_named_and_crouches() {
    for (steps, column) in [("'hide 2'", 0), ("'hide water 2'", 6)] {
        let mut sim = errand("*.a...~*", steps, "");
        sim.until(200, |sim| sim.first().gait() == Gait::Sneak).unwrap();
        assert!(sim.gap_to(at(column, 0)) <= 4.0);
        assert_near(sim.next("finished"), 2.0, 0.1);
    }
}

#[test]
fn timed_steps_take_their_usual_time_or_the_one_given() {
    for (step, usual) in
        [("wait", 1.0), ("face player", 1.0), ("sleep", 5.0), ("search", 4.0), ("follow player", 3.0)]
    {
        for (steps, seconds) in [(format!("'{step}'"), usual), (format!("'{step} 2.5'"), 2.5)] {
            let mut sim = errand(&field(9, 9, &[('a', 4, 4), ('@', 5, 4)]), &steps, "");
            sim.next("began");
            assert_near(sim.next("finished"), seconds, 0.05);
        }
    }
}

#[test]
fn face_turns_on_the_spot() {
    let mut sim = errand("a\n.\n@", "'face player'", "facing = 270");
    sim.next("finished");
    assert_eq!((sim.first().position(), sim.first().heading().to_bits()), (at(0, 0), 16384));
}

#[test]
fn sleep_rests_and_heals() {
    let map = "a\n";
    let rest = "[species.ant]\nstimuli = { fatigue = 0.9, health = 0.5 }\nreactions.rest = false\nreactions.nap.do = ['sleep 6']";
    let mut sim = Sim::new(map, rest);
    sim.next("finished");
    assert_near(share(sim.first().stimulus(Stimulus::Fatigue)), 0.3, 0.04);
    assert_near(share(sim.first().health()), 0.6, 0.01);
}

#[test]
fn search_stays_about_the_target_and_wander_moves_off() {
    let map = field(21, 21, &[('a', 10, 10)]);
    let mut sim = errand(&map, "'search home 20'", "");
    let furthest = sim.sample(590, |sim| sim.gap_to(at(10, 10))).into_iter().fold(0.0, f64::max);
    assert!((16.0..80.0).contains(&furthest), "{furthest}");

    let mut sim = errand(&map, "'wander 3'", "");
    let seconds = sim.next("finished");
    assert_near(seconds, 3.0, 1.6);
    assert_near(sim.gap_to(at(10, 10)), 24.0 * seconds, 12.0);
}

#[test]
fn fly_flies_a_pattern_that_aims_at_the_target() {
    let dart = "shots.damage = 0.25\n[patterns.dart]\nsteps = ['aim', 'move 0.5', 'fire']";
    let mut sim = errand("@....a", "'fly dart player'", &format!("facing = 0\n{dart}"));
    sim.next("finished");
    assert_near(sim.gap(), 50.0, 2.5);
    assert_eq!(sim.count("fired"), 1);
}

#[test]
fn raise_and_lower_move_needs_and_stimuli() {
    let steps = "'raise joy', 'lower joy 0.25', 'raise custom1 0.5', 'lower health 0.1'";
    let mut sim = errand("a", steps, "needs.joy = {}");
    sim.next("finished");
    let ant = sim.first();
    let levels = [ant.needs().next().unwrap(), ant.stimulus(Stimulus::Custom1), ant.health()];
    assert_eq!(levels.map(Score::to_percent), [75, 50, 90]);
}

#[test]
fn a_step_that_fails_says_which_it_was_and_why() {
    let things = "[items.gem]\n[items.nut]\n[[spawn]]\nitem = 'gem'\nat = [1, 0]\n[[spawn]]\nitem = 'nut'\nat = [1, 0]";
    for (map, steps, failure) in [
        ("a.", "'wait', 'go water'", (1, Failure::NoTarget)),
        ("a.#~", "'go water'", (0, Failure::NoWay)),
        ("a@", "'flee player'", (0, Failure::Cornered)),
        ("a.", "'wait', 'drop'", (1, Failure::Cargo)),
        ("a.", "'take gem', 'take nut'", (1, Failure::Cargo)),
    ] {
        let mut sim = errand(map, steps, things);
        assert_eq!(sim.next_failure(), failure, "{steps}");
        assert_eq!((sim.first().last_failure().unwrap().1, sim.count("finished")), (failure.1, 0));
    }
}

#[test]
fn a_target_that_slips_away_is_lost_and_one_that_is_taken_away_is_gone() {
    let map = field(30, 1, &[('a', 0, 0), ('@', 5, 0)]);
    let mut sim = errand(&map, "'follow player 60'", "");
    sim.run(10);
    sim.world.place(PLAYER, at(29, 0)).unwrap();
    assert_eq!(sim.next_failure(), (0, Failure::Lost));
    assert!(sim.gap_to(at(5, 0)) < 6.0, "it has been to look");

    let mut sim = errand("a....b", "'go bug'", "[species.bug]\nIDLE");
    sim.run(10);
    sim.world.remove(sim.nth(1).id()).unwrap();
    assert_eq!(sim.next_failure(), (0, Failure::Gone));
}

#[test]
fn an_attack_fails_when_it_is_too_tired_to_run() {
    let rest = "[species.ant]\nlife.stamina = 1\nsenses.view = 360\nreactions.hunt.do = ['attack player']";
    let mut sim = Sim::new("a....@\n", rest);
    assert_eq!(sim.next_failure(), (0, Failure::Spent));
}

#[test]
fn of_two_that_reach_for_one_item_at_once_only_one_goes_on_to_the_next_step() {
    // They are too far apart to see what the other is after.
    let gem = "think = 1\nturn = 5400\n[items.gem]\n[[spawn]]\nitem = 'gem'\nat = [4, 0]";
    let mut sim = errand("a.......a", "'take gem', 'wait 5'", gem);
    assert_eq!(sim.next_failure(), (0, Failure::Gone));
    assert_eq!(sim.count("took"), 1);
}
