//! What creatures do to each other and to the world once everyone has moved, and what time does to them.

mod blows;
mod breeding;
pub(super) mod calls;
mod items;
pub(super) mod lifecycle;
mod meals;
mod needs;
mod revival;
mod room;
mod shots;
mod stuns;
mod surroundings;
mod wounds;

pub(super) use blows::{firing_range, has_shot, land_blow, land_blows, would_land};
pub(super) use breeding::Breeding;
pub(super) use items::{Items, fresh, hand_over, let_go, place, put_down, remove, take};
pub(super) use lifecycle::{report_commands, take_on};
pub(super) use meals::swallow;
pub(super) use needs::{Needs, feel, live};
pub(super) use revival::{Revival, revive};
pub(super) use room::{displaced, has_room, is_renewable};
pub(super) use shots::{Shots, fire, fly_shots};
pub(super) use stuns::stun;
pub(super) use surroundings::{make_noise, pass_time, set_terrain};
pub(super) use wounds::{felt_source, hit, settle_death, wound};
