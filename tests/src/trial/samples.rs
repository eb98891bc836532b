//! Sound inputs for each target.

use std::sync::LazyLock;

use tinyfauna::Recording;
use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_core::world::{Order, Scene, World};
use tinyfauna_firmware::{App, BOARD_WORDS, BuiltIn, Button, Buttons, Input, Session, pack, storage};

use super::any_scene;

type Samples = Vec<Vec<u8>>;

const TMX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16" infinite="0">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" margin="1" spacing="1">
<image source="t.png" width="70" height="18"/>
<tile id="1" type="wall"><properties><property name="terrain" value="tree"/></properties></tile>
<tile id="2"><objectgroup><object id="1" width="16" height="8"/></objectgroup></tile>
</tileset>
<group name="g" offsetx="2"><layer name="a" width="4" height="2"><data encoding="csv">0,1,2,3,0,0,0,0</data></layer></group>
<layer name="walls" width="4" height="2"><data encoding="base64" compression="zlib">eJxjYMAPAAAgAAE=</data></layer>
<objectgroup name="things">
<object id="1" name="wolf" x="0" y="16" width="32" height="16"><ellipse/><properties>
<property name="count" type="int" value="2"/><property name="route" type="object" value="2"/>
</properties></object>
<object id="2" name="round" x="8" y="24" rotation="0"><polygon points="0,0 16,0 32,2"/></object>
<object id="3" type="wall" x="50" y="20"><polyline points="0,0 4,4"/></object>
<object id="4" name="player" gid="1" x="0" y="16" width="16" height="16"/>
</objectgroup>
</map>"#;

pub(super) fn maps() -> Samples {
    vec![TMX.into(), "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n".into()]
}

pub(super) fn queries() -> Samples {
    vec!["version 1\n0\tyard.map\t64\t64\t1\t0\t63\t20\t70.28427\n1 a b 64 64 5 5 5 5 0\n".into()]
}

pub(super) fn scripts() -> Samples {
    vec!["# a walk\n30 right+a\n15 -\n1 UP + left  # and back\n400 x\n".into()]
}

pub(super) fn sources() -> Samples {
    let built_in = BuiltIn::ALL.iter().map(|scene| scene.source().into());
    built_in.chain((0..12).map(|seed| any_scene(seed).0.text().into())).collect()
}

pub(super) fn scenes() -> Samples {
    let compile =
        |text| Source::new("sample.toml", String::from_utf8(text).unwrap()).compile().unwrap().into_bytes();
    sources().into_iter().map(compile).collect()
}

pub(super) fn snapshots() -> Samples {
    let snapshot = |bytes: Vec<u8>| {
        let scene = Scene::new(&bytes).unwrap();
        let mut session = Session::new(scene, 1, vec![0; scene.memory_words()]).ok()?;
        (0..200).for_each(|tick| session.tick(Buttons::from_bits((tick / 10 * 37) as u8)));
        let mut saved = vec![0; session.snapshot_len()];
        session.snapshot(&mut saved).unwrap();
        Some([bytes, saved].concat())
    };
    scenes().into_iter().filter_map(snapshot).collect()
}

/// A scene whose dogs have something of all that a party can hold.
pub(super) static INN: LazyLock<Compiled> = LazyLock::new(|| {
    let text = r#"
        map.tiles = "@d.d.b.."
        items.bone = {}
        spawn = [{ species = "dog", marker = "d", state = "shy", tag = 7 }, { item = "bone", marker = "b" }]
        limits.population.dog = 4
        [species.dog]
        obeys = true
        revivable = true
        damage = 0.2
        needs.thirst = {}
        traits.loyalty = [0, 1]
        states.shy = {}
        memory = { individuals = 2, places = 2 }
        reactions.fetch.do = ["take bone"]
    "#;
    Source::new("inn.toml", text).compile().unwrap()
});

pub(super) fn parties() -> Samples {
    let scene = INN.scene();
    let mut world = World::new(scene, 1, vec![0; scene.memory_words()]).unwrap();
    (0..200).for_each(|_| world.tick(&[]));
    let ids: Vec<_> = world.creatures().chain(world.players()).map(|one| one.id()).collect();
    world
        .order(ids[0], Order::Defend(ids[2]))
        .and_then(|()| world.order(ids[1], Order::Follow(ids[0])))
        .unwrap();
    let leave = |members: usize| {
        let mut bytes = vec![0; world.leave_len(scene, &ids[..members]).unwrap()];
        world.clone().leave(scene, &ids[..members], &mut bytes).unwrap();
        bytes
    };
    (1..=ids.len()).map(leave).collect()
}

pub(super) fn packs() -> Samples {
    let scenes = scenes();
    let scenes: Vec<_> = scenes.iter().map(|bytes| Scene::new(bytes).unwrap()).collect();
    let write = |scenes: &[Scene<'_>]| {
        let mut bytes = vec![0; pack::len(scenes)];
        pack::write(scenes, &mut bytes).ok().map(|_| bytes)
    };
    scenes.chunks(1).chain(scenes.rchunks(3).take(1)).filter_map(write).collect()
}

/// The page that the handheld writes when its brightness is changed.
pub(super) fn saves() -> Samples {
    let mut flash = storage::Ram::new();
    let mut app = App::new(vec![0; BOARD_WORDS], &[], &mut flash);
    for button in [Button::Up, Button::A, Button::Down, Button::A, Button::B] {
        for buttons in [Buttons::NONE, button.into()] {
            app.update(Input::new(buttons), &mut flash, |_, _| {});
        }
    }
    let pages = flash.bytes().chunks(storage::PAGE).filter(|page| page.starts_with(b"TFSV"));
    pages.map(|page| page[..16 + usize::from(page[8])].into()).collect()
}

pub(super) fn recordings() -> Samples {
    let buttons: Vec<_> = (0..200).map(|tick| Buttons::from_bits((tick / 10 * 37) as u8)).collect();
    let record = |scene: Vec<u8>| Recording::of(&scene, 1, &buttons).and_then(|made| made.encode()).ok();
    scenes().into_iter().filter_map(record).collect()
}
