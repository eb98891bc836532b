//! Creature AI for small machines.
#![no_std]
