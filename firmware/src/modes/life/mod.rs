//! A world seen whole. The player feeds it, and scores the seconds for which every species lasts.

mod heredity;
mod screen;

use heredity::Heredity;
use tinyfauna_core::map::Tile;
use tinyfauna_core::math::TICKS_PER_SECOND;
use tinyfauna_core::world::{Input, SpeciesId, World};

use super::Rules;
use super::mode::Mode;
use crate::Button;
use crate::draw::Canvas;
use crate::draw::text::{self, Text, text};
use crate::game::effects::{Cue, Effect};
use crate::game::{Legend, Memory, Outcome, Problem, Table, Turn, Words, legend};
use crate::view::{Sight, Staging, pixel};

/// The largest map that the standard screen shows at four pixels a tile, and the smallest at two.
const MAX_SIZE: (u16, u16) = (60, 48);
/// The most samples of a species' numbers, and of all of them. Many species each have fewer, further apart.
const SAMPLES: usize = 72;
const ALL_SAMPLES: usize = 8 * SAMPLES;
const SAMPLE_TICKS: u32 = 64;
const REPEAT_AFTER: u32 = 5;

#[derive(Clone, Debug)]
pub(crate) struct Life {
    size: (u16, u16),
    graphed: usize,
    /// How many samples each species has room for.
    room: usize,
    cursor: Tile,
    /// How long the direction pad has been held, up to when it starts to repeat.
    held_for: u32,
    /// Ticks for which every species has been alive.
    lasted: u32,
    /// Ticks since the last sample, and how many samples there are.
    since: u32,
    samples: usize,
    /// Each species' numbers, the oldest first.
    history: [u16; ALL_SAMPLES],
    heredity: Heredity,
}

impl Mode for Life {
    const NAME: &str = "life";

    fn start(rules: &mut Rules, table: Table<'_>) -> Result<(), Problem> {
        Self::new(table).map(|mode| *rules = Rules::Life(mode))
    }

    #[cfg(feature = "authoring")]
    fn review(&self, review: &mut crate::game::Review<'_>) -> Result<(), Problem> {
        for species in review.scene.species().skip(1) {
            if review.world.population(species.id()) == 0 {
                let message = format_args!("this is lost at once: there is no `{}`", species.name());
                review.warn(Table(review.scene).line("mode"), message, "spawn some, or remove the species");
            }
        }
        Ok(())
    }

    fn legend(&self) -> Legend<'_> {
        legend(&[("Arrows", "cursor"), ("A", "food"), ("X", "faster"), ("B", "slower"), ("Y", "pause")])
    }

    fn has_speeds(&self) -> bool {
        true
    }

    fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
        let (dx, dy) = turn.held.direction();
        if self.held_for == 0 || self.held_for == REPEAT_AFTER {
            self.cursor.x = self.cursor.x.saturating_add_signed(dx.into()).min(self.size.0 - 1);
            self.cursor.y = self.cursor.y.saturating_add_signed(dy.into()).min(self.size.1 - 1);
        }
        self.held_for = if (dx, dy) == (0, 0) { 0 } else { (self.held_for + 1).min(REPEAT_AFTER) };
        if turn.pressed.contains(Button::A) {
            if turn.world.drop_bait(self.cursor.centre()).is_ok() {
                turn.effects.show(Effect::Twinkle, self.cursor.centre());
                turn.effects.sound(Cue::Throw);
            } else {
                turn.effects.sound(Cue::Back);
            }
        }
        Input::new()
    }

    fn after<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Option<Outcome> {
        if self.since == 0 {
            let (is_full, last) = (self.samples == self.room, self.samples.min(self.room - 1));
            for (id, history) in (1..).zip(self.history.chunks_mut(self.room).take(self.graphed)) {
                history.copy_within(usize::from(is_full).., 0);
                history[last] = turn.world.population(SpeciesId::new(id)).min(u16::MAX.into()) as u16;
            }
            self.samples = last + 1;
            if self.heredity.is_empty() {
                self.heredity.choose(turn.world, self.graphed);
            }
            self.heredity.sample(turn.world);
        }
        self.since = (self.since + 1) % (SAMPLE_TICKS * SAMPLES as u32 / self.room as u32);
        if turn.outcome.is_some() || self.histories().any(|(id, _)| turn.world.population(id) == 0) {
            return Some(Outcome::Lost);
        }
        self.lasted = self.lasted.saturating_add(1);
        None
    }

    fn score(&self) -> u32 {
        self.seconds()
    }

    fn write(&self, out: &mut dyn FnMut(u32)) {
        let cursor = [self.cursor.x.into(), self.cursor.y.into()];
        let counters = [self.held_for, self.lasted, self.since, self.samples as u32];
        let counts = self.histories().flat_map(|(_, all)| all).map(|&count| count.into());
        cursor.into_iter().chain(counters).chain(counts).chain(self.heredity.words()).for_each(out);
    }

    fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
        self.cursor.x = words.up_to(u32::from(self.size.0) - 1)? as u16;
        self.cursor.y = words.up_to(u32::from(self.size.1) - 1)? as u16;
        self.held_for = words.up_to(Words::MAX_TIMER)?;
        self.lasted = words.up_to(u32::MAX)?;
        self.since = words.up_to(Words::MAX_TIMER)?;
        self.samples = words.up_to(self.room as u32)? as usize;
        for count in
            self.history.chunks_mut(self.room).take(self.graphed).flat_map(|all| &mut all[..self.samples])
        {
            *count = words.up_to(u16::MAX.into())? as u16;
        }
        self.heredity.read(words)
    }

    fn staging<M: Memory>(&self, _world: &World<M>, _outcome: Option<Outcome>) -> Staging {
        Staging { focus: Some(pixel(self.cursor.centre())), ..Staging::PLAIN }
    }

    fn draw<M: Memory>(&self, canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, speed: u8) {
        screen::draw(canvas, sight, self, speed);
    }

    fn ending<M: Memory>(&self, sight: &Sight<'_, M>) -> (&'static str, Text) {
        let gone = self.histories().map(|(id, _)| id).find(|&id| sight.world.population(id) == 0);
        let name = gone.map(|id| sight.setup.names.species(id)).unwrap_or_default();
        ("Died out", text!("The last {} is gone", &*text::fitted(&name, 16)))
    }
}

impl Life {
    fn new(table: Table<'_>) -> Result<Self, Problem> {
        let (size, graphed) = (table.0.size(), table.0.species().count() - 1);
        if size.0 > MAX_SIZE.0 || size.1 > MAX_SIZE.1 {
            let message = format_args!("a map of {}x{} tiles is too large to see whole", size.0, size.1);
            return Err(Problem::new(table.line("mode"), message)
                .with_help(format_args!("mode `life` shows up to {}x{}", MAX_SIZE.0, MAX_SIZE.1)));
        }
        if graphed == 0 {
            return Err(Problem::new(table.line("mode"), "mode `life` needs a species"));
        }
        let (cursor, history) = (Tile::new(size.0 / 2, size.1 / 2), [0; ALL_SAMPLES]);
        Ok(Self {
            size,
            graphed,
            room: SAMPLES.min(ALL_SAMPLES / graphed),
            cursor,
            held_for: 0,
            lasted: 0,
            since: 0,
            samples: 0,
            history,
            heredity: Heredity::default(),
        })
    }

    fn seconds(&self) -> u32 {
        self.lasted / u32::from(TICKS_PER_SECOND)
    }

    /// Each species, with its past numbers from the oldest.
    fn histories(&self) -> impl Iterator<Item = (SpeciesId, &[u16])> {
        (1..)
            .zip(self.history.chunks(self.room).take(self.graphed))
            .map(|(id, all)| (SpeciesId::new(id), &all[..self.samples]))
    }
}
