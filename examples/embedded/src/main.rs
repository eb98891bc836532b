//! A game that embeds `World`, whose animals come from `glade.toml`.
#![cfg_attr(target_os = "none", no_std, no_main)]

use tinyfauna_core::map::Tile;
use tinyfauna_core::world::{Event, Input, World};

mod glade {
    include!(concat!(env!("OUT_DIR"), "/glade.rs"));
}

shell::start!(play);

fn play() {
    let (scene, mut memory) = (glade::scene(), [0; glade::WORDS]);
    let mut world = World::with(scene, glade::ENGINE, 7, &mut memory[..]).expect("they are of one scene");
    let player = world.player(0).map(|player| player.id());
    let mut is_bitten = false;

    shell::run(|(across, down), screen| {
        world.tick_with(&[Input::new().towards(across, down)], |event| {
            is_bitten |= matches!(event, Event::Bit { target, .. } if Some(target) == player);
        });

        for (y, line) in (0..).zip(&mut *screen) {
            for (x, letter) in (0..).zip(line) {
                let terrain = world.terrain(Tile::new(x, y)).and_then(|id| scene.terrains().nth(id.index()));
                *letter = terrain.map_or(b' ', |terrain| terrain.symbol() as u8);
            }
        }
        for creature in world.creatures().chain(world.players()) {
            let letter = match scene.species().nth(creature.species().index()) {
                Some(species) if !creature.is_player() => species.name().as_bytes()[0],
                _ if is_bitten => b'X',
                _ => b'@',
            };
            if let Some(tile) = Tile::at(creature.position()) {
                screen[usize::from(tile.y)][usize::from(tile.x)] = letter;
            }
        }
    });
}
