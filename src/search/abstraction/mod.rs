//! What can be proved of a puzzle by forgetting most of it: lower bounds on its cost, and its parity.

mod databases;
mod outline;
mod pairs;
mod parity;
mod patterns;
mod projection;
mod task;

pub use databases::PatternDatabases;
pub use outline::{Action, Fact, TaskOutline};
pub use parity::Tracked;
pub use task::Task;
