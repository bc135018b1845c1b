//! Counts the paths from every entry of a component, one biconnected block at a time.
//!
//! Blocks meet at single nodes and form a tree, so a path that leaves a block never returns to it.
//! One pass up that tree and one pass down it serve all the entries at once. Only a block with a
//! cycle needs a real count, one for each of its nodes through which paths come in.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::network::Network;
use super::numbers::{PathCounts, heap_bytes};
use super::paths;
use crate::search::{Meter, SearchError};

struct Block {
    /// The node that joins it to the blocks nearer node 0.
    top: usize,
    /// Its other nodes, in order.
    members: Vec<usize>,
}

/// On entry, `ways` holds the ways to leave the component straight from each node. On return it
/// holds, for each entry, the ways to leave after any path from there.
pub fn count_from_entries(
    component: &Network,
    is_entry: &[bool],
    ways: &mut PathCounts,
    meter: &Meter,
) -> Result<(), SearchError> {
    let mut is_needed = is_entry.to_vec();
    let mut entered_blocks = vec![];
    // Going up, each node gains the paths that start into the blocks below it.
    for block in blocks(component, meter)? {
        let downward = block.paths_from(block.top, &BigUint::ZERO, component, ways, meter)?;
        ways.set(block.top, &ways[block.top] + &downward)?;
        if block.members.iter().any(|&member| is_needed[member]) {
            is_needed[block.top] = true;
            meter.charge(heap_bytes(&downward))?;
            entered_blocks.push((block, downward));
        } else {
            for &member in &block.members {
                ways.take(member);
            }
        }
    }
    // Going down, a top's count is whole. A path that climbs to it can go on in any way but back down.
    for (block, downward) in entered_blocks.into_iter().rev() {
        meter.refund(heap_bytes(&downward));
        let beyond_top = &ways[block.top] - downward;
        let mut totals = vec![];
        for &member in block.members.iter().filter(|&&member| is_needed[member]) {
            totals.push((member, block.paths_from(member, &beyond_top, component, ways, meter)?));
        }
        if totals.len() > 2 {
            cov_mark::hit!(count_block_of_many_entries);
        }
        for (member, total) in totals {
            ways.set(member, total)?;
        }
    }
    Ok(())
}

impl Block {
    /// The paths from `source` that leave the block at its top in one of `beyond_top` ways, or at
    /// a member in one of its `ways`.
    fn paths_from(
        &self,
        source: usize,
        beyond_top: &BigUint,
        component: &Network,
        ways: &PathCounts,
        meter: &Meter,
    ) -> Result<BigUint, SearchError> {
        meter.work(self.members.len())?;
        if let [member] = self.members[..] {
            // In a strongly connected component a bridge has an edge each way, so one path reaches each end.
            return Ok(beyond_top + &ways[member]);
        }
        if *beyond_top == BigUint::ZERO && self.members.iter().all(|&member| ways[member] == BigUint::ZERO) {
            return Ok(BigUint::ZERO);
        }

        let nodes = std::iter::once(self.top).chain(self.members.iter().copied());
        let local: HashMap<usize, usize> = nodes.zip(0..).collect();
        let mut network = Network::new(local.len(), meter)?;
        let sink = network.sink();
        network.add(0, sink, beyond_top.clone(), meter)?;
        // The top may join very many blocks, so its arcs are found from their other ends.
        for (from, &member) in (1..).zip(&self.members) {
            network.add(from, sink, ways[member].clone(), meter)?;
            for link in &component.links[member] {
                meter.work(1)?;
                let Some(&to) = local.get(&link.to) else { continue };
                network.add(from, to, link.ways.clone(), meter)?;
                if link.to == self.top {
                    network.add(to, from, component.ways_back(link).clone(), meter)?;
                }
            }
        }
        paths::count(network, local[&source], meter)
    }
}

/// Hopcroft and Tarjan's algorithm, from node 0. Each block comes after all those below it.
fn blocks(component: &Network, meter: &Meter) -> Result<Vec<Block>, SearchError> {
    struct Visit {
        node: usize,
        links_tried: usize,
        /// The earliest place in `open` that the node, or any below it, has a link to.
        earliest: usize,
    }
    const UNSEEN: usize = usize::MAX;

    let mut blocks = vec![];
    let mut open = vec![0];
    let mut places = vec![UNSEEN; component.sink()];
    places[0] = 0;
    let mut above = vec![];
    let mut current = Visit { node: 0, links_tried: 0, earliest: 0 };
    loop {
        meter.work(1)?;
        if let Some(link) = component.links[current.node].get(current.links_tried) {
            current.links_tried += 1;
            if places[link.to] == UNSEEN {
                places[link.to] = open.len();
                open.push(link.to);
                above.push(current);
                current = Visit { node: link.to, links_tried: 0, earliest: places[link.to] };
            } else {
                current.earliest = current.earliest.min(places[link.to]);
            }
            continue;
        }
        let Some(mut parent) = above.pop() else { return Ok(blocks) };
        if current.earliest >= places[parent.node] {
            let mut members: Vec<usize> = open.drain(places[current.node]..).collect();
            members.sort_unstable();
            blocks.push(Block { top: parent.node, members });
        }
        parent.earliest = parent.earliest.min(current.earliest);
        current = parent;
    }
}
