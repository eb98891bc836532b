//! Chooses a reaction from a species' table, and steps through it. Nothing else changes what a creature is doing.
//!
//! It knows no reaction by name: each is a row with a condition, a rank, factors and steps.

mod aiming;
mod choose;
mod companion;
mod ease;
mod encounter;
mod factors;
mod facts;
mod intent;
mod orders;
pub(super) mod pressing;
mod progress;
mod reasons;
mod resuming;
mod sequences;
mod shortlist;
mod states;
mod thought;

pub(super) use choose::best;
pub(super) use factors::Factors;
pub(super) use intent::{conclude, pass_time};
pub(super) use orders::Orders;
pub use reasons::Reason;
pub(super) use reasons::explain;
pub(super) use sequences::Sequences;
pub(super) use states::States;
pub(super) use thought::{look_round, think};
