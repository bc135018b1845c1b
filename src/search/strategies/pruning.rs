//! Which of a node's children are worth adding to the frontier.

use crate::search::context::Search;
use crate::search::store::{NodeIndex, VisitedSet};
use crate::search::{Cost, NodeId, SearchError, StateSpace};

pub trait Pruning: Sized {
    fn new(search: &mut Search<impl StateSpace>) -> Result<Self, SearchError>;

    /// Expands `parent`, and lists in move order the children that are not pruned. Each counts as generated.
    fn expand(
        &mut self,
        parent: NodeId,
        search: &mut Search<impl StateSpace>,
        children: &mut Vec<NodeId>,
    ) -> Result<(), SearchError>;
}

/// Prunes a child whose state has been added before.
pub struct Seen(VisitedSet);

impl Pruning for Seen {
    fn new(search: &mut Search<impl StateSpace>) -> Result<Self, SearchError> {
        search.visited().map(Self)
    }

    #[inline]
    fn expand(
        &mut self,
        parent: NodeId,
        search: &mut Search<impl StateSpace>,
        children: &mut Vec<NodeId>,
    ) -> Result<(), SearchError> {
        let meter = search.meter;
        search.expand(
            parent,
            #[inline(always)]
            |tree, state, _| {
                if self.0.insert(state, tree.len() as NodeId, &tree.states, meter)? {
                    meter.generate(1)?;
                    meter.push(children, tree.add(state, parent, meter)?)?;
                }
                Ok(())
            },
        )
    }
}

/// Prunes a child whose state has been added at no greater cost. A cheaper child takes over its
/// state's node, even one that has been expanded. It keeps the tree's costs.
pub struct Costlier(NodeIndex);

impl Pruning for Costlier {
    fn new(search: &mut Search<impl StateSpace>) -> Result<Self, SearchError> {
        search.tree.costs.push(Cost::ZERO);
        Ok(Self(search.index()))
    }

    #[inline]
    fn expand(
        &mut self,
        parent: NodeId,
        search: &mut Search<impl StateSpace>,
        children: &mut Vec<NodeId>,
    ) -> Result<(), SearchError> {
        let meter = search.meter;
        let cost_so_far = search.tree.costs[parent as usize];
        search.expand(parent, |tree, state, cost| {
            let g = cost_so_far.checked_add(cost).ok_or_else(SearchError::cost_overflow)?;
            let (child, is_new) = self.0.intern(state, parent, tree, meter)?;
            if is_new {
                meter.push(&mut tree.costs, g)?;
            } else if g < tree.costs[child as usize] {
                tree.costs[child as usize] = g;
                tree.parents[child as usize] = parent;
            } else {
                return Ok(());
            }
            meter.generate(1)?;
            meter.push(children, child)
        })
    }
}
