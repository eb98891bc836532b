//! The system's own dialogs for opening and saving a file.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use rfd::AsyncFileDialog;

/// What a dialog is for, and where it starts.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::window) enum Choice {
    /// From this folder.
    Open(PathBuf),
    /// With this name offered. The dialog asks before it gives that of a file that exists.
    Save(PathBuf),
}

/// Shows a dialog. Its answer comes later, and is none if it is cancelled.
pub(in crate::window) type Chooser = Box<dyn Fn(Choice) -> Receiver<Option<PathBuf>>>;

/// The window goes on drawing while a thread waits for the answer.
pub(in crate::window) fn choose(choice: Choice) -> Receiver<Option<PathBuf>> {
    let (sender, answer) = mpsc::channel();
    let dialog = |folder: &Path| {
        let folder = std::path::absolute(folder.join(".")).unwrap_or_default();
        AsyncFileDialog::new().add_filter("Scenes", &["toml"]).set_directory(folder)
    };
    let wait: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match choice {
        Choice::Open(folder) => Box::pin(dialog(&folder).set_title("Open a scene").pick_file()),
        Choice::Save(file) => {
            let dialog = dialog(file.parent().unwrap_or(Path::new(""))).set_title("Save the scene");
            Box::pin(dialog.set_file_name(file.file_name().unwrap_or_default().to_string_lossy()).save_file())
        }
    };
    thread::spawn(move || sender.send(pollster::block_on(wait).map(|file| file.path().to_owned())));
    answer
}
