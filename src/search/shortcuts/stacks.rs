//! A priority queue that gives the newest of the lowest first, which tends to be nearest the goal.

use std::collections::BTreeMap;

use crate::search::{Meter, NodeId, SearchError};

const STACK_BYTES: usize = 64;
const RECENT: usize = 64;

pub struct Stacks {
    stacks: Vec<Vec<NodeId>>,
    unused: Vec<usize>,
    by_priority: BTreeMap<i64, usize>,
    /// Some of those entries, each at its priority's remainder. Most pushes need look no further.
    recent: [Option<(i64, usize)>; RECENT],
}

impl Stacks {
    pub fn new() -> Self {
        Self { stacks: vec![], unused: vec![], by_priority: BTreeMap::new(), recent: [None; RECENT] }
    }

    #[inline]
    pub fn push(&mut self, priority: i64, node: NodeId, meter: &Meter) -> Result<(), SearchError> {
        let stack = match self.recent[priority as usize % RECENT] {
            Some((same, stack)) if same == priority => stack,
            _ => self.stack_for(priority, meter)?,
        };
        meter.push(&mut self.stacks[stack], node)
    }

    fn stack_for(&mut self, priority: i64, meter: &Meter) -> Result<usize, SearchError> {
        if self.unused.is_empty() {
            meter.charge(STACK_BYTES)?;
            self.unused.push(self.stacks.len());
            self.stacks.push(vec![]);
        }
        let stack =
            *self.by_priority.entry(priority).or_insert_with(|| self.unused.pop().expect("it was added"));
        self.recent[priority as usize % RECENT] = Some((priority, stack));
        Ok(stack)
    }

    /// Adds to `taken` some of the nodes that have the lowest priority, and returns that. `None` if it is empty.
    #[inline]
    pub fn take(&mut self, most: usize, taken: &mut Vec<NodeId>, meter: &Meter) -> Option<i64> {
        loop {
            let (&priority, &number) = self.by_priority.first_key_value()?;
            let stack = &mut self.stacks[number];
            if !stack.is_empty() {
                taken.extend(stack.drain(stack.len().saturating_sub(most)..).rev());
                return Some(priority);
            }
            meter.free(std::mem::take(stack));
            self.by_priority.pop_first();
            self.recent[priority as usize % RECENT] = None;
            self.unused.push(number);
        }
    }
}
