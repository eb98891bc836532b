//! All that a decision rests on, besides what the creature feels and remembers.

use core::cell::{Cell, OnceCell};

use super::relations::{guards, is_dangerous};
use super::scent::sniff;
use super::searches::Searches;
use super::survey::Survey;
use crate::math::{Angle, Length, Vector};
use crate::motion::{along_passage, dodge, escape_all};
use crate::senses::{Zone, Zones};
use crate::world::action::Action;
use crate::world::scene::params::Param;
use crate::world::store::{Attitude, CreatureView, SHOTS_A_LOOK, Tally, Target, USED_TO_IT};

/// How hard a threat presses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pressure {
    /// It knows of no threat, or has got used to it.
    #[default]
    Calm,
    /// There is one, at a distance that it can bear.
    Wary,
    /// One is nearer than that.
    Near,
    /// One has hurt it, or is near and means to.
    Dire,
}

/// What a creature makes of a look.
#[derive(Debug, Default)]
pub(crate) struct Percepts {
    pub(crate) survey: Survey,
    pub(crate) pressure: Pressure,
    /// It has just noticed its target.
    pub(crate) is_startled: bool,
    /// These are dear, and wait until they are asked for.
    escape: Cell<Option<Option<Angle>>>,
    sidestep: OnceCell<Option<Angle>>,
    has_scent: OnceCell<bool>,
    pub(crate) searches: Searches,
}

/// How far beyond comfort it goes once it is backing off.
const LEEWAY: Length = Length::from_pixels(26);

impl Percepts {
    /// A fresh look, by one that is not about to think.
    pub(crate) fn of(creature: &CreatureView<'_>) -> Self {
        let mut percepts = Self { searches: Searches::unbounded(), ..Self::default() };
        percepts.look(creature);
        percepts.reconsider(creature);
        percepts
    }

    /// Forgets the last look, and makes another.
    #[inline]
    pub(super) fn look(&mut self, creature: &CreatureView<'_>) {
        self.is_startled = false;
        self.sidestep.take();
        self.has_scent.take();
        self.survey.fill(creature);
    }

    /// Weighs the threats, after a look, a roll or a failure has changed what it makes of its target.
    #[inline]
    pub(crate) fn reconsider(&mut self, creature: &CreatureView<'_>) {
        self.escape.take();
        self.searches.clear();
        self.pressure =
            if creature.me.mind.focus.fears() { self.pressure_of(creature) } else { Pressure::Calm };
    }

    /// Whether it stands on a trail worth following.
    pub(crate) fn has_scent(&self, creature: &CreatureView<'_>) -> bool {
        let (me, focus) = (creature.me, &creature.me.mind.focus);
        let is_free =
            !focus.target.is_somebody() && !focus.is(Attitude::THREAT) && self.survey.meal.is_none();
        is_free
            && me.mind.intent.setback().is_none()
            && *self
                .has_scent
                .get_or_init(|| guards(creature, me.position, false) && sniff(creature).is_some())
    }

    /// The way out of the path of a shot that it means to dodge.
    pub(crate) fn sidestep(&self, creature: &CreatureView<'_>) -> Option<Angle> {
        *self.sidestep.get_or_init(|| (creature.engine().shots()?.sidestep)(creature))
    }

    /// How hard the threats press on one who fears any.
    #[inline(never)]
    pub(crate) fn pressure_of(&self, creature: &CreatureView<'_>) -> Pressure {
        let (me, focus) = (creature.me, &creature.me.mind.focus);
        // Once it is backing off it wants more room, and it does not stop while it is being chased.
        let is_backing_off = me.is(Action::Flee) || me.is(Action::KeepAway) || me.is(Action::Attack);
        let (comfort, berth) = match is_backing_off {
            true => (creature.comfort() + LEEWAY, Zones::exit(creature.species.green())),
            false => (creature.comfort(), creature.comfort()),
        };
        let target =
            focus.target.get().filter(|_| focus.is(Attitude::SENSED)).and_then(|id| creature.world.find(id));
        let mut pressure = Pressure::Calm;
        let mut weigh = |slot: usize| {
            let is_within =
                |range: Length| me.position.is_within(creature.world.creatures[slot].position, range);
            if pressure < Pressure::Dire && is_within(berth.max(comfort)) && is_dangerous(creature, slot) {
                pressure = Pressure::Dire;
            } else if is_within(comfort) {
                pressure = pressure.max(Pressure::Near);
            }
        };
        let mut others = self.survey.threats().map(|threat| threat.slot);
        let mut next = target.or_else(|| others.next());
        while let Some(slot) = next {
            weigh(slot);
            next = others.next();
        }
        let least = match focus.is(Attitude::WRONGED) {
            true => Pressure::Dire,
            // What it has turned its back on is still there.
            false
                if is_backing_off
                    && target.is_none()
                    && me.position.is_within(focus.seen.position(), comfort) =>
            {
                Pressure::Near
            }
            false if me.mind.habit < USED_TO_IT => Pressure::Wary,
            false => Pressure::Calm,
        };
        pressure.max(least)
    }

    /// The best way to run from all that it fears, if it fears anything and there is one.
    #[inline(never)]
    pub(crate) fn escape(&self, creature: &CreatureView<'_>) -> Option<Angle> {
        if let Some(known) = self.escape.get() {
            return known;
        }
        let (focus, walls) = (Some(&creature.me.mind.focus).filter(|focus| focus.fears())?, creature.walls());
        let mut others = heapless::Vec::<Vector, 3>::new();
        for threat in self.survey.threats() {
            others.push(walls.inward(creature.world.creatures[threat.slot].position)).ok();
        }
        let body = &creature.body(&walls);
        let way = escape_all(&walls.grid, body, walls.inward(focus.seen.position()), &others);
        // One that is being bitten in a bend, and cannot bite back, squeezes past.
        let is_desperate =
            focus.is(Attitude::WRONGED) && focus.zone() == Zone::Red && !creature.species.is_armed();
        let way = if way.is_none() && is_desperate { along_passage(&walls.grid, body, 0) } else { way };
        self.escape.set(Some(way));
        way
    }

    /// Whether a threat is nearer than it can bear, or one who has hurt it is still at it.
    #[inline(always)]
    pub(crate) fn is_in_danger(&self, creature: &CreatureView<'_>) -> bool {
        let focus = &creature.me.mind.focus;
        let attacker =
            focus.target.get().filter(|_| focus.attitude.contains(Attitude::WRONGED | Attitude::SENSED));
        self.pressure >= Pressure::Near
            || attacker
                .and_then(|id| creature.world.find(id))
                .is_some_and(|slot| is_dangerous(creature, slot))
            || creature.me.is(Action::KeepAway) && creature.me.mind.is_busy()
            || creature.species.has(Param::Dodge) && self.sidestep(creature).is_some()
    }

    /// How many threats it senses, counting one that it has just lost sight of.
    pub(crate) fn threats(&self, creature: &CreatureView<'_>) -> usize {
        let focus = &creature.me.mind.focus;
        self.survey.threats().count() + usize::from(focus.is(Attitude::THREAT) && focus.target.is_somebody())
    }
}

/// Finds the way out of the path of a shot. Among many shots, it minds some in each look.
pub(crate) fn sidestep(creature: &CreatureView<'_>) -> Option<Angle> {
    /// Shots are dodged from this far.
    const RANGE: Length = Length::from_pixels(64);
    let (me, world) = (creature.me, &creature.world);
    let clearance = creature.species.radius() + Length::from_pixels(4);
    // The draw depends only on the shot and the creature, so a shot is one chance, however often it is seen.
    let stream = world.region.pool::<Tally>()[usize::from(me.species)].random;
    let nerve = stream.stream(!(creature.slot as u32 - creature.population().slots.start));
    let mut coming = world.some_shots(creature.turn(), SHOTS_A_LOOK).map(|(_, shot)| shot).filter(|shot| {
        me.position.is_within(shot.position, RANGE)
            && me.is_among(world.tables.victims(shot))
            && creature.species.dodge().happens(&mut nerve.stream(shot.serial.into()))
    });
    coming.find_map(|shot| dodge(me.position, shot.position, shot.heading, clearance))
}

/// How far to veer from a charge, so as not to run down the line of fire of one who has hurt it.
pub(crate) fn flank(creature: &CreatureView<'_>, target: Target) -> Option<Angle> {
    const LINE_OF_FIRE: Angle = Angle::from_degrees(30);
    const VEER: Angle = Angle::from_degrees(40);
    let (me, shooter) = (creature.me, creature.world.creature(creature.world.find(target.who?)?));
    let bearing = (me.position - shooter.me.position).angle();
    let veer = if shooter.me.heading.turn_to(bearing) < 0 { VEER } else { -VEER };
    let is_in_line =
        shooter.species.has(Param::ShotSpeed) && shooter.me.heading.between(bearing) < LINE_OF_FIRE;
    let has_room =
        || creature.can_walk_to(me.position - Vector::polar(bearing + veer, Length::from_pixels(12)));
    (is_in_line && !me.position.is_within(target.at, Zones::exit(creature.species.red())) && has_room())
        .then_some(veer)
}
