//! `[terrain.NAME]`, and the kinds that every scene has.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::values::{Records, check_name, score, sprite, tint};
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section};
use crate::math::TICKS_PER_SECOND;
use crate::world::MAX_TERRAINS;
use crate::world::decode::Text;
use crate::world::scene::schema::{TerrainLookRecord, TerrainRecord};

#[derive(Clone, Debug)]
pub(super) struct Terrain {
    pub(super) name: String,
    /// None if another terrain has taken it, or it is only for map files.
    pub(super) symbol: Option<char>,
    sprite: Option<(String, u32)>,
    tint: Option<[u8; 3]>,
    /// The name of the terrain that it is drawn over.
    over: Option<String>,
    is_solid: bool,
    blocks_sight: bool,
    takes_prints: bool,
    speed: f64,
    cover: f64,
    pub(super) regrowth: f64,
    /// Sets of species.
    crossed_by: u32,
    closed_to: u32,
    is_stated: bool,
}

pub(super) struct Terrains(pub(super) Vec<Terrain>);

const KEYS: [&str; 12] = [
    "symbol",
    "sprite",
    "tint",
    "over",
    "solid",
    "blocks_sight",
    "prints",
    "speed",
    "cover",
    "food",
    "crossed_by",
    "closed_to",
];

fn plain(name: &str, symbol: Option<char>) -> Terrain {
    Terrain {
        name: name.into(),
        symbol,
        sprite: None,
        tint: None,
        over: None,
        is_solid: false,
        blocks_sight: false,
        takes_prints: true,
        speed: 1.0,
        cover: 0.0,
        regrowth: 0.0,
        crossed_by: 0,
        closed_to: 0,
        is_stated: false,
    }
}

fn built_in() -> Vec<Terrain> {
    let solid = |name, symbol| Terrain { is_solid: true, blocks_sight: true, ..plain(name, Some(symbol)) };
    std::vec![
        plain("ground", Some('.')),
        solid("wall", '#'),
        Terrain { takes_prints: false, speed: 0.6, ..plain("water", Some('~')) },
        Terrain { regrowth: 30.0, ..plain("grass", Some(',')) },
        Terrain { blocks_sight: true, speed: 0.8, cover: 0.7, ..plain("bush", Some('*')) },
        solid("tree", 'T'),
        solid("rock", 'o'),
        Terrain { blocks_sight: false, ..solid("fence", '+') },
    ]
}

pub(super) fn read(scene: &Section<'_>, species: &[String]) -> Result<Terrains, Error> {
    let mut terrains = built_in();
    for (count, field) in scene.entries("terrain")?.fields.iter().enumerate() {
        check_name(&field.name).map_err(|why| field.key_error(why))?;
        if count == MAX_TERRAINS {
            return Err(field.key_error(format!("there are more than the limit of {MAX_TERRAINS} terrains")));
        }
        let index = terrains.iter().position(|terrain| terrain.name == field.name).unwrap_or_else(|| {
            terrains.push(plain(&field.name, None));
            terrains.len() - 1
        });
        let section = field.table(&KEYS)?;
        if let Some(given) = section.get("symbol") {
            let symbol = given.symbol()?;
            let rival =
                terrains.iter_mut().find(|other| other.symbol == Some(symbol) && other.name != field.name);
            match rival {
                _ if symbol == '@' => return Err(given.error("`@` is where a player starts")),
                Some(rival) if rival.is_stated => {
                    return Err(given.error(format!("`{symbol}` is already `{}`", rival.name)));
                }
                Some(rival) => rival.symbol = None,
                None => {}
            }
            terrains[index].symbol = Some(symbol);
        }
        terrains[index].change(&section, species)?;
    }
    let mut terrains = Terrains(terrains);
    for field in &scene.entries("terrain")?.fields {
        if let Some(over) = field.entries()?.get("over") {
            terrains.keep(over)?;
        }
    }
    Ok(terrains)
}

/// A set of species or terrains, from a list of their names.
pub(super) fn set_of(field: &Field<'_>, what: &str, names: &[impl AsRef<str>]) -> Result<u32, Error> {
    field.items().iter().try_fold(0, |set, item| Ok(set | 1 << item.one_of(what, names)?))
}

impl Terrain {
    pub(super) fn hides(&self) -> bool {
        self.cover > 0.0 || self.blocks_sight
    }

    fn change(&mut self, section: &Section<'_>, species: &[String]) -> Result<(), Error> {
        let solid = section.read("solid", Field::flag)?;
        // A new solid terrain hides what is behind it unless it says otherwise.
        let hides = self.blocks_sight || solid == Some(true) && !self.is_solid;
        *self = Self {
            sprite: sprite(section)?,
            tint: section.read("tint", tint)?,
            over: section.read("over", Field::word)?,
            is_solid: solid.unwrap_or(self.is_solid),
            blocks_sight: section.read("blocks_sight", Field::flag)?.unwrap_or(hides),
            takes_prints: section.read("prints", Field::flag)?.unwrap_or(self.takes_prints),
            speed: section.read("speed", |speed| speed.number(0.05..=1.0, ""))?.unwrap_or(self.speed),
            cover: section.read("cover", Field::share)?.unwrap_or(self.cover),
            regrowth: section.read("food", food)?.unwrap_or(self.regrowth),
            crossed_by: section.read("crossed_by", |names| set_of(names, "species", species))?.unwrap_or(0),
            closed_to: section.read("closed_to", |names| set_of(names, "species", species))?.unwrap_or(0),
            is_stated: true,
            ..self.clone()
        };
        match section.get("crossed_by") {
            Some(field) if !self.is_solid => Err(field
                .key_error("everyone crosses terrain that is not solid")
                .with_help("add `solid = true`")),
            _ => Ok(()),
        }
    }
}

fn food(field: &Field<'_>) -> Result<f64, Error> {
    let seconds = field.number(0.0..=2000.0, "seconds")?;
    if seconds > 0.0 && seconds < 1.0 {
        field.number(1.0..=2000.0, "seconds, or 0 for no food")
    } else {
        Ok(seconds)
    }
}

impl Terrains {
    pub(super) fn names(&self) -> Vec<&str> {
        self.0.iter().map(|terrain| terrain.name.as_str()).collect()
    }

    /// The place of the terrain that a field names, which is then kept even if the map has none of it.
    pub(super) fn keep(&mut self, field: &Field<'_>) -> Result<usize, Error> {
        let place = field.one_of("terrain", &self.names())?;
        self.0[place].is_stated = true;
        Ok(place)
    }

    /// The names of the pictures of those that are stated, or are in a set.
    pub(super) fn sprites(&self, used: u16) -> impl Iterator<Item = &str> {
        let shown =
            self.0.iter().enumerate().filter(move |(at, terrain)| terrain.is_stated || used >> at & 1 != 0);
        shown.map(|(_, terrain)| terrain.sprite.as_ref().map_or(&terrain.name, |(name, _)| name).as_str())
    }

    /// Each one's tint and what it is drawn over, or nothing if none says.
    pub(super) fn look_records(&self) -> Records {
        let place = |name: &String| self.0.iter().position(|other| other.name == *name).map(|at| at as u8);
        let looks = self.0.iter().map(|terrain| TerrainLookRecord {
            tint: terrain.tint,
            over: terrain.over.as_ref().and_then(place),
        });
        let is_plain = looks.clone().all(|look| look == TerrainLookRecord::default());
        Records::of(looks.filter(|_| !is_plain))
    }

    /// Drops built-in kinds that the map does not use until the rest fit the limit, and says if they do.
    pub(super) fn fit(&mut self, tiles: &mut [u8]) -> bool {
        for index in (0..self.0.len() as u8).rev() {
            if self.0.len() > MAX_TERRAINS && !self.0[usize::from(index)].is_stated && !tiles.contains(&index)
            {
                self.0.remove(index.into());
                tiles.iter_mut().filter(|tile| **tile > index).for_each(|tile| *tile -= 1);
            }
        }
        self.0.len() <= MAX_TERRAINS
    }

    /// The set of terrains that a species may not stand on.
    pub(super) fn closed_to(&self, species: usize, flies: bool) -> u16 {
        let has = |set: u32| set >> species & 1 != 0;
        let is_closed = |terrain: &Terrain| {
            has(terrain.closed_to) || terrain.is_solid && !flies && !has(terrain.crossed_by)
        };
        self.0.iter().enumerate().map(|(index, terrain)| u16::from(is_closed(terrain)) << index).sum()
    }

    pub(super) fn records(&self) -> Records {
        let symbols: Vec<String> =
            self.0.iter().map(|terrain| terrain.symbol.unwrap_or(' ').into()).collect();
        Records::of(self.0.iter().zip(&symbols).map(|(terrain, symbol)| TerrainRecord {
            name: Text::new(&terrain.name),
            symbol: Text::new(symbol),
            sprite: terrain.sprite.as_ref().map(|(name, line)| (Text::new(name), *line)),
            is_solid: terrain.is_solid,
            blocks_sight: terrain.blocks_sight,
            takes_prints: terrain.takes_prints,
            speed: score(terrain.speed).to_bits(),
            cover: score(terrain.cover).to_bits(),
            regrowth: (terrain.regrowth * f64::from(TICKS_PER_SECOND)).round() as u16,
        }))
    }
}
