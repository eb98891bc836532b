//! What the laws promise beyond the cases.

use std::collections::HashMap;

use tinyfauna::Script;
use tinyfauna_core::authoring::Source;
use tinyfauna_core::world::{Event, Failure, Order};
use tinyfauna_firmware::BuiltIn;

use super::play::{Play, distance, each, each_of};

const PADDOCK: &str = "map.tiles = '''
##############
#~~..........#
#~~....a...b.#
#............#
##############
'''
";

#[test]
fn every_reaction_that_begins_ends_once_before_the_next_begins() {
    let compiled = Source::new("savanna", BuiltIn::find("savanna").unwrap().source()).compile().unwrap();
    let script = Script::default();
    let mut play = Play::new(&compiled, &script, 1);
    play.run(300);
    let mut begun = HashMap::new();
    for &(time, event) in &play.events {
        match event {
            Event::Began { creature, reaction, .. } => {
                assert_eq!(begun.insert(creature, reaction), None, "{time}: {event:?}")
            }
            Event::Finished { creature, reaction, .. }
            | Event::Failed { creature, reaction, .. }
            | Event::Interrupted { creature, reaction, .. } => {
                assert_eq!(begun.remove(&creature), Some(reaction), "{time}: {event:?}")
            }
            _ => {}
        }
    }
    assert!(begun.keys().all(|&creature| play.world().creature(creature).is_some()));
    assert!(["finished", "failed", "interrupted"].iter().all(|name| play.count(name) > 0));
}

#[test]
fn an_attack_is_done_at_its_kill_and_the_steps_after_it_follow() {
    let scene = format!(
        "{PADDOCK}calls.howl = {{ heeded_by = ['wolf'] }}
        spawn = [{{ species = 'wolf', marker = 'a' }}, {{ species = 'hen', marker = 'b' }}]
        species.hen = {{ walk = 8, run = 8 }}
        [species.wolf]
        eats = ['hen']
        stimuli.hunger = 0.6
        senses.view = 360
        life.starve = 0
        reactions.attack.do = ['attack', 'call howl']"
    );
    each_of(&Source::new("kill", scene), "", |play| {
        play.until(90, |play| play.count("died") == 1);
        play.run(1);
        assert_eq!((play.count("called"), play.count("finished")), (1, 1));
    });
}

#[test]
fn a_dog_that_is_told_to_follow_leaves_to_drink_and_comes_back() {
    let scene = format!(
        "{PADDOCK}spawn = [{{ species = 'dog', marker = 'a' }}, {{ species = 'post', marker = 'b' }}]
        species.post = {{ roam = 'still' }}
        [species.dog]
        obeys = true
        senses.smell = 200
        zones.green = 200
        needs.thirst = {{ rises = 20, kills = 10 }}
        reactions.drink = {{ do = ['go water', 'lower thirst'], thirst = 1 }}"
    );
    each_of(&Source::new("order", scene), "", |play| {
        let (dog, post) = (play.one("dog").id(), play.one("post").id());
        play.game.world_mut().order(dog, Order::Follow(post)).unwrap();
        let beside =
            play.time(120, |play| distance(play.one("dog").position(), play.one("post").position()) < 40.0);
        assert!(play.count("finished") >= 4 && play.count("order_ended") == 0 && beside > 20.0, "{beside}");
    });
}

#[test]
fn an_alarm_dies_out_although_each_takes_time_to_pass_it_on() {
    each("laws/slow_relay", |play| {
        play.run(60);
        let calls = play.times("called");
        assert!(calls.len() >= 4 && calls.iter().all(|&time| time < 10.0), "{calls:?}");
    });
}

#[test]
fn a_fenced_pond_does_not_push_an_open_one_out_of_mind() {
    each("laws/fenced_pond", |play| {
        play.run(180);
        assert_eq!(play.count("died"), 0);
    });
}

#[test]
fn one_that_is_starving_does_not_wait_its_turn_at_a_meal() {
    each("laws/thin_cake", |play| {
        play.run(180);
        assert_eq!(play.count("died"), 0);
    });
}

#[test]
fn a_reaction_that_goes_to_a_store_takes_what_was_delivered_there() {
    each("laws/two_stages", |play| {
        play.until(30, |play| play.count("dropped") == 2);
        assert!(play.world().items().all(|log| log.position().x.pixels() > 240));
    });
}

#[test]
fn waiting_for_a_threat_to_go_is_no_stall() {
    each("laws/cat_in_the_way", |play| {
        play.run(120);
        let stalled =
            |(_, event): &(f64, Event)| matches!(event, Event::Failed { why: Failure::Stalled, .. });
        assert!(play.count("noticed") > 0 && !play.events.iter().any(stalled));
    });
}
