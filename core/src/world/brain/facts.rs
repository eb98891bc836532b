//! What conditions read. A fact that is dear is worked out when it is first asked for.

use crate::math::Score;
use crate::mind::{Stance, Stimulus};
use crate::senses::Zone;
use crate::world::action::Action;
use crate::world::engine::SystemId;
use crate::world::ids::ItemId;
use crate::world::scene::params::Param;
use crate::world::scene::rule::{Clause, Fact};
use crate::world::sense::{Percepts, Pressure};
use crate::world::store::{Attitude, CreatureView, Flags, Focus, Stage, StatusFlags};

/// A need below the first is not worth starting on, and at the second it is met.
const FELT: Score = Score::percent(15);
const MET: Score = Score::percent(4);
/// The habit that a second or so of watching gives.
const GOOD_LOOK: u8 = 8;

/// Whether a creature is after a target that was not where it last sensed it.
#[inline]
pub(super) fn has_lost_target(focus: &Focus) -> bool {
    let is_keen =
        || focus.is_attacking() || focus.stance() == Stance::Undecided && !focus.is(Attitude::THREAT);
    focus.is(Attitude::LOST) && focus.is(Attitude::FOE) && is_keen()
}

/// The facts of one thought, as sets.
pub(super) struct Facts<'a> {
    pub(super) creature: &'a CreatureView<'a>,
    pub(super) percepts: &'a Percepts,
    /// Those that are known to hold, and those that hold besides for the reaction that is running.
    holding: u32,
    while_running: u32,
    /// Those that may hold, and have yet to be worked out.
    unknown: u32,
}

/// A set with a fact in it, if that holds.
#[inline]
const fn only_if(fact: Fact, holds: bool) -> u32 {
    if holds { fact.bit() } else { 0 }
}

impl<'a> Facts<'a> {
    /// Notes the facts that can be read at a glance, and which of the others are worth working out.
    pub(super) fn new(creature: &'a CreatureView<'a>, percepts: &'a Percepts) -> Self {
        let (me, species, focus) = (creature.me, creature.species, &creature.me.mind.focus);
        let (hunger, fatigue) = (me.stimuli[Stimulus::Hunger], me.stimuli[Stimulus::Fatigue]);
        let harm = me.stimuli[Stimulus::Health].complement();
        let needs = |least: Score| {
            only_if(Fact::Hungry, hunger > least)
                | only_if(Fact::Tired, fatigue > least)
                | only_if(Fact::Hurt, harm > least)
        };
        let mut facts = Self {
            creature,
            percepts,
            holding: needs(FELT)
                | only_if(Fact::Grazes, species.food != 0)
                | only_if(Fact::CanHeal, species.has(Param::Heal) && hunger < Score::ONE)
                | only_if(Fact::CanBite, species.has(Param::Damage))
                | only_if(Fact::Blocked, me.has(Flags::WALLED) && me.mind.speed == 0)
                | only_if(Fact::Watching, me.is(Action::Watch))
                | only_if(Fact::Chewing, focus.is(Attitude::EATEN)),
            while_running: needs(MET) | Fact::Running.bit(),
            unknown: only_if(Fact::Ordered, species.uses(SystemId::Orders))
                | only_if(Fact::ShotComing, species.has(Param::Dodge))
                | only_if(Fact::HasScent, species.eats | species.attacks != 0),
        };
        if me.mind.is_busy() {
            facts.holding |=
                Fact::Busy.bit() | only_if(Fact::BackingOff, me.is(Action::Flee) || me.is(Action::KeepAway));
            facts.while_running |= only_if(Fact::Chewing, me.is(Action::Eat));
        }
        if me.mind.progress.step.number() > 0
            && let Some(sequences) = creature.engine().sequences(species)
        {
            facts.while_running |= (sequences.settled_facts)(creature);
        }
        if let Some(meal) = percepts.survey.meal {
            facts.holding |= Fact::FoodNear.bit() | only_if(Fact::BaitNear, meal.item == ItemId::BAIT);
        }
        if focus.is_held() {
            facts.note_encounter();
        }
        facts
    }

    #[inline(never)]
    fn note_encounter(&mut self) {
        let (focus, pressure) = (&self.creature.me.mind.focus, self.percepts.pressure);
        let is_foe = focus.attitude & (Attitude::FOE | Attitude::THREAT | Attitude::LOST) == Attitude::FOE;
        let is_upon_it = focus.is(Attitude::WRONGED)
            || pressure == Pressure::Dire
            || focus.fears() && focus.zone() == Zone::Red;
        self.holding |= only_if(Fact::Attacking, focus.is_attacking() && !focus.is(Attitude::LOST))
            | only_if(Fact::Provoked, focus.is(Attitude::WRONGED))
            | only_if(Fact::Curious, is_foe && focus.stance() == Stance::Undecided)
            | only_if(Fact::LostTarget, has_lost_target(focus))
            | only_if(Fact::Ambushed, is_upon_it)
            | only_if(Fact::Startled, self.percepts.is_startled && self.is_news());
        if focus.fears() {
            self.holding |= Fact::Afraid.bit()
                | only_if(Fact::Threatened, pressure >= Pressure::Wary)
                | only_if(Fact::ThreatNear, pressure >= Pressure::Near)
                | only_if(Fact::InDanger, pressure == Pressure::Dire)
                | only_if(Fact::Watchful, self.is_watchful());
            self.unknown |= Fact::set(&[Fact::Cornered, Fact::Trapped]);
        }
    }

    #[inline]
    pub(super) const fn is_calm(&self) -> bool {
        self.holding & Fact::Threatened.bit() == 0
    }

    pub(super) const fn set_engaged(&mut self, is_engaged: bool) {
        self.holding = self.holding & !Fact::Engaged.bit() | only_if(Fact::Engaged, is_engaged);
    }

    /// The facts that hold or may, for a reaction that is not running.
    #[inline]
    pub(super) const fn triggers(&self) -> u32 {
        self.holding | self.unknown | Clause::NO_TRIGGER
    }

    #[inline]
    pub(super) const fn are_known(&self, facts: u32) -> bool {
        self.unknown & facts == 0
    }

    /// Whether a clause holds for a reaction. The facts that are to be `left_open` count either way, unless they are known.
    #[inline]
    pub(super) fn hold(&mut self, clause: &Clause, is_running: bool, left_open: u32) -> bool {
        let holding = if is_running { self.holding | self.while_running } else { self.holding };
        let is_ruled_out = clause.all & !(holding | self.unknown) | clause.none & holding != 0;
        !is_ruled_out && (self.are_known(clause.all | clause.none) || self.find_out(clause, left_open))
    }

    /// Works out a clause's unknown facts, until one of them rules it out.
    #[inline(never)]
    fn find_out(&mut self, clause: &Clause, left_open: u32) -> bool {
        loop {
            let open = (clause.all | clause.none) & self.unknown & !left_open;
            let fact = open & open.wrapping_neg();
            if fact == 0 || self.work_out(fact) != (clause.all & fact != 0) {
                return fact == 0;
            }
        }
    }

    /// Works out the one fact in a set.
    fn work_out(&mut self, fact: u32) -> bool {
        let (creature, percepts) = (self.creature, self.percepts);
        let holds = match () {
            () if fact == Fact::HasScent.bit() => percepts.has_scent(creature),
            () if fact == Fact::Ordered.bit() => {
                creature.engine().orders(creature.species).is_some_and(|orders| (orders.has_order)(creature))
            }
            () if fact == Fact::ShotComing.bit() => percepts.sidestep(creature).is_some(),
            () if fact == Fact::Cornered.bit() => self.is_cornered(),
            () => percepts.escape(creature).is_none(),
        };
        self.unknown &= !fact;
        self.holding |= if holds { fact } else { 0 };
        holds
    }

    /// Whether it must fight its way out. Once it has turned to, it lands a blow before it looks for a way again.
    fn is_cornered(&self) -> bool {
        let (me, focus) = (self.creature.me, &self.creature.me.mind.focus);
        let is_lunging =
            me.is(Action::Attack) && me.mind.reload == 0 && me.mind.intent.reaction.is(Stage::InStep);
        let is_at_close_quarters =
            !self.is_calm() && focus.is(Attitude::SENSED) && focus.zone() >= Zone::Yellow;
        self.creature.species.has(Param::Damage)
            && is_at_close_quarters
            && (is_lunging || self.percepts.escape(self.creature).is_none())
    }

    /// Whether it would watch what it fears.
    fn is_watchful(&self) -> bool {
        let (me, pressure) = (self.creature.me, self.percepts.pressure);
        // One with somewhere to be takes a good look, and then goes round.
        let goes_on = me.status.intersects(StatusFlags::HAS_GOAL | StatusFlags::HURRIES)
            && pressure == Pressure::Wary
            && me.mind.habit >= GOOD_LOOK;
        let is_there = me.mind.focus.is(Attitude::SENSED) || me.is(Action::Watch);
        is_there && pressure > Pressure::Calm && !goes_on || me.is(Action::Watch) && me.mind.is_busy()
    }

    /// Whether what it has just noticed is worth stopping for.
    fn is_news(&self) -> bool {
        let (me, intent) = (self.creature.me, &self.creature.me.mind.intent);
        let is_idle = intent.reaction.row() == usize::from(self.creature.species.idle_row);
        let is_expected = me.was_scared() && !is_idle || self.percepts.pressure == Pressure::Calm;
        !(me.is(Action::Flee) || me.mind.focus.fears() && is_expected)
    }
}
