//! Finds the node that holds a state.

use hashbrown::HashTable;

use super::{NodeId, Tree, hash, is_worth_an_array};
use crate::search::{Meter, SearchError};

pub struct NodeIndex {
    table: HashTable<NodeId>,
    /// One more than each state's node, or 0. It replaces the table once that is large.
    array: Vec<NodeId>,
    numbering: Option<u64>,
}

impl NodeIndex {
    /// For a tree that holds just its starts.
    pub fn new(tree: &Tree, numbering: Option<u64>) -> Self {
        let mut table = HashTable::new();
        let hashed = |&node: &NodeId| hash(tree.states.get(node));
        for start in tree.starts() {
            table.insert_unique(hashed(&start), start, hashed);
        }
        Self { table, array: vec![], numbering }
    }

    #[inline(always)]
    pub fn find(&self, state: &[u64], tree: &Tree) -> Option<NodeId> {
        if self.array.is_empty() {
            self.table.find(hash(state), |&node| tree.states.is(node, state)).copied()
        } else {
            self.array[state[0] as usize].checked_sub(1)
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

    /// Adds a node, which is from now on the one found for its state. `known` is the one found until now.
    pub fn supersede(
        &mut self,
        known: Option<NodeId>,
        state: &[u64],
        parent: NodeId,
        tree: &mut Tree,
        meter: &Meter,
    ) -> Result<NodeId, SearchError> {
        if let Ok(entry) = self.table.find_entry(hash(state), |&node| Some(node) == known) {
            entry.remove();
        }
        self.add(state, parent, tree, meter)
    }

    pub fn add(
        &mut self,
        state: &[u64],
        parent: NodeId,
        tree: &mut Tree,
        meter: &Meter,
    ) -> Result<NodeId, SearchError> {
        if self.array.is_empty() && self.table.len() == self.table.capacity() {
            self.grow(tree, meter)?;
        }
        let node = tree.add(state, parent, meter)?;
        if self.array.is_empty() {
            self.table.insert_unique(hash(state), node, |&node| hash(tree.states.get(node)));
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
            return meter.reserve_table(&mut self.table, |&node| hash(tree.states.get(node)));
        };
        cov_mark::hit!(index_array);
        self.array = meter.zeros(bound as usize)?;
        for (node, state) in (0..).zip(tree.states.iter()) {
            self.array[state[0] as usize] = node + 1;
        }
        meter.refund(std::mem::take(&mut self.table).allocation_size());
        Ok(())
    }
}
