//! Finding what a step is about, by sense or by memory.

use super::food::nearest_item;
use super::ground::Hunt;
use super::perceive::perceives;
use super::relations::{FRIEND, quarry};
use super::survey::{Survey, each_ally, is_ally};
use crate::map::Tile;
use crate::math::{Length, Vector};
use crate::mind::Stance;
use crate::senses::Landmark;
use crate::world::ids::{CreatureId, ItemId};
use crate::world::scene::script::{Kin, Known, Target};
use crate::world::store::{
    Being, Cargo, Heard, ItemDetails, ItemTraits, Land, Lineage, Mark, Regard, squared_distance,
};

/// A reaction that has failed passes over targets within this of where it did.
const SAME_TARGET: Length = Length::from_pixels(48);
/// The most of its herd that it considers for a leader or an ally.
const COMPANY: u32 = 8;

/// The target of this sort that it knows of, if any, apart from those near a place that it `passes_over`.
#[inline(never)]
pub(crate) fn locate(
    being: &Being<'_>,
    survey: &Survey,
    target: Target,
    passes_over: Option<Vector>,
) -> Option<Mark> {
    let focus = &being.me.mind.focus;
    let is_fresh = |place: Vector| passes_over.is_none_or(|failed| !failed.is_within(place, SAME_TARGET));
    let nearest = |suits: &dyn Fn(usize) -> bool| {
        nearest(being, survey, &|slot| suits(slot) && is_fresh(being.world.animals[slot].position))
    };
    let mark = match target {
        Target::None => None,
        Target::Focus => being.focus_mark(),
        Target::Known(Known::Prey) => being
            .focus_mark()
            .filter(|mark| mark.who.is_some() && focus.is(Regard::FOE) && focus.stance() != Stance::Declined),
        Target::Known(Known::Threat) => being.focus_mark().filter(|_| focus.is(Regard::THREAT)),
        Target::Known(Known::Attacker) => (being.focus_mark().filter(|_| focus.is(Regard::WRONGED)))
            .or_else(|| nearest(&|slot| quarry(&being.world, slot) == Some(being.me.id()))),
        Target::Known(Known::Home) => Some(Mark::place(being.me.home.position())),
        Target::Known(Known::Food) => survey.food(being, target, None).map(Mark::place),
        Target::Known(Known::Cover) => {
            terrain(being, being.world.tables.layout.gives_cover & !being.kind.closed, &is_fresh)
        }
        Target::Known(Known::Danger) => {
            being.haunts().nearest(Landmark::Danger, being.me.position, is_fresh).map(Mark::place)
        }
        // It does not go back to one who stands by what it is running from.
        Target::Kin(kin) => relative(being, kin)
            .filter(|kin| !focus.fears() || being.hazard().is_none_or(|hazard| !hazard.covers(kin.at))),
        Target::AttackerOf(kin) => nearest(&|slot| {
            let victim = quarry(&being.world, slot).and_then(|id| being.world.find(id));
            victim.is_some_and(|victim| victim != being.slot && is_kin(being, kin, victim))
                && !is_kin(being, kin, slot)
        }),
        Target::Terrain(wanted) => terrain(being, 1 << wanted.index(), &is_fresh),
        Target::Species(species) => {
            nearest(&|slot| usize::from(being.world.animals[slot].species) == species.index())
        }
        Target::Item(kind) => item(being, kind, &is_fresh),
        Target::Call(name) => {
            let heard = being.cell::<Heard>()?.get().filter(|heard| heard.name() == name)?;
            Some(Mark { who: heard.subject.get(), at: heard.place, is_sensed: false })
        }
    };
    mark.filter(|mark| is_fresh(mark.at))
}

/// The nearest whom it senses that `suits`.
fn nearest(being: &Being<'_>, survey: &Survey, suits: &dyn Fn(usize) -> bool) -> Option<Mark> {
    let focus = &being.me.mind.focus;
    let heeded = focus.target.get().filter(|_| focus.is(Regard::SENSED)).and_then(|id| being.world.find(id));
    let sensed = heeded.into_iter().chain(survey.sensed.iter().map(|sensed| sensed.slot));
    let others = sensed.filter(|&slot| suits(slot)).map(|slot| &being.world.animals[slot]);
    others.min_by_key(|other| squared_distance(being.me.position, other.position)).map(Mark::sighting)
}

/// The nearest whom it senses going for someone.
pub(crate) fn assailant(being: &Being<'_>, survey: &Survey, ward: CreatureId) -> Option<Mark> {
    nearest(being, survey, &|slot| quarry(&being.world, slot) == Some(ward))
}

/// The nearest tile of some terrains that it senses, or else remembers.
pub(super) fn terrain(being: &Being<'_>, terrains: u16, is_fresh: &dyn Fn(Vector) -> bool) -> Option<Mark> {
    let hazard = being.hazard();
    let suits = |place: Vector| is_fresh(place) && !being.shuns(hazard, place);
    let sensed = Hunt { terrains, needs_food: false, looks: true, within: None, suits: &suits }.run(being);
    let remembered = || {
        let is_wanted = |landmark| matches!(landmark, Landmark::Other(terrain) if terrains.wrapping_shr(terrain.into()) & 1 != 0);
        let places = being.haunts().iter().filter(|&(landmark, at)| is_wanted(landmark) && suits(at));
        places.map(|(_, at)| at).min_by_key(|&at| squared_distance(being.me.position, at))
    };
    sensed.or_else(remembered).map(Mark::place)
}

/// An item that it carries, one on the ground that its own kind did not put there, or a source of them.
fn item(being: &Being<'_>, kind: ItemId, is_fresh: &dyn Fn(Vector) -> bool) -> Option<Mark> {
    if being.cell::<Cargo>().and_then(Cargo::get).is_some_and(|cargo| cargo.kind() == kind) {
        return Some(Mark::place(being.me.position));
    }
    let suits = |at, item: &ItemDetails| item.kind() == kind && is_fresh(at) && !is_stored(being, item);
    if let Some(lying) = nearest_item(being, &suits) {
        return Some(Mark::place(lying.at));
    }
    let terrains = being.world.tables.region.pool::<ItemTraits>().get(kind.index())?.sources;
    let (hazard, grows) = (being.hazard(), being.world.tables.layout.grows_food);
    let suits = |place: Vector| is_fresh(place) && !being.shuns(hazard, place);
    let ripe =
        Hunt { terrains: terrains & grows, needs_food: true, looks: true, within: None, suits: &suits };
    ripe.run(being).map(Mark::place).or_else(|| terrain(being, terrains & !grows, is_fresh)).or_else(|| {
        // It only goes back to a plant that it remembers from too far off to see that it is bare.
        let is_far = |place: Vector| {
            is_fresh(place) && !place.is_within(being.me.position, being.kind.smell().max(being.kind.green()))
        };
        terrain(being, terrains & grows, &is_far)
    })
}

/// Whether one of its own kind put an item where it is.
fn is_stored(being: &Being<'_>, item: &ItemDetails) -> bool {
    let giver = item.giver.get().and_then(|id| being.world.animals.get(being.world.tables.layout.slot(id)));
    giver.is_some_and(|giver| giver.species == being.me.species)
}

/// Whether the creature in a slot is its kin of some sort.
fn is_kin(being: &Being<'_>, kin: Kin, slot: usize) -> bool {
    let other = &being.world.animals[slot];
    match kin {
        Kin::Parent => being.cell::<Lineage>().is_some_and(|line| line.parent.is(other.id())),
        Kin::Young => being.world.cell::<Lineage>(slot).is_some_and(|line| line.parent.is(being.me.id())),
        Kin::Friend => being.circle().trust(other.id) >= FRIEND,
        Kin::Ally => is_ally(being, other),
        Kin::Leader | Kin::Caller => relative(being, kin).is_some_and(|mark| mark.who == Some(other.id())),
    }
}

fn relative(being: &Being<'_>, kin: Kin) -> Option<Mark> {
    let (me, animals) = (being.me, being.world.animals);
    let sighting = |id: CreatureId| {
        let slot = being.world.find(id)?;
        perceives(being, slot, true).map(|_| Mark::sighting(&animals[slot]))
    };
    // Of its allies in sight, the one with the least key.
    let best_ally = |key: &dyn Fn(usize) -> Option<(u32, u32)>| {
        let mut best = None;
        each_ally(being, being.kind.herds | 1 << me.species, being.kind.green(), COMPANY, &mut |slot| {
            best = [best, key(slot).map(|key| (key, slot))].into_iter().flatten().min();
        });
        best.map(|(_, slot)| Mark::sighting(&animals[slot]))
    };
    let nearness = |slot: usize| (squared_distance(me.position, animals[slot].position), animals[slot].id);
    let seniority = |slot: usize| (u32::from(!animals[slot].age), animals[slot].id);
    match kin {
        Kin::Parent => sighting(being.cell::<Lineage>()?.parent.get()?),
        Kin::Friend => {
            let friends = being.circle().iter().filter(|&(_, trust)| trust >= FRIEND);
            let sensed = friends.filter_map(|(who, trust)| Some((trust, sighting(CreatureId::new(who))?)));
            sensed.max_by_key(|&(trust, _)| trust).map(|(_, mark)| mark)
        }
        Kin::Caller => {
            let heard = being.cell::<Heard>()?.get()?;
            let who = CreatureId::new(heard.caller);
            sighting(who).or(Some(Mark { who: Some(who), at: heard.origin, is_sensed: false }))
        }
        Kin::Young => best_ally(&|slot| is_kin(being, kin, slot).then(|| nearness(slot))),
        Kin::Ally => best_ally(&|slot| Some(nearness(slot))),
        Kin::Leader => {
            best_ally(&|slot| Some(seniority(slot)).filter(|&theirs| theirs < seniority(being.slot)))
        }
    }
}

/// A step's target as it knows it after another look, or none if it can tell that the target is gone.
#[inline(never)]
pub(crate) fn refresh(being: &Being<'_>, survey: &Survey, target: Target, mark: Mark) -> Option<Mark> {
    if let Some(who) = mark.who {
        return match being.world.find(who) {
            Some(slot) if perceives(being, slot, true).is_some() => {
                Some(Mark::sighting(&being.world.animals[slot]))
            }
            None if mark.is_sensed => None,
            _ => Some(Mark { is_sensed: false, ..mark }),
        };
    }
    let can_tell = being.me.position.is_within(mark.at, being.kind.smell().max(Length::from_pixels(24)));
    let ground = Tile::at(mark.at).and_then(|tile| being.land().get(tile)).unwrap_or(0);
    let is_there = match target {
        Target::Terrain(terrain) => usize::from(ground & 0x0F) == terrain.index(),
        Target::Item(kind) => {
            let sources = being
                .world
                .tables
                .region
                .pool::<ItemTraits>()
                .get(kind.index())
                .map_or(0, |kind| kind.sources);
            let is_it = |(at, item): (Vector, ItemDetails)| {
                item.kind() == kind && at.is_within(mark.at, Length::from_pixels(1))
            };
            Land::feeds(ground, sources) || being.world.items().any(is_it)
        }
        _ => true,
    };
    if is_there || !can_tell {
        Some(mark)
    } else {
        locate(being, survey, target, None).filter(|other| other.at != mark.at)
    }
}
