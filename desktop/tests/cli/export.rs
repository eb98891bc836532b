//! `export`, with a stand-in for the player. `tests/browser` builds the real one, and plays it.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tinyfauna_firmware::pack::Pack;
use tinyfauna_firmware::page::ENTRY;

use crate::Folder;

/// A WebAssembly module that exports one empty function.
fn module(export: &str) -> Vec<u8> {
    let (head, body) = (b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0", b"\0\0\x0A\x04\x01\x02\0\x0B");
    [&head[..], &[7, export.len() as u8 + 4, 1, export.len() as u8], export.as_bytes(), body].concat()
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("player.wasm", module(ENTRY));
    folder
}

fn embedded(page: &str, id: &str) -> Vec<u8> {
    let (_, rest) = page.split_once(&format!(r#"<script id="{id}" type="application/gzip">"#)).unwrap();
    let (packed, mut bytes) = (BASE64_STANDARD.decode(rest.split_once('<').unwrap().0).unwrap(), Vec::new());
    flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_page_holds_the_player_that_it_was_given_and_the_scenes_in_order_with_no_rust() {
    let folder = folder();
    let mut command =
        folder.command("export pen.toml keep --player player.wasm --screen 160x128 -o game.html");
    assert!(command.env("CARGO", "no-such-program").env("PATH", "").status().unwrap().success());
    let page = folder.read("game.html");
    assert!(page.contains("<title>pen</title>") && page.contains(r#"width="160" height="128""#));
    assert_eq!(embedded(&page, "player"), module(ENTRY));
    let bytes = embedded(&page, "pack");
    let pack = Pack::new(&bytes).unwrap();
    assert_eq!(
        (0..).map_while(|index| Some(pack.get(index)?.unwrap().name())).collect::<Vec<_>>(),
        ["pen", "keep"]
    );
}

#[test]
fn a_title_stays_text() {
    let page = folder().ok("export chase --player player.wasm --title </title><b>&amp;{{pack}} -o -");
    assert!(page.contains("<title>&lt;/title&gt;&lt;b&gt;&amp;amp;{{pack}}</title>"));
}

#[test]
fn a_page_replaces_an_earlier_one_and_nobodys_own() {
    let folder = folder();
    folder.ok("export chase --player player.wasm -o game.html");
    folder.ok("export evade --player player.wasm -o game.html");
    assert!(folder.read("game.html").contains("<title>evade</title>"));
    folder.write("index.html", "<h1>Mine</h1>");
    folder
        .refuses("export chase --player player.wasm -o index.html", &["index.html", "not an exported game"]);
    folder.refuses("export pen.toml --player player.wasm -o pen.toml", &["pen.toml", "being read"]);
    folder.refuses("export --workbench -o .", &["index.html", "not part of an exported workbench"]);
    folder.refuses("export --workbench -o pen.toml", &["not a folder"]);
    assert_eq!(folder.read("index.html"), "<h1>Mine</h1>");
}

#[test]
fn a_player_that_is_foreign_damaged_or_of_another_version_is_refused() {
    let (folder, whole) = (folder(), module(ENTRY));
    for (bytes, why) in [
        (b"<html>".to_vec(), "not a WebAssembly file"),
        (whole[..whole.len() - 2].to_vec(), "damaged or cut short"),
        (module("start_tinyfauna_0"), "not the player of this version"),
    ] {
        folder.write("other.wasm", bytes);
        folder.refuses("export chase --player other.wasm -o game.html", &["other.wasm", why]);
    }
    assert!(!folder.path("game.html").exists());
}

#[test]
fn scenes_that_cannot_share_a_page_are_refused_before_any_build() {
    let folder = folder();
    folder.refuses("export pen.toml ./pen.toml -o game.html", &["both named"]);
    folder.write("huge.toml", format!("map.tiles = '''\n{}'''", (".".repeat(800) + "\n").repeat(800)));
    folder.refuses("export huge.toml -o game.html", &["a page holds as much as a board's pack", "262144"]);
    folder.refuses("export -o game.html", &["SCENE"]);
}
