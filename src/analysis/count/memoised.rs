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

struct Level {
    node: usize,
    reachable: Nodes,
    tried: usize,
    ways: BigUint,
}

fn has(nodes: &[u64], node: usize) -> bool {
    nodes[node / 64] >> (node % 64) & 1 == 1
}

pub fn count(network: &Network, source: usize, meter: &Meter) -> Result<BigUint, SearchError> {
    let everything = vec![u64::MAX; network.links.len().div_ceil(64)];
    let level = |node, within: &[u64]| Level {
        node,
        reachable: reachable(network, node, within),
        tried: 0,
        ways: BigUint::ZERO,
    };
    let mut known: HashMap<(usize, Nodes), BigUint> = HashMap::new();
    let (mut current, mut above, mut bytes) = (level(source, &everything), vec![], 0);
    loop {
        meter.work(network.links.len())?;
        let Some((next, link)) = network.links[current.node]
            .get(current.tried)
            .filter(|_| has(&current.reachable, network.sink()))
        else {
            let Some(mut parent): Option<Level> = above.pop() else {
                meter.refund(bytes);
                return Ok(current.ways);
            };
            parent.ways += &current.ways * &network.links[parent.node][parent.tried - 1].1;
            known.try_reserve(1).map_err(|_| Stop::Memory)?;
            known.insert((current.node, current.reachable), current.ways);
            current = parent;
            continue;
        };
        current.tried += 1;
        if *next == network.sink() {
            current.ways += link;
        } else if has(&current.reachable, *next) && *link != BigUint::ZERO {
            let below = level(*next, &current.reachable);
            match known.get(&(below.node, below.reachable.clone())) {
                Some(ways) => current.ways += ways * link,
                None => {
                    let size = BYTES_PER_ENTRY + size_of_val(&*everything) + heap_bytes(&current.ways);
                    meter.generate(1)?;
                    meter.charge(size)?;
                    bytes += size;
                    above.push(std::mem::replace(&mut current, below));
                }
            }
        }
    }
}

/// The nodes of `within` that can be reached from `start` without coming back to it.
fn reachable(network: &Network, start: usize, within: &[u64]) -> Nodes {
    let (mut found, mut unvisited) = (vec![0; within.len()], vec![start]);
    while let Some(node) = unvisited.pop() {
        for &(next, ref ways) in &network.links[node] {
            if next != start && has(within, next) && !has(&found, next) && *ways != BigUint::ZERO {
                found[next / 64] |= 1 << (next % 64);
                unvisited.push(next);
            }
        }
    }
    found.into()
}
