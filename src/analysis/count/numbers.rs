//! Large counts, and the memory that they take.

use std::ops::Index;

use num_bigint::BigUint;

use crate::search::{Meter, SearchError};

pub fn heap_bytes(number: &BigUint) -> usize {
    (number.bits() / 8) as usize
}

/// A number of paths for each node, whose digits are charged to the meter.
pub struct PathCounts<'a> {
    counts: Vec<BigUint>,
    meter: &'a Meter,
}

impl<'a> PathCounts<'a> {
    pub fn zeros(nodes: usize, meter: &'a Meter) -> Result<Self, SearchError> {
        Ok(Self { counts: meter.filled(nodes, BigUint::ZERO)?, meter })
    }

    pub fn set(&mut self, node: usize, count: BigUint) -> Result<(), SearchError> {
        self.meter.work(1 + heap_bytes(&count) / 64)?;
        self.take(node);
        self.meter.charge(heap_bytes(&count))?;
        self.counts[node] = count;
        Ok(())
    }

    /// Leaves 0 in its place.
    pub fn take(&mut self, node: usize) -> BigUint {
        self.meter.refund(heap_bytes(&self.counts[node]));
        std::mem::take(&mut self.counts[node])
    }

    pub fn release(self) {
        self.meter.refund(self.counts.iter().map(heap_bytes).sum());
        self.meter.free(self.counts);
    }
}

impl Index<usize> for PathCounts<'_> {
    type Output = BigUint;

    fn index(&self, node: usize) -> &BigUint {
        &self.counts[node]
    }
}
