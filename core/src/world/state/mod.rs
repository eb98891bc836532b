//! What the tick works on: plain records, cut from one block of words.

mod animal;
mod kind;
mod land;
mod layout;
mod pools;
mod spot;
mod thoughts;

pub(super) use animal::{Animal, Knows, NO_NODE, NOBODY, Resolve, State};
pub(super) use kind::{Kind, Span, Tally, Wish};
pub(super) use land::{Ground, Land, REGROWTH_SWEEP};
pub(super) use layout::{Layout, Pool};
pub(super) use pools::{Clock, Pools, Projectile, Stop};
pub(super) use spot::Spot;
pub(super) use thoughts::{flight_from, flight_words, pair};
