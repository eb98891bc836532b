use std::fs;
use std::process::Command;

use tinyfauna_core::world::Scene;

use crate::Folder;

const OWN_GAME: &str = "map.tiles = '@..'\ngame.level = 3\nspecies.cave-bear.sprite = 'my own'";

#[test]
fn a_scene_for_another_game_compiles_to_bytes_and_to_the_same_bytes_in_c() {
    let folder = Folder::new();
    folder.write("den.toml", OWN_GAME);
    folder.ok("compile den.toml -o den.scene");
    folder.ok("compile den.toml -o 1st-den.H");
    let (bytes, header) = (fs::read(folder.path("den.scene")).unwrap(), folder.read("1st-den.H"));
    let words = Scene::new(&bytes).unwrap().memory_words();

    assert!(header.contains(&format!("#define SCENE_1ST_DEN_MEMORY_WORDS (TF_WORLD_WORDS + {words})\n")));
    assert!(header.contains("#define SCENE_1ST_DEN_SPECIES_CAVE_BEAR 1\n"), "{header}");
    let (_, array) = header.split_once(&format!("scene_1st_den_scene[{}] = {{", bytes.len())).unwrap();
    let listed = array.split("0x").skip(1).map(|digits| u8::from_str_radix(&digits[..2], 16).unwrap());
    assert!(listed.eq(bytes));
}

/// Has a C and a C++ compiler read `program`, and gives their complaint if there is one.
fn complaint(folder: &Folder, program: &str) -> Option<String> {
    folder.write("game.c", program);
    [["cc", "-xc", "-std=c99"], ["c++", "-xc++", "-std=c++11"]].into_iter().find_map(
        |[compiler, flags @ ..]| {
            let mut command = Command::new(compiler);
            command.args(flags).args(["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-I"]);
            command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../core/c/include")).arg(folder.path("game.c"));
            let output = command.output().unwrap();
            (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned())
        },
    )
}

/// A line of C that compiles only if `condition` holds.
fn holds(condition: &str) -> String {
    format!("extern char holds[({condition}) ? 1 : -1];\n")
}

#[test]
#[cfg(unix)]
fn names_in_any_script_get_ids_in_any_kind_of_header() {
    let folder = Folder::new();
    let species =
        "species = { 'волк' = {}, 'лиса' = {}, 'ёж' = { states.'сон' = {} }, '熊' = {}, 'é\\' = {} }";
    folder.write("den.toml", format!("map.tiles = '@...'\n{species}\nitems.'Käse' = {{}}"));
    let ids = "DEN_SPECIES_VOLK == 1 && DEN_SPECIES_LISA == 2 && DEN_SPECIES_IOZH == 3 && DEN_SPECIES_XIONG == 4 \
        && DEN_SPECIES_E_ == 5 && DEN_IOZH_STATE_SON == 0 && DEN_ITEM_KASE == 2 && sizeof den_scene > 0";
    for ending in ["h", "H", "hh", "hpp", "HPP", "hxx", "inc", "c"] {
        folder.ok(&format!("compile den.toml -o den.{ending}"));
        assert_eq!(
            complaint(&folder, &format!("#include \"den.{ending}\"\n{}", holds(ids))),
            None,
            "{ending}"
        );
    }
}

#[test]
fn names_that_c_cannot_tell_apart_get_macros_that_do_not_depend_on_their_order() {
    let folder = Folder::new();
    let macros = |first: &str, second: &str| {
        folder.write(
            "den.toml",
            format!("map.tiles = '@..'\nspecies = {{ '{first}' = {{}}, '{second}' = {{}} }}"),
        );
        folder.ok("compile den.toml -o den.h");
        let header = folder.read("den.h");
        [(1, first), (2, second)].map(|(id, name)| {
            let line = header.lines().find_map(|line| line.strip_suffix(&format!(" {id} // \"{name}\"")));
            line.expect(&header).to_owned()
        })
    };
    for (first, second) in [("cave-bear", "cave_bear"), ("мел", "мель")] {
        let ([a, b], swapped) = (macros(first, second), macros(second, first));
        assert!(a != b && a.starts_with("#define DEN_SPECIES_"), "{a}");
        assert_eq!([b, a], swapped);
    }
}

#[test]
#[cfg(unix)]
fn headers_that_are_included_together_give_two_scenes_or_say_how_to() {
    let folder = Folder::new();
    let both = |first: &str, second: &str, condition: &str| {
        let includes = [first, second, first].map(|name| format!("#include \"{name}\"\n")).concat();
        complaint(&folder, &(includes + &holds(condition)))
    };
    folder.ok("compile chase -o лес.h");
    folder.ok("compile evade -o луг.h");
    assert_eq!(both("лес.h", "луг.h", "sizeof les_scene != sizeof lug_scene"), None);

    folder.ok("compile chase -o a-b.h");
    folder.ok("compile evade -o a_b.h");
    assert!(both("a-b.h", "a_b.h", "sizeof a_b_scene").unwrap().contains("Compile one of them with --name"));
    folder.ok("compile evade -o a_b.h --name field");
    assert_eq!(both("a-b.h", "a_b.h", "sizeof a_b_scene != sizeof field_scene"), None);
    folder.refuses("compile evade -o a.scene --name field", &["--name", ".h"]);
    folder.refuses("compile evade -o tinyfauna.h", &["the library's header"]);
}

#[test]
fn every_reaction_has_a_macro_even_one_that_is_named_like_a_reflex() {
    let folder = Folder::new();
    folder.write("den.toml", "map.tiles = '@..'\nspecies.fox.reactions.dodge.do = ['wait']");
    folder.ok("compile den.toml -o den.h");
    let header = folder.read("den.h");
    for name in ["REACTION_KEEP_AWAY", "REFLEX_DODGE", "REACTION_DODGE"] {
        assert!(header.contains(&format!("#define DEN_FOX_{name} ")), "{header}");
    }
}

#[test]
fn a_refused_compile_leaves_the_scene_and_the_old_output() {
    let folder = Folder::new();
    folder.write("den.toml", OWN_GAME);
    folder.write("bad.toml", "map.tiles = '@..'\nspecies.wolf.rnu = 60");
    folder.write("den.h", "old");
    folder.refuses("compile bad.toml -o den.h", &["bad.toml:2", "rnu"]);
    folder.refuses("compile den.toml -o ./den.toml", &["den.toml"]);
    assert_eq!([folder.read("den.toml"), folder.read("den.h")], [OWN_GAME, "old"]);
}
