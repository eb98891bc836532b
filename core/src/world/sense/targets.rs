//! Finding what a step is about, by sense or by memory.

use super::company::{each_ally, is_ally};
use super::food::{item_at, nearest_item};
use super::ground::Hunt;
use super::hauling::Hauling;
use super::perceive::perceives;
use super::reach::{Reach, is_choosy};
use super::relations::{is_cowed_by, is_off_the_leash, quarry};
use super::survey::Survey;
use crate::map::Tile;
use crate::math::{Length, Vector};
use crate::mind::Stance;
use crate::senses::Landmark;
use crate::work::{self, Task};
use crate::world::action::Action;
use crate::world::ids::{CreatureId, ItemId, TerrainId};
use crate::world::scene::step::{Kin, Known, TargetKind};
use crate::world::store::{
    Attitude, CreatureView, FRIEND, Heard, ItemDetails, ItemTraits, Land, Lineage, Target, squared_distance,
};

/// A reaction that has failed passes over targets within this of where it did.
const SAME_TARGET: Length = Length::from_pixels(48);
const SAME_TILE: Length = Length::from_pixels(8);
/// The most of its herd that it considers for a leader or an ally.
const COMPANY: u32 = 8;

/// What a reaction is looking for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub(crate) kind: TargetKind,
    pub(crate) purpose: Purpose,
    /// A place where a target has let it down.
    pub(crate) passes_over: Option<Vector>,
}

/// What it means to do with that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// With the terrain that the reaction goes to for it, if there is one.
    Taking(Option<TerrainId>),
    Fighting,
    Other,
}

impl Wanted {
    /// Two laws: a friend is not harmed, and a state's relations hold against anyone.
    fn spares(&self, creature: &CreatureView<'_>, who: Option<CreatureId>) -> bool {
        let is_feared = |who| {
            creature
                .world
                .find(who)
                .is_some_and(|slot| is_cowed_by(creature, &creature.world.creatures[slot]))
        };
        self.purpose == Purpose::Fighting && who.is_some_and(|who| creature.is_friend(who) || is_feared(who))
    }
}

/// The target of a sort that it knows of, if any.
#[inline(never)]
pub(crate) fn locate(creature: &CreatureView<'_>, survey: &Survey, wanted: &Wanted) -> Option<Target> {
    work::note(Task::Target, 1);
    let (focus, kind) = (&creature.me.mind.focus, wanted.kind);
    // Having found no way to a place, it can tell which others it has a way to.
    let is_choosy = wanted.passes_over.is_some()
        && matches!(kind, TargetKind::Terrain(_) | TargetKind::Item(_))
        && is_choosy(creature);
    let same = if is_choosy { SAME_TILE } else { SAME_TARGET };
    let is_fresh = |place: Vector| wanted.passes_over.is_none_or(|failed| !failed.is_within(place, same));
    let nearest = |suits: &dyn Fn(usize) -> bool| {
        nearest(creature, survey, &|slot| {
            let other = &creature.world.creatures[slot];
            suits(slot) && is_fresh(other.position) && !wanted.spares(creature, Some(other.id()))
        })
    };
    let ground = |terrains: u16| {
        Reach::with(creature, &|reach| terrain(creature, terrains, false, &is_fresh, reach))
            .map(Target::place)
    };
    let target = match kind {
        TargetKind::None | TargetKind::Focus | TargetKind::Order | TargetKind::Opponent => {
            creature.target_of(kind)
        }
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
            ground(creature.world.tables.layout.gives_cover & !creature.species.closed)
        }
        TargetKind::Known(Known::Danger) => creature.recall(Landmark::Danger, &is_fresh).map(Target::place),
        // It does not go back to one who stands by what it is running from.
        TargetKind::Kin(kin) => relative(creature, kin, &is_fresh)
            .filter(|kin| !focus.fears() || creature.hazard().is_none_or(|hazard| !hazard.covers(kin.at))),
        TargetKind::AttackerOf(kin) => nearest(&|slot| {
            let attacker = creature.world.creatures[slot].id();
            quarry(&creature.world, slot)
                .is_some_and(|victim| victim != creature.me.id() && is_kin(creature, kin, victim))
                && !is_kin(creature, kin, attacker)
                && !creature.is_friend(attacker)
        }),
        TargetKind::Terrain(kind) => ground(1 << kind.index()),
        TargetKind::Species(species) => {
            nearest(&|slot| usize::from(creature.world.creatures[slot].species) == species.index())
        }
        TargetKind::Item(kind) => {
            Reach::with(creature, &|reach| item(creature, kind, wanted.purpose, &is_fresh, reach))
                .map(Target::place)
        }
        TargetKind::Call(name) => {
            let heard = creature.cell::<Heard>()?.get().filter(|heard| heard.name() == name)?;
            Some(Target { who: heard.subject.get(), at: heard.place, is_sensed: false })
        }
    };
    target.filter(|target| is_fresh(target.at) && !wanted.spares(creature, target.who))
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
    let is_foe = |slot: usize| !creature.is_friend(creature.world.creatures[slot].id());
    nearest(creature, survey, &|slot| quarry(&creature.world, slot) == Some(ward) && is_foe(slot))
}

/// The nearest tile of some terrains that it senses, or else remembers. If it `needs_food`, it only goes back to a plant
/// that is too far off for it to see whether that is bare.
#[inline(never)]
fn terrain(
    creature: &CreatureView<'_>,
    terrains: u16,
    needs_food: bool,
    is_fresh: &dyn Fn(Vector) -> bool,
    reach: &Reach<'_, '_>,
) -> Option<Vector> {
    let (hazard, position) = (creature.hazard(), creature.me.position);
    let suits = |place: Vector| is_fresh(place) && !creature.shuns(hazard, place);
    let hunt = Hunt {
        terrains,
        needs_food,
        looks: true,
        goes_round: reach.goes_round(),
        within: None,
        suits: &|place| suits(place) && reach.allows(place),
    };
    let remembered = || {
        let is_wanted = |landmark| matches!(landmark, Landmark::Other(terrain) if terrains.wrapping_shr(terrain.into()) & 1 != 0);
        let is_bare = |at: Vector| {
            needs_food && at.is_within(position, creature.species.smell().max(creature.species.green()))
        };
        let places = creature.places().iter().filter(|&(landmark, _)| is_wanted(landmark)).map(|(_, at)| at);
        let places = places.filter(|&at| suits(at) && !is_bare(at) && reach.allows_remembered(at));
        places.min_by_key(|&at| squared_distance(position, at))
    };
    hunt.run(creature).or_else(remembered)
}

/// An item that it carries, one on the ground, or a source of them.
#[inline]
fn item(
    creature: &CreatureView<'_>,
    kind: ItemId,
    purpose: Purpose,
    is_fresh: &dyn Fn(Vector) -> bool,
    reach: &Reach<'_, '_>,
) -> Option<Vector> {
    if creature.cargo() == Some(kind) {
        return Some(creature.me.position);
    }
    if let Some(place) = lying(creature, kind, purpose, is_fresh, reach) {
        return Some(place);
    }
    let terrains = creature.world.tables.region.pool::<ItemTraits>().get(kind.index())?.sources;
    let grows = creature.world.tables.layout.grows_food;
    let mut sources = [(terrains & grows, true), (terrains & !grows, false)]
        .into_iter()
        .filter(|&(terrains, _)| terrains != 0);
    sources.find_map(|(terrains, needs_food)| terrain(creature, terrains, needs_food, is_fresh, reach))
}

#[inline(never)]
fn lying(
    creature: &CreatureView<'_>,
    kind: ItemId,
    purpose: Purpose,
    is_fresh: &dyn Fn(Vector) -> bool,
    reach: &Reach<'_, '_>,
) -> Option<Vector> {
    let hauling = Hauling::new(creature, kind);
    let suits = |at, item: &ItemDetails| {
        item.kind() == kind
            && is_fresh(at)
            && reach.allows(at)
            && !matches!(purpose, Purpose::Taking(source) if !hauling.is_for_taking(at, item, source))
    };
    nearest_item(creature, reach.goes_round(), &suits).map(|lying| lying.at)
}

/// Whether someone is its kin of some sort, or was until they died just now.
fn is_kin(creature: &CreatureView<'_>, kin: Kin, who: CreatureId) -> bool {
    let (world, slot) = (&creature.world, creature.world.tables.layout.slot(who));
    match kin {
        Kin::Parent => creature.cell::<Lineage>().is_some_and(|line| line.parent.is(who)),
        Kin::Young => world
            .find(who)
            .and_then(|slot| world.cell::<Lineage>(slot))
            .is_some_and(|line| line.parent.is(creature.me.id())),
        Kin::Friend => creature.is_friend(who),
        Kin::Ally => world.creatures.get(slot).is_some_and(|other| is_ally(creature, other)),
        Kin::Leader | Kin::Caller => {
            relative(creature, kin, &|_| true).is_some_and(|target| target.who == Some(who))
        }
    }
}

fn sighting(creature: &CreatureView<'_>, who: CreatureId) -> Option<Target> {
    let slot = creature.world.find(who)?;
    perceives(creature, slot, true).map(|_| Target::sighting(&creature.world.creatures[slot]))
}

/// Whom it trusts most, of the friends that it senses.
pub(super) fn sensed_friend(creature: &CreatureView<'_>) -> Option<Target> {
    let friends = creature.acquaintances().iter().filter(|&(_, trust)| trust >= FRIEND);
    let sensed = friends.filter_map(|(who, trust)| Some((trust, sighting(creature, CreatureId::new(who))?)));
    sensed.max_by_key(|&(trust, _)| trust).map(|(_, target)| target)
}

fn relative(creature: &CreatureView<'_>, kin: Kin, is_fresh: &dyn Fn(Vector) -> bool) -> Option<Target> {
    let (me, creatures) = (creature.me, creature.world.creatures);
    // Of its allies in sight, the one with the least key.
    let best_ally = |key: &dyn Fn(usize) -> Option<(u32, u32)>| {
        let mut best = None;
        each_ally(
            creature,
            creature.species.herds | 1 << me.species,
            creature.species.green(),
            COMPANY,
            &mut |slot| {
                best =
                    [best, key(slot).filter(|_| is_fresh(creatures[slot].position)).map(|key| (key, slot))]
                        .into_iter()
                        .flatten()
                        .min();
            },
        );
        best.map(|(_, slot)| Target::sighting(&creatures[slot]))
    };
    let nearness =
        |slot: usize| (squared_distance(me.position, creatures[slot].position), creatures[slot].id);
    let seniority = |slot: usize| (u32::from(!creatures[slot].age), creatures[slot].id);
    match kin {
        Kin::Parent => sighting(creature, creature.cell::<Lineage>()?.parent.get()?),
        Kin::Friend => sensed_friend(creature).or_else(|| {
            let at = creature.recall(Landmark::Friend, &|_| true)?;
            let (who, _) = creature.acquaintances().iter().max_by_key(|&(_, trust)| trust)?;
            Some(Target { who: Some(CreatureId::new(who)), at, is_sensed: false })
        }),
        Kin::Caller => {
            let heard = creature.cell::<Heard>()?.get()?;
            let who = CreatureId::new(heard.caller);
            sighting(creature, who).or(Some(Target { who: Some(who), at: heard.origin, is_sensed: false }))
        }
        Kin::Young => best_ally(&|slot| is_kin(creature, kin, creatures[slot].id()).then(|| nearness(slot))),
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
    wanted: &Wanted,
    target: Target,
) -> Option<Target> {
    let kind = wanted.kind;
    if let Some(who) = target.who {
        return match creature.world.find(who) {
            _ if wanted.spares(creature, Some(who)) => None,
            Some(slot) if matches!(kind, TargetKind::AttackerOf(_)) && is_driven_off(creature, slot) => None,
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
        locate(creature, survey, wanted).filter(|other| other.at != target.at)
    }
}

/// A law: a defender comes back. This says whether it is done with the attacker in a slot.
fn is_driven_off(creature: &CreatureView<'_>, slot: usize) -> bool {
    let other = &creature.world.creatures[slot];
    let has_got_away = (other.is(Action::Flee) || other.is(Action::KeepAway))
        && !other.position.is_within(creature.me.position, creature.species.yellow());
    has_got_away || is_off_the_leash(creature, other.position, true)
}
