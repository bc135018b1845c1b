//! Graphs, written out edge by edge.

mod alphabet;
mod check;
mod model;
mod nodes;
mod rules;
mod space;
mod table;
mod typed;

pub use check::check;
pub use space::GraphSpace;

use std::sync::{Arc, OnceLock};

use crate::search::Cost;
use crate::view::{Network, Road};

#[derive(Clone, Debug)]
pub struct Graph {
    network: Arc<Network>,
    start: [u64; 1],
    uniform_cost: Option<Cost>,
    /// From each node to a goal, if every edge were two-way. Only an explanation needs it.
    steps_either_way: OnceLock<Vec<u64>>,
}

fn node(state: &[u64]) -> usize {
    state[0] as usize
}

fn road_between(network: &Network, from: usize, to: usize) -> Option<Road> {
    network.roads[from].iter().copied().find(|road| road.to == to)
}

/// Each road turned round.
fn reversed(roads: &[Vec<Road>]) -> Vec<Vec<Road>> {
    let mut reversed = vec![vec![]; roads.len()];
    for (from, roads) in roads.iter().enumerate() {
        for road in roads {
            reversed[road.to].push(Road { to: from, cost: road.cost });
        }
    }
    reversed
}
