//! Depth-first search with a stack.

use crate::search::context::{Found, Search};
use crate::search::{NodeId, NodeOutcome, ScoredNode, StateSpace};

/// A state is marked when it is pushed and tested when it is popped.
/// Successors are pushed in move order, so the last is tried first.
pub fn search(run: &mut Search<impl StateSpace>) -> Found {
    let mut visited = run.visited()?;
    let mut stack: Vec<NodeId> = vec![0];
    while let Some(node) = stack.pop() {
        let first_added = run.tree.len() as NodeId;
        let turn = if run.is_goal(node)? { NodeOutcome::Goal } else { NodeOutcome::Expanded };
        if turn == NodeOutcome::Expanded {
            run.add_unvisited(node, &mut visited)?;
        }
        let added = first_added..run.tree.len() as NodeId;
        run.meter.reserve(&mut stack, added.len())?;
        stack.extend(added.clone());
        run.report(
            node.into(),
            turn,
            added.map(ScoredNode::from),
            stack.iter().rev().map(|&node| node.into()),
            stack.len(),
        )?;
        if turn == NodeOutcome::Goal {
            return Ok(Some(node));
        }
    }
    Ok(None)
}
