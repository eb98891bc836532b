use bytemuck::{Pod, Zeroable};

use crate::math::{Length, Ticks, Vector};

/// Two places of one kind that are this near are one place.
const SAME_PLACE: Length = Length::from_pixels(48);

/// What a place is remembered for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Landmark {
    /// There was food.
    Food,
    /// It was hurt there.
    Danger,
    /// Something else, by a number of your choice. In a world, that is the index of a terrain.
    Other(u8),
    /// Its friend was last there.
    Friend,
}

impl Landmark {
    const FRIEND: u16 = 2 + 256;

    pub(crate) const fn to_bits(self) -> u16 {
        match self {
            Self::Food => 0,
            Self::Danger => 1,
            Self::Other(number) => 2 + number as u16,
            Self::Friend => Self::FRIEND,
        }
    }

    pub(crate) const fn from_bits(bits: u16) -> Self {
        match bits {
            0 => Self::Food,
            1 => Self::Danger,
            Self::FRIEND => Self::Friend,
            _ => Self::Other((bits - 2) as u8),
        }
    }
}

/// One remembered place, in pixels. With no time left, the entry is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct KnownPlace {
    pub(crate) x: u16,
    pub(crate) y: u16,
    pub(crate) landmark: u16,
    pub(crate) ticks_left: u16,
}

impl KnownPlace {
    const FREE: Self = Self { x: 0, y: 0, landmark: 0, ticks_left: 0 };

    const fn position(self) -> Vector {
        Vector::from_pixels(self.x as i32, self.y as i32)
    }

    const fn is(self, landmark: Landmark) -> bool {
        self.ticks_left > 0 && self.landmark == landmark.to_bits()
    }
}

/// Places in entries that are kept elsewhere.
pub(crate) struct KnownPlaces<S>(pub(crate) S);

impl<'a> KnownPlaces<&'a [KnownPlace]> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Landmark, Vector)> + use<'a> {
        let known = self.0.iter().filter(|place| place.ticks_left > 0);
        known.map(|place| (Landmark::from_bits(place.landmark), place.position()))
    }

    /// The nearest place of a kind that `suits`.
    pub(crate) fn nearest(
        &self,
        landmark: Landmark,
        from: Vector,
        suits: impl Fn(Vector) -> bool,
    ) -> Option<Vector> {
        let places = self.0.iter().filter(|place| place.is(landmark)).map(|place| place.position());
        places.filter(|&place| suits(place)).min_by_key(|&place| (place - from).length())
    }
}

impl KnownPlaces<&mut [KnownPlace]> {
    /// Says whether the place is new to it.
    pub(crate) fn remember(&mut self, landmark: Landmark, position: Vector, span: Ticks) -> bool {
        let is_same =
            |place: &KnownPlace| place.is(landmark) && place.position().is_within(position, SAME_PLACE);
        let is_spare = |place: &KnownPlace| {
            place.is(landmark) || self.0.iter().filter(|other| other.landmark == place.landmark).count() > 1
        };
        let ranks = self.0.iter().enumerate().map(|(index, place)| {
            (!is_same(place), place.ticks_left > 0 && !is_spare(place), place.ticks_left, index)
        });
        let Some((is_new, _, _, index)) = ranks.min() else { return false };
        let pixels = |length: Length| length.pixels().clamp(0, u16::MAX.into()) as u16;
        self.0[index] = KnownPlace {
            x: pixels(position.x),
            y: pixels(position.y),
            landmark: landmark.to_bits(),
            ticks_left: span.get(),
        };
        is_new
    }

    pub(crate) fn forget(&mut self, landmark: Landmark, position: Vector) {
        let is_it =
            |place: &&mut KnownPlace| place.is(landmark) && place.position().is_within(position, SAME_PLACE);
        self.0.iter_mut().filter(is_it).for_each(|place| *place = KnownPlace::FREE);
    }

    pub(crate) fn forget_all(&mut self, landmark: Landmark) {
        self.0.iter_mut().filter(|place| place.is(landmark)).for_each(|place| *place = KnownPlace::FREE);
    }

    pub(crate) fn pass(&mut self, time: Ticks) {
        for place in self.0.iter_mut() {
            place.ticks_left = place.ticks_left.saturating_sub(time.get());
            if place.ticks_left == 0 {
                *place = KnownPlace::FREE;
            }
        }
    }
}

/// Up to `N` places that a creature remembers, each for a time.
///
/// Places of one kind within 48 pixels are one place. When there is no room, the one nearest to being
/// forgotten goes, but the last of a kind is kept for as long as there is another choice. Positions are
/// whole pixels, from 0 to 65,535.
///
/// ```
/// use tinyfauna_core::math::{Ticks, Vector};
/// use tinyfauna_core::senses::{Landmark, Places};
///
/// let (mut deer, ford) = (Places::<4>::new(), Vector::from_pixels(200, 40));
/// deer.remember(Landmark::Danger, ford, Ticks::seconds(60));
/// deer.pass(Ticks::seconds(59));
/// assert_eq!(deer.nearest(Landmark::Danger, Vector::ZERO), Some(ford));
/// deer.pass(Ticks::seconds(1));
/// assert_eq!(deer.iter().count(), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Places<const N: usize>(
    #[cfg_attr(feature = "serde", serde(with = "crate::saving::array"))] [KnownPlace; N],
);

impl<const N: usize> Places<N> {
    /// It knows nowhere.
    pub const fn new() -> Self {
        Self([KnownPlace::FREE; N])
    }

    /// Notes a place, to be kept for `span`.
    pub fn remember(&mut self, landmark: Landmark, position: Vector, span: Ticks) {
        KnownPlaces(&mut self.0[..]).remember(landmark, position, span);
    }

    /// Forgets a place, as when its food has gone.
    pub fn forget(&mut self, landmark: Landmark, position: Vector) {
        KnownPlaces(&mut self.0[..]).forget(landmark, position);
    }

    /// Lets time pass.
    pub fn pass(&mut self, time: Ticks) {
        KnownPlaces(&mut self.0[..]).pass(time);
    }

    /// The nearest place of a kind.
    pub fn nearest(&self, landmark: Landmark, from: Vector) -> Option<Vector> {
        KnownPlaces(&self.0[..]).nearest(landmark, from, |_| true)
    }

    /// Every place.
    pub fn iter(&self) -> impl Iterator<Item = (Landmark, Vector)> + '_ {
        KnownPlaces(&self.0[..]).iter()
    }
}

impl<const N: usize> Default for Places<N> {
    fn default() -> Self {
        Self::new()
    }
}
