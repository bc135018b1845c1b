//! A* with whole costs and nobody watching, which lets it keep less for each node.

use std::collections::BTreeMap;
use std::mem::replace;

use super::free_moves::least_cost_then_steps;
use crate::search::context::{Found, Progress, Search};
use crate::search::{Meter, NodeId, Outcome, SearchError, StateSpace};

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

fn best_first<S: StateSpace>(
    search: &mut Search<S>,
    mut estimate: impl FnMut(&mut S, &[u64]) -> Result<Option<i64>, SearchError>,
    progress: Progress,
    has_free_move: &mut bool,
) -> Found {
    let meter = search.meter;
    let mut index = search.index();
    let mut costs = vec![0_i64; search.tree.len()];
    // By node, for when a cheaper way to it is found. 0 is not known, so a search without any keeps none.
    let mut estimates: Vec<u32> = vec![];
    let mut queue = BucketQueue::default();
    // Those that have yet to be estimated and queued, which each turn does first.
    let mut children: Vec<NodeId> = search.tree.starts().collect();
    while !*has_free_move {
        for child in children.drain(..) {
            let h = match estimates.get(child as usize) {
                Some(&known @ 1..) => known.into(),
                _ => match estimate(search.space, search.tree.states.get(child))? {
                    Some(h) => h,
                    None => continue,
                },
            };
            if let Ok(h @ 1..) = u32::try_from(h) {
                meter.lengthen(&mut estimates, search.tree.len(), 0)?;
                estimates[child as usize] = h;
            }
            queue.push(costs[child as usize].saturating_add(h), child, meter)?;
        }
        meter.frontier(queue.length);
        let Some((f, node)) = queue.pop(meter) else { return Ok(None) };
        if search.is_goal(node)? {
            return Ok(Some(node));
        }
        progress(f)?;
        let g = costs[node as usize];
        search.expand(
            node,
            #[inline(always)]
            |tree, state, cost| {
                *has_free_move |= cost.whole == 0;
                let g = g.checked_add(cost.whole).ok_or_else(SearchError::cost_overflow)?;
                let (child, is_new) = index.intern(state, node, tree, meter)?;
                if is_new {
                    meter.push(&mut costs, g)?;
                } else if g < costs[child as usize] {
                    costs[child as usize] = g;
                    tree.parents[child as usize] = node;
                } else {
                    return Ok(());
                }
                meter.generate(1)?;
                meter.push(&mut children, child)
            },
        )?;
    }
    Ok(None)
}

const BUCKET_BYTES: usize = 64;

/// The least f first, and among those the newest, which tends to be nearest the goal.
#[derive(Default)]
struct BucketQueue {
    buckets: BTreeMap<i64, Vec<NodeId>>,
    /// By node. One that is pushed again comes out at its new, lower f, and its old entry is passed over.
    is_waiting: Vec<bool>,
    length: usize,
}

impl BucketQueue {
    #[inline]
    fn push(&mut self, f: i64, node: NodeId, meter: &Meter) -> Result<(), SearchError> {
        let bucket = self.buckets.entry(f).or_default();
        if bucket.capacity() == 0 {
            meter.charge(BUCKET_BYTES)?;
        }
        meter.push(bucket, node)?;
        while self.is_waiting.len() <= node as usize {
            meter.push(&mut self.is_waiting, false)?;
        }
        self.length += usize::from(!replace(&mut self.is_waiting[node as usize], true));
        Ok(())
    }

    #[inline]
    fn pop(&mut self, meter: &Meter) -> Option<(i64, NodeId)> {
        loop {
            let mut bucket = self.buckets.first_entry()?;
            let Some(node) = bucket.get_mut().pop() else {
                meter.free(bucket.remove());
                meter.refund(BUCKET_BYTES);
                continue;
            };
            if replace(&mut self.is_waiting[node as usize], false) {
                self.length -= 1;
                return Some((*bucket.key(), node));
            }
        }
    }
}
