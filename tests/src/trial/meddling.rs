//! Whatever a player or a game might do to a world.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Angle, Length, Random, Score, Ticks, Vector, below};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{CreatureId, Gait, Input, Order, Scene, SpeciesId, TerrainId, World};

/// One of some choices, each as likely as another.
pub(super) fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[usize::from(below(random, choices.len() as u16))]
}

/// Any input for a player.
pub fn any_input(random: &mut Random) -> Input {
    let [across, down] = [(); 2].map(|()| pick(random, &[i8::MIN, -1, -1, 0, 0, 1, 1, 37, i8::MAX]));
    let gait = pick(random, &[Gait::Sneak, Gait::Walk, Gait::Sprint]);
    let input = Input::new().towards(across, down).with_gait(gait).with_attack(below(random, 2) == 0);
    if below(random, 4) == 0 { input.with_facing(Angle::random(random)) } else { input }
}

fn any_length(random: &mut Random, tiles: u16) -> Length {
    let inside = i32::from(below(random, tiles)) << 12 | pick(random, &[0, 777, 2048, 2048, 4095]);
    let outside = pick(random, &[i32::MIN, -1, i32::from(tiles) << 12, 1 << 24, i32::MAX]);
    Length::from_bits(if below(random, 12) == 0 { outside } else { inside })
}

/// Gives a world one random command, sensible or not, and says whether it was carried out.
pub fn meddle(world: &mut World<Vec<u32>>, scene: Scene<'_>, random: &mut Random) -> bool {
    let (width, height) = world.size();
    let at = Vector::new(any_length(random, width), any_length(random, height));
    let strangers = [CreatureId::new(u32::MAX), CreatureId::new(below(random, 64).into())];
    let ids: Vec<_> = world.creatures().chain(world.players()).map(|one| one.id()).chain(strangers).collect();
    let (id, other) = (pick(random, &ids), pick(random, &ids));
    let some = Score::random(random);
    let amount = pick(random, &[Score::ZERO, Score::from_bits(1), some, Score::ONE]);
    let index = pick(random, &[0, 1, 1, 2, 2, 3, 4, 5, 7, 9, 31, 255]);
    match below(random, 20) {
        0 | 1 => world.spawn(SpeciesId::new(index), at).is_ok(),
        2 => world.remove(id).is_ok(),
        3 => world.damage(id, amount, pick(random, &[None, Some(other)])).is_ok(),
        4 => world.place(id, at).is_ok(),
        5 => world.set_terrain(Tile::at(at).unwrap_or(Tile::new(u16::MAX, 0)), TerrainId::new(index)).is_ok(),
        6 => world.drop_bait(at).is_ok(),
        7 => world.set_goal(id, pick(random, &[None, Some(at), Some(at)])).is_ok(),
        8 => {
            let stimulus = Stimulus::from_index(below(random, 8).into()).expect("there are eight");
            world.set_stimulus(id, stimulus, amount).is_ok()
        }
        10..=13 => {
            let (go, leave) = (Order::Go(at, Gait::Sprint), Order::Leave(at));
            let about_another =
                [Order::Follow, Order::Defend, Order::Attack, Order::Flee].map(|order| order(other));
            world.order(id, pick(random, &[&about_another[..], &[go, leave, Order::Stay]].concat())).is_ok()
        }
        14 => world.stun(id, Ticks::new(pick(random, &[0, 1, 20, u16::MAX]))).is_ok(),
        15 => {
            let distance = Length::from_pixels(pick(random, &[0, 1, 30, 250, 300]));
            world.push(id, Vector::polar(Angle::random(random), distance)).is_ok()
        }
        16 => world.revive(id, amount).is_ok(),
        17 => world.kill(id, pick(random, &[None, Some(other)])).is_ok(),
        18 => world.set_tag(id, pick(random, &[None, Some(0), Some(u32::MAX)])).is_ok(),
        19 => {
            let mut party = [0; 512];
            let left = world.leave(scene, &[id, other][..1 + usize::from(below(random, 2))], &mut party);
            left.is_ok_and(|len| world.enter(scene, &party[..len], at, |_| {}).is_ok())
        }
        9 => {
            world.make_noise(at, any_length(random, width));
            true
        }
        _ => {
            world.set_light(amount);
            true
        }
    }
}
