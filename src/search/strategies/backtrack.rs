//! Backtracking: try the first move, go deeper, and step back at a dead end.

use super::recursion::Recursion;
use crate::search::context::{Found, Search};
use crate::search::{NodeOutcome, StateSpace};

/// A state is marked when it is entered, and stays marked.
pub fn backtrack(search: &mut Search<impl StateSpace>) -> Found {
    let mut entered: Vec<bool> = vec![];
    let mut recursion = Recursion::new(search);
    recursion.begin();

    // Take.
    while let Some(call) = recursion.take() {
        search.meter.lengthen(&mut entered, search.tree.len(), false)?;
        if entered[call.node as usize] {
            search.report_skip(call.parent, call.node);
            continue;
        }
        entered[call.node as usize] = true;
        call.enter(search)?;

        // Test.
        if search.is_goal(call.node)? {
            call.report(call.node.into(), NodeOutcome::Goal, search)?;
            return Ok(Some(call.node));
        }

        // Expand.
        recursion.expand(call, search, |child, _| {
            let is_new = entered.get(child as usize) != Some(&true);
            Ok(is_new.then(|| child.into()))
        })?;
        call.report(call.node.into(), NodeOutcome::Expanded, search)?;
    }
    Ok(None)
}
