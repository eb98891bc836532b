//! Finding plants and items.

use super::company::{self, Scope};
use super::glances::Glances;
use super::ground::Hunt;
use super::perceive::eyesight;
use crate::map::{Tile, line_of_sight};
use crate::math::{Length, Score, Vector};
use crate::mind::Stimulus;
use crate::world::action::Action;
use crate::world::event::Food;
use crate::world::ids::{ItemId, TerrainId};
use crate::world::scene::step::TargetKind;
use crate::world::store::{
    CreatureView, Features, ITEMS_A_PASS, ItemDetails, Land, MaybeSpot, Spot, WorldView, squared_distance,
};

/// It makes for an item other than bait from this hunger, and goes on with one until the next.
const PECKISH: Score = Score::percent(15);
const FULL: Score = Score::percent(4);
/// Two who have come to one plant are within this many pixels.
const ARMS_LENGTH: i32 = 32;
/// It keeps to its plant, or to its seat at a meal, for this many ticks before it looks for a better.
pub(crate) const CONSTANCY: u32 = 32;
/// A look for an item traces this many lines of sight, before it only tries new directions.
const LINES: u16 = 4;

/// An item that it would eat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meal {
    pub(crate) at: Vector,
    pub(crate) item: ItemId,
    /// Whether it has more than one portion.
    is_ample: bool,
}

/// What a creature eats, or a step has it eat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Menu {
    /// Sets of terrains, of kinds of item, and of the species whose carcasses it eats.
    terrains: u16,
    items: u32,
    carrion: u32,
}

impl Menu {
    #[inline]
    pub(crate) fn of(creature: &CreatureView<'_>, kind: TargetKind) -> Self {
        let nothing = Self { terrains: 0, items: 0, carrion: 0 };
        match kind {
            TargetKind::Terrain(terrain) => Self { terrains: 1 << terrain.index(), ..nothing },
            TargetKind::Item(item) => Self { items: 1 << item.index(), ..nothing },
            _ => {
                let species = creature.species;
                Self {
                    terrains: species.food,
                    items: creature.interests().items | u32::from(species.bait()),
                    carrion: species.eats,
                }
            }
        }
    }

    pub(crate) fn has(&self, item: &ItemDetails) -> bool {
        let is_carrion = item.species().is_some_and(|species| self.carrion >> species.index() & 1 != 0);
        is_carrion || self.items >> item.kind().index() & 1 != 0
    }
}

/// The nearest item that `suits`, which it smells, or sees if that is not bait. Unless it `goes_round`, the way must be straight.
#[inline(never)]
pub(super) fn nearest_item(
    creature: &CreatureView<'_>,
    goes_round: bool,
    suits: &dyn Fn(Vector, &ItemDetails) -> bool,
) -> Option<Meal> {
    let (position, smell) = (creature.me.position, creature.species.smell());
    let (sight, hazard) = (creature.species.green() * eyesight(creature), creature.hazard());
    let (mut found, mut range) = (None, smell.max(sight));
    let mut best = (range.pixels() + 2).pow(2) as u32;
    let mut glances = Glances::new(creature, LINES);
    creature.world.look_for_items(position, creature.turn(), &mut |number, at| {
        let distance = squared_distance(position, at);
        if distance >= best || !position.is_within(at, range) {
            return range.pixels();
        }
        // One that it is already making for is as good as smelt.
        let is_smelt =
            position.is_within(at, smell) || creature.me.mind.progress.destination.place() == Some(at);
        let item = creature.world.item(number);
        let needs_line = !is_smelt || !goes_round;
        let may_do =
            (is_smelt || item.kind() != ItemId::BAIT) && (!needs_line || glances.allow(at, range.pixels()));
        if may_do && suits(at, &item) && !creature.shuns(hazard, at) {
            if needs_line {
                glances.spend(at);
            }
            if (is_smelt || line_of_sight(&creature.land(), position, at))
                && (goes_round || creature.can_walk_to(at))
            {
                best = distance;
                found = Some(Meal { at, item: item.kind(), is_ample: item.portions() > 1 });
                range = range.min(position.distance(at) + Length::from_pixels(2));
            }
        }
        range.pixels()
    });
    found
}

/// The place in the list of an item that `suits` at a position.
#[inline(never)]
pub(crate) fn item_at(
    world: &WorldView<'_>,
    place: Vector,
    suits: &dyn Fn(&ItemDetails) -> bool,
) -> Option<usize> {
    const REACH: Length = Length::from_pixels(1);
    let (index, mut found) = (world.item_index(), None);
    let is_it = |number: usize, at: Vector| at.is_within(place, REACH) && suits(&world.item(number));
    let is_whole = world.look_for_items(place, 0, &mut |number, at| {
        found = found.or_else(|| is_it(number, at).then_some(number));
        REACH.pixels()
    });
    // Only a heap of other items in the same place leaves any doubt.
    found.or_else(|| {
        (0..index.spots.len())
            .take_while(|_| !is_whole)
            .find(|&number| is_it(number, index.spots[number].position()))
    })
}

/// Mostly there is no item anywhere within a range, which is quickly told if they are few.
#[inline(never)]
fn may_have_item(creature: &CreatureView<'_>, range: Length) -> bool {
    let spots = &creature.world.region.pool::<Spot>()[..creature.world.clock.items.into()];
    spots.len() > ITEMS_A_PASS || spots.iter().any(Spot::square_round(creature.me.position, range))
}

/// Whether it senses an item of any kind.
pub(crate) fn is_any_item_near(creature: &CreatureView<'_>) -> bool {
    may_have_item(creature, creature.species.smell().max(creature.species.green()))
        && nearest_item(creature, true, &|_, _| true).is_some()
}

/// Whether it senses an item of one kind.
pub(crate) fn senses_item(creature: &CreatureView<'_>, kind: ItemId) -> bool {
    may_have_item(creature, creature.species.smell().max(creature.species.green()))
        && nearest_item(creature, true, &|_, item| item.kind() == kind).is_some()
}

/// The nearest item that it would eat now. Bait tempts it whether it is hungry or not.
#[inline]
pub(super) fn nearest_meal(creature: &CreatureView<'_>) -> Option<Meal> {
    if creature.world.clock.items == 0
        || !(creature.species.bait() || creature.species.is(Features::SCAVENGES))
    {
        return None;
    }
    let (smell, sight) = (creature.species.smell(), creature.species.green());
    if !may_have_item(
        creature,
        if creature.species.is(Features::SCAVENGES) { smell.max(sight) } else { smell },
    ) {
        return None;
    }
    let menu = Menu::of(creature, TargetKind::None);
    let is_feeding = creature.me.is(Action::Forage) || creature.me.is(Action::Eat);
    let is_hungry = creature.me.stimuli[Stimulus::Hunger] > if is_feeding { FULL } else { PECKISH };
    nearest_item(creature, !creature.me.is_walled_in(), &|_, item| {
        menu.has(item) && (is_hungry || item.kind() == ItemId::BAIT)
    })
}

/// Whether there is a meal other than the one that it has chosen, or that one has gone or is due to be thought about again.
#[inline]
pub(crate) fn has_news_of_food(creature: &CreatureView<'_>, meal: Option<Meal>) -> bool {
    let (me, chosen) = (creature.me, creature.me.mind.progress.destination.place());
    let is_bare = |place: Vector| {
        let byte = Tile::at(place).and_then(|tile| creature.land().get(tile));
        byte.is_none_or(|byte| !Land::feeds(byte, creature.species.food))
    };
    match meal {
        Some(meal) => chosen != Some(meal.at) || creature.phase().is_multiple_of(CONSTANCY),
        None => (me.is(Action::Forage) || me.is(Action::Eat)) && chosen.is_some_and(is_bare),
    }
}

/// Whether a neighbour has begun on the food at a place.
pub(crate) fn is_being_eaten(creature: &CreatureView<'_>, place: Vector) -> bool {
    let mut is_taken = false;
    Scope::of(!1, ARMS_LENGTH).each(creature, &mut |slot, _| {
        let other = &creature.world.creatures[slot];
        is_taken |= other.is(Action::Eat) && other.mind.progress.destination.place() == Some(place);
    });
    is_taken
}

/// What there is to eat at a place that it has chosen.
#[inline(never)]
pub(crate) fn edible_at(creature: &CreatureView<'_>, menu: &Menu, place: Vector) -> Option<Food> {
    if creature.world.clock.items > 0
        && let Some(number) = item_at(&creature.world, place, &|item| menu.has(item))
    {
        return Some(Food::Item(creature.world.item(number).kind()));
    }
    let tile = Tile::at(place).filter(|tile| tile.centre() == place)?;
    let byte = creature.land().get(tile).filter(|&byte| Land::feeds(byte, menu.terrains))?;
    Some(Food::Plant(TerrainId::new(byte)))
}

/// The food to go for, given what it has `chosen` so far. Items come before plants.
#[inline(never)]
pub(super) fn find_food(
    creature: &CreatureView<'_>,
    meal: Option<Meal>,
    kind: TargetKind,
    chosen: Option<Vector>,
) -> Option<Vector> {
    if let Some(meal) =
        meal.filter(|meal| meal.is_ample && !matches!(kind, TargetKind::Terrain(_) | TargetKind::Item(_)))
    {
        return Some(meal.at);
    }
    let (menu, hazard) = (Menu::of(creature, kind), creature.hazard());
    let (claims, goes_round) = (company::claims(creature), !creature.me.is_walled_in());
    let is_free = |place: Vector| !claims.contains(&MaybeSpot::some(place));
    let item = match kind {
        TargetKind::Terrain(_) => None,
        TargetKind::Item(_) => nearest_item(creature, goes_round, &|_, item| menu.has(item)),
        // A last portion that someone else will get to first is passed over if there is another.
        _ => meal.map(|nearest| {
            let is_open = |at, item: &ItemDetails| menu.has(item) && (item.portions() > 1 || is_free(at));
            if is_free(nearest.at) {
                nearest
            } else {
                nearest_item(creature, goes_round, &is_open).unwrap_or(nearest)
            }
        }),
    };
    if let Some(meal) = item {
        return Some(meal.at);
    }
    let suits = |place: Vector| is_free(place) && !creature.shuns(hazard, place);
    let chosen = chosen.filter(|&place| suits(place) && edible_at(creature, &menu, place).is_some());
    // It keeps to the food that it has chosen unless it finds some at three quarters of the distance.
    let within = chosen.map(|place| squared_distance(creature.me.position, place) / 16 * 9);
    let goes_round = goes_round && within.is_none();
    Hunt { terrains: menu.terrains, needs_food: true, looks: false, goes_round, within, suits: &suits }
        .run(creature)
        .or(chosen)
}
