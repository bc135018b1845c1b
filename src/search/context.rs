//! What every strategy works with.

use super::observer::{OpenNodes, Tied};
use super::store::{NodeIndex, VisitedSet};
use super::{
    Cost, Meter, NodeId, NodeOutcome, Observer, ScoredNode, SearchError, SearchStep, StateSpace, States, Tree,
};

/// The end of a search that ran its course.
#[derive(Clone, Debug)]
pub enum Outcome {
    Solved(States),
    /// Every reachable state was searched.
    Unsolvable,
}

/// The goal node, if there is one.
pub type Found = Result<Option<NodeId>, SearchError>;

/// Told now and then of a bound that no solution is below. Its error ends the search.
pub type Progress<'a> = &'a mut dyn FnMut(i64) -> Result<(), SearchError>;

/// One search of a space: the nodes that it has made, its meter, and whoever watches it.
pub struct Search<'a, S> {
    pub space: &'a mut S,
    pub meter: &'a Meter,
    pub tree: Tree,
    observer: Option<&'a mut dyn Observer>,
    /// It is now going from the goals, by moves undone.
    pub is_backward: bool,
    /// What the observer has yet to hear of.
    added: Vec<ScoredNode>,
    dropped: Vec<NodeId>,
    /// The node being looked at, to which a fault is traced, and its state.
    node: NodeId,
    state: Vec<u64>,
}

impl<'a, S: StateSpace> Search<'a, S> {
    pub fn new(space: &'a mut S, meter: &'a Meter, observer: Option<&'a mut dyn Observer>) -> Self {
        let tree = Tree::new(space.starts());
        let state = vec![0; space.starts().width()];
        Self {
            space,
            meter,
            tree,
            observer,
            is_backward: false,
            added: vec![],
            dropped: vec![],
            node: 0,
            state,
        }
    }

    pub fn run(mut self, algorithm: impl FnOnce(&mut Self) -> Found) -> Result<Outcome, SearchError> {
        match algorithm(&mut self).map_err(|error| self.traced(error))? {
            Some(goal) => Ok(Outcome::Solved(self.tree.path_to(goal, self.meter)?)),
            None => Ok(Outcome::Unsolvable),
        }
    }

    pub fn traced(&self, error: SearchError) -> SearchError {
        error.with_trail(|| self.tree.path_to(self.node, self.meter))
    }

    /// A visited set that holds the starts.
    pub fn visited(&self) -> Result<VisitedSet, SearchError> {
        let mut visited = VisitedSet::new(self.state.len(), self.space.numbering());
        for start in self.tree.starts() {
            visited.insert(self.tree.states.get(start), start, &self.tree.states, self.meter)?;
        }
        Ok(visited)
    }

    /// An index that holds the starts.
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

    /// The first start that is a goal.
    pub fn start_at_goal(&mut self) -> Found {
        for start in self.tree.starts() {
            self.meter.work(1)?;
            if self.is_goal(start)? {
                return Ok(Some(start));
            }
        }
        Ok(None)
    }

    pub fn estimate(&mut self, node: NodeId) -> Result<Cost, SearchError> {
        self.meter.work(1)?;
        self.look_at(node);
        self.space.estimate(&self.state)
    }

    /// Calls `visit` with each next state and the cost of the move to it.
    #[inline]
    pub fn expand(
        &mut self,
        node: NodeId,
        mut visit: impl FnMut(&mut Tree, &[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let mut successors = 0;
        let expanded = self.expand_uncounted(
            node,
            #[inline(always)]
            |tree, next, cost| {
                successors += 1;
                visit(tree, next, cost)
            },
        );
        self.meter.count_successors(successors);
        expanded
    }

    /// For a caller that counts the successors itself.
    #[inline]
    pub fn expand_uncounted(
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

    pub fn choose(&mut self, tied: &dyn Tied) -> Option<NodeId> {
        self.observer.as_mut()?.choose(tied, &self.tree)
    }

    pub fn report_round(&mut self, bound: Cost) -> Result<(), SearchError> {
        match &mut self.observer {
            Some(observer) => observer.round(bound),
            None => Ok(()),
        }
    }

    pub fn report_skip(&mut self, parent: NodeId, child: NodeId) {
        if let Some(observer) = &mut self.observer {
            observer.skip(parent, child);
        }
    }

    /// Notes a child for the next `report_step`.
    #[inline]
    pub fn report_added(&mut self, child: ScoredNode) {
        if self.observer.is_some() {
            self.added.push(child);
        }
    }

    /// Notes a node that will now never be expanded, for the next `report_step`.
    pub fn report_dropped(&mut self, node: NodeId) {
        if self.observer.is_some() {
            self.dropped.push(node);
        }
    }

    #[inline]
    pub fn report_step(
        &mut self,
        taken: ScoredNode,
        outcome: NodeOutcome,
        frontier: &impl OpenNodes,
    ) -> Result<(), SearchError> {
        // Only an observer needs the parent, so an unwatched search does not fetch it.
        let parent = self.observer.as_ref().map(|_| self.tree.parents[taken.node as usize]);
        self.report_step_below(parent.filter(|&parent| parent != taken.node), taken, outcome, frontier)
    }

    /// For a node that the tree may not show under this parent, because it was cut off before it was entered.
    #[inline]
    pub fn report_step_below(
        &mut self,
        parent: Option<NodeId>,
        taken: ScoredNode,
        outcome: NodeOutcome,
        frontier: &impl OpenNodes,
    ) -> Result<(), SearchError> {
        self.meter.frontier(frontier.len());
        let Some(observer) = &mut self.observer else { return Ok(()) };
        observer.step(&SearchStep {
            tree: &self.tree,
            taken,
            parent,
            outcome,
            is_backward: self.is_backward,
            added: &self.added,
            dropped: &self.dropped,
            frontier,
        })?;
        self.added.clear();
        self.dropped.clear();
        Ok(())
    }
}
