//! The kinds of puzzle. Each turns a syntax tree into a checked model, which is all that the rest of
//! the crate knows of it.

mod blame;
mod constraint;
mod corrections;
mod custom;
mod edits;
mod error;
mod expectation;
mod formatted;
mod graph;
mod heuristics;
mod load;
mod maze;
mod model;
mod pace;
mod packing;
mod river;
mod rules;
pub mod scenarios;
mod script;
mod sentences;
mod space;
mod statements;
mod symmetry;
mod task;
#[cfg(test)]
pub mod testing;
mod typed;
mod unused;
mod wording;

pub use error::{Error, decoded};
pub use expectation::Expectation;
pub use formatted::formatted;
pub use load::{FileLoader, Link, Parsed, Puzzle, Template, declares_puzzle};
pub use maze::{Guess, LegendOption};
pub use model::{Briefing, Change, Count, EstimateSource, Goal, Model, Reversibility};
pub use rules::{Attempt, Refusal, RefusalKind, does_not_replay};
pub use sentences::Subject;
pub use space::Space;
pub use symmetry::Sorter;
pub use task::{Estimator, Scenery};
pub use typed::compass::{direction_meant, is_run};
pub use typed::{LONGEST_MOVE, Term, cell_named, folded, is_among};
pub use wording::goal_line;
