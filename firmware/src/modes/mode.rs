//! What a way of playing a scene has to provide.

use tinyfauna_core::world::{Event, Input, ItemId, World};

use super::Rules;
use crate::Buttons;

use crate::draw::Canvas;
use crate::draw::text::Text;
use crate::game::effects::Effects;
use crate::game::{Goal, Legend, Memory, Outcome, Page, Problem, Table, Turn, Words};
use crate::view::{Sight, Staging};

/// A game's settings, state, rules and screen.
pub(crate) trait Mode: Sized {
    /// What a scene's `game.mode` calls it.
    const NAME: &str;
    /// The keys that it adds to `[game]`.
    const KEYS: &[&str] = &[];
    /// Whether any of them is a table, whose own keys it checks itself.
    const HAS_TABLES: bool = false;

    /// Puts the state at the first tick where the session keeps it.
    fn start(rules: &mut Rules, table: Table<'_>) -> Result<(), Problem>;

    /// As many as it can find of the problems for which [`start`](Self::start) refuses a table.
    #[cfg(feature = "authoring")]
    fn problems(table: Table<'_>) -> std::vec::Vec<Problem> {
        Self::start(&mut Rules::empty(), table).err().into_iter().collect()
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

    /// Takes a tick for itself, as a page of speech does, and says whether it has. The world then stands still.
    fn interrupt(&mut self, _pressed: Buttons, _effects: &mut Effects) -> bool {
        false
    }

    /// How many ticks it has taken in that way.
    fn interrupted_ticks(&self) -> u32 {
        0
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

    /// One of all that its stage waits for, met or not.
    fn nth_task(&self, _place: usize) -> Option<Goal<'_>> {
        None
    }

    /// How many of a kind of item the player carries.
    fn carried(&self, _kind: ItemId) -> u32 {
        0
    }

    /// The page of speech that is being shown, from the bytes of its scene.
    fn page<'s>(&self, _scene: &'s [u8]) -> Option<Page<'s>> {
        None
    }

    /// Goes on to its next stage as if this one had been won, and says whether there is one.
    #[cfg(feature = "authoring")]
    fn skip_stage<M: Memory>(&mut self, _turn: &mut Turn<'_, M>, _moves_player: bool) -> bool {
        false
    }

    /// The stage that it is in, and the last.
    #[cfg(feature = "authoring")]
    fn stages(&self) -> (u32, u32) {
        (1, 1)
    }

    /// Lists the state, for the hash and for snapshots. The order is a stored format.
    fn write(&self, out: &mut dyn FnMut(u32));

    /// Takes the state that [`write`](Self::write) listed, or fails part-way if a value is out of range.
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
