//! What a rule does when it fires.
//!
//! Deeds are done in their order. One that must wait holds up no other, and when its turn comes it allows for those
//! that have been done since.

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::math::Vector;
use tinyfauna_core::world::{Refused, SpeciesId, TerrainId, World};

use super::clause::{Clause, Role, Sort, Verb};
use super::names::SOUNDS;
use super::plan::{MAX_CLAUSES, Plan};
use super::{Quest, Setback, commands};
use crate::game::effects::Effect;
use crate::game::{Memory, Turn, Words};

/// Spawns step through their place's tiles by this prime, which spreads them over it.
const STRIDE: u32 = 7919;
/// The progress of a `change` that has not been tried, and of one that waits for somebody to step aside.
const UNTRIED: u32 = 2;
const WAITING: u32 = 1;
/// The map as no species meets it, on which only solid terrain is closed.
const NO_SPECIES: SpeciesId = SpeciesId::new(u8::MAX);

/// Some of a plan's clauses, by their places.
pub(super) type Clauses = heapless::Vec<u8, MAX_CLAUSES, u8>;

impl Clause {
    /// Makes a deed due. A spawn adds to those that it has yet to bring.
    pub(super) fn begin(&mut self) {
        self.progress = match self.verb {
            Verb::Change => UNTRIED,
            Verb::Spawn => (self.progress + u32::from(self.count)).min(Words::MAX_TIMER),
            Verb::Say => self.count.into(),
            _ => 1,
        };
    }

    /// Whether it is a deed that has work left. Speech is left to the player.
    fn is_due(&self) -> bool {
        self.role == Role::Then && self.progress > 0 && self.verb != Verb::Say
    }
}

impl Quest {
    /// Does all that can be done of the deeds that are due. It gives the spawns whose places have nowhere to stand.
    #[inline(never)]
    pub(super) fn do_deeds<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Clauses {
        let (mut order, mut blocked) = (Clauses::new(), Clauses::new());
        if !self.plan.clauses.iter().any(Clause::is_due) {
            return blocked;
        }
        for &rule in &self.fired {
            let deeds = (0..)
                .zip(&self.plan.clauses)
                .filter(|(_, deed)| deed.role == Role::Then && deed.rule == rule);
            order.extend(deeds.map(|(index, _)| index));
        }
        for (place, &index) in order.iter().enumerate() {
            let mut deed = self.plan.clauses[usize::from(index)];
            let later = Later { plan: &self.plan, order: &order[place + 1..] };
            match deed.verb {
                _ if !deed.is_due() => continue,
                Verb::Change => {
                    // It may open the place of an earlier spawn.
                    if deed.progress == UNTRIED {
                        blocked.clear();
                    }
                    change(turn, &mut deed, later);
                }
                Verb::Spawn => {
                    let result = spawn(turn.world, &mut deed, later);
                    blocked.extend((result == Err(Refused::Blocked)).then_some(index));
                }
                _ => {
                    self.do_at_once(turn, index, &deed);
                    deed.progress = 0;
                }
            }
            self.plan.clauses[usize::from(index)] = deed;
        }
        blocked
    }

    /// Does a deed that never has to wait.
    #[inline(never)]
    fn do_at_once<M: Memory>(&mut self, turn: &mut Turn<'_, M>, index: u8, deed: &Clause) {
        let count = i32::from(deed.count);
        match (deed.verb, deed.names[0]) {
            (Verb::Give | Verb::Count, Some(name)) => self.add_to_stock(name, count),
            (Verb::Take, Some(name)) => self.add_to_stock(name, -count),
            (Verb::Play, Some((Sort::Sound, sound))) => turn.effects.sound(SOUNDS[usize::from(sound)].1),
            (Verb::Call, _) => deed.call().into_iter().for_each(|call| self.call(turn, call, None)),
            (Verb::Score, _) => self.add_points(deed.count.into()),
            (Verb::Save, _) => turn.effects.asks_to_save = true,
            (Verb::Win, _) => self.win(Some(index)),
            (Verb::Lose, _) => self.lose(Setback::Told, Some(index)),
            _ => commands::give(turn.world, deed, self.plan.place(deed)),
        }
    }
}

/// The deeds that have become due since some deed did.
#[derive(Clone, Copy)]
struct Later<'a> {
    plan: &'a Plan,
    order: &'a [u8],
}

impl<'a> Later<'a> {
    fn deeds(self) -> impl DoubleEndedIterator<Item = &'a Clause> {
        self.order.iter().map(|&index| &self.plan.clauses[usize::from(index)])
    }

    /// What the changes that have been tried would make of a tile, had it been some terrain before them.
    #[inline(never)]
    fn terrain(self, tile: Tile, mut terrain: TerrainId) -> TerrainId {
        for deed in self.deeds().filter(|deed| deed.verb == Verb::Change && deed.progress != UNTRIED) {
            let place = self.plan.place(deed);
            if place.patch.contains(tile) && place.ground.is_none_or(|ground| ground == terrain) {
                terrain = deed.leaves().unwrap_or(terrain);
            }
        }
        terrain
    }

    /// The last `make` for a species.
    fn make(self, species: SpeciesId) -> Option<&'a Clause> {
        self.deeds().rfind(|deed| deed.verb == Verb::Make && deed.species() == Some(species))
    }
}

fn change<M: Memory>(turn: &mut Turn<'_, M>, deed: &mut Clause, later: Later<'_>) {
    deed.progress = 0;
    let (place, Some(terrain)) = (later.plan.place(deed), deed.leaves()) else { return };
    for tile in place.patch.tiles() {
        if !place.has(turn.world, tile.centre()) {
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
    let (place, species) = (later.plan.place(deed), deed.species().unwrap_or(NO_SPECIES));
    let open = place.count_tiles(world, Some(species));
    let mut rank = world.now().checked_rem(open).ok_or(Refused::Blocked)?;
    let (each, extra, mut owed) = (deed.progress / open, deed.progress % open, 0_u32);
    // A wide body may not fit a tile. The next takes its share, and so it may take a second round.
    for _ in 0..2 {
        for tile in place.patch.tiles() {
            if !(place.has(world, tile.centre()) && world.grid(species).is_open(tile)) {
                continue;
            }
            rank = (rank + STRIDE) % open;
            owed = deed.progress.min(owed + each + u32::from(rank < extra));
            while owed > 0 {
                match bring(world, deed, tile.centre(), later) {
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
    later.make(species).map_or(Ok(()), |make| world.set_state(id, make.state()))
}
