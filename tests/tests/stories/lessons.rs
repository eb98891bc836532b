//! `pack`, `friend` and `alarm`, each claim over 20 seeds.

use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_core::math::{Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Action, CreatureId, SpeciesId};

use crate::stories::play::{PLAYER, Play, distance, in_project, tile};

/// A lesson with some keys changed.
fn lesson(name: &str, changes: &[(&str, &str)]) -> Compiled {
    let mut source = Source::load(in_project(&format!("firmware/scenes/{name}.toml"))).unwrap();
    for (key, value) in changes {
        source.set(key, value).unwrap();
    }
    source.compile().unwrap()
}

/// In how many of 20 hunts the wolves of `pack` kill the first deer. A hunt lasts from their first charge until
/// none of them is after it any more.
fn kills(changes: &[(&str, &str)]) -> usize {
    let compiled = lesson("pack", changes);
    let succeeds = |mut play: Play<'_>| {
        let (deer, wolves) = (play.all("deer"), play.all("wolf"));
        deer[1..].iter().chain([&PLAYER]).for_each(|&other| play.world.remove(other).unwrap());
        play.until(60, |play| wolves.iter().any(|&wolf| play.get(wolf).action() == Action::Attack));
        play.until(60, |play| wolves.iter().all(|&wolf| play.get(wolf).target() != Some(deer[0])));
        play.all("deer").is_empty()
    };
    Play::each(&compiled).map(succeeds).filter(|&has_killed| has_killed).count()
}

#[test]
fn against_prey_a_tenth_faster_one_wolf_fails_and_four_who_surround_it_succeed() {
    let compiled = lesson("pack", &[]);
    let speed = |name| {
        let species = compiled.scene().species().find(|species| species.name() == name).unwrap();
        f64::from(species.run_speed().to_bits())
    };
    assert!((speed("deer") / speed("wolf") - 1.1).abs() < 0.005);

    let (alone, together) = (kills(&[("spawn.0.count", "1")]), kills(&[]));
    let in_a_rush = kills(&[("species.wolf.reactions.attack.do", "['attack']")]);
    println!("of 20 hunts: one wolf {alone}, four who surround {together}, four who only chase {in_a_rush}");
    assert!(alone < 2 && together > 12, "{alone} alone and {together} together");
    assert!(in_a_rush <= together / 2, "it is the ring that does it, and not their number: {in_a_rush}");
}

#[test]
fn the_pack_is_on_every_side_of_the_deer_before_it_charges() {
    for mut play in Play::each(&lesson("pack", &[])) {
        let (deer, wolves) = (play.the("deer"), play.all("wolf"));
        play.until(20, |play| wolves.iter().any(|&wolf| play.get(wolf).action() == Action::Attack));
        let bearing = |&wolf: &CreatureId| (play.at(wolf) - play.at(deer)).angle().to_bits();
        let mut bearings: Vec<u16> = wolves.iter().map(bearing).collect();
        bearings.sort_unstable();
        let widest = (0..4).map(|place| bearings[(place + 1) % 4].wrapping_sub(bearings[place])).max();
        assert!(widest < Some(u16::MAX / 3), "seed {}: {bearings:?}", play.seed);
    }
}

/// Has the player, where it starts, throw the dog of `friend` some baits, one after another.
fn feed(play: &mut Play<'_>, meals: usize) {
    let dog = play.the("dog");
    for meal in 1..=meals {
        play.world.drop_bait(play.at(PLAYER) - Vector::from_pixels(0, 64)).unwrap();
        play.until(20, |play| play.count(dog, "ate") == meal);
    }
}

/// The furthest that the dog is from the player after each leg of a walk round the field.
fn furthest_on_a_walk(play: &mut Play<'_>) -> i32 {
    let gap_at = |place| {
        play.walk_to(place);
        play.run(3);
        play.gap(play.the("dog"), PLAYER)
    };
    [tile(10, 4), tile(3, 8), tile(12, 11), tile(10, 7)].map(gap_at).into_iter().max().unwrap()
}

#[test]
fn a_dog_fed_three_times_follows_who_fed_it_and_one_fed_twice_does_not() {
    let compiled = lesson("friend", &[]);
    for (meals, follows) in [(2, false), (3, true)] {
        for mut play in Play::each(&compiled) {
            feed(&mut play, meals);
            play.run(60);
            let gap = furthest_on_a_walk(&mut play);
            assert_eq!(gap <= 24, follows, "seed {}: {gap} pixels after {meals} meals", play.seed);
        }
    }
}

#[test]
fn a_fed_dog_defends_who_fed_it_and_neither_follows_nor_defends_another_player() {
    for mut play in Play::each(&lesson("friend", &[("limits.population.player", "2")])) {
        let (dog, wolf) = (play.the("dog"), play.the("wolf"));
        let stranger = play.world.spawn(SpeciesId::new(0), tile(2, 12)).unwrap();
        feed(&mut play, 3);
        play.world.place(stranger, tile(10, 5)).unwrap();
        play.walk_to(tile(12, 7));
        play.run(3);
        assert!(play.gap(dog, PLAYER) <= 24 && play.get(dog).target() == Some(PLAYER), "seed {}", play.seed);

        // The wolf goes for the stranger, in plain sight of the dog.
        play.world.place(stranger, tile(16, 6)).unwrap();
        play.until(60, |play| play.count(wolf, "bit") == 3);
        assert!(play.has_bitten(wolf, stranger) && play.gap(dog, wolf) < 112, "seed {}", play.seed);
        assert_eq!(play.count(dog, "bit"), 0);

        play.world.place(stranger, tile(2, 12)).unwrap();
        play.walk_to(tile(17, 6));
        play.until(60, |play| play.has_bitten(dog, wolf));
    }
}

#[test]
fn a_dog_that_is_hit_keeps_away_from_that_player_a_minute_later_and_from_no_other() {
    for mut play in Play::each(&lesson("friend", &[("limits.population.player", "2")])) {
        let dog = play.the("dog");
        let stranger = play.world.spawn(SpeciesId::new(0), tile(2, 12)).unwrap();
        play.strike(dog);
        play.world.place(PLAYER, tile(12, 12)).unwrap();
        play.run(60);
        for (who, is_shunned) in [(stranger, false), (PLAYER, true)] {
            let (was, dog_at) = (play.at(who), play.at(dog));
            let beside = dog_at + (tile(7, 6) - dog_at).limited(Vector::from_pixels(16, 0).x);
            play.world.place(who, beside).unwrap();
            let actions = play.sample(3, |play| play.get(dog).action());
            let backs_off = actions.iter().any(|action| matches!(action, Action::Flee | Action::KeepAway));
            assert_eq!(backs_off, is_shunned, "seed {}", play.seed);
            assert!(!is_shunned || play.gap(dog, who) >= 48, "seed {}: {}", play.seed, play.gap(dog, who));
            play.world.place(who, was).unwrap();
        }
    }
}

#[test]
fn a_deer_avoids_the_place_where_it_was_attacked() {
    let compiled = lesson("friend", &[]);
    // The seconds of two minutes that it spends near where it was grazing, with the player gone.
    let seconds_there = |mut play: Play<'_>, is_attacked: bool| {
        let deer = play.the("deer");
        play.until(20, |play| play.get(deer).action() == Action::Eat);
        let place = play.at(deer);
        if is_attacked {
            play.strike(deer);
        }
        play.world.remove(PLAYER).unwrap();
        play.run(15);
        play.events.clear();
        let ticks = play.sample(120, |play| distance(play.at(deer), place) < 40);
        assert!(play.count(deer, "ate") >= 10, "seed {}: it goes on grazing", play.seed);
        ticks.iter().filter(|&&is_there| is_there).count() as f64 / 30.0
    };
    let [left_alone, attacked] = [false, true].map(|is_attacked| {
        Play::each(&compiled).map(|play| seconds_there(play, is_attacked)).collect::<Vec<_>>()
    });
    let mean = left_alone.iter().sum::<f64>() / 20.0;
    println!("seconds there: {mean:.1} on average if left alone, and {attacked:.1?} if attacked");
    assert!(mean > 15.0 && attacked.iter().all(|&seconds| seconds == 0.0));
}

#[test]
fn a_guard_calls_those_in_earshot_who_run_to_where_you_were_seen_search_and_return_to_their_posts() {
    for mut play in Play::each(&lesson("alarm", &[])) {
        let guards = play.all("guard");
        let posts: Vec<Vector> = guards.iter().map(|&guard| play.at(guard)).collect();
        let (helpers, witness, far_off) = ([guards[0], guards[1]], guards[2], guards[3]);
        play.run(5);
        assert_eq!(play.count(witness, "called"), 0);

        let seen = tile(8, 10);
        play.world.place(PLAYER, seen).unwrap();
        play.until(2, |play| play.count(witness, "called") == 1);
        play.world.place(PLAYER, tile(21, 13)).unwrap();
        let log = play.sample(10, |play| {
            helpers.map(|id| play.get(id)).map(|one| {
                (
                    one.step().map(|(place, verb)| (place, &*verb.to_owned().leak())),
                    one.speed().to_bits(),
                    one.position(),
                )
            })
        });
        for helper in 0..2 {
            let during = |verb| {
                let steps = log.iter().map(move |both| both[helper]);
                steps.filter(move |(step, ..)| step.is_some_and(|step| step.1 == verb))
            };
            let fastest = during("run").map(|(_, speed, _)| speed * 30 / 256).max();
            assert!(fastest >= Some(55), "seed {}: {fastest:?}", play.seed);
            assert!(distance(during("search").next().unwrap().2, seen) <= 20, "seed {}", play.seed);
            assert!(during("search").count() >= 115, "seed {}", play.seed);
        }
        assert_eq!((play.count(far_off, "heard"), play.at(far_off)), (0, posts[3]));
        play.until(20, |play| guards.iter().zip(&posts).all(|(&id, &post)| distance(play.at(id), post) <= 8));
    }
}

#[test]
fn a_magpie_steals_the_gems_and_drops_them_at_its_nest() {
    for mut play in Play::each(&lesson("alarm", &[])) {
        assert!(play.world.items().all(|gem| play.ground(gem.position()) != "nest"));
        play.until(90, |play| play.drops().len() == 3);
        play.run(20);
        let places: Vec<_> = play.world.items().map(|gem| play.ground(gem.position())).collect();
        assert_eq!((places, play.count(play.the("magpie"), "took")), (vec!["nest"; 3], 3));
    }
}

#[test]
fn a_boss_bites_until_it_is_down_to_40_percent_and_then_backs_off_and_shoots() {
    for mut play in Play::each(&lesson("alarm", &[])) {
        let boss = play.the("boss");
        play.world.place(PLAYER, tile(23, 5)).unwrap();
        play.until(10, |play| play.has_bitten(boss, PLAYER));
        while play.get(boss).health() >= Score::percent(40) {
            play.run(1);
            assert_eq!((play.get(boss).state(), play.count(boss, "fired")), (None, 0));
            play.world.set_stimulus(PLAYER, Stimulus::Health, Score::ONE).unwrap();
            play.strike(boss);
        }
        play.until(1, |play| play.get(boss).state().is_some());
        play.events.clear();
        play.until(10, |play| play.count(boss, "hit") >= 3);
        assert!(!play.has_bitten(boss, PLAYER) && play.gap(boss, PLAYER) >= 40, "seed {}", play.seed);
    }
}
