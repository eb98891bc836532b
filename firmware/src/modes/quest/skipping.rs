//! Passing over a stage, for a designer who wants to try a later one.

use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::math::Vector;
use tinyfauna_core::world::World;

use super::Quest;
use super::clause::{Clause, Verb};
use crate::game::{Memory, Turn};

impl Quest {
    /// Ends the stage as if it had been won, with no speech, and says whether there is another.
    pub(super) fn pass_stage<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> bool {
        let (stage, verdict) = (self.stage, self.verdict.take());
        self.fire(stage);
        self.do_deeds(turn);
        self.finish_stage(turn);
        self.plan.clauses.iter_mut().filter(|deed| deed.verb == Verb::Say).for_each(|deed| deed.progress = 0);
        self.verdict = verdict.filter(|_| self.stage == stage);
        self.stage > stage
    }

    /// Puts the player where the stage has it go, or beside that if it cannot be stood on.
    pub(super) fn put_player_at_goal<M: Memory>(&self, world: &mut World<M>) {
        let is_way =
            |task: &&Clause| matches!(task.verb, Verb::Reach | Verb::Visit | Verb::Use) && !task.is_negated;
        let Some((task, player)) = self.tasks().filter(is_way).last().zip(world.player(0)) else { return };
        let id = player.id();
        let goal =
            self.plan.place(task).nearest(world, player.position(), None).or(self.quarry_of(world, task));
        let ways = [(0, 0), (0, 1), (-1, 0), (1, 0), (0, -1)]
            .map(|(x, y)| Vector::from_pixels(x * TILE_SIZE, y * TILE_SIZE));
        let skipped = usize::from(task.species().is_some());
        goal.into_iter()
            .flat_map(|goal| ways.map(|way| goal + way))
            .skip(skipped)
            .find(|&at| world.place(id, at).is_ok());
    }
}
