//! What a scene calls its things, read once so that naming one is cheap.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Strength;
use tinyfauna_core::senses::Landmark;
use tinyfauna_core::world::{
    Action, CallId, Creature, CueId, FactorId, ItemId, Lesson, ReactionId, Scene, Species, SpeciesId,
    StateId, TerrainId,
};

#[derive(Debug)]
pub(crate) struct Vocabulary {
    species: Vec<SpeciesWords>,
    pub(crate) items: Vec<String>,
    pub(crate) calls: Vec<String>,
    terrains: Vec<String>,
}

/// Each list is in the order of its ids.
#[derive(Debug, PartialEq)]
pub(crate) struct SpeciesWords {
    pub(crate) needs: Vec<String>,
    pub(crate) traits: Vec<String>,
    pub(crate) states: Vec<String>,
    pub(crate) own_reactions: Vec<ReactionId>,
    reactions: Vec<String>,
    factors: Vec<String>,
    cues: Vec<String>,
}

fn owned<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    names.map(String::from).collect()
}

fn at(names: &[String], index: usize) -> &str {
    names.get(index).map_or("", String::as_str)
}

impl Vocabulary {
    pub(crate) fn of(scene: Scene<'_>) -> Self {
        Self {
            species: scene.species().map(|species| SpeciesWords::of(scene, &species)).collect(),
            items: owned(scene.items().map(|kind| kind.name())),
            calls: owned(scene.calls().map(|(_, name)| name)),
            terrains: owned(scene.terrains().map(|terrain| terrain.name())),
        }
    }

    /// Whether a sweep would have the same columns for both.
    pub(crate) fn counts_as(&self, other: &Self) -> bool {
        (&self.species, &self.items, &self.calls) == (&other.species, &other.items, &other.calls)
    }

    pub(crate) fn species(&self, species: SpeciesId) -> &SpeciesWords {
        &self.species[species.index()]
    }

    pub(crate) fn item(&self, item: ItemId) -> &str {
        at(&self.items, item.index())
    }

    pub(crate) fn call(&self, call: CallId) -> &str {
        at(&self.calls, call.index())
    }

    pub(crate) fn terrain(&self, terrain: TerrainId) -> &str {
        at(&self.terrains, terrain.index())
    }

    /// What a place is remembered for: `food`, `danger`, `friend`, or a terrain's name.
    pub(crate) fn landmark(&self, landmark: Landmark) -> &str {
        match landmark {
            Landmark::Food => "food",
            Landmark::Danger => "danger",
            Landmark::Friend => "friend",
            Landmark::Other(index) => self.terrain(TerrainId::new(index)),
            _ => "place",
        }
    }

    pub(crate) fn doing(&self, doing: Doing) -> &str {
        match doing {
            Doing::Action(action) => action.name(),
            Doing::Own(species, reaction) => self.species(species).reaction(reaction),
        }
    }

    pub(crate) fn state_of(&self, creature: Creature<'_>) -> Option<&str> {
        creature.state().map(|state| self.species(creature.species()).state(state))
    }

    /// Each of a creature's own needs, and how great it is.
    pub(crate) fn needs_of<'a>(&'a self, creature: Creature<'a>) -> impl Iterator<Item = (&'a str, Score)> {
        self.species(creature.species()).needs.iter().map(String::as_str).zip(creature.needs())
    }

    pub(crate) fn traits_of<'a>(&'a self, creature: Creature<'a>) -> impl Iterator<Item = (&'a str, Score)> {
        self.species(creature.species()).traits.iter().map(String::as_str).zip(creature.traits())
    }
}

impl SpeciesWords {
    fn of(scene: Scene<'_>, species: &Species<'_>) -> Self {
        let factors = (0..).map_while(FactorId::from_index);
        Self {
            needs: owned(species.needs()),
            cues: owned(scene.cues(species.id()).map(|(_, name)| name)),
            traits: owned(species.traits()),
            states: owned(species.states().map(|state| state.name())),
            own_reactions: species.own_reactions().map(|(id, _)| id).collect(),
            reactions: owned((0..=u8::MAX).map_while(|index| species.reaction_name(ReactionId::new(index)))),
            factors: owned(factors.map(|factor| species.factor_name(factor).unwrap_or_default())),
        }
    }

    pub(crate) fn reaction(&self, reaction: ReactionId) -> &str {
        at(&self.reactions, reaction.index())
    }

    pub(crate) fn state(&self, state: StateId) -> &str {
        at(&self.states, state.index())
    }

    pub(crate) fn cue(&self, cue: CueId) -> &str {
        at(&self.cues, cue.index())
    }

    /// Such as `expects food after the bell`.
    pub(crate) fn phrase(&self, lesson: Lesson, strength: Strength) -> String {
        let trick = if let Lesson::Trick { reaction, .. } = lesson { self.reaction(reaction) } else { "" };
        lesson
            .phrase_with(trick, lesson.cue().map_or("", |cue| self.cue(cue)), strength)
            .to_string()
            .replace('_', " ")
    }

    pub(crate) fn factor(&self, factor: FactorId) -> &str {
        at(&self.factors, factor.index())
    }
}

/// A built-in action, or a reaction of a species' own, which goes by its name whatever step it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doing {
    Action(Action),
    Own(SpeciesId, ReactionId),
}

impl Doing {
    pub(crate) fn of(vocabulary: &Vocabulary, creature: Creature<'_>) -> Self {
        Self::new(vocabulary, creature.species(), creature.reaction(), creature.action())
    }

    pub(crate) fn new(
        vocabulary: &Vocabulary,
        species: SpeciesId,
        reaction: Option<ReactionId>,
        action: Action,
    ) -> Self {
        let own = reaction.filter(|reaction| vocabulary.species(species).own_reactions.contains(reaction));
        own.map_or(Self::Action(action), |reaction| Self::Own(species, reaction))
    }
}
