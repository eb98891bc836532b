//! A handheld on the bench, and shorthand for scenes and sessions.

use std::ops::Range;

use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_firmware::storage::Ram;
use tinyfauna_firmware::{
    App, BOARD_WORDS, BuiltIn, Button, Buttons, Frame, Input, Output, Screen, Session, Storage, pack,
};

pub(crate) type Game = Session<Vec<u32>>;

pub(crate) fn compile(text: &str) -> Compiled {
    Source::new("test.toml", text).compile().unwrap()
}

pub(crate) fn session(text: &str, seed: u32) -> Game {
    let compiled = compile(text);
    Session::new(compiled.scene(), seed, vec![0; compiled.scene().memory_words()]).unwrap()
}

pub(crate) fn built_in(name: &str, seed: u32) -> Game {
    let scene = BuiltIn::find(name).unwrap().scene().unwrap();
    Session::new(scene, seed, vec![0; scene.memory_words()]).unwrap()
}

pub(crate) fn hold(game: &mut Game, buttons: &[Button], ticks: u32) {
    (0..ticks).for_each(|_| game.tick(buttons.iter().copied().collect()));
}

/// The text of a file in `tests/cases`.
pub(crate) fn case(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/cases/{name}.toml", env!("CARGO_MANIFEST_DIR"))).expect(name)
}

pub(crate) fn picture(game: &Game) -> Box<Frame> {
    let mut frame = Box::<Frame>::default();
    game.render(&mut frame);
    frame
}

pub(crate) fn packed(texts: &[&str]) -> Vec<u8> {
    let compiled: Vec<_> = texts.iter().map(|text| compile(text)).collect();
    let scenes: Vec<_> = compiled.iter().map(Compiled::scene).collect();
    let mut bytes = vec![0; pack::len(&scenes)];
    assert_eq!(pack::write(&scenes, &mut bytes), Ok(bytes.len()));
    bytes
}

/// A meadow that is won by holding right for a few seconds.
pub(crate) const ERRAND: &str = r#"
version = 1
name = "errand"
about = "One bush on the way home"
game = { mode = "meadow", day = 10, baits = 2 }
terrain.berries.symbol = "%"
terrain.home = { symbol = "H", solid = true }
map.tiles = "..@..%..H"
"#;

pub(crate) struct Rig<'a, S = Ram> {
    pub(crate) app: App<'a, Vec<u32>>,
    pub(crate) flash: S,
    /// Adds whatever the machine reports besides buttons.
    pub(crate) machine: fn(Input) -> Input,
    /// The buttons of each session tick so far.
    pub(crate) ticks: Vec<Buttons>,
}

impl Rig<'_> {
    pub(crate) fn new() -> Self {
        Self::boot(&[], Ram::new())
    }
}

impl<'a, S: Storage> Rig<'a, S> {
    pub(crate) fn boot(pack: &'a [u8], mut flash: S) -> Self {
        let app = App::new(vec![0; BOARD_WORDS], pack, &mut flash);
        Self { app, flash, machine: |input| input, ticks: Vec::new() }
    }

    pub(crate) fn frame(&mut self, buttons: Buttons) -> Output {
        let input = (self.machine)(Input::new(buttons));
        self.app.update(input, &mut self.flash, |_, buttons| self.ticks.push(buttons))
    }

    /// Returns the last frame's output.
    pub(crate) fn hold(&mut self, buttons: &[Button], frames: u32) -> Output {
        (0..frames).fold(Output::default(), |_, _| self.frame(buttons.iter().copied().collect()))
    }

    /// A frame down and a frame up. Returns the first one's output.
    pub(crate) fn press(&mut self, button: Button) -> Output {
        let output = self.frame(button.into());
        self.frame(Buttons::NONE);
        output
    }

    pub(crate) fn choose(&mut self, label: &str) -> Output {
        for _ in 0..20 {
            if self.app.highlighted() == Some(label) {
                return self.press(Button::A);
            }
            self.press(Button::Down);
        }
        panic!("{:?} has no item `{label}`", self.app.screen());
    }

    /// Goes down a path of menu items and past the intro.
    pub(crate) fn start(&mut self, path: &[&str]) {
        for label in path {
            self.choose(label);
        }
        assert_eq!(self.app.screen(), Screen::Intro);
        self.press(Button::A);
    }

    pub(crate) fn game(&self) -> &Game {
        self.app.session().unwrap()
    }

    pub(crate) fn picture(&self) -> Box<Frame> {
        let mut frame = Box::<Frame>::default();
        self.app.render(&mut frame);
        frame
    }
}

/// The pixels of some columns and rows of the screen.
pub(crate) fn part(frame: &Frame, columns: Range<usize>, rows: Range<usize>) -> Vec<u16> {
    frame
        .pixels()
        .chunks(240)
        .take(rows.end)
        .skip(rows.start)
        .flat_map(|row| row[columns.clone()].to_vec())
        .collect()
}

/// Checks that a snapshot brings a new run of the scene to the same state.
pub(crate) fn restored(game: &Game, mut fresh: Game) -> Game {
    let mut bytes = vec![0; game.snapshot_len()];
    game.snapshot(&mut bytes).unwrap();
    fresh.restore(&bytes).unwrap();
    assert_eq!(fresh.hash(), game.hash());
    fresh
}
