//! When a choice and its plan stand, so that a look need not lead to a thought.
//!
//! A creature that is at ease looks round as often as ever. It thinks as soon as a look finds anything or
//! something [stirs](crate::world::store::Mind::stir) it, such as a need that has moved far, and otherwise every two seconds.

use crate::world::engine::SystemId;
use crate::world::scene::params::Param;
use crate::world::sense::{self, Percepts, Pressure};
use crate::world::store::{Attitude, CreatureView, Features, Pools, SpeciesData};

/// One that is at ease tries the ground for a scent once in this many ticks, in which it walks less far than it smells.
const SNIFFING: u32 = 8;

/// Whether a look has found nothing that could change its mind, and could have found anything that would.
#[inline(never)]
pub(super) fn is_quiet<'a>(
    pools: &Pools<'a>,
    slot: usize,
    species: &'a SpeciesData,
    percepts: &Percepts,
) -> bool {
    let creature = &pools.creature_of(slot, species);
    let (survey, mind) = (&percepts.survey, &creature.me.mind);
    let has_company = mind.focus.is(Attitude::SENSED) || !survey.sensed.is_empty();
    // Threats that it has got used to are no news, unless its scene counts them or names them.
    let is_used_to_them = || {
        mind.focus.fears()
            && !percepts.is_startled
            && !species.uses(SystemId::Factors)
            && !species.is(Features::HAS_INTERESTS)
            && survey.threats().count() == survey.sensed.len()
            && percepts.pressure_of(creature) == Pressure::Calm
    };
    let has_news = mind.focus.is(Attitude::FOE.union(Attitude::WRONGED))
        || has_company && !is_used_to_them()
        || survey.alarm.is_some()
        || sense::has_news_of_food(creature, survey.meal)
        || species.is(Features::COUNTS_ALLIES.union(Features::MINDS_FRIEND))
        || species.is(Features::READS_LIGHT) && creature.world.is_twilight()
        || species.uses_any(&[SystemId::GameFactors, SystemId::Orders]) && must_keep_thinking(creature)
        || species.eats | species.attacks != 0
            && creature.phase().is_multiple_of(SNIFFING)
            && percepts.has_scent(creature)
        || species.has(Param::Dodge) && percepts.sidestep(creature).is_some()
        || species.is(Features::NAMES_ITEMS) && survey.meal.is_none() && sense::is_any_item_near(creature);
    !has_news
}

/// Whether it reads what no look shows: a game's factor, or where its leader is.
#[inline(never)]
fn must_keep_thinking(creature: &CreatureView<'_>) -> bool {
    creature.species.uses(SystemId::GameFactors) || creature.is_companion()
}
