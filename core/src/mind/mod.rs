//! Deciding and learning: stimuli, response curves, personality, the scorer, expectations and tricks.
//!
//! A [`Reaction`] passes each input through a [`Curve`] and takes the weighted mean. A [`Scorer`] picks
//! the best of several. Inputs are any slice of scores: [`Stimuli`], or your game's own.
//!
//! [`Expectations`] learns which cues predict food or harm, and [`Tricks`] learns what earns praise.

mod curve;
mod encounter;
mod expectations;
mod habit;
mod personality;
mod reaction;
mod scorer;
mod stimuli;
mod strength;
mod tricks;

pub(crate) use curve::Shape;
pub use curve::{Curve, Steepness};
pub(crate) use encounter::PackedEncounter;
pub use encounter::{Encounter, Roll, Stance};
pub(crate) use expectations::{Association, Cues, Rates, TRIAL_STEPS};
pub use expectations::{Expectations, Outcome};
pub use habit::MAX_CUES;
pub(crate) use habit::{Habit, Link, Occasion, PackedHabit, Phase};
pub use personality::{Personality, Temperament};
pub(crate) use personality::{draw_within, inherit_within};
pub use reaction::{Factor, Reaction, Term};
pub use scorer::{Choice, Scorer};
pub use stimuli::{Stimuli, Stimulus};
pub use strength::Strength;
pub(crate) use tricks::Habits;
pub use tricks::{Feedback, Tricks};
