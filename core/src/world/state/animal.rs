use bytemuck::{Pod, Zeroable};

use super::{Kind, Spot};
use crate::map::Tile;
use crate::math::{Angle, Length, Random, Vector};
use crate::mind::{Personality, Stimuli};
use crate::motion::Body;
use crate::senses::Zone;
use crate::world::scene::params::Param;
use crate::world::{Action, Drive, Gait};

/// The id of no creature.
pub(crate) const NOBODY: u32 = u32::MAX;
pub(crate) const NO_NODE: u16 = u16::MAX;

/// How long a creature leaves alone what it has given up on, in eighths of its ticks: 8 seconds.
const SULK: u8 = 30;

/// One creature's whole state, in 92 bytes. Small fields come first, where the chip reaches them in one
/// instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Animal {
    pub(crate) species: u8,
    /// [`State`] bits. A slot is free when there are none.
    pub(crate) state: u8,
    /// [`Knows`] bits.
    pub(crate) knows: u8,
    pub(crate) action: u8,
    /// The [`Drive`] behind the action, and its score when it won.
    pub(crate) drive: u8,
    pub(crate) held: u8,
    /// The target's [`Zone`].
    pub(crate) zone: u8,
    /// A [`Resolve`]; for a player, its [`Gait`].
    pub(crate) resolve: u8,
    /// The encounter's roll, for explanations. `rolled` is zero until there is one.
    pub(crate) chance: u8,
    pub(crate) rolled: u8,
    /// Both count down once in 8 ticks.
    pub(crate) memory: u8,
    pub(crate) sulk: u8,
    /// Ticks until it can bite or fire again.
    pub(crate) cooldown: u8,
    /// Ticks for which a wall has held it up.
    pub(crate) stuck: u8,
    /// Eighths of a pixel since its last print, and that print's sequence number.
    pub(crate) stride: u8,
    pub(crate) sequence: u8,
    /// The sequence number of the print that it is following.
    pub(crate) followed: u8,
    /// The next corners of its path, last first, as the low bytes of their columns and rows.
    pub(crate) corners: u8,
    pub(crate) way: [[u8; 2]; 3],
    pub(crate) personality: Personality,

    pub(crate) heading: Angle,
    /// Where steering wants to go, and how fast. After moving, the speed is what it managed.
    pub(crate) course: Angle,
    pub(crate) speed: u16,
    /// Ticks left of its action.
    pub(crate) timer: u16,
    /// In eights of ticks.
    pub(crate) age: u16,
    pub(crate) node: u16,
    pub(crate) stimuli: Stimuli,

    pub(crate) position: Vector,
    pub(crate) goal: Spot,
    /// Where it last sensed its target, or a noise.
    pub(crate) seen: Spot,
    pub(crate) home: Spot,
    pub(crate) target: u32,
    pub(crate) id: u32,
    pub(crate) random: Random,
}

const _: () = assert!(size_of::<Animal>() == 92);

#[derive(Clone, Copy)]
pub(crate) enum State {
    Alive = 1,
    /// It senses and decides in this tick, or the next if those phases are past. On the dead, the death
    /// has yet to be reported.
    Thinks = 2,
    /// Too tired to run.
    Winded = 4,
    /// A game has made its home a goal.
    Errand = 8,
    /// It does not stop at the nodes of its route.
    Hurries = 16,
    WantsPath = 32,
    /// Nothing stands between it and its goal.
    Direct = 64,
}

#[derive(Clone, Copy)]
pub(crate) enum Knows {
    /// It sensed its target when it last looked.
    Sensed = 1,
    /// It is afraid of its target, or of what is at `seen`.
    Threat = 2,
    /// It may attack its target, or wants to see what is at `seen`.
    Foe = 4,
    Bait = 8,
    /// It is standing on a trail worth following.
    Scent = 16,
    /// Someone is near enough to bump into.
    Jostled = 32,
    /// Too many of its kind are near to breed.
    Packed = 64,
}

#[derive(Clone, Copy)]
pub(crate) enum Resolve {
    Undecided,
    Attacking,
    Declined,
    /// It has been hurt, and rolls again at once.
    Provoked,
}

impl Animal {
    #[inline(always)]
    pub(crate) const fn has(&self, state: State) -> bool {
        self.state & state as u8 != 0
    }

    #[inline(always)]
    pub(crate) const fn set(&mut self, state: State, on: bool) {
        self.state = if on { self.state | state as u8 } else { self.state & !(state as u8) };
    }

    #[inline(always)]
    pub(crate) const fn knows(&self, fact: Knows) -> bool {
        self.knows & fact as u8 != 0
    }

    #[inline(always)]
    pub(crate) const fn learn(&mut self, fact: Knows, on: bool) {
        self.knows = if on { self.knows | fact as u8 } else { self.knows & !(fact as u8) };
    }

    #[inline(always)]
    pub(crate) const fn is(&self, action: Action) -> bool {
        self.action == action as u8
    }

    #[inline(always)]
    pub(crate) const fn wants(&self, drive: Drive) -> bool {
        self.drive == drive as u8
    }

    #[inline(always)]
    pub(crate) const fn resolved(&self, resolve: Resolve) -> bool {
        self.resolve == resolve as u8
    }

    #[inline(always)]
    pub(crate) const fn is_player(&self) -> bool {
        self.species == 0
    }

    /// Whether its species is in a set.
    #[inline(always)]
    pub(crate) const fn is_among(&self, species: u32) -> bool {
        species.wrapping_shr(self.species as u32) & 1 != 0
    }

    #[inline]
    pub(crate) fn action(&self) -> Action {
        Action::ALL.get(usize::from(self.action)).copied().unwrap_or(Action::Roam)
    }

    pub(crate) const fn zone(&self) -> Zone {
        match self.zone {
            0 => Zone::Grey,
            1 => Zone::Green,
            2 => Zone::Yellow,
            _ => Zone::Red,
        }
    }

    pub(crate) fn gait(&self) -> Gait {
        if self.is_player() {
            [Gait::Sneak, Gait::Sprint]
                .into_iter()
                .find(|&gait| self.resolve == gait as u8)
                .unwrap_or_default()
        } else if self.speed > 0
            && (self.is(Action::Flee) || self.is(Action::Attack))
            && !self.has(State::Winded)
        {
            Gait::Sprint
        } else {
            Gait::Walk
        }
    }

    #[inline]
    pub(crate) const fn speed(&self) -> Length {
        Length::from_bits(self.speed as i32)
    }

    #[inline]
    pub(crate) fn body(&self, kind: &Kind) -> Body {
        Body::new(self.position)
            .with_heading(self.heading)
            .with_turn_rate(kind.angle(Param::Turn))
            .with_radius(kind.pixels(Param::Radius))
    }

    /// Starts an action, unless it is already under way.
    pub(crate) fn begin(&mut self, action: Action) {
        if !self.is(action) {
            (self.action, self.timer, self.stuck) = (action as u8, 0, 0);
            self.drop_goal();
        }
    }

    pub(crate) fn drop_goal(&mut self) {
        (self.goal, self.corners) = (Spot::NONE, 0);
        self.state &= !(State::WantsPath as u8 | State::Direct as u8);
    }

    /// Notes where a target or a noise is now.
    pub(crate) fn remember(&mut self, kind: &Kind, position: Vector) {
        (self.seen, self.memory) = (Spot::of(position), kind.get(Param::Memory).div_ceil(8) as u8);
    }

    /// Ends the encounter.
    pub(crate) fn forget(&mut self) {
        (self.target, self.zone, self.resolve) = (NOBODY, Zone::Grey as u8, Resolve::Undecided as u8);
        self.rolled = 0;
        self.knows &= !(Knows::Sensed as u8 | Knows::Threat as u8 | Knows::Foe as u8);
    }

    /// Drops what it cannot reach or find. For a while it follows no trail and asks for no path.
    pub(crate) fn give_up(&mut self) {
        if self.knows(Knows::Threat) {
            self.resolve = Resolve::Declined as u8;
        } else {
            self.forget();
        }
        (self.sulk, self.held, self.stuck) = (SULK, 0, 0);
        self.drop_goal();
        self.set(State::Thinks, true);
    }

    /// A corner of its path; 0 is the next.
    pub(crate) fn corner(&self, ahead: usize) -> Option<Vector> {
        let [x, y] = *self.way.get(usize::from(self.corners).checked_sub(ahead + 1)?)?;
        let here = Tile::at(self.position)?;
        let nearest = |own: u16, low: u8| own.wrapping_add_signed((low.wrapping_sub(own as u8) as i8).into());
        Some(Tile::new(nearest(here.x, x), nearest(here.y, y)).centre())
    }
}
