use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888, RgbColor};
use tinyfauna_core::Hasher;
use tinyfauna_core::world::Scene;
use tinyfauna_firmware::storage::{GameLog, MemoryFlash, WithGames};
use tinyfauna_firmware::{App, Button, Buttons, Input, Output, Screen, ScreenSize, pack, storage};

use super::emulator::UNSEEN;
use super::{Board, Emulator, Firmware, Report, Setup, Stop, Work};

/// In play, every this many frames are compared pixel by pixel. Elsewhere, all are.
const SAMPLE_EVERY: u32 = 10;

/// The flash that a board has for saved games.
pub const GAME_BYTES: usize = 496 << 10;

/// What one frame cost the board.
#[derive(Clone, Debug, Default)]
pub struct Cost {
    /// All that is not drawing: buttons, ticks and interrupts. The hash, which only a reader
    /// of the log asks for, is left out.
    pub update: Work,
    /// Core 0's drawing: the sketch, or else the strips.
    pub draw: Work,
    /// Core 1's painting of the sketch, if there was one.
    pub painting: Option<Work>,
    /// The time from when core 0 began to draw until it could go on, less any wait for the panel's scan.
    pub draw_ms: f64,
    /// The time from then until the panel had the whole frame, less any such wait: core 1's painting and sending,
    /// or else the last strip's time on the wire.
    pub background_ms: f64,
    /// The work of `tick`, `hash` and each phase.
    pub spans: BTreeMap<String, Work>,
    /// The scene's tick at the end of the frame, if it ticked.
    pub tick: Option<u32>,
}

impl Cost {
    /// The shortest period that such frames could keep. An update runs beside the background work of the frame
    /// before, and core 0 cannot draw until both have ended.
    pub fn frame_ms(&self) -> f64 {
        self.update.ms().max(self.background_ms) + self.draw_ms
    }
}

/// An emulated board and the same app on the host, given the same buttons and compared at every frame.
///
/// The host takes only the entropy, the battery's level and the frame-time overlay's figures from the board's log.
#[derive(Debug)]
pub struct Twin {
    /// The board.
    pub emulator: Emulator,
    /// The app on the host.
    pub app: App<'static, Vec<u32>>,
    /// The host's save area and saved games.
    pub storage: WithGames<storage::Ram, GameLog<MemoryFlash<Vec<u8>>>>,
    /// The board after the last frame.
    pub report: Report,
    /// What the host's app asked for in the last frame.
    pub output: Option<Output>,
    /// Every frame since power-on but the last, which has yet to be drawn.
    pub costs: Vec<Cost>,
    /// How many ticks' hashes have been compared.
    pub ticks: u32,
    /// How many frames' pixels have been compared.
    pub pictures: u32,
    /// The battery's percentage, and whether it is charging.
    pub battery: Option<(u8, bool)>,
    /// The flash cache's hits and accesses in the frame before, by the chip's counters.
    pub cache: (u32, u32),
    frame_micros: u32,
    entropy: u32,
    undrawn: Option<Cost>,
    /// The host's picture of the last frame, if it is to be compared when the panel has had it.
    expected: Option<Vec<u16>>,
}

impl Twin {
    /// Flashes a board with its firmware, and a pack if there are `scenes`, and switches it on.
    pub fn new(board: Board, setup: Setup, scenes: &[Scene<'_>]) -> Result<Self> {
        let mut emulator = Emulator::blank(Firmware::of(board)?, setup)?;
        emulator.load(&emulator.firmware.uf2)?;
        if !scenes.is_empty() {
            emulator.load(&tinyfauna::device::pack_uf2(scenes, board)?)?;
        }
        Self::boot(emulator)
    }

    /// Switches a board on, and starts the host's app with the same pack and saves.
    pub fn boot(mut emulator: Emulator) -> Result<Self> {
        let pack = emulator.flash_at("__pack", pack::MAX_BYTES)?.leak();
        let saves = storage::Ram::from_bytes(&emulator.flash_at("__saves", storage::SIZE)?);
        let games = GameLog(MemoryFlash(emulator.flash_at("__games", GAME_BYTES)?));
        let mut storage = WithGames { saves, games };
        let board = emulator.firmware.board;
        let mut app = App::new(vec![0; board.world_words()], pack, &mut storage);
        app.set_screen_size(board.screen());
        emulator.boot()?;
        let report = emulator.run(&[], 0)?;
        let (output, battery, undrawn, expected, costs) = (None, None, None, None, Vec::new());
        let (ticks, pictures, entropy) = (0, 0, 0);
        let mut twin = Self {
            emulator,
            app,
            storage,
            report,
            output,
            costs,
            ticks,
            pictures,
            battery,
            cache: (0, 0),
            frame_micros: 0,
            entropy,
            undrawn,
            expected,
        };
        twin.frame(Buttons::NONE)?;
        Ok(twin)
    }

    /// Runs a frame on both with `buttons` down.
    pub fn frame(&mut self, buttons: Buttons) -> Result<()> {
        self.frame_apart(&[(0, buttons)], buttons)
    }

    /// Runs a frame in which the board's buttons go through `changes`, and the host's are `buttons`.
    pub fn frame_apart(&mut self, changes: &[(u32, Buttons)], buttons: Buttons) -> Result<()> {
        let report = self.emulator.run(changes, 3_000_000)?;
        let logged = self.read_log(&report.lines)?;
        if let Some(expected) = self.expected.take().filter(|_| report.stop == Stop::Frame) {
            self.pictures += 1;
            if self.emulator.picture()? != expected {
                let tick =
                    self.app.session().map_or(String::new(), |session| format!(", tick {}", session.now()));
                return self
                    .fail(&format!("the picture differs on {:?}{tick}", self.app.screen()), &expected);
            }
        }

        let input = Input::new(buttons).with_bootloader(true).with_entropy(self.entropy);
        let input = input.with_frame_micros(self.frame_micros).with_cache(self.cache.0, self.cache.1);
        let input = self.battery.map_or(input, |(percent, charging)| input.with_battery(percent, charging));
        let mut ticked = Vec::new();
        let output = self
            .app
            .update(input, &mut self.storage, |session, _| ticked.push((session.now(), session.hash())));
        let stop = if output.bootloader() { Stop::Bootloader } else { Stop::Frame };
        ensure!(report.stop == stop, "the board stopped with {:?}, after {:?}", report.stop, report.lines);

        let frames = self.costs.len() as u32;
        if let Some(index) = (0..logged.len().max(ticked.len())).find(|&at| logged.get(at) != ticked.get(at))
        {
            let tick = ticked.get(index).or(logged.get(index)).map_or(0, |&(tick, _)| tick);
            let hash = |ticks: &[(u32, u32)]| {
                ticks.get(index).map_or("no tick".into(), |(_, hash)| format!("{hash:08x}"))
            };
            // The panel has this tick's picture a frame later.
            self.emulator.run(&[], 3_000_000)?;
            let what =
                format!("tick {tick} differs: the board has {}, the host {}", hash(&logged), hash(&ticked));
            return self.fail(&what, &self.render());
        }
        if self.app.screen() != Screen::Playing || frames.is_multiple_of(SAMPLE_EVERY) {
            self.expected = Some(self.render());
        }
        self.ticks += ticked.len() as u32;
        self.output = Some(output);
        self.account(report, ticked.last().map(|&(tick, _)| tick));
        Ok(())
    }

    /// Presses a button for a frame and lets go for another.
    pub fn press(&mut self, button: Button) -> Result<()> {
        self.frame(button.into())?;
        self.frame(Buttons::NONE)
    }

    /// Runs a frame for each of `script`.
    pub fn play(&mut self, script: impl IntoIterator<Item = Buttons>) -> Result<()> {
        script.into_iter().try_for_each(|buttons| self.frame(buttons))
    }

    /// Moves down the menu to an item.
    pub fn highlight(&mut self, item: &str) -> Result<()> {
        for _ in 0..=pack::MAX_SCENES {
            if self.app.highlighted().is_some_and(|highlighted| highlighted.eq_ignore_ascii_case(item)) {
                return Ok(());
            }
            self.press(Button::Down)?;
        }
        bail!("{:?} has no item \"{item}\"", self.app.screen())
    }

    /// Chooses each item in turn, from one menu into the next.
    pub fn choose(&mut self, items: &[&str]) -> Result<()> {
        items.iter().try_for_each(|item| self.highlight(item).and_then(|()| self.press(Button::A)))
    }

    /// Goes from the title menu into a scene, so that the next frame is its first tick.
    pub fn start(&mut self, items: &[&str]) -> Result<()> {
        self.choose(items)?;
        ensure!(self.app.screen() == Screen::Intro, "{items:?} leads to {:?}", self.app.screen());
        self.frame(Button::A.into())
    }

    /// Goes from the title menu into a built-in scene.
    pub fn start_built_in(&mut self, name: &str) -> Result<()> {
        if ["meadow", "swarm", "life", "keep", "shepherd", "village", "pup", "savanna"].contains(&name) {
            self.start(&[name])
        } else {
            self.start(&["Lessons", name])
        }
    }

    /// Saves what the panel shows as a PNG under `target/device`.
    pub fn save_picture(&mut self, name: &str) -> Result<PathBuf> {
        let name = format!("{}-{name}", self.emulator.firmware.board);
        save(&self.emulator.picture()?, self.app.screen_size(), &name)
    }

    fn render(&self) -> Vec<u16> {
        let mut pixels = vec![0; self.app.screen_size().pixels()];
        self.app.painter().paint(0, &mut pixels);
        pixels
    }

    fn fail(&mut self, what: &str, host: &[u16]) -> Result<()> {
        let (board, frame) = (self.emulator.firmware.board, self.costs.len());
        let ours = self.save_picture(&format!("frame-{frame}-board"))?;
        let theirs = save(host, board.screen(), &format!("{board}-frame-{frame}-host"))?;
        Err(anyhow!("{board}: {what}\n  board: {}\n  host: {}", ours.display(), theirs.display()))
    }

    /// Takes in what the host's app must be told, and gives each logged tick with its hash.
    fn read_log(&mut self, lines: &[String]) -> Result<Vec<(u32, u32)>> {
        let mut ticks = Vec::new();
        for line in lines {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["tick", tick, "hash", hash] => ticks.push((tick.parse()?, u32::from_str_radix(hash, 16)?)),
                ["work", micros, "hits", hits, "of", accesses] => {
                    (self.frame_micros, self.cache) = (micros.parse()?, (hits.parse()?, accesses.parse()?))
                }
                ["entropy", entropy] => self.entropy = u32::from_str_radix(entropy, 16)?,
                ["battery", percent, "charging", flag] => {
                    self.battery = Some((percent.parse()?, flag.parse()?))
                }
                ["panicked", ..] => bail!("the board {line}"),
                _ => {}
            }
        }
        Ok(ticks)
    }

    /// A run holds the drawing and sending of one frame, and the update of the next.
    fn account(&mut self, report: Report, tick: Option<u32>) {
        let mut spans = report.spans.clone();
        let draw = spans.remove("draw").unwrap_or_default();
        let painting = spans.remove("painting");
        let unseen = UNSEEN.iter().filter_map(|&name| spans.get(name).copied()).sum();
        let update = report.work - self.report.work - draw - unseen;
        if let Some(drawn) = self.undrawn.replace(Cost { update, spans, tick, ..Cost::default() }) {
            let (began, ended) = report.last_calls["draw"];
            let waited = report.last_calls.get("refresh").map_or(0.0, |(began, ended)| ended - began);
            let (own_wait, other_wait) = if painting.is_some() { (0.0, waited) } else { (waited, 0.0) };
            let draw_ms = (ended - began - own_wait) / 1e6;
            let background_ms = (report.sent_at - ended - other_wait) / 1e6;
            self.costs.push(Cost { draw, painting, draw_ms, background_ms, ..drawn });
        }
        self.report = report;
    }
}

fn save(pixels: &[u16], size: ScreenSize, name: &str) -> Result<PathBuf> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no checkout")?;
    let path = checkout.join("target/device").join(name).with_extension("png");
    fs::create_dir_all(checkout.join("target/device"))?;
    let colours = pixels.iter().map(|&pixel| Rgb888::from(Rgb565::from(RawU16::new(pixel))));
    let bytes: Vec<_> = colours.flat_map(|colour| [colour.r(), colour.g(), colour.b()]).collect();
    let mut encoder = png::Encoder::new(fs::File::create(&path)?, size.width() as u32, size.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&bytes)?;
    Ok(path)
}

/// An endless script that walks about and uses every button but Y, which would pause.
pub fn wandering_player(seed: u32) -> impl Iterator<Item = Buttons> {
    (0..).flat_map(move |step| {
        let mut hasher = Hasher::new();
        [seed, step, step].into_iter().for_each(|value| hasher.write(value));
        let [across, down, action, frames] = hasher.finish().to_le_bytes().map(usize::from);
        let choices = [
            [Button::Left, Button::Right].get(across % 3),
            [Button::Up, Button::Down].get(down % 3),
            [Button::A, Button::A, Button::B, Button::X].get(action % 7),
        ];
        std::iter::repeat_n(choices.into_iter().flatten().copied().collect(), 1 + frames % 24)
    })
}
