//! Packed states side by side, and the parent links between them.

use std::ops::Range;

use crate::limits::Stop;
use crate::search::{Cost, Meter, SearchError};

/// A state's place in a list.
pub type NodeId = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct States {
    width: usize,
    length: usize,
    words: Vec<u64>,
}

impl States {
    pub fn new(width: usize) -> Self {
        Self { width, length: 0, words: vec![] }
    }

    pub fn starting_at(state: &[u64]) -> Self {
        Self::from_words(state.len(), state.to_vec())
    }

    pub fn from_words(width: usize, words: Vec<u64>) -> Self {
        Self { width, length: words.len() / width, words }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    /// In words.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn contains(&self, state: &[u64]) -> bool {
        self.has_since(0, state)
    }

    /// Each rewritten, at another width. The new state starts as zeros.
    pub fn mapped(&self, width: usize, mut rewrite: impl FnMut(&[u64], &mut [u64])) -> Self {
        let mut words = vec![0; self.length * width];
        for (old, new) in self.iter().zip(words.chunks_exact_mut(width)) {
            rewrite(old, new);
        }
        Self::from_words(width, words)
    }

    #[inline]
    pub fn get(&self, node: NodeId) -> &[u64] {
        &self.words[node as usize * self.width..][..self.width]
    }

    pub fn last(&self) -> &[u64] {
        self.get(self.length as NodeId - 1)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[u64]> + ExactSizeIterator + Clone {
        self.words.chunks_exact(self.width)
    }

    /// Each state with the one after it.
    pub fn steps(&self) -> impl Iterator<Item = (&[u64], &[u64])> {
        self.iter().zip(self.iter().skip(1))
    }

    #[inline(always)]
    pub fn has_since(&self, first: NodeId, state: &[u64]) -> bool {
        let words = &self.words[first as usize * self.width..];
        match state {
            [word] => words.iter().rev().any(|other| other == word),
            _ => words.chunks_exact(self.width).any(|other| other == state),
        }
    }

    /// Most states are one word, which is not worth a call to copy.
    #[inline]
    pub fn copy(&self, node: NodeId, into: &mut [u64]) {
        match into {
            [word] => *word = self.words[node as usize],
            _ => into.copy_from_slice(self.get(node)),
        }
    }

    #[inline]
    pub fn is(&self, node: NodeId, state: &[u64]) -> bool {
        match state {
            [word] => self.words[node as usize] == *word,
            // States are too short to be worth a call to compare.
            _ => self.get(node).iter().zip(state).all(|(own, other)| own == other),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, state: &[u64], meter: &Meter) -> Result<NodeId, SearchError> {
        if self.length >= NodeId::MAX as usize - 1 {
            return Err(Stop::Memory.into());
        }
        meter.reserve(&mut self.words, state.len())?;
        match state {
            [word] => self.words.push(*word),
            _ => self.words.extend_from_slice(state),
        }
        self.length += 1;
        Ok(self.length as NodeId - 1)
    }

    pub fn clear(&mut self) {
        self.length = 0;
        self.words.clear();
    }

    /// The states of the given nodes, in that order.
    pub fn select(
        &self,
        nodes: impl IntoIterator<Item = NodeId>,
        meter: &Meter,
    ) -> Result<Self, SearchError> {
        let mut selected = Self::new(self.width);
        for node in nodes {
            selected.push(self.get(node), meter)?;
        }
        selected.release(meter);
        Ok(selected)
    }

    /// Hands the list over to someone whom the meter does not count.
    pub fn release(&self, meter: &Meter) {
        meter.refund(self.words.capacity() * size_of::<u64>());
    }

    fn reverse(&mut self) {
        self.words.reverse();
        self.words.chunks_exact_mut(self.width).for_each(<[u64]>::reverse);
    }
}

/// The states that a search has met. The starts come first, and each is its own parent.
#[derive(Debug)]
pub struct Tree {
    pub states: States,
    pub parents: Vec<NodeId>,
    /// The cost of the way to each node, where the strategy needs it. Otherwise empty.
    pub costs: Vec<Cost>,
    starts: NodeId,
}

impl Tree {
    pub fn new(starts: &States) -> Self {
        let count = starts.len() as NodeId;
        Self { states: starts.clone(), parents: (0..count).collect(), costs: vec![], starts: count }
    }

    pub fn starts(&self) -> Range<NodeId> {
        0..self.starts
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    #[inline(always)]
    pub fn add(&mut self, state: &[u64], parent: NodeId, meter: &Meter) -> Result<NodeId, SearchError> {
        meter.push(&mut self.parents, parent)?;
        self.states.push(state, meter)
    }

    /// From `node` back to its start.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| {
            Some(self.parents[node as usize]).filter(|&parent| parent != node)
        })
    }

    pub fn path_to(&self, node: NodeId, meter: &Meter) -> Result<States, SearchError> {
        let mut path = self.states.select(self.ancestry(node), meter)?;
        path.reverse();
        Ok(path)
    }
}

/// Most states are one word, which is not worth a call to copy.
#[inline(always)]
pub fn copy_state(from: &[u64], to: &mut [u64]) {
    match (from, to) {
        ([from], [to]) => *to = *from,
        (from, to) => to.copy_from_slice(from),
    }
}

#[inline(always)]
pub fn same_state(one: &[u64], other: &[u64]) -> bool {
    one[0] == other[0] && (one.len() == 1 || one == other)
}
