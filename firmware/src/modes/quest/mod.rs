//! A game whose goals, stages, rules, speech, buttons and score all come from the scene.

mod buttons;
mod clause;
mod commands;
mod conditions;
mod deeds;
mod hope;
mod names;
mod place;
mod plan;
mod player;
mod reading;
#[cfg(feature = "authoring")]
mod review;
mod rules;
mod screen;
mod sentence;
#[cfg(feature = "authoring")]
mod skipping;
mod speech;
mod stages;
mod state;
mod syntax;
mod tally;

use clause::{Clause, Role, Sort, Verb};
use plan::{FIRST_OWN_RULE, MAX_COUNTERS, MAX_ITEM_KINDS, MAX_OWN_RULES, Plan, RuleSet};
use stages::Setback;
use state::Mark;
use tally::Hunters;
use tinyfauna_core::math::{Score, TICKS_PER_SECOND};
use tinyfauna_core::world::{Cause, Event, Input, ItemId, World};

use super::Rules;
use super::mode::Mode;
use crate::draw::Canvas;
use crate::draw::text::{Text, text};
use crate::game::effects::{Cue, Effects};
use crate::game::{Goal, Legend, Memory, Outcome, Page, Problem, Table, Turn, Words};
use crate::view::{Sight, Staging, widgets};
use crate::{Button, Buttons};

const SECOND: u32 = TICKS_PER_SECOND as u32;
/// For how long a player who has lost a life is down, and then safe.
const DOWN_TICKS: u32 = 45;
const SAFE_TICKS: u32 = 75;
/// The light moves by a percent in this many ticks.
const FADE_TICKS: u32 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Quest {
    plan: Plan,
    /// The most creatures that the scene has room for.
    room: usize,
    stage: u8,
    /// The world's ticks since the game began, and since the stage did.
    elapsed: u32,
    in_stage: u32,
    /// The ticks for which the world has stood still for speech.
    spoken: u32,
    lives: u32,
    /// Ticks until a player who has lost a life is back and can be caught again.
    respite: u32,
    setback: Setback,
    /// How the game has been decided. It ends once the last page has been read.
    verdict: Option<Outcome>,
    /// The place among the clauses of the goal that could no longer be met, or of the deed that ended the game.
    last_word: Option<u8>,
    /// That of the task that last moved.
    focus: Option<u8>,
    /// The rules that have fired, with the latest last, and those whose `when` is true.
    fired: heapless::Vec<u8, { FIRST_OWN_RULE as usize + MAX_OWN_RULES }, u8>,
    held: RuleSet,
    /// How many of each kind of item the player carries.
    bag: [u8; MAX_ITEM_KINDS],
    counters: [u16; MAX_COUNTERS],
    throws: u32,
    /// Ticks since a throw last came back.
    reloading: u32,
    /// In percent.
    light: u32,
    score: u32,
    /// Where the stage began, unless it is the first.
    checkpoint: Mark,
    /// The nearest part of the present task's place, and the nearest animal or item that it wants.
    place: Mark,
    quarry: Mark,
    /// Those whose kills count in this tick.
    hunters: Hunters,
    /// The button with several choices that was held in the last tick. It is only for drawing.
    menu: Option<Role>,
}

impl Mode for Quest {
    const NAME: &str = "quest";
    const KEYS: &[&str] = &[
        "goals", "bonus", "then", "a", "b", "x", "say", "time", "light", "stage", "places", "score", "lives",
        "throws", "reload", "won", "rule", "counters", "carries",
    ];
    const HAS_TABLES: bool = true;

    /// It is filled in where it stands, since a copy would be kilobytes of a board's stack.
    fn start(rules: &mut Rules, table: Table<'_>) -> Result<(), Problem> {
        *rules = const { Rules::Quest(Self::EMPTY) };
        if let Rules::Quest(quest) = rules { quest.set_up(&table) } else { Ok(()) }
    }

    #[cfg(feature = "authoring")]
    fn problems(table: Table<'_>) -> std::vec::Vec<Problem> {
        review::problems(&table)
    }

    #[cfg(feature = "authoring")]
    fn review(&self, review: &mut crate::game::Review<'_>) -> Result<(), Problem> {
        review::review(&self.plan, review)
    }

    fn legend(&self) -> Legend<'_> {
        self.controls()
    }

    fn interrupt(&mut self, pressed: Buttons, effects: &mut Effects) -> bool {
        let Some(speech) = self.speech() else { return false };
        self.spoken = self.spoken.wrapping_add(1);
        if pressed.contains(Button::A) {
            self.plan.clauses[speech].progress -= 1;
            effects.sound(Cue::Move);
        }
        true
    }

    fn interrupted_ticks(&self) -> u32 {
        self.spoken
    }

    fn before<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
        self.list_hunters(turn);
        if turn.world.now().is_multiple_of(FADE_TICKS) {
            self.light = self.wanted_light().clamp(self.light.saturating_sub(1), self.light + 1);
            turn.world.set_light(Score::ratio(self.light, 100));
        }
        if turn.outcome.or(self.verdict) == Some(Outcome::Won) || (1..=SAFE_TICKS).contains(&self.respite) {
            turn.restore_player(false);
        }
        if self.respite > SAFE_TICKS || self.verdict.is_some() {
            return Input::new();
        }
        if self.throws < self.plan.throws && self.plan.reload > 0 {
            self.reloading = (self.reloading + 1) % self.plan.reload;
            self.throws += u32::from(self.reloading == 0);
        }
        self.obey_buttons(turn)
    }

    fn on_event(&mut self, event: Event, effects: &mut Effects) {
        match event {
            Event::Died { species, position, cause: Cause::Killed(Some(killer)), .. }
                if self.hunters.contains(&killer) =>
            {
                self.credit(Verb::Hunt, (Sort::Species, species.index() as u8), position, effects);
            }
            Event::Called { call, .. } => _ = self.note(Verb::Hear, (Sort::Call, call.index() as u8), None),
            _ => {}
        }
    }

    fn after<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Option<Outcome> {
        let blocked = self.do_deeds(turn);
        if turn.outcome.is_none() {
            self.judge(turn, &blocked);
        }
        self.verdict.filter(|_| self.speech().is_none())
    }

    #[cfg(feature = "authoring")]
    fn skip_stage<M: Memory>(&mut self, turn: &mut Turn<'_, M>, moves_player: bool) -> bool {
        if moves_player {
            self.put_player_at_goal(turn.world);
        }
        self.pass_stage(turn)
    }

    #[cfg(feature = "authoring")]
    fn stages(&self) -> (u32, u32) {
        (self.stage.max(1).into(), self.plan.last.max(1).into())
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn goal(&self) -> Option<Goal<'_>> {
        self.task().map(|task| self.shown(task))
    }

    fn nth_task(&self, place: usize) -> Option<Goal<'_>> {
        self.tasks().nth(place).map(|task| self.shown(task))
    }

    fn carried(&self, kind: ItemId) -> u32 {
        self.bag.get(kind.index()).copied().unwrap_or(0).into()
    }

    fn page<'s>(&self, scene: &'s [u8]) -> Option<Page<'s>> {
        self.present_page(scene)
    }

    fn write(&self, out: &mut dyn FnMut(u32)) {
        self.write_state(out);
    }

    fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
        self.read_state(words)
    }

    fn staging<M: Memory>(&self, _world: &World<M>, _outcome: Option<Outcome>) -> Staging {
        // A player who is safe blinks.
        Staging { shows_player: self.respite > SAFE_TICKS || self.respite & 4 == 0, ..Staging::PLAIN }
    }

    fn draw<M: Memory>(&self, canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, _speed: u8) {
        screen::draw(canvas, sight, self);
    }

    fn ending<M: Memory>(&self, sight: &Sight<'_, M>) -> (&'static str, Text) {
        let last = self.last_word.and_then(|index| self.plan.clauses.get(usize::from(index)));
        let words = last.map(|clause| self.plan.words(clause.words));
        if sight.outcome != Some(Outcome::Won) {
            let words = words.or(self.goal().map(|goal| goal.words)).unwrap_or("");
            return (self.setback.heading(), Text::new(&*widgets::capitalised(words)));
        }
        match words.filter(|words| !words.is_empty()).unwrap_or(self.plan.words(self.plan.won)) {
            "" => ("Well done!", text!("It took {}", &*widgets::clock(self.elapsed / SECOND))),
            words => ("Well done!", Text::new(words)),
        }
    }
}

impl Quest {
    const EMPTY: Self = Self {
        plan: Plan::EMPTY,
        room: 1,
        stage: 0,
        elapsed: 0,
        in_stage: 0,
        spoken: 0,
        lives: 0,
        respite: 0,
        setback: Setback::Caught,
        verdict: None,
        last_word: None,
        focus: None,
        fired: heapless::Vec::new(),
        held: RuleSet(0),
        bag: [0; MAX_ITEM_KINDS],
        counters: [0; MAX_COUNTERS],
        throws: 0,
        reloading: 0,
        light: 0,
        score: 0,
        checkpoint: Mark::NONE,
        place: Mark::NONE,
        quarry: Mark::NONE,
        hunters: Hunters::new(),
        menu: None,
    };

    #[inline(never)]
    fn set_up(&mut self, table: &Table<'_>) -> Result<(), Problem> {
        table.require_player()?;
        self.plan.read(table, &mut Err)?;
        self.plan.finish(table, &mut Err)?;
        self.room = table.room();
        self.lives = self.plan.lives;
        self.throws = self.plan.throws;
        self.stage = self.plan.last.min(1);
        self.light = self.wanted_light();
        Ok(())
    }

    /// The clauses of the game and of the present stage.
    fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.plan.clauses.iter().filter(|clause| clause.rule == 0 || clause.rule == self.stage)
    }

    /// The goals that the stage waits for.
    fn tasks(&self) -> impl Iterator<Item = &Clause> {
        self.clauses().filter(|clause| clause.is_task())
    }

    /// The task that last moved, or if that is done the first that is not.
    #[inline(never)]
    fn task(&self) -> Option<&Clause> {
        let moved = self.focus.and_then(|index| self.plan.clauses.get(usize::from(index)));
        let unmet =
            moved.into_iter().chain(self.tasks()).find(|task| task.rule == self.stage && !task.is_met());
        unmet.filter(|_| self.verdict != Some(Outcome::Won))
    }

    #[inline(never)]
    fn shown(&self, task: &Clause) -> Goal<'_> {
        let (done, needed) = if task.is_negated {
            (task.is_met().into(), 1)
        } else {
            (task.progress.min(task.needed()), task.needed())
        };
        Goal { stage: self.stage.max(1).into(), words: self.plan.words(task.words), done, needed }
    }
}
