//! Finding what a step is about, by sense or by memory.

use super::company::{each_ally, is_ally};
use super::food::{item_at, nearest_item};
use super::ground::Hunt;
use super::perceive::perceives;
use super::relations::{FRIEND, quarry};
use super::survey::Survey;
use crate::map::Tile;
use crate::math::{Length, Vector};
use crate::mind::Stance;
use crate::senses::Landmark;
use crate::world::ids::{CreatureId, ItemId};
use crate::world::scene::step::{Kin, Known, TargetKind};
use crate::world::store::{
    Attitude, Cargo, CreatureView, Heard, ItemDetails, ItemTraits, Land, Lineage, Target, squared_distance,
};

/// A reaction that has failed passes over targets within this of where it did.
const SAME_TARGET: Length = Length::from_pixels(48);
/// The most of its herd that it considers for a leader or an ally.
const COMPANY: u32 = 8;

/// The target of this sort that it knows of, if any, apart from those near a place that it `passes_over`.
#[inline(never)]
pub(crate) fn locate(
    creature: &CreatureView<'_>,
    survey: &Survey,
    kind: TargetKind,
    passes_over: Option<Vector>,
) -> Option<Target> {
    let focus = &creature.me.mind.focus;
    let is_fresh = |place: Vector| passes_over.is_none_or(|failed| !failed.is_within(place, SAME_TARGET));
    let nearest = |suits: &dyn Fn(usize) -> bool| {
        nearest(creature, survey, &|slot| suits(slot) && is_fresh(creature.world.creatures[slot].position))
    };
    let target = match kind {
        TargetKind::None | TargetKind::Focus | TargetKind::Order => creature.target_of(kind),
        TargetKind::Known(Known::Prey) => creature.focus_target().filter(|target| {
            target.who.is_some() && focus.is(Attitude::FOE) && focus.stance() != Stance::Declined
        }),
        TargetKind::Known(Known::Threat) => creature.focus_target().filter(|_| focus.is(Attitude::THREAT)),
        TargetKind::Known(Known::Attacker) => {
            (creature.focus_target().filter(|_| focus.is(Attitude::WRONGED)))
                .or_else(|| nearest(&|slot| quarry(&creature.world, slot) == Some(creature.me.id())))
        }
        TargetKind::Known(Known::Home) => Some(Target::place(creature.me.home.position())),
        TargetKind::Known(Known::Food) => survey.food(creature, kind, None).map(Target::place),
        TargetKind::Known(Known::Cover) => {
            terrain(creature, creature.world.tables.layout.gives_cover & !creature.species.closed, &is_fresh)
        }
        TargetKind::Known(Known::Danger) => creature.recall(Landmark::Danger, &is_fresh).map(Target::place),
        // It does not go back to one who stands by what it is running from.
        TargetKind::Kin(kin) => relative(creature, kin)
            .filter(|kin| !focus.fears() || creature.hazard().is_none_or(|hazard| !hazard.covers(kin.at))),
        TargetKind::AttackerOf(kin) => nearest(&|slot| {
            let victim = quarry(&creature.world, slot).and_then(|id| creature.world.find(id));
            victim.is_some_and(|victim| victim != creature.slot && is_kin(creature, kin, victim))
                && !is_kin(creature, kin, slot)
        }),
        TargetKind::Terrain(wanted) => terrain(creature, 1 << wanted.index(), &is_fresh),
        TargetKind::Species(species) => {
            nearest(&|slot| usize::from(creature.world.creatures[slot].species) == species.index())
        }
        TargetKind::Item(kind) => item(creature, kind, &is_fresh),
        TargetKind::Call(name) => {
            let heard = creature.cell::<Heard>()?.get().filter(|heard| heard.name() == name)?;
            Some(Target { who: heard.subject.get(), at: heard.place, is_sensed: false })
        }
    };
    target.filter(|target| is_fresh(target.at))
}

/// The nearest whom it senses that `suits`.
fn nearest(creature: &CreatureView<'_>, survey: &Survey, suits: &dyn Fn(usize) -> bool) -> Option<Target> {
    let focus = &creature.me.mind.focus;
    let heeded =
        focus.target.get().filter(|_| focus.is(Attitude::SENSED)).and_then(|id| creature.world.find(id));
    let sensed = heeded.into_iter().chain(survey.sensed.iter().map(|sensed| sensed.slot));
    let others = sensed.filter(|&slot| suits(slot)).map(|slot| &creature.world.creatures[slot]);
    others.min_by_key(|other| squared_distance(creature.me.position, other.position)).map(Target::sighting)
}

/// The nearest whom it senses going for someone.
pub(crate) fn assailant(creature: &CreatureView<'_>, survey: &Survey, ward: CreatureId) -> Option<Target> {
    nearest(creature, survey, &|slot| quarry(&creature.world, slot) == Some(ward))
}

/// The nearest tile of some terrains that it senses, or else remembers.
pub(super) fn terrain(
    creature: &CreatureView<'_>,
    terrains: u16,
    is_fresh: &dyn Fn(Vector) -> bool,
) -> Option<Target> {
    let hazard = creature.hazard();
    let suits = |place: Vector| is_fresh(place) && !creature.shuns(hazard, place);
    let sensed = Hunt { terrains, needs_food: false, looks: true, within: None, suits: &suits }.run(creature);
    let remembered = || {
        let is_wanted = |landmark| matches!(landmark, Landmark::Other(terrain) if terrains.wrapping_shr(terrain.into()) & 1 != 0);
        let places = creature.places().iter().filter(|&(landmark, at)| is_wanted(landmark) && suits(at));
        places.map(|(_, at)| at).min_by_key(|&at| squared_distance(creature.me.position, at))
    };
    sensed.or_else(remembered).map(Target::place)
}

/// An item that it carries, one on the ground that its own kind did not put there, or a source of them.
fn item(creature: &CreatureView<'_>, kind: ItemId, is_fresh: &dyn Fn(Vector) -> bool) -> Option<Target> {
    if creature.cell::<Cargo>().and_then(Cargo::get).is_some_and(|cargo| cargo.kind() == kind) {
        return Some(Target::place(creature.me.position));
    }
    let suits = |at, item: &ItemDetails| item.kind() == kind && is_fresh(at) && !is_stored(creature, item);
    if let Some(lying) = nearest_item(creature, &suits) {
        return Some(Target::place(lying.at));
    }
    let terrains = creature.world.tables.region.pool::<ItemTraits>().get(kind.index())?.sources;
    let (hazard, grows) = (creature.hazard(), creature.world.tables.layout.grows_food);
    let suits = |place: Vector| is_fresh(place) && !creature.shuns(hazard, place);
    let ripe =
        Hunt { terrains: terrains & grows, needs_food: true, looks: true, within: None, suits: &suits };
    ripe.run(creature).map(Target::place).or_else(|| terrain(creature, terrains & !grows, is_fresh)).or_else(
        || {
            // It only goes back to a plant that it remembers from too far off to see that it is bare.
            let is_far = |place: Vector| {
                is_fresh(place)
                    && !place.is_within(
                        creature.me.position,
                        creature.species.smell().max(creature.species.green()),
                    )
            };
            terrain(creature, terrains & grows, &is_far)
        },
    )
}

/// Whether one of its own kind put an item where it is.
fn is_stored(creature: &CreatureView<'_>, item: &ItemDetails) -> bool {
    let giver =
        item.giver.get().and_then(|id| creature.world.creatures.get(creature.world.tables.layout.slot(id)));
    giver.is_some_and(|giver| giver.species == creature.me.species)
}

/// Whether the creature in a slot is its kin of some sort.
fn is_kin(creature: &CreatureView<'_>, kin: Kin, slot: usize) -> bool {
    let other = &creature.world.creatures[slot];
    match kin {
        Kin::Parent => creature.cell::<Lineage>().is_some_and(|line| line.parent.is(other.id())),
        Kin::Young => {
            creature.world.cell::<Lineage>(slot).is_some_and(|line| line.parent.is(creature.me.id()))
        }
        Kin::Friend => creature.acquaintances().trust(other.id) >= FRIEND,
        Kin::Ally => is_ally(creature, other),
        Kin::Leader | Kin::Caller => {
            relative(creature, kin).is_some_and(|target| target.who == Some(other.id()))
        }
    }
}

fn relative(creature: &CreatureView<'_>, kin: Kin) -> Option<Target> {
    let (me, creatures) = (creature.me, creature.world.creatures);
    let sighting = |id: CreatureId| {
        let slot = creature.world.find(id)?;
        perceives(creature, slot, true).map(|_| Target::sighting(&creatures[slot]))
    };
    // Of its allies in sight, the one with the least key.
    let best_ally = |key: &dyn Fn(usize) -> Option<(u32, u32)>| {
        let mut best = None;
        each_ally(
            creature,
            creature.species.herds | 1 << me.species,
            creature.species.green(),
            COMPANY,
            &mut |slot| {
                best = [best, key(slot).map(|key| (key, slot))].into_iter().flatten().min();
            },
        );
        best.map(|(_, slot)| Target::sighting(&creatures[slot]))
    };
    let nearness =
        |slot: usize| (squared_distance(me.position, creatures[slot].position), creatures[slot].id);
    let seniority = |slot: usize| (u32::from(!creatures[slot].age), creatures[slot].id);
    match kin {
        Kin::Parent => sighting(creature.cell::<Lineage>()?.parent.get()?),
        Kin::Friend => {
            let friends = creature.acquaintances().iter().filter(|&(_, trust)| trust >= FRIEND);
            let sensed = friends.filter_map(|(who, trust)| Some((trust, sighting(CreatureId::new(who))?)));
            sensed.max_by_key(|&(trust, _)| trust).map(|(_, target)| target)
        }
        Kin::Caller => {
            let heard = creature.cell::<Heard>()?.get()?;
            let who = CreatureId::new(heard.caller);
            sighting(who).or(Some(Target { who: Some(who), at: heard.origin, is_sensed: false }))
        }
        Kin::Young => best_ally(&|slot| is_kin(creature, kin, slot).then(|| nearness(slot))),
        Kin::Ally => best_ally(&|slot| Some(nearness(slot))),
        Kin::Leader => {
            best_ally(&|slot| Some(seniority(slot)).filter(|&theirs| theirs < seniority(creature.slot)))
        }
    }
}

/// A step's target as it knows it after another look, or none if it can tell that the target is gone.
#[inline(never)]
pub(crate) fn refresh(
    creature: &CreatureView<'_>,
    survey: &Survey,
    kind: TargetKind,
    target: Target,
) -> Option<Target> {
    if let Some(who) = target.who {
        return match creature.world.find(who) {
            Some(slot) if perceives(creature, slot, true).is_some() => {
                Some(Target::sighting(&creature.world.creatures[slot]))
            }
            None if target.is_sensed => None,
            _ => Some(Target { is_sensed: false, ..target }),
        };
    }
    let can_tell =
        creature.me.position.is_within(target.at, creature.species.smell().max(Length::from_pixels(24)));
    let ground = Tile::at(target.at).and_then(|tile| creature.land().get(tile)).unwrap_or(0);
    let is_there = match kind {
        TargetKind::Terrain(terrain) => usize::from(ground & 0x0F) == terrain.index(),
        TargetKind::Item(wanted) => {
            Land::feeds(ground, creature.world.tables.get::<ItemTraits>(wanted.index()).sources)
                || item_at(&creature.world, target.at, &|item| item.kind() == wanted).is_some()
        }
        _ => true,
    };
    if is_there || !can_tell {
        Some(target)
    } else {
        locate(creature, survey, kind, None).filter(|other| other.at != target.at)
    }
}
