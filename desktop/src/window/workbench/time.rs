//! Keeps the handheld and the timeline in step as time passes, stops and jumps.
//!
//! Live, the handheld's app takes the buttons and the timeline repeats each tick that it makes. When
//! the timeline moves by itself, the app is given a copy of its game.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use eframe::egui::Context;
use tinyfauna_firmware::{BuiltIn, Buttons};
use web_time::Instant;

use super::Workbench;
use crate::opening::Moment;
use crate::recording::MAX_TICKS;
use crate::window::request::{Destination, Request};

/// The most of a frame that ticks may take. A world too big for its speed slows down, and the window does not.
const BUDGET: Duration = Duration::from_millis(100);

/// How often to look at a run that is being played again. In a browser it moves on only then.
const RERUN_POLL: Duration = Duration::from_millis(if cfg!(target_family = "wasm") { 0 } else { 30 });

/// The ticks that are played beyond a moment that the window opens at.
const AFTERMATH: u32 = 150;

impl Workbench {
    pub(super) fn load_handheld(&mut self) {
        self.handheld.load(self.stage.timeline().game());
        self.loaded = self.stage.jumps();
    }

    pub(super) fn pass_time(&mut self, ctx: &Context) -> Result<()> {
        self.stage.poll_rerun()?;
        if self.loaded != self.stage.jumps() {
            self.load_handheld();
        }
        let in_menu = !self.handheld.is_playing();
        let due = self.clock.due(ctx.input(|input| input.time), in_menu);
        let is_rerunning = self.stage.rerun_progress().is_some();
        if is_rerunning {
            ctx.request_repaint_after(RERUN_POLL);
        }
        if self.clock.paused || is_rerunning || self.dialog.is_some() {
            self.keyboard.flush();
            return Ok(());
        }
        ctx.request_repaint_after(self.clock.until_next_tick(in_menu));
        let started = Instant::now();
        for _ in 0..due {
            let buttons = self.keyboard.take();
            self.tick(buttons).inspect_err(|_| self.clock.paused = true)?;
            if self.clock.paused || self.dialog.is_some() || started.elapsed() > BUDGET {
                break;
            }
        }
        Ok(())
    }

    fn tick(&mut self, buttons: Buttons) -> Result<()> {
        if buttons.is_empty() && self.handheld.is_playing() && self.stage.timeline().next_input().is_some() {
            self.stage.advance()?;
            self.load_handheld();
            if self.stage.is_replay() && self.stage.timeline().next_input().is_none() {
                self.clock.paused = true;
                self.notices.tell("The recording ends here. Play goes on from it.");
            }
        } else {
            let update = self.handheld.update(buttons);
            if let Some((scene, seed)) = update.started {
                self.follow_menu(scene, seed)?;
            }
            if self.dialog.is_none() {
                update.ticks.into_iter().try_for_each(|buttons| self.stage.play(buttons))?;
            }
            self.write_saved_game()?;
            if let Some(seed) = update.restart {
                self.restart(seed)?;
            }
            match update.continued {
                Some(Some(scene)) if !self.is_showing(scene) => {
                    self.ask_to_leave(Destination::Saved(scene.name().into()))?
                }
                Some(_) => self.continue_game()?,
                None => {}
            }
            if update.started.is_some() {
                self.load_handheld();
            }
        }
        self.film_tick()
    }

    /// Opens the scene that the player chose in the handheld's own menu.
    fn follow_menu(&mut self, scene: BuiltIn, seed: u32) -> Result<()> {
        if self.is_showing(scene) {
            self.handheld.keeps_game = true;
            self.clock.reset_speed();
            self.restart(seed)
        } else {
            self.ask_to_leave(Destination::Scene(Path::new(scene.name()).into(), Some(seed)))
        }
    }

    fn is_showing(&self, scene: BuiltIn) -> bool {
        self.stage.document().is_some_and(|open| open.file().is_none() && open.name() == scene.name())
    }

    fn film_tick(&mut self) -> Result<()> {
        let Some(film) = &mut self.film else { return Ok(()) };
        let handheld = &mut self.handheld;
        film.tick(|| handheld.screen()).inspect_err(|_| self.film = None)
    }

    /// Pauses and moves one tick on, with the keys that are held or else as recorded.
    pub(super) fn step(&mut self) -> Result<()> {
        self.clock.paused = true;
        match (self.keyboard.held(), self.stage.timeline().next_input()) {
            (Buttons::NONE, Some(_)) => self.stage.advance()?,
            (held, _) => self.stage.play(held)?,
        }
        self.load_handheld();
        self.film_tick()
    }

    pub(super) fn seek(&mut self, tick: u32) -> Result<()> {
        self.clock.paused = true;
        self.stage.seek(tick)?;
        self.load_handheld();
        Ok(())
    }

    /// Plays a new run through a moment and a little beyond, and goes back to that.
    pub(in crate::window) fn go_to(&mut self, moment: &Moment) -> Result<()> {
        let end = moment.script.ticks().max(moment.tick.map_or(0, |tick| (tick + AFTERMATH).min(MAX_TICKS)));
        for buttons in moment.script.buttons().take(end as usize) {
            self.stage.play(moment.script.press(self.stage.timeline().game(), buttons))?;
        }
        if end > 0 {
            self.seek(moment.tick.unwrap_or(0))?;
            self.clock.paused = moment.tick.is_some();
        }
        if let Some(id) = moment.creature {
            let timeline = self.stage.timeline();
            ensure!(
                timeline.game().world().creature(id).is_some(),
                "there is no creature {id} at tick {}",
                timeline.now()
            );
            self.carry_out(Request::Select(Some(id)))?;
            self.carry_out(Request::Reveal)?;
        }
        Ok(())
    }

    pub(super) fn restart(&mut self, seed: u32) -> Result<()> {
        self.stage.restart(seed)?;
        self.clock.paused = false;
        self.load_handheld();
        Ok(())
    }
}
