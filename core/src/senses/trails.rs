use bytemuck::{Pod, Zeroable};

use crate::math::{Angle, Length, Score, Ticks, Vector};

/// A footprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Print {
    slot: Slot,
    age: u16,
    lifetime: u16,
}

impl Print {
    /// Where it is, to the nearest pixel below.
    pub const fn position(&self) -> Vector {
        Vector::from_pixels(self.slot.x as i32, self.slot.y as i32)
    }

    /// Which way its owner faced.
    pub const fn heading(&self) -> Angle {
        Angle::from_bits((self.slot.heading as u16) << 8)
    }

    /// Who left it.
    pub const fn owner(&self) -> u32 {
        self.slot.owner()
    }

    /// Its place in its owner's trail. The count wraps.
    pub const fn sequence(&self) -> u8 {
        self.slot.sequence
    }

    /// The share of its lifetime that is left.
    pub const fn freshness(&self) -> Score {
        Score::ratio(self.age as u32, self.lifetime as u32).complement()
    }
}

/// Room for one print.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Slot {
    /// In halves, low first, as a whole word would bring two bytes of padding.
    owner: [u16; 2],
    pub(crate) x: u16,
    pub(crate) y: u16,
    laid: u16,
    pub(crate) sequence: u8,
    pub(crate) heading: u8,
    /// The print that was laid before this one in its bucket, unless that slot has been reused since.
    older: u16,
}

impl Slot {
    const EMPTY: Self = Self { owner: [0; 2], x: 0, y: 0, laid: 0, sequence: 0, heading: 0, older: 0 };

    pub(crate) fn new(owner: u32, sequence: u8, position: Vector, heading: Angle) -> Self {
        let pixels = |length: Length| length.pixels().clamp(0, u16::MAX.into()) as u16;
        let (owner, heading) = ([owner as u16, (owner >> 16) as u16], (heading.to_bits() >> 8) as u8);
        Self { owner, sequence, heading, x: pixels(position.x), y: pixels(position.y), ..Self::EMPTY }
    }

    /// In ticks, when its ring's clock says `now`.
    #[inline]
    pub(crate) const fn age(&self, now: u16) -> u16 {
        now.wrapping_sub(self.laid)
    }

    #[inline]
    pub(crate) const fn owner(&self) -> u32 {
        self.owner[0] as u32 | (self.owner[1] as u32) << 16
    }
}

/// Prints of one lifetime, oldest first, in slots that are kept elsewhere. So is their index by place: some buckets,
/// each with the slot of its newest print.
///
/// Nothing is ever unlinked from the index: a walk down a bucket stops where prints stop getting older.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Ring {
    lifetime: u16,
    clock: u16,
    newest: u16,
    len: u16,
}

/// Buckets hold squares of 32 pixels.
const SQUARE_SHIFT: u32 = 5;
const WIDEST_SEARCH: i32 = 255;

fn bucket(column: u32, row: u32, buckets: usize) -> usize {
    let mixed = (column | row << 16).wrapping_mul(0x9E37_79B1) >> 16;
    ((mixed * buckets as u32) >> 16) as usize
}

impl Ring {
    pub(crate) const fn new(lifetime: Ticks) -> Self {
        Self { lifetime: lifetime.get(), clock: 0, newest: 0, len: 0 }
    }

    pub(crate) const fn len(&self) -> usize {
        self.len as usize
    }

    pub(crate) fn tick(&mut self, slots: &[Slot]) {
        self.clock = self.clock.wrapping_add(1);
        while self.len > 0 && self.age(&slots[self.back(self.len() - 1, slots)]) >= self.lifetime {
            self.len -= 1;
        }
    }

    /// Adds a print of some age, which is no older than any there. The oldest goes if there is no room.
    pub(crate) fn lay(&mut self, slots: &mut [Slot], buckets: &mut [u16], print: Slot, age: u16) {
        if slots.is_empty() || age >= self.lifetime {
            return;
        }
        self.newest = if usize::from(self.newest) + 1 >= slots.len() { 0 } else { self.newest + 1 };
        self.len += u16::from(self.len() < slots.len());
        let home =
            bucket(u32::from(print.x) >> SQUARE_SHIFT, u32::from(print.y) >> SQUARE_SHIFT, buckets.len());
        let older = core::mem::replace(&mut buckets[home], self.newest);
        slots[usize::from(self.newest)] = Slot { laid: self.clock.wrapping_sub(age), older, ..print };
    }

    /// Every print with its age, oldest first.
    pub(crate) fn slots<'a>(&self, slots: &'a [Slot]) -> impl Iterator<Item = (&'a Slot, u16)> + use<'a> {
        let ring = *self;
        (0..ring.len())
            .rev()
            .map(move |rank| &slots[ring.back(rank, slots)])
            .map(move |slot| (slot, ring.age(slot)))
    }

    pub(crate) fn prints<'a>(&self, slots: &'a [Slot]) -> impl Iterator<Item = Print> + use<'a> {
        let lifetime = self.lifetime;
        self.slots(slots).map(move |(&slot, age)| Print { slot, age, lifetime })
    }

    /// The newest print within `radius` for whose owner and sequence number `wanted` is true. It
    /// looks at no more than the `most` newest of each bucket.
    pub(crate) fn freshest(
        &self,
        (slots, buckets): (&[Slot], &[u16]),
        position: Vector,
        radius: Length,
        most: usize,
        wanted: &dyn Fn(u32, u8) -> bool,
    ) -> Option<Print> {
        if self.len == 0 {
            return None;
        }
        let (x, y, reach) =
            (position.x.pixels(), position.y.pixels(), radius.pixels().clamp(0, WIDEST_SEARCH));
        let squares = |middle: i32| {
            let square = |pixels: i32| pixels.clamp(0, u16::MAX.into()) as u32 >> SQUARE_SHIFT;
            square(middle - reach)..square(middle + reach) + 1
        };
        let mut best = self.len();
        for row in squares(y) {
            for column in squares(x) {
                let (mut at, mut floor) = (usize::from(buckets[bucket(column, row, buckets.len())]), 0);
                // Counting back from the newest is its own inverse, so this is the slot's rank.
                let mut left = most;
                while let rank = self.back(at, slots)
                    && (floor..best).contains(&rank)
                    && left > 0
                {
                    left -= 1;
                    let slot = &slots[at];
                    let (across, down) = (i32::from(slot.x) - x, i32::from(slot.y) - y);
                    if across.abs() <= reach
                        && down.abs() <= reach
                        && across * across + down * down <= reach * reach
                        && wanted(slot.owner(), slot.sequence)
                    {
                        best = rank;
                    }
                    (at, floor) = (usize::from(slot.older), rank + 1);
                }
            }
        }
        (best < self.len()).then(|| {
            let slot = slots[self.back(best, slots)];
            Print { slot, age: self.age(&slot), lifetime: self.lifetime }
        })
    }

    /// Its prints, oldest first, as two runs of which either may be empty.
    pub(crate) fn runs<'a>(&self, slots: &'a [Slot]) -> [&'a [Slot]; 2] {
        let end = if self.len == 0 { 0 } else { usize::from(self.newest) + 1 };
        [&slots[slots.len() - self.len().saturating_sub(end)..], &slots[end.saturating_sub(self.len())..end]]
    }

    /// What its clock says.
    pub(crate) const fn now(&self) -> u16 {
        self.clock
    }

    const fn age(&self, slot: &Slot) -> u16 {
        slot.age(self.clock)
    }

    #[inline]
    fn back(&self, steps: usize, slots: &[Slot]) -> usize {
        let newest = usize::from(self.newest);
        if steps <= newest { newest - steps } else { newest + slots.len() - steps }
    }
}

/// Up to `N` footprints of any number of owners, at 16 bytes each. When it is full, the oldest goes.
///
/// A [`Walker`](super::Walker) lays prints and a [`Tracker`](super::Tracker) follows them. Give players a
/// `Trails` of their own, so that a crowd cannot push their prints out. Positions are from 0 to 65,535
/// pixels, and no more than 65,535 slots are used.
///
/// ```
/// use tinyfauna_core::math::{Angle, Length, Ticks, Vector};
/// use tinyfauna_core::senses::Trails;
///
/// let (mut trails, here) = (Trails::<32>::new(Ticks::new(2)), Vector::from_pixels(40, 8));
/// trails.lay(7, 0, here, Angle::ZERO);
/// trails.tick();
/// assert_eq!(trails.find(here, Length::from_pixels(4), |_, _| true).map(|print| print.owner()), Some(7));
/// trails.tick();
/// assert_eq!(trails.prints().count(), 0);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Trails<const N: usize> {
    ring: Ring,
    #[cfg_attr(feature = "serde", serde(with = "crate::saving::array"))]
    slots: [Slot; N],
    #[cfg_attr(feature = "serde", serde(with = "crate::saving::array"))]
    buckets: [u16; N],
}

impl<const N: usize> Trails<N> {
    const USED: usize = if N > u16::MAX as usize { u16::MAX as usize } else { N };

    /// No prints yet. Each will last this long.
    pub const fn new(lifetime: Ticks) -> Self {
        Self { ring: Ring::new(lifetime), slots: [Slot::EMPTY; N], buckets: [0; N] }
    }

    /// Ages every print by a tick.
    pub fn tick(&mut self) {
        self.ring.tick(&self.slots[..Self::USED]);
    }

    /// Leaves a print.
    pub fn lay(&mut self, owner: u32, sequence: u8, position: Vector, heading: Angle) {
        let print = Slot::new(owner, sequence, position, heading);
        self.ring.lay(&mut self.slots[..Self::USED], &mut self.buckets[..Self::USED], print, 0);
    }

    /// Every print, oldest first.
    pub fn prints(&self) -> impl Iterator<Item = Print> + '_ {
        self.ring.prints(&self.slots[..Self::USED])
    }

    /// The newest print within `radius`, up to 255 pixels, whose owner and sequence number are `wanted`.
    pub fn find(&self, position: Vector, radius: Length, wanted: impl Fn(u32, u8) -> bool) -> Option<Print> {
        self.ring.freshest(
            (&self.slots[..Self::USED], &self.buckets[..Self::USED]),
            position,
            radius,
            usize::MAX,
            &wanted,
        )
    }
}

#[cfg(feature = "serde")]
impl<'de, const N: usize> serde::Deserialize<'de> for Trails<N> {
    fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Trails")]
        struct Unchecked<const N: usize> {
            ring: Ring,
            #[serde(with = "crate::saving::array")]
            slots: [Slot; N],
            #[serde(with = "crate::saving::array")]
            buckets: [u16; N],
        }

        let Unchecked { ring, slots, buckets } = Unchecked::<N>::deserialize(source)?;
        let is_inside = |link: u16| link == 0 || usize::from(link) < Self::USED;
        let is_sound = ring.len() <= Self::USED
            && is_inside(ring.newest)
            && slots.iter().map(|slot| slot.older).chain(buckets).all(is_inside);
        crate::saving::checked(
            is_sound.then_some(Self { ring, slots, buckets }),
            "trails whose links stay among their prints",
        )
    }
}
