//! Numbers states densely where an array is a permutation: ten tiles take 40 bits, but have only 10! orders.

use itertools::Itertools;

use super::Factoring;
use super::permuted::{has_arrangement, unique_values};
use crate::kinds::packing::Field;
use crate::kinds::task::Task;
use crate::kinds::task::symmetry::Symmetry;
use crate::search::{Meter, SearchError};

/// Each place in a domain is counted in a nibble of one word.
const MOST_VALUES: usize = 16;

pub struct Ranks {
    /// Every rank is below it.
    pub bound: u64,
    /// Each field with what one step of its digit adds to a rank. The array's last value follows from the rest.
    array: Vec<(Field, u64)>,
    others: Vec<(Field, u64)>,
    /// For each place in the array's domain, a nibble with how many of the array's values are below it.
    values_below: u64,
}

impl Task {
    /// `None` unless a state is one word, and one array holds different values of one small domain.
    pub(in crate::kinds::task) fn ranks(&self, meter: &Meter) -> Result<Option<Ranks>, SearchError> {
        if self.starts.width() > 1 || !has_arrangement(self) {
            return Ok(None);
        }
        Ok(self.factorings(&Symmetry::default(), meter)?.first().and_then(Factoring::ranks))
    }
}

impl Factoring<'_> {
    fn ranks(&self) -> Option<Ranks> {
        let task = self.features.task;
        let slots = self.features.arrays.first()?.clone();
        let domain = task.variables.declared.domains[slots.clone()].iter().all_equal_value().ok()?;
        let values = unique_values(task, &slots);
        if domain.len() > MOST_VALUES || values.len() < slots.len() {
            return None;
        }
        let mut others = task.variables.fields.clone();
        let array = others.drain(slots).collect_vec();
        let mut bound = 1_u64;
        let mut digit = |field: Field, size: u64| {
            let weight = bound;
            bound = bound.checked_mul(size)?;
            Some((field, weight))
        };
        let others = others
            .into_iter()
            .map(|field| digit(field, field.mask.checked_add(1)?))
            .collect::<Option<_>>()?;
        let array = array.into_iter().rev().zip(1..).skip(1).map(|(field, choices)| digit(field, choices));
        let mut array: Vec<_> = array.collect::<Option<_>>()?;
        array.reverse();
        let values_below = values.iter().filter_map(|&value| domain.place_of(value)).map(ones_above).sum();
        Some(Ranks { bound, array, others, values_below })
    }
}

impl Ranks {
    /// The Lehmer code: each value counts as the number of lesser ones that are still to come.
    #[inline]
    pub fn of(&self, state: u64) -> u64 {
        let mut values_below = self.values_below;
        let mut rank = 0;
        for (field, weight) in &self.array {
            let place = (state >> field.shift & field.mask) % MOST_VALUES as u64;
            rank += weight * (values_below >> (4 * place) & 0xf);
            values_below -= ones_above(place);
        }
        rank + self.others.iter().map(|(field, weight)| weight * field.get(&[state])).sum::<u64>()
    }
}

/// A 1 in every nibble after this one.
#[inline]
fn ones_above(place: u64) -> u64 {
    0x1111_1111_1111_1110 << (4 * place)
}
