//! Counts the paths through any network by backtracking. The ways on from a node depend only on
//! which nodes can still be reached from it, so each such pair is worked out once.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::network::Network;
use super::numbers::heap_bytes;
use crate::limits::Stop;
use crate::search::{Meter, SearchError};

type Nodes = Box<[u64]>;

const BYTES_PER_ENTRY: usize = 192;

/// A node on the current path.
struct Visit {
    node: usize,
    reachable: Nodes,
    links_tried: usize,
    /// The ways on through those links.
    ways: BigUint,
}

impl Visit {
    fn new(network: &Network, node: usize, within: &[u64], meter: &Meter) -> Result<Self, SearchError> {
        let reachable = reachable(network, node, within, meter)?;
        Ok(Self { node, reachable, links_tried: 0, ways: BigUint::ZERO })
    }
}

fn has(nodes: &[u64], node: usize) -> bool {
    nodes[node / 64] >> (node % 64) & 1 == 1
}

pub fn count(network: &Network, source: usize, meter: &Meter) -> Result<BigUint, SearchError> {
    let everything = vec![u64::MAX; network.links.len().div_ceil(64)];
    let mut known: HashMap<(usize, Nodes), BigUint> = HashMap::new();
    let mut bytes = 0;
    let mut above: Vec<Visit> = vec![];
    let mut current = Visit::new(network, source, &everything, meter)?;
    loop {
        meter.work(everything.len())?;
        let links = &network.links[current.node];
        if current.links_tried == links.len() || !has(&current.reachable, network.sink()) {
            let Some(mut parent) = above.pop() else { break };
            parent.ways += &current.ways * &network.links[parent.node][parent.links_tried - 1].ways;
            known.try_reserve(1).map_err(|_| Stop::Memory)?;
            known.insert((current.node, current.reachable), current.ways);
            current = parent;
            continue;
        }

        let link = &links[current.links_tried];
        current.links_tried += 1;
        if link.to == network.sink() {
            current.ways += &link.ways;
        } else if has(&current.reachable, link.to) && link.ways != BigUint::ZERO {
            let below = Visit::new(network, link.to, &current.reachable, meter)?;
            if let Some(ways) = known.get(&(below.node, below.reachable.clone())) {
                cov_mark::hit!(count_memoised);
                current.ways += ways * &link.ways;
                continue;
            }
            let size = BYTES_PER_ENTRY + size_of_val(&*everything) + heap_bytes(&current.ways);
            meter.generate(1)?;
            meter.charge(size)?;
            bytes += size;
            above.push(current);
            current = below;
        }
    }
    meter.refund(bytes);
    Ok(current.ways)
}

/// The nodes of `within` that can be reached from `start` without coming back to it.
fn reachable(network: &Network, start: usize, within: &[u64], meter: &Meter) -> Result<Nodes, SearchError> {
    let mut found = vec![0; within.len()];
    let mut unvisited = vec![start];
    while let Some(node) = unvisited.pop() {
        meter.work(1 + network.links[node].len())?;
        for link in &network.links[node] {
            let next = link.to;
            if next != start && has(within, next) && !has(&found, next) && link.ways != BigUint::ZERO {
                found[next / 64] |= 1 << (next % 64);
                // No link leaves the sink, and its list may be as long as the network.
                if next != network.sink() {
                    unvisited.push(next);
                }
            }
        }
    }
    Ok(found.into())
}
