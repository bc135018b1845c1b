//! Searches that are faster than the textbook's where a space allows them.
//! No named strategy uses these.

mod census;
mod quotient;
mod recent_layers;

pub use census::census;
pub use quotient::Quotient;
pub use recent_layers::fewest_steps_if_reversible;
