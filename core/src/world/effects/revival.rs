//! Being downed in place of dying, and getting up again.

use crate::math::Score;
use crate::mind::Stimulus;
use crate::motion::Way;
use crate::world::action::Action;
use crate::world::event::{Cause, Event};
use crate::world::store::{Destination, Flags, Pools, StatusFlags};

pub(crate) struct Revival {
    /// Has one that has lost all its health lie there, unless the game has killed it. It says whether it does.
    pub(super) fall: fn(&mut Pools<'_>, usize, Cause) -> bool,
}

impl Revival {
    pub(crate) const SYSTEM: Self = Self { fall };
}

fn fall(pools: &mut Pools<'_>, slot: usize, cause: Cause) -> bool {
    if pools.creatures[slot].is(Action::Play) {
        return false;
    }
    if let Some(sequences) = pools.engine().sequences(pools.species_of(slot)) {
        (sequences.interrupt)(pools, slot, None);
    }
    let me = &mut pools.creatures[slot];
    me.status.remove(StatusFlags::DYING);
    me.mind.break_off();
    me.mind.focus.forget();
    me.lie_down();
    me.mind.progress.destination = Destination::along(me.heading);
    let creature = me.id();
    pools.put(slot, Way::default());
    pools.report(Event::Downed { creature, cause });
    true
}

/// Brings back a dead player or one that is downed, with some health.
pub(crate) fn revive(pools: &mut Pools<'_>, slot: usize, health: Score) {
    let me = &mut pools.creatures[slot];
    me.status = (me.status - StatusFlags::DYING) | StatusFlags::ALIVE;
    me.stimuli[Stimulus::Health] = health;
    me.mind.focus.forget();
    me.mind.look.set_winded(false);
    me.mind.flags.remove(Flags::ACTS | Flags::STRIKES);
    me.come_round();
    let species = me.species.into();
    pools.tally(species).alive += 1;
}
