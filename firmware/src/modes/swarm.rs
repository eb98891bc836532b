//! A formation shooter. The core flies the ships; this brings in the waves and keeps score.

use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::math::{Angle, Length, Score, Vector};
use tinyfauna_core::world::{Event, Input, Mention, Refused, Scene, SpeciesId, World};

use super::Rules;
use super::mode::Mode;
use crate::draw::art::icons;
use crate::draw::text::{Text, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::effects::{Cue, Effect, Effects};
use crate::game::{Legend, Memory, Outcome, Problem, Table, Turn, Words, legend};
use crate::view::terrain::scatter;
use crate::view::{Sight, Staging, Subject, close_up, from_afar, widgets};
use crate::{Button, HEIGHT, WIDTH};

const MAX_WAVES: usize = 16;
const MAX_ROWS: usize = 5;
/// The distance between slots, across and down, and the height of the top row.
const SPACING: (i32, i32) = (24, 19);
const TOP_ROW: i32 = 40;
/// How far above its start the player may fly.
const HEADROOM: Length = Length::from_pixels(56);
const RAMMING_RANGE: Length = Length::from_pixels(10);
const BANNER_TICKS: u32 = 60;
const ENTRY_TICKS: u32 = 4;
const WRECK_TICKS: u32 = 45;
const SHIELD_TICKS: u32 = 75;
/// For a ship of the scene's first species. The second is worth twice as much, and so on.
const SHIP_POINTS: u16 = 50;
const WAVE_POINTS: u32 = 500;
const LIFE_POINTS: u32 = 1000;

/// The species of each row, from the top.
type Wave = heapless::Vec<SpeciesId, MAX_ROWS, u8>;

#[derive(Clone, Debug)]
pub(crate) struct Swarm {
    waves: heapless::Vec<Wave, MAX_WAVES>,
    columns: u32,
    /// The map's width in pixels.
    width: i32,
    /// Counted from 0.
    wave: u32,
    /// How many of the wave's ships have come in.
    entered: u32,
    /// Ticks until the next one does.
    wait: u32,
    lives: u32,
    /// Ticks until a wrecked player is back, and then for which it cannot be hurt.
    wrecked: u32,
    shield: u32,
    score: u32,
}

impl Mode for Swarm {
    const NAME: &str = "swarm";
    const KEYS: &[&str] = &["waves", "columns", "lives"];

    fn start(rules: &mut Rules, table: Table<'_>) -> Result<(), Problem> {
        Self::new(table).map(|mode| *rules = Rules::Swarm(mode))
    }

    #[cfg(feature = "authoring")]
    fn review(&self, review: &mut crate::game::Review<'_>) -> Result<(), Problem> {
        use tinyfauna_core::map::{Grid, Tile};

        let (table, mut ships) = (Table(review.scene), 0);
        for (wave, text) in self.waves.iter().zip(table.texts("waves")) {
            let (line, count) = (text?.1, wave.len() as u32 * self.columns);
            let is_walled_in = |&ship: &u32| {
                let (species, slot) = (wave[(ship / self.columns) as usize], self.slot(ship).0);
                let grid = review.world.grid(species);
                !Tile::at(slot).is_some_and(|tile| grid.is_open(tile))
            };
            let missing = (0..count).filter(is_walled_in).count() as u32;
            ships += count - missing;
            if missing > 0 {
                let message =
                    format_args!("{missing} of this wave's ships never come, as their slots are in walls");
                review.warn(line, message, "clear the top of the map, or lower `columns`");
            }
        }
        // Ramming a ship costs a life.
        if !table.0.species().next().is_some_and(|player| player.is_armed()) && ships >= self.lives {
            let message = "this cannot be won: the player has nothing to attack with";
            review.warn(table.line("mode"), message, "give [player] `shots`");
        }
        Ok(())
    }

    fn legend(&self) -> Legend<'_> {
        legend(&[("Arrows", "fly"), ("A", "fire"), ("Y", "pause")])
    }

    fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
        self.wait = self.wait.saturating_sub(1);
        if self.wait == 0 && self.entered < self.ships() {
            self.enter(turn);
        }
        let (dx, mut dy) = turn.held.direction();
        if turn.world.player(0).is_some_and(|player| player.position().y < player.home().y - HEADROOM) {
            dy = dy.max(0);
        }
        Input::new().towards(dx, dy).with_facing(-Angle::QUARTER).with_attack(turn.held.contains(Button::A))
    }

    fn on_event(&mut self, event: Event, effects: &mut Effects) {
        if let Event::Died { species, position, .. } = event
            && species != SpeciesId::PLAYER
            && self.lives > 0
        {
            let points = SHIP_POINTS * species.index() as u16;
            self.add(points.into());
            effects.show(Effect::Points(points), position);
            effects.sound(Cue::Burst);
        }
    }

    fn after<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Option<Outcome> {
        if turn.outcome.is_some() {
            return None;
        }
        self.follow_player(turn);
        if self.lives == 0 {
            return Some(Outcome::Lost);
        }
        let is_cleared = self.rows().iter().all(|&row| turn.world.population(row) == 0);
        if is_cleared && self.entered == self.ships() && self.wrecked == 0 {
            self.add(WAVE_POINTS);
            if self.wave + 1 == self.waves() {
                self.add(self.lives * LIFE_POINTS);
                self.shield = 0;
                return Some(Outcome::Won);
            }
            (self.wave, self.entered, self.wait) = (self.wave + 1, 0, BANNER_TICKS);
            turn.effects.sound(Cue::Herald);
        }
        None
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn write(&self, out: &mut dyn FnMut(u32)) {
        [self.wave, self.entered, self.wait, self.lives, self.wrecked, self.shield, self.score]
            .into_iter()
            .for_each(out);
    }

    fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
        self.wave = words.up_to(self.waves() - 1)?;
        self.entered = words.up_to(self.ships())?;
        self.wait = words.up_to(Words::MAX_TIMER)?;
        self.lives = words.up_to(9)?;
        self.wrecked = words.up_to(Words::MAX_TIMER)?;
        self.shield = words.up_to(Words::MAX_TIMER)?;
        self.score = words.up_to(Words::MAX_SCORE)?;
        Some(())
    }

    fn staging<M: Memory>(&self, _world: &World<M>, _outcome: Option<Outcome>) -> Staging {
        // A shielded ship blinks.
        Staging { backdrop: stars, shows_player: self.shield & 4 == 0, ..Staging::PLAIN }
    }

    fn draw<M: Memory>(&self, canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, _speed: u8) {
        let (screen, middle) = (canvas.screen(), canvas.screen().centre());
        // Every screen shows all that the standard one does.
        let arena = if canvas.is_small() {
            from_afar(canvas, sight, screen, (WIDTH as i32, HEIGHT as i32))
        } else {
            let width = self.width.clamp(WIDTH as i32, screen.width());
            let arena = Area::new(middle.0 - width / 2, 0, width, screen.height());
            canvas.fill_around(arena, screen, theme::INK);
            close_up(canvas, sight, arena, Subject::Place(sight.focus()));
            arena
        };
        canvas.outline(arena.grown(1), theme::EDGE);
        if canvas.shows_line(2) {
            self.gauges(canvas);
        }
        let (top, below) = canvas.pick((84, 124), (middle.1 - 16, middle.1 + 4));
        if self.is_between_waves() && sight.outcome.is_none() && canvas.shows_rows(top, below + 14) {
            canvas.heading(&text!("Wave {}", self.wave + 1), middle.0, top, theme::GOLD);
            if self.wave == 0 {
                widgets::controls(canvas, &self.legend(), below);
            }
        }
    }

    fn ending<M: Memory>(&self, sight: &Sight<'_, M>) -> (&'static str, Text) {
        if sight.outcome == Some(Outcome::Won) {
            ("Sky clear!", text!("All {} waves beaten", self.waves()))
        } else {
            ("Game over", text!("Shot down in wave {}", self.wave + 1))
        }
    }
}

impl Swarm {
    fn new(table: Table<'_>) -> Result<Self, Problem> {
        table.require_player()?;
        let (width, height) = table.0.size();
        if width < 12 || height < 12 {
            return Err(Problem::new(table.line("mode"), "mode `swarm` needs a map of at least 12x12 tiles"));
        }
        let columns = table.whole("columns", 1..=7, 6)?;
        let mut waves = heapless::Vec::new();
        for item in table.texts("waves") {
            let (rows, line) = item?;
            let too_many = |_| Problem::new(line, format_args!("there are more than {MAX_WAVES} waves"));
            waves.push(read_wave(table.0, rows, columns, line)?).map_err(too_many)?;
        }
        if waves.is_empty() {
            return Err(Problem::new(table.line("waves"), "mode `swarm` needs `waves`")
                .with_help("name each wave's rows from the top: waves = [\"drone\", \"moth drone\"]"));
        }
        Ok(Self {
            waves,
            columns,
            width: i32::from(width) * TILE_SIZE,
            wave: 0,
            entered: 0,
            wait: BANNER_TICKS,
            lives: table.whole("lives", 1..=9, 3)?,
            wrecked: 0,
            shield: 0,
            score: 0,
        })
    }

    /// The score, the wave and the lives, along the top.
    fn gauges(&self, canvas: &mut Canvas<'_>) {
        let (screen, (margin, y)) = (canvas.screen(), canvas.pick((4, 2), (2, 1)));
        canvas.text(&text!("{:06}", self.score), margin, y, theme::PAPER);
        let wave =
            text!("{}{}/{}", if screen.width() < 200 { "" } else { "Wave " }, self.wave + 1, self.waves());
        canvas.text_centred(&wave, screen.centre().0 - canvas.pick(6, 0), y, theme::MUTED);
        let mut icons = self.lives as i32;
        if canvas.is_small() && icons > 4 {
            canvas.text_right(&text!("{icons}"), screen.right - 12, y, theme::PAPER);
            icons = 1;
        }
        for life in 0..icons {
            widgets::icon(canvas, &icons::LIFE, 0, screen.right - 8 - margin - 9 * life, 1);
        }
    }

    fn waves(&self) -> u32 {
        self.waves.len() as u32
    }

    /// Whether the next wave has yet to come in.
    fn is_between_waves(&self) -> bool {
        self.entered == 0
    }

    fn rows(&self) -> &[SpeciesId] {
        &self.waves[self.wave as usize]
    }

    fn ships(&self) -> u32 {
        self.rows().len() as u32 * self.columns
    }

    /// The slot of one of a wave's ships, and the top corner that it starts from.
    fn slot(&self, ship: u32) -> (Vector, Vector) {
        let (row, column) = (ship / self.columns, (ship % self.columns) as i32);
        let across = |offset: i32| self.width / 2 + if row % 2 == 0 { offset } else { -offset };
        let x = across((self.columns as i32 - 1 - 2 * column) * SPACING.0 / 2);
        let slot = Vector::from_pixels(x, TOP_ROW + row as i32 * SPACING.1);
        (slot, Vector::from_pixels(across(8 - self.width / 2), 8))
    }

    /// Brings in the next ship. It waits while its species is at its limit, and a slot inside a wall stays empty.
    fn enter<M: Memory>(&mut self, turn: &mut Turn<'_, M>) {
        let (species, (slot, corner)) =
            (self.rows()[(self.entered / self.columns) as usize], self.slot(self.entered));
        let result = turn.world.spawn(species, slot).and_then(|id| turn.world.place(id, corner));
        self.entered += u32::from(result != Err(Refused::Full));
        self.wait = ENTRY_TICKS;
    }

    fn follow_player<M: Memory>(&mut self, turn: &mut Turn<'_, M>) {
        if self.wrecked > 0 {
            self.wrecked -= 1;
            if self.wrecked == 0 {
                self.shield = SHIELD_TICKS;
                turn.restore_player(true);
            }
        } else if self.shield > 0 {
            self.shield -= 1;
            turn.restore_player(false);
        } else {
            ram(turn);
            if turn.is_player_dead() {
                (self.lives, self.wrecked) = (self.lives.saturating_sub(1), WRECK_TICKS);
                turn.effects.sound(Cue::Hurt);
            }
        }
    }

    fn add(&mut self, points: u32) {
        self.score = (self.score + points).min(Words::MAX_SCORE);
    }
}

/// A ship that touches the player destroys them both.
fn ram<M: Memory>(turn: &mut Turn<'_, M>) {
    let Some((player, position)) = turn.world.player(0).map(|player| (player.id(), player.position())) else {
        return;
    };
    let ship = turn.world.creatures().find(|ship| ship.position().is_within(position, RAMMING_RANGE));
    if let Some(ship) = ship.map(|ship| ship.id()) {
        // A shot may have killed the player in this very tick, and then there is nothing more to do.
        let _ = turn.world.damage(player, Score::ONE, Some(ship));
        let _ = turn.world.damage(ship, Score::ONE, Some(player));
    }
}

fn read_wave(scene: Scene<'_>, rows: &str, columns: u32, line: Option<u32>) -> Result<Wave, Problem> {
    let bad_size = || Problem::new(line, format_args!("a wave must name from 1 to {MAX_ROWS} rows"));
    let ships = || scene.species().skip(1);
    let mut wave = Wave::new();
    let (mut parts, mut rest) = (rows.split(','), "");
    while let Some(text) = Some(rest).filter(|rest| !rest.is_empty()).or_else(|| parts.next().map(str::trim))
    {
        let Some(word) = text.split_whitespace().next() else { continue };
        let named = ships().filter_map(|ship| Some((ship, Mention::of(ship.name(), text)?)));
        let (species, mention) = (named.min_by_key(|(_, mention)| mention.rank()))
            .ok_or_else(|| Problem::unknown(line, "species", word, ships().map(|ship| ship.name())))?;
        rest = mention.rest;
        wave.push(species.id()).map_err(|_| bad_size())?;
        let count = wave.iter().filter(|&&row| row == species.id()).count() as u32 * columns;
        if count > species.limit() {
            let (name, limit) = (species.name(), species.limit());
            return Err(Problem::new(
                line,
                format_args!("this wave has more `{name}` than its limit of {limit}"),
            )
            .with_help("raise it in [limits] population"));
        }
    }
    if wave.is_empty() { Err(bad_size()) } else { Ok(wave) }
}

/// Three layers of stars that drift down at their own speeds.
fn stars(canvas: &mut Canvas<'_>, now: u32) {
    const LAYERS: [u16; 3] = [theme::EDGE, theme::rgb(0x70_80_B8), theme::MUTED];
    for (layer, color) in (1..).zip(LAYERS) {
        for star in 0..14 {
            let place = scatter(star, layer);
            let y = (place >> 8).wrapping_add(now.wrapping_mul(layer as u32) >> 1) & 0xFF;
            canvas.fill(Area::new((place & 0xFF) as i32, y as i32 - 8, 1, (layer + 1) / 2), color);
        }
    }
}
