//! Gather food and get home before night.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Length, Score, TICKS_PER_SECOND, Vector};
use tinyfauna_core::world::{Input, TerrainId, World};

use super::effects::{Cue, Effect};
use super::problem::same_name;
use super::rules::Turn;
use super::snapshot::Words;
use super::table::Table;
use super::{Memory, Outcome, Problem};
use crate::Button;

const MAX_FOOD: usize = 64;
/// How near the middle of a tile the player must come to pick it or to be home.
const REACH: Length = Length::from_pixels(18);
const FOOD_POINTS: u16 = 100;
/// For each second of daylight, and each hundredth of health, that is left on getting home.
const SPARE_POINTS: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Meadow {
    food: TerrainId,
    picked: TerrainId,
    /// Every tile that had food at the start.
    bushes: heapless::Vec<Tile, MAX_FOOD>,
    pub(crate) home: Tile,
    pub(crate) need: u32,
    /// In ticks.
    pub(crate) day: u32,
    pub(crate) elapsed: u32,
    pub(crate) gathered: u32,
    pub(crate) baits: u32,
    pub(super) score: u32,
}

impl Meadow {
    pub(super) const KEYS: [&str; 6] = ["gather", "picked", "home", "need", "day", "baits"];
    pub(super) const CONTROLS: &[(&str, &str)] =
        &[("Arrows", "walk"), ("A", "sprint"), ("B", "sneak"), ("X", "bait"), ("Y", "pause")];

    pub(super) fn new(table: Table<'_>) -> Result<Self, Problem> {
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
    pub(crate) fn ripe<M: Memory>(&self, world: &World<M>) -> impl Iterator<Item = Tile> {
        self.bushes.iter().copied().filter(|&tile| world.terrain(tile) == Some(self.food))
    }

    /// How far the light has failed, out of 256. It starts to at two thirds of the day.
    pub(crate) fn dusk(&self) -> u32 {
        (self.elapsed * 768 / self.day).saturating_sub(512)
    }

    pub(super) fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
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

    pub(super) fn after<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Option<Outcome> {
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

    pub(super) fn words(&self) -> [u32; 4] {
        [self.elapsed, self.gathered, self.baits, self.score]
    }

    pub(super) fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
        self.elapsed = words.up_to(self.day)?;
        self.gathered = words.up_to(self.bushes.len() as u32)?;
        self.baits = words.up_to(9)?;
        self.score = words.up_to(Words::MAX_SCORE)?;
        Some(())
    }
}
