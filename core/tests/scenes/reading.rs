use tinyfauna_core::authoring::read_text;
use tinyfauna_core::world::{Action, Value};

use crate::scenes::{FULL, compile, outcome};

#[test]
fn a_scene_as_people_save_it_is_the_same_scene() {
    let clean = outcome(&compile(FULL).unwrap());
    let shouting = ["wolf", "\"rabbit\"", "\"grass\"", "\"lead\"", "steepness", "\"round\"", "turn 90 in"];
    for (name, text) in [
        ("byte-order mark", format!("\u{FEFF}{FULL}")),
        ("CRLF", FULL.replace('\n', "\r\n")),
        ("trailing spaces", FULL.replace('\n', "  \n")),
        ("blank lines", FULL.replace('\n', "\n\n")),
        ("tabs", FULL.replace('\n', "\n\t").replace(" = ", "\t=\t")),
        (
            "letter case",
            shouting.iter().fold(FULL.into(), |text: String, name| text.replace(name, &name.to_uppercase())),
        ),
        (
            "3.0 for 3",
            FULL.replace("count = 2", "count = 2.0")
                .replace("range = 90", "range = 90.0")
                .replace("= 12", "= 12.0"),
        ),
    ] {
        assert_eq!(outcome(&compile(&text).expect(name)), clean, "{name}");
    }
    assert_ne!(outcome(&compile(&FULL.replace("hunger = 20", "hunger = 21")).unwrap()), clean);
}

#[test]
fn text_is_utf8_or_marked_utf16_and_anything_else_is_refused_by_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |bytes: &[u8]| {
        std::fs::write(&file, bytes).unwrap();
        read_text(&file).map_err(|error| error.line())
    };
    let text = "a\nволк 🐺 \u{FFFD}\n";
    let marked = format!("\u{FEFF}{text}");
    let wide = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let (little, big) = (wide(u16::to_le_bytes), wide(u16::to_be_bytes));
    for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(read(bytes), Ok(text.into()));
    }
    assert_eq!(read(&little[2..]), Err(Some(1)));
    assert_eq!(read(&little[..9]), Err(Some(2)));
    assert_eq!(read(b"a\rb\rcaf\xE9"), Err(Some(3)));
}

#[test]
fn names_and_symbols_need_not_be_latin() {
    let text = "name = 'лес'\nmap.tiles = '木.в'\nterrain.'森' = { symbol = '木', solid = true }\nspecies.'Волк' = {}\nspawn = { species = 'ВОЛК', marker = 'в' }";
    let compiled = compile(text).unwrap();
    let scene = compiled.scene();
    assert_eq!((scene.name(), scene.size(), scene.species().nth(1).unwrap().name()), ("лес", (3, 1), "волк"));
    assert!(scene.terrains().any(|terrain| terrain.symbol() == '木' && terrain.blocks_sight()));
}

#[test]
fn defaults_make_room_for_what_is_given() {
    let zones = |given: &str| {
        let compiled = compile(&format!("map.tiles = '.'\nspecies.fox.zones = {{ {given} }}")).unwrap();
        let zones = compiled.scene().species().nth(1).unwrap().zones();
        [zones.green(), zones.yellow(), zones.red()].map(|radius| radius.pixels())
    };
    assert_eq!(zones(""), [96, 48, 14]);
    assert_eq!(zones("green = 20"), [20, 20, 14]);
    assert_eq!(zones("yellow = 200"), [200, 200, 14]);
    assert_eq!(zones("red = 120"), [120, 120, 120]);
}

#[test]
fn the_game_table_and_sprites_are_passed_through_with_their_lines() {
    let compiled = compile(FULL).unwrap();
    let settings: Vec<_> =
        compiled.scene().settings().map(|one| (one.key(), one.line(), one.value())).collect();
    let hint = |text| ("hint", 7, Value::Text(text));
    assert_eq!(
        settings,
        [hint("one"), hint("two"), ("goal", 8, Value::Thousandths(2500)), ("hard", 9, Value::Flag(true))]
    );

    let sand = compiled.scene().terrains().find(|terrain| terrain.name() == "sand").unwrap();
    let wolf = compiled.scene().species().nth(1).unwrap();
    assert_eq!((sand.sprite_line(), wolf.sprite(), wolf.sprite_line()), (Some(26), "wolf", None));
    assert_eq!(
        wolf.reactions().find(|(reaction, _)| *reaction == Action::Attack).unwrap().1.factors().len(),
        6
    );
}

#[test]
fn each_table_within_the_game_table_is_a_mark_and_then_its_values() {
    let compiled = compile("map.tiles = '.'\n[[game.stage]]\nTime = 2\n[[game.stage]]\n").unwrap();
    let settings: Vec<_> =
        compiled.scene().settings().map(|one| (one.key(), one.line(), one.value())).collect();
    let mark = |line| ("stage", line, Value::Flag(true));
    assert_eq!(settings, [mark(2), ("stage.time", 3, Value::Thousandths(2000)), mark(4)]);
    assert!(compile("map.tiles = '.'\ngame.a.b.c = 1").is_err());
}

#[test]
fn built_in_terrains_that_are_not_used_leave_room_for_a_scenes_own() {
    let scene = |count: u8| {
        let own: String = (b'a'..b'a' + count)
            .map(|letter| format!("terrain.{0}.symbol = '{0}'\n", letter as char))
            .collect();
        compile(&format!("map.tiles = '.+a'\n{own}"))
    };
    let full = scene(14).unwrap();
    let names: Vec<_> =
        full.scene().tiles().map(|(_, id)| full.scene().terrains().nth(id.index()).unwrap().name()).collect();
    assert_eq!(names, ["ground", "fence", "a"]);
    assert!(scene(15).unwrap_err().message().contains("limit of 16 terrains"));
}

#[test]
fn a_compiled_scene_whose_names_are_not_text_is_refused() {
    let text =
        "name = 'yard'\nmap.tiles = '..'\n[species.goose]\nneeds.bath = {}\nreactions.preen.do = ['wait 1']";
    let compiled = tinyfauna_core::authoring::Source::new("yard.toml", text).compile().unwrap();
    for name in ["yard", "goose", "bath", "preen"] {
        let opens_with = |letter: u8| {
            let mut bytes = compiled.scene().bytes().to_vec();
            let at = bytes.windows(name.len()).position(|window| window == name.as_bytes()).unwrap();
            bytes[at] = letter;
            let (sealed, checksum) = bytes.split_last_chunk_mut().unwrap();
            *checksum = tinyfauna_core::Envelope::checksum(sealed).to_le_bytes();
            tinyfauna_core::world::Scene::new(&bytes).is_ok()
        };
        assert!(opens_with(b'z') && !opens_with(0xFF), "{name}");
    }
}
