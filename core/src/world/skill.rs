//! A game's own steps and factors, and its say in each [`Blow`].
//!
//! A scene names them, and says what stands in for each where there is no game, as in the workbench:
//!
//! ```toml
//! steps.burrow.stand_in = "wait 2"
//! factors.damp.stand_in = 0.9
//!
//! [species.mole.reactions.dig]
//! do = ["go rock", "burrow"]
//! damp = 1
//! ```
//!
//! The game implements [`Skill`] for each step, as the built-in steps do, and lists its code in a [`Game`].
//!
//! ```
//! use tinyfauna_core::math::{Score, Ticks};
//! use tinyfauna_core::world::skill::*;
//! use tinyfauna_core::world::{Engine, World};
//!
//! #[derive(Default)]
//! struct Garden {
//!     molehills: u32,
//!     is_raining: bool,
//! }
//!
//! struct Burrow;
//!
//! impl Skill for Burrow {
//!     type State = Deadline;
//!
//!     fn start(context: &mut Context<'_>) -> Deadline {
//!         context.after(Ticks::seconds(2))
//!     }
//!
//!     fn run(done: &mut Deadline, context: &mut Context<'_>) -> Answer {
//!         context.until(*done, Answer::WAIT).then_act()
//!     }
//!
//!     fn act(_: &mut Deadline, effects: &mut Effects<'_>) -> Status {
//!         effects.game::<Garden>().into_iter().for_each(|garden| garden.molehills += 1);
//!         Status::Done
//!     }
//! }
//!
//! fn damp(question: &mut Question<'_>) -> Score {
//!     if question.game::<Garden>().is_some_and(|garden| garden.is_raining) { Score::ONE } else { Score::ZERO }
//! }
//!
//! static GAME: Game = Game::new(&[GameStep::new::<Burrow>("burrow")], &[GameFactor::new("damp", damp)]);
//!
//! let compiled = tinyfauna_core::authoring::Source::new("lawn.toml", r#"
//!     map.tiles = "...."
//!     steps.burrow.stand_in = "wait 2"
//!     factors.damp.stand_in = 0.9
//!     species.mole.reactions.dig = { do = ["burrow"], damp = 1 }
//!     spawn = [{ species = "mole" }]
//! "#).compile()?;
//! let scene = compiled.scene();
//! let mut world = World::with(scene, Engine::WHOLE.with_game(&GAME), 1, vec![0; scene.memory_words()])?;
//! let mut garden = Garden { is_raining: true, ..Garden::default() };
//! for _ in 0..100 {
//!     world.tick_game(&mut garden, &[], |_| {});
//! }
//! assert_eq!(garden.molehills, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A step's state and a factor's last answer are kept in the world, so they are explained, hashed, saved and rolled back
//! with it. What they read from the game's own data is for the game to keep the same on every machine.

pub use super::skills::{
    Answer, Blow, Context, Deadline, Effects, Game, GameCode, GameFactor, GameStep, Pack, Question, Skill,
    Status, Weapon, Words,
};
pub use super::store::Target;
