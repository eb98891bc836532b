//! Archives the three crates' source into the program, so that `flash` and `export` work wherever that is installed.
//!
//! The folders that the program is built from do not last: Cargo deletes those that it has downloaded.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

/// What a crate's folder may hold that a build for a board or a browser does not read.
const UNWANTED: [&str; 6] = ["benches", "c", "examples", "target", "tests", "Cargo.lock"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        return Ok(());
    }
    let [own, out] = ["CARGO_MANIFEST_DIR", "OUT_DIR"].map(|name| PathBuf::from(env::var_os(name).unwrap()));
    let root = own.parent().unwrap_or(&own);
    let mut archive = tar::Builder::new(File::create(out.join("source.tar"))?);
    archive.mode(tar::HeaderMode::Deterministic);
    if let [Some(core), Some(firmware)] = ["core", "firmware"].map(|name| find_crate(root, name)) {
        for (folder, name) in [(&core, "core"), (&firmware, "firmware"), (&own, "desktop")] {
            for entry in fs::read_dir(folder)? {
                let entry = entry?.file_name();
                if !UNWANTED.iter().any(|unwanted| entry == *unwanted) {
                    add(&mut archive, &folder.join(&entry), &Path::new(name).join(&entry))?;
                }
            }
        }
        // A packaged crate has a lock file of its own, and inherits nothing from a workspace.
        if firmware == root.join("firmware") {
            add(&mut archive, &root.join("Cargo.toml"), Path::new("Cargo.toml"))?;
            add(&mut archive, &root.join("Cargo.lock"), Path::new("Cargo.lock"))?;
        } else {
            add(&mut archive, &firmware.join("Cargo.lock"), Path::new("firmware/Cargo.lock"))?;
            add(&mut archive, &own.join("Cargo.lock"), Path::new("desktop/Cargo.lock"))?;
        }
    }
    archive.finish()
}

/// A crate's folder in a checkout, in a registry's cache, or among vendored crates.
fn find_crate(root: &Path, name: &str) -> Option<PathBuf> {
    let version = env!("CARGO_PKG_VERSION");
    let names = [name.into(), format!("tinyfauna-{name}-{version}"), format!("tinyfauna-{name}")];
    names.into_iter().map(|name| root.join(name)).find(|folder| folder.join("Cargo.toml").is_file())
}

fn add(archive: &mut tar::Builder<File>, path: &Path, name: &Path) -> io::Result<()> {
    if !path.exists() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed={}", path.display());
    if path.is_dir() { archive.append_dir_all(name, path) } else { archive.append_path_with_name(path, name) }
}
