//! Which two facts may hold together, which planners call h². It shows that no two tiles share a place.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::outline::{Action, FactoredOutline};
use crate::search::{Meter, SearchError};

/// For each fact, those that may hold with it in a reachable state. That includes itself, if it may hold at all.
pub struct Pairs(Vec<FixedBitSet>);

impl Pairs {
    pub fn reachable_in(factored: &FactoredOutline, meter: &Meter) -> Result<Self, SearchError> {
        let facts = factored.goal.len();
        let mut pairs = Self(vec![FixedBitSet::with_capacity(facts); facts]);
        for start in &factored.starts {
            for &one in start {
                meter.work(1 + start.len() / 16)?;
                let partners = start.iter().filter(|other| other.goes_with(one));
                pairs.0[usize::from(one.fact)].extend(partners.map(|other| usize::from(other.fact)));
            }
        }
        loop {
            let known = pairs.count();
            for action in &factored.actions {
                meter.work(facts)?;
                pairs.follow(action, &factored.features);
            }
            if pairs.count() == known {
                return Ok(pairs);
            }
        }
    }

    pub fn has(&self, one: usize, other: usize) -> bool {
        self.0[one].contains(other)
    }

    fn count(&self) -> usize {
        self.0.iter().map(|row| row.count_ones(..)).sum()
    }

    /// The facts that may hold where every feature has an allowed one.
    pub fn possible(&self, features: &[Range<usize>], is_allowed: impl Fn(usize) -> bool) -> FixedBitSet {
        let facts = self.0.len();
        let mut possible = FixedBitSet::with_capacity(facts);
        possible.extend((0..facts).filter(|&fact| is_allowed(fact) && self.has(fact, fact)));
        // One required fact may leave another feature with just one.
        let mut known = usize::MAX;
        while possible.count_ones(..) < known {
            known = possible.count_ones(..);
            for feature in features {
                if let Ok(required) = feature.clone().filter(|&fact| possible.contains(fact)).exactly_one() {
                    possible.intersect_with(&self.0[required]);
                }
            }
        }
        if features.iter().any(|feature| !possible.contains_any_in_range(feature.clone())) {
            possible.clear();
        }
        possible
    }

    /// Adds the pairs that the action leads to.
    fn follow(&mut self, action: &Action, features: &[Range<usize>]) {
        let before = self.possible(features, |fact| action.next[fact].is_some());
        let mut unchanged = before.clone();
        let mut changed = vec![];
        for (fact, next) in action.changes(0..self.0.len()) {
            if before.contains(fact) && fact != next {
                unchanged.remove(fact);
                changed.push((fact, next));
            }
        }
        // Two facts that both stay are a known pair already.
        for &(fact, next) in &changed {
            let mut partners = &self.0[fact] & &unchanged;
            partners
                .extend(changed.iter().filter(|&&(other, _)| self.has(fact, other)).map(|&(_, next)| next));
            partners.difference_with(&self.0[next]);
            for partner in partners.ones() {
                self.0[next].insert(partner);
                self.0[partner].insert(next);
            }
        }
    }
}
