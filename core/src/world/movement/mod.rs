//! Courses, separation, sliding, prints and paths. Only where bodies are changes here.

mod courses;
mod displacement;
mod paths;
mod prints;
mod separation;
mod step;

pub(super) use courses::{be_driven, hold_ahead, keep_course, take_course};
pub(super) use paths::Paths;
pub(super) use prints::leave_prints;
