//! What has happened in a run, and to whom.

mod chronicle;
mod curves;
mod life;
mod log;
mod names;
mod sentences;

pub(super) use chronicle::Chronicle;
pub(super) use life::show as show_life;
pub(super) use log::Log;
pub(super) use sentences::Teller;
