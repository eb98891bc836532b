//! What needs a computer's own tools and drives: building with Cargo, and delivering the result.

pub(crate) mod browser;
mod build;
mod destination;
mod drive;
mod source;

pub use build::build;
pub(crate) use destination::Destination;
pub use source::default_source;
