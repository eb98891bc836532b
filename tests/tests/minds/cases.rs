//! Each scene in `cases/minds` gives the result that its top comment asks for, or that its test is named for.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Action, Cause, Event};

use super::play::{PLAYER, Play, distance, each, share};

#[test]
fn a_hunter_breaks_off_to_drink() {
    each("minds/thirsty_hunter", |play| {
        let chasing = play.time(180, |play| play.one("dog").action() == Action::Attack);
        assert!(chasing > 30.0 && play.one("dog").health() == Score::ONE, "it chased for {chasing} s");
    });
}

#[test]
fn starving_wakes_a_sleeper() {
    each("minds/starves_in_bed", |play| {
        let starves_asleep = |play: &Play<'_>| {
            play.all("fox")
                .any(|fox| fox.action() == Action::Rest && fox.stimulus(Stimulus::Hunger) == Score::ONE)
        };
        assert_eq!(play.time(20, starves_asleep), 0.0);
        assert!(
            play.events.iter().all(|(_, event)| !matches!(event, Event::Died { cause: Cause::Starved, .. }))
        );
    });
}

#[test]
fn a_shooter_that_cannot_get_clear_fires_anyway() {
    each("minds/point_blank", |play| {
        play.run(40);
        let (shots, bites) = (play.times("fired"), play.times("bit"));
        let has_shot_after = |&bite: &f64| shots.iter().any(|&shot| (bite..bite + 5.0).contains(&shot));
        assert!(bites.len() > 10 && bites[..bites.len() - 7].iter().all(has_shot_after), "{shots:?}");
    });
}

#[test]
fn a_pack_that_is_shot_at_stops_circling() {
    each("minds/pack_struck", |play| {
        play.until(30, |play| play.count("bit") > 0);
        let first_wound = play.times("hit").first().copied().unwrap_or(play.now());
        assert!(play.now() - first_wound <= 8.0 && play.count("died") == 0);
    });
}

#[test]
fn a_wanderer_finds_its_way_out_of_a_bend() {
    each("minds/nook", |play| play.until(60, |play| Tile::at(play.one("boar").position()).unwrap().y >= 4));
}

#[test]
fn the_step_after_a_meal_is_run() {
    each("minds/step_after_eat", |play| {
        play.run(10);
        let growth = share(play.one("pet").needs().next().unwrap());
        assert!((growth - 0.1).abs() < 0.001 && play.count("finished") == 1, "{growth}");
    });
}

#[test]
fn an_interrupted_carrier_goes_on_with_its_load() {
    each("minds/interrupted_carrier", |play| {
        play.until(30, |play| play.one("beaver").position().x.pixels() > 100);
        let by_the_tree = |play: &Play<'_>| {
            play.count("dropped") == 0
                && distance(play.one("beaver").position(), Tile::new(1, 3).centre()) < 24.0
        };
        assert_eq!(play.time(40, by_the_tree), 0.0);
        assert!(play.count("interrupted") > 0 && play.count("dropped") > 0);
    });
}

#[test]
fn a_victor_does_not_flee_the_dead() {
    each("minds/victor_flees", |play| {
        play.until(60, |play| play.count("died") > 0);
        assert!(play.time(10, |play| play.one("dog").action() == Action::Flee) <= 1.0);
        assert!(play.gap_to_player(play.one("dog")) <= 64.0);
    });
}

#[test]
fn pets_forgive_a_friends_slip() {
    each("minds/pets_brawl", |play| {
        play.until(20, |play| play.count("bit") > 0);
        assert_eq!(play.time(10, |play| play.all("dog").any(|dog| dog.action() == Action::Flee)), 0.0);
        assert!(play.blows().all(|(_, striker, _)| striker == PLAYER));
        assert!(play.all("dog").all(|dog| dog.state().is_some() && play.gap_to_player(dog) <= 64.0));
    });
}

#[test]
fn a_routed_troll_stops_attacking() {
    each("minds/courage_flicker", |play| {
        play.until(10, |play| play.one("troll").state().is_some());
        let fights = |play: &Play<'_>| {
            play.all("troll")
                .any(|troll| troll.health() < Score::percent(30) && troll.action() == Action::Attack)
        };
        assert_eq!(play.time(90, fights), 0.0);
        assert!(play.count("became") <= 4);
    });
}

#[test]
fn a_rabbit_does_not_keep_walking_back_at_a_hidden_wolf() {
    each("minds/yo_yo", |play| {
        let mut flights = 0;
        let mut was_fleeing = false;
        for _ in 0..60 {
            let is_fleeing = play.time(1, |play| play.one("rabbit").action() == Action::Flee) > 0.0;
            flights += u32::from(is_fleeing && !std::mem::replace(&mut was_fleeing, is_fleeing));
            was_fleeing = is_fleeing;
        }
        assert!((1..=5).contains(&flights) && play.count("noticed") <= 8, "{flights}");
    });
}

#[test]
fn a_dog_that_has_driven_off_a_jackal_comes_back() {
    each("minds/dog_chases_off", |play| {
        play.run(40);
        assert!(play.blows().any(|(_, striker, _)| striker == play.one("dog").id()));
        assert!(play.time(20, |play| play.gap_to_player(play.one("dog")) <= 64.0) >= 10.0);
    });
}

#[test]
fn what_is_behind_a_wall_does_not_hide_what_is_in_plain_sight() {
    each("minds/hidden_water", |play| play.until(10, |play| play.count("finished") > 0));
    each("minds/hidden_gems", |play| play.until(5, |play| play.count("took") > 0));
}

#[test]
fn cows_by_a_lake_that_they_cannot_reach_drink_from_the_trough() {
    each("minds/trough_or_lake", |play| {
        assert_eq!(play.time(180, |play| play.all("cow").any(|cow| cow.health() < Score::ONE)), 0.0);
    });
}

#[test]
fn five_workers_take_a_crate_each() {
    each("minds/many_hands", |play| play.until(10, |play| play.count("took") == 5));
}

#[test]
fn crates_that_have_been_delivered_stay_in_the_store() {
    each("minds/haul_loop", |play| {
        play.run(60);
        let stored =
            play.world().items().filter(|item| distance(item.position(), Tile::new(2, 4).centre()) < 24.0);
        assert!(stored.count() == 4 && play.count("took") <= 6);
    });
}

#[test]
fn an_alarm_that_is_passed_on_dies_away() {
    each("minds/alarm_relay", |play| {
        play.run(90);
        let calls = play.events.iter().filter(|(_, event)| event.name() == "called");
        let callers: std::collections::BTreeSet<_> = calls.map(|(_, event)| event.creature()).collect();
        assert!(
            callers.len() == 4 && play.times("called").iter().all(|&time| time < 20.0),
            "{:?}",
            play.times("called")
        );
    });
}

#[test]
fn villagers_avenge_one_whom_the_player_kills_with_a_blow() {
    each("minds/witness", |play| {
        play.until(5, |play| play.count("died") > 0);
        play.until(5, |play| play.blows().any(|(.., victim)| victim == PLAYER));
    });
}

#[test]
fn a_pets_shots_pass_its_friend() {
    each("minds/pet_shoots_owner", |play| {
        let (spitter, wolf) = (play.one("spitter").id(), play.one("wolf").id());
        play.run(30);
        let victims: Vec<_> =
            play.blows().filter(|&(_, striker, _)| striker == spitter).map(|blow| blow.2).collect();
        assert!(!victims.is_empty() && victims.iter().all(|&victim| victim == wolf), "{victims:?}");
    });
}

#[test]
fn jackals_that_count_their_allies_keep_to_one_mind() {
    each("minds/two_minds", |play| {
        play.run(60);
        for jackal in play.all("jackal") {
            let changes = play
                .events
                .iter()
                .filter(|(_, event)| event.name() == "became" && event.creature() == jackal.id());
            assert!(changes.count() <= 10);
        }
    });
}

#[test]
fn a_symmetric_hop_lands_at_its_own_height() {
    each("minds/hop_drifts", |play| {
        let start = play.one("frog").position();
        play.until(20, |play| play.count("finished") == 10);
        let moved = play.one("frog").position() - start;
        assert!(moved.x.pixels() > 200 && moved.y.to_bits().abs() < 64, "{moved:?}");
    });
}
