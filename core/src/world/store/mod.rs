//! What the tick works on: plain records, cut from one block of words.
//!
//! Everyone has a [`CreatureData`]. Anything more is a [`Column`], which only the species that use it have.

mod columns;
mod compact;
mod creature;
mod creature_view;
mod focus;
mod heard;
mod item;
mod item_index;
mod land;
mod layout;
mod learner;
mod order;
mod plan;
mod pool;
mod pools;
mod progress;
mod reaction;
mod record;
mod region;
mod sequence;
mod stun;
mod tables;
mod target;
mod things;
mod view;
mod walls;

pub(super) use columns::{
    Cargo, Cooldown, GameAnswer, GameState, Lineage, Need, Route, StateData, Stride, Tag, Trait,
};
pub(super) use compact::{Destination, MaybeByte, MaybeSpot, MaybeU16, Spot, Who, squared_distance};
pub(crate) use creature::SLOW_TICK;
pub(super) use creature::{CreatureData, Driver, Flags, Mind, REVIEW, StatusFlags, share_of_slow_tick};
pub(super) use creature_view::{CreatureView, FRIEND, USED_TO_IT};
pub(super) use focus::{Attitude, Focus};
pub(super) use heard::{Attention, Heard};
pub(super) use item::ItemDetails;
pub(super) use item_index::{ITEMS_A_PASS, ItemIndex, ItemNumber, Outwards};
pub(super) use land::{Footing, Ground, Land, REGROWTH_SWEEP};
pub(super) use layout::{Layout, Outline};
pub(super) use learner::{Learner, Topic};
pub(super) use order::{OrderData, OrderKind};
pub(super) use plan::Plan;
pub(super) use pool::Pooled;
pub(super) use pool::{Column, ColumnVisitor, Pool, Widths, each_column};
pub(super) use pools::Pools;
pub(super) use progress::{Chosen, HeldCourse, Pace, Progress, Setback, Stage, StepState};
pub(super) use reaction::{ReactionView, Row, Stated, Switches};
pub(super) use record::Record;
pub(super) use region::Region;
pub(super) use sequence::Sequence;
pub(super) use stun::Stun;
pub(super) use tables::{
    CallKind, Features, GameFactorData, Heritable, Interests, ItemTraits, Letter, Lists, Population, Rate,
    ShortSpan, Span, SpeciesData, StateRule, StepName, Stop, Threshold, Windup,
};
pub use target::Target;
pub(super) use things::{Clock, Projectile, SHOTS_A_LOOK, Tally};
pub(super) use view::{Tables, WorldView};
pub(super) use walls::{Walls, WideBodies};
