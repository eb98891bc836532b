//! Conditions, ranks and tags, in a scene's own rows and in place of a built-in row's.

use crate::world::sim::*;

const HARE: &str = "[species.hare]\nfears = ['player']\nsenses.view = 360\nTIRELESS\n";

fn hare(rest: &str) -> Sim {
    Sim::new(&field(24, 9, &[('h', 12, 4), ('@', 10, 4)]), &format!("{HARE}{rest}"))
}

fn is_on(sim: &Sim, step: &str) -> bool {
    sim.first().step().is_some_and(|(_, own)| own == step)
}

#[test]
fn a_row_of_a_scenes_own_is_possible_only_while_its_facts_hold() {
    let freeze = "reactions.freeze = { when = 'threatened and not hurt', do = ['wait 60'], urgent = true }";
    let mut sim = hare(freeze);
    sim.run(60);
    assert!(is_on(&sim, "wait") && sim.gap() < 40.0);
    sim.feel(Stimulus::Health, 50);
    sim.run(60);
    assert!(!is_on(&sim, "wait") && sim.gap() > 50.0);

    let mut alone = Sim::new("h...", &format!("{HARE}{freeze}"));
    assert_eq!(alone.until(120, |sim| is_on(sim, "wait")), None);
}

#[test]
fn each_part_of_a_built_in_row_can_be_replaced() {
    let flees =
        |rest: &str| hare(&format!("reactions.keep_away = false\n{rest}")).story(90).contains(&Action::Flee);
    assert!(flees(""));
    assert!(!flees("reactions.flee.when = 'threatened and hurt'"));
    assert!(flees("reactions.flee.when = 'hurt or threatened'"));
    assert!(!flees("reactions.flee = { scale = 0.1, rank = 0 }"));
    assert!(flees(
        "reactions.flee = { scale = 0.1, rank = [{ when = 'hurt' }, { when = 'afraid', least = 0.9 }] }"
    ));
    assert!(!flees("reactions.flee.do = ['wait 1']"));
    assert!(hare("").story(30).contains(&Action::Notice));
    assert!(!hare("reflexes.notice = false").story(30).contains(&Action::Notice));
}

#[test]
fn a_row_that_engages_puts_off_later_rows_that_wait_for_leisure() {
    let steps = |tags: &str| {
        let rows = format!(
            "reactions.chore = {{ do = ['wait 1'], scale = 0.5, tags = {tags} }}\n\
             reactions.nap = {{ do = ['sleep 1'], when = 'not engaged' }}"
        );
        let mut sim = Sim::new("h...", &format!("{HARE}{rows}"));
        sim.run(20);
        sim.first().step().map(|(_, step)| step.to_owned())
    };
    assert_eq!((steps("[]").as_deref(), steps("['engages']").as_deref()), (Some("sleep"), Some("wait")));
}

#[test]
fn a_state_has_its_species_condition_unless_it_gives_another() {
    let rest = "reactions.nap = { when = 'hurt', do = ['sleep 60'] }\n\
                states.same.reactions.nap.scale = 0.9\nstates.other.reactions.nap.when = 'not hurt'";
    for (state, naps) in [(0, false), (1, true)] {
        let mut sim = Sim::new("h...", &format!("{HARE}{rest}"));
        sim.world.set_state(sim.first().id(), Some(tinyfauna_core::world::StateId::new(state))).unwrap();
        assert_eq!(sim.until(30, |sim| is_on(sim, "sleep")).is_some(), naps);
    }
}

#[test]
fn a_trait_named_rank_is_still_a_factor() {
    let naps = |rank: f64| {
        let mut sim = Sim::new(
            "h...",
            &format!("{HARE}traits.rank = {rank}\nreactions.nap = {{ do = ['sleep'], rank = 1 }}"),
        );
        sim.until(30, |sim| is_on(sim, "sleep")).is_some()
    };
    assert_eq!((naps(0.1), naps(0.9)), (false, true));
}

#[test]
fn one_that_has_run_into_a_corner_stops_and_faces_who_hurt_it() {
    let mut sim = Sim::new("@.h...\n######", HARE);
    sim.run(2);
    sim.world.damage(sim.first().id(), Score::percent(10), Some(PLAYER)).unwrap();
    let story = sim.story(150);
    assert!(story.contains(&Action::Flee) && story.last() == Some(&Action::Watch), "{story:?}");
}

#[test]
fn a_condition_gives_a_species_a_built_in_row_that_it_lacked() {
    let rest = "reactions.custom1.when = 'hurt'\nreflexes.formation.when = 'tired'";
    let mut sim = Sim::new("h...", &format!("{HARE}{rest}"));
    assert!(!sim.story(30).contains(&Action::Formation));
    sim.feel(Stimulus::Fatigue, 50);
    assert_eq!(sim.story(60).last(), Some(&Action::Formation));
}
