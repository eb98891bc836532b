//! Deciding: stimuli, response curves, personality and the scorer.
//!
//! A [`Reaction`] passes each input through a [`Curve`] and takes the weighted mean. A [`Scorer`] picks
//! the best of several. Inputs are any slice of scores: [`Stimuli`], or your game's own.

mod curve;
mod encounter;
mod personality;
mod reaction;
mod scorer;
mod stimuli;

pub(crate) use curve::Shape;
pub use curve::{Curve, Steepness};
pub(crate) use encounter::PackedEncounter;
pub use encounter::{Encounter, Roll, Stance};
pub use personality::{Personality, Temperament};
pub(crate) use personality::{draw_within, inherit_within};
pub use reaction::{Factor, Reaction, Term};
pub use scorer::{Choice, Scorer};
pub use stimuli::{Stimuli, Stimulus};
