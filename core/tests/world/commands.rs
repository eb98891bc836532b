use tinyfauna_core::world::{Refused, TerrainId};

use crate::sim::*;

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
