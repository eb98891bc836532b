//! The names that a scene gives to things, copied out of it once and packed end to end.

use tinyfauna_core::world::{CallId, CueId, FactorId, ItemId, ReactionId, Scene, SpeciesId, StateId};

use crate::draw::text::Text;

/// Bytes for all the names, each after a heading of three. The species' own always fit.
const ROOM: usize = 1280;

pub(crate) type Name = Text<27>;

/// Something that has a name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Thing {
    Species(SpeciesId),
    Item(ItemId),
    Call(CallId),
    State(SpeciesId, StateId),
    /// One of a species' own.
    Reaction(SpeciesId, ReactionId),
    Need(SpeciesId, u8),
    Trait(SpeciesId, u8),
    /// One that the scene leaves to a game.
    Factor(u8),
    /// One of a species' cues.
    Cue(SpeciesId, CueId),
}

impl Thing {
    /// What sort of thing it is, and a key that no other has. The key ends with its number.
    fn filed(self) -> (&'static str, [u8; 2]) {
        let (word, sort, owner, number) = match self {
            Self::Species(id) => ("species", 0, 0, id.index()),
            Self::Item(id) => ("item", 1, 0, id.index()),
            Self::Call(id) => ("call", 2, 0, id.index()),
            Self::State(owner, id) => ("state", 3, owner.index(), id.index()),
            Self::Reaction(owner, id) => ("reaction", 4, owner.index(), id.index()),
            Self::Need(owner, place) => ("need", 5, owner.index(), place.into()),
            Self::Trait(owner, place) => ("trait", 6, owner.index(), place.into()),
            Self::Factor(place) => ("factor", 7, 0, place.into()),
            // The players' species has no cues, which leaves its keys of this sort for the factors.
            Self::Cue(owner, id) => ("cue", 7, owner.index(), id.index()),
        };
        (word, [sort << 5 | owner as u8, number as u8])
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names(heapless::Vec<u8, ROOM>);

impl Names {
    #[inline(never)]
    pub(super) fn read(&mut self, scene: Scene<'_>) {
        scene.species().for_each(|species| self.add(Thing::Species(species.id()), species.name()));
        scene.items().for_each(|item| self.add(Thing::Item(item.id()), item.name()));
        scene.calls().for_each(|(call, name)| self.add(Thing::Call(call), name));
        (0..).zip(scene.game_factors()).for_each(|(place, name)| self.add(Thing::Factor(place), name));
        for species in scene.species() {
            let id = species.id();
            species.own_reactions().for_each(|(own, name)| self.add(Thing::Reaction(id, own), name));
            species.states().for_each(|state| self.add(Thing::State(id, state.id()), state.name()));
            (0..).zip(species.needs()).for_each(|(place, name)| self.add(Thing::Need(id, place), name));
            (0..).zip(species.traits()).for_each(|(place, name)| self.add(Thing::Trait(id, place), name));
            scene.cues(id).for_each(|(cue, name)| self.add(Thing::Cue(id, cue), name));
        }
    }

    #[inline(never)]
    fn add(&mut self, thing: Thing, name: &str) {
        let name = Name::new(name);
        if self.0.len() + 3 + name.len() <= ROOM {
            self.0.extend(thing.filed().1.into_iter().chain([name.len() as u8]).chain(name.bytes()));
        }
    }

    /// A thing's name, if the scene has the thing and there was room for it.
    #[inline(never)]
    pub(crate) fn find(&self, thing: Thing) -> Option<&str> {
        let (key, mut rest) = (thing.filed().1, &self.0[..]);
        loop {
            let (&[sort, number, length], after) = rest.split_first_chunk()?;
            let (name, after) = after.split_at_checked(length.into())?;
            if [sort, number] == key {
                return core::str::from_utf8(name).ok();
            }
            rest = after;
        }
    }

    /// A thing's name, or else its sort and number.
    #[inline(never)]
    pub(crate) fn of(&self, thing: Thing) -> Name {
        let (word, [_, number]) = thing.filed();
        self.find(thing)
            .map_or_else(|| Name::new(format_args!("{word} {}", u16::from(number) + 1)), Name::new)
    }

    pub(crate) fn species(&self, id: SpeciesId) -> Name {
        self.of(Thing::Species(id))
    }

    /// What a species calls something that its factors read.
    #[inline(never)]
    pub(crate) fn factor(&self, species: SpeciesId, factor: FactorId) -> Name {
        match factor {
            FactorId::Need(place) => self.of(Thing::Need(species, place)),
            FactorId::Trait(place) => self.of(Thing::Trait(species, place)),
            FactorId::Game(place) => self.of(Thing::Factor(place)),
            _ => Name::new(factor.fixed_name().unwrap_or("")),
        }
    }
}
