//! What every output promises: it replaces no input and no file of another kind, leaves no litter, and names its file when it fails.

use std::fs;

use crate::Folder;

const YARD: [(&str, &str); 6] = [
    ("yard.toml", "map.file = 'yard.tmx'\nspecies.fox = {}\n"),
    (
        "yard.tmx",
        r#"<map version="1.10" orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
           <tileset firstgid="1" source="art/t.tsx"/>
           <objectgroup><object template="fox.tx" x="24" y="24"/></objectgroup></map>"#,
    ),
    (
        "art/t.tsx",
        r#"<tileset tilewidth="16" tileheight="16" tilecount="1" columns="1">
           <image source="t.png" width="16" height="16"/></tileset>"#,
    ),
    ("art/t.png", "a picture"),
    ("fox.tx", r#"<template><object name="fox"/></template>"#),
    ("other.map", "type octile\nheight 1\nwidth 2\nmap\n..\n"),
];

fn yard() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("art")).unwrap();
    YARD.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

#[track_caller]
fn assert_kept(folder: &Folder, command: &str, name: &str) {
    let before = folder.read(name);
    folder.refuses(&format!("{command} {name}"), &[&format!("would replace {name}, which is being read")]);
    assert_eq!(folder.read(name), before);
}

#[test]
fn no_output_replaces_a_sprite_sheet_and_a_recording_does_without_it() {
    let folder = yard();
    let mut sheet = Vec::new();
    png::Encoder::new(&mut sheet, 4, 4).write_header().unwrap().write_image_data(&[200; 16]).unwrap();
    folder.write("me.png", &sheet);
    folder.write("plain.toml", "name = 'me'\nmap.tiles = '@.'");
    folder.write("me.toml", "map.tiles = '@.'\nsprites.player.file = 'me.png'");
    folder.refuses("run me.toml --ticks 1 --png me.png", &["would replace me.png"]);
    assert_eq!(fs::read(folder.path("me.png")).unwrap(), sheet);

    folder.ok("run plain.toml --ticks 9 --png plain.png");
    folder.ok("run me.toml --ticks 9 --png run.png --record me.tfr");
    fs::remove_file(folder.path("me.png")).unwrap();
    folder.ok("replay me.tfr --verify");
    assert!(fs::read(folder.path("plain.png")).unwrap() != fs::read(folder.path("run.png")).unwrap());
}

#[test]
fn no_output_replaces_a_scene_or_anything_that_it_uses() {
    let folder = yard();
    for command in [
        "run yard.toml --ticks 1 --png",
        "run yard.toml --ticks 1 --gif",
        "run yard.toml --ticks 1 --trace",
        "run yard.toml --ticks 1 --record",
        "sweep yard.toml --ticks 1 --seeds 0..1 --csv",
        "play yard.toml --record",
        "pack chase yard.toml --out",
    ] {
        for name in ["yard.toml", "yard.tmx", "art/t.tsx", "art/t.png", "fox.tx", "art/../yard.tmx"] {
            assert_kept(&folder, command, name);
        }
    }
    assert_kept(&folder, "run chase --input walk.txt --trace", "walk.txt");
    assert_kept(
        &folder,
        "sweep yard.toml --seeds 0..1 --vary map.file=yard.tmx,other.map --csv",
        "other.map",
    );
    folder.refuses("run yard.toml --ticks 1 --png other.map", &["other.map, which is not a PNG"]);
}

#[test]
#[cfg(unix)]
fn an_input_is_known_under_its_other_names() {
    let folder = yard();
    std::os::unix::fs::symlink("yard.tmx", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("yard.tmx"), folder.path("hard")).unwrap();
    for name in ["soft", "hard"] {
        assert_kept(&folder, "run yard.toml --ticks 1 --png", name);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_names_its_file() {
    let folder = Folder::new();
    for command in [
        "run pen.toml --ticks 1 --png",
        "run pen.toml --ticks 90 --gif",
        "run pen.toml --ticks 900 --trace",
        "run pen.toml --ticks 1 --record",
        "sweep pen.toml --ticks 1 --seeds 0..1 --csv",
        "pack pen.toml --out",
        "new chase --out",
    ] {
        folder.refuses(&format!("{command} /dev/full"), &["cannot write /dev/full"]);
    }
}

/// Starts a run with SIGHUP handled as `env` is told, and sends it that signal once it is under way.
#[cfg(target_os = "linux")]
fn hang_up(folder: &Folder, handling: &str) -> Option<i32> {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let mut command = Command::new("env");
    command.current_dir(folder.path("")).args([handling, env!("CARGO_BIN_EXE_tinyfauna")]);
    command.args("run pen.toml --ticks 5000 --record run.tfr --trace -".split(' '));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().is_some());
    Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]).status().unwrap();
    if handling.contains("ignore") {
        lines.by_ref().for_each(drop);
    }
    child.wait().unwrap().code()
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_terminal_leaves_no_files_and_spares_a_run_under_nohup() {
    let folder = Folder::new();
    let files = || fs::read_dir(folder.path("")).unwrap().count();
    let before = files();
    assert_eq!((hang_up(&folder, "--default-signal=HUP"), files()), (None, before));
    assert_eq!((hang_up(&folder, "--ignore-signal=HUP"), files()), (Some(0), before + 1));
}

/// A command that writes each kind of file, but for the file's name.
const WRITERS: [&str; 7] = [
    "compile chase -o",
    "pack chase -o",
    "run chase --ticks 1 --trace",
    "run chase --ticks 1 --png",
    "run chase --ticks 1 --gif",
    "run chase --ticks 1 --record",
    "sweep chase --ticks 1 --seeds 0..1 --csv",
];

#[test]
fn no_output_replaces_a_scene_or_a_header_that_the_command_does_not_read() {
    let folder = Folder::new();
    folder.write("game.h", "int lives;\n");
    folder.write("den.scene", "map.tiles = '@.'\n");
    for command in WRITERS.into_iter().chain(["run chase --events", "play chase --record"]) {
        for name in ["pen.toml", "game.h", "den.scene"] {
            let before = folder.read(name);
            folder.refuses(&format!("{command} {name}"), &[&format!("would replace {name}, which is not")]);
            assert_eq!(folder.read(name), before);
        }
    }
}

#[test]
fn a_command_replaces_its_own_output_under_any_name_and_no_other_commands() {
    let folder = Folder::new();
    for (index, command) in WRITERS.into_iter().enumerate() {
        let name = format!("out-{index}");
        folder.write(&name, "");
        folder.ok(&format!("{command} {name}"));
        let first = fs::read(folder.path(&name)).unwrap();
        for other in WRITERS.into_iter().filter(|&other| other != command) {
            folder.refuses(&format!("{other} {name}"), &["would replace"]);
        }
        assert!(fs::read(folder.path(&name)).unwrap() == first);
        folder.ok(&format!("{} {name}", command.replace("chase", "evade")));
        assert!(fs::read(folder.path(&name)).unwrap() != first, "{command}");
    }
    for command in ["compile chase -o chase.h", "run meadow --ticks 300 --events log"] {
        folder.ok(command);
        folder.ok(command);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_command_that_fails_at_its_last_output_leaves_every_file_as_it_was() {
    let folder = Folder::new();
    let names = ["e.jsonl", "a.png", "a.gif", "a.csv", "a.uf2"];
    names.iter().for_each(|name| folder.write(name, "old"));
    folder.refuses("run pen.toml --ticks 9 --events e.jsonl --png /dev/full", &["/dev/full"]);
    folder.refuses("run pen.toml --ticks 9 --gif a.gif --png a.png --record /dev/full", &["/dev/full"]);
    fs::create_dir_all(folder.path("drive/tinyfauna-scenes.uf2")).unwrap();
    folder.refuses("pack chase --out a.uf2 --drive drive", &["it is a folder"]);
    for command in ["run pen.toml --ticks 9 --png a.png", "sweep pen.toml --ticks 9 --seeds 0..1 --csv a.csv"]
    {
        let finished =
            folder.command(command).stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(finished.status.code(), Some(2), "{command}");
    }
    assert_eq!(names.map(|name| folder.read(name)), ["old"; 5]);
}

#[cfg(unix)]
fn shell(folder: &Folder, line: &str) -> Option<i32> {
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(folder.path("")).args([
        "-c",
        &format!("\"$0\" {line}"),
        env!("CARGO_BIN_EXE_tinyfauna"),
    ]);
    shell.output().unwrap().status.code()
}

#[test]
#[cfg(unix)]
fn an_output_to_a_descriptor_goes_where_the_shell_has_put_it() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/fd/7", folder.path("seven")).unwrap();
    std::os::unix::fs::symlink("seven", folder.path("link")).unwrap();
    let trace = folder.ok("run pen.toml --ticks 2 --trace -");
    for destination in [
        "/dev/stdout >> all.log",
        "/dev/stderr 2>> all.log",
        "/dev/fd/1 >> all.log",
        "/dev/fd/7 7>> all.log",
        "link 7>> all.log",
        "all.log >> all.log",
    ] {
        folder.write("all.log", "earlier\n");
        assert_eq!(shell(&folder, &format!("run pen.toml --ticks 2 --trace {destination}")), Some(0));
        assert_eq!(folder.read("all.log"), format!("earlier\n{trace}"), "{destination}");
    }
    folder.refuses("run pen.toml --trace - --events /dev/stdout", &["cannot both write to stdout"]);
    assert_eq!(shell(&folder, "run pen.toml --trace /dev/fd/3 3>&-"), Some(2));
}

#[test]
#[cfg(unix)]
fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("real.scene", folder.path("link")).unwrap();
    folder.ok("compile chase -o link");
    assert!(folder.path("link").is_symlink() && folder.path("real.scene").is_file());
}
