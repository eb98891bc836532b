use tinyfauna_core::senses::Landmark;
use tinyfauna_core::world::ItemId;

use super::*;

fn trust(sim: &Sim, whom: CreatureId) -> f64 {
    sim.first().acquaintances().find(|&(who, _)| who == whom).map_or(0.5, |(_, trust)| share(trust))
}

fn feed(sim: &mut Sim, giver: CreatureId) {
    sim.world.place_item(ItemId::BAIT, sim.first().position(), Some(giver)).unwrap();
    sim.next("ate");
}

#[test]
fn meals_raise_trust_wounds_lower_it_and_time_takes_it_back() {
    let mut sim = ant("a..@", "bait = true\nmemory.lasts = 100");
    sim.world.drop_bait(at(0, 0)).unwrap();
    sim.next("trusted");
    assert_near(trust(&sim, PLAYER), 0.62, 0.005);
    sim.hurt(1, Some(PLAYER));
    assert_near(trust(&sim, PLAYER), 0.22, 0.005);
    sim.run(600);
    assert_near(trust(&sim, PLAYER), 0.32, 0.01);
    sim.run(1200);
    assert_eq!(sim.first().acquaintances().count(), 0);
}

#[test]
fn bait_from_beyond_a_throw_is_from_nobody() {
    let mut sim = ant("a......@", "bait = true\nmemory = {}");
    sim.world.drop_bait(at(0, 0)).unwrap();
    sim.next("ate");
    assert_eq!(sim.first().acquaintances().count(), 0);
}

#[test]
fn a_friend_is_neither_feared_nor_hunted_and_is_a_target() {
    for relation in ["fears", "attacks"] {
        let keys = "bait = true\nmemory = {}\nreactions.greet = { do = ['go friend'], scale = 0.5 }";
        let mut sim =
            ant(&field(20, 1, &[('a', 0, 0), ('@', 19, 0)]), &format!("{relation} = ['player']\n{keys}"));
        (0..3).for_each(|_| feed(&mut sim, PLAYER));
        sim.world.place(PLAYER, at(3, 0)).unwrap();
        sim.run(150);
        assert!(sim.gap() < 16.0 && sim.count("noticed") + sim.count("bit") == 0, "{relation}");
    }
}

#[test]
fn it_gets_used_to_a_harmless_stranger_but_never_to_one_that_it_distrusts() {
    for has_hurt_it in [false, true] {
        let mut sim = ant("a....#@\n.....#.", "fears = ['player']\nmemory = { places = 0, lasts = 2000 }");
        if has_hurt_it {
            sim.hurt(1, Some(PLAYER));
        }
        sim.run(20 * 30);
        sim.world.place(PLAYER, at(4, 1)).unwrap();
        sim.run(60 * 30);
        let fear = share(sim.first().stimulus(Stimulus::Fear));
        assert_eq!(fear > 0.2, has_hurt_it, "{fear}");
    }
}

#[test]
fn the_one_that_it_feels_least_about_makes_room() {
    let mut sim = ant("a.#@@@", "bait = true\nmemory.individuals = 2");
    for giver in [0, 0, 1, 2] {
        feed(&mut sim, CreatureId::new(giver));
    }
    let mut known: Vec<u32> = sim.first().acquaintances().map(|(who, _)| who.get()).collect();
    known.sort_unstable();
    assert_eq!(known, [0, 2]);
}

#[test]
fn danger_is_where_it_was_hurt_until_that_is_forgotten() {
    let mut sim =
        ant(&field(20, 9, &[('a', 9, 4)]), "memory.lasts = 20\nreactions.brood.do = ['face danger 0.2']");
    sim.run(30);
    assert_eq!(sim.count("began"), 0);
    sim.hurt(1, None);
    sim.run(540);
    let places: Vec<_> = sim.first().places().collect();
    assert!(
        matches!(places[..], [(Landmark::Danger, place)] if distance(place, at(9, 4)) < 12.0),
        "{places:?}"
    );
    assert_eq!(sim.verb(), Some("face"));
    sim.run(150);
    assert_eq!((sim.first().places().count(), sim.verb()), (0, None));
}

#[test]
fn with_no_food_in_smell_it_goes_back_to_where_it_has_eaten_and_its_young_know_the_place() {
    let keys = "eats = ['grass']\nstimuli.hunger = 0.6\nlife.hunger = 2000\nmemory = {}";
    let breeds =
        "states.broody.life = { breed = 1, mature = 0, birth_cost = 0 }\n[limits]\npopulation.ant = 2";
    let mut sim = ant(&field(30, 9, &[(',', 0, 0), (',', 1, 0), ('a', 2, 0)]), &format!("{keys}\n{breeds}"));
    let id = sim.first().id();
    sim.next("ate");
    sim.feel(Stimulus::Hunger, 0);
    sim.world.place(id, at(29, 8)).unwrap();
    sim.world.set_goal(id, Some(at(29, 8))).unwrap();
    sim.world.set_state(id, Some(tinyfauna_core::world::StateId::new(0))).unwrap();
    sim.next("born");
    assert_eq!(sim.nth(1).places().map(|(landmark, _)| landmark).collect::<Vec<_>>(), [Landmark::Food]);
    sim.feel(Stimulus::Hunger, 80);
    assert!(sim.next("ate") < 24.0);
}
