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
