//! The one loop behind breadth-first, depth-first, uniform-cost, greedy, A*, beam and hill-climbing search.

use super::conventions::GoalTest;
use super::frontier::Frontier;
use super::pruning::{Children, Pruning};
use crate::limits::Stop;
use crate::search::context::{Found, Search};
use crate::search::{NodeOutcome, StateSpace};

/// The frontier decides which node is taken next, and the pruning which children are added to it.
pub fn graph_search(
    search: &mut Search<impl StateSpace>,
    mut frontier: impl Frontier,
    mut pruning: impl Pruning,
    goal_test: GoalTest,
) -> Found {
    let mut children = Children::default();
    let mut has_cut_off = false;
    for start in search.tree.starts() {
        frontier.add(start, search)?;
    }
    frontier.settle(search);

    // An early test looks at every start before any is expanded.
    if goal_test == GoalTest::Early
        && let Some(start) = search.start_at_goal()?
    {
        let taken = std::iter::from_fn(|| frontier.take(search)).find(|taken| taken.node == start);
        search.report_step(taken.unwrap_or(start.into()), NodeOutcome::Goal, &frontier)?;
        return Ok(Some(start));
    }

    // Take.
    while let Some(taken) = frontier.take(search) {
        if pruning.skips(taken.node, &search.tree) {
            search.report_skip(search.tree.parents[taken.node as usize], taken.node);
            continue;
        }

        // Test. Under the early test, every node has had it already.
        if goal_test == GoalTest::Late && search.is_goal(taken.node)? {
            search.report_step(taken, NodeOutcome::Goal, &frontier)?;
            return Ok(Some(taken.node));
        }
        if pruning.is_at_depth_limit(taken.node) {
            has_cut_off = true;
            search.report_step(taken, NodeOutcome::CutOff, &frontier)?;
            continue;
        }

        // Expand.
        pruning.expand(taken.node, search, &mut children)?;
        for replaced in children.replaced.drain(..) {
            frontier.withdraw(replaced);
            search.report_dropped(replaced);
        }
        for child in children.added.drain(..) {
            let added = frontier.add(child, search)?;
            search.report_added(added);
        }
        if let Some(goal) = children.goal {
            search.report_step(taken, NodeOutcome::Reaches(goal), &frontier)?;
            return Ok(Some(goal));
        }
        frontier.settle(search);
        search.report_step(taken, NodeOutcome::Expanded, &frontier)?;
    }
    if has_cut_off {
        return Err(Stop::Depth.into());
    }
    if frontier.has_left_out() { Err(Stop::GaveUp.into()) } else { Ok(None) }
}
