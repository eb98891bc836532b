//! The source that firmware, the player and the site are built from when the user names none.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, value};

/// The three crates, with their lock file, as they were when this program was built.
static ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/source.tar"));

/// The crates that a board or the player needs, and those that the site does. Each needs those before it.
const FIRMWARE: &[&str] = &["core", "firmware"];
#[cfg(any(feature = "site", test))]
const WORKBENCH: &[&str] = &["core", "firmware", "desktop"];

/// The firmware crate, in the user's checkout that this program was built in or else in the program's own copy.
pub fn default_source() -> Result<PathBuf> {
    find(FIRMWARE)
}

/// The same, in a workspace that has this program's own crate too.
#[cfg(feature = "site")]
pub(super) fn workbench_source() -> Result<PathBuf> {
    find(WORKBENCH)
}

fn find(members: &[&str]) -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new(""));
    // Cargo marks a checkout of its own, which is not ours to build in.
    if root.join("firmware/Cargo.toml").is_file() && !root.join(".cargo-ok").exists() {
        return Ok(root.join("firmware"));
    }
    let cache = dirs::cache_dir().context("there is no cache folder to build the firmware in")?;
    unpack(&cache.join("tinyfauna"), members)
}

/// Writes the source out, unless it is there already, and gives the firmware crate's folder.
fn unpack(cache: &Path, members: &[&str]) -> Result<PathBuf> {
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(ARCHIVE);
    let workspace = cache.join(format!("{}-{checksum:08x}", members[members.len() - 1]));
    if !workspace.exists() {
        let written = write_workspace(cache, &workspace, members);
        // Another command may have got there first.
        if !workspace.exists() {
            written.with_context(|| format!("cannot put the firmware's source in {}", cache.display()))?;
        }
    }
    Ok(workspace.join("firmware"))
}

/// The folder appears whole or not at all.
fn write_workspace(cache: &Path, workspace: &Path, members: &[&str]) -> Result<()> {
    fs::create_dir_all(cache)?;
    let staged = tempfile::tempdir_in(cache)?;
    let mut archive = tar::Archive::new(ARCHIVE);
    // Cargo tells by a file's time whether an earlier build was of other source.
    archive.set_preserve_mtime(false);
    archive.unpack(&staged)?;
    ensure!(
        staged.path().join("firmware").is_dir(),
        "this program was built without it: \
         give --firmware a built .uf2 or ELF, a checkout, or the unpacked tinyfauna-firmware crate"
    );

    let path = staged.path().join("Cargo.toml");
    let mut manifest: DocumentMut = if path.exists() {
        fs::read_to_string(&path)?.parse()?
    } else {
        join_packages(staged.path(), members)?
    };
    for key in ["members", "default-members"] {
        manifest["workspace"][key] = value(Array::from_iter(members.iter().copied()));
    }
    manifest.remove("profile");
    fs::write(path, manifest.to_string())?;
    Ok(fs::rename(&staged, workspace)?)
}

/// Packaged crates ask a registry for each other, and each has a lock file of its own.
fn join_packages(root: &Path, members: &[&str]) -> Result<DocumentMut> {
    let (built, needed) = members.split_last().context("there is nothing to build")?;
    let lock = root.join(built).join("Cargo.lock");
    if lock.exists() {
        fs::rename(lock, root.join("Cargo.lock"))?;
    }
    let mut manifest: DocumentMut = "workspace.resolver = '3'".parse()?;
    for name in needed {
        manifest["patch"]["crates-io"][&format!("tinyfauna-{name}")]["path"] = value(*name);
    }
    Ok(manifest)
}

#[cfg(test)]
mod tests {
    use cargo_metadata::MetadataCommand;

    use super::*;
    use crate::device::Board;

    #[test]
    fn the_programs_own_source_is_a_workspace_with_every_board_that_needs_no_other_folder() {
        let cache = tempfile::tempdir().unwrap();
        let cache = cache.path().canonicalize().unwrap();
        let firmware = unpack(&cache, FIRMWARE).unwrap();
        assert_eq!(unpack(&cache, FIRMWARE).unwrap(), firmware);
        assert_eq!(fs::read_dir(&cache).unwrap().count(), 1);

        let metadata = MetadataCommand::new().current_dir(&firmware).no_deps().exec().unwrap();
        assert!(metadata.workspace_root.starts_with(&cache));
        assert!(metadata.workspace_root.join("Cargo.lock").is_file());
        let targets: Vec<_> = metadata.packages.iter().flat_map(|package| &package.targets).collect();
        for name in Board::ALL.iter().map(|board| board.name()).chain(["tinyfauna_core", "browser"]) {
            let target = targets.iter().find(|target| target.name == name).expect(name);
            assert!(target.src_path.starts_with(&cache) && target.src_path.is_file(), "{name}");
        }
    }

    #[test]
    fn the_programs_own_source_has_the_workbench_with_the_pages_that_it_quotes() {
        let cache = tempfile::tempdir().unwrap();
        let firmware = unpack(cache.path(), WORKBENCH).unwrap();
        let metadata = MetadataCommand::new().current_dir(&firmware).no_deps().exec().unwrap();
        assert!(metadata.packages.iter().any(|package| package.name == "tinyfauna"));
        let page = firmware.with_file_name("desktop").join("src/window/reference/species.md");
        assert!(fs::read_to_string(page).unwrap().contains("`zones.green`"));
    }
}
