use tinyfauna_core::world::{FormatError, RULES, Scene};

use crate::world::sim::*;

/// A scene with some of everything, compiled, and a snapshot of it.
/// They are of version 1, and never change.
const SOURCE: &str = include_str!("../fixtures/v1.toml");
const SCENE: &[u8] = include_bytes!("../fixtures/v1.scene");
const SNAPSHOT: &[u8] = include_bytes!("../fixtures/v1.snapshot");

fn busy(seed: u32) -> Sim {
    let mut sim = Sim::of(&Source::new("v1.toml", SOURCE).compile().unwrap(), seed);
    sim.input = Input::new().towards(1, 0).with_attack(true);
    sim.world.drop_bait(Tile::new(1, 7).centre()).unwrap();
    sim
}

fn reseal(bytes: &mut [u8]) {
    let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body).to_le_bytes();
}

/// The same snapshot with the next rules number, which follows the scene's outline.
fn under_other_rules(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let rules = 7 + bytes[6..].iter().position(|byte| byte & 0x80 == 0).unwrap();
    bytes[rules] = RULES as u8 + 1;
    reseal(&mut bytes);
    bytes
}

fn census(world: &World<Vec<u32>>) -> String {
    let everyone = world.players().chain(world.creatures()).map(|one| {
        let feels = Stimulus::STANDARD
            .map(|stimulus| (one.stimulus(stimulus).to_bits(), one.personality(stimulus).to_percent()));
        let (x, y) = (one.position().x.to_bits(), one.position().y.to_bits());
        format!("{} {} {x},{y} {} {feels:?}\n", one.id(), one.species().index(), one.heading().to_bits())
    });
    let food = (0..9)
        .flat_map(|y| (0..24).map(move |x| Tile::new(x, y)))
        .filter(|&tile| world.has_food(tile))
        .count();
    let counts =
        [world.now() as usize, world.prints().count(), world.shots().count(), world.baits().count(), food];
    everyone.chain([format!("{counts:?}\n")]).collect()
}

#[test]
fn a_restored_world_goes_on_with_the_same_hashes_from_any_tick() {
    let (mut sim, mut copy) = (busy(2), busy(1));
    let log = sim.sample(900, |sim| (sim.world.hash(), save(&sim.world)));
    for (tick, (hash, bytes)) in log.iter().enumerate().take(880) {
        copy.world.restore(bytes).unwrap();
        assert_eq!(copy.world.hash(), *hash);
        copy.run(20);
        assert_eq!(copy.world.hash(), log[tick + 20].0, "from tick {tick}");
    }
    assert!(
        ["fired", "bit", "born", "died", "ate"].iter().all(|event| sim.count(event) > 0)
            && sim.world.paths_found() > 3
    );
}

#[test]
fn a_search_that_is_half_done_is_restored_exactly() {
    let map = field(60, 60, &(0..59).map(|y| ('#', 30, y)).chain([('m', 0, 0)]).collect::<Vec<_>>());
    let compiled = compile(&map, "[species.mouse]");
    let (mut sim, mut copy) = (Sim::of(&compiled, 1), Sim::of(&compiled, 1));
    sim.world.set_goal(sim.first().id(), Some(Tile::new(59, 0).centre())).unwrap();
    sim.run(3);
    assert_eq!(sim.world.paths_found(), 0);
    copy.world.restore(&save(&sim.world)).unwrap();
    assert_eq!(sim.sample(60, |sim| sim.world.hash()), copy.sample(60, |sim| sim.world.hash()));
    assert_eq!(copy.world.paths_found(), 1);
}

#[test]
fn a_snapshot_outlives_comments_and_tuning_in_its_scene() {
    let mut sim = busy(1);
    sim.run(200);
    let edited = format!("# A comment\n{}", SOURCE.replace("hunger = 20", "hunger = 30"));
    let mut tuned = Sim::of(&Source::new("v1.toml", edited).compile().unwrap(), 2);
    tuned.world.restore(&save(&sim.world)).unwrap();
    assert_eq!(census(&tuned.world), census(&sim.world));
}

#[test]
fn the_hash_follows_the_seed_and_the_inputs() {
    let hash = |seed, x| {
        let mut sim = busy(seed);
        sim.walk(x, 0, 5);
        sim.world.hash()
    };
    assert!(hash(1, 1) == hash(1, 1) && hash(1, 1) != hash(2, 1) && hash(1, 1) != hash(1, -1));
}

#[test]
fn bad_snapshots_are_refused_and_leave_the_world_alone() {
    let mut sim = busy(1);
    let good = save(&sim.world);
    sim.run(50);
    let hash = sim.world.hash();
    let changed = |at: usize, value: u8, is_resealed: bool| {
        let mut bytes = good.clone();
        bytes[at] = value;
        if is_resealed {
            reseal(&mut bytes);
        }
        bytes
    };
    for (bytes, refusal) in [
        (SCENE.to_vec(), FormatError::NotOurs),
        (changed(4, 4, true), FormatError::Newer { version: 4 }),
        (changed(40, 0xEE, false), FormatError::Damaged),
        (good[..good.len() - 1].to_vec(), FormatError::Damaged),
        (changed(60, 0x0F, true), FormatError::Nonsense("a tile")),
        (save(&Sim::new("@.", "").world), FormatError::OtherScene),
    ] {
        assert_eq!((sim.world.restore(&bytes), sim.world.hash()), (Err(refusal), hash));
    }
    assert_eq!(sim.world.snapshot(&mut [0; 100]), Err(FormatError::BufferTooSmall));
}

#[test]
fn the_first_releases_scene_and_snapshot_open_whole_under_any_rules() {
    let (scene, source) = (Scene::new(SCENE).unwrap(), Source::new("v1.toml", SOURCE).compile().unwrap());
    let outline = |scene: Scene<'_>| {
        let species: Vec<_> = scene
            .species()
            .map(|one| {
                (one.name(), one.limit(), one.zones(), one.run_speed(), one.reactions().collect::<Vec<_>>())
            })
            .collect();
        format!(
            "{species:?} {:?} {:?}",
            scene.tiles().collect::<Vec<_>>(),
            scene.settings().collect::<Vec<_>>()
        )
    };
    assert_eq!(outline(scene), outline(source.scene()));

    for bytes in [SNAPSHOT.to_vec(), under_other_rules(SNAPSHOT)] {
        let mut world = World::new(scene, 0, vec![0; scene.memory_words()]).unwrap();
        world.restore(&bytes).unwrap();
        assert_eq!(census(&world), include_str!("../fixtures/v1.census"));
        let mut events = 0;
        (0..300).for_each(|_| world.tick_with(&[], |_| events += 1));
        assert!(events > 5);
    }
}

#[test]
fn a_snapshot_outlives_a_larger_radius_a_closed_terrain_and_the_loss_of_shots_bait_and_routes() {
    let before = "player.shots = {}\nroutes.way.nodes = [[0, 0], [3, 0]]\n[species.hen]\nradius = 1\n[[spawn]]\nspecies = 'hen'\nroute = 'way'";
    let mut sim = Sim::new("..~.......@", before);
    let hen = sim.first().id();
    sim.world.place(hen, Vector::from_pixels(34, 2)).unwrap();
    sim.world.drop_bait(Tile::new(0, 0).centre()).unwrap();
    sim.input = Input::new().with_facing(tinyfauna_core::math::Angle::HALF).with_attack(true);
    sim.run(1);
    assert_eq!(sim.world.shots().count(), 1);

    let after = "limits.baits = 0\nterrain.water.closed_to = ['hen']\n[species.hen]\nradius = 7\n[[spawn]]\nspecies = 'hen'\nat = [0, 0]";
    let mut tuned = Sim::new("..~.......@", after);
    tuned.world.restore(&save(&sim.world)).unwrap();
    let place = tuned.world.creature(hen).unwrap().position();
    assert_eq!((place.x.pixels(), place.y.pixels()), (24, 7));
    assert_eq!((tuned.world.shots().count(), tuned.world.baits().count()), (0, 0));
}
