//! What can be proved of a puzzle by forgetting most of it: lower bounds on its cost, and its parity.

mod databases;
mod factored;
mod outline;
mod pairs;
mod parity;
mod patterns;
mod projection;
mod tokens;

pub use databases::PatternDatabases;
pub use factored::FactoredTask;
pub use outline::{Action, Fact, FactoredOutline, Seating, StartFact};
pub use parity::Tracked;
pub use tokens::{TokenTables, token_features};
