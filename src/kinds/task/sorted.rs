//! Searches with interchangeable stacks always in order, so that one state stands for all their orders.

use itertools::Itertools;

use super::{Task, TaskSpace};
use crate::kinds::rules::Rules;
use crate::search::shortcuts::{Quotient, fewest_steps, least_cost};
use crate::search::{Meter, Outcome, SearchError};

impl Task {
    /// A cheapest solution, if it has such stacks.
    pub(super) fn search_sorted(&self, meter: &Meter) -> Result<Option<Outcome>, SearchError> {
        let Some(mut sort) = self.sorter() else { return Ok(None) };
        cov_mark::hit!(stacks_are_sorted);
        let mut space = TaskSpace::new(self, meter)?.unmerged();
        let mut sorted = Quotient::new(&mut space, &mut sort);
        let before = meter.stats();
        let searched = meter.lending(|| match self.uniform_cost() {
            Some(_) => fewest_steps(&mut sorted, meter, &mut |_| Ok(())),
            None => least_cost(&mut sorted, |_, _| Ok(Some(0)), meter, &mut |_| Ok(())),
        });
        let lifted = searched.and_then(|outcome| match outcome {
            Outcome::Solved(path) => sorted.lift(&path, meter).map(Outcome::Solved),
            Outcome::Unsolvable => Ok(outcome),
        });
        // The plain search meets it again, by moves that can be told.
        if let Err(SearchError::Fault(_)) = lifted {
            meter.rewind(before);
            return Ok(None);
        }
        lifted.map(Some)
    }

    fn sorter(&self) -> Option<impl FnMut(&mut [u64])> {
        let array = &self.variables.declared.declared[self.interchangeable?];
        let size = array.capacity()? + 1;
        let domains = self.variables.declared.domains[array.slots.clone()].chunks(size);
        let are_alike = domains.clone().tuple_windows().all(|(one, next)| {
            one.len() == next.len() && one.iter().zip(next).all(|(one, next)| one.has_places_of(next))
        });
        let stacks = self.variables.fields[array.slots.clone()].chunks(size).collect_vec();
        let bits: u32 = stacks[0].iter().map(|field| field.mask.count_ones()).sum();
        if !are_alike || stacks.len() < 2 || bits > u128::BITS || self.starts.len() > 1 {
            return None;
        }
        let mut keys = vec![0_u128; stacks.len()];
        Some(move |state: &mut [u64]| {
            for (key, fields) in keys.iter_mut().zip(&stacks) {
                *key = fields
                    .iter()
                    .fold(0, |key, field| key << field.mask.count_ones() | u128::from(field.get(state)));
            }
            keys.sort_unstable();
            for (mut key, fields) in keys.iter().copied().zip(&stacks) {
                for field in fields.iter().rev() {
                    field.set(state, key as u64 & field.mask);
                    key >>= field.mask.count_ones();
                }
            }
        })
    }
}
