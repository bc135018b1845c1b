//! Breadth-first search for a space in which every move can be undone by one move.
//!
//! There a successor lies in the layer before, the same layer or the next, so older states
//! need not be looked up. While those layers are small, a glance at them replaces all hashing.

use crate::search::context::Search;
use crate::search::store::VisitedSet;
use crate::search::{Meter, NodeId, Outcome, SearchError, StateSpace, States};

/// The most recent states that are worth scanning one by one.
const LONGEST_SCAN: usize = 48;

pub fn fewest_steps_if_reversible(
    space: &mut impl StateSpace,
    meter: &Meter,
) -> Result<Outcome, SearchError> {
    Search::new(space, meter, None).finish(|run| {
        let mut visited = run.visited()?;
        let mut first_unrecorded: NodeId = 1;
        let (mut previous_layer, mut layer): (NodeId, _) = (0, 0..1);
        if run.is_goal(0)? {
            return Ok(Some(0));
        }
        while !layer.is_empty() {
            for node in layer.clone() {
                let first_added = run.tree.len() as NodeId;
                run.expand(
                    node,
                    #[inline(always)]
                    |tree, next, _| {
                        let id = tree.len() as NodeId;
                        let is_new = if tree.len() - previous_layer as usize <= LONGEST_SCAN {
                            !tree.states.has_since(previous_layer, next)
                        } else {
                            catch_up(
                                &mut visited,
                                first_unrecorded.max(previous_layer),
                                &tree.states,
                                meter,
                            )?;
                            let is_new = visited.insert(next, id, &tree.states, meter)?;
                            first_unrecorded = id + NodeId::from(is_new);
                            is_new
                        };
                        if is_new {
                            meter.generate(1)?;
                            tree.add(next, node, meter)?;
                        }
                        Ok(())
                    },
                )?;
                for added in first_added..run.tree.len() as NodeId {
                    if run.is_goal(added)? {
                        return Ok(Some(added));
                    }
                }
            }
            (previous_layer, layer) = (layer.start, layer.end..run.tree.len() as NodeId);
            meter.frontier(layer.len());
        }
        Ok(None)
    })
}

/// VisitedSet the states that were added at a glance.
fn catch_up(
    visited: &mut VisitedSet,
    first: NodeId,
    states: &States,
    meter: &Meter,
) -> Result<(), SearchError> {
    (first..states.len() as NodeId)
        .try_for_each(|node| visited.insert(states.get(node), node, states, meter).map(drop))
}
