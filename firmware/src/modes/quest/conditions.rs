//! How far each condition has got, and where the player should go for it.

use tinyfauna_core::map::line_of_sight;
use tinyfauna_core::math::{Length, Score, Vector};
use tinyfauna_core::senses::Zone;
use tinyfauna_core::world::{Creature, CreatureId, Lesson, SpeciesId, World};

use super::clause::{Clause, Feeling, Role, SUSPICION, Sort, Verb};
use super::place::Nearest;
use super::{Quest, SECOND};
use crate::game::{Memory, Outcome};

/// How near the player must come to an item, to an animal, or to the middle of a tile that cannot be entered.
pub(super) const REACH: Length = Length::from_pixels(14);
/// One who trusts the player this much is tame.
pub(super) const FRIEND: Score = Score::percent(80);

/// Whether an animal is the player's friend.
pub(super) fn is_tame(animal: &Creature<'_>, player: &Creature<'_>) -> bool {
    animal.acquaintances().any(|(who, trust)| who == player.id() && trust >= FRIEND)
}

/// How strongly a creature feels something.
#[inline(never)]
pub(super) fn level(creature: &Creature<'_>, feeling: Feeling, player: CreatureId) -> Score {
    match feeling {
        Feeling::Stimulus(stimulus) => creature.stimulus(stimulus),
        Feeling::Trust => {
            creature.acquaintances().find(|known| known.0 == player).map_or(Score::HALF, |known| known.1)
        }
        Feeling::Need(place) => creature.needs().nth(place.into()).unwrap_or_default(),
    }
}

/// Whether a creature's feeling is on the side of its bound that a clause asks for.
fn is_beyond(clause: &Clause, creature: &Creature<'_>, player: &Creature<'_>) -> bool {
    clause.feeling().map(|feeling| level(creature, feeling, player.id())).is_some_and(|level| {
        // Nothing is beyond the ends of the range, so to be there will do.
        match clause.verb {
            Verb::Above => level > clause.share() || level == Score::ONE,
            _ => level < clause.share() || level == Score::ZERO,
        }
    })
}

/// How far the best of a species has got towards knowing one of its tricks on some cue, in percent.
#[inline(never)]
fn mastery<M: Memory>(world: &World<M>, species: SpeciesId, trick: u8) -> u32 {
    let mut best = 0;
    for animal in world.creatures().filter(|animal| animal.species() == species) {
        let wanted = animal.tricks().nth(trick.into());
        for (lesson, strength) in animal.lessons() {
            if matches!(lesson, Lesson::Trick { reaction, cue: Some(_) } if Some(reaction) == wanted) {
                best =
                    best.max(100 * i32::from(strength.to_bits()) / i32::from(lesson.threshold().to_bits()));
            }
        }
    }
    best.min(100).unsigned_abs()
}

/// Whether an animal has its eyes on the player now, and does not just remember it.
fn is_watching<M: Memory>(world: &World<M>, animal: &Creature<'_>, player: &Creature<'_>) -> bool {
    animal.zone() != Zone::Grey
        && animal.target() == Some(player.id())
        && animal.last_seen().is_some_and(|seen| seen.is_within(player.position(), REACH))
        && line_of_sight(&world.grid(SpeciesId::PLAYER), animal.position(), player.position())
}

impl Clause {
    /// Whether measuring it goes over every animal.
    pub(super) fn is_dear(&self) -> bool {
        let asks_each = matches!(
            self.verb,
            Verb::Reach | Verb::Herd | Verb::Tame | Verb::Teach | Verb::Be | Verb::Above | Verb::Below
        );
        asks_each && self.species().is_some()
    }

    /// Whether it is kept up to date. An `if` that needs no memory is measured only when it is asked.
    pub(super) fn is_followed(&self) -> bool {
        matches!(self.role, Role::Goal | Role::When)
            || self.role == Role::If && matches!(self.verb, Verb::Visit | Verb::Unseen)
    }
}

impl Quest {
    /// A condition's progress, brought up to date. Suspicion moves on only in a tick's [first round](super::rules).
    #[inline(never)]
    pub(super) fn measure<M: Memory>(&self, world: &World<M>, clause: &Clause) -> u32 {
        let Some(player) = world.player(0) else { return clause.progress };
        let is_there = || self.plan.place(clause).touched(world, player.position()).is_some();
        match (clause.verb, clause.species()) {
            _ if clause.is_tally() => clause.progress,
            (Verb::Unseen, _) => clause.progress,
            (Verb::Protect | Verb::Have, Some(species)) => world.population(species),
            (Verb::Teach, Some(species)) => mastery(world, species, clause.named(Sort::Trick).unwrap_or(0)),
            (_, Some(_)) => self.survey(world, clause).0,
            (Verb::Survive, _) => (self.in_stage / SECOND).min(clause.count.into()),
            (Verb::Reach, _) => is_there().into(),
            (Verb::Visit, _) => (clause.progress > 0 || is_there()).into(),
            (Verb::Have, _) => clause.names[0].map_or(0, |name| self.stock_of(name)),
            (Verb::Above | Verb::Below, _) => is_beyond(clause, &player, &player).into(),
            (Verb::Day | Verb::Night, _) => {
                let is_night = world.light() < Score::HALF && world.now() >= self.plan.dawn;
                (is_night == (clause.verb == Verb::Night)).into()
            }
            (Verb::Stage, _) => (u16::from(self.stage.max(1)) == clause.count).into(),
            (Verb::Won, _) => (self.verdict == Some(Outcome::Won)).into(),
            (Verb::Lost, _) => (self.verdict == Some(Outcome::Lost)).into(),
            _ => clause.progress,
        }
    }

    /// The suspicion of an `unseen` after one more tick.
    pub(super) fn suspicion<M: Memory>(&self, world: &World<M>, clause: &Clause) -> u32 {
        match self.survey(world, clause).0 {
            _ if self.respite > 0 => 0,
            0 => clause.progress.saturating_sub(1),
            // A little to spare keeps a glance away from undoing it.
            _ => (clause.progress + SUSPICION).min(clause.needed() + SECOND),
        }
    }

    /// Whether every `if` of a rule is true now.
    #[inline(never)]
    pub(super) fn allows<M: Memory>(&self, world: &World<M>, rule: u8) -> bool {
        let mut conditions =
            self.plan.clauses.iter().filter(|clause| clause.rule == rule && clause.role == Role::If);
        conditions.all(|clause| Clause { progress: self.measure(world, clause), ..*clause }.is_met())
    }

    /// How many animals are as a clause asks, and the nearest that it still wants.
    #[inline(never)]
    fn survey<M: Memory>(&self, world: &World<M>, clause: &Clause) -> (u32, Option<Vector>) {
        let Some(player) = world.player(0) else { return (0, None) };
        let (species, place, state) = (clause.species(), self.plan.place(clause), clause.state());
        let (mut count, mut wanted) = (0, Nearest::to(player.position()));
        for animal in
            world.creatures().filter(|animal| species.is_none_or(|species| animal.species() == species))
        {
            let counts = match clause.verb {
                Verb::Reach => animal.position().is_within(player.position(), REACH),
                _ if animal.is_downed() => continue,
                Verb::Herd => place.has(world, animal.position()),
                Verb::Tame => is_tame(&animal, &player),
                Verb::Be => animal.state() == state,
                Verb::Above | Verb::Below => is_beyond(clause, &animal, &player),
                Verb::Unseen => is_watching(world, &animal, &player) && !is_tame(&animal, &player),
                _ => false,
            };
            count += u32::from(counts);
            if counts == clause.is_negated && clause.role == Role::Goal {
                wanted.offer(animal.position());
            }
        }
        (count, wanted.found)
    }

    /// The nearest animal or item that a task still wants.
    #[inline(never)]
    pub(super) fn quarry_of<M: Memory>(&self, world: &World<M>, task: &Clause) -> Option<Vector> {
        let Some(kind) = task.item() else {
            return task
                .species()
                .filter(|_| !matches!(task.verb, Verb::Have | Verb::Teach))
                .and_then(|_| self.survey(world, task).1);
        };
        let mut wanted = Nearest::to(world.player(0)?.position());
        world.items().filter(|item| item.kind() == kind).for_each(|item| wanted.offer(item.position()));
        wanted.found.filter(|_| !task.is_negated)
    }
}
