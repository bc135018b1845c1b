//! Drops from the state the values that no move can reach, such as a box inside a wall.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Custom;
use super::compile::{Assignment, Compiler, Variant};
use crate::expr::{Bounds, Domain};
use crate::kinds::packing::{Layout, PackedVariables};
use crate::search::{Meter, SearchError, States};

impl Custom {
    /// The same puzzle in fewer words, if there is one.
    pub(super) fn narrowed(&self, meter: &Meter) -> Result<Option<Self>, SearchError> {
        if self.start.len() == 1 {
            return Ok(None);
        }
        let compiler = Compiler::new(self, meter);
        let Some(variants) = compiler.exact_variants()? else { return Ok(None) };
        let mut declared = self.variables.declared.clone();
        for (slot, places) in self.reachable_places(&compiler, &variants)?.into_iter().enumerate() {
            let Some(places) = places.filter(|places| places.contains(&false)) else { continue };
            let whole = &declared.domains[slot];
            let values =
                whole.values().zip(places).filter(|&(_, is_reached)| is_reached).map(|(value, _)| value);
            declared.domains[slot] = Domain::listed(whole.kind.clone(), values);
            declared.bounds[slot] = Bounds::of(&declared.domains[slot]);
        }
        // With whoever walks in the low bits, a walk's states are neighbours in a visited set.
        let order = (0..declared.len()).sorted_by_key(|&slot| Reverse(declared.domains[slot].len()));
        let mut layout = Layout::default();
        let variables = PackedVariables::in_order(declared, order, &mut layout);
        let mut start = layout.blank_state();
        if start.len() >= self.start.len() {
            return Ok(None);
        }
        cov_mark::hit!(state_is_narrowed);
        variables.pack(&self.variables.slots(&self.start), &mut start);
        Ok(Some(Self { variables, layout, start, ..self.clone() }))
    }

    /// Its own states for those of a narrowed copy.
    pub(super) fn widened(&self, narrowed: &Self, states: &States) -> States {
        let mut words = vec![0; states.len() * self.start.len()];
        for (state, wide) in states.iter().zip(words.chunks_exact_mut(self.start.len())) {
            self.variables.pack(&narrowed.variables.slots(state), wide);
        }
        States::from_words(self.start.len(), words)
    }

    /// For each small slot, the places in its domain that it might reach if no value were ever lost.
    fn reachable_places(
        &self,
        compiler: &Compiler,
        variants: &[Variant],
    ) -> Result<Vec<Option<Vec<bool>>>, SearchError> {
        let at_start = |slot: usize| {
            let start = self.variables.fields[slot].get(&self.start);
            compiler
                .is_small(slot)
                .then(|| (0..compiler.domains[slot].len() as u64).map(|place| place == start).collect_vec())
        };
        let mut reached = (0..self.variables.fields.len()).map(at_start).collect_vec();
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for variant in variants {
                compiler.meter.work(variant.allowed.len())?;
                let can_be_met = |(&slot, allowed): (&usize, &Vec<bool>)| {
                    reached[slot]
                        .iter()
                        .flatten()
                        .zip(allowed)
                        .any(|(&is_reached, &is_allowed)| is_reached && is_allowed)
                };
                if !variant.allowed.iter().all(can_be_met) {
                    continue;
                }
                for write in variant.writes() {
                    let places = match write {
                        Assignment::Constant { value, .. } => vec![*value],
                        Assignment::Function { source, values, .. } => reached[*source]
                            .iter()
                            .flatten()
                            .positions(|&is_reached| is_reached)
                            .filter_map(|old| values[old])
                            .collect(),
                        Assignment::Step { .. } => vec![],
                    };
                    let Some(known) = &mut reached[write.slot()] else { continue };
                    for place in places {
                        has_grown |= !known[place];
                        known[place] = true;
                    }
                }
            }
        }
        Ok(reached)
    }
}
