//! The few things that a creature heeds now. Only its percepts, its fear and its memories change here.

mod attend;
mod company;
mod food;
mod glances;
mod ground;
mod hauling;
mod listening;
mod memory;
mod perceive;
mod percepts;
mod reach;
mod recall;
mod relations;
mod scent;
mod searches;
mod survey;
mod targets;

pub(super) use attend::{hear_noise, look};
pub(super) use company::{Scope, each_ally, groups_of, is_behind_another, is_crowded};
pub(super) use food::{
    CONSTANCY, Menu, edible_at, has_news_of_food, is_any_item_near, is_being_eaten, item_at, senses_item,
};
pub(super) use ground::is_in_plain_reach;
pub(super) use listening::Listening;
pub(super) use memory::Memory;
pub(super) use perceive::{glimpse, senses_species};
pub(super) use percepts::{Percepts, Pressure, flank, sidestep};
pub(super) use reach::waiting_place;
pub(super) use recall::{Clue, fade, take_clue};
pub(super) use relations::would_fight;
pub(super) use scent::{onward_print, pick_up_trail};
pub(super) use survey::Survey;
pub(super) use targets::{Purpose, Wanted, assailant, locate, refresh};
