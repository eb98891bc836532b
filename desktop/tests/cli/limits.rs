//! Files made to be as costly as they can be are refused by name, under caps on memory and processor time.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

/// The time is far above what any case takes. It is there to stop one that has become quadratic.
const CAPS: &str = "ulimit -v 524288 && ulimit -t 20 && exec \"$@\"";

#[track_caller]
fn assert_refuses(folder: &Path, arguments: &str, cause: &str) {
    let mut command = Command::new("sh");
    command.args(["-c", CAPS, "sh", env!("CARGO_BIN_EXE_tinyfauna")]).args(arguments.split(' '));
    let output = command.current_dir(folder).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(2) && error.contains(cause),
        "{cause}: {}: {error:.500}",
        output.status
    );
    assert!(error.len() < 2000, "{cause}: the message has {} bytes", error.len());
}

#[track_caller]
fn assert_refuses_text(arguments: &str, text: &str, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file.toml"), text).unwrap();
    assert_refuses(folder.path(), &arguments.replace("FILE", "file.toml"), cause);
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn a_huge_file_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    File::create(folder.path().join("huge.toml")).unwrap().set_len(8 << 30).unwrap();
    fs::write(folder.path().join("m"), "height 1\nwidth 1\nmap\n.").unwrap();
    fs::write(folder.path().join("s.toml"), "map.file = 'huge.toml'").unwrap();
    for arguments in [
        "check huge.toml",
        "check s.toml",
        "run chase --input huge.toml",
        "replay huge.toml --verify",
        "path huge.toml --from 0,0 --to 0,0",
        "path m --scen huge.toml",
    ] {
        assert_refuses(folder.path(), arguments, "larger than the limit");
    }
}

#[test]
fn costly_scenes_are_refused() {
    let small = |rest: String| format!("map.tiles = '@...'\nspecies.w = {{}}\n{rest}");
    let largest = |tiles: String, spawns: String| {
        format!("map.tiles = '''\n{tiles}'''\nspecies.w = {{}}\nspawn = [{spawns}]")
    };
    let rows = |symbol: &str, count| (symbol.repeat(1024) + "\n").repeat(count);
    let route = format!("routes.r.nodes = [{}]", "[0,0],".repeat(16_000));
    for (text, cause) in [
        (small("#".repeat(3 << 20)), "limit of 2 MiB"),
        (small(format!("game.x = {}", "[".repeat(100_000))), "recursion"),
        (small(format!("{}a = 1", "a.".repeat(50_000))), "recursion"),
        (small(format!("game.x = [{}]", "1,".repeat(1_000_000))), "keys, values and marks"),
        (small(numbered(15_000, |n| format!("k{n}{}=1\n", ".a".repeat(60)))), "keys, values and marks"),
        (small(numbered(1_600, |n| format!("k{n}{}=1\n", ".a".repeat(60)))), "unknown key"),
        (small(numbered(20_000, |n| format!("species.k{n}={{}}\n"))), "31 species"),
        (small("spawn = [{ species = 'w', count = 4000000000 }]".into()), "250000"),
        (small(format!("{route}\nspawn = [{}]", "{species='w',route='r'},".repeat(9000))), "walls, nodes"),
        (largest(rows(".", 1025), String::new()), "1024 tiles a side"),
        (largest(rows("w", 1024), "{species='w',marker='w'}".into()), "places to spawn"),
        (largest(rows("#", 1023) + &rows(".", 1), "{species='w'},".repeat(30_000)), "walls, nodes"),
    ] {
        assert_refuses_text("check FILE", &text, cause);
    }
}

#[test]
fn costly_maps_are_refused() {
    let size = r#"width="1024" height="1024""#;
    let tmx = |body: String| {
        format!(
            r#"<map version="1" orientation="orthogonal" {size} tilewidth="1" tileheight="1">{body}</map>"#
        )
    };
    let namespaces = numbered(30_000, |n| format!(" xmlns:a{n}='u'"));
    let entities = numbered(9, |n| format!("<!ENTITY e{} '{}'>", n + 1, format!("&e{n};").repeat(10)));
    for (text, cause) in [
        ("type octile\nheight 4000000000\nwidth 4000000000\nmap\n".into(), "from 1 to 1024"),
        (tmx(format!("<layer {size}/>").repeat(100_000)), "layers are limited"),
        (tmx("<group>".repeat(1_000_000)), "nested"),
        (tmx(format!("<a{namespaces}>{}</a>", "<b/>".repeat(100_000))), "namespaces"),
        (format!("<!DOCTYPE map [<!ENTITY e0 'a'>{entities}]>{}", tmx("&e9;".into())), "entities"),
        (
            tmx(format!(
                "<objectgroup name='walls'>{}</objectgroup>",
                format!("<object {size}/>").repeat(1000)
            )),
            "shapes",
        ),
    ] {
        assert_refuses_text("path FILE --from 0,0 --to 0,0", &text, cause);
    }
}
