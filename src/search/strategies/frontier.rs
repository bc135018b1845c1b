//! The nodes that wait to be taken: in a queue, on a stack, or by priority.

use std::ops::Range;

use crate::search::buckets::{Buckets, Ticket};
use crate::search::context::Search;
use crate::search::observer::OpenNodes;
use crate::search::{Cost, NodeId, ScoredNode, SearchError, StateSpace, Tree};

pub trait Frontier: OpenNodes {
    fn add(&mut self, node: NodeId, search: &mut Search<impl StateSpace>) -> Result<ScoredNode, SearchError>;

    fn take(&mut self, search: &Search<impl StateSpace>) -> Option<ScoredNode>;
}

/// First in, first out. Nodes are numbered in the order added, so it is a range of numbers.
#[derive(Default)]
pub struct Queue(Range<NodeId>);

impl Frontier for Queue {
    #[inline]
    fn add(&mut self, node: NodeId, _: &mut Search<impl StateSpace>) -> Result<ScoredNode, SearchError> {
        debug_assert_eq!(node, self.0.end);
        self.0.end += 1;
        Ok(node.into())
    }

    #[inline]
    fn take(&mut self, _: &Search<impl StateSpace>) -> Option<ScoredNode> {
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
#[derive(Default)]
pub struct Stack(Vec<NodeId>);

impl Frontier for Stack {
    #[inline]
    fn add(&mut self, node: NodeId, search: &mut Search<impl StateSpace>) -> Result<ScoredNode, SearchError> {
        search.meter.push(&mut self.0, node)?;
        Ok(node.into())
    }

    #[inline]
    fn take(&mut self, _: &Search<impl StateSpace>) -> Option<ScoredNode> {
        self.0.pop().map(ScoredNode::from)
    }
}

impl OpenNodes for Stack {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn first(&self, most: usize, _: &Tree) -> Vec<ScoredNode> {
        self.0.iter().rev().take(most).map(|&node| node.into()).collect()
    }
}

/// What a priority queue ranks its nodes by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// g
    Cost,
    /// g + h
    CostAndEstimate,
    /// h
    Estimate,
}

/// The lowest priority first. Ties go to the lower estimate, and then to the node added first.
/// A node that is added again gives up the place that it had.
pub struct PriorityQueue {
    priority: Priority,
    buckets: Buckets,
    /// For each node, the push that stands for it. Any other is stale, and is passed over.
    tickets: Vec<Ticket>,
    length: usize,
}

const NOT_WAITING: Ticket = Ticket::MAX;

impl PriorityQueue {
    pub fn by(priority: Priority) -> Self {
        Self { priority, buckets: Buckets::default(), tickets: vec![], length: 0 }
    }

    fn g(&self, node: NodeId, tree: &Tree) -> Option<Cost> {
        (self.priority != Priority::Estimate).then(|| tree.costs[node as usize])
    }

    fn scored(&self, node: NodeId, rank: Cost, tree: &Tree) -> ScoredNode {
        let g = self.g(node, tree);
        let h = (self.priority != Priority::Cost).then(|| rank - g.unwrap_or_default());
        ScoredNode { node, g, h }
    }
}

impl Frontier for PriorityQueue {
    fn add(&mut self, node: NodeId, search: &mut Search<impl StateSpace>) -> Result<ScoredNode, SearchError> {
        let g = self.g(node, &search.tree).unwrap_or_default();
        let h = if self.priority == Priority::Cost { Cost::ZERO } else { search.estimate(node)? };
        let rank = g.saturating_add(h);
        search.meter.lengthen(&mut self.tickets, search.tree.len(), NOT_WAITING)?;
        if self.tickets[node as usize] == NOT_WAITING {
            self.length += 1;
        }
        self.tickets[node as usize] = self.buckets.push(rank, h, node, search.meter)?;
        Ok(self.scored(node, rank, &search.tree))
    }

    fn take(&mut self, search: &Search<impl StateSpace>) -> Option<ScoredNode> {
        loop {
            let (rank, node, ticket) = self.buckets.pop(search.meter)?;
            if self.tickets[node as usize] == ticket {
                self.tickets[node as usize] = NOT_WAITING;
                self.length -= 1;
                return Some(self.scored(node, rank, &search.tree));
            }
        }
    }
}

impl OpenNodes for PriorityQueue {
    fn len(&self) -> usize {
        self.length
    }

    fn first(&self, most: usize, tree: &Tree) -> Vec<ScoredNode> {
        let waiting = self.buckets.iter().filter(|&(_, node, ticket)| self.tickets[node as usize] == ticket);
        waiting.take(most).map(|(rank, node, _)| self.scored(node, rank, tree)).collect()
    }
}
