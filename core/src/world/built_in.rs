//! The built-in reactions, as rows like any that a scene writes. `docs/reference/reactions.md` has the same table as a scene would.

use super::ids::ReactionId;
use super::scene::params::{Param, Values};
use super::scene::role::Role;
use super::scene::rule::Fact::*;
use super::scene::rule::{Clause, Commitment, Fact, Rank, Tags};
use super::scene::step::{Step, TargetKind};
use super::scene::units::Roam;
use super::skills::SkillId;
use crate::math::Score;

/// All of a reaction but its scale and its factors.
pub(crate) struct Rule {
    pub(crate) when: &'static [Clause],
    pub(crate) rank: &'static [Rank],
    pub(crate) steps: &'static [Step],
    pub(crate) tags: Tags,
}

#[inline]
pub(crate) fn rule(reaction: ReactionId) -> &'static Rule {
    &RULES[reaction.index().min(Role::FIRST_OWN.into())]
}

/// A set of facts, of which one at least holds when a reaction that is not running is possible.
#[inline]
pub(crate) fn triggers(reaction: u8) -> u32 {
    TRIGGERS.get(usize::from(reaction)).copied().unwrap_or(Clause::NO_TRIGGER)
}

static TRIGGERS: [u32; Role::FIRST_OWN as usize] = {
    let (mut triggers, mut reaction) = ([0; Role::FIRST_OWN as usize], 0);
    while reaction < triggers.len() {
        triggers[reaction] = Clause::triggers(RULES[reaction].when);
        reaction += 1;
    }
    triggers
};

/// The rank of a reaction that is `urgent`.
pub(crate) const URGENT: &[Rank] = &[Rank::USUAL.adding(100).committed(Commitment::Never)];

const fn all(facts: &[Fact]) -> Clause {
    Clause::all(facts)
}

const fn case(facts: &[Fact]) -> Rank {
    Rank::when(all(facts))
}

const LASTING: Rank = Rank::USUAL.committed(Commitment::Lasting);
const AT_LEISURE: Clause = Clause::ALWAYS.unless(&[Engaged]);
/// It sees out the first moments of getting away or of watching.
const SETTLING: Clause = all(&[Running, Busy, Afraid]);
/// It runs for its life with no way out in sight, as it has nothing to fight with, until a wall stops it.
const BOLTING: Clause = all(&[Running, InDanger]).unless(&[CanBite, Blocked]);

const PLAIN: Tags = Tags::REPEATS.union(Tags::GIVES_UP);
const REFLEX: Tags = Tags::REPEATS.union(Tags::QUIET);

const ERRAND: Rule = Rule {
    when: &[AT_LEISURE],
    rank: &[Rank::USUAL],
    steps: &[Step::new(SkillId::Errand, TargetKind::None)],
    tags: PLAIN,
};

/// In the order of [`Role`], and then that of a scene's own reaction.
static RULES: [Rule; Role::FIRST_OWN as usize + 1] = [
    // attack
    Rule {
        when: &[all(&[Attacking]), all(&[Cornered])],
        rank: &[
            case(&[Provoked]).adding(90).committed(Commitment::Never),
            case(&[Cornered]).adding(90).committed(Commitment::Never),
            Rank::USUAL.at_least(85),
        ],
        steps: &[Step::new(SkillId::Attack, TargetKind::Focus)],
        tags: PLAIN.union(Tags::ENGAGES).union(Tags::ROLLS),
    },
    // flee
    Rule {
        when: &[all(&[Threatened]).unless(&[Trapped]), SETTLING, BOLTING],
        rank: &[
            case(&[InDanger]).adding(85),
            case(&[ThreatNear]).adding(60),
            case(&[BackingOff]).adding(60),
            Rank::USUAL,
        ],
        steps: &[Step::new(SkillId::Escape, TargetKind::Focus)],
        tags: Tags::REPEATS.union(Tags::RETREATS),
    },
    // eat
    Rule {
        when: &[
            all(&[Hungry, Grazes]).unless(&[Engaged]),
            all(&[FoodNear]).unless(&[Engaged]),
            all(&[Chewing]).unless(&[Engaged]),
        ],
        rank: &[
            case(&[Threatened]),
            case(&[Chewing]).adding(100).committed(Commitment::Never),
            case(&[BaitNear]).adding(100).committed(Commitment::Never),
            case(&[FoodNear]).adding(50).committed(Commitment::Lasting),
            LASTING,
        ],
        steps: &[Step::new(SkillId::Forage, TargetKind::None)],
        tags: PLAIN,
    },
    // rest
    Rule {
        when: &[all(&[Tired]).unless(&[Engaged]), all(&[Hurt, CanHeal]).unless(&[Engaged])],
        rank: &[case(&[Tired]).committed(Commitment::Lasting), Rank::USUAL],
        steps: &[Step::new(SkillId::Rest, TargetKind::None)],
        tags: PLAIN,
    },
    // track
    Rule {
        when: &[all(&[LostTarget]).unless(&[Engaged]), all(&[HasScent]).unless(&[Engaged])],
        rank: &[
            Rank::when(all(&[LostTarget]).unless(&[Running])).at_least(75).committed(Commitment::Always),
            LASTING,
        ],
        steps: &[Step::new(SkillId::Track, TargetKind::Focus)],
        tags: Tags::REPEATS,
    },
    // roam
    Rule {
        when: &[Clause::ALWAYS.unless(&[Engaged, Watchful])],
        rank: &[case(&[Watching]).committed(Commitment::Always), Rank::USUAL],
        steps: &[Step::new(SkillId::Roam, TargetKind::None)],
        tags: PLAIN.union(Tags::IDLE),
    },
    // custom1 to custom4
    ERRAND,
    ERRAND,
    ERRAND,
    ERRAND,
    // approach
    Rule {
        when: &[all(&[Curious])],
        rank: &[Rank::USUAL],
        steps: &[Step::new(SkillId::Approach, TargetKind::Focus)],
        tags: PLAIN.union(Tags::ENGAGES).union(Tags::QUIET),
    },
    // keep_away, which like watch stands in for roaming, as if that were under way
    Rule {
        when: &[all(&[ThreatNear]).unless(&[Trapped]), SETTLING, BOLTING],
        rank: &[
            case(&[InDanger]).adding(85).committed(Commitment::Always),
            case(&[ThreatNear]).adding(60).committed(Commitment::Always),
            case(&[BackingOff]).adding(60).committed(Commitment::Always),
            Rank::USUAL.committed(Commitment::Always),
        ],
        steps: &[Step::new(SkillId::KeepAway, TargetKind::Focus)],
        tags: REFLEX.union(Tags::RETREATS),
    },
    // watch
    Rule {
        when: &[all(&[Watchful]), SETTLING],
        rank: &[Rank::USUAL.committed(Commitment::Always)],
        steps: &[Step::new(SkillId::Watch, TargetKind::Focus)],
        tags: PLAIN.union(Tags::QUIET),
    },
    // notice
    Rule {
        when: &[all(&[Startled]).unless(&[Ambushed]), all(&[Running, Busy]).unless(&[Ambushed])],
        rank: URGENT,
        steps: &[Step::new(SkillId::Notice, TargetKind::Focus)],
        tags: REFLEX,
    },
    // dodge
    Rule {
        when: &[all(&[ShotComing]), all(&[Running, Busy])],
        rank: URGENT,
        steps: &[Step::new(SkillId::Dodge, TargetKind::None)],
        tags: REFLEX,
    },
    // formation
    Rule {
        when: &[Clause::ALWAYS],
        rank: &[Rank::USUAL.adding(90).committed(Commitment::Never)],
        steps: &[Step::new(SkillId::Formation, TargetKind::Focus)],
        tags: REFLEX.union(Tags::IDLE),
    },
    // obey
    Rule {
        when: &[all(&[Ordered])],
        rank: URGENT,
        steps: &[Step::new(SkillId::Obey, TargetKind::Order)],
        tags: PLAIN.union(Tags::QUIET),
    },
    // a scene's own
    Rule { when: &[Clause::ALWAYS], rank: &[LASTING], steps: &[], tags: Tags::empty() },
];

/// The order of the built-in rows. The earlier wins a tie. Hunting comes early, since it puts off other things.
#[rustfmt::skip]
pub(crate) const ORDER: [Role; Role::FIRST_OWN as usize] = [
    Role::Obey, Role::Attack, Role::Approach, Role::Flee, Role::Eat, Role::Rest, Role::Track, Role::Roam,
    Role::Custom1, Role::Custom2, Role::Custom3, Role::Custom4,
    Role::KeepAway, Role::Watch, Role::Notice, Role::Dodge, Role::Formation,
];

/// Where a row that a scene does not score gets its scale and factors from.
pub(crate) enum UsualScore {
    /// The species has no such row.
    None,
    /// A scale, and no factors.
    Flat(Score),
    /// Another row.
    Like(Role),
}

/// That of a built-in reaction, for a species that `may_fight` and `obeys` or not.
pub(crate) fn usual_score(role: Role, values: &Values, may_fight: bool, obeys: bool) -> UsualScore {
    let flat = |has: bool, scale: Score| if has { UsualScore::Flat(scale) } else { UsualScore::None };
    match role {
        Role::Attack => flat(may_fight, Score::ONE),
        Role::Approach => flat(may_fight, Score::percent(60)),
        Role::KeepAway | Role::Watch => UsualScore::Like(Role::Roam),
        Role::Notice => flat(values.has(Param::Notice), Score::ONE),
        Role::Dodge => flat(values.has(Param::Dodge), Score::ONE),
        Role::Formation => flat(values.roam() == Roam::Formation, Score::ONE),
        Role::Obey => flat(obeys, Score::ONE),
        Role::Roam => UsualScore::Flat(Score::ZERO),
        Role::Flee | Role::Eat | Role::Rest | Role::Track => UsualScore::None,
        Role::Custom1 | Role::Custom2 | Role::Custom3 | Role::Custom4 => UsualScore::None,
    }
}

/// Whether a species has a built-in reaction, unless its scene says when that is possible. One that flies in a formation
/// has few.
pub(crate) fn applies(role: Role, values: &Values) -> bool {
    values.roam() != Roam::Formation || matches!(role, Role::Obey | Role::Dodge | Role::Formation)
}
