//! Named nodes and the roads between them.

use crate::search::Cost;

/// A state is the number of a node, in one word.
#[derive(Clone, Debug)]
pub struct Network {
    /// In alphabetical order.
    pub names: Vec<String>,
    /// From each node, in move order. At most one leads to each other node.
    pub roads: Vec<Vec<Road>>,
    /// Sorted.
    pub goals: Vec<usize>,
    /// By node, if there is a heuristic.
    pub estimates: Option<Vec<Cost>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Road {
    pub to: usize,
    pub cost: Cost,
}

impl Network {
    pub fn is_goal(&self, node: usize) -> bool {
        self.goals.binary_search(&node).is_ok()
    }
}

pub struct Place<'a> {
    pub network: &'a Network,
    pub node: usize,
}

impl<'a> Place<'a> {
    pub fn name(&self) -> &'a str {
        &self.network.names[self.node]
    }

    /// The name of each node that a road leads to, and its cost.
    pub fn ways_on(&self) -> impl Iterator<Item = (&'a str, Cost)> + use<'a> {
        let network = self.network;
        network.roads[self.node].iter().map(|road| (network.names[road.to].as_str(), road.cost))
    }
}
