use tinyfauna_core::world::{Food, ItemId};

use super::*;

const HUNGRY: &str = "stimuli.hunger = 0.9\nlife.hunger = 2000";

fn portions(sim: &Sim) -> Vec<u16> {
    sim.world.items().map(|item| item.portions()).collect()
}

#[test]
fn several_share_an_items_portions_and_get_no_more_than_there_are() {
    let cake =
        "eats = ['cake']\n[items.cake]\nportions = 5\nfood = 0.1\n[[spawn]]\nitem = 'cake'\nmarker = 'c'";
    let mut sim = ant("a.c.a\n..a..", &format!("{HUNGRY}\n{cake}"));
    sim.until(200, |sim| sim.count("ate") == 3).unwrap();
    assert_eq!(portions(&sim), [2]);
    sim.run(300);
    let eaten: Vec<f64> =
        sim.world.creatures().map(|ant| 0.91 - share(ant.stimulus(Stimulus::Hunger))).collect();
    assert!(sim.count("ate") == 5 && portions(&sim).is_empty() && eaten.iter().all(|&share| share > 0.09));
    assert_near(eaten.iter().sum::<f64>(), 0.5, 0.02);
}

#[test]
fn an_item_rots_on_the_ground_and_not_while_it_is_carried() {
    let fig = "[items.fig]\nrots = 4\n[[spawn]]\nitem = 'fig'\nat = [0, 0]";
    assert_near(ant("a", fig).next("rotted"), 4.0, 0.3);

    let mut sim = errand("a", "'take fig', 'wait 10', 'drop'", fig);
    sim.next("dropped");
    assert_near(sim.next("rotted"), 4.0, 0.4);
    assert!(portions(&sim).is_empty());
}

#[test]
fn a_kill_that_leaves_a_carcass_feeds_the_whole_pack_and_only_by_eating() {
    let buck = "eats = ['buck']\n[species.buck]\nIDLE\nwalk = 0\nrun = 0\nlife.carcass = 4\nlife.meat = 0.5";
    let mut sim = ant("a...a\n..b..\na...a", &format!("{HUNGRY}\n{buck}"));
    sim.next("died");
    assert_eq!((portions(&sim), sim.count("ate")), (vec![4], 0));
    sim.run(200);
    sim.world.creatures().for_each(|ant| assert_near(share(ant.stimulus(Stimulus::Hunger)), 0.4, 0.02));
    assert!(sim.events.iter().all(|event| !matches!(event, Event::Ate { food: Food::Kill(_), .. })));
}

#[test]
fn any_death_leaves_a_carcass_which_only_its_eaters_touch_and_which_rots_in_90_seconds() {
    let others = "eats = ['cod']\n[species.cod]\n[species.buck]\nlife = { carcass = 3, lifespan = 1 }";
    let mut sim = ant("a.b", &format!("{HUNGRY}\n{others}"));
    sim.next("died");
    sim.run(85 * 30);
    assert_eq!(portions(&sim), [3]);
    assert_near(sim.next("rotted"), 5.0, 0.3);
}

#[test]
fn a_hungry_animal_makes_for_an_item_that_it_sees_before_it_grazes_but_only_smells_bait() {
    for (item, first_meal) in [("nut", "item"), ("bait", "plant")] {
        let keys = format!(
            "eats = ['grass', 'nut']\nsenses.smell = 40\n[items.nut]\n[[spawn]]\nitem = '{item}'\nmarker = 'i'"
        );
        let mut sim = ant(",a....i", &format!("{HUNGRY}\n{keys}"));
        sim.next("ate");
        assert_eq!(if portions(&sim).is_empty() { "item" } else { "plant" }, first_meal);
    }
}

#[test]
fn taking_from_a_terrain_uses_up_its_food_if_it_has_any_and_never_from_its_own_store() {
    for (from, trips) in [("grass", 1..=1), ("water", 5..=9)] {
        let keys =
            format!("reactions.fetch.do = ['take load', 'go home', 'drop']\n[items.load]\nfrom = '{from}'");
        let mut sim = ant(",.a.~", &keys);
        sim.run(600);
        assert!(trips.contains(&sim.count("dropped")), "{from}: {}", sim.count("dropped"));
        assert_eq!(portions(&sim).len(), sim.count("dropped"));
        assert_eq!(sim.world.has_food(Tile::new(0, 0)), from == "water");
    }
}

#[test]
fn one_that_dies_drops_what_it_carries() {
    let mut sim = errand("a~", "'take pearl', 'lower health'", "[items.pearl]\nfrom = 'water'");
    sim.next("died");
    assert_eq!(sim.world.items().map(|item| item.kind()).collect::<Vec<_>>(), [ItemId::new(2)]);
}

#[test]
fn at_the_limit_of_items_what_would_rot_makes_room_first() {
    let mut sim = ant("a...", "[items]\ngem = {}\nfig.rots = 60\n[limits]\nitems = 2");
    let (gem, fig) = (ItemId::new(2), ItemId::new(3));
    for (column, kind) in (0..).zip([gem, fig, gem, gem]) {
        sim.world.place_item(kind, at(column, 0), None).unwrap();
        sim.run(1);
    }
    assert_eq!(sim.world.items().map(|item| item.position()).collect::<Vec<_>>(), [at(2, 0), at(3, 0)]);
    assert!(sim.world.place_item(fig, at(0, 0), None).is_err());
}
