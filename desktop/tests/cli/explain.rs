//! `explain`.

use serde_json::Value;

use crate::Folder;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn an_explanation_is_of_the_traced_animal_and_recomputes_to_its_scores() {
    let folder = Folder::new();
    let trace = folder.json_lines("run pen.toml --seed 4 --input walk.txt --ticks 40 --trace -");
    let mut weighed = 0;
    for traced in trace[40]["creatures"].as_array().unwrap() {
        let command =
            format!("explain pen.toml --seed 4 --input walk.txt --tick 40 --creature {}", traced["id"]);
        let (why, table) = (folder.json(&format!("{command} --json")), folder.ok(&command));
        assert_eq!(why["creature"], *traced);
        assert!(
            table.contains(&format!("Winner: {}.", why["winner"].as_str().unwrap().replace('_', " "))),
            "{table}"
        );
        for option in why["options"].as_array().unwrap() {
            let (mut product, mut sum, mut weights) = (number(&option["scale"]), 0.0, 0.0);
            for factor in option["factors"].as_array().unwrap() {
                assert_eq!(factor["input"], why["stimuli"][factor["stimulus"].as_str().unwrap()]);
                if factor["veto"] == true {
                    product *= number(&factor["output"]);
                } else {
                    sum += number(&factor["weight"]) * number(&factor["output"]);
                    weights += number(&factor["weight"]);
                }
            }
            if weights > 0.0 {
                assert!((product * sum / weights - number(&option["score"])).abs() < 0.002, "{option}");
                weighed += 1;
            }
            let row = table.lines().find(|row| row.starts_with(option["action"].as_str().unwrap())).unwrap();
            assert!(row.contains(&format!("{:.3}", number(&option["score"]))), "{row}");
        }
    }
    assert!(weighed >= 6);
}

#[test]
fn an_id_with_no_mind_is_answered_with_the_ids_that_have_one() {
    let folder = Folder::new();
    folder.refuses("explain pen.toml --tick 0 --creature 0", &["is a player", "wolf: ", "rabbit: "]);
    folder.refuses("explain pen.toml --tick 0 --creature 999", &["no creature 999 at tick 0", "wolf: "]);

    let trace = folder.json_lines("run pen.toml --ticks 6000 --trace -");
    let ids = |line: &Value| {
        line["creatures"].as_array().unwrap().iter().map(|c| c["id"].clone()).collect::<Vec<_>>()
    };
    let gone = |tick: usize| ids(&trace[0]).into_iter().find(|id| !ids(&trace[tick]).contains(id));
    let (tick, id) =
        (0..=6000).find_map(|tick| Some((tick, gone(tick)?))).expect("the wolf catches a rabbit");
    folder.refuses(
        &format!("explain pen.toml --tick 6000 --creature {id}"),
        &[&format!("died at tick {tick}\n")],
    );
}
