//! A* with whole costs and nobody watching, which lets it keep less for each node.

use std::hint::black_box;
use std::mem::replace;

use super::free_moves::least_cost_then_steps;
use super::stacks::Stacks;
use crate::search::context::{Found, Progress, Search};
use crate::search::{Cost, Meter, NodeId, Outcome, SearchError, StateSpace, States, Tree};

const BATCH: usize = 32;

/// `estimate` never exceeds the true cost, and is `None` only where no goal can be reached.
/// Once it meets a move that costs nothing, it starts again and counts the steps too.
pub fn least_cost<S: StateSpace>(
    space: &mut S,
    mut estimate: impl FnMut(&mut S, &[u64]) -> Result<Option<i64>, SearchError>,
    meter: &Meter,
    progress: Progress,
) -> Result<Outcome, SearchError> {
    let mut has_free_move = false;
    let outcome = meter.lending(|| {
        Search::new(space, meter, None)
            .run(|search| best_first(search, &mut estimate, progress, &mut has_free_move))
    })?;
    if has_free_move { least_cost_then_steps(space, estimate, meter, progress) } else { Ok(outcome) }
}

/// What is known of a node, side by side so that one read from memory fetches it all.
#[derive(Clone, Copy)]
struct Scores {
    g: i64,
    /// One more than h, for when a cheaper way to it is found. 0 is not known.
    estimate: u32,
    /// One that is queued again comes out at its new, lower f, and its old entry is passed over.
    is_waiting: bool,
}

impl Scores {
    const DEAD_END: Self = Self::at(i64::MIN);

    const fn at(g: i64) -> Self {
        Self { g, estimate: 0, is_waiting: false }
    }
}

fn best_first<S: StateSpace>(
    search: &mut Search<S>,
    mut estimate: impl FnMut(&mut S, &[u64]) -> Result<Option<i64>, SearchError>,
    progress: Progress,
    has_free_move: &mut bool,
) -> Found {
    let meter = search.meter;
    let mut index = search.index();
    let mut scores = vec![Scores::at(0); search.tree.len()];
    let mut queue = Stacks::new();
    let (mut waiting, mut proved) = (0, 0);
    // Those that have yet to be estimated and queued, which each turn does first.
    let mut children: Vec<NodeId> = search.tree.starts().collect();
    let mut taken = vec![];
    // Each with its parent and its cost.
    let (mut successors, mut ways) = (States::new(search.tree.states.width()), vec![]);
    while !*has_free_move {
        for child in children.drain(..) {
            let own = &mut scores[child as usize];
            let known = own.estimate.checked_sub(1).map(i64::from);
            let Some(h) = known
                .map_or_else(|| estimate(search.space, search.tree.states.get(child)), |h| Ok(Some(h)))?
            else {
                *own = Scores::DEAD_END;
                continue;
            };
            own.estimate = u32::try_from(h.saturating_add(1)).unwrap_or(0);
            waiting += usize::from(!replace(&mut own.is_waiting, true));
            queue.push(own.g.saturating_add(h), child, meter)?;
        }
        meter.frontier(waiting);
        // A large search waits on memory, and can do so for many nodes at once.
        let most = if search.tree.len() > meter.limits.tuning.most_nodes_taken_singly { BATCH } else { 1 };
        let Some(f) = queue.take(most, &mut taken, meter) else { return Ok(None) };
        if f > proved {
            proved = f;
            meter.prove_cost(Cost::of(f));
        }
        progress(f)?;
        black_box(taken.iter().fold(0, |all, &node| all ^ touch(node, &scores, &search.tree)));
        for node in taken.drain(..) {
            if !replace(&mut scores[node as usize].is_waiting, false) {
                continue;
            }
            waiting -= 1;
            if search.is_goal(node)? {
                return Ok(Some(node));
            }
            let g = scores[node as usize].g;
            search.expand(
                node,
                #[inline(always)]
                |_, state, cost| {
                    *has_free_move |= cost.whole == 0;
                    let g = g.checked_add(cost.whole).ok_or_else(SearchError::cost_overflow)?;
                    successors.push(state, meter)?;
                    meter.push(&mut ways, (node, g))
                },
            )?;
        }
        if most > 1 {
            cov_mark::hit!(nodes_in_batches);
            taken.extend(successors.iter().map(|state| index.likely_node(state)));
            black_box(taken.drain(..).fold(0, |all, node| all ^ touch(node, &scores, &search.tree)));
        }
        for (state, (parent, g)) in successors.iter().zip(ways.drain(..)) {
            let (child, is_new) = index.intern(state, parent, &mut search.tree, meter)?;
            if is_new {
                meter.push(&mut scores, Scores::at(g))?;
            } else if g < scores[child as usize].g {
                scores[child as usize].g = g;
                search.tree.parents[child as usize] = parent;
            } else {
                continue;
            }
            meter.generate(1)?;
            meter.push(&mut children, child)?;
        }
        successors.clear();
    }
    Ok(None)
}

/// Reads what is kept of a node, so that it is at hand.
#[inline(always)]
fn touch(node: NodeId, scores: &[Scores], tree: &Tree) -> u64 {
    scores[node as usize].g as u64 ^ tree.states.get(node)[0]
}
