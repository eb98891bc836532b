//! Stunning a creature, and knocking it back.

use crate::math::{Ticks, Vector};
use crate::motion::Way;
use crate::world::action::Action;
use crate::world::store::{Driver, Pools, StatusFlags, Stun};

/// Has a creature break off what it is doing, and do nothing for at least some time and while it is pushed by some
/// offset. It leaves one that the game drives as it is.
pub(crate) fn stun(pools: &mut Pools<'_>, slot: usize, time: Ticks, push: Vector) {
    let me = &mut pools.creatures[slot];
    let (direction, distance) = push.to_polar();
    let pixels = distance.min(Stun::FURTHEST).rounded_pixels() as u8;
    if me.driver() == Driver::Game || time == Ticks::ZERO && pixels == 0 {
        return;
    }
    let mut stun = if me.is(Action::Stunned) { Stun::of(&me.mind.progress) } else { Stun::NONE };
    stun.ticks = stun.ticks.max(time.min(Stun::LONGEST).get());
    if pixels > 0 {
        stun = Stun { pixels, direction, ..stun };
    }
    me.mind.break_off();
    stun.keep_in(&mut me.mind.progress);
    me.mind.look.set_action(Action::Stunned);
    me.status.insert(StatusFlags::STEERED);
    pools.put(slot, Way::default());
}
