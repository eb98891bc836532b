//! [`World`](tinyfauna_core::world::World) for C. The comments on public items become the header's.
//!
//! Each function checks its arguments and calls the core; no behaviour lives here. To keep C sources
//! building, add a struct's new fields at its end with zero as their default, and never renumber an enum.
//!
//! # Safety
//!
//! Every function has the same contract. A pointer is null, or is aligned and good for the length given
//! with it. No buffer overlaps another or a world's memory, and one thread uses a world at a time.
#![no_std]
#![allow(clippy::missing_safety_doc)]

pub mod character;
pub mod combat;
pub mod commands;
pub mod creature;
pub mod effects;
pub mod event;
pub mod explain;
pub mod game;
pub mod handle;
pub mod input;
pub mod inspect;
pub mod learning;
pub mod mind;
pub mod names;
pub mod order;
pub mod parts;
pub mod party;
mod pointer;
pub mod save;
pub mod scene;
pub mod snapshot;
pub mod species;
pub mod status;
pub mod step;
pub mod units;

/// No input is known to get here. A bug stops the program where a debugger can see it.
#[panic_handler]
fn stop(_: &core::panic::PanicInfo<'_>) -> ! {
    #[cfg(all(target_arch = "arm", target_os = "none"))]
    // SAFETY: the instruction only raises a fault.
    unsafe {
        core::arch::asm!("udf #0", options(noreturn))
    }
    #[cfg(not(all(target_arch = "arm", target_os = "none")))]
    {
        unsafe extern "C" {
            safe fn abort() -> !;
        }
        abort()
    }
}
