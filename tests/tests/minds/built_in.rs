//! The built-in scenes show no folly, and their groups read as individuals.

use rayon::prelude::*;
use tinyfauna::Script;
use tinyfauna::audit::Report;
use tinyfauna_core::authoring::Source;
use tinyfauna_core::math::Length;
use tinyfauna_firmware::BuiltIn;

use super::play::Play;

fn source(built_in: BuiltIn) -> Source {
    Source::new(built_in.name(), built_in.source())
}

#[test]
fn each_has_at_most_one_finding_in_ten_creature_hours() {
    for &built_in in BuiltIn::ALL.iter() {
        // Those with hundreds of animals live enough hours in fewer runs.
        let seeds = if ["crowd", "throng"].contains(&built_in.name()) { 0..2 } else { 0..20 };
        let (report, lines) = Report::of_source(&source(built_in), seeds, 5400, &Script::default()).unwrap();
        let (count, hours) = (report.count(), report.creature_hours());
        println!("{}: {count} findings in {hours:.0} creature-hours", built_in.name());
        assert!(count as f64 <= 0.1 * hours, "{}: {lines:#?}", built_in.name());
    }
}

/// The percentage of the time for which an animal has three others within 12 pixels.
fn time_in_heaps(name: &str, input: &str, seconds: u32) -> f64 {
    let compiled = source(BuiltIn::find(name).unwrap()).compile().unwrap();
    let script = Script::parse("input", input).unwrap();
    let count = |seed| {
        let (mut play, mut heaped, mut all) = (Play::new(&compiled, &script, seed), 0, 0);
        for _ in 0..seconds {
            play.run(1);
            let places: Vec<_> = play.world().creatures().map(|one| one.position()).collect();
            let near = |&place| {
                places.iter().filter(|other| other.is_within(place, Length::from_pixels(12))).count()
            };
            heaped += places.iter().filter(|place| near(place) > 3).count();
            all += places.len();
        }
        (heaped, all)
    };
    let (heaped, all) = (0..6).into_par_iter().map(count).reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    100.0 * heaped as f64 / all as f64
}

#[test]
fn those_at_a_kill_and_a_flock_that_follows_a_whistle_do_not_pile_up() {
    let whistling = "2 b\n28 up\n30 -\n".repeat(6) + &"2 b\n58 -\n".repeat(10);
    let shares = [time_in_heaps("savanna", "", 240), time_in_heaps("shepherd", &whistling, 32)];
    println!("{shares:.2?}");
    assert!(shares.iter().all(|&share| share < 2.0), "{shares:?}");
}
