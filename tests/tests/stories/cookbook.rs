//! Each recipe is read out of `docs/cookbook.md`.

use std::fs;

use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Action, Cause, Event, Food, ItemId};

use crate::stories::play::{PLAYER, Play, distance, in_project, tile};

/// What proves a recipe for one seed.
type Proof = fn(&mut Play<'_>);

/// Each recipe's heading, with its proof.
const PROOFS: [(&str, Proof); 9] = [
    ("Thirst", thirst),
    ("A bee", bee),
    ("A beaver", beaver),
    ("A ghost", ghost),
    ("Mother and young", mother_and_young),
    ("A scavenger", scavenger),
    ("Taming", taming),
    ("A lookout", lookout),
    ("A boss", boss),
];

#[test]
fn every_recipe_is_short_has_no_warnings_and_does_what_it_says() {
    let page = fs::read_to_string(in_project("docs/cookbook.md")).unwrap();
    let sections: Vec<_> = page.split("\n## ").skip(1).map(|part| part.split_once('\n').unwrap()).collect();
    assert_eq!(sections.iter().map(|section| section.0).collect::<Vec<_>>(), PROOFS.map(|proof| proof.0));
    std::thread::scope(|threads| {
        for ((heading, body), (_, prove)) in sections.into_iter().zip(PROOFS) {
            let recipe = body.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0;
            assert!(recipe.lines().count() < 25, "{heading} has {} lines", recipe.lines().count());
            let compiled: Compiled = Source::new(heading, recipe).compile().unwrap();
            let run = move || Play::each(&compiled).for_each(|mut play| prove(&mut play));
            std::thread::Builder::new().name(heading.into()).spawn_scoped(threads, run).unwrap();
        }
    });
}

fn thirst(play: &mut Play<'_>) {
    let deer = play.the("deer");
    for drink in 1..=4 {
        play.until(45, |play| play.count(deer, "finished") == drink);
        assert_eq!(play.ground(play.at(deer)), "water");
        assert!(play.get(deer).needs().all(|thirst| thirst < Score::percent(2)));
    }
    let (water, ground) = (play.scene.find_terrain("water"), play.scene.find_terrain("ground").unwrap());
    for (tile, _) in play.scene.tiles().filter(|&(_, terrain)| Some(terrain) == water) {
        play.world.set_terrain(tile, ground).unwrap();
    }
    play.until(55, |play| matches!(play.events.last(), Some(Event::Died { cause: Cause::Need(0), .. })));
}

fn bee(play: &mut Play<'_>) {
    let (bees, flowers) = (play.all("bee"), [tile(9, 0), tile(11, 1), tile(6, 2), tile(10, 2)]);
    for _ in 0..60 * 30 {
        let known = play.events.len();
        play.tick();
        for event in play.events[known..].iter().filter(|event| event.name() == "took") {
            let nearest = flowers.iter().map(|&flower| distance(flower, play.at(event.creature()))).min();
            assert!(nearest <= Some(13), "seed {}: {nearest:?}", play.seed);
        }
    }
    assert!(bees.iter().all(|&bee| play.count(bee, "dropped") >= 2), "seed {}", play.seed);
    assert!(play.drops().iter().all(|&place| distance(place, tile(1, 1)) <= 20));
}

fn beaver(play: &mut Play<'_>) {
    let beaver = play.the("beaver");
    play.until(60, |play| play.world.items().count() == 3);
    assert!(play.world.items().all(|log| play.ground(log.position()) == "dam"));
    play.until(20, |play| play.get(beaver).step() == Some((1, "wait")));
    play.world.place(PLAYER, tile(3, 1)).unwrap();
    play.until(5, |play| play.doing(beaver) == "flee" && play.ground(play.at(beaver)) == "water");
}

fn ghost(play: &mut Play<'_>) {
    let ghost = play.the("ghost");
    let mut last = (play.at(ghost), 0);
    // It takes a moment to notice that the light has changed.
    let mut lit_for = 0;
    for _ in 0..60 * 30 {
        play.world.set_stimulus(PLAYER, Stimulus::Health, Score::ONE).unwrap();
        play.tick();
        lit_for = if play.world.light() > Score::ZERO { lit_for + 1 } else { 0 };
        let now = (play.at(ghost), play.count(ghost, "bit"));
        assert!(lit_for <= 5 || now == last, "seed {}, tick {}", play.seed, play.world.now());
        last = now;
    }
    assert!(play.has_bitten(ghost, PLAYER), "seed {}", play.seed);
}

fn mother_and_young(play: &mut Play<'_>) {
    let mother = play.the("sheep");
    play.until(90, |play| play.all("sheep").len() == 2);
    let lamb = play.all("sheep")[1];
    let young = play.sample(19, |play| (play.get(lamb).state().is_some(), play.gap(lamb, mother)));
    assert!(young.iter().all(|&(is_lamb, gap)| is_lamb && gap < 48), "seed {}: {young:?}", play.seed);
    play.run(2);
    assert_eq!(play.get(lamb).state(), None);
    play.until(90, |play| play.gap(lamb, mother) > 96);
}

fn scavenger(play: &mut Play<'_>) {
    let (wolf, vulture) = (play.the("wolf"), play.the("vulture"));
    play.until(90, |play| play.count(wolf, "ate") > 0 && play.count(vulture, "ate") > 0);
    let is_other_food =
        |event: &Event| matches!(*event, Event::Ate { food, .. } if food != Food::Item(ItemId::CARCASS));
    assert!(!play.events.iter().any(is_other_food));
    assert_eq!(play.count(vulture, "bit"), 0);
}

fn taming(play: &mut Play<'_>) {
    let fox = play.the("fox");
    play.world.place(PLAYER, tile(3, 1)).unwrap();
    play.until(3, |play| matches!(play.get(fox).action(), Action::Flee | Action::KeepAway));
    play.world.place(PLAYER, tile(8, 1)).unwrap();
    for meal in 1..=3 {
        assert_eq!(play.get(fox).state(), None);
        play.world.drop_bait(tile(4, 1)).unwrap();
        play.until(120, |play| play.count(fox, "ate") == meal);
    }
    play.run(5);
    play.walk_to(tile(14, 1));
    play.run(2);
    assert!(play.get(fox).state().is_some() && play.gap(fox, PLAYER) <= 24, "seed {}", play.seed);
}

fn lookout(play: &mut Play<'_>) {
    let rabbits = play.all("rabbit");
    let is_hidden = |play: &Play<'_>, rabbit| play.ground(play.at(rabbit)) == "bush";
    play.run(5);
    assert!(!rabbits.iter().any(|&rabbit| is_hidden(play, rabbit)));
    play.walk_to(tile(12, 2));
    play.until(4, |play| rabbits.iter().all(|&rabbit| is_hidden(play, rabbit)));
}

fn boss(play: &mut Play<'_>) {
    let boss = play.the("boss");
    play.until(30, |play| play.has_bitten(boss, PLAYER));
    while play.get(boss).health() >= Score::percent(40) {
        assert_eq!((play.get(boss).state(), play.count(boss, "fired")), (None, 0));
        play.strike(boss);
    }
    play.world.set_stimulus(PLAYER, Stimulus::Health, Score::ONE).unwrap();
    play.run(2);
    play.events.clear();
    play.until(8, |play| play.count(boss, "fired") >= 9);
    assert!(play.count(boss, "fired") == 9 && !play.has_bitten(boss, PLAYER), "seed {}", play.seed);
    assert!(play.gap(boss, PLAYER) >= 44, "seed {}", play.seed);
}
