//! A game's table of steps and factors, and the skill that runs its steps.

use core::any::Any;
use core::panic::RefUnwindSafe;

use bytemuck::Zeroable;

use super::SkillId;
use super::answer::{Answer, Status};
use super::blow::{Blow, Referee};
use super::context::Context;
use super::effects::Effects;
use super::skill::{Skill, SkillCode};
use super::state::Words;
use crate::math::Score;
use crate::world::action::Action;
use crate::world::creature::Creature;
use crate::world::event::Failure;
use crate::world::store::{GameAnswer, GameFactorData, GameState, MaybeU16, Pools, Stage, WorldView};

/// A game's code for the steps and factors that its scenes leave to it, and for blows. Names match in any letter case.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    steps: &'static [GameStep],
    factors: &'static [GameFactor],
    judge: fn(&mut Blow<'_>),
}

impl Game {
    /// A table of up to 255 of each.
    pub const fn new(steps: &'static [GameStep], factors: &'static [GameFactor]) -> Self {
        Self { steps, factors, judge: |_| {} }
    }

    /// Has a function decide what each [`Blow`] does.
    #[must_use]
    pub const fn with_judge(self, judge: fn(&mut Blow<'_>)) -> Self {
        Self { judge, ..self }
    }
}

/// A step of a [`Game`].
#[derive(Clone, Copy, Debug)]
pub struct GameStep {
    name: &'static str,
    version: u8,
    code: SkillCode,
}

impl GameStep {
    /// The skill that runs the step with a name.
    pub const fn new<S: Skill>(name: &'static str) -> Self {
        Self { name, version: S::VERSION, code: SkillCode::of::<S>() }
    }
}

/// A factor of a [`Game`].
#[derive(Clone, Copy, Debug)]
pub struct GameFactor {
    name: &'static str,
    answer: fn(&mut Question<'_>) -> Score,
}

impl GameFactor {
    /// The function that answers the factor with a name. It is asked whenever a creature that reads the factor thinks.
    pub const fn new(name: &'static str, answer: fn(&mut Question<'_>) -> Score) -> Self {
        Self { name, answer }
    }
}

/// Whom a [`GameFactor`] is asked about.
pub struct Question<'a> {
    world: &'a WorldView<'a>,
    slot: usize,
    game: Option<&'a mut dyn Any>,
}

impl<'a> Question<'a> {
    /// The creature that is thinking.
    pub fn me(&self) -> Creature<'a> {
        Creature::in_a_tick(&self.world.creatures[self.slot], self.world)
    }

    /// How many ticks have passed.
    pub const fn now(&self) -> u32 {
        self.world.clock.now
    }

    /// What the game has passed to [`tick_game`](crate::world::World::tick_game), if it is of this type.
    pub fn game<T: Any>(&mut self) -> Option<&mut T> {
        self.game.as_deref_mut()?.downcast_mut()
    }
}

/// A table of steps and factors by their places, which a [`Game`] is. Only a binding for another language needs another.
pub trait GameCode: Sync + RefUnwindSafe {
    /// The name of a step, or none after the last.
    fn step_name(&self, step: u8) -> Option<&str>;
    /// Its [`Skill::VERSION`].
    fn version(&self, step: u8) -> u8;
    /// [`Skill::start`] if it `is_new`, with words that are zeros, and then [`Skill::plan`].
    fn plan(&self, step: u8, is_new: bool, state: &mut Words, context: &mut Context<'_>) -> Status;
    /// [`Skill::run`].
    fn run(&self, step: u8, state: &mut Words, context: &mut Context<'_>) -> Answer;
    /// [`Skill::act`].
    fn act(&self, step: u8, state: &mut Words, effects: &mut Effects<'_>) -> Status;
    /// The name of a factor, or none after the last.
    fn factor_name(&self, factor: u8) -> Option<&str>;
    /// Its value for a creature.
    fn answer(&self, factor: u8, question: &mut Question<'_>) -> Score;
    /// Decides what a blow does.
    fn judge(&self, blow: &mut Blow<'_>);
    #[doc(hidden)]
    fn referee(&self) -> Referee {
        Referee::CODE
    }
}

impl GameCode for Game {
    fn step_name(&self, step: u8) -> Option<&str> {
        Some(self.steps.get(usize::from(step))?.name)
    }

    fn version(&self, step: u8) -> u8 {
        self.steps[usize::from(step)].version
    }

    fn plan(&self, step: u8, _: bool, state: &mut Words, context: &mut Context<'_>) -> Status {
        (self.steps[usize::from(step)].code.plan)(state, context)
    }

    fn run(&self, step: u8, state: &mut Words, context: &mut Context<'_>) -> Answer {
        (self.steps[usize::from(step)].code.run)(state, context)
    }

    fn act(&self, step: u8, state: &mut Words, effects: &mut Effects<'_>) -> Status {
        (self.steps[usize::from(step)].code.act)(state, effects)
    }

    fn factor_name(&self, factor: u8) -> Option<&str> {
        Some(self.factors.get(usize::from(factor))?.name)
    }

    fn answer(&self, factor: u8, question: &mut Question<'_>) -> Score {
        (self.factors[usize::from(factor)].answer)(question)
    }

    fn judge(&self, blow: &mut Blow<'_>) {
        (self.judge)(blow);
    }
}

/// Runs the game's step whose place is the step's subject. That keeps its state in a column, and this what it looks like.
pub(super) struct OfTheGame;

impl OfTheGame {
    /// Calls the game's skill, unless the game has ended the step.
    fn call<T>(
        look: &mut Action,
        context: &mut Context<'_>,
        entry: impl FnOnce(&dyn GameCode, &mut Words, &mut Context<'_>) -> T,
    ) -> Result<T, Status> {
        let game = context.creature.engine().game().ok_or(Status::Failed(Failure::Refused))?;
        let fresh = GameState { version: version(game, context.step.subject), ..GameState::zeroed() };
        let mut state = context.creature.cell::<GameState>().filter(|_| !context.is_new).unwrap_or(fresh);
        state.verdict().map_or(Ok(()), |verdict| Err(Status::from(verdict)))?;
        context.notes.action = *look;
        let answer = entry(game, &mut state.words, context);
        *look = context.notes.action;
        context.rarer_notes().game = Some(state);
        Ok(answer)
    }
}

fn version(game: &dyn GameCode, step: u8) -> MaybeU16 {
    MaybeU16::of(Some(game.version(step).into()))
}

impl Skill for OfTheGame {
    type State = Action;

    fn start(_: &mut Context<'_>) -> Action {
        Action::Own
    }

    fn plan(look: &mut Action, context: &mut Context<'_>) -> Status {
        let (step, is_new) = (context.step.subject, context.is_new);
        Self::call(look, context, |game, words, context| game.plan(step, is_new, words, context))
            .unwrap_or_else(|ending| ending)
    }

    fn run(look: &mut Action, context: &mut Context<'_>) -> Answer {
        let step = context.step.subject;
        Self::call(look, context, |game, words, context| game.run(step, words, context))
            .unwrap_or_else(|ending| Answer::STAND.with_status(ending))
    }

    fn act(_: &mut Action, effects: &mut Effects<'_>) -> Status {
        let Some((game, mut state)) =
            effects.pools.engine().game().zip(effects.pools.cell::<GameState>(effects.slot).copied())
        else {
            return Status::Failed(Failure::Refused);
        };
        let status = game.act(effects.step.subject, &mut state.words, effects);
        effects.pools.put(effects.slot, state);
        status
    }

    fn action(look: &Action) -> Action {
        *look
    }
}

/// After a snapshot is read: starts again each game's step whose state another skill wrote, be that a stand-in, the real
/// one or another version of it.
pub(crate) fn restart_foreign_steps(pools: &mut Pools<'_>) {
    let game = pools.engine().game();
    for slot in 0..pools.creatures.len() {
        let creature = pools.creature(slot);
        let Some(state) = creature.cell::<GameState>() else { continue };
        let own = creature.step().filter(|step| step.skill() == Some(SkillId::Game)).zip(game);
        let expected = own.map_or(MaybeU16::of(None), |(step, game)| version(game, step.subject));
        let is_on_one = creature.game_step().is_some() && creature.me.mind.intent.reaction.is(Stage::InStep);
        let is_foreign = is_on_one && state.version != expected;
        if is_foreign {
            let mind = &mut pools.creatures[slot].mind;
            mind.break_off();
            mind.intent.reaction.set_stage(Stage::BetweenSteps);
        }
        // A stand-in writes no version, so none may be left from the real step.
        if is_foreign || game.is_none() {
            pools.put(slot, GameState::zeroed());
        }
    }
}

/// Asks the game for its factors.
pub(crate) struct GameFactors {
    pub(crate) ask: fn(&mut Pools<'_>, usize),
}

impl GameFactors {
    pub(crate) const SYSTEM: Self = Self { ask };
}

fn ask(pools: &mut Pools<'_>, slot: usize) {
    let (read, mut data) = (pools.creature(slot).interests().game_factors, pools.game.take());
    for place in (0..pools.column::<GameAnswer>(slot).len()).filter(|place| read >> place & 1 != 0) {
        let code = pools.engine().game().zip(pools.tables.get::<GameFactorData>(place).code.get());
        let answer = code.map(|(game, code)| {
            game.answer(code, &mut Question { world: &pools.view(), slot, game: data.as_deref_mut() })
        });
        pools.column::<GameAnswer>(slot)[place].value = MaybeU16::of(answer.map(Score::to_bits));
    }
    pools.game = data;
}

impl core::fmt::Debug for Question<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Question").finish_non_exhaustive()
    }
}
