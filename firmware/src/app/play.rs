//! Starting, running and ending a session.

use tinyfauna_core::world::Scene;

use super::item::{Item, Origin};
use super::keeping::Errand;
use super::keys::PAD;
use super::{App, Screen};
use crate::game::effects::Cue;
use crate::{BuiltIn, Button, Buttons, Session};

pub(super) type OnTick<'a, M> = &'a mut dyn FnMut(&Session<M>, Buttons);

/// The most ticks a frame, in a mode that has speeds.
const TOP_SPEED: u8 = 8;
/// Frames for which the end of a game plays out before its card comes up and takes buttons.
pub(super) const CURTAIN_FRAMES: u32 = 30;

impl<M: AsRef<[u32]> + AsMut<[u32]>> App<'_, M> {
    /// The seed is the one given, or else the one entered in the menu, the scene's own, or a new one.
    #[inline(never)]
    pub(super) fn start(&mut self, origin: Origin, seed: Option<u32>, screen: Screen) {
        let scene = match origin {
            Origin::BuiltIn(index) => BuiltIn::ALL[index].scene(),
            Origin::Pack(index) => Scene::new(self.pack.as_ref().map_or(&[], |scenes| scenes[index].bytes)),
        };
        let scene = match scene {
            Ok(scene) => scene,
            Err(error) => return self.tell("Cannot start", error),
        };
        let seed = seed.or(self.seeds.chosen).or(scene.seed()).unwrap_or_else(|| self.seeds.draw());
        self.origin = None;
        if let Err(problem) = self.stage.start(&scene, seed) {
            return self.tell("Cannot start", format_args!("{}: {problem}", scene.name()));
        }
        (self.origin, self.seeds.last, self.speed, self.is_new_best) = (Some(origin), Some(seed), 1, false);
        (self.scene, self.art) = (scene.bytes(), scene.art());
        self.keeping.begin();
        self.set_screen_size(self.size);
        self.keys.spend();
        self.show(screen);
    }

    pub(super) fn restart(&mut self, seed: u32) {
        self.is_unsaved |= self.offer_score();
        self.keys.spend();
        match self.origin {
            Some(origin) => self.start(origin, Some(seed), Screen::Playing),
            None => self.output.restart = Some(seed),
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.stage.session().is_some_and(|session| session.outcome().is_some())
    }

    /// Brings up the pause menu if a game is running, as when the player has looked away.
    pub fn pause(&mut self) {
        if self.screen == Screen::Playing {
            self.is_unsaved = true;
            self.keeping.errand = Some(Errand::Keep);
            self.show(Screen::Paused);
        }
    }

    pub(super) fn resume(&mut self) {
        self.keys.spend();
        self.show(Screen::Playing);
    }

    /// Back to the list that the scene is in.
    pub(super) fn quit(&mut self) {
        self.is_unsaved |= self.offer_score();
        self.stage.clear();
        match self.origin.take() {
            Some(origin @ Origin::Pack(_)) => {
                let list = if self.shows_only_pack() { Screen::Title } else { Screen::Pack };
                self.show_at(list, Item::Scene(origin));
            }
            Some(origin @ Origin::BuiltIn(index)) => {
                let list = if index < BuiltIn::GAMES { Screen::Title } else { Screen::Lessons };
                self.show_at(list, Item::Scene(origin));
            }
            None => self.show(Screen::Title),
        }
    }

    /// Notes the score if it is the best yet, and says whether it is.
    fn offer_score(&mut self) -> bool {
        let is_best =
            self.stage.session().is_some_and(|session| self.save.offer(session.setup.key, session.score()));
        self.is_new_best |= is_best;
        is_best
    }

    pub(super) fn run_intro(&mut self) {
        if self.is_pressed(Button::A) {
            self.signals.cue(Cue::Choose);
            self.output.continued = self.is_saved();
            self.seeds.last = self.stage.session().map(Session::seed);
            self.resume();
        } else if self.is_pressed(Button::X) && self.is_saved() {
            self.signals.cue(Cue::Choose);
            match self.origin {
                Some(origin) => self.start(origin, None, Screen::Playing),
                None => self.output.restart = self.seeds.last,
            }
        } else if self.is_pressed(Button::B) {
            self.signals.cue(Cue::Back);
            self.quit();
        }
    }

    pub(super) fn run_game(&mut self, on_tick: OnTick<'_, M>) {
        if self.is_pressed(Button::Y) {
            self.signals.cue(Cue::Back);
            return self.pause();
        }
        let has_speeds = self.stage.session().is_some_and(|session| session.rules.has_speeds());
        if has_speeds && (self.is_pressed(Button::X) || self.is_pressed(Button::B)) {
            self.speed =
                if self.is_pressed(Button::X) { self.speed * 2 } else { self.speed / 2 }.clamp(1, TOP_SPEED);
            self.signals.cue(Cue::Move);
        }
        // Only a frame's first tick gets the direction pad, so that the cursor keeps its pace at any speed.
        let buttons = if self.speed > 1 { self.keys.stepping() } else { self.keys.for_game() };
        self.tick(buttons, on_tick);
        for _ in 1..self.speed {
            self.tick(buttons.without(PAD), on_tick);
        }
        // A best score is noted as soon as it is reached, so that no way of leaving the game can lose it.
        self.offer_score();
        if self.has_ended() {
            (self.speed, self.is_unsaved) = (1, true);
            self.keeping.errand = Some(Errand::Settle);
            self.show(Screen::Ended);
        }
    }

    pub(super) fn run_ended(&mut self, on_tick: OnTick<'_, M>) {
        // The session may have been rewound from outside.
        if !self.has_ended() {
            self.show(Screen::Playing);
            return self.run_game(on_tick);
        }
        if self.shown_for > CURTAIN_FRAMES {
            self.run_menu();
        }
        if self.screen == Screen::Ended && self.output.restart.is_none() {
            self.tick(Buttons::NONE, on_tick);
        }
    }

    fn tick(&mut self, buttons: Buttons, on_tick: OnTick<'_, M>) {
        if let Some(session) = self.stage.session_mut() {
            session.tick(buttons);
            session.effects.cue.into_iter().for_each(|cue| self.signals.cue(cue));
            if session.effects.asks_to_save {
                self.keeping.errand = Some(Errand::Keep);
            }
            on_tick(session, buttons);
        }
    }
}
