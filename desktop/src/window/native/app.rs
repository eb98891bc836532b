//! The workbench as eframe runs it, which saves the user's work however the window ends.

use std::cell::Cell;
use std::path::Path;
use std::sync::mpsc::Receiver;

use eframe::egui::{Context, Ui};

use crate::report::complain;
use crate::window::workbench::Workbench;

pub(in crate::window) struct App<'a> {
    /// It is gone once its work has been saved.
    workbench: Option<Workbench>,
    record: Option<&'a Path>,
    interrupted: Receiver<()>,
    /// Set if something could not be saved.
    has_failed: &'a Cell<bool>,
}

impl<'a> App<'a> {
    pub(in crate::window) fn new(
        workbench: Workbench,
        record: Option<&'a Path>,
        interrupted: Receiver<()>,
        has_failed: &'a Cell<bool>,
    ) -> Self {
        Self { workbench: Some(workbench), record, interrupted, has_failed }
    }

    /// Failures are told at once, as the process may end before anything is returned.
    fn wind_up(&mut self) {
        let Some(workbench) = self.workbench.take() else { return };
        for error in workbench.wind_up(self.record) {
            complain(&error);
            self.has_failed.set(true);
        }
    }
}

impl eframe::App for App<'_> {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if let Some(workbench) = &mut self.workbench {
            workbench.guard_closing(ctx, self.interrupted.try_recv().is_ok());
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(workbench) = &mut self.workbench {
            workbench.frame(ui);
        }
    }

    /// After Cmd+Q on macOS, none of our code runs after this.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.wind_up();
    }
}

/// A window that fails or panics is dropped with no call of `on_exit`.
impl Drop for App<'_> {
    fn drop(&mut self) {
        self.wind_up();
    }
}
