//! Gather food and get home before night.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Length, Score, TICKS_PER_SECOND, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Creature, Input, TerrainId, World};

use super::Rules;
use super::mode::Mode;
use crate::Button;
use crate::draw::art::{icons, items};
use crate::draw::notes::Topic;
use crate::draw::text::{Text, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::effects::{Cue, Effect};
use crate::game::{Legend, Memory, ON_FOOT, Outcome, Problem, Table, Turn, Words, legend, same_name};
use crate::view::{Sight, Staging, Subject, close_up, point_to, widgets};

const MAX_FOOD: usize = 64;
/// How near the middle of a tile the player must come to pick it or to be home.
const REACH: Length = Length::from_pixels(18);
const FOOD_POINTS: u16 = 100;
/// For each second of daylight, and each hundredth of health, that is left on getting home.
const SPARE_POINTS: u32 = 3;

const HEARTS: i32 = 5;
/// For how many ticks the hint is shown, or the news that it is time to go home.
const NOTICE_TICKS: u32 = 120;
/// For how many ticks a small screen shows the controls. Then the world has their room.
const CONTROLS_TICKS: u32 = 180;

#[derive(Clone, Debug)]
pub(crate) struct Meadow {
    food: TerrainId,
    picked: TerrainId,
    /// Every tile that had food at the start.
    bushes: heapless::Vec<Tile, MAX_FOOD>,
    home: Tile,
    need: u32,
    /// In ticks.
    day: u32,
    elapsed: u32,
    gathered: u32,
    baits: u32,
    score: u32,
}

impl Mode for Meadow {
    const NAME: &str = "meadow";
    const KEYS: &[&str] = &["gather", "picked", "home", "need", "day", "baits"];

    fn start(rules: &mut Rules, table: Table<'_>) -> Result<(), Problem> {
        Self::new(table).map(|mode| *rules = Rules::Meadow(mode))
    }

    #[cfg(feature = "authoring")]
    fn review(&self, review: &mut crate::game::Review<'_>) -> Result<(), Problem> {
        let (table, Some(player)) = (Table(review.scene), review.scene.species().next()) else {
            return Ok(());
        };
        let is_open = |tile| {
            let terrain = review.world.terrain(tile);
            terrain.is_some_and(|terrain| {
                player.can_enter(terrain) || terrain == self.food && player.can_enter(self.picked)
            })
        };
        let mut range = crate::game::Region::empty(review.scene.size());
        range.spread(review.start(), is_open);
        if !range.touches(self.home) {
            review.warn(
                table.line("home"),
                "this cannot be won: the player has no way home",
                "open a way to it",
            );
        }
        let count = self.bushes.iter().filter(|&&bush| range.touches(bush)).count();
        if count < self.need as usize {
            let message =
                format_args!("this cannot be won: the player can get to only {count} of the tiles to gather");
            review.warn(table.line("need"), message, "open a way to the others, or lower `need`");
        }
        Ok(())
    }

    fn legend(&self) -> Legend<'_> {
        legend(ON_FOOT)
    }

    fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
        if turn.outcome == Some(Outcome::Won) {
            turn.restore_player(false);
        }
        if self.baits > 0 && turn.pressed.contains(Button::X) && turn.throw_bait() {
            self.baits -= 1;
        }
        let was_day = self.dusk() == 0;
        self.elapsed = (self.elapsed + 1).min(self.day);
        if was_day && self.dusk() > 0 && turn.outcome.is_none() {
            turn.effects.sound(Cue::Herald);
        }
        turn.world.set_light(Score::ratio(512 - self.dusk(), 512));
        turn.on_foot()
    }

    fn after<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Option<Outcome> {
        if turn.outcome.is_some() || turn.is_player_dead() {
            return Some(Outcome::Lost);
        }
        let (position, health) = turn.world.player(0).map(|player| (player.position(), player.health()))?;
        self.gather(turn, position);
        if self.gathered >= self.need && self.home.centre().is_within(position, REACH) {
            let seconds = (self.day - self.elapsed) / u32::from(TICKS_PER_SECOND);
            self.score += SPARE_POINTS * (seconds + u32::from(health.to_percent()));
            turn.effects.show(Effect::Twinkle, self.home.centre());
            return Some(Outcome::Won);
        }
        (self.elapsed == self.day).then_some(Outcome::Lost)
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn write(&self, out: &mut dyn FnMut(u32)) {
        [self.elapsed, self.gathered, self.baits, self.score].into_iter().for_each(out);
    }

    fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
        self.elapsed = words.up_to(self.day)?;
        self.gathered = words.up_to(self.bushes.len() as u32)?;
        self.baits = words.up_to(9)?;
        self.score = words.up_to(Words::MAX_SCORE)?;
        Some(())
    }

    fn staging<M: Memory>(&self, _world: &World<M>, outcome: Option<Outcome>) -> Staging {
        // A player who has won is indoors.
        Staging { dusk: self.dusk(), shows_player: outcome != Some(Outcome::Won), ..Staging::PLAIN }
    }

    fn draw<M: Memory>(&self, canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, _speed: u8) {
        let screen = canvas.screen();
        let has_footer = !canvas.is_small() || self.elapsed < CONTROLS_TICKS;
        let bottom = if has_footer { widgets::footer_top(screen) } else { screen.bottom };
        let world =
            Area { top: if screen.width() < 240 { 14 } else { canvas.pick(16, 12) }, bottom, ..screen };
        close_up(canvas, sight, world, Subject::Place(sight.focus()));
        canvas.fill(Area { bottom: world.top, ..screen }, theme::INK);
        if has_footer {
            widgets::footer(canvas, &ON_FOOT[1..]);
        }
        let Some(player) = sight.world.player(0) else { return };
        if canvas.shows_rows(0, world.top) {
            gauges(canvas, &player, self);
        }
        if sight.outcome.is_some() {
            return;
        }
        let is_laden = self.gathered >= self.need;
        let list = |note: &mut dyn FnMut(u32)| {
            let distance = |tile: &Tile| (tile.centre() - player.position()).length();
            let nearest = self.ripe(sight.world).min_by_key(distance).filter(|_| !is_laden);
            let goal = nearest.unwrap_or(self.home);
            note(u32::from(goal.x) << 16 | u32::from(goal.y));
        };
        canvas.noted((Topic::Goal, world), &list, &mut |canvas, goals| {
            for &goal in goals {
                let goal = Tile::new((goal >> 16) as u16, goal as u16);
                let icon = if goal == self.home { &icons::HOUSE } else { &icons::BERRY };
                point_to(canvas, sight, world, goal.centre(), Some(icon));
            }
        });
        let top = world.top + canvas.pick(28, 12);
        if !canvas.shows_rows(top, top + 20) {
            return;
        }
        if self.elapsed < NOTICE_TICKS && !is_laden {
            canvas.notice(&text!("Gather {}, then get home", self.need), top, theme::PAPER);
        } else if self.dusk() > 0 && self.elapsed < self.day * 2 / 3 + NOTICE_TICKS {
            canvas.notice("The sun is setting", top, theme::ORANGE);
        }
    }

    fn ending<M: Memory>(&self, sight: &Sight<'_, M>) -> (&'static str, Text) {
        let is_dead = sight.world.player(0).is_some_and(|player| player.health() == Score::ZERO);
        if sight.outcome == Some(Outcome::Won) {
            ("Home safe!", text!("{} gathered before dark", self.gathered))
        } else if self.elapsed == self.day && !is_dead {
            ("Night fell", text!("You were still out"))
        } else {
            ("Caught!", text!("Sneak, hide, wade, throw bait"))
        }
    }
}

impl Meadow {
    fn new(table: Table<'_>) -> Result<Self, Problem> {
        let scene = table.0;
        table.require_player()?;
        let terrain = |key, default| {
            let name = table.text(key, default)?;
            scene.terrains().find(|kind| same_name(kind.name(), name)).map(|kind| kind.id()).ok_or_else(
                || {
                    Problem::unknown(
                        table.line(key),
                        "terrain",
                        name,
                        scene.terrains().map(|kind| kind.name()),
                    )
                },
            )
        };
        let (food, picked, home) =
            (terrain("gather", "berries")?, terrain("picked", "bush")?, terrain("home", "home")?);
        if food == picked || food == home {
            return Err(Problem::new(table.line("gather"), "`gather` must differ from `picked` and `home`"));
        }
        let tiles = |wanted| scene.tiles().filter(move |&(_, kind)| kind == wanted).map(|(tile, _)| tile);
        let count = tiles(food).count();
        if !(1..=MAX_FOOD).contains(&count) {
            return Err(Problem::new(
                table.line("gather"),
                format_args!("the map has {count} tiles to gather"),
            )
            .with_help(format_args!("it needs from 1 to {MAX_FOOD}")));
        }
        let mut homes = tiles(home);
        let (Some(home), None) = (homes.next(), homes.next()) else {
            return Err(Problem::new(table.line("home"), "the map must have exactly one home tile"));
        };
        Ok(Self {
            food,
            picked,
            bushes: tiles(food).collect(),
            home,
            need: table.whole("need", 0..=count as u32, count as u32)?,
            day: table.whole("day", 10..=3600, 180)? * u32::from(TICKS_PER_SECOND),
            elapsed: 0,
            gathered: 0,
            baits: table.whole("baits", 0..=9, 3)?,
            score: 0,
        })
    }

    /// The food that is still to be picked.
    fn ripe<M: Memory>(&self, world: &World<M>) -> impl Iterator<Item = Tile> {
        self.bushes.iter().copied().filter(|&tile| world.terrain(tile) == Some(self.food))
    }

    /// How far the light has failed, out of 256. It starts to at two thirds of the day.
    fn dusk(&self) -> u32 {
        (self.elapsed * 768 / self.day).saturating_sub(512)
    }

    fn gather<M: Memory>(&mut self, turn: &mut Turn<'_, M>, position: Vector) {
        let near = self.ripe(turn.world).find(|tile| tile.centre().is_within(position, REACH));
        if let Some(tile) = near.filter(|&tile| turn.world.set_terrain(tile, self.picked).is_ok()) {
            self.gathered += 1;
            self.score += u32::from(FOOD_POINTS);
            turn.effects.show(Effect::Twinkle, tile.centre());
            turn.effects.show(Effect::Points(FOOD_POINTS), tile.centre());
            turn.effects.sound(if self.gathered == self.need { Cue::Herald } else { Cue::Gather });
        }
    }
}

/// On a narrow screen, the breath and the daylight are thin bars under the rest.
fn gauges(canvas: &mut Canvas<'_>, player: &Creature<'_>, meadow: &Meadow) {
    let halves = (i32::from(player.health().to_bits()) * 2 * HEARTS + 0x7000) >> 15;
    let halves = halves.max(i32::from(player.health() > Score::ZERO));
    for heart in 0..HEARTS {
        widgets::icon(
            canvas,
            &icons::HEART,
            (2 - (halves - 2 * heart).clamp(0, 2)) as usize,
            2 + 9 * heart,
            1,
        );
    }
    let (right, y) = (canvas.screen().right, canvas.pick(2, 1));
    let (is_narrow, middle) = (right < 240, 1 + canvas.font().line / 2);
    let bar = match is_narrow {
        true => Area::new(2, 11, 44, 2),
        false => Area::new(widgets::icon(canvas, &icons::BREATH, 0, 51, 1) - 1, middle - 2, 28, 4),
    };
    let breath = player.stimulus(Stimulus::Fatigue).complement();
    canvas.gauge(bar, breath, if breath < Score::percent(25) { theme::RED } else { theme::BLUE });

    let x = widgets::icon(canvas, &icons::BERRY, 0, if is_narrow { 51 } else { 92 }, 1);
    let color = if meadow.gathered >= meadow.need { theme::GREEN } else { theme::PAPER };
    canvas.text(&text!("{}/{}", meadow.gathered, meadow.need), x, y, color);
    let x = widgets::icon(canvas, &items::BAIT, 0, if is_narrow { 95 } else { 140 }, 1);
    canvas.text(&text!("{}", meadow.baits), x, y, theme::PAPER);

    let track =
        if is_narrow { Area::new(51, 11, right - 53, 2) } else { Area::new(171, middle - 1, right - 188, 2) };
    canvas.fill(track, theme::EDGE);
    let sun = track.left + (track.width() as u32 * meadow.elapsed / meadow.day) as i32;
    canvas.fill(Area { left: sun, ..track }, if meadow.dusk() > 0 { theme::ORANGE } else { theme::GOLD });
    let is_day = is_narrow && meadow.dusk() == 0;
    widgets::icon(canvas, if is_day { &icons::SUN } else { &icons::MOON }, 0, right - 12, 1);
    if !is_narrow {
        widgets::icon(canvas, &icons::SUN, 0, sun - 4, 1);
    }
}
