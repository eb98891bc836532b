use crate::world::sim::*;

const DEER: &str = "[species.deer]\nfears = ['player']\nsenses.view = 360\nroam = 'still'\nTIRELESS\n";

#[test]
fn an_evader_gains_distance_in_the_open_in_both_forms() {
    for form in ["smooth", "classic"] {
        let mut sim =
            Sim::new(&field(21, 21, &[('@', 9, 9), ('d', 10, 10)]), &format!("{DEER}chase = '{form}'"));
        let gaps = sim.sample(55, Sim::gap);
        assert!(gaps.is_sorted() && gaps[54] > 80.0, "{form}: {gaps:?}");
    }
}

#[test]
fn a_deer_against_a_wall_runs_along_it() {
    for (form, ticks) in [("smooth", 60), ("classic", 70)] {
        let mut sim =
            Sim::new(&field(5, 21, &[('@', 2, 10), ('d', 4, 10)]), &format!("{DEER}chase = '{form}'"));
        sim.run(ticks);
        assert!(sim.gap() > 85.0 && sim.first().position().x.pixels() > 64, "{form}: {}", sim.gap());
    }
}

#[test]
fn a_cornered_deer_breaks_out_along_the_wall() {
    let compiled = compile(&field(12, 12, &[('d', 0, 0), ('@', 3, 3)]), DEER);
    for seed in SEEDS {
        let mut sim = Sim::of(&compiled, seed);
        sim.walk(-1, -1, 36);
        sim.run(45);
        assert!(sim.gap() > 60.0, "seed {seed}: {}", sim.gap());
    }
}

#[test]
fn in_a_dead_end_it_fights_if_it_can_and_otherwise_breaks_out() {
    let mut armed = Sim::new("d..@......", &format!("{DEER}damage = 0.1"));
    assert_eq!(armed.story(20), [Action::Notice, Action::Attack]);

    let mut meek = Sim::new("d..@......", DEER);
    meek.walk(-1, 0, 24);
    meek.run(45);
    assert!(meek.first().position().x > meek.player().position().x + Length::from_pixels(40));
}

#[test]
fn a_one_tick_bite_is_answered_in_the_next_tick_at_every_phase() {
    for (arms, answer) in [("", Action::Flee), ("damage = 0.1", Action::Attack)] {
        let rest = format!(
            "player.damage = 0.05\nplayer.zones.red = 20\n[species.deer]\nthink = 8\nroam = 'still'\n{arms}"
        );
        for phase in 0..8 {
            let mut sim = Sim::new("..@d......", &rest);
            sim.run(16 + phase);
            sim.input = Input::new().with_attack(true);
            sim.run(1);
            sim.input = Input::new();
            assert_eq!((sim.count("bit"), sim.story(1)), (1, vec![answer]), "phase {phase}");
        }
    }
}

#[test]
fn no_bite_passes_a_wall_a_fence_or_a_diagonal_gap() {
    let rest = "[species.wolf]\nattacks = ['player']\nzones = { green = 96, yellow = 96, red = 60 }\nsenses.view = 360";
    for (map, is_bitten) in
        [("w#@", false), ("w+@", false), ("w#\n#@", false), ("w+\n+@", false), ("w.@", true)]
    {
        let mut sim = Sim::new(map, rest);
        // Pacing makes it heard.
        (0..60).for_each(|step| sim.walk([1, -1][step % 2], 0, 3));
        assert_eq!(sim.count("bit") > 0, is_bitten, "{map}");
    }
}

#[test]
fn top_speed_never_crosses_a_wall() {
    let rest = "player.walk = 450\n[species.hare]\nwalk = 450\nturn = 5400\nradius = 1\nwander.hold = 0.2";
    let mut sim = Sim::new("@.#...\n.h#...\n..#...\n##....", rest);
    for tick in 0..2000 {
        sim.walk([1, 1, 0, -1][tick / 3 % 4], [0, 1, 1, -1][tick / 3 % 4], 1);
        assert!(
            [sim.player(), sim.first()]
                .iter()
                .all(|one| one.position().x.pixels() < 32 && one.position().y.pixels() < 48)
        );
    }
}

#[test]
fn a_hungry_fox_kills_and_eats_and_a_fed_one_does_not_hunt() {
    let rest = "[species.fox]\neats = ['rabbit']\nsenses.view = 360\nstimuli.hunger = 0\n[species.rabbit]\nwalk = 10";
    let mut sim = Sim::new("f..r\n....", rest);
    sim.run(300);
    assert_eq!(sim.count("bit"), 0);

    let (fox, rabbit) = (sim.first().id(), sim.nth(1).id());
    sim.feel(Stimulus::Hunger, 80);
    sim.until(600, |sim| sim.count("died") == 1).unwrap();
    assert!(sim.events.iter().any(|event| {
        matches!(*event, Event::Died { creature, cause: Cause::Killed(by), .. } if creature == rabbit && by == Some(fox))
    }));
    sim.run(1);
    assert_eq!((sim.count("bit"), sim.count("ate"), sim.first().action()), (3, 1, Action::Eat));
    assert!(share(sim.first().stimulus(Stimulus::Hunger)) < 0.3);
}

#[test]
fn a_herd_bolts_when_one_of_it_does() {
    let flees = |herds: &str| {
        let mut sim = Sim::new(
            &field(20, 5, &[('@', 0, 2), ('d', 2, 2), ('d', 5, 2)]),
            &format!("{DEER}zones = {{ green = 40, yellow = 40 }}\nsenses.hearing = 0\n{herds}"),
        );
        sim.until(40, |sim| sim.nth(1).action() == Action::Flee).is_some()
    };
    assert!(flees("herds = ['deer']") && !flees(""));
}

#[test]
fn an_archer_shoots_from_a_distance_and_walls_stop_its_shots() {
    let rest = "[species.archer]\nattacks = ['player']\nsenses.view = 360\nroam = 'still'\nzones = { green = 96, yellow = 90 }\nshots.damage = 0.1";
    let mut sim = Sim::new("a....@", rest);
    sim.run(150);
    assert!(sim.count("hit") >= 4 && sim.gap() > 60.0);
    assert!((share(sim.player().health()) - (1.0 - 0.1 * sim.count("hit") as f64)).abs() < 0.001);

    let hits = |map, more: &str| {
        let mut sim = Sim::new(map, &format!("terrain.water.closed_to = ['archer']\n{rest}\n{more}"));
        sim.run(150);
        sim.count("hit")
    };
    assert!(hits("a~~@", "") >= 4 && hits("a....@", "shots.range = 30") >= 3);
    assert_eq!(hits("a.+@", ""), 0);

    let mut player = Sim::new("@.+h", "player = { facing = 0, shots = {} }\n[species.hen]");
    player.input = Input::new().with_attack(true);
    player.run(90);
    assert_eq!((player.count("fired"), player.count("hit")), (3, 0));
}

#[test]
fn a_hunter_that_shoots_its_prey_eats_it() {
    let rest = "[species.archer]\neats = ['hen']\nsenses.view = 360\nstimuli.hunger = 0.8\nshots.damage = 1\n[species.hen]\nrun = 0";
    let mut sim = Sim::new("a..h", rest);
    sim.until(90, |sim| sim.count("ate") == 1).unwrap();
    assert!(share(sim.first().stimulus(Stimulus::Hunger)) < 0.3);
}

#[test]
fn a_starving_wounded_hunter_stays_awake() {
    let rest = "[species.fox]\neats = ['hen']\nsenses.view = 360\nstimuli = { hunger = 1, health = 0.3, fatigue = 0 }\nreactions.rest.health.falling = true\n[species.hen]";
    assert!(!Sim::new("f..........", rest).story(200).contains(&Action::Rest));
}
