//! What the commands say of needs, traits, states, items, calls and a scene's own reactions.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::Folder;

fn named<'a>(events: &'a [Value], name: &'a str) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(move |event| event["event"] == name)
}

fn bodies<'a>(line: &'a Value, species: &'a str) -> impl Iterator<Item = &'a Value> {
    line["creatures"].as_array().unwrap().iter().filter(move |body| body["species"] == species)
}

#[test]
fn events_name_what_happened_and_agree_with_the_trace() {
    let folder = Folder::new();
    let events = folder.json_lines("run oasis.toml --events - --trace trace.jsonl");
    let trace: Vec<Value> =
        folder.read("trace.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let body = |event: &Value| {
        let line = &trace[event["tick"].as_u64().unwrap() as usize];
        line["creatures"]
            .as_array()
            .unwrap()
            .iter()
            .find(|body| body["id"] == event["creature"])
            .unwrap()
            .clone()
    };
    let first = |name| named(&events, name).next().unwrap_or_else(|| panic!("no {name}"));
    for (name, field, value) in [
        ("ate", "food", "grass"),
        ("became", "state", "parched"),
        ("called", "call", "come"),
        ("heard", "caller_species", "zebra"),
        ("took", "item", "coin"),
        ("dropped", "item", "coin"),
        ("failed", "why", "cargo"),
        ("remembered", "species", "zebra"),
        ("died", "need", "gloom"),
        ("died", "species", "magpie"),
    ] {
        assert!(named(&events, name).any(|event| event[field] == value), "{name}: {}", first(name));
    }
    assert_eq!(
        *first("dusk"),
        json!({ "tick": 301, "event": "dusk", "creature": null, "species": null, "day": 0 })
    );
    assert!(trace[150]["light"] == 1.0 && trace[450]["light"] == 0.0);
    assert!(named(&events, "became").all(|event| body(event)["state"] == event["state"]));
    assert_eq!(body(first("took"))["cargo"], "coin");
    let drinks = named(&events, "began").find(|event| event["reaction"] == "drink").unwrap();
    assert!(body(drinks)["action"] == "drink" && body(drinks)["needs"]["thirst"].as_f64() > Some(0.4));
    let born = first("born");
    assert!(born["traits"]["boldness"].is_f64() && born["traits"] == body(born)["traits"]);

    let with_result = folder.json_lines("run oasis.toml --events - --json");
    assert_eq!(
        with_result.split_last().map(|(last, rest)| (&last["ticks"], rest)),
        Some((&json!(1800), &events[..]))
    );
    folder.refuses("run oasis.toml --events - --trace -", &["--events", "--trace"]);
    folder.refuses("run oasis.toml --events oasis.toml", &["would replace"]);
}

#[test]
fn a_sweep_counts_what_the_events_and_the_trace_show() {
    let folder = Folder::new();
    let summary = folder.ok("sweep oasis.toml --seeds 1..2 --csv a.csv");
    assert!(
        ["drink", "died_of.gloom", "state.parched", "trait.boldness"]
            .iter()
            .all(|name| summary.contains(name)),
        "{summary}"
    );
    let csv = folder.read("a.csv");
    let row: HashMap<String, String> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().next().unwrap().unwrap();
    let get = |key: &str| row[key].parse::<f64>().unwrap();

    let events = folder.json_lines("run oasis.toml --events -");
    for (column, event, field) in [
        ("zebra.began.drink", "began", "reaction"),
        ("zebra.finished.drink", "finished", "reaction"),
        ("magpie.failed.mope", "failed", "reaction"),
        ("magpie.craved.gloom", "craved", "need"),
        ("magpie.died_of.gloom", "died", "need"),
        ("zebra.became.parched", "became", "state"),
        ("zebra.called.come", "called", "call"),
        ("zebra.heard.come", "heard", "call"),
        ("magpie.took.coin", "took", "item"),
        ("magpie.dropped.coin", "dropped", "item"),
    ] {
        let count =
            named(&events, event).filter(|event| event[field] == column.rsplit('.').next().unwrap()).count();
        assert!(count > 0 && get(column) == count as f64, "{column}: {count}");
    }
    assert_eq!(get("zebra.remembered"), named(&events, "remembered").count() as f64);

    let trace = folder.json_lines("run oasis.toml --trace -");
    let zebras = || trace[1..].iter().flat_map(|line| bodies(line, "zebra"));
    for (column, field, value) in
        [("zebra.time.drink", "action", "drink"), ("zebra.state.parched", "state", "parched")]
    {
        let share = zebras().filter(|body| body[field] == value).count() as f64 / zebras().count() as f64;
        assert!(share > 0.0 && (get(column) - share).abs() < 1e-4, "{column}");
    }
    for (when, tick) in [("start", 0), ("end", 1800)] {
        let values: Vec<f64> =
            bodies(&trace[tick], "zebra").map(|body| body["traits"]["boldness"].as_f64().unwrap()).collect();
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        assert!((get(&format!("zebra.trait.boldness.{when}")) - mean).abs() < 1e-4, "{when}");
    }
    assert!(row["magpie.personality.fear.end"].is_empty() && get("magpie.personality.fear.start") >= 0.5);
}

#[test]
fn the_first_releases_columns_keep_their_places_and_no_two_columns_share_a_name() {
    let folder = Folder::new();
    let heading = |csv: &str| csv.lines().next().unwrap().to_owned();
    let old = folder.read("v1-sweep.csv");
    assert!(
        heading(&folder.ok("sweep pen.toml --seeds 0..1 --ticks 1 --csv -"))
            .starts_with(&(heading(&old) + ","))
    );

    folder.write("search.toml", folder.read("oasis.toml").replace("reactions.drink", "reactions.search"));
    let names = heading(&folder.ok("sweep search.toml --seeds 0..1 --ticks 1 --csv -"));
    assert_eq!(names.split(',').count(), names.split(',').collect::<BTreeSet<_>>().len());
}

#[test]
fn explain_calls_a_reaction_and_its_gauges_by_the_scenes_names() {
    let folder = Folder::new();
    let events = folder.json_lines("run oasis.toml --events -");
    let call = named(&events, "called").next().unwrap();
    let command = format!(
        "explain oasis.toml --tick {} --creature {}",
        call["tick"].as_u64().unwrap() + 10,
        call["creature"]
    );
    let (why, text) = (folder.json(&format!("{command} --json")), folder.ok(&command));
    assert_eq!((&why["winner"], &why["step"]), (&json!("drink"), &json!({ "index": 2, "verb": "wait" })));
    let drink = why["options"].as_array().unwrap().iter().find(|option| option["action"] == "drink").unwrap();
    let inputs: Vec<_> = drink["factors"]
        .as_array()
        .unwrap()
        .iter()
        .map(|factor| (factor["stimulus"].clone(), factor["input"].clone()))
        .collect();
    assert_eq!(
        inputs,
        [
            (json!("thirst"), why["creature"]["needs"]["thirst"].clone()),
            (json!("light"), why["gauges"]["light"].clone())
        ]
    );
    for part in ["Action: drink", "step: wait, step 3 of drink", "boldness", "Winner: drink"] {
        assert!(text.contains(part), "{part} in\n{text}");
    }
}

#[test]
fn check_warns_with_the_line_and_still_passes() {
    let folder = Folder::new();
    let line =
        1 + folder.read("oasis.toml").lines().position(|line| line.starts_with("needs.gloom")).unwrap();
    let checked = folder.finish("check oasis.toml");
    assert!(checked.code == 0 && checked.out.contains("is valid") && !checked.out.contains("gloom"));
    assert!(
        checked.error.contains("warning: nothing lowers `gloom`")
            && checked.error.contains(&format!("oasis.toml:{line}:"))
    );
    let warnings = &folder.json("check oasis.toml --json")["warnings"];
    assert_eq!(
        (&warnings[0]["message"], &warnings[0]["line"], &warnings[1]),
        (&json!("nothing lowers `gloom`"), &json!(line), &Value::Null)
    );
    assert_eq!(folder.finish("check pen.toml").error, "");
}
