//! A session as bytes: a count of words, the game's state in that many, and then the world's own snapshot.

use tinyfauna_core::Envelope;
use tinyfauna_core::world::FormatError;

use super::{OUTCOMES, Session};
use crate::Buttons;
use crate::game::Words;
use crate::game::effects::Effects;

/// Version 1 has the same words, but a quest's have narrower ranges there.
const FORMAT: Envelope = Envelope { magic: *b"TFGS", version: 2 };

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
        FORMAT.seal_measured(out, |body| {
            let count = self.state_words();
            let (state, world) =
                body.split_at_mut_checked(4 * (1 + count)).ok_or(FormatError::BufferTooSmall)?;
            let mut slots = state.as_chunks_mut::<4>().0.iter_mut();
            let mut put = |word: u32| slots.next().into_iter().for_each(|slot| *slot = word.to_le_bytes());
            put(count as u32);
            self.write_state(&mut put);
            Ok(4 * (1 + count) + self.world.snapshot(world)?)
        })
    }

    /// Goes to the state in a snapshot of the same scene. From there it runs as the original did.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole and sensible snapshot of this scene. The session is then unchanged.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        let mut body = Words(FORMAT.read_measured(bytes)?.body);
        let parts = body.up_to(0xFFFF).and_then(|count| body.0.split_at_checked(4 * count as usize));
        let (state, world) = parts.ok_or(FormatError::Nonsense("the game's state runs past the end"))?;
        let (mut words, mut rules) = (Words(state), self.rules.clone());
        let mut read = || {
            let common =
                (words.up_to(u32::MAX)?, words.up_to(255)? as u8, OUTCOMES[words.up_to(2)? as usize]);
            rules.read(&mut words)?;
            words.is_empty().then_some(common)
        };
        let (seed, held, outcome) =
            read().ok_or(FormatError::Nonsense("the game's state does not fit this scene"))?;
        self.world.restore(world)?;
        (self.seed, self.held, self.outcome) = (seed, Buttons::from_bits(held), outcome);
        (self.rules, self.effects) = (rules, Effects::default());
        Ok(())
    }
}
