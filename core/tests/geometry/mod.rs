//! Fixed-point maths against floating point, and sight, collision and path search on random maps.

mod arithmetic;
mod collision;
mod field;
mod maths;
mod priced;
mod search;
mod sight;
mod wide;
