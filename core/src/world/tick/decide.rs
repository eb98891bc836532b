//! Phase 3: each creature that thinks in this tick settles what to do, from what it knows and feels.

use super::Events;
use crate::math::{Length, Score};
use crate::mind::{Choice, Factor, Roll, Stimulus};
use crate::senses::Zone;
use crate::world::scene::params::Param;
use crate::world::state::{Animal, Kind, Knows, NOBODY, Pools, Resolve, State};
use crate::world::{Action, CreatureId, Drive, Event, Step};

/// A need below the first is not worth starting on, and at the second it is met.
const FELT: Score = Score::percent(15);
const MET: Score = Score::percent(4);
/// What the smell of bait, or a full mouth, adds to eating.
const LURE: Score = Score::ONE;
/// Near enough to its den to sleep.
pub(super) const DEN: Length = Length::from_pixels(16);

/// Who is told each step, when a decision is being explained.
type Witness<'a> = Option<&'a mut dyn FnMut(Step)>;

#[inline(never)]
pub(super) fn run(pools: &mut Pools<'_>, events: &mut Events<'_>) {
    for kind in &pools.kinds[1..] {
        for slot in kind.slots.range() {
            let me = &pools.animals[slot];
            if me.has(State::Thinks) {
                let quarry =
                    pools.animals.get(pools.layout.slot(me.target)).map_or(0, |target| target.species);
                let me = &mut pools.animals[slot];
                if let Some(Roll { chance, attacks, .. }) = think(me, kind, quarry, pools.factors, None).roll
                {
                    let (creature, target) = (CreatureId::new(me.id), CreatureId::new(me.target));
                    events(Event::Rolled { creature, target, chance, attacks });
                }
            }
        }
    }
}

pub(crate) struct Thought {
    pub(crate) choice: Choice<Drive>,
    /// Something more pressing took the place of the choice.
    pub(crate) is_overruled: bool,
    pub(crate) roll: Option<Roll>,
}

/// One creature's decision. `quarry` is its target's species.
#[inline(never)]
pub(crate) fn think(
    me: &mut Animal,
    kind: &Kind,
    quarry: u8,
    factors: &[Factor],
    witness: Witness<'_>,
) -> Thought {
    let weights = me.personality.weights();
    let mut mind = Mind { kind, factors, weights: &weights, witness };
    let is_provoked = me.resolved(Resolve::Provoked);
    let is_occupied = kind.holds_formation()
        || me.timer > 0 && (me.is(Action::KeepAway) || me.is(Action::Notice) && !is_provoked);

    let is_near = me.resolved(Resolve::Undecided) && me.knows(Knows::Sensed) && me.zone() >= Zone::Yellow;
    let rolls =
        me.knows(Knows::Foe) && me.target != NOBODY && !kind.holds_formation() && (is_provoked || is_near);
    let mut roll = None;
    if rolls || mind.witness.is_some() && (kind.is_armed() || me.knows(Knows::Foe)) {
        let chance = mind.weigh(me, Drive::Attack, me.knows(Knows::Foe), |_| Score::ZERO).0;
        roll = rolls.then(|| Roll::new(chance, &mut me.random));
    }
    if let Some(roll) = roll {
        (me.chance, me.rolled) = (roll.chance.to_byte(), roll.rolled.to_byte().max(1));
    }
    if roll.is_some_and(|roll| roll.attacks) {
        me.resolve = Resolve::Attacking as u8;
        me.stimuli.raise(Stimulus::Aggression, Score::percent(10));
    } else if rolls || is_provoked {
        me.resolve = Resolve::Declined as u8;
        // Harmless prey is only left alone; a foe that it dare not attack is to be kept away from.
        if is_provoked || kind.attacks.wrapping_shr(quarry.into()) & 1 != 0 {
            me.learn(Knows::Threat, true);
        }
    }

    let pursuit = pursuit(me);
    let is_overruled = is_occupied || pursuit.is_some();
    let choice = if is_overruled && mind.witness.is_none() { Choice::new() } else { mind.choose(me) };
    match (pursuit, choice.winner()) {
        _ if is_occupied => {}
        (Some(action), _) => {
            let is_harrying = me.is(Action::Pattern) && me.wants(Drive::Attack) && me.knows(Knows::Sensed);
            me.drive = Drive::Attack as u8;
            if !is_harrying {
                me.begin(action);
            }
        }
        (None, winner) => commit(me, kind, winner.unwrap_or(Drive::Roam), choice.score()),
    }
    Thought { choice, is_overruled, roll }
}

/// How it goes after a foe that it senses, or to where it last did.
fn pursuit(me: &Animal) -> Option<Action> {
    let has_lost = !me.knows(Knows::Sensed) && (me.is(Action::Search) || me.is(Action::Track));
    if !me.knows(Knows::Foe) || has_lost {
        None
    } else if me.resolved(Resolve::Attacking) {
        Some(Action::Attack)
    } else {
        (me.resolved(Resolve::Undecided) && !me.knows(Knows::Threat)).then_some(Action::Approach)
    }
}

struct Mind<'a, 'w> {
    kind: &'a Kind,
    factors: &'a [Factor],
    weights: &'a [Score],
    witness: Witness<'w>,
}

impl Mind<'_, '_> {
    fn choose(&mut self, me: &Animal) -> Choice<Drive> {
        let (mut choice, kind) = (Choice::new(), self.kind);
        for &drive in Drive::ALL[1..].iter().filter(|&&drive| kind.wishes[drive as usize].is_stated != 0) {
            let is_available = is_available(me, kind, drive);
            if is_available || self.witness.is_some() {
                let (score, bonus) =
                    self.weigh(me, drive, is_available, |score| bonus(me, kind, drive, score));
                if is_available {
                    choice.offer(drive, score, bonus);
                }
            }
        }
        choice
    }

    /// A drive's score and bonus. With no table, the score is one.
    #[inline]
    fn weigh(
        &mut self,
        me: &Animal,
        drive: Drive,
        available: bool,
        bonus: impl FnOnce(Score) -> Score,
    ) -> (Score, Score) {
        let (scale, score) = self.score(me, drive);
        let bonus = if available { bonus(score) } else { Score::ZERO };
        if let Some(witness) = &mut self.witness {
            witness(Step::Option { action: drive.action(), scale, score, bonus, available });
        }
        (score, bonus)
    }

    #[inline(never)]
    fn score(&mut self, me: &Animal, drive: Drive) -> (Score, Score) {
        let Some(reaction) = self.kind.reaction(drive, self.factors) else { return (Score::ONE, Score::ONE) };
        let score = reaction.explain(me.stimuli.inputs(), self.weights, |term| {
            if let Some(witness) = &mut self.witness
                && let Some(stimulus) = Stimulus::from_index(term.factor.input())
            {
                witness(Step::Factor {
                    action: drive.action(),
                    stimulus,
                    input: term.input,
                    curve: term.factor.curve(),
                    output: term.output,
                    weight: term.weight,
                    veto: term.factor.is_veto(),
                });
            }
        });
        (reaction.scale(), score)
    }
}

fn is_available(me: &Animal, kind: &Kind, drive: Drive) -> bool {
    let feels = |need: Score| need > if me.wants(drive) { MET } else { FELT };
    match drive {
        Drive::Flee => me.knows(Knows::Threat) && !me.resolved(Resolve::Attacking),
        Drive::Eat => {
            me.knows(Knows::Bait) || is_chewing(me) || kind.food != 0 && feels(me.stimuli[Stimulus::Hunger])
        }
        Drive::Rest => {
            let heals = kind.has(Param::Heal) && me.stimuli[Stimulus::Hunger] < Score::ONE;
            feels(me.stimuli[Stimulus::Fatigue]) || heals && feels(me.stimuli[Stimulus::Health].complement())
        }
        Drive::Track => me.knows(Knows::Scent) || is_hunting_blind(me),
        _ => true,
    }
}

fn is_chewing(me: &Animal) -> bool {
    me.is(Action::Eat) && me.timer > 0
}

fn is_hunting_blind(me: &Animal) -> bool {
    let is_keen =
        me.resolved(Resolve::Attacking) || me.resolved(Resolve::Undecided) && !me.knows(Knows::Threat);
    me.knows(Knows::Foe) && !me.knows(Knows::Sensed) && is_keen
}

/// Commitment: what is under way gets a bonus, and a meal, a rest or a hunt also keeps the score that it
/// began with, so that it is finished. Danger undoes that.
fn bonus(me: &Animal, kind: &Kind, drive: Drive, score: Score) -> Score {
    let (is_calm, commitment) = (!me.knows(Knows::Threat), kind.share(Param::Commitment));
    let lasts = match drive {
        Drive::Eat if is_calm && (me.knows(Knows::Bait) || is_chewing(me)) => return LURE,
        Drive::Eat | Drive::Track => is_calm,
        Drive::Rest => is_calm && me.stimuli[Stimulus::Fatigue] > MET,
        _ => false,
    };
    match (me.wants(drive), lasts) {
        (false, _) => Score::ZERO,
        (true, false) => commitment,
        (true, true) => commitment + (Score::from_byte(me.held) - score),
    }
}

/// Takes up a drive, with the action that it calls for now.
fn commit(me: &mut Animal, kind: &Kind, drive: Drive, score: Score) {
    let is_new = !me.wants(drive);
    if is_new {
        (me.drive, me.held) = (drive as u8, score.to_byte());
    }
    if drive != Drive::Track && is_hunting_blind(me) {
        me.forget();
    }
    let sees_threat = me.knows(Knows::Threat) && me.knows(Knows::Sensed);
    let is_abroad =
        || kind.has(Param::Den) && me.sulk == 0 && !me.position.is_within(me.home.position(), DEN);
    let action = match (drive, me.action()) {
        (Drive::Flee, _) => Action::Flee,
        _ if sees_threat && me.zone() >= Zone::Yellow => Action::KeepAway,
        (Drive::Roam, _) if sees_threat => Action::Watch,
        (Drive::Roam, now @ (Action::LookAround | Action::Patrol | Action::GoHome | Action::Pattern))
            if !is_new =>
        {
            now
        }
        (Drive::Rest, now @ Action::Rest) | (Drive::Track, now @ Action::Track) => now,
        (Drive::Eat, _) if is_chewing(me) => Action::Eat,
        (Drive::Eat, _) => Action::Forage,
        (Drive::Rest, _) if is_abroad() => Action::GoHome,
        (Drive::Track, _) => Action::Search,
        _ => drive.action(),
    };
    me.begin(action);
}
