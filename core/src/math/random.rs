use bytemuck::{Pod, Zeroable};
use rand_core::{RngCore, SeedableRng, impls};

/// A generator with four bytes of state, small enough for every creature to own one.
///
/// It scrambles a counter, so any seed is a good one and the period is 2³². It is not for secrets.
///
/// ```
/// use tinyfauna_core::math::{Random, below};
///
/// let (mut first, mut second) = (Random::new(7), Random::new(7));
/// assert_eq!(below(&mut first, 6), below(&mut second, 6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Random(u32);

impl Random {
    /// The generator for a seed, or the one that had this [`state`](Self::state).
    pub const fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// All of its state, for saving or hashing.
    pub const fn state(self) -> u32 {
        self.0
    }

    /// An unrelated generator for each label, without drawing from this one.
    #[must_use]
    pub const fn stream(self, label: u32) -> Self {
        Self(scramble(scramble(self.0).wrapping_add(label).wrapping_add(GOLDEN_RATIO)))
    }
}

const GOLDEN_RATIO: u32 = 0x9E37_79B9;

/// A one-to-one mix in which every input bit affects every output bit (MurmurHash3's constants).
#[inline]
const fn scramble(mut value: u32) -> u32 {
    value = (value ^ (value >> 16)).wrapping_mul(0x85EB_CA6B);
    value = (value ^ (value >> 13)).wrapping_mul(0xC2B2_AE35);
    value ^ (value >> 16)
}

impl RngCore for Random {
    #[inline]
    fn next_u32(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        scramble(self.0)
    }

    fn next_u64(&mut self) -> u64 {
        impls::next_u64_via_u32(self)
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        impls::fill_bytes_via_next(self, bytes);
    }
}

impl SeedableRng for Random {
    type Seed = [u8; 4];

    fn from_seed(seed: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(seed))
    }
}

/// A number in `0..limit` from one draw and no division. A limit of zero gives zero.
///
/// ```
/// use tinyfauna_core::math::{Random, below};
///
/// assert!(below(&mut Random::new(1), 6) < 6);
/// ```
#[inline]
pub fn below(random: &mut (impl RngCore + ?Sized), limit: u16) -> u16 {
    let (draw, limit) = (random.next_u32(), u32::from(limit));
    (((draw >> 16) * limit + (((draw & 0xFFFF) * limit) >> 16)) >> 16) as u16
}
