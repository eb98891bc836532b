//! One run of a scene.

mod drawing;
#[cfg(feature = "authoring")]
mod reviewing;
mod snapshot;

use core::fmt;
use core::ops::Deref;

#[cfg(feature = "authoring")]
pub use reviewing::{problems, review};
use tinyfauna_core::Hasher;
use tinyfauna_core::world::{CreatureId, Event, ItemId, Scene, World};

use crate::game::effects::{Cue, Effect, Effects};
use crate::game::setup::Setup;
use crate::game::{Goal, Outcome, Page, Problem, Turn};
use crate::modes::Rules;
use crate::{Button, Buttons, ScreenSize};

/// Checks a scene's `[game]` table and its sprite names, which the core does not look into.
///
/// # Errors
///
/// The first problem, with its line in the scene file.
pub fn check(scene: Scene<'_>) -> Result<(), Problem> {
    Rules::empty().start(&scene)?;
    Setup::empty().read(scene)
}

/// One run of a scene: a world and the rules of its game, with no menus.
///
/// Its state is a pure function of the scene, the seed and the buttons. A tick never draws or hashes.
///
/// ```
/// use tinyfauna_firmware::{BuiltIn, Button, Session};
///
/// let scene = BuiltIn::ALL[0].scene()?;
/// let mut session = Session::new(scene, 7, vec![0; scene.memory_words()])?;
/// let mut twin = session.clone();
/// session.tick(Button::Right.into());
/// twin.tick(Button::Right.into());
/// assert_eq!(session.hash(), twin.hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Session<M> {
    world: World<M>,
    pub(crate) setup: Setup,
    pub(crate) rules: Rules,
    pub(crate) effects: Effects,
    seed: u32,
    held: Buttons,
    outcome: Option<Outcome>,
    size: ScreenSize,
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> Session<M> {
    /// Starts a scene in `memory`, which must be at least [`Scene::memory_words`] long.
    ///
    /// `seed` is used as it is given, even if the scene names one.
    ///
    /// # Errors
    ///
    /// If the scene fails [`check`](crate::check) or the memory is too small. The error holds the memory.
    pub fn new(scene: Scene<'_>, seed: u32, memory: M) -> Result<Self, StartError<M>> {
        let mut session = Self::around(Self::new_world(scene, seed, memory)?, seed);
        match session.set_up(&scene) {
            Ok(()) => Ok(session),
            Err(problem) => Err(StartError { problem, memory: session.into_memory() }),
        }
    }

    /// The first of the three steps of [`new`](Self::new). The app takes them apart to spare the stack.
    #[inline(never)]
    pub(crate) fn new_world(scene: Scene<'_>, seed: u32, memory: M) -> Result<World<M>, StartError<M>> {
        let available = memory.as_ref().len() * 4;
        World::new(scene, seed, memory).map_err(|error| {
            let needed = error.needed().saturating_mul(4);
            let message = format_args!("the world needs {needed} bytes of memory and there are {available}");
            StartError { problem: Problem::new(None, message), memory: error.into_memory() }
        })
    }

    /// A session that may be used only once it is [set up](Self::set_up).
    pub(crate) fn around(world: World<M>, seed: u32) -> Self {
        let (setup, rules, effects) = (Setup::empty(), Rules::empty(), Effects::default());
        Self {
            world,
            setup,
            rules,
            effects,
            seed,
            held: Buttons::NONE,
            outcome: None,
            size: ScreenSize::STANDARD,
        }
    }

    pub(crate) fn set_up(&mut self, scene: &Scene<'_>) -> Result<(), Problem> {
        self.rules.start(scene)?;
        self.setup.read(*scene)
    }

    /// Advances a thirtieth of a second. The animals live on after the game is won or lost.
    pub fn tick(&mut self, buttons: Buttons) {
        self.advance(buttons, &mut |_| {});
    }

    /// As [`tick`](Self::tick), and reports what happens in the world.
    pub fn tick_with(&mut self, buttons: Buttons, mut on_event: impl FnMut(Event)) {
        self.advance(buttons, &mut on_event);
    }

    /// Has a game go on to its next stage as if this one had been won, even if it was lost. It says whether there is one. If
    /// not, what follows the last stage happens.
    #[cfg(feature = "authoring")]
    pub fn skip_stage(&mut self) -> bool {
        self.pass_stage(false)
    }

    /// Takes a quest on to a later stage, counted from 1, and says whether it is there. The deeds of the stages before
    /// it are done, and the player is put in the last place that they have it reach.
    #[cfg(feature = "authoring")]
    pub fn go_to_stage(&mut self, stage: u32) -> bool {
        let (mut now, last) = self.rules.stages();
        while now < stage && stage <= last && self.pass_stage(true) {
            now += 1;
        }
        now == stage
    }

    /// How many stages its game has.
    #[cfg(feature = "authoring")]
    pub fn stages(&self) -> u32 {
        self.rules.stages().1
    }

    #[cfg(feature = "authoring")]
    fn pass_stage(&mut self, moves_player: bool) -> bool {
        let Self { world, rules, effects, .. } = self;
        let has_next = rules.skip_stage(
            &mut Turn { world, effects, held: Buttons::NONE, pressed: Buttons::NONE, outcome: None },
            moves_player,
        );
        self.outcome = if has_next { None } else { self.outcome };
        has_next
    }

    fn advance(&mut self, buttons: Buttons, on_event: &mut dyn FnMut(Event)) {
        let held = if self.outcome.is_some() { Buttons::NONE } else { buttons.without(Button::Y.into()) };
        let pressed = held.without(core::mem::replace(&mut self.held, held));
        let Self { world, rules, effects, setup, .. } = self;
        effects.begin_tick();
        if rules.interrupt(pressed, effects) {
            return;
        }

        let mut turn = Turn { world, effects, held, pressed, outcome: self.outcome };
        let input = rules.before(&mut turn);

        let player = turn.world.player(0).map(|player| player.id()).filter(|_| turn.outcome.is_none());
        // Effects whose place is known only after the tick. Any more than this holds go undrawn.
        let mut marked = heapless::Vec::<(Effect, CreatureId), 8>::new();
        turn.world.tick_with(&[input], |event| {
            let effects = &mut *turn.effects;
            match event {
                Event::Bit { target, .. } | Event::Hit { target, .. } => {
                    let _ = marked.push((Effect::Wound(target), target));
                    if Some(target) == player {
                        effects.sound(Cue::Hurt);
                    }
                }
                Event::Called { creature, .. } => {
                    let _ = marked.push((Effect::Call, creature));
                }
                Event::Cued { .. } | Event::Trained { .. } | Event::Learnt { .. } => {
                    if let Some(effect) = Effect::of_learning(&event) {
                        let _ = marked.push((effect, event.creature()));
                    }
                }
                Event::Died { species, position, .. } => {
                    let is_ship = setup.looks.species(species).is_ship();
                    effects.show(if is_ship { Effect::Explosion } else { Effect::Death }, position);
                }
                Event::Rolled { target, attacks: true, .. }
                | Event::Windup { target, .. }
                | Event::FoundTrail { owner: target, .. }
                    if Some(target) == player =>
                {
                    effects.sound(Cue::Hunted);
                }
                Event::Fired { creature, .. } if Some(creature) == player => effects.sound(Cue::Shoot),
                _ => {}
            }
            rules.on_event(event, effects);
            on_event(event);
        });
        for &(effect, id) in &marked {
            if let Some(creature) = turn.world.creature(id) {
                turn.effects.show(effect, creature.position());
            }
        }

        if let (Some(outcome), None) = (rules.after(&mut turn), self.outcome) {
            turn.effects.sound(if outcome == Outcome::Won { Cue::Won } else { Cue::Lost });
            self.outcome = Some(outcome);
        }
    }

    /// The ticks so far. The world's own count leaves out those for which it stood still behind a [`page`](Self::page).
    pub fn now(&self) -> u32 {
        self.world.now().wrapping_add(self.rules.interrupted_ticks())
    }

    /// The seed that it started from.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// A hash of the world and the game, the same on every machine under the same [`RULES`](crate::RULES).
    pub fn hash(&self) -> u32 {
        let mut hasher = Hasher::new();
        hasher.write(self.world.hash());
        self.write_state(&mut |word| hasher.write(word));
        hasher.finish()
    }

    /// Lists everything but the world.
    fn write_state(&self, out: &mut dyn FnMut(u32)) {
        out(self.seed);
        out(self.held.bits().into());
        out(Outcome::number(self.outcome));
        self.rules.write(out);
    }

    /// How the game ended, once it has. A lesson never ends.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The heading and the line of the card that says why the game ended, such as `("Too few left", "Gather a gem")`.
    pub fn ending(&self) -> Option<(&'static str, impl Deref<Target = str> + use<M>)> {
        self.outcome.map(|_| self.rules.ending(&self.sight()))
    }

    /// The points so far. In `life` they are the seconds for which every species has lasted.
    pub fn score(&self) -> u32 {
        self.rules.score()
    }

    /// What a [quest](crate::Goal) is waiting for. Other games, and a quest that has been won, have nothing.
    pub fn goal(&self) -> Option<Goal<'_>> {
        self.rules.goal()
    }

    /// All that a quest's stage waits for, met or not, as the pause menu lists it.
    pub fn tasks(&self) -> impl Iterator<Item = Goal<'_>> {
        (0..).map_while(|place| self.rules.nth_task(place))
    }

    /// How many of a kind of item a quest's player carries.
    pub fn carried(&self, kind: ItemId) -> u32 {
        self.rules.carried(kind)
    }

    /// The page of speech that a quest is showing. The world stands still until a press of A has turned the last.
    pub fn page(&self) -> Option<Page<'_>> {
        self.rules.page(self.setup.scene())
    }

    /// Each control and what it does now, such as `("A", "sprint")`.
    pub fn legend(&self) -> impl Iterator<Item = (&str, &str)> {
        self.rules.legend().into_iter()
    }

    /// The world, to look at.
    pub fn world(&self) -> &World<M> {
        &self.world
    }

    /// The world, to change between ticks. A replay must make the same changes at the same ticks.
    pub fn world_mut(&mut self) -> &mut World<M> {
        &mut self.world
    }

    /// Ends the run and gives its memory back.
    pub fn into_memory(self) -> M {
        self.world.into_memory()
    }
}

impl<M> fmt::Debug for Session<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scene = &*self.setup.name;
        out.debug_struct("Session").field("scene", &scene).field("seed", &self.seed).finish_non_exhaustive()
    }
}

/// Why a [`Session`] could not start, and the memory that it was offered.
pub struct StartError<M> {
    problem: Problem,
    memory: M,
}

impl<M> StartError<M> {
    /// What is wrong.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Gives the memory back.
    pub fn into_memory(self) -> M {
        self.memory
    }
}

impl<M> fmt::Debug for StartError<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("StartError").field(&self.problem).finish()
    }
}

impl<M> fmt::Display for StartError<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem.fmt(out)
    }
}

impl<M> core::error::Error for StartError<M> {}
