//! Why a creature does what it does.

use super::action::Action;
use super::brain::{self, Reason};
use super::container::World;
use super::ids::{CreatureId, ReactionId};
use super::sense::{Percepts, Survey};
use super::store::{Attitude, CreatureView, Driver};
use crate::mind::Roll;

/// The outcome of an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    winner: ReactionId,
    runner_up: Option<ReactionId>,
    next: Option<ReactionId>,
    action: Action,
    roll: Option<Roll>,
}

impl Decision {
    /// The reaction that won, which is the one that it is carrying out.
    pub const fn winner(&self) -> ReactionId {
        self.winner
    }

    /// What it would do otherwise.
    pub const fn runner_up(&self) -> Option<ReactionId> {
        self.runner_up
    }

    /// What it will turn to when it next thinks, if things have changed enough since it last did.
    pub const fn next_reaction(&self) -> Option<ReactionId> {
        self.next
    }

    /// The action that this leads to, such as foraging when eating wins.
    pub const fn action(&self) -> Action {
        self.action
    }

    /// The roll of the encounter that it is in, to about 1/255.
    pub const fn roll(&self) -> Option<Roll> {
        self.roll
    }
}

impl<M: AsRef<[u32]>> World<M> {
    /// Runs the deciding code for a creature, and reports every part of it. The world does not change. It
    /// gives `None` for a player, and for a creature that is driven, stunned or not alive.
    ///
    /// A creature only changes its mind when it thinks, so until then an option that would beat what it is doing
    /// is not available. [`Decision::next_reaction`] names it.
    ///
    /// ```
    /// use tinyfauna_core::{authoring::Source, world::{Action, World}};
    ///
    /// let compiled = Source::new("field.toml", r#"
    ///     map.tiles = "r,,"
    ///     species.rabbit = { eats = ["grass"], stimuli.hunger = 0.9 }
    ///     spawn = [{ species = "rabbit", marker = "r" }]
    /// "#).compile()?;
    /// let mut world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()])?;
    /// world.tick(&[]);
    /// let rabbit = world.creatures().next().unwrap().id();
    /// assert_eq!(world.explain(rabbit, |reason| println!("{reason:?}")).unwrap().winner(), Action::Eat);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, id: CreatureId, mut on_reason: impl FnMut(Reason)) -> Option<Decision> {
        self.read(|world| explain(&thinker(world.creature(world.find(id)?))?, &mut on_reason))
    }

    /// Reports each one whom a creature senses and has reason to heed, its target first, and whether it is
    /// afraid of them. It says whether that is a living creature.
    pub fn sensed_by(&self, id: CreatureId, mut each: impl FnMut(CreatureId, bool)) -> bool {
        self.read(|world| {
            let creature = thinker(world.creature(world.find(id)?))?;
            let focus = &creature.me.mind.focus;
            if let Some(target) = focus.target.get().filter(|_| focus.is(Attitude::SENSED)) {
                each(target, focus.fears());
            }
            let mut survey = Survey::default();
            survey.fill(&creature);
            for sensed in &survey.sensed {
                each(world.creatures[sensed.slot].id(), sensed.attitude.contains(Attitude::THREAT));
            }
            Some(())
        })
        .is_some()
    }
}

fn thinker(creature: CreatureView<'_>) -> Option<CreatureView<'_>> {
    (creature.me.driver() == Driver::Brain).then_some(creature)
}

fn explain(creature: &CreatureView<'_>, on_reason: &mut dyn FnMut(Reason)) -> Option<Decision> {
    let (percepts, mind) = (Percepts::of(creature), &creature.me.mind);
    let winner = creature.reaction()?.id();
    Some(Decision {
        winner,
        runner_up: brain::explain(creature, &percepts, on_reason),
        next: creature
            .row(brain::best(creature, &percepts).row())
            .map(|next| next.id())
            .filter(|&next| next != winner),
        action: mind.look.action(),
        roll: mind.focus.encounter.get().roll(),
    })
}
