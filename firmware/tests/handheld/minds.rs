//! The mind view of animals with lives of their own.

use tinyfauna_firmware::Button::{self, A, Down, Y};
use tinyfauna_firmware::Frame;

use crate::rig::{Rig, part, session};

fn mind_view(scene: &str) -> Rig<'static> {
    let mut rig = Rig::new();
    rig.app.play(session(scene, 1));
    rig.hold(&[], 150);
    rig.press(Y);
    rig.choose("Mind view");
    rig
}

/// The table as it is now, and after each press.
fn tables(scene: &str, presses: &[Button]) -> Vec<Vec<u16>> {
    let (mut rig, table) = (mind_view(scene), |frame: Box<Frame>| part(&frame, 0..240, 96..194));
    let mut all = vec![table(rig.picture())];
    for &button in presses {
        rig.press(button);
        all.push(table(rig.picture()));
    }
    all
}

/// A dog with as many needs, traits, reactions and factors as a species may have.
fn fullest() -> String {
    let mut text =
        String::from("map.tiles = \"d..\"\nspawn = [{ species = \"dog\", marker = \"d\" }]\n[species.dog]\n");
    for n in 10..26 {
        text += &format!(
            "needs.need{n}.rises = 60\ntraits.trait{n} = 0.5\nreactions.own10.trait{n}.weight = 1\n"
        );
    }
    for n in 10..42 {
        text += &format!("reactions.own{n}.do = [\"wait 60\"]\nreactions.own{n}.urgent = {}\n", n == 10);
    }
    text
}

#[test]
fn it_names_the_state_step_cargo_call_and_whom_it_trusts() {
    let scene = r#"map.tiles = ".....d......"
        items.prize.sprite = "gem"
        calls.yelp = { heeded_by = ["dog"], lasts = 60 }
        species.frog = { roam = "still", reactions.cry = { do = ["call yelp"], every = 60 } }
        species.dog.reactions.fetch.do = ["take prize", "sleep 20"]
        species.dog.states.proud.when.cargo.above = 0.5
        spawn = [{ species = "dog", marker = "d" }, { item = "prize", at = [6, 0] }, { species = "frog", at = [11, 0] }]"#;
    let usual = tables(scene, &[A]);
    for (from, to, page) in [
        ("proud", "vain", 0),
        ("prize", "ball", 0),
        ("yelp", "bark", 0),
        ("sleep 20", "wait 20", 0),
        ("fetch", "get", 1),
    ] {
        assert!(tables(&scene.replace(from, to), &[A])[page] != usual[page], "{from}");
    }

    let bitten = r#"map.tiles = ".........."
        species.dog = { memory.wound = 0.3, walk = 1, run = 1 }
        species.wolf = { attacks = ["dog"], damage = 0.01, senses.view = 360 }
        spawn = [{ species = "dog", at = [5, 0] }, { species = "wolf", at = [4, 0] }]"#;
    let first_row = |scene: &str| {
        let mut rig = mind_view(scene);
        let one = part(&rig.picture(), 160..240, 110..124);
        rig.press(Button::Right);
        [one, part(&rig.picture(), 160..240, 110..124)]
    };
    assert!(first_row(bitten) != first_row(&bitten.replace("wolf", "bear")));
}

#[test]
fn it_names_what_has_been_learnt() {
    let scene = r#"map.tiles = ".....d......"
        species.dog = { bait = true, learning = { cues = ["bait"], rate = 0.5 } }
        spawn = [{ species = "dog", marker = "d" }, { item = "bait", at = [6, 0] }]"#;
    assert!(tables(scene, &[]) != tables(&scene.replace("rate = 0.5", "rate = 0.9"), &[]));
}

#[test]
fn the_last_need_trait_reaction_and_factor_of_the_fullest_species_can_be_scrolled_to() {
    let scene = fullest();
    for (name, page) in [("need25", 0), ("trait25", 0), ("own41", 1), ("trait25", 2)] {
        let presses = [vec![A; page], vec![Down; [40, 40, 10][page]]].concat();
        let (usual, renamed) =
            (tables(&scene, &presses), tables(&scene.replace(name, &format!("{name}x")), &presses));
        assert!(usual[page] == renamed[page] && usual[page..] != renamed[page..], "{name} on page {page}");
    }
}

#[test]
fn each_own_reaction_has_its_own_factors() {
    let scene = |second: &str| {
        format!(
            r#"map.tiles = "d.."
            spawn = [{{ species = "dog", marker = "d" }}]
            species.dog.traits = {{ a = 0.9, b = 0.9, c = 0.9 }}
            species.dog.reactions.first = {{ do = ["wait 60"], urgent = true, a.weight = 1 }}
            species.dog.reactions.second = {{ do = ["wait 60"], {second}.weight = 1 }}"#
        )
    };
    let [b, c] = ["b", "c"].map(|second| tables(&scene(second), &[A, A, Down]));
    assert!(b[2] == c[2] && b[3] != c[3]);
}
