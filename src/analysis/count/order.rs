//! An order in which to take a network's nodes so that few are on the frontier at once.
//! A node is on the frontier from when it is taken until all its neighbours are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::network::Network;
use crate::search::{Meter, SearchError};

pub struct NarrowOrder {
    pub nodes: Vec<usize>,
    /// The most that are on the frontier at once.
    pub width: usize,
}

/// Greedily takes next the node that leaves the fewest on the frontier. `None` if it gets `too_wide`.
pub fn narrow_order(
    network: &Network,
    source: usize,
    too_wide: usize,
    meter: &Meter,
) -> Result<Option<NarrowOrder>, SearchError> {
    let mut candidates = Candidates::new(network);
    candidates.offer(source);
    let mut order = NarrowOrder { nodes: vec![], width: 0 };
    let mut on_frontier = 0;
    while let Some(node) = candidates.best() {
        meter.work(1 + network.links[node].len())?;
        order.width = order.width.max(on_frontier + 1);
        if order.width >= too_wide {
            return Ok(None);
        }
        on_frontier = on_frontier + 1 - candidates.nodes[node].leaving();
        candidates.take(node);
        order.nodes.push(node);
    }
    Ok(Some(order))
}

#[derive(Default)]
struct Candidate {
    is_taken: bool,
    /// When it was first offered. Ties go to the earliest.
    met_at: Option<usize>,
    untaken_neighbours: usize,
    /// The nodes on the frontier that wait for this one alone.
    holds_up: usize,
}

impl Candidate {
    /// How many would leave the frontier if this node were taken now.
    fn leaving(&self) -> usize {
        self.holds_up + usize::from(self.untaken_neighbours == 0)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    leaving: usize,
    met_at: Reverse<usize>,
    node: usize,
}

struct Candidates<'a> {
    network: &'a Network,
    nodes: Vec<Candidate>,
    /// A node's `leaving` only rises, so its latest offer comes out before its stale ones.
    offers: BinaryHeap<Offer>,
    offers_made: usize,
}

impl<'a> Candidates<'a> {
    fn new(network: &'a Network) -> Self {
        let candidate =
            |links: &Vec<_>| Candidate { untaken_neighbours: links.len(), ..Candidate::default() };
        let nodes = network.links.iter().map(candidate).collect();
        Self { network, nodes, offers: BinaryHeap::new(), offers_made: 0 }
    }

    fn offer(&mut self, node: usize) {
        let candidate = &mut self.nodes[node];
        let met_at = *candidate.met_at.get_or_insert(self.offers_made);
        self.offers.push(Offer { leaving: candidate.leaving(), met_at: Reverse(met_at), node });
        self.offers_made += 1;
    }

    fn best(&mut self) -> Option<usize> {
        loop {
            let node = self.offers.pop()?.node;
            if !self.nodes[node].is_taken {
                return Some(node);
            }
        }
    }

    fn take(&mut self, node: usize) {
        self.nodes[node].is_taken = true;
        for link in &self.network.links[node] {
            self.nodes[link.to].untaken_neighbours -= 1;
            if self.nodes[link.to].is_taken {
                self.promote_last_neighbour(link.to);
            } else {
                self.offer(link.to);
            }
        }
        self.promote_last_neighbour(node);
    }

    /// If a taken node now waits for one neighbour alone, that neighbour becomes a better choice.
    fn promote_last_neighbour(&mut self, taken: usize) {
        if self.nodes[taken].untaken_neighbours == 1
            && let Some(last) = self.network.links[taken].iter().find(|link| !self.nodes[link.to].is_taken)
        {
            self.nodes[last.to].holds_up += 1;
            self.offer(last.to);
        }
    }
}
