//! Records into bytes.

use serde::Serialize;

use crate::world::store::Record;

/// Writes as much as fits, and counts all of it.
pub(super) struct Writer<'a> {
    pub(super) out: &'a mut [u8],
    pub(super) len: usize,
}

impl Writer<'_> {
    pub(super) fn put(&mut self, record: &impl Serialize) {
        // The longest record, a `Place`, takes at most 81 bytes.
        let mut scratch = [0; 96];
        self.bytes(postcard::to_slice(record, &mut scratch).unwrap_or_default());
    }

    #[inline(never)]
    pub(super) fn number(&mut self, number: u32) {
        self.put(&number);
    }

    pub(super) fn record(&mut self, record: &impl Record) {
        record.put(&mut |number| self.number(number));
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        if let Some(room) = self.out.get_mut(self.len..self.len + bytes.len()) {
            room.copy_from_slice(bytes);
        }
        self.len += bytes.len();
    }
}
