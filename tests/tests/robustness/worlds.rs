use std::collections::HashSet;
use std::mem::discriminant;

use rayon::prelude::*;
use tinyfauna_core::authoring::Source;
use tinyfauna_core::math::{Random, Vector, below};
use tinyfauna_core::world::{Action, CreatureId, ReactionId, Reason, Scene, World};
use tinyfauna_firmware::{BuiltIn, Buttons, Session};
use tinyfauna_tests::trial::{Laws, any_input, any_scene, meddle};

use crate::robustness::{cases, named};

const TICKS: u32 = 400;

fn start(scene: Scene<'_>, seed: u32, spare: usize) -> World<Vec<u32>> {
    World::new(scene, seed, vec![seed.wrapping_mul(0x9E37_79B9); scene.memory_words() + spare]).unwrap()
}

/// The option that an explanation shows to be worth most. The earlier wins a tie.
fn best_option(world: &World<Vec<u32>>, id: CreatureId) -> Option<ReactionId> {
    let mut best = None;
    world.explain(id, |step| {
        if let Reason::Option { reaction, score, bonus, available: true, .. } = step {
            let total = u32::from(score.to_bits()) + u32::from(bonus.to_bits());
            best = best.filter(|&(most, _)| most >= total).or(Some((total, reaction)));
        }
    });
    best.map(|(_, reaction)| reaction)
}

/// A world runs under the laws beside a twin, which is now and then made afresh from its snapshot.
#[test]
fn random_worlds_keep_the_laws_and_go_on_the_same_from_a_snapshot() {
    let case = |seed: u32| {
        let (source, classic) = any_scene(seed);
        let compiled = source.compile().unwrap();
        let (scene, mut random) = (compiled.scene(), Random::new(seed));
        let mut laws = Laws::new(scene, |name| classic.iter().any(|one| one == name));
        let (mut world, mut twin) = (start(scene, seed, 0), start(scene, seed, 99));
        if seed % 2 == 1 {
            let before_the_wrap = 0u32.wrapping_sub(below(&mut random, TICKS as u16).into());
            world.set_now(before_the_wrap);
            twin.set_now(before_the_wrap);
        }
        let (mut inputs, mut actions, mut events) = (Vec::new(), HashSet::new(), HashSet::new());
        for tick in 0..TICKS {
            if below(&mut random, 12) == 0 {
                inputs = (0..below(&mut random, 6)).map(|_| any_input(&mut random)).collect();
            }
            let meddles = !seed.is_multiple_of(3) && below(&mut random, 4) == 0;
            if meddles {
                assert_eq!(
                    meddle(&mut twin, scene, &mut random.clone()),
                    meddle(&mut world, scene, &mut random)
                );
                laws.check(&world);
            }
            if below(&mut random, 40) == 0 {
                let mut saved = vec![0; world.snapshot_len()];
                world.snapshot(&mut saved).unwrap();
                twin = start(scene, seed + tick, 7);
                twin.restore(&saved).unwrap();
                for one in world.creatures() {
                    // Who is near whom is only brought up to date with a command by a tick or a restore.
                    let [told, echoed] = [&world, &twin].map(|world| world.explain(one.id(), |_| {}));
                    assert!(meddles || told == echoed, "tick {tick}: {told:?} {echoed:?}");
                    assert_eq!(best_option(&world, one.id()), one.reaction(), "tick {tick}: {one:?}");
                }
            }
            laws.mark(&world);
            let (mut told, mut echoed) = (Vec::new(), Vec::new());
            world.tick_with(&inputs, |event| told.push(event));
            twin.tick_with(&inputs, |event| echoed.push(event));
            laws.check(&world);
            assert_eq!((world.hash(), &told), (twin.hash(), &echoed), "tick {tick}");
            actions.extend(world.creatures().map(|one| one.action()));
            events.extend(told.iter().map(discriminant));
        }
        (actions, events)
    };
    let seen: Vec<_> =
        cases(300).into_par_iter().map(|seed| named(format!("seed {seed}"), || case(seed))).collect();

    // The cases are worth something only if they reach every behaviour.
    let missing =
        |action: &&Action| **action != Action::Play && !seen.iter().any(|case| case.0.contains(action));
    assert_eq!(Action::ALL.iter().filter(missing).collect::<Vec<_>>(), [] as [&Action; 0]);
    assert!(seen.iter().flat_map(|case| &case.1).collect::<HashSet<_>>().len() >= 10);
}

#[test]
fn the_wrap_of_the_tick_counter_changes_nothing_but_the_count() {
    // Whatever goes by the clock repeats within this many ticks, except the sway of a formation.
    const CYCLE: u32 = 1 << 24;
    for name in ["chase", "evade", "trail", "waypoints", "zones", "life", "meadow"] {
        let scene = BuiltIn::find(name).unwrap().scene().unwrap();
        let (mut world, mut wrapping, mut random) = (start(scene, 1, 0), start(scene, 1, 0), Random::new(1));
        world.set_now(CYCLE - 256);
        wrapping.set_now(0u32.wrapping_sub(256));
        for _ in 0..30 {
            let input = [any_input(&mut random)];
            (0..30)
                .for_each(|_| [&mut world, &mut wrapping].into_iter().for_each(|world| world.tick(&input)));
        }
        wrapping.set_now(wrapping.now() + CYCLE);
        assert_eq!(wrapping.hash(), world.hash(), "{name}");
    }
}

#[test]
fn built_in_scenes_keep_the_laws_under_random_buttons_and_go_on_the_same_from_a_snapshot() {
    let case = |built_in: BuiltIn, seed| {
        let (scene, mut random, mut buttons) = (built_in.scene().unwrap(), Random::new(seed), Buttons::NONE);
        let start = |seed| Session::new(scene, seed, vec![0; scene.memory_words()]).unwrap();
        let (mut game, mut twin) = (start(seed), start(seed));
        let mut laws = Laws::new(scene, |_| true);
        for tick in 0..1500 {
            if below(&mut random, 10) == 0 {
                buttons = Buttons::from_bits(below(&mut random, 256) as u8);
            }
            if tick % 200 == 199 {
                let mut saved = vec![0; game.snapshot_len()];
                game.snapshot(&mut saved).unwrap();
                twin = start(tick);
                twin.restore(&saved).unwrap();
            }
            laws.mark_animals(game.world());
            game.tick(buttons);
            twin.tick(buttons);
            laws.check(game.world());
            assert_eq!(game.hash(), twin.hash(), "tick {tick}");
        }
    };
    BuiltIn::ALL.par_iter().for_each(|&built_in| {
        cases(2)
            .for_each(|seed| named(format!("{} with seed {seed}", built_in.name()), || case(built_in, seed)));
    });
}

#[test]
#[should_panic(expected = "went")]
fn the_laws_catch_a_player_who_goes_too_fast() {
    let compiled = Source::new("pen.toml", "map.tiles = '@..'").compile().unwrap();
    let (mut world, mut laws) = (start(compiled.scene(), 1, 0), Laws::new(compiled.scene(), |_| false));
    laws.mark(&world);
    world.place(CreatureId::new(0), Vector::from_pixels(11, 8)).unwrap();
    laws.check(&world);
}
