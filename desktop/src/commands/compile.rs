//! `compile`: a scene as the bytes that a game loads, or as a C header that holds them.

use std::fmt::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use tinyfauna_core::world::{ReactionId, Scene};

use crate::device::Board;
use crate::output::{Kind, Output};
use crate::report::{Outcome, note};
use crate::scene::{compile_for_any_game, source};
use crate::warnings::Warnings;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A TOML file or a built-in name
    scene: PathBuf,
    /// Where to write it. A name that ends in .h gets a C header
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = source(&args.scene)?;
    let compiled = compile_for_any_game(&source)?;
    Warnings::report(&source, &compiled, Board::ALL)?;
    let scene = compiled.scene();
    let out = Output::create("--out", Kind::CompiledScene, &args.out)?;
    if args.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("h")) {
        let stem = args.out.file_stem().unwrap_or_default().to_string_lossy();
        out.finish_with(header(scene, &stem)?.as_bytes())?;
    } else {
        out.finish_with(scene.bytes())?;
    }
    note(format_args!("Compiled {} to {} bytes", scene.name(), scene.bytes().len()));
    Ok(Outcome::Success)
}

/// A name in capitals, with `_` for whatever C does not allow.
fn capitals(name: &str) -> String {
    name.chars()
        .map(|letter| if letter.is_ascii_alphanumeric() { letter.to_ascii_uppercase() } else { '_' })
        .collect()
}

fn header(scene: Scene<'_>, stem: &str) -> Result<String, fmt::Error> {
    let lead = if stem.starts_with(|letter: char| letter.is_ascii_alphabetic()) { "" } else { "SCENE_" };
    let prefix = format!("{lead}{}", capitals(stem));
    let mut text = String::from("// A scene, written by `tinyfauna compile`.\n");
    writeln!(text, "#ifndef {prefix}_SCENE_H\n#define {prefix}_SCENE_H\n\n#include \"tinyfauna.h\"\n")?;
    writeln!(text, "// The length of the uint32_t array that tf_world_create needs.")?;
    writeln!(text, "#define {prefix}_MEMORY_WORDS (TF_WORLD_WORDS + {})", scene.memory_words())?;
    writeln!(text)?;
    let ids = ids(scene);
    for (name, id) in &ids {
        if ids.iter().filter(|(other, _)| other == name).count() == 1 {
            writeln!(text, "#define {prefix}_{name} {id}")?;
        } else {
            writeln!(text, "// {prefix}_{name} is left out, as number {id} is not its only meaning.")?;
        }
    }
    writeln!(text, "\nstatic const uint8_t {}_scene[{}] = {{", prefix.to_lowercase(), scene.bytes().len())?;
    for row in scene.bytes().chunks(16) {
        let row: Vec<_> = row.iter().map(|byte| format!("{byte:#04x},")).collect();
        writeln!(text, "    {}", row.join(" "))?;
    }
    writeln!(text, "}};\n\n#endif")?;
    Ok(text)
}

/// Everything that the C library knows by a number, with its name in C.
fn ids(scene: Scene<'_>) -> Vec<(String, usize)> {
    let mut ids = Vec::new();
    let mut add = |kind: &str, names: Vec<(usize, &str)>| {
        ids.extend(names.into_iter().map(|(id, name)| (capitals(&format!("{kind}_{name}")), id)));
    };
    add("species", scene.species().map(|species| species.name()).enumerate().collect());
    add("terrain", scene.terrains().map(|terrain| terrain.name()).enumerate().collect());
    add("item", scene.items().map(|item| item.name()).enumerate().collect());
    add("call", scene.calls().map(|(_, name)| name).enumerate().collect());
    for species in scene.species().skip(1) {
        let own = |kind: &str| format!("{}_{kind}", species.name());
        let reaction = |id: u8| Some((id.into(), species.reaction_name(ReactionId::new(id))?));
        let is_reflex = |&(id, _): &(usize, _)| ReactionId::new(id as u8).is_reflex();
        let (reflexes, reactions) = (0..=u8::MAX).filter_map(reaction).partition(is_reflex);
        add(&own("reaction"), reactions);
        add(&own("reflex"), reflexes);
        add(&own("state"), species.states().map(|state| state.name()).enumerate().collect());
        add(&own("need"), species.needs().enumerate().collect());
        add(&own("trait"), species.traits().enumerate().collect());
    }
    ids
}
