//! What the tick works on: plain records, cut from one block of words.
//!
//! Everyone has an [`Animal`]. Anything more is a [`Column`], which only the species that use it have.

mod animal;
mod columns;
mod compact;
mod duty;
mod focus;
mod heard;
mod land;
mod layout;
mod mark;
mod pool;
mod pools;
mod record;
mod region;
mod tables;
mod things;
mod uses;
mod view;
mod walls;

pub(super) use animal::{
    Animal, Driver, Flags, Mind, Progress, SLOW_TICK, Setback, Status, share_of_slow_tick,
};
pub(super) use columns::{Cargo, Gene, Lineage, Need, Phase, Quest, Rest, Route, Stride};
pub(super) use compact::{MaybeSpot, Spot, Who, squared_distance};
pub(super) use duty::{Duty, Task};
pub(super) use focus::{Focus, Regard};
pub(super) use heard::{Attention, Heard};
pub(super) use land::{Footing, Ground, Land, REGROWTH_SWEEP};
pub(super) use layout::{Layout, Plan};
pub(super) use mark::Mark;
pub(super) use pool::{Column, ColumnVisitor, Pool, Pooled, each_column};
pub(super) use pools::Pools;
pub(super) use record::Record;
pub(super) use region::Region;
pub(super) use tables::{
    CallKind, Condition, Features, Herd, Heritable, ItemTraits, Kind, Nature, Rate, Row, Script, ScriptFlags,
    Span, Stop,
};
pub(super) use things::{Clock, ItemDetails, Projectile, Tally};
pub(super) use uses::Uses;
pub(super) use view::{Being, Tables, View};
pub(super) use walls::Walls;
