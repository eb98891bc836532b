//! Needs, traits and days.

use super::*;

#[test]
fn a_need_rises_in_its_time_from_where_it_starts_and_then_kills_in_its_time() {
    let mut sim = ant("a", "needs.calm = {}\nneeds.thirst = { rises = 20, kills = 6 }\nstimuli.thirst = 0.5");
    assert_near(sim.next("craved"), 10.0, 0.4);
    assert_eq!(sim.first().needs().collect::<Vec<_>>(), [Score::ZERO, Score::ONE]);
    assert_near(sim.next("died"), 6.0, 0.4);
    assert!(matches!(sim.events.last(), Some(Event::Died { cause: Cause::Need(1), .. })));
}

#[test]
fn a_full_need_stops_healing_and_breeding_only_if_it_kills() {
    for (need, thrives) in [("{}", true), ("{ kills = 2000 }", false)] {
        let keys = "stimuli = { thirst = 1, health = 0.7 }\nlife = { breed = 2, mature = 0 }\nreactions.nap.do = ['sleep']";
        let mut sim = Sim::new("a..\n", &format!("[species.ant]\nneeds.thirst = {need}\n{keys}"));
        sim.run(600);
        assert_eq!((sim.count("born") > 0, share(sim.first().health()) > 0.71), (thrives, thrives));
    }
}

#[test]
fn personality_says_how_much_a_need_counts() {
    for (weight, drinks) in [(0.1, false), (1.0, true)] {
        let keys = "needs.thirst = {}\nstimuli.thirst = 1\nreactions.drink = { do = ['wait'], thirst = 1, custom1 = 1 }";
        let mut sim = ant("a", &format!("{keys}\npersonality = {{ thirst = {weight}, custom1 = 0.8 }}"));
        sim.run(20);
        assert_eq!(sim.count("began") > 0, drinks);
    }
}

#[test]
fn a_trait_is_drawn_from_its_range_kept_for_life_and_inherited_with_mutation() {
    let keys = "traits.nerve = [0.2, 0.8]\nlife.breed = 1\nlife.mature = 0\nlife.birth_cost = 0\nlife.mutation = 0.04";
    let mut sim = ant(&field(6, 6, &[]), &format!("{keys}\n[[spawn]]\nspecies = 'ant'\ncount = 20"));
    let nerve = |one: Creature<'_>| share(one.traits().next().unwrap());
    let founders: Vec<f64> = sim.world.creatures().map(nerve).collect();
    assert!(founders.iter().any(|&nerve| nerve < 0.35) && founders.iter().any(|&nerve| nerve > 0.65));
    sim.run(150);
    assert_eq!(sim.world.creatures().take(20).map(nerve).collect::<Vec<_>>(), founders);
    assert!(sim.world.creatures().all(|one| (0.199..0.801).contains(&nerve(one))));
    let of = |id| nerve(sim.world.creature(id).unwrap());
    let change = |event: &Event| match *event {
        Event::Born { creature, parent, .. } => Some(of(creature) - of(parent)),
        _ => None,
    };
    let changes: Vec<f64> = sim.events.iter().filter_map(change).collect();
    assert!(changes.len() == 60 && changes.iter().all(|change| change.abs() < 0.042), "{changes:?}");
    assert!(changes.iter().any(|&change| change > 0.02) && changes.iter().any(|&change| change < -0.02));
}

#[test]
fn a_day_starts_at_dawn_and_half_of_it_is_dark() {
    let mut sim = ant("a", "[time]\nday = 10");
    assert_eq!(sim.world.light(), Score::ZERO);
    let light = sim.sample(600, |sim| share(sim.world.light()));
    for day in [&light[..300], &light[300..]] {
        assert_near(day[5], 0.5, 0.05);
        assert_near(day[143], 0.5, 0.05);
        assert!(
            day[12..137].iter().all(|&light| light == 1.0) && day[149..].iter().all(|&light| light == 0.0)
        );
    }
    assert_eq!(sim.events.iter().map(Event::name).collect::<Vec<_>>(), ["dawn", "dusk", "dawn", "dusk"]);
}

#[test]
fn the_dark_shortens_sight_by_the_species_own_share() {
    for (night, sees) in [(0.5, false), (1.0, true)] {
        let keys = format!("fears = ['player']\nsenses.night = {night}\n[time]\nday = 10");
        let mut sim = ant("a.........@", &keys);
        sim.run(160);
        sim.world.place(PLAYER, at(5, 0)).unwrap();
        sim.run(130);
        assert_eq!(sim.count("noticed") > 0, sees);
        sim.run(40);
        assert_eq!(sim.count("noticed"), 1);
    }
}
