use tinyfauna_core::authoring::Source;

use crate::FULL;

fn edited(text: &str, key: &str, value: &str) -> String {
    let mut source = Source::new("scene.toml", text);
    source.set(key, value).unwrap();
    source.text().into()
}

#[test]
fn every_tunable_can_be_set_and_changes_nothing_else() {
    let source = Source::new("scene.toml", format!("# a comment\n{FULL}"));
    let before = source.compile().unwrap();
    assert!(before.tunables().len() > 200);
    for (index, tunable) in before.tunables().iter().enumerate() {
        let mut same = source.clone();
        same.set(tunable.key(), &tunable.value().to_string()).unwrap();
        let after =
            same.compile().unwrap_or_else(|error| panic!("{}: {error}\n{}", tunable.key(), same.text()));
        assert_eq!(after.tunables(), before.tunables(), "{}", tunable.key());
        assert!(same.text().starts_with("# a comment\n") && tunable.range().contains(&tunable.value()));

        // Either end of its range may clash with another value, but not both.
        let takes = |value: &f64| {
            same.set(tunable.key(), &value.to_string()).unwrap();
            same.compile()
                .is_ok_and(|changed| changed.tunables().get(index).is_some_and(|now| now.value() == *value))
        };
        assert!([tunable.range().start(), tunable.range().end()].into_iter().any(takes), "{}", tunable.key());
    }
}

#[test]
fn an_edit_keeps_comments_order_and_letter_case() {
    let text = "# Wolves\n[species.Wolf] # grey\nRun   = 60 # quick\nzones = { red = 9 }\n\n# Deer\n[species.deer]\n";
    assert_eq!(edited(text, "species.wolf.run", "72"), text.replace("60", "72"));
    assert_eq!(edited(text, "species.deer.zones.green", "50"), format!("{text}zones.green = 50\n"));
    assert_eq!(
        edited(text, "species.wolf.zones.green", "50"),
        text.replace("red = 9 ", "red = 9, green = 50 ")
    );
    assert_eq!(edited(text, "species.deer.chase", "lead"), format!("{text}chase = \"lead\"\n"));
    assert_eq!(edited("[[spawn]]\ncount = 1\n", "spawn.0.count", "5"), "[[spawn]]\ncount = 5\n");
}

#[test]
fn an_edit_cannot_invent_a_species_or_an_item() {
    let mut source = Source::new("scene.toml", FULL);
    assert_eq!(source.set("species.wolff.run", "1").unwrap_err().help(), Some("did you mean `wolf`?"));
    assert!(source.set("spawn.9.count", "1").unwrap_err().message().contains("no item `9`"));
    assert!(source.set("seed.first", "1").unwrap_err().message().contains("`seed` has no `first`"));
    assert_eq!(source.text(), FULL);
}
