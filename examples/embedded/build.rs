//! Compiles the scene, so that a mistake in it is a build error and the game holds no parser.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use tinyfauna_core::authoring::Source;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=glade.toml");
    let compiled = Source::load("glade.toml")?.compile()?;
    for map in compiled.files() {
        println!("cargo::rerun-if-changed={}", map.display());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("glade.rs"), compiled.to_rust())?;
    Ok(())
}
