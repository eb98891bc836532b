//! What `check` and `pack` say about a scene's frames.

use crate::Folder;

/// A field of 30x30 tiles with a player in it, on line 1, and then `rest`.
fn field(rest: &str) -> String {
    format!("map.tiles = \"@{}{}\"\n{rest}", ".".repeat(29), format!("\\n{}", ".".repeat(30)).repeat(29))
}

fn flock(count: u32, think: u32) -> String {
    field(&format!("[species.Sheep]\nTHINK = {think}\n[[spawn]]\nspecies = 'sheep'\ncount = {count}\n"))
}

fn frames(folder: &Folder, scene: &str) -> Vec<Option<f64>> {
    folder.write("s.toml", scene);
    let report = folder.json("check s.toml --json");
    report["boards"].as_array().unwrap().iter().map(|board| board["frame_ms"].as_f64()).collect()
}

#[test]
fn each_board_that_fits_gets_a_frame_time_that_follows_the_work() {
    let folder = Folder::new();
    let [few, many, busy] = [(5, 8), (700, 8), (700, 1)].map(|(n, think)| frames(&folder, &flock(n, think)));
    for board in 0..4 {
        assert!(few[board].is_some() && few[board] < many[board] && many[board] < busy[board]);
    }
    assert_eq!(frames(&folder, &flock(700, 1)), busy);
    let fits: Vec<_> = frames(&folder, &flock(2500, 8)).iter().map(Option::is_some).collect();
    assert_eq!(fits, [false, false, true, true]);

    let checked = folder.finish("check pen.toml");
    assert_eq!((checked.out.matches(" ms\n").count(), checked.error.as_str()), (4, ""));
}

#[test]
fn a_slow_scene_is_told_the_species_and_the_key_that_cost_most() {
    let herd = "[species.sheep]\nthink = 8\n[[spawn]]\nspecies = 'sheep'\n";
    let cases = [
        (flock(700, 1), "sheep", "species.sheep.think", 3),
        (flock(2500, 8), "sheep", "spawn.0.count", 6),
        (
            field(&format!("{herd}count = 300\n[[spawn]]\nitem = 'bait'\ncount = 4000\n")),
            "sheep",
            "spawn.1.count",
            9,
        ),
        (
            field(&format!(
                "{herd}[species.wolf]\n[[spawn]]\nspecies = 'wolf'\ncount = 2000\n[species.deer]\nthink = 1\n"
            )),
            "wolf",
            "spawn.1.count",
            9,
        ),
    ];
    let folder = Folder::new();
    for (scene, species, key, line) in cases {
        folder.write("s.toml", scene);
        let warning = &folder.json("check s.toml --json")["warnings"][0];
        assert!(
            warning["species"] == species && warning["key"] == key && warning["line"] == line,
            "{warning}"
        );
    }
}

#[test]
fn each_command_warns_of_a_slow_scene_and_still_succeeds() {
    let folder = Folder::new();
    folder.write("s.toml", flock(700, 1));
    for command in
        ["check s.toml", "pack chase s.toml --board picosystem --out s.uf2", "run s.toml --ticks 1"]
    {
        let finished = folder.finish(command);
        assert_eq!(finished.code, 0, "{}", finished.error);
        for words in ["cannot hold 30 frames a second on picosystem", "s.toml:3", "`species.sheep.think`"] {
            assert_eq!(finished.error.matches(words).count(), 1, "{}", finished.error);
        }
    }
    assert!(folder.path("s.uf2").exists());
}

#[test]
fn a_crowd_that_comes_late_is_foreseen() {
    let herd = |rest: &str| field(&format!("limits.population.a = 900\n[species.a]\nthink = 1\n{rest}"));
    let few = "[[spawn]]\nspecies = 'a'\ncount = 10\n";
    let quest = |deed: &str| {
        format!(
            "[game]\nmode = 'quest'\n[[game.stage]]\ngoals = ['survive 500 seconds']\nthen = ['{deed}']\n"
        ) + "[[game.stage]]\ngoals = ['survive 60 seconds']\n"
    };
    let folder = Folder::new();
    let frame = |rest: &str| frames(&folder, &herd(rest))[2].unwrap();
    let quiet = frame(few);
    for late in [format!("life = {{ breed = 600, mature = 600 }}\n{few}"), quest("spawn 900 a at ground")] {
        assert!(frame(&late) > 2.0 * quiet, "{late}");
    }
    assert!(frame(&quest("spawn 10 a at ground")) < 1.1 * quiet);
}
