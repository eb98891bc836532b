//! The core's tests are one program, as each further one takes seconds to build.

mod geometry;
mod library;
mod scenes;
mod world;
