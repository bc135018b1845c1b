//! A priority queue with a first-in, first-out bucket for each priority.
//! Puzzles have few distinct priorities, so the ordered part stays small.

use std::collections::BTreeMap;

use super::{Cost, Halt, Meter, NodeId, Stop};

/// Compared in order: the priority proper, then what breaks its ties.
pub type Priority = (Cost, Cost);

/// Tells one push from another.
pub type Ticket = u32;

const END: Ticket = Ticket::MAX;
const BUCKET_BYTES: usize = 2 * size_of::<(Priority, Ticket, Ticket)>();

#[derive(Default)]
pub struct Buckets {
    /// The first and last ticket of each.
    buckets: BTreeMap<Priority, (Ticket, Ticket)>,
    /// By ticket: the node, and the next ticket in its bucket.
    links: Vec<(NodeId, Ticket)>,
}

impl Buckets {
    pub fn push(&mut self, priority: Priority, node: NodeId, meter: &Meter) -> Result<Ticket, Halt> {
        let ticket = Ticket::try_from(self.links.len() + 1).map_err(|_| Stop::Memory)? - 1;
        meter.push(&mut self.links, (node, END))?;
        let (_, last) = self.buckets.entry(priority).or_insert((ticket, END));
        match std::mem::replace(last, ticket) {
            END => meter.charge(BUCKET_BYTES)?,
            previous => self.links[previous as usize].1 = ticket,
        }
        Ok(ticket)
    }

    pub fn pop(&mut self, meter: &Meter) -> Option<(Priority, NodeId, Ticket)> {
        let mut bucket = self.buckets.first_entry()?;
        let (priority, ticket) = (*bucket.key(), bucket.get().0);
        let (node, next) = self.links[ticket as usize];
        bucket.get_mut().0 = next;
        if next == END {
            bucket.remove();
            meter.refund(BUCKET_BYTES);
        }
        Some((priority, node, ticket))
    }

    pub fn clear(&mut self, meter: &Meter) {
        meter.refund(self.buckets.len() * BUCKET_BYTES);
        self.buckets.clear();
        self.links.clear();
    }

    /// In the order that they would be popped.
    pub fn iter(&self) -> impl Iterator<Item = (Priority, NodeId, Ticket)> {
        self.buckets.iter().flat_map(move |(&priority, &(first, _))| {
            let tickets = std::iter::successors(Some(first), |&ticket| {
                Some(self.links[ticket as usize].1).filter(|&next| next != END)
            });
            tickets.map(move |ticket| (priority, self.links[ticket as usize].0, ticket))
        })
    }
}
