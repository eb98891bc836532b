use std::collections::BTreeMap;

use anyhow::{Result, bail};
use defmt_decoder::{DecodeError, StreamDecoder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tinyfauna_firmware::Buttons;

use super::process::Lease;
use super::{Chip, Firmware, PHASES, TICK, Work};

const RAM: u32 = 0x2000_0000;
/// The HAL's stack for core 1 has a guard of this size at its bottom, and a padded flag after its top.
const STACK_MARGIN: u32 = 32;
/// Longer than the watchdog waits, so that it is the one to catch a hang.
const FRAME_LIMIT_MICROS: u32 = 3_000_000;

/// The timed functions that run only for a reader of the log. The emulator undoes what they do to the flash cache.
pub(super) const UNSEEN: [&str; 2] = ["hash", "load"];

/// What runs an RP2040's ordinary instructions. Both give the same run, cycle for cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// rp2040js steps through every one.
    Interpreter,
    /// Ordinary ones take the harness's own fast path, unless `TINYFAUNA_INTERPRET` is set.
    FastPath,
}

/// What a battery's charger is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Charger {
    /// The board runs on its battery.
    Unplugged,
    /// It is at work.
    Charging,
    /// It has power, but the battery is full, or it is between the pulses that top it up.
    Resting,
}

/// The state that a board is in when it is switched on.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// What runs the instructions.
    pub engine: Engine,
    /// Seeds the ring oscillator, and the noise that is in RAM at power-on.
    pub seed: u32,
    /// Whether flash starts full of another firmware's data, or erased.
    pub foreign_flash: bool,
    /// Whether the panel's tearing signal works, on a board that has one.
    pub tearing: bool,
    /// How often that panel refreshes, which varies from one to the next.
    pub refresh_hertz: f64,
    /// Whether the firmware can tell that its log is being read.
    pub probe: bool,
    /// The battery's voltage.
    pub volts: f64,
    /// What its charger is doing.
    pub charger: Charger,
    /// Whether to count each instruction's cycles.
    pub profile: bool,
}

impl Default for Setup {
    fn default() -> Self {
        let engine = Engine::FastPath;
        Self {
            engine,
            seed: 1,
            foreign_flash: false,
            tearing: true,
            refresh_hertz: 60.0,
            probe: true,
            volts: 3.9,
            charger: Charger::Unplugged,
            profile: false,
        }
    }
}

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// The firmware has ticked and is about to draw. The panel shows the frame before.
    Frame,
    /// The time asked for has passed.
    Time,
    /// The firmware entered the USB bootloader.
    Bootloader,
    /// The firmware restarted the chip.
    Reset,
    /// The power was cut.
    Power,
    /// The firmware went to sleep with interrupts off.
    Halt,
}

/// The board at the end of a run.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Why it stopped.
    pub stop: Stop,
    /// The lines that it logged during the run.
    #[serde(skip)]
    pub lines: Vec<String>,
    /// The time since power-on.
    pub nanos: f64,
    /// What core 0 has done since power-on.
    pub work: Work,
    /// The work of `draw`, core 1's `painting`, `hash`, `tick` and each phase, for the calls that ended during the run.
    pub spans: BTreeMap<String, Work>,
    /// When the run's last call of each of those, and of `refresh`, began and ended.
    pub last_calls: BTreeMap<String, (f64, f64)>,
    /// The most bytes of stack that core 0 has used.
    pub stack_peak: u32,
    /// The most that core 1 has.
    pub second_stack_peak: u32,
    /// How many whole frames the panel has had.
    pub frames: u32,
    /// When the last of them was all sent.
    pub sent_at: f64,
    /// How many of them the panel's scan crossed, on a board with a tearing signal.
    pub torn_frames: u32,
    /// How many erases and page writes there have been since power-on.
    pub flash_writes: u32,
    /// The backlight's share of full power.
    pub backlight: f64,
    /// Each LED's share of full power.
    pub leds: Vec<f64>,
    /// The pitch in hertz: a piezo's now, or a speaker's during the run.
    pub tone: Option<f64>,
    log: String,
}

/// One instruction's part of a profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Sample {
    /// Where it is.
    pub address: u32,
    /// All its cycles.
    pub cycles: u64,
    /// Those of them in which it waited for flash, for itself or for its data.
    pub stalls: u64,
}

/// An emulated board. Whatever real hardware would not put up with comes back as an error.
pub struct Emulator {
    /// The firmware whose symbols and log formats it uses.
    pub firmware: &'static Firmware,
    setup: Setup,
    process: Lease,
    log: Box<dyn StreamDecoder + Send + Sync>,
}

impl Emulator {
    /// A board that is switched off, with no firmware in it yet.
    pub fn blank(firmware: &'static Firmware, setup: Setup) -> Result<Self> {
        let foreign_seed = if setup.foreign_flash { setup.seed } else { 0 };
        let process = Lease::new(firmware.board.chip())?;
        let mut emulator = Self { firmware, setup, process, log: firmware.log_formats.new_stream_decoder() };
        emulator
            .ask::<()>("blank", json!({ "board": firmware.board.name(), "foreignSeed": foreign_seed }))?;
        Ok(emulator)
    }

    /// Copies a UF2 to the bootloader's drive.
    pub fn load(&mut self, uf2: &[u8]) -> Result<()> {
        self.ask("load", json!({ "uf2": hex::encode(uf2) }))
    }

    /// Switches the board on afresh. Only its flash is kept.
    pub fn boot(&mut self) -> Result<()> {
        let (symbols, setup) = (&self.firmware.symbols, self.setup);
        let own = [
            ("draw", "main_loop::draw"),
            ("hash", "main_loop::log_hash"),
            ("load", "main_loop::log_load"),
            ("refresh", "refresh::wait"),
        ];
        let mut timed =
            vec![("tick", TICK.into()), ("world hash", "tinyfauna_core::world::hash::hash".into())];
        timed.extend(own.map(|(label, path)| (label, self.firmware.item(&format!("runtime::{path}")))));
        timed.extend(PHASES.map(|(phase, function)| (phase, function.into())));
        let mut second_stack = [0; 2];
        if self.firmware.board.chip() == Chip::Rp2040 {
            let item = |name| self.firmware.item(&format!("runtime::chip::second_core::{name}"));
            timed.push(("painting", item("paint")));
            let stack = symbols.range(&item("STACK"))?;
            second_stack = [stack.start + STACK_MARGIN, stack.end - STACK_MARGIN];
        }
        let entries = timed.into_iter().map(|(label, name)| Ok((label, symbols.range(&name)?.start)));
        let options = json!({
            "functions": entries.collect::<Result<BTreeMap<_, _>>>()?,
            "unseen": UNSEEN,
            "rtt": symbols.range("_SEGGER_RTT")?.start,
            "staticsEnd": symbols.range("_stack_end")?.start,
            "secondStack": second_stack,
            "seed": setup.seed,
            "isFast": setup.engine == Engine::FastPath && std::env::var_os("TINYFAUNA_INTERPRET").is_none(),
            "profile": setup.profile,
            "hasProbe": setup.probe,
            "refreshHertz": setup.refresh_hertz,
            "hasTearing": setup.tearing,
            "battery": { "volts": setup.volts, "charger": setup.charger },
        });
        self.log = self.firmware.log_formats.new_stream_decoder();
        self.ask("boot", options)
    }

    /// Holds `buttons` and runs until the firmware is next about to draw, or stops for good.
    pub fn frame(&mut self, buttons: Buttons) -> Result<Report> {
        self.run(&[(0, buttons)], FRAME_LIMIT_MICROS)
    }

    /// Runs to the next frame or for `micros`. Each change is a delay, and the buttons down from then on.
    pub fn run(&mut self, changes: &[(u32, Buttons)], micros: u32) -> Result<Report> {
        let changes: Vec<_> = changes.iter().map(|&(delay, buttons)| (delay, buttons.bits())).collect();
        let mut report: Report = self.ask("run", json!({ "buttons": changes, "micros": micros }))?;
        self.log.received(&hex::decode(&report.log)?);
        loop {
            match self.log.decode() {
                Ok(line) => report.lines.push(line.display_message().to_string()),
                Err(DecodeError::UnexpectedEof) => return Ok(report),
                Err(error) => bail!("the log cannot be read: {error}"),
            }
        }
    }

    /// What the panel shows, row by row.
    pub fn picture(&mut self) -> Result<Vec<u16>> {
        let bytes = hex::decode(self.ask::<String>("picture", json!({}))?)?;
        Ok(bytes.as_chunks().0.iter().map(|&pixel| u16::from_ne_bytes(pixel)).collect())
    }

    /// The bytes of flash from a symbol's address.
    pub fn flash_at(&mut self, symbol: &str, length: usize) -> Result<Vec<u8>> {
        let offset = self.firmware.symbols.range(symbol)?.start & 0xFF_FFFF;
        Ok(hex::decode(self.ask::<String>("flash", json!({ "offset": offset, "length": length }))?)?)
    }

    /// Arranges for the power to go when a flash write, counted from 0 at power-on, is `share` done.
    pub fn cut_power(&mut self, write: u32, share: f64) -> Result<()> {
        self.ask("cut", json!({ "write": write, "share": share }))
    }

    /// Plugs the board in, or changes what its charger is doing.
    pub fn set_charger(&mut self, charger: Charger) -> Result<()> {
        self.ask("battery", json!({ "volts": self.setup.volts, "charger": charger }))
    }

    /// Does what the chip does when a core makes a bad memory access.
    pub fn raise_hard_fault(&mut self, core: u8) -> Result<()> {
        self.ask("fault", json!({ "core": core }))
    }

    /// Each instruction's cycles since the last call. It needs [`Setup::profile`].
    pub fn take_profile(&mut self) -> Result<Vec<Sample>> {
        self.ask("profile", json!({}))
    }

    /// A digest of all of RAM and the registers.
    pub fn state(&mut self) -> Result<String> {
        self.ask("state", json!({}))
    }

    /// The bytes of RAM that code and statics take.
    pub fn static_bytes(&self) -> Result<u32> {
        Ok(self.firmware.symbols.range("_stack_end")?.start - RAM)
    }

    fn ask<T: DeserializeOwned>(&mut self, operation: &str, mut request: Value) -> Result<T> {
        request["operation"] = operation.into();
        let mut answer = self.process.ask(&request)?;
        if let Some(violation) = answer["violation"].as_str() {
            bail!("{}: {violation}", self.firmware.board);
        }
        Ok(serde_json::from_value(answer["reply"].take())?)
    }
}

impl std::fmt::Debug for Emulator {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Emulator").field("board", &self.firmware.board).finish_non_exhaustive()
    }
}
