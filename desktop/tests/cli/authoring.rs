//! `scenes`, `new` and `check`.

use crate::Folder;

#[test]
fn every_listed_scene_can_be_copied_and_its_copy_runs_the_same() {
    let folder = Folder::new();
    let list = folder.ok("scenes");
    let names: Vec<_> = list.lines().map(|line| line.split_once(' ').unwrap().0).collect();
    assert!(names.contains(&"meadow"), "{list}");
    for name in names {
        folder.ok(&format!("new {name} -o копия-{name}.toml"));
        let text = folder.read(&format!("копия-{name}.toml"));
        assert!(text == folder.ok(&format!("new {name}")) && text.lines().any(|line| line.starts_with("# ")));
        let copy = folder.json(&format!("run копия-{name}.toml --ticks 20 --json"));
        assert_eq!(copy, folder.json(&format!("run {} --ticks 20 --json", name.to_uppercase())));
        assert_eq!(folder.ok(&format!("check {name}")).matches("fits").count(), 4, "{name}");
    }
}

#[test]
fn new_never_replaces_a_file() {
    let folder = Folder::new();
    folder.write("mine.toml", "a week's work");
    folder.refuses("new meadow -o mine.toml", &["mine.toml already exists"]);
    assert_eq!(folder.read("mine.toml"), "a week's work");
}

#[test]
fn an_unknown_scene_is_answered_with_the_known_ones() {
    let folder = Folder::new();
    folder.refuses("new medow", &["`medow`", "meadow"]);
    folder.refuses("run medow", &["`medow`", "meadow"]);
    folder.refuses("check pen", &["did you mean pen.toml"]);
}

#[test]
fn check_shows_the_line_that_is_wrong() {
    let folder = Folder::new();
    let pen = folder.read("pen.toml");
    for (wrong, hint) in [
        ("rnu = 60", "did you mean `run`"),
        ("run = -5", "run"),
        ("run = ", "error"),
        ("sprite = \"wlof\"", "wolf"),
    ] {
        folder.write("bad.toml", pen.replace("run = 60", wrong));
        folder.refuses("check bad.toml", &["bad.toml:20", &format!("20 | {}", wrong.trim()), hint]);
    }
}

#[test]
fn each_board_is_checked_with_its_own_memory() {
    let folder = Folder::new();
    folder.write("big.toml", folder.read("pen.toml") + "[limits]\npopulation = { rabbit = 2000 }\n");
    let report = folder.json("check big.toml --json");
    let fits: Vec<_> = report["boards"].as_array().unwrap().iter().map(|board| &board["fits"]).collect();
    assert_eq!(fits, [false, false, true, true]);
    assert_eq!(report["fits"], false);
    assert_eq!(folder.json("check big.toml --json --board pico2-lcd")["fits"], true);
    let report = folder.ok("check big.toml --board thumby-color");
    assert!(
        report.contains("of 384 KiB") && report.contains("--board") && !report.contains("pico"),
        "{report}"
    );
}

#[test]
fn a_scene_too_big_for_the_boards_is_valid_and_says_so() {
    let folder = Folder::new();
    folder.write("big.toml", folder.read("pen.toml") + "[limits]\npopulation = { rabbit = 9000 }\n");
    let report = folder.ok("check big.toml");
    assert!(report.contains("is valid") && report.contains("9000"), "{report}");
    for board in ["picosystem", "pico-lcd", "pico2-lcd", "thumby-color"] {
        assert!(
            report.lines().any(|line| line.starts_with(board) && line.contains("does not fit")),
            "{report}"
        );
    }
}

#[test]
fn a_blank_scene_is_valid_and_has_only_a_player() {
    let folder = Folder::new();
    folder.ok("new blank -o field.toml");
    let lines = folder.json_lines("run field.toml --ticks 1 --trace -");
    assert_eq!(
        [&lines[1]["players"], &lines[1]["creatures"]].map(|list| list.as_array().unwrap().len()),
        [1, 0]
    );
}

#[test]
fn an_empty_input_script_is_warned_of() {
    let folder = Folder::new();
    folder.write("none.txt", "");
    assert!(folder.finish("run chase --ticks 1 --input none.txt").error.contains("the script is empty"));
}

#[test]
fn an_included_file_is_named_in_errors_and_can_be_varied_but_not_overwritten() {
    let (folder, animals) = (Folder::new(), "species.hen.walk = 20\nspecies.hen.run = 50\n");
    folder.write(
        "level.toml",
        "include = ['animals.toml']\nmap.tiles = '@...'\nspawn = [{ species = 'hen' }]\n",
    );
    folder.write("animals.toml", animals.replace("run", "rnu"));
    folder.refuses("check level.toml", &["animals.toml:2:", "species.hen.rnu = 50"]);
    folder.write("animals.toml", format!("{animals}[game]\nmode = 'quest'\ngoal = 'hunt 1 goose'\n"));
    folder.refuses("check level.toml", &["animals.toml:5:", "goose"]);

    folder.write("animals.toml", animals);
    folder.ok("sweep level.toml --seeds 0..2 --ticks 9 --vary species.hen.run=40,60");
    folder.refuses("run level.toml --events animals.toml", &["animals.toml"]);
    assert_eq!(folder.read("animals.toml"), animals);
}
