//! No scene, input or file makes anything panic or break the laws of the world.
//!
//! `TINYFAUNA_EFFORT=N` tries N times as many cases.

mod damaged;
mod worlds;

fn cases(usually: u32) -> std::ops::Range<u32> {
    0..usually * std::env::var("TINYFAUNA_EFFORT").map_or(1, |effort| effort.parse().expect("a number"))
}

/// Runs a case, and names it if it panics.
fn named<T>(name: impl std::fmt::Display, case: impl FnOnce() -> T) -> T {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(case)).unwrap_or_else(|_| panic!("in {name}"))
}
