//! Settings and best scores, kept as a log across two sectors. Each save takes from one to four pages.
//!
//! A page is never rewritten, and the sector that holds the newest whole save is never erased. So whenever
//! the power fails, the old save or the new one is there.

use serde::{Deserialize, Serialize};
use tinyfauna_core::Envelope;
use tinyfauna_core::world::FormatError;

use super::storage::{PAGE, SECTOR, SIZE, Storage, StorageError};

/// The body is a [`Head`] and then pairs of a scene's key and its best score, in postcard. Version 1 always has 20
/// pairs, of which the unused ones have no score.
const FORMAT: Envelope = Envelope { magic: *b"TFSV", version: 2 };
const MAX_BYTES: usize = 4 * PAGE;
/// Few enough to fit at ten bytes each.
const MAX_SCORES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) sound: bool,
    /// From 1 to [`Settings::BRIGHTEST`].
    pub(crate) brightness: u8,
    pub(crate) frame_time: bool,
}

impl Settings {
    pub(crate) const BRIGHTEST: u8 = 5;
}

impl Default for Settings {
    fn default() -> Self {
        Self { sound: true, brightness: 4, frame_time: false }
    }
}

#[derive(Serialize, Deserialize)]
struct Head {
    sequence: u32,
    sound: bool,
    brightness: u8,
    frame_time: bool,
}

/// All that is stored. It is too large for a board to keep in memory, which has [`Profile`](super::Profile) instead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Save {
    pub(super) settings: Settings,
    /// Scenes' keys with their best scores, the latest first.
    scores: heapless::Vec<(u32, u32), MAX_SCORES>,
}

/// The newest whole save.
struct Latest {
    offset: usize,
    sequence: u32,
}

/// Room for one save's pages.
type Buffer = [u8; MAX_BYTES];

impl Save {
    /// The newest save, or the defaults if there is none. The error is a save from newer firmware.
    #[inline(never)]
    pub(super) fn load(storage: &mut dyn Storage) -> Result<Self, FormatError> {
        let (mut save, buffer) = (Self::default(), &mut [0; MAX_BYTES]);
        let Some(latest) = latest(storage, buffer)? else { return Ok(save) };
        let Some((head, mut rest)) = open(storage, latest.offset, buffer)? else { return Ok(save) };
        save.settings =
            Settings { sound: head.sound, brightness: head.brightness, frame_time: head.frame_time };
        while let Ok(((key, score), after)) = postcard::take_from_bytes(rest) {
            if score > 0 {
                save.scores.push((key, score)).ok();
            }
            rest = after;
        }
        Ok(save)
    }

    /// Appends this save, unless newer firmware's is there.
    #[inline(never)]
    pub(super) fn store(&self, storage: &mut dyn Storage) -> Result<(), StorageError> {
        let buffer = &mut [0; MAX_BYTES];
        let Ok(latest) = latest(storage, buffer) else { return Ok(()) };
        let sequence = latest.as_ref().map_or(0, |latest| latest.sequence.wrapping_add(1));
        buffer.fill(0xFF);
        let len = FORMAT.seal_measured(buffer, |body| self.encode(sequence, body));
        let len = len.map_err(|_| StorageError::new())?.next_multiple_of(PAGE);
        let (pages, _) = buffer[..len].as_chunks();

        let sector = latest.as_ref().map_or(1, |latest| latest.offset / SECTOR);
        let after = latest.map_or(SIZE, |latest| latest.offset + PAGE);
        for offset in (after..=(sector + 1) * SECTOR - len).step_by(PAGE) {
            if is_erased(storage, offset, len)? && program(storage, offset, pages)? {
                return Ok(());
            }
        }
        storage.erase(1 - sector)?;
        if program(storage, (1 - sector) * SECTOR, pages)? { Ok(()) } else { Err(StorageError::new()) }
    }

    fn encode(&self, sequence: u32, body: &mut [u8]) -> Result<usize, FormatError> {
        let Settings { sound, brightness, frame_time } = self.settings;
        let head = Head { sequence, sound, brightness, frame_time };
        let mut len = postcard::to_slice(&head, body).map_err(|_| FormatError::BufferTooSmall)?.len();
        for entry in &self.scores {
            len +=
                postcard::to_slice(entry, &mut body[len..]).map_err(|_| FormatError::BufferTooSmall)?.len();
        }
        Ok(len)
    }

    pub(super) fn best(&self, key: u32) -> u32 {
        self.scores.iter().find(|entry| entry.0 == key).map_or(0, |entry| entry.1)
    }

    /// Keeps a score if it is the best yet, and says whether it was. To make room, the stalest entry goes of those
    /// whose key is not `in_use`.
    pub(super) fn offer(&mut self, key: u32, score: u32, in_use: impl Fn(u32) -> bool) -> bool {
        if score <= self.best(key) {
            return false;
        }
        let stalest =
            || self.scores.iter().rposition(|entry| !in_use(entry.0)).filter(|_| self.scores.is_full());
        if let Some(place) = self.scores.iter().position(|entry| entry.0 == key).or_else(stalest) {
            self.scores.remove(place);
        }
        self.scores.insert(0, (key, score)).is_ok()
    }
}

#[inline(never)]
fn latest(storage: &mut dyn Storage, buffer: &mut Buffer) -> Result<Option<Latest>, FormatError> {
    let mut latest: Option<Latest> = None;
    for offset in (0..SIZE).step_by(PAGE) {
        if let Some((Head { sequence, .. }, _)) = open(storage, offset, buffer)?
            && latest.as_ref().is_none_or(|old| sequence.wrapping_sub(old.sequence) as i32 > 0)
        {
            latest = Some(Latest { offset, sequence });
        }
    }
    Ok(latest)
}

/// The head and the scores' bytes of the save that starts at an offset, if a whole one does.
#[inline(never)]
fn open<'b>(
    storage: &mut dyn Storage,
    offset: usize,
    buffer: &'b mut Buffer,
) -> Result<Option<(Head, &'b [u8])>, FormatError> {
    // It reads no more pages than it must, as one that a cut in power has spoiled may be unreadable.
    let mut len = 0;
    while len < MAX_BYTES.min(SECTOR - offset % SECTOR) {
        if storage.read(offset + len, &mut buffer[len..len + PAGE]).is_err() {
            return Ok(None);
        }
        len += PAGE;
        if FORMAT.read_measured(&buffer[..len]) != Err(FormatError::Damaged) {
            break;
        }
    }
    match FORMAT.read_measured(&buffer[..len]) {
        Ok(opened) => Ok(postcard::take_from_bytes::<Head>(opened.body)
            .ok()
            .filter(|(head, _)| (1..=Settings::BRIGHTEST).contains(&head.brightness))),
        Err(newer @ FormatError::Newer { .. }) => Err(newer),
        Err(_) => Ok(None),
    }
}

fn read(storage: &mut dyn Storage, offset: usize) -> Result<[u8; PAGE], StorageError> {
    let mut page = [0; PAGE];
    storage.read(offset, &mut page)?;
    Ok(page)
}

fn is_erased(storage: &mut dyn Storage, start: usize, len: usize) -> Result<bool, StorageError> {
    for offset in (start..start + len).step_by(PAGE) {
        if read(storage, offset)? != [0xFF; PAGE] {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Says whether the pages read back as written, which a worn one does not.
fn program(storage: &mut dyn Storage, start: usize, pages: &[[u8; PAGE]]) -> Result<bool, StorageError> {
    for (offset, page) in (start..).step_by(PAGE).zip(pages) {
        storage.program(offset, page)?;
        if read(storage, offset)? != *page {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests;
