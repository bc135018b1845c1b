//! Visits every reachable state, keeping no way back to the start.

use crate::search::context::Search;
use crate::search::store::VisitedSet;
use crate::search::{Meter, NodeId, SearchError, StateSpace, States};

/// Calls `visit` once with each state, goals and what lies beyond them included.
pub fn census(
    space: &mut impl StateSpace,
    meter: &Meter,
    mut visit: impl FnMut(&[u64]),
) -> Result<(), SearchError> {
    if let &[start] = space.start() {
        match by_layers(space, start, meter, &mut visit) {
            // Searching again with parents finds the moves that lead to the fault.
            Err(SearchError::Fault(_)) => {
                return with_parents(space, &Meter::new(&meter.limits), &mut |_| {});
            }
            result => return result,
        }
    }
    with_parents(space, meter, &mut visit)
}

/// The visited set holds one-word states itself, so only two layers are kept besides.
fn by_layers(
    space: &mut impl StateSpace,
    start: u64,
    meter: &Meter,
    visit: &mut impl FnMut(&[u64]),
) -> Result<(), SearchError> {
    const BATCH: usize = 64;
    let (mut visited, unused) = (VisitedSet::new(1, space.numbering()), States::new(1));
    visited.insert(&[start], 0, &unused, meter)?;
    let (mut layer, mut next_layer, mut successors) = (vec![start], vec![], vec![]);
    while !layer.is_empty() {
        // Marking many states in a row lets their cache misses overlap.
        for batch in layer.chunks(BATCH) {
            let mut mark = |successors: &mut Vec<u64>| {
                for next in successors.drain(..) {
                    if visited.insert(&[next], 0, &unused, meter)? {
                        meter.generate(1)?;
                        meter.push(&mut next_layer, next)?;
                    }
                }
                Ok(())
            };
            for &state in batch {
                visit(&[state]);
                meter.expand(1)?;
                space.successors(&[state], |next, _| {
                    successors.push(next[0]);
                    if successors.len() < BATCH * BATCH { Ok(()) } else { mark(&mut successors) }
                })?;
            }
            mark(&mut successors)?;
        }
        std::mem::swap(&mut layer, &mut next_layer);
        next_layer.clear();
    }
    Ok(())
}

fn with_parents(
    space: &mut impl StateSpace,
    meter: &Meter,
    visit: &mut dyn FnMut(&[u64]),
) -> Result<(), SearchError> {
    let search = |run: &mut Search<_>| {
        let mut visited = run.visited()?;
        let mut node: NodeId = 0;
        while (node as usize) < run.tree.len() {
            visit(run.tree.states.get(node));
            run.add_unvisited(node, &mut visited)?;
            node += 1;
        }
        Ok(None)
    };
    Search::new(space, meter, None).finish(search).map(drop)
}
