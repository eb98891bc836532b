use super::state::{Animal, Knows, NOBODY, Spot, State};
use super::{Action, CreatureId, Gait, SpeciesId};
use crate::math::{Angle, Length, Score, Vector};
use crate::mind::Stimulus;
use crate::senses::Zone;

/// A view of a creature or a player in a [`World`](super::World).
#[derive(Clone, Copy, Debug)]
pub struct Creature<'a>(pub(super) &'a Animal);

impl<'a> Creature<'a> {
    /// Its id.
    #[inline]
    pub const fn id(self) -> CreatureId {
        CreatureId::new(self.0.id)
    }

    /// Its species.
    #[inline]
    pub const fn species(self) -> SpeciesId {
        SpeciesId::new(self.0.species)
    }

    /// Whether it is a player.
    pub const fn is_player(self) -> bool {
        self.0.is_player()
    }

    /// Where it is.
    #[inline]
    pub const fn position(self) -> Vector {
        self.0.position
    }

    /// Which way it faces.
    pub const fn heading(self) -> Angle {
        self.0.heading
    }

    /// How far it walked or flew in the last tick.
    pub const fn speed(self) -> Length {
        self.0.speed()
    }

    /// Whether it is walking, sneaking or running.
    pub fn gait(self) -> Gait {
        self.0.gait()
    }

    /// What it is doing.
    pub fn action(self) -> Action {
        self.0.action()
    }

    /// Its health. Only a player is still there at zero.
    pub fn health(self) -> Score {
        self.stimulus(Stimulus::Health)
    }

    /// What it feels.
    pub fn stimulus(self, stimulus: Stimulus) -> Score {
        self.0.stimuli[stimulus]
    }

    /// How much a stimulus counts with it.
    pub const fn personality(self, stimulus: Stimulus) -> Score {
        self.0.personality.weight(stimulus)
    }

    /// The zone in which it last sensed its target.
    pub const fn zone(self) -> Zone {
        self.0.zone()
    }

    /// Whom it hunts or fears.
    pub fn target(self) -> Option<CreatureId> {
        (self.0.target != NOBODY).then_some(CreatureId::new(self.0.target))
    }

    /// Where it last sensed its target or a noise, while it remembers.
    pub fn last_seen(self) -> Option<Vector> {
        (self.0.knows(Knows::Foe) || self.0.knows(Knows::Threat)).then(|| self.0.seen.position())
    }

    /// The place that it is making for now, if there is one.
    pub fn destination(self) -> Option<Vector> {
        (self.0.goal != Spot::NONE).then(|| self.0.goal.position())
    }

    /// The goal that a game [gave](super::World::set_goal) it, or the end of the route that it has walked.
    pub fn goal(self) -> Option<Vector> {
        self.0.has(State::Errand).then(|| self.home())
    }

    /// Its den, the middle of its range, or its slot in a formation.
    pub const fn home(self) -> Vector {
        self.0.home.position()
    }

    /// The next few corners on its way round a wall to its destination.
    pub fn path(self) -> impl Iterator<Item = Vector> + 'a {
        (0..).map_while(move |ahead| self.0.corner(ahead))
    }
}
