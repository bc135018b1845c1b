//! Searches that are faster than the textbook's where a space allows them.
//! No named strategy uses these.

mod best_first;
mod breadth_first;
mod census;
mod distances;
mod free_moves;
mod nearby;
mod quotient;
mod ranked;
mod recent_layers;
mod stacks;

pub use best_first::least_cost;
pub use breadth_first::fewest_steps;
pub use census::{census, numbered_census};
pub use distances::{by_least_cost, by_steps};
pub use free_moves::cheapest_and_shortest;
pub use nearby::cheapest_near;
pub use quotient::{Canonical, Quotient};
pub use ranked::{Way, first_by_rank};
pub use recent_layers::fewest_steps_if_reversible;
