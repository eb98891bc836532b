//! Saved games that are loaded into edited scenes.

use std::collections::BTreeSet;

use rand_core::RngCore;
use tinyfauna_core::map::Grid;
use tinyfauna_core::math::{Angle, Random};
use tinyfauna_core::senses::Landmark;
use tinyfauna_core::world::{Change, FormatError, ItemId, Order, Refused, Scene, StateId, TerrainId};

use crate::world::sim::*;

struct Game {
    compiled: Compiled,
    sim: Sim,
}

impl Game {
    fn new(map: &str, rest: &str) -> Self {
        let compiled = compile(map, rest);
        Self { sim: Sim::of(&compiled, 1), compiled }
    }

    fn save(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.sim.world.save_len(self.compiled.scene())];
        assert_eq!(self.sim.world.save(self.compiled.scene(), &mut bytes), Ok(bytes.len()));
        bytes
    }

    /// This game in another scene, and what was reported.
    fn patched(&self, map: &str, rest: &str) -> (Self, Vec<String>) {
        let (mut game, mut changes) = (Self::new(map, rest), Vec::new());
        game.sim
            .world
            .load(game.compiled.scene(), &self.save(), |change| changes.push(change.to_string()))
            .unwrap();
        assert_sound(&game.sim.world, game.compiled.scene());
        (game, changes)
    }

    fn all(&self, species: &str) -> Vec<Creature<'_>> {
        let species = self.compiled.scene().find_species(species).unwrap();
        self.sim.world.creatures().filter(|one| one.species() == species).collect()
    }

    fn the(&self, species: &str) -> Creature<'_> {
        let [one] = self.all(species)[..] else { panic!("not one {species}") };
        one
    }

    fn set(&mut self, x: u16, terrain: &str) {
        self.sim
            .world
            .set_terrain(Tile::new(x, 0), self.compiled.scene().find_terrain(terrain).unwrap())
            .unwrap();
    }

    fn top_row(&self) -> String {
        let symbol =
            |terrain: TerrainId| self.compiled.scene().terrains().nth(terrain.index()).unwrap().symbol();
        (0..).map_while(|x| self.sim.world.terrain(Tile::new(x, 0))).map(symbol).collect()
    }

    fn item(&self, name: &str) -> ItemId {
        self.compiled.scene().find_item(name).unwrap()
    }

    fn items(&self) -> Vec<(&str, i32)> {
        let name = |kind: ItemId| self.compiled.scene().items().nth(kind.index()).unwrap().name();
        self.sim.world.items().map(|item| (name(item.kind()), item.position().x.pixels() / 16)).collect()
    }
}

/// The counts agree, nobody is in a wall, and the world can be saved and goes on exactly.
fn assert_sound(world: &World<Vec<u32>>, scene: Scene<'_>) {
    for species in scene.species() {
        let everyone = world.players().chain(world.creatures());
        let own: Vec<_> =
            everyone.filter(|one| one.species() == species.id() && one.health() > Score::ZERO).collect();
        assert_eq!(own.len() as u32, world.population(species.id()));
        for one in own {
            assert_eq!(world.creature(one.id()).unwrap().position(), one.position());
            assert!(one.is_driven() || world.grid(species.id()).is_open(Tile::at(one.position()).unwrap()));
        }
    }
    let (mut original, mut copy) = (world.clone(), world.clone());
    copy.restore(&save(world)).unwrap();
    for _ in 0..20 {
        assert_eq!(original.hash(), copy.hash());
        original.tick(&[]);
        copy.tick(&[]);
    }
}

fn reseal(bytes: &mut [u8]) {
    let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body).to_le_bytes();
}

fn at(x: u16) -> Vector {
    Tile::new(x, 0).centre()
}

#[test]
fn a_save_of_the_same_scene_goes_on_exactly_and_reports_nothing() {
    let (map, rest) = ("@......f....h", "[species.fox]\neats = ['hen']\n[species.hen]\nfears = ['fox']");
    let mut game = Game::new(map, rest);
    game.sim.run(40);
    let (mut loaded, changes) = game.patched(map, rest);
    assert_eq!(changes, [""; 0]);
    assert_eq!(loaded.sim.sample(100, |sim| sim.world.hash()), game.sim.sample(100, |sim| sim.world.hash()));
}

#[test]
fn species_are_matched_by_name_when_they_are_added_removed_and_reordered() {
    let mut game = Game::new("@.f...h...c..", "[species.fox]\n[species.hen]\n[species.cat]");
    game.sim.run(100);
    game.sim.world.damage(game.the("hen").id(), Score::HALF, None).unwrap();
    let (new, changes) =
        game.patched("@.f...h.....y", "[species.yak]\n[species.hen]\nwalk = 9\n[species.fox]");

    let state = |one: Creature<'_>| (one.position(), one.heading(), one.health(), one.age(), one.home());
    assert_eq!(
        ["hen", "fox"].map(|name| state(new.the(name))),
        ["hen", "fox"].map(|name| state(game.the(name)))
    );
    assert_eq!((new.sim.world.now(), new.the("yak").position()), (100, at(12)));
    assert_eq!(
        changes,
        [
            format!("creature {} is now {}", game.the("fox").id(), new.the("fox").id()),
            format!("cat {} is gone: the scene has none", game.the("cat").id()),
            format!("creature {} is new", new.the("yak").id()),
        ]
    );
    assert_eq!(new.the("hen").id(), game.the("hen").id());
}

#[test]
fn an_old_id_never_finds_a_stranger_whatever_the_limits_become() {
    let scene = |ants: u32, bees: u32| {
        format!("limits.population = {{ ant = {ants}, bee = {bees} }}\n[species.ant]\n[species.bee]")
    };
    let (map, mut random) = (".".repeat(60), Random::new(5));
    let mut game = Game::new(&map, &scene(6, 6));
    let (mut used, mut kept, mut renumbered, mut dropped) = (BTreeSet::new(), 0, 0, 0);
    for _ in 0..200 {
        for _ in 0..12 {
            let (world, roll) = (&mut game.sim.world, random.next_u32());
            let victim = world.creatures().nth(roll as usize % 20).map(|one| one.id());
            victim.into_iter().for_each(|id| world.remove(id).unwrap());
            let place = Vector::from_pixels(8 + (random.next_u32() % 900) as i32, 8);
            if let Ok(id) = world.spawn(SpeciesId::new(1 + (roll >> 8) as u8 % 2), place) {
                assert!(used.insert(id), "{id} is used twice");
            }
        }
        let limits = [(); 2].map(|()| 1 + random.next_u32() % 18);
        let (mut new, bytes) = (Game::new(&map, &scene(limits[0], limits[1])), game.save());
        let mut held: Vec<_> = game.sim.world.creatures().map(|one| (Some(one.id()), one)).collect();
        let loaded = new.sim.world.load(new.compiled.scene(), &bytes, |change| {
            let (old, now) = match change {
                Change::Renumbered { from, to } => (from, Some(to)),
                Change::Dropped { creature, why: Refused::Full, .. } => (creature, None),
                other => panic!("{other}"),
            };
            assert!(now.is_none_or(|id| used.insert(id)), "{change}");
            held.iter_mut().find(|(id, _)| *id == Some(old)).unwrap().0 = now;
        });
        loaded.unwrap();
        for &(id, was) in &held {
            let found =
                new.sim.world.creature(id.unwrap_or(was.id())).map(|one| (one.species(), one.position()));
            assert_eq!(found, id.map(|_| (was.species(), was.position())));
            *id.map_or(&mut dropped, |id| if id == was.id() { &mut kept } else { &mut renumbered }) += 1;
        }
        for (species, limit) in (1..).map(SpeciesId::new).zip(limits) {
            assert_eq!(new.sim.world.population(species), game.sim.world.population(species).min(limit));
        }
        game = new;
    }
    assert!(kept > 100 && renumbered > 100 && dropped > 100, "{kept} {renumbered} {dropped}");
}

#[test]
fn the_map_has_the_edits_changes_and_the_games_own_where_the_edit_made_none() {
    let (door, moat) =
        ("terrain.door = { symbol = '+', solid = true }\n", "terrain.moat = { symbol = '%' }\n");
    let mut game = Game::new("++++....", &format!("{moat}{door}"));
    for (x, terrain) in [(0, "water"), (1, "water"), (2, "water"), (4, "door"), (5, "moat"), (7, "door")] {
        game.set(x, terrain);
    }
    let (new, changes) = game.patched("+#~+..#", door);
    assert_eq!(new.top_row(), "~#~++.#");
    let fates = [
        (0, "stays water, as it was saved"),
        (1, "is no longer water"),
        (4, "stays door, as it was saved"),
        (5, "is no longer moat"),
        (7, "is no longer door"),
    ];
    assert_eq!(changes, fates.map(|(x, fate)| format!("the tile at column {x}, row 0 {fate}")));

    let (wider, changes) = game.patched("++++....#.\n.#........", &format!("{door}{moat}"));
    assert_eq!((wider.top_row().as_str(), changes.len()), ("~~~++%.+#.", 6));
    assert!(changes.iter().all(|change| change.ends_with("as it was saved")), "{changes:?}");
    assert_eq!(wider.sim.world.terrain(Tile::new(1, 1)), wider.compiled.scene().find_terrain("wall"));
}

#[test]
fn one_levels_save_is_refused_by_another_unless_that_is_its_new_name() {
    let mut cellar = Game::new("@.r", "name = 'cellar'\n[species.rat]");
    cellar.set(1, "water");
    let mut crypt = Game::new("@..rr", "name = 'crypt'\n[species.rat]");
    let hash = crypt.sim.world.hash();
    let loaded = crypt.sim.world.load(crypt.compiled.scene(), &cellar.save(), |change| panic!("{change}"));
    assert_eq!((loaded, crypt.sim.world.hash()), (Err(FormatError::OtherScene), hash));

    for names in ["name = 'Cellar'", "name = 'crypt'\nformerly = ['hole', 'cellar']"] {
        let (renamed, changes) = cellar.patched("@.r", &format!("{names}\n[species.rat]"));
        assert_eq!((renamed.top_row().as_str(), changes.len()), (".~.", 0));
    }
}

#[test]
fn eaten_food_stays_eaten() {
    let rest = "[species.hen]\neats = ['grass']\nstimuli.hunger = 1";
    let mut game = Game::new("h,", rest);
    game.sim.until(300, |sim| !sim.world.has_food(Tile::new(1, 0))).unwrap();
    let (new, _) = game.patched("h,,", rest);
    assert_eq!([1, 2].map(|x| new.sim.world.has_food(Tile::new(x, 0))), [false, true]);
}

#[test]
fn those_who_are_walled_up_or_cut_off_move_to_open_ground_and_a_player_always_finds_some() {
    let rest = "[species.hen]\n[species.fox]\n[species.cat]";
    let mut game = Game::new(&format!("..h{}@c{}f", ".".repeat(15), ".".repeat(20)), rest);
    game.sim.world.drop_bait(at(2)).unwrap();
    let (new, changes) = game.patched(&format!("@.{}...", "#".repeat(30)), rest);
    let column = |one: Creature<'_>| (one.position().x.pixels() / 16, one.home().x.pixels() / 16);
    assert_eq!([new.the("hen"), new.the("fox"), new.sim.player()].map(column), [(1, 1), (34, 34), (32, 32)]);
    assert_eq!(new.items(), [("bait", 1)]);
    let count = |words: &str| changes.iter().filter(|change| change.contains(words)).count();
    assert_eq!(["moved from", "lost its home", "the bait at"].map(count), [3, 3, 1], "{changes:?}");
    assert!(changes.contains(&format!("cat {} is gone: there is no open ground", game.the("cat").id())));
}

#[test]
fn only_spawns_that_have_grown_add_anyone() {
    let scene =
        |key: &str| format!("items.key = {{}}\n[species.guard]\n[[spawn]]\nitem = 'key'\nmarker = '{key}'");
    let mut game = Game::new("g.k.g....", &scene("k"));
    game.sim.world.remove(game.all("guard")[0].id()).unwrap();
    let homes =
        |game: &Game| game.all("guard").iter().map(|one| one.home().x.pixels() / 16).collect::<Vec<_>>();

    let (moved, changes) = game.patched(".g.kg....", &scene("k"));
    assert_eq!((homes(&moved), moved.items()), (vec![4], vec![("key", 2)]));
    assert_eq!(
        changes,
        ["guard", "key"].map(|name| format!("a new place for 1 {name} is not used, as the save has its own"))
    );
    let (grown, changes) = game.patched("g.k.g.g.k", &scene("k"));
    assert_eq!((homes(&grown), grown.items(), changes.len()), (vec![6, 4], vec![("key", 2), ("key", 8)], 2));
    game.set(6, "wall");
    let (_, changes) = game.patched("g.k.g.g..", &scene("k"));
    assert_eq!(changes, ["a new guard was left out: there is no open ground"]);
}

const DOG: &str = "
    items.ball = {}
    terrain.pond = { symbol = 'o' }
    [species.dog]
    obeys = true
    memory.individuals = 4
    needs.boredom = { rises = 20 }
    needs.thirst = { rises = 40 }
    traits.wit = [0, 1]
    traits.size = [0, 1]
    states.tame = {}
    states.wild = {}
    reactions.fetch = { do = ['take ball', 'wait 60', 'go pond'] }
    [species.cat]
    roam = 'still'";

/// A dog that is wild, has a ball, knows a pond, and dislikes the player a little and the cat a lot.
fn dog_with_a_past() -> Game {
    let mut game = Game::new("@......d.o.......c", DOG);
    let (dog, cat) = (game.the("dog").id(), game.the("cat").id());
    game.sim.world.place_item(game.item("ball"), at(8), None).unwrap();
    game.sim.world.set_state(dog, Some(StateId::new(1))).unwrap();
    game.sim.run(150);
    game.sim.world.order(dog, Order::Stay).unwrap();
    for by in [PLAYER, cat, cat] {
        game.sim.world.damage(dog, Score::percent(1), Some(by)).unwrap();
    }
    assert_eq!(
        (game.the("dog").cargo(), game.the("dog").acquaintances().count()),
        (Some(game.item("ball")), 2)
    );
    game
}

#[test]
fn needs_traits_states_cargo_and_memories_follow_their_names_and_their_subjects_new_ids() {
    let game = dog_with_a_past();
    let edited =
        DOG.replace("items.ball", "items.bone = {}\nterrain.mud = { symbol = '%' }\nitems.ball").replace(
            "[species.dog]",
            "[species.yak]\n[species.dog]\nneeds.itch = {}\ntraits.luck = 1\nstates.sick = {}",
        );
    let (new, changes) = game.patched("@......d.o.......c", &edited);
    assert!(changes.len() == 2 && changes.iter().all(|change| change.contains("is now")), "{changes:?}");
    let (was, dog) = (game.the("dog"), new.the("dog"));
    assert!(dog.needs().eq([Score::ZERO].into_iter().chain(was.needs())));
    assert!(dog.traits().eq([Score::ONE].into_iter().chain(was.traits())));
    assert_eq!((dog.state(), dog.cargo()), (Some(StateId::new(2)), Some(new.item("ball"))));
    let trusts = was.acquaintances().map(|(_, trust)| trust);
    assert!(dog.acquaintances().eq([PLAYER, new.the("cat").id()].into_iter().zip(trusts)));
    let pond = new.compiled.scene().find_terrain("pond").unwrap();
    assert_ne!(game.compiled.scene().find_terrain("pond"), Some(pond));
    assert!(dog.places().any(|(landmark, _)| landmark == Landmark::Other(pond.index() as u8)));
}

#[test]
fn what_a_species_no_longer_has_is_named_and_its_cargo_is_put_down() {
    let game = dog_with_a_past();
    let is_gone =
        |line: &&str| ["thirst", "size", "wild", "fetch", "obeys"].iter().any(|word| line.contains(word));
    let edited = DOG.lines().filter(|line| !is_gone(line)).collect::<Vec<_>>().join("\n");
    let (new, changes) =
        game.patched("@......d.o.......c", &edited.replace("individuals = 4", "individuals = 1"));
    let lost = [
        "the need thirst",
        "the trait size",
        "the state wild",
        "the ball that it carried",
        "some memories",
        "its order",
    ];
    assert_eq!(changes, lost.map(|what| format!("creature {} lost {what}", new.the("dog").id())));
    assert_eq!(new.the("dog").acquaintances().map(|(who, _)| who).collect::<Vec<_>>(), [new.the("cat").id()]);
    let underfoot = [("ball", game.the("dog").position().x.pixels() / 16)];
    assert_eq!(new.items(), underfoot);
    assert_eq!(game.patched("@........o........", "items.ball = {}").0.items(), underfoot);
}

#[test]
fn a_lower_limit_drops_items_that_would_rot_before_those_that_last() {
    let kinds = "items.key = {}\nitems.pie = { rots = 60 }\n";
    let mut game = Game::new("......", &format!("{kinds}items.hat = {{}}"));
    for (x, name) in (0..).zip(["key", "pie", "hat", "key", "key"]) {
        game.sim.world.place_item(game.item(name), at(x), None).unwrap();
    }
    let (new, changes) = game.patched("......", &format!("limits.items = 2\n{kinds}"));
    assert_eq!(new.items(), [("key", 0), ("key", 3)]);
    let gone = |name, x, why| format!("the {name} at {} is gone: {why}", at(x));
    let full = "the limit is reached";
    assert_eq!(changes, [gone("hat", 2, "the scene has none"), gone("pie", 1, full), gone("key", 4, full)]);
}

#[test]
fn a_walker_keeps_to_its_route_when_others_come_before_it_or_it_is_moved() {
    let scene = |other: &str, far: u16| {
        format!(
            "{other}\nroutes.beat = {{ nodes = [[1, 0], [{far}, 0]], closed = true }}\n[species.guard]\n\
             [[spawn]]\nspecies = 'guard'\nroute = 'beat'\nhurry = true"
        )
    };
    let map = ".".repeat(20);
    let mut game = Game::new(&map, &scene("", 15));
    game.sim.run(60);
    for (far, lost) in [(15, 0), (18, 1)] {
        let (mut new, changes) = game.patched(&map, &scene("routes.alley.nodes = [[15, 0], [0, 0]]", far));
        assert_eq!(changes.iter().filter(|change| change.ends_with("its route")).count(), lost);
        new.sim.run(10);
        assert_eq!(new.the("guard").destination(), Some(at(far)));
    }
    let (_, changes) = game.patched(&map, "[species.guard]");
    assert_eq!(changes, [format!("creature {} lost its place on its route", game.the("guard").id())]);
}

#[test]
fn an_order_goes_on_under_new_ids_and_is_lost_where_it_can_no_longer_be_carried_out() {
    let scene = |dog: &str| format!("[species.dog]\n{dog}\n[species.cat]\nroam = 'still'");
    let (map, able) = ("d.....c.....", "obeys = true\ndamage = 1");
    let mut game = Game::new(map, &scene(able));
    let (dog, cat) = (game.the("dog").id(), game.the("cat").id());
    game.sim.world.order(dog, Order::Attack(cat)).unwrap();
    let (mut new, _) = game.patched(map, &format!("[species.yak]\n{}", scene(able)));
    assert_ne!(new.the("cat").id(), cat);
    assert_eq!(new.the("dog").order(), Some(Order::Attack(new.the("cat").id())));
    assert!(new.sim.until(150, |sim| sim.count("died") == 1).is_some());

    let outcome = |game: &Game, map: &str, rest: &str| {
        let (mut new, changes) = game.patched(map, rest);
        new.sim.run(8);
        assert_eq!(new.the("dog").order(), None);
        (changes.iter().any(|change| change.ends_with("lost its order")), new.sim.count("order_ended"))
    };
    assert_eq!(outcome(&game, map, &scene("obeys = true")), (true, 1));
    assert_eq!(outcome(&game, map, &scene("")), (true, 0));
    assert_eq!(outcome(&game, "d.....", &format!("[species.dog]\n{able}")), (false, 1));
    game.sim.world.order(dog, Order::Go(at(11), Gait::Walk)).unwrap();
    assert_eq!(outcome(&game, "d.....c.", &scene(able)), (true, 1));
}

#[test]
fn a_driven_body_stays_driven_and_is_moved_out_of_a_new_wall_but_not_one_that_it_was_driven_into() {
    for (x, column) in [(1, 1), (3, 2)] {
        let mut game = Game::new("@#...", "");
        game.sim.world.drive(PLAYER, at(x), Angle::ZERO, Gait::Walk).unwrap();
        let (new, _) = game.patched("@#.##", "");
        assert_eq!(
            (new.sim.player().is_driven(), new.sim.player().position().x.pixels() / 16),
            (true, column)
        );
    }
}

#[test]
fn one_that_has_grown_wider_than_its_corridor_moves_to_where_it_fits() {
    let map = "b....\n###..";
    let (new, _) = Game::new(map, "[species.bear]").patched("....b\n###..", "[species.bear]\nradius = 12");
    assert_eq!(new.the("bear").position().x.pixels(), 48 + 12);
}

const OLD_SOURCE: &str = include_str!("../fixtures/v1.toml");
const OLD_SCENE: &[u8] = include_bytes!("../fixtures/v1.scene");
const OLD_SNAPSHOT: &[u8] = include_bytes!("../fixtures/v1.snapshot");

fn first_release_with_a_yak() -> Compiled {
    Source::new("v1.toml", OLD_SOURCE.replacen("[species.", "[species.yak]\n[species.", 1)).compile().unwrap()
}

#[test]
fn the_first_releases_snapshot_comes_over_whole_given_its_scene() {
    let (old, compiled) = (Scene::new(OLD_SCENE).unwrap(), first_release_with_a_yak());
    let mut was = World::new(old, 0, vec![0; old.memory_words()]).unwrap();
    was.restore(OLD_SNAPSHOT).unwrap();
    let mut world = Sim::of(&compiled, 0).world;
    assert_eq!(world.restore(OLD_SNAPSHOT), Err(FormatError::OtherScene));
    let only_ids = |change| assert!(matches!(change, Change::Renumbered { .. }), "{change}");
    world.migrate(compiled.scene(), old, OLD_SNAPSHOT, only_ids).unwrap();
    assert_sound(&world, compiled.scene());

    let census = |world: &World<Vec<u32>>, scene: Scene<'_>| {
        let name = |species: SpeciesId| scene.species().nth(species.index()).unwrap().name();
        let who = |id| world.creature(id).map(|one| one.position());
        let everyone = world.players().chain(world.creatures());
        let lines =
            everyone.map(|one| format!("{} {} {:?}", name(one.species()), one.position(), one.health()));
        let prints = world.prints().map(|print| format!("{} {:?}", print.position(), who(print.owner())));
        let shots = world.shots().map(|shot| format!("{} {}", name(shot.species()), shot.position()));
        lines
            .chain(prints)
            .chain(shots)
            .chain(world.baits().map(|at| at.to_string()))
            .collect::<BTreeSet<_>>()
    };
    assert!(was.prints().count() > 0 && was.creatures().count() > 3);
    assert_eq!(census(&world, compiled.scene()), census(&was, old));
}

#[test]
fn a_load_depends_only_on_the_save_and_the_scene() {
    let (bytes, compiled) =
        (dog_with_a_past().save(), compile("@.o.ww.....", "[species.wolf]\n[species.dog]"));
    let [first, second] = [1, 2].map(|seed| {
        let mut sim = Sim::of(&compiled, seed);
        sim.walk(1, 0, seed * 50);
        sim.world.load(compiled.scene(), &bytes, |_| {}).unwrap();
        sim.sample(100, |sim| sim.world.hash())
    });
    assert_eq!(first, second);
}

#[test]
fn the_wrong_scene_or_bytes_are_refused_with_nothing_changed_or_reported() {
    let (game, mut other) = (dog_with_a_past(), Game::new("@..h", "[species.hen]"));
    let (bytes, snapshot, hash) = (game.save(), save(&game.sim.world), other.sim.world.hash());
    let (world, scene, old) = (&mut other.sim.world, other.compiled.scene(), game.compiled.scene());
    let silent = |change: Change<'_>| panic!("{change}");
    assert_eq!(world.load(old, &bytes, silent), Err(FormatError::OtherScene));
    assert_eq!(world.load(scene, &snapshot, silent), Err(FormatError::NotOurs));
    assert_eq!(world.load(scene, &bytes[..bytes.len() - 1], silent), Err(FormatError::Damaged));
    assert_eq!(world.migrate(scene, scene, &snapshot, silent), Err(FormatError::OtherScene));
    assert_eq!(world.save(old, &mut [0; 9000]), Err(FormatError::OtherScene));
    assert_eq!(world.save(scene, &mut [0; 90]), Err(FormatError::BufferTooSmall));
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_damaged_snapshot_with_a_good_checksum_is_refused_whole_or_gives_a_sound_world() {
    let dog = dog_with_a_past();
    let cases = [
        (
            dog.compiled.scene(),
            save(&dog.sim.world),
            compile("@.#.o.d", &format!("species.yak = {{}}\n{DOG}")),
        ),
        (Scene::new(OLD_SCENE).unwrap(), OLD_SNAPSHOT.to_vec(), first_release_with_a_yak()),
    ];
    let mut random = Random::new(1);
    for (old, good, compiled) in cases {
        let (start, mut refused) = (Sim::of(&compiled, 1).world, 0);
        for _ in 0..1500 {
            let (mut bytes, mut world, mut reports) = (good.clone(), start.clone(), 0);
            bytes[random.next_u32() as usize % good.len()] =
                (random.next_u32() >> (random.next_u32() % 8 + 24)) as u8;
            reseal(&mut bytes);
            if world.migrate(compiled.scene(), old, &bytes, |_| reports += 1).is_ok() {
                assert_sound(&world, compiled.scene());
            } else {
                assert_eq!((world.hash(), reports), (start.hash(), 0));
                refused += 1;
            }
        }
        assert!((100..1400).contains(&refused), "{refused}");
    }
}
