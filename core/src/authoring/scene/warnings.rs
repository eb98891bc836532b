//! What compiles, but can hardly be what the designer meant.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::game::Game;
use super::script::Script;
use super::species::{Form, Species};
use super::steps::Step;
use super::words::Lexicon;
use crate::authoring::Error;
use crate::world::ItemId;
use crate::world::scene::FactorId;
use crate::world::scene::params::Param;
use crate::world::scene::schema::ReactionRecord;
use crate::world::scene::step::{Kin, Known, TargetKind};
use crate::world::skills::SkillId;

/// What there is in a scene.
pub(super) struct Stock<'s, 'a> {
    pub(super) lexicon: Lexicon<'s>,
    pub(super) species: &'s [Species<'a>],
    /// The sets of terrains on the map, of species that are spawned, and of kinds of item that are placed.
    pub(super) terrains: u16,
    pub(super) spawned: u32,
    pub(super) placed: u32,
    pub(super) game: &'s Game<'a>,
}

impl Stock<'_, '_> {
    pub(super) fn warnings(&self) -> Vec<Error> {
        let mut warnings = Vec::new();
        for (place, species) in self.species.iter().enumerate() {
            warnings.extend(unmet_needs(species, place == 0, self.game));
            for (cue, field) in species.learning.iter().flat_map(|learning| &learning.cues) {
                // A game's own code may make any call.
                let why = self
                    .why_unknown(place, &species.usual, *cue)
                    .filter(|_| !matches!(cue, TargetKind::Call(_)));
                warnings.extend(why.map(|why| field.error(format!("it can never notice this cue: {why}"))));
            }
            for reaction in
                species.forms().flat_map(|form| &form.scripts).filter_map(|script| script.field.as_ref())
            {
                // A reaction is only impossible if it is so in every state that has it.
                let mut reasons = species
                    .forms()
                    .flat_map(|form| form.scripts.iter().map(move |script| (form, script)))
                    .filter(|(_, script)| {
                        !script.is_off && script.field.as_ref().is_some_and(|field| field.is(reaction))
                    })
                    .map(|(form, script)| self.obstacle(place, form, script));
                if let Some(Some(why)) = reasons.next().filter(|_| reasons.all(|why| why.is_some())) {
                    let warning = reaction.key_error(format!("`{}` can never {why}", reaction.name));
                    if !warnings.contains(&warning) {
                        warnings.push(warning);
                    }
                }
            }
        }
        warnings
    }

    /// What a reaction can never do, and why.
    fn obstacle(&self, species: usize, form: &Form<'_>, script: &Script<'_>) -> Option<String> {
        let why_unknown = |target| self.why_unknown(species, form, target);
        let why_failing = |step: &Step| why_unknown(step.target).filter(|_| step.syntax.aim.needs_target());
        let impossible = (script.is_worthless.then(|| "its score is always 0".into()))
            .or_else(|| why_unknown(script.target))
            .or_else(|| why_failing(script.steps.first()?));
        match impossible {
            Some(why) => Some(format!("be possible: {why}")),
            None => script.steps.iter().find_map(why_failing).map(|why| format!("finish: {why}")),
        }
    }

    /// Why a species can never know of a target.
    fn why_unknown(&self, place: usize, form: &Form<'_>, target: TargetKind) -> Option<String> {
        let (species, name) = (&self.species[place], self.lexicon.name(target));
        let has = |param: Param| species.forms().any(|form| form.values.has(param));
        let calls = &self.lexicon.things.calls;
        let heeds = |call: usize| calls[call].record.heeded_by >> place & 1 != 0;
        let is_on_map = |suits: &dyn Fn(usize) -> bool| {
            (0..self.lexicon.terrains.0.len())
                .any(|terrain| self.terrains >> terrain & 1 != 0 && suits(terrain))
        };
        let unless = |is_known: bool, why: &str| (!is_known).then(|| why.replace("NAME", &name));
        let unless_provided =
            |is_there: bool, why: &str| unless(is_there || self.game.mentions(name.trim_matches('`')), why);
        match target {
            TargetKind::Terrain(terrain) => {
                unless_provided(self.terrains >> terrain.index() & 1 != 0, "the map has no NAME")
            }
            TargetKind::Species(other) => {
                unless_provided(self.spawned >> other.index() & 1 != 0, "the scene spawns no NAME")
            }
            TargetKind::Item(item) => unless_provided(
                self.has_item(item),
                "no NAME is placed, left or taken from a terrain on the map",
            ),
            TargetKind::Call(call) => {
                unless(heeds(call.index()), "its species is not in the `heeded_by` of NAME").or_else(|| {
                    unless_provided(
                        self.is_called(call.index()),
                        "nobody has a step that makes the call NAME",
                    )
                })
            }
            TargetKind::Kin(kin) | TargetKind::AttackerOf(kin) => match kin {
                Kin::Friend => unless(has(Param::Individuals), "with no `memory`, it has no friend"),
                Kin::Parent | Kin::Young => {
                    unless(has(Param::Breed), "with no `life.breed`, it has no parent or young")
                }
                Kin::Caller => unless((0..calls.len()).any(heeds), "it heeds no call"),
                Kin::Leader | Kin::Ally => {
                    unless(species.limit > 1 || form.herds != 0, "it has no others of its kind, and no herd")
                }
            },
            TargetKind::Known(Known::Prey) => {
                unless(form.eats | form.attacks != 0 || form.values.is_armed(), "it hunts nobody")
            }
            TargetKind::Known(Known::Danger) => {
                unless(has(Param::Places), "with no `memory`, it remembers no danger")
            }
            TargetKind::Known(Known::Food) => {
                unless(form.food != 0 || form.menu | form.eats != 0 || form.values.bait(), "it eats nothing")
            }
            TargetKind::Known(Known::Cover) => {
                let hides = |terrain: usize| {
                    self.lexicon.terrains.0[terrain].hides() && species.closed >> terrain & 1 == 0
                };
                unless(is_on_map(&hides), "the map has no cover that it can enter")
            }
            TargetKind::None
            | TargetKind::Focus
            | TargetKind::Order
            | TargetKind::Opponent
            | TargetKind::Known(Known::Threat | Known::Attacker | Known::Home) => None,
        }
    }

    fn has_item(&self, item: ItemId) -> bool {
        let is_left =
            || self.species.iter().flat_map(Species::forms).any(|form| form.values.has(Param::Carcass));
        item == ItemId::BAIT
            || item == ItemId::CARCASS && is_left()
            || self.placed >> item.index() & 1 != 0
            || self.lexicon.things.items[item.index()].record.sources & self.terrains != 0
    }

    fn is_called(&self, call: usize) -> bool {
        self.species.iter().any(|species| species.has_step(SkillId::Call, call))
    }
}

/// The needs that can only rise, apart from counters and clocks. Those never kill, and a state reads them, or
/// only steps raise them and a factor reads them.
fn unmet_needs<'s>(
    species: &'s Species<'_>,
    is_player: bool,
    game: &'s Game<'_>,
) -> impl Iterator<Item = Error> + 's {
    // A game that names a need may lower it.
    (0..).zip(&species.need_fields).filter(|(_, field)| !game.mentions(&field.name)).filter_map(
        move |(place, field)| {
            let input = FactorId::Need(place).index();
            let rises_alone = species.forms().any(|form| form.rates[usize::from(place)].0 > 0);
            let kills = species.forms().any(|form| form.rates[usize::from(place)].1 > 0);
            let mut conditions = species.states.iter().flat_map(|state| &state.conditions);
            let tables = species.forms().flat_map(|form| form.tables.list::<ReactionRecord<'_>>().iter());
            let mut factors = tables.flat_map(|table| table.factors.iter());
            let is_read = conditions.any(|condition| usize::from(condition.factor) == input)
                || !rises_alone && factors.any(|factor| usize::from(factor.input) == input);
            let is_counter = is_read && !kills;
            let rises = rises_alone || species.has_step(SkillId::Raise, input);
            let help = if is_player {
                format!("give the game a rule with a deed such as \"lower {}\"", field.name)
            } else {
                format!("give a reaction a step such as \"lower {} 1\"", field.name)
            };
            (rises && !is_counter && !species.has_step(SkillId::Lower, input))
                .then(|| field.key_error(format!("nothing lowers `{}`", field.name)).with_help(help))
        },
    )
}
