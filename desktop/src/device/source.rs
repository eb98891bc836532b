//! The source that a board's firmware is built from when the user names none.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, value};

/// The crates `core` and `firmware`, with their lock file, as they were when this program was built.
static ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/source.tar"));

/// The workspace for packaged crates, in which the firmware asks a registry for the core.
const PACKAGED_WORKSPACE: &str = "workspace.resolver = '3'\npatch.crates-io.tinyfauna-core.path = 'core'\n";

/// The user's checkout that this program was built in, or else the program's own copy of the source.
pub fn default_source() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new(""));
    // Cargo marks a checkout of its own, which is not ours to build in.
    if root.join("firmware/Cargo.toml").is_file() && !root.join(".cargo-ok").exists() {
        return Ok(root.join("firmware"));
    }
    let cache = dirs::cache_dir().context("there is no cache folder to build the firmware in")?;
    unpack(&cache.join("tinyfauna"))
}

/// Writes the source out, unless it is there already, and gives the firmware crate's folder.
fn unpack(cache: &Path) -> Result<PathBuf> {
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(ARCHIVE);
    let workspace = cache.join(format!("source-{checksum:08x}"));
    if !workspace.exists() {
        let written = write_workspace(cache, &workspace);
        // Another `flash` may have got there first.
        if !workspace.exists() {
            written.with_context(|| format!("cannot put the firmware's source in {}", cache.display()))?;
        }
    }
    Ok(workspace.join("firmware"))
}

/// The folder appears whole or not at all.
fn write_workspace(cache: &Path, workspace: &Path) -> Result<()> {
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
    let text = if path.exists() { fs::read_to_string(&path)? } else { PACKAGED_WORKSPACE.into() };
    let mut manifest: DocumentMut = text.parse()?;
    for members in ["members", "default-members"] {
        manifest["workspace"][members] = value(Array::from_iter(["core", "firmware"]));
    }
    manifest.remove("profile");
    fs::write(path, manifest.to_string())?;
    Ok(fs::rename(&staged, workspace)?)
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
        let firmware = unpack(&cache).unwrap();
        assert_eq!(unpack(&cache).unwrap(), firmware);
        assert_eq!(fs::read_dir(&cache).unwrap().count(), 1);

        let metadata = MetadataCommand::new().current_dir(&firmware).no_deps().exec().unwrap();
        assert!(metadata.workspace_root.starts_with(&cache));
        assert!(metadata.workspace_root.join("Cargo.lock").is_file());
        let targets: Vec<_> = metadata.packages.iter().flat_map(|package| &package.targets).collect();
        for name in Board::ALL.iter().map(|board| board.name()).chain(["tinyfauna_core"]) {
            let target = targets.iter().find(|target| target.name == name).expect(name);
            assert!(target.src_path.starts_with(&cache) && target.src_path.is_file(), "{name}");
        }
    }
}
