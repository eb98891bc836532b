use bytemuck::{Pod, Zeroable};

use crate::math::Ticks;

/// One line of a [`Pattern`].
///
/// ```
/// use tinyfauna_core::math::Ticks;
/// use tinyfauna_core::motion::{Move, Pattern};
///
/// const HOOK: Pattern = Pattern::new(
///     "hook",
///     &[Move::forward(Ticks::new(15)), Move::turn(180, Ticks::new(20)), Move::AIM, Move::FIRE],
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Move {
    manoeuvre: u32,
    pub(crate) degrees: i16,
    pub(crate) ticks: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manoeuvre {
    Fly,
    Wait,
    Aim,
    Fire,
}

impl Move {
    /// Faces the target, if there is one. It takes no time.
    pub const AIM: Self = Self::of(Manoeuvre::Aim, 0, Ticks::ZERO);
    /// Fires straight ahead. It takes no time.
    pub const FIRE: Self = Self::of(Manoeuvre::Fire, 0, Ticks::ZERO);

    /// Flies straight on.
    pub const fn forward(time: Ticks) -> Self {
        Self::turn(0, time)
    }

    /// Flies an arc; positive is clockwise. With no time, it turns on the spot.
    pub const fn turn(degrees: i16, time: Ticks) -> Self {
        Self::of(Manoeuvre::Fly, degrees, time)
    }

    /// Hovers.
    pub const fn wait(time: Ticks) -> Self {
        Self::of(Manoeuvre::Wait, 0, time)
    }

    const fn of(manoeuvre: Manoeuvre, degrees: i16, time: Ticks) -> Self {
        Self { manoeuvre: manoeuvre as u32, degrees, ticks: time.get() }
    }

    pub(crate) const fn manoeuvre(self) -> Manoeuvre {
        match self.manoeuvre {
            0 => Manoeuvre::Fly,
            1 => Manoeuvre::Wait,
            2 => Manoeuvre::Aim,
            _ => Manoeuvre::Fire,
        }
    }
}

/// A flight path: a named script of moves, for a [`Flight`](super::Flight) or a [`Pilot`](super::Pilot).
///
/// ```
/// use tinyfauna_core::motion::Pattern;
///
/// assert!(Pattern::BUILT_IN.iter().any(|pattern| pattern.name() == "eight"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern<'a> {
    name: &'a str,
    moves: &'a [Move],
}

impl<'a> Pattern<'a> {
    /// A pattern from its moves.
    pub const fn new(name: &'a str, moves: &'a [Move]) -> Self {
        Self { name, moves }
    }

    /// Its name.
    pub const fn name(self) -> &'a str {
        self.name
    }

    /// Its moves.
    pub const fn moves(self) -> &'a [Move] {
        self.moves
    }
}

const fn go(ticks: u16) -> Move {
    Move::forward(Ticks::new(ticks))
}

const fn arc(degrees: i16, ticks: u16) -> Move {
    Move::turn(degrees, Ticks::new(ticks))
}

const fn hover(ticks: u16) -> Move {
    Move::wait(Ticks::new(ticks))
}

impl Pattern<'static> {
    /// The patterns that scenes can name. `circle`, `eight`, `oval`, `square`, `triangle` and `clover` end
    /// where they began; `swoop`, `strafe` and `dive` aim and fire.
    pub const BUILT_IN: &'static [Self] = &[
        Self::new("circle", &[arc(360, 48)]),
        Self::new("eight", &[arc(360, 36), arc(-360, 36)]),
        Self::new("oval", &[go(12), arc(180, 18), go(12), arc(180, 18)]),
        Self::new(
            "square",
            &[go(10), arc(90, 4), go(10), arc(90, 4), go(10), arc(90, 4), go(10), arc(90, 4)],
        ),
        Self::new("triangle", &[go(14), arc(120, 4), go(14), arc(120, 4), go(14), arc(120, 4)]),
        Self::new("clover", &[go(12), arc(240, 16), go(12), arc(240, 16), go(12), arc(240, 16)]),
        Self::new(
            "zigzag",
            &[arc(50, 0), go(8), arc(-100, 0), go(14), arc(100, 0), go(14), arc(-100, 0), go(8)],
        ),
        Self::new("wave", &[arc(60, 8), arc(-120, 16), arc(120, 16), arc(-60, 8)]),
        Self::new("spiral", &[arc(180, 24), arc(180, 18), arc(180, 12), arc(180, 8)]),
        Self::new("loop", &[go(16), arc(360, 32), go(16)]),
        Self::new("swoop", &[arc(70, 14), arc(-140, 30), Move::AIM, Move::FIRE, go(10), arc(180, 20)]),
        Self::new(
            "strafe",
            &[go(20), hover(4), Move::AIM, Move::FIRE, arc(90, 0), go(16), hover(4), Move::AIM, Move::FIRE],
        ),
        Self::new("dive", &[arc(-360, 28), Move::AIM, go(18), Move::AIM, Move::FIRE, go(18), arc(180, 18)]),
    ];
}
