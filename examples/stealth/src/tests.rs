//! The rules, played with no window.

use super::*;

fn play(game: &mut Game, wish: Vec2, steps: u32) {
    (0..steps).for_each(|_| game.step(wish, Gait::Walk).unwrap());
}

#[test]
fn a_door_stops_the_hero_until_it_is_opened_and_the_guard_behind_it_then_catches_them() -> Fallible {
    let museum = Source::new("museum.toml", include_str!("../museum.toml")).compile()?;
    let mut game = Game::new(museum.scene())?;
    play(&mut game, vec2(1.0, 1.0), 120);
    assert!((90.0..96.0).contains(&game.hero.position.x));
    game.use_door()?;
    play(&mut game, Vec2::X, 150);
    play(&mut game, Vec2::ZERO, 600);
    assert_eq!(game.ending(), Some("Caught!"));
    Ok(())
}

#[test]
fn the_dog_fetches_a_gem() -> Fallible {
    let scene = include_str!("../museum.toml").replace("#.@.d.#", "#.@.d$#");
    let museum = Source::new("museum.toml", scene).compile()?;
    let mut game = Game::new(museum.scene())?;
    let gems = game.gems_left();
    game.send_dog((88, 216).into())?;
    play(&mut game, Vec2::ZERO, 180);
    assert_eq!(game.gems_left(), gems - 1);
    Ok(())
}

#[test]
fn the_porter_unlocks_doors_in_the_game_and_only_looks_at_them_without_it() -> Fallible {
    let museum = Source::new("museum.toml", include_str!("../museum.toml")).compile()?;
    let (scene, door) = (museum.scene(), museum.scene().find_terrain("door"));
    let shut = |game: &Game| scene.tiles().filter(|&(tile, _)| game.world.terrain(tile) == door).count();
    let mut game = Game::new(scene)?;
    let at_first = shut(&game);
    play(&mut game, Vec2::ZERO, 60 * 45);
    assert!(shut(&game) <= at_first - 2);

    game.world = tinyfauna_core::world::World::new(scene, 1, vec![0; scene.memory_words()])?;
    play(&mut game, Vec2::ZERO, 60 * 45);
    assert_eq!(shut(&game), at_first);
    Ok(())
}
