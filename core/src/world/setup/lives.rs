//! Reads what a scene says beyond its species' records: needs, traits, steps, states, items and calls.

use bytemuck::Zeroable;

use super::populate::{Spots, populate};
use super::tables::{Writer, name_hash};
use super::uses::Uses;
use super::{game, learners, ordered_attack};
use crate::math::{Random, Score, Ticks, below};
use crate::mind::draw_within;
use crate::senses::KnownPlace;
use crate::world::effects;
use crate::world::engine::SystemId;
use crate::world::ids::{ItemId, StateId};
use crate::world::scene::extension::{FormRecord, RuleRecord};
use crate::world::scene::lives::{BehaviourRecord, Lives, OwnRecord, PlacedRecord, StartRecord, StateRecord};
use crate::world::scene::role::Role;
use crate::world::scene::schema::SpeciesRecord;
use crate::world::scene::step::{Kin, PackedTarget, TargetKind};
use crate::world::scene::{FactorId, Scene};
use crate::world::skills::{GameCode, SkillId};
use crate::world::store::{
    CallKind, Cargo, Cooldown, Features, GameAnswer, GameState, Heard, Heritable, ITEMS_A_PASS, Interests,
    ItemTraits, Lineage, Lists, Need, OrderData, Pool, Pools, Rate, SLOW_TICK, Sequence, Span, StateData,
    StateRule, Stated, Switches, Tag, Threshold, Trait, Walls, Who, Windup,
};
use crate::world::stored::List;

/// The reader of those parts, which a program with only plain scenes does not link.
pub(crate) struct LivesReader {
    pub(super) lacking: for<'a> fn(&Scene<'a>, &dyn GameCode) -> Option<&'a str>,
    pub(super) lay_out: fn(&mut Writer<'_, '_, '_>),
    pub(super) populate: fn(&mut Pools<'_>, &Scene<'_>, u32),
}

impl LivesReader {
    pub(crate) const SYSTEM: Self = Self { lacking: game::lacking, lay_out, populate: populate_lives };
}

/// Those of a species as its usual self, and then of each of its states.
type Forms<'a> = List<'a, FormRecord<'a>>;

fn lay_out(writer: &mut Writer<'_, '_, '_>) {
    let scene = writer.scene;
    let Some(lives) = &scene.lives else { return };
    writer.plan.parts.add_system(SystemId::LivesReader);
    writer.plan.parts.add_system(SystemId::Items);
    things(writer, lives);
    game::lay_out(writer);

    let (mut forms, mut owns) = (scene.extension.forms, lives.species);
    let mut records = scene.contents.species;
    for species in 0..writer.species {
        let (Some(record), Some(own)) = (&records.pop(), &owns.pop()) else { return };
        let mut reader = Reader { species, uses: writer.uses(species, record), scripted: 0, tricks: 0 };
        reader.gather(record, own, lives, forms);
        reader.learning(writer, own, forms);
        writer.population(species, record, own.patterns, &reader.uses);
        lists(writer, species, own);
        reader.behaviour(writer, species, record, &own.behaviour, &forms.pop().unwrap_or(FormRecord::USUAL));
        reader.states(writer, record.closed, own, &mut forms);
    }
}

#[inline(never)]
fn things(writer: &mut Writer<'_, '_, '_>, lives: &Lives<'_>) {
    let plan = &mut *writer.plan;
    let items = plan.reserve(Pool::ItemSpots, lives.items.into()).end as usize;
    plan.reserve(Pool::Items, items);
    plan.reserve(Pool::ItemIndex, if items > ITEMS_A_PASS { items } else { 0 });
    plan.reserve(Pool::Calls, lives.calls.into());
    plan.extend(lives.item_kinds.iter().map(|item| ItemTraits {
        name: name_hash(item.name),
        portions: item.portions,
        food: Score::from_bits(item.food.unwrap_or(0)),
        rots: Ticks::new(item.rots),
        sources: item.sources,
    }));
    plan.extend(
        lives.call_kinds.iter().map(|call| CallKind { range: call.range, lasts: Ticks::new(call.lasts) }),
    );
}

/// Writes a species' needs and traits, and says where its states and rates will be.
#[inline(never)]
fn lists(writer: &mut Writer<'_, '_, '_>, species: usize, own: &OwnRecord<'_>) {
    let plan = &mut *writer.plan;
    let needs = plan.extend(own.needs.iter().map(|need| Heritable {
        name: name_hash(need.name),
        value: need.start,
        weight: need.weight,
    }));
    let traits = plan.extend(own.traits.iter().map(|own| Heritable {
        name: name_hash(own.name),
        value: own.range,
        weight: [0; 2],
    }));
    let next = |pool: Pool, count: usize| {
        Span { start: plan.used(pool), end: plan.used(pool) + count as u32 }.into()
    };
    let (states, rates) = (next(Pool::States, own.states.count()), next(Pool::Rates, needs.range().len()));
    plan.set(species as u32, &Lists { states, needs: needs.into(), traits: traits.into(), rates });
}

/// Reads one species.
struct Reader {
    species: usize,
    uses: Uses,
    /// The set of reactions that have steps of the scene's in any state.
    scripted: u64,
    /// The set of those that can be taught.
    tricks: u64,
}

impl Reader {
    /// Finds all that it uses.
    #[inline(never)]
    fn gather(
        &mut self,
        record: &SpeciesRecord<'_>,
        own: &OwnRecord<'_>,
        lives: &Lives<'_>,
        mut forms: Forms<'_>,
    ) {
        self.gather_behaviour(record, &own.behaviour, lives, &forms.pop().unwrap_or(FormRecord::USUAL));
        for state in own.states.iter() {
            self.uses.add_record(&state.species);
            self.gather_behaviour(
                &state.species,
                &state.behaviour,
                lives,
                &forms.pop().unwrap_or(FormRecord::USUAL),
            );
            state.conditions.iter().for_each(|condition| self.gather_factor(condition.factor));
        }

        let Self { species, uses, scripted, .. } = self;
        let (obeys, has_states) = (own.obeys && *species > 0, !own.states.bytes().is_empty());
        let (needs, traits) = (own.needs.count(), own.traits.count());
        for (place, call) in lives.call_kinds.iter().enumerate() {
            uses.interests.calls |= (call.heeded_by >> *species & 1) << place;
        }
        let places = uses.widths.of::<KnownPlace>() + uses.interests.terrains.count_ones() as usize;
        uses.add_patterns(!own.patterns.bytes().is_empty());
        uses.widths.need::<Need>(needs);
        uses.widths.need::<Trait>(traits);
        uses.widths.need::<StateData>(has_states);
        uses.widths.need::<OrderData>(obeys);
        uses.widths.need::<Cargo>(obeys || *species == 0);
        uses.widths.need::<Heard>(uses.interests.calls != 0);
        uses.widths.need::<KnownPlace>(places);
        uses.widths.need::<Sequence>(*scripted != 0);
        uses.widths.need::<Cooldown>(scripted.count_ones() as usize);
        uses.widths.need::<GameAnswer>((u16::BITS - uses.interests.game_factors.leading_zeros()) as usize);
        uses.add_if(SystemId::Needs, needs + traits > 0);
        uses.add_if(SystemId::States, has_states);
        uses.add_if(SystemId::Orders, obeys);
        uses.add_if(SystemId::Listening, uses.interests.calls != 0);
        uses.add_if(SystemId::Memory, places > 0);
        uses.add_if(SystemId::Sequences, *scripted != 0);
        uses.add_if(SystemId::GameFactors, uses.interests.game_factors != 0);
        if obeys {
            uses.features.insert(Features::DEFENDS);
            uses.features.set(
                Features::ATTACKS_ANYONE,
                uses.features.contains(Features::ATTACKS_ANYONE) || record.values().is_armed(),
            );
        }
    }

    #[inline(never)]
    fn learning(&mut self, writer: &mut Writer<'_, '_, '_>, own: &OwnRecord<'_>, mut forms: Forms<'_>) {
        if let Some(learning) = forms.pop().and_then(|mut form| form.learning.pop()) {
            learners::lay_out(writer, self.species, (&learning, own), &mut self.uses);
            self.tricks =
                learning.tricks.iter().fold(0, |set, &trick| set | 1_u64.unbounded_shl(trick.into()));
        }
    }

    fn gather_behaviour(
        &mut self,
        record: &SpeciesRecord<'_>,
        behaviour: &BehaviourRecord<'_>,
        lives: &Lives<'_>,
        form: &FormRecord<'_>,
    ) {
        for reaction in record.reactions.iter() {
            reaction.factors.iter().for_each(|factor| self.gather_factor(factor.input));
        }
        for script in behaviour.scripts.iter() {
            self.gather_target(script.target, lives);
            for step in script.steps.iter() {
                self.scripted |= 1 << script.reaction;
                self.gather_target(step.target, lives);
                if step.attacks() || step.is(SkillId::Approach) {
                    self.uses.features.insert(Features::ATTACKS_ANYONE);
                }
            }
        }
        self.uses.add_if(SystemId::Windups, form.windup > 0);
        self.uses.add_if(SystemId::Revival, form.is_revivable);
        self.uses.widths.need::<Tag>(form.is_tagged);
        for rule in form.rules.iter() {
            for step in rule.game_steps.iter() {
                self.gather_target(step.target, lives);
                self.uses.widths.need::<GameState>(true);
                self.uses.features.insert(Features::ATTACKS_ANYONE);
            }
        }
    }

    fn gather_factor(&mut self, input: u8) {
        match FactorId::from_index(input.into()) {
            Some(FactorId::Stimulus(_)) | None => return,
            Some(FactorId::Allies) => self.uses.features.insert(Features::COUNTS_ALLIES),
            Some(FactorId::Light) => self.uses.features.insert(Features::READS_LIGHT),
            Some(FactorId::Game(place)) => self.uses.interests.game_factors |= 1 << place,
            Some(_) if FactorId::is_about_target(input.into()) => {
                self.uses.features.insert(Features::READS_TARGETS)
            }
            Some(_) => {}
        }
        self.uses.add_if(SystemId::Factors, true);
    }

    fn gather_target(&mut self, target: PackedTarget, lives: &Lives<'_>) {
        let Uses { widths, features, interests, .. } = &mut self.uses;
        if matches!(target.get(), TargetKind::Kin(Kin::Friend) | TargetKind::AttackerOf(Kin::Friend)) {
            features.insert(Features::MINDS_FRIEND);
        }
        match target.get() {
            TargetKind::Kin(kin) => widths.need::<Lineage>(matches!(kin, Kin::Parent | Kin::Young)),
            TargetKind::AttackerOf(kin) => {
                widths.need::<Lineage>(matches!(kin, Kin::Parent | Kin::Young));
                features.insert(Features::DEFENDS);
            }
            TargetKind::Terrain(terrain) => interests.terrains |= 1 << terrain.index(),
            TargetKind::Species(species) => interests.species |= 1 << species.index(),
            TargetKind::Item(item) => {
                features.insert(Features::NAMES_ITEMS);
                widths.need::<Cargo>(true);
                interests.terrains |=
                    lives.item_kinds.iter().nth(item.index()).map_or(0, |kind| kind.sources);
            }
            TargetKind::None
            | TargetKind::Focus
            | TargetKind::Order
            | TargetKind::Opponent
            | TargetKind::Call(_)
            | TargetKind::Known(_) => {}
        }
    }

    #[inline(never)]
    fn states<'a>(
        &mut self,
        writer: &mut Writer<'_, '_, 'a>,
        closed: u16,
        own: &OwnRecord<'a>,
        forms: &mut Forms<'a>,
    ) {
        for mut state in own.states.iter() {
            state.species.closed = closed;
            let place = writer.plan.reserve(Pool::Species, 1).start as usize;
            self.behaviour(
                writer,
                place,
                &state.species,
                &state.behaviour,
                &forms.pop().unwrap_or(FormRecord::USUAL),
            );
            state_rule(writer, &state);
        }
    }

    fn behaviour<'a>(
        &mut self,
        writer: &mut Writer<'_, '_, 'a>,
        place: usize,
        record: &SpeciesRecord<'a>,
        behaviour: &BehaviourRecord<'a>,
        form: &FormRecord<'a>,
    ) {
        let uses = &mut self.uses;
        uses.interests.items = behaviour.menu;
        uses.features.set(Features::SCAVENGES, behaviour.menu != 0 || record.eats != 0);
        uses.features.set(Features::HAS_INTERESTS, uses.interests != Interests::zeroed());
        writer.plan.set(place as u32, &uses.interests);
        writer.plan.set(place as u32, &Windup(Ticks::new(form.windup)));
        let attack = ordered_attack::steps_of(behaviour).filter(|_| uses.has(SystemId::Orders));
        uses.features.set(Features::HAS_ORDERED_ATTACK, attack.is_some());
        let rates = behaviour.rates.iter();
        writer
            .plan
            .extend(rates.map(|(rises, kills)| Rate { rises: Ticks::new(rises), kills: Ticks::new(kills) }));
        writer.behaviour(self.species, place, record, &self.uses, &mut |writer, reaction| {
            let stated = self.stated(writer, reaction, behaviour, form.rules);
            if let Some(attack) = attack.as_ref().filter(|_| reaction == Role::Obey as u8) {
                ordered_attack::add_row(
                    writer,
                    record,
                    attack,
                    form.rules,
                    Stated { cooldown: self.cooldown(attack.reaction), ..stated },
                );
            }
            stated
        });
    }

    /// The place among a creature's cooldowns of that of a reaction with steps.
    const fn cooldown(&self, reaction: u8) -> u8 {
        (self.scripted & ((1 << reaction) - 1)).count_ones() as u8
    }

    fn stated(
        &self,
        writer: &mut Writer<'_, '_, '_>,
        reaction: u8,
        behaviour: &BehaviourRecord<'_>,
        rules: List<'_, RuleRecord<'_>>,
    ) -> Stated {
        let mut stated = Stated::zeroed();
        if let Some(script) = behaviour.scripts.iter().find(|script| script.reaction == reaction) {
            script.steps.iter().for_each(|step| writer.plan.parts.add_skill(step.skill));
            stated.steps = writer.plan.extend(script.steps.iter()).into();
            stated.target = script.target;
            stated.every = Ticks::new(script.every);
            stated.cooldown = self.cooldown(reaction);
            stated.switches.set(Switches::OFF, script.is_off);
            stated.switches.set(Switches::URGENT, script.is_urgent);
            stated.switches.set(Switches::TRICK, self.tricks >> reaction & 1 != 0);
        }
        if let Some(rule) = rules.iter().find(|rule| rule.reaction == reaction) {
            stated.when = writer.plan.extend(rule.when.iter()).into();
            stated.rank = writer.plan.extend(rule.rank.iter()).into();
            stated.tags = rule.tags.unwrap_or(stated.tags);
            stated.switches.set(Switches::HAS_TAGS, rule.tags.is_some());
            rule.game_steps.iter().for_each(|step| game::put_step(writer, stated.steps, step));
        }
        stated
    }
}

#[inline(never)]
fn state_rule(writer: &mut Writer<'_, '_, '_>, state: &StateRecord<'_>) {
    let conditions = writer.plan.extend(state.conditions.iter().map(|condition| {
        let (factor, threshold) = (condition.factor.into(), u32::from(condition.threshold));
        match condition.is_below {
            true => Threshold { factor, least: 0, most: threshold.saturating_sub(1) },
            false if factor as usize == FactorId::Age.index() => {
                Threshold { factor, least: threshold, most: u32::MAX }
            }
            false => Threshold { factor, least: (threshold + 1).min(Score::ONE.bits()), most: u32::MAX },
        }
    }));
    writer.plan.add(&StateRule { name: name_hash(state.name), conditions, lasts: state.lasts.into() });
}

fn populate_lives(pools: &mut Pools<'_>, scene: &Scene<'_>, seed: u32) {
    let (mut starts, placed) =
        scene.lives.map_or((List::EMPTY, List::EMPTY), |lives| (lives.starts, lives.placed));
    let (mut tags, mut start, mut tag, mut taken) = (scene.extension.tags, None, None, 0);
    populate(pools, scene, seed, &mut |pools, spawn, slot| {
        while taken <= spawn {
            start = starts.pop();
            tag = tags.pop().flatten();
            taken += 1;
        }
        start.iter().for_each(|start| begin_as(pools, slot, start));
        pools.put(slot, Tag::of(tag));
    });
    // No species has this name, so the stream is the items' own.
    let mut random = Random::new(seed).stream(name_hash(""));
    placed.iter().for_each(|placed| scatter(pools, placed, &mut random));
}

/// Gives a creature what its spawn says in place of its species.
pub(crate) fn begin_as(pools: &mut Pools<'_>, slot: usize, start: &StartRecord<'_>) {
    let mut random = pools.creatures[slot].random;
    for (need, range) in pools.column::<Need>(slot).iter_mut().zip(start.needs.iter()) {
        need.level = Score::from_byte(draw_within(range, &mut random));
    }
    for (need, range) in pools.column::<Need>(slot).iter_mut().zip(start.weights.iter()) {
        need.weight = Score::from_byte(draw_within(range, &mut random));
    }
    for (own, range) in pools.column::<Trait>(slot).iter_mut().zip(start.traits.iter()) {
        own.value = draw_within(range, &mut random);
    }
    if let Some([least, most]) = start.age {
        pools.creatures[slot].age =
            least.saturating_add(below(&mut random, most.saturating_sub(least))) / SLOW_TICK;
    }
    pools.creatures[slot].random = random;
    if let Some(state) = start.state {
        effects::take_on(pools, slot, Some(StateId::new(state)));
    }
}

fn scatter(pools: &mut Pools<'_>, placed: PlacedRecord, random: &mut Random) {
    let mut spots = Spots::new(placed.place);
    for _ in 0..placed.count {
        let item = effects::fresh(&pools.tables, ItemId::new(placed.item), Who::NOBODY);
        let Some((at, item)) = spots.next(&Walls::of_a_point(pools.view().solids()), random).zip(item) else {
            return;
        };
        effects::put_down(pools, at, item).ok();
    }
}
