//! Engines with only some of the parts, and the bounds on a creature's looks.

use tinyfauna_core::world::{Engine, Part, Problem};

use crate::world::sim::*;

fn engine_of<'a>(names: impl Iterator<Item = &'a str>) -> Engine {
    Engine::of(names.map(|name| &*Box::leak(Box::new(Part::named(name)))).collect::<Vec<_>>().leak())
}

fn cases() -> Vec<Compiled> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let scenes = files.map(|file| file.unwrap().path()).filter(|path| path.is_file());
    scenes.map(|path| Source::load(path).unwrap().compile().unwrap()).collect()
}

#[test]
fn a_scene_plays_the_same_on_the_parts_that_it_names() {
    for compiled in cases() {
        let (scene, mut whole) = (compiled.scene(), Sim::of(&compiled, 3));
        assert!(scene.parts().count() < Engine::WHOLE.parts().len() / 2);
        let world = World::with(scene, engine_of(scene.parts()), 3, vec![0; scene.memory_words()]).unwrap();
        let mut least = Sim { world, ..whole.clone() };
        [&mut whole, &mut least].into_iter().for_each(|sim| sim.run(600));
        assert_eq!(
            (least.world.hash(), least.events),
            (whole.world.hash(), whole.events),
            "{}",
            scene.name()
        );
    }
}

#[test]
fn an_engine_that_lacks_any_of_those_parts_is_refused_by_its_name() {
    let compiled = compile(
        "a~#@",
        "[species.ant]\nneeds.thirst.rises = 9\nreactions.drink.do = ['go water', 'lower thirst']",
    );
    let scene = compiled.scene();
    assert!(["go", "lower", "needs", "paths"].iter().all(|&name| scene.parts().any(|part| part == name)));
    for lacking in scene.parts() {
        let engine = engine_of(scene.parts().filter(|&part| part != lacking));
        let error = World::with(scene, engine, 1, vec![0; scene.memory_words()]).unwrap_err();
        assert_eq!(error.problem(), Problem::Lacks(lacking));
    }
}

#[test]
fn the_one_gem_in_sight_is_found_among_a_thousand_nearer_ones_behind_a_wall() {
    let map = "a#....\n.#####\n......\n......\n......\n......";
    let rest = "[species.ant]\nroam = 'still'\nsenses = { view = 360, smell = 0 }\nreactions.fetch.do = ['take gem']\n\
                [items.gem]\n[[spawn]]\nitem = 'gem'\ncount = 1000\narea = [2, 0, 2, 1]\n[[spawn]]\nitem = 'gem'\nat = [0, 5]";
    let mut sim = Sim::new(map, rest);
    assert!(sim.until(30 * 60, |sim| sim.first().cargo().is_some()).is_some());
    assert_eq!(Tile::at(sim.first().position()), Some(Tile::new(0, 5)));
}

#[test]
fn the_last_of_many_reactions_that_search_gets_its_turn() {
    let wants: String =
        (0..12).map(|kind| format!("reactions.want{kind}.do = ['take gem{kind}']\n")).collect();
    let items: String = (0..12).map(|kind| format!("[items.gem{kind}]\n")).collect();
    let mut sim = Sim::new(
        "a...",
        &format!("[species.ant]\nroam = 'still'\n{wants}{items}[[spawn]]\nitem = 'gem11'\nat = [2, 0]"),
    );
    assert!(sim.until(90, |sim| sim.first().cargo().is_some()).is_some());
}
