//! What a command asks the window to show first.

use std::path::PathBuf;

use tinyfauna_core::world::CreatureId;

use crate::recording::Recording;
use crate::script::Script;

#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window reads it"))]
pub(crate) enum Opening {
    Scene { name: PathBuf, seed: Option<u32>, moment: Moment },
    Recording(Recording),
}

/// Where in a scene's run it opens.
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window reads it"))]
pub(crate) struct Moment {
    pub(crate) script: Script,
    /// With one, the window opens paused there.
    pub(crate) tick: Option<u32>,
    pub(crate) creature: Option<CreatureId>,
}

#[cfg(feature = "window")]
impl Moment {
    /// Whether it asks for nothing but a run to play.
    pub(crate) fn is_start(&self) -> bool {
        self.script.ticks() == 0 && self.tick.is_none() && self.creature.is_none()
    }
}
