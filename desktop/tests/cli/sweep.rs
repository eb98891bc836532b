//! `sweep`.

use std::collections::HashMap;

use crate::Folder;

fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_results_do_not_depend_on_the_number_of_threads() {
    let folder = Folder::new();
    let [one, five] = ["1", "5"].map(|threads| {
        let mut sweep = folder
            .command("sweep pen.toml --seeds 0..600 --ticks 40 --vary species.wolf.run=50,70 --csv a.csv");
        (sweep.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout, folder.read("a.csv"))
    });
    assert!(one == five && one.1.lines().count() == 1 + 1200);
}

#[test]
fn each_row_is_the_run_that_run_gives_for_its_seed_and_values() {
    let folder = Folder::new();
    let rows = rows(&folder.ok(
        "sweep pen.toml --seeds 3..5 --ticks 900 --vary species.wolf.run=30,90 --vary species.rabbit.walk=8,20 --csv -",
    ));
    let named = rows
        .iter()
        .map(|row| ["species.wolf.run", "species.rabbit.walk", "seed"].map(|key| &*row[key]).join(" "));
    assert!(named.eq(["30 8 3", "30 8 4", "30 20 3", "30 20 4", "90 8 3", "90 8 4", "90 20 3", "90 20 4"]));
    for row in &rows {
        let text = folder.read("pen.toml").replace("run = 60", &format!("run = {}", row["species.wolf.run"]));
        folder
            .write("one.toml", text.replace("walk = 16", &format!("walk = {}", row["species.rabbit.walk"])));
        let trace = folder.json_lines(&format!("run one.toml --seed {} --ticks 900 --trace -", row["seed"]));
        let rabbits = |tick: usize| {
            trace[tick]["creatures"].as_array().unwrap().iter().filter(|c| c["species"] == "rabbit")
        };
        let get = |key: &str| row[key].parse::<f64>().unwrap();

        assert_eq!(get("rabbit.end"), rabbits(900).count() as f64);
        let deaths = get("rabbit.killed") + get("rabbit.starved") + get("rabbit.aged");
        assert_eq!(get("rabbit.start") + get("rabbit.born") - deaths, get("rabbit.end"));
        assert_eq!(get("wolf.kills"), get("rabbit.killed"));
        assert!(get("wolf.attacks") <= get("wolf.encounters") && get("wolf.kills") <= get("wolf.hits"));
        let fleeing = (1..=900).flat_map(rabbits).filter(|rabbit| rabbit["action"] == "flee").count();
        assert!(
            (get("rabbit.time.flee") - fleeing as f64 / (1..=900).flat_map(rabbits).count() as f64).abs()
                < 1e-4
        );
    }
    assert!(rows.iter().any(|row| row["wolf.kills"] != "0"));
}

#[test]
fn the_table_is_the_mean_of_the_rows() {
    let folder = Folder::new();
    let table = folder.ok("sweep pen.toml --seeds 0..10 --csv a.csv");
    let sum =
        |key| rows(&folder.read("a.csv")).iter().map(|row| row[key].parse::<f64>().unwrap()).sum::<f64>();
    let cells: Vec<_> =
        table.lines().find(|line| line.starts_with("rabbit")).unwrap().split_whitespace().collect();
    assert_eq!(cells[1], format!("{:.0}%", sum("rabbit.survivors") * 2.0));
    assert_eq!(cells[3..5], ["5.0", &format!("{:.1}", sum("rabbit.end") / 10.0)]);
    assert!(["encounters", "attacks", "flee"].iter().all(|column| table.contains(column)), "{table}");
}

#[test]
fn a_wrong_range_key_or_value_is_refused_before_anything_runs() {
    let folder = Folder::new();
    for (flags, words) in [
        ("--seeds 5", &["such as 0..100"][..]),
        ("--seeds 5..5", &["must be larger"]),
        ("--seeds 0..4294967297", &["largest seed"]),
        ("--seeds 0..2 --vary species.wolf.rnu=1,2", &["--vary species.wolf.rnu=1", "run"]),
        ("--seeds 0..2 --vary species.wlof.run=50", &["wlof"]),
        ("--seeds 0..2 --vary species.wolf.run=50,fast", &["--vary species.wolf.run=fast"]),
        ("--seeds 0..2 --vary species.wolf.run=50 --vary species.wolf.run=60", &["twice"]),
        ("--seeds 0..2 --vary seed=1,2", &["--seeds gives each run its seed"]),
    ] {
        folder.refuses(&format!("sweep pen.toml --csv a.csv {flags}"), words);
    }
    assert!(!folder.path("a.csv").exists());
}

#[test]
fn a_sweep_with_an_input_plays_the_games_that_run_plays() {
    let folder = Folder::new();
    folder.write("fire.txt", "200 a+left\n200 a+right\n".repeat(2));
    let summary = folder.ok("sweep swarm --seeds 3..5 --input fire.txt --csv runs.csv");
    assert!(
        summary.contains("800 ticks each") && summary.contains("a player who follows fire.txt"),
        "{summary}"
    );
    for (seed, row) in (3..).zip(folder.read("runs.csv").lines().skip(1)) {
        let run = folder.json(&format!("run swarm --seed {seed} --input fire.txt --json"));
        assert!(run["score"].as_u64() > Some(0));
        assert_eq!(row.split(',').nth(2), Some(run["score"].to_string().as_str()));
    }
    folder.refuses("sweep swarm --seeds 0..1 --input fire.txt --csv fire.txt", &["would replace"]);
}

#[test]
fn a_misspelt_name_is_refused_in_every_table_of_names() {
    let folder = Folder::new();
    folder.write(
        "s.toml",
        "map.tiles = '@..,'
         items.berry = {}
         calls.alarm.heeded_by = 'fox'
         game = { mode = 'quest', goals = 'reach porch', places.porch = [2, 0] }
         [species.fox]
         needs.thirst.rises = 60
         traits.boldness = 0.5
         states.angry = { run = 70, when.health.below = 0.5 }
         reactions.drink.do = ['wait']",
    );
    let sweep = |vary: &str| format!("sweep s.toml --seeds 0..1 --ticks 1 --vary {vary}");
    for (key, values, wrong, right) in [
        ("terrain.NAME.food", "5,500", "gras", "grass"),
        ("items.NAME.rots", "5,50", "bery", "berry"),
        ("items.NAME.rots", "5,50", "carcas", "carcass"),
        ("calls.NAME.range", "50,90", "alram", "alarm"),
        ("game.places.NAME", "[1,0],[2,0]", "porhc", "porch"),
        ("species.NAME.run", "50,60", "foxx", "fox"),
        ("species.fox.needs.NAME.rises", "5,50", "thrist", "thirst"),
        ("species.fox.traits.NAME", "0,1", "boldnes", "boldness"),
        ("species.fox.states.NAME.run", "50,60", "angyr", "angry"),
        ("species.fox.reactions.NAME.do", "wait", "drnik", "drink"),
        ("species.fox.states.angry.reactions.NAME.scale", "0.5,1", "fele", "flee"),
    ] {
        let vary = |name: &str| sweep(&format!("{}={values}", key.replace("NAME", name)));
        folder.refuses(&vary(wrong), &[&format!("did you mean `{right}`?")]);
        folder.ok(&vary(&right.to_uppercase()));
    }
    folder.refuses(&sweep("game.livse=1,2"), &["did you mean `lives`?"]);
}

#[test]
fn one_key_is_not_varied_twice_under_two_spellings() {
    let folder = Folder::new();
    for (first, second) in [
        ("species.wolf.run=50,60", "species.Wolf.RUN=70,80"),
        ("species.wolf.run=50,60", "species.'wolf'.run=70,80"),
        ("spawn.0.count=1,2", "spawn.00.count=3,4"),
        ("species.wolf.zones.green=90,99", "species.wolf.zones={red=9}"),
    ] {
        let command = format!("sweep pen.toml --seeds 0..1 --vary {first} --vary {second}");
        folder.refuses(&command, &["twice", "did you mean"]);
    }
}
