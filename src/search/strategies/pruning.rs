//! Which of a node's children are worth adding to the frontier. These two are what the algorithms do
//! by default, with one node for each state. `by_convention` has every other case.

use crate::search::context::Search;
use crate::search::store::{NodeIndex, VisitedSet};
use crate::search::{Cost, NodeId, SearchError, StateSpace, Tree};

pub trait Pruning {
    /// Expands `parent`, and lists the children that are not pruned. Each counts as generated.
    fn expand(
        &mut self,
        parent: NodeId,
        search: &mut Search<impl StateSpace>,
        children: &mut Children,
    ) -> Result<(), SearchError>;

    /// Whether a node has become needless while it waited.
    fn skips(&self, _node: NodeId, _: &Tree) -> bool {
        false
    }

    fn is_at_depth_limit(&self, _node: NodeId) -> bool {
        false
    }
}

#[derive(Default)]
pub struct Children {
    /// In move order.
    pub added: Vec<NodeId>,
    /// Older nodes, to whose states these are cheaper ways.
    pub replaced: Vec<NodeId>,
    /// The child at which an early goal test ended the expansion.
    pub goal: Option<NodeId>,
}

/// Prunes a child whose state has been added before.
pub struct Seen(VisitedSet);

impl Seen {
    pub fn new(search: &Search<impl StateSpace>) -> Result<Self, SearchError> {
        search.visited().map(Self)
    }
}

impl Pruning for Seen {
    #[inline]
    fn expand(
        &mut self,
        parent: NodeId,
        search: &mut Search<impl StateSpace>,
        children: &mut Children,
    ) -> Result<(), SearchError> {
        let meter = search.meter;
        search.expand(
            parent,
            #[inline(always)]
            |tree, state, _| {
                if self.0.insert(state, tree.len() as NodeId, &tree.states, meter)? {
                    meter.generate(1)?;
                    meter.push(&mut children.added, tree.add(state, parent, meter)?)?;
                }
                Ok(())
            },
        )
    }
}

/// Prunes a child whose state has been added at no greater cost. A cheaper child takes over its
/// state's node, even one that has been expanded. It keeps the tree's costs.
pub struct Costlier(NodeIndex);

impl Costlier {
    pub fn new(search: &mut Search<impl StateSpace>) -> Self {
        search.tree.costs = vec![Cost::ZERO; search.tree.len()];
        Self(search.index())
    }
}

impl Pruning for Costlier {
    #[inline]
    fn expand(
        &mut self,
        parent: NodeId,
        search: &mut Search<impl StateSpace>,
        children: &mut Children,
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
            meter.push(&mut children.added, child)
        })
    }
}
