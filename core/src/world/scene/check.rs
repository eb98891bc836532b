//! Refuses a compiled scene that makes no sense, so that a world can trust what it is given.

use super::params::{Param, Values};
use super::schema::{Contents, Place, Ranges, SpeciesRecord};
use super::{MAX_ITEMS, MAX_MOVES, MAX_NODES, MAX_PATTERNS, MAX_SPAWNS, SEARCH_NODES};
use crate::map::TILE_SIZE;
use crate::math::Score;
use crate::mind::Stimulus;
use crate::world::stored::{FormatError, List, require};
use crate::world::{Drive, MAX_CREATURES, MAX_MAP_SIDE, MAX_PLAYERS, MAX_SPECIES, MAX_TERRAINS};

type Checked = Result<(), FormatError>;

pub(super) fn contents(scene: &Contents<'_>) -> Checked {
    let (width, height) = (scene.width, scene.height);
    require([width, height].iter().all(|side| (1..=MAX_MAP_SIDE).contains(side)), "the map's size")?;
    require(scene.tiles.len() == scene.tile_count().div_ceil(2), "the number of tiles")?;
    require(
        scene.shots.max(scene.baits) <= MAX_ITEMS && SEARCH_NODES.contains(&scene.search_nodes),
        "a limit",
    )?;

    let terrains = each(scene.terrains, MAX_TERRAINS, |terrain| {
        require(terrain.speed.max(terrain.cover) <= Score::ONE.to_bits(), "a terrain's speed or cover")
    })?;
    require((0..scene.tile_count()).all(|tile| usize::from(scene.terrain_at(tile)) < terrains), "a tile")?;

    let mut room = heapless::Vec::<u32, MAX_SPECIES>::new();
    let mut related = 0;
    each(scene.species, MAX_SPECIES, |record| {
        let most = if room.is_empty() { MAX_PLAYERS as u32 } else { MAX_CREATURES };
        require(record.limit <= most && room.push(record.limit).is_ok(), "a population limit")?;
        related |= record.eats | record.attacks | record.fears | record.herds;
        species(&record)
    })?;
    require(!room.is_empty() && room[1..].iter().sum::<u32>() <= MAX_CREATURES, "the population limits")?;
    require(related.checked_shr(room.len() as u32).unwrap_or(0) == 0, "a relation to no species")?;

    let is_on_map = |x: u16, y: u16| x / (TILE_SIZE as u16) < width && y / (TILE_SIZE as u16) < height;
    let nodes =
        each(scene.nodes, MAX_NODES, |node| require(is_on_map(node.x, node.y), "a node off the map"))?;
    let is_node = |node: Option<u16>| node.is_none_or(|node| usize::from(node) < nodes);
    require(scene.nodes.iter().all(|node| is_node(node.next)), "a route")?;

    each(scene.spawns, MAX_SPAWNS, |spawn| {
        let left = room.get_mut(usize::from(spawn.species)).filter(|left| **left >= spawn.count);
        *left.ok_or(FormatError::Nonsense("a spawn beyond its species' limit"))? -= spawn.count;
        let fits = |start: u16, length: u16, side: u16| length > 0 && start.saturating_add(length) <= side;
        let is_placed = match spawn.place {
            Place::Point { x, y } => is_on_map(x, y),
            Place::Area { x, y, width: across, height: down } => {
                fits(x, across, width) && fits(y, down, height)
            }
        };
        require(is_placed && is_node(spawn.node), "a spawn's place or route")?;
        spawn.personality.iter().try_for_each(ranges)?;
        spawn.stimuli.iter().try_for_each(stimuli)
    })?;
    each(scene.settings, usize::MAX, |_| Ok(())).map(drop)
}

fn species(record: &SpeciesRecord<'_>) -> Checked {
    let mut values = Values::DEFAULT;
    each(record.values, usize::MAX, |(number, value)| {
        require(values.set(number.into(), value), "a species' value")
    })?;
    let rising = |params: &[Param]| params.is_sorted_by_key(|&param| values.get(param));
    require(rising(&[Param::Walk, Param::Run]), "a species' speeds")?;
    require(rising(&[Param::Red, Param::Yellow, Param::Green]), "a species' zones")?;
    ranges(&record.personality)?;
    stimuli(&record.stimuli)?;
    each(record.reactions, Drive::ALL.len(), |reaction| {
        let is_known = usize::from(reaction.drive) < Drive::ALL.len();
        require(is_known && reaction.scale <= Score::ONE.to_bits(), "a reaction")?;
        each(reaction.factors, Stimulus::COUNT, |factor| require(factor.factor().is_some(), "a curve"))
            .map(drop)
    })?;
    each(record.patterns, MAX_PATTERNS, |moves| each(moves, MAX_MOVES, |_| Ok(())).map(drop)).map(drop)
}

fn ranges(ranges: &Ranges) -> Checked {
    require(ranges.iter().all(|[least, most]| least <= most), "a backwards range")
}

fn stimuli(stimuli: &Ranges) -> Checked {
    require(stimuli[Stimulus::Health.index()][0] > 0, "a creature that starts dead")?;
    ranges(stimuli)
}

/// Checks each record of a list, and counts them.
fn each<'a, T: serde::Deserialize<'a>>(
    list: List<'a, T>,
    most: usize,
    mut check: impl FnMut(T) -> Checked,
) -> Result<usize, FormatError> {
    list.checked().try_fold(0, |count, record| {
        require(count < most, "too long a list")?;
        check(record?).map(|()| count + 1)
    })
}
