//! Species as the records of a compiled scene.

use std::vec::Vec;

use super::script::Script;
use super::species::{Form, Species};
use super::values::{Records, bytes};
use crate::map::MAX_RADIUS;
use crate::mind::Stimulus;
use crate::motion::Move;
use crate::world::ReactionId;
use crate::world::decode::Text;
use crate::world::scene::extension::FormRecord;
use crate::world::scene::lives::{BehaviourRecord, NeedRecord, OwnRecord, StateRecord, TraitRecord};
use crate::world::scene::params::{PLAIN_PARAMS, SPECS, Values};
use crate::world::scene::schema::{MoveRecord, Ranges, ReactionRecord, SpeciesRecord};

/// The ranges of the stimuli, which come before those of any needs.
pub(super) fn ranges(spread: &[[f64; 2]]) -> Ranges {
    core::array::from_fn(|place| bytes(&spread[place]))
}

/// A form's values. One that has its default is left out.
fn values(form: &Form<'_>) -> impl Iterator<Item = (u8, u16)> {
    let values = form.values;
    let params = SPECS.iter().map(|spec| spec.param);
    params
        .filter(move |&param| values.get(param) != Values::DEFAULT.get(param))
        .map(move |param| (param as u8, values.get(param)))
}

fn patterns(patterns: &[Vec<Move>]) -> Records {
    let lists: Vec<Records> =
        patterns.iter().map(|moves| Records::of(moves.iter().copied().map(MoveRecord::from))).collect();
    Records::of(lists.iter().map(Records::list::<MoveRecord>))
}

/// The lists that one form's records borrow.
struct Lists {
    values: Records,
    rates: Records,
    scripts: Records,
}

impl Lists {
    fn of(form: &Form<'_>) -> Self {
        let mut scripts = Records::default();
        form.scripts.iter().for_each(|script| script.write(&mut scripts));
        Self { values: Records::of(values(form)), rates: Records::of(&form.rates), scripts }
    }

    fn behaviour(&self, form: &Form<'_>) -> BehaviourRecord<'_> {
        BehaviourRecord { menu: form.menu, rates: self.rates.list(), scripts: self.scripts.list() }
    }
}

impl Species<'_> {
    /// Whether it uses anything for which the scene must store `Lives`.
    pub(super) fn has_own_life(&self) -> bool {
        let form = &self.usual;
        !(self.states.is_empty()
            && self.own.needs.is_empty()
            && self.own.traits.is_empty()
            && form.scripts.is_empty())
            || self.obeys
            || form.values.radius() > MAX_RADIUS
            || form.has_own_tables
            || form.menu != 0
            || values(form).any(|(number, _)| usize::from(number) >= PLAIN_PARAMS)
    }

    pub(super) fn needs_extension(&self) -> bool {
        let mut tables = self.forms().flat_map(|form| form.tables.list::<ReactionRecord<'_>>().iter());
        tables.any(|table| ReactionId::new(table.reaction).is_reflex())
            || self.is_revivable
            || self.is_tagged
            || self.learning.is_some()
            || self.forms().any(|form| form.windup > 0)
            || self.forms().flat_map(|form| &form.scripts).any(Script::needs_extension)
    }

    /// Adds a record for its usual self, and one for each state.
    pub(super) fn write_forms(&self, records: &mut Records) {
        let Self { is_revivable, is_tagged, .. } = *self;
        for (place, form) in self.forms().enumerate() {
            let (mut rules, mut learning) = (Records::default(), Records::default());
            self.learning.iter().filter(|_| place == 0).for_each(|own| own.write(&mut learning));
            form.scripts.iter().for_each(|script| script.write_rule(&mut rules));
            records.push(&FormRecord {
                rules: rules.list(),
                windup: form.windup,
                is_revivable,
                is_tagged,
                learning: learning.list(),
            });
        }
    }

    /// The name of its picture, and that of each state's.
    pub(super) fn sprites(&self) -> impl Iterator<Item = &str> {
        self.forms().map(|form| form.sprite.as_ref().map_or(&self.name, |(name, _)| name).as_str())
    }

    fn record<'s>(
        &'s self,
        form: &'s Form<'_>,
        lists: &'s Lists,
        patterns: &'s Records,
    ) -> SpeciesRecord<'s> {
        SpeciesRecord {
            name: Text::new(&self.name),
            sprite: form.sprite.as_ref().map(|(name, line)| (Text::new(name), *line)),
            tint: form.tint,
            limit: self.limit,
            eats: form.eats,
            attacks: form.attacks,
            fears: form.fears,
            herds: form.herds,
            food: form.food,
            closed: self.closed,
            personality: ranges(&self.personality),
            stimuli: ranges(&self.stimuli),
            values: lists.values.list(),
            reactions: form.tables.list(),
            patterns: patterns.list(),
        }
    }

    /// Adds its record to the first list, and what it has of its own to the second.
    pub(super) fn write(&self, species: &mut Records, own_records: &mut Records) {
        let (lists, none) = (Lists::of(&self.usual), Records::default());
        species.push(&self.record(&self.usual, &lists, &patterns(&self.patterns[0])));

        let mut states = Records::default();
        for (name, state) in self.own.states.iter().zip(&self.states) {
            let (lists, conditions) = (Lists::of(&state.form), Records::of(&state.conditions));
            let (species, behaviour) =
                (self.record(&state.form, &lists, &none), lists.behaviour(&state.form));
            states.push(&StateRecord {
                name,
                conditions: conditions.list(),
                lasts: state.lasts,
                species,
                behaviour,
            });
        }
        let needs = (Stimulus::COUNT..).zip(&self.own.needs).map(|(place, name)| NeedRecord {
            name,
            start: bytes(&self.stimuli[place]),
            weight: bytes(&self.personality[place]),
        });
        let traits = self
            .own
            .traits
            .iter()
            .zip(&self.traits)
            .map(|(name, range)| TraitRecord { name, range: bytes(range) });
        own_records.push(&OwnRecord {
            needs: Records::of(needs).list(),
            traits: Records::of(traits).list(),
            reactions: Records::of(self.own.reactions.iter().map(|name| name.as_str())).list(),
            patterns: patterns(&self.patterns[1]).list(),
            behaviour: lists.behaviour(&self.usual),
            states: states.list(),
            obeys: self.obeys,
        });
    }
}
