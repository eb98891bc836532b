//! One scene played on the emulated board, with the host checking every hash.

use std::iter;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tinyfauna::device::{Chip, Timing};
use tinyfauna_core::world::Scene;
use tinyfauna_firmware::{BuiltIn, Button, Buttons, Screen, Session};
use tinyfauna_tests::crowd::Activity;
use tinyfauna_tests::device::{Board, Cost, Firmware, Sample, Setup, Twin, Work, wandering_player};

/// It has the most to do in a frame: a battery, a piezo and a tearing signal.
pub(crate) const BOARD: Board = Board::Picosystem;

/// The name under which `life` is run at its top speed. Under any other, it has one tick a frame.
pub(crate) const FAST_FORWARD: &str = "life-fast";

/// The scene whose player must walk east to start its second stage.
pub(crate) const TWO_STAGES: &str = "second_stage";

const TOP_SPEED: usize = 8;
/// What an RP2350 waits for a word that is not in its flash cache. Its emulator only counts those.
const RP2350_MISS_CYCLES: u64 = 108;

fn player(name: &str, scene: Scene<'_>) -> impl Iterator<Item = Buttons> {
    let to_the_rock = if name == TWO_STAGES { 30 } else { 0 };
    let doublings = if name == FAST_FORWARD { TOP_SPEED.ilog2() as usize } else { 0 };
    let has_speeds = scene.species().next().is_none_or(|player| player.limit() == 0);
    let unused = if has_speeds { Buttons::from(Button::X).with(Button::B) } else { Buttons::NONE };
    iter::repeat_n([Button::X.into(), Buttons::NONE], doublings)
        .flatten()
        .chain(iter::repeat_n(Button::Right.into(), to_the_rock))
        .chain(wandering_player(1).map(move |held| held.iter().filter(|&b| !unused.contains(b)).collect()))
}

/// An RP2350 paints each strip while the one before is on the wire.
fn frame_ms(cost: &Cost, chip: Chip) -> f64 {
    let charged = |work: Work| Work { cycles: work.cycles + work.misses * RP2350_MISS_CYCLES, ..work }.ms();
    match chip {
        Chip::Rp2350 => charged(cost.update).max(cost.background_ms) + charged(cost.draw).max(cost.draw_ms),
        _ => cost.frame_ms(),
    }
}

pub(crate) struct Run {
    pub(crate) name: String,
    pub(crate) firmware: &'static Firmware,
    /// The frames of play.
    pub(crate) costs: Vec<Cost>,
    /// The worst of those, of the pause menu's and of the mind view's.
    pub(crate) worst_frame: Cost,
    /// How long that takes.
    pub(crate) worst_ms: f64,
    /// The work of the frame that paused and saved it, if it is a game. The flash's own time is left out.
    pub(crate) save_ms: f64,
    /// What `tinyfauna check` expects that frame to take.
    pub(crate) expected_ms: f64,
    pub(crate) profile: Vec<Sample>,
    pub(crate) activity: Activity,
    pub(crate) static_bytes: u32,
    pub(crate) stack_peak: u32,
    pub(crate) second_stack_peak: u32,
    /// How many frames, of play or after it, could not be sketched and were painted by core 0.
    pub(crate) direct_frames: usize,
    pub(crate) torn_frames: u32,
    /// The panel at the end of play.
    pub(crate) picture: PathBuf,
}

impl Run {
    /// Plays a scene with seed 1, unless it fixes another. One that is not built in is packed.
    pub(crate) fn new(name: &str, scene: Scene<'_>, frames: usize, profile: bool) -> Result<Self> {
        Self::on(BOARD, name, scene, frames, profile)
    }

    /// The same, on any board.
    pub(crate) fn on(
        board: Board,
        name: &str,
        scene: Scene<'_>,
        frames: usize,
        profile: bool,
    ) -> Result<Self> {
        let is_built_in = BuiltIn::ALL.iter().any(|built_in| built_in.bytes() == scene.bytes());
        let pack = if is_built_in { &[][..] } else { &[scene] };
        let mut twin = Twin::new(board, Setup { profile, ..Setup::default() }, pack)?;
        twin.choose(&["Seed"])?;
        twin.press(Button::Up)?;
        twin.press(Button::A)?;
        if is_built_in {
            twin.start_built_in(scene.name())?;
        } else {
            twin.start(&["Your scenes", scene.name()])?;
        }
        twin.emulator.take_profile()?;

        let (first, mut script) = (twin.costs.len() + 1, Vec::new());
        for buttons in player(name, scene).take(frames) {
            script.push(if twin.app.screen() == Screen::Playing { buttons } else { Buttons::NONE });
            twin.frame(script[script.len() - 1])?;
        }
        let is_fast = twin.ticks as usize > frames * (TOP_SPEED - 1);
        ensure!(is_fast == (name == FAST_FORWARD), "{frames} frames took {} ticks", twin.ticks);
        let (profile, picture) =
            (twin.emulator.take_profile()?, twin.save_picture(&format!("bench-{name}"))?);
        let activity = activity(scene, &twin, &script)?;

        let mut saving = None;
        if twin.app.screen() == Screen::Playing {
            let writes = twin.report.flash_writes;
            twin.press(Button::Y)?;
            // Pausing saves a game, which takes many frames' time while nothing moves. That is a figure of its own.
            saving = (twin.report.flash_writes > writes).then_some(first + frames);
            twin.choose(&["Mind view"])?;
            iter::repeat_n([Button::Right, Button::A, Button::Down], 4)
                .flatten()
                .try_for_each(|b| twin.press(b))?;
        }
        twin.frame(Buttons::NONE)?;
        let ms = |cost: &Cost| frame_ms(cost, board.chip());
        let worst = (first..twin.costs.len())
            .filter(|&frame| Some(frame) != saving)
            .map(|frame| &twin.costs[frame])
            .max_by(|a, b| ms(a).total_cmp(&ms(b)))
            .context("no frame was drawn")?;
        Ok(Self {
            name: name.into(),
            firmware: twin.emulator.firmware,
            costs: twin.costs[first..first + frames].into(),
            worst_frame: worst.clone(),
            worst_ms: ms(worst),
            save_ms: saving.map_or(0.0, |frame| twin.costs[frame].update.ms()),
            expected_ms: Timing::of(scene)?.frame_ms(board),
            profile,
            activity,
            static_bytes: twin.emulator.static_bytes()?,
            stack_peak: twin.report.stack_peak,
            second_stack_peak: twin.report.second_stack_peak,
            direct_frames: twin.costs[first..].iter().filter(|cost| cost.painting.is_none()).count(),
            torn_frames: twin.report.torn_frames,
            picture,
        })
    }

    /// A span's work in each frame of play.
    pub(crate) fn work(&self, span: &str) -> impl Iterator<Item = Work> {
        self.costs.iter().map(move |cost| match span {
            "drawing" => cost.draw,
            "painting" => cost.painting.unwrap_or_default(),
            _ => cost.spans.get(span).copied().unwrap_or_default(),
        })
    }

    pub(crate) fn cycles(&self, span: &str) -> impl Iterator<Item = u64> {
        self.work(span).map(|work| work.cycles)
    }

    pub(crate) fn worst(&self, span: &str) -> u64 {
        self.cycles(span).max().unwrap_or(0)
    }

    pub(crate) fn per_creature_tick(&self, span: &str) -> f64 {
        self.cycles(span).sum::<u64>() as f64 / self.activity.creature_ticks as f64
    }
}

/// The firmware does not report events, so the host plays the run again for them.
fn activity(scene: Scene<'_>, twin: &Twin, script: &[Buttons]) -> Result<Activity> {
    let played = twin.app.session().context("the scene is not running")?;
    ensure!(played.seed() == scene.seed().unwrap_or(1), "the seed is {}", played.seed());
    let mut session =
        Session::new(scene, played.seed(), vec![0; scene.memory_words()]).ok().context("no start")?;
    let mut activity = Activity::default();
    // A scene that can be sped up has more ticks than frames.
    for &buttons in script.iter().chain(iter::repeat(&Buttons::NONE)).take(played.now() as usize) {
        session.tick_with(buttons, |event| activity.note(event));
        activity.count(session.world());
    }
    ensure!(played.now() as usize != script.len() || session.hash() == played.hash(), "the replay differs");
    Ok(activity)
}
