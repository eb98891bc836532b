//! The checks that are for a designer, and that a board has no need of.

use std::vec::Vec;

use tinyfauna_core::world::Scene;

use super::{Session, check};
use crate::game::setup::Setup;
use crate::game::{Problem, Review, lettering};
use crate::modes::Rules;

/// Spawns may be placed at random, so a warning must hold for this many seeds.
const SEEDS: u32 = 3;

/// Does all that [`check`] does, and then looks for mistakes with which a game would still start.
///
/// It gives warnings, such as why the game cannot be won. Having none does not prove that it can be.
///
/// ```
/// let text = "map.tiles = '@..'\ngame = { mode = 'quest', goals = 'survive 9 seconds', time = 5 }";
/// let compiled = tinyfauna_core::authoring::Source::new("short.toml", text).compile()?;
/// assert_eq!(tinyfauna_firmware::review(compiled.scene())?[0].line(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The first problem that `check` finds, or the first setting that cannot mean what it says.
pub fn review(scene: Scene<'_>) -> Result<Vec<Problem>, Problem> {
    check(scene)?;
    let mut rules = Rules::empty();
    rules.start(&scene)?;
    if matches!(rules, Rules::Lesson(_)) {
        return Ok(lettering::warnings(&scene));
    }
    let warnings_with = |seed| {
        let memory = std::vec![0; scene.memory_words()];
        let world = Session::new_world(scene, seed, memory).map_err(|error| error.problem)?;
        let mut review = Review { scene, world, warnings: Vec::new() };
        rules.review(&mut review).map(|()| review.warnings)
    };
    let first = scene.seed().unwrap_or(1);
    let mut warnings = warnings_with(first)?;
    for step in 1..SEEDS {
        if !warnings.is_empty() {
            let others = warnings_with(first.wrapping_add(step))?;
            warnings.retain(|warning| others.contains(warning));
        }
    }
    warnings.extend(lettering::warnings(&scene));
    warnings.sort_by_key(Problem::line);
    Ok(warnings)
}

/// As many as can be found of the problems for which [`review`] refuses a scene, in the order of their lines.
pub fn problems(scene: Scene<'_>) -> Vec<Problem> {
    let mut found = Rules::problems(&scene);
    found.extend(Setup::empty().read(scene).err());
    if found.is_empty() {
        found.extend(review(scene).err());
    }
    found.sort_by_key(Problem::line);
    found.dedup();
    found
}
