//! What every strategy works with.

use super::store::{NodeIndex, VisitedSet};
use super::{
    Cost, Meter, NodeId, NodeOutcome, Observer, ScoredNode, SearchError, SearchStep, StateSpace, States, Tree,
};

/// The end of a search that was not halted.
#[derive(Clone, Debug)]
pub enum Outcome {
    Solved(States),
    /// Every reachable state was searched.
    Unsolvable,
}

/// The goal node, if there is one.
pub type Found = Result<Option<NodeId>, SearchError>;

pub struct Search<'a, S> {
    pub space: &'a mut S,
    pub meter: &'a Meter,
    pub tree: Tree,
    observer: Option<&'a mut dyn Observer>,
    /// The node being looked at, to which a fault is traced, and its state.
    node: NodeId,
    state: Vec<u64>,
}

impl<'a, S: StateSpace> Search<'a, S> {
    pub fn new(space: &'a mut S, meter: &'a Meter, observer: Option<&'a mut dyn Observer>) -> Self {
        Self {
            tree: Tree::new(space.start()),
            state: space.start().to_vec(),
            space,
            meter,
            observer,
            node: 0,
        }
    }

    pub fn finish(mut self, search: impl FnOnce(&mut Self) -> Found) -> Result<Outcome, SearchError> {
        match search(&mut self).map_err(|error| self.traced(error))? {
            Some(goal) => Ok(Outcome::Solved(self.tree.path_to(goal, self.meter)?)),
            None => Ok(Outcome::Unsolvable),
        }
    }

    pub fn traced(&self, error: SearchError) -> SearchError {
        error.with_trail(|| self.tree.path_to(self.node, self.meter))
    }

    pub fn visited(&self) -> Result<VisitedSet, SearchError> {
        let mut visited = VisitedSet::new(self.state.len(), self.space.numbering());
        visited.insert(self.space.start(), 0, &self.tree.states, self.meter)?;
        Ok(visited)
    }

    pub fn index(&self) -> NodeIndex {
        NodeIndex::new(&self.tree, self.space.numbering())
    }

    #[inline]
    fn look_at(&mut self, node: NodeId) {
        self.node = node;
        self.tree.states.copy(node, &mut self.state);
    }

    #[inline]
    pub fn is_goal(&mut self, node: NodeId) -> Result<bool, SearchError> {
        self.look_at(node);
        self.space.is_goal(&self.state)
    }

    pub fn estimate(&mut self, node: NodeId) -> Result<Cost, SearchError> {
        self.look_at(node);
        self.space.estimate(&self.state)
    }

    #[inline]
    pub fn expand(
        &mut self,
        node: NodeId,
        mut visit: impl FnMut(&mut Tree, &[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        self.look_at(node);
        self.meter.expand(1)?;
        self.space.successors(
            &self.state,
            #[inline(always)]
            |next, cost| visit(&mut self.tree, next, cost),
        )
    }

    /// Adds the unvisited successors to the tree.
    #[inline]
    pub fn add_unvisited(&mut self, node: NodeId, visited: &mut VisitedSet) -> Result<(), SearchError> {
        let meter = self.meter;
        self.expand(
            node,
            #[inline(always)]
            |tree, next, _| {
                if visited.insert(next, tree.len() as NodeId, &tree.states, meter)? {
                    meter.generate(1)?;
                    tree.add(next, node, meter)?;
                }
                Ok(())
            },
        )
    }

    /// Lists the successors in move order, without counting them as generated.
    pub fn list_successors(
        &mut self,
        node: NodeId,
        index: &mut NodeIndex,
        into: &mut Vec<(NodeId, Cost)>,
    ) -> Result<(), SearchError> {
        let meter = self.meter;
        into.clear();
        self.expand(node, |tree, next, cost| {
            meter.push(into, (index.intern(next, node, tree, meter)?.0, cost))
        })
    }

    pub fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    pub fn report_round(&mut self, bound: Cost) -> Result<(), SearchError> {
        self.observer.as_mut().map_or(Ok(()), |observer| observer.round(bound))
    }

    #[inline]
    pub fn report(
        &mut self,
        taken: ScoredNode,
        turn: NodeOutcome,
        mut added: impl Iterator<Item = ScoredNode>,
        mut frontier: impl Iterator<Item = ScoredNode>,
        frontier_length: usize,
    ) -> Result<(), SearchError> {
        self.meter.frontier(frontier_length);
        let Some(observer) = &mut self.observer else { return Ok(()) };
        let parent = self.tree.ancestry(taken.node).nth(1);
        observer.step(SearchStep {
            tree: &self.tree,
            taken,
            parent,
            turn,
            added: &mut added,
            frontier: &mut frontier,
            frontier_length,
        })
    }

    /// Reports a step of a recursive search, whose frontier is the path to `taken`.
    pub fn report_descent(
        &mut self,
        taken: ScoredNode,
        parent: NodeId,
        turn: NodeOutcome,
        mut to_try: impl Iterator<Item = ScoredNode>,
        depth: usize,
    ) -> Result<(), SearchError> {
        self.meter.frontier(depth + 1);
        let Some(observer) = &mut self.observer else { return Ok(()) };
        let parent = (depth > 0).then_some(parent);
        let above = parent.into_iter().flat_map(|parent| self.tree.ancestry(parent));
        let frontier = &mut std::iter::once(taken.node).chain(above).map(ScoredNode::from);
        observer.step(SearchStep {
            tree: &self.tree,
            taken,
            parent,
            turn,
            added: &mut to_try,
            frontier,
            frontier_length: depth + 1,
        })
    }
}
