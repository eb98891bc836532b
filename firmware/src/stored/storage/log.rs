//! Saved games in NOR flash, as a log that goes round and round it.
//!
//! A record starts on a sector with a page for its head, and the game's bytes follow. The head is written last, and only
//! then is the game's old record marked as retired. So whenever the power fails, the old game or the new one is whole.

use core::ops::Range;

use tinyfauna_core::Envelope;

use super::Stream;
use super::{GameId, PAGE, SECTOR, SavedGames, StorageError};

/// The body is a [`Record`]'s sequence number, scene, edition and length, in 32 bits each.
const HEAD: Envelope = Envelope { magic: *b"TFCN", version: 1 };
/// A record is retired by programming zeros over this part of its head's page.
const RETIRED: Range<usize> = PAGE / 2..PAGE;
/// So many places are tried for a record, in case a sector is worn out.
const TRIES: usize = 3;

/// NOR flash that can be read as memory, as that of an RP2040 can. Offsets count from its start.
///
/// Power may fail in the middle of any call, and the flash may hold anything to begin with.
pub trait MappedFlash {
    /// All of it.
    fn bytes(&self) -> &[u8];

    /// Sets every byte of a [`SECTOR`] to `0xFF`.
    ///
    /// # Errors
    ///
    /// If the device fails or there is no such sector.
    fn erase(&mut self, sector: usize) -> Result<(), StorageError>;

    /// Clears the bits of a page that are clear in `page`. It may be called twice for one page. `offset` is a
    /// multiple of [`PAGE`].
    ///
    /// # Errors
    ///
    /// If the device fails or there is no such page.
    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError>;
}

/// Bytes in memory that behave as flash does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryFlash<B>(pub B);

impl<B: AsRef<[u8]> + AsMut<[u8]>> MappedFlash for MemoryFlash<B> {
    fn bytes(&self) -> &[u8] {
        self.0.as_ref()
    }

    fn erase(&mut self, sector: usize) -> Result<(), StorageError> {
        self.0.as_mut().chunks_exact_mut(SECTOR).nth(sector).map(|bytes| bytes.fill(0xFF)).ok_or(StorageError)
    }

    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
        let bytes = self.0.as_mut().chunks_exact_mut(PAGE).nth(offset / PAGE).ok_or(StorageError)?;
        bytes.iter_mut().zip(page).for_each(|(to, from)| *to &= from);
        Ok(())
    }
}

/// [`SavedGames`] in flash. Each is written after the last, which spreads the wear over all the sectors that are free.
///
/// When there is no room for a game beside its old record, the game that was saved longest ago gives way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLog<F>(pub F);

#[derive(Clone, Copy)]
struct Record {
    sector: usize,
    sequence: u32,
    id: GameId,
    length: usize,
    is_retired: bool,
}

impl Record {
    /// The record that starts on a sector, if one does.
    #[inline(never)]
    fn at(flash: &[u8], sector: usize) -> Option<Self> {
        let rest = flash.get(sector * SECTOR..)?;
        let page = rest.get(..PAGE)?;
        let &[sequence, scene, edition, length] = HEAD.read_measured(page).ok()?.body.as_chunks().0 else {
            return None;
        };
        let [sequence, scene, edition, length] = [sequence, scene, edition, length].map(u32::from_le_bytes);
        let (id, length) = (GameId { scene, edition }, length as usize);
        let is_retired = page[RETIRED].iter().any(|&byte| byte != 0xFF);
        (length <= rest.len() - PAGE).then_some(Self { sector, sequence, id, length, is_retired })
    }

    fn sectors(self) -> Range<usize> {
        self.sector..self.sector + (PAGE + self.length).div_ceil(SECTOR)
    }

    fn bytes(self, flash: &[u8]) -> &[u8] {
        &flash[self.sector * SECTOR + PAGE..][..self.length]
    }

    fn head(self) -> [u8; PAGE] {
        let mut page = [0xFF; PAGE];
        let words = [self.sequence, self.id.scene, self.id.edition, self.length as u32].map(u32::to_le_bytes);
        let sealed = HEAD.seal_measured(&mut page, |body| {
            body[..size_of_val(&words)].copy_from_slice(words.as_flattened());
            Ok(size_of_val(&words))
        });
        debug_assert!(sealed.is_ok_and(|length| length <= RETIRED.start));
        page
    }
}

impl<F: MappedFlash> GameLog<F> {
    fn sectors(&self) -> usize {
        self.0.bytes().len() / SECTOR
    }

    /// In the order of their sectors.
    fn records(&self) -> impl Iterator<Item = Record> {
        (0..self.sectors()).filter_map(|sector| Record::at(self.0.bytes(), sector))
    }

    /// Of the records that are wanted, the one that ranks highest.
    #[inline(never)]
    fn best(&self, rank: &dyn Fn(&Record) -> Option<u32>) -> Option<Record> {
        self.records().filter(|record| rank(record).is_some()).max_by_key(rank)
    }

    /// A cut in power may leave a game with two records.
    fn newest(&self, id: GameId) -> Option<Record> {
        self.best(&|record| (record.id == id && !record.is_retired).then_some(record.sequence))
    }

    /// Where a record of so many sectors fits first, going round from a sector.
    #[inline(never)]
    fn find_room(&self, from: usize, count: usize) -> Option<usize> {
        let (mut free, mut first) = (0, None);
        let taken = self.records().filter(|record| !record.is_retired).map(Record::sectors);
        for next in taken.chain(core::iter::once(self.sectors()..self.sectors())) {
            if free.max(from) + count <= next.start {
                return Some(free.max(from));
            }
            first = first.or((free + count <= next.start).then_some(free));
            free = free.max(next.end);
        }
        first
    }

    #[inline(never)]
    fn retire(&mut self, record: Record) -> Result<(), StorageError> {
        let mut page = [0xFF; PAGE];
        page[RETIRED].fill(0);
        self.0.program(record.sector * SECTOR, &page)
    }

    /// Retires a game's records from the oldest on, apart from any that starts on the sector to be kept.
    #[inline(never)]
    fn retire_all(&mut self, id: GameId, kept: Option<usize>) -> Result<(), StorageError> {
        let is_old = |record: &Record| record.id == id && !record.is_retired && Some(record.sector) != kept;
        for _ in 0..self.records().filter(is_old).count() {
            let oldest = self.best(&|record| is_old(record).then_some(!record.sequence));
            oldest.map_or(Ok(()), |record| self.retire(record))?;
        }
        Ok(())
    }

    /// Programs a page, and fails if it does not read back as written, which a worn one does not.
    #[inline(never)]
    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
        self.0.program(offset, page)?;
        if self.0.bytes().get(offset..offset + PAGE) == Some(page) { Ok(()) } else { Err(StorageError) }
    }

    #[inline(never)]
    fn put(&mut self, record: Record, stream: Stream<'_>) -> Result<(), StorageError> {
        for sector in record.sectors() {
            if self.0.bytes()[sector * SECTOR..][..SECTOR].iter().any(|&byte| byte != 0xFF) {
                self.0.erase(sector)?;
            }
        }
        let (start, mut written, mut page, mut result) = (record.sector * SECTOR, 0, [0xFF; PAGE], Ok(()));
        stream(&mut |piece| {
            for &byte in piece.iter().take(record.length - written) {
                page[written % PAGE] = byte;
                written += 1;
                if written.is_multiple_of(PAGE) || written == record.length {
                    result =
                        result.and_then(|()| self.program(start + written.next_multiple_of(PAGE), &page));
                    page.fill(0xFF);
                }
            }
        });
        result.and_then(|()| self.program(start, &record.head()))
    }
}

impl<F: MappedFlash> SavedGames for GameLog<F> {
    fn list(&mut self, each: &mut dyn FnMut(GameId)) {
        self.records().filter(|record| !record.is_retired).for_each(|record| each(record.id));
    }

    fn read(&mut self, id: GameId) -> Option<&[u8]> {
        self.newest(id).map(|record| record.bytes(self.0.bytes()))
    }

    fn write(&mut self, id: GameId, length: usize, stream: Stream<'_>) -> Result<(), StorageError> {
        let last = self.best(&|record| Some(record.sequence));
        let (sequence, mut from) =
            last.map_or((0, 0), |last| (last.sequence.wrapping_add(1), last.sectors().end));
        let mut record = Record { sector: 0, sequence, id, length, is_retired: false };
        let count = record.sectors().len();
        // Wherever the old record lies, there is then room on one side of it. So no game gives way in vain.
        if 3 * count > self.sectors() + 1 {
            return Err(StorageError);
        }
        let mut tries = 0;
        for _ in 0..self.sectors() + TRIES {
            let Some(sector) = self.find_room(from, count) else {
                let oldest =
                    self.best(&|other| (other.id != id && !other.is_retired).then_some(!other.sequence));
                self.retire(oldest.ok_or(StorageError)?)?;
                continue;
            };
            record.sector = sector;
            if self.put(record, stream).is_ok() {
                return self.retire_all(id, Some(sector));
            }
            (from, tries) = (record.sectors().end, tries + 1);
            if tries == TRIES {
                break;
            }
        }
        Err(StorageError)
    }

    fn remove(&mut self, id: GameId) -> Result<(), StorageError> {
        self.retire_all(id, None)
    }
}

#[cfg(test)]
mod tests;
