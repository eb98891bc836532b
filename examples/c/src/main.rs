//! `game.c` in Rust, which must print the same. Its argument is the compiled `glade.toml`.

use std::error::Error;
use std::{env, fs};

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Angle, Length, Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{CreatureId, Event, Gait, Input, Scene, World};

const WALK: [Input; 6] = [
    Input::new().towards(1, 0),
    Input::new().towards(1, 0).with_gait(Gait::Sprint),
    Input::new().towards(0, 1).with_gait(Gait::Sneak),
    Input::new().towards(0, 1),
    Input::new().with_attack(true).with_facing(Angle::HALF),
    Input::new(),
];

fn play_walk(world: &mut World<Vec<u32>>) {
    let mut bites = 0;
    for input in WALK {
        world.set_stimulus(CreatureId::new(0), Stimulus::Health, Score::ONE).expect("the glade has a player");
        for _ in 0..60 {
            world.tick_with(&[input], |event| bites += u32::from(matches!(event, Event::Bit { .. })));
        }
        let player = world.player(0).expect("the glade has a player");
        let (x, health) = (player.position().x.to_bits(), player.health().to_bits());
        println!("hash {:08x} x {x:08x} health {health:08x} bites {bites:08x}", world.hash());
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = fs::read(env::args_os().nth(1).ok_or("give the compiled scene")?)?;
    let scene = Scene::new(&bytes)?;
    let mut world = World::new(scene, 7, vec![0; scene.memory_words()])?;

    let clearing = Vector::new(Length::from_tiles(9), Length::from_tiles(3));
    world.set_terrain(Tile::new(17, 5), scene.find_terrain("wall").ok_or("the scene has no walls")?)?;
    world.set_light(Score::percent(75));
    world.make_noise(clearing, Length::from_pixels(100));

    let mut saved = vec![0; world.snapshot_len()];
    world.snapshot(&mut saved)?;
    play_walk(&mut world);

    world.restore(&saved)?;
    world.drop_bait(clearing)?;
    play_walk(&mut world);
    Ok(())
}
