//! Counts a graph's paths from its start to its goals, one strongly connected component at a time.
//! A path never returns to a component that it has left, so only cycles make counting hard.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::network::Network;
use super::numbers::heap_bytes;
use super::paths;
use crate::search::{Graph, NodeId, SearchError, StateSpace};

const UNSEEN: u32 = 0;
const FINISHED: u32 = u32::MAX;

/// Tarjan's algorithm, which finishes each component after all that it leads to.
pub fn count_paths(graph: &Graph<impl StateSpace>) -> Result<BigUint, SearchError> {
    let meter = graph.meter();
    let mut counter =
        Counter { graph, ways: meter.filled(graph.len(), BigUint::ZERO)?, users: meter.zeros(graph.len())? };
    (0..graph.len() as NodeId)
        .flat_map(|node| graph.edges(node))
        .for_each(|edge| counter.users[edge.to as usize] += 1);
    counter.users[0] += 1;

    // For each unfinished node, one more than the earliest place in `open` that it is known to reach.
    let mut earliest: Vec<u32> = meter.zeros(graph.len())?;
    let (mut open, mut path): (Vec<NodeId>, _) = (vec![0], vec![(0 as NodeId, 0, 0)]);
    earliest[0] = 1;
    while let Some(&mut (node, place, ref mut tried)) = path.last_mut() {
        meter.work(1)?;
        match graph.edges(node).get(*tried).map(|edge| edge.to) {
            Some(next) if earliest[next as usize] == UNSEEN => {
                meter.push(&mut path, (next, open.len(), 0))?;
                meter.push(&mut open, next)?;
                earliest[next as usize] = open.len() as u32;
            }
            Some(next) => {
                *tried += 1;
                earliest[node as usize] = earliest[node as usize].min(earliest[next as usize]);
            }
            None => {
                path.pop();
                if earliest[node as usize] as usize == place + 1 {
                    counter.finish(&open[place..])?;
                    open.drain(place..).for_each(|member| earliest[member as usize] = FINISHED);
                }
            }
        }
    }
    Ok(counter.ways.swap_remove(0))
}

struct Counter<'g, 'a, S> {
    graph: &'g Graph<'a, S>,
    /// The paths to a goal for someone who enters a node's component at that node.
    ways: Vec<BigUint>,
    /// The edges that have yet to read a node's `ways`, which can be large and is dropped after the last.
    users: Vec<u32>,
}

impl<S: StateSpace> Counter<'_, '_, S> {
    fn finish(&mut self, members: &[NodeId]) -> Result<(), SearchError> {
        if let &[node] = members {
            let ways = self.ways_out(node)? + u8::from(self.graph.is_goal(node));
            return self.record(node, ways);
        }
        let local: HashMap<NodeId, usize> = members.iter().copied().zip(0..).collect();
        let mut network = Network::new(members.len(), self.graph.meter())?;
        for (from, &node) in members.iter().enumerate() {
            network.add(from, network.sink(), self.ways_out(node)?, self.graph.meter())?;
            for &to in self.graph.edges(node).iter().filter_map(|edge| local.get(&edge.to)) {
                network.add(from, to, 1_u8.into(), self.graph.meter())?;
            }
        }
        for (source, &node) in members.iter().enumerate() {
            if self.users[node as usize] > 0 {
                self.record(node, paths::count(network.clone(), source, self.graph.meter())?)?;
            }
        }
        network.release(self.graph.meter());
        Ok(())
    }

    /// Members of the node's own component have no `ways` yet, so they add nothing.
    fn ways_out(&mut self, node: NodeId) -> Result<BigUint, SearchError> {
        let mut sum = BigUint::ZERO;
        for next in self.graph.edges(node).iter().map(|edge| edge.to as usize) {
            sum += &self.ways[next];
            self.users[next] -= 1;
            if self.users[next] == 0 {
                self.graph.meter().refund(heap_bytes(&std::mem::take(&mut self.ways[next])));
            }
        }
        self.graph.meter().work(heap_bytes(&sum) / 64).map(|()| sum)
    }

    fn record(&mut self, node: NodeId, ways: BigUint) -> Result<(), SearchError> {
        self.graph.meter().charge(heap_bytes(&ways))?;
        self.ways[node as usize] = ways;
        Ok(())
    }
}
