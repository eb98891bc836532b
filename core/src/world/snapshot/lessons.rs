//! What a creature has learnt, to and from a snapshot. Cues and tricks go by their names.

use bytemuck::Zeroable;

use super::schema::Extra;
use crate::mind::{Association, Habit, Link, Occasion, Outcome, PackedHabit, Phase, Strength};
use crate::world::store::{CreatureView, Pools, Topic};

pub(super) fn find(topics: &[Topic], name: u32) -> Option<usize> {
    topics.iter().position(|topic| topic.name == name)
}

#[inline(never)]
pub(super) fn tell(creature: &CreatureView<'_>, each: &mut dyn FnMut(Extra)) {
    let cues = creature.world.tables.cues(creature.me.species);
    let tricks = creature.world.tables.tricks(creature.me.species);
    for (own, cue) in
        creature.column::<Association>().iter().zip(cues).filter(|(own, _)| **own != Association::zeroed())
    {
        let strengths = Outcome::ALL.map(|outcome| own.strength(outcome).to_bits());
        each(Extra::Cue { name: cue.name, strengths, trial: own.trial() });
    }
    let name = |cue: Occasion| Some(cues.get(usize::from(cue?))?.name);
    for (own, trick) in creature.column::<PackedHabit>().iter().zip(tricks).filter(|(own, _)| own.bits != 0) {
        let Habit { links, phase, cue, is_praised, is_fed } = own.get();
        let links = links.map(|link| (name(link.cue), link.level));
        each(Extra::Trick {
            name: trick.name,
            links,
            cue: name(cue),
            phase: phase.to_bits(),
            is_praised,
            is_fed,
        });
    }
}

/// Puts a cue or a trick in a slot's columns. What its species no longer has is dropped.
#[inline(never)]
pub(super) fn restore(pools: &mut Pools<'_>, slot: usize, extra: &Extra) -> Option<()> {
    let cues = pools.tables.cues(pools.creatures[slot].species);
    let tricks = pools.tables.tricks(pools.creatures[slot].species);
    let occasion = |name: Option<u32>| name.map_or(Some(None), |name| Some(Some(find(cues, name)? as u8)));
    match *extra {
        Extra::Cue { name, strengths, trial } => {
            *pools.column(slot).get_mut(find(cues, name)?)? =
                Association::new(strengths.map(Strength::from_bits), trial);
        }
        Extra::Trick { name, links, cue, phase, is_praised, is_fed } => {
            let links = links.map(|(cue, level)| occasion(cue).map_or(Link::FREE, |cue| Link { cue, level }));
            let (phase, cue) =
                occasion(cue).map_or((Phase::Idle, None), |cue| (Phase::from_bits(phase), cue));
            *pools.column(slot).get_mut(find(tricks, name)?)? =
                PackedHabit::of(&Habit { links, phase, cue, is_praised, is_fed });
        }
        _ => {}
    }
    Some(())
}
