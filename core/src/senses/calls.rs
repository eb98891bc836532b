use bytemuck::{Pod, Zeroable};

use crate::math::{Length, Ticks, Vector};

bitflags::bitflags! {
    impl News: u16 {
        const PLACE = 1;
        const SUBJECT = 2;
        /// The ticks for which it had been passed on before this call, to the four below.
        const AGE = !3;
    }
}

/// What a call tells of, besides its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub(crate) struct News(pub(crate) u16);

/// A call: who makes it and where, and what they know. [`Calls`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Call {
    pub(crate) origin: Vector,
    pub(crate) place: Vector,
    pub(crate) caller: u32,
    pub(crate) subject: u32,
    /// In pixels.
    pub(crate) range: u16,
    pub(crate) name: u16,
    pub(crate) news: News,
    /// Until it has died away, and its entry is free.
    pub(crate) ticks_left: u16,
}

impl Call {
    pub(crate) const SILENCE: Self = Self::new(0, 0, Vector::ZERO, Length::ZERO);

    /// A call that is heard within `range` of `origin`, through walls. Its name and its caller are numbers
    /// of your choice.
    pub const fn new(name: u16, caller: u32, origin: Vector, range: Length) -> Self {
        let pixels = range.abs().pixels();
        let range = if pixels > u16::MAX as i32 { u16::MAX } else { pixels as u16 };
        Self {
            origin,
            place: Vector::ZERO,
            caller,
            subject: 0,
            range,
            name,
            news: News::empty(),
            ticks_left: 0,
        }
    }

    /// The same call, telling of a place.
    #[must_use]
    pub const fn with_place(self, place: Vector) -> Self {
        Self { place, news: self.news.union(News::PLACE), ..self }
    }

    /// The same call, telling of someone.
    #[must_use]
    pub const fn with_subject(self, subject: u32) -> Self {
        Self { subject, news: self.news.union(News::SUBJECT), ..self }
    }

    /// The same call, passing on what was first called some time ago.
    pub(crate) const fn with_age(self, age: Ticks) -> Self {
        Self { news: self.news.union(News(age.get()).intersection(News::AGE)), ..self }
    }

    pub(crate) const fn age(&self) -> Ticks {
        Ticks::new(self.news.intersection(News::AGE).bits())
    }

    /// Which call it is.
    pub const fn name(&self) -> u16 {
        self.name
    }

    /// Who made it.
    pub const fn caller(&self) -> u32 {
        self.caller
    }

    /// Where it was made.
    pub const fn origin(&self) -> Vector {
        self.origin
    }

    /// The place that it tells of.
    pub fn place(&self) -> Option<Vector> {
        self.news.contains(News::PLACE).then_some(self.place)
    }

    /// Whom it tells of.
    pub fn subject(&self) -> Option<u32> {
        self.news.contains(News::SUBJECT).then_some(self.subject)
    }

    pub(crate) fn reaches(&self, position: Vector) -> bool {
        position.is_within(self.origin, Length::from_pixels(self.range.into()))
    }
}

/// Calls, newest first, in entries that are kept elsewhere.
pub(crate) struct RecentCalls<S>(pub(crate) S);

impl<'a> RecentCalls<&'a [Call]> {
    pub(crate) fn sounding(&self) -> impl Iterator<Item = Call> + use<'a> {
        self.0.iter().copied().take_while(|call| call.ticks_left > 0)
    }
}

impl RecentCalls<&mut [Call]> {
    pub(crate) fn make(&mut self, call: Call, span: Ticks) {
        if !self.0.is_empty() {
            self.0.copy_within(..self.0.len() - 1, 1);
            self.0[0] = Call { ticks_left: span.get(), ..call };
        }
    }

    pub(crate) fn tick(&mut self) {
        for call in self.0.iter_mut().take_while(|call| call.ticks_left > 0) {
            call.ticks_left -= 1;
        }
    }
}

/// Up to `N` calls that are in the air. When there is no room, the oldest goes.
///
/// ```
/// use tinyfauna_core::math::{Length, Ticks, Vector};
/// use tinyfauna_core::senses::{Call, Calls};
///
/// const ALARM: u16 = 0;
/// let (mut calls, thief) = (Calls::<4>::new(Ticks::new(8)), Vector::from_pixels(60, 0));
/// calls.make(Call::new(ALARM, 7, Vector::ZERO, Length::from_pixels(160)).with_place(thief));
///
/// let told = |guard| calls.heard(guard).find(|call| call.name() == ALARM).and_then(|call| call.place());
/// assert_eq!(told(Vector::from_pixels(0, 150)), Some(thief));
/// assert_eq!(told(Vector::from_pixels(0, 170)), None);
/// calls.tick();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Calls<const N: usize> {
    span: Ticks,
    #[cfg_attr(feature = "serde", serde(with = "crate::saving::array"))]
    calls: [Call; N],
}

impl<const N: usize> Calls<N> {
    /// Silence. Each call will sound for `span`, which should be as long as any creature goes without listening.
    pub const fn new(span: Ticks) -> Self {
        Self { span, calls: [Call::SILENCE; N] }
    }

    /// Makes a call.
    pub fn make(&mut self, call: Call) {
        RecentCalls(&mut self.calls[..]).make(call, self.span);
    }

    /// Passes one tick.
    pub fn tick(&mut self) {
        RecentCalls(&mut self.calls[..]).tick();
    }

    /// The calls that reach a position, newest first.
    pub fn heard(&self, position: Vector) -> impl Iterator<Item = Call> + '_ {
        RecentCalls(&self.calls[..]).sounding().filter(move |call| call.reaches(position))
    }
}
