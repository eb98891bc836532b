//! The workbench window.
//!
//! A [`stage::Stage`] is the scene being worked on and its run, and knows nothing of the screen. The
//! panels only read it, and ask for changes with a [`request::Request`], which the
//! [`workbench::Workbench`] carries out at the end of the frame.

mod app;
mod biography;
mod capture;
mod chooser;
mod clock;
mod dialogs;
mod document;
mod editor;
mod factors;
mod handheld;
mod inspector;
mod keys;
mod layout;
mod notices;
mod overlays;
mod plots;
mod pokes;
mod reference;
mod request;
mod save_file;
mod saving;
mod stage;
mod story;
mod theme;
mod things;
mod timeline;
mod toolbar;
mod transport;
mod tuning;
mod watcher;
mod workbench;
mod world_view;

#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Result, anyhow, bail, ensure};
use eframe::egui::ViewportBuilder;
use tinyfauna_firmware::ScreenSize;

use crate::interrupt;
use crate::opening::Opening;
use app::App;
use stage::Stage;
use workbench::Workbench;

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
    let mut workbench = Workbench::new(stage, save, PathBuf::new(), Box::new(chooser::choose));
    workbench.handheld.resize(screen);
    moment.map(|moment| workbench.go_to(&moment)).transpose()?;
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
