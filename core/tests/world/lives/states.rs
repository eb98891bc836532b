use tinyfauna_core::world::{Refused, StateId};

use super::*;

#[test]
fn a_state_replaces_numbers_while_its_condition_holds_with_a_margin_on_the_way_back() {
    let keys = "reactions.job.do = ['go water']\nsenses.smell = 256\nstates.lame = { when.health.below = 0.4, walk = 12 }";
    let mut sim = ant(&field(16, 1, &[('a', 0, 0), ('~', 15, 0)]), keys);
    for (health, is_lame) in [(41, false), (39, true), (44, true), (46, false), (41, false)] {
        sim.feel(Stimulus::Health, health);
        sim.run(40);
        assert_eq!(sim.state().is_some(), is_lame, "at {health}");
        assert_near(pixels(sim.first().speed()) * 30.0, if is_lame { 12.0 } else { 24.0 }, 0.3);
    }
    assert_eq!((sim.count("became"), sim.count("began")), (2, 1), "its reaction goes on");
}

#[test]
fn a_condition_that_flickers_changes_the_state_at_most_once_a_second() {
    let mut sim = ant("a", "think = 1\nstates.hot.when.custom1.above = 0.5");
    let mut changes = Vec::new();
    for tick in 0..600 {
        sim.feel(Stimulus::Custom1, tick as u8 % 2 * 100);
        sim.run(1);
        changes.extend((sim.count("became") > changes.len()).then_some(tick));
    }
    assert!(changes.len() > 10 && changes.windows(2).all(|pair| pair[1] - pair[0] >= 30), "{changes:?}");
}

#[test]
fn all_of_a_states_bounds_must_hold_and_the_first_state_that_fits_is_in_force() {
    let states = "states.one.when = { custom1 = { above = 0.3, below = 0.6 }, custom2.above = 0.5 }\nstates.two.when.custom1.above = 0.3";
    let mut sim = ant("a", states);
    for (first, second, state) in [(10, 90, None), (50, 90, Some(0)), (90, 90, Some(1)), (50, 10, Some(1))] {
        sim.feel(Stimulus::Custom1, first);
        sim.feel(Stimulus::Custom2, second);
        sim.run(45);
        assert_eq!(sim.state(), state, "{first}, {second}");
    }
}

#[test]
fn become_holds_for_the_states_time_or_until_it_is_given_up() {
    let mut sim = errand("a", "'become cross'", "states.cross.lasts = 3");
    sim.next("became");
    assert_eq!(sim.state(), Some(0));
    assert_near(sim.next("became"), 3.0, 0.4);

    let mut sim = errand("a", "'become cross', 'wait 20', 'become normal'", "states.cross = {}");
    sim.next("became");
    assert_near(sim.next("became"), 20.0, 0.2);
    assert_eq!(sim.state(), None);
}

#[test]
fn a_spawn_or_the_game_can_bring_a_state_on() {
    let mut sim = ant(".", "states = { one = {}, two = {} }\n[[spawn]]\nspecies = 'ant'\nstate = 'two'");
    let id = sim.first().id();
    assert_eq!(sim.state(), Some(1));
    for state in [Some(0), None] {
        sim.world.set_state(id, state.map(StateId::new)).unwrap();
        sim.run(1);
        assert_eq!(sim.state(), state.map(usize::from));
    }
    assert_eq!(sim.world.set_state(id, Some(StateId::new(2))), Err(Refused::Unknown));
}

#[test]
fn a_state_changes_relations_needs_and_reactions() {
    let usual = "needs.thirst = {}\nreactions.drink = { do = ['lower thirst'], scale = 0 }";
    let mad = "[species.ant.states.mad]\nattacks = ['player']\nneeds.thirst.rises = 1";
    let calm = "[species.ant.states.calm.reactions]\ndrink.scale = 1\nnap = { do = ['sleep'], scale = 0.6 }";
    let mut sim = ant("a..@", &format!("{usual}\n{mad}\n{calm}"));
    let mut live_as = |state: Option<u8>| {
        sim.world.set_state(sim.first().id(), state.map(StateId::new)).unwrap();
        sim.events.clear();
        sim.run(60);
        (sim.count("bit") > 0, sim.first().needs().next().unwrap().to_percent(), sim.verb())
    };
    assert_eq!(live_as(None), (false, 0, None));
    assert_eq!(live_as(Some(0)), (true, 100, None));
    assert_eq!(live_as(Some(1)), (false, 0, Some("sleep")));
    assert_eq!(live_as(None), (false, 0, None));
}

#[test]
fn a_state_that_no_longer_fears_or_hunts_someone_lets_go_of_them() {
    for relation in ["fears", "attacks"] {
        let keys = format!("{relation} = ['player']\ndamage = 0.01\nstates.tame.{relation} = []");
        let mut sim = ant("@.a.", &keys);
        sim.run(30);
        assert_eq!(sim.first().target(), Some(PLAYER));
        sim.world.set_state(sim.first().id(), Some(StateId::new(0))).unwrap();
        sim.run(10);
        assert_eq!(sim.first().target(), None, "{relation}");
    }
}
