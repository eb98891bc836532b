//! `flash` with a built image, and `pack`. The emulator's tests run what they write.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use tinyfauna_firmware::pack::Pack;

const SCENE: &str = "version = 1\nname = \"den\"\n[map]\ntiles = '''\n####\n#@.#\n####'''\n";

/// The exit code and stderr.
fn tinyfauna(folder: &TempDir, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tinyfauna"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn assert_refused(folder: &TempDir, arguments: &str, cause: &str) {
    let (code, error) = tinyfauna(folder, arguments);
    assert!(code == 2 && error.contains(cause), "{arguments}: exit {code}, {error}");
}

/// A UF2 that passes for a board's firmware, and is too large for a pipe to hold.
fn image(board: &str) -> Vec<u8> {
    const PAGES: u32 = 4000;
    let mut pages = vec![[0; 256]; PAGES as usize];
    let sum = crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2).checksum(&pages[0][..252]);
    pages[0][252..].copy_from_slice(&sum.to_le_bytes());
    let banner = format!("tinyfauna firmware for {board},");
    pages[1][..banner.len()].copy_from_slice(banner.as_bytes());
    let block = |(index, page): (u32, [u8; 256])| {
        let header =
            [0x0A32_4655, 0x9E5D_5157, 0x2000, 0x1000_0000 + index * 256, 256, index, PAGES, 0xE48B_FF56];
        [header.map(u32::to_le_bytes).as_flattened(), &page, &[0; 220], &0x0AB1_6F30_u32.to_le_bytes()]
            .concat()
    };
    (0..).zip(pages).flat_map(block).collect()
}

fn drive(folder: &Path, chip: &str) {
    fs::create_dir(folder.join(chip)).unwrap();
    fs::write(folder.join(chip).join("INFO_UF2.TXT"), format!("Board-ID: {chip}\n")).unwrap();
}

#[test]
fn flash_copies_a_built_image_to_the_drive() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("built.uf2"), image("pico-lcd")).unwrap();
    drive(folder.path(), "RPI-RP2");
    assert_eq!(tinyfauna(&folder, "flash --board pico-lcd --firmware built.uf2 --drive RPI-RP2").0, 0);
    assert_eq!(fs::read(folder.path().join("RPI-RP2/tinyfauna-pico-lcd.uf2")).unwrap(), image("pico-lcd"));
}

#[test]
fn flash_does_not_replace_the_image_that_it_reads() {
    let folder = TempDir::new().unwrap();
    drive(folder.path(), "RPI-RP2");
    let name = "RPI-RP2/tinyfauna-pico-lcd.uf2";
    fs::write(folder.path().join(name), image("pico-lcd")).unwrap();
    for destination in [&format!("--out {name}"), "--drive RPI-RP2"] {
        assert_refused(
            &folder,
            &format!("flash --board pico-lcd --firmware {name} {destination}"),
            "would replace",
        );
    }
}

/// A pipe stands in for the file on the drive: it takes the bytes, and cannot be flushed.
#[test]
#[cfg(target_os = "linux")]
fn a_copy_whose_flush_fails_is_said_to_be_unconfirmed() {
    for (drive_goes, expected) in [(true, 0), (false, 2)] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("built.uf2"), image("pico-lcd")).unwrap();
        drive(folder.path(), "RPI-RP2");
        let file = folder.path().join("RPI-RP2/tinyfauna-pico-lcd.uf2");
        assert!(Command::new("mkfifo").arg(&file).status().unwrap().success());
        std::thread::spawn(move || {
            let mut pipe = fs::File::open(&file).unwrap();
            if drive_goes {
                fs::remove_file(file.with_file_name("INFO_UF2.TXT")).unwrap();
            }
            std::io::copy(&mut pipe, &mut std::io::sink()).unwrap();
        });
        let (code, said) = tinyfauna(&folder, "flash --board pico-lcd --firmware built.uf2 --drive RPI-RP2");
        assert!(
            code == expected && said.contains("could not be confirmed") && !said.contains("Copied"),
            "{said}"
        );
    }
}

#[test]
fn flash_refuses_what_would_not_run_on_the_board() {
    let folder = TempDir::new().unwrap();
    let mut unbootable = image("picosystem");
    unbootable[40] ^= 1;
    let files = [("other.uf2", image("pico-lcd")), ("bad.uf2", unbootable), ("text.uf2", b"hello".into())];
    files.into_iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    assert_eq!(tinyfauna(&folder, "pack chase --out pack.uf2").0, 0);
    drive(folder.path(), "RP2350");
    for (arguments, cause) in [
        ("--firmware other.uf2", "it is for pico-lcd"),
        ("--firmware bad.uf2", "no valid boot loader"),
        ("--firmware text.uf2", "neither an ELF nor a UF2"),
        ("--firmware pack.uf2", "a pack of scenes"),
        ("--firmware missing.uf2", "cannot read missing.uf2"),
        ("--firmware RP2350", "neither the tinyfauna-firmware crate nor a checkout"),
        ("--drive RP2350", "not an RP2040"),
        ("--drive missing", "no drive at missing"),
    ] {
        assert_refused(&folder, &format!("flash --board picosystem --out out.uf2 {arguments}"), cause);
    }
    assert!(!folder.path().join("out.uf2").exists());
}

#[test]
fn pack_writes_only_the_packs_part_of_flash() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("den.toml"), SCENE).unwrap();
    assert_eq!(tinyfauna(&folder, "pack den.toml chase --out pack.uf2").0, 0);
    let (file, mut bytes) = (fs::read(folder.path().join("pack.uf2")).unwrap(), Vec::new());
    for block in file.chunks(512) {
        assert_eq!(block[12..16], (0x1010_0000 + bytes.len() as u32).to_le_bytes());
        bytes.extend(&block[32..288]);
    }
    let pack = Pack::new(&bytes).unwrap();
    let names: Vec<_> = (0..pack.len()).map(|index| pack.get(index).unwrap().unwrap().name()).collect();
    assert_eq!(names, ["den", "chase"]);
}

#[test]
fn pack_refuses_what_a_board_cannot_hold_and_keeps_the_old_file() {
    let folder = TempDir::new().unwrap();
    let big = format!("{SCENE}[species.ant]\n[limits]\npopulation = {{ ant = 5000 }}\n");
    fs::write(folder.path().join("big.toml"), big).unwrap();
    fs::write(folder.path().join("pack.uf2"), "old").unwrap();
    assert_refused(&folder, "pack big.toml --out pack.uf2", "big.toml does not fit a board: ");
    assert_refused(&folder, "pack chase chase --out pack.uf2", "both named \"chase\"");
    assert_eq!(fs::read(folder.path().join("pack.uf2")).unwrap(), b"old");
}
