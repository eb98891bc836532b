//! What a mode can do in a tick.

use tinyfauna_core::map::can_walk;
use tinyfauna_core::math::{Length, Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{CallId, Gait, Input, SpeciesId, World};

use super::Outcome;
use super::effects::{Cue, Effect, Effects};
use crate::{Button, Buttons};

/// The controls of [`Turn::on_foot`] and [`Turn::throw_bait`].
pub(crate) const ON_FOOT: &[(&str, &str)] =
    &[("Arrows", "walk"), ("A", "sprint"), ("B", "sneak"), ("X", "bait"), ("Y", "pause")];

/// Each control, and what it does.
pub(crate) type Legend<'a> = heapless::Vec<(&'a str, &'a str), 6>;

#[inline(never)]
pub(crate) fn legend<'a>(controls: &[(&'a str, &'a str)]) -> Legend<'a> {
    Legend::from_slice(controls).unwrap_or_default()
}

/// How far bait or a stone is thrown, and the steps in which its way is tried.
const THROW: Length = Length::from_pixels(64);
const STEP: i32 = 8;

/// What a `World` is kept in.
pub(crate) trait Memory: AsRef<[u32]> + AsMut<[u32]> {}

impl<M: AsRef<[u32]> + AsMut<[u32]>> Memory for M {}

/// What a game works with for one tick. Once it has an outcome it is given no buttons.
pub(crate) struct Turn<'a, M> {
    pub(crate) world: &'a mut World<M>,
    pub(crate) effects: &'a mut Effects,
    pub(crate) held: Buttons,
    pub(crate) pressed: Buttons,
    pub(crate) outcome: Option<Outcome>,
}

impl<M: Memory> Turn<'_, M> {
    /// A player on foot: A sprints and B sneaks.
    pub(crate) fn on_foot(&self) -> Input {
        let (dx, dy) = self.held.direction();
        let gait = match (self.held.contains(Button::A), self.held.contains(Button::B)) {
            (true, _) => Gait::Sprint,
            (false, true) => Gait::Sneak,
            (false, false) => Gait::Walk,
        };
        Input::new().towards(dx, dy).with_gait(gait)
    }

    /// The place up to some distance ahead of the player, short of anything solid.
    #[inline(never)]
    pub(crate) fn ahead(&self, distance: Length) -> Option<Vector> {
        let (from, heading) = self.world.player(0).map(|player| (player.position(), player.heading()))?;
        let ahead = |step| from + Vector::polar(heading, Length::from_pixels(STEP * step));
        let is_clear = |&to: &Vector| can_walk(&self.world.grid(SpeciesId::PLAYER), from, to, Length::ZERO);
        Some((1..=distance.pixels() / STEP).map(ahead).take_while(is_clear).last().unwrap_or(from))
    }

    /// Throws bait up to four tiles ahead of the player. Says whether it landed.
    pub(crate) fn throw_bait(&mut self) -> bool {
        let Some((from, to)) = self.ahead(Length::ZERO).zip(self.ahead(THROW)) else { return false };
        let landed = self.world.drop_bait(to).is_ok();
        if landed {
            // The world may have moved it a little, to where animals can reach it.
            let bait = self.world.baits().min_by_key(|&bait| (bait - to).length());
            self.effects.show(Effect::Throw(from), bait.unwrap_or(to));
            self.effects.sound(Cue::Throw);
        }
        landed
    }

    /// Throws a stone as far as bait, to make a noise there. Says whether it landed.
    pub(crate) fn throw_stone(&mut self, heard_within: Length) -> bool {
        let Some(to) = self.ahead(THROW) else { return false };
        self.world.make_noise(to, heard_within);
        self.effects.show(Effect::Death, to);
        self.effects.show(Effect::Call, to);
        self.effects.sound(Cue::Throw);
        true
    }

    /// Has the player make a call, which may tell of a place.
    #[inline(never)]
    pub(crate) fn call(&mut self, call: CallId, about: Option<Vector>) {
        let Some((id, here)) = self.world.player(0).map(|player| (player.id(), player.position())) else {
            return;
        };
        if self.world.make_call(call, here, Some(id), about).is_ok() {
            self.effects
                .show(if about.is_some() { Effect::Twinkle } else { Effect::Call }, about.unwrap_or(here));
            self.effects.sound(Cue::Throw);
        }
    }

    pub(crate) fn is_player_dead(&self) -> bool {
        self.world.player(0).is_some_and(|player| player.health() == Score::ZERO)
    }

    /// Gives the player full health, alive or dead, and with `at_start` puts it back where it began.
    pub(crate) fn restore_player(&mut self, at_start: bool) {
        let Some((id, home)) = self.world.player(0).map(|player| (player.id(), player.home())) else {
            return;
        };
        // A refusal can only be a start that has been built over, and then the player stays put.
        let _ = self.world.set_stimulus(id, Stimulus::Health, Score::ONE);
        if at_start {
            let _ = self.world.place(id, home);
        }
    }
}
