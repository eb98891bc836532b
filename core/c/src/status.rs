//! Error codes.

use core::ffi::{CStr, c_char};

use tinyfauna_core::world::{FormatError, Refused};

/// How a call ended. Only zero is success.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum TfStatus {
    /// It was done.
    Ok = 0,
    /// A pointer is null.
    Null = 1,
    /// A buffer is too short.
    Short = 2,
    /// There is no such creature, species, terrain, item or the like.
    Unknown = 3,
    /// A value is out of its range.
    Invalid = 4,
    /// The scene's limit is reached.
    Full = 5,
    /// The place is off the map, or someone would be in a wall.
    Blocked = 6,
    /// The pointer is not one that `tf_world_start` or the like gave, or its memory has been moved or cleared.
    NotAWorld = 7,
    /// The world is in the middle of a tick or a load.
    Busy = 8,
    /// The bytes are some other kind of data.
    NotOurs = 9,
    /// A later release wrote the bytes.
    Newer = 10,
    /// The bytes are damaged or cut short.
    Damaged = 11,
    /// The snapshot is of a different scene, or the scene is not the world's.
    OtherScene = 12,
    /// The scene does not give its species what that takes, or the game drives it.
    Unable = 13,
    /// The scene uses a step or a factor that the program lacks.
    Lacks = 14,
}

/// A sentence for a `TfStatus`. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn tf_status_text(status: u8) -> *const c_char {
    const TEXTS: [&CStr; TfStatus::Lacks as usize + 1] = [
        c"it was done",
        c"a pointer is null",
        c"a buffer is too short",
        c"there is no such creature, species, terrain, item or the like",
        c"a value is out of its range",
        c"the scene's limit is reached",
        c"the place is off the map, or someone would be in a wall",
        c"this is not a world, or its memory has been moved or cleared",
        c"the world is in the middle of a tick or a load",
        c"this is some other kind of data",
        c"the data needs a newer tinyfauna",
        c"the data is damaged or cut short",
        c"the snapshot or the world is of a different scene",
        c"it cannot do that: see its species' obeys, damage, memory and tagged",
        c"the scene uses a step or a factor that this program lacks",
    ];
    TEXTS.get(usize::from(status)).unwrap_or(&c"this is not a status").as_ptr()
}

pub(crate) type Outcome<T = ()> = Result<T, TfStatus>;

/// Runs the body of an exported function, so that it can use `?`.
pub(crate) fn status(body: impl FnOnce() -> Outcome) -> TfStatus {
    body().err().unwrap_or(TfStatus::Ok)
}

impl From<Refused> for TfStatus {
    fn from(refused: Refused) -> Self {
        match refused {
            Refused::Full => Self::Full,
            Refused::Blocked => Self::Blocked,
            Refused::Unknown => Self::Unknown,
            Refused::Unable => Self::Unable,
            _ => Self::Invalid,
        }
    }
}

impl From<FormatError> for TfStatus {
    fn from(error: FormatError) -> Self {
        match error {
            FormatError::NotOurs => Self::NotOurs,
            FormatError::Newer { .. } => Self::Newer,
            FormatError::OtherScene => Self::OtherScene,
            FormatError::BufferTooSmall => Self::Short,
            _ => Self::Damaged,
        }
    }
}
