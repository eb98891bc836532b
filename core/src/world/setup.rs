//! Copies a scene into a world's memory, and spawns its creatures.

use bytemuck::Zeroable;

use super::scene::schema::{Place, SpawnRecord};
use super::state::{
    Clock, Ground, Kind, Layout, NO_NODE, NOBODY, Pool, Pools, REGROWTH_SWEEP, Span, State, Stop, Wish,
};
use super::tick::lifecycle;
use super::{Scene, scene::params::Param};
use crate::Hasher;
use crate::map::{Grid, Tile};
use crate::math::{Random, Score, Ticks, Vector, below};
use crate::mind::{Factor, Temperament};
use crate::motion::Move;
use crate::senses::Ring;

pub(super) fn fill(block: &mut [u32], layout: &Layout, scene: &Scene<'_>, seed: u32) -> Clock {
    block.fill(0);
    copy_fixed_pools(block, layout, scene, seed);

    let mut clock = Clock { now: 0, light: Score::ONE, shots: 0, baits: 0, fired: 0, paths_found: 0 };
    let mut pools = Pools::open(layout, &mut clock, block);
    for (index, tile) in pools.tiles.iter_mut().enumerate() {
        *tile = scene.contents.terrain_at(index);
    }
    for (species, (kind, tally)) in (0..).zip(pools.kinds.iter().zip(&mut *pools.tallies)) {
        (tally.seeker, tally.ring) = (NOBODY, Ring::new(Ticks::new(kind.get(Param::PrintLifetime))));
        for slot in kind.slots.range() {
            (pools.animals[slot].species, pools.animals[slot].id) = (species, slot as u32);
        }
    }
    scene.contents.spawns.iter().for_each(|spawn| populate(&mut pools, &spawn));
    clock
}

fn copy_fixed_pools(mut block: &mut [u32], layout: &Layout, scene: &Scene<'_>, seed: u32) {
    let rest = &mut block;
    let kinds: &mut [Kind] = layout.cut(rest, Pool::Kinds);
    let grounds: &mut [Ground] = layout.cut(rest, Pool::Grounds);
    let factors: &mut [Factor] = layout.cut(rest, Pool::Factors);
    let patterns: &mut [Span] = layout.cut(rest, Pool::Patterns);
    let moves: &mut [Move] = layout.cut(rest, Pool::Moves);
    let stops: &mut [Stop] = layout.cut(rest, Pool::Stops);

    for (ground, terrain) in grounds.iter_mut().zip(scene.contents.terrains.iter()) {
        let ticks = u32::from(terrain.regrowth).max(REGROWTH_SWEEP);
        let stages = ticks.div_ceil(REGROWTH_SWEEP).min(15);
        *ground = Ground {
            speed: Score::from_bits(terrain.speed),
            cover: Score::from_bits(terrain.cover),
            stages: stages as u16,
            pace: ((stages * REGROWTH_SWEEP * 256 + ticks / 2) / ticks).min(256) as u16,
        };
    }
    for (stop, record) in stops.iter_mut().zip(scene.contents.nodes.iter()) {
        *stop = Stop { node: record.node(), next: record.next.unwrap_or(NO_NODE).into() };
    }

    let after = |last: Span, count: usize| Span { start: last.end, end: last.end + count as u32 };
    let (mut last, mut factor, mut lines) = (Kind::zeroed(), 0, Span::zeroed());
    for (index, species) in scene.contents.species.iter().enumerate() {
        let share = Layout::share(scene, index, &species);
        let mut name = Hasher::new();
        species.name.bytes().for_each(|byte| name.write(byte.into()));
        let mut kind = Kind {
            values: species.values(),
            food: species.food & layout.grows_food,
            closed: species.closed,
            eats: species.eats,
            attacks: species.attacks,
            fears: species.fears,
            herds: species.herds,
            slots: after(last.slots, share.slots),
            prints: after(last.prints, share.prints),
            patterns: after(last.patterns, species.patterns.iter().count()),
            flights: after(last.flights, share.flights),
            search: after(last.search, share.search),
            random: Random::new(seed).stream(name.finish()),
            temperament: Temperament(species.personality),
            stimuli: Temperament(species.stimuli),
            wishes: Zeroable::zeroed(),
        };
        for reaction in species.reactions.iter() {
            let first = factor;
            for made in reaction.factors.iter().filter_map(|record| record.factor()) {
                factors[factor] = made;
                factor += 1;
            }
            let (count, scale) = ((factor - first) as u8, Score::from_bits(reaction.scale));
            kind.wishes[usize::from(reaction.drive)] =
                Wish { first: first as u16, factors: count, is_stated: 1, scale };
        }
        for (span, script) in patterns[kind.patterns.range()].iter_mut().zip(species.patterns.iter()) {
            lines = after(lines, script.iter().count());
            *span = lines;
            moves[lines.range()]
                .iter_mut()
                .zip(script.iter())
                .for_each(|(line, record)| *line = record.into());
        }
        (kinds[index], last) = (kind, kind);
    }
}

fn populate(pools: &mut Pools<'_>, spawn: &SpawnRecord) {
    let species = usize::from(spawn.species);
    let kind = &pools.kinds[species];
    let mut fallback = None;
    for _ in 0..spawn.count {
        let mut random = lifecycle::next_stream(pools, species);
        let position = match spawn.place {
            Place::Point { x, y } => Some(Vector::from_pixels(x.into(), y.into())),
            Place::Area { x, y, width, height } => {
                let land = pools.land(kind);
                let tries = core::iter::repeat_with(|| {
                    Tile::new(x + below(&mut random, width), y + below(&mut random, height))
                });
                let mut every =
                    (y..y + height).flat_map(|row| (x..x + width).map(move |column| Tile::new(column, row)));
                // An area that is nearly all wall is scanned once, and not for every creature.
                let tile = tries.take(64).find(|&tile| land.is_open(tile));
                fallback = tile.or(fallback).or_else(|| every.find(|&tile| land.is_open(tile)));
                fallback.map(Tile::centre)
            }
        };
        let temperament = spawn.personality.map_or(kind.temperament, Temperament);
        let stimuli = spawn.stimuli.map_or(kind.stimuli, Temperament);
        let Some(Ok(slot)) =
            position.map(|at| lifecycle::spawn(pools, species, at, random, &temperament, &stimuli))
        else {
            return;
        };
        pools.animals[slot].node = spawn.node.unwrap_or(NO_NODE);
        pools.animals[slot].set(State::Hurries, spawn.hurries);
    }
}
