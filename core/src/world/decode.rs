//! Reading a compiled scene's records. Postcard reads each field, and they are put together here.
//!
//! A derived `Deserialize` copies a record at each level and tests each field for an error, which on a small chip takes
//! a kilobyte of stack and ten of flash. Here a field that cannot be read is a default, and the failure is kept for the end.

use serde::Deserialize;

/// The bytes that are left of a record and of those after it.
pub(crate) struct Fields<'a> {
    pub(crate) rest: &'a [u8],
    pub(crate) has_failed: bool,
    /// Tells whether some bytes are text, unless that has been made sure of already.
    is_text: Option<fn(&[u8]) -> bool>,
}

impl<'a> Fields<'a> {
    pub(crate) const fn of(rest: &'a [u8]) -> Self {
        Self { rest, has_failed: false, is_text: None }
    }

    /// Those of bytes that have yet to be checked.
    pub(crate) const fn untrusted(rest: &'a [u8]) -> Self {
        Self { is_text: Some(|bytes| str::from_utf8(bytes).is_ok()), ..Self::of(rest) }
    }

    /// Has postcard read a field. If it cannot, no bytes are left.
    pub(crate) fn read_or<T: Deserialize<'a>>(&mut self, default: T) -> T {
        let read = postcard::take_from_bytes(self.rest);
        self.has_failed |= read.is_err();
        let field;
        (field, self.rest) = read.unwrap_or((default, &[]));
        field
    }

    pub(crate) fn next<T: Decode<'a>>(&mut self) -> T {
        T::decode(self)
    }
}

/// Reads what `Serialize` has written.
pub(crate) trait Decode<'a> {
    fn decode(fields: &mut Fields<'a>) -> Self;
}

/// Has postcard read some types whole. Each has a value for when it cannot.
macro_rules! read_whole {
    ($($type:ty = $default:expr),* $(,)?) => {$(
        impl<'a> $crate::world::decode::Decode<'a> for $type {
            #[inline(never)]
            fn decode(fields: &mut $crate::world::decode::Fields<'a>) -> Self {
                fields.read_or($default)
            }
        }
    )*};
}
pub(crate) use read_whole;

read_whole!(u8 = 0, u16 = 0, u32 = 0, bool = false, &'a str = "", &'a [u8] = &[]);

/// A stored string. It is only gone over when it is asked for, so a program that only runs a scene has no code for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Text<'a>(&'a [u8]);

impl<'a> Text<'a> {
    pub(crate) const fn new(text: &'a str) -> Self {
        Self(text.as_bytes())
    }

    pub(crate) const fn bytes(self) -> &'a [u8] {
        self.0
    }

    pub(crate) const fn get(self) -> &'a str {
        if let Ok(text) = str::from_utf8(self.0) { text } else { "" }
    }
}

impl<'a> Decode<'a> for Text<'a> {
    fn decode(fields: &mut Fields<'a>) -> Self {
        let bytes = fields.next();
        fields.has_failed |= fields.is_text.is_some_and(|is_text| !is_text(bytes));
        Self(bytes)
    }
}

impl<'a, T: Decode<'a>> Decode<'a> for Option<T> {
    fn decode(fields: &mut Fields<'a>) -> Self {
        fields.next::<bool>().then(|| fields.next())
    }
}

impl<'a, A: Decode<'a>, B: Decode<'a>> Decode<'a> for (A, B) {
    fn decode(fields: &mut Fields<'a>) -> Self {
        (fields.next(), fields.next())
    }
}

impl<'a, T: Decode<'a> + Copy + Default, const N: usize> Decode<'a> for [T; N] {
    #[inline(never)]
    fn decode(fields: &mut Fields<'a>) -> Self {
        let mut items = [T::default(); N];
        items.fill_with(|| fields.next());
        items
    }
}

/// Declares records, whose fields are stored in order.
macro_rules! stored {
    ($(
        $(#[$attribute:meta])*
        pub(crate) struct $name:ident $(<$life:lifetime>)? {
            $($(#[$comment:meta])* pub(crate) $field:ident: $type:ty,)*
        }
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        pub(crate) struct $name $(<$life>)? {
            $($(#[$comment])* pub(crate) $field: $type,)*
        }

        impl<'a> $crate::world::decode::Decode<'a> for $name $(<$life>)? {
            #[inline(never)]
            fn decode(fields: &mut $crate::world::decode::Fields<'a>) -> Self {
                Self { $($field: fields.next(),)* }
            }
        }
    )*};
}
pub(crate) use stored;
