//! Measures the shipped firmware on an emulated RP2040, and fails if it breaks a budget.
//!
//! Emulated cycles are exact and repeatable. They include a model of the flash cache.

mod budgets;
mod crowding;
mod estimates;
mod profile;
mod run;
mod tables;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use tinyfauna_core::authoring::Source;
use tinyfauna_firmware::BuiltIn;
use tinyfauna_tests::crowd;

use run::Run;

/// Measures the shipped firmware on an emulated RP2040.
#[derive(Parser)]
struct Options {
    /// End with the headline figures as a line of JSON
    #[arg(long, conflicts_with = "scene")]
    json: bool,
    /// Measure one scene only: a built-in name, `rush`, `learners`, `crowds`, `dear`, or the full path of a TOML file
    #[arg(long)]
    scene: Option<String>,
    /// How long to play that scene
    #[arg(long, default_value_t = 300, requires = "scene", value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Show where its cycles go, in all functions or in those whose name holds PART
    #[arg(long, requires = "scene", value_name = "PART")]
    profile: Option<Option<String>>,
    /// The length of each of the profile's tables
    #[arg(long, default_value_t = 40)]
    rows: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn one_scene(name: &str, options: &Options) -> Result<()> {
    if name == "crowds" {
        let crowd = BuiltIn::find("crowd").context("there is no crowd")?.scene()?;
        let (.., heaps) = crowding::measure(&Run::new("crowd", crowd, options.frames as usize, false)?)?;
        estimates::compare(&heaps);
        return Ok(());
    }
    if name == "dear" {
        let runs = estimates::play_dear_scenes()?;
        tables::frames(&runs.iter().collect::<Vec<_>>());
        estimates::compare(&runs);
        return Ok(());
    }
    let compiled;
    let scene = if let Some(built_in) = BuiltIn::find(name) {
        built_in.scene()?
    } else {
        compiled = match name {
            "rush" => crowd::rush()?,
            "learners" => crowd::learners()?,
            _ => Source::load(name)?.compile()?,
        };
        compiled.scene()
    };
    let run =
        Run::new(if name == "rush" { name } else { scene.name() }, scene, options.frames as usize, true)?;
    tables::phases(&run);
    tables::frames(&[&run]);
    estimates::compare([&run]);
    tables::code(&run, if options.profile.is_some() { options.rows } else { 0 })?;
    println!("\nThe panel at the end: {}", run.picture.display());
    options.profile.as_ref().map_or(Ok(()), |part| profile::print(&run, part.as_deref(), options.rows))
}

fn main() -> ExitCode {
    let options = Options::parse();
    let result = match &options.scene {
        Some(name) => one_scene(name, &options),
        None => budgets::measure(options.json),
    };
    result
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
