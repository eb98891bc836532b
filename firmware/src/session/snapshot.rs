//! A session as bytes: a count of words, the game's state in that many, and then the world's own snapshot.

use tinyfauna_core::Envelope;
use tinyfauna_core::world::FormatError;

use super::Session;
use crate::game::Words;
use crate::game::effects::Effects;
use crate::modes::Rules;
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
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        let parts = Parts::of(bytes)?;
        parts.read_state(&mut self.rules.clone())?;
        self.take_up(&parts)
    }

    /// The same, for a board, whose stack has no room for a copy of the game. After an error the session must be
    /// started again.
    #[inline(never)]
    pub(crate) fn restore_in_place(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        self.take_up(&Parts::of(bytes)?)
    }

    fn take_up(&mut self, parts: &Parts<'_>) -> Result<(), FormatError> {
        self.world.restore(parts.world)?;
        (self.seed, self.held, self.outcome) = parts.read_state(&mut self.rules)?;
        self.effects = Effects::default();
        Ok(())
    }
}

/// What is in a snapshot's envelope.
struct Parts<'a> {
    state: &'a [u8],
    world: &'a [u8],
}

impl<'a> Parts<'a> {
    fn of(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let mut body = Words(FORMAT.read_measured(bytes)?.body);
        let parts = body.up_to(0xFFFF).and_then(|count| body.0.split_at_checked(4 * count as usize));
        let (state, world) = parts.ok_or(FormatError::Nonsense("the game's state runs past the end"))?;
        Ok(Self { state, world })
    }

    /// Reads the mode's state, and gives the seed, the buttons that are held and the outcome.
    fn read_state(&self, rules: &mut Rules) -> Result<(u32, Buttons, Option<Outcome>), FormatError> {
        let mut words = Words(self.state);
        let mut read = || {
            let (seed, held) = (words.up_to(u32::MAX)?, Buttons::from_bits(words.up_to(255)? as u8));
            let outcome = Outcome::numbered(words.up_to(2)?)?;
            rules.read(&mut words)?;
            words.is_empty().then_some((seed, held, outcome))
        };
        read().ok_or(FormatError::Nonsense("the game's state does not fit this scene"))
    }
}
