//! Recursion's order on a stack of our own, for the searches that backtrack.

use itertools::Itertools;

use super::conventions::{Conventions, Prune, Ties};
use crate::search::context::Search;
use crate::search::observer::{OpenNodes, Tied};
use crate::search::store::NodeIndex;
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
    conventions: Conventions,
    /// Each state has one node, however often it is met.
    index: NodeIndex,
    calls: Vec<Call>,
    /// From the start to the call last taken. In a tree search a node may stand on it more than once.
    path: Vec<NodeId>,
    /// By node.
    times_on_path: Vec<u32>,
    successors: Vec<(NodeId, Cost)>,
    /// The greatest depth at which a child has had a state that was on its own path.
    pub deepest_cycle: Option<u32>,
}

impl Recursion {
    pub fn new(search: &Search<impl StateSpace>, conventions: Conventions) -> Self {
        Self {
            conventions,
            index: search.index(),
            calls: vec![],
            path: vec![],
            times_on_path: vec![0; search.tree.len()],
            successors: vec![],
            deepest_cycle: None,
        }
    }

    /// Whether the algorithm passes over states that it has met, as it does unless another pruning is chosen.
    pub fn remembers(&self) -> bool {
        self.conventions.prune.is_none()
    }

    pub fn begin(&mut self, search: &Search<impl StateSpace>) {
        let call = |start| Call { node: start, parent: start, depth: 0, g: Cost::ZERO };
        self.calls.extend(search.tree.starts().rev().map(call));
    }

    pub fn take(&mut self, search: &mut Search<impl StateSpace>) -> Result<Option<Call>, SearchError> {
        if self.conventions.ties == Ties::Any {
            self.put_chosen_last(search);
        }
        let Some(call) = self.calls.pop() else { return Ok(None) };
        for left in self.path.drain(call.depth as usize..) {
            self.times_on_path[left as usize] -= 1;
        }
        search.meter.push(&mut self.path, call.node)?;
        self.times_on_path[call.node as usize] += 1;
        Ok(Some(call))
    }

    fn put_chosen_last(&mut self, search: &mut Search<impl StateSpace>) {
        let Some(depth) = self.calls.last().map(|call| call.depth) else { return };
        let first = self.calls.partition_point(|call| call.depth < depth);
        let siblings = &mut self.calls[first..];
        let chosen = search.choose(&Siblings(siblings));
        if let Some(place) = siblings.iter().rposition(|call| Some(call.node) == chosen) {
            siblings.swap(place, siblings.len() - 1);
        }
    }

    /// Makes the call, which is when a recursive search counts its node as generated.
    pub fn enter(&self, call: Call, search: &mut Search<impl StateSpace>) -> Result<(), SearchError> {
        // The tree keeps the way without loops, by which a fault is traced.
        if self.times_on_path[call.node as usize] == 1 {
            search.tree.parents[call.node as usize] = call.parent;
        }
        search.meter.generate(u64::from(call.depth > 0))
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
        self.list_successors(call.node, search)?;
        let first = self.calls.len();
        for (node, cost) in self.successors.drain(..) {
            if self.times_on_path[node as usize] > 0 {
                self.deepest_cycle = self.deepest_cycle.max(Some(call.depth + 1));
                if self.conventions.prune == Some(Prune::Cycles) {
                    continue;
                }
            }
            let Some(child) = to_try(node, cost)? else { continue };
            let g = child.g.unwrap_or_default();
            meter.push(&mut self.calls, Call { node, parent: call.node, depth: call.depth + 1, g })?;
            search.report_added(child);
        }
        self.calls[first..].reverse();
        Ok(())
    }

    fn list_successors(
        &mut self,
        node: NodeId,
        search: &mut Search<impl StateSpace>,
    ) -> Result<(), SearchError> {
        let meter = search.meter;
        search.expand_uncounted(node, |tree, state, cost| {
            let (child, _) = self.index.intern(state, node, tree, meter)?;
            meter.push(&mut self.successors, (child, cost))
        })?;
        if !self.remembers() {
            // Nothing else would notice two moves to one state.
            let distinct = self.successors.drain(..).unique_by(|&(child, _)| child).collect_vec();
            self.successors.extend(distinct);
        }
        if self.conventions.ties.goes_by_name() {
            self.successors.sort_by_key(|&(child, _)| search.tree.states.get(child));
        }
        meter.count_successors(self.successors.len() as u64);
        meter.lengthen(&mut self.times_on_path, search.tree.len(), 0)
    }

    /// Tells what became of the call last taken.
    pub fn report(
        &self,
        taken: ScoredNode,
        outcome: NodeOutcome,
        search: &mut Search<impl StateSpace>,
    ) -> Result<(), SearchError> {
        search.report_step_below(self.path.iter().rev().nth(1).copied(), taken, outcome, self)
    }

    /// A node whose way from the start is the path, loops and all.
    pub fn end_of_path(&self, search: &mut Search<impl StateSpace>) -> Result<NodeId, SearchError> {
        if self.remembers() {
            return Ok(self.path[self.path.len() - 1]);
        }
        let states = search.tree.states.select(self.path.iter().copied(), search.meter)?;
        states
            .iter()
            .skip(1)
            .try_fold(self.path[0], |parent, state| search.tree.add(state, parent, search.meter))
    }
}

/// The path, back to the start.
impl OpenNodes for Recursion {
    fn len(&self) -> usize {
        self.path.len()
    }

    fn first(&self, most: usize, _: &Tree) -> Vec<ScoredNode> {
        self.path.iter().rev().take(most).map(|&node| node.into()).collect()
    }
}

struct Siblings<'a>(&'a [Call]);

impl Tied for Siblings<'_> {
    fn has(&self, node: NodeId) -> bool {
        self.0.iter().rev().any(|call| call.node == node)
    }

    fn nodes(&self) -> Box<dyn Iterator<Item = NodeId> + '_> {
        Box::new(self.0.iter().rev().map(|call| call.node))
    }
}
