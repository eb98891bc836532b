//! The whole benchmark: every built-in scene, the worst cases, and the budgets that they must keep.

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::{Map, Value};
use tinyfauna_core::authoring::Source;
use tinyfauna_core::world::Scene;
use tinyfauna_firmware::{BuiltIn, pack};
use tinyfauna_tests::crowd;
use tinyfauna_tests::device::{Board, Firmware};

use crate::run::{BOARD, FAST_FORWARD, Run};
use crate::{crowding, estimates, tables};

const RAM_BYTES: u32 = 264 * 1024;
const CROWD_FRAMES: usize = 3000;
const OTHER_FRAMES: usize = 600;
/// Thirty frames a second.
const FRAME_MS: f64 = 1000.0 / 30.0;

/// A figure is held to a real limit, or to within a tenth of what docs/reference/performance.md gives for it.
#[derive(Clone, Copy, Debug)]
enum Budget {
    AtMost(f64),
    AtLeast(f64),
}

impl Budget {
    fn tenth_above(figure: f64) -> Self {
        Self::AtMost(figure * 1.1)
    }

    fn tenth_below(figure: f64) -> Self {
        Self::AtLeast(figure * 0.9)
    }

    fn allows(self, figure: f64) -> bool {
        match self {
            Self::AtMost(most) => figure <= most,
            Self::AtLeast(least) => figure >= least,
        }
    }
}

/// What one more creature adds to the world's memory, in a species that leaves no prints.
fn bytes_per_creature() -> Result<f64> {
    let bytes = |count: u32| -> Result<f64> {
        let text = format!(
            "version = 1\nname = \"count\"\n[map]\ntiles = \"....\"\n\
             [species.ant]\n[limits]\npopulation = {{ ant = {count} }}\n"
        );
        Ok(Source::new("count.toml", text).compile()?.scene().memory_words() as f64 * 4.0)
    };
    Ok((bytes(512)? - bytes(256)?) / 256.0)
}

/// What one more of `crowd`'s animals adds, in its mix of species and with the prints that it has room for.
fn bytes_per_crowd_animal() -> Result<f64> {
    let bytes = |animals: u32| -> Result<f64> {
        Ok(crowd::with_animals(animals)?.scene().memory_words() as f64 * 4.0)
    };
    Ok((bytes(2 * crowd::ANIMALS)? - bytes(crowd::ANIMALS)?) / f64::from(crowd::ANIMALS))
}

/// The largest square of `crowd`, at its own density, that fits the board and holds 30 frames a second.
fn most_animals(runs: &mut Vec<Run>) -> Result<(u32, &'static str)> {
    let fits =
        |side: usize| anyhow::Ok(pack::fits(crowd::square(side)?.scene(), BOARD.world_words()).is_ok());
    let (mut side, mut limit) = (crowd::SIDE, "memory");
    while fits(side + 1)? {
        side += 1;
    }
    // Each run is long, so it comes down in steps of several tiles.
    for side in (crowd::SIDE..=side).rev().step_by(4) {
        let animals = crowd::animals_in_square(side);
        runs.push(Run::new(&format!("crowd-{animals}"), crowd::square(side)?.scene(), OTHER_FRAMES, false)?);
        if runs.last().is_some_and(|run| run.worst_frame.frame_ms() <= FRAME_MS) {
            return Ok((animals, limit));
        }
        limit = "time";
    }
    Ok((0, limit))
}

pub(crate) fn measure(json: bool) -> Result<()> {
    let mut flash_bytes = 0;
    for &board in Board::ALL {
        flash_bytes = Firmware::of(board)?.flash_bytes.max(flash_bytes);
    }
    let rush = crowd::rush()?;
    let plains = Source::new("plains.toml", estimates::PLAINS).compile()?;
    let life = BuiltIn::find("life").context("there is no life")?;
    let mut scenes: Vec<(&str, Scene<'_>)> =
        vec![("rush", rush.scene()), (FAST_FORWARD, life.scene()?), ("plains", plains.scene())];
    for built_in in BuiltIn::ALL {
        scenes.push((built_in.name(), built_in.scene()?));
    }
    let play = |&(name, scene): &(&'static str, Scene<'_>)| {
        let frames = match name {
            "crowd" => CROWD_FRAMES,
            FAST_FORWARD => OTHER_FRAMES / 3,
            _ => OTHER_FRAMES,
        };
        Run::new(name, scene, frames, name == "crowd").context(name)
    };
    let (learners, control) = (crowd::learners()?, BuiltIn::find("crowd").context("there is no crowd")?);
    let built_ins = 3..scenes.len();
    scenes.extend([("learners", learners.scene()), ("control", control.scene()?)]);
    let mut larger = Vec::new();
    let (runs, most) =
        rayon::join(|| scenes.par_iter().map(play).collect::<Result<Vec<_>>>(), || most_animals(&mut larger));
    let (runs, most) = (runs?, most?);
    let (rush, fast_forward, plains, built_in) = (&runs[0], &runs[1], &runs[2], &runs[built_ins.clone()]);
    let [learners, control] = [0, 1].map(|place| runs[built_ins.end + place].per_creature_tick("tick"));
    let find = |name: &str| {
        built_in.iter().find(|run| run.name == name).with_context(|| format!("there is no {name}"))
    };
    let (crowd, savanna, throng) = (find("crowd")?, find("savanna")?, find("throng")?);
    let all: Vec<_> = runs.iter().chain(&larger).collect();

    [crowd, rush, plains, savanna, throng].into_iter().for_each(tables::phases);
    tables::frames(&all);
    let hot_flash_bytes = tables::code(crowd, 0)?;
    let (dearest_look, heap_growth, heaps) = crowding::measure(crowd)?;
    let dear = estimates::play_dear_scenes()?;
    let misfit = estimates::compare(built_in.iter().chain([plains, rush]).chain(&heaps).chain(&dear));
    println!();
    larger.iter().for_each(|run| println!("{}: {}", run.name, run.activity));
    println!("The most animals at 30 frames a second: {}, limited by {}.\n", most.0, most.1);

    let stack_peak = all.iter().map(|run| run.stack_peak).max().unwrap_or(0);
    let worst_frame = built_in
        .iter()
        .filter(|run| run.name != throng.name)
        .map(|run| run.worst_frame.frame_ms())
        .fold(0.0, f64::max);
    let (above, below) = (Budget::tenth_above, Budget::tenth_below);
    let figures = [
        ("cycles_per_creature_tick", crowd.per_creature_tick("tick"), above(2300.0)),
        ("plains_cycles_per_creature_tick", plains.per_creature_tick("tick"), above(2945.0)),
        ("cycles_of_learners_over_others", learners / control, Budget::AtMost(1.1)),
        ("plains_worst_frame_ms", plains.worst_frame.frame_ms(), above(29.4)),
        ("hash_cycles_per_crowd_animal", crowd.per_creature_tick("world hash"), above(400.0)),
        ("worst_tick_cycles", crowd.worst("tick").max(rush.worst("tick")) as f64, above(1_783_750.0)),
        ("worst_frame_ms", worst_frame, above(25.2)),
        ("throng_frame_ms", throng.worst_frame.frame_ms(), Budget::AtMost(FRAME_MS)),
        ("fast_forward_frame_ms", fast_forward.worst_frame.frame_ms(), above(50.3)),
        ("village_save_ms", find("village")?.save_ms, above(26.8)),
        ("torn_frames", built_in.iter().map(|run| run.torn_frames).sum::<u32>().into(), Budget::AtMost(0.0)),
        // docs/reference/scene.md promises this limit.
        ("bytes_per_creature", bytes_per_creature()?, Budget::AtMost(96.0)),
        ("bytes_per_crowd_animal", bytes_per_crowd_animal()?, Budget::AtMost(144.0)),
        ("ram_free_bytes", (RAM_BYTES - crowd.static_bytes - stack_peak).into(), below(3104.0)),
        ("flash_bytes", flash_bytes as f64, above(641.0 * 1024.0)),
        ("tick_bytes_run_from_flash", hot_flash_bytes.into(), above(25_056.0)),
        ("dearest_look_cycles", dearest_look, above(26_934.0)),
        ("growth_on_one_tile", heap_growth, above(0.98)),
        ("check_is_out_by_a_factor", misfit, Budget::AtMost(1.3)),
        ("most_animals", most.0.into(), below(715.0)),
    ];
    let (mut object, mut broken) = (Map::new(), Vec::new());
    for (name, figure, budget) in figures {
        let shown = (figure * 100.0).round() / 100.0;
        let verdict = if budget.allows(figure) { "" } else { "  BROKEN" };
        println!("{name:<32} {shown:>10}  {budget:.2?}{verdict}");
        object
            .insert(name.into(), if shown.fract() == 0.0 { Value::from(shown as u64) } else { shown.into() });
        broken.extend((!budget.allows(figure)).then_some(name));
    }
    if json {
        println!("{}", Value::Object(object));
    }
    for run in larger.iter().chain([crowd, throng]) {
        run.activity.check_floors().with_context(|| format!("{} is too idle", run.name))?;
    }
    ensure!(broken.is_empty(), "over budget: {}", broken.join(", "));
    Ok(())
}
