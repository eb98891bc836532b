//! A user's text stays text, in a terminal, in JSON and in a spreadsheet.

use crate::Folder;

#[test]
#[cfg(unix)]
fn a_files_name_puts_no_control_characters_on_the_terminal() {
    let folder = Folder::new();
    let name = "a\u{1B}[2J\u{7}\u{9B}b";
    folder.write(&format!("{name}.toml"), "map.tiles = '@.'");
    folder.write(&format!("{name}-bad.toml"), "map.tiles = 3");
    for command in [
        "run NAME.toml --ticks 1 --record r",
        "replay r --verify",
        "run NAME.toml --ticks 1 --json",
        "check NAME.toml",
        "check NAME-bad.toml",
        "check NAME",
        "sweep NAME.toml --ticks 1 --seeds 0..1",
        "pack NAME.toml --out NAME.uf2",
    ] {
        let finished = folder.finish(&command.replace("NAME", name));
        let shown = finished.out + &finished.error;
        assert!(shown.contains("[2J") && !shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    }
}

#[test]
fn columns_line_up_in_any_script() {
    let folder = Folder::new();
    folder.write("wide.toml", "map.tiles = '@.'\nspecies = { '狼狼狼狼' = {}, \"e\\u0301lan\" = {} }");
    let shown = folder.ok("run wide.toml --ticks 1");
    assert!(shown.ends_with("species   alive\n狼狼狼狼      0\ne\u{301}lan          0\n"), "{shown}");
}

const CONTROLS: [char; 5] = ['\u{1B}', '\u{9B}', '\u{202E}', '\u{2067}', '\u{200F}'];

#[test]
fn an_error_shows_no_control_character_and_still_points_at_its_place() {
    let folder = Folder::new();
    folder.write("bad.toml", "map.tiles = '@.'\nspecies.fox = { sprite = '\u{9B}\u{200F}', rnu = 1 }");
    let error = folder.finish("check bad.toml").error;
    let column =
        |mark: &str| error.lines().rev().find_map(|line| Some(line.split_once(mark)?.0.chars().count()));
    assert!(
        !error.contains(CONTROLS) && column("^^^").is_some() && column("^^^") == column("rnu ="),
        "{error}"
    );

    folder.write("bad.txt", "3 \u{9B}2J");
    for command in ["run chase --input bad.txt", "run chase --seed \u{9B}2J", "run chase --\u{202E}2J"] {
        let error = folder.finish(command).error;
        assert!(error.contains("\u{FFFD}2") && !error.contains(CONTROLS), "{error:?}");
    }
}

#[test]
fn a_name_reorders_no_line_and_json_still_gives_it_whole() {
    let (folder, name) = (Folder::new(), "a\u{202E}b\u{2067}");
    folder.write(
        "s.toml",
        format!(
            "map.tiles = '@....'\nspecies.'{name}'.attacks = 'player'\nspawn = [{{ species = '{name}' }}]"
        ),
    );
    let first = folder.json_lines("run s.toml --ticks 1 --trace -").remove(0);
    assert_eq!(first["creatures"][0]["species"], name);
    let explain = format!("explain s.toml --tick 9 --creature {}", first["creatures"][0]["id"]);
    for command in [
        "check s.toml",
        "run s.toml --ticks 1",
        "run s.toml --ticks 1 --json",
        "run s.toml --ticks 1 --trace -",
        "run s.toml --ticks 300 --events -",
        "sweep s.toml --ticks 1 --seeds 0..1 --csv -",
        &explain,
        &format!("{explain} --json"),
    ] {
        let finished = folder.finish(command);
        let shown = finished.out + &finished.error;
        assert!(shown.contains("a\u{FFFD}b") || shown.contains(r"a\u202eb"), "{command}: {shown}");
        assert!(!shown.contains(CONTROLS), "{command}: {shown:?}");
    }
}

#[test]
fn a_cell_with_a_semicolon_is_quoted() {
    let folder = Folder::new();
    folder.write("s.toml", "map.tiles = '@.'\nspecies.'a;=1+1' = {}");
    let csv = folder.ok("sweep s.toml --ticks 1 --seeds 0..1 --vary about=b;=2 --csv -");
    assert!(csv.starts_with("seed,about,") && csv.contains(",\"a;=1+1.start\","), "{csv}");
    assert!(csv.contains("\n0,\"b;=2\","), "{csv}");
}
