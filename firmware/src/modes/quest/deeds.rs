//! What a finished stage does to the world.
//!
//! Deeds are done in their order as the stage ends. One that must wait holds up no other, and when its turn
//! comes it allows for those that have been done since.

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::math::Vector;
use tinyfauna_core::world::{CallId, CreatureId, Refused, SpeciesId, StateId, TerrainId, World};

use super::plan::{Clause, Plan, Role, Sort, Verb};
use crate::game::effects::Effect;
use crate::game::{Memory, Turn};

/// Spawns step through their place's tiles by this prime, which spreads them over it.
const STRIDE: u32 = 7919;
/// The progress of a `change` that has not been tried, and of one that waits for somebody to step aside.
const UNTRIED: u32 = 2;
const WAITING: u32 = 1;
/// The map as no species meets it, on which only solid terrain is closed.
const NO_SPECIES: SpeciesId = SpeciesId::new(u8::MAX);

/// The `spawn` deeds whose places have nowhere to stand, by their places among the clauses.
#[derive(Clone, Copy, Default)]
pub(super) struct Blocked(u64);

impl Blocked {
    pub(super) const fn has(self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }
}

impl Plan {
    /// Makes the deeds of a stage due.
    pub(super) fn begin_deeds(&mut self, stage: u8) {
        for deed in self.clauses.iter_mut().filter(|deed| deed.role == Role::Then && deed.stage == stage) {
            deed.progress = if deed.verb == Verb::Change { UNTRIED } else { deed.count.into() };
        }
    }

    /// Does all that can be done of the deeds of the stages before `stage`.
    #[inline(never)]
    pub(super) fn do_deeds<M: Memory>(&mut self, turn: &mut Turn<'_, M>, stage: u8) -> Blocked {
        let mut blocked = Blocked::default();
        for index in 0..self.clauses.len() {
            let mut deed = self.clauses[index];
            if deed.role != Role::Then || deed.progress == 0 {
                continue;
            }
            let later = Later { clauses: &self.clauses[index + 1..], stage };
            match deed.verb {
                Verb::Change => {
                    // It may open the place of an earlier spawn.
                    if deed.progress == UNTRIED {
                        blocked = Blocked::default();
                    }
                    change(turn, &mut deed, later);
                }
                Verb::Spawn => {
                    let result = spawn(turn.world, &mut deed, later);
                    blocked.0 |= u64::from(result == Err(Refused::Blocked)) << index;
                }
                Verb::Make => {
                    make(turn.world, &deed);
                    deed.progress = 0;
                }
                _ => {
                    if let Some(call) = deed.named(Sort::Call) {
                        turn.call(CallId::new(call), None);
                    }
                    deed.progress = 0;
                }
            }
            self.clauses[index] = deed;
        }
        blocked
    }
}

/// The clauses after a deed, and the first stage that has not ended.
#[derive(Clone, Copy)]
struct Later<'a> {
    clauses: &'a [Clause],
    stage: u8,
}

impl Later<'_> {
    /// What the changes that have been tried would make of a tile, had it been some terrain before them.
    #[inline(never)]
    fn terrain(self, tile: Tile, mut terrain: TerrainId) -> TerrainId {
        for deed in self.clauses {
            let is_tried = deed.verb == Verb::Change && deed.stage < self.stage && deed.progress != UNTRIED;
            if is_tried && deed.patch.contains(tile) && deed.ground().is_none_or(|ground| ground == terrain) {
                terrain = deed.leaves().unwrap_or(terrain);
            }
        }
        terrain
    }

    /// The last `make` that is due for a species.
    fn make(&self, species: SpeciesId) -> Option<&Clause> {
        let is_due = |deed: &&Clause| deed.verb == Verb::Make && deed.stage < self.stage;
        self.clauses.iter().filter(is_due).rfind(|deed| deed.species() == Some(species))
    }
}

fn change<M: Memory>(turn: &mut Turn<'_, M>, deed: &mut Clause, later: Later<'_>) {
    deed.progress = 0;
    let Some(terrain) = deed.leaves() else { return };
    for tile in deed.patch.tiles() {
        if !deed.is_at(turn.world, tile.centre()) {
            continue;
        }
        let terrain = later.terrain(tile, terrain);
        if turn.world.terrain(tile) != Some(terrain) {
            match turn.world.set_terrain(tile, terrain) {
                Ok(()) => turn.effects.show(Effect::Twinkle, tile.centre()),
                Err(_) => deed.progress = WAITING,
            }
        }
    }
}

/// Shares those that are left among the open tiles of the place.
#[inline(never)]
fn spawn<M: Memory>(world: &mut World<M>, deed: &mut Clause, later: Later<'_>) -> Result<(), Refused> {
    let (place, species) = (*deed, deed.species().unwrap_or(NO_SPECIES));
    let open = place.count_tiles(world, Some(species));
    let mut rank = world.now().checked_rem(open).ok_or(Refused::Blocked)?;
    let (each, extra, mut owed) = (deed.progress / open, deed.progress % open, 0_u32);
    // A wide body may not fit a tile. The next takes its share, and so it may take a second round.
    for _ in 0..2 {
        for tile in place.patch.tiles() {
            if !(place.is_at(world, tile.centre()) && world.grid(species).is_open(tile)) {
                continue;
            }
            rank = (rank + STRIDE) % open;
            owed = deed.progress.min(owed + each + u32::from(rank < extra));
            while owed > 0 {
                match bring(world, &place, tile.centre(), later) {
                    Err(Refused::Blocked) => break,
                    result => result?,
                }
                owed -= 1;
                deed.progress -= 1;
            }
            if deed.progress == 0 {
                return Ok(());
            }
        }
    }
    Err(Refused::Blocked)
}

/// Spawns one of what a deed names.
#[inline(never)]
fn bring<M: Memory>(
    world: &mut World<M>,
    deed: &Clause,
    at: Vector,
    later: Later<'_>,
) -> Result<(), Refused> {
    let Some(species) = deed.species() else {
        return world.add_item(deed.item().ok_or(Refused::Unknown)?, at);
    };
    let id = world.spawn(species, at)?;
    later.make(species).map_or(Ok(()), |make| world.set_state(id, state(make)))
}

fn state(make: &Clause) -> Option<StateId> {
    make.named(Sort::State).map(StateId::new)
}

fn make<M: Memory>(world: &mut World<M>, deed: &Clause) {
    let species = deed.species();
    let mut last: Option<CreatureId> = None;
    // They are taken in the order of their ids, since the world cannot be changed while it is read.
    while let Some(id) = (world.creatures().filter(|animal| Some(animal.species()) == species))
        .map(|animal| animal.id())
        .filter(|&id| Some(id) > last)
        .min()
    {
        // The plan has checked that the species has the state.
        let _ = world.set_state(id, state(deed));
        last = Some(id);
    }
}
