//! `tinyfauna audit`

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};
use tinyfauna_core::authoring::Source;

use super::sweep::parse_seeds;
use crate::audit::{Finding, Group, Report, Wording};
use crate::output::Output;
use crate::report::{Outcome, progress_bar, unless_closed};
use crate::scene::{self, SceneFile};
use crate::script::Script;
use crate::text::{json_line, printable};
use crate::units::pixels;
use crate::warnings::load_and_warn;

/// Three minutes, which is long enough for most needs to kill.
const DEFAULT_TICKS: u32 = 5400;
/// How many of a group's findings the text tells of.
const SHOWN: usize = 2;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A built-in scene or a TOML file
    scene: PathBuf,
    /// The seeds to run, from A up to but not including B
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, default_value = "0..20")]
    seeds: Range<u64>,
    /// How many ticks each run lasts, at 30 a second [default: 5400, or as long as a longer input]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    ticks: Option<u32>,
    /// The player's buttons in every run, as for `run`
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let (scene, source) = (load_and_warn(&args.scene)?, scene::source(&args.scene)?);
    let script = Script::load(args.input.as_deref())?;
    let ticks = args.ticks.unwrap_or(script.ticks().max(DEFAULT_TICKS));
    let progress = progress_bar((args.seeds.end - args.seeds.start) * u64::from(ticks), "ticks", true);
    let report = Report::new(&scene, args.seeds.clone(), ticks, &script, &progress)?;
    progress.finish_and_clear();

    let audit = Audit { args, ticks, scene, source, report };
    unless_closed(Output::print(if args.json { json_line(&audit.as_json())? } else { audit.as_text() }))?;
    Ok(if audit.report.groups.is_empty() { Outcome::Success } else { Outcome::Differs })
}

struct Audit<'a> {
    args: &'a Args,
    ticks: u32,
    scene: SceneFile,
    source: Source,
    report: Report,
}

impl Audit<'_> {
    fn as_text(&self) -> String {
        let (Range { start, end }, report) = (&self.args.seeds, &self.report);
        let mut text = format!(
            "{}, seeds {start}..{end}, {} ticks each, {:.2} creature-hours\n\n",
            self.scene.name(),
            self.ticks,
            report.creature_hours()
        );
        for (number, group) in (1..).zip(&report.groups) {
            text += &format!("{number}. {}\n", self.group_as_text(group));
        }
        text += &match report.count() {
            0 if report.creature_ticks == 0 => "There was no animal to watch.\n".into(),
            0 => "No findings.\n".into(),
            count => format!(
                "{}, with {}: {:.2} for each creature-hour.\n",
                counted(count, "finding"),
                counted(report.groups.len(), "cause"),
                count as f64 / report.creature_hours()
            ),
        };
        printable(text)
    }

    fn group_as_text(&self, group: &Group) -> String {
        let wording = Wording::new(&self.scene, &group.findings[0].1);
        let cause = wording.cause(&self.source);
        let mut text = format!(
            "{}, {}: {}, in {}\n   Likely cause: {}\n",
            wording.species(),
            group.findings[0].1.fault.name(),
            counted(group.count, "finding"),
            counted(group.seeds, "seed"),
            cause.text
        );
        if let Some((file, line)) = &cause.line {
            let written = file.text().lines().nth(*line as usize - 1).unwrap_or_default().trim();
            text += &format!(
                "     {}:{line}: {}\n",
                file.path().display(),
                &written[..written.floor_char_boundary(120)]
            );
        }
        for (seed, finding) in group.findings.iter().take(SHOWN) {
            let sentence = Wording::new(&self.scene, finding).sentence();
            text += &format!("   {sentence}\n     {}\n", self.command(*seed, finding));
        }
        text
    }

    fn as_json(&self) -> Value {
        let finding = |(seed, finding): &(u32, Finding)| {
            json!({
                "seed": seed,
                "tick": finding.tick,
                "creature": finding.creature.get(),
                "x": pixels(finding.position.x),
                "y": pixels(finding.position.y),
                "message": Wording::new(&self.scene, finding).sentence(),
                "command": self.command(*seed, finding),
            })
        };
        let group = |group: &Group| {
            let first = &group.findings[0].1;
            let wording = Wording::new(&self.scene, first);
            let cause = wording.cause(&self.source);
            json!({
                "kind": first.fault.name(),
                "species": wording.species(),
                "count": group.count,
                "seeds": group.seeds,
                "cause": cause.text,
                "file": cause.line.as_ref().map_or(&self.source, |(file, _)| file).path().display().to_string(),
                "line": cause.line.as_ref().map(|(_, line)| line),
                "findings": group.findings.iter().map(finding).collect::<Value>(),
            })
        };
        json!({
            "scene": self.scene.name(),
            "seeds": [self.args.seeds.start, self.args.seeds.end],
            "ticks": self.ticks,
            "creature_hours": self.report.creature_hours(),
            "count": self.report.count(),
            "groups": self.report.groups.iter().map(group).collect::<Value>(),
        })
    }

    /// The command that opens a finding's moment in the workbench.
    fn command(&self, seed: u32, finding: &Finding) -> String {
        let input = self.args.input.as_deref().map(|path| format!(" --input {}", argument(path)));
        format!(
            "tinyfauna play {} --seed {seed}{} --tick {} --creature {}",
            argument(&self.args.scene),
            input.unwrap_or_default(),
            finding.tick,
            finding.creature
        )
    }
}

/// A path as the user's shell and our own options would take it.
fn argument(path: &Path) -> String {
    let is_like_an_option = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if is_like_an_option { Cow::Owned(Path::new(".").join(path)) } else { Cow::Borrowed(path) };
    shell_escape::escape(path.to_string_lossy()).into_owned()
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
