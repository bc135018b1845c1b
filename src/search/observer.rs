//! Watching a search, step by step.

use super::{Cost, Halt, NodeId, Tree};

pub trait Observer {
    /// A deepening search starts again, with this bound.
    fn round(&mut self, bound: Cost) -> Result<(), Halt>;

    fn step(&mut self, step: Step) -> Result<(), Halt>;
}

/// A node, with its cost so far and its estimate where the strategy uses them.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub node: NodeId,
    pub g: Option<Cost>,
    pub h: Option<Cost>,
}

impl From<NodeId> for Entry {
    fn from(node: NodeId) -> Self {
        Self { node, g: None, h: None }
    }
}

/// What became of the node that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Expanded,
    Goal,
    /// It lies at the depth limit, or past the bound on cost.
    CutOff,
}

pub struct Step<'a> {
    pub tree: &'a Tree,
    pub taken: Entry,
    pub parent: Option<NodeId>,
    pub turn: Turn,
    /// In move order.
    pub added: &'a mut dyn Iterator<Item = Entry>,
    /// The next to be taken first. For a recursive search, the path back to the start.
    pub frontier: &'a mut dyn Iterator<Item = Entry>,
    pub frontier_length: usize,
}
