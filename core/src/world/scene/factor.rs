use crate::mind::{Outcome, Stimulus};
use crate::world::limits::{MAX_GAME_FACTORS, MAX_NEEDS, MAX_TRAITS, MAX_TRICKS};

/// Something that a reaction's factor or a state's condition reads, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum FactorId {
    /// One of the stimuli that every creature has.
    Stimulus(Stimulus),
    /// One of its species' own needs, by its place among them.
    Need(u8),
    /// One of its species' traits, by its place among them.
    Trait(u8),
    /// How light it is.
    Light,
    /// Its age, as a share of its lifespan, or with none of twice the age at which it is mature.
    Age,
    /// A fifth for each of its own kind or its herd that is near.
    Allies,
    /// A fifth for each threat that it senses.
    Threats,
    /// One while it carries an item.
    Cargo,
    /// How far off the target is, as a share of how far it sees.
    Distance,
    /// The target's health.
    TargetHealth,
    /// Its trust in the target. A stranger's is one half.
    Trust,
    /// One that the game answers, by its place among the scene's [`game_factors`](super::Scene::game_factors).
    Game(u8),
    /// How much the cues of the last few seconds lead it to expect an outcome.
    Expects(Outcome),
    /// While it has a call in mind that is one of its cues: one less the strength of the trick that it knows best on that.
    Doubt,
    /// What scolding has left of its liking for one of its [tricks](super::Species::tricks), by its place among them. It
    /// is a veto on that trick.
    Training(u8),
}

const FIRST_NEED: usize = Stimulus::COUNT;
const FIRST_TRAIT: usize = FIRST_NEED + MAX_NEEDS;
const FIRST_FIXED: usize = FIRST_TRAIT + MAX_TRAITS;
const FIRST_GAME: usize = FIRST_FIXED + FactorId::FIXED.len();
const FIRST_LEARNT: usize = FIRST_GAME + MAX_GAME_FACTORS;
const FIRST_TRAINING: usize = FIRST_LEARNT + FactorId::LEARNT.len();
const END: usize = FIRST_TRAINING + MAX_TRICKS;

impl FactorId {
    /// Every index below this is of a factor.
    pub(crate) const COUNT: usize = END;

    /// The factors that every species has besides the stimuli, in the order of their indices.
    pub(crate) const FIXED: [Self; 8] = [
        Self::Light,
        Self::Age,
        Self::Allies,
        Self::Threats,
        Self::Cargo,
        Self::Distance,
        Self::TargetHealth,
        Self::Trust,
    ];
    const FIXED_NAMES: [&str; 8] =
        ["light", "age", "allies", "threats", "cargo", "distance", "target_health", "trust"];

    /// Those that a species which learns has besides.
    pub(crate) const LEARNT: [Self; 3] =
        [Self::Expects(Outcome::Food), Self::Expects(Outcome::Harm), Self::Doubt];

    /// Its place among a [`Factor`](crate::mind::Factor)'s inputs. Compiled scenes store it.
    pub const fn index(self) -> usize {
        match self {
            Self::Stimulus(stimulus) => stimulus.index(),
            Self::Need(place) => FIRST_NEED + place as usize,
            Self::Trait(place) => FIRST_TRAIT + place as usize,
            Self::Light => FIRST_FIXED,
            Self::Age => FIRST_FIXED + 1,
            Self::Allies => FIRST_FIXED + 2,
            Self::Threats => FIRST_FIXED + 3,
            Self::Cargo => FIRST_FIXED + 4,
            Self::Distance => FIRST_FIXED + 5,
            Self::TargetHealth => FIRST_FIXED + 6,
            Self::Trust => FIRST_FIXED + 7,
            Self::Game(place) => FIRST_GAME + place as usize,
            Self::Expects(outcome) => FIRST_LEARNT + outcome as usize,
            Self::Doubt => FIRST_LEARNT + 2,
            Self::Training(place) => FIRST_TRAINING + place as usize,
        }
    }

    /// The factor in a place among the inputs.
    pub fn from_index(index: usize) -> Option<Self> {
        match index {
            ..FIRST_NEED => Stimulus::from_index(index).map(Self::Stimulus),
            FIRST_NEED..FIRST_TRAIT => Some(Self::Need((index - FIRST_NEED) as u8)),
            FIRST_TRAIT..FIRST_FIXED => Some(Self::Trait((index - FIRST_TRAIT) as u8)),
            FIRST_FIXED..FIRST_GAME => Some(Self::FIXED[index - FIRST_FIXED]),
            FIRST_GAME..FIRST_LEARNT => Some(Self::Game((index - FIRST_GAME) as u8)),
            FIRST_LEARNT..FIRST_TRAINING => Some(Self::LEARNT[index - FIRST_LEARNT]),
            FIRST_TRAINING..END => Some(Self::Training((index - FIRST_TRAINING) as u8)),
            END.. => None,
        }
    }

    /// Its name, unless that is for a scene to give.
    pub fn fixed_name(self) -> Option<&'static str> {
        match self {
            Self::Stimulus(stimulus) => Some(stimulus.name()),
            Self::Expects(Outcome::Food) => Some("expects_food"),
            Self::Expects(Outcome::Harm) => Some("expects_harm"),
            Self::Doubt => Some("doubt"),
            Self::Training(_) => Some("training"),
            _ => Self::FIXED.iter().position(|&factor| factor == self).map(|place| Self::FIXED_NAMES[place]),
        }
    }

    /// Whether the value of the input in a place depends on the target.
    #[inline]
    pub(crate) const fn is_about_target(index: usize) -> bool {
        index >= Self::Distance.index() && index <= Self::Trust.index()
    }

    /// Whether it is a stimulus or a need, which a step can raise and lower.
    pub(crate) const fn is_felt(self) -> bool {
        matches!(self, Self::Stimulus(_) | Self::Need(_))
    }
}
