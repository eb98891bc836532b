//! The table of code that a world runs on. A program links only the parts that are in its tables.

use core::fmt;

use super::skills::{GameCode, SkillCode, SkillId};
use super::store::{Features, SpeciesData, WideBodies};
use super::{brain, effects, learning, movement, sense, setup, skills};

/// The skills and systems that a [`World`](super::World) may use, and the [game](super::skill) that adds to them.
///
/// [`WHOLE`](Self::WHOLE) runs any scene. `authoring::Compiled::to_rust` gives one with only what a scene uses, so that
/// the linker drops the rest. A scene plays the same on any engine that has its parts.
#[derive(Clone, Copy)]
pub struct Engine {
    parts: &'static [&'static Part],
    game: Option<&'static dyn GameCode>,
    /// The name of the part with a number, for saying that it is lacking.
    name_of: fn(usize) -> &'static str,
}

impl Engine {
    /// Every skill and system, and no game.
    pub const WHOLE: Self = Self::of(&EVERY_PART);

    /// An engine with some parts, and no game. [`Scene::parts`](super::Scene::parts) names those that a scene uses.
    pub const fn of(parts: &'static [&'static Part]) -> Self {
        Self { parts, game: None, name_of: Part::name }
    }

    /// The same, for a program that never says which part it lacks, and so need not link their names.
    #[doc(hidden)]
    pub const fn nameless(parts: &'static [&'static Part]) -> Self {
        Self { parts, game: None, name_of: |_| "" }
    }

    /// Its parts.
    pub const fn parts(&self) -> &'static [&'static Part] {
        self.parts
    }

    /// Has a [`Game`](super::skill::Game)'s own code run the steps and factors that a scene leaves to it. With none,
    /// their stand-ins run.
    #[must_use]
    pub const fn with_game(self, game: &'static dyn GameCode) -> Self {
        Self { game: Some(game), ..self }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Engine")
            .field("parts", &self.parts)
            .field("has_game", &self.game.is_some())
            .finish()
    }
}

/// One skill or system of an [`Engine`].
pub struct Part(Code);

impl Part {
    const COUNT: usize = SkillId::COUNT + SYSTEM_NAMES.len();

    /// The part with a name. Call this in a constant, or the program links them all.
    ///
    /// # Panics
    ///
    /// If there is no such part.
    pub const fn named(name: &str) -> Self {
        let mut number = 0;
        while !Self::name(number).as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
            number += 1;
            assert!(number < Self::COUNT, "there is no such part: compile the scene again with this release");
        }
        Self::numbered(number)
    }

    const fn numbered(number: usize) -> Self {
        match SkillId::from_repr(number) {
            Some(skill) => Self(Code::Skill(skill, skill.code())),
            None => Self(system_numbered(number - SkillId::COUNT)),
        }
    }

    const fn name(number: usize) -> &'static str {
        match SkillId::from_repr(number) {
            Some(skill) => skill.name(),
            None => SYSTEM_NAMES[number - SkillId::COUNT],
        }
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(Self::name(self.0.number()))
    }
}

static PARTS: [Part; Part::COUNT] = {
    let (mut parts, mut number) = ([const { Part::numbered(0) }; Part::COUNT], 0);
    while number < Part::COUNT {
        parts[number] = Part::numbered(number);
        number += 1;
    }
    parts
};

static EVERY_PART: [&Part; Part::COUNT] = {
    let (mut parts, mut number) = ([&PARTS[0]; Part::COUNT], 0);
    while number < Part::COUNT {
        parts[number] = &PARTS[number];
        number += 1;
    }
    parts
};

/// A set of parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PartSet([u8; Part::COUNT.div_ceil(8)]);

impl PartSet {
    pub(crate) const NONE: Self = Self([0; _]);

    pub(crate) const fn add_skill(&mut self, skill: u8) {
        self.0[skill as usize / 8] |= 1 << (skill % 8);
    }

    pub(crate) const fn add_system(&mut self, system: SystemId) {
        self.add_skill(SkillId::COUNT as u8 + system as u8);
    }

    /// Adds a species' set of systems.
    pub(crate) fn add_systems(&mut self, systems: u16) {
        (0..u16::BITS as u8)
            .filter(|bit| systems >> bit & 1 != 0)
            .for_each(|bit| self.add_skill(SkillId::COUNT as u8 + bit));
    }

    fn numbers(self) -> impl Iterator<Item = usize> {
        (0..Part::COUNT).filter(move |number| self.0[number / 8] >> (number % 8) & 1 != 0)
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        self.numbers().map(Part::name)
    }
}

/// An engine, with the place of each part in it.
#[derive(Clone, Copy)]
pub(crate) struct Linked {
    engine: Engine,
    /// That of a part which it lacks is past its end.
    places: [u8; Part::COUNT],
}

impl Linked {
    pub(crate) const NOTHING: Self = Self { engine: Engine::nameless(&[]), places: [u8::MAX; Part::COUNT] };

    pub(crate) fn new(engine: &Engine) -> Self {
        let mut linked = Self { engine: *engine, ..Self::NOTHING };
        for (place, part) in (0..u8::MAX).zip(engine.parts) {
            linked.places[part.0.number()] = place;
        }
        linked
    }

    /// The name of one of some parts that it lacks.
    pub(crate) fn lacks(&self, parts: PartSet) -> Option<&'static str> {
        parts.numbers().find(|&number| self.code(number).is_none()).map(self.engine.name_of)
    }

    pub(crate) const fn game(&self) -> Option<&'static dyn GameCode> {
        self.engine.game
    }

    /// The system for learning, if a species learns.
    #[inline]
    pub(crate) fn learning_of(&self, species: &SpeciesData) -> Option<&'static learning::Learning> {
        if species.is(Features::LEARNS) { self.learning() } else { None }
    }

    #[inline(always)]
    fn code(&self, number: usize) -> Option<&'static Code> {
        Some(&self.engine.parts.get(usize::from(*self.places.get(number)?))?.0)
    }

    #[inline(always)]
    pub(crate) fn skill(&self, skill: u8) -> Option<&'static SkillCode> {
        if let Code::Skill(_, code) = self.code(skill.into())? { Some(code) } else { None }
    }
}

/// Lists the systems. Each is a struct of function pointers with a constant `SYSTEM`, and gets a method of [`Linked`].
macro_rules! systems {
    (
        of_species { $($own:ident: $own_method:ident, $own_type:ty;)* }
        of_worlds { $($shared:ident: $shared_method:ident, $shared_type:ty;)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum SystemId {
            $($own,)*
            $($shared,)*
        }

        const SYSTEM_NAMES: &[&str] = &[$(stringify!($own_method),)* $(stringify!($shared_method),)*];

        /// A system is held by reference, so that every part is not as large as the largest.
        enum Code {
            Skill(SkillId, SkillCode),
            $($own(&'static $own_type),)*
            $($shared(&'static $shared_type),)*
        }

        impl Code {
            const fn number(&self) -> usize {
                match self {
                    Self::Skill(skill, _) => *skill as usize,
                    $(Self::$own(_) => SkillId::COUNT + SystemId::$own as usize,)*
                    $(Self::$shared(_) => SkillId::COUNT + SystemId::$shared as usize,)*
                }
            }
        }

        const fn system_numbered(number: usize) -> Code {
            $(if number == SystemId::$own as usize {
                return Code::$own(&<$own_type>::SYSTEM);
            })*
            $(if number == SystemId::$shared as usize {
                return Code::$shared(&<$shared_type>::SYSTEM);
            })*
            unreachable!()
        }

        impl Linked {
            $(
                /// The system, if a species uses it.
                #[inline]
                pub(crate) fn $own_method(&self, species: &SpeciesData) -> Option<&'static $own_type> {
                    if !species.uses(SystemId::$own) {
                        return None;
                    }
                    let code = self.code(SkillId::COUNT + SystemId::$own as usize)?;
                    if let Code::$own(system) = code { Some(system) } else { None }
                }
            )*
            $(
                #[inline]
                pub(crate) fn $shared_method(&self) -> Option<&'static $shared_type> {
                    let code = self.code(SkillId::COUNT + SystemId::$shared as usize)?;
                    if let Code::$shared(system) = code { Some(system) } else { None }
                }
            )*
        }

        /// Calls a macro with the name of every system.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! each_system {
            ($then:ident) => { $($then!(stringify!($own_method));)* $($then!(stringify!($shared_method));)* };
        }
    };
}

systems! {
    // A species has a bit for each of these, in 16.
    of_species {
        Sequences: sequences, brain::Sequences;
        Factors: factors, brain::Factors;
        GameFactors: game_factors, skills::GameFactors;
        States: states, brain::States;
        Orders: orders, brain::Orders;
        Listening: listening, sense::Listening;
        Memory: memory, sense::Memory;
        Needs: needs, effects::Needs;
        Breeding: breeding, effects::Breeding;
        Paths: paths, movement::Paths;
        Routes: routes, skills::Routes;
        Patterns: patterns, skills::Patterns;
        Herds: herds, skills::Herds;
        Chases: chases, skills::Chases;
        Windups: windups, skills::Windups;
        Revival: revival, effects::Revival;
    }
    of_worlds {
        Shots: shots, effects::Shots;
        Items: items, effects::Items;
        WideBodies: wide_bodies, WideBodies;
        LivesReader: lives_reader, setup::LivesReader;
        Learning: learning, learning::Learning;
    }
}
