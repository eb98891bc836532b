//! Builds for a board or a browser, with Cargo.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Message, MetadataCommand};

use crate::device::Board;
use crate::report::note;

/// The build's profile and log level, within the firmware crate.
const SETTINGS: &str = "boards/profile.toml";
/// Names Rust's `library` folder, to build `core` from where the target cannot be installed.
const RUST_SOURCE: &str = "TINYFAUNA_RUST_SRC";

/// One run of Cargo.
pub(super) struct Build<'a> {
    /// What is built, for messages.
    pub(super) product: &'a str,
    /// What a user with no Rust can do instead.
    pub(super) without_rust: &'a str,
    pub(super) target: &'a str,
    /// Cargo's command, with the arguments that choose what to build.
    pub(super) command: &'a [&'a str],
    /// They replace the user's own, which are meant for the host or another project and would change or break the result.
    pub(super) rustflags: &'a [&'a str],
    /// What to build of the standard library, where the target cannot be installed.
    pub(super) library: &'a str,
    /// Its own part of Cargo's target folder.
    pub(super) folder: &'a str,
}

/// Builds a board's firmware from the firmware crate or a checkout, and gives the path of its ELF.
pub fn build(source: &Path, board: Board) -> Result<PathBuf> {
    let build = Build {
        product: &format!("the firmware for {board}"),
        without_rust: "give --firmware a built .uf2 or ELF",
        target: board.chip().rust_target(),
        command: &["build", "--features", board.chip().feature(), "--bin", board.name()],
        // With one scheme of names under every Rust, the tests and benchmarks see the layout that users get.
        rustflags: &["-Clinker=rust-lld", "-Csymbol-mangling-version=v0"],
        library: "core",
        folder: "firmware",
    };
    build.run(source)
}

impl Build<'_> {
    /// Runs it in the firmware crate, which `source` is or holds, and gives the path of the program.
    pub(super) fn run(&self, source: &Path) -> Result<PathBuf> {
        let Self { product, target, .. } = *self;
        let folders = [source.into(), source.join("firmware")];
        let Some(folder) = folders.iter().find(|folder: &&PathBuf| folder.join(SETTINGS).is_file()) else {
            bail!("{} is neither the tinyfauna-firmware crate nor a checkout", source.display())
        };
        let folder = path::absolute(folder)?;
        let no_rust = format!("building {product} needs Rust: install it, or {}", self.without_rust);

        let mut cargo = Command::new(tool("CARGO", "cargo"));
        cargo.current_dir(&folder).args(self.command);
        cargo.args(["--config", SETTINGS, "--profile", "firmware", "--target", target]);
        cargo.env("CARGO_ENCODED_RUSTFLAGS", self.rustflags.join("\x1f"));
        cargo.env("CARGO_INCREMENTAL", "0").env("DEFMT_LOG", "info");
        if let Some(library) = path_from(RUST_SOURCE)? {
            cargo.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", library);
            cargo.arg(format!("-Zbuild-std={}", self.library));
        } else {
            add_target(&folder, target, &no_rust)?;
        }
        cargo.arg("--target-dir").arg(target_folder(&folder)?.join(self.folder));
        cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());

        let built = cargo.output().context(no_rust)?;
        ensure!(built.status.success(), "{product} did not build: Cargo's errors are above");
        let programs = Message::parse_stream(built.stdout.as_slice()).filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => artifact
                .executable
                .or(artifact.filenames.into_iter().find(|file| file.extension() == Some("wasm"))),
            _ => None,
        });
        Ok(programs.last().with_context(|| format!("Cargo built no program for {product}"))?.into())
    }
}

fn tool(variable: &str, name: &str) -> OsString {
    env::var_os(variable).unwrap_or_else(|| name.into())
}

/// The path in an environment variable, in a form that holds in the folder that Cargo is run in.
fn path_from(variable: &str) -> Result<Option<PathBuf>> {
    Ok(env::var_os(variable).filter(|path| !path.is_empty()).map(path::absolute).transpose()?)
}

/// Where the user's settings have Cargo build a crate.
fn target_folder(source: &Path) -> Result<PathBuf> {
    let mut metadata = MetadataCommand::new();
    for variable in ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"] {
        if let Some(folder) = path_from(variable)? {
            metadata.env(variable, folder);
        }
    }
    let metadata = metadata.current_dir(source).no_deps().exec();
    Ok(metadata.with_context(|| format!("Cargo cannot read {}", source.display()))?.target_directory.into())
}

/// Sees that the `rustc` that Cargo will run has the standard library for `target`.
fn add_target(source: &Path, target: &str, no_rust: &str) -> Result<()> {
    let ask = |what: &str| {
        let mut rustc = Command::new(tool("RUSTC", "rustc"));
        let answer = rustc.current_dir(source).args(["--print", what, "--target", target]).output();
        anyhow::Ok(PathBuf::from(String::from_utf8_lossy(&answer.context(no_rust.to_owned())?.stdout).trim()))
    };
    if ask("target-libdir")?.is_dir() {
        return Ok(());
    }
    note(format_args!("Adding the Rust target {target}"));
    let mut rustup = Command::new("rustup");
    let added = rustup.current_dir(source).args(["target", "add", target]).stdout(Stdio::null()).status();
    let otherwise = format!("or set {RUST_SOURCE} to the `library` folder of your Rust's source");
    ensure!(
        added.is_ok_and(|status| status.success()),
        "`rustup target add {target}` failed: install that target another way, {otherwise}"
    );
    ensure!(
        ask("target-libdir")?.is_dir(),
        "rustup has added {target}, but the `rustc` in use is another one, from {}, which lacks it\n\
         Put rustup's folder (usually ~/.cargo/bin) first on the PATH and leave RUSTC unset, {otherwise}.",
        ask("sysroot")?.display()
    );
    Ok(())
}
