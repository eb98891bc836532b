//! `audit`.

use serde_json::Value;

use crate::Folder;

const THIRSTY: &str = "map.tiles = '''
############
#~~#.......#
#~~#...a...#
############
'''
spawn = [{ species = 'ox', marker = 'a' }]

[species.ox]
needs.thirst = { rises = 10, kills = 10 }
reactions.drink = { do = ['go water', 'lower thirst'], thirst = 1 }
";

#[test]
fn a_sound_scene_has_no_findings_and_exits_with_0() {
    let folder = Folder::new();
    folder.write("ox.toml", THIRSTY.replace("#~~#", "#~~."));
    assert!(folder.ok("audit ox.toml").ends_with("No findings.\n"));
    let report = folder.json("audit ox.toml --seeds 3..5 --ticks 5400 --json");
    assert_eq!((&report["count"], &report["creature_hours"]), (&0.into(), &0.1.into()));
}

#[test]
fn findings_are_grouped_and_give_the_line_and_the_moment() {
    let folder = Folder::new();
    folder.write("ox.toml", THIRSTY);
    let text = folder.finish("audit ox.toml --seeds 0..3");
    assert_eq!(text.code, 1);
    for words in
        ["1. ox, dies_of_need: 3 findings, in 3 seeds", "ox.toml:11: reactions.drink", "died of thirst."]
    {
        assert!(text.out.contains(words), "no {words} in\n{}", text.out);
    }

    let report: Value =
        serde_json::from_str(&folder.finish("audit ox.toml --seeds 0..3 --json").out).unwrap();
    let (group, finding) = (&report["groups"][0], &report["groups"][0]["findings"][2]);
    assert_eq!((&group["kind"], &group["line"]), (&"dies_of_need".into(), &11.into()));
    let (tick, id) = (finding["tick"].as_u64().unwrap(), &finding["creature"]);
    assert_eq!(finding["command"], format!("tinyfauna play ox.toml --seed 2 --tick {tick} --creature {id}"));
    // That is the last tick of its life.
    let trace = folder.json_lines(&format!("run ox.toml --seed 2 --ticks {} --trace -", tick + 1));
    let alive = |tick: u64| trace[tick as usize]["creatures"].as_array().unwrap().len();
    assert_eq!((alive(tick), alive(tick + 1)), (1, 0));
}

#[test]
fn the_report_does_not_depend_on_the_number_of_threads() {
    let folder = Folder::new();
    folder.write("ox.toml", THIRSTY);
    let [one, five] = ["1", "5"].map(|threads| {
        let mut audit = folder.command("audit ox.toml --seeds 0..150 --json");
        audit.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    });
    assert!(one == five && serde_json::from_slice::<Value>(&one).unwrap()["count"] == 150);
}

#[test]
#[cfg(unix)]
fn the_command_gives_a_shell_the_files_name_as_it_is() {
    let (folder, name) = (Folder::new(), "my ox's $HOME; `pen`.toml");
    folder.write(name, THIRSTY);
    let output = folder.command("audit --seeds 0..1 --json").arg(name).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let command = report["groups"][0]["findings"][0]["command"].as_str().unwrap();
    let script = format!("tinyfauna() {{ printf %s \"$2\"; }}; {command}");
    let shell = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
    assert_eq!(String::from_utf8(shell.stdout).unwrap(), name);
}

#[test]
fn bad_arguments_are_refused() {
    let folder = Folder::new();
    folder.refuses("audit gone.toml", &["gone.toml"]);
    folder.refuses("audit pen.toml --seeds 5..5", &["--seeds"]);
    folder.refuses("audit pen.toml --ticks 0", &["--ticks"]);
    folder.refuses("audit pen.toml --input gone.txt", &["gone.txt"]);
}
