//! Scores each possible reaction with its target, rolls encounters, and steps through the winner. Nothing
//! else changes what a creature is doing.

mod bids;
mod built_in;
mod choose;
mod encounter;
mod gauges;
mod intent;
mod orders;
mod states;

pub use bids::Step;
pub(super) use built_in::{ROLES, UsualRow, usual_row};
pub(super) use choose::{choose, explain};
pub(super) use encounter::roll;
pub(super) use intent::{conclude, current_step, pass_time, plain_verb, pursue};
pub(super) use orders::{end_order, review};
pub(super) use states::settle;
