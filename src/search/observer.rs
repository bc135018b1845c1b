//! Watching a search, step by step.

use super::{Cost, NodeId, SearchError, Tree};

pub trait Observer {
    /// A deepening search starts again, with this bound.
    fn round(&mut self, bound: Cost) -> Result<(), SearchError>;

    fn step(&mut self, step: &SearchStep) -> Result<(), SearchError>;

    /// A recursive search passes over a child that it meant to try, having met its state since.
    fn skip(&mut self, _parent: NodeId, _child: NodeId) {}
}

/// A node, with its cost so far and its estimate where the strategy uses them.
#[derive(Clone, Copy, Debug)]
pub struct ScoredNode {
    pub node: NodeId,
    pub g: Option<Cost>,
    pub h: Option<Cost>,
}

impl ScoredNode {
    pub fn f(self) -> Option<Cost> {
        Some(self.g?.saturating_add(self.h?))
    }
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

/// The nodes that a search has yet to finish with.
pub trait OpenNodes {
    fn len(&self) -> usize;

    /// At most `most` of them, the next to be taken first.
    fn first(&self, most: usize, tree: &Tree) -> Vec<ScoredNode>;
}

pub struct SearchStep<'a> {
    pub tree: &'a Tree,
    pub taken: ScoredNode,
    /// The start has none.
    pub parent: Option<NodeId>,
    pub outcome: NodeOutcome,
    /// In move order.
    pub added: &'a [ScoredNode],
    /// For a recursive search, the path back to the start.
    pub frontier: &'a dyn OpenNodes,
}

impl SearchStep<'_> {
    pub fn state(&self, scored: ScoredNode) -> &[u64] {
        self.tree.states.get(scored.node)
    }
}
