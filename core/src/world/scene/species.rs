//! What a game can read of a scene's species.

use super::extension::{FormRecord, GameFactorRecord, LearningRecord};
use super::factor::FactorId;
use super::lives::{BehaviourRecord, OwnRecord};
use super::params::Param;
use super::role::Role;
use super::schema::SpeciesRecord;
use crate::math::{Angle, Length, Score, Ticks};
use crate::mind::{Factor, Reaction};
use crate::senses::Zones;
use crate::world::ids::{CallId, ItemId, ReactionId, SpeciesId, StateId, TerrainId};
use crate::world::limits::{MAX_FACTORS, MAX_TERRAINS};
use crate::world::skills::SkillId;
use crate::world::stored::List;

/// A species of a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Species<'a> {
    id: SpeciesId,
    record: SpeciesRecord<'a>,
    own: Option<OwnRecord<'a>>,
    /// Its own, and then its states'.
    forms: List<'a, FormRecord<'a>>,
    game_factors: List<'a, GameFactorRecord<'a>>,
}

impl<'a> Species<'a> {
    pub(super) const fn new(
        id: SpeciesId,
        record: SpeciesRecord<'a>,
        own: Option<OwnRecord<'a>>,
        forms: List<'a, FormRecord<'a>>,
        game_factors: List<'a, GameFactorRecord<'a>>,
    ) -> Self {
        Self { id, record, own, forms, game_factors }
    }

    /// Its id.
    pub const fn id(&self) -> SpeciesId {
        self.id
    }

    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.record.name.get()
    }

    /// The name of its picture, which is its own name unless the scene gives another.
    pub fn sprite(&self) -> &'a str {
        self.record.sprite.map_or(self.record.name, |(sprite, _)| sprite).get()
    }

    /// The line of the scene file that names its picture, if one does.
    pub fn sprite_line(&self) -> Option<u32> {
        self.record.sprite.map(|(_, line)| line)
    }

    /// Its colour as red, green and blue, if it has one.
    pub const fn tint(&self) -> Option<[u8; 3]> {
        self.record.tint
    }

    /// Whether it eats other creatures or their carcasses.
    pub fn eats_meat(&self) -> bool {
        let menu = self.own.map_or(0, |own| own.behaviour.menu);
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

    /// Its usual speed.
    pub fn walk_speed(&self) -> Length {
        self.record.values().walk()
    }

    /// The health that its bite takes.
    pub fn damage(&self) -> Score {
        self.record.values().damage()
    }

    /// How long it stands to give warning of a blow.
    pub fn windup(&self) -> Ticks {
        Ticks::new(self.form().windup)
    }

    /// Whether it is [downed](crate::world::Event::Downed) where another would die.
    pub fn is_revivable(&self) -> bool {
        self.form().is_revivable
    }

    /// Whether it can have a [tag](crate::world::World::set_tag).
    pub fn is_tagged(&self) -> bool {
        self.form().is_tagged
    }

    fn form(&self) -> FormRecord<'a> {
        self.forms.nth(0).unwrap_or(FormRecord::USUAL)
    }

    /// Whether it has a `learning` table.
    pub fn learns(&self) -> bool {
        self.learning().is_some()
    }

    /// The reactions that it can be taught, in order. [`Scene::cues`](super::Scene::cues) has its cues.
    pub fn tricks(&self) -> impl Iterator<Item = ReactionId> + use<'a> {
        self.learning().map_or(&[][..], |learning| learning.tricks).iter().copied().map(ReactionId::new)
    }

    /// Whether it ever tries a trick on a cue that it has not been taught.
    pub fn guesses(&self) -> bool {
        self.learning().is_some_and(|learning| learning.guess > 0)
    }

    /// Whether a call praises it.
    pub fn is_praised_by(&self, call: CallId) -> bool {
        self.learning().is_some_and(|learning| learning.praise.unbounded_shr(call.index() as u32) & 1 != 0)
    }

    pub(in crate::world) fn learning(&self) -> Option<LearningRecord<'a>> {
        self.form().learning.pop()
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
            || self.behaviours().any(|behaviour| behaviour.menu >> ItemId::BAIT.index() & 1 != 0)
            || self.has_step(SkillId::Eat)
    }

    /// Whether its `eats` has a kind of item, as its usual self or in any state.
    pub fn eats_item(&self, kind: ItemId) -> bool {
        self.behaviours().any(|behaviour| behaviour.menu.unbounded_shr(kind.index() as u32) & 1 != 0)
    }

    /// Whether its hunger rises with time.
    pub fn gets_hungry(&self) -> bool {
        self.record.values().has(Param::Hunger)
    }

    /// The hunger that a mouthful takes away, unless the food says otherwise.
    pub fn mouthful(&self) -> Score {
        self.record.values().graze()
    }

    /// What a meal adds to its trust in whoever gave it.
    pub fn meal_trust(&self) -> Score {
        self.record.values().meal_trust()
    }

    /// Whether any of its steps picks an item up.
    pub fn takes_items(&self) -> bool {
        self.has_step(SkillId::Take)
    }

    /// Whether any of its steps makes a call.
    pub fn makes_call(&self, call: CallId) -> bool {
        self.has_step_about(SkillId::Call, &|subject| subject == call.index())
    }

    /// Whether a state's `when` or one of its steps may bring that state on.
    pub fn may_take_on(&self, state: StateId) -> bool {
        let record = self.own.and_then(|own| own.states.iter().nth(state.index()));
        record.is_some_and(|state| state.conditions.iter().next().is_some()) || self.has_step(SkillId::Become)
    }

    /// The share of a wound that it shrugs off.
    pub fn toughness(&self) -> Score {
        self.record.values().toughness()
    }

    #[inline(never)]
    fn ever_has(&self, param: Param) -> bool {
        self.record.values().has(param) || self.states().any(|state| state.species.record.values().has(param))
    }

    fn behaviours(&self) -> impl Iterator<Item = BehaviourRecord<'a>> + use<'a> {
        self.own.into_iter().flat_map(|own| {
            core::iter::once(own.behaviour).chain(own.states.iter().map(|state| state.behaviour))
        })
    }

    fn has_step(&self, skill: SkillId) -> bool {
        self.has_step_about(skill, &|_| true)
    }

    fn has_step_about(&self, skill: SkillId, is_subject: &dyn Fn(usize) -> bool) -> bool {
        self.behaviours().any(|behaviour| {
            behaviour.scripts.iter().any(|script| {
                script.steps.iter().any(|step| step.skill == skill as u8 && is_subject(step.subject.into()))
            })
        })
    }

    /// Whether it flies over what others must walk round.
    pub fn flies(&self) -> bool {
        self.record.values().flies()
    }

    /// Whether it takes [orders](crate::world::World::order).
    pub fn obeys(&self) -> bool {
        self.own.is_some_and(|own| own.obeys)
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
        let names = self.own.into_iter().flat_map(|own| own.reactions.iter());
        (Role::FIRST_OWN..).map(ReactionId::new).zip(names)
    }

    /// What the scene calls a reaction.
    pub fn reaction_name(&self, reaction: ReactionId) -> Option<&'a str> {
        let own = || self.own_reactions().find(|&(own, _)| own == reaction).map(|(_, name)| name);
        Role::of(reaction).map(Role::name).or_else(own)
    }

    /// The names of its own needs, in order.
    pub fn needs(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.own.into_iter().flat_map(|own| own.needs.iter()).map(|need| need.name)
    }

    /// The names of its traits, in order.
    pub fn traits(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.own.into_iter().flat_map(|own| own.traits.iter()).map(|own| own.name)
    }

    /// What the scene calls something that a factor reads.
    pub fn factor_name(&self, factor: FactorId) -> Option<&'a str> {
        match factor {
            FactorId::Need(place) => self.needs().nth(place.into()),
            FactorId::Trait(place) => self.traits().nth(place.into()),
            FactorId::Game(place) => self.game_factors.iter().nth(place.into()).map(|factor| factor.name),
            _ => factor.fixed_name(),
        }
    }

    /// Its states in order.
    pub fn states(&self) -> impl Iterator<Item = State<'a>> + use<'a> {
        let Self { id, own, mut forms, game_factors, .. } = *self;
        let states = own.into_iter().flat_map(|own| own.states.iter());
        (0..).zip(states).map(move |(place, state)| {
            forms.pop();
            State {
                id: StateId::new(place),
                name: state.name,
                species: Self::new(id, state.species, own, forms, game_factors),
            }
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
    /// Its factors, whose inputs are [`FactorId::index`]es. A stimulus has its own index among those.
    pub fn factors(&self) -> &[Factor] {
        &self.factors
    }

    /// The reaction that scores it.
    pub fn reaction(&self) -> Reaction<'_> {
        Reaction::new(&self.factors).with_scale(self.scale)
    }
}
