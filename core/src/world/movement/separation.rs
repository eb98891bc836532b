//! Making room for others.

use heapless::Vec;

use super::displacement::Displacement;
use crate::map::{Grid, Tile};
use crate::math::{Length, Score, Vector};
use crate::motion::{Way, parting};
use crate::senses::Cell;
use crate::work::{self, Task};
use crate::world::action::Action;
use crate::world::store::{CreatureData, CreatureView, Driver, Flags, Pools, SpeciesData, Walls};

/// Where other bodies keep it from a place, this near is as good as there.
pub(crate) const ELBOWED: Length = Length::from_pixels(20);
/// Bodies keep this much air between them.
const ELBOW_ROOM: Length = Length::from_pixels(2);
/// One who is within this of touching may soon be bumped into.
const JOSTLING: Length = Length::from_pixels(6);
/// The bits of a speed at which a body covers little ground between one feel and the next.
const AMBLE: u16 = 224;
/// The most neighbours that it feels at a time.
const PUSHERS: usize = 5;
/// How far beyond its body it feels for a gap.
const FEELERS: Length = Length::from_pixels(5);

/// Whether one that stands feels for others in a tick, of those that a `phase` counts. Whoever runs into it says so.
#[inline]
pub(super) fn feels_standing(me: &CreatureData, phase: u32) -> bool {
    phase.is_multiple_of(2) && (me.has(Flags::BUMPED) || me.has(Flags::JOSTLED) && phase.is_multiple_of(32))
}

/// Whether one that moves does. It feels more often the nearer they are and the faster it goes. In between, a push goes on
/// bending its step.
#[inline]
pub(super) fn feels_moving(me: &CreatureData, phase: u32) -> bool {
    phase.is_multiple_of(2) && {
        let is_closing_in = me.mind.flags & (Flags::JOSTLED | Flags::BUMPED) == Flags::JOSTLED;
        match me.mind.speed {
            0..=AMBLE => phase & if is_closing_in { 3 } else { 7 } == 0,
            _ => me.has(Flags::JOSTLED) || phase.is_multiple_of(4),
        }
    }
}

/// Notes whether anyone is near a body, and gives the push of those that it overlaps, if any do push. Those of them that
/// stand will feel it too. That push is weaker than walking, so two who meet in a gap squeeze past each other.
#[inline(never)]
pub(super) fn feel(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData) -> Option<Vector> {
    let me = &pools.creatures[slot];
    work::note(Task::Feel, 1);
    let touching = species.radius().to_bits() + ELBOW_ROOM.to_bits() + pools.tables.layout.widest.to_bits();
    let reach = touching + if me.has(Flags::BUMPED) { 0 } else { JOSTLING.to_bits() };
    let nearby = &mut Nearby {
        slot,
        centre: me.position.bits(),
        reach,
        touching,
        has_any: me.has(Flags::BUMPED),
        close: Vec::new(),
    };
    let creatures = &*pools.creatures;
    pools.view().neighbours().each_cell(me.position, Length::from_bits(reach), |cell| {
        if !cell.has_only(slot) {
            nearby.take_in(cell, creatures)
        }
    });
    let (is_jostled, close) = (nearby.has_any, &nearby.close);
    let push = if close.is_empty() { None } else { press(pools, slot, species, close) };
    let flags = &mut pools.creatures[slot].mind.flags;
    flags.set(Flags::JOSTLED, is_jostled);
    flags.set(Flags::BUMPED, push.is_some());
    push
}

/// Those round a body. Its lengths are bits.
struct Nearby {
    slot: usize,
    centre: (i32, i32),
    /// It notes whether anyone is within the first along both axes, and keeps a few who are within the second.
    reach: i32,
    touching: i32,
    has_any: bool,
    close: Vec<u32, PUSHERS>,
}

impl Nearby {
    #[inline(never)]
    fn take_in(&mut self, cell: Cell<'_>, creatures: &[CreatureData]) {
        let (left, span) = (self.centre.0 - self.reach, 2 * self.reach.unsigned_abs());
        cell.each(creatures, |slot, other| {
            if (other.position.x.to_bits() - left) as u32 <= span {
                self.meet(slot, other);
            }
        });
    }

    /// One that is within reach across. Most are not, and the loop over them is quicker without this in it.
    #[inline(never)]
    fn meet(&mut self, slot: usize, other: &CreatureData) {
        let (x, y) = other.position.bits();
        let (across, down) = (x - self.centre.0, y - self.centre.1);
        if down.abs() <= self.reach && slot != self.slot {
            self.has_any = true;
            if across.pow(2) + down.pow(2) < self.touching.pow(2) {
                self.close.push(slot as u32).ok();
            }
        }
    }
}

/// The push of those in some slots, who may overlap it.
#[inline(never)]
fn press(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData, close: &[u32]) -> Option<Vector> {
    let (position, speed) = (pools.creatures[slot].position, pools.creatures[slot].speed());
    let most = speed.max(species.walk()) * Score::percent(60);
    let mut push: Option<Vector> = None;
    work::note(Task::Push, close.len());
    for other in close.iter().map(|&other| other as usize) {
        let spacing =
            species.radius().to_bits() + pools.species_of(other).radius().to_bits() + ELBOW_ROOM.to_bits();
        let them = &mut pools.creatures[other];
        let there = them.position;
        let (across, down) = position.offset_to(there).bits();
        if across.pow(2) + down.pow(2) > (spacing - 32).pow(2) {
            continue;
        }
        if speed > Length::ZERO && them.mind.speed == 0 && them.driver() == Driver::Brain {
            them.mind.flags.insert(Flags::BUMPED);
        }
        if !keeps_its_line(pools, slot, other) {
            let random = &mut pools.creatures[slot].random;
            let (away, strength) = parting(position, there, Length::from_bits(spacing), random);
            let own = Vector::polar(away, strength.min(most));
            push = Some(push.map_or(own, |push| push.stepped(own).limited(most)));
        }
    }
    push
}

/// Whether it takes no notice of another's push. A body that has no brain never does.
#[inline]
fn keeps_its_line(pools: &Pools<'_>, slot: usize, other: usize) -> bool {
    let (me, them, creature) = (&pools.creatures[slot], &pools.creatures[other], || pools.creature(slot));
    let is_its_quarry = match me.is(Action::Attack) {
        true => creature().target().is_some_and(|target| target.who == Some(them.id())),
        false => me.mind.focus.target.is(them.id()),
    };
    // At a gap they take turns: the earlier in the list keeps its line. So does one with a corner to round where another stands.
    let has_corners = || creature().cell::<Way>().is_some_and(|way| way.has_path());
    let may_go_first = other > slot && me.mind.speed > 0
        || me.mind.progress.destination.is_a_place()
            && (other > slot || them.mind.speed == 0 && has_corners());
    me.driver() != Driver::Brain || is_its_quarry || may_go_first && is_by_a_wall(&creature())
}

/// Bends a step by a push, which never makes anyone faster.
#[inline(never)]
pub(super) fn bend(step: &mut Displacement, push: Vector, position: Vector, walls: &Walls<'_>) {
    let (direction, length) = step.offset.stepped(push).to_polar();
    step.speed = step.speed.min(length);
    let bent = Vector::polar(direction, step.speed);
    // In a narrow place a push must not hold it against a wall, so there it keeps to its own line.
    if walls.slide(position, bent) == position.stepped(bent) {
        (step.offset, step.direction) = (bent, direction);
    } else {
        step.offset = Vector::polar(step.direction, step.speed);
    }
}

/// Whether a wall is close to any corner of its body.
#[inline(never)]
fn is_by_a_wall(creature: &CreatureView<'_>) -> bool {
    let (land, reach) = (creature.land(), creature.species.radius() + FEELERS);
    [(reach, reach), (reach, -reach), (-reach, reach), (-reach, -reach)].into_iter().any(|(x, y)| {
        Tile::at(creature.me.position + Vector::new(x, y)).is_none_or(|tile| !land.is_open(tile))
    })
}
