//! Builds the two programs that run in a browser: the player, and the workbench.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tinyfauna_core::authoring::{Disk, Files};
use tinyfauna_firmware::page;
use wasmparser::{Parser, Payload, Validator};

use super::build::Build;
use super::source::default_source;
use crate::inputs;
use crate::report::note;

const MAX_PLAYER_BYTES: usize = 16 << 20;

/// The player, from a built file or the firmware's source, which by default is the program's own.
pub(crate) fn player(given: Option<&Path>) -> Result<Vec<u8>> {
    let mut path = given.map_or_else(default_source, |path| Ok(path.into()))?;
    if path.is_dir() {
        let build = Build {
            product: "the player",
            without_rust: "give --player a built player.wasm",
            command: &["build", "--features", "browser", "--bin", "browser"],
            rustflags: &["-Copt-level=2", "-Cstrip=symbols"],
            ..FOR_BROWSER
        };
        path = run(&build, &path)?;
        note(format_args!("The built player, which --player takes, is {}", path.display()));
    }
    inputs::protect(&path);
    let bytes =
        Disk.read(&path, MAX_PLAYER_BYTES + 1).with_context(|| format!("cannot read {}", path.display()))?;
    check_player(&bytes).with_context(|| format!("cannot use {} as the player", path.display()))?;
    Ok(bytes)
}

fn check_player(bytes: &[u8]) -> Result<()> {
    ensure!(bytes.starts_with(b"\0asm"), "it is not a WebAssembly file");
    ensure!(bytes.len() <= MAX_PLAYER_BYTES, "it is larger than {} MiB", MAX_PLAYER_BYTES >> 20);
    Validator::new().validate_all(bytes).context("it is damaged or cut short")?;
    let has_entry = Parser::new(0).parse_all(bytes).any(|part| match part {
        Ok(Payload::ExportSection(exports)) => {
            exports.into_iter().flatten().any(|export| export.name == page::ENTRY)
        }
        _ => false,
    });
    ensure!(has_entry, "it is not the player of this version of tinyfauna");
    Ok(())
}

/// The workbench's WebAssembly, and the JavaScript module that loads it.
#[cfg(feature = "site")]
pub(crate) fn workbench() -> Result<(Vec<u8>, String)> {
    let build = Build {
        product: "the workbench",
        without_rust: "use a site that is already built",
        command: &[
            "rustc",
            "-p",
            "tinyfauna",
            "--lib",
            "--crate-type=cdylib",
            "--no-default-features",
            "--features=window",
        ],
        // A flag also reaches the crates that a checkout's release profile leaves unoptimised.
        rustflags: &["-Copt-level=s"],
        folder: "site",
        ..FOR_BROWSER
    };
    let path = run(&build, &super::source::workbench_source()?)?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(path).out_name("workbench").web(true)?.omit_default_module_path(false);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    Ok((output.wasm_mut().emit_wasm(), output.js().into()))
}

#[cfg(not(feature = "site"))]
pub(crate) fn workbench() -> Result<(Vec<u8>, String)> {
    anyhow::bail!("this build cannot write the workbench, as its `site` feature is off")
}

const FOR_BROWSER: Build<'static> = Build {
    product: "",
    without_rust: "",
    target: "wasm32-unknown-unknown",
    command: &[],
    rustflags: &[],
    library: "std,panic_abort",
    folder: "firmware",
};

/// Messages of panics name source files. What is built here is for strangers, so the user's folders are left out.
fn run(build: &Build<'_>, source: &Path) -> Result<PathBuf> {
    let folders = [env::home_dir(), env::var_os("CARGO_HOME").map(PathBuf::from)];
    let hidden: Vec<String> = folders
        .iter()
        .flatten()
        .map(|folder| format!("--remap-path-prefix={}=~", folder.display()))
        .collect();
    let rustflags: Vec<&str> = build
        .rustflags
        .iter()
        .copied()
        .chain(["-Cdebuginfo=0"])
        .chain(hidden.iter().map(String::as_str))
        .collect();
    Build { rustflags: &rustflags, ..*build }.run(source)
}
