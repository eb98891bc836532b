//! `Follow` and `Defend`, with no other code.

use super::*;

const DOG: &str = "[species.dog]\nobeys = true\ndamage = 0.3\nwalk = 30\nrun = 90\n";
const RAT: &str = "[species.rat]\ndamage = 0.05\nsenses.view = 360\nTIRELESS\n";
const DOOR: &str = "terrain.door = { symbol = 'D', solid = true }\n";

fn following(map: &str, rest: &str) -> Sim {
    let mut sim = twinned(map, rest);
    sim.tell(Order::Follow(PLAYER));
    sim
}

impl Sim {
    fn bites_by(&self, biter: CreatureId) -> usize {
        self.events
            .iter()
            .filter(|event| matches!(event, Event::Bit { creature, .. } if *creature == biter))
            .count()
    }

    fn is_still_following(&self) -> bool {
        self.endings().is_empty() && self.first().order().is_some()
    }
}

#[test]
fn it_eats_and_drinks_what_is_near_its_leader_and_comes_back() {
    let needs = "eats = ['meat']\nlife = { hunger = 20, starve = 10 }\nneeds.thirst = { rises = 20, kills = 10 }\n\
                 reactions.drink = { do = ['go water', 'lower thirst'], thirst = 1 }\n\
                 [items.meat]\nportions = 40\n[[spawn]]\nitem = 'meat'\nmarker = 'm'";
    let map = field(12, 7, &[('d', 4, 3), ('@', 5, 3), ('m', 7, 1), ('~', 3, 5)]);
    let mut sim = following(&map, &format!("{DOG}{needs}"));
    let gaps = sim.sample(2700, Sim::gap);
    assert!(sim.count("ate") >= 4 && sim.first().health() == Score::ONE && sim.is_still_following());
    assert!(gaps.iter().filter(|&&gap| gap < 30.0).count() > 900 && gaps.iter().all(|&gap| gap < 80.0));
}

#[test]
fn it_leaves_food_that_is_far_from_its_leader_alone_while_it_is_only_peckish() {
    let rest = "eats = ['grass']\nstimuli.hunger = 0.5\nlife.hunger = 2000\nsenses.smell = 256";
    let mut sim =
        following(&field(20, 3, &[('@', 0, 1), ('d', 1, 1), (',', 12, 1)]), &format!("{DOG}{rest}"));
    assert!(sim.sample(300, Sim::gap).iter().all(|&gap| gap < 30.0));
    sim.walk(1, 0, 110);
    assert!(sim.until(300, |sim| sim.count("ate") > 0).is_some());
}

#[test]
fn it_bites_back_and_then_goes_on_following() {
    let map = field(20, 5, &[('@', 1, 2), ('d', 2, 2), ('r', 5, 2)]);
    let mut sim = following(&map, &format!("{DOG}{RAT}attacks = ['dog']"));
    let (dog, rat) = (sim.first().id(), sim.nth(1).id());
    sim.until(600, |sim| sim.world.creature(rat).is_none()).unwrap();
    assert!(sim.bites_by(dog) == 4 && sim.bites_by(rat) <= 5, "{:?}", sim.events);
    sim.walk(1, 0, 150);
    sim.run(30);
    assert!(sim.gap() < 30.0 && sim.is_still_following());
}

#[test]
fn one_with_no_teeth_runs_from_a_biter_and_comes_back() {
    let map = field(30, 9, &[('@', 14, 4), ('l', 15, 4), ('r', 18, 4)]);
    let mut sim =
        following(&map, &format!("[species.lamb]\nobeys = true\nrun = 90\n{RAT}attacks = ['lamb']"));
    sim.until(300, |sim| sim.first().action() == Action::Flee).unwrap();
    sim.world.remove(sim.nth(1).id()).unwrap();
    sim.run(300);
    assert!(sim.gap() < 30.0 && sim.is_still_following());
}

#[test]
fn a_defender_goes_for_one_beside_its_ward_whose_harm_the_game_deals_and_a_follower_does_not() {
    for (order, fights) in [(Order::Defend(PLAYER), true), (Order::Follow(PLAYER), false)] {
        let map = field(12, 5, &[('d', 3, 2), ('@', 4, 2), ('g', 5, 2)]);
        let mut sim = twinned(
            &map,
            &format!(
                "{DOG}facing = 180\nsenses.view = 60\n[species.ghoul]\nroam = 'still'\nrun = 0\nwalk = 0"
            ),
        );
        let ghoul = sim.nth(1).id();
        sim.tell(order);
        sim.run(30);
        assert_eq!(sim.count("bit"), 0);
        sim.world.damage(PLAYER, Score::percent(5), Some(ghoul)).unwrap();
        assert_eq!(sim.until(45, |sim| sim.count("bit") > 0).is_some(), fights);
        assert_eq!(sim.until(200, |sim| sim.world.creature(ghoul).is_none()).is_some(), fights);
        assert!(sim.is_still_following());
    }
}

#[test]
fn it_waits_at_a_shut_door_and_comes_on_when_that_opens() {
    let map = "d.....#......\n......#......\n......D....@.\n......#......\n";
    let mut sim = following(map, &format!("{DOOR}{DOG}"));
    sim.run(300);
    let waits = sim.sample(900, |sim| sim.first().position());
    assert!(waits.iter().all(|&place| distance(place, at(5, 2)) < 20.0), "{:?}", waits.last());
    sim.world.set_terrain(Tile::new(6, 2), TerrainId::new(0)).unwrap();
    assert!(sim.until(120, |sim| sim.gap() < 30.0).is_some());
    assert!(sim.is_still_following());
}

#[test]
fn it_outlasts_a_knockback_however_that_is_dealt() {
    let map = field(20, 5, &[('@', 1, 2), ('d', 2, 2)]);
    let by_push = |sim: &mut Sim, dog| sim.world.push(dog, Vector::from_pixels(100, 0)).unwrap();
    let by_driving = |sim: &mut Sim, dog| {
        for step in 1..=10 {
            sim.world
                .drive(dog, at(2, 2) + Vector::from_pixels(step * 10, 0), Angle::ZERO, Gait::Walk)
                .unwrap();
            sim.run(1);
        }
        sim.world.release(dog).unwrap();
    };
    for knock in [by_push, by_driving] {
        let mut sim = following(&map, DOG);
        sim.run(10);
        let dog = sim.first().id();
        knock(&mut sim, dog);
        assert!(sim.sample(20, Sim::gap).iter().any(|&gap| gap > 100.0));
        assert!(sim.until(90, |sim| sim.gap() < 30.0).is_some() && sim.is_still_following());
    }
}

#[test]
fn it_walks_beside_a_walker_and_runs_to_catch_up() {
    let mut sim = following(&field(80, 3, &[('d', 0, 1), ('@', 1, 1)]), DOG);
    sim.input = Input::new().towards(1, 0);
    let walk = sim.sample(300, |sim| (sim.gap(), sim.first().gait()));
    assert!(walk.iter().all(|&(gap, gait)| gap < 45.0 && gait != Gait::Sprint), "{walk:?}");
    sim.world.place(PLAYER, sim.player().position() + Vector::from_pixels(150, 0)).unwrap();
    sim.until(10, |sim| sim.first().gait() == Gait::Sprint).unwrap();
    assert!(sim.until(150, |sim| sim.gap() < 30.0).is_some());
}

#[test]
fn it_gets_out_of_its_leaders_way() {
    for (rows, row) in [(5, 2), (1, 0)] {
        let mut sim = following(&field(30, rows, &[('@', 1, row), ('d', 3, row)]), DOG);
        sim.run(60);
        sim.input = Input::new().towards(1, 0);
        let gaps = sim.sample(120, Sim::gap);
        assert!(gaps.iter().all(|&gap| gap > 8.0), "{gaps:?}");
        let dog = sim.first().position().x;
        assert_eq!(dog < sim.player().position().x, rows > 1, "it lets them by if there is room");
    }
}

#[test]
fn it_stays_by_a_leader_who_is_downed() {
    let mut sim =
        following(&field(20, 3, &[('@', 1, 1), ('d', 5, 1)]), &format!("player.revivable = true\n{DOG}"));
    sim.world.damage(PLAYER, Score::ONE, None).unwrap();
    sim.run(200);
    assert!(sim.player().is_downed() && sim.gap() < 30.0 && sim.is_still_following());
    sim.world.kill(PLAYER, None).unwrap();
    sim.ticks_to_end(Ending::Failed(Failure::Gone));
}

#[test]
fn however_many_orders_end_between_two_ticks_each_has_its_event() {
    let mut sim = twinned("d.@\n", &format!("limits.population.dog = 1\n{DOG}"));
    let species = sim.first().species();
    let mut owed = Vec::new();
    for _ in 0..3 {
        let dog = sim.first().id();
        sim.tell(Order::Stay);
        owed.push(dog);
        sim.world.remove(dog).unwrap();
        sim.world.spawn(species, at(0, 0)).unwrap();
    }
    let last = sim.first().id();
    for order in [Order::Stay, Order::Follow(PLAYER), Order::Defend(PLAYER)] {
        sim.tell(order);
        owed.push(last);
    }
    sim.world.remove(last).unwrap();
    sim.run(30);
    let cancelled = |event: &Event| match *event {
        Event::OrderEnded { creature, ending: Ending::Cancelled, .. } => creature,
        _ => panic!("{event:?}"),
    };
    assert_eq!(sim.events.iter().map(cancelled).collect::<Vec<_>>(), owed);
    assert!(sim.world.spawn(species, at(0, 0)).is_ok());
}

#[test]
fn its_leaders_bites_and_shots_pass_it() {
    for arms in ["damage = 0.3, zones.red = 40", "shots.damage = 0.3"] {
        let dog = DOG.replace("walk = 30\nrun = 90", "walk = 0\nrun = 0");
        let mut sim = following(
            "@ds..\n",
            &format!("player = {{ {arms}, facing = 0 }}\n{dog}[species.sack]\nwalk = 0\nrun = 0"),
        );
        sim.input = Input::new().with_attack(true);
        sim.run(15);
        assert!(sim.first().health() == Score::ONE && sim.nth(1).health() < Score::ONE, "{:?}", sim.events);
    }
}

#[test]
fn those_with_one_leader_neither_shoot_each_other_nor_fight_over_a_stray_wound() {
    let map = field(20, 3, &[('e', 0, 1), ('@', 2, 0), ('d', 3, 1), ('r', 6, 1)]);
    let rest = format!(
        "{}[species.elf]\nobeys = true\nshots.damage = 0.2\n{}attacks = ['player']\ntoughness = 0.8",
        DOG.replace("0.3", "0.02"),
        RAT.replace("0.05", "0.01")
    );
    let mut sim = twinned(&map, &rest);
    let [dog, elf, rat] = [0, 1, 2].map(|place| sim.nth(place).id());
    sim.world.order(dog, Order::Defend(PLAYER)).and(sim.world.order(elf, Order::Defend(PLAYER))).unwrap();
    sim.until(1200, |sim| sim.count("hit") > 3).unwrap();
    sim.world.remove(rat).unwrap();
    let hits = |sim: &Sim, victim| {
        sim.events.iter().filter(|event| matches!(event, Event::Hit { target, .. } | Event::Bit { target, .. } if *target == victim)).count()
    };
    assert!(
        sim.bites_by(dog) > 0
            && !sim.events.iter().any(|event| matches!(event, Event::Hit { target, .. } if *target != rat))
    );

    let before = [dog, elf].map(|one| hits(&sim, one));
    sim.world.order(elf, Order::Defend(dog)).unwrap();
    sim.world
        .damage(dog, Score::percent(5), Some(elf))
        .and(sim.world.damage(elf, Score::percent(5), Some(dog)))
        .unwrap();
    sim.run(200);
    assert_eq!([dog, elf].map(|one| hits(&sim, one)), before);
}

#[test]
fn a_defender_goes_after_an_archer_who_shoots_from_far_off() {
    let imp = "[species.imp]\nattacks = ['player']\nshots = { damage = 0.1, range = 300 }\nwalk = 0\nrun = 0\nzones = { green = 250, yellow = 240 }\nsenses.view = 360";
    let mut sim = twinned(&field(20, 3, &[('@', 1, 1), ('d', 2, 1), ('i', 14, 1)]), &format!("{DOG}{imp}"));
    sim.tell(Order::Defend(PLAYER));
    assert!(sim.until(300, |sim| sim.count("bit") > 1).is_some());
}

#[test]
fn a_defender_with_shots_fires_over_what_it_cannot_cross() {
    let rest = format!(
        "terrain.water.closed_to = ['dog']\n{}{RAT}attacks = ['player']",
        DOG.replace("damage", "shots.damage")
    );
    let mut sim = twinned("...~....\nd..~@...\n...~....\n", &rest);
    sim.tell(Order::Defend(PLAYER));
    sim.run(100);
    let rat = sim.world.spawn(SpeciesId::new(2), at(5, 1)).unwrap();
    assert!(sim.until(400, |sim| sim.world.creature(rat).is_none()).is_some(), "{:?}", sim.events);
}

#[test]
fn a_defender_goes_for_whoever_has_downed_its_leader() {
    let mut sim = twinned("@dr..\n", &format!("player.revivable = true\n{DOG}{RAT}"));
    sim.tell(Order::Defend(PLAYER));
    sim.run(10);
    sim.world.damage(PLAYER, Score::ONE, Some(sim.nth(1).id())).unwrap();
    assert!(sim.until(60, |sim| sim.count("bit") > 0).is_some());
}

#[test]
fn one_with_no_teeth_is_not_chased_far_from_its_leader() {
    let map = field(100, 11, &[('@', 50, 5), ('l', 51, 5), ('r', 49, 4)]);
    let mut sim = following(
        &map,
        &format!("[species.lamb]\nobeys = true\nrun = 90\n{}attacks = ['lamb']", RAT.replace("0.05", "0.01")),
    );
    let gaps = sim.sample(900, Sim::gap);
    assert!(gaps.iter().all(|&gap| gap < 180.0), "{:?}", gaps.iter().step_by(30).collect::<Vec<_>>());
}

#[test]
fn a_wide_one_waits_at_a_gap_that_is_too_narrow_for_it() {
    let map = "......#......\n.d....#......\n......#......\n......#......\n......#......\n.........@...\n......#......\n";
    let mut sim = following(map, &format!("{DOG}radius = 10"));
    sim.run(400);
    assert!(distance(sim.first().position(), at(5, 5)) < 24.0, "{:?}", sim.first().position());
}
