//! The workbench's dealings with a browser: how it starts there, and how its work outlasts the page.

mod downloads;
mod incoming;

use std::path::Path;

use anyhow::{Context as _, Result};
use eframe::egui::Context;
use serde_json::{Value, json};

use super::Workbench;
use crate::scene::FIRST_SCENE;
use crate::window::site::{Host, News, browser};
use crate::window::stage::Stage;

const NOT_KEPT: &str = "This browser will not store your work, or has no room for it, so a reload would lose it. \
                        Save downloads the scene.";

impl Workbench {
    /// Opens the link that ends in `fragment`, or else the work that the browser has kept.
    pub(in crate::window) fn in_browser(ctx: &Context, fragment: &str) -> Result<Self> {
        let stage = Stage::open(Path::new(FIRST_SCENE), None)?;
        let mut workbench = Self::new(stage, Some("scores".into()), Host::new(ctx));
        workbench.offer_saved_game();
        let link = (!fragment.is_empty()).then(|| workbench.open_link(fragment));
        if matches!(link, Some(Ok(()))) {
            if !browser::unsaved_work().is_empty() {
                workbench.report("Your own unsaved work is kept. It is in the list of scenes.".into());
            }
        } else if let Some(key) = browser::last_work() {
            workbench.attempt(|this| this.open_kept(key));
        }
        if let Some(Err(error)) = link {
            workbench.report(format!("{error:#}"));
        }
        Ok(workbench)
    }

    pub(super) fn hear_from_host(&mut self, _: &Context) -> Result<()> {
        while let Ok(result) = self.host.results.try_recv() {
            match result? {
                News::Passing(news) => self.notices.tell(news),
                News::Lasting(news) => self.report(news),
            }
        }
        Ok(())
    }

    pub(super) fn answer_host(&mut self, ctx: &Context) {
        // A drag changes the scene in every frame.
        if self.host.kept != Some(self.stage.revision()) && !ctx.input(|input| input.pointer.any_down()) {
            self.attempt(Self::keep_work);
        }
    }

    pub(in crate::window) fn keep_all(&mut self) {
        self.take_up_typing();
        self.attempt(Self::keep_work);
        self.attempt(Self::keep_game);
        self.attempt(|this| this.handheld.save());
    }

    fn keep_work(&mut self) -> Result<()> {
        let (revision, name, is_unsaved) =
            (self.stage.revision(), self.stage.name(), self.stage.unsaved_changes() > 0);
        // Until the scene changes, a reload opens the link again.
        if self.host.kept.replace(revision).is_some_and(|kept| kept != revision)
            && self.host.linked != Some(revision)
        {
            browser::forget_link();
        }
        browser::show_title(&format!("{name}{} - tinyfauna", if is_unsaved { " (unsaved)" } else { "" }));
        let line = self.stage.document().map(|document| document.to_work(self.recording().seed()).to_line());
        let is_kept = browser::keep_work(
            &name,
            is_unsaved,
            &line.transpose().context("cannot store the work")?.unwrap_or_default(),
        );
        if !std::mem::replace(&mut self.host.has_storage_failed, !is_kept) && !is_kept {
            self.notices.warn(NOT_KEPT.into());
        }
        Ok(())
    }

    /// Says what came of a link, a file or a download, until that is dismissed or the next one comes.
    pub(in crate::window) fn report(&mut self, report: String) {
        self.notices.withdraw(&self.host.report);
        if !report.is_empty() {
            self.notices.warn(report.clone());
        }
        self.host.report = report;
    }

    /// Has a frame drawn, after something has happened between frames.
    pub(in crate::window) fn wake(&self) {
        self.host.ctx.request_repaint();
    }

    /// What a canvas cannot tell a script or a test.
    pub(in crate::window) fn status(&self) -> Value {
        let game = self.stage.timeline().game();
        let errors = self.stage.document().map(|document| document.errors()).unwrap_or_default();
        json!({
            "scene": self.stage.name(),
            "seed": game.seed(),
            "tick": game.now(),
            "hash": format!("{:08x}", game.hash()),
            "paused": self.clock.paused,
            "replaying": self.stage.rerun_progress().is_some(),
            "unsaved": self.stage.unsaved_changes() > 0,
            "asking": self.dialog.is_some(),
            "selected": self.panels.selected.map(|id| id.get()),
            "error_lines": errors.iter().map(|error| error.line).collect::<Value>(),
            "notices": self.notices.texts().collect::<Value>(),
        })
    }
}
