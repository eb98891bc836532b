//! The `path` command.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

const MAP: &str = "type octile\nheight 3\nwidth 6\nmap\n..@.@.\n..@.@.\n....@.\n";

/// The exit code, stdout and stderr.
fn path(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tinyfauna"));
    let output = command.current_dir(folder).arg("path").args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn on_our_map(arguments: &str, queries: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("карта.map"), MAP).unwrap();
    fs::write(folder.path().join("q.scen"), queries).unwrap();
    path(folder.path(), &format!("карта.map {arguments}"))
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn one_query_gives_its_length_and_corners() {
    let (code, out, _) = on_our_map("--from 1,0 --to 3,0", "");
    assert_eq!((code, &*out), (0, "1,0 to 3,0: 6.00000 tiles\nby way of 1,2 3,2 3,0\n"));
    assert!(on_our_map("--from 1,0 --to 2,0", "").1.contains("the goal is a wall"));
}

#[test]
fn json_lists_every_tile_and_has_null_for_no_path() {
    let queries = "\u{FEFF}Version 1.0\r\n\r\n0\tmy map.map\t6\t3\t0\t1\t2\t2\t3\r\n0 m 6 3 0 0 5 0 0 \r\n0 m 6 3 1 1 1 1 0";
    let (code, out, notes) = on_our_map("--scen q.scen --json", queries);
    let answers: Vec<_> =
        objects(&out).iter().map(|answer| json!([answer["length"], answer["path"]])).collect();
    let round_the_corner = json!([1.0 + 2f64.sqrt(), [[0, 1], [1, 2], [2, 2]]]);
    assert_eq!(answers, [round_the_corner, json!([null, []]), json!([0.0, [[1, 1]]])]);
    assert_eq!((code, &*notes), (1, "1 of 2 lengths match the file's\n"));
}

#[test]
fn bad_input_is_refused_with_its_cause_and_place() {
    for (arguments, queries, cause) in [
        ("--from 6,0 --to 0,0", "", "--from 6,0 is outside the map"),
        ("--from -1,0 --to 0,0", "", "counted from 0"),
        ("--from 0,0", "", "--to"),
        ("--to 0,0", "", "--from"),
        ("--scen q.scen --walls x", "", "no layers"),
        ("--scen none.scen", "", "none.scen"),
        ("--scen q.scen", "version 1\n", "no queries"),
        ("--scen q.scen", "version 2\n", "only version 1"),
        ("--scen q.scen", "version 1\n0 m 6 3 0 0 1", "q.scen:2"),
        ("--scen q.scen", "0 m 8 8 0 0 1 1 1", "map is 6x3"),
        ("--scen q.scen", "0 m 6 3 0 0 1 3 1", "the goal, 1,3, is outside"),
        ("--scen q.scen", "0 m 6 3 0 0 1 1 1,41", "`1,41`"),
    ] {
        let (code, out, error) = on_our_map(arguments, queries);
        assert!(code == 2 && out.is_empty() && error.contains(cause), "{arguments}: {error}");
    }
}

/// Follows a path over the map's own text, and returns its length.
fn walk(rows: &[&[u8]], path: &[(usize, usize)]) -> f64 {
    let is_open = |x: usize, y: usize| matches!(rows[y][x], b'.' | b'G');
    let step = |&[(x0, y0), (x1, y1)]: &[(usize, usize); 2]| {
        assert!(is_open(x1, y1) && is_open(x0, y1) && is_open(x1, y0));
        assert_eq!(x0.abs_diff(x1).max(y0.abs_diff(y1)), 1);
        ((x0.abs_diff(x1) + y0.abs_diff(y1)) as f64).sqrt()
    };
    path.array_windows().map(step).sum()
}

#[test]
fn every_published_length_is_matched_by_a_legal_path() {
    let Some(data) = std::env::var_os("TINYFAUNA_DATA").map(PathBuf::from) else {
        return eprintln!("skipped: TINYFAUNA_DATA is not set");
    };
    let (folder, mut matched) = (data.join("movingai"), 0);
    for (map, queries) in [
        ("16room_000.map", "16room_000.map.scen"),
        ("random512-10-0.map", "random512-10-0.map.scen"),
        ("maze-32-32-2.map", "maze-32-32-2-random-1.scen"),
        ("random-32-32-20.map", "random-32-32-20-random-1.scen"),
        ("room-64-64-8.map", "room-64-64-8-random-1.scen"),
    ] {
        let (code, out, error) = path(&folder, &format!("{map} --scen {queries} --json"));
        assert_eq!(code, 0, "{error}");
        let [text, queries] = [map, queries].map(|name| fs::read_to_string(folder.join(name)).unwrap());
        let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
        for (query, answer) in queries.lines().skip(1).zip(out.lines()) {
            let published: Vec<f64> = query.split('\t').skip(4).map(|field| field.parse().unwrap()).collect();
            let mut answer: Value = serde_json::from_str(answer).unwrap();
            let tiles: Vec<(usize, usize)> = serde_json::from_value(answer["path"].take()).unwrap();
            let ends = [tiles[0], tiles[tiles.len() - 1]].map(|(x, y)| [x as f64, y as f64]);
            assert_eq!(ends.as_flattened(), &published[..4], "{query}");
            for length in [walk(&rows, &tiles), answer["length"].as_f64().unwrap()] {
                assert!((length - published[4]).abs() < 1e-3, "{query}: {length}");
            }
            matched += 1;
        }
    }
    assert_eq!(matched, 5272);
}

#[test]
fn a_difference_exits_with_1_even_when_nobody_reads_that_far() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.map"), MAP).unwrap();
    for (right, last, code) in [(0, 9, 1), (9000, 9, 1), (9000, 1, 0)] {
        let queries = "0 m 6 3 0 0 1 0 1\n".repeat(right) + &format!("0 m 6 3 0 0 1 0 {last}\n");
        fs::write(folder.path().join("q.scen"), queries).unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_tinyfauna"));
        command.current_dir(&folder).args(["path", "m.map", "--scen", "q.scen"]).stdout(writer);
        assert_eq!(command.output().unwrap().status.code(), Some(code));
    }
}

#[test]
fn a_tiled_map_with_no_wall_says_how_to_name_the_layer() {
    let folder = tempfile::tempdir().unwrap();
    let run = |layer: &str, option: &str| {
        let wall =
            format!(r#"<objectgroup name="{layer}"><object x="32" width="16" height="32"/></objectgroup>"#);
        let map = format!(r#"<map width="5" height="3" tilewidth="16" tileheight="16">{wall}</map>"#);
        fs::write(folder.path().join("m.tmx"), map).unwrap();
        path(folder.path(), &format!("m.tmx --from 0,0 --to 4,0{option}"))
    };
    let (code, out, notes) = run("Hedges", "");
    assert!(code == 0 && out.contains("4.00000"), "{out}");
    assert!(
        ["no wall was found", "--walls", "`Hedges`"].iter().all(|words| notes.contains(words)),
        "{notes}"
    );
    for (_, out, notes) in [run("Hedges", " --walls hedges"), run("Obstacles", "")] {
        assert!(out.contains("6.82843") && notes.is_empty(), "{out}{notes}");
    }
}
