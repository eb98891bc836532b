//! Going over a creature's neighbours, with a bound on the work however many there are.

use heapless::Vec;

use crate::map::line_of_sight;
use crate::math::{Angle, Length, Vector};
use crate::senses::Groups;
use crate::world::action::Action;
use crate::world::store::{CreatureData, CreatureView, MaybeSpot, squared_distance};

/// Neighbours within this many pixels count towards crowding, pass on alarms and have their food left alone.
pub(super) const NEAR: i32 = 48;
/// A neighbour within this many pixels of touching is close.
const CLOSE: i32 = 8;
/// Another is in front of it within this angle of its way.
const IN_FRONT: Angle = Angle::from_degrees(55);
/// How many it keeps of those that it might look at.
const CANDIDATES: usize = 12;
/// With this many of its species near, a look may not have counted them all.
const MOST_KIN: u16 = 13;

/// The groups of the index that a creature is in for its action.
#[inline]
pub(crate) const fn groups_of(creature: &CreatureData) -> Groups {
    const HUNTS: [Action; 4] = [Action::Approach, Action::Attack, Action::Pattern, Action::Play];
    static GROUPS: [u8; 32] = {
        let (mut groups, mut place) = ([0; 32], 0);
        groups[Action::Flee.index()] = Groups::FLEEING.top_byte();
        while place < HUNTS.len() {
            groups[HUNTS[place].index()] = Groups::HUNTING.top_byte();
            place += 1;
        }
        groups
    };
    Groups::from_top_byte(creature.mind.look.look_up(&GROUPS))
}

/// Whom a look is for: a set of species, and any who are in some other groups, within so many pixels.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub(super) species: u32,
    pub(super) others: Groups,
    pub(super) radius: i32,
}

impl Scope {
    pub(crate) const fn of(species: u32, radius: i32) -> Self {
        Self { species, others: Groups::NONE, radius }
    }

    /// Gives `each` their slots and their squared distances in pixels, and says whether that was all of them.
    #[inline(never)]
    pub(crate) fn each(self, creature: &CreatureView<'_>, each: &mut dyn FnMut(usize, u32)) -> bool {
        let (here, creatures) = (creature.me.position, creature.world.creatures);
        let (groups, most) = (Groups::of(self.species).with(self.others), (self.radius * self.radius) as u32);
        let visit = move |slot: usize| {
            let other = &creatures[slot];
            if other.is_among(self.species) || self.others.meets(groups_of(other)) {
                let distance = squared_distance(here, other.position);
                if distance <= most && slot != creature.slot && other.is_alive() {
                    each(slot, distance);
                }
            }
        };
        groups == Groups::NONE
            || creature.world.neighbours().look(
                here,
                Length::from_pixels(self.radius + 1),
                groups,
                || creature.turn(),
                visit,
            )
    }
}

/// Whether too many of its species are near for it to breed.
pub(crate) fn is_crowded(creature: &CreatureView<'_>) -> bool {
    let (crowding, mut kin) = (creature.species.crowding(), 0);
    Scope::of(1 << creature.me.species, NEAR).each(creature, &mut |_, _| kin += 1);
    crowding > 0 && kin >= crowding.min(MOST_KIN)
}

/// The food that its neighbours have the better claim to.
#[inline(never)]
pub(super) fn claims(creature: &CreatureView<'_>) -> Vec<MaybeSpot, 8> {
    let (me, mut claims) = (creature.me, Vec::new());
    Scope::of(!1, NEAR).each(creature, &mut |slot, _| {
        let other = &creature.world.creatures[slot];
        let is_ahead = |food: Vector| {
            (squared_distance(other.position, food), other.id) < (squared_distance(me.position, food), me.id)
        };
        if (other.is(Action::Eat) || other.is(Action::Forage))
            && let Some(food) = other.mind.progress.destination.place()
            && (other.is(Action::Eat) || is_ahead(food))
        {
            claims.push(MaybeSpot::some(food)).ok();
        }
    });
    claims
}

/// The nearest who are worth a look, each as its rank and its slot.
#[derive(Default)]
pub(super) struct Candidates(pub(super) Vec<(u32, u32), CANDIDATES>);

impl Candidates {
    #[inline(never)]
    pub(super) fn offer(&mut self, rank: u32, slot: usize) {
        let entry = (rank, slot as u32);
        // In a crowd most come after all that it has, so it looks from the back.
        let place = self.0.iter().rposition(|other| *other <= entry).map_or(0, |before| before + 1);
        if place == CANDIDATES || place > 0 && self.0[place - 1] == entry {
            return;
        }
        let last = self.0[place..].iter_mut().fold(entry, |entry, other| core::mem::replace(other, entry));
        self.0.push(last).ok();
    }
}

/// Whether another is of its own species or its herd.
#[inline]
pub(super) fn is_ally(creature: &CreatureView<'_>, other: &CreatureData) -> bool {
    other.species == creature.me.species || other.is_among(creature.species.herds)
}

/// Goes over the nearest of some species whom it can see within a radius, up to a number of them.
#[inline(never)]
pub(crate) fn each_ally(
    creature: &CreatureView<'_>,
    species: u32,
    radius: Length,
    most: u32,
    each: &mut dyn FnMut(usize),
) {
    let (me, creatures, mut nearest) = (creature.me, creature.world.creatures, Candidates::default());
    Scope::of(species, radius.pixels()).each(creature, &mut |slot, distance| nearest.offer(distance, slot));
    let (land, slots) = (creature.land(), nearest.0.iter().map(|&(_, slot)| slot as usize));
    slots
        .filter(|&slot| line_of_sight(&land, me.position, creatures[slot].position))
        .take(most as usize)
        .for_each(each);
}

/// Whether one of its kind or its herd is close in front of it on the way to a place, and so has the better claim to the ground.
#[inline(never)]
pub(crate) fn is_behind_another(
    creature: &CreatureView<'_>,
    place: Vector,
    suits: &dyn Fn(&CreatureData) -> bool,
) -> bool {
    let (me, radius) = (creature.me, creature.species.radius());
    let (kin, mut is_behind) = (creature.species.herds | 1 << me.species, false);
    Scope::of(kin, (radius + radius).pixels() + CLOSE).each(creature, &mut |slot, _| {
        let other = &creature.world.creatures[slot];
        let is_in_front =
            || (other.position - me.position).angle().between((place - me.position).angle()) < IN_FRONT;
        is_behind |= squared_distance(other.position, place) < squared_distance(me.position, place)
            && suits(other)
            && is_in_front();
    });
    is_behind
}
