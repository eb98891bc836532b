//! `flash` with a built image, and `pack`. The emulator's tests run what they write.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use tinyfauna::device::Board;
use tinyfauna_firmware::pack::Pack;
use tinyfauna_firmware::storage::Ram;
use tinyfauna_firmware::{App, Button, Buttons, Input};

const RP2040: u32 = 0xE48B_FF56;
const RP2350: u32 = 0xE48B_FF57;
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
    let family = if ["picosystem", "pico-lcd"].contains(&board) { RP2040 } else { RP2350 };
    if family == RP2040 {
        let sum = crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2).checksum(&pages[0][..252]);
        pages[0][252..].copy_from_slice(&sum.to_le_bytes());
    } else {
        let definition = [0xFFFF_DED3, 0x1021_0142, 0x1FF, 0, 0xAB12_3579].map(u32::to_le_bytes);
        pages[2][..20].copy_from_slice(definition.as_flattened());
    }
    let banner = format!("tinyfauna firmware for {board},");
    pages[1][..banner.len()].copy_from_slice(banner.as_bytes());
    let block = |(index, page): (u32, [u8; 256])| {
        let header = [0x0A32_4655, 0x9E5D_5157, 0x2000, 0x1000_0000 + index * 256, 256, index, PAGES, family];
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
    for (board, chip) in [("pico-lcd", "RPI-RP2"), ("pico2-lcd", "RP2350")] {
        fs::write(folder.path().join("built.uf2"), image(board)).unwrap();
        drive(folder.path(), chip);
        assert_eq!(
            tinyfauna(&folder, &format!("flash --board {board} --firmware built.uf2 --drive {chip}")).0,
            0
        );
        assert!(
            fs::read(folder.path().join(format!("{chip}/tinyfauna-{board}.uf2"))).unwrap() == image(board)
        );
    }
}

#[test]
fn an_image_or_a_drive_of_the_wrong_chip_is_refused_by_name() {
    let folder = TempDir::new().unwrap();
    let mut undefined = image("pico2-lcd");
    undefined[2 * 512 + 32] ^= 1;
    for (name, bytes) in
        [("one.uf2", image("pico-lcd")), ("two.uf2", image("pico2-lcd")), ("bad.uf2", undefined)]
    {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    drive(folder.path(), "RPI-RP2");
    drive(folder.path(), "SAMD21");
    for (arguments, cause) in [
        (
            "flash --board pico2-lcd --firmware one.uf2",
            "pico-lcd, which has an RP2040, and pico2-lcd has an RP2350",
        ),
        (
            "flash --board pico-lcd --firmware two.uf2",
            "pico2-lcd, which has an RP2350, and pico-lcd has an RP2040",
        ),
        ("flash --board thumby-color --firmware two.uf2", "it is for pico2-lcd, whose pins differ"),
        ("flash --board pico2-lcd --firmware bad.uf2", "no valid boot loader"),
        ("flash --board pico2-lcd --firmware two.uf2 --drive RPI-RP2", "is an RP2040, not an RP2350"),
        ("pack chase --board thumby-color --drive RPI-RP2", "is an RP2040, not an RP2350"),
        ("pack chase --drive SAMD21", "is a SAMD21, not an RP2040 or an RP2350"),
    ] {
        assert_refused(&folder, &format!("{arguments} --out out.uf2"), cause);
    }
    assert!(!folder.path().join("out.uf2").exists());
}

#[test]
fn a_pack_is_marked_for_the_chip_of_the_board_or_of_the_drive() {
    let folder = TempDir::new().unwrap();
    drive(folder.path(), "RPI-RP2");
    drive(folder.path(), "RP2350");
    for (destination, file, family) in [
        ("--out pack.uf2", "pack.uf2", RP2040),
        ("--out pack.uf2 --board thumby-color", "pack.uf2", RP2350),
        ("--drive RPI-RP2", "RPI-RP2/tinyfauna-scenes.uf2", RP2040),
        ("--drive RP2350", "RP2350/tinyfauna-scenes.uf2", RP2350),
    ] {
        assert_eq!(tinyfauna(&folder, &format!("pack chase {destination}")).0, 0);
        let file = fs::read(folder.path().join(file)).unwrap();
        assert!(file.chunks(512).all(|block| block[28..32] == family.to_le_bytes()), "{destination}");
    }
}

#[test]
fn a_pack_for_one_board_may_use_all_its_memory() {
    let folder = TempDir::new().unwrap();
    for ants in [2000, 9000] {
        let scene = format!("{SCENE}[species.ant]\n[limits]\npopulation = {{ ant = {ants} }}\n");
        fs::write(folder.path().join(format!("{ants}.toml")), scene).unwrap();
    }
    assert_refused(&folder, "pack 2000.toml --out pack.uf2", "It fits with --board pico2-lcd or");
    assert_refused(
        &folder,
        "pack 2000.toml --out pack.uf2 --board pico-lcd",
        "2000.toml does not fit pico-lcd",
    );
    assert_eq!(tinyfauna(&folder, "pack 2000.toml --out pack.uf2 --board pico2-lcd").0, 0);
    assert_refused(&folder, "pack 9000.toml --out pack.uf2 --board pico2-lcd", "does not fit pico2-lcd");
}

#[test]
fn a_scene_that_fits_every_board_packs_for_any_and_starts_on_the_smallest() {
    let folder = TempDir::new().unwrap();
    assert_eq!(tinyfauna(&folder, "pack throng --out pack.uf2").0, 0);
    let file = fs::read(folder.path().join("pack.uf2")).unwrap();
    let pack: Vec<u8> = file.chunks(512).flat_map(|block| &block[32..288]).copied().collect();

    let mut saves = Ram::new();
    let mut app = App::new(vec![0; Board::Picosystem.world_words()], &pack, &mut saves);
    let mut press = |app: &mut App<'_, _>, button: Button| {
        for buttons in [Buttons::NONE, button.into(), Buttons::NONE] {
            app.update(Input::new(buttons), &mut saves, |_, _| {});
        }
    };
    for wanted in ["Your scenes", "throng"] {
        for _ in 0..20 {
            if app.highlighted() != Some(wanted) {
                press(&mut app, Button::Down);
            }
        }
        assert_eq!(app.highlighted(), Some(wanted));
        press(&mut app, Button::A);
    }
    assert_eq!(app.session().map(|game| game.world().creatures().count() > 500), Some(true));
}

#[test]
fn firmware_and_a_pack_do_not_replace_one_another() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("built.uf2"), image("pico-lcd")).unwrap();
    let flash = "flash --board pico-lcd --firmware built.uf2 --out";
    for command in [&format!("{flash} a.uf2"), "pack chase --out b.uf2"].repeat(2) {
        assert_eq!(tinyfauna(&folder, command).0, 0);
    }
    assert_refused(&folder, "pack chase --out a.uf2", "a.uf2, which is not a pack");
    assert_refused(&folder, &format!("{flash} b.uf2"), "b.uf2, which is not a firmware image");
}

#[test]
#[cfg(unix)]
fn flash_says_so_when_rustup_adds_the_target_to_a_rust_that_is_not_in_use() {
    let folder = TempDir::new().unwrap();
    // These stand in for a distribution's Rust, and for a rustup that succeeds.
    for tool in ["rustc", "rustup"] {
        std::os::unix::fs::symlink("/bin/echo", folder.path().join(tool)).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_tinyfauna"));
    command.current_dir(&folder).env("PATH", folder.path()).env("XDG_CACHE_HOME", folder.path());
    command.env_remove("RUSTC").env_remove("TINYFAUNA_RUST_SRC").env_remove("CARGO");
    let output = command.args(["flash", "--board", "pico-lcd", "--out", "a.uf2"]).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(
        error.contains("the `rustc` in use is another one") && error.contains("first on the PATH"),
        "{error}"
    );
    assert_eq!(output.status.code(), Some(2));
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
