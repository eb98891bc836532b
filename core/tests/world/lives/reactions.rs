//! When a reaction is taken up and given up, and what its factors read.

use tinyfauna_core::world::{FactorId, Failure, Reason};

use super::*;

#[test]
fn a_reaction_rests_for_its_every_and_one_that_takes_no_time_for_five_seconds() {
    for (reaction, seconds) in
        [("do = ['wait']", 0.0), ("do = ['wait'], every = 3", 3.0), ("do = ['raise custom1 0.1']", 5.0)]
    {
        let mut sim = ant("a", &format!("reactions.job = {{ {reaction} }}"));
        sim.next("finished");
        assert_near(sim.next("began"), seconds, 0.4);
    }
}

#[test]
fn after_a_failure_it_rests_for_eight_seconds() {
    let mut sim = ant("a", "reactions.job.do = ['wait', 'drop']");
    sim.next("failed");
    assert_near(sim.next("began"), 8.0, 0.4);
}

#[test]
fn a_target_that_it_cannot_get_to_is_passed_over_for_another() {
    let mut sim = errand("~#a.........~", "'go water'", "senses.smell = 200");
    assert_eq!(sim.next_failure(), (0, Failure::NoWay));
    assert!(sim.next("began") < 0.5);
    sim.next("finished");
    assert!(sim.gap_to(at(12, 0)) <= 4.0);
}

#[test]
fn it_keeps_the_score_that_it_began_with_until_a_veto_ends_it_and_then_starts_afresh() {
    let mut sim = ant("a", "reactions.job = { do = ['wait', 'sleep 60'], custom1 = { veto = true } }");
    for (percent, ticks, verb) in [
        (20, 10, None),
        (90, 50, Some("sleep")),
        (5, 50, Some("sleep")),
        (0, 10, None),
        (90, 10, Some("wait")),
    ] {
        sim.feel(Stimulus::Custom1, percent);
        sim.run(ticks);
        assert_eq!(sim.verb(), verb, "at {percent}");
    }
}

#[test]
fn only_an_urgent_reaction_beats_a_near_threat() {
    for urgent in [false, true] {
        let job = format!(
            "fears = ['player']\nreactions.job = {{ do = ['wait 60'], scale = 0.8, urgent = {urgent} }}"
        );
        let mut sim = ant("@.a......", &job);
        sim.run(40);
        assert_eq!(sim.first().position() == at(2, 0), urgent);
    }
}

#[test]
fn a_built_in_reaction_can_be_given_steps_or_turned_off() {
    let mut sim =
        ant("a..@", "attacks = ['player']\ndamage = 0.01\nreactions.attack.do = ['face 1', 'attack']");
    let mut verbs = sim.sample(120, Sim::verb);
    verbs.dedup();
    assert_eq!((verbs, sim.count("bit") > 0), (vec![None, Some("face"), Some("attack")], true));

    let mut sim = ant("a..@", "attacks = ['player']\nreactions.attack = false");
    sim.run(300);
    assert_eq!(sim.count("bit"), 0);
}

#[test]
fn getting_away_ends_at_its_distance_among_the_steps_of_a_built_in_reaction_too() {
    let keys = "attacks = ['player']\nreactions.attack.do = ['flee 48', 'wait 60']";
    let mut sim = ant(&field(16, 9, &[('@', 3, 4), ('a', 4, 4)]), keys);
    sim.until(120, |sim| sim.verb() == Some("wait")).unwrap();
    assert_near(sim.gap(), 52.0, 5.0);
}

#[test]
fn each_factor_reads_what_it_says() {
    let aged = "[[spawn]]\nspecies = 'ant'\nat = [0, 0]\nage = 25";
    let gem = "reactions.grab = { do = ['take gem'], every = 99 }\n[items.gem]\n[[spawn]]\nitem = 'gem'\nat = [0, 0]";
    for (factor, map, rest, expected) in [
        ("light", "a..@", "", 1.0),
        ("age", "...@", &format!("life.lifespan = 100\n{aged}"), 0.26),
        ("age", "...@", &format!("life.mature = 25\n{aged}"), 0.52),
        ("allies", "aaa@.a", "", 0.4),
        ("threats", "a....@\n.....@", "fears = ['player']", 0.4),
        ("cargo", "a..@", "", 0.0),
        ("cargo", "a..@", gem, 1.0),
        ("distance", "a..@", "", 0.5),
        ("distance", "a.#@", "", 1.0),
        ("target_health", "a..@", "[player]\nstimuli.health = 0.3", 0.3),
        ("target_health", "a.#@", "[player]\nstimuli.health = 0.3", 1.0),
        ("trust", "a..@", "", 0.5),
        ("nerve", "a..@", "traits.nerve = 0.7", 0.7),
        ("thirst", "a..@", "needs.thirst = {}\nstimuli.thirst = 0.6", 0.6),
    ] {
        let mut sim = ant(
            map,
            &format!("reactions.job = {{ do = ['face player'], scale = 0.1, {factor} = 1 }}\n{rest}"),
        );
        sim.run(30);
        let mut inputs = Vec::new();
        sim.world.explain(sim.first().id(), |step| {
            if let Reason::Factor { factor: id, input, .. } = step
                && !matches!(id, FactorId::Stimulus(_))
            {
                inputs.push(share(input));
            }
        });
        assert!(
            matches!(inputs[..], [input] if (input - expected).abs() < 0.015),
            "{factor}, {map}: {inputs:?}"
        );
    }
}

#[test]
fn with_two_targets_out_of_reach_a_reaction_rests_and_does_not_go_back_and_forth() {
    let rest = "reactions.fetch.do = ['go gem']\nsenses.smell = 200\n[items.gem]\n\
                [[spawn]]\nitem = 'gem'\nat = [0, 0]\n[[spawn]]\nitem = 'gem'\nat = [10, 0]";
    let mut sim = ant(".#...a...#.\n##.......##", rest);
    sim.run(210);
    assert!(sim.count("failed") <= 2 && sim.count("failed") > 0, "{}", sim.count("failed"));
}

#[test]
fn of_two_who_chew_the_last_portion_the_one_who_gets_none_fails() {
    let rest = "reactions.dine = { do = ['eat nut', 'wait'], every = 2000 }\n[items.nut]\n[[spawn]]\nitem = 'nut'\nat = [2, 0]";
    let mut sim = ant("a...a", rest);
    sim.run(240);
    assert_eq!(["ate", "finished", "failed"].map(|name| sim.count(name)), [1, 1, 1]);
}

#[test]
fn the_end_of_a_reaction_to_one_call_leaves_another_call_in_mind() {
    let rest = "reactions.first.do = ['face ping 2']\nreactions.second = { do = ['face pong'], scale = 0.6 }\n\
                [calls.ping]\nheeded_by = ['ant']\n[calls.pong]\nheeded_by = ['ant']";
    let mut sim = ant("a...", rest);
    for call in 0..2 {
        sim.world.make_call(tinyfauna_core::world::CallId::new(call), at(3, 0), None, None).unwrap();
        sim.run(20);
    }
    sim.run(120);
    assert_eq!(sim.count("finished"), 2);
}
