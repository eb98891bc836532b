//! What a command asks the window to show first.

use std::path::PathBuf;

use crate::recording::Recording;

#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window reads it"))]
pub(crate) enum Opening {
    Scene { name: PathBuf, seed: Option<u32> },
    Recording(Recording),
}
