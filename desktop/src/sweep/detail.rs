//! What a sweep counts by the scene's own names: reactions, needs, states, calls, items and traits.

use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Action, Cause, Event, Food, SpeciesId};

use crate::scene::SceneFile;

/// Something that is counted for a species. Its number is an index of the scene's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    Began(usize),
    Finished(usize),
    Failed(usize),
    Interrupted(usize),
    Craved(usize),
    DiedOf(usize),
    Became(usize),
    Called(usize),
    Heard(usize),
    Ate(usize),
    Took(usize),
    Dropped(usize),
    Trusted,
    Remembered,
}

impl Detail {
    /// What an event counts towards for its subject.
    pub(super) fn of(event: &Event) -> Option<Self> {
        Some(match *event {
            Event::Began { reaction, .. } => Self::Began(reaction.index()),
            Event::Finished { reaction, .. } => Self::Finished(reaction.index()),
            Event::Failed { reaction, .. } => Self::Failed(reaction.index()),
            Event::Interrupted { reaction, .. } => Self::Interrupted(reaction.index()),
            Event::Craved { need, .. } => Self::Craved(need.into()),
            Event::Died { cause: Cause::Need(need), .. } => Self::DiedOf(need.into()),
            Event::Became { state, .. } => Self::Became(state?.index()),
            Event::Called { call, .. } => Self::Called(call.index()),
            Event::Heard { call, .. } => Self::Heard(call.index()),
            Event::Ate { food: Food::Item(item), .. } => Self::Ate(item.index()),
            Event::Took { item, .. } => Self::Took(item.index()),
            Event::Dropped { item, .. } => Self::Dropped(item.index()),
            Event::Trusted { .. } => Self::Trusted,
            Event::Remembered { .. } => Self::Remembered,
            _ => return None,
        })
    }

    /// All that a species can have, each with its name, such as `began.drink`.
    pub(super) fn all(scene: &SceneFile, species: SpeciesId) -> Vec<(Self, String)> {
        let (words, own, mut all) = (scene.words(), scene.words().species(species), Vec::new());
        let mut add = |index: usize, name: &str, kinds: &[Kind]| {
            all.extend(kinds.iter().map(|(verb, detail)| (detail(index), format!("{verb}.{name}"))));
        };
        for &reaction in &own.own_reactions {
            let kinds: [Kind; _] = [
                ("began", Self::Began),
                ("finished", Self::Finished),
                ("failed", Self::Failed),
                ("interrupted", Self::Interrupted),
            ];
            add(reaction.index(), own.reaction(reaction), &kinds);
        }
        let lists: [(&[String], &[Kind]); _] = [
            (&own.needs, &[("craved", Self::Craved), ("died_of", Self::DiedOf)]),
            (&own.states, &[("became", Self::Became)]),
            (&words.calls, &[("called", Self::Called), ("heard", Self::Heard)]),
            (&words.items, &[("ate", Self::Ate), ("took", Self::Took), ("dropped", Self::Dropped)]),
        ];
        for (names, kinds) in lists {
            names.iter().enumerate().for_each(|(index, name)| add(index, name, kinds));
        }
        all.extend([(Self::Trusted, "trusted".into()), (Self::Remembered, "remembered".into())]);
        all
    }
}

/// A kind of [`Detail`], and the word for it.
type Kind = (&'static str, fn(usize) -> Detail);

/// The built-in actions, by the names under which their time is counted.
pub(super) fn action_names() -> impl Iterator<Item = &'static str> {
    // Only a game stuns anyone, and one that is downed counts as dead.
    Action::ALL
        .iter()
        .filter(|action| !matches!(action, Action::Own | Action::Stunned | Action::Downed))
        .map(|action| action.name())
}

/// A species' own reactions, apart from any that has an action's name and so is counted with it.
pub(super) fn own_names(scene: &SceneFile, species: SpeciesId) -> impl Iterator<Item = &str> {
    let own = scene.words().species(species);
    own.own_reactions
        .iter()
        .map(|&id| own.reaction(id))
        .filter(|name| action_names().all(|other| other != *name))
}

/// What a species' young inherit, in the order of [`Heritage`](super::heritage::Heritage)'s numbers.
pub(super) fn inherited(scene: &SceneFile, species: SpeciesId) -> Vec<String> {
    let traits = scene.words().species(species).traits.iter().map(|name| format!("trait.{name}"));
    traits.chain(Stimulus::STANDARD.map(|stimulus| format!("personality.{}", stimulus.name()))).collect()
}
