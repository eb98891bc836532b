//! C's pointers as Rust's references. Each function relies on the crate's contract.

use core::ffi::{CStr, c_char};
use core::mem::MaybeUninit;
use core::slice;

use tinyfauna_core::world::{FormatError, Scene};

use crate::status::{Outcome, TfStatus};

/// The place for a result.
pub(crate) unsafe fn place<'a, T>(pointer: *mut T) -> Outcome<&'a mut MaybeUninit<T>> {
    unsafe { pointer.cast::<MaybeUninit<T>>().as_mut() }.ok_or(TfStatus::Null)
}

/// Stores a result.
pub(crate) unsafe fn give<T>(pointer: *mut T, value: T) -> Outcome {
    unsafe { place(pointer) }?.write(value);
    Ok(())
}

/// Stores a result, unless the caller does not want it.
pub(crate) unsafe fn offer<T>(pointer: *mut T, value: T) -> Outcome {
    if pointer.is_null() { Ok(()) } else { unsafe { give(pointer, value) } }
}

pub(crate) unsafe fn items<'a, T>(pointer: *const T, len: usize) -> Outcome<&'a [T]> {
    if pointer.is_null() { Err(TfStatus::Null) } else { Ok(unsafe { slice::from_raw_parts(pointer, len) }) }
}

/// A buffer of integers, which C may never have written to, filled with zeros.
pub(crate) unsafe fn zeroed<'a, T>(pointer: *mut T, len: usize) -> Outcome<&'a mut [T]> {
    if pointer.is_null() {
        return Err(TfStatus::Null);
    }
    unsafe {
        pointer.write_bytes(0, len);
        Ok(slice::from_raw_parts_mut(pointer, len))
    }
}

pub(crate) unsafe fn name<'a>(pointer: *const c_char) -> Outcome<&'a str> {
    if pointer.is_null() {
        return Err(TfStatus::Null);
    }
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| TfStatus::Unknown)
}

/// Stores as much of a list as fits, and its whole length.
pub(crate) unsafe fn give_list<T>(
    list: impl Iterator<Item = T>,
    out: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let mut filling = unsafe { Filling::new(out, capacity, count) }?;
    list.for_each(|item| filling.push(item));
    filling.finish()
}

/// A list that is being stored.
pub(crate) struct Filling<T> {
    out: *mut T,
    capacity: usize,
    count: *mut usize,
    len: usize,
}

impl<T> Filling<T> {
    pub(crate) unsafe fn new(out: *mut T, capacity: usize, count: *mut usize) -> Outcome<Self> {
        if count.is_null() || out.is_null() && capacity > 0 {
            Err(TfStatus::Null)
        } else {
            Ok(Self { out, capacity, count, len: 0 })
        }
    }

    pub(crate) fn push(&mut self, item: T) {
        if self.len < self.capacity {
            unsafe { self.out.add(self.len).write(item) };
        }
        self.len += 1;
    }

    pub(crate) fn finish(self) -> Outcome {
        unsafe { self.count.write(self.len) };
        if self.len > self.capacity { Err(TfStatus::Short) } else { Ok(()) }
    }
}

/// Stores how many bytes are needed, and has them written if they fit.
pub(crate) unsafe fn give_bytes(
    needed: usize,
    out: *mut u8,
    capacity: usize,
    len: *mut usize,
    write: impl Fn(&mut [u8]) -> Result<usize, FormatError>,
) -> Outcome {
    if out.is_null() && capacity > 0 {
        return Err(TfStatus::Null);
    }
    unsafe { give(len, needed) }?;
    if needed > capacity {
        return Err(TfStatus::Short);
    }
    // What the buffer holds may be the last save, so any refusal but a lack of room must come before it is cleared.
    match write(&mut []) {
        Err(FormatError::BufferTooSmall) => {}
        refused => return Ok(refused.map(drop)?),
    }
    Ok(write(unsafe { zeroed(out, needed) }?).map(drop)?)
}

/// A compiled scene, checked whole.
pub(crate) unsafe fn scene<'a>(bytes: *const u8, len: usize) -> Outcome<Scene<'a>> {
    Ok(Scene::new(unsafe { items(bytes, len) }?)?)
}

/// Lends one to `body`. That takes less stack, as the scene is never moved.
pub(crate) unsafe fn with_scene<'a>(
    bytes: *const u8,
    len: usize,
    body: impl FnOnce(&Scene<'a>) -> Outcome,
) -> Outcome {
    body(Scene::new(unsafe { items(bytes, len) }?).as_ref().map_err(|&why| why)?)
}
