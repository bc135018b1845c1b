//! Finds the node that holds a state.

use super::table::NodeTable;
use super::{NodeId, Tree, is_worth_an_array};
use crate::search::{Meter, SearchError};

pub struct NodeIndex {
    table: NodeTable,
    /// One more than each state's node, or 0. It replaces the table once that is large.
    array: Vec<NodeId>,
    numbering: Option<u64>,
}

impl NodeIndex {
    /// For a tree that holds just its starts.
    pub fn new(tree: &Tree, numbering: Option<u64>) -> Self {
        let mut table = NodeTable::with_room_for(tree.starts().end);
        for start in tree.starts() {
            table.set(tree.states.get(start), start, &tree.states);
        }
        Self { table, array: vec![], numbering }
    }

    #[inline(always)]
    pub fn find(&self, state: &[u64], tree: &Tree) -> Option<NodeId> {
        if self.array.is_empty() {
            self.table.find(state, &tree.states)
        } else {
            self.array[state[0] as usize].checked_sub(1)
        }
    }

    /// Most often the state's node, if it has one. To ask this of many states in a row brings them all from memory at once.
    #[inline(always)]
    pub fn likely_node(&self, state: &[u64]) -> NodeId {
        if self.array.is_empty() {
            self.table.likely_node(state)
        } else {
            self.array[state[0] as usize].saturating_sub(1)
        }
    }

    /// The state's node, and whether it was added just now.
    #[inline(always)]
    pub fn intern(
        &mut self,
        state: &[u64],
        parent: NodeId,
        tree: &mut Tree,
        meter: &Meter,
    ) -> Result<(NodeId, bool), SearchError> {
        match self.find(state, tree) {
            Some(node) => Ok((node, false)),
            None => Ok((self.add(state, parent, tree, meter)?, true)),
        }
    }

    /// Adds a node, which is from now on the one found for its state.
    #[inline]
    pub fn add(
        &mut self,
        state: &[u64],
        parent: NodeId,
        tree: &mut Tree,
        meter: &Meter,
    ) -> Result<NodeId, SearchError> {
        if self.array.is_empty() && !self.table.has_room_for(tree.len() as NodeId) {
            self.grow(tree, meter)?;
        }
        let node = tree.add(state, parent, meter)?;
        if self.array.is_empty() {
            self.table.set(state, node, &tree.states);
        } else {
            self.array[state[0] as usize] = node + 1;
        }
        Ok(node)
    }

    #[cold]
    fn grow(&mut self, tree: &Tree, meter: &Meter) -> Result<(), SearchError> {
        let Some(bound) =
            self.numbering.filter(|bound| is_worth_an_array(bound.saturating_mul(4), tree.len(), meter))
        else {
            cov_mark::hit!(index_table);
            return self.table.make_room_for(tree.len() as NodeId, &tree.states, meter);
        };
        cov_mark::hit!(index_array);
        self.array = meter.zeros(bound as usize)?;
        for (node, state) in (0..).zip(tree.states.iter()) {
            self.array[state[0] as usize] = node + 1;
        }
        self.table.free(meter);
        Ok(())
    }
}
