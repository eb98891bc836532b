//! Each scene in `cases/reports` is a bug from another game, and gives the result that its top comment asks for.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::Score;
use tinyfauna_core::world::Action;

use super::play::{PLAYER, Play, distance, each};

#[test]
fn a_dog_keeps_up_past_a_caged_wolf() {
    each("reports/dog_balks", |play| {
        assert_eq!(play.time(20, |play| play.gap_to_player(play.one("dog")) > 96.0), 0.0);
        assert!(play.gap_to_player(play.one("dog")) <= 64.0 && play.player().position().x.pixels() > 300);
    });
}

#[test]
fn a_dog_that_loses_a_thief_goes_back_to_its_friend() {
    each("reports/guard_loses_thief", |play| {
        assert!(play.time(45, |play| play.gap_to_player(play.one("dog")) > 64.0) > 0.0, "it gave no chase");
        assert!(play.time(15, |play| play.gap_to_player(play.one("dog")) <= 64.0) > 7.5);
    });
}

#[test]
fn a_guard_goes_home_from_the_edge_of_its_range() {
    each("reports/edge_of_range", |play| {
        let is_away =
            |play: &Play<'_>| distance(play.one("guard").position(), play.one("guard").home()) > 10.0;
        assert!(play.time(20, is_away) > 1.0);
        assert_eq!(play.time(20, is_away), 0.0);
    });
}

#[test]
fn a_dragon_that_is_shot_in_its_sleep_wakes_and_stays_awake() {
    each("reports/shot_in_bed", |play| {
        play.until(5, |play| play.count("hit") > 0);
        play.run(1);
        assert_eq!(play.time(8, |play| play.one("dragon").action() == Action::Rest), 0.0);
    });
}

#[test]
fn a_wolf_does_not_nap_beside_the_one_that_it_has_bitten() {
    each("reports/bites_then_naps", |play| {
        play.until(30, |play| play.count("bit") > 0);
        let naps_there = |play: &Play<'_>| {
            play.one("wolf").action() == Action::Rest && play.gap_to_player(play.one("wolf")) < 32.0
        };
        assert_eq!(play.time(60, naps_there), 0.0);
    });
}

#[test]
fn a_hound_leaves_a_hen_in_a_coop_for_one_that_is_loose() {
    each("reports/fixated", |play| play.until(30, |play| play.count("died") > 0));
}

#[test]
fn a_boar_that_cannot_get_at_a_sniper_gets_out_of_the_way() {
    each("reports/sniped_from_perch", |play| {
        play.run(30);
        assert!(play.count("hit") > 0 && play.count("died") == 0);
    });
}

#[test]
fn a_scout_runs_for_help_that_it_can_reach() {
    each("reports/runs_for_help", |play| {
        let is_first = |home| Tile::at(home) == Some(Tile::new(5, 4));
        let scout = play.all("scout").find(|scout| is_first(scout.home())).unwrap().id();
        play.until(12, |play| {
            distance(play.world().creature(scout).unwrap().position(), Tile::new(10, 6).centre()) < 24.0
        });
    });
}

#[test]
fn a_hungry_dwarf_eats_from_its_own_stock() {
    each("reports/hungry_hauler", |play| {
        assert_eq!(play.time(180, |play| play.one("dwarf").health() < Score::ONE), 0.0);
        assert!(play.count("dropped") >= 4 && play.count("ate") >= 2);
    });
}

#[test]
fn an_archer_walks_round_a_fence_that_stops_its_arrows() {
    each("reports/archer_at_fence", |play| {
        play.until(15, |play| play.blows().any(|(.., victim)| victim == PLAYER))
    });
}
