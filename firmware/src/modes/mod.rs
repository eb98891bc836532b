//! The ways of playing a scene. Each is a file that implements [`Mode`], and a line in the list below.

mod lesson;
mod life;
mod meadow;
mod mode;
mod quest;
mod swarm;

use mode::Mode;
use tinyfauna_core::world::{self, Event, Input, ItemId, Scene, World};

use crate::Buttons;

use crate::draw::Canvas;
use crate::draw::text::Text;
use crate::game::effects::Effects;
use crate::game::setup::Setup;
use crate::game::{Goal, Legend, Memory, Objection, Outcome, Page, Problem, Table, Turn, Words, same_name};
use crate::view::{Sight, Staging};

/// The number of the rules: the core's in the high half and the games' in the low.
///
/// A [`Session::hash`](crate::Session::hash) can be compared only with one made under the same number.
pub const RULES: u32 = (world::RULES as u32) << 16 | 2;

/// A mode, as a scene names it.
struct Entry {
    name: &'static str,
    keys: &'static [&'static str],
    has_tables: bool,
    start: fn(&mut Rules, Table<'_>) -> Result<(), Problem>,
    #[cfg(feature = "authoring")]
    problems: fn(Table<'_>) -> std::vec::Vec<Problem>,
}

/// Makes `Rules` and `MODES` from the list. With no heap to box a mode in, `Rules` is an enum that passes
/// each of [`Mode`]'s methods on.
macro_rules! modes {
    ($($file:ident::$name:ident,)*) => {
        /// The mode that a session is in.
        #[derive(Clone, Debug)]
        #[expect(clippy::large_enum_variant, reason = "there is no heap to box one in")]
        pub(crate) enum Rules {
            $($name($file::$name),)*
        }

        const MODES: &[Entry] = &[$(Entry {
            name: $file::$name::NAME,
            keys: $file::$name::KEYS,
            has_tables: $file::$name::HAS_TABLES,
            start: $file::$name::start,
            #[cfg(feature = "authoring")]
            problems: $file::$name::problems,
        },)*];

        impl Rules {
            #[cfg(feature = "authoring")]
            pub(crate) fn review(&self, review: &mut crate::game::Review<'_>) -> Result<(), Problem> {
                match self { $(Self::$name(mode) => mode.review(review),)* }
            }

            pub(crate) fn legend(&self) -> Legend<'_> {
                match self { $(Self::$name(mode) => mode.legend(),)* }
            }

            pub(crate) fn goal(&self) -> Option<Goal<'_>> {
                match self { $(Self::$name(mode) => mode.goal(),)* }
            }

            #[cfg(feature = "authoring")]
            pub(crate) fn skip_stage<M: Memory>(&mut self, turn: &mut Turn<'_, M>, moves_player: bool) -> bool {
                match self { $(Self::$name(mode) => mode.skip_stage(turn, moves_player),)* }
            }

            #[cfg(feature = "authoring")]
            pub(crate) fn stages(&self) -> (u32, u32) {
                match self { $(Self::$name(mode) => mode.stages(),)* }
            }

                        pub(crate) fn nth_task(&self, place: usize) -> Option<Goal<'_>> {
                match self { $(Self::$name(mode) => mode.nth_task(place),)* }
            }

            pub(crate) fn carried(&self, kind: ItemId) -> u32 {
                match self { $(Self::$name(mode) => mode.carried(kind),)* }
            }

            pub(crate) fn page<'s>(&self, scene: &'s [u8]) -> Option<Page<'s>> {
                match self { $(Self::$name(mode) => mode.page(scene),)* }
            }

            pub(crate) fn interrupt(&mut self, pressed: Buttons, effects: &mut Effects) -> bool {
                match self { $(Self::$name(mode) => mode.interrupt(pressed, effects),)* }
            }

            pub(crate) fn interrupted_ticks(&self) -> u32 {
                match self { $(Self::$name(mode) => mode.interrupted_ticks(),)* }
            }

            pub(crate) fn has_speeds(&self) -> bool {
                match self { $(Self::$name(mode) => mode.has_speeds(),)* }
            }

            pub(crate) fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
                match self { $(Self::$name(mode) => mode.before(turn),)* }
            }

            pub(crate) fn on_event(&mut self, event: Event, effects: &mut Effects) {
                match self { $(Self::$name(mode) => mode.on_event(event, effects),)* }
            }

            pub(crate) fn after<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Option<Outcome> {
                match self { $(Self::$name(mode) => mode.after(turn),)* }
            }

            pub(crate) fn score(&self) -> u32 {
                match self { $(Self::$name(mode) => mode.score(),)* }
            }

            pub(crate) fn write(&self, out: &mut dyn FnMut(u32)) {
                match self { $(Self::$name(mode) => mode.write(out),)* }
            }

            pub(crate) fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
                match self { $(Self::$name(mode) => mode.read(words),)* }
            }

            pub(crate) fn staging<M: Memory>(&self, world: &World<M>, outcome: Option<Outcome>) -> Staging {
                match self { $(Self::$name(mode) => mode.staging(world, outcome),)* }
            }

            pub(crate) fn draw<M: Memory>(&self, canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, speed: u8) {
                match self { $(Self::$name(mode) => mode.draw(canvas, sight, speed),)* }
            }

            pub(crate) fn shows_hint(&self) -> bool {
                match self { $(Self::$name(mode) => mode.shows_hint(),)* }
            }

            pub(crate) fn ending<M: Memory>(&self, sight: &Sight<'_, M>) -> (&'static str, Text) {
                match self { $(Self::$name(mode) => mode.ending(sight),)* }
            }
        }
    };
}

modes! {
    lesson::Lesson,
    meadow::Meadow,
    swarm::Swarm,
    life::Life,
    quest::Quest,
}

impl Rules {
    /// What a session holds until it is set up.
    pub(crate) fn empty() -> Self {
        Self::Lesson(lesson::Lesson::default())
    }

    /// Starts the mode that a scene names, and refuses any `[game]` key that it has no use for.
    #[inline(never)]
    pub(crate) fn start(&mut self, scene: &Scene<'_>) -> Result<(), Problem> {
        (Entry::of(scene, &mut Err)?.start)(self, Table(*scene))
    }

    /// As many as can be found of the problems for which [`start`](Self::start) refuses a scene.
    #[cfg(feature = "authoring")]
    pub(crate) fn problems(scene: &Scene<'_>) -> std::vec::Vec<Problem> {
        let mut found = std::vec::Vec::new();
        let mode = Entry::of(scene, &mut |problem| {
            found.push(problem);
            Ok(())
        });
        // Keys that are all wrong for want of a mode are one mistake.
        if scene.settings().all(|setting| setting.key() != "mode") {
            found.truncate(1);
        }
        // With a key misspelt, all else that is wrong may only be that it is missing.
        let is_whole = found.is_empty();
        let others = mode.map_or_else(|problem| std::vec![problem], |mode| (mode.problems)(Table(*scene)));
        found.extend(others.into_iter().filter(|problem| is_whole || problem.is_local()));
        found
    }
}

impl Entry {
    /// The mode that a scene names. `object` is told of each key that it has no use for.
    #[inline(never)]
    fn of(scene: &Scene<'_>, object: Objection<'_>) -> Result<&'static Self, Problem> {
        let table = Table(*scene);
        let name = table.text("mode", lesson::Lesson::NAME)?;
        let mode = MODES.iter().find(|mode| same_name(mode.name, name)).ok_or_else(|| {
            Problem::unknown(table.line("mode"), "mode", name, MODES.iter().map(|mode| mode.name))
        })?;
        let known = ["mode"].iter().chain(&Setup::KEYS).chain(mode.keys).copied();
        let mut refused = "";
        for setting in scene.settings() {
            let (key, line) = (setting.key(), Some(setting.line()));
            // What is within a table is for the mode that takes the table to check.
            let is_within = key.split_once('.').is_some_and(|(table, _)| mode.has_tables || table == refused);
            if is_within || key == refused || known.clone().any(|known| same_name(known, key)) {
                continue;
            }
            refused = key;
            object(match MODES.iter().find(|other| other.keys.iter().any(|known| same_name(known, key))) {
                Some(other) => {
                    Problem::new(line, format_args!("`{key}` means nothing in mode `{}`", mode.name))
                        .with_help(format_args!("remove it, or set mode = \"{}\"", other.name))
                }
                None => Problem::unknown(line, "[game] key", key, known.clone()),
            })?;
        }
        Ok(mode)
    }
}
