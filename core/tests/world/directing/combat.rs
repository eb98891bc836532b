//! A game that decides what blows do, and what death means.

use tinyfauna_core::math::Ticks;
use tinyfauna_core::world::skill::{Blow, Game, Weapon};
use tinyfauna_core::world::{Engine, Refused};

use super::*;

const DOG: &str = "[species.dog]\nobeys = true\nrevivable = true\ndamage = 0.3\nTIRELESS\n";
const GHOUL: &str = "[species.ghoul]\nattacks = ['player']\nsenses.view = 360\nTIRELESS\n";

/// What a game does about each blow, and what it has heard.
struct Rules {
    ruling: fn(&mut Blow<'_>),
    heard: Vec<(Option<CreatureId>, CreatureId, Weapon, Score, Score)>,
}

static GAME: Game = Game::new(&[], &[]).with_judge(|blow| {
    let (attacker, victim) = (blow.attacker().map(Creature::id), blow.victim());
    let heard = (attacker, victim.id(), blow.weapon(), blow.damage(), victim.health());
    let rules = blow.game::<Rules>().unwrap();
    rules.heard.push(heard);
    (rules.ruling)(blow);
});

/// A ghoul's first blow at the player.
fn first_blow(arms: &str, ruling: fn(&mut Blow<'_>)) -> (Sim, Rules) {
    let compiled = compile(
        &field(24, 3, &[('g', 2, 1), ('@', 5, 1)]),
        &format!("player.toughness = 0.5\n{GHOUL}{arms}"),
    );
    let (scene, mut rules) = (compiled.scene(), Rules { ruling, heard: Vec::new() });
    let world = World::with(scene, Engine::WHOLE.with_game(&GAME), 1, vec![0; scene.memory_words()]).unwrap();
    let mut sim = Sim { world, ..Sim::of(&compiled, 1) };
    while rules.heard.is_empty() && sim.world.now() < 200 {
        sim.world.tick_game(&mut rules, &[], |event| sim.events.push(event));
    }
    (sim, rules)
}

#[test]
fn the_judge_hears_of_a_bite_or_a_shot_before_the_harm_and_decides_it() {
    for (arms, weapon) in [("damage = 0.5", Weapon::Bite), ("shots.damage = 0.5", Weapon::Shot)] {
        let (sim, rules) = first_blow(arms, |blow| blow.set_damage(Score::HALF));
        assert_eq!(rules.heard, [(Some(sim.first().id()), PLAYER, weapon, Score::percent(25), Score::ONE)]);
        assert_eq!(sim.player().health(), Score::HALF);
        let last = sim.events.last();
        assert!(matches!(
            last,
            Some(&(Event::Bit { damage, .. } | Event::Hit { damage, .. })) if damage == Score::HALF
        ));
    }
}

#[test]
fn a_cancelled_blow_does_nothing() {
    let (sim, rules) = first_blow("damage = 1", |blow| blow.cancel());
    assert_eq!((rules.heard.len(), sim.player().health(), sim.count("bit")), (1, Score::ONE, 0));
}

#[test]
fn a_blow_can_stun_and_knock_back() {
    let (mut sim, _) = first_blow("damage = 0.1", |blow| {
        blow.stun(Ticks::seconds(1));
        blow.knock_back(Length::from_pixels(40));
    });
    sim.world.remove(sim.first().id()).unwrap();
    sim.input = Input::new().towards(-1, 0);
    assert_eq!(sim.until(60, |sim| sim.player().action() == Action::Play), Some(30));
    assert!(distance(sim.player().position(), at(5, 1) + Vector::from_pixels(40, 0)) < 4.0);
}

#[test]
fn one_that_is_stunned_and_pushed_keeps_its_order_and_its_state_and_stays_out_of_walls() {
    let mut sim = twinned("..#...d......\n", &format!("{DOG}states.glad = {{}}"));
    let (dog, order) = (sim.first().id(), Order::Go(at(12, 0), Gait::Walk));
    sim.world.set_state(dog, Some(StateId::new(0))).unwrap();
    sim.tell(order);
    sim.run(5);
    sim.world.stun(dog, Ticks::seconds(2)).unwrap();
    sim.world.push(dog, Vector::from_pixels(-200, 0)).unwrap();
    assert_eq!(sim.story(59), [Action::Stunned]);
    assert_eq!(sim.first().position().x.pixels(), 3 * 16 + 4);
    assert_eq!((sim.first().order(), sim.first().state()), (Some(order), Some(StateId::new(0))));
    sim.ticks_to_end(Ending::Done);
}

#[test]
fn one_that_is_downed_lies_there_unharmed_and_gets_up_with_its_order() {
    let map = field(24, 3, &[('d', 10, 1), ('g', 12, 1), ('@', 0, 1)]);
    let rest = format!(
        "{DOG}stimuli.health = 0.1\n{}damage = 0.5",
        GHOUL.replace("attacks = ['player']", "attacks = ['dog']")
    );
    let mut sim = twinned(&map, &rest);
    let (dog, ghoul, species) = (sim.first().id(), sim.nth(1).id(), sim.first().species());
    sim.tell(Order::Stay);
    sim.until(200, |sim| sim.count("downed") == 1).unwrap();
    assert!(
        matches!(sim.events.last(), Some(&Event::Downed { cause, .. }) if cause == Cause::Killed(Some(ghoul)))
    );
    let (place, bites) = (sim.first().position(), sim.count("bit"));
    assert_eq!(sim.story(300), [Action::Downed]);
    assert_eq!((sim.first().position(), sim.count("bit"), sim.world.population(species)), (place, bites, 0));

    sim.world.remove(ghoul).unwrap();
    sim.world.revive(dog, Score::HALF).unwrap();
    sim.run(30);
    assert_eq!((sim.first().health(), sim.first().order()), (Score::HALF, Some(Order::Stay)));
    assert_eq!((sim.count("died"), sim.endings().len(), sim.world.population(species)), (0, 0, 1));
}

#[test]
fn the_game_can_end_the_life_of_one_that_is_revivable() {
    for is_downed_first in [false, true] {
        let mut sim = twinned("d.@\n", DOG);
        let dog = sim.first().id();
        sim.tell(Order::Stay);
        if is_downed_first {
            sim.world.damage(dog, Score::ONE, None).unwrap();
            sim.run(5);
        }
        sim.world.kill(dog, Some(PLAYER)).unwrap();
        assert_eq!(sim.ticks_to_end(Ending::Died), 1);
        assert!(matches!(sim.events.last(), Some(Event::Died { cause: Cause::Killed(Some(PLAYER)), .. })));
        assert_eq!((sim.world.creatures().count(), sim.count("downed")), (0, is_downed_first.into()));
    }
}

#[test]
fn poison_takes_health_and_frightens_nobody() {
    let mut sim = twinned(&field(24, 5, &[('d', 12, 2)]), "[species.deer]\nroam = 'still'\nTIRELESS");
    for _ in 0..9 {
        sim.world.damage(sim.first().id(), Score::percent(10), None).unwrap();
        assert_eq!(sim.story(20), [Action::Roam]);
    }
    assert!(share(sim.first().health()) < 0.11 && sim.first().stimulus(Stimulus::Fear) == Score::ZERO);
    assert_eq!(sim.first().position(), at(12, 2));
}

#[test]
fn a_command_that_makes_no_sense_is_refused_and_changes_nothing() {
    let mut sim = twinned("d.d.d.@\n", DOG);
    let ([dog, downed, driven], nobody) = ([0, 1, 2].map(|place| sim.nth(place).id()), CreatureId::new(999));
    sim.world.damage(downed, Score::ONE, None).unwrap();
    sim.world.drive(driven, at(4, 0), Angle::ZERO, Gait::Walk).unwrap();
    sim.run(31);
    let (hash, world, second) = (sim.world.hash(), &mut sim.world, Ticks::seconds(1));
    for (case, (result, why)) in [
        (world.stun(nobody, second), Refused::Unknown),
        (world.stun(downed, second), Refused::Unknown),
        (world.stun(driven, second), Refused::Unable),
        (world.stun(dog, Ticks::seconds(61)), Refused::OutOfRange),
        (world.push(dog, Vector::from_pixels(200, 200)), Refused::OutOfRange),
        (
            world.push(dog, Vector::new(Length::from_bits(i32::MIN), Length::from_bits(i32::MAX))),
            Refused::OutOfRange,
        ),
        (world.damage(downed, Score::ONE, None), Refused::Unknown),
        (world.revive(dog, Score::ONE), Refused::Unable),
        (world.revive(downed, Score::ZERO), Refused::OutOfRange),
        (world.revive(nobody, Score::ONE), Refused::Unknown),
        (world.kill(nobody, None), Refused::Unknown),
        (world.set_tag(dog, Some(1)), Refused::Unable),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(result, Err(why), "case {case}");
    }
    assert_eq!(world.hash(), hash);
}

#[test]
fn one_that_the_game_downs_between_ticks_is_downed_at_once() {
    let mut sim = twinned("d.@\n", &format!("{DOG}tagged = true"));
    let dog = sim.first().id();
    sim.world.set_tag(dog, Some(7)).and(sim.world.damage(dog, Score::ONE, Some(PLAYER))).unwrap();
    assert_eq!(sim.world.tagged(7).map(|dog| (dog.is_downed(), dog.action())), Some((true, Action::Downed)));
    let mut revived = sim.clone();
    revived.world.revive(dog, Score::ONE).unwrap();
    revived.run(30);
    assert_eq!((revived.count("downed"), revived.first().health()), (0, Score::ONE));
    sim.run(30);
    assert!(matches!(sim.events[..], [Event::Downed { cause: Cause::Killed(Some(PLAYER)), .. }]));
}
