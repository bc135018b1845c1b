//! Backtracking: try the first move, go deeper, and step back at a dead end.

use super::conventions::Conventions;
use super::recursion::Recursion;
use crate::limits::Stop;
use crate::search::context::{Found, Search};
use crate::search::{NodeOutcome, StateSpace};

/// Unless another pruning is chosen, a state is marked when it is entered, and stays marked.
pub fn backtrack(search: &mut Search<impl StateSpace>, conventions: Conventions) -> Found {
    let mut marked: Vec<bool> = vec![];
    let mut has_cut_off = false;
    let mut recursion = Recursion::new(search, conventions);
    recursion.begin(search);

    // Take.
    while let Some(call) = recursion.take(search)? {
        search.meter.lengthen(&mut marked, search.tree.len(), false)?;
        if marked[call.node as usize] {
            search.report_skip(call.parent, call.node);
            continue;
        }
        marked[call.node as usize] = recursion.remembers();
        recursion.enter(call, search)?;

        // Test.
        if search.is_goal(call.node)? {
            recursion.report(call.node.into(), NodeOutcome::Goal, search)?;
            return recursion.end_of_path(search).map(Some);
        }
        if conventions.depth_limit == Some(call.depth) {
            has_cut_off = true;
            recursion.report(call.node.into(), NodeOutcome::CutOff, search)?;
            continue;
        }

        // Expand.
        recursion.expand(call, search, |child, _| {
            let is_new = marked.get(child as usize) != Some(&true);
            Ok(is_new.then(|| child.into()))
        })?;
        recursion.report(call.node.into(), NodeOutcome::Expanded, search)?;
    }
    if has_cut_off { Err(Stop::Depth.into()) } else { Ok(None) }
}
