//! `run`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::Folder;

#[test]
fn the_trace_has_every_tick_and_adds_up_to_the_result() {
    let mut lines = Folder::new().json_lines("run pen.toml --seed 5 --ticks 900 --trace - --json");
    let result = lines.pop().unwrap();
    assert_eq!(
        (&result["scene"], &result["seed"], &result["ticks"]),
        (&"pen".into(), &5.into(), &900.into())
    );
    assert!(lines.iter().map(|line| line["tick"].as_u64().unwrap()).eq(0..=900));
    assert_eq!(result["hash"], lines[900]["hash"]);
    let creatures = |tick: usize| lines[tick]["creatures"].as_array().unwrap();
    assert_eq!(result["creature_ticks"], (1..=900).map(|tick| creatures(tick).len()).sum::<usize>());
    for species in ["wolf", "rabbit"] {
        assert_eq!(
            result["population"][species],
            creatures(900).iter().filter(|c| c["species"] == species).count()
        );
    }
    let player = &lines[0]["players"][0];
    assert_eq!(["x", "y", "health"].map(|key| player[key].as_f64().unwrap()), [40.0, 24.0, 1.0]);
}

#[test]
fn the_seed_and_the_input_decide_a_run_and_its_outputs_do_not() {
    let folder = Folder::new();
    let hash = |flags: &str| folder.json(&format!("run pen.toml --ticks 100 --json {flags}"))["hash"].take();
    assert_eq!(hash(""), hash("--seed 1 --trace t --png p --gif g --record r"));
    assert_ne!(hash(""), hash("--seed 2"));
    assert_ne!(hash(""), hash("--input walk.txt"));
}

#[test]
fn an_input_script_moves_the_player_and_sets_the_length() {
    let lines = Folder::new().json_lines("run pen.toml --input walk.txt --trace -");
    let x = |tick: usize| lines[tick]["players"][0]["x"].as_f64().unwrap();
    assert_eq!(lines.len(), 201);
    assert!(x(0) < x(1) && x(0) + 30.0 < x(60) && x(200) < x(110));
}

#[test]
fn a_script_saved_by_windows_runs_the_same() {
    let folder = Folder::new();
    let text = format!("\u{FEFF}{}", folder.read("walk.txt").to_uppercase().replace('\n', " \r\n"));
    folder.write("8.txt", &text);
    folder.write("16.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let run = |file| folder.ok(&format!("run pen.toml --input {file}"));
    assert_eq!([run("8.txt"), run("16.txt")], [run("walk.txt"), run("walk.txt")]);
}

#[test]
fn a_lost_game_says_why() {
    let folder = Folder::new();
    let scene = "map.tiles = '@..g'\nitems.gem.rots = 2\nspawn = [{ item = 'gem', marker = 'g' }]\n";
    folder.write("rot.toml", format!("{scene}[game]\nmode = 'quest'\ngoals = 'gather a gem'"));
    assert!(folder.json("run rot.toml --ticks 10 --json")["ending"].is_null());
    let lost = folder.json("run rot.toml --ticks 300 --json");
    assert_eq!(lost["ending"], serde_json::json!(["Too few left", "Gather a gem"]));
    assert!(folder.ok("run rot.toml --ticks 300").contains("lost, score 0\nToo few left\nGather a gem\n"));
}

#[test]
fn a_game_that_is_over_runs_on() {
    let folder = Folder::new();
    let [early, late] = [9000, 9100].map(|ticks| folder.json(&format!("run swarm --ticks {ticks} --json")));
    assert_eq!((&early["outcome"], &late["ticks"]), (&"lost".into(), &9100.into()));
    assert_ne!(early["hash"], late["hash"]);
}

#[test]
fn the_gif_ends_on_the_picture_in_the_png_and_the_screen_changes_no_result() {
    assert_eq!(film("", (240, 240)), film(" --screen 160x128", (160, 128)));
}

/// Checks the pictures of a run, and returns what it printed.
fn film(flag: &str, size: (u32, u32)) -> String {
    let folder = Folder::new();
    let result =
        folder.ok(&format!("run pen.toml --ticks 30 --input walk.txt --png end.png --gif all.gif{flag}"));
    let open = |name| BufReader::new(File::open(folder.path(name)).unwrap());
    let mut still = vec![0; (size.0 * size.1 * 3) as usize];
    let info = png::Decoder::new(open("end.png")).read_info().unwrap().next_frame(&mut still).unwrap();
    assert_eq!((info.width, info.height), size);

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut film, mut screens) = (options.read_info(open("all.gif")).unwrap(), vec![vec![0; still.len()]]);
    while let Some(frame) = film.read_next_frame().unwrap() {
        let over = screens.last().unwrap().chunks(3).zip(frame.buffer.chunks(4));
        screens
            .push(over.flat_map(|(old, new)| if new[3] == 0 { old } else { &new[..3] }).copied().collect());
    }
    assert!(screens.len() == 1 + 16 && screens[16] == still && screens[1] != still);
    result
}

#[test]
fn bad_input_is_refused_before_any_file_is_touched() {
    let folder = Folder::new();
    folder.write("old.jsonl", "kept");
    folder.write("typo.txt", "10 up\n5 rihgt\n");
    let files = || fs::read_dir(folder.path("")).unwrap().count();
    let before = files();
    for (flags, words) in [
        ("--input typo.txt", &["typo.txt:2", "no button `rihgt`"][..]),
        ("--screen 100x128", &["--screen", "width must be from 128 to 320"]),
        ("--screen 240", &["--screen", "such as 160x128"]),
        ("--input none.txt", &["none.txt"]),
        ("--png nowhere/a.png", &["no folder nowhere"]),
        ("--gif .", &["it is a folder"]),
        ("--png ./old.jsonl", &["--trace and --png cannot both write"]),
        ("--png - --json", &["cannot both write to stdout"]),
        ("--png pen.toml", &["--png would replace pen.toml"]),
        ("--record r --ticks 3000000", &["at most 2592000 ticks"]),
        ("--seed 4294967296", &["--seed"]),
    ] {
        folder.refuses(&format!("run pen.toml --trace old.jsonl {flags}"), words);
    }
    assert_eq!((folder.read("old.jsonl").as_str(), files()), ("kept", before));
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    folder.write("old.gif", "kept");
    let files = || fs::read_dir(folder.path("")).unwrap().count();
    let before = files();
    let mut command = folder.command("run pen.toml --ticks 4000000000 --gif old.gif --trace -");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.nth(200).is_some());
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert_eq!((folder.read("old.gif").as_str(), files()), ("kept", before));
}

#[test]
fn a_closed_pipe_is_no_crash_and_the_files_are_still_written() {
    let folder = Folder::new();
    for arguments in ["--ticks 4000000000", "--ticks 3000 --png end.png"] {
        let mut command = folder.command(&format!("run pen.toml --trace - {arguments}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
    assert!(folder.path("end.png").exists());
}
