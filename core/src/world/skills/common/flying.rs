//! Flying a pattern.

use crate::math::Angle;
use crate::motion::{Flight, Move, Standoff};
use crate::world::action::Action;
use crate::world::sense::{Clue, glimpse};
use crate::world::skills::state::{parts, variant};
use crate::world::skills::{Answer, Context, Effects, Motion, Pack, Status, Words};
use crate::world::store::{Span, Target};

/// What a creature is in the middle of, besides a chase. How far it has got with a pattern is in a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::world::skills) enum Sortie {
    None,
    Flying,
    /// It is flying, and fires this way once all have moved.
    Firing(Angle),
    /// It stands, and strikes in so many ticks.
    WindingUp(u16),
}

impl Sortie {
    /// How many of a state's variants it takes, from the first.
    pub(in crate::world::skills) const VARIANTS: u8 = 4;

    pub(in crate::world::skills) const fn action_or(self, otherwise: Action) -> Action {
        if matches!(self, Self::None | Self::WindingUp(_)) { otherwise } else { Action::Pattern }
    }

    /// Fires, if its pattern has just said to.
    pub(in crate::world::skills) fn fire(&mut self, effects: &mut Effects<'_>) -> Status {
        if let Self::Firing(heading) = *self {
            effects.fire(heading);
            *self = Self::Flying;
        }
        Status::Running
    }
}

impl Pack for Sortie {
    fn pack(&self) -> Words {
        match *self {
            Self::None => variant(0, 0),
            Self::Flying => variant(1, 0),
            Self::Firing(heading) => variant(2, heading.to_bits()),
            Self::WindingUp(left) => variant(3, left),
        }
    }

    fn unpack(words: Words) -> Self {
        match parts(words) {
            (0, _) => Self::None,
            (1, _) => Self::Flying,
            (2, heading) => Self::Firing(Angle::from_bits(heading)),
            (_, left) => Self::WindingUp(left),
        }
    }
}

pub(crate) struct Patterns {
    draw: fn(&mut Context<'_>) -> bool,
    advance: fn(&mut Sortie, &mut Context<'_>, Option<Target>) -> Option<Answer>,
    pub(super) harry: fn(&mut Sortie, &mut Context<'_>, Target) -> Option<Answer>,
}

impl Patterns {
    pub(crate) const SYSTEM: Self = Self { draw, advance, harry };
}

/// Starts a pattern drawn from those that it uses, and says whether it has any.
pub(in crate::world::skills) fn take_off(context: &mut Context<'_>) -> bool {
    context
        .creature
        .engine()
        .patterns(context.creature.species)
        .is_some_and(|patterns| (patterns.draw)(context))
}

/// A tick of the pattern under way, aimed at a target. It is done if there was none left.
pub(in crate::world::skills) fn fly(
    sortie: &mut Sortie,
    context: &mut Context<'_>,
    target: Option<Target>,
) -> Answer {
    let patterns = context.creature.engine().patterns(context.creature.species);
    *sortie = Sortie::None;
    patterns.and_then(|patterns| (patterns.advance)(sortie, context, target)).unwrap_or(Answer::DONE)
}

/// The same, with one pattern after another while it `goes_on`.
pub(in crate::world::skills) fn keep_flying(
    sortie: &mut Sortie,
    context: &mut Context<'_>,
    target: Option<Target>,
    goes_on: bool,
) -> Answer {
    let answer = fly(sortie, context, target);
    if answer.is_done() && goes_on && take_off(context) { fly(sortie, context, target) } else { answer }
}

fn draw(context: &mut Context<'_>) -> bool {
    let patterns = context.creature.population().patterns;
    if patterns > 0 {
        // It faces the way that a pattern has just left it.
        let heading =
            context.rarer_notes().flight.map_or(context.creature.me.heading, |flight| flight.facing());
        context.rarer_notes().flight =
            Some(Flight::draw(heading, patterns.into(), &mut context.notes.random));
        context.drop_destination();
    }
    patterns > 0
}

fn advance(sortie: &mut Sortie, context: &mut Context<'_>, target: Option<Target>) -> Option<Answer> {
    let (creature, population) = (context.creature, context.creature.population());
    let mut flight = context.rarer_notes().flight.or_else(|| creature.cell())?;
    let tables = &creature.world.tables.region;
    let scripts = &tables.pool::<Span>()[population.first_pattern.into()..];
    let script = scripts[..usize::from(population.patterns + population.own_patterns)]
        .get(usize::from(flight.pattern))?;

    let target = target.filter(|target| target.is_sensed);
    let sighting = target.and_then(|target| glimpse(creature, target)).map(|(place, _)| place);
    sighting.into_iter().for_each(|place| context.find_out(Clue::Glimpse(place)));
    let aim = target.map(|target| context.bearing(sighting.unwrap_or(target.at)));
    let stroke = flight.advance(&tables.pool::<Move>()[script.range()], creature.species.run(), aim);
    context.rarer_notes().flight = Some(flight);

    let heading = stroke.map_or(flight.facing(), |stroke| stroke.heading());
    let answer = Answer::moving(Motion::glide(stroke.unwrap_or_default().step(), heading));
    let Some(stroke) = stroke else { return Some(answer.with_status(Status::Done)) };
    *sortie = stroke.shot().map_or(Sortie::Flying, Sortie::Firing);
    Some(if stroke.shot().is_some() { answer.acting() } else { answer })
}

/// Turns a chase into patterns once near enough, and back. It answers if it is flying one.
fn harry(sortie: &mut Sortie, context: &mut Context<'_>, target: Target) -> Option<Answer> {
    let (standoff, position) =
        (Standoff::new(context.creature.species.pattern_radius()), context.creature.me.position);
    let is_close =
        |under_way: bool| target.is_sensed && standoff.flies_pattern(position, target.at, under_way);
    let was_flying = *sortie != Sortie::None;
    let flies = if was_flying { is_close(true) } else { is_close(false) && take_off(context) };
    let answer = flies.then(|| keep_flying(sortie, context, Some(target), was_flying && is_close(false)));
    let answer = answer.filter(|answer| !answer.is_done());
    if answer.is_none() && (was_flying || flies) {
        *sortie = Sortie::None;
        context.head_for(target.at);
    }
    answer
}
