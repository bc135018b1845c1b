//! Breadth-first search for a space in which every move can be undone by one move.
//!
//! There a successor lies in the layer before, the same layer or the next, so older states
//! need not be looked up. While those layers are small, scanning them replaces all hashing.

use crate::search::context::{Found, Search};
use crate::search::store::VisitedSet;
use crate::search::{Meter, NodeId, Outcome, SearchError, StateSpace, States};

/// The most recent states that are worth scanning one by one.
const LONGEST_SCAN: usize = 48;

pub fn fewest_steps_if_reversible(
    space: &mut impl StateSpace,
    meter: &Meter,
) -> Result<Outcome, SearchError> {
    Search::new(space, meter, None).run(by_layers)
}

fn by_layers(search: &mut Search<impl StateSpace>) -> Found {
    let meter = search.meter;
    let mut layer = search.tree.starts();
    let mut recent = RecentStates { first: 0, visited: search.visited()?, first_unhashed: layer.end };
    if let Some(start) = search.start_at_goal()? {
        return Ok(Some(start));
    }
    let mut steps = 0;
    while !layer.is_empty() {
        steps += 1;
        meter.prove_steps(steps);
        for node in layer.clone() {
            let first_child = search.tree.len() as NodeId;
            search.expand(
                node,
                #[inline(always)]
                |tree, next, _| {
                    if recent.is_new(next, &tree.states, meter)? {
                        meter.generate(1)?;
                        tree.add(next, node, meter)?;
                    }
                    Ok(())
                },
            )?;
            for child in first_child..search.tree.len() as NodeId {
                if search.is_goal(child)? {
                    return Ok(Some(child));
                }
            }
        }
        recent.first = layer.start;
        layer = layer.end..search.tree.len() as NodeId;
        meter.frontier(layer.len());
    }
    Ok(None)
}

struct RecentStates {
    /// The first node of the layer before.
    first: NodeId,
    visited: VisitedSet,
    /// From this node on, states were added by scanning, and the visited set lacks them.
    first_unhashed: NodeId,
}

impl RecentStates {
    /// If the state is new, the caller adds it to `states` next.
    #[inline(always)]
    fn is_new(&mut self, state: &[u64], states: &States, meter: &Meter) -> Result<bool, SearchError> {
        if states.len() - self.first as usize <= LONGEST_SCAN {
            cov_mark::hit!(recent_layers_scanned);
            return Ok(!states.has_since(self.first, state));
        }
        cov_mark::hit!(recent_layers_hashed);
        let next_node = states.len() as NodeId;
        for node in self.first_unhashed.max(self.first)..next_node {
            self.visited.insert(states.get(node), node, states, meter)?;
        }
        let is_new = self.visited.insert(state, next_node, states, meter)?;
        self.first_unhashed = next_node + NodeId::from(is_new);
        Ok(is_new)
    }
}
