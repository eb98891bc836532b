//! Notices when a scene's files are saved.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Result;
use eframe::egui::Context;
use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEvent, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer,
};

/// Editors save in several steps, so a file is read only when it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(100);

pub(in crate::window) struct Watcher {
    _debouncer: Debouncer<RecommendedWatcher>,
    saves: Receiver<()>,
}

impl Watcher {
    /// Watches the files' folders, since many editors replace a file and do not write into it.
    pub(in crate::window) fn new(files: &[PathBuf], ctx: &Context) -> Result<Self> {
        let (sender, saves) = mpsc::channel();
        let (watched, ctx) = (files.to_vec(), ctx.clone());
        let mut debouncer = new_debouncer(QUIET, move |batch: DebounceEventResult| {
            let is_save = |event: &DebouncedEvent| {
                event.kind == DebouncedEventKind::Any && watched.contains(&event.path)
            };
            let matters = batch.is_ok_and(|batch| match batch {
                DebouncedEventBatch::Events(events) => events.iter().any(is_save),
                // Events were lost, and one of them may have been a save.
                _ => true,
            });
            if matters && sender.send(()).is_ok() {
                ctx.request_repaint();
            }
        })?;
        for folder in files.iter().filter_map(|file| file.parent()) {
            debouncer.watcher().watch(folder, RecursiveMode::NonRecursive)?;
        }
        Ok(Self { _debouncer: debouncer, saves })
    }

    /// Whether a file has been saved since this last said so.
    pub(in crate::window) fn was_saved(&self) -> bool {
        self.saves.try_iter().count() > 0
    }
}
