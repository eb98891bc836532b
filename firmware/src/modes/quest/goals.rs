//! How far each goal has got, and where the player should go for it.

use tinyfauna_core::map::{Grid, Tile, line_of_sight};
use tinyfauna_core::math::{Length, Score, TICKS_PER_SECOND, Vector};
use tinyfauna_core::senses::Zone;
use tinyfauna_core::world::{Creature, SpeciesId, TerrainId, World};

use super::plan::{Clause, Nearest, Verb};
use crate::game::{Memory, Turn};

/// How near the player must come to an item, to an animal, or to the middle of a tile that cannot be entered.
const REACH: Length = Length::from_pixels(14);
/// One who trusts the player this much is tame.
const FRIEND: Score = Score::percent(80);
/// Suspicion rises by this much in a tick of being watched, and otherwise falls by one.
const SUSPICION: u32 = 3;

/// Whether an animal is the player's friend.
pub(super) fn is_tame(animal: &Creature<'_>, player: &Creature<'_>) -> bool {
    animal.acquaintances().any(|(who, trust)| who == player.id() && trust >= FRIEND)
}

/// The suspicion at which an `unseen` goal is broken.
pub(super) fn patience(clause: &Clause) -> u32 {
    u32::from(clause.count) * SUSPICION * u32::from(TICKS_PER_SECOND)
}

/// Whether an animal has its eyes on the player now, and does not just remember it.
fn is_watching<M: Memory>(world: &World<M>, animal: &Creature<'_>, player: &Creature<'_>) -> bool {
    animal.zone() != Zone::Grey
        && animal.target() == Some(player.id())
        && animal.last_seen().is_some_and(|seen| seen.is_within(player.position(), REACH))
        && line_of_sight(&world.grid(SpeciesId::PLAYER), animal.position(), player.position())
}

/// The tile of a clause's place that the player is on, or is up against.
fn touched<M: Memory>(world: &World<M>, clause: &Clause, player: &Creature<'_>) -> Option<Tile> {
    let beside =
        |degrees| Vector::polar(tinyfauna_core::math::Angle::from_degrees(degrees), Length::from_pixels(8));
    let ways = [Vector::ZERO, beside(0), beside(90), beside(180), beside(270)];
    // A named place must be entered, so that a wall beside it keeps the player out.
    let ways = &ways[..if clause.ground().is_some() { 5 } else { 1 }];
    ways.iter().map(|&way| player.position() + way).find(|&at| clause.is_at(world, at)).and_then(Tile::at)
}

/// Has the player pick up one of what a `gather` clause names, and says where from.
#[inline(never)]
pub(super) fn gather<M: Memory>(turn: &mut Turn<'_, M>, clause: &Clause, floor: TerrainId) -> Option<Vector> {
    let player = turn.world.player(0)?;
    if let Some(kind) = clause.item() {
        let here = player.position();
        return turn.world.remove_item(kind, here, REACH);
    }
    let tile = touched(turn.world, clause, &player)?;
    // The start may have been built over.
    let start = Tile::at(player.home()).filter(|&start| turn.world.grid(SpeciesId::PLAYER).is_open(start));
    let start =
        start.and_then(|start| turn.world.terrain(start)).filter(|&start| Some(start) != clause.ground());
    let left = clause.leaves().or(start).unwrap_or(floor);
    (Some(left) != clause.ground() && turn.world.set_terrain(tile, left).is_ok()).then_some(tile.centre())
}

/// Brings a goal's progress up to date, unless that is a count of things done. It returns the nearest animal or
/// item that the goal still wants.
#[inline(never)]
pub(super) fn measure<M: Memory>(world: &World<M>, clause: &mut Clause, seconds: u32) -> Option<Vector> {
    let player = world.player(0)?;
    let (species, mut wanted, mut count) = (clause.species(), Nearest::to(player.position()), 0_u32);
    if let Some(species) =
        species.filter(|&species| clause.verb == Verb::Protect && species != SpeciesId::PLAYER)
    {
        count = world.population(species);
    } else if species.is_some() || clause.verb == Verb::Unseen {
        for animal in
            world.creatures().filter(|animal| species.is_none_or(|species| animal.species() == species))
        {
            let counts = match clause.verb {
                Verb::Reach => animal.position().is_within(player.position(), REACH),
                _ if animal.is_downed() => continue,
                Verb::Herd => clause.is_at(world, animal.position()),
                Verb::Tame => is_tame(&animal, &player),
                Verb::Unseen => is_watching(world, &animal, &player) && !is_tame(&animal, &player),
                _ => false,
            };
            if counts {
                count += 1;
            } else {
                wanted.offer(animal.position());
            }
        }
    } else if let Some(kind) = clause.item() {
        world.items().filter(|item| item.kind() == kind).for_each(|item| wanted.offer(item.position()));
    } else if clause.verb == Verb::Reach {
        count = touched(world, clause, &player).is_some().into();
    }
    clause.progress = match clause.verb {
        Verb::Gather | Verb::Hunt => clause.progress,
        Verb::Survive => seconds.min(clause.count.into()),
        Verb::Unseen if count > 0 => clause.progress.saturating_add(SUSPICION),
        Verb::Unseen => clause.progress.saturating_sub(1),
        _ => count,
    };
    wanted.found
}
