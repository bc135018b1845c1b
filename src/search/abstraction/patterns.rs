//! Chooses the features that each table keeps.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::factored::FactoredTask;
use crate::search::{Meter, SearchError};

const MOST_PATTERNS: usize = 16;

pub struct Patterns {
    /// Features that every table keeps, and none pays for: the gap among sliding tiles.
    pub shared: Vec<usize>,
    /// Each table's own features.
    pub groups: Vec<Vec<usize>>,
    /// Whether no move changes features of two groups, so that their costs add up.
    pub is_additive: bool,
}

impl FactoredTask {
    /// Each table's index has at most so many bits.
    pub(super) fn patterns(&self, bits: u32, meter: &Meter) -> Result<Patterns, SearchError> {
        let mut features = self.informative_features();
        let mut shared = cover(self.changed_together(&features, meter)?);
        let mut room = bits.saturating_sub(shared.iter().map(|&feature| self.bits(feature)).sum());
        let is_additive = 2 * room >= bits;
        if !is_additive {
            shared.clear();
            room = bits;
        }
        features.retain(|feature| !shared.contains(feature) && self.bits(*feature) <= room);
        // Those that end near each other tend to get in each other's way.
        features.sort_by_key(|&feature| (!self.is_in_goal(feature), self.first_goal_value(feature)));

        let mut groups: Vec<Vec<usize>> = vec![];
        let mut used = room;
        for feature in features {
            used += self.bits(feature);
            if used > room {
                groups.push(vec![]);
                used = self.bits(feature);
            }
            groups.last_mut().expect("a group was begun").push(feature);
        }
        groups.retain(|group| self.is_in_goal(group[0]));
        if groups.is_empty() && shared.iter().any(|&feature| self.is_in_goal(feature)) {
            groups.push(vec![]);
        }
        groups.truncate(MOST_PATTERNS);
        Ok(Patterns { shared, groups, is_additive })
    }

    pub(super) fn bits(&self, feature: usize) -> u32 {
        self.reachable(feature).count().next_power_of_two().ilog2()
    }

    fn is_in_goal(&self, feature: usize) -> bool {
        self.reachable(feature).any(|fact| !self.outline.goal[fact])
    }

    fn first_goal_value(&self, feature: usize) -> Option<usize> {
        self.outline.features[feature].clone().position(|fact| self.outline.goal[fact])
    }

    /// Without those that never change, or that another one settles.
    pub(super) fn informative_features(&self) -> Vec<usize> {
        let settles = |one: usize, other: usize| {
            self.reachable(one)
                .all(|fact| self.reachable(other).filter(|&value| self.pairs.has(fact, value)).count() == 1)
        };
        let mut kept: Vec<usize> = vec![];
        for feature in (0..self.outline.features.len()).filter(|&feature| self.bits(feature) > 0) {
            if !kept.iter().any(|&other| settles(other, feature)) {
                kept.push(feature);
            }
        }
        kept
    }

    /// The pairs of these features that one move may both change.
    pub(super) fn changed_together(
        &self,
        features: &[usize],
        meter: &Meter,
    ) -> Result<BTreeSet<[usize; 2]>, SearchError> {
        let mut together = BTreeSet::new();
        for action in self.live_actions() {
            let mut changed = vec![];
            for &feature in features {
                let changes = action.changes(self.outline.features[feature].clone());
                changed.extend(changes.filter(|(fact, next)| fact != next).map(|(fact, _)| (feature, fact)));
            }
            meter.work(changed.len().pow(2) / 16)?;
            for [&(one, fact), &(other, partner)] in changed.iter().array_combinations() {
                if one != other && self.pairs.has(fact, partner) {
                    together.insert([one, other]);
                }
            }
        }
        Ok(together)
    }
}

/// A few features, of which every pair holds at least one.
fn cover(mut pairs: BTreeSet<[usize; 2]>) -> Vec<usize> {
    let mut cover = vec![];
    while let Some((&busiest, _)) =
        pairs.iter().flatten().counts().into_iter().max_by_key(|&(&feature, pairs)| (pairs, feature))
    {
        cover.push(busiest);
        pairs.retain(|pair| !pair.contains(&busiest));
    }
    cover
}
