//! A session as bytes: a count of words, the game's state in that many, and then the world's own snapshot.

use tinyfauna_core::Envelope;
use tinyfauna_core::world::FormatError;

use super::Session;
use crate::game::Words;
use crate::game::effects::Effects;
use crate::{Buttons, Outcome};

/// A quest has fewer words in versions 1 and 2, and in version 1 they have narrower ranges.
const FORMAT: Envelope = Envelope { magic: *b"TFGS", version: 3 };

impl<M: AsRef<[u32]> + AsMut<[u32]>> Session<M> {
    fn state_words(&self) -> usize {
        let mut count = 0;
        self.write_state(&mut |_| count += 1);
        count
    }

    /// The bytes that [`snapshot`](Self::snapshot) needs now.
    pub fn snapshot_len(&self) -> usize {
        Envelope::MEASURED_OVERHEAD + 4 * (1 + self.state_words()) + self.world.snapshot_len()
    }

    /// Writes the whole state, and returns its length.
    ///
    /// # Errors
    ///
    /// If `out` is too short.
    pub fn snapshot(&self, out: &mut [u8]) -> Result<usize, FormatError> {
        let mut length = 0;
        self.stream_snapshot(&mut |piece| {
            out.get_mut(length..length + piece.len())
                .into_iter()
                .for_each(|room| room.copy_from_slice(piece));
            length += piece.len();
        });
        if length <= out.len() { Ok(length) } else { Err(FormatError::BufferTooSmall) }
    }

    /// Gives `out` the bytes of a snapshot piece by piece, as a board has no room to hold them all.
    #[inline(never)]
    pub(crate) fn stream_snapshot(&self, out: &mut dyn FnMut(&[u8])) {
        FORMAT.stream(Some(self.snapshot_len() - Envelope::MEASURED_OVERHEAD), out, &|out| {
            out(&(self.state_words() as u32).to_le_bytes());
            self.write_state(&mut |word| out(&word.to_le_bytes()));
            self.world.stream_snapshot(out);
        });
    }

    /// Goes to the state in a snapshot of the same scene. From there it runs as the original did.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole and sensible snapshot of this scene. The session is then unchanged.
    #[inline(never)]
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        let mut body = Words(FORMAT.read_measured(bytes)?.body);
        let parts = body.up_to(0xFFFF).and_then(|count| body.0.split_at_checked(4 * count as usize));
        let (state, world) = parts.ok_or(FormatError::Nonsense("the game's state runs past the end"))?;
        let (mut words, mut rules) = (Words(state), self.rules.clone());
        let mut read = || {
            let common =
                (words.up_to(u32::MAX)?, words.up_to(255)? as u8, Outcome::numbered(words.up_to(2)?)?);
            rules.read(&mut words)?;
            words.is_empty().then_some(common)
        };
        let (seed, held, outcome) =
            read().ok_or(FormatError::Nonsense("the game's state does not fit this scene"))?;
        self.world.restore(world)?;
        (self.seed, self.held, self.outcome) = (seed, Buttons::from_bits(held), outcome);
        self.rules = rules;
        self.effects = Effects::default();
        Ok(())
    }
}
