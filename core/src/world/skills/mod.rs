//! The kinds of step. Each is a type that is a [`Skill`], and a line in the list below.

mod answer;
mod attack;
mod avoid;
mod blow;
mod carry;
mod common;
mod context;
mod dodge;
mod eat;
mod effects;
mod errand;
mod follow;
mod formation;
mod game;
mod go;
mod heel;
mod instant;
mod invoke;
mod obey;
mod roam;
mod search;
mod skill;
mod sleep;
mod stand;
mod state;
mod surround;
mod track;

pub use answer::{Answer, Status};
pub(super) use answer::{Asks, Motion};
pub(super) use blow::Impact;
pub use blow::{Blow, Weapon};
pub(super) use common::chases::Chases;
pub(super) use common::flying::Patterns;
pub(super) use common::patrol::Routes;
pub(super) use common::rambling::Herds;
pub(super) use common::seats::Seats;
pub(super) use common::windup::{Windups, ticks_to_blow};
pub use context::Context;
pub use effects::Effects;
pub use game::{Game, GameCode, GameFactor, GameStep, Question};
pub(super) use game::{GameFactors, restart_foreign_steps};
pub(super) use invoke::{act, plan, run};
pub use skill::Skill;
pub(super) use skill::SkillCode;
pub use state::{Deadline, Pack, Words};

use super::scene::step::{Aim, Amount, Subject, Syntax};

macro_rules! skills {
    ($($id:ident, $name:literal, $($module:ident)::+, $syntax:expr;)*) => {
        /// A kind of step. Compiled scenes store these by their place, so new ones go last.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
        pub(crate) enum SkillId {
            $($id,)*
        }

        /// Each skill's entry points, under a name that a linker script can place.
        #[allow(non_snake_case)]
        mod entries {
            $(pub(super) mod $id {
                use super::super::{Answer, Context, Status, Words, skill};

                pub(in super::super) fn plan(words: &mut Words, context: &mut Context<'_>) -> Status {
                    skill::plan::<super::super::$($module)::+>(words, context)
                }

                pub(in super::super) fn run(words: &mut Words, context: &mut Context<'_>) -> Answer {
                    skill::run::<super::super::$($module)::+>(words, context)
                }
            })*
        }

        impl SkillId {
            pub(crate) const COUNT: usize = [$($name),*].len();

            pub(crate) const fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$($name),*];
                NAMES[self as usize]
            }

            /// How a scene writes it, if it can.
            pub(crate) const fn syntax(self) -> Option<Syntax> {
                const SYNTAXES: &[Option<Syntax>] = &[$($syntax),*];
                SYNTAXES[self as usize]
            }

            pub(super) const fn code(self) -> SkillCode {
                match self {
                    $(Self::$id => SkillCode { plan: entries::$id::plan, run: entries::$id::run, ..SkillCode::of::<$($module)::+>() },)*
                }
            }
        }

        /// Calls a macro with the name of every skill.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! each_skill {
            ($then:ident) => { $($then!($name);)* };
        }
    };
}

const fn plain(aim: Aim) -> Option<Syntax> {
    Some(Syntax::new(aim))
}

const fn ticks(aim: Aim, usual: u16) -> Option<Syntax> {
    Some(Syntax::new(aim).with_amount(Amount::Seconds(usual)))
}

const fn pixels(aim: Aim) -> Option<Syntax> {
    Some(Syntax::new(aim).with_amount(Amount::Pixels(0)))
}

const FEELING: Syntax =
    Syntax::new(Aim::None).with_subject(Subject::Feeling).with_amount(Amount::Share(100)).instant();

skills! {
    Roam, "roam", roam::Roam, plain(Aim::None);
    Track, "track", track::Track, plain(Aim::Focus);
    Errand, "errand", errand::Errand, plain(Aim::None);
    Dodge, "dodge", dodge::Dodge, plain(Aim::None);
    Formation, "formation", formation::Formation, plain(Aim::Focus);
    Go, "go", go::Go, pixels(Aim::Anything);
    Run, "run", go::Run, pixels(Aim::Anything);
    Follow, "follow", follow::Follow, ticks(Aim::Creature, 90);
    Approach, "approach", attack::Approach, plain(Aim::Anything);
    Avoid, "avoid", avoid::Avoid, pixels(Aim::Anything);
    Flee, "flee", avoid::Flee, pixels(Aim::Anything);
    Stalk, "stalk", go::Stalk, pixels(Aim::Creature);
    Surround, "surround", surround::Surround, pixels(Aim::Creature);
    Attack, "attack", attack::Attack, plain(Aim::Creature);
    Eat, "eat", eat::Eat, plain(Aim::Food);
    Take, "take", carry::Take, plain(Aim::Item);
    Drop, "drop", carry::Drop, Some(Syntax::new(Aim::None).instant());
    Hide, "hide", go::Hide, ticks(Aim::Cover, 30);
    Face, "face", stand::Face, ticks(Aim::Anything, 30);
    Wait, "wait", stand::Wait, ticks(Aim::None, 30);
    Sleep, "sleep", sleep::Sleep, ticks(Aim::None, 150);
    Search, "search", search::Search, ticks(Aim::Optional, 120);
    Wander, "wander", search::Wander, ticks(Aim::None, 60);
    Call, "call", instant::Call, Some(Syntax::new(Aim::Optional).with_subject(Subject::Call).instant());
    Raise, "raise", instant::Raise, Some(FEELING);
    Lower, "lower", instant::Lower, Some(FEELING);
    Become, "become", instant::Become, Some(Syntax::new(Aim::None).with_subject(Subject::State).instant());
    Fly, "fly", formation::Fly, Some(Syntax::new(Aim::Optional).with_subject(Subject::Pattern));
    Sneak, "sneak", go::Sneak, pixels(Aim::Anything);
    Forage, "forage", eat::Forage, plain(Aim::None);
    Rest, "rest", sleep::Rest, plain(Aim::None);
    Watch, "watch", stand::Watch, plain(Aim::Anything);
    Notice, "notice", stand::Notice, plain(Aim::Focus);
    KeepAway, "keep_away", avoid::KeepAway, plain(Aim::Anything);
    Escape, "escape", avoid::Escape, plain(Aim::Anything);
    Obey, "obey", obey::Obey, plain(Aim::Order);
    Game, "game_steps", game::OfTheGame, None;
    Strike, "strike", attack::Strike, plain(Aim::Creature);
}
