//! The least cost of reaching each state, goals and what lies beyond them included.

use std::cell::Cell;

use super::breadth_first::nearest;
use crate::search::buckets::Buckets;
use crate::search::context::Search;
use crate::search::{Cost, Meter, SearchError, StateSpace};

/// Calls `visit` with each state that costs no more than `within`, the nearest first.
pub fn by_least_cost(
    space: &mut impl StateSpace,
    within: Option<Cost>,
    meter: &Meter,
    mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
) -> Result<(), SearchError> {
    let searched = Search::new(space, meter, None).run(|search| {
        let mut index = search.index();
        let mut frontier = Buckets::default();
        search.tree.costs = vec![Cost::ZERO; search.tree.len()];
        for start in search.tree.starts() {
            frontier.push(Cost::ZERO, Cost::ZERO, start, meter)?;
        }
        while let Some((cost_so_far, node, _)) = frontier.pop(meter) {
            if cost_so_far != search.tree.costs[node as usize] {
                continue;
            }
            visit(search.tree.states.get(node), cost_so_far)?;
            search.expand(node, |tree, state, cost| {
                let g = cost_so_far.checked_add(cost).ok_or_else(SearchError::cost_overflow)?;
                if within.is_some_and(|within| g > within) {
                    return Ok(());
                }
                let (child, is_new) = index.intern(state, node, tree, meter)?;
                if is_new {
                    meter.generate(1)?;
                    meter.push(&mut tree.costs, g)?;
                } else if g < tree.costs[child as usize] {
                    tree.costs[child as usize] = g;
                    tree.parents[child as usize] = node;
                } else {
                    return Ok(());
                }
                frontier.push(g, Cost::ZERO, child, meter).map(drop)
            })?;
        }
        Ok(None)
    });
    searched.map(drop)
}

/// The same where every move costs `each`, with no costs to keep.
pub fn by_steps(
    space: &mut impl StateSpace,
    each: Cost,
    within: Option<Cost>,
    meter: &Meter,
    mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
) -> Result<(), SearchError> {
    let cost = Cell::new(Cost::ZERO);
    let mut begin_layer =
        |steps| each.checked_mul(steps).map(|total| cost.set(total)).ok_or_else(SearchError::cost_overflow);
    let searched = nearest(space, meter, &mut begin_layer, |search, node| {
        visit(search.tree.states.get(node), cost.get())?;
        let ends_layer = node as usize + 1 == search.tree.len();
        Ok(ends_layer && within.is_some_and(|within| cost.get().saturating_add(each) > within))
    });
    searched.map(drop)
}
