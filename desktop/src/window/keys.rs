//! The keyboard: the handheld's buttons, and the workbench's shortcuts.

use eframe::egui::{Context, Event, Grid, Key, Modifiers, RichText, Ui};
use tinyfauna_firmware::{Button, Buttons, Debouncer};

use super::overlays::Overlay;
use super::request::{Destination, Request};
use super::theme;

/// A button answers to its own letter. A, S and D are the first three again, under one hand.
const BUTTONS: [(Button, &[Key]); 8] = [
    (Button::Up, &[Key::ArrowUp]),
    (Button::Down, &[Key::ArrowDown]),
    (Button::Left, &[Key::ArrowLeft]),
    (Button::Right, &[Key::ArrowRight]),
    (Button::A, &[Key::A, Key::Enter]),
    (Button::B, &[Key::B, Key::S]),
    (Button::X, &[Key::X, Key::D]),
    (Button::Y, &[Key::Y]),
];

const OVERLAY_KEYS: [Key; Overlay::ALL.len()] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];

const LIST: [(&str, &[(&str, &str)]); 4] = [
    (
        "Handheld",
        &[
            ("Arrows", "move"),
            ("A or Enter", "button A"),
            ("B or S", "button B"),
            ("X or D", "button X"),
            ("Y", "button Y: the menu"),
        ],
    ),
    (
        "Time",
        &[
            ("Space", "pause and play"),
            (", and .", "one tick back and on"),
            ("Backspace", "five seconds back"),
            ("- and +", "slower and faster"),
            ("R", "restart"),
        ],
    ),
    (
        "World",
        &[
            ("Click", "inspect an animal"),
            ("N", "inspect the next one"),
            ("Drag, wheel", "pan and zoom"),
            ("F", "fit the whole world"),
            ("1 to 6", "overlays"),
        ],
    ),
    (
        "Files",
        &[
            ("Ctrl+N", "a blank scene"),
            ("Ctrl+O", "open a scene"),
            ("Ctrl+S", "save; with Shift, save as"),
            ("Ctrl+Z", "undo; with Shift, redo"),
            ("P", "screenshot"),
            ("G", "start and end a GIF"),
            ("K", "this list"),
            ("Ctrl+Q", "quit"),
        ],
    ),
];

/// The keys that never reach the workbench.
const KEPT_BY_HOST: &[&str] = if cfg!(target_family = "wasm") { &["Ctrl+N", "Ctrl+Q"] } else { &[] };

fn shortcut(key: Key, modifiers: Modifiers, is_repeat: bool) -> Option<Request> {
    Some(match (key, modifiers.command) {
        (Key::Period, false) => Request::Step,
        (Key::Comma, false) => Request::Back(1),
        (Key::Backspace, false) => Request::Back(150),
        (Key::Minus, false) => Request::Slower,
        // If Shift comes up first, `+` is released as `=`, and its next press looks like a repeat.
        (Key::Plus | Key::Equals, false) => Request::Faster,
        (Key::Z, true) if modifiers.shift => Request::Redo,
        (Key::Z, true) => Request::Undo,
        (Key::Y, true) => Request::Redo,
        _ if is_repeat => return None,
        (Key::N, true) => Request::Leave(Destination::Blank),
        (Key::S, true) if modifiers.shift => Request::AskWhereToSave,
        (Key::S, true) => Request::Save,
        (Key::O, true) => Request::AskWhatToOpen,
        #[cfg(not(target_family = "wasm"))]
        (Key::Q, true) => Request::Leave(Destination::Exit),
        (_, true) => return None,
        (Key::Space, _) => Request::TogglePause,

        (Key::R, _) => Request::Restart(None),
        (Key::N, _) => Request::SelectNext,
        (Key::F, _) => Request::FitWorld,
        (Key::P, _) => Request::Screenshot,
        (Key::G, _) => Request::ToggleGif,
        (Key::K | Key::F1, _) => Request::ToggleKeys,
        _ => Request::ToggleOverlay(OVERLAY_KEYS.iter().position(|&overlay| overlay == key)?),
    })
}

/// Queues presses as a board does, so that a tap between two ticks is not lost.
#[derive(Default)]
pub(super) struct Keyboard {
    held: Vec<Key>,
    queue: Debouncer,
    /// Keys do not bounce, so each change is given a time well after the last.
    millis: u32,
}

impl Keyboard {
    /// Reads this frame's keys. While a dialog is up they are left to it, and to a field all but those for files.
    ///
    /// It says whether the handheld's menu button was pressed.
    pub(super) fn read(&mut self, ctx: &Context, is_asking: bool, requests: &mut Vec<Request>) -> bool {
        let mut wants_menu = false;
        let is_typing = ctx.egui_wants_keyboard_input();
        for event in ctx.input(|input| input.events.clone()) {
            let Event::Key { key, pressed, repeat, modifiers, .. } = event else { continue };
            let is_for_files = modifiers.command && !modifiers.alt && matches!(key, Key::O | Key::Q | Key::S);
            if !pressed {
                self.held.retain(|&held| held != key);
            } else if !is_asking && (!is_typing || is_for_files) {
                requests.extend(shortcut(key, modifiers, repeat));
                if !modifiers.command && !repeat {
                    self.held.push(key);
                    wants_menu |= key == Key::Y;
                }
            }
            self.sample();
        }
        // A key that comes up while another window has the focus sends no event.
        ctx.input(|input| self.held.retain(|&key| input.key_down(key)));
        self.sample();
        wants_menu
    }

    fn sample(&mut self) {
        self.millis = self.millis.wrapping_add(100);
        self.queue.sample(self.millis, self.held());
    }

    /// The buttons that are down at this moment.
    pub(super) fn held(&self) -> Buttons {
        let is_held = |keys: &[Key]| keys.iter().any(|key| self.held.contains(key));
        BUTTONS.iter().filter(|(_, keys)| is_held(keys)).map(|(button, _)| *button).collect()
    }

    /// The buttons for the next tick.
    pub(super) fn take(&mut self) -> Buttons {
        self.queue.take()
    }

    /// Forgets taps that no tick has taken.
    pub(super) fn flush(&mut self) {
        self.queue = Debouncer::new();
    }
}

/// The list of all keys, in so many columns.
pub(super) fn show_list(ui: &mut Ui, across: usize) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 14.0;
    for row in LIST.chunks(across) {
        ui.columns(across, |columns| {
            for (ui, (title, keys)) in columns.iter_mut().zip(row) {
                theme::heading(ui, title);
                Grid::new(title).min_col_width(90.0).spacing([6.0, 2.0]).show(ui, |ui| {
                    for (key, meaning) in keys.iter().filter(|(key, _)| !KEPT_BY_HOST.contains(key)) {
                        ui.label(RichText::new(*key).monospace().color(theme::ACCENT));
                        ui.label(*meaning);
                        ui.end_row();
                    }
                });
            }
        });
    }
}
