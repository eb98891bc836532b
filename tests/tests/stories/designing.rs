//! The scenes of `docs/designing.md` and `docs/reference/game.md` are read out of those pages.

use std::fs;

use anyhow::Result;
use tinyfauna::{Recording, Script};
use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_firmware::{Outcome, Screen, Session, check};
use tinyfauna_tests::device::{Board, Setup, Twin};

use crate::stories::play::in_project;

/// A page's blocks of code in some language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let page = fs::read_to_string(in_project(page)).unwrap().replace("```toml continued", "```toml");
    let starts = page.split(&format!("```{language}\n")).skip(1).map(str::to_owned).collect::<Vec<_>>();
    starts.iter().map(|start| start.split_once("```").unwrap().0.into()).collect()
}

fn sound(text: &str) -> Compiled {
    let compiled = Source::new("hedgehog.toml", text).compile().unwrap();
    assert_eq!((check(compiled.scene()), compiled.warnings()), (Ok(()), &[][..]));
    compiled
}

fn moves() -> Script {
    Script::parse("moves.txt", &blocks("docs/designing.md", "text")[0]).unwrap()
}

#[test]
fn the_tutorials_scene_is_sound_at_every_step_and_so_is_the_references() {
    let steps = blocks("docs/designing.md", "toml");
    assert_eq!(steps.len(), 5);
    (1..=steps.len()).for_each(|count| drop(sound(&steps[..count].concat())));
    sound(&blocks("docs/reference/game.md", "toml")[0]);
}

#[test]
fn the_tutorials_moves_mostly_win_until_the_fox_ranges_further() {
    let wins = |text: &str| {
        let (compiled, moves) = (sound(text), moves());
        let won = (0..20).filter(|&seed| {
            let mut game =
                Session::new(compiled.scene(), seed, vec![0; compiled.scene().memory_words()]).unwrap();
            moves.buttons().take(moves.ticks() as usize).for_each(|buttons| game.tick(buttons));
            game.outcome() == Some(Outcome::Won)
        });
        won.count()
    };
    let text = blocks("docs/designing.md", "toml").concat();
    let (usual, further) = (wins(&text), wins(&text.replace("range = 56", "range = 160")));
    assert!(usual > 14 && further < usual, "{usual} and {further} of 20");
}

/// A twin fails as soon as the board's hash or picture is not the host's.
#[test]
fn the_tutorials_game_runs_from_a_pack_on_an_emulated_board() -> Result<()> {
    let compiled = sound(&blocks("docs/designing.md", "toml").concat());
    let mut twin = Twin::new(Board::PicoLcd, Setup::default(), &[compiled.scene()])?;
    twin.start(&["Your scenes", "hedgehog"])?;
    twin.play(moves().buttons().take(330))?;
    assert!(twin.app.screen() == Screen::Playing && twin.ticks >= 330, "it ran {} ticks", twin.ticks);
    twin.save_picture("hedgehog").map(drop)
}

/// It holds a version 2 scene with art, and a quest's state. Only its snapshots are relied on, so behaviour may change.
#[test]
fn a_stored_recording_of_the_tutorials_game_plays_from_snapshot_to_snapshot() {
    let kept = Recording::decode(&fs::read(in_project("tests/fixtures/v2-hedgehog.tfr")).unwrap()).unwrap();
    let mut stages = Vec::new();
    for tick in kept.snapshot_ticks() {
        let mut game = kept.game_at(tick).unwrap();
        stages.push((game.goal().map(|goal| goal.stage), game.outcome()));
        while game.now() < tick + 89 && kept.advance(&mut game).unwrap() {}
        assert_eq!(game.now(), kept.ticks().min(tick + 89));
    }
    stages.dedup();
    assert_eq!(stages, [(Some(1), None), (Some(2), None), (None, Some(Outcome::Won))]);
}
