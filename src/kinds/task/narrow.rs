//! Drops from the state the values that no move can reach, such as a box inside a wall.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Task;
use super::compile::Compiler;
use crate::expr::{Bounds, Domain};
use crate::kinds::packing::{Layout, PackedVariables};
use crate::kinds::rules::Rules;
use crate::search::{Meter, Outcome, SearchError, States};

/// The nodes that may be rewritten for each bit that might be saved, and for all of them.
const EFFORT_FOR_A_BIT: usize = 1_000;
const MOST_EFFORT: usize = 2_000_000;

impl Task {
    /// Runs a search on the same puzzle in as few bits as can be had. Its path is in this one's own states.
    pub(super) fn search_narrowed(
        &self,
        meter: &Meter,
        search: impl FnOnce(&Self) -> Result<Outcome, SearchError>,
    ) -> Result<Outcome, SearchError> {
        let Some(narrowed) = self.narrowed(meter)? else { return search(self) };
        match search(&narrowed).map_err(|error| self.own_error(&narrowed, error, meter))? {
            Outcome::Solved(path) => Ok(Outcome::Solved(self.widened(&narrowed, &path))),
            Outcome::Unsolvable => Ok(Outcome::Unsolvable),
        }
    }

    /// The same puzzle in fewer bits, if there is one.
    pub(super) fn narrowed(&self, meter: &Meter) -> Result<Option<Self>, SearchError> {
        let bits = self.layout.bits();
        if bits <= meter.limits.tuning.narrow_enough_bits as usize {
            return Ok(None);
        }
        let effort = (bits * EFFORT_FOR_A_BIT).min(MOST_EFFORT);
        let Some(reached) = Compiler::new(self, meter).reachable_values(effort)? else { return Ok(None) };
        let mut declared = self.variables.declared.clone();
        for (slot, values) in reached.into_iter().enumerate() {
            declared.domains[slot] = part_of(&declared.domains[slot], values);
            declared.bounds[slot] = Bounds::of(&declared.domains[slot]);
        }
        // With whoever walks in the low bits, a walk's states are neighbours in a visited set.
        let order = (0..declared.len()).sorted_by_key(|&slot| Reverse(declared.domains[slot].len()));
        let mut layout = Layout::default();
        let variables = PackedVariables::in_order(declared, order, &mut layout);
        if layout.bits() >= bits {
            return Ok(None);
        }
        cov_mark::hit!(state_is_narrowed);
        let mut start = layout.blank_state();
        variables.pack(&self.variables.slots(&self.start), &mut start);
        Ok(Some(Self { variables, layout, start, ..self.clone() }))
    }

    /// Its own states for those of a narrowed copy.
    fn widened(&self, narrowed: &Self, states: &States) -> States {
        let mut words = vec![0; states.len() * self.start.len()];
        for (state, wide) in states.iter().zip(words.chunks_exact_mut(self.start.len())) {
            self.variables.pack(&narrowed.variables.slots(state), wide);
        }
        States::from_words(self.start.len(), words)
    }

    /// A move's fault is met again, since it may quote a domain.
    pub(super) fn own_error(&self, narrowed: &Self, error: SearchError, meter: &Meter) -> SearchError {
        let SearchError::Fault(mut fault) = error else { return error };
        fault.trail = fault.trail.map(|trail| self.widened(narrowed, &trail));
        if let (Some(trail), Some(_)) = (&fault.trail, &fault.attempted)
            && let Err(SearchError::Fault(own)) = self.attempts(trail.last(), usize::MAX, meter)
        {
            fault.diagnostic = own.diagnostic;
        }
        SearchError::Fault(fault)
    }
}

/// In the domain's own order.
fn part_of(whole: &Domain, mut values: Vec<i64>) -> Domain {
    values.sort_by_key(|&value| whole.place_of(value));
    match values[..] {
        _ if values.len() == whole.len() => whole.clone(),
        [first, .., last] | [first @ last]
            if whole.as_range().is_some() && last.abs_diff(first) < values.len() as u64 =>
        {
            Domain::range(whole.kind.clone(), first..=last)
        }
        _ => Domain::listed(whole.kind.clone(), values),
    }
}
