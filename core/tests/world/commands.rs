use tinyfauna_core::world::{Refused, TerrainId};

use crate::world::sim::*;

const HEN: SpeciesId = SpeciesId::new(1);

#[test]
fn spawning_is_refused_in_a_wall_past_the_limit_or_for_no_species() {
    let mut sim = Sim::new("..#", "limits.population.hen = 1\n[species.hen]");
    let open = Tile::new(0, 0).centre();
    assert_eq!(sim.world.spawn(HEN, Tile::new(2, 0).centre()), Err(Refused::Blocked));
    assert_eq!(sim.world.spawn(HEN, Vector::from_pixels(-50, 8)), Err(Refused::Blocked));
    assert_eq!(sim.world.spawn(SpeciesId::new(9), open), Err(Refused::Unknown));
    let first = sim.world.spawn(HEN, open).unwrap();
    assert_eq!(sim.world.spawn(HEN, open), Err(Refused::Full));

    sim.world.remove(first).unwrap();
    assert_eq!(sim.world.remove(first), Err(Refused::Unknown));
    assert_ne!(sim.world.spawn(HEN, open).unwrap(), first);
    sim.run(1);
    assert_eq!((sim.world.population(HEN), sim.events.len()), (1, 0));
}

#[test]
fn four_players_each_obey_their_own_input() {
    let mut sim =
        Sim::new(&field(9, 9, &[('@', 3, 3), ('@', 5, 3), ('@', 3, 5)]), "limits.population.player = 4");
    assert_eq!(sim.world.spawn(SpeciesId::PLAYER, Tile::new(5, 5).centre()), Ok(CreatureId::new(3)));
    assert_eq!(sim.world.spawn(SpeciesId::PLAYER, Tile::new(5, 5).centre()), Err(Refused::Full));
    let before: Vec<_> = sim.world.players().map(Creature::position).collect();
    sim.world.tick(&[Input::new().towards(-1, 0), Input::new().towards(0, -1), Input::new().towards(1, 0)]);
    let moved = sim.world.players().zip(before).map(|(player, was)| player.position() - was);
    let signs: Vec<_> = moved.map(|step| (step.x.to_bits().signum(), step.y.to_bits().signum())).collect();
    assert_eq!(signs, [(-1, 0), (0, -1), (1, 0), (0, 0)]);
}

#[test]
fn a_death_between_ticks_is_reported_once_and_a_player_can_be_brought_back() {
    let mut sim = Sim::new("@.h", "[species.hen]");
    sim.world.damage(sim.first().id(), Score::ONE, Some(PLAYER)).unwrap();
    sim.world.damage(PLAYER, Score::ONE, None).unwrap();
    assert_eq!(sim.world.creatures().count(), 0);
    sim.walk(1, 0, 10);
    assert!(matches!(
        sim.events[..],
        [
            Event::Died { cause: Cause::Killed(None), .. },
            Event::Died { cause: Cause::Killed(Some(PLAYER)), .. }
        ]
    ));
    assert_eq!(sim.player().position(), Tile::new(0, 0).centre());

    sim.world.set_stimulus(PLAYER, Stimulus::Health, Score::HALF).unwrap();
    sim.walk(1, 0, 12);
    assert_eq!(Tile::at(sim.player().position()), Some(Tile::new(1, 0)));
}

#[test]
fn a_new_wall_is_walked_round_and_cannot_be_built_on_anyone() {
    let compiled = compile("h......\n.......", "[species.hen]\nTIRELESS");
    let (mut sim, wall) = (Sim::of(&compiled, 1), compiled.scene().find_terrain("wall").unwrap());
    assert_eq!(sim.world.set_terrain(Tile::new(0, 0), wall), Err(Refused::Blocked));
    assert_eq!(sim.world.set_terrain(Tile::new(7, 0), wall), Err(Refused::Blocked));
    assert_eq!(sim.world.set_terrain(Tile::new(3, 0), TerrainId::new(15)), Err(Refused::Unknown));
    sim.world.set_goal(sim.first().id(), Some(Tile::new(6, 0).centre())).unwrap();
    sim.run(20);
    sim.world.set_terrain(Tile::new(3, 0), wall).unwrap();
    sim.run(220);
    assert!(distance(sim.first().position(), Tile::new(6, 0).centre()) < 1.0);
}

#[test]
fn a_noise_brings_a_hunter_and_sends_prey_away_at_once() {
    let rest = "[species.wolf]\nattacks = ['player']\nroam = 'still'\nthink = 8\n[species.deer]\nroam = 'still'\nthink = 8";
    let mut sim = Sim::new("w.......d.........d", rest);
    let noise = Tile::new(5, 0).centre();
    sim.run(3);
    sim.world.make_noise(noise, Length::from_pixels(100));
    sim.run(1);
    assert_eq!(
        [0, 1, 2].map(|index| sim.nth(index).action()),
        [Action::Approach, Action::Flee, Action::Roam]
    );
    assert!(sim.until(150, |sim| distance(sim.first().position(), noise) < 6.0).is_some());
}

#[test]
fn the_oldest_bait_goes_when_there_is_no_room() {
    let mut sim = Sim::new("...#", "limits.baits = 2");
    let places = [0, 1, 2, 3].map(|x| Tile::new(x, 0).centre());
    assert_eq!(
        places.map(|place| sim.world.drop_bait(place)),
        [Ok(()), Ok(()), Ok(()), Err(Refused::Blocked)]
    );
    assert!(sim.world.baits().eq(places[1..3].iter().copied()));
}

/// A wall down the middle of a wide field with a gap at the bottom, so that a search takes many ticks.
fn long_wall(marks: &[(char, usize, usize)]) -> String {
    field(60, 60, &(0..59).map(|y| ('#', 30, y)).chain(marks.iter().copied()).collect::<Vec<_>>())
}

#[test]
fn a_goal_that_is_changed_during_a_search_gets_an_answer_of_its_own() {
    let map = long_wall(&[('h', 28, 1), ('#', 26, 0), ('#', 26, 1), ('#', 26, 2)]);
    let (mut sim, near) = (Sim::new(&map, "[species.hen]\nTIRELESS"), Tile::new(24, 1).centre());
    sim.world.set_goal(sim.first().id(), Some(Tile::new(59, 0).centre())).unwrap();
    sim.run(2);
    assert_eq!(sim.world.paths_found(), 0);
    sim.world.set_goal(sim.first().id(), Some(near)).unwrap();
    assert!(sim.until(180, |sim| distance(sim.first().position(), near) < 1.0).is_some());
}

#[test]
fn changing_terrain_in_every_tick_starves_no_search() {
    let compiled = compile(&long_wall(&[('h', 28, 40)]), "[species.hen]\nwalk = 90\nTIRELESS");
    let [ground, wall] = ["ground", "wall"].map(|name| compiled.scene().find_terrain(name).unwrap());
    for terrains in [[ground, ground], [ground, wall]] {
        let (mut sim, goal) = (Sim::of(&compiled, 1), Tile::new(33, 40).centre());
        sim.world.set_goal(sim.first().id(), Some(goal)).unwrap();
        let arrives = (0..360).any(|tick| {
            sim.world.set_terrain(Tile::new(2, 2), terrains[tick % 2]).unwrap();
            sim.run(1);
            distance(sim.first().position(), goal) < 1.0
        });
        assert!(arrives, "{terrains:?}");
    }
}

#[test]
fn a_door_that_opens_is_gone_through_at_once() {
    // In the first map the door is the only way, and in the second a short cut.
    for (map, wait) in
        [("h..#..\n...#..", 60), ("h..#..\n...#..\n...#..\n...#..\n...#..\n...#..\n......", 10)]
    {
        let compiled = compile(map, "[species.hen]\nTIRELESS");
        let (mut sim, goal) = (Sim::of(&compiled, 1), Tile::new(5, 0).centre());
        sim.world.set_goal(sim.first().id(), Some(goal)).unwrap();
        sim.run(wait);
        sim.world.set_terrain(Tile::new(3, 0), compiled.scene().find_terrain("ground").unwrap()).unwrap();
        assert!(sim.until(130, |sim| distance(sim.first().position(), goal) < 1.0).is_some(), "{map}");
    }
}

#[test]
fn taking_its_goal_away_stops_a_custom_action() {
    let mut sim = Sim::new("c.........", "[species.cow]\nTIRELESS\nreactions.custom1 = {}");
    sim.world.set_goal(sim.first().id(), Some(Tile::new(9, 0).centre())).unwrap();
    sim.run(40);
    assert!(sim.first().action() == Action::Custom1 && sim.first().speed() > Length::ZERO);
    sim.world.set_goal(sim.first().id(), None).unwrap();
    assert!(sim.sample(60, |sim| sim.first().speed()).iter().all(|&speed| speed == Length::ZERO));
}

#[test]
fn a_sentry_turns_back_to_its_facing() {
    let mut sim = Sim::new(
        "......\n..s...\n......",
        "[species.sentry]\nattacks = ['player']\nroam = 'still'\nfacing = 90\nTIRELESS",
    );
    sim.world.make_noise(Tile::new(5, 0).centre(), Length::from_pixels(100));
    assert!(sim.sample(60, |sim| sim.first().heading().degrees()).iter().any(|&heading| heading != 90));
    sim.run(600);
    assert_eq!((sim.first().position(), sim.first().heading().degrees()), (Tile::new(2, 1).centre(), 90));
}
