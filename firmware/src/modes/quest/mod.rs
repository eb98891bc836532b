//! A game whose goals, stages, buttons and score all come from the scene.

mod deeds;
mod goals;
mod hope;
mod names;
mod plan;
mod reading;
#[cfg(feature = "authoring")]
mod review;
mod screen;
mod sentence;
mod tally;

use deeds::Blocked;
use plan::{Clause, Nearest, Plan, Prize, Role, Sort, Verb};
use tally::Hunters;
use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Length, Score, TICKS_PER_SECOND, Vector};
use tinyfauna_core::world::{CallId, Cause, Event, Gait, Input};

use super::mode::Mode;
use crate::Button;
use crate::draw::Canvas;
use crate::draw::text::{Text, text};
use crate::game::effects::{Cue, Effects};
use crate::game::{Goal, Legend, Memory, Outcome, Problem, Table, Turn, Words, legend};
use crate::view::{Sight, Staging, pixel, widgets};

const SECOND: u32 = TICKS_PER_SECOND as u32;
/// For how long a player who has lost a life is down, and then safe.
const DOWN_TICKS: u32 = 45;
const SAFE_TICKS: u32 = 75;
/// The light moves by a percent in this many ticks.
const FADE_TICKS: u32 = 8;
/// Looking for the nearest tile of a place is dear, so it is done once in this many ticks.
const SURVEY_TICKS: u32 = 8;
/// So many goals are measured in every tick, and any others once in so many ticks.
const GOALS_A_TICK: usize = 4;
const GOAL_TURNS: usize = 16;
/// How far a stone is heard.
const CLATTER: Length = Length::from_pixels(80);
/// How far ahead `send` points.
const SENDING: Length = Length::from_pixels(88);

/// Each button that a scene can use, with its usual meaning.
const BUTTONS: [(Button, Role, &str, Verb, &str); 3] = [
    (Button::A, Role::A, "A", Verb::Sprint, "sprint"),
    (Button::B, Role::B, "B", Verb::Sneak, "sneak"),
    (Button::X, Role::X, "X", Verb::Bait, "bait"),
];

/// Why a life or the game was lost. The order is a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Setback {
    Caught,
    Seen,
    Late,
    TooFew,
    NoPlace,
    NoBait,
}

impl Setback {
    const ALL: [Self; 6] = [Self::Caught, Self::Seen, Self::Late, Self::TooFew, Self::NoPlace, Self::NoBait];

    const fn heading(self) -> &'static str {
        ["Caught!", "Seen!", "Too late", "Too few left", "No way there", "Out of bait"][self as usize]
    }
}

/// A pixel of the map in one word, or 0 for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Mark(u32);

impl Mark {
    const NONE: Self = Self(0);

    fn of(place: Option<Vector>) -> Self {
        Self(place.map(pixel).map_or(0, |(x, y)| (x as u32) << 16 | y as u32 & 0xFFFF))
    }

    #[inline(never)]
    fn get(self) -> Option<Vector> {
        (self != Self::NONE)
            .then(|| Vector::from_pixels((self.0 >> 16 & 0x7FFF) as i32, (self.0 & 0x7FFF) as i32))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Quest {
    plan: Plan,
    stage: u8,
    /// Ticks since the game began, and since the stage did.
    elapsed: u32,
    in_stage: u32,
    lives: u32,
    /// Ticks until a player who has lost a life is back and can be caught again.
    respite: u32,
    setback: Setback,
    /// The place among the clauses of a goal that could no longer be met.
    failed_goal: Option<u8>,
    throws: u32,
    /// Ticks since a throw last came back.
    reloading: u32,
    /// In percent.
    light: u32,
    score: u32,
    /// Where the stage began, unless it is the first.
    checkpoint: Mark,
    /// The nearest part of the present goal's place, and the nearest animal or item that it wants.
    place: Mark,
    quarry: Mark,
    /// Those whose kills count in this tick.
    hunters: Hunters,
}

impl Mode for Quest {
    const NAME: &str = "quest";
    const KEYS: &[&str] = &[
        "goals", "bonus", "then", "a", "b", "x", "say", "time", "light", "stage", "places", "score", "lives",
        "throws", "reload", "won",
    ];
    const HAS_TABLES: bool = true;

    fn new(_table: Table<'_>) -> Result<Self, Problem> {
        Ok(Self::EMPTY)
    }

    fn set_up(&mut self, table: &Table<'_>) -> Result<(), Problem> {
        self.plan.read(table)?;
        self.lives = self.plan.lives;
        self.throws = self.plan.throws;
        self.stage = self.plan.last.min(1);
        self.light = self.wanted_light();
        Ok(())
    }

    #[cfg(feature = "authoring")]
    fn review(&self, review: &mut crate::game::Review<'_>) -> Result<(), Problem> {
        review::review(&self.plan, review)
    }

    fn legend(&self) -> Legend<'_> {
        let mut legend = legend(&[("Arrows", "walk"), ("Y", "pause")]);
        for (_, role, key, _, usual) in BUTTONS {
            let chosen = self.plan.button(self.stage, role);
            if chosen.is_none_or(|clause| clause.verb != Verb::Nothing) {
                let _ = legend.insert(
                    legend.len() - 1,
                    (key, chosen.map_or(usual, |clause| self.plan.words(clause.words))),
                );
            }
        }
        legend
    }

    fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
        self.list_hunters(turn);
        if turn.world.now().is_multiple_of(FADE_TICKS) {
            self.light = self.wanted_light().clamp(self.light.saturating_sub(1), self.light + 1);
            turn.world.set_light(Score::ratio(self.light, 100));
        }
        if turn.outcome == Some(Outcome::Won) || (1..=SAFE_TICKS).contains(&self.respite) {
            turn.restore_player(false);
        }
        if self.respite > SAFE_TICKS {
            return Input::new();
        }
        if self.throws < self.plan.throws && self.plan.reload > 0 {
            self.reloading = (self.reloading + 1) % self.plan.reload;
            self.throws += u32::from(self.reloading == 0);
        }
        let (dx, dy) = turn.held.direction();
        let (mut gait, mut attacks) = (Gait::Walk, false);
        for (button, role, _, usual, _) in BUTTONS {
            let chosen = self.plan.button(self.stage, role);
            let call = chosen.and_then(|clause| clause.named(Sort::Call)).map(CallId::new);
            match (chosen.map_or(usual, |clause| clause.verb), call) {
                _ if !turn.held.contains(button) => {}
                (Verb::Sprint, _) => gait = Gait::Sprint,
                (Verb::Sneak, _) if gait == Gait::Walk => gait = Gait::Sneak,
                (Verb::Attack, _) => attacks = true,
                _ if !turn.pressed.contains(button) => {}
                (Verb::Bait | Verb::Stone, _) if self.throws == 0 => turn.effects.sound(Cue::Back),
                (Verb::Bait, _) => self.throws -= u32::from(turn.throw_bait()),
                (Verb::Stone, _) => self.throws -= u32::from(turn.throw_stone(CLATTER)),
                (verb, Some(call)) => turn.call(call, turn.ahead(SENDING).filter(|_| verb == Verb::Send)),
                _ => {}
            }
        }
        Input::new().towards(dx, dy).with_gait(gait).with_attack(attacks).aimed()
    }

    fn on_event(&mut self, event: Event, effects: &mut Effects) {
        if let Event::Died { species, position, cause: Cause::Killed(Some(killer)), .. } = event
            && self.hunters.contains(&killer)
        {
            self.credit(Verb::Hunt, (Sort::Species, species.index() as u8), position, effects);
        }
    }

    fn after<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Option<Outcome> {
        let is_won = turn.outcome == Some(Outcome::Won);
        let blocked = self.plan.do_deeds(turn, self.stage + u8::from(is_won));
        if turn.outcome.is_none() { self.judge(turn, blocked) } else { None }
    }

    #[cfg(feature = "authoring")]
    fn skip_stage<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> bool {
        self.finish_stage(turn).is_none()
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn goal(&self) -> Option<Goal<'_>> {
        let clause = self.task()?;
        let (done, needed) = (clause.progress, clause.count.into());
        Some(Goal { stage: self.stage.max(1).into(), words: self.plan.words(clause.words), done, needed })
    }

    fn words(&self) -> impl IntoIterator<Item = u32> {
        let game = [self.stage.into(), self.elapsed, self.in_stage, self.light, self.score];
        // The second byte is the failed goal, counted from 1.
        let setback = self.setback as u32 | self.failed_goal.map_or(0, |index| u32::from(index) + 1) << 8;
        let player = [self.lives, self.respite, setback, self.throws, self.reloading];
        let marks = [self.checkpoint.0, self.place.0, self.quarry.0];
        let mut all = heapless::Vec::<u32, { 13 + plan::MAX_CLAUSES }>::new();
        for some in [&game[..], &player, &marks] {
            let _ = all.extend_from_slice(some);
        }
        all.extend(self.plan.clauses.iter().map(|clause| clause.progress));
        all
    }

    fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
        self.stage =
            words.up_to(self.plan.last.into()).filter(|&stage| stage > 0 || self.plan.last == 0)? as u8;
        self.elapsed = words.up_to(u32::MAX)?;
        self.in_stage = words.up_to(self.elapsed)?;
        self.light = words.up_to(100)?;
        self.score = words.up_to(Words::MAX_SCORE)?;
        self.lives = words.up_to(self.plan.lives)?;
        self.respite = words.up_to(Words::MAX_TIMER)?;
        let [setback, failed_goal, ..] =
            words.up_to((self.plan.clauses.len() as u32) << 8 | 0xFF)?.to_le_bytes();
        self.setback = *Setback::ALL.get(usize::from(setback))?;
        self.failed_goal = failed_goal.checked_sub(1);
        self.throws = words.up_to(self.plan.throws)?;
        self.reloading = words.up_to(self.plan.reload)?;
        for mark in [&mut self.checkpoint, &mut self.place, &mut self.quarry] {
            *mark = Mark(words.up_to(u32::MAX)?);
        }
        for clause in &mut self.plan.clauses {
            clause.progress = words.up_to(Words::MAX_SCORE)?;
        }
        Some(())
    }

    fn staging<M: Memory>(
        &self,
        _world: &tinyfauna_core::world::World<M>,
        _outcome: Option<Outcome>,
    ) -> Staging {
        // A player who is safe blinks.
        Staging { shows_player: self.respite > SAFE_TICKS || self.respite & 4 == 0, ..Staging::PLAIN }
    }

    fn draw<M: Memory>(&self, canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, _speed: u8) {
        screen::draw(canvas, sight, self);
    }

    fn ending<M: Memory>(&self, sight: &Sight<'_, M>) -> (&'static str, Text) {
        let (seconds, won) = (self.elapsed / SECOND, self.plan.words(self.plan.won));
        match (sight.outcome, self.goal()) {
            (Some(Outcome::Won), _) if won.is_empty() => {
                ("Well done!", text!("It took {}", &*screen::clock(seconds)))
            }
            (Some(Outcome::Won), _) => ("Well done!", Text::new(won)),
            (_, goal) => {
                let failed = self.failed_goal.and_then(|index| self.plan.clauses.get(usize::from(index)));
                let words = failed.map(|goal| self.plan.words(goal.words)).or(goal.map(|goal| goal.words));
                (self.setback.heading(), Text::new(&*widgets::capitalised(words.unwrap_or(""))))
            }
        }
    }
}

impl Quest {
    const EMPTY: Self = Self {
        plan: Plan::EMPTY,
        stage: 0,
        elapsed: 0,
        in_stage: 0,
        lives: 0,
        respite: 0,
        setback: Setback::Caught,
        failed_goal: None,
        throws: 0,
        reloading: 0,
        light: 0,
        score: 0,
        checkpoint: Mark::NONE,
        place: Mark::NONE,
        quarry: Mark::NONE,
        hunters: Hunters::new(),
    };

    /// The clauses that hold now.
    fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.plan.clauses.iter().filter(|clause| clause.holds_in(self.stage))
    }

    /// The first goal that the stage is waiting for.
    #[inline(never)]
    fn task(&self) -> Option<&Clause> {
        self.clauses().find(|clause| clause.is_task() && !clause.is_met())
    }

    #[inline(never)]
    fn wanted_light(&self) -> u32 {
        self.plan.stages[..=usize::from(self.stage)]
            .iter()
            .rev()
            .find_map(|stage| stage.light)
            .map_or(100, u32::from)
    }

    /// Ticks until a time limit, if there is one: the stage's, or with 0 the whole game's.
    #[inline(never)]
    fn time_left(&self, stage: u8) -> Option<u32> {
        let limit = u32::from(self.plan.stages[usize::from(stage)].time) * SECOND;
        (limit > 0).then(|| limit.saturating_sub(if stage == 0 { self.elapsed } else { self.in_stage }))
    }

    /// Ticks until the nearer of the two time limits.
    fn deadline(&self) -> Option<u32> {
        let (game, stage) = (self.time_left(0), self.time_left(self.stage));
        game.zip(stage).map(|(game, stage)| game.min(stage)).or(game).or(stage)
    }

    #[inline(never)]
    fn award(&mut self, prize: Prize, times: u32) {
        let points = u32::from(self.plan.points[prize as usize]).saturating_mul(times);
        self.score = self.score.saturating_add(points).min(Words::MAX_SCORE);
    }

    /// Brings the goals up to date, and says whether the player has been seen for too long.
    ///
    /// Each may go over every animal, so where there are many the later ones take turns. A stage ends only on fresh counts.
    fn measure_goals<M: Memory>(&mut self, turn: &Turn<'_, M>) -> Option<Setback> {
        let (mut setback, mut is_first, mut measured, mut passed_over) = (None, true, 0, 0_u64);
        let seconds = self.in_stage / SECOND;
        for index in 0..self.plan.clauses.len() {
            let mut clause = self.plan.clauses[index];
            if !clause.holds_in(self.stage) || clause.role != Role::Goal {
                continue;
            }
            let is_due = measured < GOALS_A_TICK
                || matches!(clause.verb, Verb::Unseen | Verb::Protect)
                || is_first && !clause.is_met()
                || (self.in_stage as usize + index).is_multiple_of(GOAL_TURNS);
            if !is_due {
                passed_over |= 1 << index;
                continue;
            }
            measured += 1;
            let quarry = goals::measure(turn.world, &mut clause, seconds);
            if clause.verb == Verb::Unseen && self.respite > 0 {
                clause.progress = 0;
            } else if clause.verb == Verb::Unseen && clause.progress >= goals::patience(&clause) {
                setback = Some(Setback::Seen);
            }
            self.plan.clauses[index] = clause;
            if clause.is_task() && !clause.is_met() && core::mem::take(&mut is_first) {
                self.point(turn, &clause, quarry);
            }
        }
        for (index, clause) in self.plan.clauses.iter_mut().enumerate().filter(|_| is_first) {
            if passed_over >> index & 1 != 0 {
                goals::measure(turn.world, clause, seconds);
            }
        }
        setback
    }

    /// Follows a tick of a game that is not over.
    #[inline(never)]
    fn judge<M: Memory>(&mut self, turn: &mut Turn<'_, M>, blocked: Blocked) -> Option<Outcome> {
        self.elapsed = self.elapsed.saturating_add(1);
        self.in_stage = self.in_stage.saturating_add(1);
        let setback = self.measure_goals(turn).or(turn.is_player_dead().then_some(Setback::Caught));
        // This comes second, so that a tile is reached before it is gathered.
        if !turn.is_player_dead() {
            self.gather(turn);
        }
        if let Some((goal, why)) = self.lost_cause(turn.world, blocked) {
            self.failed_goal = Some(goal);
            return self.lose(why);
        }
        if self.respite > 0 {
            self.recover(turn);
        } else if let Some(setback) = setback {
            self.lives = self.lives.saturating_sub(1);
            if self.lives == 0 {
                return self.lose(setback);
            }
            (self.setback, self.respite) = (setback, DOWN_TICKS + SAFE_TICKS);
            turn.effects.sound(Cue::Hurt);
        }
        if self.respite <= SAFE_TICKS && self.task().is_none() {
            return self.finish_stage(turn);
        }
        if self.deadline() == Some(0) { self.lose(Setback::Late) } else { None }
    }

    fn lose(&mut self, why: Setback) -> Option<Outcome> {
        (self.setback, self.respite) = (why, 0);
        Some(Outcome::Lost)
    }

    fn point<M: Memory>(&mut self, turn: &Turn<'_, M>, clause: &Clause, quarry: Option<Vector>) {
        self.quarry = Mark::of(quarry);
        if let Some(player) = turn.world.player(0).filter(|_| self.in_stage % SURVEY_TICKS == 1) {
            let mut nearest = Nearest::to(player.position());
            clause.tiles(turn.world, &mut |tile| nearest.offer(tile.centre()));
            self.place = Mark::of(nearest.found);
        }
    }

    fn recover<M: Memory>(&mut self, turn: &mut Turn<'_, M>) {
        self.respite -= 1;
        if self.respite == SAFE_TICKS {
            turn.restore_player(self.checkpoint == Mark::NONE);
            if let Some((player, at)) =
                turn.world.player(0).map(|player| player.id()).zip(self.checkpoint.get())
            {
                // If the place has been built over, the player stays put.
                let _ = turn.world.place(player, at);
            }
        }
    }

    fn finish_stage<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Option<Outcome> {
        let (stage, is_last) = (self.stage, self.stage == self.plan.last);
        let (mut kept, mut seconds) = (0_u32, self.time_left(stage).unwrap_or(0) / SECOND);
        for clause in self.plan.clauses.iter().filter(|clause| clause.verb == Verb::Protect) {
            if clause.stage == stage || clause.stage == 0 && is_last {
                kept = kept.saturating_add(clause.progress);
            }
        }
        self.plan.begin_deeds(stage);
        if is_last && stage > 0 {
            seconds += self.time_left(0).unwrap_or(0) / SECOND;
        }
        self.award(Prize::Stage, 1);
        self.award(Prize::Second, seconds);
        self.award(Prize::Kept, kept);
        (self.place, self.quarry) = (Mark::NONE, Mark::NONE);
        if is_last {
            self.award(Prize::Life, self.lives);
            self.respite = 0;
            // There may be no tick after this one.
            self.plan.do_deeds(turn, stage + 1);
            return Some(Outcome::Won);
        }
        let here = turn.world.player(0).and_then(|player| Tile::at(player.position()));
        self.checkpoint = Mark::of(here.map(Tile::centre));
        (self.stage, self.in_stage) = (stage + 1, 0);
        turn.effects.sound(Cue::Herald);
        None
    }
}
