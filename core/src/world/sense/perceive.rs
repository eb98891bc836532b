//! Whether one creature sees or hears another.

use super::company::Scope;
use crate::map::line_of_sight;
use crate::math::{Angle, Length, Score, Vector};
use crate::motion::{Body, Course};
use crate::senses::{Presence, Sense, Senses, Zones};
use crate::work::{self, Task};
use crate::world::action::Action;
use crate::world::ids::SpeciesId;
use crate::world::input::Gait;
use crate::world::store::{CreatureView, Target};

/// The share of its sight that a creature has in this light, awake or asleep.
pub(super) fn eyesight(creature: &CreatureView<'_>) -> Score {
    let night = creature.species.night();
    let share = night + night.complement() * creature.world.light();
    if creature.me.is(Action::Rest) { share * Score::percent(30) } else { share }
}

/// How it senses the creature in a slot, if it does. One that it is already watching is harder to lose.
#[inline(never)]
pub(super) fn perceives(creature: &CreatureView<'_>, slot: usize, is_watching: bool) -> Option<Sense> {
    let (species, land, other) = (creature.species, creature.land(), &creature.world.creatures[slot]);
    work::note(Task::Sighting, 1);
    let gait = other.mind.look.gait();
    let cover = creature.world.tables.grounds[land.terrain(other.position)].cover;
    let mut visibility = eyesight(creature) * cover.complement();
    if gait == Gait::Sneak {
        visibility = visibility * creature.world.species_of(slot).stealth().complement();
    }
    let loudness = match gait {
        _ if other.mind.speed == 0 => Score::ZERO,
        Gait::Sprint => Score::ONE,
        Gait::Walk => Score::percent(40),
        Gait::Sneak => Score::ZERO,
    };

    let sight = species.green() * visibility;
    let (sight, view) = if is_watching {
        (Zones::exit(sight.max(species.yellow())), Angle::HALF)
    } else if creature.me.position.is_within(other.position, species.red()) {
        (species.red(), Angle::HALF)
    } else {
        // One that is getting away looks over its shoulder.
        let is_backing_off = creature.me.is(Action::Flee) || creature.me.is(Action::KeepAway);
        (sight, if is_backing_off { Angle::HALF } else { species.view() })
    };
    let senses = Senses::new(sight).with_view(view).with_hearing(species.hearing());
    let body = Body::new(creature.me.position).with_heading(creature.me.heading);
    senses.perceive(&land, &body, Presence::new(other.position).with_loudness(loudness))
}

/// Whether it senses one of a species. It tries only the first few that are in range.
pub(crate) fn senses_species(creature: &CreatureView<'_>, species: SpeciesId) -> bool {
    const TRIES: u8 = 3;
    let (range, mut tried, mut is_sensed) =
        (creature.species.green().max(creature.species.hearing()), 0, false);
    Scope::of(1_u32.unbounded_shl(species.index() as u32), range.pixels()).each(creature, &mut |slot, _| {
        if !is_sensed && tried < TRIES {
            tried += 1;
            is_sensed = perceives(creature, slot, false).is_some();
        }
    });
    is_sensed
}

/// Between looks: the place and the course of a target that it has its eyes on.
#[inline(never)]
pub(crate) fn glimpse(creature: &CreatureView<'_>, target: Target) -> Option<(Vector, Course)> {
    /// A target that a game has whisked further than this is not followed there.
    const LEAP: Length = Length::from_pixels(48);
    let other = &creature.world.creatures[creature.world.find(target.who.filter(|_| target.is_sensed)?)?];
    let is_seen = other.position.is_within(target.at, LEAP)
        && line_of_sight(&creature.land(), creature.me.position, other.position);
    is_seen.then(|| (other.position, Course::new(other.heading, other.speed())))
}
