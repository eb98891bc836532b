use crate::{Button, Buttons};

pub(super) const PAD: Buttons =
    Buttons::NONE.with(Button::Up).with(Button::Down).with(Button::Left).with(Button::Right);
/// A held direction repeats after this many frames, and then at this interval.
const REPEAT: (u8, u8) = (14, 4);

/// Turns the buttons that are down into presses for the menus and held buttons for the game.
#[derive(Clone, Debug, Default)]
pub(super) struct Keys {
    pub(super) held: Buttons,
    /// Newly down in this frame, or repeating.
    pub(super) pressed: Buttons,
    steady_for: u8,
    /// Down since a menu used them, so not yet for the game.
    spent: Buttons,
}

impl Keys {
    pub(super) fn update(&mut self, held: Buttons) {
        self.pressed = held.without(self.held);
        self.steady_for = if held == self.held { self.steady_for + 1 } else { 0 };
        if self.steady_for == REPEAT.0 {
            self.steady_for -= REPEAT.1;
            self.pressed = Buttons::from_bits(held.bits() & PAD.bits());
        }
        self.spent = Buttons::from_bits(self.spent.bits() & held.bits());
        self.held = held;
    }

    /// Keeps the press that left a menu from acting in the game as well.
    pub(super) fn spend(&mut self) {
        self.spent = self.held.without(PAD);
    }

    pub(super) fn for_game(&self) -> Buttons {
        self.held.without(self.spent)
    }

    /// For the game, but with a gap after a direction's first frame, so that a tap is one step.
    pub(super) fn stepping(&self) -> Buttons {
        self.for_game().without(if (1..5).contains(&self.steady_for) { PAD } else { Buttons::NONE })
    }
}

/// Moves round a list by -1, 0 or 1.
pub(super) fn step(index: usize, by: i8, len: usize) -> usize {
    (index + len).saturating_add_signed(by.into()).checked_rem(len).unwrap_or(0)
}
