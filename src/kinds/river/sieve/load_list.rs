//! Every load that the boat could ever carry, numbered in move order.

use std::ops::Range;

use super::linear::Form;
use crate::expr::Node;
use crate::kinds::river::evaluator::CrossingEvaluator;
use crate::kinds::river::{Party, River, reads_only_its_place};
use crate::kinds::rules::Rules;
use crate::search::{Meter, SearchError};

pub struct LoadList {
    parties: Vec<Party>,
    /// Each load's stretch of `parties`.
    loads: Vec<Range<usize>>,
    entities: usize,
}

/// For each rule of the boat, the condition that breaks it.
pub fn boat_rules(river: &River) -> impl Iterator<Item = &Node> {
    river.rules.iter().filter(|rule| rule.places.boat).map(|rule| &rule.constraint.broken)
}

impl LoadList {
    /// `None` if there are too many loads, or none.
    pub fn new(river: &River, most_loads: usize, meter: &Meter) -> Result<Option<Self>, SearchError> {
        // Leaving a load out must not hide a fault that trying it would raise.
        let can_skip = boat_rules(river).all(|broken| river.bounds(broken).is_some());
        let never_aboard =
            Node::any(boat_rules(river).filter(|broken| can_skip && reads_only_its_place(broken)).cloned());

        let mut evaluator = CrossingEvaluator::new(river, river.start());
        let mut list = Self { parties: vec![], loads: vec![], entities: river.entities.len() };
        let effort_per_load = never_aboard.size();
        let mut tried = 0;
        river.for_each_load(&river.counts(), meter, &mut |load| {
            meter.work(effort_per_load)?;
            if evaluator.over_load(load, &never_aboard)? == 0 {
                list.loads.push(list.parties.len()..list.parties.len() + load.len());
                list.parties.extend_from_slice(load);
            }
            tried += 1 + load.len() / 8;
            Ok(tried <= most_loads)
        })?;
        if tried > most_loads {
            cov_mark::hit!(sieve_has_too_many_loads);
            return Ok(None);
        }
        Ok((!list.loads.is_empty()).then_some(list))
    }

    pub fn len(&self) -> usize {
        self.loads.len()
    }

    /// The words in a set of loads.
    pub fn words(&self) -> usize {
        self.len().div_ceil(64)
    }

    pub fn get(&self, load: usize) -> &[Party] {
        &self.parties[self.loads[load].clone()]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Party]> {
        (0..self.len()).map(|load| self.get(load))
    }

    pub fn full_set(&self) -> Vec<u64> {
        let mut set = vec![0; self.words()];
        for load in 0..self.len() {
            set[load / 64] |= 1 << (load % 64);
        }
        set
    }

    /// The work that `carried` does.
    pub fn effort_to_weigh(&self) -> usize {
        self.entities + self.parties.len()
    }

    /// How much of a weighted headcount each load carries.
    pub fn carried(&self, form: &Form) -> Vec<i64> {
        let mut weights = vec![0; self.entities];
        for &(entity, weight) in form {
            weights[entity] = weight;
        }
        self.iter().map(|load| load.iter().map(|&(entity, amount)| weights[entity] * amount).sum()).collect()
    }
}
