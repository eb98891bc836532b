//! The state hash.

/// Hashes 32-bit values, in the order given, to the same result on every machine.
///
/// A game uses it to extend [`World::hash`](crate::world::World::hash) with its own state. Changing any
/// single value always changes the result. It finds accidents, not forgeries.
///
/// ```
/// use tinyfauna_core::Hasher;
///
/// let hash = |score| {
///     let mut hasher = Hasher::new();
///     hasher.write(score);
///     hasher.finish()
/// };
/// assert_ne!(hash(100), hash(101));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hasher(u32);

impl Hasher {
    /// A hasher that has been given nothing.
    pub const fn new() -> Self {
        Self(0x7466_6175)
    }

    /// Adds a value.
    #[inline]
    pub const fn write(&mut self, value: u32) {
        let mixed = (self.0 ^ value).wrapping_mul(0x9E37_79B1);
        self.0 = mixed ^ (mixed >> 15);
    }

    /// The hash of the values so far.
    pub const fn finish(self) -> u32 {
        self.0
    }
}

impl Default for Hasher {
    fn default() -> Self {
        Self::new()
    }
}
