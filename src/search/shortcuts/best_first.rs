//! A* with whole costs and nobody watching, which lets it keep less for each node.

use std::collections::{BTreeMap, VecDeque};

use crate::search::context::{Found, Progress, Search};
use crate::search::store::START;
use crate::search::{Meter, NodeId, Outcome, SearchError, StateSpace};

/// `estimate` never exceeds the true cost, and is `None` only where no goal can be reached.
pub fn least_cost<S: StateSpace>(
    space: &mut S,
    estimate: impl FnMut(&mut S, &[u64]) -> Result<Option<i64>, SearchError>,
    meter: &Meter,
    progress: Progress,
) -> Result<Outcome, SearchError> {
    Search::new(space, meter, None).run(|search| best_first(search, estimate, progress))
}

fn best_first<S: StateSpace>(
    search: &mut Search<S>,
    mut estimate: impl FnMut(&mut S, &[u64]) -> Result<Option<i64>, SearchError>,
    progress: Progress,
) -> Found {
    let meter = search.meter;
    let mut index = search.index();
    let mut costs = vec![0_i64];
    let mut queue = Queue::default();
    let mut children = vec![START];
    loop {
        for child in children.drain(..) {
            if let Some(h) = estimate(search.space, search.tree.states.get(child))? {
                queue.push(costs[child as usize], h, child, meter)?;
            }
        }
        meter.frontier(queue.length);
        let Some((g, h, node)) = queue.pop(meter) else { return Ok(None) };
        if g > costs[node as usize] {
            continue;
        }
        if search.is_goal(node)? {
            return Ok(Some(node));
        }
        progress(g.saturating_add(h))?;
        search.expand(
            node,
            #[inline(always)]
            |tree, state, cost| {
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
}

const BUCKET_BYTES: usize = 128;
/// A bucket may have room for twice what it holds.
const ENTRY_BYTES: usize = 2 * size_of::<NodeId>();

/// By g + h, then by h, then by age.
#[derive(Default)]
struct Queue {
    buckets: BTreeMap<(u64, i64), VecDeque<NodeId>>,
    length: usize,
}

impl Queue {
    #[inline]
    fn push(&mut self, g: i64, h: i64, node: NodeId, meter: &Meter) -> Result<(), SearchError> {
        let bucket = self.buckets.entry((g as u64 + h as u64, h)).or_default();
        meter.charge(ENTRY_BYTES + if bucket.is_empty() { BUCKET_BYTES } else { 0 })?;
        bucket.push_back(node);
        self.length += 1;
        Ok(())
    }

    /// A node, after the g and h that it was pushed with.
    #[inline]
    fn pop(&mut self, meter: &Meter) -> Option<(i64, i64, NodeId)> {
        let mut bucket = self.buckets.first_entry()?;
        let (f, h) = *bucket.key();
        let node = bucket.get_mut().pop_front()?;
        self.length -= 1;
        meter.refund(ENTRY_BYTES);
        if bucket.get().is_empty() {
            bucket.remove();
            meter.refund(BUCKET_BYTES);
        }
        Some(((f - h as u64) as i64, h, node))
    }
}
