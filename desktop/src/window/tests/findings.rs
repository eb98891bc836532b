//! The audit's findings in the window, and opening at one.

use egui_kittest::kittest::Queryable;
use tinyfauna_core::authoring::Source;

use super::Bench;
use crate::audit::Report;
use crate::opening::Moment;
use crate::script::Script;

const STUCK: &str = "map.tiles = '''
##########
#........#
##########
'''
routes.beat.nodes = [[1, 1], [8, 1]]
spawn = [{ species = 'guard', at = [1, 1], route = 'beat' }]
species.guard = { walk = 0, life.awake = 0 }
";

#[test]
fn the_window_opens_paused_at_a_finding_and_tells_of_it() {
    let (report, _) = Report::of_source(&Source::new("stuck", STUCK), 1..2, 900, &Script::default()).unwrap();
    let (_, finding) = report.groups[0].findings[0];
    let mut bench = Bench::file(STUCK);
    let moment =
        Moment { script: Script::default(), tick: Some(finding.tick), creature: Some(finding.creature) };
    bench.window.state_mut().go_to(&moment).unwrap();
    bench.window.run_steps(5);
    assert_eq!(bench.game().now(), finding.tick);
    bench.click("Story");
    bench.window.get_by_label_contains("was trying to move for `roam`, and got nowhere");
}

#[test]
fn a_creature_that_is_not_there_is_refused() {
    let creature = Some(tinyfauna_core::world::CreatureId::new(77));
    let moment = Moment { script: Script::default(), tick: Some(9), creature };
    let error = Bench::file(STUCK).window.state_mut().go_to(&moment).unwrap_err();
    assert_eq!(error.to_string(), "there is no creature 77 at tick 9");
}
