//! Reading a world: its tables, all of its state, and that state as one creature has it.

use bytemuck::Zeroable;

use super::columns::{Cargo, Cooldown, StateData};
use super::compact::Spot;
use super::creature::CreatureData;
use super::focus::Attitude;
use super::heard::Heard;
use super::item::ItemDetails;
use super::item_index::{ItemIndex, ItemNumber};
use super::land::{Footing, Ground, Hazard, Land};
use super::layout::Layout;
use super::order::OrderData;
use super::pool::{Column, Pool, Pooled};
use super::progress::Stage;
use super::reaction::{ReactionView, Row, Stated};
use super::region::Region;
use super::sequence::Sequence;
use super::tables::{
    Features, Interests, Lists, Population, Rate, Share, ShortSpan, SpeciesData, StateRule, StepName,
};
use super::target::Target;
use super::things::{Clock, Projectile};
use super::walls::Walls;
use crate::math::{Length, Score, Vector};
use crate::mind::Factor;
use crate::motion::{Atlas, Body};
use crate::senses::{Acquaintance, Cells, KnownCreatures, KnownPlace, KnownPlaces, Landmark, Zones};
use crate::world::engine::{Linked, SystemId};
use crate::world::ids::{CreatureId, ItemId, StateId};
use crate::world::input::Gait;
use crate::world::scene::step::{Known, Step, TargetKind};

/// One whom a creature trusts this much is its friend.
pub(crate) const FRIEND: Score = Score::percent(80);
/// From this habit on, a threat is no longer worth stopping for.
pub(crate) const USED_TO_IT: u8 = 150;

/// The pools that never change, with the busiest at hand.
#[derive(Clone, Copy)]
pub(crate) struct Tables<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) populations: &'a [Population],
    /// Each species as its usual self, and then each state.
    pub(crate) species: &'a [SpeciesData],
    pub(crate) grounds: &'a [Ground],
    rows: &'a [Row],
    stated: &'a [Stated],
    lists: &'a [Lists],
    pub(super) factors: &'a [Factor],
    pub(super) steps: &'a [Step],
    pub(super) shares: &'a [Share],
    pub(crate) region: Region<'a, &'a [u32]>,
}

impl<'a> Tables<'a> {
    pub(crate) fn of(region: Region<'a, &'a [u32]>) -> Self {
        Self {
            layout: region.layout,
            populations: region.pool(),
            species: region.pool(),
            grounds: region.pool(),
            rows: region.pool(),
            stated: region.pool(),
            lists: region.pool(),
            factors: region.pool(),
            steps: region.pool(),
            shares: region.pool(),
            region,
        }
    }

    pub(crate) fn run<T: Pooled>(&self, run: ShortSpan) -> &'a [T] {
        &self.region.pool()[run.range()]
    }

    /// The record in a place of a table, which is zeros beyond its end.
    pub(crate) fn get<T: Pooled>(&self, place: usize) -> T {
        self.region.pool().get(place).copied().unwrap_or_else(T::zeroed)
    }

    /// A species' share of a column.
    #[inline]
    pub(crate) fn share<T: Column>(&self, species: u8) -> Share {
        self.layout.share::<T>(self.shares, species)
    }

    pub(crate) fn lists(&self, species: u8) -> &'a Lists {
        self.lists.get(usize::from(species)).unwrap_or(Lists::NONE)
    }

    pub(crate) fn states(&self, species: u8) -> &'a [StateRule] {
        self.run(self.lists(species).states)
    }

    /// The rates of a species' needs in a state, or as its usual self.
    pub(crate) fn rates(&self, species: u8, state: Option<StateId>) -> &'a [Rate] {
        let lists = self.lists(species);
        let before = state
            .filter(|state| state.index() < lists.states.range().len())
            .map_or(0, |state| 1 + state.index());
        let usual = lists.rates.range();
        &self.region.pool()[usual.start + before * usual.len()..][..usual.len()]
    }

    /// The place in [`species`](Self::species) of one in a state, or as its usual self.
    pub(crate) fn place_of(&self, species: u8, state: Option<StateId>) -> usize {
        let state = state.and_then(|state| self.lists(species).states.place(state.index()));
        state.map_or(species.into(), |state| self.populations.len() + state)
    }

    /// The places there of a species as its usual self and in each state.
    pub(crate) fn places_of(&self, species: u8) -> impl Iterator<Item = usize> + use<> {
        let (states, after) = (self.lists(species).states.range(), self.populations.len());
        core::iter::once(species.into()).chain(after + states.start..after + states.end)
    }

    /// A row of a species' table.
    #[inline]
    pub(crate) fn reaction(&'a self, species: &SpeciesData, row: usize) -> Option<ReactionView<'a>> {
        let place = species.rows.place(row)?;
        Some(ReactionView::new(self, self.rows.get(place)?, self.stated.get(place)))
    }

    /// The set of species that a shot can hit: a player's hits any creature, and a creature's hits players
    /// and the species that it hunts, fears, is hunted by or names in a step.
    pub(crate) fn victims(&self, shot: &Projectile) -> u32 {
        let own = self.shooter(shot);
        let named = self.get::<Interests>(shot.species.into()).species;
        if shot.species == 0 { !1 } else { 1 | own.eats | own.attacks | own.fears | own.menaces | named }
    }

    /// The species that fired a shot, as it was then.
    pub(crate) fn shooter(&self, shot: &Projectile) -> &'a SpeciesData {
        &self.species[self.place_of(shot.species, shot.state.get().map(StateId::new))]
    }
}

/// A whole world, to be read.
#[derive(Clone, Copy)]
pub(crate) struct WorldView<'a> {
    pub(crate) tables: &'a Tables<'a>,
    pub(crate) clock: &'a Clock,
    pub(crate) creatures: &'a [CreatureData],
    pub(crate) tiles: &'a [u8],
    pub(crate) region: Region<'a, &'a [u32]>,
}

impl<'a> WorldView<'a> {
    pub(crate) fn creature(&self, slot: usize) -> CreatureView<'a> {
        CreatureView { me: &self.creatures[slot], species: self.species_of(slot), slot, world: *self }
    }

    /// The place in [`Tables::species`] of how a creature behaves now.
    #[inline]
    fn place_of(&self, slot: usize) -> usize {
        let me = &self.creatures[slot];
        if me.is_in_a_state() { self.place_in_state(slot) } else { me.species.into() }
    }

    /// The state that a creature is in, unless it is its usual self.
    #[inline]
    pub(crate) fn state_of(&self, slot: usize) -> Option<StateId> {
        if self.creatures[slot].is_in_a_state() { self.cell(slot).and_then(StateData::state) } else { None }
    }

    pub(super) fn place_in_state(&self, slot: usize) -> usize {
        self.tables.place_of(self.creatures[slot].species, self.cell(slot).and_then(StateData::state))
    }

    #[inline]
    pub(crate) fn species_of(&self, slot: usize) -> &'a SpeciesData {
        &self.tables.species[self.place_of(slot)]
    }

    pub(crate) fn column<T: Column>(&self, slot: usize) -> &'a [T] {
        self.region.cells(self.tables.share::<T>(self.creatures[slot].species), slot)
    }

    pub(crate) fn cell<T: Column>(&self, slot: usize) -> Option<T> {
        self.region.cell(self.tables.share::<T>(self.creatures[slot].species), slot).copied()
    }

    /// The slot of the living creature with an id.
    #[inline]
    pub(crate) fn find(&self, id: CreatureId) -> Option<usize> {
        let slot = self.tables.layout.slot(id);
        self.creatures.get(slot).is_some_and(|other| other.id() == id && other.is_alive()).then_some(slot)
    }

    /// Who is where, as it was at the end of the last tick.
    #[inline]
    pub(crate) fn neighbours(&self) -> Cells<'a> {
        Cells::over(self.region.words(Pool::Index), self.tables.layout.cells)
    }

    /// A species' path search and store of paths.
    pub(crate) fn atlas(&self, species: usize) -> Atlas<&'a [u32]> {
        let Tables { layout, populations, species: all, .. } = self.tables;
        Atlas(&self.region.words(Pool::Atlases)[layout.search(&populations[species], &all[species])])
    }

    /// The map as bites and shots meet it.
    pub(crate) fn solids(&self) -> Land<'a> {
        let layout = self.tables.layout;
        Land { opaque: layout.solid, ..layout.land(self.tiles, layout.solid) }
    }

    pub(crate) fn light(&self) -> Score {
        self.clock.daylight(self.tables.layout.day)
    }

    /// Whether the sun is coming up or going down.
    pub(crate) fn is_twilight(&self) -> bool {
        ![Score::ZERO, self.clock.light].contains(&self.light())
    }

    pub(crate) fn shots(&self) -> &'a [Projectile] {
        &self.region.pool()[..self.clock.shots.into()]
    }

    /// The shots with their places. If they are more than the `most` that it wants, it is only some, and others in each turn.
    pub(crate) fn some_shots(
        &self,
        turn: u32,
        most: usize,
    ) -> impl Iterator<Item = (usize, &'a Projectile)> + Clone + use<'a> {
        let shots = self.shots();
        let first = if shots.len() > most {
            (turn.wrapping_mul(most as u32) % shots.len() as u32) as usize
        } else {
            0
        };
        (first..shots.len()).chain(0..first).take(most).map(move |place| (place, &shots[place]))
    }

    pub(crate) fn item_index(&self) -> ItemIndex<'a, &'a [ItemNumber]> {
        ItemIndex {
            spots: &self.region.pool::<Spot>()[..self.clock.items.into()],
            numbers: self.region.pool(),
        }
    }

    /// As [`ItemIndex::look`].
    pub(crate) fn look_for_items(
        &self,
        from: Vector,
        turn: u32,
        each: &mut dyn FnMut(usize, Vector) -> i32,
    ) -> bool {
        self.item_index().look(
            self.tables.layout.engine.items().map(|items| items.look_outwards),
            from,
            turn,
            each,
        )
    }

    /// The item in a place of the list.
    pub(crate) fn item(&self, number: usize) -> ItemDetails {
        self.region.pool().get(number).copied().unwrap_or(ItemDetails::BAIT)
    }

    /// The items on the ground, oldest first.
    pub(crate) fn items(&self) -> impl Iterator<Item = (Vector, ItemDetails)> + use<'a> {
        self.region.items(self.clock.items)
    }
}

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

    pub(crate) fn column<T: Column>(&self) -> &'a [T] {
        self.world.region.cells(self.world.tables.share::<T>(self.me.species), self.slot)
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

    /// Whether it keeps clear of a place: one in a [`hazard`](Self::hazard), or near anywhere that it was hurt.
    pub(crate) fn shuns(&self, hazard: Option<Hazard>, place: Vector) -> bool {
        let is_near = |danger: Vector| danger.is_within(place, Self::DANGER);
        hazard.is_some_and(|hazard| hazard.covers(place) || self.recall(Landmark::Danger, &is_near).is_some())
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
        self.step().is_some_and(|step| step.target() == TargetKind::Order)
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
            TargetKind::Order => {
                // The game tells it where someone is, whether or not it senses them.
                let order = self.cell::<OrderData>()?;
                match order.foe.get().or(order.who.get()) {
                    Some(who) => {
                        self.world.find(who).map(|slot| Target::sighting(&self.world.creatures[slot]))
                    }
                    None => order.at.get().map(Target::place),
                }
            }
            _ => self.cell::<Sequence>()?.target(),
        }
    }
}
