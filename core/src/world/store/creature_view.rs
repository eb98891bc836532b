//! Reading a world as one creature is in it.

use bytemuck::Zeroable;

use super::columns::{Cargo, Cooldown};
use super::creature::CreatureData;
use super::focus::Attitude;
use super::heard::Heard;
use super::land::{Footing, Hazard, Land};
use super::order::OrderData;
use super::pool::{Column, Pool};
use super::progress::Stage;
use super::reaction::{ReactionView, Row};
use super::sequence::Sequence;
use super::tables::{Features, Interests, Population, SpeciesData, StepName, Windup};
use super::target::Target;
use super::view::WorldView;
use super::walls::Walls;
use crate::math::{Length, Score, Ticks, Vector};
use crate::motion::Body;
use crate::senses::{Acquaintance, KnownCreatures, KnownPlace, KnownPlaces, Landmark, Zones};
use crate::world::engine::{Linked, SystemId};
use crate::world::ids::{CreatureId, ItemId, StateId};
use crate::world::input::Gait;
use crate::world::learning::Learning;
use crate::world::scene::step::{Known, Step, TargetKind};

/// One whom a creature trusts this much is its friend.
pub(crate) const FRIEND: Score = Score::percent(80);
/// From this habit on, a threat is no longer worth stopping for.
pub(crate) const USED_TO_IT: u8 = 150;

/// The world as one creature is in it.
#[derive(Clone, Copy)]
pub(crate) struct CreatureView<'a> {
    pub(crate) me: &'a CreatureData,
    pub(crate) species: &'a SpeciesData,
    pub(crate) slot: usize,
    pub(crate) world: WorldView<'a>,
}

impl<'a> CreatureView<'a> {
    /// How far it keeps from a place where it was hurt.
    const DANGER: Length = Length::from_pixels(56);
    /// What it adds to the distance at which it would back off from a threat, in keeping clear of it.
    const MARGIN: Length = Length::from_pixels(10);

    #[inline]
    pub(crate) fn engine(&self) -> &'a Linked {
        &self.world.tables.layout.engine
    }

    #[inline]
    pub(crate) fn population(&self) -> &'a Population {
        &self.world.tables.populations[usize::from(self.me.species)]
    }

    #[inline]
    pub(crate) fn interests(&self) -> Interests {
        match self.species.is(Features::HAS_INTERESTS) {
            true => self.world.tables.get(self.world.place_of(self.slot)),
            false => Interests::zeroed(),
        }
    }

    #[inline]
    pub(crate) fn column<T: Column>(&self) -> &'a [T] {
        match self.column_bytes(T::POOL, size_of::<T>()) {
            [] => &[],
            bytes => bytemuck::cast_slice(bytes),
        }
    }

    /// This is apart from the type of record, so that a board has one copy of it in RAM.
    fn column_bytes(&self, column: Pool, size: usize) -> &'a [u8] {
        let share =
            self.world.tables.share_of_column(column as usize - Pool::FIRST_COLUMN as usize, self.me.species);
        if share.width() == 0 {
            return &[];
        }
        &self.world.region.bytes_from(column, share.start(self.slot) * size)[..share.width() * size]
    }

    pub(crate) fn cell<T: Column>(&self) -> Option<T> {
        self.world.region.cell(self.world.tables.share::<T>(self.me.species), self.slot).copied()
    }

    #[inline]
    pub(crate) fn land(&self) -> Land<'a> {
        self.world.tables.layout.land(self.world.tiles, self.species.closed)
    }

    #[inline]
    pub(crate) fn walls(&self) -> Walls<'a> {
        self.world.tables.layout.walls(self.world.tiles, self.species)
    }

    /// Its body on the grid of its walls.
    #[inline]
    pub(crate) fn body(&self, walls: &Walls<'_>) -> Body {
        Body::new(walls.inward(self.me.position))
            .with_heading(self.me.heading)
            .with_turn_rate(self.species.turn())
            .with_radius(walls.radius)
    }

    /// That grid as it chooses its way over it, with no thought of danger.
    #[inline]
    pub(crate) fn footing(&self, walls: &Walls<'a>, gait: Gait) -> Footing<'a> {
        let grounds = if self.species.flies() { &[] } else { self.world.tables.grounds };
        Footing { land: walls.grid, grounds, hazard: None, keeps_to_cover: gait == Gait::Sneak }
    }

    /// Its body, its goal and its footing on that grid, for planning a trip round any danger.
    pub(crate) fn trip(&self, goal: Vector, gait: Gait) -> (Body, Vector, Footing<'a>) {
        let (walls, hazard) = (self.walls(), self.hazard().filter(|hazard| !hazard.covers(goal)));
        let hazard = hazard.map(|hazard| Hazard { centre: walls.inward(hazard.centre), ..hazard });
        let (goal, _) = walls.approach(self.me.position, goal, Length::ZERO);
        (self.body(&walls), goal, Footing { hazard, ..self.footing(&walls, gait) })
    }

    /// Whether it can go straight to a place.
    #[inline]
    pub(crate) fn can_walk_to(&self, place: Vector) -> bool {
        self.walls().can_walk(self.me.position, place)
    }

    /// Counts ticks, so that it is a multiple of its think interval in those in which it thinks.
    pub(crate) fn phase(&self) -> u32 {
        self.population().phase(self.world.clock.now, self.slot)
    }

    /// Counts its looks, for taking things in turn.
    pub(crate) fn turn(&self) -> u32 {
        let place = self.slot as u32 - self.population().slots.start;
        // The interval is a power of two up to eight, and the chip has no instruction to count its zeros.
        let interval = u32::from(self.species.think().get());
        (u32::from(self.world.clock.now as u16) >> (interval / 2 - interval / 8)).wrapping_add(place)
    }

    #[inline]
    pub(crate) fn acquaintances(&self) -> KnownCreatures<&'a [Acquaintance]> {
        KnownCreatures(if self.species.uses(SystemId::Memory) { self.column() } else { &[] })
    }

    pub(crate) fn places(&self) -> KnownPlaces<&'a [KnownPlace]> {
        KnownPlaces(if self.species.uses(SystemId::Memory) { self.column() } else { &[] })
    }

    /// The nearest place of a sort that it remembers, of those that suit it.
    pub(crate) fn recall(&self, landmark: Landmark, suits: &dyn Fn(Vector) -> bool) -> Option<Vector> {
        (self.engine().memory(self.species)?.nearest)(self, landmark, suits)
    }

    /// Whether it trusts someone enough to neither fear nor harm them.
    pub(crate) fn is_friend(&self, who: CreatureId) -> bool {
        self.acquaintances().trust(who.get()) >= FRIEND
    }

    /// The kind of item that it carries.
    pub(crate) fn cargo(&self) -> Option<ItemId> {
        Some(self.cell::<Cargo>()?.get()?.kind())
    }

    /// The state that it is in, unless it is its usual self.
    #[inline]
    pub(crate) fn state(&self) -> Option<StateId> {
        self.world.state_of(self.slot)
    }

    /// How near it lets a threat come that is not coming for it.
    #[inline]
    pub(crate) fn comfort(&self) -> Length {
        self.species.yellow() * self.me.wariness()
    }

    /// How far it keeps from a threat. Having had to back off, it gives that its whole yellow zone until it is used to it.
    pub(crate) fn berth(&self) -> Length {
        let is_shaken = self.me.was_scared() && self.me.mind.habit < USED_TO_IT;
        Zones::exit(if is_shaken { self.species.yellow() } else { self.comfort() })
    }

    /// The threat that it fears or has lately backed off from, or else the nearest place where it was hurt.
    pub(crate) fn hazard(&self) -> Option<Hazard> {
        let focus = &self.me.mind.focus;
        if (!focus.is_held() && self.me.was_scared() || focus.fears()) && self.me.mind.habit < u8::MAX {
            let radius = self.berth() + Self::MARGIN * self.me.wariness();
            return Some(Hazard { centre: focus.seen.position(), radius });
        }
        if self.species.places() == 0 {
            return None;
        }
        Some(Hazard { centre: self.recall(Landmark::Danger, &|_| true)?, radius: Self::DANGER })
    }

    /// Whether it keeps clear of a place: one in a [`hazard`](Self::hazard), near anywhere that it was hurt, or one
    /// that it [`dreads`](Self::dreads).
    pub(crate) fn shuns(&self, hazard: Option<Hazard>, place: Vector) -> bool {
        let is_near = |danger: Vector| danger.is_within(place, Self::DANGER);
        hazard.is_some_and(|hazard| hazard.covers(place) || self.recall(Landmark::Danger, &is_near).is_some())
            || self.dreads(place)
    }

    /// Whether a place is by a terrain from which it has learnt to expect harm.
    #[inline]
    pub(crate) fn dreads(&self, place: Vector) -> bool {
        self.learning().is_some_and(|learning| (learning.dreads)(self, place))
    }

    #[inline]
    pub(crate) fn learning(&self) -> Option<&'static Learning> {
        self.engine().learning_of(self.species)
    }

    /// A row of its table of reactions.
    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> Option<ReactionView<'a>> {
        self.world.tables.reaction(self.species, row)
    }

    #[inline]
    pub(crate) fn rows(&self) -> &'a [Row] {
        &self.world.tables.rows[self.species.rows.range()]
    }

    /// Its table of reactions.
    pub(crate) fn reactions(&self) -> impl Iterator<Item = ReactionView<'a>> + use<'a> {
        let (tables, species) = (self.world.tables, self.species);
        (0..).map_while(move |row| tables.reaction(species, row))
    }

    /// The cooldown of one of those, if it has any time left.
    pub(crate) fn cooldown(&self, reaction: &ReactionView<'_>) -> Option<&'a Cooldown> {
        let cooldowns: &[Cooldown] = if reaction.has_stated_steps() { self.column() } else { &[] };
        cooldowns.get(usize::from(reaction.stated().cooldown)).filter(|cooldown| cooldown.ticks_left > 0)
    }

    /// The last call that it heard, whether or not it still has that in mind.
    pub(crate) fn heard(&self) -> Option<Heard> {
        if self.species.uses(SystemId::Listening) { self.cell() } else { None }
    }

    /// The reaction that it has chosen. A player has none.
    pub(crate) fn reaction(&self) -> Option<ReactionView<'a>> {
        self.row(self.me.mind.intent.reaction.row())
    }

    /// The step that it is on, or is about to start.
    pub(crate) fn step(&self) -> Option<&'a Step> {
        let mind = &self.me.mind;
        self.reaction()
            .filter(|_| !mind.intent.reaction.is(Stage::Over))?
            .steps()
            .get(mind.progress.step.number())
    }

    /// Where the name of that step is, if it is a game's own or stands in for one.
    pub(crate) fn game_step(&self) -> Option<StepName> {
        self.step()?;
        let place = self.reaction()?.stated().steps.place(self.me.mind.progress.step.number())?;
        Some(self.world.tables.get::<StepName>(place)).filter(|name| !name.0.is_empty())
    }

    pub(crate) fn is_obeying(&self) -> bool {
        self.step().is_some_and(|step| step.target().is_of_an_order())
    }

    pub(crate) fn is_companion(&self) -> bool {
        self.world.chief_of(self.slot) != self.me.id()
    }

    /// Whose companion it is, be they alive or downed.
    pub(crate) fn leader(&self) -> Option<&'a CreatureData> {
        let slot = self.world.find_even_downed(self.cell::<OrderData>()?.leader()?)?;
        Some(&self.world.creatures[slot])
    }

    /// How long it gives warning of a blow.
    pub(crate) fn windup(&self) -> Ticks {
        self.world.tables.get::<Windup>(self.world.place_of(self.slot)).0
    }

    /// Whom or what it heeds.
    pub(crate) fn focus_target(&self) -> Option<Target> {
        let focus = &self.me.mind.focus;
        let is_sensed = focus.is(Attitude::SENSED);
        focus.is_held().then(|| Target { who: focus.target.get(), at: focus.seen.position(), is_sensed })
    }

    /// The target of the step that it is on. Between reactions, that is whom it heeds.
    pub(crate) fn target(&self) -> Option<Target> {
        self.target_of(self.step().map_or(TargetKind::Focus, Step::target))
    }

    /// The same, for one who has that step at hand.
    pub(crate) fn target_of(&self, kind: TargetKind) -> Option<Target> {
        let focus = &self.me.mind.focus;
        match kind {
            TargetKind::None => None,
            TargetKind::Focus => self.focus_target(),
            TargetKind::Known(Known::Prey) => self.focus_target().filter(|_| focus.is(Attitude::FOE)),
            TargetKind::Known(Known::Threat) => self.focus_target().filter(|_| focus.is(Attitude::THREAT)),
            TargetKind::Order | TargetKind::Opponent => {
                (self.engine().orders(self.species)?.target)(self, kind)
            }
            _ => self.cell::<Sequence>()?.target(),
        }
    }
}
