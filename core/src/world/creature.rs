use core::fmt;

use super::action::Action;
use super::brain::pressing;
use super::event::Failure;
use super::ids::{CallId, CreatureId, ItemId, ReactionId, SpeciesId, StateId};
use super::input::Gait;
use super::learning::lessons::Lessons;
use super::lesson::Lesson;
use super::order::Order;
use super::scene::FactorId;
use super::skills::ticks_to_blow;
use super::store::{
    Cargo, Clock, Column, CreatureData, CreatureView, Driver, Features, Flags, Heard, Letter, Lineage, Need,
    OrderData, Pool, Region, Row, SLOW_TICK, Sequence, SpeciesData, StateData, StatusFlags, StepName, Tables,
    Tag, Target, Trait, WorldView,
};
use crate::math::{Angle, Length, Score, Ticks, Vector};
use crate::mind::{Cues, Outcome, Phase, Stimulus, Strength};
use crate::motion::{Atlas, Way};
use crate::senses::{KnownCreatures, KnownPlaces, Landmark, Zone};

/// A view of a creature or a player in a [`World`](super::World).
#[derive(Clone, Copy)]
pub struct Creature<'a>(&'a CreatureData, Surroundings<'a>);

/// The world that it is in: as one block, or opened for a tick.
#[derive(Clone, Copy)]
enum Surroundings<'a> {
    Block(Region<'a, &'a [u32]>),
    Opened(&'a WorldView<'a>),
}

impl fmt::Debug for Creature<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Creature").field(self.0).finish()
    }
}

impl<'a> Creature<'a> {
    pub(super) const fn new(one: &'a CreatureData, block: Region<'a, &'a [u32]>) -> Self {
        Self(one, Surroundings::Block(block))
    }

    pub(super) const fn in_a_tick(one: &'a CreatureData, world: &'a WorldView<'a>) -> Self {
        Self(one, Surroundings::Opened(world))
    }

    /// Its id.
    #[inline]
    pub const fn id(self) -> CreatureId {
        CreatureId::new(self.0.id)
    }

    /// Its species.
    #[inline]
    pub const fn species(self) -> SpeciesId {
        SpeciesId::new(self.0.species)
    }

    /// Whether it is a player.
    pub const fn is_player(self) -> bool {
        self.0.is_player()
    }

    /// Where it is.
    #[inline]
    pub const fn position(self) -> Vector {
        self.0.position
    }

    /// Where to draw it when this `share` of the time from the last tick to the next has passed. That is on the
    /// way from where it was before the last tick, at zero, to where it is now, at one.
    pub fn position_between(self, share: Score) -> Vector {
        self.0.position - self.0.mind.last_step() * share.complement()
    }

    /// Which way it faces.
    pub const fn heading(self) -> Angle {
        self.0.heading
    }

    /// How far it walked or flew in the last tick.
    pub const fn speed(self) -> Length {
        self.0.speed()
    }

    /// Whether it is walking, sneaking or running.
    pub fn gait(self) -> Gait {
        self.0.mind.look.gait()
    }

    /// What it is doing.
    pub fn action(self) -> Action {
        self.0.mind.look.action()
    }

    pub(super) const fn is_alive(self) -> bool {
        self.0.is_alive()
    }

    /// Whether it lies with no health, until the game [revives](super::World::revive) it.
    pub const fn is_downed(self) -> bool {
        self.0.is_downed()
    }

    /// The time until its blow, while it stands to give warning of one.
    pub fn windup_left(self) -> Option<Ticks> {
        let may_be = self.0.is(Action::Attack) && self.0.mind.is_busy();
        may_be.then(|| self.read(|creature| ticks_to_blow(&creature)))?.map(Ticks::new)
    }

    /// The number by which the game [knows it](super::World::set_tag).
    pub fn tag(self) -> Option<u32> {
        self.cell::<Tag>()?.number.get()
    }

    /// Its health. Only a player, or one that is downed, is still there at zero.
    pub fn health(self) -> Score {
        self.stimulus(Stimulus::Health)
    }

    /// What it feels.
    pub fn stimulus(self, stimulus: Stimulus) -> Score {
        self.0.stimuli[stimulus]
    }

    /// How much a stimulus counts with it.
    pub const fn personality(self, stimulus: Stimulus) -> Score {
        self.0.personality.weight(stimulus)
    }

    /// The zone in which it last sensed its target.
    pub const fn zone(self) -> Zone {
        if self.is_player() { Zone::Grey } else { self.0.mind.focus.zone() }
    }

    /// Whom the step that it is on is about, or else whom it hunts or fears.
    pub fn target(self) -> Option<CreatureId> {
        self.own_target()
            .and_then(|target| target.who)
            .or(self.0.mind.focus.target.get())
            .filter(|_| !self.is_player())
    }

    /// Where it last sensed its target or a noise, while it remembers.
    pub fn last_seen(self) -> Option<Vector> {
        let target = self.own_target().filter(|target| target.who.is_some());
        target.map(|target| target.at).or(self
            .0
            .mind
            .focus
            .is_held()
            .then(|| self.0.mind.focus.seen.position()))
    }

    /// The place that it is making for now, if there is one.
    pub fn destination(self) -> Option<Vector> {
        self.0.mind.progress.destination.place()
    }

    /// The goal that a game [gave](super::World::set_goal) it, or the end of the route that it has walked.
    pub fn goal(self) -> Option<Vector> {
        self.0.status.contains(StatusFlags::HAS_GOAL).then(|| self.home())
    }

    /// Its den, the middle of its range, or its slot in a formation.
    pub const fn home(self) -> Vector {
        self.0.home.position()
    }

    /// The corners on its way round walls to its destination.
    pub fn path(self) -> impl Iterator<Item = Vector> + 'a {
        let (tables, state) = self.regions();
        let species = self.species().index();
        let words = tables.layout.search(&tables.pool()[species], &tables.pool()[species]);
        let atlas = &state.words(Pool::Atlases)[words];
        let way = self.destination().and_then(|_| self.cell::<Way>());
        let shift =
            way.map_or(Vector::ZERO, |_| self.read(|creature| creature.walls().outward(Vector::ZERO)));
        let corners = way.into_iter().flat_map(move |way| way.corners(Atlas(atlas), self.position() - shift));
        corners.map(move |corner| corner + shift)
    }

    /// The [order](super::World::order) that it is under.
    pub fn order(self) -> Option<Order> {
        self.cell::<OrderData>()?.order()
    }

    /// Whether the game [drives](super::World::drive) it.
    pub fn is_driven(self) -> bool {
        self.0.driver() == Driver::Game
    }

    /// The reaction behind its action. A player has none, nor has one that is driven, stunned or downed.
    pub fn reaction(self) -> Option<ReactionId> {
        let (tables, _) = self.regions();
        let rows = match self.0.is_in_a_state() {
            true => self.read(|creature| creature.species.rows),
            false => tables.pool::<SpeciesData>()[self.species().index()].rows,
        };
        let row = rows
            .range()
            .nth(self.0.mind.intent.reaction.row())
            .filter(|_| self.0.driver() == Driver::Brain)?;
        Some(ReactionId::new(tables.pool::<Row>()[row].reaction))
    }

    /// The place and the name of the step that it is on, if the scene gives its reaction's steps. A stand-in has the name of
    /// the game's step.
    pub fn step(self) -> Option<(usize, &'a str)> {
        self.cell::<Sequence>()?;
        let (skill, game_step) = self.read(|creature| {
            creature.reaction().filter(|reaction| reaction.has_stated_steps())?;
            Some((creature.step()?.skill()?, creature.game_step()))
        })?;
        let name = match game_step {
            Some(StepName(name)) => {
                str::from_utf8(bytemuck::cast_slice(&self.regions().0.pool::<Letter>()[name.range()])).ok()?
            }
            None => skill.name(),
        };
        Some((self.0.mind.progress.step.number(), name))
    }

    /// The last reaction of which a step that the scene gives failed, and why. It is none once that has finished.
    pub fn last_failure(self) -> Option<(ReactionId, Failure)> {
        self.cell::<Sequence>()?.last_failure()
    }

    /// The need that is doing it harm or is about to, if it has a reaction for that. Only danger comes before it.
    pub fn pressing_need(self) -> Option<FactorId> {
        let need =
            self.0.has(Flags::PRESSED).then(|| self.read(|creature| pressing::most_pressing(&creature, 0)));
        FactorId::from_index(need??)
    }

    /// A reaction of its own that lowers a need, or for hunger one that gets it food.
    pub fn reaction_for(self, need: FactorId) -> Option<ReactionId> {
        self.read(|creature| Some(pressing::remedy(&creature, need.index())?.id()))
    }

    /// Its age in ticks, to the 8 below. It stops counting after almost five hours.
    pub const fn age(self) -> u32 {
        self.0.age as u32 * SLOW_TICK as u32
    }

    /// The state that it is in, unless it is its usual self.
    pub fn state(self) -> Option<StateId> {
        self.0.is_in_a_state().then(|| self.cell::<StateData>()?.state())?
    }

    /// Whether a step or the game has brought on its state, and not a condition.
    pub fn has_chosen_state(self) -> bool {
        self.cell::<StateData>().is_some_and(|now| now.state.get().is_some() && now.state == now.chosen)
    }

    /// How much it feels each of its species' [own needs](super::Species::needs).
    pub fn needs(self) -> impl Iterator<Item = Score> + 'a {
        self.column::<Need>().iter().map(|need| need.level)
    }

    /// Each of its [traits](super::Species::traits).
    pub fn traits(self) -> impl Iterator<Item = Score> + 'a {
        self.column::<Trait>().iter().map(|own| Score::from_byte(own.value))
    }

    /// Its parent, if it was born in the run and a step of its species names a parent or young.
    pub fn parent(self) -> Option<CreatureId> {
        self.cell::<Lineage>()?.parent.get()
    }

    /// The kind of item that it carries.
    pub fn cargo(self) -> Option<ItemId> {
        Some(self.cell::<Cargo>()?.get()?.kind())
    }

    /// Those whom it remembers, with its trust in each. A stranger's is one half.
    pub fn acquaintances(self) -> impl Iterator<Item = (CreatureId, Score)> + 'a {
        KnownCreatures(self.column()).iter().map(|(who, trust)| (CreatureId::new(who), trust))
    }

    /// The places that it remembers.
    pub fn places(self) -> impl Iterator<Item = (Landmark, Vector)> + 'a {
        KnownPlaces(self.column()).iter()
    }

    /// The call that it has in mind, and the place that this told of or else came from.
    pub fn heard(self) -> Option<(CallId, Vector)> {
        let heard = self.cell::<Heard>()?.get()?;
        Some((heard.name(), heard.place))
    }

    /// How much the cues of the last few seconds lead it to expect food or harm.
    pub fn expects(self, outcome: Outcome) -> Score {
        Cues(self.column()).expects(outcome)
    }

    /// Whether its species has a `learning` table.
    pub fn learns(self) -> bool {
        self.regions().0.pool::<SpeciesData>()[self.species().index()].is(Features::LEARNS)
    }

    /// All that it has learnt, however slightly. [`World::praise`](super::World::praise) has an example.
    pub fn lessons(self) -> impl Iterator<Item = (Lesson, Strength)> + 'a {
        self.learnt().iter()
    }

    /// The reactions that it can be taught, in the order of its species' [tricks](super::Species::tricks).
    pub fn tricks(self) -> impl Iterator<Item = ReactionId> + 'a {
        self.learnt().tricks.iter().map(|trick| trick.reaction())
    }

    /// The trick that a cue has prompted, and that it has not yet been able to begin.
    pub fn prompted(self) -> Option<ReactionId> {
        let Lessons { habits, tricks, .. } = self.learnt();
        habits
            .iter()
            .zip(tricks)
            .find(|(habit, _)| habit.phase() == Phase::Prompted)
            .map(|(_, trick)| trick.reaction())
    }

    /// How strongly it holds one lesson.
    pub fn strength(self, lesson: Lesson) -> Strength {
        self.learnt().strength(lesson)
    }

    #[inline(never)]
    fn learnt(self) -> Lessons<'a> {
        Lessons {
            cues: self.column(),
            habits: self.column(),
            tricks: Tables::of(self.regions().0).tricks(self.0.species),
        }
    }

    /// The target of its step, if its species has steps of its own or takes orders.
    fn own_target(self) -> Option<Target> {
        let has_own = self.cell::<Sequence>().is_some() || self.cell::<OrderData>().is_some();
        has_own.then(|| self.read(|creature| creature.target())).flatten()
    }

    /// The regions that hold the tables, and the state.
    #[inline]
    const fn regions(self) -> (Region<'a, &'a [u32]>, Region<'a, &'a [u32]>) {
        match self.1 {
            Surroundings::Block(block) => (block, block),
            Surroundings::Opened(world) => (world.tables.region, world.region),
        }
    }

    fn column<T: Column>(self) -> &'a [T] {
        let (tables, state) = self.regions();
        state.cells(tables.layout.share::<T>(tables.pool(), self.0.species), tables.layout.slot(self.id()))
    }

    fn cell<T: Column>(self) -> Option<T> {
        self.column().first().copied()
    }

    /// Reads it as the tick does, apart from anything that depends on the time.
    fn read<T>(self, read: impl FnOnce(CreatureView<'_>) -> T) -> T {
        let (tables, slot) = (Tables::of(self.regions().0), self.regions().0.layout.slot(self.id()));
        let world = match self.1 {
            Surroundings::Block(region) => WorldView {
                tables: &tables,
                clock: &Clock::START,
                creatures: region.pool(),
                tiles: region.pool(),
                region,
            },
            Surroundings::Opened(world) => *world,
        };
        read(world.creature(slot))
    }
}
