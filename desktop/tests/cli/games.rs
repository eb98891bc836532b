//! What `check` says of a game.

use crate::Folder;

const QUEST: &str =
    "map.tiles = '@..D.'\nterrain.door = { symbol = 'D', solid = true }\n[game]\nmode = 'quest'\n";

#[test]
fn check_says_on_which_line_a_game_cannot_be_won() {
    let folder = Folder::new();
    folder.write("far.toml", format!("{QUEST}places.end = [4, 0]\ngoals = 'reach the end'"));
    let finished = folder.finish("check far.toml");
    assert!(finished.code == 0 && finished.error.contains("far.toml:6:"), "{}", finished.error);
    let warning = &folder.json("check far.toml --json")["warnings"][0];
    assert_eq!(warning["message"], "`reach the end` cannot be met: the player has no way to `end`");
}

#[test]
fn a_name_that_means_two_things_is_refused_with_both_ways_to_write_it() {
    let folder = Folder::new();
    folder.write("door.toml", format!("{QUEST}places.door = [3, 0]\ngoals = 'reach the door'"));
    for command in ["check door.toml", "run door.toml"] {
        let finished = folder.finish(command);
        assert_eq!(finished.code, 2);
        assert!(finished.error.contains("`door` means two things: `place door` and `terrain door`"));
    }
}

#[test]
fn check_gives_all_of_a_files_errors_at_once() {
    let folder = Folder::new();
    let game = "goals = ['reech the door', 'gather a gme']\nlives = 99\n[species.fox]\nrnu = 3\nwalk = -1";
    folder.write("bad.toml", format!("{QUEST}{game}"));
    folder
        .refuses("check bad.toml", &["`reech`", "`gme`", "`lives` must", "`rnu`", "`walk`", "has 5 errors"]);
}

const TALK: &str =
    "goals = 'reach the door'\n[[game.rule]]\nwhen = 'day'\nthen = ['say Wren: Go east.', 'say Wren: Now.']";

#[test]
fn a_recording_is_input_for_any_seed() {
    let folder = Folder::new();
    folder.write("talk.toml", format!("{QUEST}{TALK}"));
    folder.write("moves.txt", "9 -\n1 a\n9 -\n1 a\n60 right");
    let played = folder.json("run talk.toml --input moves.txt --record once.tfr --json");
    assert_eq!(played["outcome"], "won");
    assert_eq!(folder.json("run talk.toml --input once.tfr --json")["hash"], played["hash"]);
    let sweep = |input| folder.ok(&format!("sweep talk.toml --seeds 0..5 --input {input} --csv -"));
    assert_eq!(sweep("once.tfr"), sweep("moves.txt"));
    folder.write("cut.tfr", &std::fs::read(folder.path("once.tfr")).unwrap()[..99]);
    folder.refuses("sweep talk.toml --seeds 0..5 --input cut.tfr", &["cut.tfr", "damaged"]);
}

#[test]
fn pages_are_turned_once_the_script_has_ended_and_not_before() {
    let folder = Folder::new();
    folder.write("talk.toml", format!("{QUEST}{}", TALK.replace("reach the door", "survive 2")));
    folder.write("wait.txt", "100 -");
    assert!(folder.json("run talk.toml --input wait.txt --json")["outcome"].is_null());
    assert_eq!(folder.json("run talk.toml --input wait.txt --ticks 170 --json")["outcome"], "won");
}
