//! Graphs, written out edge by edge.

mod alphabet;
mod check;
mod lints;
mod model;
mod nodes;
mod roads;
mod rules;
mod slips;
mod space;
mod table;
mod typed;

pub use check::check;
pub use space::GraphSpace;

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use crate::search::{Cost, Objective, States};
use crate::view::{Network, Road};

const UNREACHED: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub struct Graph {
    network: Arc<Network>,
    starts: States,
    objective: Objective,
    uniform_cost: Option<Cost>,
    /// From each node to a goal, if every edge were two-way. Only an explanation needs it.
    steps_either_way: OnceLock<Vec<u64>>,
}

impl Graph {
    fn start_nodes(&self) -> Vec<usize> {
        self.starts.iter().map(node).collect()
    }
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

/// The fewest steps to each node from any of the sources, along any of the sets of roads.
fn steps_from(sources: &[usize], sets: &[&[Vec<Road>]]) -> Vec<u64> {
    let mut steps = vec![UNREACHED; sets[0].len()];
    let mut queue: VecDeque<usize> = sources.iter().copied().collect();
    for &source in sources {
        steps[source] = 0;
    }
    while let Some(from) = queue.pop_front() {
        for road in sets.iter().flat_map(|roads| &roads[from]) {
            if steps[road.to] == UNREACHED {
                steps[road.to] = steps[from] + 1;
                queue.push_back(road.to);
            }
        }
    }
    steps
}
