//! The nodes that wait to be taken, in a queue or on a stack.

use std::ops::Range;

use crate::search::context::Search;
use crate::search::observer::OpenNodes;
use crate::search::{NodeId, ScoredNode, SearchError, StateSpace, Tree};

pub trait Frontier: OpenNodes {
    fn add(&mut self, node: NodeId, search: &mut Search<impl StateSpace>) -> Result<ScoredNode, SearchError>;

    fn take(&mut self, search: &mut Search<impl StateSpace>) -> Option<ScoredNode>;

    /// A node will be skipped, so it need not be kept.
    fn withdraw(&mut self, _node: NodeId) {}

    /// All of one node's children have been added.
    fn settle(&mut self, _: &mut Search<impl StateSpace>) {}

    /// Whether it has let go of a node that might have led to a goal.
    fn has_left_out(&self) -> bool {
        false
    }
}

/// First in, first out. Nodes are numbered in the order added, so it is a range of numbers.
#[derive(Default)]
pub struct Queue(Range<NodeId>);

impl Frontier for Queue {
    #[inline]
    fn add(&mut self, node: NodeId, _: &mut Search<impl StateSpace>) -> Result<ScoredNode, SearchError> {
        #[cfg(test)]
        assert_eq!(node, self.0.end);
        self.0.end += 1;
        Ok(node.into())
    }

    #[inline]
    fn take(&mut self, _: &mut Search<impl StateSpace>) -> Option<ScoredNode> {
        self.0.next().map(ScoredNode::from)
    }
}

impl OpenNodes for Queue {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn first(&self, most: usize, _: &Tree) -> Vec<ScoredNode> {
        self.0.clone().take(most).map(ScoredNode::from).collect()
    }
}

/// Last in, first out.
pub struct Stack {
    nodes: Vec<NodeId>,
    /// Each node's children are turned over, so that the first comes out first.
    takes_first_child: bool,
    /// How many were there before the children now being added.
    older: usize,
}

impl Stack {
    pub fn new(takes_first_child: bool) -> Self {
        Self { nodes: vec![], takes_first_child, older: 0 }
    }
}

impl Frontier for Stack {
    #[inline]
    fn add(&mut self, node: NodeId, search: &mut Search<impl StateSpace>) -> Result<ScoredNode, SearchError> {
        search.meter.push(&mut self.nodes, node)?;
        Ok(node.into())
    }

    #[inline]
    fn take(&mut self, _: &mut Search<impl StateSpace>) -> Option<ScoredNode> {
        let node = self.nodes.pop()?;
        self.older = self.nodes.len();
        Some(node.into())
    }

    fn settle(&mut self, _: &mut Search<impl StateSpace>) {
        if self.takes_first_child {
            self.nodes[self.older..].reverse();
        }
    }
}

impl OpenNodes for Stack {
    fn len(&self) -> usize {
        self.nodes.len()
    }

    fn first(&self, most: usize, _: &Tree) -> Vec<ScoredNode> {
        self.nodes.iter().rev().take(most).map(|&node| node.into()).collect()
    }
}
