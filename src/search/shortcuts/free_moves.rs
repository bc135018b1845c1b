//! A* for a space in which a move may cost nothing, where a cheapest path could wander for free.

use crate::search::buckets::Buckets;
use crate::search::context::{Progress, Search};
use crate::search::{Cost, Meter, Outcome, SearchError, StateSpace};

/// Of the cheapest solutions, one with the fewest steps. `estimate` is as for `least_cost`.
pub(super) fn least_cost_then_steps<S: StateSpace>(
    space: &mut S,
    mut estimate: impl FnMut(&mut S, &[u64]) -> Result<Option<i64>, SearchError>,
    meter: &Meter,
    progress: Progress,
) -> Result<Outcome, SearchError> {
    Search::new(space, meter, None).run(|search| {
        let mut index = search.index();
        // By node: the cost and the steps of the best way to it, and whether it was expanded since that was found.
        let mut best = vec![(Cost::ZERO, 0_u32, false); search.tree.len()];
        let mut queue = Buckets::default();
        let mut waiting = 0;
        let mut children: Vec<_> = search.tree.starts().collect();
        loop {
            for child in children.drain(..) {
                let Some(h) = estimate(search.space, search.tree.states.get(child))? else { continue };
                let (g, steps, _) = best[child as usize];
                queue.push(g.saturating_add(Cost::of(h)), Cost::of(steps.into()), child, meter)?;
                waiting += 1;
            }
            meter.frontier(waiting);
            let Some((f, node, _)) = queue.pop(meter) else { return Ok(None) };
            waiting -= 1;
            let (g, steps, is_expanded) = best[node as usize];
            if is_expanded {
                continue;
            }
            best[node as usize] = (g, steps, true);
            if search.is_goal(node)? {
                return Ok(Some(node));
            }
            meter.prove_cost(f);
            progress(f.whole)?;
            search.expand(node, |tree, state, cost| {
                let g = g.checked_add(cost).ok_or_else(SearchError::cost_overflow)?;
                let (child, is_new) = index.intern(state, node, tree, meter)?;
                if is_new {
                    meter.push(&mut best, (g, steps + 1, false))?;
                } else if (g, steps + 1) < (best[child as usize].0, best[child as usize].1) {
                    best[child as usize] = (g, steps + 1, false);
                    tree.parents[child as usize] = node;
                } else {
                    return Ok(());
                }
                meter.generate(1)?;
                meter.push(&mut children, child)
            })?;
        }
    })
}

/// The same, with no estimate.
pub fn cheapest_and_shortest(space: &mut impl StateSpace, meter: &Meter) -> Result<Outcome, SearchError> {
    least_cost_then_steps(space, |_, _| Ok(Some(0)), meter, &mut |_| Ok(()))
}
