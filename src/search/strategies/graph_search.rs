//! The one loop behind breadth-first, depth-first, uniform-cost, greedy and A* search.

use super::frontier::Frontier;
use super::pruning::Pruning;
use crate::search::context::{Found, Search};
use crate::search::store::START;
use crate::search::{NodeOutcome, StateSpace};

/// The frontier decides which node is taken next, and the pruning `P` which children are added to it.
pub fn graph_search<P: Pruning>(search: &mut Search<impl StateSpace>, mut frontier: impl Frontier) -> Found {
    let mut pruning = P::new(search)?;
    let mut children = vec![];
    frontier.add(START, search)?;

    // Take.
    while let Some(taken) = frontier.take(search) {
        // Test.
        if search.is_goal(taken.node)? {
            search.report_step(taken, NodeOutcome::Goal, &frontier)?;
            return Ok(Some(taken.node));
        }

        // Expand.
        pruning.expand(taken.node, search, &mut children)?;
        for child in children.drain(..) {
            let added = frontier.add(child, search)?;
            search.report_added(added);
        }
        search.report_step(taken, NodeOutcome::Expanded, &frontier)?;
    }
    Ok(None)
}
