//! The drive that a board shows while it is in its bootloader.

use std::fmt::Write as _;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use sysinfo::{DiskRefreshKind, Disks};

use crate::device::{Board, Chip};
use crate::output::{Kind, Output, create_in_place};
use crate::report::note;

/// The bootloader's name for its chip, if `folder` is a UF2 drive.
fn board_id(folder: &Path) -> Option<String> {
    let info = fs::read_to_string(folder.join("INFO_UF2.TXT")).ok()?;
    info.lines().find_map(|line| Some(line.strip_prefix("Board-ID:")?.trim().into()))
}

/// The chip whose drive `folder` is.
pub(super) fn chip(folder: &Path) -> Option<Chip> {
    let id = board_id(folder)?;
    Chip::ALL.into_iter().find(|chip| chip.drive() == id)
}

/// The chips of `boards`, each as `name` gives it.
fn chips(boards: &[Board], name: impl Fn(Chip) -> String) -> String {
    let used = Chip::ALL.into_iter().filter(|&chip| boards.iter().any(|board| board.chip() == chip));
    used.map(name).collect::<Vec<_>>().join(" or ")
}

fn suits(drive: &Path, boards: &[Board]) -> bool {
    chip(drive).is_some_and(|chip| boards.iter().any(|board| board.chip() == chip))
}

/// Refuses what is not a folder, or is the drive of a chip that none of `boards` has.
pub(super) fn check(drive: &Path, boards: &[Board]) -> Result<()> {
    ensure!(drive.is_dir(), "there is no drive at {}", drive.display());
    let Some(id) = board_id(drive).filter(|_| !suits(drive, boards)) else { return Ok(()) };
    let wanted = chips(boards, |chip| format!("an {chip}"));
    let Some(found) = chip(drive) else { bail!("{} is a {id}, not {wanted}", drive.display()) };
    let others: Vec<_> = Board::ALL.iter().filter(|it| it.chip() == found).map(|it| it.name()).collect();
    bail!(
        "{} is an {found}, not {wanted}: for that chip, --board is {}",
        drive.display(),
        others.join(" or ")
    )
}

/// The drive of the one board that is in its bootloader.
pub(super) fn find(boards: &[Board]) -> Result<PathBuf> {
    choose(mounted()?, boards)
}

fn choose(drives: Vec<PathBuf>, boards: &[Board]) -> Result<PathBuf> {
    let (mut drives, others): (Vec<_>, Vec<_>) = drives.into_iter().partition(|drive| suits(drive, boards));
    if let Some(other) = others.iter().find(|other| drives.is_empty() && chip(other).is_some()) {
        check(other, boards)?;
    }
    if drives.len() > 1 {
        let names: Vec<_> = drives.iter().map(|drive| drive.display().to_string()).collect();
        bail!("more than one board is in its bootloader: choose {} with --drive", names.join(" or "));
    }
    drives.pop().with_context(|| {
        let mut message = String::from("no board is in its bootloader\n");
        for board in boards {
            let _ = writeln!(message, "On {board}: {}.", board.how_to_enter_bootloader());
        }
        format!(
            "{message}If tinyfauna is running, choose Options, then Bootloader.\n\
             When the drive {} is mounted, run this again. --drive names it; --out writes a file instead.",
            chips(boards, |chip| chip.drive().into())
        )
    })
}

/// Only drives that could be a board's are listed, as looking into a dead network mount can hang.
fn mounted() -> Result<Vec<PathBuf>> {
    let disks = Disks::new_with_refreshed_list_specifics(DiskRefreshKind::nothing())
        .map_err(|error| anyhow!("cannot list the drives, so name the board's with --drive: {error}"))?;
    let likely =
        disks.iter().filter(|disk| disk.is_removable() || is_fat(&disk.file_system().to_string_lossy()));
    Ok(likely.map(|disk| disk.mount_point().into()).collect())
}

fn is_fat(file_system: &str) -> bool {
    ["vfat", "msdos", "fat"].iter().any(|name| name.eq_ignore_ascii_case(file_system))
}

/// Writes the file in place: the bootloader acts on blocks as they come, and is gone before any rename.
pub(super) fn copy(kind: Kind, uf2: &[u8], drive: &Path, name: &str) -> Result<()> {
    let is_board = board_id(drive).is_some();
    let path = drive.join(name);
    if !is_board {
        Output::create("--drive", kind, &path)?.finish_with(uf2)?;
        note(format_args!(
            "Wrote {}. That folder has no INFO_UF2.TXT, so it is not a board.",
            path.display()
        ));
        return Ok(());
    }
    let failed = || format!("cannot write {}", path.display());
    let mut file = create_in_place("--drive", &path)?;
    file.write_all(uf2).with_context(failed)?;
    let drive_name = drive.display();
    match file.sync_all() {
        Ok(()) => note(format_args!("Copied {name} to {drive_name}. The board restarts by itself.")),
        Err(error) if board_id(drive).is_some() => {
            return Err(error).context(format!("the copy to {} could not be confirmed", path.display()));
        }
        // The board restarts on the last block, which can fail the flush of a copy that worked.
        Err(error) => note(format_args!(
            "The copy of {name} to {drive_name} could not be confirmed: {error}\n\
             The drive has gone, as it does when the board restarts. If the board does not start, copy it again."
        )),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_boards_file_system_is_known_by_its_name_on_linux_macos_and_windows() {
        assert_eq!(
            ["vfat", "msdos", "FAT", "ext4", "fuse.sshfs"].map(is_fat),
            [true, true, true, false, false]
        );
    }

    #[test]
    fn the_one_with_the_boards_chip_among_the_drives_is_chosen() {
        let root = tempfile::tempdir().unwrap();
        let drives = [("a", "RP2350"), ("b", "RPI-RP2"), ("c", "RPI-RP2")].map(|(name, chip)| {
            let drive = root.path().join(name);
            fs::create_dir(&drive).unwrap();
            fs::write(drive.join("INFO_UF2.TXT"), format!("UF2 Bootloader v3.0\r\nBoard-ID: {chip}\r\n"))
                .unwrap();
            drive
        });
        let choose = |count| choose(drives[..count].into(), &[Board::Picosystem]).map_err(|e| e.to_string());
        assert!(choose(0).unwrap_err().contains("hold X"));
        assert!(choose(1).unwrap_err().contains("is an RP2350, not an RP2040"));
        assert_eq!(choose(2).unwrap(), drives[1]);
        assert!(choose(3).unwrap_err().contains("more than one"));
        assert_eq!(super::choose(drives.to_vec(), &[Board::ThumbyColor]).unwrap(), drives[0]);
        assert_eq!(super::choose(drives[..1].into(), Board::ALL).unwrap(), drives[0]);
    }
}
