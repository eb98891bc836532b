//! Keeps the watchdog from taking a heavy scene for a hang.
//!
//! A load, a tick or a drawing of a scene that fits can outlast the longest timeout that the chip has. So the app says
//! how long each may take, and for that long the millisecond's interrupt does the feeding.

use core::ptr;
use core::sync::atomic::{AtomicPtr, AtomicU32, Ordering};

use super::hal::Watchdog;

static WATCHDOG: AtomicPtr<Watchdog> = AtomicPtr::new(ptr::null_mut());
/// The milliseconds that a piece of work may take, and those that the one under way has left.
static ALLOWED: AtomicU32 = AtomicU32::new(0);
static LEFT: AtomicU32 = AtomicU32::new(0);

/// Lets the interrupt reach the watchdog.
///
/// # Safety
///
/// It must never be moved, dropped or borrowed mutably again.
pub(super) unsafe fn lend(watchdog: &Watchdog) {
    WATCHDOG.store(ptr::from_ref(watchdog).cast_mut(), Ordering::Release);
}

/// Sets how long each piece of work may take, from the one under way on.
pub(super) fn allow(millis: u32) {
    ALLOWED.store(millis, Ordering::Relaxed);
    renew();
}

/// Starts the next piece of work.
#[inline]
pub(super) fn renew() {
    LEFT.store(ALLOWED.load(Ordering::Relaxed).saturating_add(1), Ordering::SeqCst);
}

/// Lets `work`, which is core 0's and waits for no other part of the board, take as long as it is allowed.
#[inline]
pub(super) fn fed_during<T>(work: impl FnOnce() -> T) -> T {
    renew();
    let result = work();
    LEFT.store(0, Ordering::SeqCst);
    result
}

#[inline]
pub(super) fn on_millisecond() {
    // SAFETY: the pointer is null, or is what `lend` was promised would last.
    if let Some(left) = LEFT.load(Ordering::Relaxed).checked_sub(1)
        && let Some(watchdog) = unsafe { WATCHDOG.load(Ordering::Acquire).as_ref() }
    {
        LEFT.store(left, Ordering::Relaxed);
        watchdog.feed();
    }
}
