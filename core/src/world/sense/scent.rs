//! Footprints under its nose.

use super::relations;
use crate::math::{Length, Score, Vector};
use crate::senses::{Finder, Print, Slot, Tracker};
use crate::world::ids::CreatureId;
use crate::world::scene::params::Param;
use crate::world::store::{CreatureView, Tally};

/// Of the prints in one spot, it can tell this many apart: the newest.
const MOST: usize = 48;

#[inline(never)]
fn find(
    creature: &CreatureView<'_>,
    species: usize,
    at: Vector,
    radius: Length,
    wanted: &dyn Fn(u32, u8) -> bool,
) -> Option<Print> {
    let (region, population) = (&creature.world.region, &creature.world.tables.populations[species]);
    let ground = (
        &region.pool::<Slot>()[population.prints.range()],
        &region.pool::<u16>()[population.buckets(species)],
    );
    region.pool::<Tally>()[species].ring.freshest(ground, at, radius, MOST, wanted)
}

/// The freshest print of its prey's under its nose, players' first. A scent tempts it at half the hunger
/// that a sight does.
#[inline]
pub(super) fn sniff(creature: &CreatureView<'_>) -> Option<Print> {
    let (me, own) = (creature.me, creature.species);
    let printers = creature.world.tables.layout.printers;
    if (own.eats | own.attacks) & printers == 0 || !own.has(Param::Nose) || me.mind.intent.setback().is_some()
    {
        return None;
    }
    let species = relations::prey(creature, own.appetite() * Score::HALF) & printers;
    let is_prey = |owner: u32, _| owner != me.id && !creature.is_friend(CreatureId::new(owner));
    let places = (0..creature.world.tables.populations.len()).filter(|place| species >> place & 1 != 0);
    places.into_iter().find_map(|place| find(creature, place, me.position, own.nose(), &is_prey))
}

/// Calls `read` with the ground that someone's prints are on, and their print at a place if there is one.
fn with_trail(
    creature: &CreatureView<'_>,
    owner: CreatureId,
    at: Vector,
    read: impl FnOnce(&Finder<'_>, Option<Print>) -> Option<Print>,
) -> Option<Print> {
    let species = creature.world.creatures.get(creature.world.tables.layout.slot(owner))?.species;
    let ground: &Finder<'_> = &|at, radius, wanted| find(creature, species.into(), at, radius, wanted);
    read(ground, ground(at, Length::ZERO, &|whose, _| whose == owner.get()))
}

/// The print after its target's print at a place.
pub(crate) fn onward_print(creature: &CreatureView<'_>, owner: CreatureId, at: Vector) -> Option<Print> {
    with_trail(creature, owner, at, |ground, last| Tracker::onward(ground, last?))
}

/// A print under its nose to follow: any prey's if it has no target. Once it has followed a trail to its
/// end, only a later print is news.
pub(crate) fn pick_up_trail(creature: &CreatureView<'_>) -> Option<Print> {
    let (focus, position, nose) = (&creature.me.mind.focus, creature.me.position, creature.species.nose());
    let Some(owner) = focus.target.get() else { return sniff(creature) };
    with_trail(creature, owner, focus.seen.position(), |ground, last| match last {
        _ if nose == Length::ZERO => None,
        Some(last) => Tracker::regained(ground, last, position, nose),
        None => ground(position, nose, &|whose, _| whose == owner.get()),
    })
}
