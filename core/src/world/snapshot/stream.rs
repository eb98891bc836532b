//! One record after another, through postcard.

use postcard::Serializer;
use postcard::ser_flavors::Flavor;
use serde::Serialize;

use crate::world::store::Record;

/// Keeps any error for the end, as the visitors that give it records cannot fail.
pub(super) struct Writer<F: Flavor> {
    serializer: Serializer<F>,
    result: postcard::Result<()>,
}

impl<F: Flavor> Writer<F> {
    pub(super) fn new(output: F) -> Self {
        Self { serializer: Serializer { output }, result: Ok(()) }
    }

    pub(super) fn put(&mut self, record: &impl Serialize) {
        if let Err(error) = record.serialize(&mut self.serializer) {
            self.result = Err(error);
        }
    }

    #[inline(never)]
    pub(super) fn number(&mut self, number: u32) {
        // Most take one byte, which postcard writes much sooner if it is told so.
        if number < 0x80 { self.put(&(number as u8)) } else { self.put(&number) }
    }

    pub(super) fn record(&mut self, record: &impl Record) {
        record.put(&mut |number| self.number(number));
    }

    /// Writes bytes with no length before them.
    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        if let Err(error) = self.serializer.output.try_extend(bytes) {
            self.result = Err(error);
        }
    }

    pub(super) fn finish(self) -> postcard::Result<F::Output> {
        self.result?;
        self.serializer.output.finalize()
    }
}

/// Passes what is written on to a function, a few dozen bytes at a time.
pub(super) struct Pieces<'a> {
    waiting: heapless::Vec<u8, 64, u8>,
    out: &'a mut dyn FnMut(&[u8]),
}

impl<'a> Pieces<'a> {
    pub(super) fn new(out: &'a mut dyn FnMut(&[u8])) -> Self {
        Self { waiting: heapless::Vec::new(), out }
    }
}

impl Flavor for Pieces<'_> {
    type Output = ();

    #[inline(never)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        if self.waiting.is_full() {
            (self.out)(&self.waiting);
            self.waiting.clear();
        }
        self.waiting.push(byte).map_err(|_| postcard::Error::SerializeBufferFull)
    }

    fn finalize(self) -> postcard::Result<()> {
        (self.out)(&self.waiting);
        Ok(())
    }
}
