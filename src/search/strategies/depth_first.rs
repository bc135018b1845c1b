//! Depth-first search with a stack.

use crate::search::run::{Found, Run};
use crate::search::{Entry, NodeId, StateSpace, Turn};

/// A state is marked when it is pushed and tested when it is popped.
/// Successors are pushed in move order, so the last is tried first.
pub fn search(run: &mut Run<impl StateSpace>) -> Found {
    let mut marks = run.marks()?;
    let mut stack: Vec<NodeId> = vec![0];
    while let Some(node) = stack.pop() {
        let first_added = run.tree.len() as NodeId;
        let turn = if run.is_goal(node)? { Turn::Goal } else { Turn::Expanded };
        if turn == Turn::Expanded {
            run.add_unmarked(node, &mut marks)?;
        }
        let added = first_added..run.tree.len() as NodeId;
        run.meter.reserve(&mut stack, added.len())?;
        stack.extend(added.clone());
        run.report(
            node.into(),
            turn,
            added.map(Entry::from),
            stack.iter().rev().map(|&node| node.into()),
            stack.len(),
        )?;
        if turn == Turn::Goal {
            return Ok(Some(node));
        }
    }
    Ok(None)
}
