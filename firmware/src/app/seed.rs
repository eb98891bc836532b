//! Where seeds come from, and entering one.

use rand_core::RngCore;
use tinyfauna_core::math::Random;

use super::item::Item;
use super::keys::step;
use super::{App, Screen};
use crate::Button;
use crate::game::effects::Cue;

/// The digits of the largest seed.
pub(super) const DIGITS: usize = 10;
/// New seeds are short enough to read out.
const NEW_SEEDS: u32 = 100_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Seeds {
    random: Option<Random>,
    /// Entered in the menu, for every run until it is cleared.
    pub(super) chosen: Option<u32>,
    pub(super) last: Option<u32>,
}

impl Seeds {
    /// Only the first call counts.
    pub(super) fn stir(&mut self, entropy: u32) {
        self.random.get_or_insert(Random::new(entropy));
    }

    pub(super) fn draw(&mut self) -> u32 {
        self.random.get_or_insert_default().next_u32() % NEW_SEEDS
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct SeedEntry {
    pub(super) digits: [u8; DIGITS],
    pub(super) column: usize,
}

impl SeedEntry {
    pub(super) fn new(mut seed: u32) -> Self {
        let mut digits = [0; DIGITS];
        for digit in digits.iter_mut().rev() {
            (*digit, seed) = ((seed % 10) as u8, seed / 10);
        }
        Self { digits, column: DIGITS - 1 }
    }

    /// `None` if it is too large.
    pub(super) fn seed(&self) -> Option<u32> {
        self.digits.iter().try_fold(0_u32, |seed, &digit| seed.checked_mul(10)?.checked_add(digit.into()))
    }
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> App<'_, M> {
    pub(super) fn run_seed_entry(&mut self) {
        let ((across, down), entry) = (self.keys.pressed.direction(), &mut self.seed_entry);
        entry.column = step(entry.column, across, DIGITS);
        entry.digits[entry.column] = step(entry.digits[entry.column].into(), -down, 10) as u8;
        let (entered, pressed) = (entry.seed(), self.keys.pressed);
        let (cue, chosen) = match pressed.iter().last() {
            Some(Button::A) if entered.is_some() => (Cue::Choose, entered),
            Some(Button::X) => (Cue::Choose, None),
            Some(Button::B) => (Cue::Back, self.seeds.chosen),
            Some(Button::Y) => {
                self.seed_entry = SeedEntry::new(self.seeds.last.unwrap_or(0));
                return self.signals.cue(Cue::Move);
            }
            Some(_) => return self.signals.cue(Cue::Move),
            None => return,
        };
        self.seeds.chosen = chosen;
        self.signals.cue(cue);
        self.show_at(Screen::Title, Item::Seed);
    }
}
