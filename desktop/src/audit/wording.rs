//! A finding in plain sentences, and the line of the scene that is likely behind it.

use tinyfauna_core::authoring::Source;
use tinyfauna_core::map::Tile;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Action, FactorId, Failure, ReactionId, StateId};

use super::finding::{Fault, Finding, Neglect};
use crate::decision::reason;
use crate::scene::SceneFile;
use crate::units::clock_time;
use crate::vocabulary::SpeciesWords;

pub(crate) struct Wording<'a> {
    scene: &'a SceneFile,
    words: &'a SpeciesWords,
    finding: &'a Finding,
}

/// Why a finding is likely to have happened.
pub(crate) struct Cause {
    pub(crate) text: String,
    /// The file and the line that have most to do with it.
    pub(crate) line: Option<(Source, u32)>,
}

impl<'a> Wording<'a> {
    pub(crate) fn new(scene: &'a SceneFile, finding: &'a Finding) -> Self {
        Self { scene, words: scene.words().species(finding.species), finding }
    }

    pub(crate) fn species(&self) -> &'a str {
        self.scene.species_name(self.finding.species)
    }

    pub(crate) fn tile(&self) -> Tile {
        Tile::at(self.finding.position).unwrap_or_default()
    }

    /// Who did what, where and when.
    pub(crate) fn sentence(&self) -> String {
        let (Finding { tick, creature, .. }, Tile { x, y }) = (*self.finding, self.tile());
        format!("At {}, on tile {x},{y}, {} {creature} {}.", clock_time(tick), self.species(), self.deed())
    }

    /// What it did, to follow its name.
    pub(crate) fn deed(&self) -> String {
        let name = |reaction: ReactionId| self.words.reaction(reaction);
        match self.finding.fault {
            Fault::Died { need, .. } => format!("died of {}", self.words.factor(need)),
            Fault::Stuck { reaction } => {
                format!("was trying to move for `{}`, and got nowhere", name(reaction))
            }
            Fault::Loop { reaction } => format!("was going round in a loop for `{}`", name(reaction)),
            Fault::Repeats { reaction } => {
                format!("stood with its load, finishing `{}` over and over", name(reaction))
            }
            Fault::Fails { reaction, .. } => format!("had failed at `{}` again and again", name(reaction)),
            Fault::Dithers { reactions: [first, second] } => {
                format!("kept flipping between `{}` and `{}`", name(first), name(second))
            }
            Fault::Flickers { states: [first, second] } => {
                format!("kept flipping between {} and {}", self.state(first), self.state(second))
            }
            Fault::Stands { .. } => "stood still while it was being hurt".into(),
            Fault::Undoes { item, .. } => {
                format!("carried the same {} back once again", self.scene.words().item(item))
            }
        }
    }

    fn state(&self, state: Option<StateId>) -> String {
        state.map_or("its usual self".into(), |state| format!("`{}`", self.words.state(state)))
    }

    pub(crate) fn cause(&self, source: &Source) -> Cause {
        let name = |reaction: ReactionId| self.words.reaction(reaction);
        let at = |reactions: &[ReactionId], text: String| {
            let own = reactions.iter().rev().find_map(|&reaction| self.key(source, reaction));
            Cause { text, line: place_of(source, &own.unwrap_or_else(|| self.species_key())) }
        };
        match self.finding.fault {
            Fault::Died { reaction, why: Neglect::Failed(step, why), .. }
            | Fault::Fails { reaction, step, why } => self.failure(source, reaction, step, why),
            Fault::Died {
                need: FactorId::Stimulus(Stimulus::Hunger),
                reaction,
                why: Neglect::Unknown(_),
            } => {
                let key =
                    self.key(source, reaction).unwrap_or_else(|| format!("{}.eats", self.species_key()));
                let text =
                    "It found no food that it could get to. Bring some nearer, or raise `senses.smell`.";
                Cause { text: text.into(), line: place_of(source, &key) }
            }
            Fault::Died { reaction, why: Neglect::Unknown(Some(busy)), .. } => at(
                &[reaction, busy],
                format!(
                    "It knew of no target for `{}`, and `{}` kept it from roaming to find one.",
                    name(reaction),
                    name(busy)
                ),
            ),
            Fault::Died { reaction, why: Neglect::Unknown(None), .. } => at(
                &[reaction],
                format!(
                    "It knew of no target for `{}`, unless `when` or `every` ruled that out.",
                    name(reaction)
                ),
            ),
            Fault::Died { reaction, why: Neglect::TurnedOff(state), .. } => {
                let owner =
                    state.map_or_else(|| self.species_key(), |state| self.state_key(self.words.state(state)));
                Cause {
                    text: format!("`{}` is off while it is {}.", name(reaction), self.state(state)),
                    line: place_of(source, &format!("{owner}.reactions.{}", quoted(name(reaction)))),
                }
            }
            Fault::Died { reaction, why: Neglect::Vetoed(factor), .. } => {
                let (owner, factor) = (self.key(source, reaction), self.words.factor(factor));
                let key = format!("{}.{}", owner.unwrap_or_else(|| self.species_key()), quoted(factor));
                Cause {
                    text: format!("The veto on `{factor}` ruled out `{}`.", name(reaction)),
                    line: place_of(source, &key),
                }
            }
            Fault::Died { reaction, why: Neglect::Outranked(by), .. } => {
                at(&[reaction, by], format!("`{}` kept it from `{}`.", name(by), name(reaction)))
            }
            Fault::Died { reaction, why: Neglect::TooLate, .. } => at(
                &[reaction],
                format!(
                    "`{}` does not keep up with the need: it takes too long, or lowers it too little.",
                    name(reaction)
                ),
            ),
            Fault::Stuck { reaction } => at(
                &[reaction],
                "There is no way to where it is going, others are in its way, or it has no speed there."
                    .into(),
            ),
            Fault::Loop { reaction } => at(
                &[reaction],
                "It turns too slowly for its speed, or something keeps turning it back.".into(),
            ),
            Fault::Repeats { reaction } => {
                at(&[reaction], "Every step is done at once. It may lack a `drop`, or an `every`.".into())
            }
            Fault::Dithers { reactions } => {
                at(&reactions, "Each takes it to where the other wins, or ends before it is done.".into())
            }
            Fault::Flickers { states } => {
                let state = states[1].map_or("", |state| self.words.state(state));
                Cause {
                    text: format!("What `{state}` reads keeps crossing its bound."),
                    line: place_of(source, &format!("{}.when", self.state_key(state))),
                }
            }
            Fault::Stands { reaction } => {
                let text =
                    format!("`{}` wins, as fleeing and fighting are off or score less.", name(reaction));
                let mut built_in = (0..=u8::MAX).map(ReactionId::new);
                at(&[built_in.find(|&other| other == Action::Flee).unwrap_or(reaction), reaction], text)
            }
            Fault::Undoes { reaction, .. } => at(
                &[reaction],
                format!("`{}` takes it from where another reaction has put it.", name(reaction)),
            ),
        }
    }

    fn failure(&self, source: &Source, reaction: ReactionId, step: u8, why: Failure) -> Cause {
        let key = format!("{}.do.{step}", self.key(source, reaction).unwrap_or_else(|| self.species_key()));
        let step = source.get(&key).unwrap_or_else(|| (step + 1).to_string());
        let text = format!("The step {step} of `{}` failed: {}.", self.words.reaction(reaction), reason(why));
        Cause { text, line: place_of(source, &key) }
    }

    fn species_key(&self) -> String {
        format!("species.{}", quoted(self.species()))
    }

    fn state_key(&self, state: &str) -> String {
        format!("{}.states.{}", self.species_key(), quoted(state))
    }

    /// Where the scene states a reaction, if it does.
    fn key(&self, source: &Source, reaction: ReactionId) -> Option<String> {
        let name = quoted(self.words.reaction(reaction));
        let states = self.words.states.iter().map(|state| self.state_key(state));
        let owners = [self.species_key()].into_iter().chain(states);
        let mut keys =
            owners.flat_map(|owner| ["reactions", "reflexes"].map(|table| format!("{owner}.{table}.{name}")));
        keys.find(|key| source.get(key).is_some())
    }
}

fn place_of(source: &Source, key: &str) -> Option<(Source, u32)> {
    let file = source.file_of(key);
    Some((file.clone(), file.line_of(key)?))
}

/// A name as a part of a key.
fn quoted(name: &str) -> String {
    toml_edit::Key::new(name).display_repr().into_owned()
}
