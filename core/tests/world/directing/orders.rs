use tinyfauna_core::world::Refused;

use super::*;

const DOG: &str = "[species.dog]\nobeys = true\nroam = 'still'\ndamage = 0.3\nsenses.view = 360\nTIRELESS\n";
const YARD: &str = "d..#......\n...#......\n..........\n@..#.....#\n";

#[test]
fn it_goes_round_walls_at_the_gait_that_it_is_given_and_then_goes_home() {
    let times = [Gait::Sprint, Gait::Walk, Gait::Sneak].map(|gait| {
        let mut sim = twinned(YARD, &format!("{DOG}sneak = 12"));
        sim.tell(Order::Go(at(6, 0), gait));
        sim.run(20);
        assert_eq!((sim.first().gait(), sim.first().order()), (gait, Some(Order::Go(at(6, 0), gait))));
        let ticks = sim.ticks_to_end(Ending::Done);
        assert!(distance(sim.first().position(), at(6, 0)) < 4.0);
        assert_eq!((sim.first().home(), sim.first().order()), (at(0, 0), None));
        sim.run(300);
        assert!(distance(sim.first().position(), at(0, 0)) < 9.0);
        ticks
    });
    assert!(2 * times[0] < times[1] && 3 * times[1] < 2 * times[2], "{times:?}");
}

#[test]
fn an_order_to_a_sealed_place_fails_and_one_given_every_tick_is_still_carried_out() {
    let mut sim = twinned("d...#.\n....##\n", DOG);
    sim.tell(Order::Go(at(5, 0), Gait::Walk));
    sim.ticks_to_end(Ending::Failed(Failure::NoWay));
    let mut sim = twinned(YARD, DOG);
    while sim.endings().is_empty() && sim.world.now() < 400 {
        sim.tell(Order::Go(at(6, 0), Gait::Walk));
        sim.run(1);
    }
    assert_eq!(sim.endings(), [Ending::Done]);
}

#[test]
fn it_follows_one_whom_it_cannot_see_until_they_die() {
    let mut sim = twinned(YARD, DOG);
    sim.world.place(PLAYER, at(8, 0)).unwrap();
    sim.tell(Order::Follow(PLAYER));
    sim.run(240);
    assert!(sim.gap() < 24.0 && sim.endings().is_empty(), "{}", sim.gap());
    assert_eq!(sim.first().target(), Some(PLAYER));
    sim.world.damage(PLAYER, Score::ONE, None).unwrap();
    sim.ticks_to_end(Ending::Failed(Failure::Gone));
}

#[test]
fn it_defends_its_ward_from_an_attacker_and_leaves_a_bystander_alone() {
    let map = field(14, 5, &[('d', 0, 2), ('@', 2, 2), ('s', 3, 0), ('w', 7, 2)]);
    let others = "[species.sheep]\nroam = 'still'\n[species.wolf]\nattacks = ['player']\ndamage = 0.02\nsenses.view = 360";
    let mut sim = twinned(&map, &format!("{DOG}{others}"));
    let wolf = sim.nth(2).id();
    sim.tell(Order::Defend(PLAYER));
    assert!(sim.until(900, |sim| sim.world.creature(wolf).is_none()).is_some());
    sim.walk(1, 0, 100);
    sim.run(60);
    assert!(sim.gap() < 24.0 && sim.endings().is_empty() && sim.nth(1).health() == Score::ONE);
}

#[test]
fn it_attacks_the_one_that_it_is_set_on_with_teeth_or_shots() {
    for arms in [DOG.into(), DOG.replace("damage = 0.3", "shots.damage = 0.4")] {
        let map = field(12, 5, &[('d', 0, 2), ('s', 2, 0), ('s', 8, 4)]);
        let mut sim = twinned(&map, &format!("{arms}[species.sheep]\nroam = 'still'\nrun = 20\nwalk = 10"));
        let (near, far) = (sim.nth(1).id(), sim.nth(2).id());
        sim.tell(Order::Attack(far));
        sim.ticks_to_end(Ending::Done);
        assert!(sim.world.creature(far).is_none());
        assert_eq!(sim.world.creature(near).unwrap().health(), Score::ONE);
    }
}

#[test]
fn an_order_breaks_off_a_fight_and_the_explanation_says_so() {
    let map = field(20, 5, &[('d', 4, 2), ('@', 2, 2)]);
    for order in [Order::Stay, Order::Flee(PLAYER), Order::Leave(at(2, 2))] {
        let mut sim = twinned(&map, &format!("{}attacks = ['player']", DOG.replace("0.3", "0.01")));
        sim.until(200, |sim| sim.count("bit") > 0).unwrap();
        sim.tell(order);
        sim.run(1);
        let decision = sim.world.explain(sim.first().id(), |_| {}).unwrap();
        let scene = compile(&map, DOG);
        let dog = scene.scene().species().nth(1).unwrap();
        assert_eq!(dog.reaction_name(decision.winner()), Some("obey"));
        if order == Order::Stay {
            sim.world.damage(sim.first().id(), Score::percent(10), Some(PLAYER)).unwrap();
            sim.run(200);
        } else {
            sim.ticks_to_end(Ending::Done);
            assert!(sim.gap() > 95.0);
        }
        assert_eq!(sim.count("bit"), 1);
    }
}

#[test]
fn every_order_ends_with_one_event() {
    let mut sim = twinned(YARD, DOG);
    let dog = sim.first().id();
    sim.tell(Order::Stay);
    sim.run(5);
    sim.tell(Order::Follow(PLAYER));
    assert_eq!(sim.ticks_to_end(Ending::Cancelled), 1);
    sim.world.cancel_order(dog).unwrap();
    sim.world.cancel_order(dog).unwrap();
    assert_eq!(sim.ticks_to_end(Ending::Cancelled), 1);
    sim.tell(Order::Stay);
    sim.run(5);
    sim.world.damage(dog, Score::ONE, None).unwrap();
    sim.ticks_to_end(Ending::Died);
    sim.run(30);
    assert_eq!(sim.endings().len(), 3);
}

#[test]
fn an_order_that_makes_no_sense_is_refused_and_changes_nothing() {
    let mut sim = twinned("d.s.c.@\n", &format!("{DOG}[species.sheep]\nobeys = true\n[species.cat]"));
    let ([dog, sheep, cat], hash) = ([0, 1, 2].map(|place| sim.nth(place).id()), sim.world.hash());
    for (who, order, why) in [
        (cat, Order::Stay, Refused::Unable),
        (PLAYER, Order::Stay, Refused::Unable),
        (sheep, Order::Attack(cat), Refused::Unable),
        (dog, Order::Follow(dog), Refused::Unknown),
        (dog, Order::Attack(CreatureId::new(999)), Refused::Unknown),
        (dog, Order::Go(Vector::from_pixels(-1, 0), Gait::Walk), Refused::Blocked),
    ] {
        assert_eq!(sim.world.order(who, order), Err(why), "{order:?}");
    }
    assert_eq!(sim.world.hash(), hash);
}
