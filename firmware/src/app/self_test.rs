//! The check for a new owner: every button, and a run whose hash must be the host's.

use super::item::Item;
use super::signals::{GREEN, RED};
use super::{App, Screen};
use crate::game::effects::Cue;
use crate::{BuiltIn, Button, Buttons};

/// The hash of `meadow` with [`SEED`] after [`TICKS`] of [`script`]. `.ci/pin` rewrites it.
pub(super) const EXPECTED: u32 = include!("self_test.hash");
const SEED: u32 = 1;
pub(super) const TICKS: u32 = 240;
const TICKS_A_FRAME: u32 = 2;
/// B is one of the buttons under test, so leaving takes a long press.
const LEAVE_FRAMES: u8 = 30;

/// Sprints, walks, throws bait and sneaks.
fn script(tick: u32) -> Buttons {
    let [first, second] = [
        [Button::Right, Button::A],
        [Button::Up, Button::Right],
        [Button::Up, Button::X],
        [Button::Right, Button::B],
    ][(tick * 4 / TICKS) as usize];
    Buttons::NONE.with(first).with(second)
}

#[derive(Clone, Debug, Default)]
pub(super) struct SelfTest {
    /// Every button that has been pressed.
    pub(super) tried: Buttons,
    pub(super) ticks: u32,
    pub(super) hash: Option<u32>,
    b_held_for: u8,
}

impl SelfTest {
    pub(super) fn led(&self) -> [u8; 3] {
        match self.hash {
            None => [0, 0, 120],
            Some(EXPECTED) => GREEN,
            Some(_) => RED,
        }
    }
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> App<'_, M> {
    pub(super) fn start_self_test(&mut self) {
        self.self_test = SelfTest::default();
        match BuiltIn::ALL[0].scene().map(|scene| self.stage.start(&scene, SEED)) {
            Ok(Ok(())) => self.show(Screen::SelfTest),
            Ok(Err(problem)) => self.tell("Test failed", problem),
            Err(error) => self.tell("Test failed", error),
        }
    }

    pub(super) fn run_self_test(&mut self) {
        let test = &mut self.self_test;
        if !self.keys.pressed.is_empty() {
            test.tried = test.tried | self.keys.pressed;
            self.signals.cue(Cue::Move);
        }
        if let Some(session) = self.stage.session_mut().filter(|_| test.hash.is_none()) {
            for _ in 0..TICKS_A_FRAME {
                session.tick(script(test.ticks));
                test.ticks += 1;
            }
            if test.ticks == TICKS {
                test.hash = Some(session.hash());
                self.signals.cue(if test.hash == Some(EXPECTED) { Cue::Herald } else { Cue::Lost });
            }
        }
        test.b_held_for = if self.keys.held.contains(Button::B) { test.b_held_for + 1 } else { 0 };
        if test.b_held_for == LEAVE_FRAMES {
            self.stage.clear();
            self.signals.cue(Cue::Back);
            self.show_at(Screen::Options, Item::SelfTest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Session;

    #[test]
    fn the_committed_hash_is_the_hosts() {
        let scene = BuiltIn::ALL[0].scene().unwrap();
        let mut session = Session::new(scene, SEED, std::vec![0; scene.memory_words()]).unwrap();
        (0..TICKS).for_each(|tick| session.tick(script(tick)));
        let hash = session.hash();
        if std::env::var_os("TINYFAUNA_PIN").is_some() {
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/app/self_test.hash");
            std::fs::write(path, std::format!("{hash:#010X}\n")).unwrap();
        } else {
            assert_eq!(hash, EXPECTED, "the meadow plays differently now. If that is meant, run `.ci/pin`");
        }
    }
}
