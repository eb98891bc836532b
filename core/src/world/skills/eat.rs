//! `eat [FOOD]` goes to food, and eats one mouthful. `forage` does the same, but looks further if there is none.

use super::common::rambling;
use super::common::seats::Seat;
use super::state::{parts, variant};
use super::{Answer, Context, Deadline, Effects, Pack, Skill, Status, Words};
use crate::map::{Grid, Tile};
use crate::math::{Length, Score, Ticks, Vector};
use crate::mind::Stimulus;
use crate::senses::Landmark;
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::sense::{CONSTANCY, Clue, Menu, edible_at, is_being_eaten, item_at};
use crate::world::store::{Attitude, CreatureView};

/// How near it goes to the middle of a plant's tile, and to an item.
const PLANT: Length = Length::from_pixels(4);
const ITEM: Length = Length::from_pixels(9);

#[derive(Clone, Copy)]
pub(super) enum Meal {
    /// Its destination is a plant, or where it remembers food.
    GoingToPlant,
    GoingToItem,
    /// The item has several portions. On a seat that is out of reach, it waits its turn.
    GoingToSeat(Seat),
    /// It has none, and holds a course until then.
    Wandering(Deadline),
    /// What it chews is at its destination. After a kill, it has none.
    Chewing(Deadline),
}

impl Pack for Meal {
    fn pack(&self) -> Words {
        match *self {
            Self::GoingToPlant => variant(0, 0),
            Self::GoingToItem => variant(1, 0),
            Self::Wandering(until) => variant(2, until.0),
            Self::Chewing(until) => variant(3, until.0),
            Self::GoingToSeat(seat) => variant(4, seat.0.into()),
        }
    }

    fn unpack(words: Words) -> Self {
        match parts(words) {
            (0, _) => Self::GoingToPlant,
            (1, _) => Self::GoingToItem,
            (2, until) => Self::Wandering(Deadline(until)),
            (4, seat) => Self::GoingToSeat(Seat(seat as u8)),
            (_, until) => Self::Chewing(Deadline(until)),
        }
    }
}

pub(super) struct Feed<const LOOKS_FURTHER: bool>;

pub(super) type Eat = Feed<false>;
pub(super) type Forage = Feed<true>;

impl<const LOOKS_FURTHER: bool> Skill for Feed<LOOKS_FURTHER> {
    type State = Meal;

    fn start(_: &mut Context<'_>) -> Meal {
        Meal::GoingToPlant
    }

    fn plan(meal: &mut Meal, context: &mut Context<'_>) -> Status {
        if find_food(meal, context) {
            // It picks a seat as it comes near an item.
            if !matches!(meal, Meal::GoingToItem) {
                context.put_at_ease();
            }
            if let Meal::Chewing(until) = *meal {
                context.foretell(chew(until, context));
            }
            Status::Running
        } else if LOOKS_FURTHER {
            // One that is starving sniffs at every look, or others would always find a new shoot first.
            if context.creature.me.stimuli[Stimulus::Hunger] < Score::ONE {
                context.put_at_ease();
            }
            look_further(meal, context);
            Status::Running
        } else {
            Status::Failed(Failure::Gone)
        }
    }

    fn run(meal: &mut Meal, context: &mut Context<'_>) -> Answer {
        run(meal, context)
    }

    fn act(_: &mut Meal, effects: &mut Effects<'_>) -> Status {
        let food = effects.pools.creatures[effects.slot].mind.progress.destination.place();
        food.map_or(Status::Done, |food| effects.eat(food).into())
    }

    fn action(meal: &Meal) -> Action {
        if matches!(meal, Meal::Chewing(_)) { Action::Eat } else { Action::Forage }
    }
}

/// Goes on chewing, or heads for the best food that it senses. It says whether there is any.
#[inline(always)]
fn find_food(meal: &mut Meal, context: &mut Context<'_>) -> bool {
    let (creature, mut chosen) = (context.creature, context.destination());
    if creature.me.mind.focus.is(Attitude::EATEN) {
        context.drop_destination();
        *meal = Meal::Chewing(context.after(creature.species.meal()));
        return true;
    }
    if let Meal::Chewing(_) = meal {
        if chosen.is_none_or(|food| is_food(context, food)) {
            return true;
        }
        context.drop_destination();
        chosen = None;
        *meal = Meal::GoingToPlant;
    }
    let Some(percepts) = context.percepts else { return false };
    // On its way to a plant, it looks for a better one about once a second.
    let is_safe = |plant: Vector| !creature.shuns(creature.hazard(), plant) && is_food(context, plant);
    if matches!(meal, Meal::GoingToPlant)
        && percepts.survey.meal.is_none()
        && !creature.phase().is_multiple_of(CONSTANCY)
        && let Some(plant) = chosen
        && is_safe(plant)
    {
        context.head_for(plant);
        return true;
    }
    let Some(food) = percepts.survey.food(creature, context.step.target(), chosen) else { return false };
    if chosen != Some(food) {
        context.drop_destination();
        *meal = Meal::GoingToPlant;
    }
    context.head_for(food);
    *meal = if creature.world.clock.items > 0 { way_to(creature, food, *meal) } else { Meal::GoingToPlant };
    true
}

#[inline(never)]
fn way_to(creature: &CreatureView<'_>, food: Vector, so_far: Meal) -> Meal {
    let Some(number) = item_at(&creature.world, food, &|_| true) else { return Meal::GoingToPlant };
    let items = creature.engine().items().filter(|_| creature.world.item(number).portions() > 1);
    let held = if let Meal::GoingToSeat(seat) = so_far { Some(seat) } else { None };
    items
        .and_then(|items| (items.seats.choose)(creature, food, held))
        .map_or(Meal::GoingToItem, Meal::GoingToSeat)
}

/// It turns to its food, unless it stands over that.
fn chew(until: Deadline, context: &Context<'_>) -> Answer {
    let food = context.destination().filter(|food| !food.is_within(context.creature.me.position, ITEM));
    context.until(until, food.map_or(Answer::WAIT, |food| context.face(food).held()))
}

fn run(meal: &mut Meal, context: &mut Context<'_>) -> Answer {
    let (creature, species) = (context.creature, context.creature.species);
    let (food, speed, reach) = match (*meal, context.destination()) {
        (Meal::Chewing(until), _) => return chew(until, context).then_act(),
        (Meal::Wandering(_), _) => {
            // It sniffs the air again after each stretch.
            context.notes.is_at_ease = false;
            return wander(meal, context);
        }
        (_, None) => return Answer::DONE.then_rethink(),
        (Meal::GoingToItem, Some(food)) => (food, context.trot(), ITEM),
        (Meal::GoingToPlant | Meal::GoingToSeat(_), Some(food)) => {
            let is_walled_off = Tile::at(food).is_some_and(|tile| !creature.land().is_open(tile));
            (food, species.walk(), if is_walled_off { species.radius() + ITEM } else { PLANT })
        }
    };
    let answer = match (*meal, creature.engine().items()) {
        (Meal::GoingToSeat(seat), Some(items)) => (items.seats.take)(context, food, seat),
        (Meal::GoingToItem, _) if context.is_elbowed_out(food) => Answer::DONE,
        _ => context.travel(speed, reach),
    };
    if !answer.is_done() {
        return answer;
    }
    if !is_food(context, food) || matches!(meal, Meal::GoingToPlant) && is_being_eaten(creature, food) {
        context.drop_destination();
        return answer.then_rethink();
    }
    // It starts to chew in the next tick.
    let until = context.after(Ticks::new(species.meal().get() + 1));
    *meal = Meal::Chewing(until);
    context.until(until, Answer::WAIT)
}

fn is_food(context: &Context<'_>, place: Vector) -> bool {
    edible_at(context.creature, &Menu::of(context.creature, context.step.target()), place).is_some()
}

/// With no food in smell, it makes for where it remembers some, or else wanders.
fn look_further(meal: &mut Meal, context: &mut Context<'_>) {
    let creature = context.creature;
    let suits = |place: Vector| !creature.shuns(creature.hazard(), place) && !creature.me.is_walled_in();
    match creature.recall(Landmark::Food, &suits) {
        Some(place)
            if !place
                .is_within(creature.me.position, creature.species.smell() * Score::HALF + PLANT + PLANT) =>
        {
            *meal = Meal::GoingToPlant;
            return context.head_for(place);
        }
        Some(place) => context.find_out(Clue::Barren(place)),
        None => {}
    }
    context.drop_destination();
    let answer = wander(meal, context);
    context.foretell(answer);
}

fn wander(meal: &mut Meal, context: &mut Context<'_>) -> Answer {
    let so_far = if let Meal::Wandering(until) = *meal { Some(until) } else { None };
    let (until, answer) = rambling::wander(context, context.creature.species.hold(), so_far);
    *meal = Meal::Wandering(until);
    answer
}
