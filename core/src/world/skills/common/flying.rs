//! Flying a pattern.

use crate::motion::{Flight, Move};
use crate::world::action::Action;
use crate::world::sense::{Clue, glimpse};
use crate::world::skills::context::{Context, Deed, Motion};
use crate::world::store::Span;

/// Starts a pattern drawn from those that it uses, if it has any.
pub(in crate::world::skills) fn take_off(context: &mut Context<'_>) -> bool {
    let patterns = context.being.herd().patterns;
    if patterns > 0 {
        let heading = match context.out.motion {
            Motion::Glide { heading, .. } => heading,
            _ => context.being.me.heading,
        };
        context.out.flight = Some(Flight::draw(heading, patterns.into(), &mut context.out.random));
        context.turn_to(Action::Pattern);
    }
    patterns > 0
}

/// A tick of the pattern under way, aimed at its step's target. It says whether there was any left.
#[inline(never)]
pub(in crate::world::skills) fn fly(context: &mut Context<'_>) -> bool {
    let (being, herd) = (context.being, context.being.herd());
    let Some(mut flight) = context.out.flight.or_else(|| being.cell()) else { return false };
    let tables = &being.world.tables.region;
    let scripts =
        &tables.pool::<Span>()[herd.first_pattern.into()..][..usize::from(herd.patterns + herd.own_patterns)];
    let Some(script) = scripts.get(usize::from(flight.pattern)) else { return false };

    let mark = being.mark().filter(|mark| mark.is_sensed);
    let sighting = mark.and_then(|mark| glimpse(being, mark)).map(|(place, _)| place);
    context.out.clue = sighting.map(Clue::Glimpse);
    let aim = mark.map(|mark| context.bearing(sighting.unwrap_or(mark.at)));
    let stroke = flight.advance(&tables.pool::<Move>()[script.range()], being.kind.run(), aim);
    let step = stroke.unwrap_or_default().step();
    context.out.motion =
        Motion::Glide { step, heading: stroke.map_or(flight.facing(), |stroke| stroke.heading()) };
    context.out.deed = stroke.and_then(|stroke| stroke.shot()).map(Deed::Fire);
    context.out.flight = Some(flight);
    stroke.is_some()
}

/// A tick of patterns, one after another while `goes_on`. It says whether it flew.
pub(in crate::world::skills) fn keep_flying(context: &mut Context<'_>, goes_on: bool) -> bool {
    fly(context) || goes_on && take_off(context) && fly(context)
}
