use core::any::Any;
use core::fmt;

use super::engine::{Engine, Linked};
use super::event::Event;
use super::input::Input;
use super::scene::Scene;
use super::start_error::{Problem, StartError, TooSmall};
use super::store::{Clock, Layout, Plan, Pooled, Pools, Region, Tables, WorldView};
use super::{setup, tick};

/// A running scene. The [module](super) has an example.
///
/// `M` is its memory: a `Vec<u32>` on a desktop, or a `&'static mut [u32]` on a board. It copies what it
/// needs from the scene. More memory than [`Scene::memory_words`] changes nothing.
#[derive(Clone)]
pub struct World<M> {
    pub(super) layout: Layout,
    pub(super) clock: Clock,
    /// A command has moved, added or removed someone since the last tick listed who is where.
    pub(super) is_index_stale: bool,
    pub(super) memory: M,
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// The scene at its first tick, on the [whole engine](Engine::WHOLE). Stand-ins run for any steps and factors that it
    /// leaves to a game.
    ///
    /// # Errors
    ///
    /// If the memory is too small, which is then given back.
    pub fn new(scene: Scene<'_>, seed: u32, memory: M) -> Result<Self, TooSmall<M>> {
        let mut world = Self::unstarted(memory);
        match world.restart(&scene, Engine::WHOLE, seed) {
            Ok(()) => Ok(world),
            Err(_) => Err(TooSmall { needed: scene.memory_words(), memory: world.memory }),
        }
    }

    /// The same on another engine: one with only the parts that the scene uses, or with a [game](super::skill).
    ///
    /// # Errors
    ///
    /// If the memory is too small, or the scene uses something that the engine lacks. The error names that.
    pub fn with(scene: Scene<'_>, engine: Engine, seed: u32, memory: M) -> Result<Self, StartError<M>> {
        let mut world = Self::unstarted(memory);
        match world.restart(&scene, engine, seed) {
            Ok(()) => Ok(world),
            Err(problem) => Err(StartError::new(problem, world.memory)),
        }
    }

    /// A world of no scene, which must [`restart`](Self::restart) before anything else. It is for bindings that make a world
    /// where it is to stay.
    #[doc(hidden)]
    pub const fn unstarted(memory: M) -> Self {
        Self { layout: Layout::empty(), clock: Clock::START, is_index_stale: false, memory }
    }

    /// Starts a scene in the memory that it has. This takes less stack than making another world.
    ///
    /// # Errors
    ///
    /// As for [`with`](Self::with). The world is then unchanged.
    pub fn restart<'a>(&mut self, scene: &Scene<'a>, engine: Engine, seed: u32) -> Result<(), Problem<'a>> {
        self.lay_out(scene, &engine)?;
        self.clock = Clock::START;
        self.is_index_stale = false;
        setup::fill(
            &mut self.memory.as_mut()[..self.layout.words()],
            &mut self.layout,
            &mut self.clock,
            scene,
            seed,
        );
        Ok(())
    }

    /// Out of line, so that the stack that it takes is given back.
    #[inline(never)]
    fn lay_out<'a>(&mut self, scene: &Scene<'a>, engine: &Engine) -> Result<(), Problem<'a>> {
        let (engine, plan) = (Linked::new(engine), &mut Plan::new(None));
        setup::measure(scene, &engine, plan).map_err(Problem::Lacks)?;
        if self.memory.as_ref().len() < plan.words() {
            return Err(Problem::TooSmall(plan.words()));
        }
        self.layout.engine = engine;
        self.layout.follow(scene, plan);
        Ok(())
    }

    /// Gives the memory back, for the next world.
    pub fn into_memory(self) -> M {
        self.memory
    }

    /// Becomes an exact copy of another world, of any scene, in the memory that it has. It is one copy of
    /// the scene's [words](Scene::memory_words), and so is the way to save and load for rollback.
    ///
    /// # Errors
    ///
    /// If its memory is too small. It is then unchanged.
    pub fn copy_from(&mut self, other: &World<impl AsRef<[u32]>>) -> Result<(), TooSmall<()>> {
        let needed = other.layout.words();
        let block = self.memory.as_mut().get_mut(..needed).ok_or(TooSmall { needed, memory: () })?;
        block.copy_from_slice(&other.memory.as_ref()[..needed]);
        self.layout = other.layout;
        self.clock = other.clock;
        self.is_index_stale = other.is_index_stale;
        Ok(())
    }

    /// Passes one thirtieth of a second. Each input drives a player; one with none stands still.
    pub fn tick(&mut self, inputs: &[Input]) {
        self.tick_with(inputs, |_| {});
    }

    /// The same as [`tick`](Self::tick), and reports what happens.
    pub fn tick_with(&mut self, inputs: &[Input], mut on_event: impl FnMut(Event)) {
        self.run(None, inputs, &mut on_event);
    }

    /// The same as [`tick_with`](Self::tick_with), and lets a game's own [steps and factors](super::skill) at its data.
    pub fn tick_game(&mut self, game: &mut dyn Any, inputs: &[Input], mut on_event: impl FnMut(Event)) {
        self.run(Some(game), inputs, &mut on_event);
    }

    fn run(&mut self, game: Option<&mut dyn Any>, inputs: &[Input], listener: &mut dyn FnMut(Event)) {
        let is_index_stale = core::mem::take(&mut self.is_index_stale);
        let pools = &mut self.pools();
        pools.listener = Some(listener);
        pools.game = game;
        if is_index_stale {
            tick::index(pools);
        }
        tick::run(pools, inputs);
    }

    pub(super) fn pools(&mut self) -> Pools<'_> {
        Pools::open(Region::whole(&self.layout, self.memory.as_mut()), &mut self.clock)
    }
}

impl<M: AsRef<[u32]>> World<M> {
    /// An exact copy in other memory, whatever that holds now. Unlike `clone`, it needs no heap.
    ///
    /// # Errors
    ///
    /// If the memory is too small, which is then given back.
    pub fn copy_into<N: AsMut<[u32]>>(&self, mut memory: N) -> Result<World<N>, TooSmall<N>> {
        let needed = self.layout.words();
        let Some(block) = memory.as_mut().get_mut(..needed) else { return Err(TooSmall { needed, memory }) };
        block.copy_from_slice(&self.memory.as_ref()[..needed]);
        Ok(World { layout: self.layout, clock: self.clock, is_index_stale: self.is_index_stale, memory })
    }

    #[inline]
    pub(super) fn block(&self) -> Region<'_, &[u32]> {
        Region::whole(&self.layout, self.memory.as_ref())
    }

    #[inline]
    pub(super) fn pool<T: Pooled>(&self) -> &[T] {
        self.block().pool()
    }

    /// Calls `read` with a view of everything.
    #[inline]
    pub(super) fn read<T>(&self, read: impl FnOnce(WorldView<'_>) -> T) -> T {
        let (region, tables) = (self.block(), &Tables::of(self.block()));
        read(WorldView { tables, clock: &self.clock, creatures: region.pool(), tiles: region.pool(), region })
    }
}

impl<M> fmt::Debug for World<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("World").field("now", &self.clock.now).finish_non_exhaustive()
    }
}
