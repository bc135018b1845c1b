//! Pruning by any convention, as a textbook does it: each child that is added is a node of its own.

use itertools::Itertools;

use super::conventions::{Conventions, GoalTest, Prune};
use super::pruning::{Children, Pruning};
use crate::search::context::Search;
use crate::search::store::NodeIndex;
use crate::search::{Cost, NodeId, SearchError, StateSpace, States, Tree};

const MOST_COMPARED_IN_PAIRS: usize = 32;

pub struct ByConvention {
    prune: Prune,
    conventions: Conventions,
    /// Finds the node that was last added with a state.
    latest: NodeIndex,
    /// By node. It is kept for the latest of each state.
    is_expanded: Vec<bool>,
    depths: Vec<u32>,
    /// The successors of the node being expanded, with the cost of the move to each.
    states: States,
    costs: Vec<Cost>,
    /// Their places, in the order to try them, each state once.
    places: Vec<NodeId>,
}

impl ByConvention {
    pub fn new(search: &mut Search<impl StateSpace>, prune: Prune, conventions: Conventions) -> Self {
        let starts = search.tree.len();
        search.tree.costs = vec![Cost::ZERO; starts];
        Self {
            prune,
            conventions,
            latest: search.index(),
            is_expanded: vec![false; starts],
            depths: vec![0; starts],
            states: States::new(search.tree.states.width()),
            costs: vec![],
            places: vec![],
        }
    }

    /// For a child at cost `g`, whose state `known` was added with.
    fn is_pruned(&self, known: NodeId, parent: NodeId, g: Cost, tree: &Tree) -> bool {
        match self.prune {
            Prune::Never => false,
            Prune::Cycles => tree.ancestry(parent).any(|node| tree.states.is(node, tree.states.get(known))),
            Prune::Seen => true,
            Prune::Closed => self.is_expanded[known as usize],
            Prune::Costlier | Prune::Reached => tree.costs[known as usize] <= g,
        }
    }

    fn latest_like(&self, node: NodeId, tree: &Tree) -> NodeId {
        self.latest.find(tree.states.get(node), tree).expect("every node is in the index")
    }

    fn list_successors(
        &mut self,
        parent: NodeId,
        search: &mut Search<impl StateSpace>,
    ) -> Result<(), SearchError> {
        let meter = search.meter;
        self.states.clear();
        self.costs.clear();
        search.expand_uncounted(parent, |_, state, cost| {
            self.states.push(state, meter)?;
            meter.push(&mut self.costs, cost)
        })?;
        let Self { states, places, .. } = self;
        let all = 0..states.len() as NodeId;
        places.clear();
        if states.len() <= MOST_COMPARED_IN_PAIRS {
            places.extend(
                all.filter(|&place| !(0..place).any(|earlier| states.is(earlier, states.get(place)))),
            );
        } else {
            places.extend(all.unique_by(|&place| states.get(place)));
        }
        if self.conventions.ties.goes_by_name() {
            places.sort_by_key(|&place| states.get(place));
        }
        Ok(())
    }
}

impl Pruning for ByConvention {
    fn expand(
        &mut self,
        parent: NodeId,
        search: &mut Search<impl StateSpace>,
        children: &mut Children,
    ) -> Result<(), SearchError> {
        let meter = search.meter;
        let latest = self.latest_like(parent, &search.tree);
        self.is_expanded[latest as usize] = true;
        let depth = self.depths[parent as usize] + 1;
        self.list_successors(parent, search)?;
        for &place in &self.places {
            meter.count_successors(1);
            meter.work(if self.prune == Prune::Cycles { depth as usize } else { 1 })?;
            let tree = &mut search.tree;
            let state = self.states.get(place);
            let g = tree.costs[parent as usize].checked_add(self.costs[place as usize]);
            let g = g.ok_or_else(SearchError::cost_overflow)?;
            let known = self.latest.find(state, tree);
            if known.is_some_and(|known| self.is_pruned(known, parent, g, tree)) {
                continue;
            }

            let child = self.latest.add(state, parent, tree, meter)?;
            meter.push(&mut tree.costs, g)?;
            meter.push(&mut self.depths, depth)?;
            meter.push(&mut self.is_expanded, false)?;
            if self.conventions.goal_test == GoalTest::Early && search.is_goal(child)? {
                children.goal = Some(child);
                break;
            }
            meter.generate(1)?;
            meter.push(&mut children.added, child)?;
            if self.prune == Prune::Costlier
                && let Some(costlier) = known
            {
                children.replaced.push(costlier);
            }
        }
        Ok(())
    }

    fn skips(&self, node: NodeId, tree: &Tree) -> bool {
        match self.prune {
            Prune::Closed => self.is_expanded[self.latest_like(node, tree) as usize],
            Prune::Costlier => self.latest_like(node, tree) != node,
            Prune::Never | Prune::Cycles | Prune::Seen | Prune::Reached => false,
        }
    }

    fn is_at_depth_limit(&self, node: NodeId) -> bool {
        self.conventions.depth_limit == Some(self.depths[node as usize])
    }
}
