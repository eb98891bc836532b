//! Each detector of the audit fires on a scene that is written to be foolish.

use tinyfauna::Script;
use tinyfauna::audit::{Auditor, Report};
use tinyfauna_core::authoring::Source;
use tinyfauna_core::math::Vector;
use tinyfauna_core::world::World;

use super::play::path;

fn folly(name: &str) -> Source {
    Source::load(path(&format!("follies/{name}"), "toml")).unwrap()
}

#[test]
fn each_folly_is_found_in_every_seed_and_put_in_words() {
    for (name, deed, cause) in [
        ("dies_of_need", "died of thirst", "knew of no target for `drink`"),
        ("stuck", "and got nowhere", "it has no speed"),
        ("fails_again", "had failed at `unload` again and again", "The step \"drop\" of `unload` failed"),
        ("flips_reactions", "between `greet` and `shy`", "where the other wins"),
        ("flips_states", "between its usual self and `dull`", "What `dull` reads"),
        ("stands_hurt", "stood still while it was being hurt", "fleeing and fighting are off"),
        ("undoes_work", "carried the same crate back", "where another reaction has put it"),
    ] {
        let (report, lines) = Report::of_source(&folly(name), 0..5, 2700, &Script::default()).unwrap();
        let place = report.groups.iter().position(|group| group.findings[0].1.fault.name() == name);
        let place = place.unwrap_or_else(|| panic!("{name}: {lines:?}"));
        assert!(report.groups[place].findings.iter().map(|&(seed, _)| seed).eq(0..5), "{name}");
        assert!(lines[place].contains(deed) && lines[place].contains(cause), "{}", lines[place]);
    }
}

#[test]
fn the_cause_names_what_is_at_fault() {
    for (name, kind, cause) in [
        ("vetoed", "dies_of_need", "The veto on `light` ruled out `drink`"),
        ("turned_off", "dies_of_need", "`drink` is off while it is `ill`"),
        // The turret, which has no speed, is no fool to stay where it is.
        ("naps_under_fire", "fails_again", "of `nap` failed"),
        ("kept_idle", "dies_of_need", "`idle` kept it from roaming"),
        ("never_drops", "loop", "It may lack a `drop`"),
        ("walled_route", "stuck", "There is no way"),
    ] {
        let (report, lines) = Report::of_source(&folly(name), 0..5, 5400, &Script::default()).unwrap();
        let groups = report.groups.iter().map(|group| (group.findings[0].1.fault.name(), group.count));
        assert!(groups.eq([(kind, 5)]) && lines[0].contains(cause), "{name}: {lines:?}");
    }
}

#[test]
fn one_that_is_put_back_each_time_it_gets_half_way_is_in_a_loop() {
    let compiled = folly("loop").compile().unwrap();
    let findings = |is_put_back: bool| {
        let scene = compiled.scene();
        let mut world = World::new(scene, 1, vec![0; scene.memory_words()]).unwrap();
        let (mut auditor, mut findings) = (Auditor::new(scene), Vec::new());
        for _ in 0..1800 {
            world.tick(&[]);
            let (guard, place) = world.creatures().map(|one| (one.id(), one.position())).next().unwrap();
            if is_put_back && place.x.pixels() > 150 {
                world.place(guard, place - Vector::from_pixels(48, 0)).unwrap();
            }
            findings.extend(auditor.observe(&world, &[]).iter().map(|finding| finding.fault.name()));
        }
        findings
    };
    assert_eq!((findings(true), findings(false)), (vec!["loop"], vec![]));
}
