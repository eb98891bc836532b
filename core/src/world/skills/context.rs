//! What a skill is given.

use core::any::Any;

use rand_core::RngCore;

use super::answer::{Answer, Asks, Motion, Status};
use super::state::Deadline;
use crate::map::Tile;
use crate::math::{Angle, Length, Random, Ticks, Vector};
use crate::motion::{Course, Flight, Way};
use crate::world::action::Action;
use crate::world::creature::Creature;
use crate::world::ids::{CreatureId, TerrainId};
use crate::world::input::Gait;
use crate::world::scene::step::Step;
use crate::world::sense::{Clue, Percepts};
use crate::world::store::{CreatureData, CreatureView, Destination, Flags, GameState, Route, Target};

/// What a skill has changed of its creature's own. It is stored when the skill returns.
pub(super) struct Notes {
    pub(super) destination: Destination,
    pub(super) random: Random,
    pub(super) action: Action,
    pub(super) gait: Gait,
    /// It is waiting for a threat to go, whatever its step would have it do.
    pub(super) has_balked: bool,
    /// Its plan stands until something happens.
    pub(super) is_at_ease: bool,
    pub(super) answer: Answer,
    /// Each of these is there only if the skill has used it.
    pub(super) way: Option<Way>,
    pub(super) rarer: Option<RarerNotes>,
}

impl Notes {
    #[inline]
    pub(super) const fn of(me: &CreatureData) -> Self {
        Self {
            destination: me.mind.progress.destination,
            random: me.random,
            action: Action::Own,
            gait: Gait::Walk,
            has_balked: false,
            is_at_ease: me.has(Flags::AT_EASE),
            answer: Answer::STAND,
            way: None,
            rarer: None,
        }
    }
}

#[derive(Default)]
pub(super) struct RarerNotes {
    pub(super) clue: Option<Clue>,
    pub(super) flight: Option<Flight>,
    pub(super) route: Option<Route>,
    pub(super) game: Option<GameState>,
}

/// The world as a creature's [`Skill`](super::Skill) may read it, and the means to get about in it.
pub struct Context<'a> {
    pub(super) creature: &'a CreatureView<'a>,
    pub(super) step: &'a Step,
    pub(super) notes: &'a mut Notes,
    /// Whether this is the step's first plan.
    pub(super) is_new: bool,
    /// Those of the thought, in a plan.
    pub(super) percepts: Option<&'a Percepts>,
    pub(super) game: Option<&'a mut dyn Any>,
}

impl<'a> Context<'a> {
    /// The creature that is on the step.
    pub fn me(&self) -> Creature<'a> {
        Creature::in_a_tick(self.creature.me, &self.creature.world)
    }

    /// Any living creature. A fair step only looks at those whom its own has sensed.
    pub fn creature(&self, id: CreatureId) -> Option<Creature<'a>> {
        let world = &self.creature.world;
        Some(Creature::in_a_tick(&world.creatures[world.find(id)?], world))
    }

    /// The step's target, if it has one and knows of it.
    pub fn target(&self) -> Option<Target> {
        self.creature.target_of(self.step.target())
    }

    /// The number that the scene has put at the end of a game's step, in hundredths.
    pub fn hundredths(&self) -> Option<u16> {
        Some(self.step.amount).filter(|&amount| amount > 0)
    }

    /// The terrain of a tile on the map.
    pub fn terrain(&self, tile: Tile) -> Option<TerrainId> {
        self.creature.land().get(tile).map(|byte| TerrainId::new(byte & 0x0F))
    }

    /// How many ticks have passed.
    #[inline]
    pub const fn now(&self) -> u32 {
        self.creature.world.clock.now
    }

    /// The creature's own random stream.
    pub const fn random(&mut self) -> &mut impl RngCore {
        &mut self.notes.random
    }

    /// What the game has passed to [`tick_game`](crate::world::World::tick_game), if it is of this type.
    pub fn game<T: Any>(&mut self) -> Option<&mut T> {
        self.game.as_deref_mut()?.downcast_mut()
    }

    /// The deadline some time from now, up to 2,000 seconds.
    #[inline]
    pub fn after(&self, time: Ticks) -> Deadline {
        Deadline::after(self.now(), time.get())
    }

    /// The time until a deadline. One that has passed is told from one to come for three minutes.
    #[inline]
    pub const fn time_left(&self, deadline: Deadline) -> Ticks {
        Ticks::new(deadline.ticks_left(self.now()))
    }

    /// An answer that holds no longer than until a deadline, and is done in the last tick before it.
    pub fn until(&self, deadline: Deadline, answer: Answer) -> Answer {
        match self.time_left(deadline).get().checked_sub(2) {
            _ if answer.status != Status::Running => answer,
            Some(spare) => Answer {
                holds: spare.min(answer.holds.into()) as u8,
                asks: answer.asks | Asks::PATIENCE,
                ..answer
            },
            None => answer.holding(0).with_status(Status::Done),
        }
    }

    /// Takes up a gait, and gives the distance that the creature goes at it in a tick. One that is spent can only walk.
    pub fn pace(&mut self, gait: Gait) -> Length {
        let species = self.creature.species;
        let (speed, gait) = match gait {
            Gait::Sneak => (species.creep(), gait),
            Gait::Sprint if !self.creature.me.is_winded() => (species.run(), gait),
            Gait::Walk | Gait::Sprint => (species.walk(), Gait::Walk),
        };
        self.notes.gait = gait;
        speed
    }

    /// In a plan: lets that plan stand. The creature goes on looking round, but thinks only when it finds something, when
    /// something happens to it, and otherwise every two seconds. That makes it several times as cheap.
    pub const fn put_at_ease(&mut self) {
        self.notes.is_at_ease |= self.percepts.is_some();
    }

    /// In a plan: gives the answer that a run would. If that course holds, the run is saved.
    #[inline]
    pub(super) fn foretell(&mut self, answer: Answer) {
        self.notes.answer = answer;
    }

    /// Between walking and running, if it can.
    pub(super) fn trot(&self) -> Length {
        if self.creature.me.is_winded() { self.creature.species.walk() } else { self.creature.species.trot() }
    }

    /// Turns on the spot towards a place.
    pub fn face(&self, place: Vector) -> Answer {
        Answer::steer(self.bearing(place), Length::ZERO)
    }

    /// The way to a place, or its heading if it is there.
    pub(super) fn bearing(&self, place: Vector) -> Angle {
        let me = self.creature.me;
        if place.is_within(me.position, Length::from_pixels(1)) {
            me.heading
        } else {
            (place - me.position).angle()
        }
    }

    /// Takes exactly this step, with no turning circle.
    pub(super) fn stride(&self, step: Vector) -> Answer {
        let (direction, speed) = step.to_polar();
        let heading = if speed > Length::ZERO { direction } else { self.creature.me.heading };
        Answer::moving(Motion::stride(Course::new(heading, speed), heading))
    }

    /// The deadline after the step's own time.
    #[inline]
    pub(super) fn after_its_time(&self) -> Deadline {
        self.after(Ticks::new(self.step.amount))
    }

    /// The step's own distance, or else `usual`.
    pub(super) fn distance_or(&self, usual: Length) -> Length {
        if self.step.amount == 0 { usual } else { Length::from_pixels(self.step.amount.into()) }
    }

    pub(super) fn rarer_notes(&mut self) -> &mut RarerNotes {
        self.notes.rarer.get_or_insert_default()
    }

    /// Has the creature take in something that it has found out.
    pub(super) fn find_out(&mut self, clue: Clue) {
        self.rarer_notes().clue = Some(clue);
    }
}

impl core::fmt::Debug for Context<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Context").finish_non_exhaustive()
    }
}
