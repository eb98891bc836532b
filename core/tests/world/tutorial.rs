//! The code of the tutorial's later sections, which quotes it from here.

use std::error::Error;

use tinyfauna_core::math::Angle;
use tinyfauna_core::world::{Change, Ending, Order};

use crate::world::sim::*;

type Done = Result<(), Box<dyn Error>>;

const HERO: CreatureId = CreatureId::new(0);

const YARD: &str = r#"
[terrain.door]
symbol = "D"
solid = true

[species.dog]
obeys = true
"#;

fn to_world(x: f32, y: f32) -> Vector {
    Vector::from_f32(x * 2.0, y * 2.0)
}

fn to_screen(position: Vector) -> (i32, i32) {
    (position / 2).rounded_pixels()
}

#[test]
fn a_map_of_8_pixel_tiles_is_a_world_at_twice_the_scale() {
    assert_eq!(Tile::at(to_world(3.0 * 8.0 + 7.9, 8.0)), Some(Tile::new(3, 1)));
    assert_eq!(to_screen(Tile::new(3, 1).centre()), (28, 12));
}

#[test]
fn at_60_hz_a_runner_moves_in_every_frame() -> Done {
    let Sim { mut world, input, .. } = Sim::new("d..............................", YARD);
    let dog = world.creatures().next().unwrap().id();
    world.order(dog, Order::Go(Tile::new(30, 0).centre(), Gait::Sprint))?;
    let mut drawn = Vec::new();
    let mut draw = |position: Vector| drawn.push(position.x.to_f32());
    for frame in 0..120 {
        if frame % 2 == 0 {
            world.tick(&[input]);
        }
        for creature in world.creatures() {
            draw(creature.position_between(Score::ratio(frame % 2, 2)));
        }
    }
    assert!(drawn[40..].windows(2).all(|pair| (pair[1] - pair[0] - 1.0).abs() < 0.05), "{drawn:?}");
    Ok(())
}

#[test]
fn a_guard_hears_a_hero_who_runs_behind_it_and_not_one_who_sneaks() -> Done {
    for (gait, is_heard) in [(Gait::Sprint, true), (Gait::Sneak, false)] {
        let guard = "[species.guard]\nattacks = ['player']\nroam = 'still'\nfacing = 0\nsenses.view = 60";
        let (Sim { mut world, .. }, mut is_noticed) = (Sim::new("@...g...", guard), false);
        for step in 0..12_u8 {
            let (x, y, radians) = (8.0 + 3.0 * f32::from(step), 8.0, 0.0);
            world.drive(HERO, Vector::from_f32(x, y), Angle::from_radians(radians), gait)?;
            world.tick_with(&[], |event| is_noticed |= matches!(event, Event::Noticed { .. }));
        }
        assert_eq!(is_noticed, is_heard);
    }
    Ok(())
}

#[test]
fn the_dog_goes_through_the_opened_door_and_comes_back() -> Done {
    let compiled = compile("@d.D.....", YARD);
    let (scene, mut world) = (compiled.scene(), Sim::of(&compiled, 1).world);
    let (dog, mut furthest) = (world.creatures().next().unwrap().id(), 0);

    let ground = scene.find_terrain("ground").ok_or("the scene has no ground")?;
    world.set_terrain(Tile::new(3, 0), ground)?;
    world.order(dog, Order::Go(Tile::new(8, 0).centre(), Gait::Sprint))?;
    for _ in 0..240 {
        let mut has_arrived = false;
        world.tick_with(&[], |event| {
            has_arrived |= matches!(event, Event::OrderEnded { ending: Ending::Done, .. });
        });
        if has_arrived {
            world.order(dog, Order::Follow(HERO))?;
        }
        furthest = furthest.max(world.creature(dog).unwrap().position().x.pixels());
    }
    assert!(furthest > 120 && world.creature(dog).unwrap().position().x.pixels() < 48, "{furthest}");
    Ok(())
}

#[test]
fn the_dog_is_found_again_after_a_patch() -> Done {
    let compiled = compile("@d.D.....", YARD);
    let (scene, mut world) = (compiled.scene(), Sim::of(&compiled, 1).world);
    let mut dog = world.creatures().next().unwrap().id();
    world.order(dog, Order::Follow(HERO))?;

    let mut saved = vec![0; world.save_len(scene)];
    world.save(scene, &mut saved)?;

    let patched = compile("@d.D...c.", &format!("[species.cat]\n{YARD}"));
    let (scene, mut world) = (patched.scene(), Sim::of(&patched, 1).world);
    world.load(scene, &saved, |change| match change {
        Change::Renumbered { from, to } if from == dog => dog = to,
        _ => println!("{change}"),
    })?;
    assert_eq!(world.creature(dog).unwrap().order(), Some(Order::Follow(HERO)));
    Ok(())
}
