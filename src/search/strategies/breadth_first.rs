//! Breadth-first search: the fewest steps.

use crate::search::run::{Found, Run};
use crate::search::{Entry, NodeId, StateSpace, Turn};

/// A state is marked when it is added and tested when it is taken.
/// Nodes are numbered as they are added, so the queue is the tail of the tree.
pub fn search(run: &mut Run<impl StateSpace>) -> Found {
    let mut marks = run.marks()?;
    let mut node: NodeId = 0;
    while (node as usize) < run.tree.len() {
        let first_added = run.tree.len() as NodeId;
        let turn = if run.is_goal(node)? { Turn::Goal } else { Turn::Expanded };
        if turn == Turn::Expanded {
            run.add_unmarked(node, &mut marks)?;
        }
        let (added, queue) = (first_added..run.tree.len() as NodeId, node + 1..run.tree.len() as NodeId);
        run.report(node.into(), turn, added.map(Entry::from), queue.clone().map(Entry::from), queue.len())?;
        if turn == Turn::Goal {
            return Ok(Some(node));
        }
        node += 1;
    }
    Ok(None)
}
