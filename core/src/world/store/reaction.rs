//! A row of a species' table of reactions: a built-in rule, with any parts that the scene states in their place.

use bytemuck::{Pod, Zeroable};

use super::record::flags;
use super::tables::ShortSpan;
use super::view::Tables;
use crate::math::{Score, Ticks};
use crate::mind::Factor;
use crate::world::built_in::{self, Rule};
use crate::world::ids::ReactionId;
use crate::world::scene::rule::{Clause, Rank, Tags};
use crate::world::scene::step::{PackedTarget, Step};

/// What every row has of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Row {
    pub(crate) reaction: u8,
    pub(crate) factors: ShortSpan,
    pub(crate) scale: Score,
}

flags! {
    struct Switches {
        /// It is never possible in this state.
        const OFF = 1;
        const URGENT = 1 << 1;
        const HAS_TAGS = 1 << 2;
        /// It can be taught.
        const TRICK = 1 << 3;
    }
}

/// The parts of a row that its scene states. An empty run leaves the part as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Stated {
    pub(crate) switches: Switches,
    pub(crate) tags: Tags,
    pub(crate) when: ShortSpan,
    pub(crate) rank: ShortSpan,
    pub(crate) steps: ShortSpan,
    /// These three go with the steps. The first is its place among a creature's cooldowns.
    pub(crate) cooldown: u8,
    pub(crate) target: PackedTarget,
    pub(crate) every: Ticks,
}

impl Stated {
    const NOTHING: &Self = &bytemuck::must_cast([0_u8; size_of::<Self>()]);
}

/// A row with all its parts.
#[derive(Clone, Copy)]
pub(crate) struct ReactionView<'a> {
    tables: &'a Tables<'a>,
    pub(crate) row: &'a Row,
    usual: &'static Rule,
    stated: Option<&'a Stated>,
}

impl<'a> ReactionView<'a> {
    #[inline]
    pub(super) fn new(tables: &'a Tables<'a>, row: &'a Row, stated: Option<&'a Stated>) -> Self {
        Self { tables, row, usual: built_in::rule(ReactionId::new(row.reaction)), stated }
    }

    #[inline]
    pub(crate) const fn id(&self) -> ReactionId {
        ReactionId::new(self.row.reaction)
    }

    #[inline]
    pub(crate) fn stated(&self) -> &'a Stated {
        self.stated.unwrap_or(Stated::NOTHING)
    }

    /// It is possible if any of these holds.
    #[inline]
    pub(crate) fn when(&self) -> &'a [Clause] {
        match self.stated {
            Some(stated) if stated.switches.contains(Switches::OFF) => &[],
            Some(stated) if !stated.when.is_empty() => self.tables.run(stated.when),
            _ => self.usual.when,
        }
    }

    /// The first of these that holds says what is added to its score.
    #[inline]
    pub(crate) fn rank(&self) -> &'a [Rank] {
        match self.stated {
            Some(stated) if stated.switches.contains(Switches::URGENT) => built_in::URGENT,
            Some(stated) if !stated.rank.is_empty() => self.tables.run(stated.rank),
            _ => self.usual.rank,
        }
    }

    #[inline]
    pub(crate) fn factors(&self) -> &'a [Factor] {
        &self.tables.factors[self.row.factors.range()]
    }

    pub(crate) fn steps(&self) -> &'a [Step] {
        match self.stated {
            Some(stated) if !stated.steps.is_empty() => &self.tables.steps[stated.steps.range()],
            _ => self.usual.steps,
        }
    }

    /// Steps that the scene gives must have their targets, are reported, and cool down after they end.
    #[inline]
    pub(crate) fn has_stated_steps(&self) -> bool {
        self.stated.is_some_and(|stated| !stated.steps.is_empty())
    }

    #[inline]
    pub(crate) fn is_trick(&self) -> bool {
        self.stated.is_some_and(|stated| stated.switches.contains(Switches::TRICK))
    }

    #[inline]
    pub(crate) fn tags(&self) -> Tags {
        match self.stated {
            Some(stated) if stated.switches.contains(Switches::HAS_TAGS) => stated.tags,
            _ => self.usual.tags,
        }
    }
}
