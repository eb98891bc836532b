//! Every scene in the manual is played, every other block of code is quoted from a file that is built and run, and every link leads somewhere.
//!
//! A block's fence says what it is: `toml` alone is a whole scene, `toml continued` is added to the page's last scene or to the
//! built-in one that follows it, `toml file=NAME` is for later scenes to include, and `from=PATH` is an excerpt.

use std::fs;
use std::path::{Path, PathBuf};

use tinyfauna_core::authoring::Source;
use tinyfauna_firmware::{BuiltIn, Buttons, Session};

use crate::stories::play::in_project;

fn pages() -> Vec<(PathBuf, String)> {
    let files =
        ["docs", "docs/reference"].into_iter().flat_map(|folder| fs::read_dir(in_project(folder)).unwrap());
    let paths = files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    let paths = paths.chain(["README.md", "CHANGELOG.md"].map(in_project));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The words on each fence, and the code inside it.
fn blocks(page: &str) -> impl Iterator<Item = (Vec<&str>, &str)> {
    let inside = page.split("\n```").skip(1).step_by(2);
    inside
        .map(|block| block.split_once('\n').unwrap())
        .map(|(fence, code)| (fence.split(' ').collect(), code))
}

#[test]
fn every_scene_plays_with_no_warning() {
    let mut played = 0;
    for (path, page) in pages() {
        let (folder, mut text) = (tempfile::tempdir().unwrap(), String::new());
        for (fence, code) in blocks(&page) {
            match fence[..] {
                ["toml"] => text = code.into(),
                ["toml", "continued"] => text = format!("{text}\n{code}"),
                ["toml", "continued", name] => {
                    text = format!("{}\n{code}", BuiltIn::find(name).unwrap().source())
                }
                ["toml", mark] if mark.starts_with("file=") => {
                    fs::write(folder.path().join(&mark["file=".len()..]), code).unwrap();
                    continue;
                }
                _ => continue,
            }
            let place = format!("{}:\n{code}", path.display());
            let compiled =
                Source::new(folder.path().join("scene.toml"), text.clone()).compile().expect(&place);
            assert_eq!(compiled.warnings(), [], "{place}");
            let mut game =
                Session::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()]).expect(&place);
            (0..300).for_each(|_| game.tick(Buttons::NONE));
            played += 1;
        }
    }
    assert!(played > 30, "{played}");
}

#[test]
fn every_other_block_of_code_is_quoted_from_the_project() {
    let squeezed = |code: &str| {
        let lines = code.lines().map(|line| line.trim().trim_start_matches("///").trim_start_matches("//!"));
        lines.flat_map(str::split_whitespace).collect::<String>()
    };
    let mut quoted = 0;
    for (path, page) in pages() {
        for (number, (fence, code)) in
            blocks(&page).filter(|(fence, _)| !["sh", "console", "text"].contains(&fence[0])).enumerate()
        {
            match fence.last().unwrap().strip_prefix("from=") {
                Some(source) => {
                    let whole = squeezed(&fs::read_to_string(in_project(source)).expect(source));
                    assert!(
                        whole.contains(&squeezed(code)),
                        "{source} does not have this from {}:\n{code}",
                        path.display()
                    );
                    quoted += 1;
                }
                // `.ci/c` compiles and runs the first program of that page.
                None => assert!(
                    fence[0] == "toml" || fence == ["c"] && path.ends_with("c.md") && number < 2,
                    "{}:\n{code}",
                    path.display()
                ),
            }
        }
    }
    assert!(quoted > 30, "{quoted}");
}

/// The anchors that GitHub gives a page's headings.
fn anchors(path: &Path) -> Vec<String> {
    let page = fs::read_to_string(path).unwrap();
    let headings =
        page.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    let kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
    headings
        .map(|heading| heading.chars().filter(kept).collect::<String>().to_lowercase().replace(' ', "-"))
        .collect()
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            if !target.exists() || !anchor.is_empty() && !anchors(&target).iter().any(|own| own == anchor) {
                broken.push(format!("{}: {link}", path.file_name().unwrap().display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
