//! The built-in rows of the table: when each is possible, what it gains on top of its score, and its step.

use super::orders;
use crate::math::Score;
use crate::mind::{Stance, Stimulus};
use crate::senses::Zone;
use crate::world::action::Action;
use crate::world::ids::{ItemId, ReactionId};
use crate::world::scene::params::{Param, Values};
use crate::world::scene::role::Role;
use crate::world::scene::script::Target;
use crate::world::scene::units::Roam;
use crate::world::sense::{Percepts, Pressure};
use crate::world::skills::{Current, Verb};
use crate::world::store::{Being, Features, Flags, Focus, Kind, Regard, Setback, Status};

/// The order of the built-in rows. The earlier wins a tie. Hunting comes early, since it puts off other things.
#[rustfmt::skip]
pub(crate) const ROLES: [Role; Role::FIRST_OWN as usize] = [
    Role::Obey, Role::Attack, Role::Approach, Role::Flee, Role::Eat, Role::Rest, Role::Track, Role::Roam,
    Role::Custom1, Role::Custom2, Role::Custom3, Role::Custom4,
    Role::KeepAway, Role::Watch, Role::Notice, Role::Dodge, Role::Formation,
];

/// A need below the first is not worth starting on, and at the second it is met.
const FELT: Score = Score::percent(15);
const MET: Score = Score::percent(4);
/// The least that an attack is worth once it has been rolled.
const RESOLVE: Score = Score::percent(85);
/// How much a hunter that has lost sight of its target wants to find it again.
pub(super) const KEENNESS: Score = Score::percent(75);
/// What a threat that is too near adds to getting away from it, and one that is dire.
const ALARM: Score = Score::percent(60);
const PANIC: Score = Score::percent(85);
/// What a wound, or having no way out, adds to attacking.
const FURY: Score = Score::percent(90);
/// What an item other than bait adds to eating.
const RELISH: Score = Score::HALF;
/// It watches a threat for this many ticks at a time.
const GAZE: u16 = 16;
/// The habit that a second or so of watching gives.
const GOOD_LOOK: u8 = 8;

/// Where a row that a scene does not state gets its table from.
pub(crate) enum UsualRow {
    /// The species has no such row.
    None,
    /// A scale, and no factors.
    Flat(Score),
    /// The table of another row.
    Like(Role),
}

/// The row of a built-in reaction that a scene does not state, for a kind that `may_fight` and `obeys` or not.
pub(crate) fn usual_row(role: Role, values: &Values, may_fight: bool, obeys: bool) -> UsualRow {
    let flat = |has: bool, scale: Score| if has { UsualRow::Flat(scale) } else { UsualRow::None };
    match role {
        Role::Attack => flat(may_fight, Score::ONE),
        Role::Approach => flat(may_fight, Score::percent(60)),
        Role::KeepAway | Role::Watch => UsualRow::Like(Role::Roam),
        Role::Notice => flat(values.has(Param::Notice), Score::ONE),
        Role::Dodge => flat(values.has(Param::Dodge), Score::ONE),
        Role::Formation => flat(values.roam() == Roam::Formation, Score::ONE),
        Role::Obey => flat(obeys, Score::ONE),
        Role::Roam => UsualRow::Flat(Score::ZERO),
        Role::Flee | Role::Eat | Role::Rest | Role::Track => UsualRow::None,
        Role::Custom1 | Role::Custom2 | Role::Custom3 | Role::Custom4 => UsualRow::None,
    }
}

/// What the one step of a built-in reaction is. That of obeying depends on the order.
const fn verb(role: Role) -> Option<Verb> {
    Some(match role {
        Role::Attack => Verb::Attack,
        Role::Approach => Verb::Approach,
        Role::Flee => Verb::Flee,
        Role::Eat => Verb::Eat,
        Role::Rest => Verb::Sleep,
        Role::Track => Verb::Track,
        Role::Roam => Verb::Roam,
        Role::Custom1 | Role::Custom2 | Role::Custom3 | Role::Custom4 => Verb::Errand,
        Role::KeepAway => Verb::Avoid,
        Role::Watch | Role::Notice => Verb::Face,
        Role::Dodge => Verb::Dodge,
        Role::Formation => Verb::Formation,
        Role::Obey => return None,
    })
}

/// The same for each by its number, which is quicker to look up.
pub(super) static VERBS: [Option<Verb>; ROLES.len()] = {
    let (mut verbs, mut place) = ([None; ROLES.len()], 0);
    while place < ROLES.len() {
        verbs[ROLES[place] as usize] = verb(ROLES[place]);
        place += 1;
    }
    verbs
};

/// That step in full.
#[inline(always)]
pub(super) fn step(role: Role, kind: &Kind) -> Option<Current> {
    let amount = match role {
        Role::Watch => GAZE,
        Role::Notice => kind.notice().get(),
        _ => 0,
    };
    Some(Current::new(VERBS[role as usize]?, Target::Focus, amount))
}

/// A set of built-in rows.
#[derive(Clone, Copy)]
pub(super) struct Roles(u32);

impl Roles {
    const ERRANDS: Self = Self::of(&[Role::Custom1, Role::Custom2, Role::Custom3, Role::Custom4]);
    /// What is put off while attacking or approaching is possible.
    const LEISURE: Self =
        Self(Self::ERRANDS.0 | Self::of(&[Role::Eat, Role::Rest, Role::Track, Role::Roam]).0);

    const fn of(roles: &[Role]) -> Self {
        match roles {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    #[inline(always)]
    const fn has(self, role: Role) -> bool {
        self.0 >> role as u8 & 1 != 0
    }

    /// Whether a reaction is in the set, or is not built in.
    #[inline(always)]
    pub(super) const fn allows(self, reaction: ReactionId) -> bool {
        reaction.index() >= Role::FIRST_OWN as usize || self.0 >> reaction.index() & 1 != 0
    }

    #[inline(always)]
    const fn add_if(&mut self, role: Role, is_in: bool) {
        if is_in {
            self.0 |= 1 << role as u8;
        }
    }

    /// What is left for one that can attack or approach.
    pub(super) const fn engaged(self) -> Self {
        Self(self.0 & !Self::LEISURE.0)
    }
}

/// Whether a creature is after a target that was not where it last sensed it.
#[inline(always)]
pub(super) fn is_hunting_blind(focus: &Focus) -> bool {
    let is_keen = || focus.is_attacking() || focus.stance() == Stance::Undecided && !focus.is(Regard::THREAT);
    focus.is(Regard::LOST) && focus.is(Regard::FOE) && is_keen()
}

/// A creature and its percepts, as the built-in rows read them.
pub(super) struct Situation<'a> {
    pub(super) being: &'a Being<'a>,
    pub(super) percepts: &'a Percepts,
}

impl Situation<'_> {
    #[inline]
    pub(super) fn is_doing(&self, role: Role) -> bool {
        self.being.me.mind.intent.reaction() == role.id()
    }

    /// Whether it is in the first moments of a reaction, which it sees through.
    #[inline]
    fn is_settling(&self, role: Role) -> bool {
        self.is_doing(role) && self.being.me.mind.progress.timer > 0 && !self.being.me.has(Flags::ENDED)
    }

    #[inline]
    pub(super) fn is_calm(&self) -> bool {
        self.percepts.pressure == Pressure::Calm
    }

    fn is_chewing(&self) -> bool {
        let me = self.being.me;
        me.is(Action::Eat) && self.is_settling(Role::Eat) || me.mind.focus.is(Regard::EATEN)
    }

    /// Whether it must fight its way out. Once it has turned to, it lands a blow before it looks for a way again.
    fn is_cornered(&self) -> bool {
        let is_lunging = self.is_doing(Role::Attack) && self.being.me.mind.cooldown == 0;
        self.being.kind.has(Param::Damage)
            && self.percepts.is_at_close_quarters(self.being)
            && (self.percepts.escape(self.being).is_none() || is_lunging && !self.being.me.has(Flags::ENDED))
    }

    /// Whether it is running for its life with no way out in sight, and has nothing to fight with.
    fn is_bolting(&self, role: Role) -> bool {
        self.is_doing(role) && self.percepts.pressure == Pressure::Dire && !self.being.kind.has(Param::Damage)
    }

    /// Whether it would watch what it fears.
    #[inline]
    fn is_watchful(&self) -> bool {
        let (me, focus) = (self.being.me, &self.being.me.mind.focus);
        // One with somewhere to be takes a good look, and then goes round.
        let goes_on = || {
            me.status.intersects(Status::HAS_GOAL | Status::HURRIES)
                && self.percepts.pressure == Pressure::Wary
                && me.mind.habit >= GOOD_LOOK
        };
        let is_there = || focus.is(Regard::SENSED) || self.is_doing(Role::Watch);
        is_there() && !self.is_calm() && !goes_on() || self.is_settling(Role::Watch)
    }

    /// The built-in rows that are possible now, before any is put off.
    #[inline(always)]
    pub(super) fn possible(&self) -> Roles {
        let (me, kind, percepts) = (self.being.me, self.being.kind, self.percepts);
        let mut roles = const { Roles::of(&[Role::Formation]) };
        roles.add_if(Role::Dodge, percepts.sidestep.is_some() || self.is_settling(Role::Dodge));
        roles.add_if(Role::Obey, kind.uses(Features::OBEYS) && orders::step(self.being).is_some());
        if kind.roam() == Roam::Formation {
            return roles;
        }
        roles.0 |= Roles::ERRANDS.0;
        // All of an encounter's rows need one of these, and most creatures have none.
        if me.mind.focus.is_held() || !self.is_calm() || percepts.is_startled || self.is_doing(Role::Notice) {
            roles.0 |= self.possible_in_an_encounter().0;
        }
        roles.add_if(Role::Roam, !roles.has(Role::Watch));
        roles.add_if(Role::Track, percepts.has_scent);

        let feels = |role: Role, need: Score| need > if self.is_doing(role) { MET } else { FELT };
        let grazes = kind.food != 0 && feels(Role::Eat, me.stimuli[Stimulus::Hunger]);
        roles.add_if(Role::Eat, grazes || percepts.survey.meal.is_some() || self.is_chewing());
        let is_hurt = || feels(Role::Rest, me.stimuli[Stimulus::Health].complement());
        let heals = || kind.has(Param::Heal) && me.stimuli[Stimulus::Hunger] < Score::ONE;
        roles.add_if(Role::Rest, feels(Role::Rest, me.stimuli[Stimulus::Fatigue]) || is_hurt() && heals());
        roles
    }

    #[inline(never)]
    fn possible_in_an_encounter(&self) -> Roles {
        let (focus, percepts, mut roles) = (&self.being.me.mind.focus, self.percepts, Roles(0));
        roles.add_if(Role::Attack, focus.is_attacking() && !focus.is(Regard::LOST) || self.is_cornered());
        let is_foe = focus.regard & (Regard::FOE | Regard::THREAT | Regard::LOST) == Regard::FOE;
        roles.add_if(Role::Approach, is_foe && focus.stance() == Stance::Undecided);
        roles.add_if(Role::Track, is_hunting_blind(focus));
        if focus.fears() {
            let leaves = |role: Role, from: Pressure| {
                percepts.pressure >= from && !percepts.is_trapped()
                    || self.is_settling(role)
                    || self.is_bolting(role)
            };
            roles.add_if(Role::Flee, leaves(Role::Flee, Pressure::Wary));
            roles.add_if(Role::KeepAway, leaves(Role::KeepAway, Pressure::Near));
            roles.add_if(Role::Watch, self.is_watchful());
        }
        roles.add_if(Role::Notice, self.is_taken_aback());
        roles
    }

    fn is_taken_aback(&self) -> bool {
        let (me, focus) = (self.being.me, &self.being.me.mind.focus);
        let is_upon_it = || {
            focus.is(Regard::WRONGED)
                || self.percepts.pressure == Pressure::Dire
                || focus.fears() && focus.zone() == Zone::Red
        };
        let is_news = || {
            let was_scared = matches!(me.mind.intent.setback(), Some(Setback::Scared | Setback::Wounded));
            let is_expected = was_scared && !self.is_doing(Role::Roam) || self.is_calm();
            !(me.is(Action::Flee) || focus.fears() && is_expected)
        };
        (self.percepts.is_startled && is_news() || self.is_settling(Role::Notice)) && !is_upon_it()
    }

    /// What a threat adds to getting away from it.
    fn alarm(&self) -> Score {
        match self.percepts.pressure {
            Pressure::Dire => PANIC,
            Pressure::Near => ALARM,
            _ if self.is_settling(Role::Flee) || self.is_settling(Role::KeepAway) => ALARM,
            Pressure::Calm | Pressure::Wary => Score::ZERO,
        }
    }

    /// Commitment to what is under way. If that `lasts`, it also keeps the score that it began with, so that
    /// it is finished. Danger undoes that.
    #[inline]
    pub(super) fn commitment(&self, score: Score, lasts: bool) -> Score {
        let held = Score::from_byte(self.being.me.mind.intent.held);
        self.being.kind.commitment() + if lasts && self.is_calm() { held - score } else { Score::ZERO }
    }

    #[inline(always)]
    pub(super) fn bonus(&self, role: Role, score: Score) -> Score {
        let (me, meal) = (self.being.me, self.percepts.survey.meal);
        let commitment =
            |lasts| if self.is_doing(role) { self.commitment(score, lasts) } else { Score::ZERO };
        match role {
            Role::Attack if me.mind.focus.is(Regard::WRONGED) || self.is_cornered() => FURY,
            Role::Attack => (RESOLVE - score) + commitment(false),
            Role::Flee => self.alarm() + commitment(false),
            // These stand in for roaming, as if that were under way.
            Role::KeepAway => self.alarm() + self.commitment(score, false),
            Role::Watch => self.commitment(score, false),
            Role::Roam if self.is_doing(Role::Watch) => self.commitment(score, false),
            Role::Notice | Role::Dodge | Role::Obey => Score::ONE,
            Role::Formation => Score::percent(90),
            Role::Eat => match meal {
                _ if !self.is_calm() => commitment(true),
                _ if self.is_chewing() => Score::ONE,
                Some(meal) if meal.item == ItemId::BAIT => Score::ONE,
                Some(_) => RELISH + commitment(true),
                None => commitment(true),
            },
            Role::Rest => commitment(me.stimuli[Stimulus::Fatigue] > MET),
            Role::Track if is_hunting_blind(&me.mind.focus) && !self.is_doing(role) => {
                (KEENNESS - score) + self.commitment(score, false)
            }
            Role::Track => commitment(true),
            Role::Approach | Role::Roam | Role::Custom1 | Role::Custom2 | Role::Custom3 | Role::Custom4 => {
                commitment(false)
            }
        }
    }
}
