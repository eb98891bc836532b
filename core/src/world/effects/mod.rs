//! What creatures do to each other and to the world: gathered while they move, and then applied together.

mod blows;
pub(super) mod calls;
mod deeds;
mod items;
pub(super) mod lifecycle;
mod needs;
mod room;
mod shots;
mod wounds;

pub(super) use blows::land_blows;
pub(super) use deeds::{Deeds, take_on};
pub(super) use items::{fresh, hand_over, pass_time, place, put_down, remove};
pub(super) use needs::live;
pub(super) use room::{displaced, has_room, is_renewable};
pub(super) use shots::fly_shots;
pub(super) use wounds::{felt_source, settle_death, wound};
