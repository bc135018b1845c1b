//! Drops from the state the values that no move can reach, such as a box inside a wall.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Task;
use super::compile::Compiler;
use super::symmetry::Symmetry;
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
        symmetry: &Symmetry,
        meter: &Meter,
        mut search: impl FnMut(&Self) -> Result<Outcome, SearchError>,
    ) -> Result<Outcome, SearchError> {
        self.with_narrowed(symmetry, meter, |task| match search(task)? {
            Outcome::Solved(path) if !std::ptr::eq(task, self) => {
                Ok(Outcome::Solved(self.widened(task, &path)))
            }
            outcome => Ok(outcome),
        })
    }

    /// Narrowed to the values that are proved to be all, or else to a guess. A move that leaves the guess
    /// is a fault there, and the work then starts again without it.
    pub(super) fn with_narrowed<T>(
        &self,
        symmetry: &Symmetry,
        meter: &Meter,
        mut work: impl FnMut(&Self) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        let bits = self.layout.bits();
        // Like things can go wherever any of them can, which leaves little to drop.
        let is_mostly_alike = 2 * symmetry.slots() > self.variables.fields.len();
        if bits <= meter.limits.tuning.narrow_enough_bits as usize || is_mostly_alike {
            return work(self);
        }
        let effort = (bits * EFFORT_FOR_A_BIT).min(MOST_EFFORT);
        if let Some(mut reached) = Compiler::new(self, meter).reachable_values(effort)? {
            symmetry.complete(&mut reached);
            let domains = self.variables.declared.domains.iter().zip(reached);
            let Some(narrowed) = self.within(domains.map(|(whole, values)| part_of(whole, values))) else {
                return work(self);
            };
            cov_mark::hit!(state_is_narrowed);
            return work(&narrowed).map_err(|error| self.own_error(&narrowed, error, meter));
        }
        if symmetry.is_empty()
            && let Some(guessed) = self.within(self.likely_domains(effort, meter)?)
        {
            cov_mark::hit!(domains_are_guessed);
            let before = meter.stats();
            match meter.lending(|| work(&guessed)) {
                Err(SearchError::Fault(_)) => meter.rewind(before),
                result => return result,
            }
            cov_mark::hit!(guess_is_wrong);
        }
        work(self)
    }

    /// `None` unless these take fewer bits.
    fn within(&self, domains: impl IntoIterator<Item = Domain>) -> Option<Self> {
        let mut declared = self.variables.declared.clone();
        for (slot, domain) in domains.into_iter().enumerate() {
            if domain.len() < declared.domains[slot].len() {
                declared.bounds[slot] = Bounds::of(&domain);
                declared.domains[slot] = domain;
            }
        }
        // With whoever walks in the low bits, a walk's states are neighbours in a visited set.
        let order = (0..declared.len()).sorted_by_key(|&slot| Reverse(declared.domains[slot].len()));
        let mut layout = Layout::default();
        let variables = PackedVariables::in_order(declared, order, &mut layout);
        if layout.bits() >= self.layout.bits() {
            return None;
        }
        let width = layout.blank_state().len();
        let starts =
            self.starts.mapped(width, |start, narrow| variables.pack(&self.variables.slots(start), narrow));
        Some(Self { variables, layout, starts, ..self.clone() })
    }

    /// Its own states for those of a narrowed copy.
    fn widened(&self, narrowed: &Self, states: &States) -> States {
        states.mapped(self.starts.width(), |state, wide| {
            self.variables.pack(&narrowed.variables.slots(state), wide)
        })
    }

    /// A move's fault is met again, since it may quote a domain.
    fn own_error(&self, narrowed: &Self, error: SearchError, meter: &Meter) -> SearchError {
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
