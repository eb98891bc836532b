//! Counts of what ticks do, from which a tool can tell how long they would take on another machine.
//!
//! The code that does a task counts it. Without the `work` feature, that compiles to nothing.

/// A piece of work that takes about as long each time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[non_exhaustive]
pub enum Task {
    /// A species has room for a creature.
    Slot,
    /// A creature is alive.
    Body,
    /// Its move takes more than its last step again.
    Move,
    /// It feels for others.
    Feel,
    /// Someone or something is checked for being near.
    Brush,
    /// Someone pushes it.
    Push,
    /// Its step is asked for a course.
    Course,
    /// That steers for a place.
    Steering,
    /// It looks round.
    Look,
    /// A look goes over a square of the map.
    Square,
    /// A look takes in a neighbour.
    Neighbour,
    /// It tries its senses on someone.
    Sighting,
    /// It thinks.
    Thought,
    /// A thought weighs a reaction.
    Reaction,
    /// A reaction reads a factor.
    Factor,
    /// A thought looks for a reaction's target.
    Target,
    /// A line of sight or of travel crosses a tile.
    Line,
    /// A search for a terrain goes over a tile.
    Ground,
    /// A look takes in an item.
    Item,
    /// A step has an effect.
    Effect,
    /// A shot flies a few pixels.
    Hop,
    /// A unit of path search.
    Search,
    /// A game goes over a slot, in a list of all the creatures.
    Listing,
}

/// Counts a task some number of times.
#[inline(always)]
pub(crate) fn note(task: Task, times: usize) {
    #[cfg(feature = "work")]
    counting::RUNNING.with(|all| all[task as usize].update(|count| count.wrapping_add(times as u32)));
    let _ = (task, times);
}

/// Puts what has been counted since the last call down to a species.
#[inline(always)]
pub(crate) fn charge(species: usize) {
    #[cfg(feature = "work")]
    counting::charge(species);
    let _ = species;
}

#[cfg(feature = "work")]
pub use counting::{Tasks, count};

#[cfg(feature = "work")]
mod counting {
    use core::cell::{Cell, RefCell};
    use core::ops::Index;
    use std::vec::Vec;

    use strum::VariantArray;

    use super::Task;

    const TASKS: usize = Task::VARIANTS.len();

    std::thread_local! {
        pub(super) static RUNNING: [Cell<u32>; TASKS] = const { [const { Cell::new(0) }; TASKS] };
        static IS_WANTED: Cell<bool> = const { Cell::new(false) };
        static CHARGED: RefCell<Vec<Tasks>> = const { RefCell::new(Vec::new()) };
    }

    impl Task {
        /// Every task.
        pub const ALL: &[Self] = Self::VARIANTS;
    }

    /// How many times each task has been done.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Tasks([u32; TASKS]);

    impl Index<Task> for Tasks {
        type Output = u32;

        fn index(&self, task: Task) -> &u32 {
            &self.0[task as usize]
        }
    }

    /// Runs some code, and gives the work that worlds did in it on this thread, for each species in order. That of a game's
    /// own calls is the players'.
    ///
    /// ```
    /// use tinyfauna_core::work::{self, Task};
    /// use tinyfauna_core::world::World;
    ///
    /// let compiled = tinyfauna_core::authoring::Source::new("pen.toml", r#"
    ///     map.tiles = "h..h"
    ///     species.hen.think = 4
    ///     spawn = [{ species = "hen", marker = "h" }]
    /// "#).compile()?;
    /// let mut world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()])?;
    /// let hens = work::count(|| (0..100).for_each(|_| world.tick(&[])))[1];
    /// assert_eq!(hens[Task::Body], 200);
    /// assert!(hens[Task::Look] >= 50 && hens[Task::Thought] < hens[Task::Look]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(run: impl FnOnce()) -> Vec<Tasks> {
        RUNNING.with(|all| all.iter().for_each(|count| count.set(0)));
        CHARGED.take();
        IS_WANTED.set(true);
        run();
        charge(0);
        IS_WANTED.set(false);
        CHARGED.take()
    }

    #[inline]
    pub(super) fn charge(species: usize) {
        if IS_WANTED.get() {
            CHARGED.with_borrow_mut(|charged| add_running(charged, species));
        }
    }

    #[cold]
    fn add_running(charged: &mut Vec<Tasks>, species: usize) {
        charged.resize(charged.len().max(species + 1), Tasks::default());
        RUNNING.with(|all| {
            for (total, count) in charged[species].0.iter_mut().zip(all) {
                *total = total.saturating_add(count.take());
            }
        });
    }
}
