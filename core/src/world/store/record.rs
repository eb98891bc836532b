//! One declaration of a record gives its layout, its part of the hash and its part of a snapshot.

use crate::math::{Angle, Length, Random, Score, Vector};
use crate::mind::{Association, PackedEncounter, PackedHabit, Personality, Stimuli};
use crate::motion::{Flight, Way};
use crate::senses::{Acquaintance, Call, KnownPlace, News};

/// State as a series of numbers, in an order that does not depend on the machine.
pub(crate) trait Record: Sized {
    fn put(&self, out: &mut impl FnMut(u32));

    /// The record that these numbers are of, unless they run out or one is out of its range.
    fn take(next: &mut impl FnMut() -> Option<u32>) -> Option<Self>;

    /// The bytes that a little-endian machine keeps it in. Unless it has fields, its numbers share those equally.
    fn put_bytes(&self, out: &mut dyn FnMut(u8)) {
        let mut numbers = 0;
        self.put(&mut |_| numbers += 1);
        self.put(&mut |number| {
            number.to_le_bytes().into_iter().take(size_of::<Self>() / numbers).for_each(&mut *out)
        });
    }
}

/// Implements [`Record`] for a struct from the list of its fields, which the compiler holds to be complete.
macro_rules! fields {
    ($name:ident { $($field:ident),* }) => {
        impl $crate::world::store::record::Record for $name {
            #[inline]
            fn put(&self, out: &mut impl FnMut(u32)) {
                $($crate::world::store::record::Record::put(&self.$field, out);)*
            }

            fn take(next: &mut impl FnMut() -> Option<u32>) -> Option<Self> {
                Some(Self { $($field: $crate::world::store::record::Record::take(next)?,)* })
            }

            fn put_bytes(&self, out: &mut dyn FnMut(u8)) {
                $($crate::world::store::record::Record::put_bytes(&self.$field, out);)*
            }
        }
    };
}

/// Declares a struct that can be kept in a pool, hashed and snapshotted. Zeroed, it is empty.
macro_rules! record {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub(crate) $field: $type,)*
        }

        $crate::world::store::record::fields!($name { $($field),* });
    )*};
}

/// Implements [`Record`] for a type that converts to and from another record.
macro_rules! stored_as {
    ($($type:ty: $stored:ty = $put:expr, $take:expr;)*) => {$(
        impl $crate::world::store::record::Record for $type {
            #[inline]
            fn put(&self, out: &mut impl FnMut(u32)) {
                let convert: fn($type) -> $stored = $put;
                $crate::world::store::record::Record::put(&convert(*self), out);
            }

            fn take(next: &mut impl FnMut() -> Option<u32>) -> Option<Self> {
                let convert: fn($stored) -> Option<$type> = $take;
                convert(<$stored as $crate::world::store::record::Record>::take(next)?)
            }
        }
    )*};
}

/// Declares a byte of flags that is a [`Record`].
macro_rules! flags {
    ($(#[$doc:meta])* struct $name:ident { $($flags:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        pub(crate) struct $name(u8);

        bitflags::bitflags! {
            impl $name: u8 { $($flags)* }
        }

        $crate::world::store::record::stored_as! {
            $name: u8 = |flags| flags.bits(), $name::from_bits;
        }
    };
}

pub(super) use {fields, flags, record, stored_as};

impl Record for u32 {
    #[inline]
    fn put(&self, out: &mut impl FnMut(u32)) {
        out(*self);
    }

    fn take(next: &mut impl FnMut() -> Option<u32>) -> Option<Self> {
        next()
    }
}

impl<T: Record + Default + Copy, const N: usize> Record for [T; N] {
    #[inline]
    fn put(&self, out: &mut impl FnMut(u32)) {
        self.iter().for_each(|item| item.put(out));
    }

    fn take(next: &mut impl FnMut() -> Option<u32>) -> Option<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = T::take(next)?;
        }
        Some(items)
    }
}

stored_as! {
    u8: u32 = u32::from, |number| number.try_into().ok();
    u16: u32 = u32::from, |number| number.try_into().ok();
    i16: u16 = i16::cast_unsigned, |bits| Some(bits.cast_signed());
    i32: u32 = i32::cast_unsigned, |bits| Some(bits.cast_signed());
    Score: u16 = Score::to_bits, |bits| (bits <= Score::ONE.to_bits()).then(|| Score::from_bits(bits));
    Angle: u16 = Angle::to_bits, |bits| Some(Angle::from_bits(bits));
    Length: i32 = Length::to_bits, |bits| Some(Length::from_bits(bits));
    Random: u32 = Random::state, |state| Some(Random::new(state));
    Stimuli: [Score; 8] = |stimuli| stimuli.0, |scores| Some(Stimuli(scores));
    Personality: [u32; 2] =
        |Personality([a, b, c, d, e, f, g, h])| [[a, b, c, d], [e, f, g, h]].map(u32::from_le_bytes),
        |words| words.map(u32::to_le_bytes).as_flattened().try_into().ok().map(Personality);
    Way: [u16; 4] = Way::to_bits, |bits| Some(Way::from_bits(bits));
    News: u16 = |news| news.bits(), News::from_bits;
}

fields!(Vector { x, y });
fields!(Association { halves });
fields!(PackedHabit { bits });
fields!(PackedEncounter { chance, rolled });
fields!(Flight { offset, base, degrees, line, elapsed, pattern, mirror });
fields!(Acquaintance { who, liking });
fields!(KnownPlace { x, y, landmark, ticks_left });
fields!(Call { origin, place, caller, subject, range, name, news, ticks_left });
