//! One animal's mind at one tick, gathered for `explain` and the inspector.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::{Curve, Stimulus};
use tinyfauna_core::senses::Zone;
use tinyfauna_core::world::{Action, Creature, Decision, FactorId, Failure, ReactionId, Reason};

use crate::scene::{Game, SceneFile};
use crate::units::fraction;
use crate::vocabulary::{Doing, SpeciesWords};

/// What an animal has decided, and every number that goes into it.
#[derive(Debug)]
pub(crate) struct Explanation<'a> {
    words: &'a SpeciesWords,
    pub(crate) options: Vec<Choice<'a>>,
    pub(crate) decision: Decision,
    /// The need that puts all but danger aside.
    pub(crate) pressing_need: Option<&'a str>,
}

/// One thing that the animal could do.
#[derive(Debug)]
pub(crate) struct Choice<'a> {
    pub(crate) reaction: ReactionId,
    pub(crate) doing: Doing,
    pub(crate) name: &'a str,
    pub(crate) factors: Vec<Factor<'a>>,
    pub(crate) scale: Score,
    pub(crate) score: Score,
    pub(crate) bonus: Score,
    pub(crate) available: bool,
}

/// What one factor adds to a [`Choice`].
#[derive(Debug)]
pub(crate) struct Factor<'a> {
    id: FactorId,
    pub(crate) name: &'a str,
    pub(crate) input: Score,
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the inspector draws curves"))]
    pub(crate) curve: Curve,
    pub(crate) output: Score,
    pub(crate) weight: Score,
    pub(crate) veto: bool,
}

impl<'a> Explanation<'a> {
    /// Asks the deciding code. Players and the dead decide nothing.
    pub(crate) fn of(scene: &'a SceneFile, game: &Game, creature: Creature<'_>) -> Option<Self> {
        let words = scene.words().species(creature.species());
        let (mut options, mut factors) = (Vec::new(), Vec::new());
        let decision = game.world().explain(creature.id(), |step| match step {
            Reason::Factor { factor: id, input, curve, output, weight, veto, .. } => {
                factors.push(Factor { id, name: words.factor(id), input, curve, output, weight, veto });
            }
            Reason::Option { action, reaction, scale, score, bonus, available, .. } => {
                let doing = Doing::new(scene.words(), creature.species(), Some(reaction), action);
                let (name, factors) = (words.reaction(reaction), std::mem::take(&mut factors));
                options.push(Choice { reaction, doing, name, factors, scale, score, bonus, available });
            }
            _ => {}
        })?;
        Some(Self {
            words,
            options,
            decision,
            pressing_need: creature.pressing_need().map(|need| words.factor(need)),
        })
    }

    fn factors(&self) -> impl Iterator<Item = &Factor<'a>> {
        self.options.iter().flat_map(|choice| &choice.factors)
    }

    /// The six standard stimuli, and any of the game's own that a factor reads.
    pub(crate) fn stimuli(&self) -> Vec<Stimulus> {
        let mut stimuli = Stimulus::STANDARD.to_vec();
        for factor in self.factors() {
            if let FactorId::Stimulus(stimulus) = factor.id
                && !stimuli.contains(&stimulus)
            {
                stimuli.push(stimulus);
            }
        }
        stimuli
    }

    /// What its factors read of its circumstances, such as the light. A target's factors differ by option.
    pub(crate) fn circumstances(&self) -> impl Iterator<Item = (&'a str, Score)> {
        let factors = [FactorId::Light, FactorId::Age, FactorId::Allies, FactorId::Threats, FactorId::Cargo];
        let others = (0..)
            .map_while(FactorId::from_index)
            .filter(|id| matches!(id, FactorId::Game(_) | FactorId::Expects(_) | FactorId::Doubt));
        let read =
            factors.into_iter().chain(others).filter_map(|id| self.factors().find(|factor| factor.id == id));
        read.map(|factor| (factor.name, factor.input))
    }

    /// The names of the winner, the runner-up, and what it will turn to when it next thinks.
    pub(crate) fn ranking(&self) -> (&'a str, Option<&'a str>, Option<&'a str>) {
        let (name, decision) = (|reaction| self.words.reaction(reaction), self.decision);
        (name(decision.winner()), decision.runner_up().map(name), decision.next_reaction().map(name))
    }

    /// How a choice fared, in a word or two.
    pub(crate) fn verdict(&self, choice: &Choice<'_>) -> &'static str {
        if choice.reaction == self.decision.winner() {
            "wins"
        } else if Some(choice.reaction) == self.decision.next_reaction() {
            "next"
        } else if choice.doing == Doing::Action(Action::Attack) {
            "chance"
        } else if !choice.available {
            "not possible now"
        } else if Some(choice.reaction) == self.decision.runner_up() {
            "runner-up"
        } else {
            ""
        }
    }

    /// The winner and the runner-up, in a line.
    pub(crate) fn summary(&self) -> String {
        let (winner, second, next) = self.ranking();
        let second = second.map(|second| format!(" Runner-up: {}.", words(second)));
        let next = next.map(|next| format!(" It turns to {} when it next thinks.", words(next)));
        let need = self.pressing_need.map(|need| {
            format!(
                " Its {need} presses, so out of danger nothing else is possible while it can see to that."
            )
        });
        let rest: String = second.into_iter().chain(next).chain(need).collect();
        format!(
            "Winner: {}.{}",
            words(winner),
            if rest.is_empty() { " Nothing else is possible." } else { &rest }
        )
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
pub(crate) fn words(name: &str) -> String {
    name.replace('_', " ")
}

/// Why a step failed, as it reads in a sentence.
pub(crate) fn reason(why: Failure) -> &'static str {
    match why {
        Failure::NoTarget => "it knew of no target",
        Failure::NoWay => "there was no way there",
        Failure::Lost => "it lost its target",
        Failure::Gone => "the target was gone",
        Failure::Cornered => "it was cornered",
        Failure::Spent => "it was too tired",
        Failure::Cargo => "it carried the wrong thing, or nothing",
        Failure::Refused => "the game refused it",
        Failure::Stalled => "it was getting no nearer",
        Failure::Hurt => "it was being hurt",
        _ => why.name(),
    }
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
    let action = words(scene.words().doing(scene.doing(creature)));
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
