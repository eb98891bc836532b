//! What the workbench has of a browser: downloads, storage, and answers that come later.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::Result;
use eframe::egui::Context;

use super::browser;
use crate::window::capture::file_stem;
use crate::window::stage::Stage;

pub(in crate::window) struct Host {
    pub(in crate::window) ctx: Context,
    /// It waits while the user is asked about unsaved changes.
    pub(in crate::window) arrival: Option<Arrival>,
    /// What came of the last link, file or download. The next takes its place.
    pub(in crate::window) report: String,
    /// The stage's revision when its work was last stored.
    pub(in crate::window) kept: Option<u64>,
    /// The stage's revision when it came from the link that is in the address bar.
    pub(in crate::window) linked: Option<u64>,
    pub(in crate::window) has_storage_failed: bool,
    sender: Sender<Result<News>>,
    /// How work that was begun with [`spawn`](Self::spawn) has ended.
    pub(in crate::window) results: Receiver<Result<News>>,
}

pub(in crate::window) enum News {
    Passing(String),
    /// It stays until it is dismissed.
    Lasting(String),
}

/// A scene that has come from outside, and is known to work.
pub(in crate::window) struct Arrival {
    pub(in crate::window) stage: Stage,
    pub(in crate::window) selected: Option<u32>,
    pub(in crate::window) is_link: bool,
    /// Where the browser had it stored.
    pub(in crate::window) key: Option<String>,
}

impl Host {
    pub(in crate::window) fn new(ctx: &Context) -> Self {
        let (sender, results) = mpsc::channel();
        let ctx = ctx.clone();
        Self {
            ctx,
            arrival: None,
            report: String::new(),
            kept: None,
            linked: None,
            has_storage_failed: false,
            sender,
            results,
        }
    }

    /// The browser numbers a download whose name is taken.
    pub(in crate::window) fn capture(&self, name: &str, ending: &str) -> Result<Capture> {
        Ok(Capture { name: format!("{}.{ending}", file_stem(name)), bytes: Vec::new() })
    }

    /// Only the user can close a page.
    pub(in crate::window) fn close(&mut self) {}

    /// Begins work that has to wait for the browser, and ends in something to tell.
    pub(in crate::window) fn spawn(&self, work: impl Future<Output = Result<News>> + 'static) {
        let (sender, ctx) = (self.sender.clone(), self.ctx.clone());
        wasm_bindgen_futures::spawn_local(async move {
            if sender.send(work.await).is_ok() {
                ctx.request_repaint();
            }
        });
    }
}

/// A download that is being written.
pub(in crate::window) struct Capture {
    name: String,
    bytes: Vec<u8>,
}

impl Capture {
    /// Writes the last bytes, and gives the file's name.
    pub(in crate::window) fn finish_with(mut self, bytes: &[u8]) -> Result<PathBuf> {
        self.bytes.extend(bytes);
        browser::download(&self.name, &self.bytes);
        Ok(self.name.into())
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
