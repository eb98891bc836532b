//! A game's state, as a snapshot has it.

/// Reads little-endian words, each within a limit.
pub(crate) struct Words<'a>(pub(crate) &'a [u8]);

impl Words<'_> {
    /// Limits that leave room for other rules, and rule out overflow.
    pub(crate) const MAX_SCORE: u32 = 99_999_999;
    pub(crate) const MAX_TIMER: u32 = 65_535;

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn up_to(&mut self, limit: u32) -> Option<u32> {
        let word;
        (word, self.0) = self.0.split_first_chunk()?;
        Some(u32::from_le_bytes(*word)).filter(|&word| word <= limit)
    }
}
