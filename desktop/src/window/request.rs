//! What a panel or a key can ask of the workbench.

use std::path::PathBuf;

use tinyfauna_core::authoring::Edit;
use tinyfauna_core::world::CreatureId;

use crate::recording::Poke;

/// One thing that the user asked for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Request {
    /// Leaves the present scene, after asking about any unsaved changes.
    Leave(Destination),
    /// Starts the run again with this seed, or with the same one.
    Restart(Option<u32>),
    NewSeed,
    /// Starts the run again at a stage of its quest.
    StartAt(u8),
    TogglePause,
    Pause,
    /// Pauses, and moves one tick on.
    Step,
    /// Pauses, and moves back by some ticks.
    Back(u32),
    /// Pauses at a tick.
    Seek(u32),
    Faster,
    Slower,
    Select(Option<CreatureId>),
    SelectNext,
    /// Brings the selected animal into view.
    Reveal,
    Poke(Poke),
    /// Passing news.
    Tell(String),
    ToggleOverlay(usize),
    FitWorld,
    /// Sets a key of the scene to a number.
    Tune(String, f64),
    Edit(Edit),
    Undo,
    Redo,
    /// Takes back the unsaved change to one key, or to all.
    Revert(Option<String>),
    Save,
    AskWhereToSave,
    AskWhatToOpen,
    ToggleKeys,
    Screenshot,
    ToggleGif,
    SaveRecording,
    #[cfg(target_family = "wasm")]
    Site(super::site::SiteRequest),
}

/// Where the user goes on leaving a scene.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Destination {
    /// A built-in scene or a file, and its seed.
    Scene(PathBuf, Option<u32>),
    /// A built-in scene, at the saved game that the player has chosen to continue.
    Saved(PathBuf),
    Blank,
    /// The scene that has come in a link or a file, or from the browser's storage.
    #[cfg(target_family = "wasm")]
    Arrival,
    Exit,
}
