use core::fmt;

use super::event::Event;
use super::input::Input;
use super::scene::Scene;
use super::store::{Clock, Layout, Pooled, Pools, Region, Tables, View};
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
    /// The scene at its first tick.
    ///
    /// # Errors
    ///
    /// If the memory is too small, which is then given back.
    pub fn new(scene: Scene<'_>, seed: u32, mut memory: M) -> Result<Self, TooSmall<M>> {
        let layout = setup::layout(&scene);
        match memory.as_mut().get_mut(..layout.words()) {
            Some(block) => {
                let clock = setup::fill(block, &layout, &scene, seed);
                Ok(Self { layout, clock, is_index_stale: false, memory })
            }
            None => Err(TooSmall { needed: layout.words(), memory }),
        }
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
        let copy = other.copy_into(self.memory.as_mut());
        let World { layout, clock, is_index_stale, memory: _ } =
            copy.map_err(|error| TooSmall { needed: error.needed, memory: () })?;
        self.layout = layout;
        self.clock = clock;
        self.is_index_stale = is_index_stale;
        Ok(())
    }

    /// Passes one thirtieth of a second. Each input drives a player; one with none stands still.
    pub fn tick(&mut self, inputs: &[Input]) {
        self.tick_with(inputs, |_| {});
    }

    /// The same as [`tick`](Self::tick), and reports what happens.
    pub fn tick_with(&mut self, inputs: &[Input], mut on_event: impl FnMut(Event)) {
        if core::mem::take(&mut self.is_index_stale) {
            tick::index(&mut self.pools());
        }
        tick::run(&mut self.pools(), inputs, &mut on_event);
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
    pub(super) fn read<T>(&self, read: impl FnOnce(View<'_>) -> T) -> T {
        let (region, tables) = (self.block(), &Tables::of(self.block()));
        read(View { tables, clock: &self.clock, animals: region.pool(), tiles: region.pool(), region })
    }
}

impl<M> fmt::Debug for World<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("World").field("now", &self.clock.now).finish_non_exhaustive()
    }
}

/// The memory given to a [`World`] cannot hold the scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TooSmall<M> {
    needed: usize,
    memory: M,
}

impl<M> TooSmall<M> {
    /// How many words the scene needs.
    pub const fn needed(&self) -> usize {
        self.needed
    }

    /// Gives the memory back.
    pub fn into_memory(self) -> M {
        self.memory
    }
}

impl<M> fmt::Debug for TooSmall<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("TooSmall").field("needed", &self.needed).finish_non_exhaustive()
    }
}

impl<M> fmt::Display for TooSmall<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the scene needs {} words of memory", self.needed)
    }
}

impl<M> core::error::Error for TooSmall<M> {}
