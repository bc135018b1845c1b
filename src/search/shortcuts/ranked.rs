//! A search for any solution, in whatever order its caller thinks best.

use super::stacks::Stacks;
use crate::search::context::Search;
use crate::search::{Meter, NodeId, Outcome, SearchError, StateSpace};

/// How a state was first reached. Its cost is in wholes.
#[derive(Clone, Copy, Default)]
pub struct Way {
    pub steps: i64,
    pub cost: i64,
}

/// Adds each state once, and takes the newest of the lowest rank. A state of no rank is passed over.
pub fn first_by_rank<S: StateSpace>(
    space: &mut S,
    mut rank: impl FnMut(&mut S, &[u64], Way) -> Result<Option<i64>, SearchError>,
    meter: &Meter,
) -> Result<Outcome, SearchError> {
    Search::new(space, meter, None).run(|search| {
        let mut visited = search.visited()?;
        let mut ways = vec![Way::default(); search.tree.len()];
        let mut queue = Stacks::new();
        let (mut first_new, mut waiting) = (0, 0);
        let mut taken = vec![];
        loop {
            for node in first_new..search.tree.len() as NodeId {
                meter.work(1)?;
                if search.is_goal(node)? {
                    return Ok(Some(node));
                }
                if let Some(rank) = rank(search.space, search.tree.states.get(node), ways[node as usize])? {
                    queue.push(rank, node, meter)?;
                    waiting += 1;
                }
            }
            first_new = search.tree.len() as NodeId;
            meter.frontier(waiting);
            queue.take(1, &mut taken, meter);
            let Some(node) = taken.pop() else { return Ok(None) };
            waiting -= 1;
            let so_far = ways[node as usize];
            search.expand(node, |tree, next, cost| {
                if visited.insert(next, tree.len() as NodeId, &tree.states, meter)? {
                    meter.generate(1)?;
                    tree.add(next, node, meter)?;
                    meter.push(
                        &mut ways,
                        Way { steps: so_far.steps + 1, cost: so_far.cost.saturating_add(cost.whole) },
                    )?;
                }
                Ok(())
            })?;
        }
    })
}
