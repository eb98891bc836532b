//! Refuses a compiled scene that makes no sense, so that a world can trust what it is given.

use super::compiled::Scene;
use super::extension::{Extension, FormRecord, LearningRecord, RuleRecord};
use super::factor::FactorId;
use super::lives::{BehaviourRecord, Lives, OwnRecord};
use super::params::{Param, Values};
use super::role::Role;
use super::rule::{Clause, Fact, Tags};
use super::schema::{Contents, Looks, MoveRecord, Ranges, SpawnArea, SpeciesRecord};
use super::sprite::Sprite;
use super::step::{Amount, PackedTarget, Step, Subject, TargetKind};
use crate::map::TILE_SIZE;
use crate::math::Score;
use crate::mind::{MAX_CUES, Stimulus};
use crate::world::decode::Decode;
use crate::world::limits::{
    MAX_CALLS, MAX_CLAUSES, MAX_CONDITIONS, MAX_CREATURES, MAX_FACTORS, MAX_GAME_FACTORS, MAX_GAME_STEPS,
    MAX_IN_ALL, MAX_ITEM_KINDS, MAX_ITEMS, MAX_MAP_SIDE, MAX_MOVES, MAX_NEEDS, MAX_NODES, MAX_PATTERNS,
    MAX_PLAYERS, MAX_REACTIONS, MAX_ROWS, MAX_SPAWNS, MAX_SPECIES, MAX_STATES, MAX_STEPS, MAX_TERRAINS,
    MAX_TRAITS, MAX_TRICKS, SEARCH_NODES,
};
use crate::world::skills::SkillId;
use crate::world::stored::{FormatError, List, require};

type Checked = Result<(), FormatError>;

#[inline(never)]
pub(in crate::world) fn scene(scene: &Scene<'_>) -> Checked {
    contents(&scene.contents)?;
    looks(&scene.looks, scene.contents.terrains.count())?;
    match &scene.lives {
        Some(lives) => Counts::of(scene, lives)?.lives(scene, lives),
        None => {
            require(scene.extension == Extension::NONE, "a reaction")?;
            each(scene.contents.species, MAX_SPECIES, |record| reactions(record, &Own::default())).map(drop)
        }
    }
}

#[inline(never)]
fn contents(scene: &Contents<'_>) -> Checked {
    require([scene.name, scene.about].iter().all(|text| str::from_utf8(text.bytes()).is_ok()), "a name")?;
    let (width, height) = (scene.width, scene.height);
    require([width, height].iter().all(|side| (1..=MAX_MAP_SIDE).contains(side)), "the map's size")?;
    require(scene.tiles.len() == scene.tile_count().div_ceil(2), "the number of tiles")?;
    require(
        scene.shots.max(scene.baits) <= MAX_ITEMS && SEARCH_NODES.contains(&scene.search_nodes),
        "a limit",
    )?;

    let terrains = each(scene.terrains, MAX_TERRAINS, |terrain| {
        require(!terrain.symbol.bytes().is_empty(), "a terrain")?;
        require(terrain.speed.max(terrain.cover) <= Score::ONE.to_bits(), "a terrain's speed or cover")
    })?;
    require((0..scene.tile_count()).all(|tile| usize::from(scene.terrain_at(tile)) < terrains), "a tile")?;

    let mut room = heapless::Vec::<u32, MAX_SPECIES>::new();
    let mut related = 0;
    each(scene.species, MAX_SPECIES, |record| {
        let most = if room.is_empty() { MAX_PLAYERS as u32 } else { MAX_CREATURES };
        require(record.limit <= most && room.push(record.limit).is_ok(), "a population limit")?;
        related |= record.eats | record.attacks | record.fears | record.herds;
        species(record)
    })?;
    require(!room.is_empty() && room[1..].iter().sum::<u32>() <= MAX_CREATURES, "the population limits")?;
    require(related.checked_shr(room.len() as u32).unwrap_or(0) == 0, "a relation to no species")?;

    let nodes =
        each(scene.nodes, MAX_NODES, |node| require(is_on_map(node.x, node.y, scene), "a node off the map"))?;
    let is_node = |node: Option<u16>| node.is_none_or(|node| usize::from(node) < nodes);
    require(scene.nodes.iter().all(|node| is_node(node.next)), "a route")?;

    each(scene.spawns, MAX_SPAWNS, |spawn| {
        let left = room.get_mut(usize::from(spawn.species)).filter(|left| **left >= spawn.count);
        *left.ok_or(FormatError::Nonsense("a spawn beyond its species' limit"))? -= spawn.count;
        require(is_placed(spawn.place, scene) && is_node(spawn.node), "a spawn's place or route")?;
        spawn.personality.iter().try_for_each(ranges)?;
        spawn.stimuli.iter().try_for_each(stimuli)
    })?;
    each(scene.settings, usize::MAX, |_| Ok(())).map(drop)
}

fn looks(looks: &Looks<'_>, terrains: usize) -> Checked {
    let floor =
        |floor: Option<u8>| require(floor.is_none_or(|floor| usize::from(floor) < terrains), "a floor");
    floor(looks.floor)?;
    each(looks.terrains, terrains, |look| floor(look.over))?;
    each(looks.sprites, usize::MAX, |record| require(Sprite::new(record.bytes).is_whole(), "a sprite"))
        .map(drop)
}

#[inline(never)]
fn species(record: &SpeciesRecord<'_>) -> Checked {
    let mut values = Values::DEFAULT;
    each(record.values, usize::MAX, |&(number, value)| {
        require(values.set(number.into(), value), "a species' value")
    })?;
    let rising = |params: &[Param]| params.is_sorted_by_key(|&param| values.get(param));
    require(rising(&[Param::Walk, Param::Run]), "a species' speeds")?;
    require(rising(&[Param::Red, Param::Yellow, Param::Green]), "a species' zones")?;
    ranges(&record.personality)?;
    stimuli(&record.stimuli)?;
    patterns(record.patterns).map(drop)
}

fn patterns<'a>(list: List<'a, List<'a, MoveRecord>>) -> Result<usize, FormatError> {
    each(list, MAX_PATTERNS, |&moves| each(moves, MAX_MOVES, |_| Ok(())).map(drop))
}

/// How many of each thing a species has of its own.
#[derive(Default)]
struct Own {
    needs: usize,
    traits: usize,
    reactions: usize,
    states: usize,
    patterns: usize,
    game_factors: usize,
}

impl Own {
    fn has_reaction(&self, reaction: u8) -> bool {
        usize::from(reaction) < usize::from(Role::FIRST_OWN) + self.reactions
    }

    fn has_factor(&self, factor: u8) -> bool {
        match FactorId::from_index(factor.into()) {
            Some(FactorId::Need(place)) => usize::from(place) < self.needs,
            Some(FactorId::Trait(place)) => usize::from(place) < self.traits,
            Some(FactorId::Game(place)) => usize::from(place) < self.game_factors,
            known => known.is_some(),
        }
    }
}

fn reactions(record: &SpeciesRecord<'_>, own: &Own) -> Checked {
    each(record.reactions, MAX_ROWS, |reaction| {
        require(own.has_reaction(reaction.reaction) && reaction.scale <= Score::ONE.to_bits(), "a reaction")?;
        each(reaction.factors, MAX_FACTORS, |factor| {
            require(factor.is_sound() && own.has_factor(factor.input), "a curve")
        })
        .map(drop)
    })
    .map(drop)
}

/// How many of each thing a scene has.
struct Counts {
    terrains: usize,
    species: usize,
    items: usize,
    calls: usize,
    game_steps: usize,
    game_factors: usize,
}

impl Counts {
    fn of(scene: &Scene<'_>, lives: &Lives<'_>) -> Result<Self, FormatError> {
        let Scene { contents, extension, .. } = scene;
        let game_steps = each(extension.steps, MAX_GAME_STEPS, |name| require(!name.is_empty(), "a step"))?;
        let game_factors = each(extension.factors, MAX_GAME_FACTORS, |factor| {
            require(factor.stand_in <= Score::ONE.to_bits(), "a factor")
        })?;
        let items = each(lives.item_kinds, MAX_ITEM_KINDS, |item| {
            require(item.portions > 0 && item.food.is_none_or(|food| food <= Score::ONE.to_bits()), "an item")
        })?;
        require(items >= 2 && lives.items.max(lives.calls) <= MAX_ITEMS, "a limit")?;
        let calls = each(lives.call_kinds, MAX_CALLS, |_| Ok(()))?;
        let (terrains, species) = (contents.terrains.count(), contents.species.count());
        Ok(Self { terrains, species, items, calls, game_steps, game_factors })
    }

    #[inline(never)]
    fn lives(&self, scene: &Scene<'_>, lives: &Lives<'_>) -> Checked {
        let contents = &scene.contents;
        require(each(lives.species, MAX_SPECIES, |_| Ok(()))? == self.species, "the number of species")?;
        let mut in_all = [0; 3];
        let mut owns = lives.species;
        each(contents.species, MAX_SPECIES, |record| {
            owns.pop().as_ref().map_or(Ok(()), |own| self.own_record(record, own, &mut in_all))
        })?;
        let [_, _, clauses] = &mut in_all;
        each(scene.extension.forms, MAX_SPECIES * (1 + MAX_STATES), |form| {
            require(form.windup <= FormRecord::LONGEST_WINDUP, "a wind-up")?;
            each(form.learning, 1, |learning| self.learning(learning))?;
            each(form.rules, MAX_ROWS, |rule| self.rule(rule, clauses)).map(drop)
        })?;
        each(scene.extension.tags, MAX_SPAWNS, |_| Ok(()))?;
        each(scene.extension.former_names, usize::MAX, |_| Ok(()))?;
        require(in_all.iter().all(|&count| count <= MAX_IN_ALL), "too many factors or steps")?;
        each(lives.placed, MAX_SPAWNS, |placed| {
            let is_known = usize::from(placed.item) < self.items && placed.count <= MAX_ITEMS;
            require(is_known && is_placed(placed.place, contents), "an item's place")
        })?;
        each(lives.starts, MAX_SPAWNS, |start| {
            let lists = [start.needs, start.weights, start.traits];
            let in_order = |[least, most]: [u8; 2]| require(least <= most, "a backwards range");
            lists.into_iter().try_for_each(|list| {
                each(list, MAX_NEEDS.max(MAX_TRAITS), |&range| in_order(range)).map(drop)
            })
        })
        .map(drop)
    }

    #[inline(never)]
    fn own_record(
        &self,
        record: &SpeciesRecord<'_>,
        own_record: &OwnRecord<'_>,
        in_all: &mut [usize; 3],
    ) -> Checked {
        let in_order = |[least, most]: [u8; 2]| require(least <= most, "a backwards range");
        let own = Own {
            needs: each(own_record.needs, MAX_NEEDS, |need| in_order(need.start).and(in_order(need.weight)))?,
            traits: each(own_record.traits, MAX_TRAITS, |own| in_order(own.range))?,
            reactions: each(own_record.reactions, MAX_REACTIONS, |_| Ok(()))?,
            states: each(own_record.states, MAX_STATES, |_| Ok(()))?,
            patterns: patterns(own_record.patterns)?,
            game_factors: self.game_factors,
        };
        self.behaviour(record, &own_record.behaviour, &own, in_all)?;
        each(own_record.states, MAX_STATES, |state| {
            species(&state.species)?;
            let relations =
                state.species.eats | state.species.attacks | state.species.fears | state.species.herds;
            require(
                relations.checked_shr(self.species as u32).unwrap_or(0) == 0,
                "a relation to no species",
            )?;
            each(state.conditions, MAX_CONDITIONS, |condition| {
                require(own.has_factor(condition.factor), "a condition")
            })?;
            self.behaviour(&state.species, &state.behaviour, &own, in_all)
        })
        .map(drop)
    }

    fn behaviour(
        &self,
        record: &SpeciesRecord<'_>,
        behaviour: &BehaviourRecord<'_>,
        own: &Own,
        [factors, steps, _]: &mut [usize; 3],
    ) -> Checked {
        reactions(record, own)?;
        *factors += record.reactions.iter().map(|reaction| reaction.factors.count()).sum::<usize>();
        require(each(behaviour.rates, MAX_NEEDS, |_| Ok(()))? == own.needs, "the number of needs")?;
        each(behaviour.scripts, MAX_ROWS, |script| {
            require(own.has_reaction(script.reaction) && self.has_target(script.target), "a reaction")?;
            *steps += each(script.steps, MAX_STEPS, |&step| require(self.has_step(step, own), "a step"))?;
            Ok(())
        })
        .map(drop)
    }

    /// A trick that its species lacks is never done.
    fn learning(&self, learning: &LearningRecord<'_>) -> Checked {
        let share = learning.rate.max(learning.extinction).max(learning.guess);
        let is_in_range =
            share <= Score::ONE.to_bits() && learning.pace > 0 && learning.near <= LearningRecord::MOST_NEAR;
        require(is_in_range && learning.tricks.len() <= MAX_TRICKS, "a limit")?;
        each(learning.cues, MAX_CUES, |&cue| require(self.has_target(cue), "a reaction")).map(drop)
    }

    /// A rule about a reaction or a step that its species lacks has no effect.
    fn rule(&self, rule: &RuleRecord<'_>, clauses: &mut usize) -> Checked {
        let is_known =
            |clause: Clause| (clause.all | clause.none) >> <Fact as strum::VariantArray>::VARIANTS.len() == 0;
        *clauses += each(rule.when, MAX_CLAUSES, |&clause| require(is_known(clause), "a condition"))?;
        *clauses += each(rule.rank, MAX_CLAUSES, |rank| {
            let is_in_range = rank.least.max(rank.add) <= Score::ONE.to_bits();
            require(is_known(rank.when) && is_in_range && rank.commitment().is_some(), "a rank")
        })?;
        require(rule.tags.is_none_or(|tags| Tags::all().contains(tags)), "a tag")?;
        each(rule.game_steps, MAX_STEPS, |step| {
            require(usize::from(step.step) < self.game_steps && self.has_target(step.target), "a step")
        })
        .map(drop)
    }

    fn has_step(&self, step: Step, own: &Own) -> bool {
        let Some(syntax) = step.skill().and_then(SkillId::syntax) else { return false };
        let subject = usize::from(step.subject);
        let has_subject = match syntax.subject {
            None => true,
            Some(Subject::Call) => subject < self.calls,
            Some(Subject::Feeling) => {
                own.has_factor(step.subject) && FactorId::from_index(subject).is_some_and(FactorId::is_felt)
            }
            Some(Subject::State) => subject <= own.states,
            Some(Subject::Pattern) => subject < own.patterns,
        };
        let is_share = matches!(syntax.amount, Some(Amount::Share(_)));
        has_subject && self.has_target(step.target) && (!is_share || step.amount <= Score::ONE.to_bits())
    }

    fn has_target(&self, record: PackedTarget) -> bool {
        match TargetKind::of(record) {
            Some(TargetKind::Terrain(terrain)) => terrain.index() < self.terrains,
            Some(TargetKind::Species(species)) => species.index() < self.species,
            Some(TargetKind::Item(item)) => item.index() < self.items,
            Some(TargetKind::Call(call)) => call.index() < self.calls,
            known => known.is_some(),
        }
    }
}

fn is_on_map(x: u16, y: u16, scene: &Contents<'_>) -> bool {
    x / (TILE_SIZE as u16) < scene.width && y / (TILE_SIZE as u16) < scene.height
}

fn is_placed(place: SpawnArea, scene: &Contents<'_>) -> bool {
    let fits = |start: u16, length: u16, side: u16| length > 0 && start.saturating_add(length) <= side;
    match place {
        SpawnArea::Point { x, y } => is_on_map(x, y, scene),
        SpawnArea::Area { x, y, width, height } => {
            fits(x, width, scene.width) && fits(y, height, scene.height)
        }
    }
}

fn ranges(ranges: &Ranges) -> Checked {
    require(ranges.iter().all(|[least, most]| least <= most), "a backwards range")
}

fn stimuli(stimuli: &Ranges) -> Checked {
    require(stimuli[Stimulus::Health.index()][0] > 0, "a creature that starts dead")?;
    ranges(stimuli)
}

/// Checks each record of a list, and counts them.
#[inline(never)]
fn each<'a, T: Decode<'a>>(
    list: List<'a, T>,
    most: usize,
    check: impl FnMut(&T) -> Checked,
) -> Result<usize, FormatError> {
    list.check_each(most, check)
}
