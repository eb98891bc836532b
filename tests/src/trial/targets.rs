//! Each parser and decoder as a function of any bytes. What it accepts is then put to use.

use std::fs;
use std::path::Path;

use tinyfauna::{Recording, Script, parse_queries};
use tinyfauna_core::authoring::{MapFile, Source};
use tinyfauna_core::map::{Grid, Search, Tile};
use tinyfauna_core::math::Random;
use tinyfauna_core::world::{Scene, World};
use tinyfauna_firmware::pack::Pack;
use tinyfauna_firmware::{App, BOARD_WORDS, Button, Buttons, Frame, Input, Session, storage};

use super::seals::{find, reseal};
use super::{Laws, any_input, samples};

/// Larger worlds are opened but not run, to keep each trial short.
const MOST_WORDS: usize = 1 << 15;
const TICKS: u32 = 40;

/// Something that reads data from outside.
#[derive(Debug)]
pub struct Target {
    /// Its name, for the fuzzer's command line and the folder of its finds.
    pub name: &'static str,
    /// Inputs that it accepts, for mutation to start from.
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Reads the bytes and says whether they were accepted. A panic is a fault in the product.
    pub read: fn(Vec<u8>) -> bool,
}

/// Every target.
pub const TARGETS: [Target; 10] = [
    Target { name: "map", samples: samples::maps, read: map },
    Target { name: "queries", samples: samples::queries, read: queries },
    Target { name: "script", samples: samples::scripts, read: script },
    Target { name: "source", samples: samples::sources, read: source },
    Target { name: "scene", samples: samples::scenes, read: scene },
    Target { name: "snapshot", samples: samples::snapshots, read: snapshot },
    Target { name: "party", samples: samples::parties, read: party },
    Target { name: "pack", samples: samples::packs, read: pack },
    Target { name: "save", samples: samples::saves, read: save },
    Target { name: "recording", samples: samples::recordings, read: recording },
];

thread_local! {
    static FOLDER: tempfile::TempDir = tempfile::tempdir().expect("a temporary folder");
}

/// Whether text could name a file outside the temporary folder, such as a device that blocks when read.
fn leaves_the_folder(text: &str, key: &str) -> bool {
    let has_path =
        |rest: &str| rest.split(['>', '\n']).next().is_some_and(|value| value.contains(['/', '\\', '&']));
    text.to_lowercase().split(key).skip(1).any(|rest| has_path(&rest.replacen("/>", ">", 1)))
}

fn map(bytes: Vec<u8>) -> bool {
    let text = String::from_utf8_lossy(&bytes).replace('\0', "");
    if leaves_the_folder(&text, "source") || leaves_the_folder(&text, "template") {
        return false;
    }
    let path = FOLDER.with(|folder| folder.path().join("map"));
    fs::write(&path, bytes).expect("the temporary folder can be written");
    let Ok(map) = MapFile::load(&path).map_err(|error| error.to_string()) else { return false };
    let far = Tile::new(map.size().0 - 1, map.size().1 - 1);
    Search::start(&mut [0; Search::words(64)], Tile::new(0, 0), far).run(&map, &mut 10_000);

    let scene = "map.file = 'map'\nspecies.wolf = {}\nspawn = [{ species = 'wolf', object = 'wolf' }]";
    compile_and_play(&path.with_file_name("scene.toml"), scene);
    true
}

fn queries(bytes: Vec<u8>) -> bool {
    let queries = parse_queries("queries", &String::from_utf8_lossy(&bytes), (64, 64));
    queries.map_err(|error| error.to_string()).is_ok()
}

fn script(bytes: Vec<u8>) -> bool {
    let script = Script::parse("script", &String::from_utf8_lossy(&bytes)).map_err(|error| error.to_string());
    let Ok(script) = script else { return false };
    let mut after_the_end = script.buttons().take(1000).skip(script.ticks() as usize);
    assert!(after_the_end.all(Buttons::is_empty));
    true
}

fn source(bytes: Vec<u8>) -> bool {
    let (text, path) =
        (String::from_utf8_lossy(&bytes), FOLDER.with(|folder| folder.path().join("scene.toml")));
    !["file", "include"].iter().any(|key| text.to_lowercase().contains(key)) && compile_and_play(&path, &text)
}

fn compile_and_play(path: &Path, text: &str) -> bool {
    match Source::new(path, text).compile() {
        Ok(compiled) => {
            play(Scene::new(compiled.bytes()).expect("what the reader compiles makes sense"), None);
            true
        }
        Err(error) => {
            assert!(
                error
                    .span()
                    .is_none_or(|span| error.source_text().is_some_and(|text| text.get(span).is_some()))
            );
            assert!(
                !error.message().starts_with("the scene cannot be stored"),
                "the reader should name the key: {error}"
            );
            false
        }
    }
}

fn scene(mut bytes: Vec<u8>) -> bool {
    reseal(&mut bytes);
    Scene::new(&bytes).map(|scene| play(scene, None)).is_ok()
}

/// A compiled scene and then a snapshot of it, so that a find does not depend on today's scenes.
fn snapshot(mut bytes: Vec<u8>) -> bool {
    let Some(&start) = find(&bytes, b"TFGS").first() else { return false };
    let (scene, snapshot) = bytes.split_at_mut(start);
    reseal(snapshot);
    Scene::new(scene).is_ok_and(|scene| play(scene, Some(snapshot)))
}

/// A party that enters the inn, and lives there for a while.
fn party(mut bytes: Vec<u8>) -> bool {
    reseal(&mut bytes);
    let scene = samples::INN.scene();
    let mut world =
        World::new(scene, 1, vec![0; scene.memory_words()]).expect("it has the memory that it asked for");
    let (mut laws, before) = (Laws::new(scene, |_| true), world.hash());
    let entered = world.enter(scene, &bytes, Tile::new(1, 0).centre(), |lost| drop(lost.to_string()));
    if entered.map_err(|error| error.to_string()).is_err() {
        assert_eq!(world.hash(), before, "a refused party changes nothing");
        return false;
    }
    for _ in 0..TICKS {
        laws.mark(&world);
        world.tick(&[]);
        laws.check(&world);
    }
    assert_restores(&mut world);
    true
}

fn assert_restores(world: &mut World<Vec<u32>>) {
    let (mut saved, hash) = (vec![0; world.snapshot_len()], world.hash());
    world.snapshot(&mut saved).and_then(|_| world.restore(&saved)).expect("its own snapshot is sound");
    assert_eq!(world.hash(), hash);
}

/// Runs a scene under the laws, as a game and as a bare world, and says whether it could.
fn play(scene: Scene<'_>, snapshot: Option<&[u8]>) -> bool {
    if scene.memory_words() > MOST_WORDS {
        return false;
    }
    let (mut laws, mut random) = (Laws::new(scene, |_| true), Random::new(1));
    let memory = || vec![0; scene.memory_words()];
    let mut world = World::new(scene, 1, memory()).expect("it has the memory that it asked for");
    let session = Session::new(scene, 1, memory()).map_err(|error| error.to_string());
    let is_playable = session.is_ok();
    if let Ok(mut session) = session {
        let before = session.hash();
        if snapshot.is_some_and(|snapshot| session.restore(snapshot).is_err()) {
            assert_eq!(session.hash(), before, "a refused snapshot changes nothing");
            return false;
        }
        world = session.world().clone();
        (0..TICKS).for_each(|tick| session.tick(Buttons::from_bits((tick / 4 * 37) as u8)));
        session.render(&mut Frame::new());
    }
    for _ in 0..TICKS {
        laws.mark(&world);
        world.tick(&[any_input(&mut random)]);
        laws.check(&world);
    }
    let thinkers = world.creatures().filter(|one| one.reaction().is_some());
    thinkers.take(8).for_each(|one| assert!(world.explain(one.id(), |_| {}).is_some()));
    assert_restores(&mut world);
    is_playable
}

fn pack(mut bytes: Vec<u8>) -> bool {
    reseal(&mut bytes);
    use_handheld(&bytes, storage::Ram::new(), &["Your scenes"]);
    Pack::new(&bytes).is_ok_and(|pack| (0..pack.len()).all(|index| matches!(pack.get(index), Some(Ok(_)))))
}

/// One page of the save area. It counts as accepted if it changes the backlight.
fn save(mut bytes: Vec<u8>) -> bool {
    reseal(&mut bytes);
    let flash = storage::Ram::from_bytes(&bytes);
    let backlight = |mut flash: storage::Ram| {
        App::new(vec![0; BOARD_WORDS], &[], &mut flash)
            .update(Input::new(Buttons::NONE), &mut flash, |_, _| {})
            .backlight()
    };
    use_handheld(&[], flash.clone(), &["Options", "Brightness"]);
    backlight(flash) != backlight(storage::Ram::new())
}

/// Goes through some menu items, and then presses buttons that start, pause and leave whatever is there.
fn use_handheld(pack: &[u8], mut flash: storage::Ram, items: &[&str]) {
    let mut app = App::new(vec![0; BOARD_WORDS], pack, &mut flash);
    let mut press = |app: &mut App<'_, Vec<u32>>, button: Button| {
        for buttons in [button.into(), Buttons::NONE] {
            app.update(Input::new(buttons), &mut flash, |_, _| {});
        }
    };
    let mut frame = Frame::new();
    app.render(&mut frame);
    for &item in items {
        for _ in 0..8 {
            if app.highlighted() != Some(item) {
                press(&mut app, Button::Down);
            }
        }
        press(&mut app, Button::A);
    }
    for button in [Button::A, Button::A, Button::Y, Button::Down, Button::A, Button::B, Button::B] {
        app.render(&mut frame);
        press(&mut app, button);
    }
}

fn recording(mut bytes: Vec<u8>) -> bool {
    reseal(&mut bytes);
    let Ok(recording) = Recording::decode(&bytes).map_err(|error| format!("{error:#}")) else { return false };
    let last = recording.snapshot_ticks().last().unwrap_or(0);
    recording.game_at(last.saturating_add(TICKS)).expect("a recording that opens plays");
    Recording::decode(&recording.encode().expect("it can be saved")).expect("and opened again");
    true
}
