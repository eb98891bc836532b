//! The handheld app.
#![no_std]
