//! Choosing whom to heed most, and taking in how frightening that is.

use super::perceive::perceives;
use super::relations::{self, FEARED, FRIEND, guards};
use super::survey::{Sensed, Survey};
use crate::math::{Score, Vector};
use crate::mind::Stance;
use crate::senses::{Sense, Zone};
use crate::world::action::Action;
use crate::world::event::{Event, Events};
use crate::world::ids::ItemId;
use crate::world::scene::params::Param;
use crate::world::store::{Animal, Being, Flags, Focus, Kind, Regard, Who, squared_distance};

/// Targets rank by the square of the effort to reach them, in pixels. These put prey behind threats, and
/// threats that it has got used to behind prey.
const PREY: u32 = 1 << 30;
const HARMLESS: u32 = 1 << 31;
/// What a way round something is taken to add.
const DETOUR: u32 = 160;
/// From this habit on, a threat is no longer worth stopping for.
pub(super) const USED_TO_IT: u8 = 150;

/// Notes how crowded a creature is. It says whether there is anyone to [`attend`] to.
#[inline]
pub(crate) fn glance(me: &mut Animal, kind: &Kind, survey: &Survey) -> bool {
    let is_packed = kind.crowding() > 0 && survey.kin >= kind.crowding().min(Survey::MOST_KIN);
    me.mind.flags.set(Flags::JOSTLED, survey.is_jostled);
    me.mind.flags.set(Flags::PACKED, is_packed);
    me.mind.focus.is_held() || !survey.sensed.is_empty() || survey.alarm.is_some()
}

/// Brings `me`, a copy of the creature, up to date with a look. It says whether something has startled it.
#[inline(never)]
pub(crate) fn attend(
    being: &Being<'_>,
    me: &mut Animal,
    survey: &mut Survey,
    events: &mut Events<'_>,
) -> bool {
    let kind = being.kind;
    let was_engaged = me.mind.focus.zone() != Zone::Grey || me.mind.focus.stance() != Stance::Undecided;
    let kept = keep_target(being, &mut me.mind.focus, survey);
    me.mind.focus.regard.set(Regard::SENSED, kept.is_some());
    let rival = best_rival(being, me, survey, kept);
    if let Some(place) = rival {
        // The one that it turns from is still there to be weighed.
        let Sensed { slot, regard, .. } = survey.sensed.remove(place);
        survey.sensed.extend(kept);
        me.mind.focus.forget();
        me.mind.focus.target = Who::some(being.world.animals[slot].id());
        me.mind.focus.regard = regard | Regard::SENSED;
    }

    let Some(slot) = me
        .mind
        .focus
        .target
        .get()
        .filter(|_| me.mind.focus.is(Regard::SENSED))
        .map(|id| being.world.tables.layout.slot(id))
    else {
        if let Some(danger) = survey.alarm {
            take_fright(kind, me, danger, Score::percent(70));
        }
        return false;
    };
    if rival.is_some() || !was_engaged {
        events(Event::Noticed { creature: me.id(), target: being.world.animals[slot].id() });
    }
    face(being, me, slot);
    // One that is already busy with someone does not stop to stare.
    !was_engaged
}

/// Its target, if it still senses it. It lets go of one that it no longer has reason to heed.
fn keep_target(being: &Being<'_>, focus: &mut Focus, survey: &Survey) -> Option<Sensed> {
    if focus.is(Regard::FOE) && !focus.is(Regard::THREAT | Regard::WRONGED) {
        let is_spent = being.me.has(Flags::WINDED) && focus.zone() < Zone::Red;
        let is_lured =
            survey.meal.is_some_and(|meal| meal.item == ItemId::BAIT || !being.me.is(Action::Attack));
        let is_owed =
            |id| being.world.find(id).is_some_and(|slot| being.world.animals[slot].is_among(survey.prey));
        if is_spent
            || is_lured && !focus.target.get().is_some_and(is_owed)
            || !guards(being, focus.seen.position(), true)
        {
            focus.forget();
        }
    }
    let id = focus.target.get()?;
    let Some(slot) = being.world.find(id) else {
        // It only knows that the target is gone if it was watching.
        if focus.is(Regard::SENSED) {
            focus.forget();
        }
        return None;
    };
    if !focus.is(Regard::WRONGED) && being.circle().trust(id.get()) >= FRIEND {
        focus.forget();
        return None;
    }
    let sense = perceives(being, slot, focus.is(Regard::SENSED))?;
    let distance = squared_distance(being.me.position, being.world.animals[slot].position);
    Some(Sensed { slot, distance, regard: focus.regard & (Regard::THREAT | Regard::FOE), sense })
}

/// The place among those that it senses of a better target than the one that it has.
fn best_rival(being: &Being<'_>, me: &Animal, survey: &Survey, kept: Option<Sensed>) -> Option<usize> {
    if survey.sensed.is_empty() {
        return None;
    }
    let (focus, yellow) = (&me.mind.focus, being.kind.yellow().pixels().unsigned_abs());
    let mut best = match kept {
        // It answers a wound before anything else.
        _ if focus.is(Regard::WRONGED) && focus.stance() == Stance::Undecided && focus.is(Regard::FOE) => 0,
        // A rival must be twice as near, and close if it is attacking. None draws it off a charge.
        Some(target) => {
            let rank = rank(being, &target).unwrap_or(HARMLESS - 1);
            let (class, effort) = (rank & (PREY | HARMLESS), rank & (PREY - 1));
            let is_charging =
                focus.is_attacking() && focus.zone() >= Zone::Yellow && effort == target.distance;
            match (is_charging, focus.is_attacking() && class == PREY) {
                (true, _) => class,
                (false, true) => class + (effort / 4).min(yellow * yellow / 2),
                (false, false) => class + effort / 4,
            }
        }
        None if focus.is(Regard::THREAT) && me.mind.habit < USED_TO_IT => PREY,
        // On the heels of one that is out of sight, only prey at close quarters draws it off.
        None if focus.is_attacking() || me.is(Action::Track) => PREY + (yellow / 2).pow(2),
        None if me.is(Action::Approach) => PREY + yellow.pow(2),
        None => u32::MAX,
    };
    let mut rival = None;
    for (place, sensed) in survey.sensed.iter().enumerate() {
        let least = if sensed.regard.contains(Regard::THREAT) { 0 } else { PREY + sensed.distance };
        if let Some(rank) = (least < best).then(|| rank(being, sensed)).flatten().filter(|&rank| rank < best)
        {
            best = rank;
            rival = Some(place);
        }
    }
    rival
}

/// Lower is more pressing. One that is not worth heeding has no rank.
fn rank(being: &Being<'_>, sensed: &Sensed) -> Option<u32> {
    if sensed.regard.contains(Regard::THREAT) {
        let is_dangerous = relations::is_dangerous(being, sensed.slot);
        return Some(match (is_dangerous, being.me.mind.habit < USED_TO_IT) {
            (true, _) => sensed.distance / 4,
            (false, true) => sensed.distance,
            (false, false) => HARMLESS + sensed.distance,
        });
    }
    let (place, id) = (being.world.animals[sensed.slot].position, being.world.animals[sensed.slot].id());
    let is_its_target = being.me.mind.focus.target.is(id);
    if !sensed.regard.contains(Regard::FOE) || !is_its_target && !guards(being, place, false) {
        return None;
    }
    if being.kind.has(Param::ShotSpeed) && sensed.sense == Sense::Seen || being.can_walk_to(place) {
        Some(PREY + sensed.distance)
    } else {
        (!being.me.is_walled_in()).then_some(PREY + 4 * sensed.distance + DETOUR * DETOUR)
    }
}

/// Takes in where a sensed target is, and how frightening that is.
fn face(being: &Being<'_>, me: &mut Animal, slot: usize) {
    let (focus, place) = (&mut me.mind.focus, being.world.animals[slot].position);
    focus.regard.remove(Regard::LOST);
    let zone = being.kind.zones().classify(focus.zone(), me.position, place);
    focus.set_zone(zone);
    focus.remember(place, being.kind.memory_span());
    if focus.stance() == Stance::Declined && relations::quarry(&being.world, slot) == Some(being.me.id()) {
        focus.regard.insert(Regard::THREAT);
    }
    if focus.fears() {
        let is_distrusted = || being.circle().trust(being.world.animals[slot].id) <= FEARED;
        if me.mind.habit > 0 && (is_distrusted() || relations::is_dangerous(being, slot)) {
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
fn take_fright(kind: &Kind, me: &mut Animal, place: Vector, fear: Score) {
    me.mind.focus.forget();
    me.mind.focus.remember(place, kind.memory_span());
    me.mind.focus.regard = Regard::THREAT;
    me.mind.habit = 0;
    me.stimuli.frighten(fear);
}

/// A noise makes a hunter curious, and frightens anyone else. One that has a target ignores it.
pub(crate) fn hear_noise(kind: &Kind, me: &mut Animal, place: Vector) {
    if me.mind.focus.target.is_somebody() {
        return;
    }
    me.mind.flags.insert(Flags::DUE);
    if kind.eats | kind.attacks == 0 {
        return take_fright(kind, me, place, Score::percent(80));
    }
    me.mind.focus.forget();
    me.mind.focus.remember(place, kind.memory_span());
    me.mind.focus.regard = Regard::FOE;
}
