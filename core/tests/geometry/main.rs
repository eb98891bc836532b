//! Fixed-point maths against floating point, and sight, collision and path search on random maps.

mod field;
mod search;
