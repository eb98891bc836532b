//! `tinyfauna run`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::{Map, json};
use tinyfauna_firmware::ScreenSize;

use crate::events::EventLog;
use crate::output::{Kind, Output, Written, ensure_distinct, is_stdout};
use crate::picture::{Gif, Picture, TICKS_PER_GIF_FRAME};
use crate::population::Ceilings;
use crate::recording::{MAX_TICKS, Recording};
use crate::report::{Outcome, note, progress_bar, unless_closed};
use crate::scene::{Game, SceneFile};
use crate::script::Script;
use crate::table::Table;
use crate::text::{json_line, printable_cell};
use crate::trace;
use crate::units::{hex, seconds};
use crate::warnings::load_and_warn;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A built-in scene or a TOML file
    scene: PathBuf,
    /// The seed [default: the scene's own, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// How many ticks to run, at 30 a second [default: as long as the input, or 1800]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// The player's buttons: lines of `TICKS BUTTONS`, such as `30 right+a` or `15 -`, or a recording
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every tick's state as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write every event as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write the handheld's screen at the last tick
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the handheld's screen over the whole run
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// The size of the handheld's screen, from 128x128 to 320x240
    #[arg(long, value_name = "WxH", default_value_t)]
    screen: ScreenSize,
    /// Write a recording, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Args {
    fn outputs(&self) -> Vec<(&'static str, &Path)> {
        [
            ("--trace", &self.trace),
            ("--events", &self.events),
            ("--png", &self.png),
            ("--gif", &self.gif),
            ("--record", &self.record),
        ]
        .into_iter()
        .filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
        .collect()
    }

    fn check_outputs(&self) -> Result<()> {
        let mut outputs = self.outputs();
        // JSON Lines and a JSON result can share stdout: the result is one more line.
        if self.json && ![&self.trace, &self.events].into_iter().flatten().any(|path| is_stdout(path)) {
            outputs.push(("--json", Path::new("-")));
        }
        ensure_distinct(&outputs)
    }
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let scene = load_and_warn(&args.scene)?;
    let script = Script::load(args.input.as_deref())?;
    let ticks = script.run_length(args.ticks);
    ensure!(args.record.is_none() || ticks <= MAX_TICKS, "a recording holds at most {MAX_TICKS} ticks");
    args.check_outputs()?;
    let mut game = scene.start(args.seed)?;

    // Every file is opened first, so that a wrong path is known before a long run.
    let open = |flag, kind, path: &Option<PathBuf>| {
        path.as_deref().map(|path| Output::create(flag, kind, path)).transpose()
    };
    let mut trace = open("--trace", Kind::JsonLines, &args.trace)?;
    let picture = open("--png", Kind::Png, &args.png)?;
    let mut log = open("--events", Kind::JsonLines, &args.events)?.map(|out| (out, EventLog::default()));
    let mut gif = open("--gif", Kind::Gif, &args.gif)?.map(|out| Gif::new(out, args.screen)).transpose()?;
    let mut recording = open("--record", Kind::Recording, &args.record)?
        .map(|out| (out, Recording::start(scene.clone(), &game)));
    let writes_files = args.outputs().iter().any(|(_, path)| !is_stdout(path));
    let writes_stdout = args.outputs().iter().any(|(_, path)| is_stdout(path));
    // When the reader of stdout has had enough, the files are still finished.
    let is_open = |written: Result<()>| {
        if writes_files { unless_closed(written).map(|open| open.is_some()) } else { written.map(|()| true) }
    };

    let progress = progress_bar(ticks.into(), "ticks", !writes_stdout);
    let (mut creature_ticks, mut events) = (0, Vec::new());
    let mut ceilings = Ceilings::new(&scene);
    for buttons in script.buttons() {
        if let Some(out) = &mut trace
            && !is_open(trace::write_line(out, &scene, &game))?
        {
            trace = None;
        }
        if let Some(out) = gif.as_mut().filter(|_| game.now().is_multiple_of(TICKS_PER_GIF_FRAME))
            && !is_open(out.push(&Picture::of(&game.painter(args.screen))))?
        {
            gif = None;
        }
        if game.now() == ticks {
            break;
        }
        events.clear();
        let buttons = script.press(&game, buttons);
        game.tick_with(buttons, |event| events.push(event));
        if let Some((out, writer)) = &mut log
            && !is_open(writer.write(out, &scene, &game, &events))?
        {
            log = None;
        }
        creature_ticks += scene.animals().map(|(id, _)| u64::from(game.world().population(id))).sum::<u64>();
        ceilings.count(&game);
        if let Some((_, recording)) = &mut recording {
            recording.push(buttons, &game);
        }
        if game.now().is_multiple_of(1024) {
            progress.set_position(game.now().into());
        }
    }
    progress.finish_and_clear();

    let closed = [
        trace.map(Output::close),
        log.map(|(out, _)| out.close()),
        gif.map(|gif| gif.finish()?.close()),
        picture.map(|out| out.close_with(&Picture::of(&game.painter(args.screen)).png()?)),
        recording.map(|(out, recording)| out.close_with(&recording.encode()?)),
    ];
    let written = closed.into_iter().flatten().map(unless_closed).collect::<Result<Vec<_>>>()?;
    match (args.json, writes_stdout) {
        (true, _) => {
            ceilings.sentences(&scene).for_each(note);
            Output::print(json_line(&as_json(&scene, &game, creature_ticks, &ceilings))?)?;
        }
        (false, false) => Output::print(as_text(&scene, &game, &ceilings))?,
        (false, true) => note(as_text(&scene, &game, &ceilings).trim_end()),
    }
    written.into_iter().flatten().try_for_each(Written::put_in_place)?;
    Ok(Outcome::Success)
}

fn as_json(scene: &SceneFile, game: &Game, creature_ticks: u64, ceilings: &Ceilings) -> serde_json::Value {
    let at_limit: Map<_, _> =
        scene.animals().map(|(id, name)| (name.into(), ceilings.share(id).into())).collect();
    let population: Map<_, _> =
        scene.animals().map(|(id, name)| (name.into(), game.world().population(id).into())).collect();
    json!({
        "scene": scene.name(),
        "seed": game.seed(),
        "ticks": game.now(),
        "hash": hex(game.hash()),
        "creature_ticks": creature_ticks,
        "population": population,
        "outcome": game.outcome().map(|outcome| outcome.name()),
        "score": game.score(),
        "ending": game.ending().map(|(heading, line)| [heading.to_owned(), line.to_owned()]),
        "at_limit": at_limit,
    })
}

fn as_text(scene: &SceneFile, game: &Game, ceilings: &Ceilings) -> String {
    let mut text = format!(
        "{}, seed {}, {} ticks ({:.1} s), hash {}\n",
        scene.name(),
        game.seed(),
        game.now(),
        seconds(game.now()),
        hex(game.hash())
    );
    if game.outcome().is_some() || game.score() > 0 {
        let outcome = game.outcome().map_or("still playing", |outcome| outcome.name());
        text += &format!("{outcome}, score {}\n", game.score());
    }
    if let Some((heading, line)) = game.ending() {
        text += &format!("{heading}\n{}\n", printable_cell(&*line));
    }
    let mut table = Table::with_heading(["species", "alive"]);
    for (id, name) in scene.animals() {
        table.row([name.into(), game.world().population(id).to_string()]);
    }
    let limits: String = ceilings.sentences(scene).map(|sentence| format!("\n{sentence}\n")).collect();
    format!("{text}\n{table}{limits}")
}
