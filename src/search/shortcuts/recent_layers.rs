//! Breadth-first search for a space in which every move can be undone by one move.
//!
//! There a successor lies in the layer before, the same layer or the next, so older states
//! need not be looked up. While those layers are small, a glance at them replaces all hashing.

use crate::search::run::Run;
use crate::search::store::Marks;
use crate::search::{Halt, Meter, NodeId, Outcome, StateSpace, States};

/// The most recent states that are worth scanning one by one.
const GLANCE: usize = 48;

pub fn fewest_steps_if_reversible(space: &mut impl StateSpace, meter: &Meter) -> Result<Outcome, Halt> {
    Run::new(space, meter, None).finish(|run| {
        let mut marks = run.marks()?;
        let mut first_unmarked: NodeId = 1;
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
                        let is_new = if tree.len() - previous_layer as usize <= GLANCE {
                            !tree.states.has_since(previous_layer, next)
                        } else {
                            catch_up(&mut marks, first_unmarked.max(previous_layer), &tree.states, meter)?;
                            let is_new = marks.insert(next, id, &tree.states, meter)?;
                            first_unmarked = id + NodeId::from(is_new);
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

/// Marks the states that were added at a glance.
fn catch_up(marks: &mut Marks, first: NodeId, states: &States, meter: &Meter) -> Result<(), Halt> {
    (first..states.len() as NodeId)
        .try_for_each(|node| marks.insert(states.get(node), node, states, meter).map(drop))
}
