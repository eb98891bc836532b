//! Notices when a scene's files are saved.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Result;
use eframe::egui::Context;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

/// Editors save in several steps, so a file is read only when it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(100);

pub(super) struct Watcher {
    _watcher: RecommendedWatcher,
    changes: Receiver<Instant>,
    latest: Option<Instant>,
}

impl Watcher {
    /// Watches the files' folders, since many editors replace a file and do not write into it.
    pub(super) fn new(files: &[PathBuf], ctx: &Context) -> Result<Self> {
        let (sender, changes) = mpsc::channel();
        let (watched, ctx) = (files.to_vec(), ctx.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let matters = event.is_ok_and(|event| {
                event.need_rescan()
                    || !event.kind.is_access() && event.paths.iter().any(|p| watched.contains(p))
            });
            if matters && sender.send(Instant::now()).is_ok() {
                ctx.request_repaint();
            }
        })?;
        for folder in files.iter().filter_map(|file| file.parent()) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        Ok(Self { _watcher: watcher, changes, latest: None })
    }

    /// Whether a file has been saved since this last said so.
    pub(super) fn was_saved(&mut self, ctx: &Context) -> bool {
        self.latest = self.changes.try_iter().last().or(self.latest);
        if self.latest.is_some() {
            ctx.request_repaint_after(QUIET);
        }
        self.latest.take_if(|latest| latest.elapsed() >= QUIET).is_some()
    }
}
