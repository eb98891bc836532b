use core::fmt;
use core::ops::BitOr;

/// One of the handheld's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// Up on the direction pad.
    Up,
    /// Down on the direction pad.
    Down,
    /// Left on the direction pad.
    Left,
    /// Right on the direction pad.
    Right,
    /// Chooses in menus.
    A,
    /// Goes back in menus.
    B,
    /// A game's third action.
    X,
    /// Pauses.
    Y,
}

impl Button {
    /// Every button, starting with those of [`Buttons::bits`] in their order.
    pub const ALL: &[Self] =
        &[Self::Up, Self::Down, Self::Left, Self::Right, Self::A, Self::B, Self::X, Self::Y];

    /// The name used in input scripts, such as `up` or `a`.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right", "a", "b", "x", "y"][self as usize]
    }

    /// The button with this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|button| button.name().eq_ignore_ascii_case(name))
    }
}

/// The buttons that are down.
///
/// ```
/// use tinyfauna_firmware::{Button, Buttons};
///
/// let held = Buttons::NONE.with(Button::A).with(Button::Right);
/// assert!(held.contains(Button::A));
/// assert_eq!(held.to_string(), "right+a");
/// assert_eq!(Buttons::NONE.to_string(), "-");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u8);

impl Buttons {
    /// No button is down.
    pub const NONE: Self = Self(0);

    /// From the lowest bit: up, down, left, right, A, B, X and Y.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// From the lowest bit: up, down, left, right, A, B, X and Y.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// These buttons and one more.
    #[must_use]
    pub const fn with(self, button: Button) -> Self {
        Self(self.0 | 1 << button as u8)
    }

    /// Whether a button is down.
    pub const fn contains(self, button: Button) -> bool {
        self.0 & 1 << button as u8 != 0
    }

    /// Whether no button is down.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The buttons that are down.
    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::ALL.iter().copied().filter(move |&button| self.contains(button))
    }

    /// These buttons, less those in `other`.
    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Where the direction pad points, as -1, 0 or 1 on each axis.
    pub(crate) const fn direction(self) -> (i8, i8) {
        (
            self.contains(Button::Right) as i8 - self.contains(Button::Left) as i8,
            self.contains(Button::Down) as i8 - self.contains(Button::Up) as i8,
        )
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self::NONE.with(button)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return out.write_str("-");
        }
        for (index, button) in self.iter().enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { "+" }, button.name())?;
        }
        Ok(())
    }
}
