//! A scene with nothing to win: walk about in it, or look around if it has no player.

use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::world::Input;

use super::Memory;
use super::effects::Effect;
use super::meadow::Meadow;
use super::rules::Turn;
use super::snapshot::Words;
use super::table::Table;
use crate::Button;

/// How long a dead player lies before starting again.
const REVIVE_TICKS: u32 = 60;
const PAN_SPEED: i32 = 4;
/// The size of the part of the screen that shows the world.
pub(crate) const VIEW: (i32, i32) = (240, 208);

#[derive(Clone, Debug, Default)]
pub(crate) struct Lesson {
    has_player: bool,
    is_armed: bool,
    /// The map's size in pixels.
    size: (i32, i32),
    /// What the view is centred on when there is no player.
    pub(crate) focus: (i32, i32),
    dead_for: u32,
}

impl Lesson {
    pub(super) fn new(table: Table<'_>) -> Self {
        let scene = table.0;
        let size = (i32::from(scene.size().0) * TILE_SIZE, i32::from(scene.size().1) * TILE_SIZE);
        Self {
            has_player: table.has_player(),
            is_armed: scene.species().next().is_some_and(|player| player.is_armed()),
            size,
            focus: (size.0 / 2, size.1 / 2),
            dead_for: 0,
        }
    }

    pub(super) fn controls(&self) -> &'static [(&'static str, &'static str)] {
        match (self.has_player, self.is_armed) {
            (false, _) => &[("Arrows", "look"), ("Y", "pause")],
            (true, false) => Meadow::CONTROLS,
            (true, true) => {
                &[("Arrows", "walk"), ("A", "sprint"), ("B", "sneak"), ("X", "attack"), ("Y", "pause")]
            }
        }
    }

    pub(super) fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
        if !self.has_player {
            let (dx, dy) = turn.held.direction();
            let pan = |at: i32, step: i8, size: i32, view: i32| {
                let margin = view.min(size) / 2;
                (at + i32::from(step) * PAN_SPEED).clamp(margin, size - margin)
            };
            self.focus =
                (pan(self.focus.0, dx, self.size.0, VIEW.0), pan(self.focus.1, dy, self.size.1, VIEW.1));
        } else if turn.is_player_dead() {
            self.dead_for = (self.dead_for + 1) % REVIVE_TICKS;
            if self.dead_for == 0 {
                turn.restore_player(true);
                if let Some(player) = turn.world.player(0) {
                    turn.effects.show(Effect::Twinkle, player.position());
                }
            }
        } else if !self.is_armed && turn.pressed.contains(Button::X) {
            turn.throw_bait();
        }
        turn.on_foot().with_attack(self.is_armed && turn.held.contains(Button::X))
    }

    pub(super) fn words(&self) -> [u32; 3] {
        [self.focus.0 as u32, self.focus.1 as u32, self.dead_for]
    }

    pub(super) fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
        self.focus = (words.up_to(self.size.0 as u32)? as i32, words.up_to(self.size.1 as u32)? as i32);
        self.dead_for = words.up_to(Words::MAX_TIMER)?;
        Some(())
    }
}
