//! What a game can read of a scene's species.

use super::gauge::Gauge;
use super::lives::{MannerRecord, NatureRecord};
use super::params::Param;
use super::role::Role;
use super::schema::SpeciesRecord;
use crate::math::{Angle, Length, Score, Ticks};
use crate::mind::{Factor, Reaction};
use crate::senses::Zones;
use crate::world::ids::{ItemId, ReactionId, SpeciesId, StateId, TerrainId};
use crate::world::limits::{MAX_FACTORS, MAX_TERRAINS};
use crate::world::skills::Verb;

/// A species of a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Species<'a> {
    id: SpeciesId,
    record: SpeciesRecord<'a>,
    nature: Option<NatureRecord<'a>>,
}

impl<'a> Species<'a> {
    pub(super) const fn new(
        id: SpeciesId,
        record: SpeciesRecord<'a>,
        nature: Option<NatureRecord<'a>>,
    ) -> Self {
        Self { id, record, nature }
    }

    /// Its id.
    pub const fn id(&self) -> SpeciesId {
        self.id
    }

    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.record.name
    }

    /// The name of its picture, which is its own name unless the scene gives another.
    pub fn sprite(&self) -> &'a str {
        self.record.sprite.map_or(self.record.name, |(sprite, _)| sprite)
    }

    /// The line of the scene file that names its picture, if one does.
    pub fn sprite_line(&self) -> Option<u32> {
        self.record.sprite.map(|(_, line)| line)
    }

    /// Its colour as red, green and blue, if it has one.
    pub const fn tint(&self) -> Option<[u8; 3]> {
        self.record.tint
    }

    /// Whether it eats other animals or their carcasses.
    pub fn eats_meat(&self) -> bool {
        let menu = self.nature.map_or(0, |nature| nature.manner.menu);
        self.record.eats != 0 || menu >> ItemId::CARCASS.index() & 1 != 0
    }

    /// The most that can be alive at once.
    pub const fn limit(&self) -> u32 {
        self.record.limit
    }

    /// The size of its body.
    pub fn radius(&self) -> Length {
        self.record.values().radius()
    }

    /// Its top speed.
    pub fn run_speed(&self) -> Length {
        self.record.values().run()
    }

    /// Whether it can bite or shoot.
    pub fn is_armed(&self) -> bool {
        self.record.values().is_armed()
    }

    /// Whether it can stand on a terrain.
    pub const fn can_enter(&self, terrain: TerrainId) -> bool {
        terrain.index() < MAX_TERRAINS && self.record.closed >> terrain.index() & 1 == 0
    }

    /// Whether it has young, as its usual self or in any state.
    pub fn breeds(&self) -> bool {
        self.ever_has(Param::Breed)
    }

    /// Whether it leaves a carcass, as its usual self or in any state.
    pub fn leaves_carcass(&self) -> bool {
        self.ever_has(Param::Carcass)
    }

    /// Whether a meal makes it trust whoever gave it, as its usual self or in any state.
    pub fn learns_trust(&self) -> bool {
        self.ever_has(Param::Individuals) && self.ever_has(Param::MealTrust)
    }

    /// Whether it eats bait, as its usual self or in any state.
    pub fn eats_bait(&self) -> bool {
        self.ever_has(Param::Bait)
            || self.manners().any(|manner| manner.menu >> ItemId::BAIT.index() & 1 != 0)
            || self.has_step(Verb::Eat)
    }

    /// Whether any of its steps picks an item up.
    pub fn takes_items(&self) -> bool {
        self.has_step(Verb::Take)
    }

    /// The share of a wound that it shrugs off.
    pub fn toughness(&self) -> Score {
        self.record.values().toughness()
    }

    #[inline(never)]
    fn ever_has(&self, param: Param) -> bool {
        self.record.values().has(param) || self.states().any(|state| state.species.record.values().has(param))
    }

    fn manners(&self) -> impl Iterator<Item = MannerRecord<'a>> + use<'a> {
        self.nature.into_iter().flat_map(|nature| {
            core::iter::once(nature.manner).chain(nature.states.iter().map(|state| state.manner))
        })
    }

    fn has_step(&self, verb: Verb) -> bool {
        self.manners().any(|manner| {
            manner.scripts.iter().any(|script| script.steps.iter().any(|step| step.verb == verb as u8))
        })
    }

    /// Whether it flies over what others must walk round.
    pub fn flies(&self) -> bool {
        self.record.values().flies()
    }

    /// Whether it takes [orders](crate::world::World::order).
    pub fn obeys(&self) -> bool {
        self.nature.is_some_and(|nature| nature.obeys)
    }

    /// Its aggression zones.
    pub fn zones(&self) -> Zones {
        self.record.values().zones()
    }

    /// How far it sees to each side of its heading; [`Angle::HALF`] is all round.
    pub fn view(&self) -> Angle {
        self.record.values().view()
    }

    /// The time from one look round to the next, when nothing startles it.
    pub fn think_interval(&self) -> Ticks {
        self.record.values().think()
    }

    /// The table behind each reaction that it weighs, its own among them.
    pub fn reactions(&self) -> impl Iterator<Item = (ReactionId, Table)> + use<'a> {
        self.record.reactions.iter().map(|reaction| {
            let factors = reaction.factors.iter().filter_map(|factor| factor.factor()).take(MAX_FACTORS);
            let table = Table { scale: Score::from_bits(reaction.scale), factors: factors.collect() };
            (ReactionId::new(reaction.reaction), table)
        })
    }

    /// Its own reactions, with their names.
    pub fn own_reactions(&self) -> impl Iterator<Item = (ReactionId, &'a str)> + use<'a> {
        let names = self.nature.into_iter().flat_map(|nature| nature.reactions.iter());
        (Role::FIRST_OWN..).map(ReactionId::new).zip(names)
    }

    /// What the scene calls a reaction.
    pub fn reaction_name(&self, reaction: ReactionId) -> Option<&'a str> {
        let own = || self.own_reactions().find(|&(own, _)| own == reaction).map(|(_, name)| name);
        Role::of(reaction).map(Role::name).or_else(own)
    }

    /// The names of its own needs, in order.
    pub fn needs(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.nature.into_iter().flat_map(|nature| nature.needs.iter()).map(|need| need.name)
    }

    /// The names of its traits, in order.
    pub fn traits(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.nature.into_iter().flat_map(|nature| nature.traits.iter()).map(|gene| gene.name)
    }

    /// What the scene calls something that a factor reads.
    pub fn gauge_name(&self, gauge: Gauge) -> Option<&'a str> {
        match gauge {
            Gauge::Need(place) => self.needs().nth(place.into()),
            Gauge::Trait(place) => self.traits().nth(place.into()),
            _ => gauge.fixed_name(),
        }
    }

    /// Its states in order.
    pub fn states(&self) -> impl Iterator<Item = State<'a>> + use<'a> {
        let (id, nature) = (self.id, self.nature);
        let states = nature.into_iter().flat_map(|nature| nature.states.iter());
        (0..).zip(states).map(move |(place, state)| State {
            id: StateId::new(place),
            name: state.name,
            species: Self::new(id, state.species, nature),
        })
    }
}

/// A state of a [`Species`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State<'a> {
    id: StateId,
    name: &'a str,
    species: Species<'a>,
}

impl<'a> State<'a> {
    /// Its id.
    pub const fn id(&self) -> StateId {
        self.id
    }

    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The species as it is while the state holds, with its picture, numbers and reactions.
    pub const fn species(&self) -> Species<'a> {
        self.species
    }
}

/// A species' table for one reaction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    scale: Score,
    factors: heapless::Vec<Factor, MAX_FACTORS>,
}

impl Table {
    /// Its factors, whose inputs are [`Gauge::index`]es. A stimulus has its own index among those.
    pub fn factors(&self) -> &[Factor] {
        &self.factors
    }

    /// The reaction that scores it.
    pub fn reaction(&self) -> Reaction<'_> {
        Reaction::new(&self.factors).with_scale(self.scale)
    }
}
