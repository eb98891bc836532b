//! What the commands say of an animal that learns.

use serde_json::json;

use crate::Folder;

#[test]
fn events_traces_and_explain_follow_a_lesson_as_it_is_learnt_and_lost() {
    let folder = Folder::new();
    let events = folder.json_lines("run bell.toml --input bell.txt --events -");
    let told: Vec<_> = events
        .iter()
        .filter(|event| event["cue"] == "bell" && event["expects"] == "food")
        .map(|event| &event["event"])
        .collect();
    assert_eq!(told, ["learnt", "unlearnt"]);

    let trace = folder.json_lines("run bell.toml --input bell.txt --trace -");
    for (tick, strength, expects) in [(250, 0.5, 0.0), (540, 0.75, 0.75), (770, 0.375, 0.0)] {
        let dog = &trace[tick]["creatures"][0];
        assert_eq!(
            dog["lessons"],
            json!([{ "expects": "food", "cue": "bell", "strength": strength }]),
            "{tick}"
        );
        assert_eq!(dog["expects"], json!({ "food": expects, "harm": 0.0 }), "{tick}");
    }

    let explain = |tick| folder.ok(&format!("explain bell.toml --input bell.txt --tick {tick} --creature 4"));
    assert!(explain(10).contains("has learnt: nothing yet"));
    assert!(explain(250).contains("has learnt: expects food after the bell: 0.5"));
}
