//! `[limits]`, and the defaults that follow from the rest of a scene.

use core::ops::RangeInclusive;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::Room;
use super::game::Arrivals;
use super::spawns::{Spawn, Spawns};
use super::species::Species;
use super::things::Things;
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section};
use crate::motion::atlas_words;
use crate::world::limits::{MAX_ITEMS, SEARCH_NODES, search_words};
use crate::world::scene::params::{Param, Values};
use crate::world::{ItemId, MAX_CREATURES, MAX_PLAYERS};

pub(super) const KEYS: [&str; 6] = ["population", "shots", "baits", "search", "items", "calls"];

/// The limit of a species that the scene never spawns, for a game to use.
const UNSPAWNED: u32 = 8;
/// Room for a species that breeds, as a multiple of those spawned.
const GROWTH: u32 = 4;

/// The usual room for shots. Half of it is left for animals, however many the players fire.
pub(super) const SHOTS: u32 = 48;

/// An ample search keeps long paths for about this many of a species at once.
const TRAVELLERS: usize = 100;
/// Room for items that come and go, such as carcasses, beyond those that are placed.
const SPARE_ITEMS: u32 = 24;

/// The limits that are not a species'.
pub(super) struct Limits {
    pub(super) shots: u16,
    pub(super) baits: u16,
    pub(super) items: u16,
    pub(super) calls: u16,
    /// The size of each species' search: an ample one, and one for a scene that must be as small as it can.
    pub(super) search: u16,
    pub(super) frugal_search: u16,
}

pub(super) fn read(
    limits: &Section<'_>,
    size: (u16, u16),
    species: &[Species<'_>],
    spawns: &Spawns<'_>,
    things: &Things,
    arrivals: &Arrivals,
    room: Room,
) -> Result<Limits, Error> {
    let limit = |key: &str, range: RangeInclusive<u16>, default: u32| {
        let given =
            limits.read(key, |field| field.whole((*range.start()).into()..=(*range.end()).into(), ""))?;
        Ok::<u16, Error>(given.unwrap_or(default.clamp((*range.start()).into(), (*range.end()).into())) as u16)
    };
    let anyone = |param: Param| species.iter().flat_map(Species::forms).any(|form| form.values.has(param));
    let placed = |is_bait: bool| {
        let kinds =
            spawns.items.iter().filter(|placed| (ItemId::new(placed.item) == ItemId::BAIT) == is_bait);
        kinds.map(|placed| placed.count).sum::<u16>()
    };
    let arriving_baits = arrivals.items[ItemId::BAIT.index()];
    let arriving_items = arrivals.items.iter().sum::<u32>() - arriving_baits;
    let has_items = anyone(Param::Carcass) || things.items.len() > 2;
    let frugal = if usize::from(size.0) * usize::from(size.1) > 96 * 96 { 1024 } else { 128 };
    let ample = atlas_words(size, TRAVELLERS)
        .saturating_sub(search_words(0))
        .div_ceil(search_words(1) - search_words(0));
    let shots = match room {
        _ if !anyone(Param::ShotSpeed) => 0,
        Room::Ample => ample_shots(&species[0]),
        Room::Frugal => SHOTS,
    };
    Ok(Limits {
        shots: limit("shots", 0..=MAX_ITEMS, shots)?,
        baits: limit("baits", placed(true)..=MAX_ITEMS, u32::from(placed(true)).max(16) + arriving_baits)?,
        items: limit(
            "items",
            placed(false)..=MAX_ITEMS,
            u32::from(placed(false)) + arriving_items + u32::from(has_items) * SPARE_ITEMS,
        )?,
        calls: limit("calls", 0..=MAX_ITEMS, if things.calls.is_empty() { 0 } else { 16 })?,
        search: limit("search", SEARCH_NODES, frugal.max(ample as u32))?,
        frugal_search: limit("search", SEARCH_NODES, frugal)?,
    })
}

/// Room for shots when every player fires without a pause.
fn ample_shots(players: &Species<'_>) -> u32 {
    let in_flight = |values: &Values| values.shot_ticks().div_ceil(values.shot_every().get().max(1));
    let armed = players.forms().filter(|form| form.values.has(Param::ShotSpeed));
    let each = armed.map(|form| in_flight(&form.values)).max().unwrap_or(0);
    SHOTS.max(u32::from(each) * players.limit + SHOTS / 2)
}

/// Works out each species' room for creatures and prints.
pub(super) fn set_limits(
    limits: &Section<'_>,
    spawns: &[Spawn<'_>],
    arrivals: &Arrivals,
    all: &mut [Species<'_>],
) -> Result<(), Error> {
    let too_many = |field: &Field<'_>, most: u32, what: &str| {
        field.error(format!("there are more than the limit of {most} {what}"))
    };
    let (mut spawned, mut total) = (std::vec![0u32; all.len()], 0u32);
    for Spawn { record, field, .. } in spawns {
        let count = &mut spawned[usize::from(record.species)];
        *count = count.saturating_add(record.count);
        total = total.saturating_add(if record.species > 0 { record.count } else { 0 });
        if spawned[0] > MAX_PLAYERS as u32 {
            return Err(too_many(field, MAX_PLAYERS as u32, "players"));
        } else if total > MAX_CREATURES {
            return Err(too_many(field, MAX_CREATURES, "creatures"));
        }
    }

    let names: Vec<String> = all.iter().map(|species| species.name.clone()).collect();
    let stated = limits.read("population", |table| table.table(&names))?.unwrap_or_default();
    let mut spare = MAX_CREATURES - total;
    for (index, (species, spawned)) in all.iter_mut().zip(spawned).enumerate() {
        let most = if index == 0 { MAX_PLAYERS as u32 } else { spawned + spare };
        let usual = match spawned {
            _ if index == 0 => spawned,
            0 => UNSPAWNED,
            _ if species.forms().any(|form| form.values.has(Param::Breed)) => spawned * GROWTH,
            _ => spawned,
        };
        let usual = usual.max(spawned + arrivals.creatures[index]).max(arrivals.largest_group[index]);
        let given = stated
            .read(&species.name, |limit| limit.whole(spawned..=most, "(the least is the number spawned)"))?;
        species.limit = given.unwrap_or(usual.min(most));
        spare -= if index == 0 { 0 } else { species.limit - spawned };
        if !species.keeps_prints {
            let most =
                species.forms().map(|form| prints_to_keep(&form.values, species.limit, index == 0)).max();
            species.usual.values.set(Param::PrintsKept as usize, most.unwrap_or(0));
        }
    }
    Ok(())
}

/// Players have room for a whole lifetime of prints at a sprint, and creatures for one at a walk.
fn prints_to_keep(values: &Values, limit: u32, is_player: bool) -> u16 {
    let number = |param| u64::from(values.get(param));
    let eighths = number(if is_player { Param::Run } else { Param::Walk }).div_ceil(32);
    let each = (number(Param::PrintLifetime) * eighths).checked_div(number(Param::PrintSpacing) * 8);
    each.map_or(0, |each| u16::try_from((each + 2) * u64::from(limit)).unwrap_or(u16::MAX))
}
