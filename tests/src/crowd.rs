//! The `crowd` scene at other sizes, and how lively it must stay, so that speed is never bought with idleness.

use std::fmt;

use anyhow::{Context, Result, ensure};
use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_core::math::{Length, TICKS_PER_SECOND};
use tinyfauna_core::world::{Cause, Event, World};
use tinyfauna_firmware::BuiltIn;
use toml_edit::{DocumentMut, Item, Table, value};

/// How many animals `crowd` has.
pub const ANIMALS: u32 = 256;
/// The tiles along each side of its map.
pub const SIDE: usize = 64;
/// The `limits.search` that it gets when memory is short. On a larger map that would be more.
const SEARCH: i64 = 128;

/// The least kills, trails followed and paths finished, for each 100 animals in a minute.
const FLOORS: [f64; 3] = [8.0, 8.0, 40.0];
/// The least share of the animals that are moving, over the whole run.
const MOVING_FLOOR: f64 = 0.5;
/// The least share of them that are alive at any tick: more than 230 of 256.
const ALIVE_FLOOR: f64 = 0.9;

/// What the animals did in a run.
#[derive(Clone, Debug, Default)]
pub struct Activity {
    /// Living creatures, summed over ticks.
    pub creature_ticks: u64,
    moving: u64,
    kills: u32,
    trails: u32,
    paths: u32,
    /// At the first tick, and at the tick that had the fewest.
    alive: Option<(u32, u32)>,
}

impl Activity {
    /// Notes one of a tick's events.
    pub fn note(&mut self, event: Event) {
        self.kills += u32::from(matches!(event, Event::Died { cause: Cause::Killed(_), .. }));
        self.trails += u32::from(matches!(event, Event::FoundTrail { .. }));
    }

    /// Notes the world after a tick.
    pub fn count<M: AsRef<[u32]> + AsMut<[u32]>>(&mut self, world: &World<M>) {
        let alive = world.creatures().count() as u32;
        self.creature_ticks += u64::from(alive);
        self.moving += world.creatures().filter(|creature| creature.speed() > Length::ZERO).count() as u64;
        self.paths = world.paths_found();
        let (first, fewest) = self.alive.unwrap_or((alive, alive));
        self.alive = Some((first, fewest.min(alive)));
    }

    /// Fails if the animals did too little for their number and the length of the run.
    pub fn check_floors(&self) -> Result<()> {
        let scale = self.creature_ticks as f64 / 100.0 / 60.0 / f64::from(TICKS_PER_SECOND);
        let counts =
            [(self.kills, "kills"), (self.trails, "trails followed"), (self.paths, "paths finished")];
        for ((count, what), floor) in counts.into_iter().zip(FLOORS) {
            ensure!(
                f64::from(count) >= floor * scale,
                "{count} {what}, and the floor is {:.0}",
                floor * scale
            );
        }
        ensure!(self.moving_share() >= MOVING_FLOOR, "only {:.0}% were moving", self.moving_share() * 100.0);
        let (first, fewest) = self.alive.context("no tick was counted")?;
        ensure!(f64::from(fewest) >= f64::from(first) * ALIVE_FLOOR, "only {fewest} of {first} stayed alive");
        Ok(())
    }

    fn moving_share(&self) -> f64 {
        self.moving as f64 / self.creature_ticks as f64
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { kills, trails, paths, .. }, moving) = (self, self.moving_share() * 100.0);
        let fewest = self.alive.map_or(0, |(_, fewest)| fewest);
        write!(out, "{kills} kills, {trails} trails followed, {paths} paths finished, ")?;
        write!(out, "{moving:.0}% moving, at least {fewest} alive")
    }
}

fn document() -> Result<DocumentMut> {
    Ok(BuiltIn::find("crowd").context("there is no crowd")?.source().parse()?)
}

fn spawns(scene: &mut DocumentMut) -> Result<impl Iterator<Item = &mut Table>> {
    Ok(scene["spawn"].as_array_of_tables_mut().context("crowd has no spawns")?.iter_mut())
}

fn compile(scene: &DocumentMut) -> Result<Compiled> {
    Ok(Source::new("crowd.toml", scene.to_string()).compile()?)
}

/// Scales whole numbers that add up to [`ANIMALS`] so that they add up to `animals`.
fn scale<'a>(counts: impl Iterator<Item = &'a mut Item>, animals: u32) {
    let mut sum = 0;
    for count in counts {
        let share = |sum: i64| sum * i64::from(animals) / i64::from(ANIMALS);
        let before = share(sum);
        sum += count.as_integer().unwrap_or(1);
        *count = value(share(sum) - before);
    }
}

/// `crowd` on its own map, with another number of animals in the same proportions.
pub fn with_animals(animals: u32) -> Result<Compiled> {
    compile(&populate(document()?, animals)?)
}

/// `crowd` in which every species learns from three cues: a terrain, a species and an item.
pub fn learners() -> Result<Compiled> {
    let mut scene = document()?;
    for (_, species) in scene["species"].as_table_like_mut().context("there are no species")?.iter_mut() {
        species["learning"]["cues"] = toml_edit::value(toml_edit::Array::from_iter(["bush", "wolf", "bait"]));
    }
    compile(&scene)
}

fn populate(mut scene: DocumentMut, animals: u32) -> Result<DocumentMut> {
    scale(spawns(&mut scene)?.map(|spawn| &mut spawn["count"]), animals);
    if let Some(limits) = scene["limits"]["population"].as_table_like_mut() {
        scale(limits.iter_mut().map(|(_, limit)| limit), animals);
    }
    Ok(scene)
}

/// `crowd`'s animals in a block of rooms, all sent to the far corner, so that all want a path at once.
pub fn rush() -> Result<Compiled> {
    let tile = |x: usize, y: usize| match (x % 8, y % 8) {
        _ if x.is_multiple_of(SIDE - 1) || y.is_multiple_of(SIDE - 1) => '#',
        _ if (x, y) == (3, SIDE - 3) => '@',
        // Each wall has one door, away from those on either side of it.
        (0, along) if along != 2 + x / 8 % 2 * 4 => '#',
        (along, 0) if along != 2 + y / 8 % 2 * 4 => '#',
        _ => '.',
    };
    let rows: Vec<String> = (0..SIDE).map(|y| (0..SIDE).map(|x| tile(x, y)).collect()).collect();
    let mut scene = document()?;
    scene["map"]["tiles"] = value(rows.join("\n"));
    scene["routes"]["rush"]["nodes"] = "[[60, 60], [58, 60]]".parse()?;
    for spawn in spawns(&mut scene)? {
        spawn.retain(|key, _| ["species", "count"].contains(&key));
        spawn["area"] = "[1, 1, 62, 46]".parse()?;
        spawn["route"] = value("rush");
    }
    compile(&scene)
}

/// Copies of `crowd` side by side with no walls between them, so that it keeps its density. There is
/// one player.
pub fn tiled(copies: (usize, usize)) -> Result<Compiled> {
    compile(&tiled_text(copies)?.parse()?)
}

/// The text of that.
pub fn tiled_text((across, down): (usize, usize)) -> Result<String> {
    Ok(populate(spread((across * SIDE, down * SIDE))?, ANIMALS * (across * down) as u32)?.to_string())
}

/// The same cut to a square of some side, which is at least `crowd`'s. Its path searches stay small.
pub fn square(side: usize) -> Result<Compiled> {
    let mut scene = spread((side, side))?;
    scene["limits"]["search"] = value(SEARCH);
    compile(&populate(scene, animals_in_square(side))?)
}

/// How many animals a [`square`] has.
pub const fn animals_in_square(side: usize) -> u32 {
    ANIMALS * (side * side) as u32 / (SIDE * SIDE) as u32
}

fn spread((width, height): (usize, usize)) -> Result<DocumentMut> {
    let mut scene = document()?;
    let rows = scene["map"]["tiles"].as_str().context("crowd has no tiles")?;
    let rows: Vec<Vec<char>> = rows.split_whitespace().map(|row| row.chars().collect()).collect();
    let tile = |x: usize, y: usize| match (x % SIDE, y % SIDE) {
        _ if x.is_multiple_of(width - 1) || y.is_multiple_of(height - 1) => rows[0][0],
        (column, row) if column % (SIDE - 1) == 0 || row % (SIDE - 1) == 0 => '.',
        (column, row) if rows[row][column] == '@' && (column, row) != (x, y) => '.',
        (column, row) => rows[row][column],
    };
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| tile(x, y)).collect()).collect();
    scene["map"]["tiles"] = value(rows.join("\n"));
    Ok(scene)
}
