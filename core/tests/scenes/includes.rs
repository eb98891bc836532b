//! Scenes that start from other files.

use std::fs;

use tinyfauna_core::authoring::{Compiled, Error, Source};

use crate::scenes::{compile, outcome};

const ANIMALS: &str = "name = 'animals'\n\n[species.dog]\nwalk = 30\nzones = { green = 80, yellow = 40 }\nfears = ['cat']\n\n[species.cat]\n";
const LEVEL: &str =
    "map.tiles = 'd...c'\nspawn = [{ species = 'dog', marker = 'd' }, { species = 'cat', marker = 'c' }]\n";

/// A folder of files, of which the first is the scene.
fn folder(files: &[(&str, &str)]) -> (tempfile::TempDir, Source) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let source = Source::load(folder.path().join(files[0].0)).unwrap();
    (folder, source)
}

fn build(files: &[(&str, &str)]) -> Result<Compiled, Error> {
    folder(files).1.compile()
}

#[test]
fn a_scene_is_the_same_as_if_its_includes_were_written_in_it() {
    let whole = compile(&format!("{LEVEL}{}", ANIMALS.replace("name = 'animals'", ""))).unwrap();
    let windows = format!("\u{feff}{}", ANIMALS.replace('\n', "\r\n"));
    for (key, animals) in
        [("include = ['lib/animals.toml']", ANIMALS), ("Include = 'lib\\animals.toml'", &windows)]
    {
        let split =
            build(&[("scene.toml", &format!("{key}\n{LEVEL}")), ("lib/animals.toml", animals)]).unwrap();
        assert_eq!(split.bytes(), whole.bytes());
        assert!(matches!(split.files(), [file] if file.ends_with("lib/animals.toml")));
    }
}

#[test]
fn a_later_file_changes_single_keys_replaces_lists_and_adds_spawns() {
    let scene = "include = ['animals.toml', 'hard.toml']\nspecies.dog = { zones.green = 200, fears = [] }\nspawn = [{ species = 'cat' }]";
    let hard = format!("include = 'animals.toml'\nspecies.dog = {{ walk = 40, zones.green = 90 }}\n{LEVEL}");
    let split = build(&[("scene.toml", scene), ("animals.toml", ANIMALS), ("hard.toml", &hard)]).unwrap();
    let whole = format!(
        "{}species.dog = {{ walk = 40, zones = {{ green = 200, yellow = 40 }} }}\nspecies.cat = {{}}",
        LEVEL.replace("}]", "}, { species = 'cat' }]")
    );
    let whole = compile(&whole).unwrap();
    assert_eq!((split.bytes(), outcome(&split)), (whole.bytes(), outcome(&whole)));
}

#[test]
fn a_path_is_from_the_file_that_states_it() {
    let map = "type octile\nheight 1\nwidth 7\nmap\n.......\n";
    let files = [
        ("a/scene.toml", "include = '../b/land.toml'"),
        ("b/land.toml", "map.file = 'x.map'"),
        ("b/x.map", map),
    ];
    assert_eq!(build(&files).unwrap().scene().tiles().count(), 7);
}

#[test]
fn an_error_names_the_file_and_the_line_that_it_is_in() {
    let level = format!("include = 'animals.toml'\n{LEVEL}");
    for (scene, animals, file, line, message) in [
        (level.clone(), ANIMALS.replace("walk", "wlak"), "animals.toml", 4, "unknown key `wlak`"),
        (level.clone(), ANIMALS.replace("'cat'", "'rat'"), "animals.toml", 6, "`rat`"),
        (level.clone(), ANIMALS.replace("= 30", "= = 30"), "animals.toml", 4, ""),
        (level.clone(), format!("version = 9\n{ANIMALS}"), "animals.toml", 1, "version"),
        (format!("{level}species.dog.walk = -1"), ANIMALS.into(), "scene.toml", 4, "walk"),
        (level.replace("animals", "animls"), ANIMALS.into(), "scene.toml", 1, "there is no file"),
        (level.replace("'animals.toml'", "3"), ANIMALS.into(), "scene.toml", 1, "include"),
        (
            level.clone(),
            "\ninclude = './scene.toml'".into(),
            "animals.toml",
            2,
            "circle: scene.toml includes animals.toml includes scene.toml",
        ),
        (level.replace("animals", "scene"), ANIMALS.into(), "scene.toml", 1, "circle"),
    ] {
        let error = build(&[("scene.toml", &scene), ("animals.toml", &animals)]).unwrap_err();
        assert!(
            error.file().ends_with(file) && error.line() == Some(line) && error.message().contains(message),
            "{error}"
        );
    }
}

#[test]
fn too_many_files_are_refused() {
    let files: Vec<_> =
        (0..70).map(|place| (format!("{place}.toml"), format!("include = '{}.toml'", place + 1))).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    assert!(build(&files).unwrap_err().message().contains("limit of 64 files"));
}

#[test]
fn a_value_is_changed_in_the_file_that_has_it() {
    let level = format!("include = 'animals.toml'\n{LEVEL}species.dog.run = 70\n");
    let (_folder, mut source) = folder(&[("scene.toml", &level), ("animals.toml", ANIMALS)]);
    for (key, value) in [("species.dog.walk", "33"), ("species.dog.run", "77"), ("species.cat.walk", "11")] {
        source.set(key, value).unwrap();
        assert_eq!(source.get(key).as_deref(), Some(value));
    }
    assert_eq!(source.text(), level.replace("70", "77"));
    assert_eq!(source.included()[0].text(), ANIMALS.replace("30", "33") + "walk = 11\n");
    assert_eq!(source.line_of("species.dog.walk"), Some(4));
    let compiled = source.compile().unwrap();
    assert!(
        compiled.tunables().iter().any(|number| number.key() == "species.dog.walk" && number.value() == 33.0)
    );
}
