//! The window's saved games. Each holds the buttons that led to it, so that a continued run has its past.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tinyfauna_core::Envelope;
use tinyfauna_core::world::FormatError;
use tinyfauna_firmware::StorageError;
use tinyfauna_firmware::storage::{GameId, SavedGames};

use super::packing;
use super::platform::GameFiles;
use super::stage::Moment;
use crate::recording::MAX_TICKS;
use tinyfauna_firmware::storage::Stream;

const FORMAT: Envelope = Envelope { magic: *b"TFSR", version: 1 };

/// It is stored, so its shape is fixed.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedRun {
    pub(super) seed: u32,
    pub(super) moment: Moment,
}

pub(super) struct SavedRuns {
    /// With none, nothing is kept.
    files: Option<GameFiles>,
    /// The one that the app last read.
    opened: Option<SavedRun>,
    /// A snapshot that the app has saved, until the workbench adds the rest of its run.
    unwritten: Option<(GameId, Vec<u8>)>,
}

fn name_of(id: GameId) -> String {
    format!("{:08x}-{:08x}", id.scene, id.edition)
}

fn id_of(name: &str) -> Option<GameId> {
    let ((scene, edition), number) = (name.split_once('-')?, |digits| u32::from_str_radix(digits, 16).ok());
    Some(GameId { scene: number(scene)?, edition: number(edition)? })
}

impl SavedRuns {
    pub(super) fn beside(save_file: Option<&Path>) -> Self {
        Self { files: save_file.map(GameFiles::beside), opened: None, unwritten: None }
    }

    pub(super) const fn take_opened(&mut self) -> Option<SavedRun> {
        self.opened.take()
    }

    pub(super) const fn has_unwritten(&self) -> bool {
        self.unwritten.is_some()
    }

    /// Writes the game that the app has saved, if this is the run that it is of.
    pub(super) fn write_run(&mut self, run: &SavedRun) -> Result<()> {
        let unwritten = self.unwritten.take().filter(|(_, snapshot)| *snapshot == run.moment.snapshot);
        let Some(((id, _), files)) = unwritten.zip(self.files.as_ref()) else { return Ok(()) };
        ensure!(!self.is_newer(id), "a newer tinyfauna has saved one, which is kept");
        files.write(&name_of(id), &packing::pack(FORMAT, run)?)
    }

    fn bytes(&self, id: GameId) -> Option<Vec<u8>> {
        self.files.as_ref()?.read(&name_of(id))
    }

    fn is_newer(&self, id: GameId) -> bool {
        self.bytes(id).is_some_and(|bytes| matches!(FORMAT.read(&bytes), Err(FormatError::Newer { .. })))
    }
}

impl SavedGames for SavedRuns {
    fn list(&mut self, each: &mut dyn FnMut(GameId)) {
        let written = self.files.iter().flat_map(GameFiles::names).filter_map(|name| id_of(&name));
        written.chain(self.unwritten.as_ref().map(|(id, _)| *id)).for_each(each);
    }

    /// One that a newer program wrote is as one of another edition, and one that is damaged has no bytes.
    fn read(&mut self, id: GameId) -> Option<&[u8]> {
        let run = packing::unpack::<SavedRun>(FORMAT, &self.bytes(id).filter(|_| !self.is_newer(id))?);
        self.opened = run.ok().filter(|run| run.moment.inputs.len() <= MAX_TICKS as usize);
        Some(self.opened.as_ref().map_or(&[], |run| &run.moment.snapshot))
    }

    fn write(&mut self, id: GameId, _: usize, stream: Stream<'_>) -> Result<(), StorageError> {
        let mut snapshot = Vec::new();
        stream(&mut |piece| snapshot.extend(piece));
        self.unwritten = Some((id, snapshot));
        Ok(())
    }

    fn remove(&mut self, id: GameId) -> Result<(), StorageError> {
        let files = self.files.as_ref().filter(|_| !self.is_newer(id));
        files.map_or(Ok(()), |files| files.remove(&name_of(id))).map_err(|_| StorageError::new())
    }
}
