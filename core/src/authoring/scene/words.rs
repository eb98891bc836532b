//! The names that a species' reactions and states may use.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use strum::VariantNames;

use super::stand_ins::StandIns;
use super::terrain::Terrains;
use super::things::Things;
use crate::authoring::Error;
use crate::authoring::fields::{Field, suggestion};
use crate::mind::Stimulus;
use crate::world::scene::FactorId;
use crate::world::scene::step::{Kin, Known, TargetKind};
use crate::world::{CallId, ItemId, SpeciesId, TerrainId};

/// What a whole scene names.
#[derive(Clone, Copy)]
pub(super) struct Lexicon<'w> {
    pub(super) species: &'w [String],
    pub(super) terrains: &'w Terrains,
    pub(super) things: &'w Things,
    pub(super) stand_ins: &'w StandIns<'w>,
}

/// What one species names, in any of its states.
#[derive(Clone, Debug, Default)]
pub(super) struct OwnNames {
    pub(super) needs: Vec<String>,
    pub(super) traits: Vec<String>,
    pub(super) states: Vec<String>,
    pub(super) reactions: Vec<String>,
    pub(super) learns: bool,
    /// Those of its reactions that can be taught.
    pub(super) tricks: Vec<String>,
    /// These are the scene's, and the same for every species.
    pub(super) game_factors: Vec<String>,
}

impl OwnNames {
    /// Its stimuli, and then its needs.
    pub(super) fn feelings(&self) -> Vec<&str> {
        Stimulus::VARIANTS.iter().copied().chain(self.needs.iter().map(String::as_str)).collect()
    }

    /// Every factor with its name, in the order of their indices.
    pub(super) fn factors(&self) -> Vec<(FactorId, &str)> {
        let feelings = (0..).map_while(FactorId::from_index).zip(self.feelings());
        let traits = (0..).map(FactorId::Trait).zip(self.traits.iter().map(String::as_str));
        let fixed = FactorId::FIXED.into_iter().filter_map(|factor| Some((factor, factor.fixed_name()?)));
        let game = (0..).map(FactorId::Game).zip(self.game_factors.iter().map(String::as_str));
        let learnt = FactorId::LEARNT
            .into_iter()
            .filter(|_| self.learns)
            .filter_map(|factor| Some((factor, factor.fixed_name()?)));
        feelings.chain(traits).chain(fixed).chain(game).chain(learnt).collect()
    }

    /// Refuses a factor that only a species which learns has, in a table of a reaction or of a state's conditions.
    pub(super) fn refuse_learnt_factors(&self, table: &Field<'_>) -> Result<(), Error> {
        let fields = table.entries().unwrap_or_default().fields;
        let is_learnt = |name: &str| FactorId::LEARNT.iter().any(|factor| factor.fixed_name() == Some(name));
        match fields.iter().find(|field| {
            (is_learnt(&field.name) || field.name == "expects") && !self.has_factor(&field.name)
        }) {
            Some(field) if field.name == "expects" => Err(field
                .key_error("unknown key `expects`")
                .with_help("write `expects_food` or `expects_harm`")),
            Some(field) => Err(field
                .key_error(format!("`{}` is for a species that learns", field.name))
                .with_help("add `learning = { cues = [...] }` to the species")),
            None => Ok(()),
        }
    }

    pub(super) fn has_factor(&self, name: &str) -> bool {
        self.factors().iter().any(|&(_, own)| own == name)
    }
}

impl Lexicon<'_> {
    /// Every target, with the word that tells its sort from others and its name.
    fn targets(&self) -> Vec<(&'static str, String, TargetKind)> {
        let mut targets = Vec::new();
        let mut add = |sort, names: &[&str], target: &dyn Fn(u8) -> Option<TargetKind>| {
            targets.extend(
                (0..).zip(names).filter_map(|(place, name)| Some((sort, name.to_string(), target(place)?))),
            );
        };
        let attackers: Vec<String> = Kin::VARIANTS.iter().map(|kin| format!("attacker of {kin}")).collect();
        add("species", &self.species.iter().map(String::as_str).collect::<Vec<_>>(), &|place| {
            Some(TargetKind::Species(SpeciesId::new(place)))
        });
        add("terrain", &self.terrains.names(), &|place| Some(TargetKind::Terrain(TerrainId::new(place))));
        add("item", &self.things.item_names(), &|place| Some(TargetKind::Item(ItemId::new(place))));
        add("call", &self.things.call_names(), &|place| Some(TargetKind::Call(CallId::new(place))));
        add("its", Known::VARIANTS, &|place| Known::from_repr(place.into()).map(TargetKind::Known));
        add("its", Kin::VARIANTS, &|place| Kin::from_repr(place.into()).map(TargetKind::Kin));
        add("its", &attackers.iter().map(String::as_str).collect::<Vec<_>>(), &|place| {
            Kin::from_repr(place.into()).map(TargetKind::AttackerOf)
        });
        targets
    }

    pub(super) fn is_target(&self, words: &str) -> bool {
        self.targets().iter().any(|(_, name, _)| name == words)
    }

    /// The target that some words of a field name.
    pub(super) fn target(&self, field: &Field<'_>, words: &str) -> Result<TargetKind, Error> {
        Self::pick(&self.targets(), "target", field, words)
    }

    /// The call, species, item or terrain that a field names, with its name.
    pub(super) fn cue(&self, field: &Field<'_>) -> Result<(TargetKind, String), Error> {
        let mut cues = self.targets();
        cues.retain(|&(sort, ..)| sort != "its");
        let words = field.word()?.split_whitespace().collect::<Vec<_>>().join(" ");
        let cue = Self::pick(&cues, "cue", field, &words)?;
        Ok((cue, cues.into_iter().find(|known| known.2 == cue).map_or(words, |(_, name, _)| name)))
    }

    fn pick(
        targets: &[(&str, String, TargetKind)],
        what: &str,
        field: &Field<'_>,
        words: &str,
    ) -> Result<TargetKind, Error> {
        let named: Vec<_> = targets.iter().filter(|(_, name, _)| name == words).collect();
        let sorted = || targets.iter().find(|(sort, name, _)| words.split_once(' ') == Some((sort, name)));
        match (named.as_slice(), sorted()) {
            (&[(.., target)], _) | ([], Some((.., target))) => Ok(*target),
            ([], None) => {
                let names: Vec<&String> = targets.iter().map(|(_, name, _)| name).collect();
                Err(field.error(format!("unknown {what} `{words:.64}`")).with_help(suggestion(words, &names)))
            }
            (several, _) => {
                let ways: Vec<String> =
                    several.iter().map(|(sort, name, _)| format!("`{sort} {name}`")).collect();
                let message = format!("`{words}` could mean {} things", ways.len());
                Err(field.error(message).with_help(format!("write {}", ways.join(" or "))))
            }
        }
    }

    /// What a target is called, for a message.
    pub(super) fn name(&self, target: TargetKind) -> String {
        self.targets()
            .into_iter()
            .find(|known| known.2 == target)
            .map_or("its target".into(), |(_, name, _)| format!("`{name}`"))
    }
}
