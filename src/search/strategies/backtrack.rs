//! Backtracking: recursion's order, on an explicit stack.

use crate::search::context::{Found, Search};
use crate::search::{NodeId, NodeOutcome, StateSpace};

/// A move that a level of the recursion has yet to try.
struct Untried {
    node: NodeId,
    parent: NodeId,
    depth: u32,
}

/// Tries the first move, goes deeper, and steps back at a dead end.
/// A state is marked when it is entered, and stays marked.
pub fn search(run: &mut Search<impl StateSpace>) -> Found {
    let (meter, mut index) = (run.meter, run.index());
    let mut entered = vec![false];
    let mut untried = vec![Untried { node: 0, parent: 0, depth: 0 }];
    let mut successors = vec![];
    while let Some(Untried { node, parent, depth }) = untried.pop() {
        if std::mem::replace(&mut entered[node as usize], true) {
            continue;
        }
        meter.generate(u64::from(depth > 0))?;
        run.tree.parents[node as usize] = parent;
        if run.is_goal(node)? {
            run.report_descent(node.into(), parent, NodeOutcome::Goal, std::iter::empty(), depth as usize)?;
            return Ok(Some(node));
        }
        run.list_successors(node, &mut index, &mut successors)?;
        meter.lengthen(&mut entered, run.tree.len(), false)?;
        successors.retain(|&(next, _)| !entered[next as usize]);
        meter.reserve(&mut untried, successors.len())?;
        untried.extend(successors.iter().rev().map(|&(next, _)| Untried {
            node: next,
            parent: node,
            depth: depth + 1,
        }));
        run.report_descent(
            node.into(),
            parent,
            NodeOutcome::Expanded,
            successors.iter().map(|&(next, _)| next.into()),
            depth as usize,
        )?;
    }
    Ok(None)
}
