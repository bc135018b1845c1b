//! Questions that are answered by searching. Each asks a `Model`, whatever its kind.

mod all_solutions;
mod any;
mod auto;
pub mod choices;
pub mod compare;
mod components;
pub mod count;
mod dearest;
pub mod expectations;
pub mod explain;
pub mod flood;
pub mod heuristics;
pub mod invent;
pub mod narrate;
pub mod order;
pub mod plan;
pub mod reach;
pub mod salvage;
pub mod search_tree;
mod solution;
mod solve;
pub mod state_graph;
mod strategy;
pub mod sweep;
pub mod verify;

pub use all_solutions::AllSolutions;
pub use plan::Plan;
pub use solution::{Condition, Figures, Guarantee, Solution, Step};
pub use solve::{solve, solve_observed, way_on};
pub use strategy::{Strategy, UnknownStrategy};
