use std::io::Write;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::vec::Vec;
use std::{eprintln, format, fs, slice, vec};

use base64::Engine;
use flate2::{Compression, write::ZlibEncoder};

use super::{Error, Imported, Route, RouteLink, Spawn, load};

/// Writes the files to a folder and loads the first.
fn load_files(files: &[(&str, &str)], walls: Option<&str>) -> Result<Imported, Error> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    load(
        &crate::authoring::Disk,
        &folder.path().join(files[0].0),
        walls.as_ref().map(slice::from_ref),
        &["player".into()].into(),
    )
}

fn read(text: &str) -> Imported {
    load_files(&[("m", text)], None).unwrap()
}

#[track_caller]
fn assert_refused(text: &str, line: Option<u32>, cause: &str) {
    let error = load_files(&[("m", text)], None).unwrap_err();
    assert!(error.message().contains(cause) && error.line() == line, "{error}");
}

/// `.` is ground, `#` is wall, and any other terrain is its first letter.
fn picture(map: &Imported) -> Vec<String> {
    let symbol = |&terrain: &u8| match &*map.terrains[usize::from(terrain)] {
        "ground" => ".",
        "wall" => "#",
        name => &name[..1],
    };
    map.tiles.chunks(map.width.into()).map(|row| row.iter().map(symbol).collect()).collect()
}

const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="8" columns="8">
<tile id="1"><properties><property name="Solid" type="bool" value="true"/></properties></tile>
<tile id="2"><objectgroup><object id="1" width="32" height="8"/></objectgroup></tile>
<tile id="3"><properties><property name="terrain" value="Water"/></properties></tile>
<tile id="4"><properties><property name="terrain" value="bridge"/><property name="solid" value="false"/></properties></tile>
<tile id="5" type="wall"/></tileset>"#;

/// A map of 4x2 tiles of 32 pixels, whose `body` starts on line 8.
fn tmx(body: &str) -> String {
    let size = r#"width="4" height="2" tilewidth="32" tileheight="32""#;
    format!("<map version=\"1.10\" orientation=\"orthogonal\" {size}>\n{TILESET}\n{body}</map>")
}

fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{csv}</data></layer>"#)
}

fn objects(name: &str, objects: &str) -> String {
    tmx(&format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#))
}

const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n";

#[test]
fn moving_ai_letters_become_terrains_however_the_file_was_saved() {
    let untidy = "\u{FEFF}\r\nType  Octile \r\nWIDTH\t4.0\r\nheight 2\r\n\r\nmap \r\n.g@o \r\ntsw.\r\n\r\n";
    for text in [MOVING_AI, untidy] {
        assert_eq!(picture(&read(text)), ["..##", "tw#."]);
    }
}

#[test]
fn a_faulty_moving_ai_map_is_refused_by_line() {
    for (old, new, line, cause) in [
        ("octile", "hex", 1, "type `hex`"),
        ("height 2", "height 1025", 2, "from 1 to 1024"),
        ("height 2", "height 3", 6, "ends after 2 rows"),
        ("height 2", "height 1", 6, "more rows"),
        ("height 2", "width 4", 3, "twice"),
        ("height 2\n", "", 3, "no `height`"),
        ("TSW.", "TSW", 6, "has 3 tiles"),
        ("TSW.", "TSé.", 6, "'é' in column 3"),
    ] {
        assert_refused(&MOVING_AI.replace(old, new), Some(line), cause);
    }
}

#[test]
fn walls_come_from_properties_shapes_classes_and_layer_names() {
    assert_eq!(picture(&read(&tmx(&layer("floor", "1,2,3,4,6,0,0,2147483650")))), [".##w", "#..#"]);
    assert_eq!(picture(&read(&tmx(&layer("Collision", "1,0,0,0,0,0,1,0")))), ["#...", "..#."]);
}

#[test]
fn only_a_terrain_that_says_it_is_open_replaces_a_wall() {
    let layers = layer("low", "2,2,2,4,0,0,0,0") + &layer("high", "1,4,5,5,0,0,0,0");
    assert_eq!(picture(&read(&tmx(&layers))), ["##bb", "...."]);
}

#[test]
fn a_chosen_layer_alone_holds_the_walls() {
    let hedges = layer("inner", "0,0,0,0,1,1,0,0");
    let map = tmx(&format!(
        r#"{}<group name="Hedges" offsetx="32">{hedges}</group>"#,
        layer("a", "2,4,0,0,0,0,0,0")
    ));
    assert_eq!(picture(&load_files(&[("m", &map)], Some("hedges")).unwrap()), [".w..", ".##."]);
    let error = load_files(&[("m", &map)], Some("hedge")).unwrap_err();
    assert_eq!(error.help(), Some("the map's layers are `a`, `Hedges`, `inner`"));
}

#[test]
fn wall_shapes_cover_their_tiles_but_not_those_they_graze() {
    for (object, expected) in [
        (r#"<object x="31" y="-1" width="66" height="34"/>"#, [".##.", "...."]),
        (r#"<object x="64" y="0" width="64" height="32" rotation="90"/>"#, [".#..", ".#.."]),
        (r#"<object x="0" y="0"><polygon points="0,0 64,64 0,64"/></object>"#, ["#...", "##.."]),
        (r#"<object x="40" y="40"><polyline points="0,0 60,0 60,-20"/></object>"#, ["...#", ".###"]),
        (r#"<object x="0" y="40" width="60" height="1"/>"#, ["....", "##.."]),
        (r#"<object gid="1" x="96" y="64" width="32" height="32"/>"#, ["....", "...#"]),
    ] {
        let map = read(&objects("walls", object));
        assert_eq!((picture(&map), map.spawns.len()), (expected.map(String::from).into(), 0), "{object}");
    }
}

#[test]
fn objects_become_spawns_and_routes_in_our_pixels() {
    let map = read(&objects(
        "things",
        r#"<object id="1" name="wolf" x="32" y="0" width="64" height="32"><properties>
           <property name="count" value="3"/><property name="route" type="object" value="3"/></properties></object>
           <object id="2" type="player" gid="1" x="0" y="64" width="32" height="32"/>
           <object id="3" name="round" x="16" y="16"><polygon points="0,0 64,0 64,32"/></object>"#,
    ));
    let (count, route) = (Some(3), Some(RouteLink::Line(0)));
    let wolf = Spawn {
        tag: None,
        has_other_tag: false,
        id: 1,
        name: "wolf".into(),
        keys: vec!["wolf".into()],
        x: 16.0,
        y: 0.0,
        width: 32.0,
        height: 16.0,
        count,
        route,
    };
    let player = Spawn {
        tag: None,
        has_other_tag: false,
        id: 2,
        name: "player".into(),
        keys: vec!["player".into()],
        x: 8.0,
        y: 24.0,
        width: 0.0,
        height: 0.0,
        count: None,
        route: None,
    };
    assert_eq!(map.spawns, [wolf, player]);
    let points = vec![(8.0, 8.0), (40.0, 8.0), (40.0, 24.0)];
    assert_eq!(map.routes, [Route { id: 3, name: "round".into(), points, closed: true }]);
}

#[test]
fn unsupported_kinds_are_refused_by_name() {
    let map = tmx(&layer("a", "0,0,0,0,0,0,0,0"));
    for (old, new, line, cause) in [
        ("orthogonal", "isometric", 1, "isometric maps"),
        ("orthogonal", "hexagonal", 1, "hexagonal maps"),
        ("orthogonal", "staggered", 1, "staggered maps"),
        ("<map ", "<map infinite=\"1\" ", 1, "infinite maps"),
        ("\"csv\"", "\"base64\" compression=\"zstd\"", 8, "`zstd`"),
        (" encoding=\"csv\"", "", 8, "`XML`"),
    ] {
        assert_refused(&map.replace(old, new), Some(line), cause);
    }
    assert_refused(TILESET, Some(1), "`tileset` file");
    assert_refused("{\"type\": \"map\"}", None, "JSON maps");
    assert_refused("{\"app\": \"LDtk\"}", None, "LDtk maps");
}

#[test]
fn malformed_and_oversized_maps_are_refused_before_they_are_parsed() {
    let mut zeros = ZlibEncoder::new(Vec::new(), Compression::fast());
    zeros.write_all(&[0; 1 << 16]).unwrap();
    let zeros = base64::engine::general_purpose::STANDARD.encode(zeros.finish().unwrap());
    let inflating = layer("a", &zeros).replace("\"csv\"", "\"base64\" compression=\"zlib\"");
    let tileset = |more| format!(r#"<tileset firstgid="9" tilewidth="1" tileheight="1" {more}</tileset>"#);
    for (body, cause) in [
        (layer("a", "1,2,3"), "3 of the map's 8 tiles"),
        (inflating, "more than the map's 8 tiles"),
        (layer("a", "1").replace('4', "1"), "this layer is 1x2"),
        ("<group>".repeat(10_000), "nested"),
        ("<a/>".repeat(200_000), "XML elements"),
        ("<layer".into(), "not valid XML"),
        (tileset(r#"tilecount="4000000000">"#), "tilesets are limited"),
        (tileset("><tile/>"), "this tile has no `id`"),
        (r#"<tileset firstgid="9"/>"#.into(), "this tileset has no `tilewidth`"),
        (r#"<objectgroup><object x="1,5"/></objectgroup>"#.into(), "`x` is `1,5`, but must be a number"),
    ] {
        assert_refused(&tmx(&body), Some(8), cause);
    }
    assert_refused(&tmx("").replace("\"4\" height", "\"99999\" height"), Some(1), "from 1 to 1024");
    assert_refused(&objects("a", r#"<object id="7" x="NaN"/>"#), None, "object 7");
}

#[test]
fn files_that_a_map_uses_are_listed_and_their_faults_named() {
    let map = objects("a", r#"<object template="t.tx"/>"#);
    let with = |template| load_files(&[("m", &map), ("t.tx", template)], None);
    let whole = with(r#"<template><object name="deer"/></template>"#).unwrap();
    assert_eq!((whole.files.len(), &*whole.spawns[0].name), (2, "deer"));
    let circle = with(r#"<template><object template="t.tx"/></template>"#).unwrap_err();
    assert!(circle.to_string().contains("t.tx: tilesets and templates refer to each other"), "{circle}");
    assert!(load_files(&[("m", &map)], None).unwrap_err().file().ends_with("t.tx"));
}

#[test]
fn maps_saved_by_tiled_and_ldtk_are_read() {
    let Some(data) = std::env::var_os("TINYFAUNA_DATA").map(PathBuf::from) else {
        return eprintln!("skipped: TINYFAUNA_DATA is not set");
    };
    let open = |name: &str, walls: Option<&str>| {
        load(
            &crate::authoring::Disk,
            &data.join("tiled").join(Path::new(name)),
            walls.as_ref().map(slice::from_ref),
            &[].into(),
        )
        .unwrap()
    };
    let walls = |map: &Imported| picture(map).concat().matches('#').count();
    let csv = open("tiled_csv.tmx", Some("Tile Layer 1"));
    assert_eq!((walls(&csv), csv.spawns.len(), csv.routes.len()), (161, 2, 2));
    for name in ["tiled_base64.tmx", "tiled_base64_gzip.tmx", "tiled_base64_zlib.tmx"] {
        assert_eq!(open(name, Some("Tile Layer 1")).tiles, csv.tiles, "{name}");
    }
    assert_eq!(walls(&open("ldk_tiled_export.tmx", Some("Tiles"))), 12);

    let example = open("example.tmx", None);
    assert_eq!((example.spawns.len(), example.files.len()), (4, 6));
    assert!(walls(&example) > 0);
    for spawn in &example.spawns {
        assert_eq!(picture(&example)[spawn.y as usize / 16].as_bytes()[spawn.x as usize / 16], b'.');
    }
}
