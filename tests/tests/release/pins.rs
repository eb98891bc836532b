//! A rules number means one behaviour. `.ci/pin` runs this with `TINYFAUNA_PIN` set, which rewrites the pins.

use std::{env, fmt, fs};

use crc::{CRC_32_ISO_HDLC, Crc};
use tinyfauna_firmware::{BuiltIn, RULES};
use tinyfauna_tests::device::wandering_player;

use crate::release::{RELEASED_RULES, start};

const TICKS: usize = 3000;
const PINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/hashes.txt");

const RAISE: &str = "Behaviour has changed under a released rules number, so that release's recordings would \
    replay wrongly. If the change is meant, raise `world::RULES` (or, for a game's rules, the low half of the \
    firmware's `RULES`) and run `.ci/pin`. Raise it only once between releases.";
const PIN: &str = "If that is meant, run `.ci/pin`. RULES need not rise: it rises once between releases, and \
    never for an edit to a scene.";

/// A run, named by its rules and its scene, and what it came to.
#[derive(Debug, PartialEq)]
struct Pin {
    /// The rules number, the scene's name and the checksum of its compiled form.
    run: String,
    hash: String,
}

impl Pin {
    /// The hash takes in every tick's, so that a difference which heals is seen too.
    fn of(built_in: &BuiltIn) -> Self {
        let (crc, mut game) = (Crc::<u32>::new(&CRC_32_ISO_HDLC), start(built_in.scene().unwrap(), 1));
        let mut hashes = crc.digest();
        for buttons in wandering_player(1).take(TICKS) {
            game.tick(buttons);
            hashes.update(&game.hash().to_le_bytes());
        }
        // A compiled scene ends in its own checksum.
        let scene = u32::from_le_bytes(*built_in.bytes().last_chunk().unwrap());
        let run = format!("rules {RULES:08x} scene {:<12} {scene:08x}", built_in.name());
        Self { run, hash: format!("{:08x}", hashes.finalize()) }
    }

    fn parse(line: &str) -> Self {
        let (run, hash) = line.split_once(" hash ").expect(line);
        Self { run: run.into(), hash: hash.into() }
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} hash {}", self.run, self.hash)
    }
}

#[test]
fn every_built_in_scene_plays_as_pinned_under_these_rules() {
    let pins: Vec<_> = BuiltIn::ALL.iter().map(Pin::of).collect();
    let kept: Vec<_> = fs::read_to_string(PINS).unwrap().lines().map(Pin::parse).collect();
    let changed = kept.iter().find(|old| pins.iter().any(|pin| pin.run == old.run && pin.hash != old.hash));
    if let Some(old) = changed.filter(|_| RELEASED_RULES.contains(&RULES)) {
        panic!("This no longer holds: {old}{RAISE}");
    }
    let text: String = pins.iter().map(Pin::to_string).collect();
    if env::var_os("TINYFAUNA_PIN").is_some() {
        fs::write(PINS, text).unwrap();
    } else {
        assert!(pins == kept, "These are not what {PINS} has:\n{text}{PIN}");
    }
}
