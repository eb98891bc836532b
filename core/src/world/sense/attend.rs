//! Choosing whom to heed most, and taking in how frightening that is.

use super::perceive::perceives;
use super::percepts::Percepts;
use super::relations::{self, FEARED, guards, is_off_the_leash};
use super::survey::{Sensed, Survey};
use crate::math::{Length, Score, Vector};
use crate::mind::{Stance, Stimulus};
use crate::senses::{Sense, Zone};
use crate::world::action::Action;
use crate::world::event::Event;
use crate::world::ids::{CreatureId, ItemId};
use crate::world::learning::{self, Note};
use crate::world::scene::params::Param;
use crate::world::store::{
    Attitude, CreatureData, CreatureView, Flags, Pools, SpeciesData, USED_TO_IT, Who, squared_distance,
};

/// Targets rank by the square of the effort to reach them, in pixels. These put prey behind threats, and
/// threats that it has got used to behind prey.
const PREY: u32 = 1 << 30;
const HARMLESS: u32 = 1 << 31;
/// What a way round something is taken to add.
const DETOUR: u32 = 160;
/// Prey this near one that it has found no way to is taken to be out of reach too.
const SAME_PEN: Length = Length::from_pixels(32);

/// Has a creature look about, and choose whom to heed.
#[inline(never)]
pub(crate) fn look<'a>(
    pools: &mut Pools<'a>,
    slot: usize,
    species: &'a SpeciesData,
    percepts: &mut Percepts,
) {
    let creature = &pools.creature_of(slot, species);
    percepts.look(creature);
    let (me, survey) = (&pools.creatures[slot], &mut percepts.survey);
    if me.mind.focus.is_held() || !survey.sensed.is_empty() || survey.alarm.is_some() {
        percepts.is_startled = heed(pools, slot, survey);
    }
}

/// It says whether something has startled it.
#[inline(never)]
fn heed(pools: &mut Pools<'_>, slot: usize, survey: &mut Survey) -> bool {
    let (mut me, mut noticed) = (pools.creatures[slot], None);
    let is_startled = attend(&pools.creature(slot), &mut me, survey, &mut noticed);
    pools.creatures[slot] = me;
    if let Some(target) = noticed {
        pools.report(Event::Noticed { creature: me.id(), target });
        learning::note(pools, slot, Note::Sighting);
    }
    is_startled
}

/// Brings `me`, a copy of the creature, up to date with a look.
fn attend(
    creature: &CreatureView<'_>,
    me: &mut CreatureData,
    survey: &mut Survey,
    noticed: &mut Option<CreatureId>,
) -> bool {
    let species = creature.species;
    let was_engaged = me.mind.focus.zone() != Zone::Grey || me.mind.focus.stance() != Stance::Undecided;
    let kept = keep_target(creature, me, survey);
    me.mind.focus.attitude.set(Attitude::SENSED, kept.is_some());
    let rival = best_rival(creature, me, survey, kept);
    if let Some(place) = rival {
        // The one that it turns from is still there to be weighed.
        let Sensed { slot, attitude, .. } = survey.sensed[place];
        let last = survey.sensed[survey.sensed.len() - 1];
        survey.sensed[place] = kept.unwrap_or(last);
        if kept.is_none() {
            survey.sensed.pop();
        }
        me.mind.focus.forget();
        me.mind.focus.target = Who::some(creature.world.creatures[slot].id());
        me.mind.focus.attitude = attitude | Attitude::SENSED;
    }

    let Some(slot) = me
        .mind
        .focus
        .target
        .get()
        .filter(|_| me.mind.focus.is(Attitude::SENSED))
        .map(|id| creature.world.tables.layout.slot(id))
    else {
        if let Some(danger) = survey.alarm {
            take_fright(species, me, danger, Score::percent(70));
        }
        return false;
    };
    if rival.is_some() || !was_engaged {
        *noticed = Some(creature.world.creatures[slot].id());
    }
    face(creature, me, slot);
    // One that is already busy with someone does not stop to stare.
    !was_engaged
}

/// Its target, if it still senses it. It lets go of one that it no longer has reason to heed.
fn keep_target(creature: &CreatureView<'_>, me: &mut CreatureData, survey: &Survey) -> Option<Sensed> {
    let focus = &mut me.mind.focus;
    let slot = focus.target.get().and_then(|id| creature.world.find(id));
    if focus.is(Attitude::FOE) && !focus.is(Attitude::THREAT) && is_done_with(creature, survey, slot) {
        focus.forget();
    }
    let id = focus.target.get()?;
    // It only knows that the target is gone if it was watching.
    if slot.is_none() && focus.is(Attitude::SENSED) || slot.is_some() && creature.is_friend(id) {
        calm_down(me);
        return None;
    }
    let slot = slot?;
    let sense = perceives(creature, slot, focus.is(Attitude::SENSED))?;
    let distance = squared_distance(creature.me.position, creature.world.creatures[slot].position);
    Some(Sensed { slot, distance, attitude: focus.attitude & (Attitude::THREAT | Attitude::FOE), sense })
}

/// Whether it gives up on its foe, who may be in a slot, or on a noise.
fn is_done_with(creature: &CreatureView<'_>, survey: &Survey, slot: Option<usize>) -> bool {
    let (me, focus) = (creature.me, &creature.me.mind.focus);
    let is_after_it = || slot.is_some_and(|slot| relations::quarry(&creature.world, slot) == Some(me.id()));
    if focus.is(Attitude::WRONGED) {
        return is_off_the_leash(creature, focus.seen.position(), true) && !is_after_it();
    }
    let is_spent = me.is_winded() && focus.zone() < Zone::Red;
    let is_lured = survey.meal.is_some_and(|meal| meal.item == ItemId::BAIT || !me.is(Action::Attack));
    let is_owed = || slot.is_some_and(|slot| creature.world.creatures[slot].is_among(survey.prey));
    is_spent || is_lured && !is_owed() && !is_after_it() || !guards(creature, focus.seen.position(), true)
}

/// A law: a feeling has an object. It ends when that one is dead or is a friend.
fn calm_down(me: &mut CreatureData) {
    if me.mind.focus.is(Attitude::THREAT | Attitude::WRONGED) {
        me.stimuli[Stimulus::Fear] = Score::ZERO;
        me.mind.intent.recover();
    }
    me.mind.focus.forget();
}

/// The place among those that it senses of a better target than the one that it has.
fn best_rival(
    creature: &CreatureView<'_>,
    me: &CreatureData,
    survey: &Survey,
    kept: Option<Sensed>,
) -> Option<usize> {
    if survey.sensed.is_empty() {
        return None;
    }
    let (focus, yellow) = (&me.mind.focus, creature.species.yellow().pixels().unsigned_abs());
    let mut best = match kept {
        // It answers a wound before anything else.
        _ if focus.is(Attitude::WRONGED)
            && focus.stance() == Stance::Undecided
            && focus.is(Attitude::FOE) =>
        {
            0
        }
        // A rival must be twice as near, and close if it is attacking. None draws it off a charge.
        Some(target) => {
            let rank = rank(creature, &target).unwrap_or(HARMLESS - 1);
            let (class, effort) = (rank & (PREY | HARMLESS), rank & (PREY - 1));
            let is_charging =
                focus.is_attacking() && focus.zone() >= Zone::Yellow && effort == target.distance;
            match (is_charging, focus.is_attacking() && class == PREY) {
                (true, _) => class,
                (false, true) => class + (effort / 4).min(yellow * yellow / 2),
                (false, false) => class + effort / 4,
            }
        }
        // A threat that has gone out of sight is still where it was.
        None if focus.is(Attitude::THREAT) && me.mind.habit < USED_TO_IT => {
            match focus.target.is_somebody() {
                true => squared_distance(me.position, focus.seen.position()),
                false => PREY,
            }
        }
        // On the heels of one that is out of sight, only prey at close quarters draws it off.
        None if focus.is_attacking() || me.is(Action::Track) => PREY + (yellow / 2).pow(2),
        None if me.is(Action::Approach) => PREY + yellow.pow(2),
        None => u32::MAX,
    };
    let mut rival = None;
    for (place, sensed) in survey.sensed.iter().enumerate() {
        let least = if sensed.attitude.contains(Attitude::THREAT) { 0 } else { PREY + sensed.distance };
        if let Some(rank) =
            (least < best).then(|| rank(creature, sensed)).flatten().filter(|&rank| rank < best)
        {
            best = rank;
            rival = Some(place);
        }
    }
    rival
}

/// Lower is more pressing. One that is not worth heeding has no rank.
fn rank(creature: &CreatureView<'_>, sensed: &Sensed) -> Option<u32> {
    if sensed.attitude.contains(Attitude::THREAT) {
        let is_dangerous = relations::is_dangerous(creature, sensed.slot);
        return Some(match (is_dangerous, creature.me.mind.habit < USED_TO_IT) {
            (true, _) => sensed.distance / 4,
            (false, true) => sensed.distance,
            (false, false) => HARMLESS + sensed.distance,
        });
    }
    let (place, id) =
        (creature.world.creatures[sensed.slot].position, creature.world.creatures[sensed.slot].id());
    let is_its_target = creature.me.mind.focus.target.is(id);
    if !sensed.attitude.contains(Attitude::FOE) || !is_its_target && !guards(creature, place, false) {
        return None;
    }
    if creature.species.has(Param::ShotSpeed) && sensed.sense == Sense::Seen || creature.can_walk_to(place) {
        Some(PREY + sensed.distance)
    } else {
        let mind = &creature.me.mind;
        let is_another = || {
            is_its_target
                || mind.intent.would_try_another() && !place.is_within(mind.focus.seen.position(), SAME_PEN)
        };
        (!creature.me.is_walled_in() || is_another()).then_some(PREY + 4 * sensed.distance + DETOUR * DETOUR)
    }
}

/// Takes in where a sensed target is, and how frightening that is.
fn face(creature: &CreatureView<'_>, me: &mut CreatureData, slot: usize) {
    let (focus, place) = (&mut me.mind.focus, creature.world.creatures[slot].position);
    focus.attitude.remove(Attitude::LOST);
    let zone = creature.species.zones().classify(focus.zone(), me.position, place);
    focus.set_zone(zone);
    focus.remember(place, creature.species.memory_span());
    if focus.stance() == Stance::Declined
        && relations::quarry(&creature.world, slot) == Some(creature.me.id())
    {
        focus.attitude.insert(Attitude::THREAT);
    }
    if focus.fears() {
        let is_distrusted = || {
            !creature.me.has(Flags::PRESSED)
                && creature.acquaintances().trust(creature.world.creatures[slot].id) <= FEARED
        };
        if me.mind.habit > 0 && (is_distrusted() || relations::is_dangerous(creature, slot)) {
            me.mind.habit = 0;
        }
        let fear = match zone {
            Zone::Red => Score::ONE,
            Zone::Yellow => Score::percent(80),
            Zone::Green | Zone::Grey => Score::percent(30),
        };
        me.stimuli.frighten(fear * me.wariness());
    }
}

/// Makes it afraid of a place, with nobody there that it has sensed.
fn take_fright(species: &SpeciesData, me: &mut CreatureData, place: Vector, fear: Score) {
    me.mind.focus.forget();
    me.mind.focus.remember(place, species.memory_span());
    me.mind.focus.attitude = Attitude::THREAT;
    me.mind.habit = 0;
    me.stimuli.frighten(fear);
}

/// A noise makes a hunter curious, and frightens anyone else. One that has a target ignores it.
pub(crate) fn hear_noise(species: &SpeciesData, me: &mut CreatureData, place: Vector) {
    if me.mind.focus.target.is_somebody() {
        return;
    }
    me.mind.flags.insert(Flags::DUE);
    if species.eats | species.attacks == 0 {
        return take_fright(species, me, place, Score::percent(80));
    }
    me.mind.focus.forget();
    me.mind.focus.remember(place, species.memory_span());
    me.mind.focus.attitude = Attitude::FOE;
}
