//! Having young.

use rand_core::RngCore;

use super::lifecycle;
use crate::math::Random;
use crate::mind::Stimulus;
use crate::senses::KnownPlace;
use crate::world::event::Event;
use crate::world::sense;
use crate::world::store::{Lineage, Pools, SpeciesData, Who};

pub(crate) struct Breeding {
    pub(super) breed: fn(&mut Pools<'_>, usize, &SpeciesData),
}

impl Breeding {
    pub(crate) const SYSTEM: Self = Self { breed };
}

/// Has one young, if its species has room and it is not crowded. That inherits with mutation, and knows the places that its parent does.
fn breed(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData) {
    if sense::is_crowded(&pools.creature(slot)) {
        return;
    }
    let random = Random::new(pools.creatures[slot].random.next_u32());
    let parent = &pools.creatures[slot];
    let (id, personality, home, number) =
        (parent.id(), parent.personality, parent.home, usize::from(parent.species));
    let (population, usual) = (&pools.tables.populations[number], &pools.tables.species[number]);
    let Some(at) = pools.tables.layout.walls(pools.tiles, usual).nudge(parent.position) else { return };
    let Some(born) = lifecycle::add(pools, number, at, random, &population.stimuli) else { return };

    pools.creatures[slot].stimuli.raise(Stimulus::Hunger, species.birth_cost());
    pools.creatures[slot].mind.stir();
    let hunger = pools.creatures[slot].stimuli[Stimulus::Hunger];
    let young = &mut pools.creatures[born];
    young.personality = population.temperament.inherit(personality, species.mutation(), &mut young.random);
    young.home = home;
    young.stimuli[Stimulus::Hunger] = hunger;
    if let Some(needs) = pools.engine().needs(species) {
        (needs.bequeath)(pools, slot, born, species.mutation());
    }
    for place in 0..pools.column::<KnownPlace>(born).len() {
        pools.column::<KnownPlace>(born)[place] = pools.column::<KnownPlace>(slot)[place];
    }
    pools.put(born, Lineage { parent: Who::some(id) });
    pools.report(Event::Born { creature: pools.creatures[born].id(), parent: id });
    lifecycle::take_first_state(pools, born);
}
