//! The window's state, its frame, and what it does about each request.

mod files;
mod time;

use std::path::{Path, PathBuf};

use anyhow::Result;
use eframe::egui::{Ui, ViewportCommand};
use tinyfauna_core::world::CreatureId;

use super::capture::{self, Film};
use super::clock::Clock;
use super::dialogs::{Dialog, Question};
use super::handheld::{Handheld, random_seed};
use super::keys::Keyboard;
use super::layout::Panels;
use super::notices::Notices;
use super::request::{Destination, Request};
use super::stage::Stage;
use super::theme;
use super::watcher::Watcher;
use crate::picture::png;
use crate::recording::Recording;
use crate::report::Diagnostic;

pub(super) struct Workbench {
    pub(super) stage: Stage,
    pub(super) panels: Panels,
    pub(super) handheld: Handheld,
    /// The stage's count of jumps when the handheld was last given its game.
    loaded: u64,
    clock: Clock,
    keyboard: Keyboard,
    notices: Notices,
    dialog: Option<Dialog>,
    watched: Vec<PathBuf>,
    watcher: Option<Watcher>,
    film: Option<Film>,
    /// Where screenshots, GIFs, recordings and new scene files go.
    folder: PathBuf,
    is_styled: bool,
    is_interrupted: bool,
    /// Whether the user has said to close, and what to do with any changes.
    is_closing: bool,
}

impl Workbench {
    /// `save_file` keeps the handheld's best scores and settings.
    pub(super) fn new(stage: Stage, save_file: Option<PathBuf>, folder: PathBuf) -> Self {
        let mut workbench = Self {
            loaded: stage.jumps(),
            stage,
            panels: Panels::new(),
            handheld: Handheld::new(save_file),
            clock: Clock::new(),
            keyboard: Keyboard::default(),
            notices: Notices::default(),
            dialog: None,
            watched: Vec::new(),
            watcher: None,
            film: None,
            folder,
            is_styled: false,
            is_interrupted: false,
            is_closing: false,
        };
        workbench.load_handheld();
        if let Some(note) = workbench.recording().rules_note() {
            workbench.notices.warn(note);
        }
        workbench
    }

    pub(super) fn recording(&self) -> &Recording {
        self.stage.timeline().recording()
    }

    /// Runs and draws one frame of the window.
    pub(super) fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        if !std::mem::replace(&mut self.is_styled, true) {
            theme::install(&ctx);
            ui.set_style(ctx.global_style());
        }
        let mut requests = Vec::new();
        self.keyboard.read(&ctx, self.dialog.is_some() || ctx.egui_wants_keyboard_input(), &mut requests);
        let dropped = ctx.input(|input| input.raw.dropped_files.last().map(|file| file.path().to_owned()));
        requests.extend(dropped.map(|file| Request::Leave(Destination::Scene(file, None))));
        self.attempt(|this| this.watch_files(&ctx));
        self.attempt(|this| this.pass_time(&ctx));
        self.attempt(|this| this.handheld.save());
        self.attempt(|this| {
            let is_there = this.panels.biography.catch_up(&this.stage, this.panels.selected)?;
            if !is_there {
                ctx.request_repaint();
            }
            Ok(())
        });

        let filmed = self.film.as_ref().map(Film::ticks);
        let world = self.panels.show(ui, &self.stage, &mut self.handheld, &self.clock, filmed, &mut requests);
        self.notices.show(ui, world);
        self.show_dialog(&ctx);
        for request in requests {
            self.attempt(|this| this.carry_out(request));
            ctx.request_repaint();
        }
        if self.is_closing {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    /// Shows an error in the window, which goes on.
    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = action(self) {
            self.notices.warn(format!("{error:#}"));
        }
    }

    fn carry_out(&mut self, request: Request) -> Result<()> {
        let name = self.stage.timeline().scene().name().to_owned();
        match request {
            Request::Leave(destination) => self.ask_to_leave(destination)?,
            Request::Restart(seed) => self.restart(seed.unwrap_or(self.recording().seed()))?,
            Request::NewSeed => self.restart(random_seed())?,
            Request::TogglePause => self.clock.paused ^= true,
            Request::Step => self.step()?,
            Request::Back(ticks) => self.seek(self.stage.timeline().now().saturating_sub(ticks))?,
            Request::Seek(tick) => self.seek(tick)?,
            Request::Faster => self.clock.change_speed(1),
            Request::Slower => self.clock.change_speed(-1),
            Request::Select(id) => self.select(id),
            Request::SelectNext => {
                let ids = || self.stage.timeline().game().world().creatures().map(|creature| creature.id());
                self.select(ids().filter(|&id| Some(id) > self.panels.selected).min().or(ids().min()));
            }
            Request::ToggleOverlay(index) => self.panels.world.toggle(index),
            Request::FitWorld => self.panels.world.fit(),
            Request::Tune(key, value) => {
                let tuned = self.stage.edit(|document| document.set(&key, value));
                self.tell_refusal(tuned)?;
            }
            Request::Revert(key) => {
                let reverted = self.stage.edit(|document| document.revert(key.as_deref()));
                self.tell_refusal(reverted)?;
            }
            Request::Save => self.save(None)?,
            Request::AskWhereToSave => self.ask_where_to_save(None),
            Request::AskWhatToOpen => self.dialog = Some(Dialog::new(Question::Open, String::new())),
            Request::ToggleKeys => self.dialog = Some(Dialog::new(Question::Keys, String::new())),
            Request::Screenshot => {
                let path = capture::save(&self.folder, &name, "png", &png(self.handheld.screen())?)?;
                self.tell_saved(&path);
            }
            Request::ToggleGif if self.film.is_some() => self.finish_capture()?,
            Request::ToggleGif => self.film = Some(Film::start(&self.folder, &name, self.handheld.screen())?),
            Request::SaveRecording => {
                let path = capture::save(&self.folder, &name, "tfr", &self.recording().encode()?)?;
                self.tell_saved(&path);
            }
        }
        Ok(())
    }

    fn select(&mut self, id: Option<CreatureId>) {
        let timeline = self.stage.timeline();
        if let Some(creature) = id.and_then(|id| timeline.game().world().creature(id)) {
            self.panels.tuning.species = timeline.scene().species_name(creature.species()).into();
        }
        self.panels.selected = id;
    }

    /// A slider that goes too far is passing news, and not an error to dismiss.
    fn tell_refusal(&mut self, result: Result<()>) -> Result<()> {
        let Err(error) = result else { return Ok(()) };
        self.notices.tell(format!("Not changed: {}", error.downcast::<Diagnostic>()?.without_place()));
        Ok(())
    }

    fn tell_saved(&mut self, path: &Path) {
        self.notices.tell(format!("Saved {}", path.display()));
    }

    /// Ends the GIF that is being taken, if there is one.
    fn finish_capture(&mut self) -> Result<()> {
        if let Some(film) = self.film.take() {
            self.tell_saved(&film.finish()?);
        }
        Ok(())
    }
}
