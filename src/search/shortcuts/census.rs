//! Visits every reachable state, keeping no way back to the start.

use super::breadth_first::nearest;
use crate::search::store::VisitedSet;
use crate::search::{Meter, Progress, SearchError, StateSpace, States};

/// States expanded before their successors are looked up. Many lookups in a row overlap their cache misses.
const BATCH: usize = 64;

/// Calls `visit` once with each state, nearest first, goals and what lies beyond them included. Its progress is in steps.
pub fn census(
    space: &mut impl StateSpace,
    meter: &Meter,
    progress: Progress,
    mut visit: impl FnMut(&[u64]),
) -> Result<(), SearchError> {
    if space.starts().width() > 1 {
        return with_parents(space, meter, progress, &mut visit);
    }
    let visited = VisitedSet::new(1, space.numbering());
    match by_layers(space, visited, |state| state, meter, progress, &mut visit) {
        // Searching again with parents finds the moves that lead to the fault.
        Err(SearchError::Fault(_)) => {
            cov_mark::hit!(census_retraces_fault);
            with_parents(space, &meter.renewed(&meter.limits), &mut |_| Ok(()), &mut |_| {})
        }
        result => result,
    }
}

/// The number of states in a space that cannot fault. Each is one word, and has a number of its own below `bound`.
pub fn numbered_census(
    space: &mut impl StateSpace,
    bound: u64,
    number: impl Fn(u64) -> u64,
    meter: &Meter,
) -> Result<u64, SearchError> {
    let mut states = 0;
    by_layers(space, VisitedSet::new(1, Some(bound)), number, meter, &mut |_| Ok(()), &mut |_| states += 1)?;
    Ok(states)
}

/// The visited set holds one-word states itself, so only two layers are kept besides.
fn by_layers(
    space: &mut impl StateSpace,
    mut visited: VisitedSet,
    number: impl Fn(u64) -> u64,
    meter: &Meter,
    progress: Progress,
    visit: &mut impl FnMut(&[u64]),
) -> Result<(), SearchError> {
    cov_mark::hit!(census_by_layers);
    let no_states = States::new(1);
    for start in space.starts().iter() {
        visited.insert(&[number(start[0])], 0, &no_states, meter)?;
    }
    // Each state with the one that it came from. Most moves can be undone, and that one needs no looking up.
    let mut layer: Vec<_> = space.starts().iter().map(|start| (start[0], start[0])).collect();
    let mut next_layer = vec![];
    let mut successors = vec![];
    let mut depth = 0;
    while !layer.is_empty() {
        for batch in layer.chunks(BATCH) {
            progress(depth)?;
            let mut keep_new = |successors: &mut Vec<(u64, u64)>| {
                for (next, parent) in successors.drain(..) {
                    if visited.insert(&[number(next)], 0, &no_states, meter)? {
                        meter.generate(1)?;
                        meter.push(&mut next_layer, (next, parent))?;
                    }
                }
                Ok(())
            };
            for &(state, parent) in batch {
                visit(&[state]);
                meter.expand(1)?;
                space.successors(&[state], |next, _| {
                    if next[0] != parent {
                        successors.push((next[0], state));
                    }
                    if successors.len() < BATCH * BATCH { Ok(()) } else { keep_new(&mut successors) }
                })?;
            }
            keep_new(&mut successors)?;
        }
        std::mem::swap(&mut layer, &mut next_layer);
        next_layer.clear();
        depth += 1;
    }
    Ok(())
}

fn with_parents(
    space: &mut impl StateSpace,
    meter: &Meter,
    progress: Progress,
    visit: &mut dyn FnMut(&[u64]),
) -> Result<(), SearchError> {
    cov_mark::hit!(census_with_parents);
    let visited = nearest(space, meter, progress, |search, node| {
        visit(search.tree.states.get(node));
        Ok(false)
    });
    visited.map(drop)
}
