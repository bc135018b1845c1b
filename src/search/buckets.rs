//! A priority queue with a bucket for each priority. Puzzles have few distinct priorities,
//! so the ordered part stays small and each entry needs little room.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::{Cost, Meter, NodeId, SearchError};
use crate::limits::Stop;

/// Tells one push from another.
pub type Ticket = u32;

/// Ties go to the lower tie-break, and then to the earlier push.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    tie_break: i64,
    ticket: Ticket,
    node: NodeId,
}

const BUCKET_BYTES: usize = 160;
/// A bucket may have room for twice what it holds.
const ENTRY_BYTES: usize = 2 * size_of::<Waiting>();

#[derive(Default)]
pub struct Buckets {
    buckets: BTreeMap<Cost, BinaryHeap<Reverse<Waiting>>>,
    pushes: Ticket,
}

/// An integer in the same order as the cost, which takes half the room.
fn compact(cost: Cost) -> i64 {
    let size = cost.to_f64().abs().to_bits() as i64;
    if cost.whole < 0 { -size } else { size }
}

impl Buckets {
    pub fn push(
        &mut self,
        priority: Cost,
        tie_break: Cost,
        node: NodeId,
        meter: &Meter,
    ) -> Result<Ticket, SearchError> {
        let ticket = self.pushes;
        self.pushes = ticket.checked_add(1).ok_or(Stop::Memory)?;
        let bucket = self.buckets.entry(priority).or_default();
        meter.charge(ENTRY_BYTES + if bucket.is_empty() { BUCKET_BYTES } else { 0 })?;
        bucket.try_reserve(1).map_err(|_| Stop::Memory)?;
        bucket.push(Reverse(Waiting { tie_break: compact(tie_break), ticket, node }));
        Ok(ticket)
    }

    pub fn pop(&mut self, meter: &Meter) -> Option<(Cost, NodeId, Ticket)> {
        let mut bucket = self.buckets.first_entry()?;
        let priority = *bucket.key();
        let Reverse(first) = bucket.get_mut().pop()?;
        meter.refund(ENTRY_BYTES);
        if bucket.get().is_empty() {
            bucket.remove();
            meter.refund(BUCKET_BYTES);
        }
        Some((priority, first.node, first.ticket))
    }

    pub fn clear(&mut self, meter: &Meter) {
        let cleared = std::mem::take(self).buckets;
        meter.refund(cleared.values().map(|bucket| BUCKET_BYTES + bucket.len() * ENTRY_BYTES).sum());
    }

    /// In the order that they would be popped.
    pub fn iter(&self) -> impl Iterator<Item = (Cost, NodeId, Ticket)> {
        self.buckets.iter().flat_map(|(&priority, bucket)| {
            let mut rest = bucket.clone();
            std::iter::from_fn(move || rest.pop())
                .map(move |Reverse(waiting)| (priority, waiting.node, waiting.ticket))
        })
    }
}
