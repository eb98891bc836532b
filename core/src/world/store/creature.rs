//! What every creature and player has.

use bytemuck::{Pod, Zeroable};

use super::compact::Spot;
use super::focus::Focus;
use super::progress::{Intent, Progress, Setback, Stage};
use super::record::{flags, record, stored_as};
use crate::math::{Angle, Length, Random, Score, Ticks, Vector};
use crate::mind::{Personality, Stimuli};
use crate::world::action::Action;
use crate::world::ids::CreatureId;
use crate::world::input::Gait;

/// Needs, memories and age move on once in this many ticks.
pub(crate) const SLOW_TICK: u16 = 8;

/// A creature thinks at least once in this many ticks.
pub(crate) const REVIEW: u32 = 64;

/// What a slow tick adds to something that goes from nothing to one in some ticks; nothing for no ticks.
/// A slow change is a fraction of a step, so `dither`, of 16 bits, varies the point that it rounds from.
#[inline]
pub(crate) fn share_of_slow_tick(ticks: u32, dither: u32) -> Score {
    let whole = u32::from(SLOW_TICK) * Score::ONE.bits() + ((dither * ticks) >> 16);
    Score::clamped(whole.checked_div(ticks).unwrap_or(0))
}

flags! {
    /// What a snapshot keeps of a slot's standing. With neither of the first two, the slot is free.
    struct StatusFlags {
        const ALIVE = 1;
        /// It has died, and that has yet to be reported. Whoever it last heeded has killed it.
        const DYING = 1 << 1;
        /// A game has made its home a goal, or it has come to the end of its route.
        const HAS_GOAL = 1 << 2;
        /// It does not stop at the nodes of its route.
        const HURRIES = 1 << 3;
        /// No brain moves it, as it is a player or is stunned or downed.
        const STEERED = 1 << 4;
        /// The game moves it, and neither of those.
        const OWNED = 1 << 5;
        /// The game has done so since the last tick.
        const MOVED = 1 << 6;
        /// It is in one of its species' states.
        const IN_STATE = 1 << 7;
    }
}

/// Who moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    Brain,
    Input,
    Game,
    /// It is stunned or downed, and is not a player.
    Nobody,
}

flags! {
    /// What one part of the tick tells another.
    struct Flags {
        /// It thinks at the next chance, whether or not that is its turn.
        const DUE = 1;
        /// Its step has an effect once all have moved.
        const ACTS = 1 << 1;
        /// It bites or shoots in this tick if it can.
        const STRIKES = 1 << 2;
        /// Its choice and its plan stand, for as long as its looks find nothing.
        const AT_EASE = 1 << 3;
        /// Someone is near enough to bump into soon.
        const JOSTLED = 1 << 4;
        /// A need is doing it harm, or is about to.
        const PRESSED = 1 << 5;
        /// Another body is pushing it, and a wall got in the way of its last step.
        const BUMPED = 1 << 6;
        const WALLED = 1 << 7;
    }
}

/// The action and the gait that others see, and whether it is out of breath.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Appearance(u8);

impl Appearance {
    const GAIT_SHIFT: u8 = 6;
    const WINDED: u8 = 1 << 5;
    const ACTION: u8 = Self::WINDED - 1;

    #[inline]
    pub(crate) const fn is(self, action: Action) -> bool {
        self.0 & Self::ACTION == action as u8
    }

    #[inline]
    pub(crate) fn action(self) -> Action {
        Action::ALL.get(usize::from(self.0 & Self::ACTION)).copied().unwrap_or(Action::Roam)
    }

    #[inline]
    pub(crate) const fn set_action(&mut self, action: Action) {
        self.0 = self.0 & !Self::ACTION | action as u8;
    }

    #[inline]
    pub(crate) const fn gait(self) -> Gait {
        match self.0 >> Self::GAIT_SHIFT {
            1 => Gait::Sneak,
            2 => Gait::Sprint,
            _ => Gait::Walk,
        }
    }

    #[inline]
    pub(crate) const fn set_gait(&mut self, gait: Gait) {
        self.0 = self.0 & (Self::ACTION | Self::WINDED) | (gait as u8) << Self::GAIT_SHIFT;
    }

    pub(crate) const fn set_winded(&mut self, is_winded: bool) {
        self.0 = self.0 & !Self::WINDED | if is_winded { Self::WINDED } else { 0 };
    }

    /// Its action's entry in a table that has one for any bits.
    #[inline]
    pub(crate) const fn look_up<T: Copy>(self, table: &[T; Self::ACTION as usize + 1]) -> T {
        table[(self.0 & Self::ACTION) as usize]
    }
}

record! {
    /// A creature's working state. Under other rules, a snapshot starts it afresh.
    struct Mind {
        flags: Flags,
        look: Appearance,
        /// Ticks until it can bite or fire again.
        reload: u8,
        /// How used it is to threats that do no harm, with 255 as wholly.
        habit: u8,
        /// How far it went in the last tick, in the bits of a length.
        speed: u16,
        /// Which way that was, in 256ths of a turn.
        bearing: u8,
        intent: Intent,
        focus: Focus,
        progress: Progress,
    }

    /// A slot. Small fields come first, where the chip reaches them in one instruction.
    struct CreatureData {
        species: u8,
        status: StatusFlags,
        mind: Mind,
        heading: Angle,
        /// In slow ticks.
        age: u16,
        stimuli: Stimuli,
        personality: Personality,
        home: Spot,
        position: Vector,
        /// Of who is in it, or of who will be next.
        id: u32,
        random: Random,
    }
}

const _: () = assert!(size_of::<CreatureData>() == 80 && Action::ALL.len() <= Appearance::ACTION as usize);

stored_as! {
    Appearance: u8 = |look| look.0, |bits| Some(Appearance(bits));
}

impl Mind {
    /// Has it leave the rest of its reaction undone, and think in the next tick.
    pub(crate) fn break_off(&mut self) {
        self.intent.reaction.set_stage(Stage::Over);
        self.progress.course.cancel();
        self.flags.insert(Flags::DUE);
    }

    /// It holds no course meanwhile, as those who do are not counted down.
    pub(crate) const fn start_to_reload(&mut self, time: Ticks) {
        self.reload = time.get() as u8;
        self.progress.course.cancel();
    }

    /// Has it think when it next looks, whatever it finds.
    #[inline]
    pub(crate) fn stir(&mut self) {
        self.flags.remove(Flags::AT_EASE);
    }

    /// Whether its step is seeing out a time that it has set.
    #[inline]
    pub(crate) const fn is_busy(&self) -> bool {
        self.intent.reaction.is_busy()
    }

    /// Notes the step that its body has just taken.
    #[inline]
    pub(crate) const fn note_step(&mut self, direction: Angle, speed: Length) {
        self.speed = speed.to_bits() as u16;
        self.bearing = (direction.to_bits().wrapping_add(128) >> 8) as u8;
    }

    /// That step, to within a degree.
    #[inline]
    pub(crate) const fn last_step(&self) -> Vector {
        Vector::coarse_polar(self.bearing, self.speed)
    }
}

impl CreatureData {
    /// A free slot, whose next creature will have this id.
    pub(crate) fn vacant(species: u8, id: u32) -> Self {
        Self { species, id, ..Self::zeroed() }
    }

    #[inline]
    pub(crate) const fn id(&self) -> CreatureId {
        CreatureId::new(self.id)
    }

    #[inline]
    pub(crate) const fn is_alive(&self) -> bool {
        self.status.contains(StatusFlags::ALIVE)
    }

    /// Whether it lies with no health, and may yet be revived.
    pub(crate) const fn is_downed(&self) -> bool {
        self.is(Action::Downed) && !self.is_alive()
    }

    pub(crate) fn lie_down(&mut self) {
        self.status.insert(StatusFlags::STEERED);
        self.mind.look.set_action(Action::Downed);
    }

    /// Has one with no health die, even if it is revivable. Only the game leaves a dying body with the action `Play`.
    pub(crate) fn doom(&mut self) {
        self.come_round();
        self.status.insert(StatusFlags::DYING);
        self.mind.look.set_action(Action::Play);
    }

    /// Gives it back to its brain or its input, after it has been stunned or downed.
    pub(crate) fn come_round(&mut self) {
        let is_played = self.is_player() || self.status.contains(StatusFlags::OWNED);
        self.status.set(StatusFlags::STEERED, self.is_player());
        self.mind.look.set_action(if is_played { Action::Play } else { Action::Roam });
        self.mind.flags.insert(Flags::DUE);
    }

    /// Whether anyone is in its slot, alive or yet to be reported dead.
    pub(crate) const fn is_taken(&self) -> bool {
        !self.status.is_empty()
    }

    #[inline]
    pub(crate) const fn is_in_a_state(&self) -> bool {
        self.status.contains(StatusFlags::IN_STATE)
    }

    #[inline]
    pub(crate) const fn is_player(&self) -> bool {
        self.species == 0
    }

    #[inline]
    pub(crate) const fn driver(&self) -> Driver {
        if !self.status.intersects(StatusFlags::STEERED.union(StatusFlags::OWNED)) {
            Driver::Brain
        } else if self.status.contains(StatusFlags::OWNED) {
            Driver::Game
        } else if self.is_player() {
            Driver::Input
        } else {
            Driver::Nobody
        }
    }

    #[inline]
    pub(crate) const fn has(&self, flags: Flags) -> bool {
        self.mind.flags.intersects(flags)
    }

    #[inline]
    pub(crate) const fn is(&self, action: Action) -> bool {
        self.mind.look.is(action)
    }

    /// Whether it is too tired to run.
    #[inline]
    pub(crate) const fn is_winded(&self) -> bool {
        self.mind.look.0 & Appearance::WINDED != 0
    }

    /// Whether its species is in a set.
    #[inline]
    pub(crate) const fn is_among(&self, species: u32) -> bool {
        species.wrapping_shr(self.species as u32) & 1 != 0
    }

    #[inline]
    pub(crate) const fn speed(&self) -> Length {
        Length::from_bits(self.mind.speed as i32)
    }

    /// The share of its fear of harmless threats that is left.
    #[inline]
    pub(crate) const fn wariness(&self) -> Score {
        Score::from_byte(!self.mind.habit)
    }

    /// Whether it has lately had to back off.
    #[inline]
    pub(crate) fn was_scared(&self) -> bool {
        matches!(self.mind.intent.setback(), Some(Setback::Scared | Setback::Wounded))
    }

    /// Whether it has lately found no way somewhere, and so wants only what it can walk straight to.
    #[inline]
    pub(crate) fn is_walled_in(&self) -> bool {
        self.mind.intent.setback() == Some(Setback::NoWay)
    }
}
