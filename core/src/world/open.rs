//! Opening a compiled scene, which takes its records' checks, the kinds of step and the layout of memory.

use super::scene::schema::ENVELOPE;
use super::scene::{Scene, check};
use super::setup;
use super::skills::Verb;
use super::stored::FormatError;

impl<'a> Scene<'a> {
    /// Opens compiled bytes. It reads them all, so keep the result.
    ///
    /// # Errors
    ///
    /// If they are not a scene, are damaged, come from a later release, or make no sense.
    pub fn new(bytes: &'a [u8]) -> Result<Self, FormatError> {
        ENVELOPE.open(bytes)?;
        let scene = Self::decode(bytes)?;
        check::scene(&scene, |verb| Verb::from_repr(verb.into()).map(Verb::syntax))?;
        Ok(scene)
    }

    /// How many words of memory its [`World`](super::World) needs.
    pub fn memory_words(self) -> usize {
        setup::layout(&self).words()
    }
}
