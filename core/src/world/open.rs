//! Opening a compiled scene, and what a world of it needs.

use super::engine::{Engine, Linked};
use super::scene::schema::ENVELOPE;
use super::scene::{Scene, check};
use super::setup::{self, LivesReader};
use super::store::Plan;
use super::stored::FormatError;

impl<'a> Scene<'a> {
    /// Opens compiled bytes. It reads them all, so keep the result.
    ///
    /// # Errors
    ///
    /// If they are not a scene, are damaged, come from a later release, or make no sense.
    pub fn new(bytes: &'a [u8]) -> Result<Self, FormatError> {
        ENVELOPE.open(bytes)?;
        Self::check(bytes)?;
        Self::decode(bytes)
    }

    /// It has a scene of its own, so that a caller's stack never holds two.
    #[inline(never)]
    fn check(bytes: &[u8]) -> Result<(), FormatError> {
        check::scene(Scene::decode(bytes).as_ref().map_err(|&why| why)?)
    }

    /// Opens bytes that the compiler or [`new`](Self::new) has found to make sense, and so links no code to check that.
    /// It is for generated code. With any other bytes, a world may panic.
    ///
    /// # Errors
    ///
    /// If they are not a scene, or come from a later release.
    #[doc(hidden)]
    pub fn checked_before(bytes: &'a [u8]) -> Result<Self, FormatError> {
        ENVELOPE.version(bytes)?;
        Self::decode(bytes)
    }

    /// How many words of memory its [`World`](super::World) needs.
    pub fn memory_words(self) -> usize {
        self.plan().words()
    }

    /// The names of the [parts](super::Part) of an [`Engine`] that it uses.
    pub fn parts(self) -> impl Iterator<Item = &'static str> {
        self.plan().parts.names()
    }

    /// The same as [`memory_words`](Self::memory_words), but links nothing that an engine leaves out.
    ///
    /// # Errors
    ///
    /// With the name of a part, or of a step or a factor of a game's, that it uses and the engine lacks.
    #[inline(never)]
    pub fn memory_words_on(&self, engine: Engine) -> Result<usize, &'a str> {
        let plan = &mut Plan::new(None);
        setup::measure(self, &Linked::new(&engine), plan).map(|()| plan.words())
    }

    fn plan(&self) -> Plan<'static> {
        let mut plan = Plan::new(None);
        setup::lay_out(self, Some(&LivesReader::SYSTEM), None, &mut plan);
        plan
    }
}
