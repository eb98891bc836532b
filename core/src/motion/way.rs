//! One traveller's progress to a goal: straight if it can, and otherwise by the corners of a path.

use core::iter;

use bytemuck::{Pod, Zeroable};

use super::atlas::{Atlas, Leg};
use super::request::Request;
use super::{Body, Course};
use crate::map::{FLAT, Grid, Spot, Tile, can_walk, fits, is_free, is_open_between, mean_price};
use crate::math::{Length, Vector};

/// A goal that moves further than this between two thoughts is a new goal.
const JUMP: Length = Length::from_pixels(64);
/// So near a goal, no way round slow ground is worth a search.
const CLOSE: Length = Length::from_pixels(24);
/// From this near a corner, it tries in every tick to go on to the next.
const CORNER: Length = Length::from_pixels(8);
/// This near a tile's middle, the widest body is clear of the tiles round it.
const MIDDLE: Length = Length::from_bits(128);
/// A corner is kept as the low bytes of its tile, so it must be nearer than 128 tiles.
pub(super) const FURTHEST: Length = Length::from_pixels(1600);

/// A grid with a pace for each tile, over a plainer one that has only its walls. Whatever asks only about walls shares its
/// code with all else that does.
pub(crate) trait Paved: Grid {
    type Walls: Grid + ?Sized;

    fn walls(&self) -> &Self::Walls;
}

/// What a traveller should do in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Going {
    /// Follow this course.
    On(Course),
    /// Stand still, because the path is not ready.
    Waiting,
    /// It is within reach of the goal, or as near as the walls there allow.
    Arrived,
    /// The goal cannot be reached.
    NoWay,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Plan {
    Unknown,
    Straight,
    /// Straight over slow ground, until a search says whether there is a quicker way.
    Wading,
    /// Standing until a path comes.
    Blocked,
    /// Making for `corner`.
    Path,
    /// Stepping to the middle of its tile, from which `corner` can be reached.
    Rejoining,
    NoWay,
}

/// A [`Plan`] in the low three bits, and flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
struct Status(u8);

impl Status {
    const PLAN: u8 = 7;
    /// A wall held it up.
    const BUMPED: u8 = 8;
    /// The map has changed since it checked the line that it is walking.
    const UNSURE: u8 = 16;
    /// The atlas has no more legs for it.
    const LAST: u8 = 32;
    /// It has met a wall on the way to this goal, so it stops to turn. A slow turner that swung wide
    /// could miss a narrow gap for ever.
    const CAREFUL: u8 = 64;

    #[inline]
    fn has(self, flags: u8) -> bool {
        self.0 & flags != 0
    }

    /// The status at the start of a new way to the same goal.
    fn renewed(self, plan: Plan) -> Self {
        Self(self.0 & Self::CAREFUL | plan as u8)
    }
}

/// The plan of one traveller, whose goal the caller keeps. Zeros are no plan, and any bits are safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
// Aligned, so that the chip copies it in two words.
#[repr(C, align(4))]
pub(crate) struct Way {
    /// Where the leg after `leg` is in the atlas.
    cursor: u16,
    /// The low bytes of the tile that it is making for.
    corner: [u8; 2],
    /// The leg that starts at `corner`, once it has been fetched.
    leg: Leg,
    /// How many tiles the goal has moved since its last search began.
    drift: u8,
    status: Status,
    pub(super) request: Request,
}

const _: () = assert!(size_of::<Way>() == 8);

pub(super) fn spot_at(position: Vector) -> Spot {
    Tile::at(position).unwrap_or(Tile::new(u16::MAX, u16::MAX)).into()
}

pub(super) fn centre(spot: Spot) -> Vector {
    Tile::from(spot).centre()
}

/// Whether a body is on the goal's tile, or beside it if that is closed.
fn is_at(grid: &impl Paved, body: &Body, goal: Vector) -> bool {
    let (here, there) = (spot_at(body.position()), spot_at(goal));
    here == there || here.flat_time(there) <= FLAT && !is_free(grid.walls(), there.into())
}

/// Whether a straight walk takes little longer than it would on flat ground.
fn is_quick(grid: &impl Paved, from: Vector, to: Vector) -> bool {
    from.is_within(to, CLOSE) || mean_price(grid, from, to) <= FLAT + FLAT / 8
}

/// Whether a body can leave out a corner and lose no time by it.
fn can_cut(grid: &impl Paved, body: &Body, corner: Vector, next: Vector) -> bool {
    let here = body.position();
    if !here.is_within(next, FURTHEST) || !can_walk(grid.walls(), here, next, body.radius()) {
        return false;
    }
    let time =
        |from: Vector, to: Vector, price: u32| ((to - from).length().pixels() as u32).saturating_mul(price);
    let walk = |from, to| time(from, to, mean_price(grid, from, to));
    let price = mean_price(grid, here, next);
    price == FLAT || time(here, next, price) <= walk(here, corner).saturating_add(walk(corner, next))
}

impl Way {
    pub(crate) fn to_bits(self) -> [u16; 4] {
        let pair = u16::from_le_bytes;
        [
            self.cursor,
            pair(self.corner),
            pair([self.leg.0, self.drift]),
            pair([self.status.0, self.request.0]),
        ]
    }

    pub(crate) fn from_bits(bits: [u16; 4]) -> Self {
        let [_, corner, [leg, drift], [status, request]] = bits.map(u16::to_le_bytes);
        Self {
            cursor: bits[0],
            corner,
            leg: Leg(leg),
            drift,
            status: Status(status),
            request: Request(request),
        }
    }

    #[inline]
    fn plan(&self) -> Plan {
        use Plan::*;
        [Unknown, Straight, Wading, Blocked, Path, Rejoining, NoWay, Unknown]
            [usize::from(self.status.0 & Status::PLAN)]
    }

    fn set_plan(&mut self, plan: Plan) {
        self.status.0 = self.status.0 & (Status::LAST | Status::CAREFUL) | plan as u8;
    }

    pub(crate) fn has_path(&self) -> bool {
        matches!(self.plan(), Plan::Path | Plan::Rejoining)
    }

    /// Whether nothing was between it and its goal when it last checked.
    pub(crate) fn is_straight(&self) -> bool {
        matches!(self.plan(), Plan::Straight | Plan::Wading)
    }

    /// Whether it is waiting for no path, and has no doubts of the way that it has.
    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        self.request == Request::NONE && !self.status.has(Status::BUMPED | Status::UNSURE)
    }

    /// Whether it has only to head for its goal, which is then all that [`steer`](Self::steer) would do.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        let status = self.status.0 & (Status::PLAN | Status::BUMPED | Status::UNSURE | Status::CAREFUL);
        status == Plan::Straight as u8 || status == Plan::Wading as u8
    }

    pub(super) fn is_hopeless(&self) -> bool {
        self.plan() == Plan::NoWay
    }

    fn corner(&self, position: Vector) -> Spot {
        let here = Tile::from(spot_at(position));
        let near = |here: u16, low: u8| here.wrapping_add_signed((low.wrapping_sub(here as u8) as i8).into());
        Tile::new(near(here.x, self.corner[0]), near(here.y, self.corner[1])).into()
    }

    fn set_corner(&mut self, corner: Spot) {
        (self.corner, self.leg) = ([corner.x() as u8, corner.y() as u8], Leg::NONE);
    }

    /// The costly check, for when the traveller thinks. `was` is the goal that it gave last time.
    pub(crate) fn aim(&mut self, grid: &impl Paved, body: &Body, was: Option<Vector>, goal: Vector) {
        if self.plan() == Plan::NoWay {
            return;
        }
        let Some(was) = was.filter(|was| was.is_within(goal, JUMP)) else {
            *self = Self::default();
            return self.look(grid, body, goal);
        };
        let moved = spot_at(was).flat_time(spot_at(goal)) / FLAT;
        self.drift = self.drift.saturating_add(moved as u8);
        if moved > 0 {
            self.status.0 &= !Status::CAREFUL;
        }
        let has_hopped = moved > 0 && !can_walk(grid.walls(), was, goal, Length::ZERO);
        if has_hopped && (self.has_path() || self.request.is_served()) {
            self.request.ask_afresh();
        }
        if !self.has_path() {
            if was != goal || self.plan() == Plan::Unknown {
                self.look(grid, body, goal);
            }
            return;
        }
        let (here, is_ending) = (body.position(), self.status.has(Status::LAST));
        if (was != goal || is_ending) && self.is_clear(grid, body, goal) && is_quick(grid, here, goal) {
            return self.go_straight();
        }
        // The further off the goal is, the less it matters that the path ends where it used to be.
        if u32::from(self.drift) >= (2 + spot_at(here).flat_time(spot_at(goal)) / (4 * FLAT)).min(64) {
            self.request.ask();
        }
        self.cut(grid, body);
    }

    /// Whether it can go straight. The line to a goal that is too near a wall to stand on may snag the
    /// body, so after a bump such a goal is approached from its own tile.
    fn is_clear(&self, grid: &impl Paved, body: &Body, goal: Vector) -> bool {
        is_at(grid, body, goal)
            || (!self.status.has(Status::CAREFUL) || fits(grid.walls(), goal, body.radius()))
                && can_walk(grid.walls(), body.position(), goal, body.radius())
    }

    fn go_straight(&mut self) {
        *self = Self { status: self.status.renewed(Plan::Straight), ..Self::default() };
    }

    /// Decides what to do with no path.
    #[inline(never)]
    fn look(&mut self, grid: &impl Paved, body: &Body, goal: Vector) {
        let is_clear = self.is_clear(grid, body, goal);
        if is_clear && is_quick(grid, body.position(), goal) {
            return self.go_straight();
        }
        self.set_plan(if is_clear { Plan::Wading } else { Plan::Blocked });
        self.request.ask();
    }

    /// Goes on to the next corner if that is clear and no slower, and says whether it did.
    #[inline(never)]
    fn cut(&mut self, grid: &impl Paved, body: &Body) -> bool {
        let corner = self.corner(body.position());
        let next = self.leg.end(corner).filter(|&next| can_cut(grid, body, centre(corner), centre(next)));
        if let Some(next) = next {
            self.set_corner(next);
            self.set_plan(Plan::Path);
        }
        next.is_some()
    }

    /// Checks that it can still get to its corner.
    #[inline(never)]
    fn rejoin(&mut self, grid: &impl Paved, body: &Body) {
        let (here, corner) = (body.position(), centre(self.corner(body.position())));
        let middle = centre(spot_at(here));
        if middle == corner || can_walk(grid.walls(), here, corner, body.radius()) {
            self.set_plan(Plan::Path);
        } else if !here.is_within(middle, Length::from_bits(16))
            && can_walk(grid.walls(), middle, corner, body.radius())
        {
            self.set_plan(Plan::Rejoining);
        } else {
            self.wait();
        }
    }

    /// Stops, and asks for a path.
    pub(super) fn wait(&mut self) {
        self.set_plan(Plan::Blocked);
        self.request.ask();
    }

    fn fetch_leg(&mut self, atlas: &Atlas<&[u32]>) {
        if self.leg.steps() > 0 || self.status.has(Status::LAST) {
            return;
        }
        let leg = atlas.leg(self.cursor);
        if leg.is_none() {
            self.request.ask();
        }
        (self.leg, self.cursor) = (leg.unwrap_or_default(), self.cursor.wrapping_add(1));
        if self.leg.steps() == 0 {
            self.status.0 |= Status::LAST;
        }
    }

    /// What to do in this tick. The goal may have drifted a little since [`aim`](Self::aim).
    pub(crate) fn steer(
        &mut self,
        grid: &impl Paved,
        atlas: &Atlas<&[u32]>,
        body: &Body,
        goal: Vector,
        speed: Length,
        reach: Length,
    ) -> Going {
        let here = body.position();
        if self.status.has(Status::BUMPED | Status::UNSURE)
            || matches!(self.plan(), Plan::Unknown | Plan::Rejoining)
        {
            match self.plan() {
                Plan::NoWay => {}
                Plan::Straight if self.status.has(Status::BUMPED) && is_at(grid, body, goal) => {
                    return Going::Arrived;
                }
                Plan::Path | Plan::Rejoining => self.rejoin(grid, body),
                _ => self.look(grid, body, goal),
            }
        }
        if self.plan() == Plan::NoWay {
            return Going::NoWay;
        }
        if !self.is_straight() && here.is_within(goal, reach) && is_open_between(grid.walls(), here, goal) {
            return Going::Arrived;
        }
        if self.plan() == Plan::Path {
            self.fetch_leg(atlas);
            if here.is_within(centre(self.corner(here)), CORNER) {
                self.round_corner(grid, body, goal);
            }
        }
        let course = match self.plan() {
            Plan::Straight | Plan::Wading => Course::arrive(here, goal, speed, reach),
            Plan::Path => Some(Course::chase(here, centre(self.corner(here)), speed)),
            Plan::Rejoining => Some(Course::chase(here, centre(spot_at(here)), speed)),
            _ => return Going::Waiting,
        };
        let Some(course) = course else { return Going::Arrived };
        let must_turn =
            self.status.has(Status::CAREFUL) && { *body }.turn(course).direction() != course.direction();
        Going::On(if must_turn { Course::new(course.direction(), Length::ZERO) } else { course })
    }

    #[inline(never)]
    fn round_corner(&mut self, grid: &impl Paved, body: &Body, goal: Vector) {
        let corner = self.corner(body.position());
        let is_on_it = body.position().is_within(centre(corner), MIDDLE);
        match self.leg.end(corner) {
            Some(next) if is_on_it => self.set_corner(next),
            Some(_) => _ = self.cut(grid, body),
            None if is_on_it || is_at(grid, body, goal) => self.look(grid, body, goal),
            None => {}
        }
    }

    /// After each move: whether a wall held it to under half of its step.
    #[inline]
    pub(crate) fn moved(&mut self, is_held_up: bool) {
        if is_held_up {
            self.status.0 |= Status::BUMPED | Status::CAREFUL;
        }
    }

    /// The map has changed, so it plans again, and keeps walking meanwhile.
    pub(crate) fn doubt(&mut self) {
        match self.plan() {
            Plan::Unknown | Plan::NoWay => return *self = Self::default(),
            Plan::Straight => {}
            _ => self.request.ask_afresh(),
        }
        self.status.0 |= Status::UNSURE;
    }

    /// The corner that it is making for and the legs after it, if it has a path.
    pub(super) fn remainder<'a>(
        &self,
        atlas: Atlas<&'a [u32]>,
        position: Vector,
    ) -> Option<(Spot, impl Iterator<Item = Leg> + use<'a>)> {
        let first = (!self.status.has(Status::LAST)).then_some(self.cursor);
        let cursors = iter::successors(first, |cursor| Some(cursor.wrapping_add(1)));
        let stored = cursors.map_while(move |cursor| atlas.leg(cursor).filter(|leg| leg.steps() > 0));
        let legs = (self.leg.steps() > 0).then_some(self.leg).into_iter().chain(stored);
        self.has_path().then(|| (self.corner(position), legs))
    }

    /// The corners that it has yet to pass.
    pub(crate) fn corners<'a>(
        &self,
        atlas: Atlas<&'a [u32]>,
        position: Vector,
    ) -> impl Iterator<Item = Vector> + use<'a> {
        self.remainder(atlas, position)
            .into_iter()
            .flat_map(|(first, mut legs)| {
                iter::successors(Some(first), move |&corner| legs.next()?.end(corner))
            })
            .map(centre)
    }

    pub(super) fn begin_search(&mut self) {
        self.drift = 0;
        self.request.begin();
    }

    /// Takes up a stored path at its tile `join`.
    pub(super) fn adopt(
        &mut self,
        grid: &impl Paved,
        atlas: &Atlas<&[u32]>,
        body: &Body,
        join: Spot,
        cursor: u16,
    ) {
        (self.cursor, self.status) = (cursor, self.status.renewed(Plan::Path));
        self.set_corner(join);
        self.fetch_leg(atlas);
        if !self.cut(grid, body) {
            self.rejoin(grid, body);
        }
    }

    pub(super) fn give_up(&mut self) {
        *self = Self { status: Status(Plan::NoWay as u8), ..Self::default() };
    }
}
