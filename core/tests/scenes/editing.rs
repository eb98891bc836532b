use tinyfauna_core::authoring::{Edit, Pin, Source};
use tinyfauna_core::map::Tile;

use crate::scenes::FULL;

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

const YARD: &str = "\
# A yard.
[map]
tiles = '''
  @..1. 
  .w.2,
  w....
''' # the map

[routes.round]
nodes = \"12\" # east side

[routes.lane]
nodes = [[0, 1], [1.5, 2]]

# Wolves.
[species.wolf]
reactions.flee = { fear = { weight = 0.5, curve = \"power\", exponent = 3 } } # timid

# Two of them.
[[spawn]]
species = \"wolf\"
marker = \"w\"

[[spawn]]
species = \"wolf\"
area = [2, 0, 1, 2] # a strip
";

type Choose<'a> = &'a dyn Fn(&[Pin]) -> Edit;

/// The text after some edits, each made from the pins of the text before it. Every step must compile.
fn after(text: &str, edits: &[Choose<'_>]) -> String {
    let mut source = Source::new("yard.toml", text);
    for edit in edits {
        source.apply(&edit(&source.pins())).unwrap();
        source.compile().unwrap_or_else(|error| panic!("{error}\n{}", source.text()));
    }
    source.text().into()
}

#[test]
fn pins_are_the_players_spawns_and_nodes_however_they_are_written() {
    let pins: Vec<_> = Source::new("yard.toml", YARD).pins().iter().map(Pin::to_string).collect();
    assert_eq!(
        pins.join("; "),
        "player at [0, 0]; wolf at [1, 1]; wolf at [0, 2]; wolf at [2, 0]; node 1 of round at [3, 0]; \
         node 2 of round at [3, 1]; node 1 of lane at [0, 1]; node 2 of lane at [2, 2]"
    );
}

#[test]
fn painting_changes_only_its_tiles_and_spares_markers() {
    let row = |_: &[Pin]| Edit::Paint((0..9).map(|x| Tile::new(x, 1)).collect(), '~');
    assert_eq!(after(YARD, &[&row]), YARD.replace(".w.2,", "~w~2~"));
    let quoted = "terrain.reed.symbol = '\"'\nmap.tiles = \"@.\\n..\"\n";
    let painted = after(quoted, &[&|_| Edit::Paint(vec![Tile::new(1, 0)], '"')]);
    let compiled = Source::new("yard.toml", painted).compile().unwrap();
    assert_eq!(compiled.scene().tiles().nth(1).map(|(_, id)| id), compiled.scene().find_terrain("reed"));
}

#[test]
fn a_map_grows_and_shrinks_but_never_cuts_off_a_marker() {
    let grown = after(YARD, &[&|_| Edit::Resize(6, 4)]);
    assert!(grown.contains("'''\n  @..1.. \n  .w.2,.\n  w.....\n  ......\n''' # the map"), "{grown}");
    assert_eq!(after(&grown, &[&|_| Edit::Resize(5, 3)]), YARD);
    let refusal = Source::new("yard.toml", YARD).apply(&Edit::Resize(5, 2)).unwrap_err();
    assert!(refusal.message().contains("`w` at [0, 2]"));
}

#[test]
fn a_moved_pin_stays_written_as_it_was() {
    let moved = |index: usize, x, y| after(YARD, &[&|pins| Edit::Move(pins[index].clone(), Tile::new(x, y))]);
    assert_eq!(moved(1, 2, 1), YARD.replace(".w.2,", "..w2,"));
    assert_eq!(moved(3, 4, 1), YARD.replace("[2, 0, 1, 2]", "[4, 1, 1, 2]"));
    assert_eq!(moved(4, 4, 0), YARD.replace("@..1.", "@...1"));
    assert_eq!(moved(7, 4, 2), YARD.replace("[1.5, 2]", "[4, 2]"));
    let mut source = Source::new("yard.toml", YARD);
    assert!(source.apply(&Edit::Move(source.pins()[1].clone(), Tile::new(0, 0))).is_err());
}

#[test]
fn a_spawn_or_a_route_goes_with_its_last_pin() {
    let unpin = |index: usize| move |pins: &[Pin]| Edit::Unpin(pins[index].clone());
    assert_eq!(after(YARD, &[&unpin(1)]), YARD.replace(".w.2,", "...2,"));
    assert!(!after(YARD, &[&unpin(1), &unpin(1)]).contains("marker"));
    assert_eq!(after(YARD, &[&unpin(4)]), YARD.replace("@..1.", "@....").replace("\"12\"", "\"2\""));
    assert_eq!(after(YARD, &[&unpin(6)]), YARD.replace("[[0, 1], [1.5", "[[1.5"));
    assert!(!after(YARD, &[&unpin(6), &unpin(6)]).contains("lane"));
}

#[test]
fn a_pin_is_found_again_after_the_spawns_before_it_have_changed() {
    let strip = Source::new("yard.toml", YARD).pins()[3].clone();
    let more = YARD.replace("# Two of them.", "[[spawn]]\nspecies = \"wolf\"\n");
    let counted = after(&more, &[&|_| Edit::SetOf(strip.clone(), "count".into(), Some("2".into()))]);
    assert_eq!(counted, format!("{more}count = 2\n"));
}

#[test]
fn species_spawns_and_nodes_are_added_beside_their_like() {
    let fox = |_: &[Pin]| Edit::Add("species.fox".into(), "{ run = 70 }".into());
    let spawn = |_: &[Pin]| Edit::Add("spawn".into(), "{ species = \"fox\", at = [0, 0] }".into());
    let expected = YARD.replace("# timid\n", "# timid\n\n[species.fox]\nrun = 70\n");
    assert_eq!(after(YARD, &[&fox, &spawn]), expected + "\n[[spawn]]\nspecies = \"fox\"\nat = [0, 0]\n");
    let node = |route: &'static str| move |_: &[Pin]| Edit::Node(route.into(), Tile::new(0, 0));
    for text in
        ["map.tiles = '..'\n", "map.tiles = '..'\nspecies = { owl = {} }\nspawn = [{ species = 'owl' }]\n"]
    {
        let pins =
            Source::new("yard.toml", after(text, &[&fox, &spawn, &node("new way"), &node("new way")])).pins();
        let last: Vec<_> = pins.iter().rev().take(3).map(Pin::to_string).collect();
        assert_eq!(last, ["node 2 of new way at [0, 0]", "node 1 of new way at [0, 0]", "fox at [0, 0]"]);
    }
    assert_eq!(after(YARD, &[&node("lane")]), YARD.replace("[1.5, 2]]", "[1.5, 2], [0, 0]]"));
    let listed =
        YARD.replace("\"12\"", "[[3, 0], [3, 1], [0, 0]]").replace(".1.", "...").replace(".2,", "..,");
    assert_eq!(after(YARD, &[&node("round")]), listed);
    assert!(Source::new("yard.toml", YARD).apply(&Edit::Add("species.Wolf".into(), "{}".into())).is_err());
}

#[test]
fn a_new_curve_keeps_its_factors_weight_and_a_default_factor_can_be_removed() {
    let key = "species.wolf.reactions.flee.fear";
    let bent = after(YARD, &[&|_| Edit::Curve(key.into(), "{ points = [[0, 0.2], [1, 1]] }".into())]);
    assert_eq!(bent, YARD.replace("curve = \"power\", exponent = 3", "points = [[0, 0.2], [1, 1]]"));
    assert_eq!(Source::new("yard.toml", bent).get(&format!("{key}.points")).unwrap(), "[[0, 0.2], [1, 1]]");

    for text in [YARD, &YARD.replace("reactions.flee = {", "reactions.eat.hunger = 0.4\nreactions.flee = {")]
    {
        let fasting = after(text, &[&|_| Edit::Remove("species.wolf.reactions.eat.hunger".into())]);
        let compiled = Source::new("yard.toml", fasting).compile().unwrap();
        assert!(!compiled.tunables().iter().any(|tunable| tunable.key().contains("eat.hunger")));
    }
}

#[test]
fn a_slider_of_a_bare_trait_or_a_scripted_built_in_reaction_moves_no_other() {
    let text = "map.tiles = '.'\n[species.hare]\ntraits.nerve = 0.5\nreactions.flee.do = [\"wait 1\"]\n";
    let tunables = |text: &str| Source::new("scene.toml", text).compile().unwrap().tunables().to_vec();
    for key in ["species.hare.traits.nerve.0", "species.hare.reactions.flee.fear.weight"] {
        let (old, new) = (tunables(text), tunables(&edited(text, key, "0.25")));
        let moved: Vec<_> =
            old.iter().filter(|tunable| !new.contains(tunable)).map(|one| one.key()).collect();
        assert_eq!(moved, [key]);
    }
}
