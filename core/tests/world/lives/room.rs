//! What gives way when there is no room left for items, shots, calls or memories.

use tinyfauna_core::world::{CallId, ItemId, Order, Refused};

use super::*;

const LOG: ItemId = ItemId::new(2);
const KEY: ItemId = ItemId::new(3);

/// Ants that fetch logs for ever, and a dog that can carry. `key` has the keys of that item.
fn lumberyard(key: &str, rest: &str) -> Sim {
    let others =
        format!("[species.dog]\nIDLE\nobeys = true\n[items.log]\nfrom = 'water'\n[items.key]\n{key}\n{rest}");
    ant("a.~.a\n@.d..", &format!("reactions.fetch.do = ['take log', 'go home', 'drop']\n{others}"))
}

fn lying(sim: &Sim, kind: ItemId) -> usize {
    sim.world.items().filter(|item| item.kind() == kind).count()
}

#[test]
fn a_carrier_that_dies_or_is_removed_leaves_its_item_on_full_ground() {
    for is_removed in [false, true] {
        let mut sim = lumberyard("", "[limits]\nitems = 4");
        let dog = sim.nth(2).id();
        [dog, PLAYER].into_iter().for_each(|carrier| sim.world.give_item(carrier, KEY).unwrap());
        sim.run(900);
        assert_eq!(lying(&sim, LOG), 4);
        for carrier in [dog, PLAYER] {
            if is_removed { sim.world.remove(carrier) } else { sim.world.damage(carrier, Score::ONE, None) }
                .unwrap();
        }
        sim.run(300);
        assert_eq!((lying(&sim, KEY), lying(&sim, LOG)), (2, 2));
    }
}

#[test]
fn fetched_items_never_push_out_one_that_the_scene_placed_though_it_rots_or_has_a_source() {
    for key in ["rots = 600", "from = 'rock'"] {
        let mut sim = lumberyard(key, "[[spawn]]\nitem = 'key'\ncount = 5\nat = [4, 1]\n[limits]\nitems = 7");
        sim.run(900);
        assert!(sim.count("dropped") > 10);
        assert_eq!((lying(&sim, KEY), lying(&sim, LOG)), (5, 2), "{key}");
    }
}

#[test]
fn logs_make_room_for_a_games_item_and_for_a_carcass_and_do_not_push_them_out() {
    let mut sim =
        lumberyard("", "[species.hen]\nlife.carcass = 2\n[[spawn]]\nspecies = 'hen'\n[limits]\nitems = 5");
    sim.run(600);
    assert_eq!(lying(&sim, LOG), 5);
    sim.world.place_item(KEY, at(4, 1), None).unwrap();
    sim.world.damage(sim.nth(3).id(), Score::ONE, None).unwrap();
    sim.run(600);
    assert_eq!([KEY, ItemId::CARCASS, LOG].map(|kind| lying(&sim, kind)), [1, 1, 3]);
}

#[test]
fn nothing_is_taken_given_or_placed_that_would_leave_a_carried_item_no_room() {
    let mut sim = lumberyard("", "[limits]\nitems = 1");
    let dog = sim.nth(2).id();
    sim.world.give_item(dog, KEY).unwrap();
    assert_eq!(sim.world.give_item(PLAYER, KEY), Err(Refused::Full));
    assert_eq!(sim.world.place_item(KEY, at(4, 1), None), Err(Refused::Full));
    assert_eq!((sim.next_failure(), sim.count("took")), ((0, Failure::Cargo), 0));

    sim.world.take_item(dog).unwrap();
    sim.next("took");
    assert_eq!(sim.world.place_item(KEY, at(4, 1), None), Err(Refused::Full));
    sim.next("dropped");
    assert_eq!(lying(&sim, LOG), 1);
}

#[test]
fn an_item_given_to_one_that_is_about_to_take_another_is_not_lost() {
    let ticks = lumberyard("", "").until(300, |sim| sim.count("took") > 0).unwrap();
    let mut sim = lumberyard("", "");
    sim.run(ticks - 1);
    let ants = [0, 1].map(|place| sim.nth(place).id());
    ants.into_iter().for_each(|ant| sim.world.give_item(ant, KEY).unwrap());
    sim.run(10);
    assert_eq!(ants.map(|ant| sim.world.take_item(ant)), [Ok(Some(KEY)); 2]);
}

#[test]
fn bait_that_animals_fetch_does_not_push_out_a_players() {
    let keys = "bait = false\nsenses.smell = 8\nreactions.fetch.do = ['take bait', 'go home', 'drop']\n\
                [items.bait]\nfrom = 'water'\n[limits]\nbaits = 3";
    let mut sim = ant("a~......@", keys);
    sim.world.drop_bait(at(8, 0)).unwrap();
    sim.run(900);
    assert!(sim.count("dropped") > 5 && sim.world.baits().any(|bait| bait == at(8, 0)));
}

const TURRETS: &str = "facing = 0\nwalk = 0\nrun = 0\nshots.speed = 10\nreactions.shoot.do = ['fly burst']\n\
                       [patterns.burst]\nsteps = ['fire', 'wait 0.2']";

fn fired(events: &[Event], by: CreatureId) -> usize {
    events.iter().filter(|event| event.name() == "fired" && event.creature() == by).count()
}

#[test]
fn players_take_the_animals_shots_and_share_them_evenly() {
    let players = "[player]\nfacing = 0\nshots = { speed = 10, every = 0.2 }\n[limits]\nshots = 6";
    let compiled = scene("a.........\n..........\n@.........\n@.........", &format!("{TURRETS}\n{players}"));
    let mut sim = Sim::of(&compiled, 1);
    sim.run(90);
    assert_eq!(sim.world.shots().count(), 6);
    sim.input = Input::new().with_attack(true);
    sim.run(90);
    assert_eq!(fired(&sim.events, PLAYER), 6);
    for _ in 0..90 {
        sim.world.tick_with(&[sim.input; 2], |event| sim.events.push(event));
    }
    assert_eq!((fired(&sim.events, PLAYER), fired(&sim.events, CreatureId::new(1))), (6, 3));
    assert!(sim.world.shots().all(|shot| shot.species() == SpeciesId::PLAYER));
}

#[test]
fn by_default_a_player_who_never_stops_firing_has_room_and_leaves_some() {
    let player = "[player]\nfacing = 0\nshots = { speed = 10, every = 0.2 }";
    let mut sim = Sim::of(
        &scene("a...............\n................\n@...............", &format!("{TURRETS}\n{player}")),
        1,
    );
    sim.input = Input::new().with_attack(true);
    sim.run(1200);
    assert_eq!(fired(&sim.events, PLAYER), 200);
    assert!(sim.world.shots().filter(|shot| shot.species() != SpeciesId::PLAYER).count() >= 20);
}

#[test]
fn turrets_leave_room_for_another_species_and_for_one_under_orders() {
    for (limit, is_ordered) in [(8, false), (1, true)] {
        let bowman = "[species.bowman]\nIDLE\nobeys = true\nshots.speed = 200\nattacks = ['hen']";
        let rest =
            format!("{TURRETS}\n{bowman}\n[species.hen]\nwalk = 0\nrun = 0\n[limits]\nshots = {limit}");
        let mut sim = ant("a..............\na..............\n###############\nb..............", &rest);
        sim.run(90);
        let (bowman, hen) = (sim.nth(2).id(), sim.world.spawn(SpeciesId::new(3), at(3, 3)).unwrap());
        if is_ordered {
            sim.world.order(bowman, Order::Attack(hen)).unwrap();
        }
        assert!(sim.until(90, |sim| sim.count("hit") > 0).is_some(), "with a limit of {limit}");
    }
}

#[test]
fn an_animals_call_is_heard_each_time_that_it_is_repeated() {
    for think in [1, 2, 4, 8] {
        let listener = format!("[species.bug]\nIDLE\nthink = {think}\n[calls.help]\nheeded_by = 'bug'");
        let mut sim =
            errand("a.b", "'call help', 'wait 0.4', 'call help', 'wait 20', 'call help'", &listener);
        sim.run(700);
        assert_eq!(sim.count("heard"), 3, "thinking every {think} ticks");
    }
}

#[test]
fn an_alarm_is_heard_through_a_din_that_fills_the_air() {
    let rest = "[species.bug]\nIDLE\nthink = 8\nreactions.answer.do = ['face alarm 1']\n\
                [species.goose]\nIDLE\nreactions.honk = { do = ['call honk'], every = 0.1 }\n\
                [[spawn]]\nspecies = 'goose'\ncount = 60\narea = [3, 0, 9, 1]\n\
                [calls]\nalarm.heeded_by = 'bug'\nhonk.heeded_by = 'bug'";
    for wait in [1.0, 1.1, 1.2, 1.3] {
        let mut sim = errand("a.b.........", &format!("'wait {wait}', 'call alarm'"), rest);
        let bug = sim.nth(1).id();
        sim.run(120);
        assert!(
            sim.events.iter().any(|event| event.name() == "finished" && event.creature() == bug),
            "{wait}"
        );
    }
}

#[test]
fn a_game_may_make_more_calls_at_once_than_the_air_holds() {
    let mut sim = ant("a...a...a...a", "[calls.sit]\nheeded_by = 'ant'\nrange = 16\n[limits]\ncalls = 1");
    (0..4).for_each(|ant| sim.world.make_call(CallId::new(0), at(4 * ant, 0), None, None).unwrap());
    sim.run(20);
    assert_eq!(sim.count("heard"), 4);
}

#[test]
fn attackers_do_not_make_a_pet_forget_its_player() {
    let mut sim = ant("a#@#w.w.w", "memory.individuals = 2\n[species.wasp]\nIDLE");
    sim.world.set_trust(sim.first().id(), PLAYER, Score::percent(85)).unwrap();
    (1..=3).for_each(|wasp| sim.hurt(1, Some(sim.nth(wasp).id())));
    let known: Vec<_> = sim.first().acquaintances().map(|(who, _)| who).collect();
    assert_eq!(known, [PLAYER, sim.nth(3).id()]);
}
