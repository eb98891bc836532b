//! The workbench on a desktop: a window, with files and threads.

pub(super) mod app;
pub(super) mod chooser;
mod game_files;
mod host;
mod save_file;
mod task;
pub(super) mod watcher;

use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Result, anyhow, bail, ensure};
use eframe::egui::ViewportBuilder;
use tinyfauna_core::authoring::{Disk, Files};
use tinyfauna_firmware::ScreenSize;

use super::stage::Stage;
use super::workbench::Workbench;
use crate::interrupt;
use crate::opening::Opening;
use app::App;
pub(super) use game_files::GameFiles;
pub(super) use host::{Capture, Host};
pub(super) use save_file::SaveFile;
pub(super) use task::Task;

/// Shows the window until it is closed. `advice` says what to do where there can be none.
pub(crate) fn open(opening: Opening, screen: ScreenSize, record: Option<&Path>, advice: &str) -> Result<()> {
    let (stage, moment) = match opening {
        Opening::Scene { name, seed, moment } => (Stage::open(&name, seed)?, Some(moment)),
        Opening::Recording(recording) => (Stage::replay(recording)?, None),
    };
    if !has_display() {
        bail!("there is no display to open a window on\n{advice}");
    }
    let save = dirs::data_dir().map(|folder| folder.join("tinyfauna").join("save.bin"));
    let mut workbench = Workbench::new(stage, save, Host::new(PathBuf::new(), Box::new(chooser::choose)));
    workbench.handheld.resize(screen);
    match moment {
        Some(moment) if moment.is_start() => workbench.offer_saved_game(),
        Some(moment) => workbench.go_to(&moment)?,
        None => {}
    }
    let has_failed = Cell::new(false);
    let viewport = ViewportBuilder::default()
        .with_title("tinyfauna")
        .with_app_id("tinyfauna")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([960.0, 540.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let ((sender, interrupted), ctx) = (mpsc::channel(), creation.egui_ctx.clone());
        interrupt::defer(move || sender.send(()).map_or((), |()| ctx.request_repaint()));
        Ok(Box::new(App::new(workbench, record, interrupted, &has_failed)))
    });
    eframe::run_native("tinyfauna", options, create).map_err(|error| {
        // winit puts a place in its own source before the cause.
        let error = error.to_string();
        let cause = error
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*error, |(_, cause)| cause);
        anyhow!("cannot show a window on this display: {cause}\n{advice}")
    })?;
    ensure!(!has_failed.get(), "not everything was saved as asked");
    Ok(())
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// Bits that differ each time.
pub(super) fn entropy() -> u32 {
    RandomState::new().hash_one(()) as u32
}

/// Where a scene's maps and sheets are: beside it on the disk.
#[derive(Clone, Debug, Default)]
pub(super) struct Folder {}

impl Folder {
    pub(super) fn files(&self) -> impl Files {
        Disk
    }
}
