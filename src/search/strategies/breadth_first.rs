//! Breadth-first search: the fewest steps.

use crate::search::context::{Found, Search};
use crate::search::{NodeId, NodeOutcome, ScoredNode, StateSpace};

/// A state is marked when it is added and tested when it is taken.
/// Nodes are numbered as they are added, so the queue is the tail of the tree.
pub fn search(run: &mut Search<impl StateSpace>) -> Found {
    let mut visited = run.visited()?;
    let mut node: NodeId = 0;
    while (node as usize) < run.tree.len() {
        let first_added = run.tree.len() as NodeId;
        let turn = if run.is_goal(node)? { NodeOutcome::Goal } else { NodeOutcome::Expanded };
        if turn == NodeOutcome::Expanded {
            run.add_unvisited(node, &mut visited)?;
        }
        let (added, queue) = (first_added..run.tree.len() as NodeId, node + 1..run.tree.len() as NodeId);
        run.report(
            node.into(),
            turn,
            added.map(ScoredNode::from),
            queue.clone().map(ScoredNode::from),
            queue.len(),
        )?;
        if turn == NodeOutcome::Goal {
            return Ok(Some(node));
        }
        node += 1;
    }
    Ok(None)
}
