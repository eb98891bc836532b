//! One animal's mind at one tick, gathered for `explain` and the inspector.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::{Curve, Stimulus};
use tinyfauna_core::senses::Zone;
use tinyfauna_core::world::{Action, Creature, CreatureId, Decision, Step, World};

use crate::scene::{Game, SceneFile};
use crate::units::fraction;

/// What an animal would decide now, and every number that goes into it.
#[derive(Debug)]
pub(crate) struct Explanation {
    pub(crate) options: Vec<Choice>,
    pub(crate) decision: Decision,
}

/// One thing that the animal could do.
#[derive(Debug)]
pub(crate) struct Choice {
    pub(crate) action: Action,
    pub(crate) factors: Vec<Factor>,
    pub(crate) scale: Score,
    pub(crate) score: Score,
    pub(crate) bonus: Score,
    pub(crate) available: bool,
}

/// What one stimulus adds to a [`Choice`].
#[derive(Debug)]
pub(crate) struct Factor {
    pub(crate) stimulus: Stimulus,
    pub(crate) input: Score,
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the inspector draws curves"))]
    pub(crate) curve: Curve,
    pub(crate) output: Score,
    pub(crate) weight: Score,
    pub(crate) veto: bool,
}

impl Explanation {
    /// Asks the deciding code. Players and the dead decide nothing.
    pub(crate) fn of(world: &World<Vec<u32>>, id: CreatureId) -> Option<Self> {
        let (mut options, mut factors) = (Vec::new(), Vec::new());
        let decision = world.explain(id, |step| match step {
            Step::Factor { stimulus, input, curve, output, weight, veto, .. } => {
                factors.push(Factor { stimulus, input, curve, output, weight, veto });
            }
            Step::Option { action, scale, score, bonus, available, .. } => {
                let factors = std::mem::take(&mut factors);
                options.push(Choice { action, factors, scale, score, bonus, available });
            }
            _ => {}
        })?;
        Some(Self { options, decision })
    }

    /// The six standard stimuli, and any of the game's own that a factor reads.
    pub(crate) fn stimuli(&self) -> Vec<Stimulus> {
        let mut stimuli = Stimulus::STANDARD.to_vec();
        for factor in self.options.iter().flat_map(|choice| &choice.factors) {
            if !stimuli.contains(&factor.stimulus) {
                stimuli.push(factor.stimulus);
            }
        }
        stimuli
    }

    /// How a choice fared, in a word or two.
    pub(crate) fn verdict(&self, choice: &Choice) -> &'static str {
        if choice.action == self.decision.winner() {
            "wins"
        } else if choice.action == Action::Attack {
            "chance"
        } else if !choice.available {
            "not possible now"
        } else if Some(choice.action) == self.decision.runner_up() {
            "runner-up"
        } else {
            ""
        }
    }

    /// The winner and the runner-up, in a line.
    pub(crate) fn summary(&self) -> String {
        let winner = words(self.decision.winner());
        match self.decision.runner_up() {
            Some(second) => format!("Winner: {winner}. Runner-up: {}.", words(second)),
            None => format!("Winner: {winner}. Nothing else is possible."),
        }
    }

    /// The attack roll of the present encounter, as a sentence.
    pub(crate) fn roll(&self) -> Option<String> {
        self.decision.roll().map(|roll| {
            let (rolled, chance) = (fraction(roll.rolled()), fraction(roll.chance()));
            let result = if roll.attacks() { "attacks" } else { "holds back" };
            format!("It rolled {rolled:.2} against an attack chance of {chance:.2}, so it {result}.")
        })
    }
}

/// An action's name as it reads in a sentence.
pub(crate) fn words(action: Action) -> String {
    action.name().replace('_', " ")
}

pub(crate) fn zone_name(zone: Zone) -> &'static str {
    match zone {
        Zone::Grey => "grey",
        Zone::Green => "green",
        Zone::Yellow => "yellow",
        Zone::Red => "red",
    }
}

/// A creature's species and id, such as `wolf 7`.
pub(crate) fn title(scene: &SceneFile, creature: Creature<'_>) -> String {
    format!("{} {}", scene.species_name(creature.species()), creature.id())
}

/// What a creature is doing, and about whom.
pub(crate) fn doing(scene: &SceneFile, game: &Game, creature: Creature<'_>) -> String {
    let action = words(creature.action());
    match creature.target().and_then(|id| game.world().creature(id)) {
        Some(target) => {
            format!(
                "Action: {action}. Target: {}, {} zone.",
                title(scene, target),
                zone_name(creature.zone())
            )
        }
        None => format!("Action: {action}. No target."),
    }
}
