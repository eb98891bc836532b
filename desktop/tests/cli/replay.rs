//! `--record` and `replay --verify`.

use std::fs::{self, File};

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::Folder;

#[test]
fn a_recording_verifies_without_its_scene_file() {
    let folder = Folder::new();
    folder.ok("run pen.toml --seed 9 --input walk.txt --record run.tfr");
    fs::remove_file(folder.path("pen.toml")).unwrap();
    assert_eq!(folder.ok("replay run.tfr --verify"), "pen, seed 9, 200 ticks\nEvery tick matches.\n");
}

#[test]
fn a_changed_hash_is_named_by_its_tick_and_exits_with_1() {
    let folder = Folder::new();
    let trace = folder.json_lines("run pen.toml --input walk.txt --record run.tfr --trace -");
    let hash = u32::from_str_radix(trace[123]["hash"].as_str().unwrap(), 16).unwrap();
    let mut file = fs::read(folder.path("run.tfr")).unwrap();
    let at = file.windows(4).position(|bytes| bytes == hash.to_le_bytes()).unwrap();
    file[at] ^= 1;
    folder.write("run.tfr", &file);
    folder.refuses("replay run.tfr --verify", &["run.tfr", "damaged"]);

    file.truncate(file.len() - 4);
    file.extend(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&file).to_le_bytes());
    folder.write("run.tfr", &file);
    let verdict = folder.finish("replay run.tfr --verify");
    let expected = format!("tick 123: recorded {:08x}, replayed {hash:08x}", hash ^ 1);
    assert!(verdict.code == 1 && verdict.out.contains(&expected), "{}", verdict.out);
}

#[test]
fn a_recording_from_other_rules_plays_and_says_so() {
    let verdict = Folder::new().ok("replay v1-other-rules.tfr --verify");
    assert!(verdict.contains("other rules") && verdict.contains("through 3 snapshots"), "{verdict}");
}

#[test]
fn what_is_no_recording_is_refused() {
    let folder = Folder::new();
    File::create(folder.path("huge.tfr")).unwrap().set_len(129 << 20).unwrap();
    folder.refuses("replay huge.tfr --verify", &["limit of 128 MiB"]);
    folder.refuses("replay pen.toml --verify", &["not a tinyfauna recording"]);
    folder.refuses("replay none.tfr", &["none.tfr"]);
}
