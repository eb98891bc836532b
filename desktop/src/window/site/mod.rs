//! The workbench in a browser, which has no files and no threads. `desktop/site` has the page round it.

pub(super) mod browser;
mod folder;
mod game_files;
mod host;
mod menus;
mod save_file;
mod task;

use eframe::WebRunner;
use eframe::egui::{Ui, Vec2};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

pub(super) use self::browser::entropy;
pub(super) use self::folder::{Folder, is_called};
pub(super) use self::game_files::GameFiles;
pub(super) use self::host::{Arrival, Capture, Host, News};
pub(super) use self::menus::{SiteRequest, show_kept, show_menus};
pub(super) use self::save_file::SaveFile;
pub(super) use self::task::Task;
use super::workbench::Workbench;

/// The room that the panels need.
const LEAST_SIZE: Vec2 = Vec2::new(1040.0, 540.0);

impl eframe::App for Workbench {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        // The next frame is smaller, if that is what it takes to show everything.
        let window = ui.ctx().content_rect().size() * ui.ctx().zoom_factor();
        let zoom = (window / LEAST_SIZE).min_elem().clamp(0.25, 1.0);
        if (zoom - ui.ctx().zoom_factor()).abs() > 0.005 {
            ui.ctx().set_zoom_factor(zoom);
        }
        self.frame(ui);
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}

/// The workbench, as `site.js` calls it.
#[wasm_bindgen]
pub struct Site(WebRunner);

#[wasm_bindgen]
impl Site {
    /// Opens the link that ends in `fragment`. With none, it opens the work that the browser has kept.
    ///
    /// # Errors
    ///
    /// If the browser has no WebGL.
    pub async fn start(canvas: HtmlCanvasElement, fragment: String) -> Result<Self, JsValue> {
        let runner = WebRunner::new();
        let create: eframe::AppCreator<'_> =
            Box::new(move |creation| Ok(Box::new(Workbench::in_browser(&creation.egui_ctx, &fragment)?)));
        runner.start(canvas, eframe::WebOptions::default(), create).await?;
        Ok(Self(runner))
    }

    /// The most bytes that are worth reading of files that come in together.
    pub fn most_bytes() -> usize {
        folder::MAX_BYTES
    }

    /// Takes files that have been dropped or chosen. `contents` has each one's bytes.
    pub fn take_files(&self, names: Vec<String>, contents: &Array) {
        let files = names.into_iter().zip(contents.iter().map(|bytes| Uint8Array::new(&bytes).to_vec()));
        self.with(|workbench| workbench.take_files(files.collect()));
    }

    /// Opens the link that ends in `fragment`.
    pub fn follow_link(&self, fragment: &str) {
        self.with(|workbench| workbench.follow_link(fragment));
    }

    /// Shows something until the user dismisses it.
    pub fn warn(&self, warning: String) {
        self.with(|workbench| workbench.report(warning));
    }

    /// Stores the work and the scores now, as the page may be about to go.
    pub fn keep(&self) {
        self.with(Workbench::keep_all);
    }

    /// What it is showing, as JSON.
    pub fn status(&self) -> Option<String> {
        self.0.app_mut::<Workbench>().map(|workbench| workbench.status().to_string())
    }

    /// After a crash there is no workbench.
    fn with(&self, action: impl FnOnce(&mut Workbench)) {
        if let Some(mut workbench) = self.0.app_mut::<Workbench>() {
            action(&mut workbench);
            workbench.wake();
        }
    }
}

impl std::fmt::Debug for Site {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Site").finish_non_exhaustive()
    }
}
