//! The window, worked through its widgets and keys with `egui_kittest`.

mod continuing;
mod editing;
mod ending;
mod findings;
mod learning;
mod links;
mod lives;
mod playing;
mod quests;
mod saving;
mod scores;
mod story;
mod timing;
mod tuning;
mod typing;

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;
use tinyfauna_core::authoring::Source;
use tinyfauna_core::map::Tile;
use tinyfauna_firmware::Buttons;

use super::native::Host;
use super::native::chooser::Choice;
use super::overlays::point;
use super::stage::Stage;
use super::workbench::Workbench;
use crate::scene::{Game, SceneFile};

const PEN: &str = include_str!("../../../tests/fixtures/pen.toml");

/// A window of 1280x720 on a 30 Hz monitor, and the folder that it writes to.
struct Bench {
    window: Harness<'static, Workbench>,
    folder: TempDir,
    /// The file dialogs that it has asked for, each with the way to answer it.
    dialogs: Receiver<(Choice, Sender<Option<PathBuf>>)>,
}

impl Bench {
    fn with(stage: impl FnOnce(&TempDir) -> Stage) -> Self {
        Self::within(tempfile::tempdir().unwrap(), stage)
    }

    fn within(folder: TempDir, stage: impl FnOnce(&TempDir) -> Stage) -> Self {
        let (asked, dialogs) = mpsc::channel();
        let chooser = Box::new(move |choice| {
            let (sender, answer) = mpsc::channel();
            asked.send((choice, sender)).unwrap();
            answer
        });
        let workbench = Workbench::new(
            stage(&folder),
            Some(folder.path().join("data/save.bin")),
            Host::new(folder.path().into(), chooser),
        );
        let window = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 30.0).build_ui_state(
            |ui, workbench: &mut Workbench| {
                workbench.guard_closing(ui.ctx(), false);
                workbench.frame(ui);
            },
            workbench,
        );
        Self { window, folder, dialogs }
    }

    fn built_in(name: &str) -> Self {
        Self::with(|_| Stage::open(name.as_ref(), None).unwrap())
    }

    /// Opens `text` as the file `pen.toml`.
    fn file(text: &str) -> Self {
        Self::with(|folder| {
            fs::write(folder.path().join("pen.toml"), text).unwrap();
            Stage::open(&folder.path().join("pen.toml"), None).unwrap()
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn stage(&self) -> &Stage {
        &self.window.state().stage
    }

    fn game(&self) -> &Game {
        self.stage().timeline().game()
    }

    fn inputs(&self) -> Vec<Buttons> {
        self.window.state().recording().inputs().to_vec()
    }

    fn press(&mut self, key: Key) {
        self.window.key_press(key);
        self.window.run_steps(2);
    }

    fn command(&mut self, key: Key) {
        self.window.key_press_modifiers(Modifiers::COMMAND, key);
        self.window.run_steps(3);
    }

    /// Chooses a file of the folder in the dialog that is open, and says what that dialog was for.
    #[track_caller]
    fn answer(&mut self, name: Option<&str>) -> Choice {
        let (choice, sender) = self.dialogs.try_recv().unwrap();
        sender.send(name.map(|name| self.path(name))).unwrap();
        self.window.run_steps(3);
        choice
    }

    /// Where the middle of a tile is in the window.
    fn tile(&self, x: u16, y: u16) -> Pos2 {
        self.window.state().panels.world.to_screen * point(Tile::new(x, y).centre())
    }

    fn drag(&mut self, path: &[Pos2]) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.window.hover_at(path[0]);
        self.window.event(Event::PointerButton { pos: path[0], button, pressed: true, modifiers });
        for &pos in path {
            self.window.hover_at(pos);
            self.window.run_steps(2);
        }
        self.window.event(Event::PointerButton {
            pos: path[path.len() - 1],
            button,
            pressed: false,
            modifiers,
        });
        self.window.run_steps(3);
    }

    fn hold(&mut self, key: Key, frames: usize) {
        self.window.key_down(key);
        self.window.run_steps(frames);
        self.window.key_up(key);
        self.window.step();
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.window.get_by_label(label).click();
        self.window.run_steps(3);
    }

    fn click_at(&mut self, pos: Pos2) {
        self.window.hover_at(pos);
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            self.window.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.window.run_steps(3);
    }

    #[track_caller]
    fn slide(&mut self, label: &str, value: f64) {
        self.window.get_by_role_and_label(Role::Slider, label).set_value_accesskit(value);
        self.window.run_steps(2);
        self.wait_until(|bench| bench.stage().rerun_progress().is_none());
    }

    /// Replaces the text of a field, and presses Enter.
    #[track_caller]
    fn enter(&mut self, label: &str, text: &str) {
        self.window.get_by_role_and_label(Role::TextInput, label).focus();
        self.window.step();
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.event(Event::Text(text.into()));
        self.press(Key::Enter);
    }

    #[track_caller]
    fn pick_scene(&mut self, name: &str) {
        self.window.get_by_role(Role::ComboBox).click();
        self.window.run_steps(3);
        self.click(name);
    }

    fn shows(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    /// Runs frames until another thread has done its part.
    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !is_done(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "it did not happen");
            std::thread::sleep(Duration::from_millis(5));
            self.window.step();
        }
        self.window.step();
    }

    /// The hash that a fresh run of `text` has after the window's inputs, at its playhead.
    fn hash_of(&self, text: &str) -> u32 {
        let scene = SceneFile::compile(&Source::new("pen.toml", text)).unwrap();
        let mut game = scene.start(Some(self.game().seed())).unwrap();
        self.inputs()[..self.game().now() as usize].iter().for_each(|&buttons| game.tick(buttons));
        game.hash()
    }
}
