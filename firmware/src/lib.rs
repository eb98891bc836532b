//! The tinyfauna handheld: three games, lessons and a view into each animal's mind, for any board.
//!
//! It is `no_std`, uses no heap, and knows nothing of hardware: time, buttons, randomness and storage are
//! passed in. The same code runs on an RP2040 and in the desktop simulator, with the same hashes and pixels.
//!
//! | to | use |
//! |---|---|
//! | run the whole handheld on a machine | [`App`], with [`Debouncer`], [`Storage`] and [`draw_panic`] |
//! | run one scene with no menus | [`Session`], and [`BuiltIn`] for the scenes that come with it |
//! | check a scene's `[game]` table and sprites | [`check`] |
//! | put scenes in a board's flash | [`pack`] |
//!
//! [`App`] and [`Session`] draw on any embedded-graphics `DrawTarget`, and faster on a [`Frame`]. Both are
//! 240x240 until they are given another [`ScreenSize`]. To draw in strips with no frame in memory, use a [`Painter`].
//! To paint on one core while another updates, use a [`Sketch`].
//!
//! ```
//! use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
//! use tinyfauna_firmware::{App, BOARD_WORDS, Buttons, Input, Storage};
//!
//! fn run<D: DrawTarget<Color = Rgb565>>(
//!     memory: &mut [u32; BOARD_WORDS],
//!     flash: &mut dyn Storage,
//!     display: &mut D,
//!     mut next_frame: impl FnMut() -> Buttons,
//! ) -> Result<(), D::Error> {
//!     let mut app = App::new(memory, &[], flash);
//!     loop {
//!         app.update(Input::new(next_frame()), flash, |_session, _buttons| {});
//!         app.draw(display)?;
//!     }
//! }
//! ```
#![no_std]
#![forbid(unsafe_code)]
#![expect(clippy::result_large_err, reason = "there is no heap to box a message in")]

#[cfg(any(test, feature = "authoring"))]
extern crate std;

mod app;
mod built_in;
mod draw;
mod game;
mod input;
mod modes;
#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod page;
mod painter;
mod session;
mod stored;
mod view;

pub use app::{App, Input, Output, Screen};
pub use built_in::BuiltIn;
pub use draw::{Frame, HEIGHT, ScreenSize, ScreenSizeError, Sketch, WIDTH, draw_panic, draw_panic_rows};
pub use game::{Goal, Outcome, Page, Problem};
pub use input::{Button, Buttons, Debouncer};
pub use modes::RULES;
pub use painter::Painter;
pub use session::{Session, StartError, check};
#[cfg(feature = "authoring")]
pub use session::{problems, review};
pub use stored::pack::{self, BOARD_WORDS};
pub use stored::storage::{self, Storage, StorageError};
