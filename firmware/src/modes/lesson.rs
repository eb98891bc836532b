//! A scene with nothing to win: walk about in it, or look around if it has no player.

use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::math::Score;
use tinyfauna_core::world::{Input, World};

use super::mode::Mode;
use crate::Button;
use crate::draw::text::{self, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::effects::Effect;
use crate::game::{Controls, Memory, ON_FOOT, Outcome, Problem, Table, Turn, Words};
use crate::view::{Sight, Staging, Subject, camera, close_up, pixel, widgets};

/// How long a dead player lies before starting again.
const REVIVE_TICKS: u32 = 60;
const PAN_SPEED: i32 = 4;
/// The size of the part of the screen that shows the world.
const VIEW: (i32, i32) = (240, 208);

const WORLD: Area = Area::new(0, 0, VIEW.0, VIEW.1);

#[derive(Clone, Debug, Default)]
pub(crate) struct Lesson {
    has_player: bool,
    is_armed: bool,
    /// The map's size in pixels.
    size: (i32, i32),
    /// What the view is centred on when there is no player.
    focus: (i32, i32),
    dead_for: u32,
}

impl Mode for Lesson {
    const NAME: &str = "lesson";

    fn new(table: Table<'_>) -> Result<Self, Problem> {
        let scene = table.0;
        let size = (i32::from(scene.size().0) * TILE_SIZE, i32::from(scene.size().1) * TILE_SIZE);
        Ok(Self {
            has_player: table.has_player(),
            is_armed: scene.species().next().is_some_and(|player| player.is_armed()),
            size,
            focus: (size.0 / 2, size.1 / 2),
            dead_for: 0,
        })
    }

    fn controls(&self) -> Controls {
        match (self.has_player, self.is_armed) {
            (false, _) => &[("Arrows", "look"), ("Y", "pause")],
            (true, false) => ON_FOOT,
            (true, true) => {
                &[("Arrows", "walk"), ("A", "sprint"), ("B", "sneak"), ("X", "attack"), ("Y", "pause")]
            }
        }
    }

    fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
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

    fn words(&self) -> impl IntoIterator<Item = u32> {
        [self.focus.0 as u32, self.focus.1 as u32, self.dead_for]
    }

    fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
        self.focus = (words.up_to(self.size.0 as u32)? as i32, words.up_to(self.size.1 as u32)? as i32);
        self.dead_for = words.up_to(Words::MAX_TIMER)?;
        Some(())
    }

    fn staging<M: Memory>(&self, world: &World<M>, _outcome: Option<Outcome>) -> Staging {
        Staging { focus: world.player(0).is_none().then_some(self.focus), ..Staging::PLAIN }
    }

    fn draw<M: Memory>(&self, canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, _speed: u8) {
        let on = sight.focus();
        close_up(canvas, sight, WORLD, Subject::Place(on));
        canvas.window(WORLD, camera(sight, WORLD, on), |canvas| {
            let is_hurt = |health| health > Score::ZERO && health < Score::percent(98);
            for player in sight.world.players().filter(|player| is_hurt(player.health())) {
                let (x, y) = pixel(player.position());
                let bar = Area::new(x - 7, y - 18, 15, 2);
                canvas.fill(bar.grown(1), theme::INK);
                canvas.gauge(bar, player.health(), theme::RED);
            }
        });

        canvas.fill(Area { top: WORLD.bottom, ..Area::SCREEN }, theme::INK);
        if sight.setup.hint.is_empty() {
            let name = text::fitted(&sight.setup.name, 18);
            let count = sight.world.creatures().count();
            canvas.text(&name, 4, 211, theme::GOLD);
            canvas.text_right(&text!("{count} alive"), 236, 211, theme::PAPER);
            let controls = sight.controls;
            widgets::controls(canvas, &controls[controls.len().saturating_sub(4)..], 226);
        } else {
            canvas.paragraph(&sight.setup.hint, Area::new(5, 210, 231, 30), theme::PAPER);
        }
    }

    fn shows_hint(&self) -> bool {
        true
    }
}
