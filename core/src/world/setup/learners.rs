//! Reads how a species learns.

use bytemuck::Zeroable;

use super::tables::{Writer, name_hash};
use super::uses::Uses;
use crate::math::Score;
use crate::mind::{Association, PackedHabit, Rates};
use crate::world::engine::SystemId;
use crate::world::scene::extension::LearningRecord;
use crate::world::scene::lives::OwnRecord;
use crate::world::scene::role::Role;
use crate::world::scene::step::TargetKind;
use crate::world::store::{Features, Learner, Topic};

/// Writes its tables, and notes its columns.
#[inline(never)]
pub(super) fn lay_out(
    writer: &mut Writer<'_, '_, '_>,
    species: usize,
    (learning, own): (&LearningRecord<'_>, &OwnRecord<'_>),
    uses: &mut Uses,
) {
    let (scene, plan) = (writer.scene, &mut *writer.plan);
    let cues = plan.extend(learning.cues.iter().map(|target| Topic {
        name: name_hash(scene.cue_name(target.get())),
        target,
        ..Topic::zeroed()
    }));
    let tricks = plan.extend(learning.tricks.iter().map(|&reaction| {
        let stated = || own.reactions.nth(reaction.checked_sub(Role::FIRST_OWN)?.into());
        let name = Role::from_repr(reaction.into()).map(Role::name).or_else(stated);
        Topic { name: name_hash(name.unwrap_or_default()), reaction, ..Topic::zeroed() }
    }));
    let learner = Learner {
        praise: learning.praise,
        scolding: learning.scolding,
        rates: Rates {
            learning: Score::from_bits(learning.rate),
            extinction: Score::from_bits(learning.extinction),
        },
        guess: Score::from_bits(learning.guess),
        cues: cues.into(),
        tricks: tricks.into(),
        pace: learning.pace,
        near: learning.near,
        ambush_is_harm: learning.ambush_is_harm.into(),
        hears_cues: learning.cues.iter().any(|cue| matches!(cue.get(), TargetKind::Call(_))).into(),
    };
    plan.set(species as u32, &learner);
    plan.parts.add_system(SystemId::Learning);
    uses.features.insert(Features::LEARNS);
    uses.widths.need::<Association>(cues.range().len());
    uses.widths.need::<PackedHabit>(tricks.range().len());
}
