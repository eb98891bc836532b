//! The window's state, its frame, and what it does about each request.

#[cfg(target_family = "wasm")]
mod browser;
mod continuing;
#[cfg(not(target_family = "wasm"))]
mod files;
mod leaving;
mod poking;
mod time;

use std::path::{Path, PathBuf};

use anyhow::Result;
use eframe::egui::Ui;
use tinyfauna_core::world::CreatureId;

use super::capture::Film;
use super::clock::Clock;
use super::dialogs::{Dialog, Question};
use super::document::Document;
use super::handheld::{Handheld, random_seed};
use super::keys::Keyboard;
use super::layout::{Panels, Tab};
use super::notices::Notices;
use super::overlays::point;
use super::platform::Host;
use super::request::Request;
use super::stage::Stage;
use super::theme;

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
    film: Option<Film>,
    host: Host,
    is_styled: bool,
}

impl Workbench {
    /// `save_file` keeps the handheld's best scores and settings.
    pub(super) fn new(stage: Stage, save_file: Option<PathBuf>, host: Host) -> Self {
        let mut workbench = Self {
            loaded: stage.jumps(),
            stage,
            panels: Panels::new(),
            handheld: Handheld::new(save_file),
            clock: Clock::new(),
            keyboard: Keyboard::default(),
            notices: Notices::default(),
            dialog: None,
            film: None,
            host,
            is_styled: false,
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
        // The handheld's menu pauses the game by itself, and needs time to pass.
        self.clock.paused &= !self.keyboard.read(&ctx, self.dialog.is_some(), &mut requests);
        self.attempt(|this| this.hear_from_host(&ctx));
        self.attempt(|this| this.pass_time(&ctx));
        self.attempt(|this| this.handheld.check_saved());
        self.attempt(|this| {
            let is_there = this.panels.biography.catch_up(&this.stage, this.panels.selected)?;
            if this.stage.read_on()? || !is_there {
                ctx.request_repaint();
            }
            Ok(())
        });
        if self.panels.tab == Tab::Edit {
            self.attempt(|this| this.panels.editor.update(&this.stage));
        }

        let filmed = self.film.as_ref().map(Film::ticks);
        let world = self.panels.show(ui, &self.stage, &mut self.handheld, &self.clock, filmed, &mut requests);
        self.notices.show(ui, world);
        self.show_dialog(&ctx);
        if !requests.is_empty() || self.panels.text.is_due(&ctx) {
            self.take_up_typing();
        }
        for request in requests {
            self.attempt(|this| this.carry_out(request));
            ctx.request_repaint();
        }
        if !ctx.input(|input| input.pointer.any_down()) {
            self.stage.end_gesture();
        }
        self.answer_host(&ctx);
    }

    /// Gives the document what has been typed. It comes before anything else reads or changes that.
    fn take_up_typing(&mut self) {
        if let Some(text) = self.panels.text.take_typed() {
            self.attempt(|this| this.stage.edit(|document| document.type_text(&text)));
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
            Request::StartAt(stage) => self.start_at(stage)?,
            Request::TogglePause => self.clock.paused ^= true,
            Request::Pause => self.clock.paused = true,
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
            Request::Reveal => {
                let chosen =
                    self.panels.selected.and_then(|id| self.stage.timeline().game().world().creature(id));
                chosen.into_iter().for_each(|creature| self.panels.world.reveal(point(creature.position())));
            }
            Request::Poke(poke) => self.poke(&poke)?,
            Request::Tell(news) => self.notices.tell(news),
            Request::Tune(key, value) => self.change(|document| document.set(&key, value))?,
            Request::Edit(edit) => self.change(|document| document.apply(edit))?,
            Request::Undo => self.change(Document::undo)?,
            Request::Redo => self.change(Document::redo)?,
            Request::Revert(key) => self.change(|document| document.revert(key.as_deref()))?,
            Request::Save => self.save(None)?,
            Request::AskWhereToSave => self.ask_where_to_save()?,
            Request::AskWhatToOpen => self.ask_what_to_open(),
            Request::ToggleKeys => self.dialog = Some(Dialog::new(Question::Keys)),
            Request::Screenshot => {
                let path = self.host.capture(&name, "png")?.finish_with(&self.handheld.screen().png()?)?;
                self.tell_saved(&path);
            }
            Request::ToggleGif if self.film.is_some() => self.finish_capture()?,
            Request::ToggleGif => {
                self.film = Some(Film::start(self.host.capture(&name, "gif")?, self.handheld.screen())?)
            }
            Request::SaveRecording => {
                let path = self.host.capture(&name, "tfr")?.finish_with(&self.recording().encode()?)?;
                self.tell_saved(&path);
            }
            #[cfg(target_family = "wasm")]
            Request::Site(request) => self.carry_out_on_site(request)?,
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

    /// A change that the scene refuses is passing news, and not an error to dismiss.
    fn change(&mut self, change: impl FnOnce(&mut Document) -> Result<()>) -> Result<()> {
        let Err(error) = self.stage.edit(change) else { return Ok(()) };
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
