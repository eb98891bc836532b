//! A law: one thing has one taker, and what has been delivered stays delivered.

use core::cell::{OnceCell, RefCell};

use heapless::Vec;

use super::company::Scope;
use crate::map::{TILE_SIZE, Tile};
use crate::math::{Length, Vector};
use crate::world::action::Action;
use crate::world::ids::{ItemId, TerrainId};
use crate::world::scene::step::{Known, TargetKind};
use crate::world::skills::SkillId;
use crate::world::store::{CreatureView, ItemDetails, MaybeSpot, squared_distance};

/// An item this near its home has been brought there.
const AT_HOME: Length = Length::from_pixels(24);
/// The most claims of others that it takes in.
const CLAIMS: usize = 12;

/// Says which items of one kind are there for a creature to take.
pub(super) struct Hauling<'c, 'a> {
    creature: &'c CreatureView<'a>,
    kind: ItemId,
    /// These wait until there is an item to ask about.
    stores: OnceCell<Vec<TargetKind, 4>>,
    claims: OnceCell<RefCell<Vec<MaybeSpot, CLAIMS>>>,
}

impl<'c, 'a> Hauling<'c, 'a> {
    pub(super) const fn new(creature: &'c CreatureView<'a>, kind: ItemId) -> Self {
        Self { creature, kind, stores: OnceCell::new(), claims: OnceCell::new() }
    }

    /// A reaction that goes to a `source` for its item takes what its other reactions deliver there.
    #[inline(never)]
    pub(super) fn is_for_taking(&self, at: Vector, item: &ItemDetails, source: Option<TerrainId>) -> bool {
        let is_at_source = source.is_some_and(|source| {
            self.stores().contains(&TargetKind::Terrain(source)) && self.is_by(source, at)
        });
        (is_at_source || !self.is_delivered(at, item)) && !self.is_claimed(at)
    }

    fn stores(&self) -> &[TargetKind] {
        self.stores.get_or_init(|| stores(self.creature, self.kind))
    }

    /// Whether a place is on a terrain, or beside it.
    fn is_by(&self, terrain: TerrainId, at: Vector) -> bool {
        let steps = [-TILE_SIZE, 0, TILE_SIZE];
        let round_it = steps.iter().flat_map(|&y| steps.map(|x| at + Vector::from_pixels(x, y)));
        let mut bytes = round_it.filter_map(|place| self.creature.land().get(Tile::at(place)?));
        bytes.any(|byte| usize::from(byte & 0x0F) == terrain.index())
    }

    /// Whether one of its own species has put an item down, or the item is where it would take it anyway.
    fn is_delivered(&self, at: Vector, item: &ItemDetails) -> bool {
        let (creature, world) = (self.creature, &self.creature.world);
        let giver = item
            .giver
            .get()
            .map(|id| world.tables.layout.slot(id))
            .filter(|&slot| slot < world.creatures.len());
        if giver.is_some_and(|slot| world.creatures[slot].species == creature.me.species) {
            return true;
        }
        self.stores().iter().any(|&store| match store {
            TargetKind::Terrain(terrain) => self.is_by(terrain, at),
            TargetKind::Known(Known::Home) => at.is_within(creature.me.home.position(), AT_HOME),
            _ => giver.is_some_and(|slot| stores(&world.creature(slot), self.kind).contains(&store)),
        })
    }

    /// Each claim counts for one item, as several may lie in a heap.
    fn is_claimed(&self, at: Vector) -> bool {
        let mut claims = self.claims.get_or_init(|| RefCell::new(self.claims())).borrow_mut();
        let claim = claims.iter().position(|&claim| claim == MaybeSpot::some(at));
        claim.map(|claim| claims.swap_remove(claim)).is_some()
    }

    /// Where its neighbours are going to take one, unless it is under half as far from there.
    fn claims(&self) -> Vec<MaybeSpot, CLAIMS> {
        let (creature, mut claims) = (self.creature, Vec::new());
        let range = creature.species.green().max(creature.species.smell()).pixels();
        Scope::of(!1, range).each(creature, &mut |slot, _| {
            let other = &creature.world.creatures[slot];
            let Some(place) = other.mind.progress.destination.place().filter(|_| other.is(Action::Own))
            else {
                return;
            };
            let taker = creature.world.creature(slot);
            let takes = taker.step().is_some_and(|step| step.target() == TargetKind::Item(self.kind))
                && taker.reaction().is_some_and(|row| row.steps().iter().any(|step| step.takes(self.kind)));
            if takes
                && squared_distance(creature.me.position, place)
                    >= squared_distance(other.position, place) / 4
            {
                claims.push(MaybeSpot::some(place)).ok();
            }
        });
        claims
    }
}

/// Where a creature's reactions take a kind of item: the last target between picking it up and putting it down.
#[inline(never)]
fn stores(creature: &CreatureView<'_>, kind: ItemId) -> Vec<TargetKind, 4> {
    let mut stores = Vec::new();
    for reaction in creature.reactions() {
        let carrying = reaction.steps().iter().skip_while(|step| !step.takes(kind));
        let mut store = None;
        for step in carrying {
            match step.target() {
                _ if step.is(SkillId::Drop) => _ = store.take().map(|store| stores.push(store)),
                TargetKind::None | TargetKind::Item(_) => {}
                target => store = Some(target),
            }
        }
    }
    stores
}
