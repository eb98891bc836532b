//! Names for what is captured with a key, and the GIF that is being taken.

use std::path::PathBuf;

use anyhow::Result;

use super::platform::Capture;
use crate::picture::{Gif, Picture, TICKS_PER_GIF_FRAME};

/// A scene's name, made fit to be a file's.
pub(super) fn file_stem(name: &str) -> String {
    name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect()
}

/// A GIF of the handheld's screen that is being taken.
pub(super) struct Film {
    gif: Gif<Capture>,
    ticks: u32,
}

impl Film {
    pub(super) fn start(file: Capture, first: &Picture) -> Result<Self> {
        let mut gif = Gif::new(file, first.size)?;
        gif.push(first)?;
        Ok(Self { gif, ticks: 0 })
    }

    pub(super) fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Counts a tick, and asks for the screen if the GIF needs it.
    pub(super) fn tick<'a>(&mut self, screen: impl FnOnce() -> &'a Picture) -> Result<()> {
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_PER_GIF_FRAME) { self.gif.push(screen()) } else { Ok(()) }
    }

    pub(super) fn finish(self) -> Result<PathBuf> {
        self.gif.finish()?.finish_with(&[])
    }
}
