//! Watching a search, step by step.

use super::{Cost, NodeId, SearchError, Tree};

pub trait Observer {
    /// A deepening search starts again, with this bound.
    fn round(&mut self, bound: Cost) -> Result<(), SearchError>;

    fn step(&mut self, step: SearchStep) -> Result<(), SearchError>;
}

/// A node, with its cost so far and its estimate where the strategy uses them.
#[derive(Clone, Copy, Debug)]
pub struct ScoredNode {
    pub node: NodeId,
    pub g: Option<Cost>,
    pub h: Option<Cost>,
}

impl From<NodeId> for ScoredNode {
    fn from(node: NodeId) -> Self {
        Self { node, g: None, h: None }
    }
}

/// What became of the node that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeOutcome {
    Expanded,
    Goal,
    /// It lies at the depth limit, or past the bound on cost.
    CutOff,
}

pub struct SearchStep<'a> {
    pub tree: &'a Tree,
    pub taken: ScoredNode,
    pub parent: Option<NodeId>,
    pub turn: NodeOutcome,
    /// In move order.
    pub added: &'a mut dyn Iterator<Item = ScoredNode>,
    /// The next to be taken first. For a recursive search, the path back to the start.
    pub frontier: &'a mut dyn Iterator<Item = ScoredNode>,
    pub frontier_length: usize,
}
