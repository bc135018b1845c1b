//! A queue that keeps only the most promising nodes of each layer.

use std::collections::VecDeque;

use super::frontier::Frontier;
use crate::search::context::Search;
use crate::search::observer::OpenNodes;
use crate::search::{Cost, NodeId, ScoredNode, SearchError, StateSpace, Tree};

#[derive(Default)]
pub struct Beam {
    width: usize,
    /// Hill climbing keeps a child only if its estimate is below its parent's.
    must_descend: bool,
    last_estimate: Option<Cost>,
    layer: VecDeque<ScoredNode>,
    next_layer: Vec<ScoredNode>,
    has_left_out: bool,
}

impl Beam {
    pub fn of_width(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    pub fn for_hill_climbing() -> Self {
        Self { must_descend: true, ..Self::of_width(1) }
    }

    fn descends(&self, child: ScoredNode) -> bool {
        self.last_estimate.is_none() || child.h < self.last_estimate
    }
}

impl Frontier for Beam {
    fn add(&mut self, node: NodeId, search: &mut Search<impl StateSpace>) -> Result<ScoredNode, SearchError> {
        let scored = ScoredNode { node, g: None, h: Some(search.estimate(node)?) };
        search.meter.push(&mut self.next_layer, scored)?;
        Ok(scored)
    }

    fn take(&mut self, _: &mut Search<impl StateSpace>) -> Option<ScoredNode> {
        let taken = self.layer.pop_front()?;
        self.last_estimate = taken.h;
        Some(taken)
    }

    /// Once a layer is used up, the best of the next take its place, still in the order added.
    fn settle(&mut self, search: &mut Search<impl StateSpace>) {
        if !self.layer.is_empty() {
            return;
        }
        self.next_layer.sort_by_key(|child| child.h);
        for (rank, &child) in self.next_layer.iter().enumerate() {
            if rank < self.width && (!self.must_descend || self.descends(child)) {
                self.layer.push_back(child);
            } else {
                self.has_left_out = true;
                search.report_dropped(child.node);
            }
        }
        self.next_layer.clear();
        self.layer.make_contiguous().sort_by_key(|child| child.node);
    }

    fn has_left_out(&self) -> bool {
        self.has_left_out
    }
}

impl OpenNodes for Beam {
    fn len(&self) -> usize {
        self.layer.len() + self.next_layer.len()
    }

    fn first(&self, most: usize, _: &Tree) -> Vec<ScoredNode> {
        self.layer.iter().chain(&self.next_layer).take(most).copied().collect()
    }
}
