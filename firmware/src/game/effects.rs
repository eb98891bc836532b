//! Sparks and sounds. They follow from the game and never act on it, so hashes and snapshots leave them out.

use tinyfauna_core::math::{Score, Vector};
use tinyfauna_core::mind::Feedback;
use tinyfauna_core::world::{CreatureId, Event, Lesson};

/// Something worth a sound. When several happen at once, the latest in this list is heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cue {
    Move,
    Back,
    Choose,
    Shoot,
    Throw,
    Burst,
    Eat,

    Hunted,
    Gather,
    Hurt,
    Herald,
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// A creature was bitten or shot.
    Wound(CreatureId),
    Death,
    Explosion,
    Twinkle,
    /// A creature made a call.
    Call,
    Points(u16),
    /// Bait in the air, on its way from this place.
    Throw(Vector),
    /// A creature was rewarded for a trick, was scolded, or did not know what was wanted.
    Glad,
    Ashamed,
    Puzzled,
}

impl Effect {
    /// The sign that shows what a creature makes of a cue or of its trainer.
    #[inline(never)]
    pub(crate) fn of_learning(event: &Event) -> Option<Self> {
        match *event {
            Event::Cued { doubt, .. } => (doubt > Score::HALF).then_some(Self::Puzzled),
            Event::Trained { feedback: Feedback::Scolding, .. } => Some(Self::Ashamed),
            Event::Trained { trick, .. } => Some(if trick.is_some() { Self::Glad } else { Self::Puzzled }),
            Event::Learnt { lesson: Lesson::Trick { .. }, .. } => Some(Self::Twinkle),
            _ => None,
        }
    }

    pub(crate) const fn ticks(self) -> u8 {
        match self {
            Self::Wound(_) | Self::Throw(_) => 9,
            Self::Death | Self::Explosion | Self::Twinkle | Self::Call => 12,
            Self::Points(_) | Self::Glad | Self::Ashamed | Self::Puzzled => 24,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spark {
    pub(crate) effect: Effect,
    pub(crate) position: Vector,
    pub(crate) age: u8,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub(crate) sparks: heapless::Vec<Spark, 12>,
    /// The last tick's sound.
    pub(crate) cue: Option<Cue>,
    /// Whether the last tick asked for the game to be saved.
    pub(crate) asks_to_save: bool,
}

impl Effects {
    pub(crate) fn begin_tick(&mut self) {
        self.cue = None;
        self.asks_to_save = false;
        self.sparks.retain_mut(|spark| {
            spark.age += 1;
            spark.age < spark.effect.ticks()
        });
    }

    /// The oldest spark makes room.
    pub(crate) fn show(&mut self, effect: Effect, position: Vector) {
        if self.sparks.is_full() {
            self.sparks.remove(0);
        }
        self.sparks.extend([Spark { effect, position, age: 0 }]);
    }

    pub(crate) fn sound(&mut self, cue: Cue) {
        self.cue = self.cue.max(Some(cue));
    }
}
