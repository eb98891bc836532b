//! Warning of a blow, single blows, and stopping short.

use tinyfauna_core::math::Ticks;

use super::*;

const GHOUL: &str =
    "[species.ghoul]\nroam = 'still'\ndamage = 0.1\nsenses.view = 360\nwindup = 0.5\nTIRELESS\n";

fn arena(rest: &str) -> Sim {
    twinned(&field(24, 5, &[('g', 8, 2), ('@', 12, 2)]), &format!("{GHOUL}{rest}"))
}

#[test]
fn it_stands_for_its_windup_before_each_blow() {
    let mut sim = arena("attacks = ['player']");
    for blow in 1..=3 {
        sim.until(200, |sim| sim.count("windup") == blow).unwrap();
        let stand = sim.first().position();
        for left in (1..=15).rev() {
            assert_eq!((sim.first().windup_left(), sim.count("bit")), (Some(Ticks::new(left)), blow - 1));
            sim.run(1);
            assert!(distance(sim.first().position(), stand) < 0.5);
        }
        assert_eq!((sim.first().windup_left(), sim.count("bit")), (None, blow));
    }
}

#[test]
fn one_who_steps_out_of_reach_is_missed() {
    let mut sim = arena("attacks = ['player']");
    sim.until(200, |sim| sim.count("windup") == 1).unwrap();
    sim.walk(1, 0, 15);
    assert_eq!((sim.count("missed"), sim.count("bit"), sim.player().health()), (1, 0, Score::ONE));
    assert!(sim.until(120, |sim| sim.count("bit") == 1).is_some());
}

#[test]
fn an_archer_gives_warning_too() {
    let map = field(24, 5, &[('g', 8, 2), ('@', 12, 2)]);
    let mut sim = twinned(&map, &format!("{}attacks = ['player']", GHOUL.replace("damage", "shots.damage")));
    sim.until(200, |sim| sim.count("windup") == 1).unwrap();
    assert_eq!(sim.until(60, |sim| sim.count("fired") == 1), Some(15));
}

#[test]
fn a_stun_breaks_off_a_windup() {
    let mut sim = arena("attacks = ['player']");
    sim.until(200, |sim| sim.count("windup") == 1).unwrap();
    sim.run(10);
    sim.world.stun(sim.first().id(), Ticks::new(3)).unwrap();
    assert_eq!(sim.first().windup_left(), None);
    let ticks = sim.until(100, |sim| sim.count("bit") == 1).unwrap();
    assert!(ticks >= 18 && sim.count("windup") == 2, "{ticks}");
}

#[test]
fn a_state_has_a_windup_of_its_own() {
    let mut sim = arena("attacks = ['player']\nstates.enraged.windup = 0.1");
    sim.world.set_state(sim.first().id(), Some(StateId::new(0))).unwrap();
    sim.until(200, |sim| sim.count("windup") == 1).unwrap();
    assert_eq!(sim.until(60, |sim| sim.count("bit") == 1), Some(3));
}

#[test]
fn strike_is_one_blow_with_or_without_a_windup() {
    for ghoul in [GHOUL.into(), GHOUL.replace("windup = 0.5", "")] {
        let steps = "reactions.jab = { do = ['strike player', 'avoid player 60', 'wait 60'], every = 100 }";
        let mut sim = twinned(&field(24, 5, &[('g', 8, 2), ('@', 12, 2)]), &format!("{ghoul}{steps}"));
        sim.run(400);
        assert!(sim.count("bit") == 1 && sim.gap() > 55.0, "{:?}", sim.events);
    }
}

#[test]
fn go_run_and_sneak_stop_at_a_distance() {
    for verb in ["go", "run", "sneak"] {
        let mut sim =
            arena(&format!("reactions.near = {{ do = ['{verb} player 30', 'wait 60'], every = 100 }}"));
        sim.run(150);
        assert!((27.0..=30.5).contains(&sim.gap()), "{verb}: {}", sim.gap());
    }
}

#[test]
fn an_order_to_attack_uses_the_species_own_steps() {
    let map = field(24, 9, &[('g', 8, 4), ('s', 12, 4)]);
    let steps = "obeys = true\nreactions.attack.do = ['call roar', 'strike prey', 'avoid prey 40']\n\
                 [calls.roar]\nheeded_by = ['sack']\n[species.sack]\nwalk = 0\nrun = 0\nstimuli.health = 0.29";
    let mut sim = twinned(&map, &format!("{GHOUL}{steps}"));
    sim.tell(Order::Attack(sim.nth(1).id()));
    sim.until(200, |sim| sim.count("bit") == 1).unwrap();
    assert!(sim.until(60, |sim| distance(sim.first().position(), at(12, 4)) > 38.0).is_some());
    sim.ticks_to_end(Ending::Done);
    assert_eq!(["called", "windup", "bit", "died"].map(|name| sim.count(name)), [3, 3, 3, 1]);
}
