//! What one frame gives a board to do.

use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::math::Vector;
use tinyfauna_core::work::{Task, Tasks};
use tinyfauna_core::world::World;
use tinyfauna_firmware::ScreenSize;

/// The work of one frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Work {
    /// What the core counted in its tick, in the order of the scene's species.
    pub(super) species: Vec<Tasks>,
    /// The animals, items and shots on the screen.
    pub(super) sprites: f64,
    /// The items among those.
    pub(super) items: f64,
}

impl Work {
    /// How often a task was done by all species together.
    pub(super) fn total(&self, task: Task) -> f64 {
        self.species.iter().map(|tasks| f64::from(tasks[task])).sum()
    }
}

/// The sprites on the screen, and the items among them. The view follows the player, or else the first animal, as far as the
/// map's edges.
pub(super) fn count_sprites(world: &World<Vec<u32>>) -> (f64, f64) {
    let bodies = || world.players().chain(world.creatures()).map(|one| one.position());
    let (focus, (width, height)) = (bodies().next().map_or((0, 0), Vector::pixels), world.size());
    let span = |focus: i32, view: usize, tiles: u16| {
        let start = (focus - view as i32 / 2).min(i32::from(tiles) * TILE_SIZE - view as i32).max(0);
        start..start + view as i32
    };
    let screen = ScreenSize::STANDARD;
    let (across, down) = (span(focus.0, screen.width(), width), span(focus.1, screen.height(), height));
    let is_shown = |place: &Vector| across.contains(&place.pixels().0) && down.contains(&place.pixels().1);
    let items = world.items().map(|item| item.position()).filter(is_shown).count();
    let others = bodies().chain(world.shots().map(|shot| shot.position())).filter(is_shown).count();
    ((items + others) as f64, items as f64)
}
