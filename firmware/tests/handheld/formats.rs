//! Saves, packs and snapshots: version 1 still opens, and nothing that is wrong gets through.

use std::fs;
use std::path::Path;

use crc::{CRC_32_ISO_HDLC, Crc};
use rand_core::RngCore;
use tinyfauna_core::math::Random;
use tinyfauna_core::world::FormatError;
use tinyfauna_firmware::Button::{A, Right, X};
use tinyfauna_firmware::pack::{self, Pack};
use tinyfauna_firmware::storage::Ram;
use tinyfauna_firmware::{BuiltIn, Buttons, Screen, Session};

use crate::games::POND;
use crate::rig::{ERRAND, Game, Rig, built_in, compile, hold, packed, picture, session};

const MODES: [&str; 4] = ["errand", "swarm", "pond", "stroll"];

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).expect(name)
}

/// A scene of each mode.
fn pack_v1() -> Vec<u8> {
    fixture("v1.pack")
}

fn from_pack(index: usize, seed: u32) -> Game {
    let bytes = pack_v1();
    let scene = Pack::new(&bytes).unwrap().get(index).unwrap().unwrap();
    Session::new(scene, seed, vec![0; scene.memory_words()]).unwrap()
}

fn snapshot(game: &Game) -> Vec<u8> {
    let mut bytes = vec![0; game.snapshot_len()];
    assert_eq!(game.snapshot(&mut bytes), Ok(bytes.len()));
    bytes
}

/// Puts the closing checksum right.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (body, checksum) = bytes.split_last_chunk_mut::<4>().unwrap();
    *checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(body).to_le_bytes();
    bytes
}

fn as_version(version: u8, mut bytes: Vec<u8>) -> Vec<u8> {
    bytes[4] = version;
    resealed(bytes)
}

#[test]
fn a_version_1_pack_opens_whole() {
    let bytes = pack_v1();
    let pack = Pack::new(&bytes).unwrap();
    let names: Vec<_> = (0..pack.len()).map(|index| pack.get(index).unwrap().unwrap().name()).collect();
    assert_eq!(names, MODES);
    for name in MODES {
        let mut rig = Rig::boot(&bytes, Ram::new());
        rig.start(&["Your scenes", name]);
        assert_eq!(rig.game().now(), 1);
    }
}

#[test]
fn version_1_snapshots_open_whole() {
    for (index, name) in MODES.into_iter().enumerate() {
        let bytes = fixture(&format!("v1-{name}.snapshot"));
        let mut game = from_pack(index, 0);
        game.restore(&bytes).unwrap();
        assert_eq!((game.seed(), game.now()), (9, 150));
        assert_eq!(snapshot(&game)[12..40], bytes[12..40], "{name}");
        assert_eq!(game.outcome().is_some(), name == "errand");
        hold(&mut game, &[], 30);
    }
}

#[test]
fn a_version_1_save_opens_whole() {
    let pack = pack_v1();
    // The sound is off, the brightness is at its highest, and `errand` was won at a sprint.
    let bytes = fixture("v1.save");
    let mut rig = Rig::boot(&pack, Ram::from_bytes(&bytes));
    let output = rig.choose("Your scenes");
    assert_eq!((output.tone(), output.backlight()), (None, 255));
    rig.start(&["errand"]);
    rig.hold(&[], 60);
    rig.hold(&[Right], 200);
    assert_eq!(rig.app.screen(), Screen::Ended);
    assert!(rig.flash == Ram::from_bytes(&bytes), "a slower run beat the saved best");
}

#[test]
fn a_restored_session_goes_on_with_the_same_hashes_and_pixels() {
    for scene in BuiltIn::ALL {
        let (mut game, mut copy) = (built_in(scene.name(), 4), built_in(scene.name(), 5));
        hold(&mut game, &[Right, A], 200);
        hold(&mut game, &[X], 1);
        copy.restore(&snapshot(&game)).unwrap();
        let mut random = Random::new(1);
        for tick in 0..200 {
            assert_eq!(game.hash(), copy.hash(), "{} at {tick}", scene.name());
            let buttons = Buttons::from_bits(random.next_u32() as u8).with(X);
            game.tick(buttons);
            copy.tick(buttons);
        }
        assert!(picture(&game) == picture(&copy), "{}", scene.name());
    }
}

#[test]
fn a_snapshot_that_is_cut_changed_newer_or_of_another_scene_is_refused_and_changes_nothing() {
    let (mut game, mut other) = (session(ERRAND, 1), session(&ERRAND.replace("..H", "...H"), 1));
    let bytes = snapshot(&game);
    hold(&mut game, &[Right], 10);
    let before = game.hash();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(game.restore(&changed).is_err() && game.restore(&bytes[..at]).is_err(), "byte {at}");
        assert_eq!(game.snapshot(&mut changed[..at.min(200)]), Err(FormatError::BufferTooSmall));
    }
    assert_eq!(game.restore(&as_version(4, bytes.clone())), Err(FormatError::Newer { version: 4 }));
    assert_eq!(other.restore(&bytes), Err(FormatError::OtherScene));
    assert_eq!(game.hash(), before);
}

#[test]
fn extreme_game_state_with_a_good_checksum_is_refused_or_plays_on() {
    let (mut refused, mut accepted) = (0, 0);
    for index in 0..MODES.len() {
        let mut game = from_pack(index, 1);
        hold(&mut game, &[], 70);
        let bytes = snapshot(&game);
        for word in 0..=usize::from(bytes[12]) {
            for value in [0, 1, 2, 5, 9, 72, 73, 300, 65_535, 99_999_999, 1 << 31, u32::MAX] {
                let mut changed = bytes.clone();
                changed[12 + 4 * word..][..4].copy_from_slice(&value.to_le_bytes());
                if game.restore(&resealed(changed)).is_err() {
                    refused += 1;
                    continue;
                }
                accepted += 1;
                picture(&game);
                hold(&mut game, &[Right, A], 100);
                picture(&game);
            }
        }
    }
    assert!(refused > 100 && accepted > 100, "{refused} refused, {accepted} accepted");
}

#[test]
fn a_pack_that_is_cut_changed_or_newer_is_refused() {
    let bytes = packed(&[ERRAND, POND]);
    let opens = |bytes: &[u8]| {
        Pack::new(bytes).is_ok_and(|pack| (0..2).all(|at| matches!(pack.get(at), Some(Ok(_)))))
    };
    assert!(opens(&[&bytes[..], &[0xFF; 100]].concat()));
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x81;
        assert!(!opens(&changed) && !opens(&bytes[..at]), "byte {at}");
        assert!(!(12..bytes.len() - 4).contains(&at) || !opens(&resealed(changed)), "byte {at}, resealed");
    }
    assert_eq!(Pack::new(&as_version(2, bytes)).unwrap_err(), FormatError::Newer { version: 2 });
    assert_eq!(Pack::new(&[0xFF; 4096]).unwrap_err(), FormatError::NotOurs);
}

#[test]
fn scenes_that_are_too_big_or_too_many_are_refused_by_limit() {
    let (small, throng) = (compile(ERRAND), compile(&POND.replace("count = 2", "count = 2000")));
    let refusal = |scenes: &[_], room| pack::write(scenes, &mut vec![0; room]).unwrap_err().to_string();
    let memory = format!("bytes of memory and a board has {}", 4 * pack::BOARD_WORDS);
    assert!(pack::fits(throng.scene(), pack::BOARD_WORDS).unwrap_err().to_string().contains(&memory));
    assert_eq!(refusal(&[small.scene(); 17], pack::MAX_BYTES), "there are 17 scenes and a pack holds 16");
    assert!(refusal(&[small.scene()], 20).ends_with("the buffer has 20"));
}
