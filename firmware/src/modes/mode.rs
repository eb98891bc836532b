//! What a way of playing a scene has to provide.

use tinyfauna_core::world::{Event, Input, World};

use crate::draw::Canvas;
use crate::draw::text::Text;
use crate::game::effects::Effects;
use crate::game::{Goal, Legend, Memory, Outcome, Problem, Table, Turn, Words};
use crate::view::{Sight, Staging};

/// A game's settings, state, rules and screen.
pub(crate) trait Mode: Sized {
    /// What a scene's `game.mode` calls it.
    const NAME: &str;
    /// The keys that it adds to `[game]`.
    const KEYS: &[&str] = &[];
    /// Whether any of them is a table, whose own keys it checks itself.
    const HAS_TABLES: bool = false;

    /// The state at the first tick.
    fn new(table: Table<'_>) -> Result<Self, Problem>;

    /// Finishes what [`new`](Self::new) began, where the session keeps it. That spares a board's stack.
    fn set_up(&mut self, _table: &Table<'_>) -> Result<(), Problem> {
        Ok(())
    }

    /// Looks for the mistakes that do not keep a game from starting.
    #[cfg(feature = "authoring")]
    fn review(&self, _review: &mut crate::game::Review<'_>) -> Result<(), Problem> {
        Ok(())
    }

    /// Each control, and what it does now.
    fn legend(&self) -> Legend<'_>;

    /// Whether X and B change how many ticks it is given a frame.
    fn has_speeds(&self) -> bool {
        false
    }

    /// Acts on the buttons, and returns what the player does in the world's tick.
    fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input;

    fn on_event(&mut self, _event: Event, _effects: &mut Effects) {}

    /// Follows the world's tick, and says if the game is over. Only the first such answer counts.
    fn after<M: Memory>(&mut self, _turn: &mut Turn<'_, M>) -> Option<Outcome> {
        None
    }

    fn score(&self) -> u32 {
        0
    }

    /// What it is waiting for, if the scene gives its goals.
    fn goal(&self) -> Option<Goal<'_>> {
        None
    }

    /// Goes on to its next stage as if this one had been won, and says whether there is one.
    #[cfg(feature = "authoring")]
    fn skip_stage<M: Memory>(&mut self, _turn: &mut Turn<'_, M>) -> bool {
        false
    }

    /// Lists the state, for the hash and for snapshots. The order is a stored format.
    fn words(&self) -> impl IntoIterator<Item = u32>;

    /// Takes the state that [`words`](Self::words) listed, or fails part-way if a value is out of range.
    fn read(&mut self, words: &mut Words<'_>) -> Option<()>;

    /// How the world is shown, on its own screen and behind menus.
    fn staging<M: Memory>(&self, _world: &World<M>, _outcome: Option<Outcome>) -> Staging {
        Staging::PLAIN
    }

    /// Draws the whole screen. `speed` is how many ticks it is given a frame.
    ///
    /// Lay it out from [`Canvas::screen`] and [`Canvas::font`], with [`Canvas::pick`] for what differs on a small
    /// screen. It is called for each strip, so format no text where [`Canvas::shows_line`] says that none would show.
    fn draw<M: Memory>(&self, canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, speed: u8);

    /// Whether its screen shows the scene's hint. If not, the card before the game does.
    fn shows_hint(&self) -> bool {
        false
    }

    /// The heading of the card after the game, and the line under it.
    fn ending<M: Memory>(&self, _sight: &Sight<'_, M>) -> (&'static str, Text) {
        ("The end", Text::default())
    }
}
