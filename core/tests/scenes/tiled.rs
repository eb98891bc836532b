//! Tiled maps are read as Tiled shows them.

use std::fs;

use tinyfauna_core::authoring::{Compiled, Error, MapFile, Source};
use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::world::World;

use super::case_path;

const SIZE: &str = r#"width="6" height="4" tilewidth="16" tileheight="16""#;
const SMALL: &str = r#"tilewidth="16" tileheight="16" tilecount="1" columns="1""#;
const LARGE: &str = r#"tilewidth="32" tileheight="32" tilecount="1" columns="1""#;
const IMAGE: &str = r#"<image source="t.png" width="32" height="32"/>"#;
/// The first tile, with a collision shape that is the top left 16 pixels square of it.
const SHAPED: &str = r#"<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>"#;

fn tileset(attributes: &str, inside: &str) -> String {
    format!(r#"<tileset firstgid="1" name="t" {attributes}>{inside}</tileset>"#)
}

fn objects(layer: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{layer}">{objects}</objectgroup>"#)
}

/// A layer with one tile, at 2,2.
fn layer(name: &str, gid: u32) -> String {
    let csv = format!("{}{gid}{}", "0,".repeat(14), ",0".repeat(9));
    format!(r#"<layer name="{name}" width="6" height="4"><data encoding="csv">{csv}</data></layer>"#)
}

fn folder_with(map: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let map = format!(r#"<map version="1.10" orientation="orthogonal" {SIZE}>{map}</map>"#);
    fs::write(folder.path().join("m.tmx"), map).unwrap();
    fs::write(folder.path().join("t.tx"), r#"<template><object type="rock"/></template>"#).unwrap();
    fs::write(folder.path().join("t.tsx"), format!("<tileset {SMALL}>{IMAGE}</tileset>")).unwrap();
    folder
}

/// The closed tiles, row by row.
#[track_caller]
fn walls(map: &str) -> Vec<(u16, u16)> {
    let map = MapFile::load(folder_with(map).path().join("m.tmx")).unwrap();
    let tiles = (0..4).flat_map(|y| (0..6).map(move |x| (x, y)));
    tiles.filter(|&(x, y)| !map.is_open(Tile::new(x, y))).collect()
}

fn scene(map: &str, more: &str) -> Result<Compiled, Error> {
    let text = format!("map.file = 'm.tmx'\nspecies.fox = {{}}\n{more}");
    Source::new(folder_with(map).path().join("s.toml"), text).compile()
}

/// Where the animals are after some ticks, in pixels.
#[track_caller]
fn places(map: &str, more: &str, ticks: u32) -> Vec<(i32, i32)> {
    let compiled = scene(map, more).unwrap();
    let mut world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()]).unwrap();
    (0..ticks).for_each(|_| world.tick(&[]));
    world.creatures().map(|one| (one.position().x.pixels(), one.position().y.pixels())).collect()
}

#[test]
fn a_placed_tile_hangs_from_its_tilesets_alignment() {
    for (alignment, x, y) in [
        ("topleft", 32, 16),
        ("top", 40, 16),
        ("topright", 48, 16),
        ("left", 32, 24),
        ("center", 40, 24),
        ("right", 48, 24),
        ("bottomleft", 32, 32),
        ("unspecified", 32, 32),
        ("bottom", 40, 32),
        ("bottomright", 48, 32),
    ] {
        let tiles = tileset(&format!(r#"{SMALL} objectalignment="{alignment}""#), IMAGE);
        let object = format!(r#"<object name="fox" gid="1" x="{x}" y="{y}" width="16" height="16"/>"#);
        assert_eq!(walls(&(tiles.clone() + &objects("walls", &object))), [(2, 1)], "{alignment}");
        assert_eq!(places(&(tiles + &objects("a", &object)), "", 0), [(40, 24)], "{alignment}");
    }
}

#[test]
fn a_placed_tile_with_no_size_has_that_of_its_picture() {
    let object = objects("walls", r#"<object gid="1" x="32" y="32"/>"#);
    assert_eq!(walls(&(tileset(SMALL, IMAGE) + &object)), [(2, 1)]);
    let own = r#"<tile id="0"><image source="t.png" width="32" height="16"/></tile>"#;
    assert_eq!(walls(&(tileset(LARGE, own) + &object)), [(2, 1), (3, 1)]);
}

#[test]
fn a_tilesets_drawing_offset_moves_its_tiles() {
    let tiles = tileset(SMALL, &format!(r#"<tileoffset x="16" y="-16"/>{IMAGE}"#));
    assert_eq!(walls(&(tiles.clone() + &layer("walls", 1))), [(3, 1)]);
    let object = r#"<object gid="1" x="32" y="32" width="16" height="16"/>"#;
    assert_eq!(walls(&(tiles + &objects("walls", object))), [(3, 0)]);
}

#[test]
fn a_placed_tiles_collision_shapes_are_walls_where_they_are_drawn() {
    let tiles = tileset(LARGE, &format!("{IMAGE}{SHAPED}"));
    for (object, expected) in [
        (r#"gid="1" width="32" height="32""#, &[(2, 0)][..]),
        (r#"gid="2147483649" width="32" height="32""#, &[(3, 0)]),
        (r#"gid="1073741825" width="32" height="32""#, &[(2, 1)]),
        (r#"gid="1" width="64" height="32""#, &[(2, 0), (3, 0)]),
        (r#"gid="1" width="32" height="32" rotation="90""#, &[(3, 2)]),
    ] {
        let object = objects("trees", &format!(r#"<object name="oak" x="32" y="32" {object}/>"#));
        assert_eq!(walls(&(tiles.clone() + &object)), expected, "{object}");
    }
}

#[test]
fn the_collision_shape_of_a_creatures_picture_is_no_wall() {
    let map = |name: &str, inside: &str| {
        let object = format!(r#"<object name="{name}" gid="1" x="32" y="32" width="16" height="16">"#);
        tileset(SMALL, &format!("{IMAGE}{SHAPED}")) + &objects("a", &format!("{object}{inside}</object>"))
    };
    assert_eq!(places(&map("Fox", ""), "", 0), [(40, 24)]);
    assert_eq!(places(&map("den", ""), "spawn = [{ species = 'fox', object = 'Den' }]", 0), [(40, 24)]);
    assert_eq!(walls(&map("player", "")), []);
    assert_eq!(walls(&map("bush", r#"<properties><property name="solid" value="false"/></properties>"#)), []);
}

#[test]
fn a_tile_larger_than_its_cell_reaches_up_and_right() {
    let shaped = format!("{IMAGE}{SHAPED}");
    assert_eq!(walls(&(tileset(LARGE, IMAGE) + &layer("walls", 1))), [(2, 1), (3, 1), (2, 2), (3, 2)]);
    assert_eq!(walls(&(tileset(LARGE, &shaped) + &layer("trees", 1))), [(2, 1)]);
    // A quarter turn clockwise.
    assert_eq!(walls(&(tileset(LARGE, &shaped) + &layer("trees", 0xA000_0001))), [(3, 1)]);
    let fitted = tileset(&format!(r#"{LARGE} tilerendersize="grid""#), &shaped);
    assert_eq!(walls(&(fitted + &layer("trees", 1))), [(2, 2)]);
    let tiny = tileset(&SMALL.replace("16", "8"), IMAGE);
    assert_eq!(walls(&(tiny + &layer("walls", 1))), [(2, 2)]);
}

#[test]
fn a_capsule_has_round_ends() {
    let closed =
        walls(&objects("walls", r#"<object x="12" y="12" width="72" height="40"><capsule/></object>"#));
    let corners = [(0, 0), (5, 0), (0, 3), (5, 3)];
    assert!(closed.len() == 20 && !corners.iter().any(|corner| closed.contains(corner)), "{closed:?}");
}

#[test]
fn a_placed_tile_has_its_tiles_properties_and_an_instance_its_own_class() {
    let pair =
        r#"<tile id="0" type="fox"><properties><property name="count" value="2"/></properties></tile>"#;
    let object = objects("a", r#"<object gid="1" x="32" y="32" width="16" height="16"/>"#);
    assert_eq!(places(&(tileset(SMALL, &format!("{IMAGE}{pair}")) + &object), "", 0).len(), 2);
    let instance = objects("a", r#"<object template="t.tx" class="fox" x="40" y="24"/>"#);
    assert_eq!(places(&instance, "", 0), [(40, 24)]);
}

#[test]
fn what_the_format_allows_does_not_stop_a_map() {
    let property = |inside: &str| format!("<properties>{inside}</properties>") + &tileset(SMALL, IMAGE);
    let bare = r#"tilewidth="16" tileheight="16""#;
    for head in [
        property(r#"<property name="tags" type="list"><item value="a"/></property>"#),
        property(r#"<property name="tint" type="color" value=""/>"#),
        property(r#"<property name="depth" type="int"/>"#),
        r#"<tileset firstgid="1" source="t.tsx"/>"#.into(),
        r#"<tileset firstgid="1" source="t.tsx"> </tileset>"#.into(),
        tileset(bare, IMAGE),
        tileset(bare, r#"<tile id="0"><image source="t.png"/></tile>"#),
        tileset(&format!(r#"{bare} margin="99""#), IMAGE),
        tileset(SMALL, r#"<image source="t.png"/>"#),
        tileset(SMALL, r#"<image format="png"><data encoding="base64">AAAA</data></image>"#),
        tileset(SMALL, &format!(r#"<tileoffset y="2"/>{IMAGE}"#)),
    ] {
        assert_eq!(walls(&(head.clone() + &layer("walls", 1))), [(2, 2)], "{head}");
    }
}

#[test]
fn a_comment_inside_a_layers_data_loses_no_tiles() {
    let commented = layer("walls", 1).replacen("0,", "0,<!-- north -->", 1);
    assert_eq!(walls(&(tileset(SMALL, IMAGE) + &commented)), [(2, 2)]);
}

/// A fox at the left of two lines that are both named `patrol`: object 2 at y = 8, and object 3 at y = 56.
fn two_routes(property: &str) -> String {
    let line = |id, y| {
        format!(r#"<object id="{id}" name="patrol" x="8" y="{y}"><polygon points="0,0 80,0"/></object>"#)
    };
    let fox =
        format!(r#"<object id="1" name="fox" x="8" y="32"><properties>{property}</properties></object>"#);
    objects("a", &(fox + &line(2, 8) + &line(3, 56)))
}

#[test]
fn an_object_walks_the_line_that_it_points_at_whatever_its_name() {
    for (id, y) in [(2, 8), (3, 56)] {
        let map = two_routes(&format!(r#"<property name="route" type="object" value="{id}"/>"#));
        let (_, walked) = places(&map, "", 150)[0];
        assert!((walked - y).abs() < 16, "object {id}: {walked}");
    }
}

#[test]
fn a_name_that_fits_two_lines_is_refused_only_where_it_is_used() {
    let named = r#"<property name="route" value="Patrol"/>"#;
    for (property, more) in [
        (named, ""),
        ("", "spawn = [{ species = 'fox', route = 'patrol' }]"),
        ("", "routes.patrol.radius = 4"),
    ] {
        let error = scene(&two_routes(property), more).unwrap_err();
        assert!(error.message().contains("`patrol` fits 2 lines of the map: objects 2, 3"), "{error}");
    }
    scene(&two_routes(""), "").unwrap();
    scene(&two_routes(named), "routes.patrol.nodes = [[0, 0], [3, 3]]").unwrap();
}

/// The messages and help of a scene's warnings.
#[track_caller]
fn warnings(map: &str, more: &str) -> Vec<String> {
    scene(map, more).unwrap().warnings().iter().map(Error::to_string).collect()
}

const BLOCK: &str = r#"<object x="32" y="32" width="16" height="16"/>"#;
const FOX: &str = r#"<object name="fox" x="8" y="8"><point/></object>"#;

#[test]
fn an_empty_property_says_nothing() {
    assert!(!MapFile::load(case_path("empty_property.tmx")).unwrap().is_open(Tile::new(2, 1)));
    for name in ["solid", "terrain", "count", "route"] {
        for rest in [r#"value="""#, r#"value=" ""#, "", r#"type="bool" value="""#, r#"type="int""#] {
            let empty = format!(r#"<properties><property name="{name}" {rest}/></properties>"#);
            assert_eq!(walls(&objects("walls", &format!("{empty}{BLOCK}"))), [(2, 2)], "{empty}");
            assert_eq!(places(&objects("a", &FOX.replace("<point/>", &empty)), "", 0), [(8, 8)], "{empty}");
        }
    }
}

#[test]
fn a_layer_holds_walls_by_the_names_that_people_give_it() {
    let obstacles = MapFile::load(case_path("obstacles.tmx")).unwrap();
    assert!(!obstacles.is_open(Tile::new(2, 1)) && obstacles.warnings().is_empty());
    let tiles = tileset(SMALL, IMAGE);
    for name in [
        "Walls 2",
        "Collision Layer",
        "walls_01",
        "StoneWalls",
        "Collision Trees",
        "Wall tiles",
        "Copy of Walls",
    ] {
        assert_eq!(walls(&(tiles.clone() + &layer(name, 1))), [(2, 2)], "{name}");
    }
    for name in ["Wall Shadows", "No Collision", "non-solid", "Behind Walls", "Wallpaper", "Tile Layer 1"] {
        assert_eq!(walls(&(tiles.clone() + &layer(name, 1))), [], "{name}");
    }
    assert_eq!(walls(&objects("a", &BLOCK.replace("<object", r#"<object class="Obstacle""#))), [(2, 2)]);
}

#[test]
fn walls_that_may_have_been_missed_are_warned_of() {
    let hedges = objects("Hedges", BLOCK) + &objects("a", FOX);
    let found = warnings(&hedges, "").concat();
    assert!(
        ["no wall was found", "`walls = \"LAYER\"`", "`Hedges`"].iter().all(|words| found.contains(words)),
        "{found}"
    );
    for walls in ["'hedges'", "['Hedges', 'a']", "[]"] {
        assert_eq!(warnings(&hedges, &format!("map.walls = {walls}")), [""; 0], "{walls}");
    }
    let with = |name, inside: &str| {
        warnings(&(objects("walls", BLOCK) + &objects(name, inside) + &objects("a", FOX)), "")
    };
    assert!(with("Walls North", BLOCK).concat().contains("layer `Walls North` makes no walls"));
    assert_eq!(
        with("Walls North", r#"<properties><property name="solid" value="no"/></properties>"#),
        [""; 0]
    );
    assert_eq!(with("Wall Shadows", BLOCK), [""; 0]);
}

#[test]
fn an_object_whose_class_is_a_species_spawns_it_once_whatever_its_name() {
    let compiled = Source::load(case_path("named_spawn.toml")).unwrap().compile().unwrap();
    let world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()]).unwrap();
    let wolf = compiled.scene().find_species("wolf").unwrap();
    assert!(world.creatures().map(|one| one.species()).eq([wolf, wolf]));

    let named = objects("a", r#"<object name="Red" class="Fox" x="8" y="8"/>"#);
    for more in
        ["", "spawn = [{ species = 'fox', object = 'red' }]", "spawn = [{ species = 'fox', object = 'fox' }]"]
    {
        assert_eq!(places(&named, more, 0), [(8, 8)], "{more}");
    }
    let picture = tileset(SMALL, &format!("{IMAGE}{}", SHAPED.replace("<tile ", r#"<tile type="fox" "#)));
    let placed = objects("a", r#"<object name="Red" gid="1" x="32" y="32"/>"#);
    assert_eq!(places(&(picture + &placed), "", 0), [(40, 24)]);
    assert_eq!(places(&objects("Obstacles", &format!("{BLOCK}{FOX}")), "", 0), [(8, 8)]);
}

#[test]
fn an_object_whose_class_is_an_item_puts_it_down() {
    let compiled =
        scene(&objects("a", r#"<object name="Ruby" class="gem" x="40" y="8"/>"#), "items.gem = {}").unwrap();
    let world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()]).unwrap();
    assert!(world.items().map(|item| item.position().x.pixels()).eq([40]));
}

#[test]
fn an_object_that_seems_meant_to_spawn_and_does_not_is_warned_of() {
    let with = |object: &str| warnings(&objects("a", object), "map.walls = []").concat();
    for name in ["Fox 2", "foxes", "fox_spawn", "Player Start", "plaeyr"] {
        let found = with(&format!(r#"<object id="7" name="{name}"/>"#));
        assert!(found.contains(&format!("object 7 (`{name}`): it spawns nothing")), "{found}");
    }
    let counted =
        r#"<object name="den"><properties><property name="count" value="2"/></properties></object>"#;
    assert!(with(counted).contains("it spawns nothing"));
    assert_eq!(with(&format!(r#"{FOX}<object name="fox den"/><object name="exit"/>"#)), "");
}

#[test]
fn a_spawn_in_a_wall_steps_out_of_it_or_is_named() {
    let with = |object: &str| objects("walls", BLOCK) + &objects("a", object);
    assert_eq!(
        places(&with(r#"<object name="fox" x="26" y="32" width="16" height="16"/>"#), "", 0),
        [(24, 40)]
    );
    for (class, more) in [
        ("fox", ""),
        ("bait", ""),
        ("den", "spawn = [{ species = 'fox', object = 'red' }]"),
        ("den", "spawn = [{ item = 'bait', object = 'red' }]"),
    ] {
        let error =
            scene(&with(&format!(r#"<object id="9" name="Red" class="{class}" x="40" y="40"/>"#)), more)
                .unwrap_err();
        assert!(
            error.message().contains("object 9 (`Red`)") && error.message().contains("in a wall"),
            "{error}"
        );
    }
}

#[test]
fn an_objects_tag_comes_before_its_spawns_and_one_that_is_no_number_is_warned_of() {
    let fox = |id: u32, tag: &str| {
        format!(r#"<object id="{id}" name="fox" x="8" y="8"><properties>{tag}</properties></object>"#)
    };
    let tags = [
        r#"<property name="Tag" type="int" value="12"/>"#,
        r#"<property name="tag" value="13"/>"#,
        r#"<property name="tag" value="Enemy"/>"#,
        "",
    ];
    let map = objects("things", &(1..).zip(tags).map(|(id, tag)| fox(id, tag)).collect::<String>());
    for (spawn, usual) in [("", None), ("spawn = [{ species = 'fox', object = 'fox', tag = 5 }]", Some(5))] {
        let compiled = scene(&map, spawn).unwrap();
        let world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()]).unwrap();
        assert_eq!(
            world.creatures().map(|one| one.tag()).collect::<Vec<_>>(),
            [Some(12), Some(13), usual, usual]
        );
        let warnings = warnings(&map, spawn);
        assert_eq!(
            warnings.iter().filter(|warning| warning.contains("`tag` is not a number")).count(),
            1,
            "{warnings:?}"
        );
    }
}
