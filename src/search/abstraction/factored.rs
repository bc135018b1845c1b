//! An outline, less what can never happen.

use itertools::Itertools;

use super::outline::{Action, FactoredOutline};
use super::pairs::Pairs;
use crate::expr::gcd;
use crate::search::{Meter, SearchError};

/// An outline whose goal and actions allow no fact that cannot hold along with what they require.
pub struct FactoredTask {
    pub outline: FactoredOutline,
    pub(super) pairs: Pairs,
}

impl FactoredTask {
    pub fn new(mut outline: FactoredOutline, meter: &Meter) -> Result<Self, SearchError> {
        let pairs = Pairs::reachable_in(&outline, meter)?;
        let FactoredOutline { features, goal, actions, .. } = &mut outline;
        let possible = pairs.possible(features, |fact| goal[fact]);
        for (fact, is_goal) in goal.iter_mut().enumerate() {
            *is_goal = possible.contains(fact);
        }
        for action in actions {
            meter.work(action.next.len())?;
            let possible = pairs.possible(features, |fact| action.next[fact].is_some());
            for (fact, next) in action.next.iter_mut().enumerate() {
                if !possible.contains(fact) {
                    *next = None;
                }
            }
        }
        Ok(Self { outline, pairs })
    }

    /// The facts of a feature that may ever hold.
    pub(super) fn reachable(&self, feature: usize) -> impl Iterator<Item = usize> {
        self.outline.features[feature].clone().filter(|&fact| self.pairs.has(fact, fact))
    }

    /// Whether a feature may take a value from which it can never come to one that the goal allows.
    pub fn has_dead_end(&self, feature: usize) -> bool {
        let facts = self.outline.features[feature].clone();
        let changes = self.live_actions().flat_map(|action| action.changes(facts.clone()));
        let mut ways_in = changes.map(|(fact, next)| (next, fact)).unique().into_group_map();
        let mut is_live = self.outline.goal.clone();
        let mut waiting = facts.filter(|&fact| is_live[fact]).collect_vec();
        while let Some(fact) = waiting.pop() {
            is_live[fact] = true;
            waiting.extend(ways_in.remove(&fact).into_iter().flatten());
        }
        self.reachable(feature).any(|fact| !is_live[fact])
    }

    /// It divides the cost of every action.
    pub(super) fn unit(&self) -> i64 {
        self.live_actions().map(|action| action.cost).fold(0, |unit, cost| gcd(unit, cost) as i64).max(1)
    }

    /// Those that may ever be taken.
    pub(super) fn live_actions(&self) -> impl Iterator<Item = &Action> {
        self.outline.actions.iter().filter(|action| action.next.iter().any(Option::is_some))
    }
}
