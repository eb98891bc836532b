//! Phase 2: each creature that thinks in this tick learns what is round it, and picks its target.

use super::{Events, feeding, hunting};
use crate::map::{can_walk, line_of_sight};
use crate::math::{Angle, Length, Score, Vector};
use crate::mind::Stimulus;
use crate::senses::{Presence, Senses, Zone, Zones};
use crate::world::scene::params::Param;
use crate::world::state::{Animal, Kind, Knows, NOBODY, Pools, Resolve, State};
use crate::world::{Action, CreatureId, Event, Gait};

/// Neighbours within this many pixels count towards crowding, and pass on alarms.
const NEAR: i32 = 48;
/// A neighbour within this many pixels may be bumped into before the next look.
const JOSTLING: i32 = 22;
/// Targets rank by their squared distance in pixels, and this puts all prey behind all threats.
const PREY: u32 = 1 << 30;

#[inline(never)]
pub(super) fn run(pools: &mut Pools<'_>, events: &mut Events<'_>) {
    for kind in &pools.kinds[1..] {
        let stagger = u32::from(kind.get(Param::Think)) - 1;
        let phase = pools.clock.now.wrapping_sub(kind.slots.start);
        for slot in kind.slots.range() {
            let animal = &pools.animals[slot];
            let is_due = phase.wrapping_add(slot as u32) & stagger == 0 || animal.has(State::Thinks);
            if is_due && animal.has(State::Alive) {
                let mut me = *animal;
                look(pools, kind, &mut me, events);
                pools.animals[slot] = me;
            }
        }
    }
}

#[inline(never)]
fn look(pools: &Pools<'_>, kind: &Kind, me: &mut Animal, events: &mut Events<'_>) {
    me.set(State::Thinks, true);
    me.learn(Knows::Bait, me.sulk == 0 && feeding::nearest_bait(pools, kind, me).is_some());
    let prey = prey(kind, me, kind.share(Param::Appetite));
    let was_engaged = me.zone() != Zone::Grey || !me.resolved(Resolve::Undecided);

    let kept = keep_target(pools, kind, me);
    let rank = match kept {
        _ if me.resolved(Resolve::Provoked) => 0,
        // A rival must be twice as near, and none draws it off a charge.
        Some(target) => {
            let is_charging = me.resolved(Resolve::Attacking) && me.zone() >= Zone::Yellow;
            let nearness = if is_charging { 0 } else { squared_distance(me.position, target.position) / 4 };
            nearness + if me.knows(Knows::Threat) { 0 } else { PREY }
        }
        None if me.knows(Knows::Threat) => PREY,
        // On the heels of one that is out of sight, only prey at close quarters draws it off.
        None if me.resolved(Resolve::Attacking) || me.is(Action::Track) => {
            PREY + u32::from(kind.get(Param::Yellow) / 2).pow(2)
        }
        None if me.is(Action::Approach) => PREY + u32::from(kind.get(Param::Yellow)).pow(2),
        None => u32::MAX,
    };
    let survey = survey(pools, kind, me, prey, rank);

    me.learn(Knows::Sensed, kept.is_some());
    if let Some(target) = survey.target.or(kept) {
        let is_new = target.id != me.target;
        if is_new {
            me.forget();
            me.target = target.id;
            me.learn(Knows::Sensed, true);
            me.learn(Knows::Threat, target.is_among(kind.fears));
            me.learn(Knows::Foe, target.is_among(prey));
        }
        if is_new || !was_engaged {
            events(Event::Noticed { creature: CreatureId::new(me.id), target: CreatureId::new(target.id) });
            // One that is already busy with someone, or has a threat upon it, does not stop to stare.
            let is_startled =
                me.knows(Knows::Threat) && me.position.is_within(target.position, kind.pixels(Param::Red));
            if !was_engaged && !is_startled && !kind.holds_formation() && !me.is(Action::Flee) {
                me.begin(Action::Notice);
                me.timer = kind.get(Param::Notice);
            }
        }
        face(kind, me, target);
    } else if let Some(danger) = survey.alarm {
        me.forget();
        me.remember(kind, danger);
        me.learn(Knows::Threat, true);
        me.stimuli.frighten(Score::percent(70));
    }

    let is_free = me.target == NOBODY
        && me.sulk == 0
        && !me.knows(Knows::Threat)
        && guards(kind, me, me.position, false);
    me.learn(Knows::Scent, is_free && hunting::sniff(pools, kind, me).is_some());
}

/// The set of species that it would go for now, if it takes this much hunger to hunt.
pub(super) fn prey(kind: &Kind, me: &Animal, appetite: Score) -> u32 {
    let is_hungry = me.stimuli[Stimulus::Hunger] >= appetite || !kind.has(Param::Hunger);
    if me.knows(Knows::Bait) || me.is(Action::Eat) || me.has(State::Winded) {
        0
    } else if is_hungry && !me.is(Action::Rest) {
        kind.attacks | kind.eats
    } else {
        kind.attacks
    }
}

/// Its target, if it still senses it. It lets go of one that it no longer has reason to hunt.
fn keep_target<'a>(pools: &'a Pools<'_>, kind: &Kind, me: &mut Animal) -> Option<&'a Animal> {
    if me.knows(Knows::Foe) && !me.knows(Knows::Threat) && !me.resolved(Resolve::Provoked) {
        let is_spent = me.has(State::Winded) && me.zone() < Zone::Red;
        if me.knows(Knows::Bait) || is_spent || !guards(kind, me, me.seen.position(), true) {
            me.forget();
        }
    }
    let Some(target) = pools.find(me.target) else {
        // It only knows that the target is gone if it was watching.
        if me.knows(Knows::Sensed) {
            me.forget();
        }
        return None;
    };
    perceives(pools, kind, me, target, me.knows(Knows::Sensed)).then_some(target)
}

/// Whether a place is on the ground that it fights for, which is everywhere unless it guards its range.
fn guards(kind: &Kind, me: &Animal, place: Vector, is_engaged: bool) -> bool {
    let range = kind.pixels(Param::Range);
    !kind.has(Param::Guards)
        || place.is_within(me.home.position(), if is_engaged { Zones::exit(range) } else { range })
}

/// Takes in where a sensed target is, and how frightening that is.
fn face(kind: &Kind, me: &mut Animal, target: &Animal) {
    let zone = kind.zones().classify(me.zone(), me.position, target.position).max(Zone::Green);
    me.zone = zone as u8;
    me.remember(kind, target.position);
    if me.knows(Knows::Threat) && !me.resolved(Resolve::Attacking) {
        me.stimuli.frighten(match zone {
            Zone::Red => Score::ONE,
            Zone::Yellow => Score::percent(80),
            Zone::Green | Zone::Grey => Score::percent(30),
        });
    }
}

struct Survey<'a> {
    /// A better target than the one that it has.
    target: Option<&'a Animal>,
    /// Where a herd-mate is running from.
    alarm: Option<Vector>,
}

/// Goes over its neighbours once, for targets, alarms and crowding.
fn survey<'a>(pools: &'a Pools<'_>, kind: &Kind, me: &mut Animal, prey: u32, mut best: u32) -> Survey<'a> {
    let interest = prey | kind.fears;
    let range = if interest == 0 { 0 } else { kind.get(Param::Green).max(kind.get(Param::Hearing)) };
    let range = i32::from(range).max(NEAR) + 2;
    let herd = if me.target == NOBODY && !me.knows(Knows::Threat) { kind.herds } else { 0 };
    let (mut survey, mut kin, mut is_jostled) = (Survey { target: None, alarm: None }, 0, false);

    for slot in pools.index.near(me.position, Length::from_pixels(range)) {
        let other = &pools.animals[slot];
        let distance = squared_distance(me.position, other.position);
        if distance <= (NEAR * NEAR) as u32 {
            if other.id == me.id {
                continue;
            }
            is_jostled |= distance <= (JOSTLING * JOSTLING) as u32;
            kin += u32::from(other.species == me.species);
            let is_bolting = other.is(Action::Flee) && other.knows(Knows::Sensed) && other.is_among(herd);
            if is_bolting
                && survey.alarm.is_none()
                && line_of_sight(&pools.land(kind), me.position, other.position)
            {
                survey.alarm = Some(other.position - Vector::polar(other.heading, Length::from_pixels(NEAR)));
            }
        }
        if other.is_among(interest) && distance <= (range * range) as u32 {
            let is_threat = other.is_among(kind.fears);
            let rank = if is_threat { distance } else { distance + PREY };
            if rank < best && other.id != me.target && notices(pools, kind, me, other, is_threat) {
                (best, survey.target) = (rank, Some(other));
            }
        }
    }
    me.learn(Knows::Jostled, is_jostled);
    me.learn(Knows::Packed, kind.has(Param::Crowding) && kin >= u32::from(kind.get(Param::Crowding)));
    survey
}

#[inline(never)]
fn notices(pools: &Pools<'_>, kind: &Kind, me: &Animal, other: &Animal, is_threat: bool) -> bool {
    (is_threat || guards(kind, me, other.position, false))
        && perceives(pools, kind, me, other, false)
        && (is_threat
            || me.sulk == 0
            || can_walk(&pools.land(kind), me.position, other.position, kind.pixels(Param::Radius)))
}

/// Whether it sees or hears another. One that it is already watching is harder to lose.
#[inline(never)]
fn perceives(pools: &Pools<'_>, kind: &Kind, me: &Animal, other: &Animal, is_watching: bool) -> bool {
    let gait = other.gait();
    let night = kind.share(Param::Night);
    let mut visibility = night + night.complement() * pools.clock.light;
    visibility = visibility * pools.grounds[pools.land(kind).terrain(other.position)].cover.complement();
    if gait == Gait::Sneak {
        visibility = visibility * pools.kind_of(other).share(Param::Stealth).complement();
    }
    if me.is(Action::Rest) {
        visibility = visibility * Score::percent(30);
    }
    let loudness = match gait {
        Gait::Sprint if other.speed > 0 => Score::ONE,
        Gait::Walk if other.speed > 0 => Score::percent(40),
        _ => Score::ZERO,
    };

    let (sight, touch) = (kind.pixels(Param::Green) * visibility, kind.pixels(Param::Red));
    let (sight, view) = if is_watching {
        (Zones::exit(sight.max(kind.pixels(Param::Yellow))), Angle::HALF)
    } else if me.position.is_within(other.position, touch) {
        (touch, Angle::HALF)
    } else {
        (sight, kind.angle(Param::View))
    };
    let senses = Senses::new(sight).with_view(view).with_hearing(kind.pixels(Param::Hearing));
    senses
        .perceive(&pools.land(kind), &me.body(kind), Presence::new(other.position).with_loudness(loudness))
        .is_some()
}

/// In pixels. On the largest map it is at most 2²⁹.
#[inline(always)]
pub(super) fn squared_distance(from: Vector, to: Vector) -> u32 {
    let (across, down) = (to.x.pixels() - from.x.pixels(), to.y.pixels() - from.y.pixels());
    (across * across + down * down) as u32
}
