//! What the commands say of a scene that is valid, and may still mislead.

use crate::Folder;

const THIRSTY: &str = "map.tiles = '@..'\nspecies.fox.needs.thirst.rises = 60\n";

#[test]
fn every_command_that_reads_a_scene_gives_the_warnings_of_check() {
    let folder = Folder::new();
    folder.write("s.toml", format!("{THIRSTY}spawn = [{{ species = 'fox' }}]"));
    let warnings = folder.finish("check s.toml").error;
    assert!(warnings.starts_with("warning") && warnings.contains("thirst"), "{warnings}");
    for command in [
        "run s.toml --ticks 1 --json",
        "sweep s.toml --ticks 1 --seeds 0..2 --vary species.fox.run=50,60",
        "compile s.toml -o s.scene",
        "pack s.toml -o s.uf2",
        "explain s.toml --tick 1 --creature 1",
        #[cfg(target_os = "linux")]
        "play s.toml",
    ] {
        let error = folder.finish(command).error;
        assert!(error.starts_with(&warnings), "{command}: {error}");
        assert_eq!(error.matches("warning").count(), warnings.matches("warning").count(), "{command}");
    }
}

#[test]
fn a_sweep_warns_of_what_one_of_its_values_brings() {
    let folder = Folder::new();
    let error = folder
        .finish("sweep oasis.toml --ticks 1 --seeds 0..1 --vary species.zebra.reactions.drink.scale=1,0")
        .error;
    assert!(error.contains("warning: with --vary species.zebra.reactions.drink.scale=0"), "{error}");
    assert!(!error.contains("scale=1"), "{error}");
}

const WARREN: &str = "map.tiles = '@.......'
species.rabbit.life = { breed = 1, mature = 1 }
species.owl = {}
spawn = [{ species = 'rabbit', count = 2 }, { species = 'owl' }]
limits.population.rabbit = 5";

#[test]
fn run_says_which_limit_held_a_species_down_and_for_how_long() {
    let folder = Folder::new();
    folder.write("s.toml", WARREN);
    let mut lines = folder.json_lines("run s.toml --ticks 300 --trace - --json");
    let result = lines.pop().unwrap();
    let full = lines.iter().filter(|line| line["creatures"].as_array().unwrap().len() == 5 + 1).count();
    assert!((1..300).contains(&full));
    assert!((result["at_limit"]["rabbit"].as_f64().unwrap() - full as f64 / 300.0).abs() < 1e-9);
    assert_eq!(result["at_limit"]["owl"], 0.0);

    let text = folder.ok("run s.toml --ticks 300");
    let sentence = format!("`limits.population.rabbit` held rabbit at 5 for {:.0}% of", full as f64 / 3.0);
    assert!(text.contains(&sentence) && !text.contains("population.owl"), "{text}");
    assert!(folder.finish("run s.toml --ticks 300 --json").error.contains(&sentence));
    assert!(!folder.ok("run s.toml --ticks 1").contains("limits"));
}

#[test]
fn sweep_names_the_limit_only_for_the_values_that_reach_it() {
    let folder = Folder::new();
    folder.write("s.toml", WARREN);
    let text =
        folder.ok("sweep s.toml --ticks 120 --seeds 0..4 --vary limits.population.rabbit=3,900 --csv a.csv");
    assert!(
        text.contains("With limits.population.rabbit=3, `limits.population.rabbit` held rabbit at 3"),
        "{text}"
    );
    assert!(!text.contains("at 900"), "{text}");
    let csv = folder.read("a.csv");
    let column: Vec<_> = csv.lines().map(|row| row.rsplit(',').nth(1).unwrap()).collect();
    assert_eq!((column[0], &column[5..]), ("rabbit.at_limit", &["0"; 4][..]));
    assert!(column[1..5].iter().all(|&share| share != "0"), "{column:?}");
}
