//! Learners in a world: what is kept, what it costs, and what a scene may say. The firmware's tests play the published effects.

use tinyfauna_core::mind::{Outcome, Strength};
use tinyfauna_core::world::{Change, CueId, Lesson, Loss, Order, Refused};

use crate::world::sim::*;

const YARD: &str = "@.......\n...d....\n........\n";
const CALLS: &str = "calls = { bell = {}, lamp = {}, good = {} }\n";
const DOG: &str = r#"
[species.dog]
bait = true
obeys = true
personality.hunger = 1
TIRELESS
learning = { cues = ["bell", "lamp"], tricks = ["sit", "spin"], praise = "good", guess = 1 }
reactions.sit = { do = ["wait 1"], scale = 0 }
reactions.spin = { do = ["wait 1.5"], scale = 0 }
"#;

fn yard(edit: impl Fn(String) -> String) -> Compiled {
    compile(YARD, &edit([CALLS, DOG].concat()))
}

fn call(sim: &mut Sim, compiled: &Compiled, name: &str) {
    let at = sim.player().position();
    sim.world.make_call(compiled.scene().find_call(name).unwrap(), at, Some(PLAYER), None).unwrap();
}

/// Rings, praises whatever it does, and feeds it.
fn lesson(sim: &mut Sim, compiled: &Compiled) {
    call(sim, compiled, "bell");
    sim.run(20);
    call(sim, compiled, "good");
    sim.world.drop_bait(sim.first().position()).unwrap();
    sim.run(240);
}

fn learnt(world: &World<Vec<u32>>, compiled: &Compiled) -> Vec<String> {
    let dog = world.creatures().next().unwrap();
    let say = |(lesson, strength): (Lesson, Strength)| {
        format!("{}: {strength}", lesson.phrase(compiled.scene(), dog.species(), strength))
    };
    let mut lessons: Vec<_> = dog.lessons().map(say).collect();
    lessons.sort();
    lessons
}

fn trained() -> (Compiled, Sim) {
    let compiled = yard(|text| text);
    let mut sim = Sim::of(&compiled, 1);
    (0..6).for_each(|_| lesson(&mut sim, &compiled));
    (compiled, sim)
}

#[test]
fn a_snapshot_of_any_tick_of_a_lesson_goes_on_exactly() {
    let compiled = yard(|text| text);
    let mut sim = Sim::of(&compiled, 1);
    sim.spare = Some(Sim::of(&compiled, 2).world);
    (0..5).for_each(|_| lesson(&mut sim, &compiled));
    assert_eq!(["cued", "trained", "learnt"].map(|name| sim.count(name)), [5, 10, 2]);
}

#[test]
fn what_has_been_learnt_is_in_the_hash() {
    let (_, mut sim) = trained();
    let (dog, mut hashes) = (sim.first().id(), vec![sim.world.hash()]);
    for (lesson, _) in sim.first().lessons().collect::<Vec<_>>() {
        sim.world.teach(dog, lesson, Strength::percent(-30)).unwrap();
        assert!(!hashes.contains(&sim.world.hash()));
        hashes.push(sim.world.hash());
    }
    assert!(hashes.len() > 2);
}

fn reordered(text: String) -> String {
    text.replace(r#"["bell", "lamp"]"#, r#"["lamp", "player", "bell"]"#)
        .replace(r#"["sit", "spin"]"#, r#"["spin", "sit"]"#)
}

fn without_the_bell(text: String) -> String {
    text.replace(r#""bell", "#, "").replace("bell = {}, ", "")
}

fn losses(changes: &[Change<'_>]) -> Vec<String> {
    let mut names: Vec<String> = changes
        .iter()
        .filter_map(|change| match change {
            Change::Lost { what: Loss::Lesson(name), .. } => Some(name.to_string()),
            _ => None,
        })
        .collect();
    names.dedup();
    names
}

#[test]
fn lessons_go_from_world_to_world_by_name() {
    let (compiled, mut sim) = trained();
    let (before, mut bytes) = (learnt(&sim.world, &compiled), [0; 256]);
    let len = sim.world.leave(compiled.scene(), &[sim.first().id()], &mut bytes).unwrap();
    for (edit, kept, lost) in
        [(reordered as fn(String) -> String, before, vec![]), (without_the_bell, vec![], vec!["bell"])]
    {
        let next = compile("@...\n", &edit([CALLS, DOG, "[limits]\npopulation.dog = 1\n"].concat()));
        let (mut world, mut changes) = (Sim::of(&next, 3).world, Vec::new());
        world
            .enter(next.scene(), &bytes[..len], Vector::from_pixels(40, 8), |change| changes.push(change))
            .unwrap();
        assert_eq!(learnt(&world, &next), kept);
        assert_eq!(losses(&changes), lost);
    }
}

#[test]
fn lessons_outlive_an_edit_to_the_scene_by_name() {
    let (compiled, sim) = trained();
    let mut bytes = vec![0; sim.world.save_len(compiled.scene())];
    sim.world.save(compiled.scene(), &mut bytes).unwrap();
    let before = learnt(&sim.world, &compiled);
    for (edit, kept, lost) in
        [(reordered as fn(String) -> String, before, vec![]), (without_the_bell, vec![], vec!["bell"])]
    {
        let next = yard(edit);
        let (mut world, mut changes) = (Sim::of(&next, 3).world, Vec::new());
        world.load(next.scene(), &bytes, |change| changes.push(change)).unwrap();
        assert_eq!(learnt(&world, &next), kept);
        assert_eq!(losses(&changes), lost);
    }
}

#[test]
fn a_companion_leaves_its_leaders_side_for_a_trick() {
    let (compiled, mut sim) = trained();
    sim.world.order(sim.first().id(), Order::Follow(PLAYER)).unwrap();
    sim.run(60);
    let finished = sim.count("finished");
    call(&mut sim, &compiled, "bell");
    sim.run(60);
    assert_eq!((sim.count("finished"), sim.first().order()), (finished + 1, Some(Order::Follow(PLAYER))));
}

#[test]
fn a_species_an_item_a_terrain_and_an_animals_call_are_all_cues() {
    let rest = r#"
        items.gem = {}
        calls.caw = {}
        spawn = [{ item = "gem", marker = "g" }, { species = "dog", marker = "d" }, { species = "crow", marker = "c" }]
        species.crow = { roam = "still", reactions.caw = { do = ["call caw"], every = 1 } }
        species.dog = { roam = "still", senses.view = 360, learning.cues = ["crow", "gem", "rock", "caw", "water"] }
    "#;
    let mut sim = Sim::new("cgdo......~\n", rest);
    sim.run(60);
    let dog = sim.world.creatures().find(|one| one.learns()).unwrap().id();
    sim.world.experience(dog, Outcome::Harm).unwrap();
    let dog = sim.world.creature(dog).unwrap();
    let harm =
        |cue| dog.strength(Lesson::Expects { outcome: Outcome::Harm, cue: CueId::new(cue) }).to_percent();
    assert_eq!([0, 1, 2, 3, 4].map(harm), [25, 25, 25, 25, 0]);
    assert_eq!((dog.expects(Outcome::Harm), dog.expects(Outcome::Food)), (Score::ONE, Score::ZERO));
}

#[test]
fn a_learner_pays_four_bytes_for_each_cue_and_trick_and_others_pay_nothing() {
    let bytes = |learning: &str, dogs: u32, hens: u32| {
        let rest = format!(
            "limits.population = {{ dog = {dogs}, hen = {hens} }}\nspecies.hen = {{}}\n\
             species.dog = {{ {learning} reactions.sit.do = ['wait'] }}"
        );
        4 * compile("@....\n", &rest).scene().memory_words()
    };
    let learning = "learning = { cues = ['ground', 'hen', 'bait'], tricks = ['sit'] },";
    let each = |dogs, hens| [learning, ""].map(|own| (bytes(own, dogs, hens) - bytes(own, 100, 100)) / 100);
    let ([dog, plain_dog], [hen, plain_hen]) = (each(200, 100), each(100, 200));
    assert_eq!((dog - plain_dog, hen - plain_hen), (4 * 4, 0));
}

#[test]
fn commands_about_what_cannot_be_learnt_are_refused() {
    let (_, mut sim) = trained();
    let (dog, hash) = (sim.first().id(), sim.world.hash());
    let unknown = Lesson::Expects { outcome: Outcome::Food, cue: CueId::new(2) };
    assert_eq!(sim.world.teach(dog, unknown, Strength::ONE), Err(Refused::Unknown));
    assert_eq!((sim.world.praise(PLAYER), sim.world.hash()), (Err(Refused::Unable), hash));
}

#[test]
fn a_mistake_in_learning_is_an_error_with_its_line() {
    let calls: String = (0..16).map(|number| format!("c{number} = {{ heeded_by = 'dog' }}, ")).collect();
    let many = format!("cues = {:?}", (0..16).map(|number| format!("c{number}")).collect::<Vec<_>>());
    for (keys, message) in [
        ("cues = ['bel']", "unknown cue `bel`"),
        ("cues = ['home']", "unknown cue `home`"),
        ("cues = ['bell', 'call bell']", "two cues have the name `bell`"),
        (&many, "more than the limit of 15 cues"),
        ("tricks = ['sitt']", "the trick `sitt` is not a reaction with `do`"),
        ("tricks = ['eat']", "the trick `eat` is not a reaction with `do`"),
        ("cues = []", "it has nothing to learn"),
        ("cues = ['bell'], praise = 'c1'", "`praise` is for a species with `tricks`"),
        ("tricks = ['sit'], praise = 'c1', scold = 'c1'", "one call cannot both praise and scold"),
        ("cues = ['bell'], rate = 0", "0.02"),
        ("cues = ['bell'], tricks = ['sit'], praise = 'bell'", "cannot be a cue too"),
        ("tricks = { sit = 'bell' }", "a list of names"),
    ] {
        let text = format!(
            "map.tiles = '..'\ncalls = {{ {calls}bell.heeded_by = 'dog' }}\n[species.dog]\nlearning = {{ {keys} }}\nreactions.sit.do = ['wait']"
        );
        let error = Source::new("dog.toml", text).compile().unwrap_err().to_string();
        assert!(error.contains(message) && error.contains("dog.toml:4:"), "{error}");
    }
    let error = Source::new("dog.toml", "map.tiles = '.'\nspecies.dog.reactions.eat.expects_food = 1")
        .compile()
        .unwrap_err();
    assert!(error.to_string().contains("`expects_food` is for a species that learns"), "{error}");
}

#[test]
fn a_scolding_stops_a_trick_that_it_has_yet_to_begin() {
    // It cannot face a player whom it does not sense.
    let compiled = yard(|text| {
        text.replace(r#"["sit", "spin"]"#, r#"["sit"]"#).replace(r#"["wait 1"]"#, r#"["face player"]"#)
            + "zones.green = 16\n"
    });
    let mut sim = Sim::of(&compiled, 1);
    call(&mut sim, &compiled, "bell");
    sim.run(2);
    assert_eq!((sim.first().prompted(), sim.count("began")), (sim.first().tricks().next(), 0));
    assert_eq!(
        (sim.world.scold(sim.first().id()), sim.first().prompted(), sim.first().lessons().count()),
        (Ok(None), None, 0)
    );
}

#[test]
fn it_guesses_at_a_call_from_its_own_kind_but_not_at_a_strangers() {
    let guesses = |herds: &str| {
        let crow = "[species.crow]\nreactions.ring = { do = ['call bell'], every = 4 }\n";
        let mut sim = Sim::new("c.d.\n", &[CALLS, crow, DOG, herds].concat());
        sim.run(300);
        assert!(sim.count("heard") > 1);
        sim.count("cued")
    };
    assert_eq!([guesses(""), guesses("herds = ['crow']\n")], [0, 3]);
}
