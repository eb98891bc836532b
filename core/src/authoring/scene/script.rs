//! What a reaction says besides its scale and its factors.

use std::format;
use std::vec::Vec;

use super::rules;
use super::steps::{Step, StepReader};
use super::values::{Records, seconds};
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section};
use crate::math::TICKS_PER_SECOND;
use crate::world::scene::extension::RuleRecord;
use crate::world::scene::lives::ScriptRecord;
use crate::world::scene::role::Role;
use crate::world::scene::rule::{Clause, Fact, Rank, Tags};
use crate::world::scene::step::TargetKind;
use crate::world::skills::SkillId;
use crate::world::{ReactionId, built_in};

/// A reaction whose steps take no time cools down for this many ticks, unless it says otherwise.
const BREATHER: u16 = 5 * TICKS_PER_SECOND;

/// A part that is as the built-in row has it is left empty.
#[derive(Clone)]
pub(super) struct Script<'a> {
    reaction: u8,
    pub(super) is_off: bool,
    is_urgent: bool,
    every: u16,
    pub(super) target: TargetKind,
    pub(super) steps: Vec<Step>,
    when: Vec<Clause>,
    rank: Vec<Rank>,
    tags: Option<Tags>,
    /// Where the scene states it, and whether its score there can only be zero.
    pub(super) field: Option<Field<'a>>,
    pub(super) is_worthless: bool,
}

impl<'a> Script<'a> {
    /// A state that only scores a reaction differently need not repeat the rest of its species' `usual` one.
    pub(super) fn read(
        reaction: u8,
        section: &Section<'a>,
        usual: &Section<'a>,
        reader: &mut StepReader<'_>,
    ) -> Result<Self, Error> {
        let (row, own) = (built_in::rule(ReactionId::new(reaction)), reader.own);
        let has_its_steps = section.get("do").is_none() && usual.get("do").is_some();
        let with_steps = |key: &str| section.get(key).or(usual.get(key).filter(|_| has_its_steps));
        let rule = |key: &str| section.get(key).or(usual.get(key)).filter(|_| !own.has_factor(key));

        let is_urgent = with_steps("urgent").map(Field::flag).transpose()?.unwrap_or(false);
        let stated_rank = section.get("rank").filter(|_| !own.has_factor("rank"));
        if let Some(rank) = stated_rank.filter(|_| is_urgent && section.get("urgent").is_some()) {
            return Err(rank.key_error("`urgent` is a rank too").with_help("take one of them out"));
        }
        let when = rule("when").map(rules::condition).transpose()?;
        let needs_running =
            |when: &Vec<Clause>| when.iter().all(|clause| clause.all & Fact::Running.bit() != 0);
        if let Some(field) = rule("when").filter(|_| when.as_ref().is_some_and(needs_running)) {
            return Err(field.error("this reaction can never begin, as it must already be `running`"));
        }
        let rank = rule("rank").map(rules::rank).transpose()?;
        let mut script = Self {
            reaction,
            is_off: false,
            is_urgent: is_urgent && stated_rank.is_none(),
            every: 0,
            target: TargetKind::None,
            steps: Vec::new(),
            when: when.filter(|when| when != row.when).unwrap_or_default(),
            rank: rank.filter(|rank| rank != row.rank).unwrap_or_default(),
            tags: rule("tags").map(rules::tags).transpose()?.filter(|&tags| tags != row.tags),
            field: None,
            is_worthless: false,
        };

        let (target, every) = (with_steps("target"), with_steps("every"));
        let Some(steps) = with_steps("do") else {
            let stray =
                |stray: &Field<'_>| stray.key_error(format!("`{}` is for a reaction with `do`", stray.name));
            return target.or(every).map_or(Ok(script), |field| Err(stray(field)));
        };
        let heeds = matches!(
            Role::from_repr(reaction.into()),
            Some(Role::Attack | Role::Approach | Role::Flee | Role::KeepAway | Role::Watch | Role::Notice)
        );
        let name = |field: &Field<'_>| {
            reader.lexicon.target(field, &field.word()?.split_whitespace().collect::<Vec<_>>().join(" "))
        };
        let named = target.map(name).transpose()?;
        let steps =
            reader.read(steps, named.unwrap_or(if heeds { TargetKind::Focus } else { TargetKind::None }))?;
        let is_as_built_in =
            steps.iter().map(|step| (step.record, step.game)).eq(row.steps.iter().map(|&step| (step, None)));
        if !is_as_built_in || target.or(every).is_some() {
            let breather = if steps.iter().all(|step| step.syntax.is_instant) { BREATHER } else { 0 };
            script.every = every.map(|every| seconds(every, 0.0)).transpose()?.unwrap_or(breather);
            script.target = named.or(steps[0].own_target()).unwrap_or(TargetKind::None);
            script.steps = steps;
        }
        Ok(script)
    }

    pub(super) fn says_anything(&self) -> bool {
        self.is_off || self.is_urgent || !self.steps.is_empty() || self.has_rule()
    }

    fn has_rule(&self) -> bool {
        let has_game_steps = self.steps.iter().any(|step| step.game.is_some());
        !self.when.is_empty() || !self.rank.is_empty() || self.tags.is_some() || has_game_steps
    }

    /// Whether version 2 of the compiled scene cannot hold it.
    pub(super) fn needs_extension(&self) -> bool {
        let is_in_version_2 = |step: &Step| {
            let stops_short =
                matches!(step.skill, SkillId::Go | SkillId::Run | SkillId::Sneak) && step.record.amount > 0;
            (SkillId::Go as u8..=SkillId::Sneak as u8).contains(&step.record.skill) && !stops_short
        };
        self.has_rule()
            || ReactionId::new(self.reaction).is_reflex()
            || !self.steps.iter().all(is_in_version_2)
    }

    pub(super) fn write(&self, records: &mut Records) {
        let Self { reaction, is_off, is_urgent, every, .. } = *self;
        let (target, steps) = (self.target.packed(), Records::of(self.steps.iter().map(|step| step.record)));
        records.push(&ScriptRecord { reaction, is_off, is_urgent, every, target, steps: steps.list() });
    }

    pub(super) fn write_rule(&self, records: &mut Records) {
        if self.has_rule() {
            records.push(&RuleRecord {
                reaction: self.reaction,
                when: Records::of(&self.when).list(),
                rank: Records::of(&self.rank).list(),
                tags: self.tags,
                game_steps: Records::of(self.steps.iter().filter_map(|step| step.game)).list(),
            });
        }
    }
}
