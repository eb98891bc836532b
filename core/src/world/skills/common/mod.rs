//! What several skills do alike.

pub(super) mod chases;
pub(super) mod flying;
pub(super) mod patrol;
pub(super) mod pursuit;
pub(super) mod rambling;
pub(super) mod seats;
pub(super) mod travel;
mod wariness;
pub(super) mod windup;
