//! Making room for others.

use core::ops::ControlFlow;

use super::displacement::Displacement;
use crate::map::{Grid, Tile};
use crate::math::{Length, Random, Score, Vector};
use crate::motion::{Way, separation};
use crate::senses::Groups;
use crate::world::action::Action;
use crate::world::store::{CreatureView, Pools, SpeciesData};

/// Bodies keep this much air between them.
const ELBOW_ROOM: Length = Length::from_pixels(2);
/// The most neighbours that push one creature in a tick.
const PUSHERS: usize = 4;
/// How far beyond its body it feels for a gap.
const FEELERS: Length = Length::from_pixels(5);

/// Bends a step away from those that it overlaps, and says whether there are any.
#[inline(never)]
pub(super) fn make_room(
    pools: &mut Pools<'_>,
    slot: usize,
    species: &SpeciesData,
    step: &mut Displacement,
) -> bool {
    let (me, creatures) = (&pools.creatures[slot], &*pools.creatures);
    let mut press = Press {
        pools,
        slot,
        species,
        step,
        random: me.random,
        push: Vector::ZERO,
        pushers: 0,
        is_at_gap: None,
    };
    let reach = species.radius().to_bits() + ELBOW_ROOM.to_bits() + pools.tables.layout.widest.to_bits();
    let (x, y) = me.position.bits();
    let (left, top) = (x - reach, y - reach);
    pools.view().neighbours().touch(me.position, Length::from_bits(reach), Groups::ALL, |other| {
        let is_near = |least: i32, theirs: Length| (theirs.to_bits() - least) as u32 <= 2 * reach as u32;
        let position = &creatures[other].position;
        if is_near(left, position.x) && is_near(top, position.y) && other != slot {
            press.feel(other)
        } else {
            ControlFlow::Continue(())
        }
    });
    if press.pushers == 0 {
        return false;
    }
    let random = press.random;
    *step = press.bend();
    pools.creatures[slot].random = random;
    true
}

/// The push of its neighbours on one who is about to step.
struct Press<'a, 'w> {
    pools: &'a Pools<'w>,
    slot: usize,
    species: &'a SpeciesData,
    step: &'a Displacement,
    random: Random,
    push: Vector,
    pushers: usize,
    is_at_gap: Option<bool>,
}

impl Press<'_, '_> {
    /// Adds the push of one who may overlap it, and breaks off once it has enough.
    #[inline(never)]
    fn feel(&mut self, slot: usize) -> ControlFlow<()> {
        let (me, other) = (&self.pools.creatures[self.slot], &self.pools.creatures[slot]);
        let radii = self.species.radius().to_bits() + self.pools.species_of(slot).radius().to_bits();
        let spacing = radii + ELBOW_ROOM.to_bits();
        if !me.position.is_within(other.position, Length::from_bits(spacing - 32)) {
            return ControlFlow::Continue(());
        }
        let creature = || self.pools.creature(self.slot);
        let is_its_quarry = match me.is(Action::Attack) {
            true => creature().target().is_some_and(|target| target.who == Some(other.id())),
            false => me.mind.focus.target.is(other.id()),
        };
        // At a gap they take turns: the earlier in the list keeps its line. So does one with a corner to round where another stands.
        let has_corners = || creature().cell::<Way>().is_some_and(|way| way.has_path());
        let may_go_first = slot > self.slot && self.step.speed > Length::ZERO
            || me.mind.progress.destination.is_a_place()
                && (slot > self.slot || other.mind.speed == 0 && has_corners());
        if is_its_quarry || may_go_first && *self.is_at_gap.get_or_insert_with(|| is_by_a_wall(&creature())) {
            return ControlFlow::Continue(());
        }
        let push = separation(me.position, other.position, Length::from_bits(spacing), &mut self.random);
        self.push = self.push.stepped(push);
        self.pushers += 1;
        if self.pushers == PUSHERS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The push is weaker than walking, so two who meet in a gap squeeze past each other, and it never makes
    /// anyone faster.
    #[inline(never)]
    fn bend(&self) -> Displacement {
        let Displacement { offset, speed, .. } = *self.step;
        let pace = if speed > Length::ZERO { speed } else { self.species.walk() };
        let mut bent = offset.stepped(self.push.limited(pace * Score::percent(60))).limited(pace);
        if speed == Length::ZERO {
            return Displacement { offset: bent, ..*self.step };
        }
        // In a narrow place a push must not hold it against a wall, so there it keeps to its own line.
        let (walls, position) = (
            self.pools.tables.layout.walls(self.pools.tiles, self.species),
            self.pools.creatures[self.slot].position,
        );
        if walls.slide(position, bent) != position.stepped(bent) {
            bent = offset.limited(bent.length());
        }
        let (direction, length) = bent.to_polar();
        Displacement { offset: bent, direction, speed: length.min(speed) }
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
