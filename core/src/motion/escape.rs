use super::Body;
use crate::map::{Grid, slide};
use crate::math::{Angle, Length, Score, Vector};

/// How far ahead each way out is tried.
const PROBE: Length = Length::from_pixels(48);
/// A way that ends sooner than this is no way out.
const DEAD_END: Length = Length::from_pixels(28);
/// What keeping roughly to its heading is worth, so that it does not waver between two ways.
const RESOLVE: Length = Length::from_pixels(12);
/// A way at a right angle seldom gains more than this.
const GOOD_START: Length = Length::from_pixels(32);

/// The best way to run from a threat among walls, or `None` if the body is cornered.
///
/// In the open that is straight away. Against a wall it is along the wall. In a dead end it is past the
/// threat, as soon as that would leave the body further from it than it is now.
///
/// ```
/// use tinyfauna_core::map::TextMap;
/// use tinyfauna_core::math::Vector;
/// use tinyfauna_core::motion::{Body, escape};
///
/// let corridor = TextMap::new(&["........"]);
/// let deer = Body::new(Vector::from_pixels(8, 8));
/// assert_eq!(escape(&corridor, &deer, Vector::from_pixels(60, 8)), None);
/// assert_eq!(escape(&corridor, &deer, Vector::from_pixels(24, 8)).map(|way| way.degrees()), Some(0));
/// ```
pub fn escape(grid: &(impl Grid + ?Sized), body: &Body, threat: Vector) -> Option<Angle> {
    escape_all(grid, body, threat, &[])
}

/// Like [`escape`], by the way that keeps furthest from the nearest of several threats.
pub(crate) fn escape_all(
    grid: &(impl Grid + ?Sized),
    body: &Body,
    threat: Vector,
    others: &[Vector],
) -> Option<Angle> {
    let position = body.position();
    let clearance = |place: Vector| {
        others.iter().fold((place - threat).length(), |least, &other| least.min((place - other).length()))
    };
    let away = if position == threat { body.heading() } else { (position - threat).angle() };
    let leaves_all = others.iter().all(|&other| (position - other).angle().between(away) <= Angle::EIGHTH);
    let mut best: Option<(Length, Angle)> = None;
    // The side that it already leans to is tried first, and so wins a tie.
    let lean = if away.turn_to(body.heading()) < 0 { -1 } else { 1 };
    for eighths in [0, 1, -1, 2, -2, 3, -3, 4] {
        // With a good way ahead, it does not look to the sides.
        if eighths == 2
            && leaves_all
            && best.is_some_and(|(worth, _)| worth > clearance(position) + GOOD_START)
        {
            break;
        }
        let tried = away + Angle::from_bits((eighths * lean * i32::from(Angle::EIGHTH.to_bits())) as u16);
        let step = Vector::polar(tried, PROBE);
        let end = slide(grid, position, step, body.radius());
        if eighths == 0 && leaves_all && end == position + step {
            return Some(away);
        }
        if end.is_within(position, DEAD_END) {
            continue;
        }
        let way = if end == position + step { tried } else { (end - position).angle() };
        let resolve = if way.between(body.heading()) <= Angle::EIGHTH { RESOLVE } else { Length::ZERO };
        let mut worth = clearance(end);
        if !leaves_all {
            // Between threats, how near it passes them counts as much as where it ends.
            worth = (worth + clearance(position + (end - position) * Score::HALF)) * Score::HALF;
        }
        if best.is_none_or(|(most, _)| worth + resolve > most) {
            best = Some((worth + resolve, way));
        }
    }
    // With threats on several sides every way leads nearer to one, and a gap is better than standing.
    let enough = if leaves_all { clearance(position) } else { clearance(position) * Score::HALF };
    best.filter(|&(worth, _)| worth > enough).map(|(_, way)| way)
}
