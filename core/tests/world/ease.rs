//! An animal to which nothing happens costs little, and is as quick as ever when something does.

use tinyfauna_core::work::{self, Task};

use crate::world::sim::*;

const THINK: u32 = 4;
const RABBIT: &str = "
    limits.population.fox = 1
    [species.rabbit]
    fears = ['fox']
    eats = ['bait']
    think = 4
    senses = { view = 360, notice = 0 }
    stimuli.hunger = 0
    TIRELESS
    [species.fox]
    roam = 'still'
";

/// A rabbit alone, after each of two seconds' ticks, so that a change finds it at every point of its round.
fn rabbits_at_ease() -> impl Iterator<Item = (Compiled, Sim)> {
    (100..164).map(|ticks| {
        let compiled = compile(&field(40, 40, &[('r', 20, 20)]), RABBIT);
        let mut sim = Sim::of(&compiled, ticks);
        sim.run(ticks);
        (compiled, sim)
    })
}

fn beside(sim: &Sim) -> Vector {
    sim.first().position() + Vector::from_pixels(20, 0)
}

#[test]
fn a_lone_wanderer_looks_at_every_turn_but_seldom_thinks_or_steers() {
    let mut sim = Sim::new(&field(40, 40, &[('r', 20, 20)]), RABBIT);
    let work = work::count(|| sim.run(3000))[sim.first().species().index()];
    assert_eq!(work[Task::Body], 3000);
    assert!(work[Task::Look] >= 3000 / THINK, "{work:?}");
    assert!((3000 / 64..work[Task::Look] / 4).contains(&work[Task::Thought]), "{work:?}");
    assert!((1..3000 / 4).contains(&work[Task::Course]), "{work:?}");
}

#[test]
fn one_at_ease_flees_at_its_next_look() {
    for (compiled, mut sim) in rabbits_at_ease() {
        sim.world.spawn(compiled.scene().find_species("fox").unwrap(), beside(&sim)).unwrap();
        assert!(
            sim.until(THINK, |sim| sim.first().action() == Action::Flee).is_some(),
            "{}",
            sim.world.now()
        );
    }
}

#[test]
fn one_at_ease_goes_for_bait_at_its_next_look() {
    for (_, mut sim) in rabbits_at_ease() {
        sim.feel(Stimulus::Hunger, 70);
        sim.run(20);
        let place = beside(&sim);
        sim.world.drop_bait(place).unwrap();
        let is_going = |sim: &Sim| sim.first().destination().is_some_and(|to| distance(to, place) < 2.0);
        assert!(sim.until(THINK, is_going).is_some(), "{}", sim.world.now());
    }
}
