//! Searching a state space, with no knowledge of what its states mean.

pub mod abstraction;
mod buckets;
mod context;
mod cost;
mod error;
mod graph;
mod listing;
mod meter;
mod observer;
pub mod shortcuts;
mod store;
mod strategies;

pub use context::{Outcome, Progress};
pub use cost::{Cost, Objective};
pub use error::{SearchError, TracedFault};
pub use graph::{Edge, EdgeLength, Graph};
pub use listing::{Listing, Order};
pub use meter::{LowerBounds, Meter, Stats};
pub use observer::{NodeOutcome, Observer, ScoredNode, SearchStep, Tied};
pub use store::{NodeId, States, Tree, copy_state, hash, same_state, set_bits};
pub use strategies::{Algorithm, Conventions, FrontierKind, GoalTest, Prune, Reversal, Ties, from_both_ends};

/// What `successors` calls, for a slow path that is not worth a copy for each caller.
pub type Visit<'v> = &'v mut dyn FnMut(&[u64], Cost) -> Result<(), SearchError>;

/// A puzzle as a search sees it. A state is a fixed number of words, and is always compared whole.
pub trait StateSpace {
    /// At least one, and each once.
    fn starts(&self) -> &States;

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, SearchError>;

    /// Calls `visit` with each next state and its cost, in move order. The state itself is never
    /// among them, and a next state repeats only at the same cost.
    fn successors(
        &mut self,
        state: &[u64],
        visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError>;

    /// A guess at the cost still to pay.
    fn estimate(&mut self, state: &[u64]) -> Result<Cost, SearchError>;

    /// A bound on the states, where each is one word below it.
    fn numbering(&self) -> Option<u64>;
}
