use super::*;

/// An ant that calls once about the player, and bugs with a reaction.
fn calling(map: &str, answer: &str, call: &str) -> Sim {
    let others = format!("[species.bug]\nIDLE\n{answer}\n[species.cow]\nIDLE");
    errand(map, "'call help player'", &format!("{others}\n[calls.help]\nheeded_by = ['ant', 'bug']\n{call}"))
}

#[test]
fn a_call_is_heard_once_through_walls_within_its_range_by_those_who_heed_it() {
    let mut sim = calling("@a#c.b.b", "", "range = 80\nlasts = 3");
    sim.run(80);
    let knows = |sim: &Sim| sim.world.creatures().map(|one| one.heard().is_some()).collect::<Vec<_>>();
    assert_eq!((knows(&sim), sim.count("heard")), (vec![false, true, false, false], 1));
    assert_eq!(sim.nth(1).position(), at(5, 0), "no reaction names the call");
    sim.run(30);
    assert_eq!(knows(&sim), [false; 4]);
}

#[test]
fn a_call_tells_where_the_target_was_and_where_the_caller_is_and_is_answered_once() {
    for (target, place, reach) in [("help", at(0, 0), 4.0), ("caller", at(3, 0), 16.0)] {
        let map = "@..a.#b\n.....#.\n.......\n#######\n.......";
        let mut sim = calling(map, &format!("reactions.answer.do = ['run {target}']"), "lasts = 60");
        sim.next("called");
        sim.world.place(PLAYER, at(6, 4)).unwrap();
        sim.next("finished");
        assert!(distance(sim.nth(1).position(), place) <= reach, "{target}");
        sim.run(60);
        assert_eq!((sim.count("began"), sim.nth(1).heard()), (2, None));
    }
}

#[test]
fn a_call_about_nothing_tells_of_where_it_came_from_and_the_newest_is_kept() {
    let calls = "[species.bug]\nIDLE\n[calls]\none.heeded_by = 'bug'\ntwo.heeded_by = 'bug'";
    let mut sim = errand("a...b", "'call one', 'wait', 'call two'", calls);
    for call in [0, 1] {
        sim.next("heard");
        assert_eq!(sim.nth(1).heard().map(|(call, place)| (call.index(), place)), Some((call, at(0, 0))));
    }
}

#[test]
fn a_listener_can_go_for_the_attacker_of_the_caller() {
    let wasp = "toughness = 1\nwalk = 0\nrun = 0\n[species.wasp]\nIDLE\nattacks = ['ant']";
    let bug = "[species.bug]\nIDLE\nreactions.rescue.do = ['attack attacker of caller']\n[calls.help]\nheeded_by = 'bug'";
    let mut sim = ant(
        "b..a.w",
        &format!("reactions.cry = {{ do = ['call help attacker'], urgent = true }}\n{wasp}\n{bug}"),
    );
    let (wasp, bug) = (sim.nth(1).id(), sim.nth(2).id());
    let is_rescue = |event: &Event| matches!(*event, Event::Bit { creature, target, .. } if (creature, target) == (bug, wasp));
    sim.until(300, |sim| sim.events.iter().any(is_rescue)).unwrap();
}
