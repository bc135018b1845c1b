//! Numbers states densely where an array is a permutation: ten tiles take 40 bits, but have only 10! orders.

use itertools::Itertools;

use super::Factoring;
use super::permuted::unique_values;
use crate::expr::Variable;
use crate::kinds::custom::Custom;
use crate::kinds::packing::Field;
use crate::search::{Meter, SearchError};

/// Each place in a domain is counted in a nibble of one word.
const MOST_VALUES: usize = 16;

pub struct Ranks {
    /// Every rank is below it.
    pub bound: u64,
    array: Vec<Field>,
    others: Vec<Field>,
    /// For each place in the array's domain, a nibble with how many of the array's values are below it.
    values_below: u64,
}

impl Custom {
    /// `None` unless a state is one word, and one array holds different values of one small domain.
    pub(in crate::kinds::custom) fn ranks(&self, meter: &Meter) -> Result<Option<Ranks>, SearchError> {
        let has_different_values = |variable: &Variable| {
            variable.slots.len() > 2 && unique_values(self, &variable.slots).len() == variable.slots.len()
        };
        if self.start.len() > 1 || !self.variables.declared.declared.iter().any(has_different_values) {
            return Ok(None);
        }
        Ok(self.factorings(meter)?.first().and_then(Factoring::ranks))
    }
}

impl Factoring<'_> {
    fn ranks(&self) -> Option<Ranks> {
        let custom = self.features.custom;
        let slots = self.features.arrays.first()?.clone();
        let domain = custom.variables.declared.domains[slots.clone()].iter().all_equal_value().ok()?;
        let values = unique_values(custom, &slots);
        if domain.len() > MOST_VALUES || values.len() < slots.len() {
            return None;
        }
        let mut others = custom.variables.fields.clone();
        let array = others.drain(slots).collect_vec();
        let mut sizes =
            (1..=array.len() as u64).chain(others.iter().map(|field| field.mask.saturating_add(1)));
        let places = values.iter().filter_map(|&value| domain.place_of(value));
        Some(Ranks {
            bound: sizes.try_fold(1, u64::checked_mul)?,
            values_below: places.map(ones_above).sum(),
            array,
            others,
        })
    }
}

impl Ranks {
    /// The Lehmer code: each value counts as the number of lesser ones that are still to come.
    #[inline]
    pub fn of(&self, state: u64) -> u64 {
        let mut values_below = self.values_below;
        let mut rank = 0;
        for (field, choices) in self.array.iter().zip((1..=self.array.len() as u64).rev()) {
            let place = (state >> field.shift & field.mask) % MOST_VALUES as u64;
            rank = rank * choices + (values_below >> (4 * place) & 0xf);
            values_below -= ones_above(place);
        }
        self.others
            .iter()
            .fold(rank, |rank, field| rank * (field.mask + 1) + (state >> field.shift & field.mask))
    }
}

/// A 1 in every nibble after this one.
#[inline]
fn ones_above(place: u64) -> u64 {
    0x1111_1111_1111_1110 << (4 * place)
}
