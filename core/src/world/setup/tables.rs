//! A scene's records as a world's tables, and the room that its state takes.

use bytemuck::Zeroable;

use super::lives::LivesReader;
use super::uses::Uses;
use crate::Hasher;
use crate::map::MAX_RADIUS;
use crate::math::Score;
use crate::mind::Temperament;
use crate::motion::Move;
use crate::senses::Neighbours;
use crate::world::built_in::{self, UsualScore};
use crate::world::engine::SystemId;
use crate::world::ids::ReactionId;
use crate::world::limits::{MAX_PLAYERS, MAX_ROWS, search_words};
use crate::world::scene::Scene;
use crate::world::scene::params::{Param, Values};
use crate::world::scene::role::Role;
use crate::world::scene::rule::Tags;
use crate::world::scene::schema::{MoveRecord, ReactionRecord, SpeciesRecord};
use crate::world::skills::GameCode;
use crate::world::store::{
    Features, Ground, MaybeU16, Plan, Pool, Population, REGROWTH_SWEEP, Region, Row, ShortSpan, Span,
    SpeciesData, Stated, Stop, Stride, Switches, Tables,
};
use crate::world::stored::List;

const KNOWN_FACTORS: usize = 16;

/// Snapshots store these, so it never changes.
pub(crate) fn name_hash(name: impl AsRef<[u8]>) -> u32 {
    let mut hasher = Hasher::new();
    name.as_ref().iter().for_each(|&byte| hasher.write(byte.into()));
    hasher.finish()
}

/// With no `game`, stand-ins take the place of its steps and factors.
#[inline(never)]
pub(crate) fn lay_out(
    scene: &Scene<'_>,
    reader: Option<&LivesReader>,
    game: Option<&'static dyn GameCode>,
    plan: &mut Plan<'_>,
) {
    let contents = &scene.contents;
    let mut writer = Writer {
        plan,
        scene,
        game,
        species: contents.species.count(),
        has_routes: 0,
        grows_food: 0,
        known_factors: heapless::Vec::new(),
    };
    writer.map();
    match reader.filter(|_| scene.lives.is_some()) {
        Some(reader) => (reader.lay_out)(&mut writer),
        None => writer.plain_species(),
    }
    let slots = plan.used(Pool::Creatures) as usize;
    plan.reserve(Pool::Index, Neighbours::words(slots, (contents.width, contents.height)));
}

/// Writes the parts of a row that a scene states, given the number of its reaction.
pub(super) type State<'s, 'w, 'p, 'a> = &'s mut dyn FnMut(&mut Writer<'w, 'p, 'a>, u8) -> Stated;

pub(crate) struct Writer<'w, 'p, 'a> {
    pub(super) plan: &'w mut Plan<'p>,
    pub(super) scene: &'w Scene<'a>,
    pub(super) game: Option<&'static dyn GameCode>,
    /// How many there are.
    pub(super) species: usize,
    /// A set of species, and a set of terrains.
    has_routes: u32,
    grows_food: u16,
    /// Some lists of factors that have been written, and where. Other species and states often have the same.
    known_factors: heapless::Vec<(&'a [u8], ShortSpan), KNOWN_FACTORS>,
}

impl<'w, 'p, 'a> Writer<'w, 'p, 'a> {
    /// The terrains, the routes, and room for what is on the map.
    #[inline(never)]
    fn map(&mut self) {
        let (contents, plan) = (&self.scene.contents, &mut *self.plan);
        for (place, terrain) in contents.terrains.iter().enumerate() {
            self.grows_food |= u16::from(terrain.regrowth > 0) << place;
            let ticks = u32::from(terrain.regrowth).max(REGROWTH_SWEEP);
            let stages = ticks.div_ceil(REGROWTH_SWEEP).min(15);
            plan.add(&Ground {
                speed: Score::from_bits(terrain.speed),
                cover: Score::from_bits(terrain.cover),
                stages: stages as u16,
                pace: ((stages * REGROWTH_SWEEP * 256 + ticks / 2) / ticks).min(256) as u16,
            });
        }
        for record in contents.nodes.iter() {
            plan.add(&Stop { node: record.node(), next: MaybeU16::of(record.next), padding: 0 });
        }
        for spawn in contents.spawns.iter() {
            self.has_routes |= u32::from(spawn.node.is_some()) << spawn.species;
        }
        plan.reserve(Pool::Species, self.species);
        plan.reserve(Pool::Tallies, self.species);
        plan.reserve(Pool::Tiles, contents.tile_count());
        plan.reserve(Pool::Shots, contents.shots.into());
        plan.reserve(Pool::ItemSpots, contents.baits.into());
    }

    /// The species of a scene that says nothing of them but their records.
    #[inline(never)]
    fn plain_species(&mut self) {
        let mut records = self.scene.contents.species;
        for species in 0..self.species {
            let Some(record) = &records.pop() else { return };
            let uses = self.uses(species, record);
            self.population(species, record, List::EMPTY, &uses);
            self.behaviour(species, species, record, &uses, &mut |_, _| Stated::zeroed());
        }
    }

    pub(super) fn uses(&self, species: usize, record: &SpeciesRecord<'_>) -> Uses {
        Uses::of(species == 0, record, self.has_routes >> species & 1 != 0)
    }

    /// Gives a species its slots, columns, prints and path search, and writes its patterns.
    #[inline(never)]
    pub(super) fn population(
        &mut self,
        species: usize,
        record: &SpeciesRecord<'a>,
        own_patterns: List<'a, List<'a, MoveRecord>>,
        uses: &Uses,
    ) {
        let limit = record.limit as usize;
        let leaves_prints = uses.widths.of::<Stride>() > 0 && limit > 0;
        let prints = self
            .plan
            .reserve(Pool::Prints, if leaves_prints { record.values().prints_kept().into() } else { 0 });
        self.plan.printers |= u32::from(!prints.is_empty()) << species;
        let search =
            if uses.has(SystemId::Paths) { search_words(self.scene.contents.search_nodes) } else { 0 };
        let population = Population {
            slots: self.plan.reserve(Pool::Creatures, if species == 0 { MAX_PLAYERS } else { limit }),
            prints,
            search: self.plan.reserve(Pool::Atlases, search).start,
            first_pattern: self.plan.used(Pool::Patterns) as u16,
            patterns: self.patterns(record.patterns),
            own_patterns: self.patterns(own_patterns),
            temperament: Temperament(record.personality),
            stimuli: Temperament(record.stimuli),
        };
        self.plan.add(&population);
        let buckets = population.buckets(species).end.saturating_sub(self.plan.used(Pool::Buckets) as usize);
        self.plan.reserve(Pool::Buckets, buckets);
        self.plan.add_columns(species, self.species, &uses.widths, population.slots);
        self.plan.parts.add_systems(uses.systems);
    }

    fn patterns(&mut self, scripts: List<'a, List<'a, MoveRecord>>) -> u8 {
        let first = self.plan.used(Pool::Patterns);
        for script in scripts.iter() {
            let moves: Span = self.plan.extend(script.iter().map(Move::from));
            self.plan.add(&moves);
        }
        (self.plan.used(Pool::Patterns) - first) as u8
    }

    /// Writes how a species behaves as its usual self or in a state, at a place in the table of those.
    #[inline(never)]
    pub(super) fn behaviour(
        &mut self,
        species: usize,
        place: usize,
        record: &SpeciesRecord<'a>,
        uses: &Uses,
        state: State<'_, 'w, 'p, 'a>,
    ) {
        let mut data = SpeciesData {
            features: uses.features,
            rows: ShortSpan::zeroed(),
            idle_row: 0,
            systems: uses.systems,
            food: record.food & self.grows_food,
            closed: record.closed,
            eats: record.eats,
            attacks: record.attacks,
            fears: record.fears,
            herds: record.herds,
            menaces: 0,
            values: Values::DEFAULT,
        };
        record.read_values(&mut data.values);
        data.features.set(Features::FEARLESS, scored(record, Role::Attack as u8).is_none());
        self.plan.widest = self.plan.widest.max(data.radius());
        if data.radius() > MAX_RADIUS {
            self.plan.parts.add_system(SystemId::WideBodies);
        }
        if data.has(Param::ShotSpeed) {
            self.plan.parts.add_system(SystemId::Shots);
        }
        // Players have no brain, and a species with no room has nobody to use one.
        if species > 0 && record.limit > 0 {
            self.rows(&mut data, record, state);
        }
        self.plan.set(place as u32, &data);
    }

    fn rows(&mut self, data: &mut SpeciesData, record: &SpeciesRecord<'a>, state: State<'_, 'w, 'p, 'a>) {
        let first = self.plan.used(Pool::Rows);
        for order in 0..MAX_ROWS {
            let role = built_in::ORDER.get(order).copied();
            let reaction = role.map_or(order as u8, |role| role as u8);
            let score = scored(record, reaction).or_else(|| usual_score(role?, data, record));
            if score.is_none() && role.is_none() {
                continue;
            }
            let (stated, usual) = (state(self, reaction), built_in::rule(ReactionId::new(reaction)));
            // A condition gives a species a built-in row that it would not have.
            let Some(score) = score.or((!stated.when.is_empty()).then(|| flat(reaction, Score::ONE))) else {
                continue;
            };
            if stated.when.is_empty() && role.is_some_and(|role| !built_in::applies(role, data)) {
                continue;
            }
            for step in usual.steps.iter().filter(|_| stated.steps.is_empty()) {
                self.plan.parts.add_skill(step.skill);
            }
            if !stated.when.is_empty() {
                data.features.insert(Features::HAS_CONDITIONS);
            }
            let place = self.plan.used(Pool::Rows);
            let tags = if stated.switches.contains(Switches::HAS_TAGS) { stated.tags } else { usual.tags };
            if tags.contains(Tags::IDLE) {
                data.idle_row = (place - first) as u8;
            }
            let row = Row {
                reaction,
                factors: self.factors(reaction, &score),
                scale: Score::from_bits(score.scale),
            };
            self.plan.add(&row);
            self.plan.set(place, &stated);
        }
        data.rows = Span { start: first, end: self.plan.used(Pool::Rows) }.into();
    }

    #[inline(never)]
    pub(super) fn factors(&mut self, reaction: u8, score: &ReactionRecord<'a>) -> ShortSpan {
        let (list, known) = (score.factors.bytes(), &mut self.known_factors);
        if let Some(&(_, run)) = known.iter().find(|&&(written, _)| written == list) {
            return run;
        }
        // With `extend`, the copies of a factor would deepen the stack that starting a world takes.
        let start = self.plan.used(Pool::Factors);
        for record in score.factors.iter() {
            if let Some(factor) = &record.factor() {
                self.plan.add(factor);
            }
        }
        let run = Span { start, end: self.plan.used(Pool::Factors) }.into();
        if let Err(entry) = known.push((list, run)) {
            known[usize::from(reaction) % KNOWN_FACTORS] = entry;
        }
        run
    }
}

/// The scale and the factors that a scene gives a reaction.
pub(super) fn scored<'a>(record: &SpeciesRecord<'a>, reaction: u8) -> Option<ReactionRecord<'a>> {
    record.reactions.iter().filter(|row| row.reaction == reaction).last()
}

const fn flat<'a>(reaction: u8, scale: Score) -> ReactionRecord<'a> {
    ReactionRecord { reaction, scale: scale.to_bits(), factors: List::EMPTY }
}

fn usual_score<'a>(role: Role, data: &SpeciesData, record: &SpeciesRecord<'a>) -> Option<ReactionRecord<'a>> {
    let flat = |scale: Score| flat(role as u8, scale);
    let may_fight = data.is_armed() || data.eats | data.attacks != 0;
    match built_in::usual_score(role, data, may_fight, data.uses(SystemId::Orders)) {
        UsualScore::None => None,
        UsualScore::Flat(scale) => Some(flat(scale)),
        UsualScore::Like(other) => Some(scored(record, other as u8).unwrap_or(flat(Score::ZERO))),
    }
}

/// Tells each species, in tables that have been written, which others might go for it unprovoked.
#[inline(never)]
pub(super) fn find_menaces<'a>(mut block: Region<'a, &'a mut [u32]>) {
    for prey in 0..block.layout.count(Pool::Populations) as u8 {
        let (tables, mut menaces) = (Tables::of(block.read()), 0);
        for hunter in 1..tables.populations.len() as u8 {
            for place in tables.places_of(hunter) {
                let data = &tables.species[place];
                let aims =
                    if data.is(Features::ATTACKS_ANYONE) { u32::MAX } else { data.eats | data.attacks };
                menaces |= (aims >> prey & 1) << hunter;
            }
        }
        for place in tables.places_of(prey) {
            block.pool_mut::<SpeciesData>()[place].menaces = menaces;
        }
    }
}
