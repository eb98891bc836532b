//! A law: a need that is doing harm, or is about to, outranks a hunt, a sleep, a game and an order. Only danger outranks it.

use crate::math::{Score, Ticks};
use crate::mind::Stimulus;
use crate::world::scene::FactorId;
use crate::world::scene::params::Param;
use crate::world::scene::step::{Step, TargetKind};
use crate::world::skills::SkillId;
use crate::world::store::{CreatureView, Features, Flags, Pools, Rate, ReactionView};

/// A need is about to do harm when it is over this, and will be full within this time.
const HIGH: Score = Score::percent(75);
const SOON: Ticks = Ticks::seconds(20);
/// Once the creature is seeing to it, it presses until it is down to this.
const EASED: Score = Score::HALF;

const HUNGER: usize = Stimulus::Hunger.index();

/// At a slow tick: notes whether any need presses, given the highest of its own.
#[inline]
pub(crate) fn review(pools: &mut Pools<'_>, slot: usize, highest: Score) {
    let me = &pools.creatures[slot];
    if me.has(Flags::PRESSED) || highest.max(me.stimuli[Stimulus::Hunger]) > HIGH {
        let presses = most_pressing(&pools.creature(slot), 0).is_some();
        let me = &mut pools.creatures[slot];
        if presses != me.has(Flags::PRESSED) {
            me.mind.flags.toggle(Flags::PRESSED);
            me.mind.stir();
        }
    }
}

/// The place among the factors of the need that presses most, of those that it has a reaction for and that are not in a set.
///
/// That is the one that would kill it soonest.
#[inline(never)]
pub(crate) fn most_pressing(creature: &CreatureView<'_>, passed_over: u32) -> Option<usize> {
    let (species, mut best) = (creature.species, None);
    let needs = creature.engine().needs(species);
    let hunger = Rate {
        rises: species.hunger(),
        kills: if species.has(Param::Hunger) { species.starve() } else { Ticks::ZERO },
    };
    let mut next = Some((HUNGER, (creature.me.stimuli[Stimulus::Hunger], hunger)));
    for place in 0.. {
        let Some((need, (level, rate))) = next else { break };
        next = needs
            .and_then(|needs| (needs.read)(creature, place))
            .map(|own| (FactorId::Need(0).index() + place, own));
        if level <= EASED || rate.kills == Ticks::ZERO || passed_over >> need & 1 != 0 {
            continue;
        }
        let ticks_left = (level.complement().bits() * u32::from(rate.rises.get())) >> 15;
        let is_rising = level > HIGH && rate.rises > Ticks::ZERO && ticks_left <= u32::from(SOON.get());
        let is_being_met = creature.me.has(Flags::PRESSED)
            && creature.reaction().is_some_and(|row| meets(creature, &row, need));
        if (level == Score::ONE || is_rising || is_being_met) && remedy(creature, need).is_some() {
            // A search for food may never end, but a trip to water does, and is not broken off for one.
            let is_nearly_met = is_being_met && need != HUNGER;
            let time_to_live = if is_nearly_met { 0 } else { ticks_left + u32::from(rate.kills.get()) };
            best = best.filter(|&(least, _)| least <= time_to_live).or(Some((time_to_live, need)));
        }
    }
    best.map(|(_, need)| need)
}

/// A reaction that meets a need.
pub(crate) fn remedy<'a>(creature: &CreatureView<'a>, need: usize) -> Option<ReactionView<'a>> {
    creature.reactions().find(|row| !row.when().is_empty() && meets(creature, row, need))
}

/// Whether a reaction has a step that lowers a need, or that gets it food.
#[inline(never)]
pub(super) fn meets(creature: &CreatureView<'_>, reaction: &ReactionView<'_>, need: usize) -> bool {
    use SkillId::{Approach, Attack, Eat, Forage, Game, Lower, Stalk, Strike, Surround, Track};

    let species = creature.species;
    let is_edible = |step: &Step| {
        let heeded = creature.me.mind.focus.target.get().filter(|_| step.target().is_focus());
        heeded
            .and_then(|id| creature.world.find(id))
            .is_none_or(|slot| creature.world.creatures[slot].is_among(species.eats))
    };
    reaction.steps().iter().any(|step| match step.skill() {
        Some(Lower) => usize::from(step.subject) == need,
        // What a game's step does is not known, but what it is chosen for is.
        Some(Game) => reaction.factors().iter().any(|factor| factor.input() == need),
        Some(Eat | Forage) if need == HUNGER => {
            species.food != 0
                || species.bait()
                || species.is(Features::SCAVENGES)
                || step.target() != TargetKind::None
        }
        Some(Approach | Attack | Stalk | Strike | Surround | Track) if need == HUNGER => {
            species.eats != 0 && is_edible(step)
        }
        _ => false,
    })
}

/// Whether a reaction has it sleep.
pub(super) fn sleeps(reaction: &ReactionView<'_>) -> bool {
    reaction.steps().iter().any(|step| step.is(SkillId::Sleep) || step.is(SkillId::Rest))
}
