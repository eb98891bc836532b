//! What the steps of a reaction can say.

use bytemuck::{Pod, Zeroable};
use serde::Serialize;

use crate::world::decode::{Decode, Fields, stored};
use crate::world::ids::{CallId, ItemId, SpeciesId, StateId, TerrainId};
use crate::world::skills::SkillId;

stored! {
    /// One step of a reaction. Compiled scenes store these.
    #[derive(Pod, Zeroable)]
    #[repr(C)]
    pub(crate) struct Step {
        /// A [`SkillId`].
        pub(crate) skill: u8,
        /// The number of its [`Subject`].
        pub(crate) subject: u8,
        pub(crate) target: PackedTarget,
        /// Its [`Amount`].
        pub(crate) amount: u16,
    }
}

impl Step {
    pub(crate) const fn new(skill: SkillId, target: TargetKind) -> Self {
        Self { skill: skill as u8, subject: 0, target: target.packed(), amount: 0 }
    }

    pub(crate) fn skill(&self) -> Option<SkillId> {
        SkillId::from_repr(self.skill.into())
    }

    #[inline]
    pub(crate) const fn is(&self, skill: SkillId) -> bool {
        self.skill == skill as u8
    }

    /// Whether it bites or shoots its target.
    pub(crate) const fn attacks(&self) -> bool {
        self.is(SkillId::Attack) || self.is(SkillId::Strike)
    }

    /// Whether it does that, or fires as it flies.
    pub(crate) const fn fights(&self) -> bool {
        self.attacks() || self.is(SkillId::Fly)
    }

    pub(crate) fn takes(&self, item: ItemId) -> bool {
        self.is(SkillId::Take) && self.target() == TargetKind::Item(item)
    }

    #[inline]
    pub(crate) fn target(&self) -> TargetKind {
        self.target.get()
    }
}

/// A sort of [`TargetKind`], and which one of that sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedTarget(u8, u8);

impl Decode<'_> for PackedTarget {
    fn decode(fields: &mut Fields<'_>) -> Self {
        Self(fields.next(), fields.next())
    }
}

impl PackedTarget {
    #[inline]
    pub(crate) fn get(self) -> TargetKind {
        TargetKind::of(self).unwrap_or(TargetKind::None)
    }
}

/// Someone whom a creature knows by what they are to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Kin {
    /// The oldest of its herd that it can see, if that is older than itself.
    Leader,
    Parent,
    /// One whose parent it is.
    Young,
    /// Whom it trusts most, if that is enough.
    Friend,
    /// The nearest of its own kind or its herd.
    Ally,
    /// Who made the last call that it heard.
    Caller,
}

/// A target that one word names in any scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Known {
    /// Whom it hunts.
    Prey,
    /// Whom it fears most.
    Threat,
    /// Who has hurt it, or is coming to.
    Attacker,
    Home,
    /// Anything that it eats.
    Food,
    /// Any terrain that hides it.
    Cover,
    /// A place where it was hurt.
    Danger,
}

/// What a step is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TargetKind {
    None,
    /// Whom or what it heeds, whatever that is to it. Built-in reactions are about this.
    Focus,
    Known(Known),
    Kin(Kin),
    /// One that is attacking its kin.
    AttackerOf(Kin),
    Terrain(TerrainId),
    Species(SpeciesId),
    Item(ItemId),
    /// What a call that it heard told of, or else where that came from.
    Call(CallId),
    /// Whom or where its order is about.
    Order,
    /// Whom its order has it fight. No scene names this.
    Opponent,
}

impl TargetKind {
    pub(crate) fn of(PackedTarget(sort, number): PackedTarget) -> Option<Self> {
        match sort {
            0 => Some(Self::None),
            1 => Some(Self::Focus),
            2 => Known::from_repr(number.into()).map(Self::Known),
            3 => Kin::from_repr(number.into()).map(Self::Kin),
            4 => Kin::from_repr(number.into()).map(Self::AttackerOf),
            5 => Some(Self::Terrain(TerrainId::new(number))),
            6 => Some(Self::Species(SpeciesId::new(number))),
            7 => Some(Self::Item(ItemId::new(number))),
            8 => Some(Self::Call(CallId::new(number))),
            9 => Some(Self::Order),
            10 => Some(Self::Opponent),
            _ => None,
        }
    }

    pub(crate) const fn packed(self) -> PackedTarget {
        match self {
            Self::None => PackedTarget(0, 0),
            Self::Focus => PackedTarget(1, 0),
            Self::Known(known) => PackedTarget(2, known as u8),
            Self::Kin(kin) => PackedTarget(3, kin as u8),
            Self::AttackerOf(kin) => PackedTarget(4, kin as u8),
            Self::Terrain(terrain) => PackedTarget(5, terrain.index() as u8),
            Self::Species(species) => PackedTarget(6, species.index() as u8),
            Self::Item(item) => PackedTarget(7, item.index() as u8),
            Self::Call(call) => PackedTarget(8, call.index() as u8),
            Self::Order => PackedTarget(9, 0),
            Self::Opponent => PackedTarget(10, 0),
        }
    }

    /// Whether finding it takes more than a glance at what the creature has sensed.
    pub(crate) const fn takes_a_search(self) -> bool {
        matches!(
            self,
            Self::Terrain(_)
                | Self::Item(_)
                | Self::Known(Known::Food | Known::Cover)
                | Self::Kin(Kin::Leader | Kin::Young | Kin::Ally | Kin::Friend)
                | Self::AttackerOf(Kin::Leader)
        )
    }

    #[inline]
    pub(crate) const fn is_of_an_order(self) -> bool {
        matches!(self, Self::Order | Self::Opponent)
    }

    /// Whether it is whom the creature heeds, so that its focus keeps track of it.
    #[inline]
    pub(crate) const fn is_focus(self) -> bool {
        matches!(self, Self::Focus | Self::Known(Known::Prey | Known::Threat))
    }
}

/// What the word after a step's verb names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Call,
    /// A stimulus or a need, as the index of its factor.
    Feeling,
    /// The creature's usual self, and then its states.
    State,
    Pattern,
}

impl Subject {
    /// The state that has a number as a [`State`](Self::State), unless that is the creature's usual self.
    pub(crate) fn state(number: u8) -> Option<StateId> {
        number.checked_sub(1).map(StateId::new)
    }
}

/// The number that may end a step, with its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    /// Stored as ticks. The default is in ticks too.
    Seconds(u16),
    /// Zero leaves it to the species' own numbers.
    Pixels(u16),
    /// Stored as the bits of a score. The default is in hundredths.
    Share(u8),
}

/// Whether a step has a target. One that it does not name is that of the step before, or of the reaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    None,
    /// Anything, or nothing.
    Optional,
    /// Anything.
    Anything,
    /// Someone.
    Creature,
    /// An item.
    Item,
    /// A terrain or an item that it can eat, and if it names none, any food.
    Food,
    /// A terrain, and if it names none, any cover.
    Cover,
    /// Whom it heeds, or what its order is about, with no word for either.
    Focus,
    Order,
}

impl Aim {
    /// Whether a step can only begin if its target is known.
    pub(crate) const fn needs_target(self) -> bool {
        !matches!(self, Self::None | Self::Optional | Self::Focus | Self::Order)
    }
}

/// How a kind of step is written after its name: `[subject] [target] [amount]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Syntax {
    pub(crate) subject: Option<Subject>,
    pub(crate) aim: Aim,
    pub(crate) amount: Option<Amount>,
    /// Whether it is done in the tick in which it begins.
    pub(crate) is_instant: bool,
}

impl Syntax {
    pub(crate) const fn new(aim: Aim) -> Self {
        Self { subject: None, aim, amount: None, is_instant: false }
    }

    pub(crate) const fn instant(self) -> Self {
        Self { is_instant: true, ..self }
    }

    pub(crate) const fn with_subject(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub(crate) const fn with_amount(self, amount: Amount) -> Self {
        Self { amount: Some(amount), ..self }
    }
}
