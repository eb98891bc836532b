//! A scene with nothing to win: walk about in it, or watch it if it has no player.

mod camera;

use camera::Camera;
use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::math::Score;
use tinyfauna_core::world::{CreatureId, Input, World};

use super::Rules;
use super::mode::Mode;
use crate::Button;
use crate::draw::text::{self, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::effects::Effect;
use crate::game::{Legend, Memory, ON_FOOT, Outcome, Problem, Table, Turn, Words, legend};
use crate::view::{Sight, Staging, Subject, camera, close_up, from_afar, pixel, widgets};

/// How long a dead player lies before starting again.
const REVIVE_TICKS: u32 = 60;
/// The size of the world's part of the standard screen. The camera is part of the hash, so it is steered for this.
const VIEW: (i32, i32) = (240, 208);

const WATCHING: &[(&str, &str)] =
    &[("Arrows", "look"), ("A", "follow"), ("X", "faster"), ("B", "slower"), ("Y", "pause")];
const ARMED: &[(&str, &str)] =
    &[("Arrows", "walk"), ("A", "sprint"), ("B", "sneak"), ("X", "attack"), ("A+B", "bait"), ("Y", "pause")];

#[derive(Clone, Debug, Default)]
pub(crate) struct Lesson {
    has_player: bool,
    is_armed: bool,
    /// The view, when there is no player.
    camera: Camera,
    /// Ticks since the player, or the animal that the view follows, died.
    dead_for: u32,
}

impl Mode for Lesson {
    const NAME: &str = "lesson";

    fn start(rules: &mut Rules, table: Table<'_>) -> Result<(), Problem> {
        Self::new(table).map(|mode| *rules = Rules::Lesson(mode))
    }

    fn legend(&self) -> Legend<'_> {
        legend(match (self.has_player, self.is_armed) {
            (false, _) => WATCHING,
            (true, false) => ON_FOOT,
            (true, true) => ARMED,
        })
    }

    fn has_speeds(&self) -> bool {
        !self.has_player
    }

    fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
        if !self.has_player {
            self.camera.steer(turn, &mut self.dead_for);
        } else if turn.is_player_dead() {
            self.dead_for = (self.dead_for + 1) % REVIVE_TICKS;
            if self.dead_for == 0 {
                turn.restore_player(true);
                if let Some(player) = turn.world.player(0) {
                    turn.effects.show(Effect::Twinkle, player.position());
                }
            }
        } else if self.asks_for_bait(turn) {
            turn.throw_bait();
        }
        turn.on_foot().with_attack(self.is_armed && turn.held.contains(Button::X))
    }

    fn write(&self, out: &mut dyn FnMut(u32)) {
        let Camera { focus, followed, .. } = self.camera;
        [focus.0 as u32, focus.1 as u32, self.dead_for]
            .into_iter()
            .chain(followed.map(CreatureId::get))
            .for_each(out);
    }

    fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
        self.camera.read_focus(words)?;
        self.dead_for = words.up_to(Words::MAX_TIMER)?;
        self.camera.followed = words.up_to(u32::MAX).map(CreatureId::new);
        Some(())
    }

    fn staging<M: Memory>(&self, world: &World<M>, _outcome: Option<Outcome>) -> Staging {
        let Camera { focus, followed, .. } = self.camera;
        Staging { focus: world.player(0).is_none().then_some(focus), followed, ..Staging::PLAIN }
    }

    fn draw<M: Memory>(&self, canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, speed: u8) {
        let screen = canvas.screen();
        let world = Area { bottom: screen.bottom - canvas.pick(32, 22), ..screen };
        match if self.has_player { Some(sight.focus()) } else { self.camera.focus_for(world) } {
            Some(on) => {
                close_up(canvas, sight, world, Subject::Place(on));
                canvas.window(world, camera(sight, world, on), |canvas| wounds(canvas, sight));
            }
            None => _ = from_afar(canvas, sight, world, self.camera.standard_view()),
        }
        if canvas.shows_line(2) {
            caption(canvas, sight, speed);
        }
        if !canvas.shows_rows(world.bottom, screen.bottom) {
            return;
        }
        let bar = Area { top: world.bottom, ..screen };
        canvas.fill(bar, theme::INK);
        if sight.setup.hint.is_empty() {
            let (count, y) =
                (text!("{} alive", sight.world.creatures().count()), bar.top + canvas.pick(3, 1));
            let line = Area { top: y, ..bar.grown(-canvas.pick(4, 1)) };
            let name = canvas.fit(&sight.setup.name, canvas.pick(18, 48));
            widgets::pair(canvas, line, (&name, theme::GOLD), (&count, theme::PAPER));
            let legend = self.legend();
            let first = if self.has_player { legend.len() - 4 } else { 0 };
            widgets::controls(canvas, &legend[first..][..4], bar.top + canvas.pick(18, 12));
        } else {
            let area = canvas.pick(Area::new(5, bar.top + 2, bar.width() - 9, 30), bar.grown(-1));
            canvas.paragraph(&canvas.flowed(&sight.setup.hint), area, theme::PAPER);
        }
    }

    fn shows_hint(&self) -> bool {
        true
    }
}

impl Lesson {
    fn new(table: Table<'_>) -> Result<Self, Problem> {
        let scene = table.0;
        let size = (i32::from(scene.size().0) * TILE_SIZE, i32::from(scene.size().1) * TILE_SIZE);
        Ok(Self {
            has_player: table.has_player(),
            is_armed: scene.species().next().is_some_and(|player| player.is_armed()),
            camera: Camera::new(size),
            dead_for: 0,
        })
    }

    /// X throws bait, unless it is needed for attacking. Then A and B together do.
    fn asks_for_bait<M>(&self, turn: &Turn<'_, M>) -> bool {
        let chord: &[Button] = if self.is_armed { &[Button::A, Button::B] } else { &[Button::X] };
        chord.iter().all(|&button| turn.held.contains(button))
            && chord.iter().any(|&button| turn.pressed.contains(button))
    }
}

/// A bar over each player who is hurt.
fn wounds<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>) {
    let is_hurt = |health| health > Score::ZERO && health < Score::percent(98);
    for player in sight.world.players().filter(|player| is_hurt(player.health())) {
        let (x, y) = pixel(player.position());
        let bar = Area::new(x - 7, y - 18, 15, 2);
        canvas.fill(bar.grown(1), theme::INK);
        canvas.gauge(bar, player.health(), theme::RED);
    }
}

/// Whom the view follows and what it is doing, and the speed, along the top.
#[inline(never)]
fn caption<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, speed: u8) {
    let (right, font) = (canvas.screen().right, canvas.font());
    if let Some(animal) = sight.staging.followed.and_then(|id| sight.world.creature(id)) {
        let name = widgets::capitalised(&sight.setup.names.species(animal.species()));
        let doing = widgets::spoken(&sight.doing(&animal));
        let words = text!("{} {}: {}", &*text::fitted(&name, canvas.pick(10, 32)), animal.id(), &*doing);
        let words = canvas.fit(&words, font.columns(right - canvas.pick(37, if speed > 1 { 29 } else { 8 })));
        canvas.label(&words, 5 + font.width(&words) / 2, 2, theme::PAPER);
    }
    if speed > 1 {
        canvas.label(&text!("×{speed}"), right - 12, 2, theme::GOLD);
    }
}
