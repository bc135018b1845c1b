//! Searching a state space, with no knowledge of what its states mean.

mod buckets;
mod cost;
mod graph;
mod listing;
mod meter;
mod observer;
mod run;
pub mod shortcuts;
mod store;
mod strategies;

pub use cost::Cost;
pub use graph::Graph;
pub use listing::{Listing, Order};
pub use meter::{Halt, Limits, Meter, Stats, Stop, Trouble};
pub use observer::{Entry, Observer, Step, Turn};
pub use run::Outcome;
pub use store::{NodeId, States, Tree, hash};
pub use strategies::{Algorithm, Frontier};

/// A puzzle as a search sees it. A state is a fixed number of words, and is always compared whole.
pub trait StateSpace {
    fn start(&self) -> &[u64];

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Halt>;

    /// Calls `visit` with each next state and its cost, in move order. The state itself is never
    /// among them, and a next state repeats only at the same cost.
    fn successors(
        &mut self,
        state: &[u64],
        visit: impl FnMut(&[u64], Cost) -> Result<(), Halt>,
    ) -> Result<(), Halt>;

    /// A guess at the cost still to pay.
    fn estimate(&mut self, state: &[u64]) -> Result<Cost, Halt>;

    /// A bound on the states, where each is one word below it.
    fn numbering(&self) -> Option<u64>;
}
