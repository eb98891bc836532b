//! What the workbench has of a desktop: a folder to write to, file dialogs, and a window that can close.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::chooser::Chooser;
use super::watcher::Watcher;
use crate::output::Output;
use crate::window::capture::file_stem;

pub(in crate::window) struct Host {
    /// Where screenshots, GIFs, recordings and new scene files go.
    pub(in crate::window) folder: PathBuf,
    pub(in crate::window) chooser: Chooser,
    pub(in crate::window) watched: Vec<PathBuf>,
    pub(in crate::window) watcher: Option<Watcher>,
    pub(in crate::window) is_interrupted: bool,
    /// Whether the user has said to close, and what to do with any changes.
    pub(in crate::window) is_closing: bool,
}

impl Host {
    pub(in crate::window) fn new(folder: PathBuf, chooser: Chooser) -> Self {
        Self { folder, chooser, watched: Vec::new(), watcher: None, is_interrupted: false, is_closing: false }
    }

    pub(in crate::window) fn capture(&self, name: &str, ending: &str) -> Result<Capture> {
        Capture::create(self.folder.clone(), name, ending)
    }

    pub(in crate::window) fn close(&mut self) {
        self.is_closing = true;
    }
}

/// A new file that is being written. It replaces none.
pub(in crate::window) struct Capture {
    output: Output,
    path: PathBuf,
}

impl Capture {
    /// Takes the first of `NAME-1.ENDING`, `NAME-2.ENDING` and so on that is free in `folder`.
    pub(in crate::window) fn create(folder: PathBuf, name: &str, ending: &str) -> Result<Self> {
        let name = file_stem(name);
        let mut paths = (1_u64..).map(|number| folder.join(format!("{name}-{number}.{ending}")));
        let path = paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers do not run out");
        Ok(Self { output: Output::create_new(&path)?, path })
    }

    /// Writes the last bytes, and gives the file's path.
    pub(in crate::window) fn finish_with(self, bytes: &[u8]) -> Result<PathBuf> {
        self.output.finish_with(bytes).map(|()| self.path)
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
