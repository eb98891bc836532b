use tinyfauna_core::map::can_walk;
use tinyfauna_core::math::{Length, Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{self, Event, Gait, Input, SpeciesId, World};

use super::effects::{Cue, Effect, Effects};
use super::lesson::Lesson;
use super::life::Life;
use super::meadow::Meadow;
use super::snapshot::Words;
use super::swarm::Swarm;
use crate::{Button, Buttons};

/// The number of the rules: the core's in the high half and the games' in the low.
///
/// A [`Session::hash`](crate::Session::hash) can be compared only with one made under the same number.
pub const RULES: u32 = (world::RULES as u32) << 16 | 1;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The player got home in time, or beat the last wave.
    Won,
    /// The player died or was too late, or a species died out.
    Lost,
}

impl Outcome {
    /// `won` or `lost`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// What a `World` is kept in.
pub(crate) trait Memory: AsRef<[u32]> + AsMut<[u32]> {}

impl<M: AsRef<[u32]> + AsMut<[u32]>> Memory for M {}

/// What a game works with for one tick. Once it has an outcome it is given no buttons.
pub(super) struct Turn<'a, M> {
    pub(super) world: &'a mut World<M>,
    pub(super) effects: &'a mut Effects,
    pub(super) held: Buttons,
    pub(super) pressed: Buttons,
    pub(super) outcome: Option<Outcome>,
}

impl<M: Memory> Turn<'_, M> {
    /// A player on foot: A sprints and B sneaks.
    pub(super) fn on_foot(&self) -> Input {
        let (dx, dy) = self.held.direction();
        let gait = match (self.held.contains(Button::A), self.held.contains(Button::B)) {
            (true, _) => Gait::Sprint,
            (false, true) => Gait::Sneak,
            (false, false) => Gait::Walk,
        };
        Input::new().towards(dx, dy).with_gait(gait)
    }

    /// Throws bait up to four tiles ahead of the player, short of anything solid. Says whether it landed.
    pub(super) fn throw_bait(&mut self) -> bool {
        let Some(player) = self.world.player(0) else { return false };
        let (from, heading) = (player.position(), player.heading());
        let ahead = |step| from + Vector::polar(heading, Length::from_pixels(8 * step));
        let is_clear = |&to: &Vector| can_walk(&self.world.grid(SpeciesId::PLAYER), from, to, Length::ZERO);
        let to = (1..=8).map(ahead).take_while(is_clear).last().unwrap_or(from);
        let landed = self.world.drop_bait(to).is_ok();
        if landed {
            // The world may have moved it a little, to where animals can reach it.
            let bait = self.world.baits().min_by_key(|&bait| (bait - to).length());
            self.effects.show(Effect::Throw(from), bait.unwrap_or(to));
            self.effects.sound(Cue::Throw);
        }
        landed
    }

    pub(super) fn is_player_dead(&self) -> bool {
        self.world.player(0).is_some_and(|player| player.health() == Score::ZERO)
    }

    /// Gives the player full health, alive or dead, and with `at_start` puts it back where it began.
    pub(super) fn restore_player(&mut self, at_start: bool) {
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

/// A game's settings and state.
#[derive(Clone, Debug)]
pub(crate) enum Rules {
    Lesson(Lesson),
    Meadow(Meadow),
    Swarm(Swarm),
    Life(Life),
}

impl Rules {
    /// Acts on the buttons, and returns what the player does in the world's tick.
    pub(super) fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
        match self {
            Self::Lesson(lesson) => lesson.before(turn),
            Self::Meadow(meadow) => meadow.before(turn),
            Self::Swarm(swarm) => swarm.before(turn),
            Self::Life(life) => life.before(turn),
        }
    }

    pub(super) fn on_event(&mut self, event: Event, effects: &mut Effects) {
        if let Self::Swarm(swarm) = self {
            swarm.on_event(event, effects);
        }
    }

    /// Follows the world's tick, and says if the game is over. Only the first such answer counts.
    pub(super) fn after<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Option<Outcome> {
        match self {
            Self::Lesson(_) => None,
            Self::Meadow(meadow) => meadow.after(turn),
            Self::Swarm(swarm) => swarm.after(turn),
            Self::Life(life) => life.after(turn),
        }
    }

    pub(super) fn score(&self) -> u32 {
        match self {
            Self::Lesson(_) => 0,
            Self::Meadow(meadow) => meadow.score,
            Self::Swarm(swarm) => swarm.score,
            Self::Life(life) => life.seconds(),
        }
    }

    pub(super) fn controls(&self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Lesson(lesson) => lesson.controls(),
            Self::Meadow(_) => Meadow::CONTROLS,
            Self::Swarm(_) => Swarm::CONTROLS,
            Self::Life(_) => Life::CONTROLS,
        }
    }

    /// Lists the state, for the hash and for snapshots. The order is a stored format.
    pub(super) fn write(&self, out: &mut impl FnMut(u32)) {
        match self {
            Self::Lesson(lesson) => lesson.words().into_iter().for_each(out),
            Self::Meadow(meadow) => meadow.words().into_iter().for_each(out),
            Self::Swarm(swarm) => swarm.words().into_iter().for_each(out),
            Self::Life(life) => life.words().for_each(out),
        }
    }

    /// Takes the state that [`write`](Self::write) listed, or fails part-way if a value is out of range.
    pub(super) fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
        match self {
            Self::Lesson(lesson) => lesson.read(words),
            Self::Meadow(meadow) => meadow.read(words),
            Self::Swarm(swarm) => swarm.read(words),
            Self::Life(life) => life.read(words),
        }
    }
}
