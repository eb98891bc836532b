//! Saving a scene whose file another program has changed.

use std::fs;

use eframe::egui::{Key, Modifiers};
use tinyfauna_core::authoring::{Edit, Source};
use tinyfauna_core::map::Tile;

use super::Bench;
use crate::window::document::{Document, OnConflict, Reload};

const CONFLICT: &str = "The file has changed";

fn scene(rows: &str) -> String {
    let rest = "species.fox = {}\nspecies.owl = {}\nspawn = [{ species = 'fox', at = [4, 0], count = 2 }]\n";
    format!("map.tiles = '''\n{}\n'''\n{rest}", rows.replace(' ', "\n"))
}

/// A window in which the tile 1,1 has been painted with water.
fn painted() -> Bench {
    let mut bench = Bench::file(&scene("@.... ..T.. ....o"));
    bench.click("Edit");
    bench.click("water");
    bench.click_at(bench.tile(1, 1));
    assert_eq!(text(&bench), scene("@.... .~T.. ....o"));
    bench
}

fn text(bench: &Bench) -> &str {
    bench.stage().document().unwrap().text()
}

fn on_disk(bench: &Bench) -> String {
    fs::read_to_string(bench.path("pen.toml")).unwrap()
}

#[test]
fn paint_is_not_saved_over_a_map_that_has_moved_or_changed_under_it() {
    for rows in ["@.... ,,,,, ..T.. ....o", "@.... .#T.. ....o", "@.... ....o ..T..", ".@.... ...T.. .....o"]
    {
        let mut bench = painted();
        fs::write(bench.path("pen.toml"), scene(rows)).unwrap();
        bench.command(Key::S);
        assert!(bench.shows(CONFLICT), "{rows}");
        assert_eq!((on_disk(&bench), text(&bench)), (scene(rows), &*scene("@.... .~T.. ....o")));
    }
}

#[test]
fn paint_and_an_editors_change_to_another_row_are_both_saved() {
    let mut bench = painted();
    fs::write(bench.path("pen.toml"), scene("@.... ..T.. ##..o")).unwrap();
    bench.command(Key::S);
    assert_eq!(on_disk(&bench), scene("@.... .~T.. ##..o"));
}

#[test]
fn each_answer_to_a_conflict_leaves_the_file_alone() {
    let (ours, theirs) = (scene("@.... .~T.. ....o"), scene("@.... ..T.# ....o"));
    for (answer, kept) in [
        ("Keep both", &scene("@.... .~T.# ....o")),
        ("Discard mine", &theirs),
        ("Cancel", &ours),
        ("Save mine as...", &ours),
    ] {
        let mut bench = painted();
        fs::write(bench.path("pen.toml"), &theirs).unwrap();
        bench.wait_until(|bench| bench.shows(CONFLICT));
        bench.window.run_steps(3);
        bench.click(answer);
        if answer == "Save mine as..." {
            bench.answer(Some("mine.toml"));
            assert_eq!(fs::read_to_string(bench.path("mine.toml")).unwrap(), ours);
        }
        assert_eq!((text(&bench), &on_disk(&bench)), (kept.as_str(), &theirs), "{answer}");
    }
}

#[test]
fn saving_as_the_same_file_and_saving_to_leave_ask_as_well() {
    let theirs = scene("@.... ,,,,, ..T.. ....o");
    let mut bench = painted();
    bench.window.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    bench.window.run_steps(3);
    fs::write(bench.path("pen.toml"), &theirs).unwrap();
    bench.answer(Some("pen.toml"));
    assert!(bench.shows(CONFLICT) && on_disk(&bench) == theirs);

    let mut bench = painted();
    bench.command(Key::N);
    fs::write(bench.path("pen.toml"), &theirs).unwrap();
    bench.click("Save changes");
    assert!(bench.shows(CONFLICT) && on_disk(&bench) == theirs && bench.stage().unsaved_changes() == 1);
}

#[test]
fn no_kind_of_edit_undoes_what_the_file_has_changed() {
    let old = scene("@.... ..T.. ....o");
    let fox = Source::new("pen.toml", &old).pins().pop().unwrap();
    let (more_foxes, lower) = (old.replace("count = 2", "count = 5"), scene("..... @.... ..T.. ....o"));
    for (edit, theirs) in [
        (Edit::SetOf(fox.clone(), "count".into(), Some("3".into())), &more_foxes),
        (Edit::Unpin(fox.clone()), &more_foxes),
        (Edit::Remove("species.owl".into()), &old.replace("owl = {}", "owl = { run = 70 }")),
        (Edit::Resize(5, 2), &scene("@.... ..T.. ~~~.o")),
        (Edit::Move(fox, Tile::new(0, 2)), &lower),
        (Edit::Node("round".into(), Tile::new(0, 2)), &lower),
        (Edit::Add("spawn".into(), "{ species = 'owl', at = [0, 2] }".into()), &lower),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut document = Document::new(Source::new(&file, &old), true).unwrap();
        document.apply(edit.clone()).unwrap();
        fs::write(&file, theirs).unwrap();
        assert!(matches!(document.reload(OnConflict::Stop), Ok(Reload::Conflict)), "{edit}");
        assert!(document.save().is_err(), "{edit}");
        assert_eq!(&fs::read_to_string(&file).unwrap(), theirs);
    }
}

#[test]
fn a_save_keeps_the_files_encoding_and_line_endings() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{FEFF}{text}").replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| {
            format!("\u{FEFF}{text}")
                .replace('\n', "\r\n")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        // One of this letter's bytes is that of a carriage return.
        |text| format!("\u{FEFF}# č\n{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, encode(&scene("@.... ....."))).unwrap();
        let mut document = Document::new(Source::load(&file).unwrap(), true).unwrap();
        document.apply(Edit::Paint(vec![Tile::new(1, 1)], '~')).unwrap();
        document.save().unwrap();
        assert_eq!(fs::read(&file).unwrap(), encode(&scene("@.... .~...")));
    }
}
