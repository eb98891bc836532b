//! Courses, separation, sliding, prints and paths. Only where bodies are changes here.

mod coasting;
mod courses;
mod displacement;
mod paths;
mod prints;
mod separation;
mod step;

pub(super) use coasting::{Rest, coast, coast_with_care};
pub(super) use courses::{be_driven, hold_ahead, keep_course, take_course};
pub(super) use paths::Paths;
pub(super) use prints::leave_prints;
pub(super) use separation::ELBOWED;
