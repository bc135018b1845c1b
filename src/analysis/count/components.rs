//! Counts a graph's paths from some nodes to its goals, one strongly connected component at a time.
//! A path never returns to a component that it has left, so only cycles make counting hard.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::blocks::count_from_entries;
use super::network::Network;
use super::numbers::{PathCounts, heap_bytes};
use crate::analysis::components::for_each_component;
use crate::search::{Graph, NodeId, SearchError, StateSpace};

/// The paths from each of `starts`, which are all different.
pub fn count_paths(graph: &Graph<impl StateSpace>, starts: &[NodeId]) -> Result<Vec<BigUint>, SearchError> {
    let mut counter = Counter::new(graph, starts)?;
    for_each_component(graph, starts.iter().copied(), |members| counter.finish(members))?;
    Ok(starts.iter().map(|&start| counter.ways.take(start as usize)).collect())
}

pub(super) fn paths_from_starts(graph: &Graph<impl StateSpace>) -> Result<BigUint, SearchError> {
    let starts: Vec<_> = graph.starts().collect();
    Ok(count_paths(graph, &starts)?.into_iter().sum())
}

struct Counter<'g, 'a, S> {
    graph: &'g Graph<'a, S>,
    /// The paths to a goal for someone who enters a node's component at that node.
    ways: PathCounts<'a>,
    /// The edges that have yet to read a node's `ways`, which can be large and is dropped after the last.
    readers: Vec<u32>,
}

impl<'g, 'a, S: StateSpace> Counter<'g, 'a, S> {
    fn new(graph: &'g Graph<'a, S>, starts: &[NodeId]) -> Result<Self, SearchError> {
        let meter = graph.meter();
        let mut readers: Vec<u32> = meter.zeros(graph.len())?;
        for node in 0..graph.len() as NodeId {
            meter.work(1 + graph.edges(node).len())?;
            for edge in graph.edges(node) {
                readers[edge.to as usize] += 1;
            }
        }
        // The starts' counts are the answer.
        for &start in starts {
            readers[start as usize] += 1;
        }
        Ok(Self { graph, ways: PathCounts::zeros(graph.len(), meter)?, readers })
    }

    fn finish(&mut self, members: &[NodeId]) -> Result<(), SearchError> {
        if let &[node] = members {
            let ways = self.ways_out(node)? + u8::from(self.graph.is_goal(node));
            return self.ways.set(node as usize, ways);
        }
        let meter = self.graph.meter();
        let mut ways = PathCounts::zeros(members.len(), meter)?;
        for (local, &node) in members.iter().enumerate() {
            ways.set(local, self.ways_out(node)?)?;
        }
        // The members' own edges have been read, so any reader that is left comes from outside.
        let is_entry: Vec<bool> = members.iter().map(|&node| self.readers[node as usize] > 0).collect();
        let component = self.network_of(members)?;
        count_from_entries(&component, &is_entry, &mut ways, meter)?;
        component.release(meter);
        for (local, &node) in members.iter().enumerate() {
            if is_entry[local] {
                self.ways.set(node as usize, ways.take(local))?;
            }
        }
        ways.release();
        Ok(())
    }

    /// The edges among a component's members, which are numbered by their places in the list.
    fn network_of(&self, members: &[NodeId]) -> Result<Network, SearchError> {
        let meter = self.graph.meter();
        let mut network = Network::new(members.len(), meter)?;
        let local: HashMap<NodeId, usize> = members.iter().copied().zip(0..).collect();
        for (from, &node) in members.iter().enumerate() {
            meter.work(self.graph.edges(node).len())?;
            for &to in self.graph.edges(node).iter().filter_map(|edge| local.get(&edge.to)) {
                network.add(from, to, 1_u8.into(), meter)?;
            }
        }
        Ok(network)
    }

    /// Members of the node's own component have no `ways` yet, so they add nothing.
    fn ways_out(&mut self, node: NodeId) -> Result<BigUint, SearchError> {
        let mut sum = BigUint::ZERO;
        for next in self.graph.edges(node).iter().map(|edge| edge.to as usize) {
            self.graph.meter().work(1 + heap_bytes(&self.ways[next]) / 64)?;
            sum += &self.ways[next];
            self.readers[next] -= 1;
            if self.readers[next] == 0 {
                self.ways.take(next);
            }
        }
        Ok(sum)
    }
}
