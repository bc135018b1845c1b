//! Questions that are answered by searching.

mod auto;
pub mod compare;
pub mod count;
pub mod expectations;
pub mod explain;
pub mod narrate;
pub mod scenarios;
pub mod search_tree;
mod solve;
pub mod state_graph;
mod strategy;
pub mod sweep;
pub mod verify;

pub use solve::{Detail, Solution, Solutions, Verdict, solve, solve_observed};
pub use strategy::Strategy;
