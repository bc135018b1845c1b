//! What can be proved of a puzzle by forgetting most of it: lower bounds on its cost, and its parity.

mod databases;
mod pairs;
mod parity;
mod patterns;
mod projection;
mod task;

pub use databases::PatternDatabases;
pub use parity::Tracked;
pub use task::{Action, Fact, Task, TaskOutline};
