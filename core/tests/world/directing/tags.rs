//! Tags, and creatures of a given character.

use tinyfauna_core::world::{Character, Refused};

use super::*;

const HENS: &str = "[species.hen]\ntraits.bold = [0, 1]\nstates.brave.when.bold.above = 0.99\nlife.breed = 1\nlife.mature = 0\n\
                    [[spawn]]\nspecies = 'hen'\nmarker = \"h\"\ntag = 4000000000\n[species.fox]";

#[test]
fn a_spawns_tag_finds_its_creature_and_is_told_at_its_death_but_not_passed_to_its_young() {
    let mut sim = twinned("h.........\n", HENS);
    let hen = sim.first().id();
    sim.until(900, |sim| sim.count("born") > 0).unwrap();
    assert_eq!(sim.world.tagged(4_000_000_000).map(Creature::id), Some(hen));
    assert_eq!(sim.nth(1).tag(), None);
    sim.world.set_tag(hen, Some(0)).unwrap();
    sim.world.damage(hen, Score::ONE, None).unwrap();
    sim.run(1);
    assert!(sim.events.iter().any(|event| matches!(event, Event::Died { tag: Some(0), .. })));
    assert!(sim.world.tagged(0).is_none());
}

#[test]
fn one_is_spawned_with_the_character_that_it_is_given_or_not_at_all() {
    let mut sim = twinned("h.f.......\n", HENS);
    let (hens, foxes) = (sim.first().species(), sim.nth(1).species());
    let bold =
        Character::new().with_trait(0, Score::ONE).with_personality(Stimulus::Fear, Score::ZERO).with_tag(5);
    sim.world.spawn_as(hens, at(5, 0), &bold).unwrap();
    let hen = sim.world.tagged(5).unwrap();
    assert_eq!((hen.traits().next(), hen.state()), (Some(Score::ONE), Some(StateId::new(0))));
    assert!(
        hen.personality(Stimulus::Fear) == Score::ZERO && hen.personality(Stimulus::Hunger) >= Score::HALF
    );

    let hash = sim.world.hash();
    for (species, character, why) in [
        (hens, bold.with_trait(1, Score::ONE), Refused::Unknown),
        (hens, bold.with_trait(255, Score::ONE), Refused::Unknown),
        (hens, bold.with_tag(u32::MAX), Refused::OutOfRange),
        (foxes, Character::new().with_tag(1), Refused::Unable),
        (SpeciesId::new(9), Character::new(), Refused::Unknown),
    ] {
        assert_eq!((sim.world.spawn_as(species, at(5, 0), &character), sim.world.hash()), (Err(why), hash));
    }
}
