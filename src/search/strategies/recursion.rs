//! Recursion's order on a stack of our own, for the searches that backtrack.

use crate::search::context::Search;
use crate::search::observer::OpenNodes;
use crate::search::store::{NodeIndex, START};
use crate::search::{Cost, NodeId, NodeOutcome, ScoredNode, SearchError, StateSpace, Tree};

/// A recursive call that has yet to be made.
#[derive(Clone, Copy)]
pub struct Call {
    pub node: NodeId,
    pub parent: NodeId,
    pub depth: u32,
    /// The cost so far, as the strategy measures it, if it does.
    pub g: Cost,
}

pub struct Recursion {
    /// Each state has one node, however often it is met.
    index: NodeIndex,
    calls: Vec<Call>,
    successors: Vec<(NodeId, Cost)>,
}

impl Recursion {
    pub fn new(search: &Search<impl StateSpace>) -> Self {
        Self { index: search.index(), calls: vec![], successors: vec![] }
    }

    pub fn begin(&mut self) {
        self.calls.push(Call { node: START, parent: START, depth: 0, g: Cost::ZERO });
    }

    pub fn take(&mut self) -> Option<Call> {
        self.calls.pop()
    }

    /// Queues a call for each child that `to_try` scores, so that the first move is tried first.
    /// `to_try` is given the child and the cost of the move to it.
    pub fn expand(
        &mut self,
        call: Call,
        search: &mut Search<impl StateSpace>,
        to_try: impl Fn(NodeId, Cost) -> Result<Option<ScoredNode>, SearchError>,
    ) -> Result<(), SearchError> {
        let meter = search.meter;
        search.expand(call.node, |tree, state, cost| {
            let (child, _) = self.index.intern(state, call.node, tree, meter)?;
            meter.push(&mut self.successors, (child, cost))
        })?;
        let first = self.calls.len();
        for (node, cost) in self.successors.drain(..) {
            let Some(child) = to_try(node, cost)? else { continue };
            let g = child.g.unwrap_or_default();
            meter.push(&mut self.calls, Call { node, parent: call.node, depth: call.depth + 1, g })?;
            search.report_added(child);
        }
        self.calls[first..].reverse();
        Ok(())
    }
}

impl Call {
    /// Puts its node on the path, which is when a recursive search counts it as generated.
    pub fn enter(self, search: &mut Search<impl StateSpace>) -> Result<(), SearchError> {
        search.tree.parents[self.node as usize] = self.parent;
        search.meter.generate(u64::from(self.depth > 0))
    }

    pub fn report(
        self,
        taken: ScoredNode,
        outcome: NodeOutcome,
        search: &mut Search<impl StateSpace>,
    ) -> Result<(), SearchError> {
        search.report_step_below(self.parent, taken, outcome, &self)
    }
}

/// The path from a call back to the start.
impl OpenNodes for Call {
    fn len(&self) -> usize {
        self.depth as usize + 1
    }

    fn first(&self, most: usize, tree: &Tree) -> Vec<ScoredNode> {
        let path = std::iter::once(self.node).chain(tree.ancestry(self.parent));
        path.take(most.min(self.len())).map(ScoredNode::from).collect()
    }
}
