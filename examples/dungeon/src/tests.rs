//! The game, played with no window.

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::math::{Length, Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Creature, Input, Order, SpeciesId};

use crate::game::{DOG, Dungeon, Fallible, HERO, load_levels};

fn hero<'a>(game: &'a Dungeon) -> Creature<'a> {
    game.world.creature(HERO).unwrap()
}

fn dog<'a>(game: &'a Dungeon) -> Creature<'a> {
    game.world.tagged(DOG).unwrap()
}

fn monsters<'a>(game: &'a Dungeon) -> impl Iterator<Item = Creature<'a>> {
    game.world.creatures().filter(|one| one.tag() != Some(DOG))
}

fn heading(from: Vector, to: Vector) -> Input {
    let (across, down) = (to - from).rounded_pixels();
    Input::new().towards(across.clamp(-99, 99) as i8, down.clamp(-99, 99) as i8).aimed()
}

/// The middle of the next tile on the shortest way to a place.
fn way(game: &Dungeon, goal: Vector) -> Vector {
    let (map, here) = (game.world.grid(SpeciesId::PLAYER), Tile::at(hero(game).position()).unwrap());
    let mut reached = vec![Tile::at(goal).unwrap()];
    for place in 0.. {
        let Tile { x, y } = reached[place];
        let sides = [Tile::new(x + 1, y), Tile::new(x - 1, y), Tile::new(x, y + 1), Tile::new(x, y - 1)];
        if reached[place] == here || sides.contains(&here) {
            return reached[place].centre();
        }
        let new: Vec<_> =
            sides.into_iter().filter(|side| map.is_open(*side) && !reached.contains(side)).collect();
        reached.extend(new);
    }
    unreachable!()
}

/// A player who takes every thing and fights what is near. A `careful` one backs away from a raised club.
fn play(game: &Dungeon, is_careful: bool) -> Input {
    let here = hero(game).position();
    let near = monsters(game).filter(|one| one.position().is_within(here, Length::from_pixels(36)));
    if let Some(foe) = near.min_by_key(|one| one.position().distance(here)) {
        let is_coming = foe.windup_left().is_some_and(|left| left.get() < 13)
            && foe.species() == game.scene.find_species("ogre").unwrap();
        return match is_careful && is_coming {
            true => heading(foe.position(), here),
            false if here.is_within(foe.position(), Length::from_pixels(22)) => {
                Input::new().with_facing(here.angle_to(foe.position())).with_attack(true).aimed()
            }
            false => heading(here, foe.position()),
        };
    }
    let things = game.world.items().filter(|item| Some(item.kind()) != game.scene.find_item("meat"));
    let stairs =
        game.scene.tiles().filter(|&(_, terrain)| Some(terrain) == game.scene.find_terrain("stairs"));
    let fallen = Some(dog(game)).filter(|dog| dog.is_downed()).map(Creature::position);
    let mut goals = fallen
        .into_iter()
        .chain(things.map(|item| item.position()))
        .chain(stairs.map(|(tile, _)| tile.centre()));
    heading(here, way(game, goals.next().unwrap()))
}

#[test]
fn a_careful_player_gets_out_with_the_same_dog_and_one_who_never_dodges_dies() -> Fallible {
    let levels = load_levels()?;
    for (is_careful, ending) in [(true, "You are out, and so is your dog!"), (false, "You are dead.")] {
        let mut game = Dungeon::new(&levels)?;
        let character = |game: &Dungeon| Stimulus::STANDARD.map(|stimulus| dog(game).personality(stimulus));
        let (at_first, mut ticks) = (character(&game), 0);
        while !game.is_over && ticks < 9000 {
            game.tick(play(&game, is_careful))?;
            ticks += 1;
        }
        assert_eq!((game.news, game.scene.name(), character(&game)), (ending, "lair", at_first));
        assert!(!is_careful || dog(&game).order() == Some(Order::Defend(HERO)));
    }
    Ok(())
}

#[test]
fn each_piece_of_armour_takes_a_quarter_off_an_ogres_blow() -> Fallible {
    let levels = load_levels()?;
    for (pieces, health) in [(0, 50), (2, 75)] {
        let mut game = Dungeon::new(&levels[1..])?;
        game.armour.pieces = pieces;
        game.world.order(dog(&game).id(), Order::Stay)?;
        game.world.place(HERO, Tile::new(17, 3).centre())?;
        while hero(&game).health() == Score::ONE && game.world.now() < 300 {
            game.tick(Input::new())?;
        }
        assert_eq!(hero(&game).health().to_percent(), health);
    }
    Ok(())
}

#[test]
fn a_downed_dog_gets_up_when_the_hero_comes_to_it() -> Fallible {
    let levels = load_levels()?;
    let mut game = Dungeon::new(&levels)?;
    let (id, corner) = (dog(&game).id(), Tile::new(6, 1).centre());
    game.world.place(id, corner)?;
    game.world.set_stimulus(id, Stimulus::Health, Score::ZERO)?;
    (0..60).try_for_each(|_| game.tick(Input::new()))?;
    assert_eq!((dog(&game).is_downed(), game.news), (true, "Your dog is down. Go to it!"));
    (0..30).try_for_each(|_| game.tick(heading(hero(&game).position(), corner)))?;
    assert_eq!((dog(&game).health(), dog(&game).order()), (Score::HALF, Some(Order::Defend(HERO))));
    Ok(())
}
