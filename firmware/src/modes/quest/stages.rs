//! The course of a quest: its stages, lives and time, and how it is won or lost.

use tinyfauna_core::map::Tile;
use tinyfauna_core::world::World;

use super::clause::{Role, Verb};
use super::plan::Prize;
use super::state::Mark;
use super::{DOWN_TICKS, Quest, SAFE_TICKS, SECOND};
use crate::game::effects::Cue;
use crate::game::{Memory, Outcome, Turn, Words};

/// Looking for the nearest tile of a place is dear, so it is done once in this many ticks.
const SURVEY_TICKS: u32 = 8;

/// Why a life or the game was lost. The order is a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setback {
    Caught,
    Seen,
    Late,
    TooFew,
    NoPlace,
    NoBait,
    Weak,
    /// By a deed.
    Told,
}

impl Setback {
    pub(super) const ALL: [Self; 8] = [
        Self::Caught,
        Self::Seen,
        Self::Late,
        Self::TooFew,
        Self::NoPlace,
        Self::NoBait,
        Self::Weak,
        Self::Told,
    ];

    pub(super) const fn heading(self) -> &'static str {
        [
            "Caught!",
            "Seen!",
            "Too late",
            "Too few left",
            "No way there",
            "Out of bait",
            "Too weak",
            "Game over",
        ][self as usize]
    }
}

impl Quest {
    #[inline(never)]
    pub(super) fn wanted_light(&self) -> u32 {
        self.plan.stages[..=usize::from(self.stage)]
            .iter()
            .rev()
            .find_map(|stage| stage.light)
            .map_or(100, u32::from)
    }

    /// Ticks until a time limit, if there is one: the stage's, or with 0 the whole game's.
    #[inline(never)]
    pub(super) fn time_left(&self, stage: u8) -> Option<u32> {
        let limit = u32::from(self.plan.stages[usize::from(stage)].time) * SECOND;
        (limit > 0).then(|| limit.saturating_sub(if stage == 0 { self.elapsed } else { self.in_stage }))
    }

    /// Ticks until the nearer of the two time limits.
    pub(super) fn deadline(&self) -> Option<u32> {
        let (game, stage) = (self.time_left(0), self.time_left(self.stage));
        game.zip(stage).map(|(game, stage)| game.min(stage)).or(game).or(stage)
    }

    #[inline(never)]
    pub(super) fn award(&mut self, prize: Prize, times: u32) {
        self.add_points(u32::from(self.plan.points[prize as usize]).saturating_mul(times));
    }

    pub(super) fn add_points(&mut self, points: u32) {
        self.score = self.score.saturating_add(points).min(Words::MAX_SCORE);
    }

    /// Follows a tick of a game that has not ended. `blocked` are the spawns that have nowhere to stand.
    #[inline(never)]
    pub(super) fn judge<M: Memory>(&mut self, turn: &mut Turn<'_, M>, blocked: &[u8]) {
        if self.verdict.is_none() {
            self.elapsed = self.elapsed.saturating_add(1);
            self.in_stage = self.in_stage.saturating_add(1);
            self.follow_conditions(turn.world);
            // This comes second, so that a tile is reached before it is gathered.
            if !turn.is_player_dead() {
                self.gather(turn);
                self.eat_unbidden(turn);
            }
            match self.lost_cause(turn.world, blocked) {
                Some((goal, why)) => self.lose(why, Some(goal)),
                None => self.count_lives(turn),
            }
        }
        self.run_rules(turn);
        if self.verdict.is_none() && self.in_stage > 0 && self.deadline() == Some(0) {
            self.lose(Setback::Late, None);
            self.run_rules(turn);
        }
        self.point(turn.world);
    }

    fn count_lives<M: Memory>(&mut self, turn: &mut Turn<'_, M>) {
        if self.respite > 0 {
            return self.recover(turn);
        }
        let setback = if self
            .clauses()
            .any(|goal| goal.role == Role::Goal && goal.verb == Verb::Unseen && !goal.is_met())
        {
            Setback::Seen
        } else if !turn.is_player_dead() {
            return;
        } else if self.is_in_want(turn.world) {
            Setback::Weak
        } else {
            Setback::Caught
        };
        self.lives = self.lives.saturating_sub(1);
        if self.lives == 0 {
            return self.lose(setback, None);
        }
        (self.setback, self.respite) = (setback, DOWN_TICKS + SAFE_TICKS);
        turn.effects.sound(Cue::Hurt);
    }

    /// Decides the game, unless that has been done. `last_word` is the clause that its card shows.
    #[inline(never)]
    pub(super) fn lose(&mut self, why: Setback, last_word: Option<u8>) {
        if self.verdict.is_none() {
            self.setback = why;
            self.decide(Outcome::Lost, last_word);
        }
    }

    #[inline(never)]
    pub(super) fn win(&mut self, last_word: Option<u8>) {
        if self.verdict.is_none() {
            self.award(Prize::Life, self.lives);
            self.decide(Outcome::Won, last_word);
        }
    }

    fn decide(&mut self, outcome: Outcome, last_word: Option<u8>) {
        self.verdict = Some(outcome);
        self.last_word = last_word;
        self.respite = 0;
    }

    /// Aims the pointers for the task that is shown.
    #[inline(never)]
    fn point<M: Memory>(&mut self, world: &World<M>) {
        let Some((&task, player)) = self.task().zip(world.player(0)) else { return };
        self.quarry = Mark::of(self.quarry_of(world, &task));
        if self.in_stage % SURVEY_TICKS == 1 {
            self.place = Mark::of(self.plan.place(&task).nearest(world, player.position(), None));
        }
    }

    fn recover<M: Memory>(&mut self, turn: &mut Turn<'_, M>) {
        self.respite -= 1;
        if self.respite == SAFE_TICKS {
            turn.restore_player(self.checkpoint == Mark::NONE);
            self.ease_needs(turn.world);
            if let Some((player, at)) =
                turn.world.player(0).map(|player| player.id()).zip(self.checkpoint.get())
            {
                // If the place has been built over, the player stays put.
                let _ = turn.world.place(player, at);
            }
        }
    }

    /// Scores a stage that has fired, and goes on to the next or wins the game.
    #[inline(never)]
    pub(super) fn finish_stage<M: Memory>(&mut self, turn: &mut Turn<'_, M>) {
        let (stage, is_last) = (self.stage, self.stage == self.plan.last);
        let (mut kept, mut seconds) = (0_u32, self.time_left(stage).unwrap_or(0) / SECOND);
        for clause in self.plan.clauses.iter().filter(|clause| clause.verb == Verb::Protect) {
            if clause.rule == stage || clause.rule == 0 && is_last {
                kept = kept.saturating_add(clause.progress);
            }
        }
        if is_last && stage > 0 {
            seconds += self.time_left(0).unwrap_or(0) / SECOND;
        }
        self.award(Prize::Stage, 1);
        self.award(Prize::Second, seconds);
        self.award(Prize::Kept, kept);
        (self.place, self.quarry, self.focus) = (Mark::NONE, Mark::NONE, None);
        if is_last {
            return self.win(None);
        }
        let here = turn.world.player(0).and_then(|player| Tile::at(player.position()));
        self.checkpoint = Mark::of(here.map(Tile::centre));
        (self.stage, self.in_stage) = (stage + 1, 0);
        turn.effects.sound(Cue::Herald);
    }
}
