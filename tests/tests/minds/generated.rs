//! The audit of scenes that are sound by construction.

use std::fs;
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;
use tinyfauna::Script;
use tinyfauna::audit::Report;
use tinyfauna_core::authoring::Source;
use tinyfauna_tests::sound::{SoundScene, TICKS, sound_scene};

/// `TINYFAUNA_SCENES=1000..2000` picks other scenes, and more of them.
fn numbers() -> Range<u32> {
    let range = std::env::var("TINYFAUNA_SCENES").unwrap_or("0..100".into());
    let (first, end) = range.split_once("..").expect("write A..B");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn sound_scenes_have_hardly_any_findings() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sound");
    fs::create_dir_all(&folder).unwrap();
    let audit = |number: u32| {
        let (SoundScene { scene, input }, path) =
            (sound_scene(number), folder.join(format!("{number}.toml")));
        let script = Script::parse("input", &input).unwrap();
        let (report, lines) = Report::of_source(&Source::new(&path, &scene), 1..2, TICKS, &script).unwrap();
        if !lines.is_empty() {
            fs::write(&path, scene).and_then(|()| fs::write(path.with_extension("txt"), input)).unwrap();
        }
        (report, path, lines)
    };
    let (mut count, mut hours) = (0, 0.0);
    for (report, path, lines) in numbers().into_par_iter().map(audit).collect::<Vec<_>>() {
        lines.iter().for_each(|line| println!("{}: {line}", path.display()));
        count += report.count();
        hours += report.creature_hours();
    }
    println!("{count} findings in {hours:.0} creature-hours");
    assert!(count as f64 <= 0.1 * hours);
}
