//! The drive that a board shows while it is in its bootloader.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Board;
use crate::report::note;

/// The bootloader's name for its chip, if `folder` is a UF2 drive.
fn chip(folder: &Path) -> Option<String> {
    let info = fs::read_to_string(folder.join("INFO_UF2.TXT")).ok()?;
    info.lines().find_map(|line| Some(line.strip_prefix("Board-ID:")?.trim().into()))
}

fn is_rp2040(chip: &str) -> bool {
    chip == "RPI-RP2"
}

/// Refuses what is not a folder, or is the drive of another chip.
pub(super) fn check(drive: &Path) -> Result<()> {
    ensure!(drive.is_dir(), "there is no drive at {}", drive.display());
    match chip(drive) {
        Some(chip) if !is_rp2040(&chip) => bail!("{} is a {chip}, not an RP2040", drive.display()),
        _ => Ok(()),
    }
}

/// The drive of the one board that is in its bootloader.
pub(super) fn find(boards: &[Board]) -> Result<PathBuf> {
    choose(mounted(), boards)
}

fn choose(mut drives: Vec<PathBuf>, boards: &[Board]) -> Result<PathBuf> {
    drives.retain(|drive| chip(drive).is_some_and(|chip| is_rp2040(&chip)));
    if drives.len() > 1 {
        let names: Vec<_> = drives.iter().map(|drive| drive.display().to_string()).collect();
        bail!("more than one board is in its bootloader: choose {} with --drive", names.join(" or "));
    }
    drives.pop().with_context(|| {
        let mut message = String::from("no board is in its bootloader\n");
        for board in boards {
            let _ = writeln!(message, "On {board}: {}.", board.how_to_enter_bootloader());
        }
        message
            + "If tinyfauna is running, choose Options, then Bootloader.\n\
               When the drive RPI-RP2 is mounted, run this again. --drive names it; --out writes a file instead."
    })
}

fn mounted() -> Vec<PathBuf> {
    if cfg!(windows) {
        ('D'..='Z').map(|letter| format!("{letter}:\\").into()).collect()
    } else if cfg!(target_os = "macos") {
        fs::read_dir("/Volumes").into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    } else {
        fat_mounts(&fs::read_to_string("/proc/mounts").unwrap_or_default())
    }
}

/// Other file systems are passed over, as looking into a dead network mount can hang.
fn fat_mounts(table: &str) -> Vec<PathBuf> {
    let mount = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [_, folder, "vfat" | "msdos", ..] => Some(folder.replace("\\040", " ").into()),
        _ => None,
    };
    table.lines().filter_map(mount).collect()
}

/// Writes the file in place: the bootloader acts on blocks as they come, and is gone before any rename.
pub(super) fn copy(uf2: &[u8], drive: &Path, name: &str) -> Result<()> {
    let is_board = chip(drive).is_some();
    let path = drive.join(name);
    if !is_board {
        crate::output::write_file(&path, uf2)?;
        note(format_args!(
            "Wrote {}. That folder has no INFO_UF2.TXT, so it is not a board.",
            path.display()
        ));
        return Ok(());
    }
    let failed = || format!("cannot write {}", path.display());
    let mut file = File::create(&path).with_context(failed)?;
    file.write_all(uf2).with_context(failed)?;
    // The board restarts on the last block, which can fail the flush of a copy that worked.
    if let Err(error) = file.sync_all()
        && chip(drive).is_some()
    {
        return Err(error).with_context(failed);
    }
    note(format_args!("Copied {name} to {}. The board restarts by itself.", drive.display()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_fat_mounts_are_looked_into() {
        let table = "/dev/sda2 / ext4 rw 0 0\n/dev/sdb1 /media/a\\040b/RPI-RP2 vfat rw 0 0\n";
        assert_eq!(fat_mounts(table), [Path::new("/media/a b/RPI-RP2")]);
    }

    #[test]
    fn the_one_rp2040_among_the_drives_is_chosen() {
        let root = tempfile::tempdir().unwrap();
        let drives = [("a", "RP2350"), ("b", "RPI-RP2"), ("c", "RPI-RP2")].map(|(name, chip)| {
            let drive = root.path().join(name);
            fs::create_dir(&drive).unwrap();
            fs::write(drive.join("INFO_UF2.TXT"), format!("UF2 Bootloader v3.0\r\nBoard-ID: {chip}\r\n"))
                .unwrap();
            drive
        });
        let choose = |count| choose(drives[..count].into(), &[Board::Picosystem]).map_err(|e| e.to_string());
        assert!(choose(1).unwrap_err().contains("hold X"));
        assert_eq!(choose(2).unwrap(), drives[1]);
        assert!(choose(3).unwrap_err().contains("more than one"));
    }
}
