//! A hash table of nodes, whose states lie elsewhere.
//!
//! A search spends most of its time waiting for memory. So a slot holds part of its state's hash in the bits that
//! its node leaves free, and most probes read nothing else.

use super::{NodeId, States, hash};
use crate::limits::Stop;
use crate::search::{Meter, SearchError};

const FEWEST_SLOTS: usize = 16;

/// The bits that number a slot hold one more than its node. 0 is free.
pub struct NodeTable(Vec<u32>);

impl NodeTable {
    /// With room for nodes up to this one.
    pub fn with_room_for(node: NodeId) -> Self {
        Self(vec![0; (2 * node as usize + FEWEST_SLOTS).next_power_of_two()])
    }

    #[inline(always)]
    pub fn has_room_for(&self, node: NodeId) -> bool {
        (node as usize) < self.0.len() / 4 * 3
    }

    #[inline(always)]
    fn node_bits(&self) -> u32 {
        (self.0.len() - 1) as u32
    }

    /// The first slot to look in, and the part of the hash that the state's slot has.
    #[inline(always)]
    fn start_of(&self, state: &[u64]) -> (usize, u32) {
        let hashed = hash(state);
        (hashed as usize & (self.0.len() - 1), (hashed >> 32) as u32 & !self.node_bits())
    }

    /// The slot that has the state's node, or else the one that would, and the part of the hash for it.
    #[inline(always)]
    fn probe(&self, state: &[u64], states: &States) -> (usize, u32) {
        let (mut at, tag) = self.start_of(state);
        loop {
            let slot = self.0[at];
            if slot == 0 || slot & !self.node_bits() == tag && states.is((slot ^ tag) - 1, state) {
                return (at, tag);
            }
            at = (at + 1) & (self.0.len() - 1);
        }
    }

    #[inline(always)]
    pub fn find(&self, state: &[u64], states: &States) -> Option<NodeId> {
        (self.0[self.probe(state, states).0] & self.node_bits()).checked_sub(1)
    }

    /// The node that `find` would look at first, or else the first of all. It takes no branch.
    #[inline(always)]
    pub fn likely_node(&self, state: &[u64]) -> NodeId {
        let (at, tag) = self.start_of(state);
        let node = self.0[at] ^ tag;
        if node <= self.node_bits() && self.0[at] != 0 { node - 1 } else { 0 }
    }

    /// The node is from now on the one found for its state. There must be room for it.
    #[inline(always)]
    pub fn set(&mut self, state: &[u64], node: NodeId, states: &States) {
        let (at, tag) = self.probe(state, states);
        self.0[at] = tag | (node + 1);
    }

    #[cold]
    pub fn make_room_for(&mut self, node: NodeId, states: &States, meter: &Meter) -> Result<(), SearchError> {
        let slots = (node as usize).checked_add(node as usize / 2).and_then(usize::checked_next_power_of_two);
        let slots = slots.filter(|&slots| slots as u64 <= 1 << 32).ok_or(Stop::Memory)?;
        let mut is_kept: Vec<bool> = meter.zeros(states.len())?;
        for slot in self.0.iter().filter(|&&slot| slot != 0) {
            is_kept[(slot & self.node_bits()) as usize - 1] = true;
        }
        meter.free(std::mem::replace(&mut self.0, meter.zeros(slots)?));
        for (node, state) in (0..).zip(states.iter()).filter(|&(node, _)| is_kept[node as usize]) {
            self.set(state, node, states);
        }
        meter.free(is_kept);
        Ok(())
    }

    pub fn free(&mut self, meter: &Meter) {
        meter.free(std::mem::take(&mut self.0));
    }
}
